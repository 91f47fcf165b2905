"""Python expressions that remember their nodes, and the lines that they are laid out as."""

import keyword
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TypeAlias

from ascmodel.linked_text import NodeKey, Span
from ascmodel.traversal import reachable

_WIDEST = 84
_RESERVED = ("np", "special", "bfloat16", "max", "min", "abs", "int", "float", "bool")


class Precedence(IntEnum):
    """How tightly an expression holds together."""

    COMPARISON = 1
    BITS = 2
    SUM = 3
    PRODUCT = 4
    SIGN = 5
    POWER = 6
    ATOM = 7


Fragments: TypeAlias = tuple["str | tuple[Snippet, Precedence]", ...]
"""Text, and operands with the binding below which they need brackets."""


@dataclass(eq=False, repr=False)
class Snippet:
    fragments: Fragments
    binding: Precedence
    serial: int
    nodes: list[NodeKey] = field(default_factory=list)
    hint: str = "t"
    """What to call it, if it gets a line of its own."""
    is_named: bool = False
    """The hint is a name that the user chose."""
    updates: list[tuple["Snippet", "Snippet"]] = field(default_factory=list)
    """Subscripts of it, and what is assigned to each."""

    @property
    def operands(self) -> list["Snippet"]:
        own = [each[0] for each in self.fragments if not isinstance(each, str)]
        return [*own, *(each for update in self.updates for each in update)]


class Snippets:
    """Equal expressions are one snippet."""

    def __init__(self) -> None:
        self._made: dict[Hashable, Snippet] = {}
        self._taken = {*keyword.kwlist, *_RESERVED}
        self._numbers: Counter[str] = Counter()

    def make(
        self, binding: Precedence, *fragments: "str | tuple[Snippet, Precedence]", key: Hashable = None
    ) -> Snippet:
        if (fragments, key) not in self._made:
            self._made[fragments, key] = Snippet(fragments, binding, len(self._made))
        return self._made[fragments, key]

    def fill(self, template: str, *operands: Snippet, binding: Precedence = Precedence.ATOM) -> Snippet:
        """`{0}` stands for an operand. What is around it decides whether it needs brackets."""
        pieces = re.split(r"\{(\d+)\}", template)
        fragments: list[str | tuple[Snippet, Precedence]] = [pieces[0]]
        for before, number, after in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
            fragments += [(operands[int(number)], _needed_between(before, after)), after]
        return self.make(binding, *filter(None, fragments))

    def claim(self, wanted: str) -> str:
        stem = re.sub(r"\W+", "_", wanted).strip("_")
        name = stem = stem if stem.isidentifier() else "t"
        while name in self._taken:
            self._numbers[stem] += 1
            name = f"{stem}{'_' * stem[-1].isdigit()}{self._numbers[stem] + 1}"
        self._taken.add(name)
        return name


_OPERATORS = {
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), Precedence.COMPARISON),
    **dict.fromkeys(("&", "|", "^", "<<", ">>"), Precedence.BITS),
    **dict.fromkeys(("+", "-"), Precedence.SUM),
    **dict.fromkeys(("*", "/", "//", "%", "@"), Precedence.PRODUCT),
    "**": Precedence.POWER,
}


def binding_of(template: str) -> Precedence:
    """That of the loosest operator outside its brackets."""
    while (flat := re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", template)) != template:
        template = flat
    found = [_OPERATORS[word] for word in template.split() if word in _OPERATORS]
    return min(found, default=Precedence.SIGN if template.startswith(("-", "~")) else Precedence.ATOM)


def _needed_between(before: str, after: str) -> Precedence:
    if after.startswith((".", "[")):
        return Precedence.ATOM
    left = _OPERATORS.get(before.split()[-1]) if before.endswith(" ") and before.strip() else None
    right = _OPERATORS.get(after.split()[0]) if after.startswith(" ") else None
    needs = [Precedence.SIGN] if before.endswith(("-", "~")) else [Precedence.COMPARISON]
    needs += [Precedence(left + 1)] if left else []
    needs += [right if right in (Precedence.SUM, Precedence.PRODUCT) else Precedence(right + 1)] if right else []
    return max(needs)


class FormulaPage:
    """Lines of text, and where each node stands in them."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.spans: dict[NodeKey, Span] = {}
        self._names: dict[Snippet, str] = {}
        self._line = ""

    def write(self, *fragments: str | Snippet) -> None:
        for each in fragments:
            if isinstance(each, str):
                self._line += each
            else:
                self._operand(each, Precedence.COMPARISON)
        self.lines.append(self._line)
        self._line = ""

    def body(self, results: Sequence[Snippet], claim: Callable[[str], str]) -> None:
        for snippet in _with_own_lines(results):
            name = claim(snippet.hint)
            self.write(f"    {name} = ", snippet)
            self._names[snippet] = name
            for key, value in snippet.updates:
                self.write(f"    {name}[", key, "] = ", value)
        self.write("    return ", *[part for each in results for part in (", ", each)][1:])

    def mark(self, nodes: Iterable[NodeKey], column: int, end_column: int) -> None:
        """On the line that is being written."""
        for node in nodes:
            self.spans.setdefault(node, Span(len(self.lines) + 1, column, len(self.lines) + 1, end_column))

    def _operand(self, snippet: Snippet, needed: Precedence) -> None:
        if snippet in self._names:
            self._line += self._names[snippet]
            return
        is_loose = snippet.binding < needed
        self._line += "(" * is_loose
        start = len(self._line)
        for each in snippet.fragments:
            if isinstance(each, str):
                self._line += each
            else:
                self._operand(*each)
        self.mark(snippet.nodes, start, len(self._line))
        self._line += ")" * is_loose


def _with_own_lines(results: Sequence[Snippet]) -> list[Snippet]:
    """Those that are used twice, and those that would make a line too long. Each comes after its operands."""
    snippets = sorted(reachable(results, lambda each: each.operands), key=lambda each: each.serial)
    uses = Counter([*results, *(operand for each in snippets for operand in each.operands)])
    widths: dict[Snippet, int] = {}
    chosen: set[Snippet] = set()

    def width(snippet: Snippet) -> int:
        return sum(len(each) if isinstance(each, str) else widths[each[0]] for each in snippet.fragments)

    def choose(snippet: Snippet) -> None:
        chosen.add(snippet)
        widths[snippet] = len(snippet.hint)

    for snippet in snippets:
        inline = [each for each in dict.fromkeys(snippet.operands) if each.operands and each not in chosen]
        excess, written = width(snippet) - _WIDEST, {each[0] for each in snippet.fragments if not isinstance(each, str)}
        for operand in sorted(inline, key=widths.__getitem__, reverse=True):
            if excess <= 0:
                break
            excess -= (widths[operand] - len(operand.hint)) * (operand in written)
            choose(operand)
        widths[snippet] = width(snippet)
        is_shared = uses[snippet] > 1 and snippet.operands
        is_crowded = snippet in results and len(results) > 1 and widths[snippet] > _WIDEST // len(results)
        if is_shared or snippet.updates or (is_crowded and snippet.operands):
            choose(snippet)
    return [each for each in snippets if each in chosen]
