"""One file with its own names, and its calls of helpers that build graphs in the files that it includes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.values import LimitError
from ascmodel.formats.cpp_reader.construction import NOT_FOLLOWED
from ascmodel.formats.cpp_reader.names import QualifiedName
from ascmodel.formats.cpp_reader.project import CppProject
from ascmodel.formats.cpp_reader.reading import CppReading, parts_in
from ascmodel.formats.cpp_reader.statements import CppStatements
from ascmodel.formats.cpp_reader.syntax import Syntax, parse_file
from ascmodel.formats.cpp_reader.toolchain.records import GraphRecord
from ascmodel.formats.cpp_reader.unknown_calls import is_compiler_function
from ascmodel.formats.cpp_reader.values import CppFunction, CppScope, Overloads

STEPS_PER_CHARACTER = 4
_CHECKED_IN_PARTS = (
    "namespace_definition",
    "linkage",
    "class_",
    "struct_",
    "preproc_",
    "function_def",
    "template_decl",
)
_DECLARED = re.compile(r"\b(?:((?:Asc|Hint|Impl)Graph|ComputeGraphPtr)\s++)?(\w++)\s*+\(")


@dataclass
class SharedUnits:
    """What the units of one reading share."""

    project: CppProject
    units: dict[Path, "CppUnit"] = field(default_factory=dict)
    """By header."""
    used: dict[Path, int] = field(default_factory=dict)
    """The files whose functions were followed, with the line of the first call."""
    line: int = 0
    """The call in the opened file. It stands for every line of the others."""


class CppUnit(CppStatements):
    def __init__(self, reading: CppReading, links: SharedUnits | None, path: Path | None) -> None:
        super().__init__(reading)
        self.links, self.path = links, path
        self._includes: list[str] = []
        self._declared: dict[str, dict[Path, bool]] | None = None

    def run_apart(self, syntax: Syntax, scope: CppScope) -> None:
        depth = len(self.reading.callers)
        try:
            if not syntax.kind.startswith(_CHECKED_IN_PARTS):
                self.check(syntax)
            self.run(syntax, scope)
        except LimitError:
            raise
        except InputError as error:
            del self.reading.callers[depth:]
            self.stop(error)

    def enter(
        self, function: CppFunction, places: Sequence[Any], scope: CppScope, text: str, template: Any = ()
    ) -> Any:
        function.was_called = True
        if not function.is_sound:
            self.check(function.syntax)
            function.is_sound = True
        return super().enter(function, places, scope, text, template)

    def check(self, syntax: Syntax) -> None:
        if error := syntax.error():
            raise error

    def stop(self, error: InputError) -> None:
        for graph in self.reading.graphs:
            if graph.shown_to and not graph.closed:  # the error may come of not knowing what the compiler does
                graph.closed, graph.changed_at = self.reading.unknown(error.message, graph), error.line or 0
            graph.spoil(error)

    def declare(self, root: Syntax) -> None:
        for kid in [root] if root.kind == "ERROR" else root.kids:
            self.run_apart(kid, self.root)

    def call_included(self, name: QualifiedName, places: Sequence[Any], text: str) -> Any:
        """A file is read for a function that returns a graph or is given an empty one, so never for the compiler."""
        if not self.links or name.template or is_compiler_function(str(name)):
            return NOT_FOLLOWED
        headers = self._headers(self.links).get(name.name, {})
        if len(headers) != 1:
            return NOT_FOLLOWED
        ((header, gives_graph),) = headers.items()
        graphs = [part for part in parts_in(list(places)) if isinstance(part, GraphRecord)]
        is_open = header in self.links.units
        if not (gives_graph or (is_open and graphs) or any(not (each.ops or each.closed) for each in graphs)):
            return NOT_FOLLOWED
        self.links.line = line = self.reading.line
        unit = self.links.units.get(header) or self._open(self.links, header)
        fitting = [each for each in unit.functions if each.short_name == name.name and _is_in(each, name.qualifiers)]
        if not unit.path or len({each.scope for each in fitting}) != 1:
            return NOT_FOLLOWED
        self.links.used.setdefault(unit.path, line)
        return unit.call_own(Overloads(fitting), places, unit.root, text)

    def included_builders(self) -> list[str]:
        """The functions of the included headers that return a graph."""
        declared = self._headers(self.links) if self.links else {}
        return [name for name, headers in declared.items() if any(headers.values())]

    def _do_preproc_include(self, syntax: Syntax, scope: CppScope) -> None:
        self._includes.append(syntax["path"].text[1:-1])
        self._declared = None

    def _headers(self, links: SharedUnits) -> dict[str, dict[Path, bool]]:
        """For each name of a function, the included headers that have it, and whether it returns a graph there."""
        if self._declared is None:
            self._declared = {}
            found = (links.project.header(name, self.path) for name in dict.fromkeys(self._includes) if self.path)
            for header in filter(None, found):
                for result, name in _DECLARED.findall(links.project.text(header)):
                    headers = self._declared.setdefault(name, {})
                    headers[header] = headers.get(header, False) or bool(result)
        return self._declared

    def _open(self, links: SharedUnits, header: Path) -> "CppUnit":
        reading, source = self.reading, links.project.source(header)
        unit = links.units[header] = CppUnit(reading, links, source or header)
        outer = reading.graphs, reading.callers, reading.condition
        reading.graphs, reading.callers, reading.condition = [], [""], None
        try:
            for path in filter(None, (header, source)):
                with suppress(InputError):
                    text = links.project.text(path)
                    reading.budget.left += STEPS_PER_CHARACTER * len(text)
                    unit.declare(parse_file(text, lambda: links.line))
        finally:
            reading.graphs, reading.callers, reading.condition = outer
        return unit


def _is_in(function: CppFunction, qualifiers: tuple[str, ...]) -> bool:
    around = {scope.name for scope in function.scope.outwards()}
    return around.issuperset(qualifiers)
