"""Finding ops, commands and nodes by a few typed words."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from ascmodel.analysis.analysis import Analysis
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import dtype_name, enum_name, short_name
from ascmodel.ir.view import View
from ascmodel.ops.catalogue import CATALOGUE, GROUPS, spec_of
from ascmodel.ops.family import OpSpec
from ascmodel.ops.reporting import listed
from ascmodel.symbols import ONE

T = TypeVar("T")


def ranked(query: str, items: Iterable[T], texts: Callable[[T], tuple[str, str]]) -> list[T]:
    """The items whose title or further text holds every word: whole titles first, then beginnings, then the rest."""
    words = query.casefold().split()
    phrase = " ".join(words)
    scored = []
    for item in items:
        title, more = (text.casefold() for text in texts(item))
        if all(word in title or word in more for word in words):
            scored.append(((title != phrase, not title.startswith(phrase), phrase not in title), item))
    return [item for _, item in sorted(scored, key=lambda pair: pair[0])]


def find_ops(query: str, rules: Mapping[str, str]) -> list[OpSpec]:
    specs = (spec_of(op, rules) for op in sorted({*CATALOGUE, *rules}))
    return ranked(query, specs, lambda spec: (spec.name, f"{tr(GROUPS[spec.group])} {spec.hint}"))


class NodeIndex:
    """A word matches part of a name or op, a dtype, or an axis that the node spans. `op:Add` and the like are exact."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._by_look: dict[tuple[str, tuple[View, ...]], set[str]] = {}
        self._entries = [
            (node_id, node.name.casefold(), node.op.casefold(), self._tags(node.op, analysis.views(node_id)))
            for node_id, node in analysis.graph.ordered()
        ]

    def find(self, query: str) -> list[int]:
        entries = self._entries
        for word in query.casefold().replace("：", ":").split():
            part = word.removeprefix("name:")
            if part == word:
                entries = [entry for entry in entries if word in entry[1] or word in entry[2] or word in entry[3]]
            else:
                entries = [entry for entry in entries if part in entry[1]]
        whole = query.strip().casefold()
        return [entry[0] for entry in sorted(entries, key=lambda entry: entry[1] != whole)]

    def summary(self, node_id: int) -> str:
        views = self._analysis.views(node_id)
        return f"{short_name(views[0].dtype)} {listed(views[0].repeats)}" if views else ""

    def _tags(self, op: str, views: tuple[View, ...]) -> set[str]:
        if (op, views) not in self._by_look:
            header = self._analysis.graph.header
            tags = [("op", op)]
            for view in set(views):
                tags += [("dtype", spell(view.dtype)) for spell in (dtype_name, short_name, enum_name)]
                tags += [("axis", header.axis_name(axis)) for axis, size in view.extents.items() if size is not ONE]
            self._by_look[op, views] = {text.casefold() for kind, tag in tags for text in (tag, f"{kind}:{tag}")}
        return self._by_look[op, views]
