"""The expression of one output dimension: the graph engine's checks on its text, and its steps in postfix order."""

import re
from dataclasses import dataclass
from typing import NoReturn

from ascmodel.i18n import tr
from ascmodel.rules.source import RuleSpan

FUNCTIONS = {"Div": 2, "Floor": 1, "Ceil": 1, "Pow": 2, "Mod": 2}
NEGATE = "u-"
OPERAND_COUNTS = {**FUNCTIONS, "+": 2, "-": 2, "*": 2, ",": 2, NEGATE: 1}
MAX_BRACKETS = 40
MAX_FORMULA_LENGTH = 5000

C_NUMBER = re.compile(
    r"\s*[+-]?(inf|infinity|nan|0x([\da-f]++\.?[\da-f]*+|\.[\da-f]+)(p[+-]?\d+)?|(\d++\.?\d*+|\.\d+)(e[+-]?\d+)?)",
    re.IGNORECASE | re.ASCII,
)
"""What C reads as a floating-point number, which is the engine's idea of a number."""
_BAD_CHARACTER = re.compile(r"[^\w+\-*(),\s]", re.ASCII)
# The engine checks its tokens with the spaces taken out, and then compiles the text with them in.
_SQUEEZED_TOKEN = re.compile(r"\w(?:\s*\w)*|\S")
_BAD_OCTAL = re.compile(r"0[0-7]*[89]\d*")
_C_TOKEN = re.compile(r"\w+|\+\+|--|\*\*|\S")


class FormulaError(Exception):
    def __init__(self, code: str, message: str, span: RuleSpan) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.span = span


@dataclass(frozen=True, slots=True, eq=False)
class SizeFormula:
    text: str
    steps: tuple[str, ...]
    """Literals, symbols and the keys of OPERAND_COUNTS."""
    span: RuleSpan
    """Its place in the rule."""

    @property
    def symbols(self) -> set[str]:
        return {step for step in self.steps if step[0].isalpha() and step not in OPERAND_COUNTS}


def check_tokens(text: str) -> dict[str, RuleSpan]:
    """Return the symbols that it names."""
    if not text:
        raise FormulaError("empty_output_dim", tr("An output dimension cannot be null or empty."), (0, 0))
    if len(text) > MAX_FORMULA_LENGTH:
        message = tr("The expression is longer than the limit of {limit} characters.", limit=MAX_FORMULA_LENGTH)
        raise FormulaError("expression_syntax", message, (0, 0))
    if bad := _BAD_CHARACTER.search(text):
        message = tr("A rule cannot use “{text}”. It has + - * and Div, Floor, Ceil, Pow and Mod.", text=bad[0])
        raise FormulaError("bad_character", message, bad.span())
    names: dict[str, RuleSpan] = {}
    opened = []
    matches = list(_SQUEEZED_TOKEN.finditer(text))
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        token, span = "".join(match[0].split()), match.span()
        if token == "(":
            opened.append(span)
        elif token == ")":
            if not opened:
                raise FormulaError("unmatched_close", tr("This bracket closes nothing."), span)
            opened.pop()
        elif token[0].isalpha():
            if following is None or following[0] != "(":
                names.setdefault(token, span)
            elif token not in FUNCTIONS:
                message = tr("There is no function “{name}”. A rule has Div, Floor, Ceil, Pow and Mod.", name=token)
                raise FormulaError("unknown_function", message, span)
        elif token not in "+-*," and not C_NUMBER.fullmatch(token):
            raise FormulaError("bad_token", tr("“{text}” is neither a number nor a symbol.", text=token), span)
    if opened:
        raise FormulaError("unmatched_open", tr("This bracket is never closed."), opened[-1])
    return names


def compile_steps(text: str) -> tuple[str, ...]:
    """For text that has passed `check_tokens`."""
    compiler = _Compiler(text)
    # A comma list is an expression only where the engine puts the text in brackets, as it does if it has an s or a v.
    compiler.sequence() if is_dynamic(text) else compiler.sum()
    compiler.expect("")
    return tuple(compiler.steps)


def is_dynamic(text: str) -> bool:
    """The engine's test for a dimension that is unknown at compile time. The v of Div passes it too."""
    return "s" in text or "v" in text


class _Compiler:
    def __init__(self, text: str) -> None:
        self.tokens = [("", (0, len(text))), *reversed([(match[0], match.span()) for match in _C_TOKEN.finditer(text)])]
        self.steps: list[str] = []
        self.depth = 0

    @property
    def token(self) -> str:
        return self.tokens[-1][0]

    def sequence(self) -> None:
        self.sum()
        while self.token == ",":
            self.tokens.pop()
            self.sum()
            self.steps.append(",")

    def sum(self) -> None:
        self.term()
        while self.token in ("+", "-"):
            sign = self.tokens.pop()[0]
            self.term()
            self.steps.append(sign)

    def term(self) -> None:
        self.factor()
        while self.token == "*":
            self.tokens.pop()
            self.factor()
            self.steps.append("*")

    def factor(self) -> None:
        negations = 0
        while self.token in ("+", "-"):
            negations += self.tokens.pop()[0] == "-"
        if self.token == "(" or self.token in FUNCTIONS:
            self.brackets()
        elif _BAD_OCTAL.fullmatch(self.token):
            self.fail(tr("C reads a number that starts with 0 as octal, and {text} is not octal.", text=self.token))
        elif self.token[:1].isalpha() or C_NUMBER.fullmatch(self.token):
            self.steps.append(self.tokens.pop()[0])
        else:
            self.fail()
        self.steps += [NEGATE] * (negations % 2)

    def brackets(self) -> None:
        self.depth += 1
        if self.depth > MAX_BRACKETS:
            self.fail(tr("The expression is nested too deeply."))
        name = self.tokens.pop()[0] if self.token in FUNCTIONS else None
        self.expect("(")
        if name is None:
            self.sequence()
        else:
            for closer in [","] * (FUNCTIONS[name] - 1) + [")"]:
                self.sum()
                if self.token != closer and self.token in (",", ")"):
                    self.fail(
                        tr("Write this function as {form}.", form=f"{name}({', '.join('ab'[: FUNCTIONS[name]])})")
                    )
                if closer == ",":
                    self.expect(",")
            self.steps.append(name)
        self.expect(")")
        self.depth -= 1

    def expect(self, token: str) -> None:
        if self.token != token:
            self.fail()
        self.tokens.pop()

    def fail(self, message: str = "") -> NoReturn:
        token, span = self.tokens[-1]
        if not token:
            message = tr("The expression ends too early. A number or a name must follow.")
        raise FormulaError("expression_syntax", message or tr("“{text}” does not belong here.", text=token), span)
