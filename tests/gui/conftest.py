import gc
import threading
import weakref

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QPushButton
from shiboken6 import delete, isValid

from ascmodel.i18n import install_translator
from ascmodel.storage.documents import examples
from ascstudio.app import Studio
from ascstudio.binding import Binding
from ascstudio.panels.registry import PANELS
from ascstudio.window.main import MainWindow
from ascstudio.window.preferences import Preferences
from ascstudio.window.tabs import document_tab


def pytest_collection_modifyitems(items):
    """Qt's warnings are errors too, but for what the offscreen platform and the machine's fonts lack."""
    for item in items:
        item.add_marker(pytest.mark.qt_log_level_fail("WARNING"))
        item.add_marker(pytest.mark.qt_log_ignore("This plugin does not support", "(?i)font", "XDG_RUNTIME_DIR"))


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


class User:
    """Drives one window with mouse and key events."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        window.show()
        self.activate()

    @property
    def session(self):
        return self.window.session

    @property
    def tab(self):
        return self.window.tab

    @property
    def titles(self):
        return [tab.title for tab in self.window.tabs]

    def act(self, action_id):
        self.window.menus.perform(action_id)

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def panel(self, key):
        return self.window.bring_up(PANELS[key])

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
        buttons = (self.dialog() or self.window.centralWidget()).findChildren(QPushButton)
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
        if window.isVisible():
            window.retire()
        window.deleteLater()


@pytest.fixture
def studio(qapp, tmp_path, monkeypatch):
    # The theme is the whole application's, and other tests share that.
    monkeypatch.setattr("ascstudio.app.apply_theme", lambda app, choice: None)
    monkeypatch.setattr(document_tab, "KEEP_MS", 10)
    preferences = Preferences(tmp_path)
    preferences.set("language", "en")
    studio = Studio(qapp, preferences)
    studio.start()
    yield studio
    for window in list(studio.windows):
        window.retire()
    delete(studio)
    install_translator(str)


@pytest.fixture
def saved(user, tmp_path):
    user.tab.saver.save_to(path := tmp_path / "work.ascg")
    return path


@pytest.fixture
def user(sit_at):
    window = MainWindow()
    window.opener.open_example(examples()["softmax"])
    return sit_at(window)


@pytest.fixture(autouse=True)
def no_leaks(qapp, monkeypatch):
    """A test leaves no widget, running timer or thread behind. What it closes must take its own along."""
    widgets, threads, timers = set(qapp.topLevelWidgets()), set(threading.enumerate()), weakref.WeakSet()
    start = QTimer.start
    monkeypatch.setattr(QTimer, "start", lambda timer, *interval: (timers.add(timer), start(timer, *interval))[1])

    def leaks():
        qapp.processEvents()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        left = [each for each in qapp.topLevelWidgets() if each not in widgets and not each.inherits("QTipLabel")]
        left += [timer for timer in timers if isValid(timer) and timer.isActive()]
        return [repr(each) for each in left]

    yield
    for thread in set(threading.enumerate()) - threads:
        thread.join(30)  # cancelled work stops at its next report of progress
        assert not thread.is_alive(), f"{thread} is still running"
    if leaks():
        gc.collect()
        assert leaks() == []
