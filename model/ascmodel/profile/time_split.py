"""A time as the profiler splits it. Apart from the rest, since a job's totals are read without polars."""

from collections.abc import Iterable
from typing import NamedTuple


class TimeSplit(NamedTuple):
    """In nanoseconds."""

    compute: float = 0
    communication: float = 0
    overlapped: float = 0
    """The communication that ran while kernels computed."""
    idle: float = 0
    host_idle: float = 0
    """The idle time in which the host had not yet launched the next kernel. Only a database tells."""
    exchange: float = 0
    """The compute time of kernels that send tokens to experts on other ranks and fetch them back."""

    @property
    def exposed(self) -> float:
        return max(0, self.communication - self.overlapped)

    @property
    def total(self) -> float:
        return self.compute + self.exposed + self.idle


def summed(splits: Iterable[TimeSplit]) -> TimeSplit:
    return TimeSplit(*map(sum, zip(*splits, strict=True)))
