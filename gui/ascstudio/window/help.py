"""What the program says about itself: its keys, its versions, and the log of an error of its own."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence

from PySide6 import QtWidgets
from PySide6 import __version__ as qt_version

from ascmodel.i18n import mark, tr
from ascstudio.actions import Action, keys_text
from ascstudio.panels.registry import PANELS
from ascstudio.widgets.dialogs import show_text
from ascstudio.window.menus import MENUS, full_title, menu_title

OTHER_KEYS = {
    mark("Canvas"): {"Space": mark("Hold it and drag to pan"), "X": mark("Hold it and drag to cut wires")},
    mark("Fields"): {
        "Return": mark("Apply the text"),
        "Shift+Return": mark("A new line in a comment"),
        "Esc": mark("Go back to the old text"),
        "Tab": mark("Next field"),
    },
    mark("Searches"): {
        "Up Down PgUp PgDown": mark("Choose a row"),
        "Return Tab": mark("Take the row"),
        "Shift+Return": mark("Select all the nodes that were found"),
        "Esc": mark("Close"),
    },
    mark("Dump folders"): {
        "Up Left": mark("Previous stage"),
        "Down Right": mark("Next stage"),
        "Return": mark("Open in the editor"),
    },
}
"""Keys that widgets handle themselves, outside the panels."""


def show_keys(parent: QtWidgets.QWidget, actions: Sequence[Action]) -> None:
    groups: dict[str, list[tuple[Iterable[str], str]]] = {menu_title(menu): [] for menu in MENUS}
    for action in filter(lambda action: action.keys, actions):
        groups[menu_title(action.menu)].append((action.keys, full_title(action)))
    for title, table in (*OTHER_KEYS.items(), *((each.title, each.inner_keys) for each in PANELS.values())):
        groups.setdefault(tr(title), []).extend((keys.split(), tr(text)) for keys, text in table.items())
    blocks = (
        "\n".join([title, *(f"  {'  '.join(map(keys_text, keys)):<30}  {text}" for keys, text in rows)])
        for title, rows in groups.items()
        if rows
    )
    show_text(parent, tr("Keyboard shortcuts"), "\n\n".join(blocks)).resize(720, 640)


def show_about(parent: QtWidgets.QWidget) -> None:
    lead = tr("Asc Studio edits, checks and runs Asc graphs, pass switches and profiles. It works offline.")
    show_text(parent, lead, _versions()).resize(480, 240)


def show_error_log(parent: QtWidgets.QWidget | None, error: BaseException) -> QtWidgets.QDialog:
    import traceback

    log = "".join(traceback.format_exception(error))
    print(log, file=sys.stderr)
    lead = tr(
        "Something went wrong inside Asc Studio. Your document is still open, and you can go on or save it. "
        "To report the error, copy this log."
    )
    return show_text(parent, lead, f"{_versions()}\n\n{log}")


def _versions() -> str:
    import platform
    from importlib.metadata import version

    python = f"Python {platform.python_version()}, PySide6 {qt_version}"
    return "\n".join([f"Asc Studio {version('ascstudio')}", python, platform.platform()])
