"""The tabs beside the parts. Each fills itself only once it is in view."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from ascmodel.findings import Finding, Fix
from ascmodel.i18n import tr
from ascmodel.profile.advice.change import advise_on_change
from ascmodel.profile.parts.breakdown import Part
from ascmodel.profile.reports.tables import comparison_tables, group_table, kind_table
from ascmodel.profile.review import Review
from ascmodel.profile.setup import ProfileSetup
from ascmodel.profile.timing.bounds import kernel_groups
from ascstudio.panels.profile.conclusions import Conclusions
from ascstudio.panels.profile.controls import ProfileControls
from ascstudio.panels.profile.state import ProfileState
from ascstudio.panels.profile.tables import TableView
from ascstudio.widgets.findings_list import FindingsList
from ascstudio.widgets.labels import Note


class ReviewPage(QWidget):
    def __init__(self, state: ProfileState) -> None:
        super().__init__()
        self.state, self._is_due = state, False
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 4, 0, 0)
        self.column.setSpacing(4)

    def add_row(self, *widgets: QWidget, stretched: int = -1) -> None:
        self.column.addLayout(row := QHBoxLayout())
        for place, widget in enumerate(widgets):
            row.addWidget(widget, place == stretched)
        if stretched < 0:
            row.addStretch()

    def fill(self, review: Review) -> None:
        raise NotImplementedError

    def renew(self) -> None:
        self._is_due = not self.isVisible()
        if self.state.review and not self._is_due:
            self.fill(self.state.review)

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_due:
            self.renew()


class TypesPage(ReviewPage):
    """Of the part that was picked in the tree."""

    def __init__(self, state: ProfileState) -> None:
        super().__init__(state)
        self._path: str | None = None
        self.scope = Note()
        self.whole = QPushButton(tr("Whole step"))
        self.by_shape = QCheckBox(tr("By shape"))
        self.by_shape.setChecked(True)
        self.view = TableView(state)
        self.add_row(self.scope, self.whole, self.by_shape, stretched=0)
        self.column.addWidget(self.view, 1)
        self.whole.clicked.connect(lambda: self._narrow(None))
        self.by_shape.toggled.connect(self.renew)
        state.scoped.connect(self._narrow)

    def _narrow(self, part: Part | None) -> None:
        self._path = part.path if part else None
        self.renew()

    def fill(self, review: Review) -> None:
        analysis, chip = review.analysis, review.analysis.chip
        part = next((part for part in analysis.breakdown.parts if part.path == self._path), None)
        groups = kernel_groups(analysis.step, chip, part.kernels) if part else analysis.groups
        if self.by_shape.isChecked():
            self.view.show_table(group_table(groups) if part else review.tables.groups)
        else:
            self.view.show_table(kind_table(groups))
        self.whole.setVisible(part is not None)
        texts = [tr("In {name}.", name=part.path) if part else tr("In the whole step.")]
        if not any(group.inputs or group.ratios for group in analysis.groups):
            texts.append(tr("Profile at level 1 to get shapes and counters."))
        elif chip and self.by_shape.isChecked():
            peak = round((chip.peak("BF16") or 0) / 1e12)
            texts.append(
                tr(
                    "Peak: {peak} TFLOPS, for {cores} cores at {clock} MHz.",
                    peak=peak,
                    cores=chip.cores,
                    clock=chip.megahertz,
                )
            )
        self.scope.tell(" ".join(texts))


class LayersPage(ReviewPage):
    def __init__(self, state: ProfileState) -> None:
        super().__init__(state)
        self.view = TableView(state)
        self.column.addWidget(self.view)

    def fill(self, review: Review) -> None:
        self.view.show_table(review.tables.layers)


class ChainsPage(ReviewPage):
    def __init__(self, state: ProfileState) -> None:
        super().__init__(state)
        self.about = Note()
        self.draft = QPushButton(tr("Draft as a graph"))
        self.view = TableView(state)
        self.add_row(self.about, self.draft, stretched=0)
        self.column.addWidget(self.view, 1)
        self.draft.clicked.connect(lambda: state.draft(max(0, self.view.currentIndex().row())))

    def fill(self, review: Review) -> None:
        chains = review.analysis.chains
        self.view.show_table(review.tables.chains)
        self.draft.setEnabled(bool(chains))
        if chains:
            self.about.tell(tr("Vector kernels that one fused kernel could replace."))
        elif review.analysis.step.table["inputs"].count():
            self.about.tell(tr("This step has no chain that is worth fusing."))
        else:
            self.about.tell(tr("Profile at level 1 to get shapes and counters."))


class _PlacedFindings(FindingsList):
    def place(self, row: Finding) -> str:
        if row.place.line:
            return tr("line {line}", line=row.place.line)
        node = row.place.node or ""
        return "" if node.startswith(("<", "op_index=")) else node


class FindingsPage(ReviewPage):
    def __init__(self, controls: ProfileControls) -> None:
        super().__init__(controls.state)
        self.list = _PlacedFindings()
        self.list.fix_chosen.connect(self.apply_fix)
        facts = QPushButton(tr("Model facts…"))
        facts.clicked.connect(controls.ask_model_facts)
        self.column.addWidget(self.list, 1)
        self.add_row(Note(tr("The number of layers and the source references are yours to give.")), facts, stretched=0)

    def fill(self, review: Review) -> None:
        unchecked = tr("The capture is sound. The detected config is checked once you edit or save it.")
        self.list.empty_text = unchecked if review.analysis.is_detected else tr("All checks pass.")
        self.list.show_findings(review.findings)

    def apply_fix(self, fix: Fix) -> None:
        self.state.edit(fix.title, lambda breakdown: fix.apply(ProfileSetup(config=breakdown.source)).config)


class ComparePage(ReviewPage):
    def __init__(self, controls: ProfileControls) -> None:
        super().__init__(state := controls.state)
        self.verdict = Note()
        self.conclusions = Conclusions(state, fits=True)
        self.grouping = QComboBox()
        self.grouping.addItems([tr("By part"), tr("By kernel type")])
        self.grouping.activated.connect(self.renew)
        file, self.folder = QPushButton(tr("Earlier capture…")), QPushButton(tr("Folder…"))
        file.clicked.connect(controls.compare_with_file)
        self.folder.clicked.connect(controls.compare_with_folder)
        self._stop = QPushButton(tr("Stop"))
        self._stop.clicked.connect(lambda: state.set(tr("Stop comparing"), baseline_capture=None))
        self.view = TableView(state)
        self.add_row(file, self.folder, self._stop)
        for widget in (self.verdict, self.conclusions):
            self.column.addWidget(widget)
        self.column.addWidget(self.grouping, alignment=Qt.AlignmentFlag.AlignLeft)
        self.column.addWidget(self.view, 100)
        self.column.addStretch(1)

    def fill(self, review: Review) -> None:
        earlier, comparison = review.setup.baseline_capture, review.comparison
        self._stop.setVisible(earlier is not None)
        for widget in (self.grouping, self.view):
            widget.setVisible(comparison is not None)
        self.conclusions.show_findings(advise_on_change(comparison)[:3] if comparison else [])
        if comparison:
            self.verdict.tell(" ".join(comparison.notes), "text" if comparison.is_alike else "warning")
            self.view.show_table(comparison_tables(comparison)[self.grouping.currentIndex()])
        elif earlier:
            self.verdict.tell(tr("{name} could not be compared. See the findings.", name=Path(earlier).name), "error")
        else:
            self.verdict.tell(tr("Choose an earlier capture to see what got slower, and why."), "muted")
