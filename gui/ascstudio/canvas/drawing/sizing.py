"""Cards grow to fit what they say, and a graph gets the style in which it can be read at a glance."""

from collections.abc import Collection, Set
from math import ceil

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QSize

from ascmodel.layout.shapes import HEIGHT, WIDTH, around
from ascstudio.canvas.drawing.card_text import CardTexts
from ascstudio.canvas.drawing.typesetting import Detail, needed_size
from ascstudio.canvas.geometry.camera import PADDING, Camera
from ascstudio.canvas.geometry.folding import hosts_of
from ascstudio.canvas.geometry.scene import Scene
from ascstudio.canvas.geometry.style import LINE_HEIGHT, CardStyle

_MOST_READ_NODES = 150
"""Nobody reads a larger graph at a glance."""
_NARROWEST_LINE, _STEP, _WIDEST = 144.0, 24.0, 2400.0
_READABLE_ZOOM, _LEGIBLE_ZOOM = 0.8, 0.66
_SPACINGS = (28.0, 20.0, 12.0, 6.0)
_TURN_GAIN = 1.25


def sized_style(texts: CardTexts, sideways: bool) -> CardStyle:
    width, height = (_NARROWEST_LINE, LINE_HEIGHT) if texts.compact else (WIDTH, HEIGHT)
    return grown(CardStyle(texts.compact, sideways, width, height), texts, texts.analysis.graph.nodes.keys())


def grown(style: CardStyle, texts: CardTexts, node_ids: Set[int]) -> CardStyle:
    """Large enough for these nodes too. All cards of a graph are one size, so that its columns stay straight."""
    detail: Detail = "line" if style.compact else "full"
    sizes = [needed_size(texts[key], detail, texts.name(key)) for key in _unlike(texts, node_ids)]
    width, height = map(max, zip((style.width, style.height), (0, 0), *sizes, strict=True))
    if width > style.width:
        width = min(_WIDEST, ceil(width / _STEP) * _STEP)
    return replace(style, width=width, height=height)


def _unlike(texts: CardTexts, node_ids: Set[int]) -> Collection[int]:
    """Of many nodes, one for each op and view, which is what makes a card wide."""
    if len(node_ids) <= _MOST_READ_NODES:
        return node_ids
    nodes, views = texts.analysis.graph.nodes, texts.analysis.views
    return {(nodes[key].op, id(views(key))): key for key in sorted(node_ids, reverse=True)}.values()


def best_style(full: CardTexts, compact: CardTexts, room: QSize) -> CardStyle:
    """The most detail that is readable with the whole graph in view; else what comes nearest to readable."""
    graph = full.analysis.graph
    has_only_lines = graph.header.fused and all(node.inner is None for node in graph.nodes.values())
    plain = replace(sized_style(compact, False), spacing=_SPACINGS[1]) if has_only_lines else sized_style(full, False)
    if len(graph.nodes) > _MOST_READ_NODES or len(graph.positions) < len(graph.nodes) or graph.notes:
        return plain  # notes were placed between full cards

    def zoom(style: CardStyle) -> float:
        keys = [key for key in graph.nodes if not (style.compact and hosts_of(full.analysis, key))]
        return Camera.fitting(around(style.card(graph.positions[key]) for key in keys), room).zoom

    def best_way(style: CardStyle) -> CardStyle:
        turned = replace(style, sideways=True)
        is_better = zoom(style) < _READABLE_ZOOM and zoom(turned) > min(zoom(style) * _TURN_GAIN, _READABLE_ZOOM)
        return turned if is_better else style

    if zoom(plain := best_way(plain)) >= _READABLE_ZOOM or graph.header.fused:
        return plain
    tight = best_way(sized_style(compact, False))
    roomy = (replace(tight, spacing=spacing) for spacing in _SPACINGS)
    return next((style for style in roomy if zoom(style) >= max(zoom(tight), _READABLE_ZOOM)), tight)


def opening_camera(scene: Scene, room: QSize) -> Camera:
    """The whole graph where that is legible, or where it is too large to read through; else its beginning."""
    camera, turn, turn_box = Camera.fitting(scene.bounds, room), scene.style.turn, scene.style.turn_box
    if camera.zoom >= _LEGIBLE_ZOOM or not 0 < len(scene.boxes) <= _MOST_READ_NODES:
        return camera
    left, top, right, _ = turn_box(scene.bounds)
    zoom = max(_READABLE_ZOOM, Camera.fitting(turn_box((left, top, right, top)), room, padding=5 * PADDING).zoom)
    centred = Camera.centred(QPointF(*turn(((left + right) / 2, top))), zoom, room)
    x, y = turn((turn((centred.x, centred.y))[0], PADDING - top * zoom))
    return Camera(zoom, x, y).showing(min(scene.boxes.values(), key=lambda box: turn_box(box)[1]), room)
