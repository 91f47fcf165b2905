"""What is made of each graph that the code has built: it is kept, merged with its twin, or left out with the reason."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from pathlib import Path

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity
from ascmodel.formats.cpp_reader.assembly import assemble
from ascmodel.formats.cpp_reader.toolchain.records import GraphRecord
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.ir.provenance import Provenance, SourceFile
from ascmodel.names import some

_MOST_NAMES = 8


class CppResults:
    def __init__(self) -> None:
        self.graphs: list[Graph] = []
        self.notices: dict[Finding, None] = {}
        self.uncalled: list[str] = []
        self._handed_to: Counter[str] = Counter()
        self._alike: defaultdict[Hashable, list[Graph]] = defaultdict(list)

    def note(self, code: str, severity: Severity, sentence: str, line: int | None) -> None:
        self.notices[Finding(code, severity, sentence, Place(line=line))] = None

    def take(self, record: GraphRecord) -> InputError | None:
        """Returns why it cannot be shown."""
        entry, *calls = record.callers
        names = {part for each in record.callers for part in (each, re.split(r"\.|::", each.partition("(")[0])[-1])}
        title = next((each for each in calls if each != entry and "(" in each), entry)
        title = re.sub(r"^[\w:]*::", "", title)
        try:
            if record.finish and not record.closed:
                record.finish()
                sentence = tr("Build() is never called. The graph is shown as if it were.")
                self.note("cpp-not-built", Severity.INFO, sentence, record.line)
            if record.error:
                return record.error
            if record.suspect and record.changed_at:
                return record.suspect.error()
            graph = assemble(record, Provenance(title, frozenset(names - {""}), record.line))
        except InputError as error:
            return error
        self._note_handing_over(record, graph.title)
        alike = self._alike[record.line, graph.name, graph.header.axes, len(graph.nodes)]
        if twin := next((each for each in alike if each == graph), None):
            twin.provenance = replace(twin.provenance, aliases=twin.provenance.aliases | graph.provenance.aliases)
        else:
            alike.append(graph)
            self.graphs.append(graph)
        return None

    def leave_out(self, record: GraphRecord, error: InputError) -> None:
        name = record.callers[-1] or (record.name if isinstance(record.name, str) else tr("The graph"))
        sentence = tr("{name} is left out. {reason}", name=name, reason=error.message)
        self.note("cpp-left-out", Severity.WARNING, sentence, error.line or record.line)

    def finish(self, text: str, path: Path | None, notices: Iterable[Finding]) -> list[Finding]:
        """Give each graph a title of its own. Returns all notices, by line."""
        self.graphs.sort(key=lambda graph: graph.provenance.line or 0)
        self._drop_suites()
        file, shared = SourceFile(text, tuple(self.uncalled), path), Counter(graph.title for graph in self.graphs)
        counts: Counter[str] = Counter()
        for graph in self.graphs:
            title = (
                graph.title if shared[graph.title] == 1 or graph.title == graph.name else f"{graph.title}: {graph.name}"
            )
            counts[title] += 1
            title += f" #{counts[title]}" * (counts[title] > 1)
            graph.provenance = replace(graph.provenance, title="" if title == graph.name else title, file=file)
        found = sorted([*self.notices, *notices], key=lambda each: each.place.line or 0)
        if self._handed_to:
            names = some((name for name, _ in self._handed_to.most_common()), _MOST_NAMES)
            sentence = tr("Graphs are shown as they are handed to code outside this file: {names}.", names=names)
            found.append(Finding("cpp-handed-over", Severity.INFO, sentence))
        return found

    def _drop_suites(self) -> None:
        """A test goes by its own name, unless two suites have one of that name."""
        tests = {
            graph.title: found[1]
            for graph in self.graphs
            if (found := re.fullmatch(r"\w+\.(\w+)", graph.provenance.title))
        }
        counts = Counter(tests.values())
        for graph in self.graphs:
            if graph.title in tests and counts[tests[graph.title]] == 1:
                graph.provenance = replace(graph.provenance, title=tests[graph.title])

    def _note_handing_over(self, record: GraphRecord, title: str) -> None:
        self._handed_to.update(set(record.shown_to) - {"="})
        if record.suspect and record.is_likely_changed:
            sentence = tr(
                "{name} is shown as it was before {origin}, which is not in this file and may change it.",
                name=title,
                origin=record.suspect.origin,
            )
            self.note("cpp-may-differ", Severity.WARNING, sentence, record.suspect.line)
        elif record.changed_at:
            sentence = tr("{name} is shown as it was first handed over, without what follows here.", name=title)
            self.note("cpp-handed-over", Severity.INFO, sentence, record.changed_at)
