"""Checks across the nodes that denote memory: their indices, and Stores that share a buffer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, islice, pairwise

from ascmodel.analysis.inference import Inference
from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.dtypes import UNDEFINED, dtype_name
from ascmodel.ir.node import Node
from ascmodel.ops.addresses import Walk, overlap, trials
from ascmodel.ops.families.memory import happens_at
from ascmodel.ops.reporting import node_fix

SIDES = {"Data": "in", "ScalarData": "in", "Output": "out"}
"""The ops that have an index, and the numbering that each takes part in."""

_MOST_PAIRS = 5_000

BufferKey = tuple[str, int | str | None]


def buffer_of(node: Node) -> BufferKey | None:
    """Nodes with the same key denote the same memory."""
    if node.op in SIDES:
        index = node.attrs.get("index")
        return SIDES[node.op], index if isinstance(index, int) else None
    return ("workspace", node.name) if node.op == "Workspace" else None


def renumber(draft: Draft, side: str) -> None:
    """Close the gaps. Nodes that shared an index still do, and those without one come last."""
    members = {
        node_id: key[1]
        for node_id, node in sorted(draft.all_nodes().items())
        if (key := buffer_of(node)) and key[0] == side
    }
    numbers = {index: rank for rank, index in enumerate(sorted({i for i in members.values() if isinstance(i, int)}))}
    spare = iter(range(len(numbers), len(members)))
    for node_id, index in members.items():
        draft.update(
            node_id, attrs={**draft[node_id].attrs, "index": numbers[index] if isinstance(index, int) else next(spare)}
        )


class BufferChecks:
    def __init__(self, inference: Inference) -> None:
        self._inference = inference
        self._nodes = inference.graph.nodes
        self.members: defaultdict[BufferKey, set[int]] = defaultdict(set)
        self.indices: dict[str, set[int]] = {"in": set(), "out": set()}
        self._by_group: dict[BufferKey | str, list[tuple[int, Finding]]] = {}
        self.findings: dict[int, list[Finding]] = {}

    def update(self, old_nodes: Mapping[int, Node | None], changed: Iterable[int]) -> set[int]:
        """Take in edited nodes and those whose views changed. Returns the nodes whose findings may have changed."""
        keys = set()
        for node_id, old in old_nodes.items():
            if old and (key := buffer_of(old)):
                self.members[key].discard(node_id)
                keys.add(key)
            if (new := self._nodes.get(node_id)) and (key := buffer_of(new)):
                self.members[key].add(node_id)
                keys.add(key)
        for side, index in keys:
            if isinstance(index, int):
                (self.indices[side].add if self.members[side, index] else self.indices[side].discard)(index)
        groups: dict[BufferKey | str, Iterator[tuple[int, Finding]]] = {
            side: self._check_numbering(side) for side in self.indices.keys() & {side for side, _ in keys}
        }
        for node_id in changed:
            node = self._nodes.get(node_id)
            if node and node.op == "Store":
                keys.update(
                    filter(None, (buffer_of(self._nodes[c]) for c in self._inference.wiring.consumers[node_id]))
                )
            elif node and (key := buffer_of(node)):
                keys.add(key)
        groups.update({key: self._check_shared(key) for key in keys if key[1] is not None})
        return self._store(groups)

    def _store(self, groups: Mapping[BufferKey | str, Iterator[tuple[int, Finding]]]) -> set[int]:
        touched: set[int] = set()
        for group, findings in groups.items():
            found = list(findings)
            touched.update(node_id for node_id, _ in (*self._by_group.pop(group, ()), *found))
            if found:
                self._by_group[group] = found
        if touched:
            self.findings = {}
            for group in sorted(self._by_group, key=str):
                for node_id, finding in self._by_group[group]:
                    self.findings.setdefault(node_id, []).append(finding)
        return touched

    def _check_numbering(self, side: str) -> Iterator[tuple[int, Finding]]:
        header = self._inference.graph.header
        if header.graph_type:  # one group of a partitioned graph keeps the indices of the whole
            return
        fix = node_fix(tr("Renumber"), lambda draft, _: renumber(draft, side))
        for node_id in () if header.fused else sorted(self.members[side, None]):
            yield node_id, Finding("missing-index", Severity.ERROR, tr("It has no index. Give it one."), fix=fix)
        indices = self.indices[side]
        if indices and (min(indices), max(indices)) != (0, len(indices) - 1):
            wanted, index = next(pair for pair in enumerate(sorted(indices)) if pair[0] != pair[1])
            message = tr(
                "Its index is {index}, where {wanted} comes next. Indices must count from 0 without a gap.",
                index=index,
                wanted=wanted,
            )
            # The compiler renumbers a single graph. In an inner graph, the gap misfits its wrapper's ports.
            yield min(self.members[side, index]), Finding("index-gap", Severity.WARNING, message, fix=fix)

    def _check_shared(self, key: BufferKey) -> Iterator[tuple[int, Finding]]:
        members, header = sorted(self.members[key]), self._inference.graph.header
        if not members or header.fused or header.graph_type:
            return
        if len(members) == 1 and len(self._nodes[members[0]].inputs) < 2:
            return
        dtypes = [self._inference.results[node_id].views[0].dtype for node_id in members]
        for node_id, dtype in zip(members[1:], dtypes[1:], strict=True):
            if len({dtype, dtypes[0]} - {UNDEFINED}) > 1 and key[0] != "workspace":
                message = tr(
                    "It is {dtype}, but it shares index {index}, and so its memory, with {other}, which is {first}. "
                    "Give them one dtype, or different indices.",
                    dtype=dtype_name(dtype),
                    index=key[1],
                    other=self._nodes[members[0]].name,
                    first=dtype_name(dtypes[0]),
                )
                yield node_id, Finding("shared-index-dtype", Severity.WARNING, message)
        feeding = {source for node_id in members for source in self._inference.wiring.producers(node_id)}
        stores = sorted(node_id for node_id in feeding if self._nodes[node_id].op == "Store")
        if len(stores) > 1:
            yield from self._check_overlaps(stores)

    def _check_overlaps(self, stores: list[int]) -> Iterator[tuple[int, Finding]]:
        results = {node_id: self._inference.results[node_id] for node_id in stores}
        walks = {node_id: Walk(result.views[0], result.offset) for node_id, result in results.items() if result.offset}
        reported = set()
        for sizes in trials(*walks.values()):
            numbers = {node_id: found for node_id, walk in walks.items() if (found := walk.numbers(sizes))}
            by_address = sorted(numbers, key=lambda node_id: numbers[node_id][0])
            # Neighbours in memory come first: with very many Stores, only the nearest pairs are tried.
            pairs = [*pairwise(by_address), *islice(combinations(by_address, 2), _MOST_PAIRS)]
            for first, second in map(sorted, dict.fromkeys(pairs)):
                if second not in reported and overlap(numbers[first], numbers[second]):
                    reported.add(second)
                    certain = not sizes or walks[first].offset is walks[second].offset
                    message = tr(
                        "It writes elements that {other} also writes, in the same buffer. Give it another offset, "
                        "or its Output another index.",
                        other=self._nodes[first].name,
                    )
                    message = message if certain else f"{message} {happens_at(sizes)}"
                    yield second, Finding("stores-overlap", Severity.ERROR if certain else Severity.WARNING, message)
