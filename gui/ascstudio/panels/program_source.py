"""What the Values and Cost panels work on: the graph in view or, if it is part of a fused graph, all of that."""

from collections.abc import Callable

from ascmodel.document.edits.selection import entry_of
from ascmodel.execution.program import Program, program_of
from ascmodel.storage.documents import snapshot
from ascstudio.session import Session


class ProgramSource:
    def __init__(self, session: Session) -> None:
        self._session, self._document, self._entry = session, session.document, -1
        self.follow()

    def follow(self) -> bool:
        """Take in the graph in view. Returns whether that makes it another program."""
        document, entry = self._session.document, entry_of(self._session.document, self._session.index)
        is_new = document is not self._document or entry != self._entry
        self._document, self._entry = document, entry
        return is_new

    def snapshot(self) -> Callable[[], Program]:
        """Copying is quick even for a large graph. The rest is left to the worker that calls the result."""
        copy, entry = snapshot(self._document), self._entry
        return lambda: program_of(copy, entry)
