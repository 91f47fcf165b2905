"""fusion_result.json: which fusion passes matched a model, and how often they changed it."""

import re
from collections.abc import Iterator
from typing import Any

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.json_text import MAX_DEPTH, decode_value, line_at
from ascmodel.options.settings import Counts, PassKind
from ascmodel.options.spelling import shown

_SECTIONS: dict[str, PassKind] = {"graph_fusion": "graph", "ub_fusion": "ub"}
_COUNTS = ("match_times", "effect_times", "repository_hit_times")


class _Members(list[tuple[str, Any]]):
    """A JSON object that keeps its repeated keys."""


def looks_like_result(text: str) -> bool:
    return (
        text.strip() == "null" or re.search(r'"(session_and_graph_id\w*|graph_fusion|ub_fusion)"\s*:', text) is not None
    )


def read_fusion_result(text: str) -> dict[str, Counts]:
    """The counts of each pass, summed over every graph and every compilation that was appended."""
    totals: dict[str, Counts] = {}
    offset = 0
    while offset < len(text):
        value, offset = decode_value(text, offset, _Members)
        for kind, name, counts in _passes(value):
            fields = dict(counts) if isinstance(counts, _Members) else {}
            numbers = [str(fields.get(key, 0)) for key in _COUNTS]
            if not fields.keys() & _COUNTS or not all(re.fullmatch("[0-9]{1,12}", number) for number in numbers):
                message = tr("“{name}” needs whole numbers in match_times and effect_times.", name=shown(name))
                raise InputError(message, line=line_at(text, max(text.find(f'"{name}"'), 0)))
            matched, applied, hits = map(int, numbers)
            so_far = totals.get(name, Counts(kind))
            totals[name] = Counts(
                kind, so_far.matched + matched, so_far.applied + applied, so_far.repository_hits + hits
            )
    return totals


def _passes(value: object, depth: int = 0) -> Iterator[tuple[PassKind, str, object]]:
    if not isinstance(value, list) or depth > MAX_DEPTH:
        return
    for key, member in value if isinstance(value, _Members) else (("", item) for item in value):
        if key not in _SECTIONS:
            yield from _passes(member, depth + 1)
        elif isinstance(member, _Members):
            yield from ((_SECTIONS[key], name, counts) for name, counts in member)
        elif member is not None:
            yield _SECTIONS[key], key, None
