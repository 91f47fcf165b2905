"""Layers of a compiled model, whose kernels keep names such as `/model/layers.3/mlp/up_proj`."""

import re
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

import polars as pl

from ascmodel.profile.detect.clusters import cluster
from ascmodel.profile.detect.sequence import token
from ascmodel.profile.kernels.step import ProfileStep

_LAYER = r"(?i)(?:^|[/._])(?:layers?|(?:res)?blocks?|h)(?:-CellList)?[./_]([0-9]{1,5})[/._-]"
_BLOCKS = {"norm": r"norm|^ln", "attention": "attn|attention|mixer", "feed_forward": "mlp|ffn|feed_?forward|moe|expert"}


class _LayerName(NamedTuple):
    stack: str
    number: int
    inside: str


def _parsed(name: str) -> _LayerName | None:
    match = re.search(_LAYER, name)
    return match and _LayerName(name[: match.start()], int(match[1]), name[match.end() :])


def named_block(name: str) -> str:
    """ "norm", "attention" or "feed_forward", if the name says which block of its layer the kernel is in."""
    scope = parsed.inside.partition("/")[0].lower() if (parsed := _parsed(name)) else ""
    return next((block for block, pattern in _BLOCKS.items() if re.search(pattern, scope)), "")


def named_layers(step: ProfileStep) -> list[list[list[int]]]:
    """For each kind of layer, the kernels of each instance. Empty unless most kernels name their layer."""
    if not layer_kernels(step):
        return []
    texts = step.table["name"].to_list()
    parsed = {text: _parsed(text) for text in set(texts)}
    order = step.in_time_order.to_list()
    names = {kernel: name for kernel in order if (name := parsed[texts[kernel]])}
    layers = _layer_of_each(names)
    hoisted = _hoisted(names, layers)
    members: dict[object, list[int]] = {}
    places = {kernel: place for place, kernel in enumerate(order)}
    kept = [kernel for kernel in names if names[kernel].inside not in hoisted]
    for kernel in kept:
        members.setdefault(layers[kernel], []).append(kernel)
    for before, after in pairwise(kept):
        # The compiler adds kernels of its own, such as format conversions, before those that need them.
        one, other = names[before], names[after]
        if one.stack == other.stack and abs(one.number - other.number) <= 1:
            between = order[places[before] + 1 : places[after]]
            for kernel in between:
                if kernel not in names:
                    members[layers[before if step.communication[kernel] else after]].append(kernel)
    runs = list(members.values())
    bags = [Counter(token(step.kinds[kernel]) for kernel in run if not step.communication[kernel]) for run in runs]
    kinds: dict[int, list[list[int]]] = {}
    for run, number in zip(runs, cluster(bags)[0], strict=True):
        kinds.setdefault(number, []).append(run)
    return list(kinds.values()) if len(runs) > 1 else []


def _layer_of_each(names: dict[int, _LayerName]) -> dict[int, object]:
    """A step may pass through the model several times, and then each name comes as often."""
    counts = Counter(names.values())
    passes = Counter(counts.values()).most_common(1)[0][0] if counts else 1
    seen: Counter[_LayerName] = Counter()
    layers: dict[int, object] = {}
    for kernel, name in names.items():
        layers[kernel] = name.stack, name.number, seen[name] * passes // counts[name]
        seen[name] += 1
    return layers


def _hoisted(names: dict[int, _LayerName], layers: dict[int, object]) -> set[str]:
    """What the compiler moved out of most layers: the bulk of another layer lies between it and its own."""
    stretches = [(layer, list(kernels)) for layer, kernels in groupby(names, layers.__getitem__)]
    bulks = {stretches[at][0]: at for at in sorted(range(len(stretches)), key=lambda at: len(stretches[at][1]))}
    passed, centres = [0], set(bulks.values())
    for at in range(len(stretches)):
        passed.append(passed[-1] + (at in centres))
    moved = Counter(
        names[kernel].inside
        for at, (layer, kernels) in enumerate(stretches)
        if passed[max(at, bulks[layer])] > passed[min(at, bulks[layer]) + 1]
        for kernel in kernels
    )
    counts = Counter(name.inside for name in names.values())
    return {inside for inside, count in moved.items() if 2 * count >= counts[inside]}


def layer_kernels(step: ProfileStep) -> set[int]:
    """Those that name a layer, if most do."""
    sample = step.table["name"].gather_every(len(step) // 16 + 1)
    if not any("/" in name or "." in name or "layer" in name or "block" in name for name in sample):
        return set()
    is_named = step.table["name"].cast(pl.String).str.contains(_LAYER)
    return set(is_named.arg_true()) if 2 * is_named.sum() >= len(step) else set()
