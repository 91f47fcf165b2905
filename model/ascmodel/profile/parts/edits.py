"""Changes to a breakdown. Each returns a new generation 2 config and leaves the old one alone.

A change to one run of a layer is made to all its runs, matched by kernel.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.profile.config import (
    Address,
    at,
    completed,
    copied,
    instance_entries,
    kernels_entry,
    outline,
    representative,
)
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.breakdown import Breakdown
from ascmodel.profile.parts.repeats import RepeatFinder
from ascmodel.profile.setup import Config


def assign(breakdown: Breakdown, kernels: Collection[int], address: Address) -> Config:
    """Make the node at `address` the owner of these kernels."""
    config = copied(breakdown.config)
    _move(breakdown, config, kernels, address)
    return _tidied(config, breakdown.step)


def assign_to_new(breakdown: Breakdown, kernels: Collection[int], parent: Address, name: str) -> Config:
    """`parent` is a node, or ("stages",) or ("runtime_auxiliary",) for a new top-level entry."""
    config = copied(breakdown.config)
    name = _checked_name(name, _names_under(config, parent))
    node = {"name": name, "semantic": name, "op_indices": []}
    if parent == ("stages",):
        config["stages"] = {**(config.get("stages") or {}), name: node}
        address: Address = ("stages", name)
    else:
        holder, key = (config, str(parent[0])) if len(parent) == 1 else (at(config, parent), "children")
        holder[key] = [*(holder.get(key) or ()), node]
        address = (*(parent if len(parent) == 1 else (*parent, key)), len(holder[key]) - 1)
    _move(breakdown, config, kernels, address)
    return _tidied(config, breakdown.step)


def make_layer(breakdown: Breakdown, kernels: Collection[int], name: str) -> Config:
    """Take these kernels as one run of a new kind of layer, and find its other runs outside the existing layers."""
    step, config = breakdown.step, completed(copied(breakdown.config))
    name = _checked_name(name, breakdown.counterparts.keys() | breakdown.outline.structures.keys())
    model = step.with_fragments(kernels)
    taken = {kernel for runs in breakdown.counterparts.values() for run in runs for kernel in run}
    if not taken.isdisjoint(model):
        raise InputError(tr("Some of these kernels are in a layer already. Remove that layer first."))
    taken.update(model)
    finder, runs, cursor = RepeatFinder(step, model, taken), [model], -1
    while run := finder.next_after(cursor):
        cursor = run[-1]
        if not finder.lacking(run):
            taken.update(run)
            runs.append(run)
    runs.sort()
    _release(config, {kernel for run in runs for kernel in run})
    config["structures"] = {
        **(config.get("structures") or {}),
        name: {"name": name, "semantic": name, "op_indices": model},
    }
    config["trace_instances"] = [
        *(config.get("trace_instances") or ()),
        *instance_entries(name, runs, model=runs.index(model)),
    ]
    config["architecture"]["layer_groups"].append({"type": name})
    return _tidied(config, breakdown.step)


def exclude(breakdown: Breakdown, kernels: Collection[int], reason: str, evidence: str) -> Config:
    if not evidence.strip():
        raise InputError(tr("Say why these kernels are no part of the model."))
    config, moved = copied(breakdown.config), _in_all_runs(breakdown, kernels)
    _release(config, moved)
    entry = {"op_indices": sorted(moved), "reason_code": reason, "evidence": evidence.strip()}
    config["excluded_profiler_ops"] = [*(config.get("excluded_profiler_ops") or ()), entry]
    return _tidied(config, breakdown.step)


def unassign(breakdown: Breakdown, kernels: Collection[int]) -> Config:
    config = copied(breakdown.config)
    _release(config, _in_all_runs(breakdown, kernels))
    return _tidied(config, breakdown.step)


def describe_node(breakdown: Breakdown, address: Address, name: str, semantic: str, code_ref: str) -> Config:
    config = copied(breakdown.config)
    node = at(config, address)
    if name != node.get("name"):
        parent = address[:1] if len(address) == 2 else address[:-2]
        name = _checked_name(name, _names_under(config, parent) - {address[-1]})
        if len(address) > 2:
            _rename_in_branches(at(config, parent), node.get("name"), name)
        node["name"] = name
    for key, text in (("semantic", semantic.strip()), ("code_ref", code_ref.strip())):
        if text:
            node[key] = text
        else:
            node.pop(key, None)
    return config


def remove_node(breakdown: Breakdown, address: Address) -> Config:
    """Its kernels go to its parent. Those of a layer or stage are left without an owner."""
    config = copied(breakdown.config)
    node = at(config, address[:-1]).pop(address[-1])
    if len(address) > 2:
        removed = list(_subtree(node))
        kernels = {kernel for each in removed for kernel in each.get("op_indices") or ()}
        _give(at(config, address[:-2]), kernels, [entry for each in removed for entry in each.get("kernels") or ()])
    elif address[0] == "structures":
        instances = config.get("trace_instances") or ()
        config["trace_instances"] = [entry for entry in instances if entry.get("layer_group_type") != address[1]]
        architecture = config.get("architecture") or {}
        if groups := architecture.get("layer_groups"):
            stated = breakdown.outline.architecture.layer_groups
            is_shared = any(
                other.architecture_group_type == address[1] for other in outline(config).structures.values()
            )
            architecture["layer_groups"] = [
                entry
                for entry, group in zip(groups, stated, strict=True)
                if group.type != address[1] or group.layers or is_shared
            ]
    return config


def _names_under(config: Config, parent: Address) -> set[str | int]:
    siblings = (config.get(str(parent[0])) if len(parent) == 1 else at(config, parent).get("children")) or []
    keys, nodes = (siblings, siblings.values()) if isinstance(siblings, dict) else ((), siblings)
    return {*keys, *(node.get("name") for node in nodes if node)}


def _checked_name(name: str, used: Collection[str | int]) -> str:
    name = name.strip()
    if not name or "/" in name:
        raise InputError(tr("Enter a name without a slash."))
    if name in used:
        raise InputError(tr("The name {name} is taken.", name=name))
    return name


def _rename_in_branches(parent: Config, old: str | None, new: str) -> None:
    branches = parent.get("branches")
    for branch in branches if isinstance(branches, list) else ():
        if isinstance(branch, dict) and branch.get("output") == old:
            branch["output"] = new
        if isinstance(branch, dict) and isinstance(branch.get("inputs"), list):
            branch["inputs"] = [new if name == old else name for name in branch["inputs"]]


def _subtree(node: Config) -> Iterator[Config]:
    yield node
    for child in node.get("children") or ():
        yield from _subtree(child)


def _in_all_runs(breakdown: Breakdown, kernels: Collection[int]) -> set[int]:
    chosen = set(breakdown.step.with_fragments(kernels))
    for runs in breakdown.counterparts.values():
        models = {run[kernel] for run in runs for kernel in run.keys() & chosen} - {None}
        if models:
            chosen.update(kernel for run in runs for kernel, model in run.items() if model in models)
    return set(breakdown.step.with_fragments(chosen))


def _move(breakdown: Breakdown, config: Config, kernels: Collection[int], address: Address) -> None:
    moved = _in_all_runs(breakdown, kernels)
    if address[0] != "structures":
        _give(at(config, address), moved, _release(config, moved))
        return
    key, view = str(address[1]), breakdown.outline
    instances = view.instances_by_type().get(key, [])
    runs = [set(run) for run in breakdown.counterparts[key]]
    if not any(runs):
        raise InputError(tr("This layer has no instances in the step."))
    shares = _with_neighbours(breakdown, runs, moved)
    model = shares[next(number for number, each in enumerate(instances) if each is representative(instances))]
    if not model:
        raise InputError(tr("Only some instances have these kernels, so a part of the layer cannot take them."))
    _give(at(config, address), model, _release(config, set().union(*shares)))
    entries = [entry for entry in config["trace_instances"] if (entry.get("layer_group_type") or "") == key]
    for entry, run, share in zip(entries, runs, shares, strict=True):
        _restate(entry, run | share)


def _with_neighbours(breakdown: Breakdown, runs: list[set[int]], moved: set[int]) -> list[set[int]]:
    """Each run's share of the moved kernels. One from outside the layer joins the nearest run, and then every other
    run takes a kernel of that type that lies as close beside it."""
    step = breakdown.step
    shares = [run & moved for run in runs]
    extents = sorted((min(run), max(run), number) for number, run in enumerate(runs) if run)
    in_layers = {kernel for found in breakdown.counterparts.values() for run in found for kernel in run}
    places: dict[tuple[str, bool, int], set[int]] = {}
    for kernel in sorted(moved.difference(*shares) - step.primaries.keys()):
        near = bisect_left(extents, (kernel,))
        first, last, number = min(extents[max(0, near - 1) : near + 1], key=lambda e: max(e[0] - kernel, kernel - e[1]))
        shares[number].add(kernel)
        is_after = kernel > last
        places.setdefault((step.kinds[kernel], is_after, kernel - (last if is_after else first)), set()).add(number)
    unavailable = in_layers | moved | step.primaries.keys()
    for (kind, is_after, offset), served in places.items():
        for first, last, number in extents:
            nearby = step.existing((last if is_after else first) + offset + shift for shift in (0, -1, 1, -2, 2))
            found = next((k for k in nearby if step.kinds[k] == kind and k not in unavailable), None)
            if found is not None and number not in served:
                shares[number].add(found)
                unavailable.add(found)
    return [set(step.with_fragments(share)) for share in shares]


def _give(node: Config, kernels: set[int], annotations: list[Config]) -> None:
    node["op_indices"] = sorted(kernels.union(node.get("op_indices") or ()))
    if kept := [entry for entry in annotations if entry.get("index") in kernels or "index" not in entry]:
        node["kernels"] = [*(node.get("kernels") or ()), *kept]


def _restate(instance: Config, kernels: set[int]) -> None:
    instance.pop("op_range", None)
    instance.pop("op_indices", None)
    instance |= kernels_entry(sorted(kernels))


def _release(config: Config, kernels: set[int]) -> list[Config]:
    """Take the kernels from whoever lists them. Returns their annotations, which move with them."""
    view = outline(config)
    annotations = []
    for entry, instance in zip(config.get("trace_instances") or (), view.trace_instances, strict=True):
        if not kernels.isdisjoint(instance.kernels):
            _restate(entry, set(instance.kernels) - kernels)
    nodes = [at(config, placed.address) for placed in view.placed_nodes()]
    for holder in [*nodes, *(config.get("excluded_profiler_ops") or ()), *(config.get("unmapped_ops") or ())]:
        if not kernels.isdisjoint(holder.get("op_indices") or ()):
            holder["op_indices"] = [kernel for kernel in holder["op_indices"] if kernel not in kernels]
    for node in nodes:
        if entries := node.get("kernels"):
            annotations += [entry for entry in entries if entry.get("index") in kernels]
            node["kernels"] = [entry for entry in entries if entry.get("index") not in kernels]
    return annotations


def _tidied(config: Config, step: ProfileStep) -> Config:
    """Emptied nodes stay, for the user to fill or remove; emptied exclusions go. The indices are now this step's."""
    if str(config.get("representative_step", step.id)) != step.id:
        config["representative_step"] = step.id
    for key in ("excluded_profiler_ops", "unmapped_ops"):
        if config.get(key):
            config[key] = [entry for entry in config[key] if entry.get("op_indices")]
    return config
