"""Several edits, each building on the last, tried on a copy and then given back as one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from ascmodel.document.document import SECTIONS, Document
from ascmodel.ir.document_edit import DocumentEdit, widened
from ascmodel.ir.graph import Edit, Graph

T = TypeVar("T")


class Rehearsal:
    def __init__(self, original: Document) -> None:
        self._original = original
        self.document = replace(original, graphs=[graph.snapshot() for graph in original.graphs], notices=[])
        self._origins = {id(graph): (index, graph) for index, graph in enumerate(self.document.graphs)}

    def apply(self, edit: Edit | DocumentEdit, index: int = 0) -> None:
        self.document.change(widened(edit, index))

    def edit(self, label: str) -> DocumentEdit:
        """What turns the original into the copy."""
        old, new = self._original, self.document
        graphs = [self._origins[id(graph)][0] if id(graph) in self._origins else graph for graph in new.graphs]
        edits = {
            index: edit
            for index, graph in zip(graphs, new.graphs, strict=True)
            if isinstance(index, int) and (edit := _difference(label, old.graphs[index], graph))
        }
        sections: dict[str, object] = {
            name: getattr(new, name) for name in SECTIONS if getattr(new, name) != getattr(old, name)
        }
        return DocumentEdit(label, edits, None if graphs == list(range(len(old.graphs))) else tuple(graphs), sections)


def _difference(label: str, old: Graph, new: Graph) -> Edit:
    return Edit(
        label,
        None if new.header == old.header else new.header,
        _changes(old.nodes, new.nodes),
        _changes(old.positions, new.positions),
        _changes(old.notes, new.notes),
    )


def _changes(old: Mapping[int, T], new: Mapping[int, T]) -> dict[int, T | None]:
    return {key: new.get(key) for key in {**old, **new} if new.get(key) != old.get(key)}
