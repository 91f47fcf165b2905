"""Among compact cards, the selected node shows its full card beside it."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from ascmodel.layout.shapes import WIDTH, touching
from ascstudio.canvas.drawing.card_text import CardTexts
from ascstudio.canvas.drawing.cards import NO_BRUSH, RADIUS, draw_card, draw_name
from ascstudio.canvas.drawing.picture import Picture
from ascstudio.canvas.drawing.typesetting import CardShape, needed_size
from ascstudio.canvas.geometry.camera import Camera
from ascstudio.canvas.geometry.scene import box_of, nearest_in

_GAP = 14.0


def draw_callout(painter: QPainter, picture: Picture, node_id: int, camera: Camera, room: QRectF) -> None:
    """In the widget's coordinates, so that it can be read at any zoom."""
    scene, colours = picture.scene, picture.colours
    anchor = camera.rect_in_view(scene.card(node_id))
    if not room.intersects(anchor):
        return
    texts = CardTexts(scene.analysis, False, picture.texts.document)
    card = texts[node_id]._replace(wired=(), has_spare_input=False, outputs=0)
    width, height = needed_size(card, "full", name := texts.name(node_id))
    shape = CardShape(max(width, WIDTH), height, "full")

    def inside(x: float, y: float) -> QRectF:
        x, y = min(x, room.right() - shape.width - 4), min(y, room.bottom() - height - 4)
        return QRectF(round(max(x, 4)) + 0.5, round(max(y, 4)) + 0.5, shape.width, height)

    def covered(rect: QRectF) -> tuple[bool, int]:
        area = box_of(QRectF(camera.to_scene(rect.topLeft()), camera.to_scene(rect.bottomRight())))
        return rect.intersects(anchor), len(touching(scene.boxes, area))

    level = anchor.center().y() - height / 2
    places = [inside(x, y) for y in (level, anchor.top(), anchor.bottom() - height)
              for x in (anchor.right() + _GAP, anchor.left() - _GAP - shape.width)]  # fmt: skip
    places += [inside(anchor.left(), y) for y in (anchor.bottom() + _GAP, anchor.top() - _GAP - height)]
    rect = min(places, key=covered)
    painter.setPen(QPen(QColor(colours.accent), 1))
    painter.drawLine(nearest_in(anchor, rect.center()), nearest_in(rect, anchor.center()))
    painter.translate(rect.topLeft())
    draw_card(painter, card, shape, colours)
    draw_name(painter, QPointF(), card, shape, name, colours)
    painter.setPen(QPen(QColor(colours.accent), 1))
    painter.setBrush(NO_BRUSH)
    painter.drawRoundedRect(QRectF(0, 0, shape.width, height), RADIUS, RADIUS)
