import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QPushButton
from shiboken6 import isValid

from ascmodel.storage.documents import examples
from ascstudio.window import MainWindow


class User:
    """Drives one window with mouse and key events."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.session = qtbot, window, window.session
        window.show()
        self.activate()

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def panel(self, key):
        return self.window.docks.bring_up(key)

    def node(self, name):
        return self.session.graph.nodes[self.session.graph.find(name)]

    def select(self, name):
        self.session.select([self.session.graph.find(name)])
        return self.panel("inspector")

    def click(self, widget, **where):
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, **where)

    def type(self, entry, text, *, enter=True):
        entry.setFocus()
        entry.selectAll()
        self.qtbot.keyClicks(entry, text)
        if enter:
            self.qtbot.keyClick(entry, Qt.Key.Key_Return)

    def keys(self, key, modifiers=Qt.KeyboardModifier.ControlModifier):
        self.qtbot.keyClick(QApplication.focusWidget(), key, modifiers)

    def edit(self, size="64"):
        self.type(self.panel("axes").axes.rows[1].value, size)

    def dialog(self):
        return next((each for each in self.window.findChildren(QDialog) if each.isVisible()), None)

    def press(self, title):
        """A button of the open dialog, or else of a notice."""
        buttons = (self.dialog() or self.window.notices).findChildren(QPushButton)
        self.click(next(button for button in buttons if button.text() == title and not button.isHidden()))

    def name_file(self, path):
        dialog = self.dialog()
        dialog.setDirectory(str(path.parent))
        self.type(dialog.findChild(QLineEdit, "fileNameEdit"), path.name, enter=False)
        dialog.accept()


@pytest.fixture
def sit_at(qtbot):
    windows = []

    def sit(window):
        windows.append(window)
        return User(qtbot, window)

    yield sit
    for window in filter(isValid, windows):
        window.retire()
        window.deleteLater()


@pytest.fixture
def user(sit_at):
    window = MainWindow()
    window.files.open(examples()["softmax"], as_copy=True)
    return sit_at(window)
