"""A generation 2 config for the layers found. It claims nothing about the model's source or its number of layers."""

from collections import Counter
from collections.abc import Iterable

from ascmodel.profile.config import UNKNOWN, completed, instance_entries
from ascmodel.profile.detect.blocks import blocks, roles_of
from ascmodel.profile.detect.layers import Kernels, find_layers
from ascmodel.profile.detect.other_parts import Stretch, other_parts, stretches
from ascmodel.profile.kernels.kinds import MIXTURE, family, is_backward
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.setup import Config
from ascmodel.progress import Progress, unwatched

_BACKWARD = "_backward"
_LONGEST_PREDICTION = 2


def detect(step: ProfileStep, progress: Progress = unwatched) -> Config:
    """A config that gives every kernel of the step exactly one owner."""
    found = find_layers(step, progress)
    between = stretches(step, [run for kind in found for run in kind])
    predictions = _prediction_layers(step, between)
    has_attention = any(family(kind) == "attention" for kind in step.kinds.values)
    architecture: Config = {"layer_groups": [], "prediction_modules": []}
    kinds: dict[str, list[Kernels]] = {}
    instances: list[tuple[Kernels, Config]] = []
    structures: Config = {}
    parted = ([run for run in kind if (run[0] in predictions) == wanted] for wanted in (False, True) for kind in found)
    for runs in filter(None, parted):
        model = _most_typical(step, runs)
        roles = roles_of(step, runs[model])
        children = blocks(step, roles)
        name, classification = _classify(step, roles, mixes_otherwise=has_attention and bool(children))
        name = unused_name("prediction_layer" if runs[0][0] in predictions else name, structures)
        kinds[name] = runs
        instances += zip(runs, instance_entries(name, runs, model=model), strict=True)
        structures[name] = {"name": name, "semantic": "Repeated layer, detected from the kernel sequence"}
        structures[name] |= {"children": children} if children else {"op_indices": list(runs[model])}
        if runs[0][0] in predictions:
            module = {"type": name, "model_layer_indices": [], "learned_module_count": UNKNOWN}
            architecture["prediction_modules"].append(module)
        elif _BACKWARD in name and (forward := name.partition(_BACKWARD)[0]) in structures:
            # The backward pass goes through the same layers of the model.
            structures[name]["architecture_group_type"] = forward
        else:
            architecture["layer_groups"].append({"type": name, "classification": classification})
    return completed(
        {
            "representative_step": int(step.id) if step.id.isdecimal() and len(step.id) < 10 else step.id,
            "architecture": architecture,
            "trace_instances": [entry for _, entry in sorted(instances, key=lambda pair: pair[0][0])],
            "structures": structures,
            "stages": other_parts(step, kinds, between),
            "runtime_auxiliary": [],
        }
    )


def unused_name(name: str, used: Iterable[str]) -> str:
    names = set(used)
    candidates = (f"{name}_{number}" if number > 1 else name for number in range(1, len(names) + 2))
    return next(candidate for candidate in candidates if candidate not in names)


def _most_typical(step: ProfileStep, runs: list[Kernels]) -> int:
    orders = [step.kinds.codes_of(run).tobytes() for run in runs]
    bags = {order: tuple(sorted(step.kinds.of(run))) for order, run in dict(zip(orders, runs, strict=True)).items()}
    counts: Counter[tuple[str, ...]] = Counter()
    for order, count in Counter(orders).items():
        counts[bags[order]] += count
    return orders.index(min(bags, key=lambda order: (-counts[bags[order]], len(order))))


def _classify(step: ProfileStep, roles: dict[int, str], mixes_otherwise: bool) -> tuple[str, str]:
    """`mixes_otherwise`: it has the two blocks of a layer, in a model that has attention kernels."""
    present = set(roles.values())
    is_linear = mixes_otherwise and not present & {"attention", "attention_grad"}
    kind = (
        "moe" if present & MIXTURE else "dense" if present & {"attention", "attention_grad"} or is_linear else UNKNOWN
    )
    name = "layer" if kind == UNKNOWN else "linear_attention_" * is_linear + f"{kind}_layer"
    return name + _BACKWARD * any(is_backward(step.kinds[kernel]) for kernel in roles), kind


def _prediction_layers(step: ProfileStep, between: list[Stretch]) -> set[int]:
    """Their first kernels. They stand alone after the main stack, behind a head or an embedding of their own."""
    stacks: list[list[int]] = []
    examples = {stretch.look: stretch.kernels for stretch in between}
    present = {look: set(map(family, step.kinds.of(kernels))) for look, kernels in examples.items()}
    parting = {look for look, found in present.items() if "sampling" in found or {"embedding", "matmul"} <= found}
    for before, _, after, look in between:
        if before is None or look in parting:
            stacks.append([])
        if after is not None:
            stacks[-1].append(after)
    longest = max(map(len, stacks))
    main = [len(stack) for stack in stacks].index(longest)
    short = (stack for stack in stacks[main:] if len(stack) <= _LONGEST_PREDICTION and 2 * len(stack) < longest)
    return {layer for stack in short for layer in stack}
