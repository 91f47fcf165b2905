"""The alternatives that the scheduler made for a kernel, each with its use of UB."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.lifting import with_lifted_schedule
from ascmodel.formats.dump_folder import read_folder
from ascmodel.progress import Progress, unwatched
from ascmodel.schedule.names import position_of
from ascmodel.schedule.tiles import cuts_of
from ascmodel.schedule.ub import UbUse, ub_use

_FINAL_STAGE = "AutoFuseAfterOptimize"


class Candidate:
    """Any graph, seen as a schedule."""

    def __init__(self, analysis: Analysis, file: Path | None = None) -> None:
        self.analysis, self.file = with_lifted_schedule(analysis), file
        self.header = self.analysis.graph.header
        self.position = position_of(self.header.name)
        self.cuts = cuts_of(self.header)

    @cached_property
    def ub(self) -> UbUse | None:
        return None if self.header.fused else ub_use(self.analysis)

    @cached_property
    def symbols(self) -> list[str]:
        """Those on which the loops or the use of UB depend."""
        sizes = [*map(self.header.size, self.header.nest), *([self.ub.bytes] if self.ub else [])]
        return sorted({name for size in sizes for name in size.symbols})

    @property
    def is_scheduled(self) -> bool:
        return bool(self.cuts or self.header.schedule or self.ub)


def candidates_in(folder: Path, progress: Progress = unwatched) -> Iterator[Candidate]:
    """Those that a compile kept, in a dump folder."""
    stages = [stage for stage in read_folder(folder).stages() if stage.name == _FINAL_STAGE]
    for done, stage in enumerate(stages):
        progress(done / len(stages))
        if (document := stage.load()).graphs and (candidate := Candidate(document.analysis(), stage.files[0])).position:
            yield candidate
