"""The running program: its windows, its theme and its language."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QLibraryInfo, QLocale, QObject, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from ascmodel.errors import InputError
from ascmodel.i18n import install_translator
from ascmodel.storage.documents import examples
from ascstudio.startup import end_start
from ascstudio.theme import ICONS, apply_theme
from ascstudio.window.help import show_error_log
from ascstudio.window.main import MainWindow
from ascstudio.window.preferences import Preferences
from ascstudio.window.tabs.document_tab import DocumentTab
from ascstudio.window.tabs.row import Tab

FIRST_EXAMPLE = "softmax"
TRANSLATIONS = Path(str(files("ascresources"))) / "translations"


class Application(QApplication):
    file_requested = Signal(object)
    """macOS does not pass files on the command line: it sends them, also to a program that is running."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_requested.emit(Path(event.file()))
            return True
        return super().event(event)


class Studio(QObject):
    def __init__(self, app: Application, preferences: Preferences) -> None:
        super().__init__()
        self.windows: list[MainWindow] = []
        self._app, self._preferences = app, preferences
        self._translators: list[QTranslator] = []
        self._error_places: set[tuple[str, int]] = set()
        self.refusal: InputError | None = None
        """Why a file on the command line could not be opened."""
        self._apply_theme()
        self._apply_language()
        app.styleHints().colorSchemeChanged.connect(self._apply_theme, Qt.ConnectionType.QueuedConnection)
        app.file_requested.connect(self._open_in_front)
        preferences.chosen.connect(self._follow_preference, Qt.ConnectionType.QueuedConnection)

    def start(self, paths: Sequence[Path] = (), *, keep_open: bool = True) -> None:
        """A window with these files in it. Unless `keep_open`, a bad file sets `refusal`."""
        window = self._add_window()
        window.opener.open(*paths, refuse=None if keep_open else partial(self._give_up, window))
        if not paths and not self._preferences.text("geometry"):
            window.opener.open_example(examples()[FIRST_EXAMPLE])
        if not self.refusal:
            window.show()
            QTimer.singleShot(0, window, window.restorer.offer)

    def handle_error(self, _kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """An error in painting comes back at every paint, so each place is reported once."""
        while trace and trace.tb_next:
            trace = trace.tb_next
        place = (trace.tb_frame.f_code.co_filename, trace.tb_lineno) if trace else ("", 0)
        if place not in self._error_places:
            self._error_places.add(place)
            QTimer.singleShot(0, self, lambda: show_error_log(self._front(), error).finished.connect(self._recover))
        else:
            for window in self.windows:
                window.status.emit(f"{type(error).__name__}: {error}")

    def _front(self) -> MainWindow | None:
        return max(self.windows, key=MainWindow.isActiveWindow, default=None)

    def _open_in_front(self, path: Path) -> None:
        if window := self._front():
            window.open_path(path)
            window.raise_()
        else:
            self.start([path])

    def _recover(self) -> None:
        for tab in (tab for window in self.windows for tab in window.tabs if isinstance(tab, DocumentTab)):
            tab.session.rederive()

    def _give_up(self, window: MainWindow, error: InputError) -> None:
        """A large file fails late. By then the user may have work in another tab."""
        if all(tab.settle() for each in self.windows for tab in each.tabs):
            self.refusal = self.refusal or error
            self._app.exit(2)
        else:
            window.opener.refuse(error)

    def _add_window(self, tabs: Sequence[Callable[[], Tab]] = ()) -> MainWindow:
        window = MainWindow(self._preferences, tabs)
        window.window_requested.connect(self.start)
        window.closed.connect(partial(self._forget, window))
        self.windows.append(window)
        return window

    def _forget(self, window: MainWindow) -> None:
        self.windows.remove(window)
        window.deleteLater()

    def _follow_preference(self, setting: str) -> None:
        if setting == "theme":
            self._apply_theme()
            return
        self._apply_language()
        self._app.setQuitOnLastWindowClosed(False)
        for old in list(self.windows):
            tabs, current = [tab.successor() for tab in old.tabs], old.tabs.bar.currentIndex()
            old.retire()
            window = self._add_window(tabs)
            window.tabs.bar.setCurrentIndex(current)
            window.show()
            window.restorer.offer()
        self._app.setQuitOnLastWindowClosed(True)

    def _apply_theme(self) -> None:
        apply_theme(self._app, self._preferences.text("theme", "system"))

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
    app = Application(["ascstudio", "-style", "fusion"])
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
