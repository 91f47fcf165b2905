"""Kernels over time, one lane per stream, coloured by owner."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QImage, QPainter
from PySide6.QtWidgets import QToolTip

from ascmodel.i18n import tr
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.reports.colours import kernel_colours
from ascmodel.profile.units import duration
from ascstudio.panels.profile.lanes import Indices, Lanes, Track
from ascstudio.panels.profile.state import ProfileState
from ascstudio.theme import faded, theme
from ascstudio.widgets.labels import tooltip
from ascstudio.widgets.plot import Plot

_ROWS = 10
"""Image rows per lane. Owned kernels leave the outer ones empty, so that unowned ones stand taller."""
_BODY = slice(2, 8)
_DIMMED = 0x30FFFFFF
_LABEL_WIDTH = 44
_GRAB_PIXELS = 3
_SELECTING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class _Bars(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self, analysis: StepAnalysis, lanes: Lanes) -> None:
        super().__init__()
        self._analysis, self._lanes = analysis, lanes
        palette, places = kernel_colours(analysis.breakdown)
        colours = np.array([QColor(colour).rgba() for colour in palette], dtype=np.uint32)
        # The last entry is what index -1, no kernel, finds.
        self._colours = np.append(colours[places.to_numpy()], np.uint32(0))
        self._uncovered = lanes.tracks(analysis.coverage.uncovered)
        self.selected: Sequence[Track] = ()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self._lanes.length or 1e-6, len(self._lanes.names))

    def paint(self, painter: QPainter, *_: object) -> None:
        (left, right), _lanes = self.getViewBox().viewRange()
        area = painter.transform().mapRect(QRectF(left, 0, right - left, len(self._lanes.names)))
        width = max(1, round(area.width()))
        edges = np.linspace(left, right, width + 1)
        pixels = np.zeros((len(self._lanes.names), _ROWS, width), dtype=np.uint32)
        shown, picked = [], [_widened(track.cover(edges)) for track in self.selected]
        if picked:
            # A band through all lanes, which shows however thin they are.
            pixels[:, :, np.max(picked, axis=0) >= 0] = faded(theme().accent, 0.22).rgba()
        for lane, track in enumerate(self._lanes.all):
            kernels = track.cover(edges)
            row = self._colours[kernels] & np.uint32(_DIMMED if picked else 0xFFFFFFFF)
            pixels[lane, _BODY] = np.where(kernels >= 0, row, pixels[lane, _BODY])
            if picked:
                pixels[lane, 1:] = np.where(picked[lane] >= 0, self._colours[picked[lane]], pixels[lane, 1:])
                pixels[lane, -1, picked[lane] >= 0] = QColor(theme().text).rgba()
            pixels[lane, : _BODY.stop, self._uncovered[lane].cover(edges) >= 0] = QColor(theme().error).rgba()
            starts = np.flatnonzero(np.diff(kernels, prepend=-2))
            lengths = np.diff(starts, append=width)
            pixels[lane, : _BODY.stop, (starts + lengths - 1)[lengths > 4]] = 0
            shown.append((kernels, starts[lengths >= _LABEL_WIDTH], lengths[lengths >= _LABEL_WIDTH]))
        painter.resetTransform()
        painter.drawImage(area, QImage(pixels.data, width, pixels.shape[0] * _ROWS, QImage.Format.Format_ARGB32))
        height = area.height() / len(shown)
        for lane, (kernels, starts, lengths) in enumerate(shown if height > 18 else ()):
            for start, length in zip(starts, lengths, strict=True):
                box = QRectF(area.x() + start + 3, area.y() + lane * height, length - 6, height)
                self._label(painter, box, kernels[start], QColor.fromRgba(int(pixels[lane, _BODY.start, start])))

    def _label(self, painter: QPainter, box: QRectF, kernel: int, ground: QColor) -> None:
        if kernel >= 0:
            is_light = ground.red() * 0.3 + ground.green() * 0.59 + ground.blue() * 0.11 > 140
            painter.setPen(QColor(theme().muted if ground.alpha() < 255 else "black" if is_light else "white"))
            text = painter.fontMetrics().elidedText(
                self._analysis.step.kinds[kernel], Qt.TextElideMode.ElideRight, int(box.width())
            )
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)


def _widened(kernels: Indices) -> Indices:
    """By a pixel to the right, so that a lone short kernel can be seen."""
    return np.where(kernels >= 0, kernels, np.concatenate([[-1], kernels[:-1]]))


def _tick_texts(values: list[float], scale: float, spacing: float) -> list[str]:
    size, unit = next(
        pair for pair in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")) if spacing >= pair[0] / 100 or pair[1] == "µs"
    )
    if values and max(values) < size:
        size, unit = (1e-3, "ms") if unit == "s" else (1e-6, "µs")
    elif values and unit == "µs" and max(values) >= 1e-3:
        size, unit = 1e-3, "ms"
    decimals = max(0, math.ceil(-math.log10(spacing / size) - 1e-6))
    return [f"{value / size:.{decimals}f} {unit}" for value in values]


class Timeline(Plot):
    """Drag pans, the wheel zooms, a click picks a kernel, and a drag with Shift picks a stretch."""

    menu_wanted = Signal(object)

    def __init__(self, state: ProfileState) -> None:
        super().__init__()
        self._state = state
        self._analysis: StepAnalysis | None = None
        self._bars: _Bars | None = None
        self.lanes: Lanes | None = None
        self.view = self.item.getViewBox()
        self.view.setMouseEnabled(x=True, y=False)
        self.view.invertY()
        self.view.disableAutoRange()
        self._pan = self.view.mouseDragEvent
        self.view.mouseDragEvent = self._on_drag
        self.view.mouseClickEvent = self._on_click
        streams, times = self.axes
        streams.setStyle(tickLength=0)
        times.tickStrings = _tick_texts
        times.setStyle(maxTickLevel=0)
        self._notice = pg.TextItem(anchor=(0.5, 0.5))
        self.item.addItem(self._notice)
        self.setMinimumHeight(90)
        self.item.setContentsMargins(2, 0, 10, 0)
        self.canvas.viewport().installEventFilter(self)
        state.selected.connect(self._show_selection)

    def show_analysis(self, analysis: StepAnalysis) -> None:
        if self.lanes is None or self._analysis is None or analysis.step is not self._analysis.step:
            self.lanes = lanes = Lanes(analysis.step)
            length = lanes.length or 1e-6
            self.axes[0].setTicks([[(lane + 0.5, name[:8]) for lane, name in enumerate(lanes.names)]])
            widths = (self.fontMetrics().horizontalAdvance(name[:8]) for name in lanes.names)
            self.axes[0].setWidth(max(widths, default=0) + 10)
            self.item.showAxis("bottom", bool(lanes.names))
            self.view.setLimits(xMin=-0.01 * length, xMax=1.01 * length, minXRange=min(1e-6, length))
            self.view.setYRange(0, len(lanes.names) or 1, padding=0)
            self._notice.setText("" if lanes.names else tr("This capture has no usable start times."))
            self._notice.setPos(length / 2, 0.5)
            self.show_all()
        self._analysis = analysis
        if self._bars:
            self.item.removeItem(self._bars)
        self._bars = _Bars(analysis, self.lanes) if self.lanes.names else None
        if self._bars:
            self.item.addItem(self._bars)
        self.recolour()
        self._show_selection(self, False)

    def show_all(self) -> None:
        self.view.setXRange(0, (self.lanes and self.lanes.length) or 1e-6, padding=0.01)

    def recolour(self) -> None:
        super().recolour()
        self._notice.setColor(theme().muted)
        if self._bars:
            self._bars.update()

    def _show_selection(self, source: object, zoom: bool) -> None:
        if not (self._bars and self.lanes):
            return
        selection = self._state.selection
        self._bars.selected = self.lanes.tracks(selection) if selection else ()
        self._bars.update()
        if source is not self and (extent := self.lanes.extent(selection)):
            (start, end), (left, right) = extent, self.view.viewRange()[0]
            if zoom:
                self.view.setXRange(start, max(end, start + 1e-6), padding=2 if len(selection) == 1 else 0.1)
            elif end < left or start > right:
                self.view.translateBy(x=start - left - (right - left) / 4)

    def kernel_at(self, scene_point: QPointF) -> int | None:
        point, reach = self.view.mapSceneToView(scene_point), _GRAB_PIXELS * self.view.viewPixelSize()[0]
        if not self.lanes or not 0 <= point.y() < len(self.lanes.names):
            return None
        found: Indices = self.lanes.all[int(point.y())].cover(point.x() + np.array([-reach, 0, 0, reach]))
        return next((int(kernel) for kernel in found[[1, 0, 2]] if kernel >= 0), None)

    def _on_click(self, event: Any) -> None:
        event.accept()
        kernel, selection = self.kernel_at(event.scenePos()), self._state.selection
        picked = set() if kernel is None else {kernel}
        if event.button() == Qt.MouseButton.RightButton:
            if not picked <= set(selection):
                self._state.select(picked, self)
            self.menu_wanted.emit(event.screenPos().toPoint())
        elif event.double():
            self.show_all()
        else:
            self._state.select(
                picked.symmetric_difference(selection) if event.modifiers() & _SELECTING else picked, self
            )

    def _on_drag(self, event: Any, axis: int | None = None) -> None:
        if not (
            self.lanes and (self.view.rbScaleBox.isVisible() or (event.isStart() and event.modifiers() & _SELECTING))
        ):
            self._pan(event, axis)
            return
        event.accept()
        self.view.updateScaleBox(event.buttonDownPos(), event.pos())
        if event.isFinish():
            self.view.rbScaleBox.hide()
            box = QRectF(self.view.mapToView(event.buttonDownPos()), self.view.mapToView(event.pos())).normalized()
            kernels = self.lanes.within(
                box.left(), box.right(), range(math.floor(box.top()), math.floor(box.bottom()) + 1)
            )
            adds = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            self._state.select(kernels + self._state.selection if adds else kernels, self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or not self._analysis:
            return False
        kernel = self.kernel_at(self.canvas.mapToScene(event.pos()))
        if kernel is None:
            lines = [tr("Drag to pan, scroll to zoom, double-click to see it all. Shift-drag selects a stretch.")]
        else:
            row, breakdown = self._analysis.step.table.row(kernel, named=True), self._analysis.breakdown
            lines = [
                f"{kernel} · {row['kind']} · {duration(row['duration'])}",
                breakdown.parts[breakdown.owners[kernel]].path,
            ]
        QToolTip.showText(event.globalPos(), tooltip(*lines), self)
        return True
