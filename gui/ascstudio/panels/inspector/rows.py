"""The inspector's rows: a labelled field, and an axis of a view."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QEnterEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QToolButton, QWidget

from ascmodel.document.forms.fields import Field
from ascstudio.session import Session
from ascstudio.widgets.entry import FieldEntry, dress_release_button
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import mnemonic_free, tooltip
from ascstudio.widgets.pool import SPACING, Caption, Row

CHIPS_IN_A_LINE = 5
AXIS_WIDTH = 48


class Choice(QComboBox):
    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__(maxVisibleItems=14)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._choices: Sequence[tuple[str, str]] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(lambda position: choose(self._choices[position][0]))

    def show_field(self, field: Field) -> None:
        if field.choices != self._choices:
            self._choices = field.choices
            self.clear()
            self.addItems([title for _, title in field.choices])
        position = next((n for n, (key, _) in enumerate(field.choices) if key == field.text), -1)
        if position != self.currentIndex():
            self.setCurrentIndex(position)
        self.setToolTip(field.hint)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the page past it must not edit the graph."""
        event.ignore()


class Chips(QWidget):
    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__()
        self.buttons: list[QToolButton] = []
        self._choose = choose
        self._keys: list[str] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(SPACING)
        self._grid.setColumnStretch(CHIPS_IN_A_LINE, 1)

    def show_field(self, field: Field) -> None:
        self._keys = [key for key, _ in field.choices]
        while len(self.buttons) < len(self._keys):
            button = QToolButton()
            button.setObjectName("chip")
            button.setCheckable(True)
            button.clicked.connect(self._report)
            self._grid.addWidget(button, *divmod(len(self.buttons), CHIPS_IN_A_LINE))
            self.buttons.append(button)
        for button, (key, title) in zip(self.buttons, field.choices, strict=False):
            button.setChecked(key in field.text.split(","))
            button.setText(("✓ " if button.isChecked() else "") + mnemonic_free(title))
        for position, button in enumerate(self.buttons):
            button.setVisible(position < len(self._keys))

    def _report(self) -> None:
        self._choose(",".join(key for key, button in zip(self._keys, self.buttons, strict=False) if button.isChecked()))


class FieldRow(Row):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.field = Field("", "")
        self.caption = Caption(width=self.fontMetrics().height() * 6)
        self.line.addWidget(self.caption)
        self._editors: dict[str, FieldEntry | Choice | Chips] = {}
        self._release: IconButton | None = None

    @property
    def editor(self) -> FieldEntry | Choice | Chips:
        return self._editors[self.field.kind]

    def show_field(self, field: Field) -> None:
        old, self.field = self.field, field
        if field.label != old.label:
            self.caption.tell(field.label)
            self.caption.setToolTip(tooltip(field.label))
        if field.kind not in self._editors:
            self._editors[field.kind] = editor = self._make_editor(field.kind)
            self.line.insertWidget(1, editor, 1)
        if field.kind != old.kind:
            for kind, editor in self._editors.items():
                if isinstance(editor, FieldEntry):
                    editor.show_field(Field("", ""))
                editor.setVisible(kind == field.kind)
        self.editor.show_field(field)
        has_button = field.kind != "text" and field.release is not None
        if has_button and not self._release:
            self._release = IconButton("pin", "", self._let_go)
            self.line.addWidget(self._release)
        if self._release:
            dress_release_button(self._release, field if has_button else Field("", ""))

    def _make_editor(self, kind: str) -> FieldEntry | Choice | Chips:
        if kind != "text":
            return (Choice if kind == "choice" else Chips)(self._choose)
        entry = FieldEntry(self._session)
        entry.complained.connect(self.complain)
        return entry

    def _choose(self, text: str) -> None:
        if self.field.write:
            self._session.apply(self.field.write(text))

    def _let_go(self) -> None:
        if self.field.release:
            self._session.apply(self.field.release())


class AxisRow(Row):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.caption = Caption(width=AXIS_WIDTH)
        self.line.addWidget(self.caption)
        self.entries = [self.add_entry(FieldEntry(session), stretch) for stretch in (5, 5, 3)]

    def show_axis(self, axis: int | None, cells: Sequence[Field]) -> None:
        self.caption.tell("?" if axis is None else self._session.graph.header.axis_name(axis), axis)
        for entry, cell in zip(self.entries, cells, strict=False):
            entry.show_field(cell)
        self.entries[-1].setVisible(len(cells) == len(self.entries))

    def enterEvent(self, event: QEnterEvent) -> None:
        self._session.axis_hovered.emit(self.caption.axis)

    def leaveEvent(self, event: QEvent) -> None:
        self._session.axis_hovered.emit(None)
