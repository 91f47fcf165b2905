"""A formula's text, and the part of it that each node stands for."""

from typing import NamedTuple, TypeAlias

NodeKey: TypeAlias = tuple[int, int]
"""The position of a graph in its document, and the id of a node."""


class Span(NamedTuple):
    """Lines count from 1, and columns from 0, in characters."""

    line: int
    column: int
    end_line: int
    end_column: int

    def holds(self, other: "Span") -> bool:
        return self[:2] <= other[:2] and other[2:] <= self[2:]


class LinkedText(NamedTuple):
    text: str
    spans: dict[NodeKey, Span]

    def part(self, node: NodeKey) -> str:
        """On one line. Empty if the node is not in the formula."""
        if not (span := self.spans.get(node)):
            return ""
        lines = self.text.split("\n")[span.line - 1 : span.end_line]
        lines[-1] = lines[-1][: span.end_column]
        lines[0] = lines[0][span.column :]
        return " ".join(line.strip() for line in lines)

    def nodes_at(self, chosen: Span) -> list[NodeKey]:
        """Those inside a stretch of the text, or else those of the smallest part around it."""
        if inside := [node for node, span in self.spans.items() if chosen.holds(span)]:
            return inside
        around = [span for span in self.spans.values() if span.holds(chosen)]
        smallest = max(
            around, key=lambda span: (span.line, span.column, -span.end_line, -span.end_column), default=None
        )
        return [node for node, span in self.spans.items() if span == smallest]
