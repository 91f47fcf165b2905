"""The running program: its windows, its look and its language."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTimer, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from ascmodel.errors import InputError
from ascmodel.i18n import install_translator
from ascmodel.storage.documents import examples
from ascmodel.storage.kinds import graphs_and_others
from ascstudio.session import Session
from ascstudio.startup import end_start
from ascstudio.theme import ICONS, apply_theme
from ascstudio.window import MainWindow
from ascstudio.window.preferences import Preferences

FIRST_EXAMPLE = "softmax"
IDLE_MS = 700
"""By then a new window has built the panels that are in view."""
TRANSLATIONS = Path(str(files("ascresources"))) / "translations"


class Studio(QObject):
    def __init__(self, app: QApplication, preferences: Preferences) -> None:
        super().__init__()
        self.windows: list[MainWindow] = []
        self._app, self._preferences = app, preferences
        self._translators: list[QTranslator] = []
        self._faults: set[tuple[str, int]] = set()
        self.refusal: InputError | None = None
        """Why a file on the command line could not be opened."""
        self._apply_theme()
        self._apply_language()
        app.styleHints().colorSchemeChanged.connect(self._apply_theme, Qt.ConnectionType.QueuedConnection)

    def start(self, paths: Sequence[Path], *, keep_open: bool = True) -> None:
        """A window for each graph; other files join the first. Unless `keep_open`, a bad file sets `refusal`."""
        graphs, others = graphs_and_others(paths)
        windows = [self._add_window() for _ in range(len(graphs) or 1)]
        first = windows[0]
        for window, path in zip(windows, graphs, strict=False):
            if not keep_open:
                window.files.failed.connect(self._give_up)
                once = Qt.ConnectionType.SingleShotConnection
                window.files.state_changed.connect(partial(self._forgive, window), once)
            window.open_path(path)
        if not paths and not self._preferences.text("geometry"):
            first.files.open(examples()[FIRST_EXAMPLE], as_copy=True)
        if self.refusal:
            return
        for window in windows:
            window.show()
        for path in others:
            first.open_path(path)
        if first.autosave:
            QTimer.singleShot(0, first, first.autosave.offer)

    def handle_error(self, _kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """A fault in painting comes back at every paint, so each place is reported once."""
        from ascstudio.window.error_log import show_error_log

        while trace and trace.tb_next:
            trace = trace.tb_next
        place = (trace.tb_frame.f_code.co_filename, trace.tb_lineno) if trace else ("", 0)
        if place not in self._faults:
            self._faults.add(place)
            parent = self._app.activeWindow() or next(iter(self.windows), None)
            QTimer.singleShot(0, self, lambda: show_error_log(parent, error).finished.connect(self._recover))
        else:
            for window in self.windows:
                window.session.status.emit(f"{type(error).__name__}: {error}")

    def _recover(self) -> None:
        for window in self.windows:
            window.session.rederive()

    def _give_up(self, error: InputError) -> None:
        if all(window.session.history.isClean() for window in self.windows):
            self.refusal = error
            self._app.exit(2)

    def _forgive(self, window: MainWindow) -> None:
        """Once a window holds a document, a bad file must leave it alone."""
        window.files.failed.disconnect(self._give_up)

    def _add_window(self, session: Session | None = None) -> MainWindow:
        window = MainWindow(self._preferences, session)
        window.preference_changed.connect(self._follow_preference, Qt.ConnectionType.QueuedConnection)
        window.windows_wanted.connect(self.start)
        window.closed.connect(partial(self._forget, window))
        QTimer.singleShot(IDLE_MS, window, window.navigator.build_ahead)
        self.windows.append(window)
        return window

    def _forget(self, window: MainWindow) -> None:
        self.windows.remove(window)
        window.session.drop_listeners()
        window.deleteLater()

    def _follow_preference(self, setting: str) -> None:
        if setting == "look":
            self._apply_theme()
            return
        self._apply_language()
        self._app.setQuitOnLastWindowClosed(False)
        for old in list(self.windows):
            session, name, origin = old.session, old.files.name, old.files.origin
            session.setParent(None)
            old.retire()
            window = self._add_window(session)
            session.setParent(window)
            window.files.name, window.files.origin = name, origin
            window.files.state_changed.emit()
            session.rederive()
            window.show()
        self._app.setQuitOnLastWindowClosed(True)

    def _apply_theme(self) -> None:
        apply_theme(self._app, self._preferences.text("look", "system"))

    def _apply_language(self) -> None:
        for translator in self._translators:
            self._app.removeTranslator(translator)
        choice = self._preferences.text("language", "system")
        locale = QLocale(QLocale.system().uiLanguages()[0] if choice == "system" else choice)
        self._translators = own, qts = [QTranslator(), QTranslator()]
        if locale.language() == QLocale.Language.Chinese and own.load("ascstudio_zh_CN", str(TRANSLATIONS)):
            qts.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
            self._app.installTranslator(qts)
            install_translator(lambda text: own.translate("ascstudio", text) or text)
        else:
            install_translator(str)


def run(paths: Sequence[Path], *, keep_open: bool) -> int:
    # Calling setStyle instead would make PySide build all the enums of QStyle, which slows the start.
    app = QApplication(["ascstudio", "-style", "fusion"])
    app.setApplicationName("Asc Studio")
    app.setDesktopFileName("ascstudio")
    app.setWindowIcon(QIcon(str(ICONS / "ascstudio.svg")))
    studio = Studio(app, Preferences.of_user())
    studio.start(paths, keep_open=keep_open)
    end_start()
    sys.excepthook = studio.handle_error
    status = 2 if studio.refusal else app.exec()
    if studio.refusal:
        raise studio.refusal
    return status
