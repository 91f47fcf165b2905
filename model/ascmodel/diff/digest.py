"""A comparison in few lines: what happened to many nodes alike is said once."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from ascmodel.diff.fields import FieldChange
from ascmodel.diff.graphs import DiffEntry, GraphDiff
from ascmodel.i18n import tr
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, Verdict, compare
from ascmodel.traversal import reachable

_VIEW_FIELDS = ("axes", "repeats", "strides")
_MANY = 3


class Digest(Struct, frozen=True):
    sentences: list[str]
    entries: list[DiffEntry]
    """With only the changes that the sentences leave out."""


def digest(diff: GraphDiff) -> Digest:
    cuts = _NewAxes(diff)
    old_ids = {change.new: change.old for change in diff.changed}
    entries = []
    for entry in diff.entries():
        told = cuts.table_fields if entry.node_id is None else set[str]()
        if entry.status == "changed" and entry.node_id is not None:
            told = cuts.explained_fields(old_ids[entry.node_id], entry.node_id)
        entries.append(entry._replace(fields=tuple(change for change in entry.fields if change.field not in told)))
    counts = Counter(change for entry in entries if entry.node for change in entry.fields)
    variants = Counter(change.field for change in counts)
    common = {change: count for change, count in counts.items() if count >= _MANY and variants[change.field] == 1}
    left = (entry._replace(fields=tuple(it for it in entry.fields if it not in common)) for entry in entries)
    return Digest(
        [*cuts.sentences(), *(_sentence(change, count) for change, count in common.items())],
        [entry for entry in left if entry.fields or entry.status != "changed"],
    )


def _sentence(change: FieldChange, count: int) -> str:
    old, new = change.old or tr("none"), change.new or tr("none")
    return tr("On {count} nodes, {field} went from {old} to {new}.", count=count, field=change.field, old=old, new=new)


class _NewAxes:
    """The axes that were made by splitting or merging those of the old graph."""

    def __init__(self, diff: GraphDiff) -> None:
        self._diff, self._header = diff, diff.new.graph.header
        known, by_id = set(diff.axis_matches.values()), self._header.by_id

        def parents(axis: int) -> tuple[int, ...]:
            return by_id[axis].parents if axis in by_id and axis not in known else ()

        sources = {axis: [it for it in reachable([axis], parents) if it in known] for axis in by_id.keys() - known}
        self._sources = {axis: tuple(its) for axis, its in sorted(sources.items()) if its}
        self.table_fields = {f"axis {self._header.axis_name(axis)}" for axis in self._sources}
        self._is_recut = cache(self._is_recut_view)

    def sentences(self) -> Iterator[str]:
        if not self._sources:
            return
        import networkx as nx

        name, order = self._header.axis_name, self._outermost_first()
        inner = {parent for axis in order for parent in self._header.by_id[axis].parents}
        made_from: nx.Graph[int] = nx.Graph([(axis, source) for axis in order for source in self._sources[axis]])
        for related in nx.connected_components(made_from):
            olds, news = sorted(related.difference(order)), [axis for axis in order if axis in related - inner]
            words = {"old": ", ".join(map(name, olds)), "new": ", ".join(map(name, news))}
            if len(olds) == 1:
                yield tr("{old} was split into {new}.", **words)
            elif len(news) == 1:
                yield tr("{old} were merged into {new}.", **words)
            else:
                yield tr("{old} were split and merged into {new}.", **words)

    def explained_fields(self, old_id: int, new_id: int) -> set[str]:
        if not self._sources:
            return set()
        old, new = self._diff.old, self._diff.new
        pairs = list(zip(old.views(old_id), new.views(new_id), strict=False))
        prefixes = [f"y{port}." if len(pairs) > 1 else "" for port, pair in enumerate(pairs) if self._is_recut(*pair)]
        loops = old.graph.header.loops_of(old.graph.nodes[old_id]), new.graph.header.loops_of(new.graph.nodes[new_id])
        fields = {prefix + field for prefix in prefixes for field in _VIEW_FIELDS}
        return fields | {"loops"} if self._is_same_walk(*loops) else fields

    def _outermost_first(self) -> list[int]:
        walked = (self._header.loops_of(node) for node in self._diff.new.graph.nodes.values())
        order = dict.fromkeys([*(axis for loops in dict.fromkeys(walked) for axis in loops), *self._sources])
        return [axis for axis in order if axis in self._sources]

    def _is_same_walk(self, olds: tuple[int, ...], news: tuple[int, ...]) -> bool:
        sources = dict.fromkeys(source for axis in news for source in self._sources.get(axis, (axis,)))
        return list(sources) == [self._diff.axis_matches.get(axis) for axis in olds]

    def _is_recut_view(self, old: View, new: View) -> bool:
        """Other axes are as they were, and each old axis that was cut still ends in its own stride."""
        if not self._is_same_walk(old.axes, new.axes) or old.axes == new.axes:
            return False
        before = dict(
            zip(map(self._diff.axis_matches.get, old.axes), zip(old.repeats, old.strides, strict=False), strict=False)
        )
        after = zip(new.axes, new.repeats, new.strides, strict=False)
        innermost = {self._sources.get(axis, (axis,))[-1]: (axis, repeat, stride) for axis, repeat, stride in after}
        for source, (axis, repeat, stride) in innermost.items():
            if source not in before:
                return False
            if axis == source and compare(before[source][0], repeat) is not Verdict.EQUAL:
                return False
            if ONE not in (repeat, before[source][0]) and compare(before[source][1], stride) is not Verdict.EQUAL:
                return False
        return True
