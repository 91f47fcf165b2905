"""The breakdown: parts with their times, and in words what stands out about the current one."""

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ascmodel.i18n import tr
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.parts import edits
from ascmodel.profile.parts.breakdown import Part
from ascmodel.profile.reports.colours import part_colours
from ascmodel.profile.reports.tables import node_header, node_row, outlier_texts, spread_text
from ascmodel.profile.timing.metrics import DIAGNOSES
from ascstudio.panels.profile.assigning import assign, menu_text
from ascstudio.panels.profile.forms import ask_description
from ascstudio.panels.profile.state import ProfileState
from ascstudio.panels.profile.tables import copy_rows, is_copy
from ascstudio.theme import theme
from ascstudio.widgets.labels import Note, tooltip
from ascstudio.widgets.rows import Index

_Role = Qt.ItemDataRole
_POSITION, _BAR = _Role.UserRole, _Role.UserRole + 1
_SHARE_COLUMN, _NUMBER_COLUMNS = 2, (1, 2, *range(4, 12))
_REMARK_COLUMN, _REMARK_WIDTH = 3, 250
_SHARE_WIDTH = 112
_MOST_OPENED = 12
_MOST_OUTLIERS = 8


class _ShareBars(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if share := index.data(_BAR):
            area: QRect = option.rect
            room = area.width() - option.fontMetrics.horizontalAdvance("100.0%") - 14
            bar = QRect(area.x() + 6, area.center().y() - 3, max(1, round(min(share, 1) * room)), 8)
            painter.fillRect(bar, index.sibling(index.row(), 0).data(_Role.DecorationRole))


class BreakdownTree(QWidget):
    def __init__(self, state: ProfileState) -> None:
        super().__init__()
        self._state = state
        self._analysis: StepAnalysis | None = None
        self._is_open: dict[str, bool] = {}
        self.items: dict[Part, QTreeWidgetItem] = {}
        self.tree = QTreeWidget()
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(12)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.setHeaderLabels(node_header())
        self.tree.setItemDelegateForColumn(_SHARE_COLUMN, _ShareBars(self.tree))
        self.tree.setIconSize(QSize(9, 9))
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._show_menu)
        self.tree.header().geometriesChanged.connect(self._fit_share)
        self.tree.currentItemChanged.connect(lambda: self._select(zoom=False))
        self.tree.itemClicked.connect(lambda: self._select(zoom=False))
        self.tree.itemActivated.connect(lambda: self._select(zoom=True))
        self.details = Note()
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Measured on a translated word: a line of Chinese is taller than the font says.
        self.details.setMinimumHeight(2 * self.fontMetrics().size(0, tr("Parts")).height() + 2)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self.tree)
        layout.addWidget(self.details)
        self.tree.installEventFilter(self)
        state.selected.connect(self._follow)

    @property
    def current(self) -> Part | None:
        item = self.tree.currentItem()
        return self._analysis.breakdown.parts[item.data(0, _POSITION)] if item and self._analysis else None

    def show_analysis(self, analysis: StepAnalysis) -> None:
        self._is_open |= {part.path: item.isExpanded() for part, item in self.items.items() if part.children}
        current, scrolled = self.current, self.tree.verticalScrollBar().value()
        owned_by = owner.path if (owner := self._owner_of_selection()) else None
        parts = analysis.breakdown.parts
        with QSignalBlocker(self.tree):
            self.tree.clear()
            self._analysis, self.items = analysis, {}
            for position, part in enumerate(parts):
                self.items[part] = _item(analysis, part, position)
            for part in parts:
                self.items[part].addChildren([self.items[child] for child in part.children])
            self.tree.addTopLevelItems([self.items[root] for root in analysis.breakdown.roots])
            for part, item in self.items.items():
                item.setExpanded(
                    self._is_open.get(part.path, part.depth == 1 and len(analysis.breakdown.roots) <= _MOST_OPENED)
                )
        self._recolour()
        self._fit_columns()
        self.go_to(next((part for part in parts if current and part.path == current.path), None))
        self.tree.verticalScrollBar().setValue(scrolled)
        if (owner := self._owner_of_selection()) and owner.path != owned_by:
            self.go_to(owner)

    def go_to(self, part: Part | None) -> None:
        with QSignalBlocker(self.tree):
            if part:
                self.tree.setCurrentItem(self.items[part])
            else:
                self.tree.setCurrentIndex(QModelIndex())
        self._describe(part)

    def _fit_columns(self) -> None:
        metrics, header = self.fontMetrics(), self.tree.header()
        for column in range(header.count()):
            self.tree.setColumnHidden(column, False)
        header.resizeSections(QHeaderView.ResizeMode.ResizeToContents)
        names = (metrics.horizontalAdvance(part.name) + 12 * part.depth for part in self.items)
        header.resizeSection(0, max(150, min(max(names, default=0) + 40, 220 if self.width() > 500 else 190)))
        header.resizeSection(1, metrics.horizontalAdvance("000.00 ms") + 6)
        for column in range(_REMARK_COLUMN, header.count()):
            header.resizeSection(column, header.sectionSize(column) + 10)
        header.resizeSection(_REMARK_COLUMN, min(header.sectionSize(_REMARK_COLUMN), _REMARK_WIDTH))
        for column in range(_REMARK_COLUMN, header.count()):
            self.tree.setColumnHidden(column, not any(item.text(column) for item in self.items.values()))
        self._fit_share()
        for column in _NUMBER_COLUMNS:
            self.tree.headerItem().setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def _fit_share(self) -> None:
        """In a narrow dock the bars give way, so that the figure beside them stays in view."""
        header, narrowest = self.tree.header(), self.fontMetrics().horizontalAdvance("100.0%") + 24
        room = self.tree.viewport().width() - header.sectionSize(0) - header.sectionSize(1)
        header.resizeSection(_SHARE_COLUMN, max(narrowest, min(room, _SHARE_WIDTH)))

    def _recolour(self) -> None:
        with QSignalBlocker(self.tree):
            for item, colour in zip(
                self.items.values(), part_colours(self._analysis.breakdown) if self._analysis else (), strict=True
            ):
                item.setData(0, _Role.DecorationRole, QColor(colour))
                item.setForeground(_REMARK_COLUMN, QColor(theme().warning))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Ctrl+C copies the current part with all below it, or else every part."""
        if is_copy(event) and (analysis := self._analysis):
            parts = self.current.walk() if self.current else analysis.breakdown.parts
            copy_rows([node_header(), *([part.path, *node_row(analysis, part).cells[1:]] for part in parts)])
        return is_copy(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._recolour()

    def _describe(self, part: Part | None) -> None:
        if not self._analysis:
            return
        if part:
            text = " ".join(_remarks(self._analysis, part))
        elif self._analysis.is_detected:
            text = tr("These parts were detected. To refine them, select kernels and assign them to a part.")
        else:
            text = tr("Select a part to see its kernels. Right-click it to edit it.")
        self.details.tell(text or " ")
        self.details.setToolTip(tooltip(text))

    def _select(self, zoom: bool) -> None:
        # A right click must leave the selection alone, since the menu offers to assign it.
        if (part := self.current) and not QGuiApplication.mouseButtons() & Qt.MouseButton.RightButton:
            self._state.select(part.kernels, self, zoom)
            self._state.scoped.emit(part)
        self._describe(part)

    def _follow(self, source: object) -> None:
        if source is not self:
            self.go_to(self._owner_of_selection())

    def _owner_of_selection(self) -> Part | None:
        if not self._analysis:
            return None
        breakdown = self._analysis.breakdown
        owners = breakdown.owners_of(self._state.selection)
        return breakdown.parts[owners.pop()] if len(owners) == 1 else None

    def _show_menu(self, point: QPoint) -> None:
        if (part := self.current) and self._analysis:
            self.menu_for(self._analysis, part).popup(self.tree.viewport().mapToGlobal(point))

    def menu_for(self, analysis: StepAnalysis, part: Part) -> QMenu:
        menu, state = QMenu(self), self._state
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if part.placed:
            menu.addAction(tr("Assign the selected kernels here"), partial(assign, state, part)).setEnabled(
                bool(state.selection)
            )
            menu.addAction(tr("Edit…"), partial(ask_description, state, self, part))
            label = tr("Remove {name}", name=part.name)
            menu.addAction(
                tr("Remove"),
                partial(state.edit, label, lambda current: edits.remove_node(current, current.address_of(part))),
            )
            menu.addSeparator()
        spread = analysis.figures[part].spread
        for run in dict.fromkeys([0, *(spread.outliers if spread else ())][: min(len(part.runs), _MOST_OUTLIERS)]):
            title = menu_text(tr("Zoom to {run}", run=part.labels[run]))
            menu.addAction(title, partial(state.select, part.runs[run], self, True))
        return menu


def _item(analysis: StepAnalysis, part: Part, position: int) -> QTreeWidgetItem:
    row = node_row(analysis, part)
    item = QTreeWidgetItem(row.cells)
    item.setData(0, _POSITION, position)
    item.setData(_SHARE_COLUMN, _BAR, row.bar)
    item.setToolTip(0, tooltip(part.path, str((part.placed and part.placed.node.semantic) or "")))
    item.setToolTip(_REMARK_COLUMN, tooltip(*_remarks(analysis, part)))
    for column in _NUMBER_COLUMNS:
        item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return item


def _remarks(analysis: StepAnalysis, part: Part) -> list[str]:
    figures, remarks = analysis.figures[part], []
    if figures.spread:
        remarks.append(tr("{count} instances of {spread}.", count=len(part.runs), spread=spread_text(figures)))
    if outliers := outlier_texts(part, figures, 2):
        remarks.append(tr("Outliers: {runs}.", runs=", ".join(outliers)))
    return remarks + [tr(DIAGNOSES[diagnosis.code]) for diagnosis in figures.diagnoses]
