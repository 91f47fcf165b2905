"""A document's findings in order of severity, kept up to date at the cost of what an edit touched."""

from bisect import bisect_left, insort
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ascmodel.document.document import Document
from ascmodel.document.sections import check_options
from ascmodel.findings import RANKS, Finding, Severity
from ascmodel.ir.document_edit import DocumentEdit
from ascstudio.shown_findings import findings_at, flagged_among, flagged_in

FEW = 200
NONE = -1


class FindingOwner(NamedTuple):
    """A node, a whole graph, or a source outside the graphs: `file`, or the key of a panel."""

    graph: int = NONE
    node: int = NONE
    source: str = ""


class FindingKey(NamedTuple):
    rank: int
    owner: FindingOwner
    position: int


class FindingIndex(QObject):
    """It does no work until it is first read."""

    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._keys: list[FindingKey] = []
        self._found: dict[FindingOwner, Sequence[Finding]] = {}
        self._posted: dict[FindingOwner, Sequence[Finding]] = {}
        self._is_stale = True

    @property
    def keys(self) -> list[FindingKey]:
        if self._is_stale:
            self._is_stale = False
            self._keys, self._found = [], {}
            document = self._document
            found = {FindingOwner(source="file"): document.notices, **self._of_options(), **self._posted}
            for index in range(len(document.graphs)):
                found |= self._of_graph(index) | self._of_nodes(index, flagged_in(document.analysis(index)))
            self._enter(found)
        return self._keys

    def __getitem__(self, key: FindingKey) -> Finding:
        return self._found[key.owner][key.position]

    def count(self, severity: Severity) -> int:
        rank = RANKS[severity]
        return bisect_left(self.keys, (rank + 1,)) - bisect_left(self.keys, (rank,))

    def post(self, source: str, findings: Sequence[Finding]) -> None:
        """List the findings of a check that a panel runs, in place of its last ones. `source` is the panel's key."""
        self._posted[owner := FindingOwner(source=source)] = findings
        self._update({owner: findings})

    def start_over(self, document: Document) -> None:
        self._document, self._is_stale = document, True
        self.changed.emit()

    def follow(self, edit: DocumentEdit, touched: Mapping[int, Set[int]]) -> None:
        if self._is_stale or edit.graphs is not None or edit.sections.keys() - {"options", "profile"}:
            self.start_over(self._document)
            return
        found = self._of_options() if "options" in edit.sections else {}
        for index, node_ids in touched.items():
            found |= self._of_nodes(index, node_ids)
        for index in (index for index, each in edit.edits.items() if each.header):
            found |= self._of_graph(index)
        self._update(found)

    def refresh(self, index: int, node_ids: Set[int]) -> None:
        """These nodes have other findings, though nothing was edited."""
        self._update({} if self._is_stale else self._of_nodes(index, node_ids))

    def _of_options(self) -> dict[FindingOwner, Sequence[Finding]]:
        return {FindingOwner(source="options"): check_options(self._document.options)}

    def _of_graph(self, index: int) -> dict[FindingOwner, Sequence[Finding]]:
        return {FindingOwner(index): self._document.analysis(index).graph_findings()}

    def _of_nodes(self, index: int, node_ids: Set[int]) -> dict[FindingOwner, Sequence[Finding]]:
        analysis = self._document.analysis(index)
        flagged = flagged_among(analysis, node_ids)
        return {
            FindingOwner(index, node_id): findings_at(analysis, node_id) if node_id in flagged else ()
            for node_id in node_ids
            if node_id in flagged or (index, node_id, "") in self._found
        }

    def _update(self, found: Mapping[FindingOwner, Sequence[Finding]]) -> None:
        if self._is_stale or self._enter(found):
            self.changed.emit()

    def _enter(self, found: Mapping[FindingOwner, Sequence[Finding]]) -> bool:
        """Returns whether the list may differ."""
        old = _keys_of({owner: self._found.pop(owner, ()) for owner in found})
        new = _keys_of(found)
        self._found.update((owner, findings) for owner, findings in found.items() if findings)
        if len(old) + len(new) > FEW:
            self._keys[:] = sorted(_keys_of(self._found))
        else:
            for key in old:
                del self._keys[bisect_left(self._keys, key)]
            for key in new:
                insort(self._keys, key)
        return bool(old or new)


def _keys_of(found: Mapping[FindingOwner, Sequence[Finding]]) -> list[FindingKey]:
    return [
        FindingKey(RANKS[finding.severity], owner, position)
        for owner, findings in found.items()
        for position, finding in enumerate(findings)
    ]
