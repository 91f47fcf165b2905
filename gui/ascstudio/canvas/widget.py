"""The canvas widget: turns mouse, wheel, key and drop events into gestures and actions."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QInputDevice, QKeyEvent, QKeySequence, QNativeGestureEvent
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from ascmodel.document.edits import authoring, notes
from ascmodel.document.edits.authoring import Inlet
from ascmodel.i18n import tr
from ascmodel.ops.catalogue import CATALOGUE, spec_of
from ascmodel.progress import Progress
from ascstudio.actions import Action
from ascstudio.canvas.drawing.card_text import CardTexts
from ascstudio.canvas.drawing.picture import Picture
from ascstudio.canvas.editing.actions import CanvasActions
from ascstudio.canvas.editing.editor import CanvasEditor
from ascstudio.canvas.editing.gestures import Band, Gesture, Knife, Move, Pan, WireDrag
from ascstudio.canvas.editing.hits import Hit, Hover, describe, hit_at, wire_at
from ascstudio.canvas.geometry.scene import Scene
from ascstudio.canvas.minimap import Minimap
from ascstudio.canvas.surface import Surface
from ascstudio.session import Change, Session
from ascstudio.shown_findings import show_foretold
from ascstudio.widgets.labels import tooltip

if TYPE_CHECKING:
    from PySide6.QtGui import (
        QContextMenuEvent,
        QDragEnterEvent,
        QDragLeaveEvent,
        QDragMoveEvent,
        QDropEvent,
        QFocusEvent,
        QMouseEvent,
        QWheelEvent,
    )

OP_MIME = "application/x-asc-op"

_Button, _Modifier, _Cursor = Qt.MouseButton, Qt.KeyboardModifier, Qt.CursorShape
_HELD_KEYS = {Qt.Key.Key_Space.value: Pan, Qt.Key.Key_X.value: Knife}
_DRAG_PIXELS, _EDGE_PIXELS = 4, 16
_CONTEXT_MENUS = {
    "node": "insert.op edit/node edit/wires edit/clipboard edit/remove go/trace arrange/align arrange.selection "
    "insert.frame insert.piece arrange/frames",
    "wire": "insert.op edit.delete go/wire",
    "paper": "insert.op insert/pieces insert.comment edit.paste edit.select_all arrange.all view.fit",
}


class Canvas(Surface):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(session, parent)
        self.editor, self.minimap, self.hover = CanvasEditor(self), Minimap(self), Hover(self)
        self.gesture: Gesture | None = None
        self.overlays = [self.hover]
        self._actions = CanvasActions(self.editor, self.minimap, self.escape).table()
        self._pressed_at = QPointF()
        self._begin: Callable[[], Gesture] | None = None
        """Starts the gesture once the pointer has moved far enough to be a drag."""
        self._click: Callable[[], object] | None = None
        self._held: type[Gesture] | None = None
        self._scroller = QTimer(self, interval=16)
        self._scroller.timeout.connect(self._scroll_at_edges)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Graph canvas"))
        session.graph_replaced.connect(self._interrupt)
        session.graph_changed.connect(self._follow)

    def action_table(self) -> list[Action]:
        return list(self._actions)

    def adopt_settings(self, other: Canvas) -> None:
        self.wheel_scrolls, self.editor.snaps = other.wheel_scrolls, other.editor.snaps
        if self.minimap.is_wanted != other.minimap.is_wanted:
            self.minimap.toggle()

    def place(self, op: str) -> None:
        self.editor.add(op, self.editor.spot(self.middle))

    def image_export(self, path: str | os.PathLike[str]) -> Callable[[Progress], None]:
        """Work for any thread, which writes the graph as it is now to a file that the user has agreed to replace."""
        from ascmodel.storage.documents import snapshot
        from ascstudio.canvas.drawing.export import export_image

        shown, index = self.picture, self.session.index
        is_copy = not self.read_only
        document = snapshot(self.session.document) if is_copy else self.session.document

        def write(_progress: Progress) -> None:
            texts = CardTexts(document.analysis(index), shown.texts.compact, document)
            if is_copy:
                show_foretold(texts.analysis, document.forecast(index).findings)
            picture = Picture(Scene(texts.analysis, shown.scene.style, shown.marks.keys()), texts, shown.colours)
            picture.marks = shown.marks
            export_image(picture, path, force=True)

        return write

    def escape(self) -> None:
        if self.gesture:
            self._interrupt()
        elif self.picture.lit is not None:
            self.trace(None)
        else:
            self.select(())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            hit = self._hit(QPointF(event.pos()))
            lines = [] if self.gesture else describe(self.scene, hit)
            if lines and hit.node is not None and not (hit.inlet or hit.outlet or self.read_only):
                lines.insert(1, self.session.formula.part(self.session.document, self.session.index, hit.node))
            QToolTip.showText(event.globalPos(), tooltip(*(line[:600] for line in lines)), self)
            return True
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.look(self.camera.zoomed(1 + event.value(), event.position()))
            return True
        # Qt gives Tab to the focus chain before keyPressEvent.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._run_key(event):
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _HELD_KEYS and not event.modifiers():
            self._hold(_HELD_KEYS[event.key()])
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _HELD_KEYS and not event.isAutoRepeat():
            self._hold(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold(None)

    def leaveEvent(self, event: QEvent) -> None:
        self.hover.show(Hit())
        if not any(menu.isVisible() for menu in self.findChildren(QMenu)):
            self.editor.pointer = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A trackpad pans and a wheel zooms; with Ctrl, both zoom."""
        angle, pixels, modifiers = event.angleDelta(), event.pixelDelta(), event.modifiers()
        is_trackpad = (
            event.phase() != Qt.ScrollPhase.NoScrollPhase
            or event.device().type() == QInputDevice.DeviceType.TouchPad
            or angle.x()
        )
        by = QPointF(pixels) if is_trackpad and not pixels.isNull() else QPointF(angle) * 0.7
        if modifiers & _Modifier.ShiftModifier:
            self.look(self.camera.panned(QPointF(by.x() or by.y(), 0)))
        elif modifiers & _Modifier.ControlModifier or not (is_trackpad or self.wheel_scrolls):
            self.look(self.camera.zoomed(1.2 ** (angle.y() / 120), event.position()))
        else:
            self.look(self.camera.panned(by))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gesture or event.button() not in (_Button.LeftButton, _Button.MiddleButton):
            return
        self.setFocus()
        self._pressed_at, self._click = event.position(), None
        editor, point = self.editor, self.camera.to_scene(event.position())
        hit, held = self._hit(event.position()), Pan if event.button() == _Button.MiddleButton else self._held
        adds = bool(event.modifiers() & (_Modifier.ShiftModifier | _Modifier.ControlModifier))
        if held:
            self._begin = partial(Pan if self.read_only else held, editor, point)
        elif hit.on_toggle and hit.note is not None:
            self._click = partial(editor.do, notes.toggle_frame, self.session.graph, hit.note)
        elif (hit.inlet or hit.outlet) and not self.read_only:
            self._begin = partial(WireDrag, editor, point, hit.outlet, hit.inlet)
            self._click = partial(self.select, self._keys(hit))
        elif keys := self._keys(hit):
            if keys <= self.selection:
                self._click = partial(self.select, self.selection - keys if adds else keys)
            else:
                self.select(self.selection | keys if adds else keys)
            graph, key = self.session.graph, min(keys)
            lead = graph.positions[key] if key in graph.nodes else graph.notes[key].position
            self._begin = partial(Pan, editor, point) if self.read_only else partial(Move, editor, point, lead)
        else:
            if not adds:
                self.select(())
                self.trace(None)
                self._click = partial(self.select, (), hit.wire)
            self._begin = partial(Band, editor, point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.editor.pointer = at = event.position()
        if self._begin and (at - self._pressed_at).manhattanLength() >= _DRAG_PIXELS:
            self.hover.show(Hit())
            self.gesture, self._begin, self._click = self._begin(), None, None
            self.overlays, self.is_in_gesture = [self.gesture], True
            self._scroller.start()
        if self.gesture:
            self.gesture.move(self.camera.to_scene(at))
        elif not (event.buttons() or self._held):
            hit = self._hit(at)
            self.hover.show(hit)
            self.setCursor(
                _Cursor.CrossCursor if (hit.inlet or hit.outlet) and not self.read_only else _Cursor.ArrowCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & (_Button.LeftButton | _Button.MiddleButton):
            return
        click, gesture = self._click, self._end_gesture()
        if gesture:
            gesture.finish()
        elif click:
            click()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        hit, editor = self._hit(event.position()), self.editor
        if event.button() != _Button.LeftButton or hit.on_toggle or self._held:
            self.mousePressEvent(event)
        elif hit.node is not None and self.session.graph.nodes[hit.node].inner is not None:
            self.entered.emit(hit.node)
        elif hit.node is not None:
            editor.rename(hit.node)
        elif hit.note is not None:
            editor.edit_note(hit.note)
        elif hit.wire:
            editor.search_into(hit.wire)
        else:
            editor.search(editor.spot(event.position()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.gesture:
            return
        if event.reason() == event.Reason.Mouse:
            self.editor.pointer = QPointF(event.pos())
            hit = self._hit(self.editor.pointer)
            if not (keys := self._keys(hit)) or not keys <= self.selection:
                self.select(keys, hit.wire)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for part in _CONTEXT_MENUS["wire" if self.chosen_wire else "node" if self.selection else "paper"].split():
            menu.addSeparator()
            for action in self._actions:
                if part in (action.id, action.menu) and not action.checked and action.is_enabled:
                    menu.addAction(f"{action.title}\t{action.keys_text}", action.run)
        menu.popup(event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self._dragged_op(event.mimeData()) is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        op = self._dragged_op(event.mimeData())
        self.hover.show(Hit(wire=self._wire_under(op, event.position()) if op else None))
        event.setAccepted(op is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.hover.show(Hit())

    def dropEvent(self, event: QDropEvent) -> None:
        op, position = self._dragged_op(event.mimeData()), self.editor.spot(event.position())
        event.setAccepted(op is not None)
        if op is None:
            return
        if wire := self._wire_under(op, event.position()):
            self.editor.do(authoring.splice, self.session.analysis, op, wire, position)
        else:
            self.editor.add(op, position)
        self.setFocus()

    def _dragged_op(self, data: QMimeData) -> str | None:
        op = bytes(data.data(OP_MIME).data()).decode(errors="replace")
        return op if not self.read_only and (op in CATALOGUE or op in self.session.document.rules) else None

    def _wire_under(self, op: str, at: QPointF) -> Inlet | None:
        wire = wire_at(self.scene, self.camera.to_scene(at), 14 / self.camera.zoom)
        return wire.inlet if wire and authoring.can_pass_through(spec_of(op, self.session.document.rules)) else None

    def _hit(self, at: QPointF) -> Hit:
        return hit_at(self.scene, self.camera.to_scene(at), self.camera.zoom)

    def _keys(self, hit: Hit) -> frozenset[int]:
        """What a click selects. A frame stands for its members."""
        if hit.note is not None:
            return frozenset(self.session.graph.notes[hit.note].members or (hit.note,))
        return frozenset(() if hit.node is None else (hit.node,))

    def _run_key(self, event: QKeyEvent) -> bool:
        """Keys work here too where no window has bound them."""
        pressed = QKeySequence(event.keyCombination())
        for action in self._actions:
            if pressed in map(QKeySequence, action.keys) and action.is_enabled:
                action.run()
                return True
        return False

    def _hold(self, gesture: type[Gesture] | None) -> None:
        self._held = gesture
        self.setCursor(
            _Cursor.OpenHandCursor if gesture is Pan else _Cursor.CrossCursor if gesture else _Cursor.ArrowCursor
        )

    def _end_gesture(self) -> Gesture | None:
        gesture, self.gesture, self._begin, self._click = self.gesture, None, None, None
        self.overlays, self.is_in_gesture = [self.hover], False
        self._scroller.stop()
        self.update()
        return gesture

    def _follow(self, change: Change) -> None:
        """A layout may end while the user types."""
        self._interrupt(keeps_popups=not (change.alters_graph or change.edit.notes))

    def _interrupt(self, *, keeps_popups: bool = False) -> None:
        """The graph is no longer the one that a gesture or a popup began on."""
        self.hover.forget()
        if not keeps_popups:
            self.editor.close_popups()
        if gesture := self._end_gesture():
            gesture.cancel()

    def _scroll_at_edges(self) -> None:
        def push(value: float, size: int) -> float:
            return max(-30.0, min(30.0, max(_EDGE_PIXELS - value, 0) + min(size - _EDGE_PIXELS - value, 0))) / 2

        at = self.editor.pointer
        if self.gesture and self.gesture.scrolls_at_edges and at is not None:
            by = QPointF(push(at.x(), self.width()), push(at.y(), self.height()))
            if not by.isNull():
                self.look(self.camera.panned(by))
                self.gesture.move(self.camera.to_scene(at))
