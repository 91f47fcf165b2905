"""A config laid over a step: the tree of model parts, each with its kernels in every run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import chain

from ascmodel.errors import InputError
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.config import (
    Address,
    Instance,
    KernelList,
    PlacedNode,
    consecutive,
    generation,
    outline,
    representative,
)
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.matching import Matcher
from ascmodel.profile.setup import Config


class PartKind(StrEnum):
    LAYER = "layer"
    STAGE = "stage"
    RUNTIME = "runtime"
    EXCLUDED = "excluded"
    UNMAPPED = "unmapped"
    UNOWNED = "unowned"


UNCOVERED = (PartKind.UNOWNED, PartKind.UNMAPPED)


@dataclass(eq=False)
class Part:
    name: str
    path: str
    section: PartKind
    runs: list[list[int]]
    """Its kernels and those of its descendants: one list for each time that the layer or stage ran."""
    labels: list[str]
    """A name for each run."""
    placed: PlacedNode | None = None
    children: list["Part"] = field(default_factory=list)
    depth: int = 1
    has_namesake: bool = False
    """Whether another part has the same path, which a config from elsewhere may allow."""

    @property
    def kernels(self) -> list[int]:
        return list(chain.from_iterable(self.runs))

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Breakdown:
    """`source` is the config as given; `config` is the same in generation 2, expanded if need be."""

    def __init__(self, step: ProfileStep, source: Config) -> None:
        self.step = step
        self.source = self.config = source
        self.expansion_findings: list[Finding] = []
        if generation(source) == 1:
            from ascmodel.profile.parts.expansion import expand

            self.config, self.expansion_findings = expand(source, step)
        self.outline = outline(self.config)
        self.counterparts: dict[str, list[dict[int, int | None]]] = {}
        """For each layer type and instance, the representative's kernel for each of the instance's."""
        self.roots = self._roots()
        self.parts = [part for root in self.roots for part in root.walk()]
        paths = Counter(part.path for part in self.parts)
        for part in self.parts:
            part.has_namesake = paths[part.path] > 1

    @cached_property
    def owners(self) -> list[int]:
        """For each kernel, the position in `parts` of the innermost part that holds it."""
        owners = [0] * len(self.step)
        for position, part in enumerate(self.parts):
            for kernel in part.kernels:
                owners[kernel] = position
        return owners

    def address_of(self, part: Part) -> Address:
        """Where this config holds a part that may come from an earlier one. Positions shift with every edit."""
        kernels = set(part.kernels)
        found = [other for other in self.parts if (other.path, other.section) == (part.path, part.section)]
        if part in found:
            found = [part]
        elif part.has_namesake or len(found) > 1:
            found = [other for other in found if not kernels.isdisjoint(other.kernels)]
        if len(found) != 1 or not found[0].placed:
            raise InputError(tr("{name} is no longer in the config, so nothing was changed.", name=part.path))
        return found[0].placed.address

    def _roots(self) -> list[Part]:
        view = self.outline
        templates, groups = view.template_roots(), view.instances_by_type()
        roots = [self._layer(key, templates.get(key), groups.get(key, [])) for key in groups | templates]
        roots += [self._stage(placed, PartKind.STAGE) for placed in view.stage_roots()]
        roots += [self._stage(placed, PartKind.RUNTIME) for placed in view.runtime_roots()]
        roots.sort(key=lambda root: min(root.runs[0] if root.runs else (), default=len(self.step)))
        roots += self._leftovers(tr("(excluded)"), PartKind.EXCLUDED, view.excluded_profiler_ops)
        roots += self._leftovers(tr("(unmapped)"), PartKind.UNMAPPED, view.unmapped_ops)
        unowned = set(range(len(self.step))).difference(*(run for root in roots for run in root.runs))
        return roots + self._leftovers(tr("(no owner)"), PartKind.UNOWNED, [KernelList(list(unowned))])

    def _distinct(self, kernels: Sequence[int]) -> list[int]:
        ordered = list(kernels) if isinstance(kernels, range) else sorted(set(kernels))
        return ordered if ordered and ordered[0] >= 0 and ordered[-1] < len(self.step) else self.step.existing(ordered)

    def _leftovers(self, name: str, section: PartKind, entries: list[KernelList]) -> list[Part]:
        """Each stretch is a run of its own, so that the time between stretches is not laid at their door."""
        runs = consecutive(self._distinct([kernel for entry in entries for kernel in entry.op_indices]))
        return [Part(name, name, section, runs, [f"#{run[0]}" for run in runs])] if runs else []

    def _layer(self, key: str, placed: PlacedNode | None, instances: list[Instance]) -> Part:
        runs = [self._distinct(instance.kernels) for instance in instances]
        model = self._distinct(representative(instances).kernels) if instances else []
        matcher = Matcher(self.step, model)
        found = self.counterparts[key] = [
            dict(zip(run, run, strict=True)) if run == model else matcher.counterparts(run) for run in runs
        ]
        name = (placed and placed.node.name) or key or tr("(layers)")
        root = Part(name, name, PartKind.LAYER, runs, [str(instance.instance_id) for instance in instances], placed)
        _add_children(root, found)
        return root

    def _stage(self, placed: PlacedNode, section: PartKind) -> Part:
        runs = _split(self._distinct(placed.node.claims()), len(placed.node.repeats))
        name = placed.node.name or str(placed.address[-1])
        labels = [f"{name}.{number}" for number in range(len(runs))]
        root = Part(name, name, section, runs, labels, placed)
        _add_children(root, [dict(zip(run, run, strict=True)) for run in runs] if placed.node.children else [])
        return root


def _add_children(parent: Part, counterparts: list[dict[int, int | None]]) -> None:
    for placed in parent.placed.children() if parent.placed else ():
        listed = set(placed.node.claims())
        runs = [
            [kernel for kernel in run if found[kernel] in listed]
            for run, found in zip(parent.runs, counterparts, strict=True)
        ]
        name = placed.node.name or "?"
        child = Part(name, f"{parent.path}/{name}", parent.section, runs, parent.labels, placed, depth=parent.depth + 1)
        parent.children.append(child)
        _add_children(child, counterparts)


def _split(kernels: list[int], count: int) -> list[list[int]]:
    """The runs of a repeated stage: apart at the widest gaps, or in equal shares when they lie side by side."""
    if count < 2:
        return [kernels]
    gaps = [at for at in range(1, len(kernels)) if kernels[at] - kernels[at - 1] > 1]
    if len(gaps) >= count - 1:
        cuts = sorted(sorted(gaps, key=lambda at: kernels[at - 1] - kernels[at])[: count - 1])
    elif kernels and len(kernels) % count == 0:
        cuts = list(range(0, len(kernels), len(kernels) // count))[1:]
    else:
        cuts = gaps
    return [kernels[start:end] for start, end in zip([0, *cuts], [*cuts, len(kernels)], strict=True)]
