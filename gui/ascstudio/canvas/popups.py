"""The small editors that open on the canvas: a search, and a text field."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from ascmodel.document.search import ranked
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascstudio.canvas.drawing.colours import group_colour
from ascstudio.theme import theme
from ascstudio.widgets.labels import Note
from ascstudio.widgets.rows import RowList, write
from ascstudio.widgets.search_box import SearchBox


class Choice(Struct, frozen=True):
    title: str
    detail: str
    group: str
    run: Callable[[], object]


class Popup(QFrame):
    """Escape closes it, and so does moving the focus elsewhere."""

    def __init__(self, parent: QWidget, field: QWidget, *below: QWidget) -> None:
        super().__init__(parent)
        self._owner, self._field = parent, field
        self.setObjectName("popup")
        self.setStyleSheet(
            f"#popup {{ background: {theme().base}; border: 1px solid {theme().faint}; border-radius: 6px; }}"
        )
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setFocusProxy(field)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(5, 5, 5, 5)
        layout.setSpacing(4)
        for widget in (field, *below):
            layout.addWidget(widget)
        field.installEventFilter(self)

    def open_at(self, corner: QPoint, width: int, height: int = 0) -> None:
        room = self._owner.size()
        self.setFixedWidth(min(width, room.width()))
        self.resize(self.width(), min(height or self.sizeHint().height(), room.height()))
        x, y = min(corner.x(), room.width() - self.width()), min(corner.y(), room.height() - self.height())
        self.move(max(x, 0), max(y, 0))
        self.show()
        self._field.setFocus()

    def dismiss(self) -> None:
        self._field.removeEventFilter(self)
        if self._field.hasFocus():
            self._owner.setFocus()
        self.hide()
        self.deleteLater()

    def accept(self) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        self.dismiss()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus():
            if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
                self.leave()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            is_shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if event.key() == Qt.Key.Key_Escape:
                self.dismiss()
                return True
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab) and not is_shifted:
                self.accept()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that the field leaves must not reach the canvas."""


class _Choices(RowList[Choice]):
    def paint_row(self, painter: QPainter, area: QRect, row: Choice) -> None:
        painter.fillRect(area.x(), area.center().y() - 5, 3, 12, group_colour(row.group))
        area.adjust(10, 0, 0, 0)
        write(painter, area, row.title, theme().text)
        write(painter, area, row.detail, theme().muted, right=True)

    def describe(self, row: Choice) -> str:
        return f"{row.title}\n{row.detail}"


class Picker(Popup):
    def __init__(self, parent: QWidget, prompt: str, choices: Sequence[Choice]) -> None:
        results = _Choices(tr("Nothing that fits here has this name."))
        search = SearchBox(prompt, results)
        super().__init__(parent, search, results)
        self.results, self._choices = results, choices
        results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        results.setFrameShape(QFrame.Shape.NoFrame)
        results.clicked.connect(self.accept)
        search.textChanged.connect(self._filter)
        self._filter("")

    def accept(self) -> None:
        if choice := self.results.current:
            self.dismiss()
            choice.run()

    def _filter(self, query: str) -> None:
        self.results.show_rows(ranked(query, self._choices, lambda choice: (choice.title, choice.detail)), 0)


class TextEntry(Popup):
    """`commit` raises `InputError` to refuse the text. In several lines, Shift+Enter starts a new one."""

    def __init__(self, parent: QWidget, text: str, commit: Callable[[str], object], *, lines: bool = False) -> None:
        field, complaint = QPlainTextEdit(text) if lines else QLineEdit(text), Note(tone="error")
        super().__init__(parent, field, complaint)
        self.field, self.complaint, self._commit = field, complaint, commit
        field.selectAll()

    def accept(self) -> None:
        try:
            self._commit(self.field.text().strip() if isinstance(self.field, QLineEdit) else self.field.toPlainText())
        except InputError as error:
            self.complaint.tell(error.message)
            self.adjustSize()
        else:
            self.dismiss()

    def leave(self) -> None:
        self._field.removeEventFilter(self)
        self.accept()
        self.dismiss()
