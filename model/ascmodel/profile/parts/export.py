"""A config that perf-breakdown's scripts accept, and an account of what that took."""

from typing import NamedTuple

from ascmodel.i18n import tr
from ascmodel.profile.config import UNKNOWN, at, completed, copied, outline
from ascmodel.profile.parts.breakdown import Breakdown
from ascmodel.profile.parts.fitting import fit
from ascmodel.profile.setup import Config


class ExportedConfig(NamedTuple):
    config: Config
    dropped: list[str]
    """JSON paths."""
    needs: list[str]
    """What perf-breakdown will ask for and only the user can supply."""

    def account(self) -> list[tuple[str, list[str]]]:
        """Both lists under their headings, where they are not empty."""
        sections = (
            (tr("Left out, because perf-breakdown's schema forbids it:"), self.dropped),
            (tr("perf-breakdown will also ask for what only you can supply:"), self.needs),
        )
        return [(title, lines) for title, lines in sections if lines]


def for_perf_breakdown(breakdown: Breakdown) -> ExportedConfig:
    config = completed(copied(breakdown.config))
    replaced = _fill_in(config, breakdown)
    fitted = fit(config)
    return ExportedConfig(fitted.config, replaced + fitted.dropped, open_facts(fitted.config))


def _fill_in(config: Config, breakdown: Breakdown) -> list[str]:
    """Supply the required keys that follow from the rest, so that no kernel loses its owner over one."""
    view, ops = breakdown.outline, breakdown.step.ops
    for placed in view.placed_nodes():
        node = at(config, placed.address)
        node["name"] = placed.node.name or (placed.address[-1] if isinstance(placed.address[-1], str) else "unnamed")
        for entry, annotation in zip(node.get("kernels") or (), placed.node.kernels, strict=True):
            if not annotation.name and annotation.index is not None and 0 <= annotation.index < len(ops):
                entry["name"] = ops[annotation.index]
    for number, (entry, instance) in enumerate(
        zip(config.get("trace_instances") or (), view.trace_instances, strict=True)
    ):
        entry["instance_id"] = str(entry.get("instance_id", number))
        entry["model_layer_index"], entry["invocation_index"] = instance.model_layer_index, instance.invocation_index
        if isinstance(instance.representative_instance_id, int):
            entry["representative_instance_id"] = str(instance.representative_instance_id)
    unusable = {violation.path for violation in fit(config).violations}
    replaced = []
    for path, record, key in (
        ("$.model_name", config, "model_name"),
        ("$.architecture.num_main_layers", config["architecture"], "num_main_layers"),
    ):
        if path in unusable:
            record[key] = UNKNOWN
            replaced.append(path)
    return replaced


def open_facts(config: Config) -> list[str]:
    architecture = outline(config).architecture
    needs = []
    if not architecture.source_of_truth:
        needs.append(tr("Where the model is defined, as file:line (architecture.source_of_truth)."))
    if not isinstance(architecture.num_main_layers, int):
        needs.append(tr("The number of layers in the model (architecture.num_main_layers)."))
    covered = {layer for group in architecture.layer_groups for layer in group.layers}
    for group in architecture.layer_groups:
        if not group.layers and len(covered) != architecture.num_main_layers:
            needs.append(tr("Which of the model's layers are of type {type} (model_layer_indices).", type=group.type))
        if not group.is_sourced:
            needs.append(tr("Where {type} is defined, as file:line (source_ref).", type=group.type))
    return needs
