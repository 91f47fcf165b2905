"""What a node says on its card, in its tooltip, and about an axis."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ascmodel.analysis.analysis import Analysis
from ascmodel.i18n import mark, tr
from ascmodel.ir.dtypes import dtype_name, short_name
from ascmodel.ir.header import Header
from ascmodel.ir.view import NO_PIN, Pin, View
from ascmodel.ops.reporting import listed
from ascmodel.symbols import ZERO, Expr
from ascstudio.canvas.geometry.scene import Scene
from ascstudio.theme import SEVERITY_SIGNS

_BRIEFS = {
    "index": "#{value}",
    "expr": "#{value}",
    "axis": mark("axis {value}"),
    "alpha": "α {value}",
    "negative_slope": "{value}",
    "n": "n {value}",
}
_MOST_LISTED = 8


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


class CardText(NamedTuple):
    """All of a card but the name. Equal texts share one picture."""

    op: str
    group: str
    intent: tuple[Word, ...]
    table: ViewTable | None
    remark: str
    wired: tuple[bool, ...]
    has_spare_input: bool
    outputs: int
    is_pinned: bool


class CardTexts:
    """Made on demand, so that only the nodes in view cost anything."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.known: dict[int, CardText] = {}
        self._tables: dict[tuple[View, Pin], ViewTable] = {}

    def __getitem__(self, node_id: int) -> CardText:
        if node_id not in self.known:
            self.known[node_id] = self._text(node_id)
        return self.known[node_id]

    def forget(self, node_ids: Iterable[int] | None = None) -> None:
        if node_ids is None:
            self.known, self._tables = {}, {}
        for node_id in node_ids or ():
            self.known.pop(node_id, None)

    def _text(self, node_id: int) -> CardText:
        analysis = self._scene.analysis
        node, header, spec = analysis.graph.nodes[node_id], analysis.graph.header, analysis.spec(node_id)
        inputs, outputs = self._scene.ports[node_id]
        views, table = analysis.views(node_id), None
        if views and not header.fused:
            key = views[0], node.pin(0)
            table = self._tables.get(key) or self._tables.setdefault(key, _table(header, *key))
        return CardText(
            node.op,
            spec.group,
            tuple(_intent(analysis, node_id)),
            table,
            "" if node.inner is None else tr("Double-click to open"),
            (*map(bool, node.inputs), *[False] * (inputs - len(node.inputs))),
            spec.has_dynamic_inputs,
            outputs,
            node.is_pinned and not header.fused,
        )


def _table(header: Header, view: View, pin: Pin = NO_PIN) -> ViewTable:
    def cell(values: tuple[Expr, ...], pinned: tuple[Expr | None, ...] | None, index: int) -> Word:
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
            cell(view.repeats, pin.repeats, i),
            cell(view.strides, pin.strides, i),
        )
        for i in range(max(len(axes), len(view.repeats), len(view.strides)))
    )
    return ViewTable(Word(short_name(view.dtype), is_pinned=pin.dtype is not None), tuple(columns))


def _intent(analysis: Analysis, node_id: int) -> Iterator[Word]:
    node, family = analysis.graph.nodes[node_id], analysis.spec(node_id).family
    if family.role:
        axes = family.chosen(analysis.context(node_id))
        yield from (Word(analysis.graph.header.axis_name(axis), axis=axis) for axis in axes)
    elif node.op == "Scalar":
        yield Word(str(node.attrs.get("value", "")))
    elif node.op == "Cast" and node.params.dtype is not None:
        yield Word(f"→ {short_name(node.params.dtype)}")
    elif family.has_offset:
        if "offset" in node.attrs and (offset := analysis.context(node_id).offset) is not ZERO:
            yield Word(f"+{offset}")
    elif node.attrs:
        yield from (Word(tr(_BRIEFS[key], value=value)) for key, value in node.attrs.items() if key in _BRIEFS)


def axis_roles(analysis: Analysis, axis: int) -> dict[int, str]:
    """The nodes that do something to the axis, and what."""
    roles, name = {}, analysis.graph.header.axis_name(axis)
    for node_id in analysis.graph.nodes:
        if (family := analysis.spec(node_id).family).role and axis in family.role_axes(analysis.context(node_id)):
            roles[node_id] = tr(family.role, axis=name)
    return roles


def describe_node(analysis: Analysis, node_id: int) -> list[str]:
    node, hint = analysis.graph.nodes[node_id], analysis.spec(node_id).hint
    lines = [f"{node.op}  {node.name}", hint]
    for port in range(min(len(analysis.views(node_id)), _MOST_LISTED)):
        lines += describe_view(analysis, node_id, port)
    if node.is_pinned:
        lines.append(tr("Underlined values are pinned by hand. Release them in the inspector."))
    return lines + describe_findings(analysis, node_id)


def describe_view(analysis: Analysis, node_id: int, port: int) -> list[str]:
    header, views = analysis.graph.header, analysis.views(node_id)
    if header.fused or port >= len(views):
        return []
    columns = _table(header, views[port]).columns
    axes, repeats, strides = (
        listed([f"{cell.text} = {cell.number}" if cell.number else cell.text for cell in (c[row] for c in columns)])
        for row in range(3)
    )
    return [
        tr("{dtype} on the axes {axes}", dtype=dtype_name(views[port].dtype), axes=axes),
        tr("Repeats {values}", values=repeats),
        tr("Strides {values}", values=strides),
    ]


def describe_findings(analysis: Analysis, node_id: int, port: int | None = None) -> list[str]:
    findings = [finding for finding in analysis.findings_of(node_id) if port in (None, finding.place.port)]
    return [f"{SEVERITY_SIGNS[finding.severity]} {finding.message}" for finding in findings[:_MOST_LISTED]]
