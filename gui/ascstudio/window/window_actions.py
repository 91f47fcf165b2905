"""The window's part of the table of actions."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ascmodel.formats.known import EXPORTS
from ascmodel.i18n import mark, tr
from ascmodel.storage.documents import examples
from ascstudio.actions import Action
from ascstudio.panels.registry import PANELS
from ascstudio.session import soc_titles
from ascstudio.theme import THEMES
from ascstudio.widgets import dialogs
from ascstudio.window.menus import full_title

if TYPE_CHECKING:
    from ascstudio.window.main import MainWindow

IMAGES = {".svg": mark("SVG image"), ".png": mark("PNG image"), ".pdf": mark("PDF page")}


def window_actions(window: "MainWindow") -> Iterator[Action]:
    yield from _file_actions(window)
    yield from _edit_actions(window)
    yield from _view_actions(window)
    yield from _tool_actions(window)


def _file_actions(window: "MainWindow") -> Iterator[Action]:
    files = window.files

    def browse(*, folder: bool) -> None:
        (dialogs.choose_folder if folder else dialogs.choose_file)(window, tr("Open"), files.folder, window.open_path)

    yield Action("file.new", tr("New"), files.new, "file/open", ("Ctrl+N",))
    yield Action("file.window", tr("New window"), window.open_window, "file/open", ("Ctrl+Shift+N",))
    yield Action("file.open", tr("Open…"), partial(browse, folder=False), "file/open", ("Ctrl+O",))
    yield Action("file.folder", tr("Open a folder…"), partial(browse, folder=True), "file/open", ("Ctrl+Shift+O",))
    for path in window.preferences.recent:
        yield Action(f"file.recent.{path}", _short(Path(path)), partial(window.open_path, path), "file/recent")
    for name, example in examples().items():
        yield Action(f"file.example.{name}", name, partial(files.open, example, as_copy=True), "file/examples")
    yield Action("file.save", tr("Save"), files.save, "file/save", ("Ctrl+S",))
    yield Action("file.save_as", tr("Save as…"), files.save_as, "file/save", ("Ctrl+Shift+S",))
    for suffix, title in {**{each.suffix: each.title for each in EXPORTS}, **IMAGES}.items():
        run = partial(files.ask_export, suffix, tr(title), window.export_image if suffix in IMAGES else files.export_to)
        keys = ("Ctrl+Shift+E",) if suffix == ".pbtxt" else ()
        yield Action(f"file.export{suffix}", f"{tr(title)} ({suffix})…", run, "file/export", keys)
    yield Action("file.close", tr("Close the window"), window.close, "file/close", ("Ctrl+Q", "Ctrl+W"))


def _edit_actions(window: "MainWindow") -> Iterator[Action]:
    history = window.session.history
    undo = tr("Undo: {step}", step=history.undoText()) if history.canUndo() else tr("Undo")
    redo = tr("Redo: {step}", step=history.redoText()) if history.canRedo() else tr("Redo")
    yield Action("edit.undo", undo, history.undo, "edit/history", ("Ctrl+Z",), history.canUndo)
    yield Action("edit.redo", redo, history.redo, "edit/history", ("Ctrl+Shift+Z", "Ctrl+Y"), history.canRedo)
    yield Action("go.find", tr("Find a node…"), window.find_node, "go/find", ("Ctrl+F",))
    yield Action("go.canvas", tr("Canvas"), window.go_to_canvas, "go/find", ("F6",))


def _view_actions(window: "MainWindow") -> Iterator[Action]:
    preferences = window.preferences
    for key, dock in window.docks.all.items():
        keys = tuple(PANELS[key].keys.split())
        for each in PANELS[key].actions:

            def act(key: str = key, each: Any = each) -> None:
                each.run(window.docks.bring_up(key))

            yield Action(
                f"{key}.{each.name}", tr(each.title), act, each.menu or f"tools/{key}", tuple(each.keys.split())
            )
        yield Action(f"panel.{key}", dock.windowTitle(), partial(window.go_to_panel, key), "view/panels", keys)
    yield Action("view.reset", tr("Reset the panels"), window.reset_panels, "view/window")
    choices = {
        "look": {key: tr(title) for key, title in THEMES.items()},
        "language": {"system": tr("Follow the system"), "en": "English", "zh_CN": "简体中文"},
    }
    for setting, titles in choices.items():
        for value, title in titles.items():
            run, is_chosen = partial(window.prefer, setting, value), partial(preferences.holds, setting, value)
            yield Action(f"view.{setting}.{value}", title, run, f"view/{setting}", checked=is_chosen)


def _tool_actions(window: "MainWindow") -> Iterator[Action]:
    def is_soc(soc: str | None) -> bool:
        return window.session.document.soc == soc

    def show_keys() -> None:
        lines = (f"{action.keys_text:<18}{full_title(action)}" for action in window.action_table() if action.keys)
        dialogs.show_text(window, tr("Keyboard shortcuts"), "\n".join(lines))

    def show_about() -> None:
        from ascstudio.window.error_log import versions

        lead = tr("Asc Studio edits, checks and runs Asc graphs, pass switches and profiles. It works offline.")
        dialogs.show_text(window, lead, versions()).resize(480, 240)

    keys = ("Ctrl+P", "Ctrl+Shift+P")
    yield Action("tools.commands", tr("Command palette…"), window.find_command, "tools/commands", keys)
    for soc, title in soc_titles().items():
        yield Action(
            f"tools.soc.{soc}",
            title,
            partial(window.session.choose_soc, soc),
            "tools/soc",
            checked=partial(is_soc, soc),
        )
    yield Action("help.keys", tr("Keyboard shortcuts"), show_keys, "help", ("F1",))
    yield Action("help.about", tr("About Asc Studio"), show_about, "help")


def _short(path: Path) -> str:
    """Toolchain files are often all called the same, and only their folders differ."""
    return str(Path("…", *path.parts[-3:])) if len(path.parts) > 4 else str(path)
