"""The configuration objects of a torchair or TensorFlow script: what they set, and how to change that."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import mark, tr
from ascmodel.options.engine.autofuse import VARIABLES
from ascmodel.options.scripts import snippets
from ascmodel.options.scripts.calls import ScriptCall, TextPatch, UnknownValue
from ascmodel.options.scripts.python_changes import other_changes
from ascmodel.options.scripts.python_source import Branches, PythonSource, unwrapped
from ascmodel.options.scripts.snippets import PYTHON_OPTIONS, PythonOption, literal
from ascmodel.options.settings import FrontEnd

_KEYS = {front: {option.path: key for key, option in options.items()} for front, options in PYTHON_OPTIONS.items()}
_TARGETS: dict[FrontEnd, re.Pattern[str]] = {
    "torchair": re.compile(r"(?:^|\.)(\w+_config\.[\w?]+)$"),
    "tensorflow": re.compile(r"\.parameter_map\.([\w?]+)(?:\.[\w?]+)?$"),
    "tensorflow2": re.compile(r"\bglobal_options\.([\w.?]+)$"),
}
"""Each finds the path of an option in what `other_changes` gives."""
_NOT_FOLLOWED = mark("{key} may be changed by “{text}”, which is not followed. Its effect is not shown.")


class _Given(NamedTuple):
    """An assignment or a keyword argument."""

    key: str
    node: ast.Assign | ast.keyword


@dataclass(kw_only=True)
class PythonCall(ScriptCall):
    source: PythonSource
    owner: str = ""
    """The configuration object, as the script spells it."""
    statements: list[ast.stmt] = field(default_factory=list)
    """All that make or set that object."""
    given: list[_Given] = field(default_factory=list)
    constructor: ast.Call | None = None
    """Where options are keyword arguments."""
    openings: list[ast.stmt] = field(default_factory=list)
    """TensorFlow 2 reads its options when the device is opened."""
    mode: ast.Assign | None = None

    def patches(self, key: str, value: str | None) -> list[TextPatch]:
        source, given = self.source, [each.node for each in self.given if each.key == key]
        if value is None:
            return [source.removal(node) for node in given]
        if not given or (key in self.unknown and self.unknown[key].is_conditional):
            return self._added(key, value)
        whole = given[-1].value
        node, new = unwrapped(whole), self._option(key).to_python(value)
        is_bytes = self.front_end == "tensorflow" and not self.constructor and key not in VARIABLES and node is whole
        if self.extends(key):
            added = snippets.as_bytes(f";{value}", False) if is_bytes else literal(f";{value}")
            text = f'({source.written(node)} or {"b" * is_bytes}"") + {added}'
            text = text if node is whole or source.parent(node) is whole else f"({text})"
        elif is_bytes and isinstance(new, str):
            text = f"b{literal(new)}" if new.isascii() else snippets.as_bytes(new, False)
        else:
            text = literal(new, "'" if source.written(node).endswith("'") else '"')
        return [TextPatch(*source.span(node), text)]

    def _option(self, key: str) -> PythonOption:
        return PYTHON_OPTIONS[self.front_end].get(key, PythonOption(key))

    def _added(self, key: str, value: str) -> list[TextPatch]:
        source = self.source
        if key in VARIABLES:
            earlier = [each.node for each in self.given if each.key == key]
            return [_variable_added(source, snippets.environment_lines({key: value}), earlier)]
        if call := self.constructor:
            keyword = f"{self._option(key).path}={literal(self._option(key).to_python(value))}"
            end = source.span(call.keywords[-1])[1] if call.keywords else source.span(call)[1] - 1
            needs_comma = call.keywords or (call.args and not source.text[:end].rstrip().endswith(","))
            return [TextPatch(end, end, f", {keyword}" if needs_comma else keyword)]
        lines = [snippets.assignment(self.front_end, self.owner, key, value, "tf.compat.as_bytes" in source.text)]
        if self.openings:
            return [source.insertion(opening, lines, before=True) for opening in self.openings]
        last = self.statements[-1]
        while not self._always_runs(last):
            last = source.statement(source.parent(last))
        return [source.insertion(last, lines)]

    def _always_runs(self, node: ast.AST) -> bool:
        """Whenever the object is used."""
        branches = self.source.branches(node)
        shared = self._shared_branches.get(self.source.scope(node), frozenset())
        return branches <= shared or any(branches <= self.source.branches(each) for each in self.openings)

    @cached_property
    def _shared_branches(self) -> dict[ast.AST, Branches]:
        """For each scope, the branches that hold everything that is done there with the object."""
        shared: dict[ast.AST, Branches] = {}
        for statement in (*self.statements, *self.openings):
            scope, branches = self.source.scope(statement), self.source.branches(statement)
            shared[scope] = shared.get(scope, branches) & branches
        return shared

    def read_values(self) -> None:
        self.given.sort(key=lambda each: self.source.span(each.node))
        for key, node in self.given:
            parts = self.source.value(node.value)
            pieces = [self._piece(key, part, alone=len(parts) == 1) for part in parts]
            self.take(key, pieces, node.lineno)
            if not self._always_runs(node) or self._may_be_skipped(node):
                self.values.pop(key, None)
                text = "".join(piece for piece, _ in pieces)
                self.unknown[key] = UnknownValue(text, node.lineno, is_conditional=True)
            elif parts == [None]:
                self.values.pop(key, None)
        if self.mode and self._always_runs(self.mode):
            match self.source.value(self.mode.value):
                case [str(mode)]:
                    self.flags["mode"] = mode

    def _may_be_skipped(self, node: ast.Assign | ast.keyword) -> bool:
        """Its function may return the object before it gets there."""
        source, scope = self.source, self.source.scope(node)
        first = min((each.lineno for each in self.statements if source.scope(each) is scope), default=node.lineno)
        returns = (each for each in source.returns.get(scope, ()) if first < each.lineno < node.lineno)
        return any(each.value and not isinstance(each.value, ast.Constant) for each in returns)

    def note_change(self, target: str, statement: ast.stmt) -> None:
        """Which object it changes cannot always be told, so it counts for each."""
        owner, _, name = target.rpartition(".")
        path = found[1] if (found := _TARGETS[self.front_end].search(target)) else ""
        key = name if owner.endswith("environ") and name in VARIABLES else _KEYS[self.front_end].get(path)
        later = (each.node for each in self.given if each.key == key and each.node.lineno > statement.lineno)
        if key and not any(self.source.scope(each) is self.source.scope(statement) for each in later):
            self.values.pop(key, None)
            self.unknown[key] = UnknownValue(self._first_line(statement), statement.lineno, True, _NOT_FOLLOWED)
            if key not in VARIABLES and self.source.scope(statement) is self.source.scope(self._last):
                self.statements = sorted([*self.statements, statement], key=lambda each: each.lineno)
        elif path.endswith("?"):
            self.extras.append(UnknownValue(self._first_line(statement), statement.lineno))

    @property
    def _last(self) -> ast.stmt:
        return (self.statements or self.openings)[-1]

    def _first_line(self, statement: ast.stmt) -> str:
        return self.source.written(statement).splitlines()[0]

    def _piece(self, key: str, part: object, alone: bool) -> tuple[str, bool]:
        if isinstance(part, ast.expr):
            return ast.unparse(part) if alone else f"{{{ast.unparse(part)}}}", False
        return self._option(key).to_engine(part) if alone else str(part), True


def _variable_added(source: PythonSource, lines: list[str], earlier: list[ast.Assign | ast.keyword]) -> TextPatch:
    """At the top, since the libraries may read it as they load."""
    body = source.tree.body
    if earlier:
        outermost = next(each for each in reversed(body) if each.lineno <= earlier[-1].lineno)
        return source.insertion(outermost, lines)
    opening: list[ast.stmt] = [
        each for each in body if isinstance(each, ast.ImportFrom) and each.module == "__future__"
    ]
    if opening := opening or (body[:1] if ast.get_docstring(source.tree) is not None else []):
        return source.insertion(opening[-1], lines)
    if decorators := getattr(body[0], "decorator_list", None):
        start = source.text.rindex("@", 0, source.span(decorators[0])[0])
        return source.insertion(body[0], lines, before=True)._replace(start=start, end=start)
    return source.insertion(body[0], lines, before=True)


def read_python_calls(text: str) -> list[PythonCall]:
    try:
        return _CallFinder(PythonSource(text)).calls()
    except RecursionError:
        raise InputError(tr("The script is nested too deeply.")) from None


class _CallFinder:
    def __init__(self, source: PythonSource) -> None:
        self._source = source
        self._calls: dict[object, PythonCall] = {}
        self._variables: list[_Given] = []
        aliases = (node for node in source.nodes if isinstance(node, ast.alias) and node.name == "npu_device")
        self._adapters = {"npu", "npu_device", *(alias.asname for alias in aliases)}

    def calls(self) -> list[PythonCall]:
        nodes = [node for node in self._source.nodes if isinstance(node, ast.Assign | ast.Call)]
        for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
            self._note_call(node) if isinstance(node, ast.Call) else self._note_assignment(node)
        found = other_changes(self._source, self._followed()) if self._calls else ()
        changes = [each for each in found if re.search(r"_config\.|parameter_map|global_options|AUTOFUSE", each[0])]
        for call in self._calls.values():
            call.given += self._variables
            call.read_values()
            for target, statement in changes:
                call.note_change(target, statement)
        return list(self._calls.values())

    def _followed(self) -> set[ast.AST]:
        """The targets that were noted."""
        given = (*self._variables, *(each for call in self._calls.values() for each in call.given))
        nodes = (*(each.node for each in given), *(each for call in self._calls.values() for each in call.statements))
        return {node.targets[0] for node in nodes if isinstance(node, ast.Assign)}

    def _call(self, front_end: FrontEnd, identity: object, node: ast.expr | ast.stmt) -> PythonCall:
        return self._calls.setdefault(identity, PythonCall(front_end, node.lineno, source=self._source))

    def _object(self, front_end: FrontEnd, owner: ast.expr, statement: ast.stmt) -> PythonCall:
        """A name that is bound again stands for another object."""
        source, made = self._source, None
        if isinstance(owner, ast.Name):
            made = statement if isinstance(owner.ctx, ast.Store) else source.last_binding(owner)
        identity = front_end if front_end == "tensorflow2" else (made or source.scope(owner), ast.unparse(owner))
        call = self._call(front_end, identity, statement)
        if not call.statements and isinstance(made, ast.Assign) and made is not statement:
            call.statements.append(made)
        call.statements.append(statement)
        call.owner = call.owner if call.openings else source.written(owner)
        return call

    def _note_call(self, node: ast.Call) -> None:
        match node.func:
            case ast.Name("NPURunConfig") | ast.Attribute(_, "NPURunConfig"):
                call = self._call("tensorflow", node, node)
                call.constructor = node
                call.statements.append(self._source.statement(node))
                for keyword in node.keywords:
                    if keyword.arg is None:
                        call.extras.append(UnknownValue(ast.unparse(keyword), keyword.lineno))
                    elif key := _KEYS["tensorflow"].get(keyword.arg):
                        call.given.append(_Given(key, keyword))
            case ast.Attribute(ast.Name(adapter), "open") if adapter in self._adapters:
                call = self._call("tensorflow2", "tensorflow2", node)
                call.openings.append(self._source.statement(node))
                call.owner = f"{adapter}.global_options()"

    def _note_assignment(self, node: ast.Assign) -> None:
        target = node.targets[0]
        match target, node.value:
            case ast.Subscript(ast.Attribute(_, "environ") | ast.Name("environ"), ast.Constant(str(name))), _:
                self._variables += [_Given(name, node)] * (name in VARIABLES)
            case _, ast.Call(ast.Name("CompilerConfig") | ast.Attribute(_, "CompilerConfig")):
                self._object("torchair", target, node)
            case ast.Attribute(owner, "name"), ast.Constant("NpuOptimizer"):
                self._object("tensorflow", owner, node)
            case ast.Attribute(ast.Subscript(ast.Attribute(owner, "parameter_map"), name)), _:
                call = self._object("tensorflow", owner, node)
                if not isinstance(name, ast.Constant):
                    call.extras.append(UnknownValue(ast.unparse(target), node.lineno))
                elif key := _KEYS["tensorflow"].get(str(name.value)):
                    call.given.append(_Given(key, node))
            case ast.Attribute(), _:
                self._note_attribute(target, node)

    def _note_attribute(self, target: ast.expr, node: ast.Assign) -> None:
        for owner, path in _owners(target):
            front_end: FrontEnd = "tensorflow2" if self._is_made_by(owner, "global_options") else "torchair"
            is_own = front_end == "tensorflow2" or self._is_made_by(owner, "CompilerConfig")
            if is_own or path in _KEYS["torchair"] or re.fullmatch(r"ge_config\.\w+", path):
                call = self._object(front_end, owner, node)
                if key := _KEYS[front_end].get(path):
                    call.given.append(_Given(key, node))
                elif path == "mode":
                    call.mode = node
                return

    def _is_made_by(self, node: ast.expr, function: str) -> bool:
        if isinstance(node, ast.Name) and isinstance(made := self._source.last_binding(node), ast.Assign):
            node = made.value
        return isinstance(node, ast.Call) and function in (getattr(node.func, "attr", ""), getattr(node.func, "id", ""))


def _owners(node: ast.expr) -> Iterator[tuple[ast.expr, str]]:
    """For `a.b.c`: `a.b` with "c", then `a` with "b.c"."""
    path: list[str] = []
    while isinstance(node, ast.Attribute):
        path.insert(0, node.attr)
        node = node.value
        yield node, ".".join(path)
