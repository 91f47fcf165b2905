"""The formula of the kernel in view: as the user wrote it while the graph is as that made it, and else as printed."""

from collections import deque
from contextlib import suppress

from msgspec.structs import replace

from ascmodel.document.document import Document
from ascmodel.document.edits.selection import entry_of, stored_text, with_inner
from ascmodel.errors import InputError
from ascmodel.linked_text import LinkedText

MOST_NODES = 1500
"""Pointing at a node of a larger kernel prints nothing, since that would make the pointer wait."""

_MOST_WRITTEN = 32


class FormulaLink:
    def __init__(self) -> None:
        self._written: deque[tuple[object, LinkedText]] = deque(maxlen=_MOST_WRITTEN)
        self._printed: tuple[object, LinkedText] | None = None

    def remember(self, document: Document, index: int, linked: LinkedText) -> None:
        """It comes back whenever the kernel is as it is now, as after an undo."""
        self._written.appendleft((state_of(document, index), linked))

    def written(self, document: Document, index: int) -> LinkedText | None:
        state = state_of(document, index)
        return next((linked for known, linked in self._written if known == state), None)

    def current(self, document: Document, index: int) -> LinkedText:
        """Raises `InputError` if the kernel has no formula."""
        from ascmodel.formula_view.writer import write_formula

        if linked := self.written(document, index):
            return linked
        state = state_of(document, index), document.soc, document.rules
        if not self._printed or self._printed[0] != state:
            self._printed = state, write_formula(document, entry_of(document, index))
        return self._printed[1]

    def part(self, document: Document, index: int, node_id: int) -> str:
        with suppress(InputError):
            if node_count(document, index) <= MOST_NODES:
                return self.current(document, index).part((index, node_id))
        return ""


def _members(document: Document, index: int) -> list[int]:
    return sorted(with_inner(document, entry_of(document, index)))


def node_count(document: Document, index: int) -> int:
    return sum(len(document.graphs[member].nodes) for member in _members(document, index))


def state_of(document: Document, index: int) -> object:
    """Equal while the kernel is unchanged but for its layout, notes and samples."""
    graphs = document.graphs
    contents = [
        (member, replace(graphs[member].header, samples={}), dict(graphs[member].nodes))
        for member in _members(document, index)
    ]
    return contents, stored_text(document, index)
