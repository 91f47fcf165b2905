"""Plain conclusions about a step, a comparison or a job, ranked by the time at stake."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ascmodel.findings import Severity

_MOST = 6
_LEAST_SHARE = 0.01


class Advice(NamedTuple):
    code: str
    time: float
    """At stake, in nanoseconds."""
    text: str
    kernels: Sequence[int] = ()
    chain: int | None = None
    """The place of the chain that it is about, among the step's chains."""
    rank: int | None = None

    @property
    def severity(self) -> Severity:
        """Kernels that no part covers make the other figures wrong."""
        return Severity.ERROR if self.code == "coverage" else Severity.INFO


def ranked(advice: Iterable[Advice], whole: float) -> list[Advice]:
    """The few that matter most. What is under a hundredth of the whole does not."""
    kept = (each for each in advice if each.time > 0 and each.time >= _LEAST_SHARE * whole)
    return sorted(kept, key=lambda each: -each.time)[:_MOST]
