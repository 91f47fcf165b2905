"""One measure against one symbol."""

from collections.abc import Mapping

import pyqtgraph as pg

from ascmodel.execution.sizes import byte_unit
from ascstudio.theme import theme
from ascstudio.widgets.plot import Plot


class Curve(Plot):
    def __init__(self) -> None:
        super().__init__()
        self.line, self._now = pg.PlotCurveItem(antialias=True), pg.ScatterPlotItem(size=8, pen=None)
        self.item.addItem(self.line)
        self.item.addItem(self._now)
        self.item.setMouseEnabled(x=False, y=False)
        self.item.showGrid(y=True, alpha=0.5)
        self.recolour()

    def show_points(self, points: Mapping[int, float], now: tuple[int, float] | None, *, is_bytes: bool) -> None:
        highest = max(points.values(), default=0) or 1
        unit, name = byte_unit(highest) if is_bytes else (1, "")
        self.axes[0].tickStrings = lambda values, scale, spacing: [f"{value:.4g} {name}" for value in values]
        self.line.setData(list(map(float, points)), [value / unit for value in points.values()])
        self._now.setData(pos=[(float(now[0]), now[1] / unit)] if now else [])
        self.item.setRange(xRange=(0, float(max(points, default=1))), yRange=(0, highest / unit))
        self.axes[0].picture = None

    def recolour(self) -> None:
        super().recolour()
        self.line.setPen(theme().accent, width=1.5)
        self._now.setBrush(theme().accent)
