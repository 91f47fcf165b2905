"""The views of a review, stacked when the panel is narrow and side by side when it is wide."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QVBoxLayout, QWidget

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.profile.review import Review
from ascmodel.profile.setup import ProfileSetup
from ascstudio.panels.profile.assigning import SelectionBar
from ascstudio.panels.profile.conclusions import Conclusions
from ascstudio.panels.profile.controls import ProfileControls
from ascstudio.panels.profile.kernel_table import KernelTable
from ascstudio.panels.profile.overview import Overview
from ascstudio.panels.profile.pages import ChainsPage, ComparePage, FindingsPage, LayersPage, TypesPage
from ascstudio.panels.profile.ranks import RanksView
from ascstudio.panels.profile.timeline import Timeline
from ascstudio.panels.profile.tree import BreakdownTree

_WIDE = 900


class ProfileViews(QWidget):
    def __init__(self, controls: ProfileControls, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state = controls.state
        self._shown: ProfileSetup = ProfileSetup()
        self.overview = Overview()
        self.conclusions = Conclusions(state)
        self.timeline = Timeline(state)
        self.breakdown = BreakdownTree(state)
        self.ranks = RanksView(state, with_conclusions=False)
        self.kernels = KernelTable(state)
        self.kinds = TypesPage(state)
        self.layers = LayersPage(state)
        self.chains = ChainsPage(state)
        self.findings = FindingsPage(controls)
        self.comparison = ComparePage(controls)
        self.selection = SelectionBar(state)
        # From the outside in, since Qt styles a widget and all its children again when it gets another parent.
        layout, rows = QVBoxLayout(self), QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self.overview)
        layout.addWidget(rows, 1)
        layout.addWidget(self.selection)
        self._upper = QSplitter(Qt.Orientation.Vertical, rows, childrenCollapsible=False)
        self._upper.addWidget(self.conclusions)
        self._upper.addWidget(self.timeline)
        self._columns = QSplitter(rows, childrenCollapsible=False)
        rows.setSizes([330, 670])
        self.tabs = QTabWidget(self._columns, documentMode=True)
        for page, title in (
            (self.breakdown, tr("Parts")),
            (self.ranks, tr("Ranks")),
            (self.kinds, tr("Types")),
            (self.kernels, tr("Kernels")),
            (self.layers, tr("Layers")),
            (self.chains, tr("Chains")),
            (self.findings, tr("Findings")),
            (self.comparison, tr("Compare")),
        ):
            self.tabs.addTab(page, title)
        self.overview.clicked.connect(self._select_uncovered)
        self.findings.list.chosen.connect(self._jump_to)
        self.timeline.menu_wanted.connect(self._offer_owners)
        self.kernels.menu_wanted.connect(self._offer_owners)

    def show_review(self, review: Review) -> None:
        for view in (self.overview, self.timeline, self.breakdown, self.kernels):
            view.show_analysis(review.analysis)
        self.conclusions.show_findings(review.advice)
        self.tabs.setTabVisible(self.tabs.indexOf(self.ranks), review.job is not None)
        if review.job:
            self.ranks.show_job(review.job)
        before, self._shown = self._shown, review.setup
        if review.comparison and review.setup.baseline_capture != before.baseline_capture:
            self.tabs.setCurrentWidget(self.comparison)
        elif review.job and review.setup.capture != before.capture:
            self.tabs.setCurrentWidget(self.ranks)
        for page in (self.kinds, self.layers, self.chains, self.findings, self.comparison):
            page.renew()
        self.selection.show_selection()
        title = tr("Findings {count}", count=len(review.findings)) if review.findings else tr("Findings")
        self.tabs.setTabText(self.tabs.indexOf(self.findings), title)

    def reveal(self, finding: Finding) -> None:
        self._jump_to(finding)
        if self._state.selection:
            self.tabs.setCurrentWidget(self.kernels)
        else:
            self.tabs.setCurrentWidget(self.findings)
            if finding in (listed := self.findings.list).rows:
                listed.go_to(listed.rows.index(finding))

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
            if not self.tabs.isTabVisible(self.tabs.currentIndex()):
                self.tabs.setCurrentWidget(self.kinds)
            self._upper.setOrientation(Qt.Orientation.Horizontal)
            for splitter in (self._columns, self._upper):
                splitter.setSizes([self.width() // 2] * 2)
        elif not is_tabbed and self.width() < _WIDE:
            self.tabs.setCurrentIndex(self.tabs.insertTab(0, self.breakdown, tr("Parts")))
            self._upper.setOrientation(Qt.Orientation.Vertical)
            self._upper.setSizes([self.height() // 2] * 2)
