"""Is the declared architecture whole, and do the instances and a manifest agree with it?"""

from collections.abc import Iterator
from typing import NamedTuple

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.names import some
from ascmodel.profile.checks.reporter import ERROR, INFO, WARNING, Reporter, repeated
from ascmodel.profile.checks.sources import Sources
from ascmodel.profile.config import UNKNOWN, Architecture, Outline

_GROUPS, _COUNT, _MODULES = (f"architecture.{key}" for key in ("layer_groups", "num_main_layers", "prediction_modules"))
_COUNT_KEYS = ("num_layers", "num_hidden_layers", "n_layer")
_report = Reporter(2, "architecture")


def check(view: Outline, sources: Sources, manifest: Architecture | None) -> Iterator[Finding]:
    if _makes_no_claim(view):
        message = tr(
            "The layers are not numbered yet. The times hold without that, but perf-breakdown needs their number."
        )
        yield _report("A9", WARNING, _COUNT, message)
    else:
        yield from _layers(view.architecture)
    yield from _instances(view)
    for position, group in enumerate(view.architecture.layer_groups):
        if not group.is_sourced:
            message = tr("{type} has no source_ref.", type=group.type)
            yield _report("A6", WARNING, f"{_GROUPS}[{position}]", message)
        elif reason := sources.why_broken(group.source_ref):
            yield _report("A6", ERROR, f"{_GROUPS}[{position}]", reason)
    if manifest:
        found = disagreements(view.architecture, manifest)
        if found.depth:
            yield _report("A1", INFO if found.is_uncertain else ERROR, _COUNT, found.depth)
        for layer, message in found.classes.items():
            yield _report("A3", ERROR, f"{_GROUPS} (layer {layer})", message)
        if found.modules:
            yield _report("A4", WARNING if found.are_modules_doubtful else ERROR, _MODULES, found.modules)


def _makes_no_claim(view: Outline) -> bool:
    """As in a detected config: no layer has a number, so nothing rests on their count."""
    architecture = view.architecture
    numbers = [architecture.num_main_layers, *(instance.model_layer_index for instance in view.trace_instances)]
    return not (
        any(isinstance(number, int) for number in numbers)
        or any(group.layers for group in architecture.layer_groups + architecture.prediction_modules)
        or view.trace_scope.kind == "full_model"
    )


def _layers(architecture: Architecture) -> Iterator[Finding]:
    count = architecture.num_main_layers
    layers = [layer for group in architecture.layer_groups for layer in group.layers]
    for layer in repeated(layers):
        yield _report("A2", ERROR, f"{_GROUPS}[idx={layer}]", tr("Layer {layer} is in two groups.", layer=layer))
    if not architecture.layer_groups:
        yield _report("A9", ERROR, _GROUPS, tr("There are no layer groups."))
    if not isinstance(count, int):
        yield _report("A9", ERROR, _COUNT, tr("The number of layers is not given. A capture cannot tell it."))
        return
    if absent := sorted(set(range(count)).difference(layers)):
        yield _report("A2", ERROR, _GROUPS, tr("Layers {layers} are in no group.", layers=some(absent)))
    if beyond := sorted(set(layers).difference(range(count))):
        message = tr("Layers {layers} are not among the model's {count}.", layers=some(beyond), count=count)
        yield _report("A2", ERROR, _GROUPS, message)
    for position, module in enumerate(architecture.prediction_modules):
        if inside := [layer for layer in module.layers if layer < count]:
            message = tr("Prediction layers {layers} lie among the main layers.", layers=some(inside))
            yield _report("A4", ERROR, f"{_MODULES}[{position}]", message)


def _instances(view: Outline) -> Iterator[Finding]:
    groups = view.architecture.layer_groups + view.architecture.prediction_modules
    declared = {layer: group.type for group in groups for layer in group.layers}
    numbered = [(i, i.model_layer_index) for i in view.trace_instances if isinstance(i.model_layer_index, int)]
    for instance, layer in numbered if groups else ():
        template, path = view.structures.get(instance.layer_group_type), f"trace_instances/{instance.instance_id}"
        own = (template and template.architecture_group_type) or instance.layer_group_type
        if layer not in declared:
            yield _report("A5", ERROR, path, tr("Layer {layer} is not declared.", layer=layer), instance.kernels)
        elif own and own != declared[layer]:
            message = tr(
                "Layer {layer} is declared as {declared}, not {type}.", layer=layer, declared=declared[layer], type=own
            )
            yield _report("A5", ERROR, path, message, instance.kernels)
    if view.trace_scope.kind == "full_model":
        count = view.architecture.num_main_layers
        seen = {layer for _, layer in numbered if isinstance(count, int) and 0 <= layer < count}
        if seen and len(seen) != count:
            message = tr(
                "The scope is the full model, but only {seen} of {count} layers ran.", seen=len(seen), count=count
            )
            yield _report("A7", ERROR, "trace_scope", message)
        if not view.trace_scope.evidence:
            yield _report("A8", ERROR, "trace_scope", tr("The scope is the full model, but no evidence is given."))
    for key, template in view.structures.items():
        owner, path = template.architecture_group_type, f"structures.{key}.architecture_group_type"
        if template.runtime_pattern and not owner:
            yield _report("A10", ERROR, path, tr("A runtime_pattern needs an architecture_group_type."))
        elif owner and all(group.type != owner for group in groups):
            yield _report("A10", ERROR, path, tr("The type {type} is not declared.", type=owner))


class Disagreements(NamedTuple):
    depth: str | None
    classes: dict[int, str]
    modules: str | None
    is_uncertain: bool
    are_modules_doubtful: bool


def disagreements(own: Architecture, manifest: Architecture) -> Disagreements:
    """Where a config departs from a model manifest, and how far the manifest can be trusted."""

    def classes(architecture: Architecture) -> dict[int, str]:
        groups = [group for group in architecture.layer_groups if group.classification != UNKNOWN]
        return {layer: group.classification for group in groups for layer in group.layers}

    def learned(architecture: Architecture) -> int:
        return sum(
            count for module in architecture.prediction_modules if isinstance(count := module.learned_module_count, int)
        )

    def contrast(what: str, ours: object, theirs: object) -> str | None:
        message = tr("{what} is {ours} here and {theirs} in the manifest.", what=what, ours=ours, theirs=theirs)
        return message if ours != theirs else None

    facts = [fact for fact in manifest.facts if isinstance(fact, dict)] if isinstance(manifest.facts, list) else []
    is_uncertain = any(fact.get("key") in _COUNT_KEYS and fact.get("confidence") in ("low", UNKNOWN) for fact in facts)
    is_uncertain |= "checkpoint" in str(manifest.evidence_gaps).lower()
    ours, theirs = classes(own), classes(manifest)
    contrasts = {n: contrast(f"classification[{n}]", ours[n], theirs[n]) for n in sorted(ours.keys() & theirs.keys())}
    is_known = isinstance(manifest.num_main_layers, int)
    return Disagreements(
        contrast("num_main_layers", own.num_main_layers, manifest.num_main_layers) if is_known else None,
        {layer: message for layer, message in contrasts.items() if message},
        contrast("learned_module_count", learned(own), learned(manifest)),
        is_uncertain,
        is_uncertain or not all(module.is_sourced for module in manifest.prediction_modules),
    )
