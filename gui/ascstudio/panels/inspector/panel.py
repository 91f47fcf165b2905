"""The panel: it fills pooled rows from the model's fields."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QSpinBox, QWidget

from ascmodel.document.forms.fields import Field, graph_fields
from ascmodel.document.forms.node_fields import NodeForm
from ascmodel.document.forms.shared_fields import SharedForm
from ascmodel.document.forms.view_fields import ViewForm
from ascmodel.findings import worst_first
from ascmodel.i18n import tr
from ascmodel.ir.graph import Edit
from ascmodel.names import some
from ascstudio.panels.inspector.rows import AXIS_WIDTH, AxisRow, FieldRow
from ascstudio.session import Change, Session, soc_titles
from ascstudio.shown_findings import findings_at
from ascstudio.widgets.findings_list import FindingsList
from ascstudio.widgets.labels import Note
from ascstudio.widgets.pool import SPACING, Caption, Pool, ScrollPage

MAX_FINDINGS, MAX_TALLIED = 6, 24


class Inspector(ScrollPage):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._node_id: int | None = None
        self.title, self.subtitle = Caption(bold=True), Caption(right=True)
        self.findings = FindingsList(fits=True)
        self.findings.fix_chosen.connect(session.apply_fix)
        self.main, self.output, self.schedule = (Pool(partial(FieldRow, session)) for _ in range(3))
        self.axes = Pool(partial(AxisRow, session))
        self.port = QSpinBox(prefix=tr("Output "))
        self.port.valueChanged.connect(self.refresh)
        self._output_title = Caption(tr("Output"), bold=True)
        self._output_head = _line((self._output_title, 1), (self.port, 0))
        self._slice_title = Caption(tr("Slice of"))
        titles = (Caption(tr("Repeat")), 5), (Caption(tr("Stride")), 5), (self._slice_title, 3)
        self._axis_title = Caption(tr("Axis"), AXIS_WIDTH)
        self._axes_head = _line((self._axis_title, 0), *titles)
        self._schedule_title = Caption(tr("Schedule"), bold=True)
        self.kept = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.kept.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.kept.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.advice = Note()
        for part in (
            *(_line((self.title, 1), (self.subtitle, 1)), self.findings, self.main),
            *(self._output_head, self.output, self._axes_head, self.axes),
            *(self._schedule_title, self.schedule, self.kept, self.advice),
        ):
            self.column.addWidget(part)
        self.column.addStretch()
        session.selection_changed.connect(self.refresh)
        session.graph_changed.connect(self._follow)
        session.foretold.connect(self._follow_forecast)
        self.refresh()

    def row(self, label: str) -> FieldRow:
        rows = (row for pool in (self.main, self.output, self.schedule) for row in pool.rows)
        return next(row for row in rows if row.field.label == label)

    def refresh(self) -> None:
        selection = self._session.selection
        node_id = next(iter(selection)) if len(selection) == 1 else None
        if node_id != self._node_id:
            self._node_id = node_id
            self.port.setValue(0)
        if len(selection) > 1:
            self._show_several(SharedForm(self._session.analysis, selection))
        elif node_id is None:
            self._show_graph()
        else:
            self._show_node(NodeForm(self._session.analysis, node_id, self._session.document))

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.ShortcutFocusReason and self.main.rows:
            self.main.rows[0].editor.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _follow_forecast(self, node_ids: set[int]) -> None:
        if not node_ids.isdisjoint(self._session.selection):
            self.refresh()

    def _follow(self, change: Change) -> None:
        is_soc_change = not change.edit and not change.inverse
        if change.edit.header or is_soc_change or not self._session.selection.isdisjoint(change.touched):
            self.refresh()

    def _show_graph(self) -> None:
        session = self._session
        choices = tuple((soc or "", title) for soc, title in soc_titles().items())
        soc = Field(tr("SoC"), session.document.soc or "", self._choose_soc, "choice", choices)
        self.title.tell(tr("Graph"))
        self.subtitle.tell(tr("fused") if session.graph.header.fused else "")
        self.advice.tell(tr("Select a node to edit its parameters, repeats and strides."))
        self.findings.show_findings([])
        _fill(self.main, [*graph_fields(session.analysis), soc])
        self._show_output([], [], is_access=False)
        self._show_schedule([], "")

    def _show_several(self, form: SharedForm) -> None:
        session = self._session
        ops = Counter(session.graph.nodes[node_id].op for node_id in session.selection)
        tally = some((f"{count}\u00a0×\u00a0{op}" for op, count in ops.most_common()), MAX_TALLIED)
        self.title.tell(tr("Selected nodes: {count}", count=len(session.selection)))
        self.subtitle.tell("")
        self.advice.tell(tally + "\n\n" + tr("The fields that they have in common change all of them."))
        self.findings.show_findings([])
        _fill(self.main, form.main_fields())
        self.port.setVisible(False)
        self._show_output([], form.rows(), is_access=True)
        self._show_schedule(form.schedule_fields(), "")

    def _choose_soc(self, soc: str) -> Edit:
        self._session.choose_soc(soc or None)
        return Edit("")

    def _show_node(self, form: NodeForm) -> None:
        spec = form.context.spec
        self.title.tell(spec.name)
        self.subtitle.tell(spec.hint)
        self.advice.tell("")
        self.findings.show_findings(worst_first(findings_at(form.analysis, form.node_id))[:MAX_FINDINGS])
        _fill(self.main, form.main_fields())
        count = 0 if form.header.fused else len(form.analysis.views(form.node_id))
        self.port.setMaximum(max(count - 1, 0))
        self.port.setVisible(count > 1)
        view = ViewForm(form, self.port.value()) if count else None
        self._show_output(
            view.fields() if view else [], view.rows() if view else [], is_access=bool(view and view.has_access)
        )
        self._show_schedule(form.schedule_fields(), form.kept_text())

    def _show_output(self, fields: list[Field], rows: list[tuple[int | None, list[Field]]], *, is_access: bool) -> None:
        self._output_head.setVisible(bool(fields or rows))
        self._axes_head.setVisible(bool(rows))
        self._output_title.tell(tr("Memory access") if is_access else tr("Output"))
        self._slice_title.setVisible(is_access)
        _fill(self.output, fields)
        for row, (axis, cells) in zip(self.axes.take(len(rows)), rows, strict=True):
            row.show_axis(axis, cells)
        captions = [row.caption for row in self.axes.rows]
        width = min(max([AXIS_WIDTH, *(caption.text_width() for caption in captions)]), 2 * AXIS_WIDTH)
        for caption in (self._axis_title, *captions):
            if caption.minimumWidth() != width:  # setting it costs a layout, even unchanged
                caption.setFixedWidth(width)

    def _show_schedule(self, fields: Sequence[Field], kept: str) -> None:
        self._schedule_title.setVisible(bool(fields or kept))
        _fill(self.schedule, fields)
        self.kept.setText(kept)
        self.kept.setVisible(bool(kept))


def _fill(pool: Pool[FieldRow], fields: Sequence[Field]) -> None:
    for row, field in zip(pool.take(len(fields)), fields, strict=True):
        row.show_field(field)


def _line(*parts: tuple[QWidget, int]) -> QWidget:
    line = QWidget()
    layout = QHBoxLayout(line)
    layout.setContentsMargins(0, 4, 0, 0)
    layout.setSpacing(SPACING)
    for part, stretch in parts:
        layout.addWidget(part, stretch)
    return line
