"""What is really wrong in a folder of compiler dumps, and which stage shows it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from ascmodel.compiling.stages import GIVEN_STAGES
from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.files import head_bytes
from ascmodel.findings import Finding, Place, Severity, has_errors
from ascmodel.formats.dump_folder import Branch, Stage
from ascmodel.formats.dump_home import COMPILE_LOG, home_of, soc_beside
from ascmodel.i18n import tr
from ascmodel.overwriting import is_signed
from ascmodel.progress import Progress, unwatched

_STOPS_THE_COMPILER = frozenset({"op-unsupported", "dtype-unsupported", "list-lengths", "invalid-size"})
"""All that can be held against a graph that the compiler has rewritten: the other checks are for authors."""
_OF_MEMORY = frozenset({"output-dtype", "pin-dtype", "index-gap"})
"""The compiler leaves the dtypes and indices of the buffers between graphs unset."""
_AFTER_THE_DUMPS = "compile-buffer-dtype"
"""Only the code generator minds this, and the dumps do not show whether it was called."""
_LAST_STAGE = "AutoFuseAfterOptimize"
_MOST_OPENED = 24


class DumpCheck:
    def __init__(self, root: Branch, soc: str | None = None, release: str | None = None) -> None:
        """`soc` overrides what the scripts beside the dumps say."""
        self._stages, self._soc, self._release = root.stages(), soc, release
        self._names: dict[Path, set[str]] = {}
        for stage in self._stages:
            self._names.setdefault(stage.folder, set()).add(stage.name)
        self._soc_in = cache(soc_beside)

    def load(self, stage: Stage, progress: Progress = unwatched) -> Document:
        """With the SoC of its compile."""
        document, names = stage.load(progress, self._soc_in), self._names[stage.folder]
        document.swap("soc", self._soc or document.soc or self._soc_in(stage.folder))
        document.swap("release", self._release or document.release)
        if stage.graph:
            document.is_inner = "AfterPreProcess" in names or (
                "BaseFusedGraph" in names and "AfterDeserialize" not in names
            )
        return document

    def findings(self, stage: Stage, document: Document) -> list[Finding]:
        """The errors and warnings of a stage, whose document comes from `load`."""
        if not stage.graph:
            found = [*document.notices, *document.graph_findings()]
        elif stage.name in GIVEN_STAGES:
            found = [each for each in document.graph_findings() if each.code not in _OF_MEMORY]
        else:
            found = [each for each in document.graph_findings() if each.code in _STOPS_THE_COMPILER]
        return [each for each in found if each.severity is not Severity.INFO and each.code != _AFTER_THE_DUMPS]

    def cause(self, progress: Progress = unwatched) -> Stage | None:
        """The first stage with an error, among the first few that hold what the compiler was given.

        Where every compile ended, nothing is opened.
        """
        if all(self._has_ended(stage) for stage in self._stages if stage.graph):
            return None
        given = sorted(self._given(), key=lambda stage: (not stage.graph, self._has_ended(stage)))
        for stage in given[:_MOST_OPENED]:
            with suppress(InputError):
                if has_errors(self.findings(stage, self.load(stage, progress))):
                    return stage
        return None

    def all_findings(self, progress: Progress = unwatched) -> list[Finding]:
        """Each once, in the first file that shows it."""
        found: dict[object, Finding] = {}
        given = self._given()
        for position, stage in enumerate(given):
            progress(position / len(given))
            for each in self._findings_in_file(stage):
                place = each.place
                found.setdefault((home_of(stage.folder), each.code, place.graph, place.node, each.message), each)
        with_errors = {key[0] for key, each in found.items() if isinstance(key, tuple) and has_errors([each])}
        last = {stage.folder: stage for stage in self._stages if stage.graph}
        unexplained = (stage for folder, stage in last.items() if home_of(folder) not in with_errors)
        return [*found.values(), *(each for stage in unexplained for each in self._failure(stage))]

    def _given(self) -> list[Stage]:
        """Of a graph that was dumped twice as it was given, the second time has no dangling nodes."""
        twice = {stage.before for stage in self._stages if stage.name in GIVEN_STAGES}
        given = (stage for stage in self._stages if not stage.graph or stage.name in GIVEN_STAGES)
        return [stage for stage in given if stage not in twice or stage.name not in GIVEN_STAGES]

    def _has_ended(self, stage: Stage) -> bool:
        return _LAST_STAGE in self._names[stage.folder]

    def _findings_in_file(self, stage: Stage) -> list[Finding]:
        try:
            found = self.findings(stage, self.load(stage))
        except InputError as error:
            found = [Finding("unreadable", Severity.WARNING, error.message, Place(line=error.line))]
        return [each.in_file(str(stage.files[0])) for each in found]

    def _failure(self, last: Stage) -> Iterator[Finding]:
        """A compile that failed though its graphs have no error."""
        log = home_of(last.folder) / COMPILE_LOG
        lines = head_bytes(log).decode(errors="replace").splitlines() if log.is_file() and is_signed(log) else []
        if len(lines) > 1 and lines[1] != "Result: compiled":
            yield Finding("compile-failed", Severity.ERROR, lines[1].removeprefix("Result: "), Place(str(log)))
        elif last.at_failure or (GIVEN_STAGES[0] in self._names[last.folder] and not self._has_ended(last)):
            message = tr(
                "The compile did not finish, and no rule explains why. The first [ERROR] line of its log has the cause."
            )
            yield Finding("compile-failed", Severity.ERROR, message, Place(str(last.files[0]), graph=last.graph))
