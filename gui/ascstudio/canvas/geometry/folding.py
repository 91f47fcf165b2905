"""Which nodes a compact card takes in: a Data goes in its Load, an Output in its Store, and a Scalar in its reader."""

from collections.abc import Set

from ascmodel.analysis.analysis import Analysis

_NONE: Set[int] = frozenset()


def hosts_of(analysis: Analysis, node_id: int) -> Set[int]:
    """The nodes whose cards can stand for this one."""
    op, readers = analysis.graph.nodes[node_id].op, analysis.wiring.consumers[node_id]
    if analysis.graph.header.fused:
        return _NONE
    if op == "Scalar":
        return readers - {node_id}
    if op == "Data" and all(analysis.spec(reader).family.is_load for reader in readers):
        return readers
    if op == "Output" and not readers:
        stores = analysis.wiring.producers(node_id)
        return stores if len(stores) == 1 and analysis.spec(min(stores)).family.is_store else _NONE
    return _NONE


def guests_of(analysis: Analysis, node_id: int) -> list[int]:
    wiring = analysis.wiring
    nodes = analysis.graph.nodes
    outputs = (reader for reader in wiring.consumers[node_id] if nodes[reader].op == "Output")
    return [key for key in sorted({*wiring.producers(node_id), *outputs}) if hosts_of(analysis, key)]


def with_neighbours(analysis: Analysis, node_ids: Set[int]) -> set[int]:
    """Those of the nodes that exist, and all that are wired to them."""
    wiring, present = analysis.wiring, node_ids & analysis.graph.nodes.keys()
    return set(present).union(*(wiring.producers(key) | wiring.consumers[key] for key in present))
