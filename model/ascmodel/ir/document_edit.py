"""An edit of a whole document: several graphs changed, added or removed, and sections replaced, in one step."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import Edit, Graph


class DocumentEdit(Struct, frozen=True):
    """Positions are those from before the edit. Build one that adds or removes graphs with a `DocumentDraft`."""

    label: str
    edits: Mapping[int, Edit] = {}
    """By the position of the graph."""
    graphs: tuple[int | Graph, ...] | None = None
    """The new list of graphs, where that changes: the position of one that stays, or a graph that is new."""
    sections: Mapping[str, object] = {}
    """New values of the document's sections, such as `soc` or `options`."""

    def __bool__(self) -> bool:
        return bool(any(self.edits.values()) or self.graphs is not None or self.sections)

    def moved(self, index: int) -> int | None:
        """Where a graph is after the edit; None if it is removed."""
        if self.graphs is None:
            return index
        return next((new for new, old in enumerate(self.graphs) if isinstance(old, int) and old == index), None)


def widened(edit: Edit | DocumentEdit, index: int) -> DocumentEdit:
    """Either kind of edit as one of the document. An `Edit` is meant for the graph at `index`."""
    return edit if isinstance(edit, DocumentEdit) else DocumentEdit(edit.label, {index: edit})


class DocumentDraft:
    """Gathers changes to several graphs. No position shifts until `edit`, which renumbers every `Node.inner`."""

    def __init__(self, graphs: Sequence[Graph]) -> None:
        self._graphs = list(graphs)
        self._old_count = len(graphs)
        self._new: set[int] = set()
        self._removed: set[int] = set()
        self._drafts: dict[int, Draft] = {}
        self.sections: dict[str, object] = {}

    def __getitem__(self, index: int) -> Draft:
        if index not in self._drafts:
            self._drafts[index] = Draft(self._graphs[index])
        return self._drafts[index]

    def take(self, index: int, edit: Edit) -> None:
        """Add a ready edit of one graph."""
        self[index].take(edit)

    def add(self, graph: Graph) -> int:
        """Returns the position by which a node of this draft can wrap it."""
        self._graphs.append(graph)
        self.replace(len(self._graphs) - 1, graph)
        return len(self._graphs) - 1

    def replace(self, index: int, graph: Graph) -> None:
        """The nodes that wrapped the old graph wrap the new one."""
        self._graphs[index] = graph
        self._new.add(index)
        self._drafts.pop(index, None)

    def remove(self, index: int) -> None:
        self._removed.add(index)

    def edit(self, label: str) -> DocumentEdit:
        """Only what really differs: the edit is falsy when nothing does."""
        order = [index for index in range(len(self._graphs)) if index not in self._removed]
        places = {old: new for new, old in enumerate(order)}
        for index in order if self._removed else ():
            for node_id, node in self[index].all_nodes().items():
                if node.inner is not None:
                    self[index].nodes[node_id] = replace(node, inner=places.get(node.inner))
        edits = {index: draft.edit(label) for index, draft in self._drafts.items() if index in places}
        graphs: list[int | Graph] = list(order)
        for index in self._new - self._removed:
            graphs[places[index]] = graph = self._graphs[index].snapshot()
            graph.apply(edits.pop(index, Edit(label)))
        return DocumentEdit(
            label,
            {index: edit for index, edit in sorted(edits.items()) if edit},
            None if graphs == list(range(self._old_count)) else tuple(graphs),
            dict(self.sections),
        )
