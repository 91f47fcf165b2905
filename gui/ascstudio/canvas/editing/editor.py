"""What the user can do to the graph from the canvas, whether by mouse, key or menu."""

from collections.abc import Callable, Collection
from functools import partial
from typing import ParamSpec

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QGuiApplication

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.edits import arrange, authoring, nodes, notes
from ascmodel.document.edits.authoring import Inlet
from ascmodel.errors import InputError
from ascmodel.formula.pieces import PIECES, Piece, saved_pieces
from ascmodel.i18n import tr
from ascmodel.ir.graph import COLUMN, ROW, Edit, Point
from ascmodel.ir.node import Source
from ascmodel.layout.layers import lay_out
from ascmodel.layout.shapes import HEIGHT, free_spot, snapped
from ascmodel.ops.catalogue import GROUPS
from ascmodel.ops.family import OpSpec
from ascstudio.canvas.editing.formulas import expression_choice, save_selection
from ascstudio.canvas.popups import Picker, PickerChoice, Popup, TextEntry, TypedChoice
from ascstudio.canvas.surface import LAID_OUT_AT_ONCE, Surface

_PICKER_SIZE, _NARROWEST_PICKER = (320, 290), 220

P = ParamSpec("P")


class CanvasEditor:
    def __init__(self, surface: Surface) -> None:
        self.surface, self.session = surface, surface.session
        self.snaps = True
        self.pointer: QPointF | None = None
        """In the widget, while the pointer is over it or a context menu is open."""

    @property
    def analysis(self) -> Analysis:
        return self.session.analysis

    @property
    def node(self) -> int | None:
        """The selected node, if it is the only one."""
        selection = self.session.selection
        return next(iter(selection)) if len(selection) == 1 and selection <= self.surface.scene.reach.keys() else None

    def do(self, make: Callable[P, Edit], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply an edit and select what it adds, or say why it cannot be made."""
        if self.surface.read_only:
            return
        try:
            edit = make(*args, **kwargs)
        except InputError as error:
            self.surface.complain(error)
            return
        graph = self.session.graph
        added = [key for key, node in edit.nodes.items() if node and key not in graph.nodes]
        added += [key for key, note in edit.notes.items() if note and not note.members and key not in graph.notes]
        self.session.apply(edit)
        if added:
            self.surface.select(added)
            self.keep_in_view(added)

    def keep_in_view(self, keys: Collection[int]) -> None:
        surface = self.surface
        if box := surface.scene.extent(keys):
            surface.look(surface.camera.showing(box, surface.room))

    def spot(self, at: QPointF | None = None) -> Point:
        """Where a card goes to lie under a point of the widget: by default the pointer, else the middle."""
        at = next(point for point in (at, self.pointer, self.surface.middle) if point is not None)
        point = self.surface.camera.to_scene(at)
        position = self.surface.scene.style.position_at((point.x(), point.y()))
        return snapped(position) if self.snaps else position

    def follow_on(self) -> tuple[Point, Source | None]:
        """Under the selected node and fed by its first unread output; with none, at the pointer."""
        if (node := self.node) is None or node in self.surface.scene.collapsed:
            return self.spot(), None
        read = {source for _, source in authoring.wires_from(self.analysis, node)}
        outlets = sorted(self.surface.scene.outlets(node), key=read.__contains__)
        x, y = self.session.graph.positions[node]
        return (x, y + ROW), next(iter(outlets), None)

    def add(self, what: str | Piece, position: Point, source: Source | None = None, inlet: Inlet | None = None) -> None:
        if isinstance(what, str):
            self.do(authoring.add_wired, self.analysis, what, position, source, inlet)
        else:
            from ascmodel.formula.inserting import insert_piece

            self.do(insert_piece, self.analysis, what, position, source if what.reads else None, inlet)
            self.surface.select(sorted(self.session.selection)[-1:])

    def add_piece(self, piece: Piece) -> None:
        """A piece that reads nothing feeds the selected node's loose input, if it has one."""
        node = self.node
        if piece.reads:
            self.add(piece, *self.follow_on())
        elif node is not None and (inlet := authoring.free_inlet(self.analysis, node)):
            self.add(piece, self._above(inlet), inlet=inlet)
        else:
            self.add(piece, self.spot())

    def search_on(self) -> None:
        if wire := self.surface.chosen_wire:
            self.search_into(wire)
        else:
            self.search(*self.follow_on())

    def search(self, position: Point, source: Source | None = None, inlet: Inlet | None = None) -> None:
        add = partial(self.add, position=position, source=source, inlet=inlet)
        pieces = [
            PickerChoice(piece.name, tr("Ready-made"), "other", partial(add, piece))
            for piece in (*PIECES.values(), *saved_pieces(self.session.pieces_folder))
            if (piece.reads or not source) and (piece.feeds or not inlet)
        ]
        ops = _op_choices(authoring.fitting_ops(self.analysis, source, inlet), add)
        name = self.session.graph.nodes[source.node].name if source else None
        prompt = tr("Add after {name}", name=name) if name else tr("Add an op or an expression")
        typed = partial(expression_choice, self.analysis, position, source, inlet, self._add_edit)
        self._pick(prompt, ops[:6] + pieces + ops[6:], position, typed)

    def _add_edit(self, edit: Edit) -> None:
        self.do(lambda: edit)
        self.surface.select(sorted(self.session.selection)[-1:])

    def save_piece(self) -> None:
        first = min(self.session.selection, key=lambda key: self.session.graph.positions[key][::-1])
        self._enter(first, tr("My piece"), partial(save_selection, self.session, self.session.selection))

    def search_into(self, wire: Inlet) -> None:
        if drawn := self.surface.scene.wire(wire):
            start, end = map(drawn.style.position_at, (drawn.start, drawn.end))
            position = snapped((end[0], (start[1] + end[1]) / 2))
            specs = authoring.fitting_ops(self.analysis, drawn.source, wire)
            choices = _op_choices(specs, lambda op: self.do(authoring.splice, self.analysis, op, wire, position))
            self._pick(tr("Insert on the wire"), choices, position)

    def replace(self, node: int) -> None:
        old = self.analysis.spec(node)
        specs = [spec for spec in authoring.fitting_ops(self.analysis) if spec is not old]
        specs.sort(key=lambda spec: (spec.family != old.family, len(spec.inputs) != len(old.inputs)))
        choices = _op_choices(specs, lambda op: self.do(authoring.replace_op, self.analysis, node, op))
        self._pick(tr("Replace {op} with", op=old.name), choices, self._below(node))

    def connect(self, node: int) -> None:
        """Wire the node's first loose input to an output that is chosen by name."""
        if (inlet := authoring.free_inlet(self.analysis, node)) is None:
            self.session.status.emit(tr("All its inputs are wired. Cut a wire first."))
            return
        choices = []
        for source in authoring.possible_sources(self.analysis, node):
            name, spec = self.session.graph.nodes[source.node].name, self.analysis.spec(source.node)
            title = f"{name}:{source.port}" if source.port else name
            choices.append(
                PickerChoice(
                    title, spec.name, spec.group, partial(self.do, nodes.connect, self.analysis, source, *inlet)
                )
            )
        port = self.analysis.spec(node).input(inlet.port).name
        self._pick(tr("Wire input {port} from", port=port), choices, self._below(node))

    def cut_inputs(self) -> None:
        graph = self.session.graph
        inlets = [Inlet(key, port) for key in self.session.selection for port in range(len(graph.nodes[key].inputs))]
        self.do(authoring.cut_wires, self.analysis, inlets)

    def delete(self, *, reconnect: bool = False) -> None:
        def edit() -> Edit:
            made = nodes.delete(self.analysis, self.session.selection, reconnect=reconnect)
            comments = dict.fromkeys(self.surface.comments)
            return Edit(made.label, None, made.nodes, made.positions, {**made.notes, **comments})

        if wire := self.surface.chosen_wire:
            self.do(nodes.disconnect, self.analysis, *wire)
        else:
            self.do(edit)

    def copy(self) -> None:
        from ascmodel.storage import fragments

        session = self.session
        QGuiApplication.clipboard().setText(fragments.copy(session.document, session.index, self.surface.selection))

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        from ascmodel.storage import fragments

        session, text = self.session, QGuiApplication.clipboard().text()
        if not fragments.is_fragment(text):
            if text.strip():
                self.surface.text_pasted.emit(text)
            return
        try:
            pasted = fragments.paste(session.document, session.index, text, self.spot())
        except InputError as error:
            self.surface.complain(error)
            return
        if pasted.question:
            session.apply(pasted.question)
            return
        session.history.beginMacro(pasted.edit.label)
        session.binding("rules").edit(pasted.edit.label, pasted.rules)
        self.do(lambda: pasted.edit)
        session.history.endMacro()
        if pasted.resized:
            session.status.emit(
                tr("The pasted nodes take this graph's sizes of {axes}.", axes=", ".join(pasted.resized))
            )

    def duplicate(self) -> None:
        from ascmodel.storage import fragments

        self.do(fragments.duplicate, self.analysis, self.surface.selection)

    def rename_selected(self) -> None:
        if self.node is not None:
            self.rename(self.node)
        else:
            self.edit_note(min(self.surface.comments or self.frames))

    def rename(self, node: int) -> None:
        name = self.session.graph.nodes[node].name
        self._enter(node, name, lambda text: self.session.apply(nodes.rename(self.analysis, node, text)))

    def edit_note(self, key: int) -> None:
        note = self.session.graph.notes[key]
        self._enter(
            key, note.text, lambda text: self.do(notes.set_text, self.session.graph, key, text), not note.members
        )

    def add_comment(self) -> None:
        graph = self.session.graph
        position = free_spot(graph.positions.values(), self.spot())
        entry = TextEntry(self.surface, "", lambda text: self.do(notes.add_comment, graph, text, position), lines=True)
        entry.open_at(self._corner(position), 260, 110)

    def add_frame(self) -> None:
        graph, members = self.session.graph, self.session.selection
        first = min(members, key=lambda key: graph.positions[key][::-1])
        self._enter(first, tr("Frame"), lambda text: self.do(notes.add_frame, graph, text, members))

    @property
    def frames(self) -> list[int]:
        return notes.frames_of(self.session.graph, self.session.selection)

    def lay_out(self, keys: Collection[int] | None = None) -> None:
        def adopt(layout: dict[int, Point]) -> None:
            graph = self.session.graph
            self.do(arrange.adopt_layout, graph, {key: at for key, at in layout.items() if key in graph.nodes})
            if keys is None:
                self.surface.fit()
            else:
                self.keep_in_view(keys)

        graph = self.session.graph
        slow = len(graph.nodes if keys is None else keys) > LAID_OUT_AT_ONCE
        work = partial(lay_out, graph.snapshot() if slow else graph, keys)
        self.surface.tasks.run(tr("Laying out the graph…"), work, adopt, self.surface.complain, slow=slow)

    def close_popups(self) -> None:
        for popup in self.surface.findChildren(Popup):
            for text in popup.pending_texts() if isinstance(popup, TextEntry) else ():
                self.session.text_dropped.emit(text)
            popup.dismiss()

    def _pick(
        self, prompt: str, choices: list[PickerChoice], position: Point, typed: TypedChoice | None = None
    ) -> None:
        if not self.surface.read_only:
            self.close_popups()
            corner, (width, height) = self._corner(position), _PICKER_SIZE
            if corner.y() + height > self.surface.height():
                # It will be pushed up, where it would cover the node that it is about.
                left, right = corner.x() - 12, corner.x() + round(self._card_width()) + 40
                width = min(width, max(left, self.surface.width() - right, _NARROWEST_PICKER))
                corner.setX(right if right + width <= self.surface.width() else left - width)
            Picker(self.surface, prompt, choices, typed).open_at(corner, width, height)

    def _enter(self, key: int, text: str, commit: Callable[[str], object], lines: bool = False) -> None:
        if not self.surface.read_only:
            scene = self.surface.scene
            card = self.surface.camera.rect_in_view(scene.card(key) if key in scene.boxes else scene.box(key))
            entry = TextEntry(self.surface, text, commit, lines=lines)
            entry.open_at(card.topLeft().toPoint() - QPoint(0, 6), max(240, round(self._card_width())), 110 * lines)

    def _card_width(self) -> float:
        return self.surface.scene.style.width * self.surface.camera.zoom

    def _corner(self, position: Point) -> QPoint:
        return self.surface.camera.rect_in_view(self.surface.scene.style.card(position)).topLeft().toPoint()

    def _below(self, node: int) -> Point:
        x, y = self.session.graph.positions[node]
        return x, y + HEIGHT + 8

    def _above(self, inlet: Inlet) -> Point:
        x, y = self.session.graph.positions[inlet.node]
        return x + COLUMN * bool(inlet.port), y - ROW


def _op_choices(specs: list[OpSpec], run: Callable[[str], object]) -> list[PickerChoice]:
    return [
        PickerChoice(spec.name, spec.hint or tr(GROUPS[spec.group]), spec.group, partial(run, spec.name))
        for spec in specs
    ]
