"""Reading expressions, as the toolchain spells them and as people type them. Nothing is ever evaluated as code."""

import json
import operator
import re
from collections.abc import Callable
from typing import NoReturn, TypeVarTuple

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.symbols.expr import Expr, build, leaf, memoised, number, product, symbol, too_deep, too_long, total
from ascmodel.symbols.kinds import FUNCTIONS, MAX_LENGTH, MAX_NESTING, NAME, Kind
from ascmodel.symbols.text import FUNCTION_NAMES

_Arguments = TypeVarTuple("_Arguments")

_TOKEN = re.compile(rf'{NAME}|[0-9]+(?:\.[0-9]*)?|\*\*|//|"(?>(?:[^"\\]|\\.)*)"?|[^\s\u200b\ufeff]')
# One character for one, so that columns stay true. Not NFKC, which would read s0² as s02.
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("×·÷−–、。", "**/--,.")
_FUNCTIONS = {kind.lower(): kind for kind in FUNCTIONS} | {name: kind for kind, name in FUNCTION_NAMES.items()}
_ONE_OPERAND = (Kind.FLOOR, Kind.CEILING, Kind.ABS, Kind.LOG)
_END = ""


@memoised
def parse(text: str) -> Expr:
    """Raises `InputError` with the 1-based column at fault."""
    return _Parser(text).whole()


@memoised
def parse_wire(text: str) -> Expr:
    """Read a toolchain file's text, so that `.wire` gives it back. What the toolchain would not accept is opaque."""
    try:
        expr = parse(text)
    except InputError:
        return leaf(Kind.OPAQUE, text)
    return expr if expr.wire == text or (not expr.valid and expr.text == text) else leaf(Kind.OPAQUE, text)


def as_expr(value: int | str | Expr) -> Expr:
    if isinstance(value, Expr):
        return value
    return parse(value) if isinstance(value, str) else number(operator.index(value))


def split_at_commas(text: str) -> list[str]:
    """The items of a typed list, trimmed. A comma inside round brackets belongs to its item."""
    items, depth, start = [], 0, 0
    for match in re.finditer("[(),（），]", text):
        depth += (match[0] in "(（") - (match[0] in ")）")
        if match[0] in ",，" and not depth:
            items.append(text[start : match.start()].strip())
            start = match.end()
    return [*items, text[start:].strip()] if text.strip() else []


class _Parser:
    def __init__(self, source: str) -> None:
        if len(source) > MAX_LENGTH:
            raise InputError(too_long().message, column=MAX_LENGTH + 1)
        matches = list(_TOKEN.finditer(source if source.isascii() else source.translate(_TO_ASCII)))
        self.source = source
        self.tokens = [*(match[0] for match in matches), _END]
        self.starts = [*(match.start() for match in matches), len(source)]
        self.at = 0
        self.nesting = 0

    def whole(self) -> Expr:
        if self.tokens == [_END]:
            self.fail(tr("Enter a number or an expression, such as 4*s0."))
        expr = self.sum()
        if self.tokens[self.at] != _END:
            self.refuse_leftover()
        return expr

    def sum(self) -> Expr:
        start, terms = self.at, [self.term()]
        while (sign := self.tokens[self.at]) in ("+", "-"):
            self.at += 1
            terms.append(self.term() if sign == "+" else self.blame(self.at, operator.neg, self.term()))
        return terms[0] if len(terms) == 1 else self.blame(start, total, terms)

    def term(self) -> Expr:
        start, factors = self.at, [self.factor()]
        while (sign := self.tokens[self.at]) in ("*", "/", "//", "%"):
            place = self.at
            self.at += 1
            right = self.factor()
            if sign in ("*", "/"):
                factors.append(right if sign == "*" else self.blame(place, operator.pow, right, -1))
            else:
                left = self.blame(start, product, factors)
                factors = [self.blame(place, operator.floordiv if sign == "//" else operator.mod, left, right)]
        return factors[0] if len(factors) == 1 else self.blame(start, product, factors)

    def factor(self) -> Expr:
        start, negative = self.at, False
        self.nesting += 1
        if self.nesting > MAX_NESTING + 1:
            self.fail(too_deep().message)
        while self.accept("-"):
            negative = not negative
        expr = self.atom()
        if self.accept("**"):
            expr = self.blame(self.at - 1, operator.pow, expr, self.factor())
        self.nesting -= 1
        return self.blame(start, operator.neg, expr) if negative else expr

    def atom(self) -> Expr:
        place, token = self.at, self.tokens[self.at]
        if token == _END:
            self.fail(tr("The expression ends too early. A number or a name must follow."))
        self.at += 1
        if token == "(":
            expr = self.sum()
            self.close(place)
            return expr
        if "0" <= token[0] <= "9":
            # Twenty digits are already too many, and Python refuses to convert thousands.
            return self.blame(place, number, float(token) if "." in token else int(token.lstrip("0")[:20] or "0"))
        if not (token[0].isalpha() or token == "_"):
            self.fail(tr("A number or a name is expected here, not “{text}”.", text=token[:20]), place)
        if self.accept("("):
            return self.call(place)
        return leaf(Kind.TRUTH, token) if token in ("True", "False") else self.blame(place, symbol, token)

    def call(self, place: int) -> Expr:
        name = self.tokens[place]
        if name == "invalid" and self.tokens[self.at].startswith('"'):
            return self.quoted(place)
        kind = _FUNCTIONS.get(name.lower())
        if kind is None and name != "Rational":
            known = ", ".join(sorted(FUNCTION_NAMES.values()))
            self.fail(tr("There is no function “{name}”. Use * or one of {known}.", name=name[:40], known=known), place)
        operands = [self.sum()]
        while self.accept(","):
            operands.append(self.sum())
        self.close(place + 1)
        if kind is None:
            if len(operands) != 2 or any(operand.integer is None for operand in operands):
                self.fail(tr("Rational takes two whole numbers."), place)
            return self.blame(place, operator.truediv, operands[0], operands[1])
        if kind in _ONE_OPERAND:
            if len(operands) != 1:
                self.fail(tr("{name} takes one value.", name=name), place)
        elif len(operands) == 1 or (len(operands) > 2 and kind not in (Kind.MAX, Kind.MIN)):
            self.fail(tr("{name} needs two values, separated by a comma.", name=name), place)
        return self.blame(place, build, kind, operands)

    def quoted(self, place: int) -> Expr:
        start = self.starts[self.at]
        try:
            wire = json.loads(self.source[start : start + len(self.tokens[self.at])])
            wire.encode()  # half a character code could not be saved
        except ValueError:
            self.fail(tr("This quoted text is malformed."))
        self.at += 1
        self.close(place + 1)
        return parse_wire(wire)

    def accept(self, token: str) -> bool:
        found = self.tokens[self.at] == token
        self.at += found
        return found

    def close(self, opening: int) -> None:
        if self.tokens[self.at] == _END:
            self.fail(tr("This bracket is never closed."), opening)
        if not self.accept(")"):
            self.refuse_leftover()

    def refuse_leftover(self) -> NoReturn:
        token = self.tokens[self.at]
        if token == ")":
            self.fail(tr("This bracket closes nothing."))
        if token in ("^", "²", "³"):
            self.fail(tr("Write a power with **, as in s0**2."))
        if token == "(" or (token[0].isascii() and token[0].isalnum()):
            self.fail(tr("An operator, such as * or +, is missing before “{text}”.", text=token[:20]))
        self.fail(tr("“{text}” does not belong here.", text=token[:20]))

    def blame(self, place: int, action: Callable[[*_Arguments], Expr], *arguments: *_Arguments) -> Expr:
        try:
            return action(*arguments)
        except InputError as error:
            self.fail(error.message, place)

    def fail(self, message: str, place: int | None = None) -> NoReturn:
        raise InputError(message, column=self.starts[self.at if place is None else place] + 1)
