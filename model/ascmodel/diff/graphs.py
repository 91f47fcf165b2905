"""Two graphs compared: the nodes that came, went and changed."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from ascmodel.analysis.analysis import Analysis
from ascmodel.diff.fields import FieldChange, Fields
from ascmodel.diff.gaps import Form
from ascmodel.diff.matching import match_nodes
from ascmodel.i18n import tr
from ascmodel.ir.node import Node

Status = Literal["added", "removed", "changed"]


class NodeChange(NamedTuple):
    old: int
    new: int
    fields: tuple[FieldChange, ...]


class DiffEntry(NamedTuple):
    """One item of the list that people read. The entry for the axis table has no node."""

    status: Status
    node_id: int | None
    """In the old graph for a removed node, else in the new one."""
    node: Node | None
    fields: tuple[FieldChange, ...] = ()


class GraphDiff(Struct, frozen=True):
    old: Analysis
    new: Analysis
    matches: dict[int, int]
    """Old node id to new node id."""
    axis_matches: dict[int, int]
    added: list[int]
    """Ids in the new graph."""
    removed: list[int]
    """Ids in the old graph."""
    changed: list[NodeChange]
    axes: tuple[FieldChange, ...]
    """Changes to the axis table."""
    skipped: frozenset[str]
    """Fields that were not compared, because the file of one side cannot hold them."""

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed or self.axes)

    def entries(self) -> Iterator[DiffEntry]:
        olds, news = self.old.graph.nodes, self.new.graph.nodes
        yield from (DiffEntry("added", node_id, news[node_id]) for node_id in self.added)
        yield from (DiffEntry("removed", node_id, olds[node_id]) for node_id in self.removed)
        if self.axes:
            yield DiffEntry("changed", None, None, self.axes)
        yield from (DiffEntry("changed", change.new, news[change.new], change.fields) for change in self.changed)

    def summary(self) -> str:
        counts = {"added": len(self.added), "removed": len(self.removed), "changed": len(self.changed)}
        if any(counts.values()):
            return tr("Nodes: {added} added, {removed} removed, {changed} changed.", **counts)
        return tr("Only the axes differ.") if self.axes else tr("No differences.")


def diff_graphs(old: Analysis, new: Analysis, forms: tuple[Form, Form] = (Form(), Form())) -> GraphDiff:
    if old is new:
        nodes, axes = ({key: key for key in table} for table in (new.graph.nodes, new.graph.header.by_id))
        return GraphDiff(old, new, nodes, axes, [], [], [], (), frozenset())
    matches = match_nodes(old, new)
    fields = Fields(old, new, matches, forms)
    pairs = sorted(matches.items(), key=lambda pair: pair[1])
    return GraphDiff(
        old,
        new,
        matches,
        fields.axis_matches,
        sorted(new.graph.nodes.keys() - matches.values()),
        sorted(old.graph.nodes.keys() - matches.keys()),
        [NodeChange(*pair, changes) for pair in pairs if (changes := tuple(fields.of_node(*pair)))],
        tuple(fields.of_header()),
        frozenset(fields.skipped),
    )
