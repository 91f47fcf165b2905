"""The table of options and passes: clicks, keys and menus that set a row."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QMenu, QTableView, QWidgetAction

from ascmodel.i18n import tr
from ascmodel.options.rows import OptionRow
from ascmodel.options.settings import Settings
from ascmodel.progress import Progress
from ascstudio.panels.options.row_model import OptionColumn, OptionModel, OptionSheet
from ascstudio.panels.options.row_painter import OptionPainter, has_segments
from ascstudio.panels.options.state import OptionsState
from ascstudio.theme import theme
from ascstudio.widgets.rows import Index

WIDE = 760
QUICK_ROWS = 20
_RESET_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_TOGGLE_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return)


class OptionsView(QTableView):
    current_changed = Signal()

    def __init__(self, state: OptionsState) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._state = state
        self.empty_text = ""
        self.extend_menu: Callable[[QMenu, OptionRow], None] = lambda menu, row: None
        self._widths: dict[OptionColumn, int] = {}
        self._unsorted = OptionSheet()
        self._model = OptionModel(self)
        self._painter = OptionPainter(self._model, self.font())
        self.setModel(self._model)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setToolTip(tr("Click to sort. Right-click to sort by a column that is not shown."))
        header.sortIndicatorChanged.connect(self._sort)
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._offer_sorting)
        # Qt would also select the whole column.
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.selectionModel().currentRowChanged.connect(self.current_changed)

    @property
    def sheet(self) -> OptionSheet:
        return self._model.sheet

    @property
    def current(self) -> OptionRow | None:
        index = self.currentIndex()
        return self.sheet.rows[index.row()] if index.isValid() else None

    def show_sheet(self, sheet: OptionSheet) -> None:
        current, header, self._unsorted = self.current, self.horizontalHeader(), sheet
        if (column := header.sortIndicatorSection()) >= 0:
            sheet = sheet.sorted_by(column, header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder)
        if self._model.show(sheet) and current:
            self.select(current.name)
        self._arrange()

    def select(self, name: str | None) -> bool:
        position = next((index for index, row in enumerate(self.sheet.rows) if row.name == name), None)
        if position is not None:
            self.setCurrentIndex(self._model.index(position, OptionColumn.NAME))
        return position is not None

    def segments(self, position: int) -> list[QRect]:
        """Where default, on and off are drawn in a row."""
        return self._painter.segments(self.visualRect(self._model.index(position, OptionColumn.SETTING)))

    def _sort(self) -> None:
        self.show_sheet(self._unsorted)
        self.scrollToTop()

    def _offer_sorting(self, point: QPoint) -> None:
        header, menu = self.horizontalHeader(), QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for column in filter(self.sheet.title, OptionColumn):
            is_count = column in (OptionColumn.MATCHED, OptionColumn.APPLIED)
            order = Qt.SortOrder.DescendingOrder if is_count else Qt.SortOrder.AscendingOrder
            title = tr("Sort by {column}", column=self.sheet.title(column))
            menu.addAction(title, partial(header.setSortIndicator, column, order))
        menu.addAction(tr("Do not sort"), partial(header.setSortIndicator, -1, Qt.SortOrder.AscendingOrder))
        menu.popup(header.mapToGlobal(point))

    def _arrange(self) -> None:
        wide, metrics = self.width() >= WIDE, self.fontMetrics()
        unit = metrics.horizontalAdvance("0")
        widths = {OptionColumn.SETTING: self._painter.setting_width, OptionColumn.STATE: (12 if wide else 8) * unit}
        if wide:
            widths[OptionColumn.KIND] = 14 * unit
            widths |= dict.fromkeys((OptionColumn.LEFT, OptionColumn.RIGHT) if self.sheet.compared else (), 10 * unit)
            widths |= dict.fromkeys(
                (OptionColumn.MATCHED, OptionColumn.APPLIED) if self.sheet.counts else (), 10 * unit
            )
        rest = self.viewport().width() - sum(widths.values())
        widths[OptionColumn.NAME] = min(rest * 4 // 9, 44 * unit) if wide else rest
        widths[OptionColumn.WHY] = rest - widths[OptionColumn.NAME]
        if widths == self._widths:
            return
        self._widths = widths
        self._painter.two_lines = not wide
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 12 if wide else 2 * metrics.height() + 7)
        for column in OptionColumn:
            self.setColumnHidden(column, not widths.get(column))
            self.setColumnWidth(column, widths.get(column, 0))

    def _set(self, rows: list[OptionRow], value: str | None) -> None:
        def work(settings: Settings, progress: Progress) -> tuple[Settings, str]:
            for done, row in enumerate(rows):
                progress(done / len(rows))
                settings = row.set(settings, value)
            return settings, ""

        name = rows[0].name if len(rows) == 1 else tr("{count} rows", count=len(rows))
        label = tr("Reset {name}", name=name) if value is None else tr("Set {name} to {value}", name=name, value=value)
        self._state.run(label, work, slow=len(rows) > QUICK_ROWS)

    def _selected(self) -> list[OptionRow]:
        positions = {index.row() for index in self.selectionModel().selectedIndexes()}
        return [self.sheet.rows[position] for position in sorted(positions)]

    def _menu(self, rows: list[OptionRow]) -> QMenu:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction(tr("Default"), partial(self._set, rows, None))
        if len(rows) == 1 and not rows[0].is_switch:
            self._add_values(menu, rows[0])
        elif switches := [row for row in rows if row.is_switch]:
            for title, value in zip((tr("On"), tr("Off")), switches[0].choices, strict=True):
                menu.addAction(title, partial(self._set, switches, value))
        return menu

    def _add_values(self, menu: QMenu, row: OptionRow) -> None:
        for value in row.choices:
            menu.addAction(row.choice_title(value), partial(self._set, [row], value))
        field = QLineEdit(row.setting or "", placeholderText=tr("Type a value, then Enter"))
        field.setMinimumWidth(200)
        field.returnPressed.connect(menu.close)
        field.returnPressed.connect(lambda: self._set([row], field.text() or None))
        action = QWidgetAction(menu)
        action.setDefaultWidget(field)
        menu.addAction(action)
        field.setFocus()

    def _choose(self, row: OptionRow, position: int) -> None:
        self._menu([row]).popup(self.viewport().mapToGlobal(self.segments(position)[0].bottomLeft()))

    def _click(self, point: QPoint) -> bool:
        index = self.indexAt(point)
        if index.column() != OptionColumn.SETTING:
            return False
        row = self.sheet.rows[index.row()]
        hit = [box.left() <= point.x() <= box.right() for box in self.segments(index.row())]
        self.select(row.name)
        if not has_segments(row):
            self._choose(row, index.row())
        elif any(hit):
            self._set([row], (None, *row.choices)[hit.index(True)])
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self._click(event.position().toPoint()):
            super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if rows := self._selected():
            menu = self._menu(rows)
            menu.addSeparator()
            menu.addAction(
                tr("Copy name"), partial(QGuiApplication.clipboard().setText, "\n".join(row.name for row in rows))
            )
            if len(rows) == 1:
                self.extend_menu(menu, rows[0])
            menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, rows = self.current, self._selected()
        if row and rows and event.key() in _RESET_KEYS:
            self._set(rows, None)
        elif row and event.key() in _TOGGLE_KEYS:
            if row.is_switch:
                self._set([other for other in rows if other.is_switch] or [row], row.choices[bool(row.is_on)])
            else:
                self._choose(row, self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # The window's own Delete and Select All act on the graph.
            own = event.key() in (*_RESET_KEYS, *_TOGGLE_KEYS) or event.matches(QKeySequence.StandardKey.SelectAll)
            event.setAccepted(own)
            return own
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        if not self.sheet.rows:
            painter.setPen(QColor(theme().muted))
            flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
            painter.drawText(self.viewport().rect().adjusted(20, 0, -20, 0), flags, self.empty_text)
        columns = [
            (column, self.columnViewportPosition(column), width) for column, width in self._widths.items() if width
        ]
        height = self.verticalHeader().defaultSectionSize()
        for position in self._rows_in(event.rect()):
            top = self.rowViewportPosition(position)
            cells = {column: QRect(left, top, width, height) for column, left, width in columns}
            self._painter.paint(painter, position, cells, self.selectionModel().isRowSelected(position))

    def _rows_in(self, area: QRect) -> range:
        first, last = self.rowAt(area.top()), self.rowAt(area.bottom())
        return range(0) if first < 0 else range(first, len(self.sheet.rows) if last < 0 else last + 1)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Qt would repaint every row."""
        top = self.rowViewportPosition(first.row())
        bottom = self.rowViewportPosition(last.row()) + self.rowHeight(last.row())
        self.viewport().update(0, top, self.viewport().width(), bottom - top)
