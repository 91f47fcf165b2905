"""The canvas's actions."""

from collections.abc import Callable, Iterator
from functools import partial

from ascmodel.analysis.wiring import Wiring
from ascmodel.document.edits import arrange, authoring, notes
from ascmodel.formula.pieces import PIECES
from ascmodel.i18n import mark, tr
from ascmodel.layout.shapes import GRID
from ascstudio.actions import Action
from ascstudio.canvas.editing.editor import CanvasEditor
from ascstudio.canvas.editing.navigation import KeyWalk
from ascstudio.canvas.geometry.camera import Camera
from ascstudio.canvas.geometry.style import CardStyle
from ascstudio.canvas.minimap import Minimap

Test = Callable[[], object]

_DIRECTIONS = {
    "Up": (0, -1, mark("Go up"), mark("Also select above"), mark("Nudge up")),
    "Down": (0, 1, mark("Go down"), mark("Also select below"), mark("Nudge down")),
    "Left": (-1, 0, mark("Go left"), mark("Also select to the left"), mark("Nudge left")),
    "Right": (1, 0, mark("Go right"), mark("Also select to the right"), mark("Nudge right")),
}


class CanvasActions:
    def __init__(self, editor: CanvasEditor, minimap: Minimap, escape: Test) -> None:
        self.canvas, self.editor, self.session = editor.surface, editor, editor.session
        self._minimap, self._escape = minimap, escape
        self._walk = KeyWalk(editor)

    def table(self) -> list[Action]:
        return [*self._edit(), *self._insert(), *self._arrange(), *self._view(), *self._go()]

    def _action(
        self, name: str, title: str, run: Test, keys: str = "", needs: Test = lambda: True, checked: Test | None = None
    ) -> Action:
        """`name` is the menu, its section and the action, parted by dots."""
        menu, section, own = name.split(".")
        changes = menu in ("edit", "insert", "arrange") and own not in ("copy", "select_all", "select_none")

        def enabled() -> bool:
            return not (changes and self.canvas.read_only) and bool(needs())

        def guarded() -> None:
            if enabled():
                run()

        is_checked = (lambda: bool(checked())) if checked else None
        return Action(
            f"{menu}.{own}", title, guarded, f"{menu}/{section}", tuple(keys.split()), enabled, is_checked, True
        )

    def _on_node(
        self,
        name: str,
        title: str,
        run: Callable[[int], object],
        keys: str,
        fits: Callable[[int], object] | None = None,
    ) -> Action:
        def applies() -> object:
            return (node := self.editor.node) is not None and (fits is None or fits(node))

        return self._action(name, title, lambda: run(min(self.session.selection)), keys, applies)

    def _any(self) -> object:
        return self.canvas.selection

    def _nodes(self) -> object:
        return self.session.selection and not self.canvas.tasks.busy

    def _several(self) -> bool:
        return len(self.session.selection) > 1 and not self.canvas.tasks.busy

    def _edit(self) -> Iterator[Action]:
        action, on_node, canvas, editor = self._action, self._on_node, self.canvas, self.editor
        yield action("edit.clipboard.cut", tr("Cut"), editor.cut, "Ctrl+X", self._any)
        yield action("edit.clipboard.copy", tr("Copy"), editor.copy, "Ctrl+C", self._any)
        yield action("edit.clipboard.paste", tr("Paste"), editor.paste, "Ctrl+V")
        yield action("edit.clipboard.duplicate", tr("Duplicate"), editor.duplicate, "Ctrl+D", self._any)
        yield action(
            "edit.remove.delete",
            tr("Delete"),
            editor.delete,
            "Del Backspace",
            lambda: canvas.selection or canvas.chosen_wire,
        )
        dissolve = partial(editor.delete, reconnect=True)
        yield action(
            "edit.remove.dissolve", tr("Delete and reconnect"), dissolve, "Shift+Del Shift+Backspace", self._nodes
        )
        yield action(
            "edit.node.rename",
            tr("Rename"),
            editor.rename_selected,
            "F2",
            lambda: editor.node is not None or editor.frames or canvas.comments,
        )
        yield on_node("edit.node.replace", tr("Replace the op…"), editor.replace, "R")
        yield on_node(
            "edit.wires.connect",
            tr("Wire an input from…"),
            editor.connect,
            "C",
            lambda node: editor.analysis.spec(node).inputs,
        )
        yield action("edit.wires.disconnect", tr("Cut the input wires"), editor.cut_inputs, "Shift+C", self._nodes)
        yield on_node(
            "edit.wires.swap",
            tr("Swap the first two inputs"),
            lambda node: editor.do(authoring.swap_inputs, editor.analysis, node),
            "S",
            lambda node: len(self.session.graph.nodes[node].inputs) > 1,
        )
        for name, title, keys in (("add_port", tr("Add a port"), "]"), ("remove_port", tr("Remove a port"), "[")):
            change = partial(self._change_ports, more=name == "add_port")
            yield on_node(
                f"edit.wires.{name}",
                title,
                change,
                keys,
                lambda node: authoring.has_variable_ports(editor.analysis, node),
            )
        yield action(
            "edit.select.select_all",
            tr("Select all"),
            lambda: canvas.select([*canvas.scene.reach, *canvas.scene.folded, *canvas.scene.notes]),
            "Ctrl+A",
        )
        yield action("edit.select.select_none", tr("Select none"), self._escape, "Esc")

    def _change_ports(self, node: int, *, more: bool) -> None:
        self.editor.do(authoring.change_ports, self.editor.analysis, node, more=more)

    def _insert(self) -> Iterator[Action]:
        action, editor = self._action, self.editor
        yield action("insert.op.op", tr("Add an op…"), editor.search_on, "Tab")
        for name, piece in PIECES.items():
            keys = {"input": "I", "output": "O"}.get(name, "")
            yield action(f"insert.pieces.{name}", piece.name, partial(editor.add_piece, piece), keys)
        yield action("insert.saving.piece", tr("Save the selection as a piece…"), editor.save_piece, "", self._nodes)
        yield action("insert.notes.comment", tr("Comment"), editor.add_comment, "N")
        yield action("insert.notes.frame", tr("Frame around the selection"), editor.add_frame, "Ctrl+G", self._nodes)

    def _arrange(self) -> Iterator[Action]:
        action, editor, session = self._action, self.editor, self.session

        def align(in_column: bool) -> None:
            editor.do(
                arrange.align, session.graph, session.selection, in_column=in_column != self.canvas.scene.style.sideways
            )

        def nudge(dx: int, dy: int) -> None:
            editor.do(
                arrange.shift,
                session.graph,
                self.canvas.selection,
                self.canvas.scene.style.turn((dx * GRID, dy * GRID)),
            )

        yield action("arrange.layout.all", tr("Lay out all"), editor.lay_out, "L", lambda: session.graph.nodes)
        yield action(
            "arrange.layout.selection",
            tr("Lay out the selection"),
            lambda: editor.lay_out(session.selection),
            "Shift+L",
            self._several,
        )
        yield action("arrange.align.column", tr("Align in a column"), partial(align, True), "V", self._several)
        yield action("arrange.align.row", tr("Align in a row"), partial(align, False), "H", self._several)
        yield action(
            "arrange.align.snap",
            tr("Snap to the grid"),
            lambda: editor.do(arrange.snap, session.graph, session.selection),
            "G",
            self._nodes,
        )
        yield action(
            "arrange.align.snaps",
            tr("Snap while dragging"),
            lambda: setattr(editor, "snaps", not editor.snaps),
            checked=lambda: editor.snaps,
        )
        yield action(
            "arrange.frames.collapse",
            tr("Collapse or expand the frame"),
            lambda: editor.do(notes.toggle_frame, session.graph, editor.frames[0]),
            "E",
            lambda: editor.frames,
        )
        yield action(
            "arrange.frames.unframe",
            tr("Remove the frame"),
            lambda: editor.do(notes.remove_frames, editor.frames),
            "Ctrl+Shift+G",
            lambda: editor.frames,
        )
        for key, (dx, dy, _, _, title) in _DIRECTIONS.items():
            yield action(f"arrange.nudge.{key.lower()}", tr(title), partial(nudge, dx, dy), f"Ctrl+{key}", self._any)

    def _view(self) -> Iterator[Action]:
        action, canvas = self._action, self.canvas

        def zoom(factor: float) -> None:
            canvas.look(canvas.camera.zoomed(factor, canvas.middle))

        def fit_selection() -> None:
            if box := canvas.scene.extent(canvas.selection):
                canvas.look(Camera.fitting(box, canvas.room, 1.25))

        def restyle(*, compact: bool = False, sideways: bool = False) -> None:
            style = canvas.scene.style
            canvas.choose_style(CardStyle(style.compact != compact, style.sideways != sideways))

        yield action(
            "view.cards.compact",
            tr("Compact cards"),
            partial(restyle, compact=True),
            "K",
            checked=lambda: canvas.scene.style.compact,
        )
        yield action(
            "view.cards.sideways",
            tr("Flow from left to right"),
            partial(restyle, sideways=True),
            "T",
            checked=lambda: canvas.scene.style.sideways,
        )
        yield action(
            "view.cards.fitting",
            tr("Choose both to fit the window"),
            lambda: canvas.choose_style(None if canvas.chosen_style else canvas.scene.style),
            checked=lambda: canvas.chosen_style is None,
        )
        yield action("view.zoom.zoom_in", tr("Zoom in"), partial(zoom, 1.25), "Ctrl+= Ctrl++ = +")
        yield action("view.zoom.zoom_out", tr("Zoom out"), partial(zoom, 0.8), "Ctrl+- -")
        yield action("view.zoom.actual_size", tr("Actual size"), lambda: zoom(1 / canvas.camera.zoom), "Ctrl+0 1")
        yield action("view.zoom.fit", tr("Fit the graph"), canvas.fit, "F Home")
        yield action("view.zoom.fit_selection", tr("Fit the selection"), fit_selection, "Shift+F", self._nodes)
        yield action(
            "view.canvas.minimap", tr("Minimap"), self._minimap.toggle, "M", checked=lambda: self._minimap.is_wanted
        )
        yield action(
            "view.canvas.wheel",
            tr("Scroll with the mouse wheel"),
            lambda: setattr(canvas, "wheel_scrolls", not canvas.wheel_scrolls),
            checked=lambda: canvas.wheel_scrolls,
        )

    def _go(self) -> Iterator[Action]:
        action, canvas, session, walk = self._action, self.canvas, self.session, self._walk

        def trace(follow: Callable[[Wiring, frozenset[int]], set[int]]) -> None:
            canvas.trace(follow(session.analysis.wiring, session.selection))

        yield action(
            "go.trace.feeding", tr("Highlight what feeds it"), partial(trace, Wiring.feeding), "U", self._nodes
        )
        yield action("go.trace.fed", tr("Highlight what it feeds"), partial(trace, Wiring.fed_by), "D", self._nodes)
        yield self._on_node(
            "go.trace.enter",
            tr("Open the inner graph"),
            canvas.entered.emit,
            "Return",
            lambda node: session.graph.nodes[node].inner is not None,
        )
        yield action(
            "go.wire.source",
            tr("Jump to the wire's start"),
            partial(walk.jump, to_source=True),
            "PgUp",
            lambda: canvas.chosen_wire,
        )
        yield action(
            "go.wire.target",
            tr("Jump to the wire's end"),
            partial(walk.jump, to_source=False),
            "PgDown",
            lambda: canvas.chosen_wire,
        )
        for key, (dx, dy, title, _, _) in _DIRECTIONS.items():
            yield action(f"go.step.{key.lower()}", tr(title), partial(walk.step, dx, dy), key)
        for key, (dx, dy, _, title, _) in _DIRECTIONS.items():
            yield action(
                f"go.extend.also_{key.lower()}", tr(title), partial(walk.step, dx, dy, extend=True), f"Shift+{key}"
            )
