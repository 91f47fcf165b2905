"""Has a config drifted from an earlier one, or from the model's manifest? No times are compared here."""

from collections.abc import Iterator, Set
from itertools import chain

from ascmodel.findings import Finding
from ascmodel.i18n import mark, tr
from ascmodel.names import some
from ascmodel.profile.checks.annotated import drafting, is_required, kernels_of
from ascmodel.profile.checks.architecture import disagreements
from ascmodel.profile.checks.reporter import ERROR, GLOBAL, INFO, WARNING, Reporter
from ascmodel.profile.config import Architecture, Outline, PlacedNode, outline
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.annotations import gaps
from ascmodel.profile.setup import Config

_LEAST_ALIKE_LEAVES = 0.95
_LEAST_ALIKE_KERNELS = 0.9
_CHANGES = {
    "L1": mark("The top-level keys differ from the baseline's. Gone: {gone}. New: {new}."),
    "L2": mark("The layers differ from the baseline's. Gone: {gone}. New: {new}."),
    "L3": mark("The stages differ from the baseline's. Gone: {gone}. New: {new}."),
    "L4": mark("The runtime entries differ from the baseline's. Gone: {gone}. New: {new}."),
    "L5": mark("The nodes of this layer differ from the baseline's. Gone: {gone}. New: {new}."),
    "L6": mark(
        "This node holds other kernels than in the baseline, counted from the layer's first. Gone: {gone}. New: {new}."
    ),
    "L7": mark("Other kernels are listed than in the baseline. Gone: {gone}. New: {new}."),
}


def against_baseline(config: Config, baseline: Config, step: ProfileStep) -> Iterator[Finding]:
    new, old = outline(config), outline(baseline)
    report = Reporter(new.schema_version, "regression")
    before, after = _inventories(baseline, old), _inventories(config, new)
    for id in after:
        if before[id] != after[id]:
            yield report(id, ERROR, GLOBAL, _describe(id, before[id], after[id]))
    earlier = old.template_roots()
    for key, root in new.template_roots().items():
        if key in earlier:
            was, now = _leaves(earlier[key]), _leaves(root)
            if round(_overlap(was.keys(), now.keys()), 3) < _LEAST_ALIKE_LEAVES:
                yield report("L5", WARNING, root.path, _describe("L5", was.keys(), now.keys()))
            for name, (placed, offsets) in now.items():
                if name in was and _overlap(was[name][1], offsets) < _LEAST_ALIKE_KERNELS:
                    yield report("L6", WARNING, placed.path, _describe("L6", was[name][1], offsets), placed.node.own)
    if bare := [gap for gap in gaps(new, step) if is_required(gap)]:
        message = tr("{count} listed kernels lack a shape_semantic.", count=len(bare))
        yield report("L8", WARNING, GLOBAL, message, chain(*map(kernels_of, bare)), drafting(step))


def _inventories(config: Config, view: Outline) -> dict[str, Set[str] | Set[int]]:
    layers = {key: kind.layer_indices for key, kind in view.layer_types.items()} | {
        key: [instance.model_layer_index for instance in instances]
        for key, instances in view.instances_by_type().items()
    }
    stages = {f"{key} × {len(node.repeats)}" if node.repeats else key for key, node in view.stages.items()}
    return {
        "L1": config.keys(),
        "L2": {f"{key} × {len(numbers)}" for key, numbers in layers.items()}
        | {f"{key}[{number}]" for key, numbers in layers.items() for number in numbers},
        "L3": stages,
        "L4": {node.name or "?" for node in view.runtime_auxiliary},
        "L7": set(
            chain(*(placed.node.own for placed in view.placed_nodes()), *(i.kernels for i in view.trace_instances))
        ),
    }


def _leaves(root: PlacedNode) -> dict[str, tuple[PlacedNode, set[int]]]:
    """Kernels count from the layer's first, so that one inserted earlier in the step changes nothing."""
    first = min(root.node.claims(), default=0)
    return {
        (root.node.name or "?") + placed.path.removeprefix(root.path): (
            placed,
            {kernel - first for kernel in placed.node.own},
        )
        for placed in root.walk()
        if placed.node.own
    }


def _overlap(first: Set[object], second: Set[object]) -> float:
    return len(first & second) / len(first | second) if first or second else 1


def _describe(id: str, before: Set[str] | Set[int], after: Set[str] | Set[int]) -> str:
    return tr(_CHANGES[id], gone=some(sorted(before - after)) or "–", new=some(sorted(after - before)) or "–")


def against_manifest(view: Outline, manifest: Architecture) -> Iterator[Finding]:
    report, found = Reporter(2, "regression"), disagreements(view.architecture, manifest)
    if found.depth:
        yield report("MA1", INFO if found.is_uncertain else ERROR, GLOBAL, found.depth)
    if found.classes:
        message = tr("The manifest classifies layers {layers} otherwise.", layers=some(found.classes))
        yield report("MA2", ERROR, GLOBAL, message)
    if found.modules:
        yield report("MA3", WARNING if found.are_modules_doubtful else ERROR, GLOBAL, found.modules)
