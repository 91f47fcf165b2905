import pytest
from PySide6.QtGui import QUndoCommand, QUndoStack

from ascstudio.binding import Binding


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
