"""What a node says on its card."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from functools import cached_property, lru_cache
from typing import NamedTuple

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.document import Document
from ascmodel.document.edits.authoring import input_count
from ascmodel.i18n import mark, tr
from ascmodel.ir.dtypes import short_name
from ascmodel.ir.graph import COLUMN, ROW, Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Source
from ascmodel.ir.view import NO_PIN, Pin, View
from ascmodel.layout.layers import lay_out
from ascmodel.symbols import ZERO, Expr
from ascstudio.canvas.geometry.folding import guests_of, with_neighbours

_BRIEFS = {
    "index": "#{value}",
    "expr": "#{value}",
    "axis": mark("axis {value}"),
    "alpha": "α {value}",
    "negative_slope": "{value}",
    "n": "n {value}",
}
_MOST_PORT_LINES, _MOST_PICTURED_NODES = 8, 200


class Word(NamedTuple):
    text: str
    number: str = ""
    """At the sample sizes."""
    axis: int | None = None
    is_pinned: bool = False


class ViewTable(NamedTuple):
    dtype: Word
    columns: tuple[tuple[Word, Word, Word], ...]
    """Axis, repeat and stride."""
    is_borrowed: bool = False
    """It is how a Load or Store sees a buffer whose own view is empty."""

    @property
    def shape(self) -> str:
        return f"{self.dtype.text} [{', '.join(repeat.text for _, repeat, _ in self.columns)}]"


class InnerGraph(NamedTuple):
    ports: tuple[tuple[str, str], ...]
    """Each with its dtype and shape."""
    nodes: tuple[tuple[float, float, str], ...]
    """Column, row and group."""
    wires: tuple[tuple[int, int], ...]


class CardText(NamedTuple):
    """All of a card but the name. Equal cards share one picture."""

    op: str
    group: str
    intent: tuple[Word, ...]
    body: ViewTable | InnerGraph | None
    wired: tuple[bool | None, ...]
    """None for an input whose source is folded into the card."""
    has_spare_input: bool
    outputs: int
    is_pinned: bool

    @property
    def table(self) -> ViewTable | None:
        return self.body if isinstance(self.body, ViewTable) else None

    @property
    def inner(self) -> InnerGraph | None:
        return self.body if isinstance(self.body, InnerGraph) else None


class CardTexts:
    """Made on demand, so that only the nodes in view cost anything."""

    def __init__(self, analysis: Analysis, compact: bool = False, document: Document | None = None) -> None:
        self.analysis, self.compact, self.document = analysis, compact, document
        self.known: dict[int, CardText] = {}
        self._tables: dict[tuple[View, Pin], ViewTable] = {}

    def __getitem__(self, node_id: int) -> CardText:
        if node_id not in self.known:
            self.known[node_id] = self._text(node_id)
        return self.known[node_id]

    def name(self, node_id: int) -> str:
        """A compact Load or Store goes by its buffer's name. A compact card leaves out one that only repeats the op."""
        if self.compact and self.analysis.spec(node_id).family.has_offset:
            buffers = (key for key in guests_of(self.analysis, node_id) if self.analysis.spec(key).family.is_buffer)
            node_id = next(buffers, node_id)
        node = self.analysis.graph.nodes[node_id]
        name = node.name.removeprefix(self._prefix)
        return "" if self.compact and name.rstrip("0123456789_").lower() == node.op.lower() else name

    def forget(self, node_ids: Iterable[int] | None = None) -> None:
        """A card also speaks of its neighbours, and one in a fused graph of other graphs."""
        if node_ids is None or self.analysis.graph.header.fused:
            self.known, self._tables = {}, {}
        elif self.known:
            for node_id in with_neighbours(self.analysis, node_ids := set(node_ids)) | node_ids:
                self.known.pop(node_id, None)

    @cached_property
    def _prefix(self) -> str:
        """The folder that most names with a slash lie in, such as `graph_hint/`."""
        names, prefix = [node.name for node in self.analysis.graph.nodes.values() if "/" in node.name], ""
        while True:
            rests = (name[len(prefix) :] for name in names if name.startswith(prefix))
            folders = Counter(rest.partition("/")[0] for rest in rests if "/" in rest)
            if 2 * max(folders.values(), default=0) <= len(names) or len(prefix) > 200:
                return prefix
            prefix += f"{folders.most_common(1)[0][0]}/"

    def _text(self, node_id: int) -> CardText:
        analysis = self.analysis
        node, spec, is_fused = analysis.graph.nodes[node_id], analysis.spec(node_id), analysis.graph.header.fused
        intent, body = _intent(analysis, node_id), self._inner_graph(node) if is_fused else self._table(node_id)
        guests = set(guests_of(analysis, node_id)) if self.compact else set()
        wired = (None if source and source.node in guests else bool(source) for source in node.inputs)
        if self.compact and not is_fused:
            intent = (*intent, *_guest_words(analysis, node_id, guests))
            body = body if self._changes_shape(node_id) else None
        return CardText(
            node.op,
            spec.group,
            tuple(intent),
            body,
            (*wired, *[False] * (input_count(analysis, node_id) - len(node.inputs))),
            spec.has_dynamic_inputs and not analysis.graph.header.engine,
            0 if spec.family.is_output else len(analysis.views(node_id)),
            node.is_pinned and not is_fused,
        )

    def _table(self, node_id: int) -> ViewTable | None:
        if not (views := self.analysis.views(node_id)):
            return None
        header = self.analysis.graph.header
        if not views[0].repeats and (seen := _seen_as(self.analysis, node_id)):
            return view_table(header, seen)._replace(dtype=Word(short_name(views[0].dtype)), is_borrowed=True)
        key = views[0], self.analysis.graph.nodes[node_id].pin(0)
        return self._tables.get(key) or self._tables.setdefault(key, view_table(header, *key))

    def _changes_shape(self, node_id: int) -> bool:
        analysis, own = self.analysis, self.analysis.views(node_id)
        if analysis.spec(node_id).family.is_scalar or not own:
            return False
        shaped = (key for key in analysis.wiring.producers(node_id) if not analysis.spec(key).family.is_scalar)
        above = {(view.dtype, view.repeats) for key in shaped for view in analysis.views(key)}
        return analysis.spec(node_id).family.has_offset or above != {(own[0].dtype, own[0].repeats)}

    def _inner_graph(self, node: Node) -> InnerGraph | None:
        if self.document is None or node.inner is None or node.inner >= len(self.document.graphs):
            return None
        inner = self.document.analysis(node.inner)
        texts, ports = CardTexts(inner), []
        for key, member in inner.graph.ordered():
            family, index = inner.spec(key).family, member.attrs.get("index")
            if (family.is_input or family.is_output) and isinstance(index, int) and (table := texts._table(key)):
                ports.append((family.is_output, index, table.shape))
        lines = [
            (tr("out {index}", index=index) if is_output else tr("in {index}", index=index), shape)
            for is_output, index, shape in sorted(set(ports))
        ]
        if len(lines) > _MOST_PORT_LINES:
            lines[_MOST_PORT_LINES - 2 : -1] = [("…", "")]
        members = inner.graph.ordered()[:_MOST_PICTURED_NODES]
        return InnerGraph(tuple(lines), *_sketch(tuple((key, inner.spec(key).group, it.inputs) for key, it in members)))


@lru_cache(maxsize=256)
def _sketch(
    members: tuple[tuple[int, str, tuple[Source | None, ...]], ...],
) -> tuple[tuple[tuple[float, float, str], ...], tuple[tuple[int, int], ...]]:
    places = lay_out(Graph(nodes={key: Node("", "", inputs) for key, _, inputs in members}))
    order = {key: index for index, (key, _, _) in enumerate(members)}
    wires = ((order[it.node], order[key]) for key, _, inputs in members for it in inputs if it and it.node in order)
    return tuple((places[key][0] / COLUMN, places[key][1] / ROW, group) for key, group, _ in members), tuple(wires)


def _seen_as(analysis: Analysis, node_id: int) -> View | None:
    """The view of the Store that fills a buffer, or of the first Load that reads it."""
    if not analysis.spec(node_id).family.is_buffer:
        return None
    for key in (*sorted(analysis.wiring.producers(node_id)), *sorted(analysis.wiring.consumers[node_id])):
        if analysis.spec(key).family.has_offset and (views := analysis.views(key)) and views[0].repeats:
            return views[0]
    return None


def _guest_words(analysis: Analysis, node_id: int, guests: Set[int]) -> Iterator[Word]:
    """A dot stands for an input that is wired, so that `x - 1` and `1 - x` differ."""
    sources = analysis.graph.nodes[node_id].inputs
    if len(sources) > 1 and any(analysis.spec(key).family.is_scalar for key in guests):
        words = (_intent(analysis, it.node) if it and it.node in guests else () for it in sources)
        values = (its[0].text if its else "·" for its in words)
        yield Word(f"({', '.join(values)})")
    else:
        yield from (word for key in sorted(guests) for word in _intent(analysis, key))


def view_table(header: Header, view: View, pin: Pin = NO_PIN) -> ViewTable:
    def word(values: tuple[Expr, ...], pinned: tuple[Expr | None, ...] | None, index: int) -> Word:
        if index >= len(values):
            return Word("?")
        value = values[index]
        number = value.evaluate(header.samples) if header.samples and value.symbols else None
        is_pinned = bool(pinned and any(pinned[index : index + 1]))
        return Word(value.text, "" if number is None else str(number), is_pinned=is_pinned)

    axes = [Word(header.axis_name(axis), axis=axis, is_pinned=pin.axes is not None) for axis in view.axes]
    columns = (
        (
            axes[i] if i < len(axes) else Word("?"),
            word(view.repeats, pin.repeats, i),
            word(view.strides, pin.strides, i),
        )
        for i in range(max(len(axes), len(view.repeats), len(view.strides)))
    )
    return ViewTable(Word(short_name(view.dtype), is_pinned=pin.dtype is not None), tuple(columns))


def _intent(analysis: Analysis, node_id: int) -> tuple[Word, ...]:
    node, family = analysis.graph.nodes[node_id], analysis.spec(node_id).family
    if family.role:
        axes = family.chosen(analysis.context(node_id))
        return tuple(Word(analysis.graph.header.axis_name(axis), axis=axis) for axis in axes)
    if node.op == "Scalar":
        return (Word(str(analysis.attrs(node_id).get("value", ""))),)
    if node.op == "Cast" and node.params.dtype is not None:
        return (Word(f"→ {short_name(node.params.dtype)}"),)
    if family.has_offset:
        offset = analysis.context(node_id).offset if "offset" in node.attrs else ZERO
        return () if offset is ZERO else (Word(f"+{offset}"),)
    return tuple(Word(tr(_BRIEFS[key], value=value)) for key, value in node.attrs.items() if key in _BRIEFS)
