"""One list for the findings of the file, every graph, the options and the profile."""

from ascmodel.document.edits.selection import source_file
from ascmodel.findings import Finding
from ascmodel.i18n import mark, tr
from ascstudio.finding_index import NONE, FindingKey
from ascstudio.panels import Panel, PanelAction
from ascstudio.panels.code import CODE
from ascstudio.session import Session
from ascstudio.widgets.findings_list import FindingRows

_SOURCES = {"file": mark("File"), "options": mark("Options"), "profile": mark("Profile")}


class ProblemsPanel(FindingRows[FindingKey]):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("No problems. The graph is checked as you edit it."), wraps=False)
        self._session = session
        self.chosen.connect(self._reveal)
        self.fix_chosen.connect(session.apply_fix)
        session.findings.changed.connect(self._refresh)
        self._refresh()

    def finding(self, row: FindingKey) -> Finding:
        return self._session.findings[row]

    def place(self, row: FindingKey) -> str:
        owner, graphs = row.owner, self._session.document.graphs
        if owner.source:
            where = tr(_SOURCES[owner.source]) if owner.source in _SOURCES else ""
        elif len(graphs) > 1:
            title = graphs[owner.graph].title
            where = title if len(title) <= 28 else f"…{title[-27:]}"
        else:
            where = tr("Graph") if owner.node == NONE else ""
        place = self.finding(row).place
        node, line = place.node or "", place.line if owner.source not in ("options", "profile") else None
        text = node if node.startswith(f"{where}/") else ": ".join(filter(None, (where, node)))
        return ", ".join(filter(None, (text, tr("line {line}", line=line) if line else "")))

    def go_to_next(self) -> None:
        if self.rows:
            self.go_to((self.currentIndex().row() + 1) % len(self.rows))
            self._reveal(self.rows[self.currentIndex().row()])

    def fix_selected(self) -> None:
        """Apply the fix of the selection's worst finding that has one; with nothing selected, of any."""
        session = self._session
        for key in filter(None, (self.current, *self.rows)):
            is_selected = key.owner.graph == session.index and key.owner.node in session.selection
            if (is_selected or not session.selection) and (fix := self.finding(key).fix):
                session.apply_fix(fix)
                return
        session.status.emit(tr("Nothing here has a ready fix."))

    def _reveal(self, key: FindingKey) -> None:
        if key.owner.node != NONE:
            self._session.reveal_in(key.owner.graph, key.owner.node)
        elif key.owner.source == "file" and self.finding(key).place.line and source_file(self._session.document).text:
            self._session.finding_requested.emit(CODE.key, self.finding(key))
        elif key.owner.source:
            self._session.finding_requested.emit(key.owner.source, self.finding(key))
        else:
            self._session.reveal_finding(self.finding(key), key.owner.graph)

    def _refresh(self) -> None:
        self.show_findings(self._session.findings.keys)


PROBLEMS = Panel(
    "problems",
    mark("Problems"),
    "bottom",
    ProblemsPanel,
    keys="Ctrl+7",
    actions=(
        PanelAction("next", mark("Next problem"), ProblemsPanel.go_to_next, "F8", menu="go/find"),
        PanelAction(
            "fix", mark("Fix the problem"), ProblemsPanel.fix_selected, "Ctrl+.", menu="go/find", raises_panel=False
        ),
    ),
    inner_keys={"Return": mark("Go to the place"), "Space": mark("Apply the fix")},
)
