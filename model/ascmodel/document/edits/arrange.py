"""Edits that only move things."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from ascmodel.i18n import tr
from ascmodel.ir.graph import COLUMN, MAX_COORDINATE, ROW, Edit, Graph, Point
from ascmodel.layout.shapes import free_spot, shifted, snapped


def shift(graph: Graph, keys: Collection[int], by: Point) -> Edit:
    """Move nodes and comments."""
    points = {key: graph.positions[key] for key in keys if key in graph.positions}
    comments = {key: graph.notes[key].position for key in graph.notes.keys() & keys}
    moved, moved_comments = shifted(points, by), shifted(comments, by)
    farthest = max((abs(value) for point in (*moved.values(), *moved_comments.values()) for value in point), default=0)
    if by == (0, 0) or farthest > MAX_COORDINATE:
        return Edit("")
    notes = {key: replace(graph.notes[key], position=point) for key, point in moved_comments.items()}
    return Edit(tr("Move"), positions=moved, notes=notes)


def align(graph: Graph, node_ids: Collection[int], *, in_column: bool) -> Edit:
    """Line the nodes up on the middle one, pushing apart those that would cover each other."""
    across, pitch = (0, ROW) if in_column else (1, COLUMN)
    line = sorted(graph.positions[key][across] for key in node_ids)[(len(node_ids) - 1) // 2]
    points, last = {}, -MAX_COORDINATE - pitch
    for key in sorted(node_ids, key=lambda key: (graph.positions[key][1 - across], key)):
        last = max(graph.positions[key][1 - across], last + pitch)
        points[key] = (line, last) if in_column else (last, line)
    return _moved(graph, tr("Align"), points)


def snap(graph: Graph, node_ids: Collection[int]) -> Edit:
    return _moved(graph, tr("Snap to the grid"), {key: snapped(graph.positions[key]) for key in node_ids})


def adopt_layout(graph: Graph, layout: Mapping[int, Point]) -> Edit:
    """Put a layout where its nodes were, or beside that where other nodes are in the way."""
    by = 0.0, 0.0
    if known := [graph.positions[key] for key in layout if key in graph.positions]:
        (old_x, old_y), (x, y) = _top_middle(known), _top_middle(layout.values())
        by = snapped((old_x - x, old_y - y))
    if layout and (others := [point for key, point in graph.positions.items() if key not in layout]):
        by = free_spot(others, by, layout.values())
    return _moved(graph, tr("Lay out"), shifted(layout, by))


def _top_middle(points: Collection[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, min(ys)


def _moved(graph: Graph, label: str, points: Mapping[int, Point]) -> Edit:
    return Edit(label, positions={key: point for key, point in points.items() if point != graph.positions.get(key)})
