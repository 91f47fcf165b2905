"""Comprehensions and generator expressions."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from ascmodel.evaluator.expressions import ExpressionEvaluator
from ascmodel.evaluator.objects import Scope
from ascmodel.evaluator.values import Unknown, UnknownError, check_count

_TRUE = ast.Constant(True)


class UnknownRest(NamedTuple):
    """It ends the items of a loop, where it is not known how they go on."""

    unknown: Unknown


class ComprehensionEvaluator(ExpressionEvaluator):
    def rounds(self, items: Any) -> Iterator[Any]:
        try:
            yield from self.library.each(items)
        except UnknownError as error:
            yield UnknownRest(error.unknown)

    def on_ListComp(self, node: ast.ListComp) -> Any:
        return self._comprehend(node.generators, node.elt, self.visit(node.generators[0].iter))

    def on_DictComp(self, node: ast.DictComp) -> Any:
        pairs = self._comprehend(
            node.generators, ast.Tuple([node.key, node.value]), self.visit(node.generators[0].iter)
        )
        if type(pairs) is Unknown:
            return pairs
        return self.budget.weigh([key for key, _ in pairs]) or dict(pairs)

    def on_GeneratorExp(self, node: ast.GeneratorExp) -> Any:
        items = self.visit(node.generators[0].iter)
        if type(items) is Unknown:
            return self._comprehend(node.generators, node.elt, items)
        elements = self._elements(node.generators, node.elt, items, self._inner_scope())
        return self.library.iterator(each.unknown.give_up() if type(each) is UnknownRest else each for each in elements)

    def _comprehend(self, loops: list[ast.comprehension], element: ast.expr, items: Any) -> Any:
        found = []
        for each in self._elements(loops, element, items, self._inner_scope()):
            if type(each) is UnknownRest:
                return each.unknown
            found.append(each)
            check_count(len(found))
        return found

    def _inner_scope(self) -> Scope:
        return Scope(self.scope.for_inner, is_comprehension=True)

    def _elements(self, loops: list[ast.comprehension], element: ast.expr, items: Any, scope: Scope) -> Iterator[Any]:
        """`items` are those of the first loop. The scope is left at each `yield`, since other code runs there."""
        loop, *inner = loops

        def body() -> Iterator[Any]:
            with self.inside(scope):
                value = self.visit(inner[0].iter if inner else element)
            return self._elements(inner, element, value, scope) if inner else iter([value])

        for item in self.rounds(items):
            unknown = item.unknown if type(item) is UnknownRest else None
            with self.inside(scope):
                self.assign(loop.target, unknown or item)
                test = unknown or not loop.ifs or self.visit(ast.BoolOp(ast.And(), [_TRUE, *loop.ifs]))
            if type(test) is Unknown:
                with self.depending_on(test):
                    list(body())
                yield UnknownRest(test)
                return
            if test:
                yield from body()
