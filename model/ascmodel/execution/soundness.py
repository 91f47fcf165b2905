"""Which programs and steps have a meaning, whatever the sizes."""

from ascmodel.errors import InputError
from ascmodel.execution.program import Program, Step
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.ops.catalogue import WRAPPERS
from ascmodel.ops.reporting import NOT_RUNNABLE, NoValue

OVERLAPS = ("store-overlap", "stores-overlap")
_STILL_MEANINGFUL = {
    *("op-unsupported", "dtype-unsupported", "output-dtype", "duplicate-name", "index-gap", "out-of-bounds"),
    *OVERLAPS,
    "symbolic-value",
}
"""Errors that leave no doubt about what a node computes. Bounds are checked when it runs."""


def refuse_tiles(program: Program) -> None:
    """A view that stays on split axes is of one phase of a reduction over cores: its values depend on the tiles."""
    for step in program.steps:
        header = step.context.header
        if not header.fused and any(
            header.roots.get(axis, (axis,)) != (axis,) for view in step.views for axis in view.axes
        ):
            message = tr(
                "{node} in {graph} works on partial results by tile, so this is no whole kernel. Run its hint graph.",
                node=step.name,
                graph=header.name,
            )
            raise InputError(message)


def refuse_wrong(step: Step) -> None:
    for finding in step.findings:
        if finding.severity is Severity.ERROR and finding.code not in _STILL_MEANINGFUL:
            raise NoValue(finding.code, finding.message)
    if step.op in WRAPPERS and step.context.node.inner is None:
        raise NoValue(NOT_RUNNABLE, tr("The file does not hold the graph that it wraps."))
    if step.op == "VectorFunc":
        message = tr(
            "Its body is neither in this file nor beside it. Run the stage BeforePartition, which has its ops."
        )
        raise NoValue(NOT_RUNNABLE, message)
    spec = step.context.spec
    lacks_ports = len(step.inputs) < len(spec.inputs) and spec.group != "buffer" and step.family.is_known
    if lacks_ports or (None in step.inputs and not step.family.input_is_optional):
        raise NoValue("unconnected-input", tr("One of its inputs is loose, or part of a cycle."))
