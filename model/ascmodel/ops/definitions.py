"""The text that defines a custom op: a JSON rule for its shapes, a formula for its meaning, or both in turn."""

import re
from functools import lru_cache
from typing import NamedTuple

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity

_FORMULA_START = re.compile(r"^(?:def |import |from |#|[A-Za-z_]\w* *= )", re.MULTILINE)


class Definition(NamedTuple):
    rule: str | None
    formula: str | None
    """With empty lines in place of the rule, so that its lines have the numbers that the user sees."""


@lru_cache(maxsize=256)
def definition_of(text: str) -> Definition:
    if not (re.search(r"^def ", text, re.MULTILINE) and (start := _FORMULA_START.search(text))):
        return Definition(text, None)
    rule = text[: start.start()]
    return Definition(rule if rule.strip() else None, "\n" * rule.count("\n") + text[start.start() :])


def ports_of(text: str) -> tuple[list[str], int]:
    """The names of the inputs, and the number of outputs."""
    rule, formula = definition_of(text)
    if rule is not None:
        from ascmodel.rules import read_rule

        read = read_rule(rule)
        return [f"x{index}" for index in range(read.input_count)], max(read.output_count, 1)
    from ascmodel.tensors.meaning import Meaning

    try:
        return Meaning(formula or "").signature
    except InputError:
        return ["x0"], 1


def formula_findings(text: str) -> list[Finding]:
    """What is wrong with the formula whatever its inputs are."""
    if not (formula := definition_of(text).formula):
        return []
    from ascmodel.tensors.meaning import Meaning

    try:
        Meaning(formula)
    except InputError as error:
        lines = text.split("\n")
        line = min(error.line or 1, len(lines))
        start = sum(len(each) + 1 for each in lines[: line - 1])
        place = Place(line=line, span=(start, start + len(lines[line - 1])))
        return [Finding("custom-formula", Severity.ERROR, error.message, place)]
    return []
