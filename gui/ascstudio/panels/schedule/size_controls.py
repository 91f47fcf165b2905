"""A box for each size of the tensors, and a slider for each size that the tiling chooses."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QSlider, QSpinBox, QWidget

from ascmodel.devices import Device
from ascmodel.i18n import tr
from ascmodel.schedule.candidates import Candidate
from ascmodel.schedule.tiles import AxisSplit, largest_tiles, spread_over_cores
from ascmodel.schedule.ub import value_of

WITHOUT_SAMPLE = 256
_MOST = 2**31 - 1
_IN_A_ROW = 4
_REACH = 2
"""A tile's slider runs to this many times the largest tile that fits."""


class _Dial(NamedTuple):
    cut: AxisSplit
    slider: QSlider
    tail: QLabel


class SizeControls(QWidget):
    """The sizes belong to the panel. They start from the graph's samples, which stay as they are."""

    changed = Signal()

    def __init__(self, candidate: Candidate, device: Device, chosen: dict[str, int]) -> None:
        """`chosen` holds what the user has set, and outlives these controls."""
        super().__init__()
        self._candidate, self._device, self._chosen = candidate, device, chosen
        cuts = {cut.symbol: cut for cut in candidate.cuts if cut.symbol}
        self._shape = [name for name in candidate.symbols if name not in cuts]
        self.boxes: dict[str, QSpinBox] = {}
        self.dials: dict[str, _Dial] = {}
        self.sizes: dict[str, int] = {}
        self._reach: dict[str, int] = {}
        grid, shape = QGridLayout(self), QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(1, 1)
        shape.setHorizontalSpacing(8)
        shape.setColumnStretch(2 * _IN_A_ROW, 1)
        for at, name in enumerate(self._shape):
            row, column = divmod(at, _IN_A_ROW)
            shape.addWidget(QLabel(name), row, 2 * column)
            shape.addWidget(self._box(name), row, 2 * column + 1)
        grid.addLayout(shape, 0, 0, 1, 4)
        for row, (name, cut) in enumerate(cuts.items(), 1):
            dial = self.dials[name] = _Dial(cut, QSlider(Qt.Orientation.Horizontal), QLabel())
            dial.slider.setMinimum(1)
            dial.slider.setAccessibleName(name)
            dial.slider.setToolTip(tr("Elements in a tile") if cut.is_tile else tr("Steps on each core"))
            dial.slider.valueChanged.connect(partial(self._choose, name))
            # A label that changed its width would lay the panel out anew at each step of a drag.
            dial.tail.setFixedWidth(self.fontMetrics().horizontalAdvance(tr("tail {count}", count="000,000")))
            for column, widget in enumerate((QLabel(name), dial.slider, self._box(name), dial.tail)):
                grid.addWidget(widget, row, column)
        self._start_over()

    def choose_largest(self) -> bool:
        """Returns whether any tile fits."""
        largest = self._largest(self.sizes)
        self._chosen |= {name: size for name, size in (largest or {}).items() if name in self.dials}
        self._start_over()
        return largest is not None

    def _box(self, name: str) -> QSpinBox:
        box = self.boxes[name] = QSpinBox(minimum=1, maximum=_MOST)
        box.setKeyboardTracking(False)
        box.setAccessibleName(name)
        box.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 11))
        box.valueChanged.connect(partial(self._choose, name))
        return box

    def _largest(self, sizes: dict[str, int]) -> dict[str, int] | None:
        header, use = self._candidate.header, self._candidate.ub
        return largest_tiles(header, use, sizes, self._device) if use else None

    def _start_over(self) -> None:
        """A tile size that nobody has given is the largest that fits."""
        header = self._candidate.header
        given = {**header.samples, **self._chosen}
        sizes = {name: min(given.get(name, WITHOUT_SAMPLE), _MOST) for name in self._shape}
        largest = self._largest(sizes)
        self._reach = {name: max(_REACH * size, 8) for name, size in (largest or {}).items()}
        sizes = largest or spread_over_cores(header, sizes | dict.fromkeys(self.dials, 1), self._device)
        self.sizes = {name: min(given.get(name, size), _MOST) for name, size in sizes.items()}
        self._show()

    def _choose(self, name: str, size: int) -> None:
        self._chosen[name] = size
        if name in self.dials:
            self.sizes[name] = size
            self._show()
        else:
            self._start_over()

    def _show(self) -> None:
        for name, box in self.boxes.items():
            with QSignalBlocker(box):
                box.setValue(self.sizes[name])
        for name, (cut, slider, tail) in self.dials.items():
            most = min(
                value_of(cut.whole.size, self.sizes) or 1, self._reach.get(name, _MOST) if cut.is_tile else _MOST
            )
            with QSignalBlocker(slider):
                if not slider.isSliderDown():
                    slider.setMaximum(max(most, self.sizes[name]))
                slider.setValue(self.sizes[name])
            rest = cut.tail(self.sizes)
            tail.setText(tr("tail {count}", count=f"{rest:,}") if rest else tr("no tail"))
        self.changed.emit()
