"""Captures and jobs by path, each read once."""

from pathlib import Path

from ascmodel.profile.capture import Capture, read_capture
from ascmodel.profile.jobs.job import Job, JobTotals, read_job
from ascmodel.profile.readers.archives import CaptureSource, source_of
from ascmodel.progress import Progress, portion, unwatched

_KEPT = 3


class CaptureCache:
    """The latest few stay in memory. A thread that was cancelled may still be using it, so it is only ever swapped."""

    def __init__(self) -> None:
        self._jobs: dict[str, tuple[CaptureSource, JobTotals | None]] = {}
        self._captures: dict[tuple[str, int | None, str | None], Capture] = {}

    def forget(self, path: str) -> None:
        self._jobs = {key: job for key, job in self._jobs.items() if key != path}
        self._captures = {key: capture for key, capture in self._captures.items() if key[0] != path}

    def holds(self, path: str | None) -> bool:
        return any(key[0] == path for key in self._captures)

    def job(self, path: str | Path, step: str | None = None, progress: Progress = unwatched) -> Job | None:
        """At that step if the job has it. None if the path holds a single capture."""
        if not (entry := self._jobs.get(str(path))):
            source = source_of(path, portion(progress, 0, 0.3))
            entry = source, read_job(source, progress, least=2)
            self._jobs = dict([*self._jobs.items(), (str(path), entry)][-_KEPT:])
        totals = entry[1]
        return totals.at_step(step if any(step in each.splits for each in totals.totals) else None) if totals else None

    def capture(
        self, path: str | Path, rank: int | None = None, device: str | None = None, progress: Progress = unwatched
    ) -> Capture:
        """Of a job, by default the rank that computes longest."""
        if rank is None and (job := self.job(path, None, portion(progress, 0, 0.3))):
            rank = job.busiest
        key = (str(path), rank, device)
        capture = self._captures.get(key) or read_capture(path, portion(progress, 0.3, 1), device=device, rank=rank)
        others = [entry for entry in self._captures.items() if entry[0] != key]
        self._captures = dict([*others, (key, capture)][-_KEPT:])
        return capture

    def counterpart(self, path: str | Path, of: Capture, progress: Progress = unwatched) -> Capture:
        """The capture to compare with: the same rank and device, where it has them."""
        job = self.job(path, None, portion(progress, 0, 0.3))
        has_rank = job and any(rank.rank == of.rank and rank.has_kernels for rank in job.ranks)
        capture = self.capture(path, rank := of.rank if has_rank else None, None, progress)
        is_other = of.device in capture.devices and of.device != capture.device
        return self.capture(path, rank, of.device, progress) if is_other else capture
