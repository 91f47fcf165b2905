"""One pass over all stages of a dump folder, for the marks in its tree."""

from collections.abc import MutableMapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ascmodel.diff import compare_documents
from ascmodel.errors import InputError
from ascmodel.formats.dump_folder import Branch, Stage
from ascmodel.progress import Progress

_CACHED_STAGES = 8


class StageMark(NamedTuple):
    added: int = 0
    removed: int = 0
    changed: int = 0
    """Nodes. Where none changed, a changed axis table counts as one."""

    @property
    def is_unchanged(self) -> bool:
        return not (self.added or self.removed or self.changed)


def survey(folder: Branch, marks: MutableMapping[Stage, StageMark], progress: Progress) -> None:
    """Fills `marks` as it goes. A stage gets none if it, or the one before it, cannot be read."""
    stages = [(stage.before, stage) for stage in folder.stages() if stage.before]
    done = 0.0
    load = lru_cache(_CACHED_STAGES)(lambda stage: stage.load(lambda _: progress(done)))
    for position, (before, stage) in enumerate(stages):
        progress(done := position / len(stages))
        with suppress(InputError):
            diffs = compare_documents(load(before), load(stage)).diffs
            counts = ((len(diff.added), len(diff.removed), len(diff.changed) or bool(diff.axes)) for diff in diffs)
            marks[stage] = StageMark(*map(sum, zip(*counts, strict=True)))
