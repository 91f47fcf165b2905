"""The alternatives that the scheduler made for a kernel, each with its use of UB."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.lifting import with_lifted_schedule
from ascmodel.document.document import Document
from ascmodel.formats.dump_folder import read_folder
from ascmodel.formats.dump_home import is_dump
from ascmodel.ir.vectors import AXES, LOOP_AXIS, field_of, number, numbers
from ascmodel.progress import Progress, unwatched
from ascmodel.schedule.loops import axis_tree, loop_nest
from ascmodel.schedule.names import position_of
from ascmodel.schedule.tiles import cuts_of
from ascmodel.schedule.ub import ub_use

_FINAL_STAGE = "AutoFuseAfterOptimize"


class Candidate:
    """Any graph, seen as a schedule."""

    def __init__(self, analysis: Analysis, file: Path | None = None) -> None:
        self.analysis, self.file = with_lifted_schedule(analysis), file
        self.header = self.analysis.graph.header
        self.position = position_of(self.header.name)
        self.cuts = cuts_of(self.header)
        self.ub = ub_use(self.analysis) if self.header.schedule or self.header.graph_type else None
        self.loops = [] if self.header.fused else list(loop_nest(self.analysis))
        self.axes = list(axis_tree(self.header))
        kept = [self.analysis.kept(entry.node_id) for entry in self.loops if entry.node_id is not None]
        votes = Counter(axis for each in kept if (axis := number(each, LOOP_AXIS)) >= 0)
        self.loop_axis = votes.most_common(1)[0][0] if votes else None
        """That of most nodes."""
        self.vectorised = {axis for each in kept for axis in numbers(each, field_of(0, AXES))} & set(self.header.nest)

    @cached_property
    def symbols(self) -> list[str]:
        """Those on which the loops or the use of UB depend."""
        sizes = [
            *map(self.header.size, self.header.nest),
            *(cut.whole.size for cut in self.cuts),
            *([self.ub.bytes] if self.ub else []),
        ]
        return sorted({name for size in sizes for name in size.symbols})

    @property
    def is_scheduled(self) -> bool:
        return bool(self.cuts or self.header.schedule or self.ub)


def candidates_in(folder: Path, progress: Progress = unwatched, beside: Path | None = None) -> Iterator[Candidate]:
    """Those that the compiles in a dump folder kept, or only the compile that dumped the file `beside`."""
    stages = read_folder(folder).stages()
    origins = {stage.origin for stage in stages if beside is None or beside.name in stage.file_names}
    finals = [stage for stage in stages if stage.name == _FINAL_STAGE and stage.origin in origins]
    compiles = {origin: at for at, origin in enumerate(dict.fromkeys(stage.origin for stage in finals))}
    finals.sort(key=lambda stage: (compiles[stage.origin], position_of(stage.graph) or ()))
    for done, stage in enumerate(finals):
        progress(done / len(finals))
        if (document := stage.load()).graphs and (candidate := Candidate(document.analysis(), stage.files[0])).position:
            yield candidate


def candidates_of(document: Document, progress: Progress = unwatched) -> list[Candidate]:
    """The document's siblings if it is a stage of a dump, and else its own scheduled graphs."""
    path, found = document.path, []
    if path and is_dump(path):
        found = list(candidates_in(path.absolute().parent, progress, path))
    own = (Candidate(document.analysis(index)) for index in range(len(document.graphs)))
    return found or [each for each in own if each.is_scheduled]
