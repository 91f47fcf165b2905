"""A sheet as colours. Red is NaN and Inf, or else what a device got wrong. What nothing wrote is left blank."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor

from ascmodel.execution.run.sheet import Sheet
from ascstudio.theme import DARK
from ascstudio.widgets.plot import Plot

_MOST_CELLS = 512
"""On each side. A larger sheet is sampled."""


class HeatMap(Plot):
    clicked = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self._sheet: Sheet | None = None
        self.image, self._wrong = pg.ImageItem(axisOrder="row-major"), pg.ImageItem(axisOrder="row-major")
        self._pointer = pg.ScatterPlotItem(symbol="o", size=11, brush=None, pen=pg.mkPen("w", width=2))
        for item in (self.image, self._wrong, self._pointer):
            self.item.addItem(item)
        self._scale = pg.ColorBarItem(colorMap="viridis", interactive=False, width=8, colorMapMenu=False, pen=None)
        self._scale.setImageItem(self.image, insert_in=self.item)
        self._scale.getAxis("right").setWidth(None)
        self.axes.append(self._scale.getAxis("right"))
        self.item.setContentsMargins(2, 8, 2, 2)
        self.item.invertY()
        self.canvas.scene().sigMouseClicked.connect(self._on_clicked)
        self.recolour()

    def show_sheet(self, sheet: Sheet | None) -> None:
        self._sheet = sheet if sheet and sheet.rows else None
        for item in (self.image, self._wrong, self._pointer):
            item.clear()
        if not (sheet and sheet.rows):
            return
        values, present = sheet.overview(_MOST_CELLS)
        low, high = sheet.summary.low or 0, sheet.summary.high or 0
        margin = 0 if high > low else abs(low) / 2 or 0.5
        area, is_finite = QRectF(-0.5, -0.5, sheet.columns, sheet.rows), np.isfinite(values)
        levels = float(low - margin), float(high + margin)
        self.image.setImage(np.where(present & is_finite, values, np.nan), levels=levels, rect=area)
        self._scale.setLevels(levels)
        if (is_wrong := sheet.outside(values.shape) if sheet.check else present & ~is_finite).any():
            red = np.array(QColor(DARK.error).getRgb(), np.uint8)
            self._wrong.setImage(is_wrong[..., None] * red, levels=(0, 255), rect=area)
        self.item.setLimits(xMin=area.left(), xMax=area.right(), yMin=area.top(), yMax=area.bottom())
        self.item.setRange(area, padding=0)
        for axis, count in zip(self.axes, (sheet.rows, sheet.columns), strict=False):
            # Ticks between whole numbers would name no element.
            axis.setTicks([[(index, str(index)) for index in range(count)]] if count <= 4 else None)

    def point_at(self, row: int, column: int) -> None:
        self._pointer.setData([column], [row])

    def set_faded(self, is_faded: bool) -> None:
        for image in (self.image, self._wrong):
            image.setOpacity(0.3 if is_faded else 1)

    def _on_clicked(self, event: Any) -> None:
        point = self.item.getViewBox().mapSceneToView(event.scenePos())
        row, column = round(point.y()), round(point.x())
        if self._sheet and 0 <= row < self._sheet.rows and 0 <= column < self._sheet.columns:
            self.point_at(row, column)
            self.clicked.emit(row, column)
