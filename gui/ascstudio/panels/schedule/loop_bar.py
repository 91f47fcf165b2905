"""One button for each loop, outermost first. Its menu edits the schedule."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSizePolicy, QWidget

from ascmodel.document.edits import scheduling
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.graph import Edit
from ascmodel.schedule.candidates import Candidate
from ascmodel.schedule.loops import describe_loop
from ascstudio.session import Session
from ascstudio.widgets.labels import mnemonic_free, tooltip


class LoopBar(QWidget):
    failed = Signal(object)
    """With the `InputError` of an edit."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.buttons: dict[int, QPushButton] = {}
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(3)
        self._row.addStretch()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_loops(self, candidate: Candidate) -> None:
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        header, self.buttons = candidate.header, {}
        self.setEnabled(True)
        for axis in dict.fromkeys(header.nest):
            button = self.buttons[axis] = QPushButton(mnemonic_free(header.axis_name(axis)))
            button.setToolTip(tooltip(describe_loop(header, axis), tr("Click to split, merge or move this loop.")))
            button.setMinimumWidth(1)
            button.setMenu(menu := QMenu(button))
            menu.aboutToShow.connect(partial(self._fill, menu, candidate, axis))
            button.installEventFilter(self)
            self._row.insertWidget(self._row.count() - 1, button)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            axes = (axis for axis, button in self.buttons.items() if button is watched)
            self._session.axis_hovered.emit(next(axes, None) if event.type() == QEvent.Type.Enter else None)
        return False

    def _fill(self, menu: QMenu, candidate: Candidate, axis: int) -> None:
        header, held = candidate.header, candidate.vectorised
        nest, at = header.nest, header.nest.index(axis)

        def offer(
            title: str, make: Callable[..., Edit], *, enabled: object = True, checked: bool | None = None
        ) -> None:
            action = menu.addAction(mnemonic_free(title), partial(self._apply, make))
            action.setEnabled(bool(enabled))
            action.setCheckable(checked is not None)
            action.setChecked(bool(checked))

        def swapped(first: int) -> Callable[..., Edit]:
            order = (*nest[:first], *nest[first : first + 2][::-1], *nest[first + 2 :])
            return partial(scheduling.reorder_loops, order=order)

        has_next, is_loop_axis = at + 1 < len(nest), axis == candidate.loop_axis
        menu.clear()
        offer(tr("Split into tiles"), partial(scheduling.split_axis, axis=axis))
        offer(tr("Split over cores"), partial(scheduling.split_axis, axis=axis, over_cores=True))
        offer(tr("Merge with the next loop"), partial(scheduling.merge_axes, axes=nest[at : at + 2]), enabled=has_next)
        offer(
            tr("Take back its split or merge"),
            partial(scheduling.take_back, axis=axis),
            enabled=scheduling.making(header, axis),
        )
        menu.addSeparator()
        offer(tr("Move outwards"), swapped(at - 1), enabled=at)
        offer(tr("Move inwards"), swapped(at), enabled=has_next)
        menu.addSeparator()
        offer(
            tr("Loop axis"),
            partial(scheduling.set_loop_axis, axis=None if is_loop_axis else axis),
            checked=is_loop_axis,
        )
        offer(tr("Vectorised"), partial(scheduling.set_vectorised, axes=[*held ^ {axis}]), checked=axis in held)

    def _apply(self, make: Callable[..., Edit]) -> None:
        try:
            self._session.apply(make(self._session.analysis))
        except InputError as error:
            self.failed.emit(error)
