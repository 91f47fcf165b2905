"""The rules applied to one graph, for the SoCs that it may be compiled for."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.buffers import BufferKey, buffer_of
from ascmodel.compiling.flow import MATMUL, UNMODELLED, Flow, flow_of, kind_of
from ascmodel.compiling.rules import obstacles_of
from ascmodel.compiling.rules.kernels import unused_argument
from ascmodel.compiling.rules.obstacle import Obstacle
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.compiling.support import lacking_in, lacking_on
from ascmodel.compiling.wrapping import Crossing
from ascmodel.devices import ARCHITECTURES, device_of, release_of
from ascmodel.findings import Finding, Fix, Severity
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import DocumentEdit
from ascmodel.ir.graph import Graph
from ascmodel.lowering.custom_ops import meanings_of
from ascmodel.names import some
from ascmodel.ops.catalogue import SOCS

if TYPE_CHECKING:
    from ascmodel.compiling.restructuring.search import Restructuring

_MOST_SEARCHED = 400
"""In a graph of more nodes, the search for a restructuring waits until it is asked for."""
_OF_DTYPES = ("op-unsupported", "dtype-unsupported")
"""Errors that leave the graph's structure sound, so that the rules still apply."""


class Setting(NamedTuple):
    soc: str | None
    device: str | None
    release: str | None
    wrapped_by: str
    passed: dict[BufferKey, bool]
    has_siblings: bool
    is_later_stage: bool


class Forecasting(Protocol):
    """A document."""

    graphs: list[Graph]

    def forecast(self, index: int) -> "Forecast": ...


class Forecast:
    """It stays true to the graph as it was when this was made."""

    def __init__(self, analysis: Analysis, setting: Setting) -> None:
        self._analysis, self._index, self.setting = analysis, analysis.index, setting
        self._header, self._nodes = analysis.graph.header, dict(analysis.graph.nodes)
        self._passed = frozenset(setting.passed) if setting.wrapped_by else None
        self.socs = [setting.soc] if setting.soc else list(ARCHITECTURES)
        self.errors = _errors_of(analysis)
        """Those of the analysis, which hold for every SoC in question."""
        self._meant, self._owners, failures = meanings_of(analysis)
        self.unknown = self._what_is_unknown()
        """Why the rules cannot judge the graph, if they cannot."""
        self._flow: Flow | None = None
        self._obstacles: dict[str, list[Obstacle]] = {}
        self._is_modelled = False
        self._lacking: dict[str, list[tuple[int, Finding]]] = {
            soc: [(key, Finding("custom-formula", Severity.ERROR, reason)) for key, reason in failures.items()]
            for soc in self.socs
        }
        is_hint = not (self._header.fused or self._header.graph_type or self._header.schedule or setting.is_later_stage)
        if is_hint and all(found.code in _OF_DTYPES for found in self.errors):
            self._take_in(flow_of(self._meant))
        elif self._header.fused:
            self._obstacles = {soc: list(unused_argument(self._nodes)) for soc in self.socs}

    def is_about(self, analysis: Analysis, setting: Setting) -> bool:
        graph = analysis.graph
        is_same = (setting, graph.header, graph.nodes) == (self.setting, self._header, self._nodes)
        return (
            is_same
            and (analysis, analysis.index) == (self._analysis, self._index)
            and self.errors == _errors_of(analysis)
        )

    @property
    def computes(self) -> bool:
        return bool(self.unknown or (self._flow and self._flow.computing))

    @property
    def _own_flow(self) -> Flow | None:
        return None if self._owners else self._flow

    def obstacles_on(self, soc: str) -> list[Obstacle]:
        """The rules run when they are first asked for. What they find in a custom op is shown on the op itself."""
        if soc not in self._obstacles:
            flow, owners = self._flow if self._is_modelled else None, self._owners
            found = obstacles_of(SchedulerPlan(flow, device_of(soc, self.setting.device), self._passed)) if flow else ()
            self._obstacles[soc] = [
                replace(each, node=owners[each.node], port=None) if each.node in owners else each for each in found
            ]
        return self._obstacles[soc]

    def fails_on(self, soc: str) -> bool:
        is_blocked = any(each.severity is Severity.ERROR for each in self.obstacles_on(soc))
        return bool(self.errors or self._lacking[soc]) or is_blocked

    @property
    def fails_everywhere(self) -> bool:
        return all(map(self.fails_on, self.socs))

    def cause_on(self, soc: str) -> str:
        """The first reason why it fails, with the node's name."""
        causes = [(found.place.node, found.message) for found in self.errors]
        causes += [(self._nodes[key].name, found.message) for key, found in self._lacking[soc]]
        blocking = (each for each in self.obstacles_on(soc) if each.severity is Severity.ERROR)
        causes += [(self._nodes[each.node].name, each.cause) for each in blocking]
        return next((f"{node}: {cause}" if node else cause for node, cause in causes), "")

    @cached_property
    def findings(self) -> dict[int, list[Finding]]:
        """By node. An error where every SoC in question fails, and a warning where one does."""
        worst = Severity.ERROR if self.fails_everywhere else Severity.WARNING
        by_place: dict[tuple[int, str, int | None], dict[str, Obstacle]] = {}
        for soc in self.socs:
            for each in self.obstacles_on(soc):
                by_place.setdefault((each.node, each.code, each.port), {})[soc] = each
        found: dict[int, list[Finding]] = {}
        for (key, *_), by_soc in by_place.items():
            found.setdefault(key, []).append(self._finding(by_soc, worst))
        for key, lack in (pair for pairs in self._lacking.values() for pair in pairs):
            if all(lack.code != known.code for known in (*found.get(key, ()), *self._analysis.findings_of(key))):
                fix = lack.fix if worst is Severity.ERROR else None
                found.setdefault(key, []).append(self._analysis.placed(replace(lack, severity=worst, fix=fix), key))
        return found

    def _what_is_unknown(self) -> str:
        if self._header.fused:
            return ""
        if self._header.graph_type or self.setting.is_later_stage:
            return tr("the graph has been through the scheduler already")
        if self._header.schedule:
            return tr("the graph is scheduled by hand")
        if self.setting.wrapped_by == "AscGraph":
            return tr("the compiler first merges the inner graphs")
        if self.setting.has_siblings and any(kind_of(node.op) is MATMUL for node in self._nodes.values()):
            return tr("a MatMul shares its kernel with other graphs")
        used = {node.op for node in self._meant.graph.nodes.values()}
        ops = sorted(op for op in used if kind_of(op) is UNMODELLED or op == "IndexExpr")
        return tr("the rules do not cover {ops}", ops=some(ops, 3)) if ops else ""

    def _take_in(self, flow: Flow) -> None:
        self._flow, setting = flow, self.setting
        if not (self.unknown or flow.is_regular):
            self.unknown = tr("its nodes do not all lie on the same loops")
        self._is_modelled = bool(
            flow.computing and flow.is_regular and not flow.has(UNMODELLED) and setting.wrapped_by != "AscGraph"
        )
        for soc in self.socs:
            self._lacking[soc] += lacking_in(release_of(setting.release), soc, flow)
            if self._is_modelled and not setting.soc:
                self._lacking[soc] += lacking_on(soc, self._meant, flow)
            if self._owners:
                self._blame_custom_ops(soc)

    def _blame_custom_ops(self, soc: str) -> None:
        """What is found on a part of a custom op is shown on the op itself."""
        owners, meant = self._owners, self._meant
        inside = [(key, found) for key in owners if key in meant.flagged for found in meant.findings_of(key)]
        lacking = [*self._lacking[soc], *(pair for pair in inside if pair[1].severity is Severity.ERROR)]
        self._lacking[soc] = [
            (owners[key], Finding(found.code, found.severity, found.message)) if key in owners else (key, found)
            for key, found in lacking
        ]

    def _finding(self, by_soc: dict[str, Obstacle], worst: Severity) -> Finding:
        first = next(iter(by_soc.values()))
        where = "" if len(by_soc) == len(self.socs) else tr("On {soc}:", soc=SOCS[next(iter(by_soc))])
        figures = (each.figure for each in by_soc.values())
        sentences = (where, first.cause, *figures, first.effect and tr(first.effect.value), first.advice)
        severity = worst if first.severity is Severity.ERROR else first.severity
        finding = Finding(first.code, severity, " ".join(filter(None, sentences)))
        return self._analysis.placed(finding.at(first.port, self._fix_of(first)), first.node)

    def _fix_of(self, obstacle: Obstacle) -> Fix | None:
        from ascmodel.compiling.node_fixes import fix_of_node
        from ascmodel.compiling.restructuring.search import REWRITES

        if self._owners:  # a fix would be for a graph that has other nodes
            return None
        if obstacle.code in REWRITES:
            return self._restructuring_fix()
        buffer = buffer_of(self._nodes[obstacle.node])
        if obstacle.code == "compile-buffer-dtype" and buffer and self.setting.passed.get(buffer, True):
            return Fix(tr("Pass it on as float32"), partial(_widened, Crossing(self._index, buffer)), "document")
        return fix_of_node(self._analysis, obstacle)

    @cached_property
    def _restructuring(self) -> "Restructuring | None":
        from ascmodel.compiling.restructuring.search import restructure

        socs = [soc for soc in self.socs if not self._lacking[soc]] or self.socs
        devices = [device_of(soc, self.setting.device) for soc in socs]
        return restructure(self._flow, devices, self._passed) if self._flow else None

    def _restructuring_fix(self) -> Fix | None:
        if len(self._nodes) > _MOST_SEARCHED:
            title = tr("Restructure it")
        elif self._restructuring:
            title = tr(self._restructuring.title)
        else:
            return None
        return Fix(title, partial(_restructured, self._index), "document")


def _restructured(index: int, document: Forecasting) -> DocumentEdit:
    """From the graph as it is now, since a finding may be shown for a moment after an edit."""
    from ascmodel.compiling.restructuring.edits import edit_for

    forecast = document.forecast(index)
    if not (found := forecast._restructuring):
        return DocumentEdit("")
    return edit_for(found, document.graphs, index, is_inner=bool(forecast.setting.wrapped_by))


def _widened(end: Crossing, document: Forecasting) -> DocumentEdit:
    from ascmodel.compiling.restructuring.edits import widening_edit

    return widening_edit(document.graphs, end, lambda index: document.forecast(index)._own_flow)


def _errors_of(analysis: Analysis) -> list[Finding]:
    return [found for found in analysis.findings() if found.severity is Severity.ERROR]


def superseded(own: Sequence[Finding], foretold: Sequence[Finding]) -> list[Finding]:
    """The findings of one node. One of the forecast takes the place of the analysis's with the same code and input."""
    taken = {(found.code, found.place.port) for found in foretold}
    return [*(found for found in own if (found.code, found.place.port) not in taken), *foretold]
