"""A pyqtgraph plot in the colours of the theme. Import it on first use: pyqtgraph is slow to load."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ascstudio.theme import theme


class Plot(QWidget):
    def __init__(self) -> None:
        super().__init__(minimumWidth=160)
        self.canvas = pg.PlotWidget(enableMenu=False)
        self.item = self.canvas.getPlotItem()
        self.item.hideButtons()
        self.item.ctrlMenu.setParent(self, Qt.WindowType.Popup)  # or it would outlive the plot
        self.item.setContentsMargins(2, 6, 10, 2)
        self.axes: list[Any] = [self.item.getAxis("left"), self.item.getAxis("bottom")]
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.canvas)

    def recolour(self) -> None:
        colours, font = theme(), self.font()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        self.canvas.setBackground(colours.base)
        self.canvas.setStyleSheet(f"QGraphicsView {{ border: 1px solid {colours.border}; }}")
        for axis in self.axes:
            axis.setPen(colours.border)
            axis.setTextPen(colours.muted)
            axis.setTickFont(font)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "axes"):
            self.recolour()
        super().changeEvent(event)
