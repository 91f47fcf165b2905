"""The views of a review, stacked when the panel is narrow and side by side when it is wide."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QVBoxLayout, QWidget

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.review import Review
from ascstudio.panels.profile.assigning import SelectionBar
from ascstudio.panels.profile.files import FileCommands
from ascstudio.panels.profile.findings_list import FindingsList
from ascstudio.panels.profile.kernel_table import KernelTable
from ascstudio.panels.profile.overview import Overview
from ascstudio.panels.profile.state import ProfileState
from ascstudio.panels.profile.timeline import Timeline
from ascstudio.panels.profile.totals import ComparisonView, KindTotals
from ascstudio.panels.profile.tree import BreakdownTree

_WIDE = 900


class ProfileViews(QWidget):
    def __init__(self, state: ProfileState, files: FileCommands) -> None:
        super().__init__()
        self._state = state
        self.overview = Overview()
        self.timeline = Timeline(state)
        self.breakdown = BreakdownTree(state)
        self.kernels = KernelTable(state)
        self.kinds = KindTotals(state)
        self.findings = FindingsList(state)
        self.comparison = ComparisonView(state, files)
        self.selection = SelectionBar(state)
        self.tabs = QTabWidget(documentMode=True)
        for page, title in (
            (self.breakdown, tr("Parts")),
            (self.kernels, tr("Kernels")),
            (self.kinds, tr("Types")),
            (self.findings, tr("Findings")),
            (self.comparison, tr("Compare")),
        ):
            self.tabs.addTab(page, title)
        self._columns = QSplitter(childrenCollapsible=False)
        self._columns.addWidget(self.tabs)
        rows = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        rows.addWidget(self.timeline)
        rows.addWidget(self._columns)
        rows.setSizes([280, 720])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self.overview)
        layout.addWidget(rows, 1)
        layout.addWidget(self.selection)
        self.overview.clicked.connect(self._select_uncovered)
        self.findings.picked.connect(self._jump_to)
        self.timeline.menu_wanted.connect(self._offer_owners)
        self.kernels.menu_wanted.connect(self._offer_owners)

    def show_review(self, review: Review) -> None:
        for view in (self.overview, self.timeline, self.breakdown, self.kernels, self.kinds):
            view.show_analysis(review.analysis)
        self.findings.show_findings(review.findings, review.analysis.is_detected)
        self.comparison.show_review(review)
        self.selection.show_selection()
        title = tr("Findings {count}", count=len(review.findings)) if review.findings else tr("Findings")
        self.tabs.setTabText(self.tabs.indexOf(self.findings), title)

    def reveal(self, finding: Finding) -> None:
        self._jump_to(finding)
        if self._state.selection:
            self.tabs.setCurrentWidget(self.kernels)
        else:
            self.tabs.setCurrentWidget(self.findings)
            self.findings.go_to(finding)

    def _jump_to(self, finding: Finding) -> None:
        if review := self._state.review:
            self._state.select(review.kernels_of(finding), zoom=True)

    def _select_uncovered(self) -> None:
        if (review := self._state.review) and (kernels := review.analysis.coverage.uncovered):
            self._state.select(kernels, zoom=True)

    def _offer_owners(self, point: QPoint) -> None:
        if self._state.selection:
            self.selection.menu.popup(point)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_tabbed = self.tabs.indexOf(self.breakdown) >= 0
        if is_tabbed and self.width() >= _WIDE:
            self._columns.insertWidget(0, self.breakdown)
            self.breakdown.show()
            self._columns.setSizes([self.width() // 2] * 2)
        elif not is_tabbed and self.width() < _WIDE:
            self.tabs.setCurrentIndex(self.tabs.insertTab(0, self.breakdown, tr("Parts")))
