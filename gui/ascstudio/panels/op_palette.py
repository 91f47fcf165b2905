"""The ops that can be placed, by group or by search."""

from PySide6.QtCore import QMimeData, QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QDrag, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from ascmodel.document.search import find_ops
from ascmodel.i18n import mark, tr
from ascmodel.ops.catalogue import GROUPS, SOCS
from ascmodel.ops.family import OpSpec
from ascstudio.canvas import OP_MIME, group_colour
from ascstudio.panels import Panel
from ascstudio.session import Session
from ascstudio.theme import theme
from ascstudio.widgets.pool import column, draw_dot
from ascstudio.widgets.rows import RowList, set_bold, write
from ascstudio.widgets.search_box import SearchBox

AT_FIRST_FOLDED = ("arithmetic", "cast", "compare", "function", "cube", "other")


class OpList(RowList[OpSpec | str]):
    """A row is an op, or the key of a group."""

    def __init__(self, session: Session) -> None:
        super().__init__(tr("No op matches. A custom op can be made in the Custom ops panel."))
        self._session = session
        self.folded = set(AT_FIRST_FOLDED)
        self._pressed_at = QPoint()

    def lacks(self, spec: OpSpec) -> bool:
        return spec.rule is None and not spec.rows(self._session.document.soc)

    def paint_row(self, painter: QPainter, area: QRect, row: OpSpec | str) -> None:
        colours = theme()
        if isinstance(row, str):
            write(painter, QRect(area), "▸" if row in self.folded else "▾", colours.muted)
            set_bold(painter, True)
            write(painter, area.adjusted(15, 0, 0, 0), tr(GROUPS[row]), colours.text)
            return
        draw_dot(painter, area, group_colour(row.group))
        if self.lacks(row):
            write(
                painter,
                area,
                " ".join(row.socs) and tr("{soc} only", soc=" ".join(row.socs)),
                colours.warning,
                right=True,
            )
        write(painter, area, row.name, colours.faint if self.lacks(row) else colours.text)

    def describe(self, row: OpSpec | str) -> str:
        if isinstance(row, str):
            return tr(GROUPS[row])
        socs = ", ".join(SOCS[soc] for soc in row.socs)
        where = tr("Exists on: {socs}", socs=socs) if socs else tr("No SoC has this op.")
        return f"{row.name}({', '.join(port.name for port in row.inputs)})\n{row.hint}\n{where}"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        far = (event.position().toPoint() - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if far and event.buttons() & Qt.MouseButton.LeftButton and isinstance(spec := self.current, OpSpec):
            data = QMimeData()
            data.setData(OP_MIME, spec.name.encode())
            drag = QDrag(self)
            drag.setMimeData(data)
            drag.setPixmap(self.viewport().grab(self.visualRect(self.currentIndex())))
            drag.exec(Qt.DropAction.CopyAction)


class OpPalette(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._soc: str | None = None
        self.ops = OpList(session)
        self.search = SearchBox(tr("Search ops"), self.ops)
        self.setFocusProxy(self.search)
        layout = column(self)
        layout.setContentsMargins(6, 0, 0, 6)
        layout.addWidget(self.search)
        layout.addWidget(self.ops)
        self.search.textChanged.connect(self.refresh)
        self.ops.chosen.connect(self._choose)
        self.ops.clicked.connect(self._fold_if_group)
        self.ops.doubleClicked.connect(self._place_if_op)
        session.binding("rules").changed.connect(self.refresh)
        session.binding("soc").changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        query = self.search.text().strip()
        found = find_ops(query, self._session.document.rules)
        if query:
            self.ops.show_rows(found, 0)
            return
        rows: list[OpSpec | str] = []
        for group in GROUPS:
            if members := [spec for spec in found if spec.group == group]:
                rows += [group] if group in self.ops.folded else [group, *members]
        if rows != self.ops.rows or self._session.document.soc != self._soc:
            self._soc = self._session.document.soc
            self.ops.show_rows(rows)

    def _choose(self, row: OpSpec | str) -> None:
        if isinstance(row, str):
            self.ops.folded ^= {row}
            self.refresh()
            self.ops.go_to(self.ops.rows.index(row))
        else:
            self._session.op_requested.emit(row.name)

    def _fold_if_group(self, index: QModelIndex) -> None:
        if isinstance(row := self.ops.rows[index.row()], str):
            self._choose(row)

    def _place_if_op(self, index: QModelIndex) -> None:
        if isinstance(row := self.ops.rows[index.row()], OpSpec):
            self._choose(row)


OPS = Panel("ops", mark("Ops"), "left", OpPalette, keys="Ctrl+1")
