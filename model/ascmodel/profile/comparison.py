"""Two captures side by side: what got slower, and whether kernel time or idle time grew."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from ascmodel.i18n import tr
from ascmodel.profile.analysis import Analysis, analyse
from ascmodel.profile.breakdown import Part, Section
from ascmodel.profile.capture import Capture
from ascmodel.profile.detect.layers import find_layers
from ascmodel.profile.matching import pair_positions
from ascmodel.profile.metrics import Times, measure
from ascmodel.profile.progress import Progress, portion, unwatched
from ascmodel.profile.setup import Config
from ascmodel.profile.step import Step
from ascmodel.profile.units import duration

_NOTHING = Times(0, 0, 0, 0, 0)
_NOISE = 0.01


class Change(NamedTuple):
    name: str
    before: Times
    after: Times

    def growth(self, figure: str) -> int | None:
        """By how many nanoseconds a figure of `Times` grew."""
        before, after = getattr(self.before, figure), getattr(self.after, figure)
        return None if before is None or after is None else int(after - before)

    @property
    def measure(self) -> str:
        """The figure to judge it by: wall time where both sides have one."""
        return "kernel_sum" if self.growth("wall") is None else "wall"

    @property
    def ratio(self) -> float | None:
        before, growth = getattr(self.before, self.measure), self.growth(self.measure)
        return growth / before if before and growth is not None else None

    @property
    def cause(self) -> str:
        """Which time moved more: "kernel" or "idle". Empty when it hardly changed, or that cannot be told."""
        busy, idle = self.growth("busy"), self.growth("bubble")
        if busy is None or idle is None or abs(busy + idle) <= _NOISE * (self.before.wall or 0):
            return ""
        return "kernel" if (busy >= idle) == (busy + idle > 0) else "idle"


class Comparison(NamedTuple):
    before_step: str
    after_step: str
    total: Change
    nodes: list[Change]
    kinds: list[Change]
    """Both lists start with what grew most."""

    @property
    def verdict(self) -> str:
        total = self.total
        growth = total.growth(total.measure)
        if growth is None:
            return tr("The times of one capture are not known.")
        if total.measure != "wall":
            return tr("The kernel sum changed by {time}. Idle time is not known.", time=duration(growth, signed=True))
        if not total.cause:
            return tr("The step takes the same time, to within 1%.")
        times = {"time": duration(abs(growth)), "share": f"{abs(total.ratio or 0):.1%}"}
        times |= {
            "busy": duration(total.growth("busy"), signed=True),
            "idle": duration(total.growth("bubble"), signed=True),
        }
        if growth > 0:
            return tr("The step is {time} ({share}) slower: kernel time {busy}, idle time {idle}.", **times)
        return tr("The step is {time} ({share}) faster: kernel time {busy}, idle time {idle}.", **times)


def compare(
    before: Capture,
    after: Capture,
    config: Config | None = None,
    steps: tuple[str | None, str | None] = (None, None),
    progress: Progress = unwatched,
) -> Comparison:
    """A config may be written for either capture: it is carried over to the other kernel by kernel."""
    old = analyse(before, config, steps[0], portion(progress, 0, 0.4))
    new = analyse(after, config, steps[1], portion(progress, 0.4, 0.8))
    if config is None:
        parts = _times(old), _times(new)
    elif _misfit(new) < _misfit(old):
        parts = _carried(new, old.step), _times(new)
    else:
        parts = _times(old), _carried(old, new.step)
    kinds = [{k.kind: Times(k.kernel_count, None, None, k.kernel_sum, None) for k in side.kinds} for side in (old, new)]
    return Comparison(old.step.id, new.step.id, Change("", old.totals, new.totals), _changes(*parts), _changes(*kinds))


def _times(analysis: Analysis) -> dict[str, Times]:
    return _by_path((part, figures.times) for part, figures in analysis.figures.items())


def _by_path(parts: Iterable[tuple[Part, Times]]) -> dict[str, Times]:
    times: dict[str, Times] = {}
    for part, measured in parts:
        times[f"{part.path} #{len(times)}" if part.path in times else part.path] = measured
    return times


def _changes(before: dict[str, Times], after: dict[str, Times]) -> list[Change]:
    changes = [Change(name, before.get(name, _NOTHING), after.get(name, _NOTHING)) for name in before | after]
    return sorted(changes, key=lambda change: -(change.growth(change.measure) or 0))


def _misfit(analysis: Analysis) -> int:
    """How many signs there are that the config was written for another step."""
    view, step = analysis.breakdown.outline, analysis.step
    listed = [*(site.node.own for site in view.sites()), *(instance.kernels for instance in view.trace_instances)]
    dangling = sum(len(kernels) - len(step.existing(kernels)) for kernels in listed)
    unmatched = sum(list(run.values()).count(None) for runs in analysis.breakdown.counterparts.values() for run in runs)
    entries = [entry for site in view.sites() for entry in site.node.kernels if entry.name]
    misnamed = sum(entry.name != step.ops[at] for entry in entries for at in step.existing([entry.index or 0]))
    return dangling + unmatched + misnamed + len(analysis.coverage.uncovered)


def _carried(source: Analysis, step: Step) -> dict[str, Times]:
    """The source's parts, measured on the kernels of another step that do the same work."""
    heirs = _heirs(source.step, step)
    parts = [
        replace(part, runs=[sorted(heir for kernel in run for heir in heirs.get(kernel, ())) for run in part.runs])
        for part in source.breakdown.parts
    ]
    if orphans := heirs.get(None):
        parts.append(Part(tr("(no counterpart)"), tr("(no counterpart)"), Section.UNOWNED, [sorted(orphans)], [""]))
    return _by_path((part, figures.times) for part, figures in zip(parts, measure(step, parts)[1], strict=True))


def _heirs(source: Step, target: Step) -> dict[int | None, list[int]]:
    """For each kernel of the source, those of the target that take its place. New ones follow a neighbour."""
    if (source.kinds, source.streams) == (target.kinds, target.streams):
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


def _paired_stretches(source: Step, target: Step) -> list[tuple[list[int], list[int]]]:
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


def _stretches(step: Step) -> tuple[list[int], list[list[int]]]:
    """Each layer with the number of its kind, and each stretch between layers with -1."""
    layers = sorted((run, number) for number, kind in enumerate(find_layers(step)) for run in kind)
    owners = {kernel: position for position, (run, _) in enumerate(layers) for kernel in run}
    stretches: dict[tuple[int, bool], list[int]] = {}
    latest = -1
    for kernel in step.in_time_order:
        latest = max(latest, owners.get(kernel, -1))
        stretches.setdefault((owners.get(kernel, latest), kernel not in owners), []).append(kernel)
    keys = sorted(stretches)
    return [-1 if is_stage else layers[layer][1] for layer, is_stage in keys], [stretches[key] for key in keys]
