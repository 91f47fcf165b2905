"""What made one step slower or faster than another."""

from collections.abc import Iterator

from ascmodel.i18n import tr
from ascmodel.profile.advice import Advice, ranked
from ascmodel.profile.comparison import StepComparison, TimeChange
from ascmodel.profile.units import duration

_MOST_ALIKE = 2


def advise_on_change(comparison: StepComparison) -> list[Advice]:
    """The kernels are those of the later step."""
    total = comparison.total
    paths = [change.name for change in comparison.nodes]
    leaves = [change for change in comparison.nodes if not any(path.startswith(f"{change.name}/") for path in paths)]
    found = [*_changes("part", leaves), *_changes("kernel", comparison.kinds)]
    if total.idle_growth is not None:
        exposed = total.after.exposed - total.before.exposed
        text = tr("Communication that no computing hides changed by {time}.", time=duration(exposed, signed=True))
        found.append(Advice("communication", abs(exposed), text, comparison.communication))
        text = tr("The time in which no kernel runs changed by {time}.", time=duration(total.idle_growth, signed=True))
        waiting = max(leaves, key=lambda change: (change.idle_growth or 0) * (total.idle_growth or 0))
        where = tr("The largest share is in {parts}.", parts=waiting.name)
        found.append(Advice("idle", abs(total.idle_growth), f"{text} {where}", waiting.kernels))
    return ranked(found, total.time(total.before) or 0)


def _changes(code: str, changes: list[TimeChange]) -> Iterator[Advice]:
    for change in sorted(changes, key=lambda change: -abs(change.growth or 0))[:_MOST_ALIKE]:
        before, after = change.before, change.after
        times = {"name": change.name, "before": duration(change.time(before)), "after": duration(change.time(after))}
        text = tr("{name} went from {before} to {after}.", **times)
        if before.kernel_count != after.kernel_count:
            counts = {"before": before.kernel_count, "after": after.kernel_count}
            text += " " + tr("Its number of kernels went from {before:,} to {after:,}.", **counts)
        yield Advice(code, abs(change.growth or 0), text, change.kernels)
