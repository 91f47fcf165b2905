"""The value of an expression in a script."""

import ast
import builtins
from collections.abc import Iterable
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.calls import Evaluator
from ascmodel.evaluator.iterables import ScriptSet
from ascmodel.evaluator.library import OPERATORS, SEQUENCES
from ascmodel.evaluator.objects import Function
from ascmodel.evaluator.values import (
    Unknown,
    check_bits,
    check_count,
    expect,
    or_unknown,
)
from ascmodel.i18n import tr
from ascmodel.symbols import Expr

_WITHOUT_EFFECT = ("all", "any", "bool", "enumerate", "list", "next", "repr", "str", "tuple", "zip")


class ExpressionEvaluator(Evaluator):
    def on_Constant(self, node: ast.Constant) -> Any:
        if type(node.value) is int:
            check_bits(node.value.bit_length())
        return Unknown("bytes") if isinstance(node.value, bytes) else node.value

    def on_Name(self, node: ast.Name) -> Any:
        name = node.id
        if holder := self.scope.holder(name):
            return holder.names[name]
        if name in vars(builtins) or name.startswith("__"):
            return Unknown(name)
        if self.wildcard:
            return self.wildcard(name)
        return self.undefined(name)

    def defined(self, node: ast.expr) -> Any:
        """The value of something that a size symbol cannot stand in for."""
        value = self.visit(node)
        if type(value) is Expr and isinstance(node, ast.Name) and not self.scope.holder(node.id):
            raise InputError(tr("{name} is not defined.", name=node.id))
        return value

    def on_Attribute(self, node: ast.Attribute) -> Any:
        return self.attribute(self.defined(node.value), node.attr)

    def on_Call(self, node: ast.Call) -> Any:
        function, values = self.defined(node.func), self._spread(node.args)
        named = self._mapping((each.arg, each.value) for each in node.keywords) if node.keywords else {}
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        if name != "setattr" and function is self.library.names.get(name):
            unknown = next((value for value in values if type(value) is Unknown), None)
            if unknown:
                return unknown
            if name in _WITHOUT_EFFECT:
                return or_unknown(self.call, function, values, named)
        return self.call(function, values, named)

    def _spread(self, nodes: list[ast.expr]) -> list[Any]:
        values: list[Any] = []
        for node in nodes:
            if type(node) is ast.Starred:
                more = self.library.listed(self.visit(node.value))
                values += [Unknown(more.origin, is_whole=True)] if type(more) is Unknown else self.library.items(more)
                check_count(len(values))
            else:
                values.append(self.visit(node))
        return values

    def _mapping(self, pairs: Iterable[tuple[ast.expr | str | None, ast.expr]]) -> dict[Any, Any]:
        mapping = {}
        for key, node in pairs:
            if key is None:
                more = expect(self.visit(node), dict, "dict")
                self.budget.spend(len(more))
                mapping.update(more)
            else:
                name = key if isinstance(key, str) else self.key(key)
                mapping[name] = self.visit(node)
        return mapping

    def key(self, node: ast.expr) -> Any:
        key = self.visit(node)
        return self.budget.weigh(key) or key

    def on_List(self, node: ast.List) -> Any:
        return self._display(node.elts)

    def _display(self, nodes: list[ast.expr]) -> Any:
        """Of a list or a tuple. An unknown after a star leaves its length unknown."""
        values = self._spread(nodes)
        if Unknown not in map(type, values):
            return values
        rest = next((value for value in values if type(value) is Unknown and value.is_whole), None)
        return Unknown(rest.origin) if rest else values

    def on_Tuple(self, node: ast.Tuple) -> Any:
        values = self._display(node.elts)
        return values if type(values) is Unknown else tuple(values)

    def on_Set(self, node: ast.Set) -> Any:
        items = list(map(self.key, node.elts))
        return self.budget.weigh(items) or ScriptSet(items)

    def on_Dict(self, node: ast.Dict) -> Any:
        mapping = self._mapping(zip(node.keys, node.values, strict=True))
        return next((key for key in mapping if type(key) is Unknown), mapping)

    def on_Slice(self, node: ast.Slice) -> Any:
        bounds = [part and self.visit(part) for part in (node.lower, node.upper, node.step)]
        return self.budget.weigh(*bounds) or slice(*bounds)

    def on_Subscript(self, node: ast.Subscript) -> Any:
        owner, key = self.defined(node.value), self.key(node.slice)
        return self.item(owner, key)

    def item(self, owner: Any, key: Any) -> Any:
        if type(owner) is Unknown or type(key) is Unknown:
            self.unseen_steps += 1
            return owner if type(owner) is Unknown else key
        value = expect(owner, (*SEQUENCES, dict), "list")[key]
        self.budget.spend(len(value) // 8 if isinstance(key, slice) else 0)
        return value

    def on_BinOp(self, node: ast.BinOp) -> Any:
        # A long sum leans left, and walking down it in a loop spares the stack.
        chain = [node]
        while isinstance(left := chain[-1].left, ast.BinOp):
            chain.append(left)
        value = self.visit(left)
        for link in reversed(chain):
            value = self.library.binary(type(link.op), value, self.visit(link.right))
        return value

    def on_UnaryOp(self, node: ast.UnaryOp) -> Any:
        value = self.visit(node.operand)
        return value if type(value) is Unknown else OPERATORS[type(node.op)](value)

    def on_Compare(self, node: ast.Compare) -> Any:
        left = self.visit(node.left)
        for op, right in zip(node.ops, map(self.visit, node.comparators), strict=True):
            if (outcome := self.library.compare(type(op), left, right)) is not True:
                return outcome
            left = right
        return True

    def on_BoolOp(self, node: ast.BoolOp) -> Any:
        for position, part in enumerate(node.values):
            value = self.visit(part)
            if type(value) is Unknown:
                return self.maybe(value, node.values[position + 1 :])
            if bool(value) == isinstance(node.op, ast.Or):
                break
        return value

    def on_IfExp(self, node: ast.IfExp) -> Any:
        test = self.visit(node.test)
        if type(test) is Unknown:
            return self.maybe(test, [node.body, node.orelse])
        return self.visit(node.body if test else node.orelse)

    def maybe(self, unknown: Unknown, nodes: list[ast.expr]) -> Unknown:
        """Evaluate what may or may not run, to learn whether it would touch a graph."""
        with self.depending_on(unknown):
            self._spread(nodes)
        return unknown

    def on_NamedExpr(self, node: ast.NamedExpr) -> Any:
        value, scope = self.visit(node.value), self.scope
        while scope.is_comprehension and scope.parent:
            scope = scope.parent
        with self.inside(scope):
            self.assign(node.target, value)
        return value

    def on_JoinedStr(self, node: ast.JoinedStr) -> Any:
        parts = self._spread(node.values)
        return self.budget.weigh(parts) or "".join(parts)

    def on_FormattedValue(self, node: ast.FormattedValue) -> Any:
        value, spec = self.visit(node.value), self.visit(node.format_spec) if node.format_spec else ""
        if unknown := self.budget.weigh(value, spec):
            return unknown
        conversion = chr(node.conversion) if node.conversion > 0 else None
        return or_unknown(lambda: self.library.format_field(self.library.convert_field(value, conversion), spec))

    def on_Lambda(self, node: ast.Lambda) -> Function:
        return self.function("lambda", node.args, [ast.copy_location(ast.Return(node.body), node)])

    def function(self, name: str, parameters: ast.arguments, body: list[ast.stmt]) -> Function:
        positional = [*parameters.posonlyargs, *parameters.args]
        self.budget.spend(len(positional) + len(parameters.kwonlyargs))
        pairs = [
            *zip(positional[::-1], parameters.defaults[::-1], strict=False),
            *zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True),
        ]
        return Function(
            name, parameters, body, self.scope.for_inner, {each.arg: self.visit(v) for each, v in pairs if v}
        )
