"""Do the trees under `structures` describe their instances?"""

import re
from collections.abc import Iterator
from itertools import chain

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.names import some
from ascmodel.profile.checks.reporter import ERROR, INFO, WARNING, Reporter, repeated
from ascmodel.profile.config import Instance, Outline, PlacedNode, named_representative, representative
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.breakdown import Breakdown

_COMPUTING = re.compile("self_attn|attention|mlp|moe|norm|router|gating|expert|combine|dispatch")
_report = Reporter(2, "templates")


def check(view: Outline, breakdown: Breakdown) -> Iterator[Finding]:
    groups = view.instances_by_type()
    for key, root in view.template_roots().items():
        for placed in root.walk():
            yield from _node(placed)
        names = " ".join(child.name or "" for child in root.node.children).lower()
        if "norm" in names and ("attn" in names or "attention" in names) and not root.node.branches:
            message = tr("A layer with a norm and attention usually has a residual path, but there are no branches.")
            yield _report("SL8", WARNING, root.path, message)
        if instances := groups.get(key):
            yield from _against_representative(root, set(representative(instances).kernels))
            yield from _lengths(root.path, instances, breakdown.step)
            yield from _contents(root.path, instances, breakdown.counterparts[key], breakdown.step)


def _node(placed: PlacedNode) -> Iterator[Finding]:
    node = placed.node
    below = [set(child.claims()) for child in node.children]
    if both := sorted(set(node.own).intersection(chain(*below))):
        message = tr("Both this node and one below it list kernels {indices}.", indices=some(both))
        yield _report("SL1", ERROR, placed.path, message, both)
    if shared := sorted(repeated(chain(*below))):
        yield _report(
            "SL2", ERROR, placed.path, tr("Two children share kernels {indices}.", indices=some(shared)), shared
        )
    if not node.children and not node.own and node.branches is None:
        yield _report("SL3", ERROR, placed.path, tr("This node has no kernels and no children."))
    if not node.own and not any(below) and _COMPUTING.search((node.name or "").lower()):
        yield _report("SL4", ERROR, placed.path, tr("By its name this part computes, yet it has no kernels."))


def _against_representative(root: PlacedNode, model: set[int]) -> Iterator[Finding]:
    listed = set(root.node.claims())
    if outside := sorted(listed - model):
        message = tr("Kernels {indices} are not in the representative instance.", indices=some(outside))
        yield _report("SL5", WARNING, root.path, message, outside)
    if lacking := sorted(model - listed):
        message = tr("Kernels {indices} of the representative instance are in no node.", indices=some(lacking))
        yield _report("SL7", ERROR, root.path, message, lacking)


def _length(instance: Instance, step: ProfileStep) -> int:
    return len(instance.kernels) - sum(map(step.communication.__getitem__, step.existing(instance.kernels)))


def _lengths(path: str, instances: list[Instance], step: ProfileStep) -> Iterator[Finding]:
    by_length: dict[int, list[Instance]] = {}
    for instance in instances:
        by_length.setdefault(_length(instance, step), []).append(instance)
    if len(by_length) > 1:
        named = named_representative(instances)
        for length in sorted(by_length.keys() - {_length(named, step) if named else None}):
            message = tr(
                "The instances differ in length. These have {count} computing kernels: {ids}.",
                count=length,
                ids=some(instance.instance_id for instance in by_length[length]),
            )
            yield _report("SL6", ERROR, path, message, chain(*(instance.kernels for instance in by_length[length])))
    elif len({len(instance.kernels) for instance in instances}) > 1:
        yield _report("SL6", INFO, path, tr("The instances differ in their number of communication kernels only."))


def _contents(
    path: str, instances: list[Instance], counterparts: list[dict[int, int | None]], step: ProfileStep
) -> Iterator[Finding]:
    usual = _length(representative(instances), step)
    foreign = [
        kernel
        for instance, found in zip(instances, counterparts, strict=True)
        if None in found.values() and _length(instance, step) == usual
        for kernel, counterpart in found.items()
        if counterpart is None and not step.communication[kernel]
    ]
    if foreign:
        message = tr(
            "Some instances are as long as the representative but hold other kernels: {names}.",
            names=some(dict.fromkeys(step.kinds[kernel] for kernel in foreign)),
        )
        yield _report("differs", WARNING, path, message, foreign)
