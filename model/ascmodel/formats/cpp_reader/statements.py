"""Statements. Where a condition is unknown, each branch runs once, and what it changes becomes unknown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.values import expect
from ascmodel.formats.cpp_reader.calls import WRONG_USE
from ascmodel.formats.cpp_reader.declarations import CppDeclarations
from ascmodel.formats.cpp_reader.functions import CppJump
from ascmodel.formats.cpp_reader.names import declarator_of
from ascmodel.formats.cpp_reader.reading import Condition, blurred
from ascmodel.formats.cpp_reader.standard import element, is_true, operate
from ascmodel.formats.cpp_reader.syntax import LOOP_VARIABLE, Syntax
from ascmodel.formats.cpp_reader.values import (
    CppScope,
    CppStruct,
    CppUnknown,
    Mapped,
    as_slot,
    first_unknown,
    load,
    pointed_at,
)
from ascmodel.i18n import tr

_WITHOUT_EFFECT = ("static_assert_declaration", "template_instantiation", "attribute_declaration")
_STEPS = 8
"""What a statement costs. It does more than a step of a Python script."""


class CppStatements(CppDeclarations):
    def run(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        self.reading.budget.spend(_STEPS)
        self.reading.line = syntax.line
        act: Callable[[Syntax, CppScope], CppJump | None] | None = getattr(self, f"_do_{syntax.kind}", None)
        if act is None:
            if syntax.kind in _WITHOUT_EFFECT:
                return None
            raise syntax.unsupported()
        try:
            return act(syntax, scope)
        except InputError as error:
            error.line = error.line or self.reading.line
            raise
        except WRONG_USE:
            raise syntax.unsupported() from None

    def run_all(self, statements: Iterable[Syntax], scope: CppScope) -> CppJump | None:
        for statement in statements:
            jump = self.run(statement, scope)
            statement.release()
            if jump:
                return jump
        return None

    def _do_compound_statement(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        return self.run_all(syntax.kids, CppScope(scope))

    def _do_expression_statement(self, syntax: Syntax, scope: CppScope) -> None:
        for expression in syntax.kids:
            self.bare = expression["value"] if expression.kind == "cast_expression" else expression
            self.place(expression, scope)

    def _do_return_statement(self, syntax: Syntax, scope: CppScope) -> CppJump:
        result = self.place(syntax.kids[0], scope) if syntax.kids else None
        earlier = self.frame.may_have_returned
        self.frame.result = blurred(earlier, result, self.frame.result) if earlier else result
        return CppJump.RETURN

    def _do_throw_statement(self, syntax: Syntax, scope: CppScope) -> CppJump:
        if not self.reading.condition:
            raise InputError(tr("The code throws an exception here."))
        return CppJump.RETURN

    def _do_break_statement(self, syntax: Syntax, scope: CppScope) -> CppJump:
        return CppJump.BREAK

    def _do_continue_statement(self, syntax: Syntax, scope: CppScope) -> CppJump:
        return CppJump.CONTINUE

    def _do_try_statement(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        return self.run(syntax["body"], scope)

    def _do_init_statement(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        return self.run_all(syntax.kids[-1:], scope)

    _do_else_clause = _do_attributed_statement = _do_init_statement

    def _condition(self, syntax: Syntax | None, scope: CppScope) -> Any:
        if syntax is None:
            return True
        if syntax.kind == "condition_clause":
            self.run_all(filter(None, [syntax.get("initializer")]), scope)
            syntax = syntax["value"]
        if syntax.kind != "declaration":
            return self.value(syntax, scope)
        declarator = declarator_of(syntax["declarator"])
        place = self.place(syntax["value"], scope)
        self.bind(declarator, self.declared_type(syntax, declarator, scope), place, scope)
        return load(place)

    def _maybe(self, unknown: CppUnknown, branches: Iterable[Sequence[Syntax]], scope: CppScope) -> None:
        """After a jump that may have been taken, the rest of its loop or function is uncertain too."""
        reading, jumps = self.reading, []
        for branch in branches:
            with reading.depending_on(unknown):
                jumps.append(self.run_all(branch, CppScope(scope)))
            if jumps[-1] is CppJump.RETURN:
                self.frame.may_have_returned = unknown
        if any(jumps):
            reading.clock += 1
            reading.condition = Condition(unknown, reading.clock)

    def _do_if_statement(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        scope = CppScope(scope)
        while True:  # along `else if`, without recursion
            condition, other = self._condition(syntax["condition"], scope), syntax.get("alternative")
            if type(condition) is CppUnknown:
                self._maybe(condition, [[syntax["consequence"]], other.kids if other else []], scope)
                return None
            if is_true(condition):
                return self.run(syntax["consequence"], scope)
            if not other or other.kids[0].kind != "if_statement":
                return self.run(other, scope) if other else None
            syntax = other.kids[0]

    def _do_switch_statement(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        scope = CppScope(scope)
        chosen, cases = self._condition(syntax["condition"], scope), syntax["body"].kids
        labels = [self.value(label, scope) if (label := case.get("value")) else None for case in cases]
        bodies = [case.kids[bool(case.get("value")) :] for case in cases]
        if unknown := first_unknown((chosen, *labels)):
            self._maybe(unknown, [[each for each in body if each.kind != "break_statement"] for body in bodies], scope)
            return None
        matches = (at for wanted in (chosen, None) for at, label in enumerate(labels) if operate("==", label, wanted))
        jump = self.run_all((each for body in bodies[next(matches, len(cases)) :] for each in body), scope)
        return None if jump is CppJump.BREAK else jump

    def _loop(self, rounds: Iterator[Any], body: Syntax, scope: CppScope) -> CppJump | None:
        """`rounds` gives the condition before each round."""
        reading, outer, jump = self.reading, self.reading.condition, None
        for condition in rounds:
            if type(condition) is CppUnknown:
                self._maybe(condition, [[body]], scope)
                with reading.depending_on(condition):
                    next(rounds, None)
            if type(condition) is CppUnknown or not is_true(condition):
                break
            if (jump := self.run(body, scope)) in (CppJump.BREAK, CppJump.RETURN):
                break
        if not self.frame.may_have_returned:
            reading.condition = outer
        return jump if jump is CppJump.RETURN else None

    def _do_while_statement(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        scope, is_do = CppScope(scope), syntax.kind == "do_statement"
        rounds = ((is_do and not turn) or self._condition(syntax["condition"], scope) for turn in count())
        return self._loop(rounds, syntax["body"], scope)

    _do_do_statement = _do_while_statement

    def _do_for_statement(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        scope = CppScope(scope)
        if first := syntax.get("initializer"):
            (self.run if first.kind == "declaration" else self.place)(first, scope)

        def rounds() -> Iterator[Any]:
            while True:
                yield self._condition(syntax.get("condition"), scope)
                if update := syntax.get("update"):
                    self.place(update, scope)

        return self._loop(rounds(), syntax["body"], scope)

    def _do_for_range_loop(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        scope, declarator = CppScope(scope), declarator_of(syntax["declarator"])
        self.run_all(filter(None, [syntax.get("initializer")]), scope)
        slot = as_slot(pointed_at(self.place(syntax["right"], scope)))
        items, kind = load(slot), self.declared_type(syntax, declarator, scope)
        if declarator.name and declarator.name.text == LOOP_VARIABLE:
            self.reading.loops.append(items["id"] if type(items) is CppStruct else items)
            jump = self.run(syntax["body"], scope)
            self.reading.loops.pop()
            return jump
        if isinstance(items, Mapped) and not items.is_ascending:
            items = blurred(self.reading.unknown(tr("the order of this container")), items)

        def rounds() -> Iterator[Any]:
            if type(items) is CppUnknown:
                self.bind(declarator, kind, items, scope)
                yield items
                return
            is_map = isinstance(items, Mapped)
            for key in sorted(items) if is_map else range(len(expect(items, list, "vector"))):
                place = (
                    slot.inner(items, key) if is_map else load(slot) if load(slot) is not items else element(slot, key)
                )
                self.bind(declarator, kind, place, scope)
                yield True

        return self._loop(rounds(), syntax["body"], scope)

    def _do_preproc_if(self, syntax: Syntax, scope: CppScope) -> CppJump | None:
        """Whether the build defines a name is unknown inside a function. Outside, it is taken not to."""
        other, name, given = syntax.get("alternative"), syntax.get("name"), syntax.get("condition")
        own = syntax.kids[bool(name or given) : -1 if other else None]
        is_inside = self.reading.is_in_function
        if name:
            is_defined = name.text in self.root.names
            chosen = is_defined != ("ndef" in syntax.text[:12].split()[0])
            condition = self.reading.unknown(name.text) if is_inside and not is_defined else chosen
        else:
            condition = self.value(given, scope) if given else True
        if type(condition) is CppUnknown and is_inside:
            self._maybe(condition, [own, [other] if other else []], scope)
            return None
        taken = own if type(condition) is not CppUnknown and condition else [other] if other else []
        if is_inside:
            return self.run_all(taken, scope)
        for each in taken:
            self.run_apart(each, scope)
        return None

    _do_preproc_ifdef = _do_preproc_else = _do_preproc_elif = _do_preproc_elifdef = _do_preproc_if

    def _on_preproc_defined(self, syntax: Syntax, scope: CppScope) -> Any:
        return syntax.kids[0].text in self.root.names or self.reading.unknown(syntax.kids[0].text)
