"""The evaluator, with the toolchain's binding as its library."""

import ast
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.objects import Function, Object
from ascmodel.evaluator.sizes import SIZE_FUNCTIONS, named_size
from ascmodel.evaluator.statements import StatementEvaluator
from ascmodel.evaluator.syntax import too_deep
from ascmodel.evaluator.values import Builtin, LimitError, Thing, Unknown, expect
from ascmodel.findings import Severity
from ascmodel.formats.python_reader.binding import FieldGroup, Op, Output, Recording, ScriptGraph
from ascmodel.formats.python_reader.failures import report_failures
from ascmodel.formats.python_reader.modules import toolchain_modules
from ascmodel.i18n import tr


class ScriptEvaluator(StatementEvaluator):
    def __init__(self, recording: Recording) -> None:
        super().__init__(recording)
        self.recording = recording
        self.modules |= toolchain_modules(recording)
        # A pasted fragment has no imports, so the toolchain's names are always there.
        self._borrowed: dict[str, int] = {}
        functions = {name: Builtin(partial(self._borrow, name)) for name in SIZE_FUNCTIONS}
        self.given.names |= {**functions, **self.modules["autofuse"].members}

    def run_script(self, script: Iterable[ast.stmt]) -> None:
        try:
            self.run(script)
            if not self.recording.graphs:
                self._run_uncalled()
        except RecursionError:
            raise too_deep(self.recording.line) from None
        report_failures(self.recording, self._borrowed)

    def _borrow(self, name: str, *sizes: Any) -> Any:
        """Call a function that the script does not define."""
        self._borrowed.setdefault(name, self.recording.line)
        return SIZE_FUNCTIONS[name](*sizes)

    def undefined(self, name: str) -> Any:
        """The dumper declares only registered symbols, and most graphs register none."""
        self.recording.undefined.setdefault(name, self.recording.line)
        return named_size(name)

    def release(self, part: Thing, foreign: Unknown) -> None:
        owner = part.op if isinstance(part, Output | FieldGroup) else part
        graph = owner.graph if isinstance(owner, Op) else owner
        if not (isinstance(graph, ScriptGraph) and graph.scheduled_at):
            message = tr(
                "The graph is handed to {name}, which is not defined in this script, and scripts are never "
                "run. Paste its definition in, or remove the call.",
                name=foreign.origin,
            )
            raise InputError(message)

    def item(self, owner: Any, key: Any) -> Any:
        if isinstance(owner, Output) and not owner.op.is_known and type(key) is not Unknown:
            return owner.op.output(owner.port + expect(key, int, "int"))
        return super().item(owner, key)

    def _run_uncalled(self) -> None:
        """A library or a test file only defines its builders. One that fails is reported, and the others stay."""
        recording, failures = self.recording, []
        callable_as_is = list(self._functions())
        for function in list(filter(self._makes_graph, callable_as_is)) or callable_as_is:
            graphs, ops = len(recording.graphs), len(recording.ops)
            try:
                self.call(function, [], {})
            except LimitError:
                raise
            except InputError as error:
                del recording.graphs[graphs:], recording.ops[ops:]
                failures.append(error)
                message = tr("{name} was left out. {reason}", name=function.name, reason=error.message)
                recording.notice("script-left-out", Severity.WARNING, message, error.line)
        if failures and not recording.graphs:
            raise failures[0]

    def _functions(self) -> Iterator[Function]:
        for value in self.globals.names.values():
            found = [value]
            if isinstance(value, Object) and not value.of_class:
                names = dict.fromkeys(name for each in reversed(value.lineage()) for name in each.members)
                found = list(map(Object(value.name, of_class=value).get, names))
            for function in found:
                if isinstance(function, Function) and not function.needs_arguments:
                    yield function

    def _makes_graph(self, function: Function) -> bool:
        parts = [part for statement in function.body for part in ast.walk(statement)]
        self.budget.spend(len(parts) // 4)
        return any(getattr(part, "attr", getattr(part, "id", "")) in ("HintGraph", "FusedGraph") for part in parts)
