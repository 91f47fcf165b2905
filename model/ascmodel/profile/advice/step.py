"""Why a step takes the time that it does."""

from collections.abc import Iterator

import polars as pl

from ascmodel.i18n import mark, tr
from ascmodel.names import some
from ascmodel.profile.advice import Advice, ranked
from ascmodel.profile.advice.job import advise_on_job
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.columns import distinct_texts, packed, passing
from ascmodel.profile.jobs.job import Job
from ascmodel.profile.kernels.kinds import is_exchange
from ascmodel.profile.parts.breakdown import PartKind
from ascmodel.profile.time_split import TimeSplit
from ascmodel.profile.units import duration, percent

_NOTABLE_SHARE = 0.05
_SLOW_MATMUL, _GOOD_MATMUL = 0.4, 0.8
_LAYOUT_KINDS = ("TransData", "Transpose")
_MOST_ALIKE = 2


def advise(analysis: StepAnalysis, job: Job | None = None) -> list[Advice]:
    """Kernels with no owner come first, since the parts' figures mean little until they have one."""
    whole, split = analysis.totals.extent, analysis.split
    if not whole:
        return []
    found = [*_chains(analysis), *_kernels(analysis, whole), *_outliers(analysis)]
    if split and (splits := analysis.step.splits) is not None:
        found += [*_communication(analysis, split, splits), *_idle(analysis, split, splits["idle"])]
    if job:
        found += [advice for advice in advise_on_job(job) if advice.code != "late-rank"]
    uncovered, by_time = analysis.coverage.uncovered, analysis.coverage.by_time
    text = tr("{count:,} kernels have no owner, so the parts do not cover the step.", count=len(uncovered))
    lost = (analysis.totals.kernel_sum or 0) * (1 - (1 if by_time is None else by_time))
    return [Advice("coverage", lost, text, uncovered)] * bool(uncovered) + ranked(found, whole)


def _where(analysis: StepAnalysis, time_of: str) -> str:
    """The top parts that hold most of one field of the split."""
    times = {root: getattr(analysis.figures[root].split, time_of) for root in analysis.breakdown.roots}
    roots = sorted(times, key=times.__getitem__, reverse=True)[:2]
    named = [f"{root.name} ({duration(times[root])})" for root in roots if times[root] >= 0.2 * sum(times.values())]
    return " " + tr("The largest share is in {parts}.", parts=", ".join(named)) if named and len(times) > 1 else ""


def _amount(time: float, whole: float) -> dict[str, str]:
    return {"time": duration(time), "share": percent(time / whole)}


def _communication(analysis: StepAnalysis, split: TimeSplit, splits: pl.DataFrame) -> Iterator[Advice]:
    if split.exposed >= _NOTABLE_SHARE * split.total:
        text = tr(
            "Communication that no computing hides takes {time} ({share}).", **_amount(split.exposed, split.total)
        )
        hint = tr("It includes waiting for other ranks: compare the ranks before you tune the links.")
        kernels = packed(analysis.step.table["communication"].arg_true())
        yield Advice("communication", split.exposed, f"{text}{_where(analysis, 'exposed')} {hint}", kernels)
    if split.exchange >= _NOTABLE_SHARE * split.total:
        text = tr(
            "Sending tokens to experts and back takes {time} ({share}). The profiler counts it as compute, but it is "
            "communication and includes waiting: look at the balance of the experts.",
            **_amount(split.exchange, split.total),
        )
        yield Advice("expert-exchange", split.exchange, text, packed((splits["exchange"] > 0).arg_true()))


def _idle(analysis: StepAnalysis, split: TimeSplit, gaps: pl.Series) -> Iterator[Advice]:
    if split.idle < _NOTABLE_SHARE * split.total:
        return
    text = tr("No kernel runs for {time} ({share}).", **_amount(split.idle, split.total)) + _where(analysis, "idle")
    if not analysis.step.knows_launches:
        hint = tr("The host may be launching too slowly. The profiler's database would tell.")
    elif 2 * split.host_idle > split.idle:
        hint = tr(
            "For {time} of it the device waits for the host: launch fewer kernels, by graph mode or by fusing.",
            time=duration(split.host_idle),
        )
    else:
        hint = tr("Only {time} of it is the host's: look at waits between streams.", time=duration(split.host_idle))
    usual = split.idle / max(1, int((gaps > 0).sum()))
    yield Advice("idle", split.idle, f"{text} {hint}", packed((gaps >= usual / 2).arg_true()))


def _chains(analysis: StepAnalysis) -> Iterator[Advice]:
    for place, chain in enumerate(analysis.chains[:_MOST_ALIKE]):
        text = tr(
            "Fusing {chain} could save up to {saving}: its {count:,} kernels take {time}, and the device waits {idle} "
            "between them.",
            chain=chain.title,
            saving=duration(chain.saving),
            count=len(chain.kernels),
            time=duration(chain.time),
            idle=duration(chain.idle),
        )
        yield Advice("fusion", chain.saving, text, chain.kernels, chain=place)


def _kernels(analysis: StepAnalysis, whole: int) -> Iterator[Advice]:
    table = analysis.step.table
    for code, condition, text in (
        (
            "ai-cpu",
            table["core"] == "AI_CPU",
            mark(
                "Kernels on the slow AI CPU take {time} ({share}): {kinds}. "
                "Another data type or operator may run on the AI Core."
            ),
        ),
        (
            "layout",
            passing(table["kind"], lambda kind: kind.startswith(_LAYOUT_KINDS)),
            mark("Merely changing the layout of data takes {time} ({share}): {kinds}."),
        ),
    ):
        if (matches := condition & ~table["communication"]).any():
            kinds, time = (
                distinct_texts(table["kind"].filter(matches))[:3],
                int(table["duration"].filter(matches).sum()),
            )
            text = tr(text, kinds=", ".join(kinds), **_amount(time, whole))
            yield Advice(code, time, text, packed(matches.arg_true()))
    found: list[Advice] = []
    is_serial = analysis.totals.busy in (None, analysis.totals.kernel_sum)
    for group in analysis.groups[:20]:
        if table["communication"][group.kernels[0]] or group.core == "AI_CPU" or is_exchange(group.kind):
            continue
        # Kernels on several streams may overlap, and then their sum is more than their part of the step.
        busy = (group.time or 0) if is_serial else (analysis.step.split_of(group.kernels) or TimeSplit()).compute
        name = f"{group.kind} [{some(filter(None, group.inputs.split(';')), 2, '; ')}]" if group.inputs else group.kind
        text = tr("{name} takes {time} ({share}).", name=name, **_amount(busy, whole))
        if group.of_peak is not None:
            text += " " + tr("It reaches {share} of the chip's peak.", share=percent(group.of_peak))
        if group.bounds:
            text += " " + tr("It is bound by: {pipes}.", pipes=group.bound_text)
        elif group.ratios:
            text += " " + tr("No pipe is at its limit, so other shapes or another tiling may help.")
        elif not found:
            text += " " + tr("It is the longest group of kernels. With pipe counters, the capture would tell why.")
        # What is at stake is the time in which the busiest pipe rests.
        is_slow = group.of_peak is not None and group.of_peak < _SLOW_MATMUL and not group.bounds
        used = (group.of_peak or 0) / _GOOD_MATMUL if is_slow else max(group.ratios.values(), default=0)
        found += [Advice("kernel", busy * (1 - used), text, group.kernels)] if group.ratios or not found else []
    yield from ranked(found, whole)[:_MOST_ALIKE]


def _outliers(analysis: StepAnalysis) -> Iterator[Advice]:
    for part in analysis.breakdown.roots:
        spread = analysis.figures[part].spread
        slow = {run: time for run, time in spread.outliers.items() if time > spread.median} if spread else {}
        if spread and slow and part.section is PartKind.LAYER:
            excess, worst = sum(slow.values()) - len(slow) * spread.median, max(slow, key=slow.__getitem__)
            text = tr(
                "{name} takes {time}, and such a layer usually {usual}. Slow layers: {count}, costing {excess}.",
                name=part.labels[worst],
                time=duration(slow[worst]),
                usual=duration(spread.median),
                count=len(slow),
                excess=duration(excess),
            )
            yield Advice("outlier", excess, text, [kernel for run in slow for kernel in part.runs[run]])
