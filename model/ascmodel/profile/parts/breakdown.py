"""A config laid over a step: the tree of model parts, each with its kernels in every run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import islice

import polars as pl
from msgspec import Struct

from ascmodel.errors import InputError
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.columns import filled, flags, integers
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
from ascmodel.profile.kernels.runs import Runs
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


class Part(Struct, eq=False):
    name: str
    path: str
    section: PartKind
    runs: Runs
    """Its kernels and those of its descendants: one list for each time that the layer or stage ran."""
    labels: list[str]
    """A name for each run."""
    placed: PlacedNode | None = None
    children: list["Part"] = []
    depth: int = 1
    has_namesake: bool = False
    """Whether another part has the same path, which a config from elsewhere may allow."""

    @property
    def kernels(self) -> list[int]:
        return self.runs.kernels.to_list()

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
        self.matches: dict[str, tuple[Runs, pl.Series]] = {}
        """For each layer type its instances, and for each of their kernels the representative's."""
        self.roots = self._roots()
        self.parts = [part for root in self.roots for part in root.walk()]
        paths = Counter(part.path for part in self.parts)
        for part in self.parts:
            part.has_namesake = paths[part.path] > 1

    @cached_property
    def counterparts(self) -> dict[str, list[dict[int, int | None]]]:
        """`matches`, with a dictionary for each instance."""
        found = {}
        for key, (runs, models) in self.matches.items():
            pairs = zip(runs.kernels.to_list(), models.to_list(), strict=True)
            found[key] = [dict(islice(pairs, length)) for length in runs.lengths]
        return found

    @cached_property
    def owners(self) -> pl.Series:
        """For each kernel, the position in `parts` of the innermost part that holds it."""
        owners = filled(0, len(self.step))
        for position, part in enumerate(self.parts):
            owners.scatter(part.runs.kernels, position)
        return owners

    def owners_of(self, kernels: Sequence[int]) -> set[int]:
        return set(self.owners[integers(kernels)].unique())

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
        roots.sort(key=lambda root: min(root.runs[0][:1] if root.runs else (), default=len(self.step)))
        roots += self._leftovers(tr("(excluded)"), PartKind.EXCLUDED, view.excluded_profiler_ops)
        roots += self._leftovers(tr("(unmapped)"), PartKind.UNMAPPED, view.unmapped_ops)
        is_unowned = filled(True, len(self.step), pl.Boolean)
        for root in roots:
            is_unowned.scatter(root.runs.kernels, False)
        return roots + self._leftovers(
            tr("(no owner)"), PartKind.UNOWNED, [KernelList(is_unowned.arg_true().to_list())]
        )

    def _leftovers(self, name: str, section: PartKind, entries: list[KernelList]) -> list[Part]:
        """Each stretch is a run of its own, so that the time between stretches is not laid at their door."""
        runs = consecutive(self.step.distinct([kernel for entry in entries for kernel in entry.op_indices]))
        return [Part(name, name, section, Runs.of(runs), [f"#{run[0]}" for run in runs])] if runs else []

    def _layer(self, key: str, placed: PlacedNode | None, instances: list[Instance]) -> Part:
        runs = Runs.of([self.step.distinct(instance.kernels) for instance in instances])
        models = runs.kernels
        if instances:
            chosen = representative(instances)
            number = next(number for number, instance in enumerate(instances) if instance is chosen)
            models = Matcher(self.step, runs[number]).of_all(runs, number)
        self.matches[key] = runs, models
        name = (placed and placed.node.name) or key or tr("(layers)")
        root = Part(name, name, PartKind.LAYER, runs, [str(instance.instance_id) for instance in instances], placed)
        self._add_children(root, models.fill_null(len(self.step)) if models.has_nulls() else models)
        return root

    def _stage(self, placed: PlacedNode, section: PartKind) -> Part:
        runs = _split(integers(self.step.distinct(placed.node.claims())), len(placed.node.repeats))
        name = placed.node.name or str(placed.address[-1])
        labels = [f"{name}.{number}" for number in range(len(runs))]
        root = Part(name, name, section, runs, labels, placed)
        self._add_children(root, runs.kernels)
        return root

    def _add_children(self, parent: Part, models: pl.Series) -> None:
        """`models` has the kernel that the config names in place of each of the parent, or one past the last."""
        for placed in parent.placed.children() if parent.placed else ():
            is_own = flags(len(self.step) + 1, integers(self.step.existing(placed.node.claims())))[models]
            name, runs = placed.node.name or "?", parent.runs.keeping(is_own)
            path = f"{parent.path}/{name}"
            parent.children.append(
                Part(name, path, parent.section, runs, parent.labels, placed, depth=parent.depth + 1)
            )
            self._add_children(parent.children[-1], models.filter(is_own))


def _split(kernels: pl.Series, count: int) -> Runs:
    """The runs of a repeated stage: apart at the widest gaps, or in equal shares when they lie side by side."""
    cuts: list[int] = []
    if count > 1:
        widths = kernels[1:] - kernels[:-1]
        gaps = (widths > 1).arg_true()
        widest = sorted(zip((widths[gaps].cast(pl.Int64) * -1).to_list(), (gaps + 1).to_list(), strict=True))
        cuts = sorted(at for _, at in widest[: count - 1])
        if len(gaps) < count - 1 and len(kernels) and len(kernels) % count == 0:
            cuts = list(range(0, len(kernels), len(kernels) // count))[1:]
    return Runs(kernels, integers([0, *cuts, len(kernels)]))
