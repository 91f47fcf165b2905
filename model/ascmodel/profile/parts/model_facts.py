"""What perf-breakdown wants to know about the model and no capture can tell, as the text that a user types."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.profile.config import MAX_LAYERS, UNKNOWN, completed, consecutive, copied, outline
from ascmodel.profile.parts.schema import REFERENCE
from ascmodel.profile.setup import Config


class GroupFacts(NamedTuple):
    type: str
    layers: str
    source: str


class ModelFacts(NamedTuple):
    name: str
    layer_count: str
    sources: str
    groups: list[GroupFacts]


def model_facts(config: Config) -> ModelFacts:
    architecture = outline(config).architecture
    name, count = config.get("model_name") or UNKNOWN, architecture.num_main_layers
    return ModelFacts(
        "" if name == UNKNOWN else str(name),
        str(count) if isinstance(count, int) else "",
        ", ".join(architecture.source_of_truth),
        [
            GroupFacts(group.type, _spell(group.layers), group.source_ref if group.is_sourced else "")
            for group in architecture.layer_groups
        ],
    )


def with_model_facts(config: Config, facts: ModelFacts) -> Config:
    result = completed(copied(config))
    architecture = result["architecture"]
    result["model_name"] = facts.name.strip() or UNKNOWN
    architecture["num_main_layers"] = parse_count(facts.layer_count)
    architecture["source_of_truth"] = parse_references(facts.sources)
    unused = list(facts.groups)
    for entry in architecture["layer_groups"]:
        # The groups may have changed since the facts were asked for.
        if not (group := next((group for group in unused if group.type == (entry.get("type") or "")), None)):
            continue
        unused.remove(group)
        stated = {"model_layer_indices": parse_layers(group.layers), "source_ref": parse_reference(group.source)}
        for key in ("model_layer_range", *stated):
            entry.pop(key, None)
        entry |= {key: value for key, value in stated.items() if value}
    _merge_groups_of_the_same_layers(result)
    return result


def _merge_groups_of_the_same_layers(config: Config) -> None:
    """Forward and backward are two kinds of instance of one group: a layer may be in one group only."""
    owners: dict[int, str] = {}
    groups, structures = config["architecture"]["layer_groups"], config.get("structures") or {}
    for group, entry in zip(outline(config).architecture.layer_groups, list(groups), strict=True):
        if group.layers and all(layer in owners for layer in group.layers) and structures.get(group.type):
            structures[group.type]["architecture_group_type"] = owners[group.layers[0]]
            groups.remove(entry)
        else:
            owners = dict.fromkeys(group.layers, group.type) | owners


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in re.split("[,，;；、]", text) if piece.strip()]


def parse_count(text: str) -> int | str:
    if not text.strip():
        return UNKNOWN
    if not re.fullmatch(r"\d{1,5}", text.strip()):
        raise InputError(tr("Enter a whole number."))
    return int(text)


def parse_layers(text: str) -> list[int]:
    layers: set[int] = set()
    for piece in _pieces(text):
        match = re.fullmatch(r"(\d{1,5})(?:\s*[-–~]\s*(\d{1,5}))?", piece)
        if not match or not int(match[1]) <= int(match[2] or match[1]) < MAX_LAYERS:
            raise InputError(tr("Enter layer numbers and ranges, such as 0-2, 5."))
        layers.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(layers)


def parse_reference(text: str) -> str:
    reference = text.strip().replace("：", ":")
    if reference and not REFERENCE.fullmatch(reference):
        raise InputError(tr("“{ref}” is not of the form file:line or file:first-last.", ref=reference))
    return reference


def parse_references(text: str) -> list[str]:
    return [parse_reference(piece) for piece in _pieces(text)]


def _spell(layers: Sequence[int]) -> str:
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in consecutive(layers))
