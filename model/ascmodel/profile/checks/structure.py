"""The form of a generation 2 config."""

from collections.abc import Iterator

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.checks.reporter import ERROR, MOST_ALIKE, WARNING, Reporter, repeated
from ascmodel.profile.checks.sources import Sources
from ascmodel.profile.config import UNKNOWN, Outline
from ascmodel.profile.parts.fitting import fit
from ascmodel.profile.setup import Config

_report = Reporter(2, "structure")


def check(config: Config, view: Outline, sources: Sources) -> Iterator[Finding]:
    violations = fit(config).violations
    for violation in violations[:MOST_ALIKE]:
        yield _report("V-schema", ERROR, "<schema>", f"{violation.path}: {violation.message}")
    if rest := violations[MOST_ALIKE:]:
        yield _report("V-schema", ERROR, "<schema>", tr("{count} more places break the schema.", count=len(rest)))
    if not config.get("architecture"):
        yield _report("V1", ERROR, "architecture", tr("The config has no architecture."))
    yield from _instances(view)
    for reference in view.architecture.source_of_truth:
        if reason := sources.why_broken(reference):
            yield _report("V4", ERROR, "architecture.source_of_truth", reason)
    for placed in view.placed_nodes():
        if placed.node.name and not placed.node.semantic:
            yield _report("V5", WARNING, placed.path, tr("This node has no semantic."), placed.node.own)
    for key in ("layer_types", "layer_structure"):
        if key in config:
            yield _report("V6", ERROR, key, tr("The key {key} belongs to generation 1.", key=key))
    if not config.get("trace_scope"):
        yield _report("V7", ERROR, "trace_scope", tr("The config has no trace_scope."))


def _instances(view: Outline) -> Iterator[Finding]:
    seen = set()
    for instance in view.trace_instances:
        path, identity = (
            f"trace_instances/{instance.instance_id}",
            (instance.model_layer_index, instance.invocation_index),
        )
        if identity in seen and identity[0] != UNKNOWN:
            message = tr(
                "Another instance is also invocation {call} of layer {layer}.", call=identity[1], layer=identity[0]
            )
            yield _report("V2", ERROR, path, message, instance.kernels)
        seen.add(identity)
        if not instance.kernels:
            yield _report("V2", ERROR, path, tr("This instance lists no kernels."))
    for id in repeated(instance.instance_id for instance in view.trace_instances):
        yield _report("V3", ERROR, f"trace_instances/{id}", tr("Several instances have this id."))
