"""Coverage and structure of a generation 1 config: perf-breakdown's counts, and the ownership they stand for."""

from collections.abc import Iterator
from typing import Any

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.names import some
from ascmodel.profile.checks.annotated import lacking_shapes
from ascmodel.profile.checks.coverage import Claims
from ascmodel.profile.checks.reporter import ERROR, GLOBAL, INFO, WARNING, Reporter, repeated
from ascmodel.profile.config import Outline, PlacedNode
from ascmodel.profile.kernels.kinds import NAMES, is_listed
from ascmodel.profile.parts.annotations import entry_path, short_name
from ascmodel.profile.parts.breakdown import Breakdown

_TOLERATED_GAP_PCT = 5
_coverage, _structure = Reporter(1, "coverage"), Reporter(1, "structure")


def summary(view: Outline, total: int) -> dict[str, Any]:
    def distinct(roots: list[PlacedNode]) -> int:
        return len({kernel for root in roots for kernel in root.node.claims()})

    accounted = distinct(view.stage_roots()) + distinct(view.runtime_roots())
    for key, root in view.template_roots().items():
        accounted += distinct([root]) * max(
            1, len(view.layer_types[key].layer_indices) if key in view.layer_types else 1
        )
    return {
        "schema": "legacy_v1",
        "covered_ops": len({kernel for placed in view.placed_nodes() for kernel in placed.node.own}),
        "accounted_ops": accounted,
        "gap": total - accounted,
        "gap_pct": round(100 * (total - accounted) / total, 2),
    }


def _shared(view: Outline) -> dict[int, list[str]]:
    paths: dict[int, list[str]] = {}
    for placed in view.placed_nodes():
        for kernel in placed.node.own:
            paths.setdefault(kernel, []).append(placed.path)
    return {kernel: owners for kernel, owners in sorted(paths.items()) if len(owners) > 1}


def _describe_shared(kernel: int, owners: list[str]) -> str:
    return tr("Kernel {index} is listed more than once: {owners}.", index=kernel, owners=some(owners))


def coverage(view: Outline, breakdown: Breakdown, claims: Claims) -> Iterator[Finding]:
    step = breakdown.step
    message = tr("This config is of generation 1. Its layers were matched to the kernels to find each one's owner.")
    yield Reporter(2, "coverage")("C0", INFO, GLOBAL, message)
    counts = summary(view, len(step))
    if abs(counts["gap_pct"]) > _TOLERATED_GAP_PCT:
        message = tr(
            "The config accounts for {count} kernels; the step has {total}.",
            count=counts["accounted_ops"],
            total=len(step),
        )
        yield _coverage("C1", WARNING, GLOBAL, message, claims.missing)
    shared = _shared(view)
    for severity, is_one_section in ((ERROR, True), (WARNING, False)):
        kernels = [
            k for k, paths in shared.items() if (len({p.partition("/")[0] for p in paths}) == 1) == is_one_section
        ]
        yield from _coverage.each("C2", severity, kernels, lambda kernel: _describe_shared(kernel, shared[kernel]))
    yield from lacking_shapes(view, step, _coverage, "C3")
    yield from _coverage.each("missing", ERROR, claims.missing, claims.describe_missing)
    yield from _coverage.each("dangling", ERROR, claims.out_of_range, claims.describe_out_of_range)
    yield from breakdown.expansion_findings


def structure(view: Outline) -> Iterator[Finding]:
    for placed in view.placed_nodes():
        yield from _node(placed)
    for key in sorted(view.layer_types.keys() ^ view.layer_structure.keys()):
        section = "layer_types" if key in view.layer_types else "layer_structure"
        message = tr("{key} must be in both layer_types and layer_structure.", key=key)
        yield _structure("S2", ERROR, f"{section}/{key}", message)
    numbered = [(f"layer_types/{key}", kind.layer_indices) for key, kind in view.layer_types.items()]
    for path, numbers in numbered:
        if not numbers:
            yield _structure("S7", ERROR, path, tr("This layer type has no layer_indices."))
    for path, numbers in numbered + [
        (root.path, root.node.repeats) for root in view.stage_roots() + view.runtime_roots()
    ]:
        if twice := repeated(numbers):
            yield _structure("S6", ERROR, path, tr("These repeat numbers occur twice: {numbers}.", numbers=some(twice)))
    runtime_names = {node.name for node in view.runtime_auxiliary if node.name}
    for placed in (placed for root in view.template_roots().values() for placed in root.walk()):
        if placed.node.name in runtime_names:
            yield _structure("S8", WARNING, placed.path, tr("A runtime entry has this name too."), placed.node.claims())
    shared = _shared(view)
    yield from _structure.each("S9", WARNING, list(shared), lambda kernel: _describe_shared(kernel, shared[kernel]))


def _node(placed: PlacedNode) -> Iterator[Finding]:
    node, path = placed.node, placed.path
    if node.name is None:
        yield _structure("S1", ERROR, path, tr("This node has no name."), node.own)
    if not node.children and node.op_indices is None and node.branches is None:
        yield _structure("S1", ERROR, path, tr("This node has no children, op_indices or branches."))
    if not node.semantic:
        yield _structure("S3", ERROR, path, tr("This node has no semantic."), node.own)
    if not node.code_ref and node.branches is None:
        yield _structure("S4", WARNING, path, tr("This node has no code_ref."), node.own)
    for entry in node.kernels:
        name, where = short_name(entry), entry_path(placed, entry.index)
        kernels = [] if entry.index is None else [entry.index]
        if not entry.semantic and name not in NAMES.self_explaining:
            yield _structure("S3", ERROR, where, tr("This kernel entry has no semantic."), kernels)
        if not entry.shape_semantic and (is_listed(name) or name in NAMES.advised):
            severity = ERROR if is_listed(name) else WARNING
            yield _structure("S5", severity, where, tr("{name} needs a shape_semantic.", name=name), kernels)
