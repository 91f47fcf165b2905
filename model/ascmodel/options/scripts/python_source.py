"""A Python script as a tree: where its nodes stand, and what its plain expressions come to. Nothing is run."""

import ast
import re
import warnings
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.options.limits import MAX_SETTINGS_CHARACTERS
from ascmodel.options.scripts.calls import TextPatch, line_end_of

ValueParts = list[object]
"""A value, or the pieces of a string. A piece that cannot be known stays an `ast.expr`."""
Branches = frozenset[tuple[ast.AST, str]]
Located = ast.expr | ast.stmt | ast.keyword

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.Module)
_BRANCHING = (ast.If, ast.For, ast.AsyncFor, ast.While, ast.match_case, ast.ExceptHandler)
_REST_OF_LINE = re.compile(r"[ \t]*+(?:#[^\r\n]*+)?(?=[\r\n]|\Z)")


class PythonSource:
    def __init__(self, text: str) -> None:
        self.text = text
        body = text.removeprefix("\ufeff")
        self._lines = re.findall(r"[^\r\n]*+(?:\r\n?|\n|\Z)", body)
        self._starts = list(accumulate(map(len, self._lines), initial=len(text) - len(body)))
        self.tree = _parse(body)
        self.nodes: list[ast.AST] = [self.tree]
        self._parents: dict[ast.AST, tuple[ast.AST, str]] = {}
        for node in self.nodes:
            for name, field in ast.iter_fields(node):
                for child in field if isinstance(field, list) else (field,):
                    if isinstance(child, ast.AST) and not isinstance(child, ast.expr_context):
                        self._parents[child] = node, name
                        self.nodes.append(child)
        self._bindings: dict[tuple[ast.AST, str], list[ast.stmt]] = defaultdict(list)
        self._star_imports: list[ast.stmt] = []
        self._rebound_elsewhere: set[str] = set()
        self.returns: dict[ast.AST, list[ast.Return]] = defaultdict(list)
        """By function."""
        for node in self.nodes:
            match node:
                case ast.Return():
                    self.returns[self.scope(node)].append(node)
                case (
                    ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name) | ast.MatchAs(_, str(name))
                ):
                    self._bindings[self.scope(node), name].append(self.statement(node))
                case ast.alias("*"):
                    self._star_imports.append(self.statement(node))
                case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
                    self._bindings[self.scope(node), name].append(self.statement(node))
                case ast.alias(name, alias):
                    self._bindings[self.scope(node), alias or name].append(self.statement(node))
                case ast.Global(names) | ast.Nonlocal(names):
                    self._rebound_elsewhere.update(names)
        for bindings in self._bindings.values():
            bindings.sort(key=_place)
        self._values: dict[ast.AST, ValueParts] = {}

    def parent(self, node: ast.AST) -> ast.AST:
        return self._parents[node][0]

    def ancestors(self, node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
        """Each with its field that leads to the node."""
        while node in self._parents:
            node, field = self._parents[node]
            yield node, field

    def scope(self, node: ast.AST) -> ast.AST:
        return next(outer for outer, _ in self.ancestors(node) if isinstance(outer, _SCOPES))

    def statement(self, node: ast.AST) -> ast.stmt:
        while not isinstance(node, ast.stmt):
            node = self.parent(node)
        return node

    def branches(self, node: ast.AST) -> Branches:
        """The branches and loops that it stands in."""
        return frozenset(step for step in self.ancestors(node) if isinstance(step[0], _BRANCHING) and step[1] != "test")

    def span(self, node: Located) -> tuple[int, int]:
        return self._offset(node.lineno, node.col_offset), self._offset(node.end_lineno or 0, node.end_col_offset or 0)

    def written(self, node: Located) -> str:
        return self.text[slice(*self.span(node))]

    def insertion(self, statement: ast.stmt, lines: list[str], *, before: bool = False) -> TextPatch:
        start, end = self.span(statement)
        indent, rest = self._indent(statement), _REST_OF_LINE.match(self.text, end)
        gap = "; " if indent is None or not rest else line_end_of(self.text) + indent
        if before:
            return TextPatch(start, start, gap.join([*lines, ""]))
        end = rest.end() if rest and indent is not None else end
        return TextPatch(end, end, gap.join(["", *lines]))

    def removal(self, node: ast.stmt | ast.keyword) -> TextPatch:
        start, end = self.span(node)
        if isinstance(node, ast.keyword):
            end += len(comma[0]) if (comma := re.compile(r"\s*+,[ \t]*+").match(self.text, end)) else 0
        parent, field = self._parents[node]
        indent, rest = self._indent(node), re.compile(r"[ \t]*+(?:\r\n?|\n|\Z)").match(self.text, end)
        is_alone = isinstance(node, ast.stmt) and len(getattr(parent, field)) == 1 and parent is not self.tree
        if indent is not None and rest and not is_alone:
            return TextPatch(start - len(indent), rest.end())
        return TextPatch(start, end, "pass" if isinstance(node, ast.stmt) else "")

    def last_binding(self, name: ast.Name) -> ast.stmt | None:
        """The statement of its own scope that last gave the name a value before this use."""
        bindings = self._bindings.get((self.scope(name), name.id), [])
        index = bisect_left(bindings, _place(self.statement(name)), key=_place)
        return bindings[index - 1] if index else None

    def value(self, node: ast.expr) -> ValueParts:
        if node not in self._values:
            self._values[node] = [node]
            parts = self._evaluate(node)
            size = sum(len(part) + 1 if isinstance(part, str) else 1 for part in parts)
            self._values[node] = parts if size <= MAX_SETTINGS_CHARACTERS else [node]
        return self._values[node]

    def _evaluate(self, node: ast.expr) -> ValueParts:
        match node:
            case ast.Constant(value):
                return [value.decode(errors="replace") if isinstance(value, bytes) else value]
            case ast.Name():
                parts = self._named(node)
                return [node] if len(parts) == 1 and isinstance(parts[0], ast.expr) else parts
            case ast.BinOp(left, ast.Add(), right):
                return self._joined("", [left, right]) or [node]
            case ast.JoinedStr(values):
                return [part for value in values for part in self.value(value)]
            case ast.FormattedValue(value, -1, None) | ast.Call(ast.Name("str"), [value]):
                return [part if isinstance(part, ast.expr) else str(part) for part in self.value(value)]
            case ast.Call(ast.Attribute(ast.Constant(str(gap)), "join"), [ast.List(items) | ast.Tuple(items)]):
                return self._joined(gap, items) or [node]
            case ast.Call(ast.Attribute(ast.Attribute(_, "path"), "join"), items):
                roots = [at for at, item in enumerate(items) if str(next(iter(self.value(item)), ""))[:1] == "/"]
                return self._joined("/", items[max(roots, default=0) :]) or [node]
        inner = unwrapped(node)
        return [node] if inner is node else self.value(inner)

    def _joined(self, gap: str, items: list[ast.expr]) -> ValueParts:
        parts = [part for item in items for part in (gap, *self.value(item))][1:]
        return parts if all(isinstance(part, str | ast.expr) for part in parts) else []

    def _named(self, use: ast.Name) -> ValueParts:
        scopes = [outer for outer, _ in self.ancestors(use) if (outer, use.id) in self._bindings]
        # A method does not see the names of its class.
        scopes = [each for each in scopes if each is self.scope(use) or not isinstance(each, ast.ClassDef)]
        if not scopes or use.id in self._rebound_elsewhere:
            return [use]
        bindings = self._bindings[scopes[0], use.id]
        is_local = scopes[0] is self.scope(use)
        binding = self.last_binding(use) if is_local else bindings[0]
        # Of several assignments, the last one before the use counts only if no branch or loop can come between.
        if len(bindings) > 1 and (not is_local or any(map(self._may_not_run, bindings))):
            return [use]
        if binding and scopes[0] is self.tree and any(_place(each) > _place(binding) for each in self._star_imports):
            return [use]
        match binding:
            case ast.Assign([ast.Name(use.id)], value) | ast.AnnAssign(ast.Name(use.id), _, ast.expr() as value):
                return self.value(value)
            case ast.AugAssign(ast.Name(use.id) as earlier, ast.Add(), value):
                return self._joined("", [earlier, value]) or [use]
        return [use]

    def _may_not_run(self, node: ast.AST) -> bool:
        return any(isinstance(outer, (*_BRANCHING, ast.Try)) for outer, _ in self.ancestors(node))

    def _offset(self, line: int, column: int) -> int:
        """Python counts columns in bytes."""
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode())

    def _indent(self, node: Located) -> str | None:
        """None if something else stands before it on its line."""
        before = self.text[self._starts[node.lineno - 1] : self.span(node)[0]]
        return None if before.strip() else before


def unwrapped(node: ast.expr) -> ast.expr:
    """The string that is turned into bytes, or else the node."""
    match node:
        case ast.Call(ast.Attribute(_, "as_bytes") | ast.Name("as_bytes"), [inner]):
            return inner
        case ast.Call(ast.Attribute(inner, "encode")):
            return inner
    return node


def _place(statement: ast.stmt) -> tuple[int, int]:
    return statement.lineno, statement.col_offset


def _parse(text: str) -> ast.Module:
    """A piece cut from a function is indented."""
    is_indented = re.match(r"(?>(?:[ \t]*+(?:#[^\r\n]*+)?[\r\n]++)*)[ \t]", text) is not None
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"if 1:\n{text}" if is_indented else text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line = getattr(error, "lineno", None)
        message = tr("This is not valid Python: {cause}.", cause=getattr(error, "msg", type(error).__name__))
        raise InputError(message, line=line and line - is_indented) from None
    if is_indented and isinstance(wrapper := tree.body[0], ast.If):
        tree.body[:1] = wrapper.body
        ast.increment_lineno(tree, -1)
    return tree
