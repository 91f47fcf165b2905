"""What happens when the program itself is at fault: a log to copy, and a document that stays usable."""

import platform
import sys
import traceback
from importlib.metadata import version

from PySide6 import __version__ as qt_version
from PySide6.QtWidgets import QDialog, QWidget

from ascmodel.i18n import tr
from ascstudio.widgets.dialogs import show_text


def versions() -> str:
    return "\n".join(
        [
            f"Asc Studio {version('ascstudio')}",
            f"Python {platform.python_version()}, PySide6 {qt_version}",
            platform.platform(),
        ]
    )


def show_error_log(parent: QWidget | None, error: BaseException) -> QDialog:
    log = "".join(traceback.format_exception(error))
    print(log, file=sys.stderr)
    lead = tr(
        "Something went wrong inside Asc Studio. Your document is still open, and you can go on or save it. "
        "To report the fault, copy this log."
    )
    return show_text(parent, lead, f"{versions()}\n\n{log}")
