"""Edits to comments and frames."""

from collections.abc import Collection, Set

from msgspec.structs import replace

from ascmodel.i18n import tr
from ascmodel.ir.graph import Edit, Graph, GraphNote, Point
from ascmodel.layout.shapes import free_spot, shifted


def add_comment(graph: Graph, text: str, position: Point) -> Edit:
    return Edit(tr("Add a comment"), notes={graph.new_id(): GraphNote(text, position)} if text.strip() else {})


def add_frame(graph: Graph, text: str, members: Set[int]) -> Edit:
    """A node is in one frame at most, so the members leave the frames that they were in."""
    notes: dict[int, GraphNote | None] = {}
    for key, note in graph.notes.items():
        if not members.isdisjoint(note.members):
            rest = tuple(member for member in note.members if member not in members)
            notes[key] = replace(note, members=rest) if rest else None
    notes[graph.new_id()] = GraphNote(text, members=tuple(sorted(members)))
    return Edit(tr("Add a frame"), notes=notes)


def set_text(graph: Graph, note_id: int, text: str) -> Edit:
    """A comment with no text is removed."""
    note = graph.notes[note_id]
    changed = replace(note, text=text) if text.strip() or note.members else None
    label = tr("Rename a frame") if note.members else tr("Edit a comment")
    return Edit(label, notes={note_id: changed} if changed != note else {})


def remove_frames(note_ids: Collection[int]) -> Edit:
    return Edit(tr("Remove a frame"), notes=dict.fromkeys(note_ids))


def frames_of(graph: Graph, node_ids: Set[int]) -> list[int]:
    return [key for key, note in graph.notes.items() if not node_ids.isdisjoint(note.members)]


def toggle_frame(graph: Graph, note_id: int) -> Edit:
    """What lies below closes up when the frame's rows fall empty, and makes way when it opens again."""
    note, members = graph.notes[note_id], set(graph.notes[note_id].members)
    rows = [graph.positions[key][1] for key in members]
    top, height = min(rows), max(rows) - min(rows)
    below = {key: point for key, point in graph.positions.items() if point[1] > top and key not in members}
    comments = {key: each.position for key, each in graph.notes.items() if not each.members and each.position[1] > top}
    is_crowded = any(y <= top + height for _, y in below.values())
    if note.collapsed:
        was_closed_up = note.position[1] > 0
        by = height if was_closed_up or _covers(graph, members, below.values()) else 0.0
    else:
        by = 0.0 if is_crowded else -height
    # A frame has no use for a position, so there it remembers how far the graph closed up.
    notes = {note_id: replace(note, collapsed=not note.collapsed, position=(0.0, max(-by, 0.0)))}
    if by:
        notes |= {key: replace(graph.notes[key], position=at) for key, at in shifted(comments, (0, by)).items()}
    label = tr("Expand a frame") if note.collapsed else tr("Collapse a frame")
    return Edit(label, positions=shifted(below, (0, by)) if by else {}, notes=notes)


def _covers(graph: Graph, members: Set[int], others: Collection[Point]) -> bool:
    shape = [graph.positions[key] for key in members]
    return free_spot(others, (0.0, 0.0), shape) != (0.0, 0.0)
