"""Drawing the cells of the table, with default / on / off as three segments."""

from collections.abc import Mapping
from functools import reduce

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from ascmodel.i18n import tr
from ascmodel.options.rows import OptionRow
from ascstudio.panels.options.row_model import OptionColumn, OptionModel
from ascstudio.theme import SEVERITY_SIGNS, Theme, faded, theme

PADDING = 6
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter


class OptionPainter:
    """It draws a whole row in one call, which is faster than a delegate that Qt calls for each cell."""

    def __init__(self, model: OptionModel, font: QFont) -> None:
        self._model = model
        self.two_lines = True
        self._font = font
        self._small = QFont(self._font)
        self._small.setPointSizeF(self._font.pointSizeF() * 0.9)
        self._bold = QFont(self._font)
        self._bold.setBold(True)
        self._labels = (tr("default"), tr("on"), tr("off"))
        small = QFontMetrics(self._small)
        self._widths = [small.horizontalAdvance(label) + 2 * PADDING for label in self._labels]
        self._control_height = small.height() + PADDING

    @property
    def setting_width(self) -> int:
        return sum(self._widths) + PADDING

    def control(self, cell: QRect) -> QRect:
        return QRect(
            cell.left() + PADDING // 2,
            cell.center().y() - self._control_height // 2 + 1,
            sum(self._widths),
            self._control_height,
        )

    def segments(self, cell: QRect) -> list[QRect]:
        """Default, on and off."""
        box = self.control(cell)
        return [
            QRect(box.left() + sum(self._widths[:index]), box.top(), width, box.height())
            for index, width in enumerate(self._widths)
        ]

    def paint(self, painter: QPainter, position: int, cells: Mapping[OptionColumn, QRect], selected: bool) -> None:
        sheet, colours = self._model.sheet, theme()
        row, band = sheet.rows[position], reduce(QRect.united, cells.values())
        if selected:
            painter.fillRect(band, faded(colours.accent, 0.13))
        painter.fillRect(band.left(), band.bottom(), band.width(), 1, faded(colours.border, 0.43))
        for column, cell in cells.items():
            inner = cell.adjusted(PADDING, 0, -PADDING, 0)
            if column is OptionColumn.NAME:
                self._paint_name(painter, inner, row, colours)
            elif column is OptionColumn.SETTING:
                self._paint_setting(painter, cell, row, colours)
            elif column is OptionColumn.STATE:
                is_on = row.is_on and not sheet.stopped
                colour = colours.good if is_on else colours.text if is_on is None else colours.muted
                self._text(painter, inner, sheet.text(row, column), colour, self._bold if is_on else self._font)
            else:
                colour = colours.muted if column in (OptionColumn.KIND, OptionColumn.WHY) else colours.text
                self._text(painter, inner, sheet.text(row, column), colour, self._font)

    def _text(
        self,
        painter: QPainter,
        box: QRect,
        text: str,
        colour: QColor | str,
        font: QFont,
        align: Qt.AlignmentFlag = _LEFT,
        elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> None:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(box, align, painter.fontMetrics().elidedText(text, elide, box.width()))

    def _paint_name(self, painter: QPainter, box: QRect, row: OptionRow, colours: Theme) -> None:
        sheet = self._model.sheet
        if row.changed:
            painter.fillRect(box.left() - PADDING, box.top() + 2, 3, box.height() - 4, QColor(colours.accent))
        if self.two_lines:
            half = box.height() // 2
            self._text(painter, box.adjusted(0, half, 0, -2), sheet.subtitle(row), colours.muted, self._small)
            box = box.adjusted(0, 3, 0, -half)
        if severity := sheet.marks.get(row.name):
            self._text(painter, box, SEVERITY_SIGNS[severity], colours.severity(severity), self._small)
            box = box.adjusted(painter.fontMetrics().height(), 0, 0, 0)
        self._text(painter, box, row.name, colours.text, self._font, elide=Qt.TextElideMode.ElideMiddle)

    def _paint_setting(self, painter: QPainter, cell: QRect, row: OptionRow, colours: Theme) -> None:
        box, setting = self.control(cell), row.setting
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._pill(painter, box, faded(colours.muted, 0.11))
        if not has_segments(row):
            text = self._model.sheet.text(row, OptionColumn.SETTING)
            colour = colours.muted if setting is None else colours.accent
            self._text(painter, box.adjusted(PADDING, 0, -3 * PADDING, 0), text, colour, self._small)
            self._text(
                painter, box.adjusted(box.width() - 3 * PADDING, 0, 0, 0), "▾", colours.muted, self._small, _CENTRE
            )
            return
        for segment, label, value in zip(self.segments(cell), self._labels, (None, *row.choices), strict=True):
            colour = colours.muted
            if value == setting:
                self._pill(painter, segment, faded(colours.muted, 0.19) if value is None else QColor(colours.accent))
                colour = colours.text if value is None else colours.base
            painter.setFont(self._small)
            painter.setPen(QColor(colour))
            painter.drawText(segment, _CENTRE, label)

    def _pill(self, painter: QPainter, box: QRect, colour: QColor) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRoundedRect(box, 4, 4)


def has_segments(row: OptionRow) -> bool:
    """A wrong value is shown as text, since no segment stands for it."""
    return row.is_switch and row.setting in (None, *row.choices)
