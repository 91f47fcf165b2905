"""The axes of the graph in view, and the symbols that size them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QEnterEvent, QFocusEvent
from PySide6.QtWidgets import QCheckBox, QMenu

from ascmodel.analysis.kernel.links import AxisRef
from ascmodel.document.edits import axes
from ascmodel.document.forms import fields
from ascmodel.document.questions import Proposal
from ascmodel.document.sizes import shared
from ascmodel.document.sizes.new_axis import add_axis
from ascmodel.errors import InputError
from ascmodel.i18n import mark, tr
from ascmodel.ir.rewrite import exprs_in
from ascstudio.panels import Panel, PanelAction
from ascstudio.session import Change, Session
from ascstudio.widgets.entry import FieldEntry
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import Note
from ascstudio.widgets.pool import Caption, Pool, Row, ScrollPage

FEW_LINES = 8
DOT_WIDTH = 11
FEW_NODES = 16


class _Line(Row):
    """Every line has the same columns: a dot, a name, a value, the loop box and a button."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.dot = Caption(width=DOT_WIDTH)
        self.line.addWidget(self.dot)
        self._loop_width = self.fontMetrics().horizontalAdvance(tr("Loop")) + 4

    def attempt(self, make_edit: Callable[[], Proposal]) -> None:
        try:
            self._session.apply(make_edit())
        except InputError as error:
            self.complain(error.message)


class Heading(_Line):
    def __init__(self, session: Session, titles: tuple[str, str, str], tip: str, add: Callable[[], object]) -> None:
        super().__init__(session)
        self.line.addWidget(Caption(titles[0]), 2)
        self.line.addWidget(Caption(titles[1]), 5)
        self.line.addWidget(Caption(titles[2], self._loop_width))
        self.add_button = IconButton("plus", tip, add)
        self.add_button.tone = "accent"
        self.line.addWidget(self.add_button)


class _Editable(_Line):
    def __init__(self, session: Session, tip: str, remove: Callable[[], Proposal]) -> None:
        super().__init__(session)
        self.name, self.value = self.add_entry(FieldEntry(session), 2), self.add_entry(FieldEntry(session), 5)
        self.remove_button = IconButton("close", tip, partial(self.attempt, remove))

    def _fill(self, name: fields.Field, value: fields.Field) -> None:
        self.name.show_field(name)
        self.value.show_field(value)
        if self.complaint:
            self.complaint.tell("")


class AxisLine(_Editable):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Remove the axis"), lambda: shared.remove_axis(session.document, self._axis))
        self._axis = AxisRef(0, 0)
        self.loop = QCheckBox()
        self.loop.setToolTip(tr("Nodes loop over it. An extra axis is only for those that name it."))
        self.loop.setFixedWidth(self._loop_width)
        self.loop.clicked.connect(lambda: session.apply(fields.toggle_loop(session.analysis, self._axis.axis)))
        self.line.addWidget(self.loop)
        self.line.addWidget(self.remove_button)
        self.origin = Note()
        self.origin.setContentsMargins(DOT_WIDTH + 6, 0, 0, 0)
        self.lines.addWidget(self.origin)

    def show_axis(self, ref: AxisRef, remark: str) -> None:
        header, self._axis = self._session.document.graphs[ref.graph].header, ref
        self.dot.tell("", ref.axis)
        self._fill(*fields.axis_fields(self._session.document, ref))
        self.loop.setChecked(ref.axis in header.loops)
        self.loop.setEnabled(ref.graph == self._session.index)
        self.origin.tell(remark or fields.axis_origin(header, header.by_id[ref.axis]))

    def enterEvent(self, event: QEnterEvent) -> None:
        if self._axis.graph == self._session.index:
            self._session.axis_hovered.emit(self._axis.axis)

    def leaveEvent(self, event: QEvent) -> None:
        self._session.axis_hovered.emit(None)


class SymbolLine(_Editable):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session,
            tr("Remove the symbol"),
            lambda: shared.remove_symbol(session.document, session.index, self.name.field.text),
        )
        self.line.addWidget(Caption(width=self._loop_width))
        self.line.addWidget(self.remove_button)

    def show_symbol(self, name: str) -> None:
        self._fill(*fields.symbol_fields(self._session.document, self._session.index, name))


class AxesPanel(ScrollPage):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.axes_heading = Heading(session, (tr("Axis"), tr("Size"), tr("Loop")), tr("Add an axis"), self._offer_axes)
        self.symbols_heading = Heading(
            session,
            (tr("Symbol"), tr("Sample"), ""),
            tr("Add a symbol"),
            lambda: session.apply(axes.add_symbol(session.analysis)),
        )
        self.axes, self.symbols = Pool(partial(AxisLine, session)), Pool(partial(SymbolLine, session))
        self._advice = Note()
        self.column.setContentsMargins(8, 0, 4, 4)
        for part in (self.axes_heading, self.axes, self._advice, self.symbols_heading, self.symbols):
            self.column.addWidget(part)
        self.column.addStretch()
        session.graph_replaced.connect(self.refresh)
        session.graph_changed.connect(self._follow)
        self.refresh()

    def refresh(self) -> None:
        session, is_fused = self._session, self._session.graph.header.fused
        every = self._kernel_axes() if is_fused else {AxisRef(session.index, a): "" for a in session.graph.header.by_id}
        names = (
            shared.used_symbols(session.document, session.index) if is_fused else axes.used_symbols(session.analysis)
        )
        # Each line that appears in sight has all the others laid out again.
        self.body.setVisible(len(every) <= len(self.axes.rows) + FEW_LINES)
        for line, (ref, remark) in zip(self.axes.take(len(every)), every.items(), strict=True):
            line.show_axis(ref, remark)
        self.body.show()
        for symbol_line, name in zip(self.symbols.take(len(names)), names, strict=True):
            symbol_line.show_symbol(name)
        self.symbols_heading.add_button.setEnabled(not is_fused)
        if not every:
            self._advice.tell(tr("This graph has no axes. Add one with +."))
        else:
            is_shared = len(session.document.members(session.index)) > 2
            self._advice.tell(tr("A change here reaches every graph of the kernel.") if is_shared else "")

    def add_outer_axis(self) -> None:
        self.axes_heading.attempt(lambda: add_axis(self._session.document, self._session.index))

    def add_inner_axis(self) -> None:
        self.axes_heading.attempt(lambda: add_axis(self._session.document, self._session.index, outermost=False))

    def _offer_axes(self) -> None:
        session, button = self._session, self.axes_heading.add_button
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Outermost, such as a batch"), self.add_outer_axis)
        menu.addAction(tr("Innermost"), self.add_inner_axis)
        if not session.graph.header.fused:
            extra = partial(axes.add_extra_axis, session.analysis)
            menu.addAction(tr("Extra, outside the loops"), lambda: self.axes_heading.attempt(extra))
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _kernel_axes(self) -> dict[AxisRef, str]:
        graphs = self._session.document.graphs
        return {
            first: tr("In {graph} and {count} more", graph=graphs[first.graph].name, count=len(having) - 1)
            if len(having) > 1
            else tr("In {graph}", graph=graphs[first.graph].name)
            for first, having in shared.kernel_axes(self._session.document, self._session.index)
        }

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.ShortcutFocusReason and self.axes.rows:
            self.axes.rows[0].value.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _follow(self, change: Change) -> None:
        if change.edit.header or self._session.graph.header.fused or self._bears_on_symbols(change):
            self.refresh()

    def _bears_on_symbols(self, change: Change) -> bool:
        """Listing the symbols takes a look at every node, which most edits can spare. A new analysis counts too."""
        if not change.edit or len(change.edit.nodes) > FEW_NODES:
            return True
        header = self._session.graph.header
        used = exprs_in((*change.edit.nodes.values(), *change.inverse.nodes.values()))
        return any(value.symbols.difference(header.symbols, header.stand_ins) for value in used)


AXES = Panel(
    "axes",
    mark("Axes and symbols"),
    "lower right",
    AxesPanel,
    keys="Ctrl+3",
    lines=15,
    actions=(
        PanelAction("outer", mark("Add an outermost axis"), AxesPanel.add_outer_axis, menu="edit/kernel"),
        PanelAction("inner", mark("Add an innermost axis"), AxesPanel.add_inner_axis, menu="edit/kernel"),
    ),
)
