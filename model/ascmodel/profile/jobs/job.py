"""One step on every rank of a job."""

import os
from collections import Counter
from functools import cached_property
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from msgspec import Struct

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascmodel.names import some
from ascmodel.profile.jobs.discovery import RankFolder, find_ranks, optional_json
from ascmodel.profile.jobs.totals import Collectives, RankTotals, rank_totals
from ascmodel.profile.readers.archives import CaptureSource, source_of
from ascmodel.profile.readers.log import FileFindings
from ascmodel.profile.time_split import TimeSplit
from ascmodel.profile.units import natural
from ascmodel.progress import Progress, portion, unwatched

_SLOWER = 1.1
_MOST_AT_ONCE = 6
"""Each holds a rank's rows, and polars spreads each over every core. One more than the cores fills their pauses."""


class RankTimes(NamedTuple):
    rank: int
    stage: int | None
    """Its pipeline stage, if the job has several and says so."""
    split: TimeSplit
    has_kernels: bool


class CollectiveWait(NamedTuple):
    """The ranks of a collective end together, so the one on which it is shortest came last."""

    name: str
    late: int
    waiting: int
    """The rank that waited longest."""
    time: float
    ranks: list[int]


class JobTotals(Struct, frozen=True):
    """Every step of a job, as read."""

    source: CaptureSource
    folders: list[RankFolder]
    totals: list[RankTotals]
    stages: list[int | None]
    findings: list[Finding]

    def at_step(self, step: str | int | None = None) -> "Job":
        """By default the step of middle length, among those that most ranks have."""
        counts = Counter(id for totals in self.totals for id in totals.splits)
        steps = sorted(counts, key=natural)
        if step is not None and str(step) not in counts:
            message = tr("There is no step {step}. The steps are: {known}", step=step, known=some(steps, 12))
            raise InputError(message, self.source.path)
        usual = [id for id in steps if counts[id] == max(counts.values())]
        lengths = {id: max(each.splits[id].total for each in self.totals if id in each.splits) for id in usual}
        chosen = median_low((length, id) for id, length in lengths.items())[1] if step is None else str(step)
        ranks, collectives, absent = [], {}, []
        for folder, totals, stage in zip(self.folders, self.totals, self.stages, strict=True):
            if chosen in totals.splits:
                ranks.append(RankTimes(folder.rank, stage, totals.splits[chosen], folder.has_kernels))
                collectives[folder.rank] = totals.collectives.get(chosen, {})
            else:
                absent.append(folder.rank)
        log = FileFindings(self.source.path)
        if absent:
            log.add("missing-rank", tr("Rank {ranks} has no times for step {step}.", ranks=some(absent), step=chosen))
        return Job(self.source.path, chosen, steps, ranks, _waits(collectives), self.findings + log.finish())


class Job(Struct, frozen=True, dict=True):
    path: Path
    step: str
    steps: list[str]
    ranks: list[RankTimes]
    waits: list[CollectiveWait]
    """The longest first."""
    findings: list[Finding]

    @property
    def slow_ranks(self) -> list[RankTimes]:
        """All ranks take about as long, since they wait for each other. The slow ones compute longer."""
        usual = median_low(rank.split.compute for rank in self.ranks)
        return [rank for rank in self.ranks if rank.split.compute > _SLOWER * usual]

    @property
    def slow_stage(self) -> int | None:
        """The pipeline stage of the slowest rank, if all of that stage is slow."""
        slow = self.slow_ranks
        stage = max(slow, key=lambda rank: rank.split.compute).stage if slow else None
        return stage if all(rank in slow for rank in self.ranks if rank.stage == stage) else None

    @property
    def busiest(self) -> int | None:
        """Of the ranks that have kernels, the one that computes longest."""
        usable = [rank for rank in self.ranks if rank.has_kernels]
        return max(usable, key=lambda rank: rank.split.compute).rank if usable else None

    @cached_property
    def delays(self) -> dict[int, float]:
        """For each rank, how long the collectives that it came last to were kept waiting."""
        delays = {rank.rank: 0.0 for rank in self.ranks}
        for wait in self.waits:
            delays[wait.late] += wait.time
        return delays


def read_job(path: str | Path | CaptureSource, progress: Progress = unwatched, least: int = 1) -> JobTotals | None:
    """None unless the folder or archive holds at least so many ranks."""
    source = path if isinstance(path, CaptureSource) else source_of(path, portion(progress, 0, 0.3))
    log = FileFindings(source.path)
    with source.blamed():
        if not (folders := find_ranks(source.real, log, least)):
            return None
        from concurrent.futures import ThreadPoolExecutor

        totals = []
        pool = ThreadPoolExecutor(min((os.cpu_count() or 1) + 1, _MOST_AT_ONCE))
        try:
            for each in pool.map(rank_totals, folders):
                totals.append(each)
                progress(0.3 + 0.7 * len(totals) / len(folders))
        finally:
            pool.shutdown(cancel_futures=True)
        findings = source.placed([finding for each in totals for finding in each.findings] + log.finish())
        if not any(each.splits for each in totals):
            cause = findings[0] if findings else Finding("", Severity.ERROR, "")
            message = f"{tr('No rank has usable times.')} {cause.message}".strip()
            raise InputError(message, cause.place.file, cause.place.line)
    return JobTotals(source, folders, totals, list(map(_stage, folders)), findings)


def _stage(rank: RankFolder) -> int | None:
    metadata = optional_json(rank.file("profiler_metadata.json"))
    groups = metadata.get("parallel_group_info")
    for group in groups.values() if isinstance(groups, dict) else ():
        match group:
            case {"group_name": "pp", "global_ranks": [_, _, *_] as members} if rank.rank in members:
                return list(members).index(rank.rank)
    match metadata.get("distributed_args"):
        case {"pipeline_model_parallel_size": int(stages), "world_size": int(size)} if 1 < stages <= size:
            return rank.rank // (size // stages)
    return None


def _waits(ranks: dict[int, Collectives]) -> list[CollectiveWait]:
    # A name holds only the last digits of its group, so it serves alone only if a rank gives no more.
    has_groups = all(group for collectives in ranks.values() for _, group in collectives)
    members: dict[tuple[str, str], list[tuple[float, int]]] = {}
    for rank, collectives in ranks.items():
        for (name, group), time in collectives.items():
            members.setdefault((name, group * has_groups), []).append((time, rank))
    waits = [
        CollectiveWait(name, min(times)[1], max(times)[1], max(times)[0] - min(times)[0], [rank for _, rank in times])
        for (name, _), times in members.items()
        if min(times)[0] < max(times)[0]
    ]
    return sorted(waits, key=lambda wait: -wait.time)
