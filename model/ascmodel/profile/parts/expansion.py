"""From a generation 1 config, which describes one layer and multiplies, to one that gives each kernel its owner."""

from collections.abc import Sequence
from typing import NamedTuple

from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.names import some
from ascmodel.profile.config import PlacedNode, at, completed, copied, instance_entries, outline
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.matching import Matcher
from ascmodel.profile.parts.repeats import RepeatFinder
from ascmodel.profile.setup import Config

_CODE = "v1.coverage.mismatch"


class _Runs(NamedTuple):
    numbers: list[int]
    kernels: list[list[int]]


def expand(config: Config, step: ProfileStep) -> tuple[Config, list[Finding]]:
    """The same breakdown in generation 2, and where the kernels do not bear the config out."""
    view = outline(config)
    result = copied(config)
    taken = {kernel for placed in view.placed_nodes() for kernel in placed.node.own}
    findings: list[Finding] = []
    templates = view.template_roots()
    layers = {key: view.layer_types[key].layer_indices if key in view.layer_types else [] for key in templates}
    found = _find_runs(step, [(placed, layers[key] or [0]) for key, placed in templates.items()], taken, findings)

    instances = []
    for (key, placed), runs in zip(templates.items(), found, strict=True):
        if runs.kernels:
            model = runs.kernels.index(sorted(set(placed.node.claims())))
            instances += instance_entries(key, runs.kernels, runs.numbers if layers[key] else (), model)
    for placed in (*view.stage_roots(), *view.runtime_roots()):
        if len(placed.node.repeats) > 1:
            _list_repeats(result, placed, step, _find_runs(step, [(placed, placed.node.repeats)], taken, findings)[0])

    groups = [{"type": key, "model_layer_indices": kind.layer_indices} for key, kind in view.layer_types.items()]
    count = view.sizes.get("num_hidden_layers") if isinstance(view.sizes, dict) else None
    architecture = {"layer_groups": groups, "num_main_layers": count if isinstance(count, int) else None}
    result.pop("layer_types", None)
    result |= {
        "architecture": architecture | (result.get("architecture") or {}),
        "migration": {"status": "legacy_unverified"},
        "trace_instances": instances,
        "structures": result.pop("layer_structure", None) or {},
    }
    return completed(result), findings


def _find_runs(
    step: ProfileStep, trees: Sequence[tuple[PlacedNode, list[int]]], taken: set[int], findings: list[Finding]
) -> list[_Runs]:
    """Walk through the step once, meeting the layers in the order of their numbers."""
    listed = [sorted(set(placed.node.claims())) for placed, _ in trees]
    models = [step.existing(kernels) for kernels in listed]
    finders = {tree: RepeatFinder(step, model, taken) for tree, model in enumerate(models) if model}
    runs = [_Runs([], []) for _ in trees]
    remaining = [len(numbers) for _, numbers in trees]
    unplaced = set(finders)
    absent: dict[int, list[int]] = {}
    cursor = -1
    order = sorted((number, tree) for tree in finders for number in trees[tree][1])
    for number, tree in order:
        remaining[tree] -= 1
        run = finders[tree].next_after(cursor)
        if tree in unplaced and (not run or not remaining[tree] or models[tree][0] < run[0]):
            unplaced.remove(tree)
            run, cursor = listed[tree], max(cursor, models[tree][-1])
        elif not run:
            absent.setdefault(tree, []).append(number)
            continue
        else:
            cursor = run[-1]
            if lacking := finders[tree].lacking(run):
                names = some(step.kinds[kernel] for kernel in lacking)
                message = tr(
                    "Repeat {number} lacks kernels of its representative: {names}.", number=number, names=names
                )
                findings.append(
                    Finding(_CODE, Severity.WARNING, message, Place(node=trees[tree][0].path, kernels=tuple(run)))
                )
        taken.update(run)
        runs[tree].numbers.append(number)
        runs[tree].kernels.append(run)
    for tree, numbers in absent.items():
        message = tr(
            "No kernels match the representative for {count} of its {total} repeats, starting with number {number}.",
            count=len(numbers),
            total=len(trees[tree][1]),
            number=numbers[0],
        )
        findings.append(
            Finding(_CODE, Severity.ERROR, message, Place(node=trees[tree][0].path, kernels=tuple(models[tree])))
        )
    for tree, kernels in enumerate(listed):
        if kernels and tree not in finders:
            runs[tree] = _Runs(trees[tree][1][:1], [kernels])
    return runs


def _list_repeats(config: Config, root: PlacedNode, step: ProfileStep, runs: _Runs) -> None:
    """A repeated stage of generation 2 lists the kernels of all its runs."""
    model = set(root.node.claims())
    matcher = Matcher(step, step.existing(sorted(model)))
    repeats = [matcher.counterparts(run) for run in runs.kernels if model.isdisjoint(run)]
    for placed in root.walk():
        if own := set(placed.node.own):
            added = [kernel for found in repeats for kernel, counterpart in found.items() if counterpart in own]
            at(config, placed.address)["op_indices"] = sorted(placed.node.own + added)
    at(config, root.address)["stage_indices" if root.node.stage_indices else "instance_indices"] = runs.numbers
