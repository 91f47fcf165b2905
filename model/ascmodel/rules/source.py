"""Strict JSON that remembers where each value stands, and findings that point there."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Fix, Place, Severity
from ascmodel.i18n import tr
from ascmodel.json_text import MAX_DEPTH, OPEN_STRING, explain, line_at

MAX_RULE_LENGTH = 200_000
_MAX_FINDINGS_PER_CODE = 20
_TOKEN = re.compile(OPEN_STRING + r'"?|[\[\]{}]|[^\s,:"\[\]{}]+')

RuleSpan = tuple[int, int]


@dataclass(slots=True, eq=False)
class Item:
    """A JSON value. A list holds items; a dict holds items by key, each of which knows its key's span."""

    value: Any
    span: RuleSpan
    key_span: RuleSpan = (0, 0)

    def part(self, start: int, end: int) -> RuleSpan:
        """Where characters of a string stand, or the whole string if escapes shift them."""
        verbatim = isinstance(self.value, str) and self.span[1] - self.span[0] == len(self.value) + 2
        return (self.span[0] + 1 + start, self.span[0] + 1 + end) if verbatim and start < end else self.span


class Report:
    def __init__(self, text: str) -> None:
        self.text = text
        self.findings: list[Finding] = []
        self.errors = 0
        self._counts: Counter[str] = Counter()

    def error(self, code: str, message: str, span: RuleSpan, correction: tuple[RuleSpan, object] | None = None) -> None:
        self.errors += 1
        self.add(Severity.ERROR, code, message, span, correction)

    def warn(self, code: str, message: str, span: RuleSpan, correction: tuple[RuleSpan, object] | None = None) -> None:
        self.add(Severity.WARNING, code, message, span, correction)

    def add(
        self, severity: Severity, code: str, message: str, span: RuleSpan, correction: tuple[RuleSpan, object] | None
    ) -> None:
        """`correction` is a span, and the JSON value that should stand there."""
        self._counts[code] += 1
        if self._counts[code] <= _MAX_FINDINGS_PER_CODE:
            place = Place(line=line_at(self.text, span[0]), span=span)
            self.findings.append(Finding(code, severity, message, place, correction and _replacement(*correction)))


def _replacement(span: RuleSpan, value: object) -> Fix:
    new = json.dumps(value)
    return Fix(tr("Write {text}", text=new), lambda text: text[: span[0]] + new + text[span[1] :], "text")


def read_json(report: Report) -> Item | None:
    text = report.text
    try:
        if len(text) > MAX_RULE_LENGTH:
            raise InputError(tr("The rule is longer than the limit of {limit} characters.", limit=MAX_RULE_LENGTH))
        _check_nesting(text)
        json.loads(text, parse_int=str)
        return _locate(report)
    except InputError as error:
        report.error("json_syntax", error.message, (0, 1))
    except json.JSONDecodeError as error:
        start = min(error.pos, max(0, len(text.rstrip()) - 1))
        report.error("json_syntax", explain(error), (start, min(start + 1, len(text))))
    return None


def _check_nesting(text: str) -> None:
    depth = 0
    for token in _TOKEN.findall(text):
        depth += (token in "[{") - (token in "]}")
        if depth > MAX_DEPTH:
            raise InputError(tr("The JSON is nested deeper than the limit of {limit} levels.", limit=MAX_DEPTH))


def _locate(report: Report) -> Item | None:
    """Walk text that Python's reader has accepted, refusing what only that reader allows."""
    top = Item([], (0, 0))
    opened, key = [top], None
    for match in _TOKEN.finditer(report.text):
        token, parent = match[0], opened[-1]
        if token in "]}":
            opened.pop().span = (parent.span[0], match.end())
            continue
        try:
            item = Item([] if token == "[" else {} if token == "{" else _scalar(token), match.span())
        except InputError as error:
            report.error("json_syntax", error.message, match.span())
            return None
        if isinstance(parent.value, list):
            parent.value.append(item)
        elif key is None:
            key = item
        else:
            if key.value in parent.value:
                message = tr("The key “{key}” appears twice, and only the last one counts.", key=key.value)
                report.warn("duplicate_key", message, key.span)
            parent.value[key.value], item.key_span, key = item, key.span, None
        if token in "[{":
            opened.append(item)
    root: Item = top.value[0]
    return root


def _scalar(token: str) -> object:
    if token in ("NaN", "Infinity", "-Infinity"):
        raise InputError(tr("JSON has no {text}.", text=token))
    if "\\u" in token and re.search("[\ud800-\udfff]", json.loads(token)):
        raise InputError(tr("The JSON holds half of a character code."))
    # The graph engine, too, reads an integer that is too long as a float.
    return float(token) if len(token) > 20 and token[0] != '"' else json.loads(token)
