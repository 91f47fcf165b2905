"""The axes of the graph in view, and the symbols that size them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QEnterEvent, QFocusEvent
from PySide6.QtWidgets import QCheckBox

from ascmodel.document import axes, fields
from ascmodel.errors import InputError
from ascmodel.i18n import mark, tr
from ascmodel.ir.graph import Edit
from ascmodel.ir.header import Axis
from ascmodel.ir.rewrite import exprs_in
from ascstudio.panels import Panel
from ascstudio.session import Change, Session
from ascstudio.widgets.entry import Entry
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import Note
from ascstudio.widgets.pool import Caption, Page, Pool, Row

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

    def _attempt(self, make_edit: Callable[[], Edit]) -> None:
        try:
            self._session.apply(make_edit())
        except InputError as error:
            self.complain(error.message)


class Heading(_Line):
    def __init__(self, session: Session, titles: tuple[str, str, str], tip: str, add: Callable[[], Edit]) -> None:
        super().__init__(session)
        self.line.addWidget(Caption(titles[0]), 2)
        self.line.addWidget(Caption(titles[1]), 5)
        self.line.addWidget(Caption(titles[2], self._loop_width))
        self.add_button = IconButton("plus", tip, partial(self._attempt, add))
        self.add_button.tone = "accent"
        self.line.addWidget(self.add_button)


class _Editable(_Line):
    def __init__(self, session: Session, tip: str, remove: Callable[[], Edit]) -> None:
        super().__init__(session)
        self.name, self.value = self.add_entry(Entry(session), 2), self.add_entry(Entry(session), 5)
        self.remove_button = IconButton("close", tip, partial(self._attempt, remove))

    def _fill(self, name: fields.Field, value: fields.Field) -> None:
        self.name.show_field(name)
        self.value.show_field(value)
        if self.complaint:
            self.complaint.tell("")


class AxisLine(_Editable):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Remove the axis"), lambda: axes.remove_axis(session.analysis, self._axis))
        self._axis = 0
        self.loop = QCheckBox()
        self.loop.setToolTip(tr("Nodes loop over it. An extra axis is only for those that name it."))
        self.loop.setFixedWidth(self._loop_width)
        self.loop.clicked.connect(lambda: session.apply(fields.toggle_loop(session.analysis, self._axis)))
        self.line.addWidget(self.loop)
        self.line.addWidget(self.remove_button)
        self.origin = Note()
        self.origin.setContentsMargins(DOT_WIDTH + 6, 0, 0, 0)
        self.lines.addWidget(self.origin)

    def show_axis(self, axis: Axis) -> None:
        header, self._axis = self._session.graph.header, axis.id
        self.dot.tell("", axis.id)
        self._fill(*fields.axis_fields(self._session.analysis, axis))
        self.loop.setChecked(axis.id in header.loops)
        self.origin.tell(fields.axis_origin(header, axis))

    def enterEvent(self, event: QEnterEvent) -> None:
        self._session.axis_hovered.emit(self._axis)

    def leaveEvent(self, event: QEvent) -> None:
        self._session.axis_hovered.emit(None)


class SymbolLine(_Editable):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session, tr("Remove the symbol"), lambda: axes.remove_symbol(session.analysis, self.name.field.text)
        )
        self.line.addWidget(Caption(width=self._loop_width))
        self.line.addWidget(self.remove_button)

    def show_symbol(self, name: str) -> None:
        self._fill(*fields.symbol_fields(self._session.analysis, name))


class AxesPanel(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.axes_heading = Heading(
            session, (tr("Axis"), tr("Size"), tr("Loop")), tr("Add an axis"), lambda: axes.add_axis(session.analysis)
        )
        self.symbols_heading = Heading(
            session, (tr("Symbol"), tr("Sample"), ""), tr("Add a symbol"), lambda: axes.add_symbol(session.analysis)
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
        every, names = self._session.graph.header.axes, axes.used_symbols(self._session.analysis)
        for line, axis in zip(self.axes.take(len(every)), every, strict=True):
            line.show_axis(axis)
        for symbol_line, name in zip(self.symbols.take(len(names)), names, strict=True):
            symbol_line.show_symbol(name)
        self._advice.tell("" if every else tr("This graph has no axes. Add one with +."))

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.ShortcutFocusReason and self.axes.rows:
            self.axes.rows[0].value.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _follow(self, change: Change) -> None:
        if change.edit.header or self._bears_on_symbols(change):
            self.refresh()

    def _bears_on_symbols(self, change: Change) -> bool:
        """Listing the symbols takes a look at every node, which most edits can spare. A new analysis counts too."""
        if not change.edit or len(change.edit.nodes) > FEW_NODES:
            return True
        header = self._session.graph.header
        used = exprs_in((*change.edit.nodes.values(), *change.inverse.nodes.values()))
        return any(value.symbols.difference(header.symbols, header.stand_ins) for value in used)


AXES = Panel("axes", mark("Axes and symbols"), "lower right", AxesPanel, keys="Ctrl+3", lines=15)
