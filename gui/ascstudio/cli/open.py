"""`ascstudio [FILE...]`: the window, or advice on why it cannot open."""

import os
import signal
import sys
from pathlib import Path

import click

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascstudio.cli.qt import importing_qt, missing_library
from ascstudio.startup import begin_start


@click.command("open")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@click.option("--keep-open", is_flag=True, help="Report a bad file in the window instead of exiting.")
def command(files: tuple[Path, ...], keep_open: bool) -> None:
    """Open the window on graphs, dump folders, option files, rules or profiles."""
    has_display = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    with importing_qt():
        import PySide6  # noqa: F401

        if sys.platform not in ("win32", "darwin") and not has_display:
            raise InputError(_no_display())
        begin_start()
    _explain_failed_start()
    from ascstudio.app import run

    # Qt's event loop would hold Ctrl+C back. Unsaved work is offered again at the next start.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run(files, keep_open=keep_open))


def _no_display() -> str:
    return tr(
        "There is no display to open the window on. Run it on a desktop, or log in with ssh -X. "
        "Every other command works without one: see ascstudio --help."
    )


def _explain_failed_start() -> None:
    """Qt aborts when it cannot start its platform plugin, after warnings that often blame the wrong library."""
    from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler

    def cause() -> str:
        import ctypes

        plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
        try:
            if plugin.exists():
                ctypes.CDLL(str(plugin))
        except OSError as error:
            return missing_library(error)
        names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        tried = " ".join(f"{name}={os.environ[name]}" for name in names if os.environ.get(name))
        return f"{_no_display()} {tr('This did not work: {settings}', settings=tried)}"

    def handle(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg and "platform plugin" in message:
            click.echo(f"ascstudio: {cause()}", err=True)
            os._exit(2)
        if not str(context.category).startswith("qt.qpa"):
            click.echo(message, err=True)

    qInstallMessageHandler(handle)
