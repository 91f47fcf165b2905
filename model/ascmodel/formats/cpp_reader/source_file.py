"""A whole file: its tests and functions are run one by one, so that trouble in one costs only its own graphs."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.values import Budget, expect
from ascmodel.findings import Severity
from ascmodel.formats.cpp_reader.calls import WRONG_USE
from ascmodel.formats.cpp_reader.functions import CallFrame
from ascmodel.formats.cpp_reader.names import declarator_of
from ascmodel.formats.cpp_reader.project import CppProject
from ascmodel.formats.cpp_reader.reading import CppReading
from ascmodel.formats.cpp_reader.results import CppResults
from ascmodel.formats.cpp_reader.syntax import Syntax, parse_expressions, parse_file, words
from ascmodel.formats.cpp_reader.toolchain.graphs import CppGraph
from ascmodel.formats.cpp_reader.units import STEPS_PER_CHARACTER, CppUnit, SharedUnits
from ascmodel.formats.cpp_reader.values import AUTO, CppFunction, CppScope, CppType
from ascmodel.i18n import tr
from ascmodel.progress import Progress
from ascmodel.traversal import reachable

_GRAPH_WORDS = ("AscGraph", "HintGraph", "ImplGraph", "AscGraphBuilder")
_SET_UP = ("SetUpTestSuite", "SetUpTestCase", "SetUp")
_USE_AS_GRAPH = re.compile(r"\b(\w+)\.(?:CreateAxis|CreateSizeVar|AddNode)\(|\b(?:Data|Scalar) +\w+\([^,;]+, *(\w+)\)")


class CppFile(CppUnit):
    def __init__(self, text: str, path: Path | None = None) -> None:
        """Without `path`, no `#include` is followed."""
        links = SharedUnits(CppProject(path)) if path else None
        super().__init__(
            CppReading(Budget(STEPS_PER_CHARACTER * len(text))), links, links.project.file if links else None
        )
        self.text, self.results = text, CppResults()

    def read(self, progress: Progress, calls: Sequence[str] = ()) -> None:
        """With `calls`, only those are made."""
        self._run_entry("", partial(self._declare, parse_file(self.text)))
        for call in calls:
            self._make_call(call)
        building = set() if calls else self._building_words()
        tests = [test for test in self.tests if not calls and (words(test.syntax) & building or test.syntax.error())]
        # Callers come after what they call.
        others = [each for each in reversed(self.functions) if each.short_name in building]
        for done, function in enumerate(tests + others):
            progress(done / (len(tests) + len(others)))
            if done < len(tests):
                self._run_entry(function.name, partial(self._run_test, function))
            elif not function.was_called:
                self._try(function)
        if self.links:
            self._note_links(self.links)

    def _note_links(self, links: SharedUnits) -> None:
        for path, line in links.used.items():
            name = links.project.shown(path)
            sentence = tr("Helpers are read from {file}. Check that your build uses that file too.", file=name)
            self.results.note("cpp-included", Severity.INFO, sentence, line)

    def check(self, syntax: Syntax) -> None:
        if error := syntax.error():
            self.results.note("cpp-syntax", Severity.ERROR, error.message, error.line)
            raise error

    def _evaluate(self, title: str, act: Callable[[], object]) -> InputError | None:
        """It may take half of the steps that are left, so that an infinite loop does not cost the other graphs."""
        reading, budget, failure = self.reading, self.reading.budget, None
        reading.graphs, reading.callers, reading.condition, reading.loops = [], [title], None, []
        self.frame, spared = CallFrame(), budget.left // 2
        budget.left -= spared
        try:
            act()
        except RecursionError:
            failure = InputError(tr("The code is nested too deeply."), line=reading.line)
        except InputError as error:
            too_long = tr("The code is still going at the limit of steps. Look for a loop that never ends.")
            failure = InputError(too_long if budget.left < 0 else error.message, line=error.line or reading.line)
        except WRONG_USE:
            failure = InputError(tr("This C++ cannot be evaluated: {text}", text=title), line=reading.line)
        budget.left = max(budget.left, 0) + spared
        if failure:
            self.stop(failure)
        return failure

    def _run_entry(self, title: str, act: Callable[[], object]) -> None:
        failure, results = self._evaluate(title, act), self.results
        for graph in self.reading.graphs:
            if error := results.take(graph):
                results.leave_out(graph, error)
        if failure and not self.reading.graphs and not any(each.message == failure.message for each in results.notices):
            sentence = tr("{name} was not followed to its end. {reason}", name=title or "C++", reason=failure.message)
            results.note("cpp-skipped", Severity.WARNING, sentence, failure.line)

    def _declare(self, root: Syntax) -> None:
        """The body of a helper may be pasted without the parameter that is its graph."""
        loose = " ".join(kid.text for kid in root.of_kind("declaration", "expression_statement", "for_statement"))
        declared = set(re.findall(r"(?:Graph|auto)\b[ &]*(\w+)", loose))
        self.reading.line = 1
        for name in dict.fromkeys(first or second for first, second in _USE_AS_GRAPH.findall(loose)):
            if name not in declared:
                self.root.names[name] = self.reading.variable(CppGraph(self.reading, name), AUTO)
        self.declare(root)

    def _building_words(self) -> set[str]:
        """The names of the types, functions, fixtures and macros that lead to a graph."""
        users: defaultdict[str, set[str]] = defaultdict(set)
        for function in self.functions:
            for word in words(function.syntax):
                users[word].add(function.scope.name if function.short_name in _SET_UP else function.short_name)
        for name, syntax in self.abbreviations:
            for word in words(syntax):
                users[word].add(name)
        return set(reachable([*_GRAPH_WORDS, *self.included_builders()], users.__getitem__))

    def _object_of(self, scope: CppScope) -> Any:
        kind = scope.parent.names.get(scope.name) if scope.parent else None
        made = self.make_object(kind, ()) if isinstance(kind, CppType) and kind.definition is scope else scope
        return expect(made, CppScope, scope.name)

    def _run_test(self, test: CppFunction) -> None:
        fixture, scope = test.scope.find(test.name.partition(".")[0]), test.scope
        if isinstance(fixture, CppType) and fixture.definition:
            fixture.definition.is_followed = True  # it has one type, and ends after its test
            scope = self._object_of(fixture.definition)
            for hook in filter(None, map(scope.find, _SET_UP)):
                self.call_own(hook, [], scope, test.name)
            # The test is a class of its own, in the namespace where it is written.
            scope = CppScope(CppScope(test.scope, used=(fixture.definition,)), is_object=True, names=scope.names)
        self.enter(test, [], CppScope(scope), test.name)

    def _others_than_graphs(self, function: CppFunction) -> list[tuple[Syntax, Syntax | None]]:
        """Its parameters, with their defaults."""
        pairs = zip(function.parameters, function.defaults, strict=True)
        return [
            pair for pair in pairs if not self.type_of(pair[0].get("type"), function.scope).name.startswith("AscGraph")
        ]

    def _call_with(self, function: CppFunction, argument: Callable[[int], Any], count: int, title: str) -> None:
        """A parameter that is a graph gets a new one."""
        others, places = [each for each, _ in self._others_than_graphs(function)], []
        self.reading.line = function.syntax.line
        for parameter in function.parameters:
            if parameter not in others:
                places.append(self.construct(self.type_of(parameter["type"], function.scope), [function.short_name]))
            elif others.index(parameter) < count:
                places.append(argument(others.index(parameter)))
        self.enter(function, places, CppScope(self._object_of(function.scope)), title)

    def _try(self, function: CppFunction) -> None:
        """One that nothing calls. It needs arguments only if its graph depends on them."""
        pairs, results = self._others_than_graphs(function), self.results
        names = [(declarator_of(each.get("declarator")).name or each).text for each, default in pairs if not default]
        takes_graph = len(pairs) < len(function.parameters)
        call = partial(self._call_with, function, lambda at: self.reading.unknown(names[at]), len(names), function.name)
        if not (names or takes_graph):
            self._run_entry(function.name, call)
            return
        self._evaluate(function.name, call)
        # One that takes a graph and adds no node only works on graphs.
        builds = not takes_graph or "Data" in words(function.syntax)
        failures = [(graph, results.take(graph)) for graph in self.reading.graphs if builds or graph.ops]
        for graph, error in failures:
            if error and not names:
                results.leave_out(graph, error)
        if names and any(error for _, error in failures):
            signature = f"{function.name}({', '.join(' '.join(each.text.split()) for each, _ in pairs)})"
            results.uncalled.insert(0, signature)
            sentence = tr("{signature} needs arguments to give a graph.", signature=signature)
            results.note("cpp-needs-arguments", Severity.INFO, sentence, function.syntax.line)

    def _make_call(self, call: str) -> None:
        try:
            (syntax,) = parse_expressions(call.strip().rstrip(";"), 1)
            name, given = syntax["function"].text.rpartition("::")[2], syntax["arguments"].kids
        except WRONG_USE:
            raise InputError(tr("{call} is not a call. Write it as in C++, such as Build(2).", call=call)) from None
        for function in (each for each in self.functions if each.short_name == name):
            defaults = [default for _, default in self._others_than_graphs(function)]
            if defaults.count(None) <= len(given) <= len(defaults):
                argument = partial(lambda scope, at: self.place(given[at], scope), function.scope)
                self._run_entry(call, partial(self._call_with, function, argument, len(given), call))
                return
        raise InputError(
            tr("The file has no function {name} that takes {count} arguments.", name=name, count=len(given))
        )
