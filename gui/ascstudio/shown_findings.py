"""The findings that the window shows on a node: its analysis's own, and those last foretold of its compile.

The two are kept apart because an analysis follows each edit at once, while a forecast may wait for a pause.
"""

from collections.abc import Iterable, Mapping, Set
from weakref import WeakKeyDictionary

from ascmodel.analysis.analysis import Analysis
from ascmodel.compiling.forecast import superseded
from ascmodel.findings import Finding

_foretold: WeakKeyDictionary[Analysis, Mapping[int, list[Finding]]] = WeakKeyDictionary()


def show_foretold(analysis: Analysis, by_node: Mapping[int, list[Finding]]) -> set[int]:
    """Returns the nodes that look different."""
    old, _foretold[analysis] = _foretold.get(analysis, {}), by_node
    return {key for key in {**old, **by_node} if old.get(key) != by_node.get(key)}


def flagged_among(analysis: Analysis, node_ids: Iterable[int]) -> set[int]:
    own, foretold = analysis.flagged, _foretold.get(analysis, {})
    return {key for key in node_ids if key in own or (key in foretold and key in analysis.graph.nodes)}


def flagged_in(analysis: Analysis) -> Set[int]:
    foretold = _foretold.get(analysis)
    return analysis.flagged | flagged_among(analysis, foretold) if foretold else analysis.flagged


def findings_at(analysis: Analysis, node_id: int) -> list[Finding]:
    return superseded(analysis.findings_of(node_id), _foretold.get(analysis, {}).get(node_id, ()))
