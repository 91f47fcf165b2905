"""A generation 2 config for the layers found. It claims nothing about the model's source or its number of layers."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ascmodel.profile.config import UNKNOWN, completed, instance_entries
from ascmodel.profile.detect.layers import Kernels, find_layers
from ascmodel.profile.kernels.kinds import MIXTURE, MULTIPLYING, family
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.setup import Config
from ascmodel.progress import Progress, unwatched

_SEMANTICS = {
    "attention": "Attention block",
    "mlp": "Feed-forward block",
    "moe": "Mixture-of-experts block",
    "norm": "Normalisation",
    "qkv": "Kernels before the attention kernel",
    "core": "Attention kernel",
    "output": "Kernels after the attention kernel",
    "routing": "Gating, dispatch and combine",
    "experts": "Grouped matrix multiplications",
    "compute": "Projections, activations and the rest",
    "embedding": "Kernels before the layers, with the embedding",
    "head": "Kernels after the layers, with the output head",
    "optimizer": "Kernels after the layers, with the optimiser",
    "lead_in": "Kernels before the layers",
    "between": "Kernels between layers",
    "tail": "Kernels after the layers",
    "kernels": "All kernels: no layer repeats",
}


def detect(step: ProfileStep, progress: Progress = unwatched) -> Config:
    """A config that gives every kernel of the step exactly one owner."""
    kinds = find_layers(step, progress)
    groups = []
    instances: list[tuple[Kernels, Config]] = []
    structures: Config = {}
    for runs in kinds:
        model = _most_typical(step, runs)
        roles = _roles(step, runs[model])
        name, classification = _classify(set(roles.values()))
        name = unused_name(name, structures)
        groups.append({"type": name, "classification": classification})
        instances += zip(runs, instance_entries(name, runs, model=model), strict=True)
        blocks = _blocks(roles, step)
        structures[name] = {"name": name, "semantic": "Repeated layer, detected from the kernel sequence"}
        structures[name] |= {"children": blocks} if blocks else {"op_indices": runs[model]}
    return completed(
        {
            "representative_step": int(step.id) if step.id.isdecimal() and len(step.id) < 10 else step.id,
            "architecture": {"layer_groups": groups},
            "trace_instances": [entry for _, entry in sorted(instances, key=lambda pair: pair[0][0])],
            "structures": structures,
            "stages": _stages(step, kinds),
            "runtime_auxiliary": [],
        }
    )


def unused_name(name: str, used: Iterable[str]) -> str:
    names = set(used)
    candidates = (f"{name}_{number}" if number > 1 else name for number in range(1, len(names) + 2))
    return next(candidate for candidate in candidates if candidate not in names)


def _most_typical(step: ProfileStep, runs: list[Kernels]) -> int:
    looks = [tuple(sorted(map(step.kinds.__getitem__, run))) for run in runs]
    counts = Counter(looks)
    return min(range(len(runs)), key=lambda number: (-counts[looks[number]], len(runs[number])))


def _roles(step: ProfileStep, run: Kernels) -> dict[int, str]:
    roles = {kernel: family(step.kinds[kernel]) for kernel in run if kernel not in step.primaries}
    attention = next((kernel for kernel, role in roles.items() if role == "softmax"), None)
    if attention is not None and "attention" not in roles.values():
        roles[attention] = "attention"
    return roles


def _classify(roles: set[str]) -> tuple[str, str]:
    kind = "moe" if roles & MIXTURE else "dense" if roles & {"attention", "attention_grad"} else UNKNOWN
    name = "layer" if kind == UNKNOWN else f"{kind}_layer"
    return name + "_backward" * bool(roles & {"attention_grad", "norm_grad"}), kind


def _blocks(roles: dict[int, str], step: ProfileStep) -> list[Config]:
    """The attention block and the feed-forward block, which a norm parts."""
    kernels, names = list(roles), list(roles.values())
    feed_forward = "moe" if MIXTURE.intersection(names) else "mlp"

    def leaf(name: str, members: Sequence[int]) -> Config:
        return {"name": name, "semantic": _SEMANTICS[name], "op_indices": step.with_fragments(members)}

    def block(name: str, labels: dict[int, str]) -> Config:
        members = {label: [kernel for kernel in labels if labels[kernel] == label] for label in labels.values()}
        return {"name": name, "semantic": _SEMANTICS[name], "children": [leaf(*pair) for pair in members.items()]}

    def first(wanted: Iterable[str], start: int) -> int:
        return next((at for at in range(start, len(names)) if names[at] in wanted), len(names))

    if "attention_grad" in names:
        core = names.index("attention_grad")
        norms = [at for at in range(core) if names[at] == "norm_grad"]
        cut = min(first(MULTIPLYING, norms[-1]), core) if norms and "attention" not in names else 0
        return [leaf(feed_forward, kernels[:cut]), leaf("attention", kernels[cut:])] if cut else []
    if "attention" not in names:
        return []
    core = names.index("attention")
    cut = first({"norm"}, first(MULTIPLYING, core))
    if first(MULTIPLYING, cut) == len(names):
        return []
    labels = {}
    for at, (kernel, role) in enumerate(roles.items()):
        if role == "norm" and at in (first({"norm"}, 0), cut) and (at == cut or first(MULTIPLYING, 0) > at):
            labels[kernel] = "norm"
        elif at >= cut:
            labels[kernel] = role if role in MIXTURE else "compute"
        else:
            labels[kernel] = "core" if role == "attention" else "qkv" if at < core else "output"
    return [
        block("attention", {kernel: labels[kernel] for kernel in kernels[:cut]}),
        block(feed_forward, {kernel: labels[kernel] for kernel in kernels[cut:]}),
    ]


def _stages(step: ProfileStep, kinds: list[list[Kernels]]) -> Config:
    """What lies outside the layers. Stretches with the same kernels are runs of one stage."""
    owners = {kernel: run[0] for kind in kinds for run in kind for kernel in run}
    last_start = max(owners.values(), default=-1)
    stretches: dict[int | None, Kernels] = {}
    ends = {step.primaries.get(run[-1], run[-1]) for kind in kinds for run in kind}
    layer = None
    for kernel in step.in_time_order:
        if kernel not in owners:
            stretches.setdefault(layer, []).append(kernel)
        elif kernel in ends:
            layer = owners[kernel]
    alike: dict[tuple[str, ...], list[int | None]] = {}
    for layer, kernels in stretches.items():
        alike.setdefault(tuple(sorted(map(step.kinds.__getitem__, kernels))), []).append(layer)
    stages: Config = {}
    for look, layers in alike.items():
        roles = {family(kind) for kind in set(look)}
        title = (
            _stage_title(roles, is_first=layers[0] is None, is_last=layers[-1] == last_start) if kinds else "kernels"
        )
        name = unused_name(title, stages)
        kernels = step.with_fragments(kernel for layer in layers for kernel in stretches[layer])
        stages[name] = {"name": name, "semantic": _SEMANTICS[title], "op_indices": kernels}
        if len(layers) > 1:
            stages[name]["stage_indices"] = list(range(len(layers)))
    return stages


def _stage_title(roles: set[str], is_first: bool, is_last: bool) -> str:
    if is_first:
        return "embedding" if "embedding" in roles else "lead_in"
    if "optimizer" in roles:
        return "optimizer"
    if "sampling" in roles or (is_last and "matmul" in roles and "norm" in roles):
        return "head"
    return "tail" if is_last else "between"
