"""The parts inside one layer: its attention block and its feed-forward block."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from ascmodel.profile.detect.named import named_block
from ascmodel.profile.kernels.kinds import MIXTURE, MULTIPLYING, family
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.setup import Config

_MEANINGS = {
    "attention": "Attention block",
    "mlp": "Feed-forward block",
    "moe": "Mixture-of-experts block",
    "norm": "Normalisation",
    "qkv": "Kernels before the attention kernel",
    "core": "Attention kernel, or the kernels that mix tokens in its place",
    "output": "Kernels after the attention kernel",
    "routing": "Choosing experts, and moving tokens to them and back",
    "gating": "Choosing experts",
    "dispatch": "Moving tokens to their experts",
    "combine": "Fetching the experts' results",
    "experts": "Grouped matrix multiplications",
    "shared_experts": "Experts that every token passes through",
    "compute": "Projections, activations and the rest",
}
_COMBINE = re.compile("combine|finalize|unpermute", re.IGNORECASE)
_DISPATCH = re.compile("dispatch|initrouting|rerouting|permute", re.IGNORECASE)

_Path = tuple[str, ...]


def roles_of(step: ProfileStep, run: Sequence[int]) -> dict[int, str]:
    roles = {kernel: family(step.kinds[kernel]) for kernel in run if kernel not in step.primaries}
    attention = next((kernel for kernel, role in roles.items() if role == "softmax"), None)
    if attention is not None and "attention" not in roles.values():
        roles[attention] = "attention"
    return roles


def blocks(step: ProfileStep, roles: dict[int, str]) -> list[Config]:
    """The children of a layer's node. Empty if its blocks cannot be told apart."""
    kernels, names = list(roles), list(roles.values())
    feed_forward = "moe" if MIXTURE.intersection(names) else "mlp"
    if "attention_grad" in names:
        core = names.index("attention_grad")
        norms = [at for at in range(core) if names[at] == "norm_grad"]
        cut = min(_first(names, MULTIPLYING, norms[-1]), core) if norms and "attention" not in names else 0
        paths = {kernel: (feed_forward if at < cut else "attention",) for at, kernel in enumerate(kernels)}
        return _nodes(step, dict(paths)) if cut else []
    stated = [named_block(name) for name in step.table["name"][kernels].to_list()]
    names = ["norm" if block == "norm" else name for block, name in zip(stated, names, strict=True)]
    if not (cut := _feed_forward_start(names, stated)):
        return []
    mixing = [("attention", label) for label in _attention_labels(names[:cut])]
    feeding = [(feed_forward, *path) for path in _feed_forward_paths(step, kernels[cut:], names[cut:])]
    return _nodes(step, dict(zip(kernels, [*mixing, *feeding], strict=True)))


def _first(names: list[str], wanted: Collection[str], start: int = 0) -> int:
    return next((at for at in range(start, len(names)) if names[at] in wanted), len(names))


def _feed_forward_start(names: list[str], stated: list[str]) -> int:
    """Zero if there is none. A norm opens the block."""
    if "feed_forward" in stated and "attention" in stated[: (cut := stated.index("feed_forward"))]:
        while stated[cut - 1] != "attention":
            cut -= 1
        return cut
    if "attention" in names:
        last = len(names) - 1 - names[::-1].index("attention")
        cut = _first(names, {"norm"}, _first(names, MULTIPLYING, last))
        return cut if _first(names, MULTIPLYING, cut) < len(names) else 0
    # With no attention kernel, the block is the last norm with projections on both sides.
    products = [at for at, name in enumerate(names) if name in MULTIPLYING]
    norms = [at for at, name in enumerate(names) if name == "norm"]
    opens_with_norm = len(products) >= 4 and norms and norms[0] < products[0]
    return max((at for at in norms if products[1] < at < products[-2]), default=0) if opens_with_norm else 0


def _attention_labels(names: list[str]) -> list[str]:
    products = [at for at, name in enumerate(names) if name in MULTIPLYING]
    if "attention" in names:
        core = [at for at, name in enumerate(names) if name == "attention"]
    else:
        begins = next((at for at in range(products[0], len(names)) if at not in products), 0) if products else 0
        core = list(range(begins, max(products, default=len(names))))
    labels = ["core" if at in core else "qkv" if at < min(core, default=0) else "output" for at in range(len(names))]
    if (norm := _first(names, {"norm"})) < min(products, default=len(names)):
        labels[norm] = "norm"
    return labels


def _feed_forward_paths(step: ProfileStep, kernels: list[int], names: list[str]) -> list[_Path]:
    first_expert = _first(names, {"experts"})
    shared = _shared_experts(step, kernels, names) if first_expert < len(names) else set()

    def path(at: int) -> _Path:
        kind, name = step.kinds[kernels[at]], names[at]
        if at == 0 and name == "norm":
            return ("norm",)
        if at in shared:
            return ("shared_experts",)
        if first_expert < len(names) and "alltoall" in kind.lower() and name != "experts":
            return "routing", "dispatch" if at < first_expert else "combine"
        if name == "routing":
            return "routing", "combine" if _COMBINE.search(kind) else "dispatch" if _DISPATCH.search(kind) else "gating"
        return ("experts" if name == "experts" else "compute",)

    paths = list(map(path, range(len(kernels))))
    only_gates = all(path[1:] in ((), ("gating",)) for path in paths)
    return [path[:1] for path in paths] if only_gates else paths


def _shared_experts(step: ProfileStep, kernels: list[int], names: list[str]) -> set[int]:
    """The plain projections but the router's, with what lies between them on their stream."""
    streams = step.table["stream"][kernels].to_list()
    products = [at for at, name in enumerate(names) if name == "matmul"]
    routing = _first(names, MIXTURE)
    before = [at for at in products if at < routing and streams[at] == streams[routing]]
    products = [at for at in products if at not in before[-1:]]
    if len(products) < 2:
        return set()
    shared = set(products)
    for start, end in pairwise(products):
        between = [at for at in range(start + 1, end) if streams[at] == streams[start]]
        if not any(names[at] in MIXTURE or at in before for at in between):
            shared.update(between)
    return shared


def _nodes(step: ProfileStep, paths: dict[int, _Path]) -> list[Config]:
    groups: dict[str, dict[int, _Path]] = {}
    for kernel, (name, *rest) in paths.items():
        groups.setdefault(name, {})[kernel] = tuple(rest)
    return [
        {"name": name, "semantic": _MEANINGS[name]}
        | ({"children": _nodes(step, inner)} if any(inner.values()) else {"op_indices": step.with_fragments(inner)})
        for name, inner in groups.items()
    ]
