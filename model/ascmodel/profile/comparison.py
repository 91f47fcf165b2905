"""Two captures side by side: what got slower, and whether kernel time or idle time grew."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ascmodel.i18n import tr
from ascmodel.profile.analysis import StepAnalysis, analyse
from ascmodel.profile.capture import Capture
from ascmodel.profile.detect.layers import find_layers
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.annotations import misnamed
from ascmodel.profile.parts.matching import pair_positions
from ascmodel.profile.setup import Config
from ascmodel.profile.time_split import TimeSplit
from ascmodel.profile.timing.times import kernel_sum
from ascmodel.profile.units import duration
from ascmodel.progress import Progress, portion, unwatched

_NOISE = 0.01
_LEAST_LIKENESS = 0.5


class TimeSpent(NamedTuple):
    """An idle gap is charged to the kernel that ends it. Unlike wall times, costs of interleaved parts add up."""

    kernel_count: int = 0
    kernel_time: int | None = 0
    idle_time: int | None = 0
    exposed: int = 0
    """The part of the kernel time that is communication."""


class TimeChange(NamedTuple):
    name: str
    before: TimeSpent
    after: TimeSpent
    kernels: Sequence[int] = ()
    """In the later step."""

    @property
    def kernel_growth(self) -> int | None:
        return _difference(self.before.kernel_time, self.after.kernel_time)

    @property
    def idle_growth(self) -> int | None:
        return _difference(self.before.idle_time, self.after.idle_time)

    def time(self, side: TimeSpent) -> int | None:
        """With the idle time, if both sides know theirs."""
        idle = side.idle_time if self.idle_growth is not None else 0
        return None if side.kernel_time is None else side.kernel_time + (idle or 0)

    @property
    def growth(self) -> int | None:
        return _difference(self.time(self.before), self.time(self.after))

    @property
    def ratio(self) -> float | None:
        before, growth = self.time(self.before), self.growth
        return growth / before if before and growth is not None else None

    @property
    def cause(self) -> str:
        """Which time moved more: "kernel" or "idle". Empty when it hardly changed, or that cannot be told."""
        busy, idle = self.kernel_growth, self.idle_growth
        if busy is None or idle is None or abs(busy + idle) <= _NOISE * (self.time(self.before) or 0):
            return ""
        return "kernel" if (busy >= idle) == (busy + idle > 0) else "idle"


def _difference(before: int | None, after: int | None) -> int | None:
    return None if before is None or after is None else after - before


class StepComparison(NamedTuple):
    before_name: str
    before_step: str
    after_step: str
    total: TimeChange
    nodes: list[TimeChange]
    kinds: list[TimeChange]
    """Both lists start with what grew most."""
    is_alike: bool
    """Whether both steps run much the same mix of kernel types."""
    layer_counts: tuple[int, int]
    communication: list[int]
    """The later step's collectives."""

    @property
    def notes(self) -> list[str]:
        unlike = tr("The two steps run very different kernels, so their parts may not correspond.")
        against = tr("Against step {step} of {name}.", step=self.before_step, name=self.before_name)
        before, after = self.layer_counts
        unequal = tr(
            "One step runs {before} layers and the other {after}, so they may not do the same work.",
            before=before,
            after=after,
        )
        return [self.verdict, against] + [unlike] * (not self.is_alike) + [unequal] * (before != after)

    @property
    def verdict(self) -> str:
        total, growth = self.total, self.total.growth
        if growth is None:
            return tr("The times of one capture are not known.")
        if total.idle_growth is None:
            return tr("The kernel sum changed by {time}. Idle time is not known.", time=duration(growth, signed=True))
        exposed = total.after.exposed - total.before.exposed
        parts = {"compute": (total.kernel_growth or 0) - exposed, "exposed": exposed, "idle": total.idle_growth}
        times = {name: duration(time, signed=True) for name, time in parts.items()}
        if not total.cause and max(map(abs, parts.values())) <= _NOISE * (total.time(total.before) or 0):
            return tr("The step takes the same time, to within 1%.")
        if not total.cause:
            return tr(
                "The step spends its time differently: compute {compute}, communication {exposed}, idle {idle}. "
                "The total is within 1%.",
                **times,
            )
        times |= {"time": duration(abs(growth)), "share": f"{abs(total.ratio or 0):.1%}"}
        if growth > 0:
            return tr(
                "The step is {time} ({share}) slower: compute {compute}, communication {exposed}, idle {idle}.", **times
            )
        return tr(
            "The step is {time} ({share}) faster: compute {compute}, communication {exposed}, idle {idle}.", **times
        )


def compare(
    before: Capture,
    after: Capture,
    config: Config | None = None,
    steps: tuple[str | None, str | None] = (None, None),
    progress: Progress = unwatched,
) -> StepComparison:
    old = analyse(before, config, steps[0], portion(progress, 0, 0.4))
    new = analyse(after, config, steps[1], portion(progress, 0.4, 0.8))
    return compare_analyses(old, new)


def compare_analyses(old: StepAnalysis, new: StepAnalysis) -> StepComparison:
    """Both are detected, or share a config. That may be written for either: it is carried over kernel by kernel."""
    old_parts, new_parts = _kernels_by_path(old), _kernels_by_path(new)
    if not new.is_detected and misfit(new) < misfit(old):
        old_parts = _carried(new_parts, new.step, old.step)
    elif not new.is_detected:
        new_parts = _carried(old_parts, old.step, new.step)
    is_timed = old.totals.wall is not None and new.totals.wall is not None
    costs = _costs(old.step, old_parts, is_timed), _costs(new.step, new_parts, is_timed)
    total = TimeChange("", costs[0].pop(""), costs[1].pop(""))
    kinds = [{kind: TimeSpent(count, time, None) for kind, count, time in side.kinds} for side in (old, new)]
    is_alike = _likeness(old.step, new.step) >= _LEAST_LIKENESS
    by_kind = dict(new.step.table.with_row_index().group_by("kind").agg("index").iter_rows())
    return StepComparison(
        old.capture.name,
        old.step.id,
        new.step.id,
        total,
        _changes(costs[0], costs[1], new_parts),
        _changes(kinds[0], kinds[1], by_kind),
        is_alike,
        (len(old.layers), len(new.layers)) if new.is_detected else (0, 0),
        new.step.table["communication"].arg_true().to_list(),
    )


def _likeness(one: ProfileStep, other: ProfileStep) -> float:
    """The overlap of the shares of each kernel type, which the number of layers hardly moves."""
    ours, theirs = Counter(one.kinds), Counter(other.kinds)
    return sum(min(count / len(one), theirs[kind] / len(other)) for kind, count in ours.items())


def _kernels_by_path(analysis: StepAnalysis) -> dict[str, list[int]]:
    kernels: dict[str, list[int]] = {}
    for part in analysis.breakdown.parts:
        kernels.setdefault(part.path, []).extend(part.kernels)
    return kernels


def _costs(step: ProfileStep, parts: dict[str, list[int]], is_timed: bool) -> dict[str, TimeSpent]:
    """The whole step comes under the empty path. Without start times, kernel time is the kernel sum."""
    runs = {"": list(range(len(step))), **{path: sorted(set(kernels)) for path, kernels in parts.items()}}
    if is_timed:
        splits = {path: step.split_of(run) or TimeSplit() for path, run in runs.items()}
        return {
            path: TimeSpent(
                len(runs[path]), round(split.compute + split.exposed), round(split.idle), round(split.exposed)
            )
            for path, split in splits.items()
        }
    return {path: TimeSpent(len(run), kernel_sum(step, run), None) for path, run in runs.items()}


def _changes(
    before: dict[str, TimeSpent], after: dict[str, TimeSpent], kernels: dict[str, list[int]]
) -> list[TimeChange]:
    changes = [
        TimeChange(name, before.get(name, TimeSpent()), after.get(name, TimeSpent()), kernels.get(name, ()))
        for name in before | after
    ]
    return sorted(changes, key=lambda change: -(change.growth or 0))


def misfit(analysis: StepAnalysis) -> int:
    """How many signs there are that the config was written for another step."""
    view, step = analysis.breakdown.outline, analysis.step
    listed = [
        *(placed.node.own for placed in view.placed_nodes()),
        *(instance.kernels for instance in view.trace_instances),
    ]
    dangling = sum(len(kernels) - len(step.existing(kernels)) for kernels in listed)
    unmatched = sum(models.null_count() for _, models in analysis.breakdown.matches.values())
    return dangling + unmatched + misnamed(view, step) + len(analysis.coverage.uncovered)


def _carried(parts: dict[str, list[int]], source: ProfileStep, target: ProfileStep) -> dict[str, list[int]]:
    """The same parts, with the kernels of another step that do the same work."""
    heirs = _heirs(source, target)
    carried = {path: [heir for kernel in kernels for heir in heirs.get(kernel, ())] for path, kernels in parts.items()}
    return carried | ({tr("(no counterpart)"): heirs[None]} if None in heirs else {})


def _heirs(source: ProfileStep, target: ProfileStep) -> dict[int | None, list[int]]:
    """For each kernel of the source, those of the target that take its place. New ones follow a neighbour."""
    if source.table["kind", "stream"].equals(target.table["kind", "stream"]):
        return {kernel: [kernel] for kernel in range(len(source))}
    origins: dict[int, int | None] = {}
    for ours, theirs in _paired_stretches(source, target):
        pairs = pair_positions(target, theirs, source, ours)
        # A kernel that replaces another takes the place that was left empty.
        vacant = set(range(len(ours))).difference(pairs.values())
        place = None
        for position, kernel in enumerate(theirs):
            following = 0 if place is None else place + 1
            place = pairs.get(position, following if following in vacant or (place is None and ours) else place)
            origins[kernel] = None if place is None else ours[place]
    heirs: dict[int | None, list[int]] = {}
    for kernel in range(len(target)):
        heirs.setdefault(origins.get(target.primaries.get(kernel, kernel)), []).append(kernel)
    return heirs


def _paired_stretches(source: ProfileStep, target: ProfileStep) -> list[tuple[list[int], list[int]]]:
    """Detected layers and the stages between them keep a long repetitive step from slipping out of line."""
    (our_labels, ours), (their_labels, theirs) = _stretches(source), _stretches(target)
    if our_labels == their_labels:
        return list(zip(ours, theirs, strict=True))
    pairs: list[tuple[list[int], list[int]]] = []
    for tag, i, i_end, j, j_end in SequenceMatcher(None, our_labels, their_labels, autojunk=False).get_opcodes():
        if tag == "equal":
            pairs += zip(ours[i:i_end], theirs[j:j_end], strict=True)
        else:
            pairs.append(([k for run in ours[i:i_end] for k in run], [k for run in theirs[j:j_end] for k in run]))
    return pairs


def _stretches(step: ProfileStep) -> tuple[list[int], list[list[int]]]:
    """Each layer with the number of its kind, and each stretch between layers with -1."""
    layers = sorted((list(run), number) for number, kind in enumerate(find_layers(step)) for run in kind)
    owners = {kernel: position for position, (run, _) in enumerate(layers) for kernel in run}
    stretches: dict[tuple[int, bool], list[int]] = {}
    latest = -1
    for kernel in step.in_time_order.to_list():
        latest = max(latest, owners.get(kernel, -1))
        stretches.setdefault((owners.get(kernel, latest), kernel not in owners), []).append(kernel)
    keys = sorted(stretches)
    return [-1 if is_stage else layers[layer][1] for layer, is_stage in keys], [stretches[key] for key in keys]
