"""Which rank or pipeline stage holds a job back."""

from collections.abc import Iterator
from statistics import mean, median_low

from ascmodel.i18n import tr
from ascmodel.names import some
from ascmodel.profile.advice import Advice, ranked
from ascmodel.profile.jobs.job import Job
from ascmodel.profile.units import duration

_MOST_WAITS = 2
_IDLE_FACTOR = 1.5


def advise_on_job(job: Job) -> list[Advice]:
    return ranked([*_imbalance(job), *_idle(job), *_waits(job)], max(rank.split.total for rank in job.ranks))


def _imbalance(job: Job) -> Iterator[Advice]:
    if not (slow := job.slow_ranks):
        return
    time, usual = (mean(r.split.compute for r in job.ranks if (r in slow) == side) for side in (True, False))
    figures = {"ranks": some(rank.rank for rank in slow), "time": duration(time), "usual": duration(usual)}
    if job.slow_stage is None:
        text = tr("Rank {ranks} computes for {time}, and the others for {usual}. They wait for it.", **figures)
    else:
        text = tr(
            "Pipeline stage {stage} (rank {ranks}) is the slow one: it computes for {time}, and the others for "
            "{usual}. Move layers out of it, or speed up what only it does.",
            stage=job.slow_stage,
            **figures,
        )
    shown = max(slow, key=lambda rank: (rank.has_kernels, rank.split.compute))
    yield Advice("slow-rank" if job.slow_stage is None else "slow-stage", time - usual, text, rank=shown.rank)


def _idle(job: Job) -> Iterator[Advice]:
    worst, usual = max(job.ranks, key=lambda rank: rank.split.idle), median_low(r.split.idle for r in job.ranks)
    if worst.split.idle > _IDLE_FACTOR * usual:
        text = tr(
            "Rank {rank} is idle for {time}, and most ranks for {usual}. Look at its host: data loading, CPU binding, "
            "garbage collection.",
            rank=worst.rank,
            time=duration(worst.split.idle),
            usual=duration(usual),
        )
        yield Advice("idle-rank", worst.split.idle - usual, text, rank=worst.rank)


def _waits(job: Job) -> Iterator[Advice]:
    for wait in job.waits[:_MOST_WAITS]:
        text = tr(
            "Rank {late} comes last to {name} and keeps rank {rank} waiting for {time}.",
            late=wait.late,
            name=wait.name,
            rank=wait.waiting,
            time=duration(wait.time),
        )
        yield Advice("late-rank", wait.time, text, rank=wait.late)
