"""Moving the selection by key: along wires where there are any, else to the nearest node that way."""

from ascmodel.ir.graph import Point
from ascmodel.layout.shapes import HEIGHT
from ascstudio.canvas.editing.editor import CanvasEditor
from ascstudio.canvas.editing.hits import distance
from ascstudio.canvas.geometry.scene import middle_of


class KeyWalk:
    def __init__(self, editor: CanvasEditor) -> None:
        self._editor, self._surface = editor, editor.surface
        self._last: int | None = None

    def step(self, dx: int, dy: int, *, extend: bool = False) -> None:
        surface, scene = self._surface, self._surface.scene
        selection = surface.session.selection & scene.reach.keys()
        if selection:
            dx, dy = (dy, dx) if scene.style.sideways else (dx, dy)
            target = self._next(self._last if self._last in selection else min(selection), dx, dy)
        else:
            middle = surface.camera.to_scene(surface.middle)
            target = min(scene.boxes, key=lambda key: distance(middle_of(scene.boxes[key]), middle), default=None)
        if target is not None:
            self._last = target
            keys = scene.graph.notes[scene.collapsed[target]].members if target in scene.collapsed else (target,)
            surface.select({*keys, *(selection if extend else ())})
            self._editor.keep_in_view([target])

    def jump(self, *, to_source: bool) -> None:
        """To one end of the selected wire."""
        inlet = self._surface.chosen_wire
        if inlet and (wire := self._surface.scene.wire(inlet)):
            self._surface.session.reveal([wire.source.node if to_source else wire.target])

    def _next(self, key: int, dx: int, dy: int) -> int | None:
        scene = self._surface.scene

        def place(node_id: int) -> Point:
            return scene.style.position_at(middle_of(scene.box(node_id)))

        wiring, (x, y) = scene.analysis.wiring, place(key)
        group = set(scene.graph.notes[scene.collapsed[key]].members) if key in scene.collapsed else {key}
        wired = set().union(*(wiring.consumers[k] if dy > 0 else wiring.producers(k) for k in group if dy)) - group
        offsets = {k: (place(k)[0] - x, place(k)[1] - y) for k in wired & scene.reach.keys() or scene.reach}
        if not wired:
            offsets = {k: (a, b) for k, (a, b) in offsets.items() if a * dx + b * dy > HEIGHT / 2}
        across, down = (1, 6) if dx else (1, 3)
        return min(offsets, key=lambda k: (abs(offsets[k][0]) * across + abs(offsets[k][1]) * down, k), default=None)
