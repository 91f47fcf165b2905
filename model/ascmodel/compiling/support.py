"""Whether a SoC and a release have each op, with its dtypes."""

from collections.abc import Iterator

from ascmodel.analysis.analysis import Analysis
from ascmodel.compiling.flow import SPLIT, Flow
from ascmodel.devices import Release
from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL
from ascmodel.ops.checks.dtypes import check_types

_MOST_REMEMBERED = 10_000
_is_taken: dict[object, bool] = {}


def lacking_on(soc: str, analysis: Analysis, flow: Flow) -> Iterator[tuple[int, Finding]]:
    """What the analysis would find, had this SoC been chosen. A Split has a rule of its own, with a fix."""
    if len(_is_taken) > _MOST_REMEMBERED:
        _is_taken.clear()
    for key, op in flow.ops.items():
        given = [(flow[source.node].kind, flow.view_of(source).dtype) for source in op.inputs]
        signature = (soc, op.node.op, *given, *[view.dtype for view in op.views])
        if not _is_taken.get(signature) and op.kind is not SPLIT:
            found = next(check_types(analysis.context(key), op.views, soc), None)
            _is_taken[signature] = found is None
            if found:
                yield key, found


def lacking_in(release: Release, soc: str, flow: Flow) -> Iterator[tuple[int, Finding]]:
    for key, op in flow.ops.items() if release.missing_ops else ():
        if op.node.op in release.missing_ops:
            message = tr(
                "Release {release} of the toolchain has no {op}. Use other ops, or choose a later release.",
                release=release.name,
                op=op.node.op,
            )
            yield key, Finding("compile-release", Severity.ERROR, message)
        elif not release.has_bool and soc == "v2" and _makes_bool(flow, key):
            message = tr("Release {release} of the toolchain has no bool. Use uint8.", release=release.name)
            yield key, Finding("compile-release", Severity.ERROR, message)


def _makes_bool(flow: Flow, key: int) -> bool:
    return flow[key].view.dtype == BOOL and all(flow.view_of(source).dtype != BOOL for source in flow[key].inputs)
