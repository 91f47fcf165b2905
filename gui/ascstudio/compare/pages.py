"""What the compare view shows, prepared off the GUI thread."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from ascmodel.diff import GraphDiff, compare_documents
from ascmodel.diff.digest import Digest, digest
from ascmodel.diff.gaps import Form
from ascmodel.diff.union import Places, Union
from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Severity, worst_first
from ascmodel.formats.dump_check import DumpCheck
from ascmodel.formats.dump_folder import Stage, read_folder
from ascmodel.i18n import tr
from ascmodel.progress import Progress
from ascstudio.widgets.labels import describe

CACHED_STAGES = 8
MAX_WARNINGS = 3


class Side(Struct, frozen=True):
    title: str
    document: Document
    findings: Sequence[Finding] = ()


class Page(Struct, frozen=True):
    diff: GraphDiff
    union: Union
    digest: Digest


class Shown(Struct, frozen=True):
    old: Side | None
    """None for a stage that has none before it."""
    new: Side
    pages: list[Page]
    """One for each pair of graphs."""
    caveats: list[str]

    @property
    def first_page(self) -> int:
        """That of the worst finding; else the first that differs, and one that computes before a fused wrapper."""
        worst = self.new.findings[0].place.graph if self.new.findings else None
        graphs = ((page.diff, page.diff.new.graph) for page in self.pages)
        ranks = [(graph.name != worst, not diff, graph.header.fused) for diff, graph in graphs]
        return ranks.index(min(ranks))


def compare(
    old: Side | None, new: Side, progress: Progress, places_of: Callable[[int], Places | None] = lambda _: None
) -> Shown:
    base = old or new
    comparison = compare_documents(base.document, new.document)
    if not comparison.diffs:
        raise InputError(tr("Neither side holds a graph."))
    pages = []
    for position, diff in enumerate(comparison.diffs):
        progress(position / len(comparison.diffs))
        pages.append(Page(diff, Union(diff, places_of(position)), digest(diff)))
    notices = (notice for side in (base, new) for notice in side.document.notices)
    warnings = dict.fromkeys(notice.message for notice in notices if notice.severity is not Severity.INFO)
    # Made-up axes must not pass for the compiler's.
    form = Form.of(new.document, 0) if new.document.graphs else Form()
    made_up = () if form.has_axis_table else form.lacks
    return Shown(old, new, pages, [*list(warnings)[:MAX_WARNINGS], *made_up, *(comparison.caveats() if old else ())])


class Stepper:
    """A dump folder. Remembers the last few stages, and where the nodes of each compile were drawn."""

    def __init__(self, path: Path, progress: Progress) -> None:
        """The first stage is prepared at once, so that it appears together with the tree."""
        self.folder = read_folder(path, progress)
        self._places: dict[tuple[Stage, int], Places] = {}
        self._progress = progress
        self._side = lru_cache(CACHED_STAGES)(self._read)
        self.check = DumpCheck(self.folder)
        self.first = self.check.cause(progress) or self.folder.stages()[0]
        """The stage that shows why a compile failed, if there is one."""
        self._ready: dict[Stage, Shown] = {}
        with suppress(InputError):
            self._ready[self.first] = self.prepare(self.first, self.first.before, progress)

    def take_ready(self, stage: Stage) -> Shown | None:
        return self._ready.pop(stage, None)

    def prepare(self, stage: Stage, before: Stage | None, progress: Progress) -> Shown:
        self._progress, caveats = progress, [stage.caveat]
        new, old = self._side(stage), None
        try:
            old = self._side(before) if before else None
        except InputError as error:
            caveats.append(tr("The stage to compare with cannot be read. {cause}", cause=describe(error)))
        shown = compare(old, new, progress, lambda position: self._places.setdefault((stage.origin, position), {}))
        shown.caveats[:0] = filter(None, caveats)
        return shown

    def _read(self, stage: Stage) -> Side:
        document = self.check.load(stage, self._progress)
        return Side(stage.name, document, worst_first(self.check.findings(stage, document)))
