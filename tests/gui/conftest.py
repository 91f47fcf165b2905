import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QFileDialog

from ascstudio.app import Application
from ascstudio.binding import Binding


@pytest.fixture(scope="session")
def qapp_cls():
    return Application


@pytest.fixture
def answer_file_dialogs(monkeypatch):
    """Give it a path, and each file dialog is accepted with that path as soon as it opens."""

    def answer(path):
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path)])
        monkeypatch.setattr(QFileDialog, "open", lambda dialog: dialog.done(QFileDialog.DialogCode.Accepted))
        return path

    return answer


@pytest.fixture
def click_fix(qtbot):
    """Click a link in a list of findings."""

    def click(findings, row=0, link=0):
        qtbot.mouseClick(findings.viewport(), Qt.MouseButton.LeftButton, pos=findings.links(row)[link].area.center())

    return click


@pytest.fixture
def bind(qapp):
    """Make a Binding over a bare value; its `history` is the undo stack."""

    def make(value):
        box = [value]

        class Swap(QUndoCommand):
            def __init__(self, label, other):
                super().__init__(label)
                self.other = other

            def redo(self):
                box[0], self.other = self.other, box[0]
                binding.changed.emit()

            undo = redo

        binding = Binding(lambda: box[0], lambda label, new: binding.history.push(Swap(label, new)))
        binding.history = QUndoStack()
        return binding

    return make
