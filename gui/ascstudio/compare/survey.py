"""One pass over all stages of a dump folder, for the marks in its tree."""

from collections.abc import MutableMapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ascmodel.diff import compare_documents
from ascmodel.errors import InputError
from ascmodel.findings import Severity, worst_first
from ascmodel.formats.dump_check import DumpCheck
from ascmodel.formats.dump_folder import Branch, Stage
from ascmodel.progress import Progress
from ascstudio.compare.pages import CACHED_STAGES


class StageMark(NamedTuple):
    counts: tuple[int, ...] = ()
    """Added, removed and changed nodes. Where none changed, a changed axis table counts as one. Empty if not known."""
    severity: Severity | None = None
    """Of its worst finding."""

    @property
    def is_unchanged(self) -> bool:
        return bool(self.counts) and not any(self.counts)


def survey(folder: Branch, check: DumpCheck, marks: MutableMapping[Stage, StageMark], progress: Progress) -> None:
    """Fills `marks` as it goes."""
    stages, done = folder.stages(), 0.0
    load = lru_cache(CACHED_STAGES)(lambda stage: check.load(stage, lambda _: progress(done)))
    for position, stage in enumerate(stages):
        progress(done := position / len(stages))
        with suppress(InputError):
            findings = worst_first(check.findings(stage, load(stage)))
            marks[stage] = mark = StageMark(severity=findings[0].severity if findings else None)
            if stage.before:
                diffs = compare_documents(load(stage.before), load(stage)).diffs
                counts = ((len(it.added), len(it.removed), len(it.changed) or bool(it.axes)) for it in diffs)
                marks[stage] = mark._replace(counts=tuple(map(sum, zip(*counts, strict=True))))
