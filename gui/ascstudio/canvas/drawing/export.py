"""A graph as an image file, drawn by the canvas's own painter."""

import os
from math import ceil, sqrt
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter

from ascmodel.errors import InputError
from ascmodel.files import head_bytes
from ascmodel.i18n import tr
from ascmodel.layout.shapes import around
from ascmodel.overwriting import SIGNATURE, write_output
from ascstudio.canvas.drawing.colours import paper
from ascstudio.canvas.drawing.picture import Picture
from ascstudio.canvas.geometry.scene import rect_of

_MOST_PIXELS, _LONGEST_PNG, _LONGEST_PDF = 64e6, 32_000, 14_000


def export_image(picture: Picture, path: str | os.PathLike[str], *, force: bool = False) -> None:
    """A PNG is drawn at twice the scene's size, or as much less as keeps it within the limits."""
    area = around([picture.scene.bounds], 32)
    rect, suffix, buffer = rect_of(area), Path(path).suffix.lower(), QBuffer()
    width, height = ceil(rect.width()), ceil(rect.height())

    def draw(device: QPaintDevice, scale: float, zoom: float = 1.0) -> None:
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            painter.fillRect(0, 0, width + 1, height + 1, paper(picture.colours))
            painter.translate(-rect.topLeft())
            picture.draw(painter, area, zoom)

    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        scale = min(2.0, sqrt(_MOST_PIXELS / (width * height)), _LONGEST_PNG / max(width, height))
        image = QImage(ceil(width * scale), ceil(height * scale), QImage.Format.Format_RGB32)
        image.fill(paper(picture.colours))
        draw(image, scale, min(scale, 1.0))
        image.setText("Comment", SIGNATURE)
        QImageWriter(buffer, b"png").write(image)
    elif suffix == ".svg":
        from PySide6.QtSvg import QSvgGenerator

        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setSize(QSize(width, height))
        drawing.setViewBox(QRect(0, 0, width, height))
        drawing.setDescription(SIGNATURE)
        drawing.setResolution(96)
        draw(drawing, 1.0)
    elif suffix == ".pdf":
        scale, page = min(1.0, _LONGEST_PDF / max(width, height)), QPdfWriter(buffer)
        size = QSizeF(max(width * scale, 3), max(height * scale, 3))
        page.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
        page.setPageMargins(QMarginsF())
        page.setCreator(SIGNATURE)
        page.setResolution(72)
        draw(page, scale)
    else:
        raise InputError(tr("An image's name ends in .svg, .png or .pdf."), path)
    write_output(path, bytes(buffer.data().data()), _is_our_image, force=force)


def _is_our_image(path: Path) -> bool:
    head = head_bytes(path).replace(b"\0", b"")  # a PDF holds its creator in UTF-16
    return head.startswith((b"\x89PNG", b"<?xml", b"%PDF")) and SIGNATURE.encode() in head
