"""The table of all that a user can do in a window: its own actions, the canvas's and the panels'."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ascmodel.files import readable
from ascmodel.formats.known import EXPORTS
from ascmodel.i18n import mark, tr
from ascmodel.storage.documents import examples
from ascmodel.storage.origin import suggested_path
from ascstudio.actions import Action
from ascstudio.panels import Panel, PanelAction
from ascstudio.panels.registry import PANELS
from ascstudio.session import soc_titles
from ascstudio.theme import THEMES
from ascstudio.widgets import dialogs
from ascstudio.window import help, kernel_actions, searches
from ascstudio.window.files.opening import Opener
from ascstudio.window.files.saving import Saver
from ascstudio.window.workspace import Workspace

IMAGES = {".svg": mark("SVG image"), ".png": mark("PNG image"), ".pdf": mark("PDF page")}


class WindowActions:
    """An action looks up the tab in view when it runs, so a key can stay bound to it."""

    def __init__(self, workspace: Workspace, opener: Opener, open_window: Callable[[], object]) -> None:
        self._window, self._opener, self._open_window = workspace, opener, open_window

    def table(self) -> list[Action]:
        of_canvas = self._window.tab.canvas.action_table()
        parts = self._open(), self._save(), self._edit(), of_canvas, self._go(), self._view(), self._tools()
        return [action for part in (*parts, self._of_panels(), self._help()) for action in part]

    def _has_document(self) -> bool:
        return self._window.has_document

    def _open_folder(self, title: str) -> None:
        dialogs.choose_folder(self._window, title, self._window.folder, self._opener.open)

    def _open(self) -> Iterator[Action]:
        window, opener = self._window, self._opener

        def open_file() -> None:
            dialogs.choose_files(window, tr("Open"), window.folder, lambda paths: opener.open(*paths))

        open_folder = partial(self._open_folder, tr("Open a dump folder or a profiler's output"))
        yield Action("file.new", tr("New"), window.new_document, "file/open", ("Ctrl+N",))
        yield Action("file.window", tr("New window"), self._open_window, "file/open", ("Ctrl+Shift+N",))
        yield Action("file.open", tr("Open…"), open_file, "file/open", ("Ctrl+O",))
        yield Action("file.folder", tr("Open a folder…"), open_folder, "file/open", ("Ctrl+Shift+O",))
        for number, path in enumerate(window.preferences.recent):
            yield Action(f"file.recent.{number}", _short(path), partial(opener.open, path), "file/recent")
        for name, example in examples().items():
            yield Action(f"file.example.{name}", name, partial(opener.open_example, example), "file/examples")

    def _save(self) -> Iterator[Action]:
        window, has_document = self._window, self._has_document

        def save(how: Callable[[Saver], object]) -> None:
            tab = window.document_tab()
            tab.after_texts(tr("Save without it"), partial(how, tab.saver))

        def ask_target(title: str, suffix: str, write: Callable[[Path], object]) -> None:
            dialogs.choose_target(
                window,
                tr("Export"),
                suggested_path(window.session.origin, window.folder, window.session.graph.name, suffix),
                write,
                f"{title} (*{suffix})",
            )

        def export(title: str, suffix: str, style: str) -> None:
            tab = window.document_tab()

            def write(path: Path) -> None:
                tab.saver.export_to(path, style if path.suffix.lower() == suffix else None)

            tab.after_texts(tr("Export without it"), partial(ask_target, title, suffix, write))

        def export_image(title: str, suffix: str) -> None:
            ask_target(title, suffix, window.tab.export_image)

        yield Action("file.save", tr("Save"), partial(save, Saver.save), "file/save", ("Ctrl+S",), has_document)
        save_as = partial(save, Saver.save_as)
        yield Action("file.save_as", tr("Save as…"), save_as, "file/save", ("Ctrl+Shift+S",), has_document)
        for each in EXPORTS:
            key, title = f"file.export{each.suffix}{each.style and '.' + each.style}", tr(each.title)
            run, keys = (
                partial(export, title, each.suffix, each.style),
                ("Ctrl+Shift+E",) * (key == "file.export.pbtxt"),
            )
            yield Action(key, f"{title} ({each.suffix})…", run, "file/export", keys, has_document)
        for suffix, title in IMAGES.items():
            run = partial(export_image, tr(title), suffix)
            yield Action(f"file.export{suffix}", f"{tr(title)} ({suffix})…", run, "file/export")
        close = "Ctrl+W", "Ctrl+F4"
        yield Action("file.close_tab", tr("Close the tab"), lambda: window.close_tab(window.tab), "file/close", close)
        yield Action("file.close", tr("Close the window"), window.close, "file/close", ("Ctrl+Q",))

    def _edit(self) -> Iterator[Action]:
        window, history = self._window, self._window.session.history
        yield Action(
            "edit.undo",
            tr("Undo: {step}", step=history.undoText()) if history.canUndo() else tr("Undo"),
            lambda: window.session.history.undo(),
            "edit/history",
            ("Ctrl+Z",),
            lambda: window.session.history.canUndo(),
        )
        yield Action(
            "edit.redo",
            tr("Redo: {step}", step=history.redoText()) if history.canRedo() else tr("Redo"),
            lambda: window.session.history.redo(),
            "edit/history",
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            lambda: window.session.history.canRedo(),
        )
        for key, title, run, keys in (
            ("precision", tr("Set precision…"), kernel_actions.choose_precision, "Ctrl+Shift+T"),
            ("fix_all", tr("Fix all"), kernel_actions.fix_everything, "Ctrl+Shift+F"),
        ):
            on_tab = partial(lambda act: act(window.document_tab()), run)
            yield Action(f"edit.{key}", title, on_tab, "edit/kernel", (keys,), self._has_document)

    def _go(self) -> Iterator[Action]:
        window, tabs = self._window, self._window.tabs

        def is_inside() -> bool:
            return window.has_document and any(window.session.document.wrappers_of(window.session.index))

        def go_out() -> None:
            if breadcrumb := window.document_tab().breadcrumb:
                breadcrumb.go_out()

        def has_others() -> bool:
            return len(tabs) > 1

        yield Action("go.find", tr("Find a node…"), partial(searches.find_node, window), "go/find", ("Ctrl+F",))
        yield Action("go.canvas", tr("Canvas"), window.go_to_canvas, "go/find", ("F6",))
        yield Action("go.outer", tr("Outer graph"), go_out, "go/graphs", ("Alt+Up",), is_inside)
        onward, back = ("Ctrl+Tab", "Ctrl+PgDown"), ("Ctrl+Shift+Tab", "Ctrl+PgUp")
        yield Action("go.next_tab", tr("Next tab"), partial(tabs.step, 1), "go/tabs", onward, has_others)
        yield Action("go.previous_tab", tr("Previous tab"), partial(tabs.step, -1), "go/tabs", back, has_others)

    def _view(self) -> Iterator[Action]:
        window, preferences = self._window, self._window.preferences
        for key, record in PANELS.items():
            run, keys = partial(window.go_to_panel, record), tuple(record.keys.split())
            yield Action(f"panel.{key}", tr(record.title), run, "view/panels", keys, self._has_document)
        yield Action("view.reset", tr("Reset the panels"), window.docks.reset, "view/window", (), self._has_document)
        choices = {
            "theme": {key: tr(title) for key, title in THEMES.items()},
            "language": {"system": tr("Follow the system"), "en": "English", "zh_CN": "简体中文"},
        }
        for setting, titles in choices.items():
            for value, title in titles.items():
                run, is_chosen = partial(preferences.choose, setting, value), partial(preferences.holds, setting, value)
                yield Action(f"view.{setting}.{value}", title, run, f"view/{setting}", checked=is_chosen)

    def _tools(self) -> Iterator[Action]:
        window, has_document = self._window, self._has_document

        def find_action() -> None:
            searches.find_action(window, self.table())

        def compare() -> None:
            then = partial(self._opener.compare_with, window.session)
            dialogs.choose_file(window, tr("Compare with file"), window.session.folder, then)

        def choose_soc(soc: str | None) -> None:
            window.session.choose_soc(soc)

        def is_soc(soc: str | None) -> bool:
            return window.session.document.soc == soc

        keys = "Ctrl+P", "Ctrl+Shift+P"
        yield Action("tools.palette", tr("Command palette…"), find_action, "tools/palette", keys)
        yield Action(
            "compare.file", tr("Compare with file…"), compare, "tools/palette", ("Ctrl+Shift+D",), has_document
        )
        folder = partial(self._open_folder, tr("Open dump folder"))
        yield Action("compare.folder", tr("Open dump folder…"), folder, "tools/palette")
        for soc, title in soc_titles().items():
            run, is_chosen = partial(choose_soc, soc), partial(is_soc, soc)
            yield Action(f"tools.soc.{soc}", title, run, "tools/soc", (), has_document, is_chosen)

    def _of_panels(self) -> Iterator[Action]:
        window = self._window

        def run(record: Panel[Any], action: PanelAction[Any]) -> None:
            action.run(window.bring_up(record) if action.raises_panel else window.document_tab().panel(record))

        def is_enabled(action: PanelAction[Any]) -> bool:
            return window.has_document and bool(action.enabled(window.session))

        for key, record in PANELS.items():
            for each in record.actions:
                menu, keys = each.menu or f"tools/{key}", tuple(each.keys.split())
                name, title = f"{key}.{each.name}", tr(each.title)
                yield Action(name, title, partial(run, record, each), menu, keys, partial(is_enabled, each))

    def _help(self) -> Iterator[Action]:
        window = self._window
        yield Action(
            "help.keys", tr("Keyboard shortcuts"), lambda: help.show_keys(window, self.table()), "help", ("F1",)
        )
        yield Action("help.about", tr("About Asc Studio"), partial(help.show_about, window), "help")


def _short(path: Path) -> str:
    """Toolchain files are often all called the same, and only their folders differ."""
    return readable(str(Path("…", *path.parts[-3:])) if len(path.parts) > 4 else str(path))
