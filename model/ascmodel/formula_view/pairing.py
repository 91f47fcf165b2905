"""Which nodes of a graph stay when its formula is edited."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence, Set

from ascmodel.analysis.wiring import Wiring
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import Node

_ALIKE = {"TrueDiv": "Div", "Select": "Where", "AscGraph": "AscBackend"}


def paired_graphs(old: Sequence[Graph], new: Sequence[Graph]) -> dict[int, int]:
    """From a position among the new graphs to one among the old: the one that shares the most ops."""
    ops = [Counter(node.op for node in graph.nodes.values()) for graph in old]
    pairs: dict[int, int] = {}
    free = set(range(len(old)))
    for place, graph in enumerate(new):
        own = Counter(node.op for node in graph.nodes.values())
        near = (each for each in range(place - 8, place + 9) if each in free) if len(old) > 17 else sorted(free)
        fitting = [each for each in near if old[each].header.fused == graph.header.fused]
        if fitting:
            pairs[place] = max(fitting, key=lambda each: ((ops[each] & own).total(), -abs(each - place)))
            free.remove(pairs[place])
    return pairs


def paired_nodes(old: Graph, new: Graph, named: Set[str]) -> dict[int, int]:
    """From new ids to old: by the names that the user chose, then by what feeds a node, then by what it feeds."""
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    order = Wiring(new.nodes).order()

    def pair(new_id: int, old_id: int) -> None:
        if new_id not in pairs and old_id not in taken and _op(new.nodes[new_id]) == _op(old.nodes[old_id]):
            pairs[new_id] = old_id
            taken.add(old_id)

    def pair_by(key: Callable[[Node, Sequence[object]], Hashable]) -> None:
        waiting: defaultdict[Hashable, list[int]] = defaultdict(list)
        for old_id, node in old.ordered()[::-1]:
            if old_id not in taken:
                waiting[_op(node), key(node, [each and each.node for each in node.inputs])].append(old_id)
        for new_id in order:
            node = new.nodes[new_id]
            own = key(node, [each and pairs.get(each.node, -1) for each in node.inputs])
            if new_id not in pairs and own is not None and (found := waiting.get((_op(node), own))):
                pair(new_id, found.pop())

    pair_by(lambda node, _: node.name if node.name in named else None)
    pair_by(lambda node, _: node.attrs.get("index") if node.op in ("Data", "Output") else None)
    pair_by(lambda node, inputs: (tuple(inputs), str(node.attrs.get("value")), node.attrs.get("offset")))
    for new_id in order[::-1]:
        if new_id in pairs:
            for own, other in zip(new.nodes[new_id].inputs, old.nodes[pairs[new_id]].inputs, strict=False):
                if own and other and other.node in old.nodes:
                    pair(own.node, other.node)
    pair_by(lambda node, inputs: tuple(inputs[:1]) or None)
    return pairs


def _op(node: Node) -> str:
    return _ALIKE.get(node.op, node.op)
