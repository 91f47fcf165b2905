"""All findings in order of severity, kept up to date at the cost of what an edit touched."""

from bisect import bisect_left, insort
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ascmodel.findings import RANKS, Finding, Severity
from ascmodel.i18n import tr
from ascstudio.session import Change, Session

FEW = 200


class Outside(NamedTuple):
    """A source of findings that belong to no node."""

    title: str
    reveal: Callable[[Finding], object]
    mend: Callable[[Finding], object] = bool


class Key(NamedTuple):
    rank: int
    owner: int
    """A node's id. The sources outside count down from -1."""
    position: int


class Ledger(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.keys: list[Key] = []
        self._session = session
        self._by_owner: dict[int, list[Key]] = {}
        self._outside: dict[Outside, Sequence[Finding]] = {}
        self._graph = Outside(tr("Graph"), lambda _: session.select(()))
        self._file = Outside(tr("File"), self._reveal_by_name)
        session.graph_replaced.connect(self._start_over)
        session.graph_changed.connect(self._follow)
        self._start_over()

    def count(self, severity: Severity) -> int:
        rank = RANKS[severity]
        return bisect_left(self.keys, (rank + 1,)) - bisect_left(self.keys, (rank,))

    def finding(self, key: Key) -> Finding:
        source = self._source(key)
        return (self._outside[source] if source else self._session.analysis.findings_of(key.owner))[key.position]

    def place(self, key: Key) -> str:
        source, node = self._source(key), self.finding(key).place.node
        return ": ".join(filter(None, (source and source.title, node)))

    def reveal(self, key: Key) -> None:
        if source := self._source(key):
            source.reveal(self.finding(key))
        else:
            self._session.reveal([key.owner])

    def mend(self, key: Key) -> None:
        finding, source = self.finding(key), self._source(key)
        if source:
            source.mend(finding)
        elif finding.fix:
            self._session.apply(finding.fix.apply(self._session.graph))

    def mend_selected(self, preferred: Key | None) -> None:
        """Apply the mend of the selection's worst finding that has one; with nothing selected, of any."""
        selection = self._session.selection
        keys = (key for key in (preferred, *self.keys) if key and (not selection or key.owner in selection))
        if key := next((key for key in keys if self.finding(key).fix), None):
            self.mend(key)
        else:
            self._session.status.emit(tr("Nothing here has a ready mend."))

    def list_outside(self, source: Outside, findings: Sequence[Finding]) -> None:
        self._outside[source] = findings
        self._enter({-1 - list(self._outside).index(source): [finding.severity for finding in findings]})

    def _source(self, key: Key) -> Outside | None:
        return list(self._outside)[-1 - key.owner] if key.owner < 0 else None

    def _start_over(self) -> None:
        self._check({owner for owner in self._by_owner if owner >= 0} | self._session.analysis.flagged)
        self.list_outside(self._graph, self._session.analysis.graph_findings())
        self.list_outside(self._file, self._session.document.notices)

    def _follow(self, change: Change) -> None:
        flagged = self._session.analysis.flagged
        self._check({node_id for node_id in change.touched if node_id in flagged or node_id in self._by_owner})
        if change.edit.header:
            self.list_outside(self._graph, self._session.analysis.graph_findings())

    def _check(self, node_ids: set[int]) -> None:
        analysis = self._session.analysis
        flagged = analysis.flagged
        self._enter(
            {n: [problem.severity for problem in analysis.findings_of(n)] if n in flagged else [] for n in node_ids}
        )

    def _enter(self, severities: dict[int, list[Severity]]) -> None:
        old = [key for owner in severities for key in self._by_owner.pop(owner, ())]
        fresh = {
            owner: [Key(RANKS[severity], owner, position) for position, severity in enumerate(listed)]
            for owner, listed in severities.items()
            if listed
        }
        self._by_owner.update(fresh)
        if len(old) + sum(map(len, fresh.values())) > FEW:
            self.keys[:] = sorted(key for keys in self._by_owner.values() for key in keys)
        else:
            for key in old:
                del self.keys[bisect_left(self.keys, key)]
            for keys in fresh.values():
                for key in keys:
                    insort(self.keys, key)
        if old or fresh:
            self.changed.emit()

    def _reveal_by_name(self, finding: Finding) -> None:
        nodes = self._session.graph.nodes
        self._session.reveal(node_id for node_id, node in nodes.items() if node.name == finding.place.node)
