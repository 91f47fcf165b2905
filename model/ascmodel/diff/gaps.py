"""What a file cannot hold is no difference. This works out, for each side of a comparison, what that is."""

from typing import Self

from msgspec import Struct

from ascmodel.document.document import Document
from ascmodel.ir.node import kept_kind

_SCHEDULE = ("sched.loop_axis", "sched.exec_condition", "outputs.vectorized_axis", "outputs.vectorized_strides")
"""A text dump that states one of these does so for every node. The other kept fields it prints only for some."""


class Form(Struct, frozen=True):
    """The form in which a graph arrived. The default holds everything."""

    lacks: tuple[str, ...] = ()
    """The reader's notices. Equal ones mean the same format."""
    is_script: bool = False
    kept: frozenset[str] = frozenset()
    """The kinds of kept field that the graph states anywhere."""
    has_axis_table: bool = True

    @classmethod
    def of(cls, document: Document, index: int) -> Self:
        paths = set[str]().union(*map(document.analysis(index).kept, document.graphs[index].nodes))
        return cls(
            tuple(notice.message for notice in document.notices if notice.code.startswith("format-lacks")),
            document.is_script,
            frozenset(map(kept_kind, paths)),
            all(notice.code != "format-lacks-axes" for notice in document.notices),
        )

    @property
    def is_listing(self) -> bool:
        """Printed for people, with some fields left out."""
        return bool(self.lacks) and self.has_axis_table

    def may_omit(self, path: str, other: "Form") -> bool:
        """Whether a kept field that only the other side states can be missing here because of the format."""
        kind = kept_kind(path)
        is_partial = kind not in self.kept or (self.is_listing and kind not in _SCHEDULE)
        return self.is_script or (self.lacks != other.lacks and is_partial)
