import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from ascstudio.canvas import OP_MIME

PAPER = QPoint(120, 300)
NO_BUTTON, PLAIN = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


def drop(hand, at, op=None):
    data = QMimeData()
    data.setData(OP_MIME, op.encode()) if op else data.setUrls([QUrl.fromLocalFile("graph.pbtxt")])
    enter = QDragEnterEvent(QPointF(at), Qt.DropAction.CopyAction, data, NO_BUTTON, PLAIN)
    QApplication.sendEvent(hand.canvas, enter)
    QApplication.sendEvent(hand.canvas, QDropEvent(QPointF(at), Qt.DropAction.CopyAction, data, NO_BUTTON, PLAIN))
    return enter.isAccepted()


def wheel(hand, at, angle, pixels=0, phase=Qt.ScrollPhase.NoScrollPhase):
    event = QWheelEvent(QPointF(at), QPointF(at), QPoint(0, pixels), QPoint(0, angle), NO_BUTTON, PLAIN, phase, False)
    QApplication.sendEvent(hand.canvas, event)


def test_showing_a_graph_lays_it_out_without_an_undo_step(hand):
    assert hand.graph.positions.keys() == hand.graph.nodes.keys()
    assert hand.session.history.count() == 0 and hand.session.history.isClean()


def test_click_shift_click_and_band_select(hand):
    hand.click("exp")
    hand.click("load", Qt.KeyboardModifier.ShiftModifier)
    assert hand.selected == {"exp", "load"}
    hand.drag(hand.body("x") - QPoint(300, 0), hand.body("row_max"))
    assert hand.selected == {"x", "load", "row_max"}
    hand.click(PAPER)
    assert not hand.selected


def test_a_drag_is_one_snapped_step_and_escape_cancels_it(hand):
    x, y = hand.position("exp")
    hand.drag(hand.body("exp"), hand.body("exp") + QPoint(301, 0), before_release=lambda: hand.press("Esc"))
    assert hand.steps == 0
    hand.drag(hand.body("exp"), hand.body("exp") + QPoint(301, 0))
    assert (hand.position("exp"), hand.steps) == ((x + 300, y), 1)
    hand.session.history.undo()
    assert hand.position("exp") == (x, y)


@pytest.mark.parametrize("backwards", [False, True])
def test_wire_by_dragging(hand, backwards):
    hand.canvas.place("Abs")
    ends = hand.outlet("exp"), hand.inlet("abs")
    hand.drag(*(ends[::-1] if backwards else ends))
    assert (hand.inputs("abs"), hand.steps) == (["exp"], 2)


def test_a_refused_wire_shows_its_reason(hand):
    shown = []
    hand.drag(hand.outlet("exp"), hand.inlet("load"), before_release=lambda: shown.append(hand.canvas.gesture.reason))
    assert "cycle" in shown[0] and hand.said == shown and hand.steps == 0


def test_replug_then_pull_off(hand):
    hand.drag(hand.inlet("shifted", 1), hand.inlet("ratio", 1))
    assert (hand.inputs("shifted"), hand.inputs("ratio"), hand.steps) == (["load", None], ["exp", "max_wide"], 1)
    hand.drag(hand.inlet("ratio", 1), PAPER)
    assert hand.inputs("ratio") == ["exp", None]


def test_select_a_wire_jump_and_delete(hand):
    hand.click(hand.wire("exp"))
    hand.press("PgUp")
    assert hand.selected == {"shifted"}
    hand.click(hand.wire("exp"))
    hand.press("Del")
    assert hand.inputs("exp") == [None] and len(hand.graph.nodes) == 11


def test_knife(hand):
    QTest.keyPress(hand.canvas, Qt.Key.Key_X)
    hand.drag(hand.wire("row_total") - QPoint(300, 0), hand.wire("row_total") + QPoint(300, 0))
    assert (hand.inputs("row_total"), hand.inputs("ratio"), hand.steps) == ([None], [None, "total_wide"], 1)


def test_the_spare_port_adds_an_input(hand):
    hand.canvas.place("Concat")
    hand.drag(hand.outlet("exp"), hand.inlet("concat", 2))
    assert hand.inputs("concat") == [None, None, "exp"]


def test_a_wire_dropped_on_paper_offers_what_fits(hand):
    hand.drag(hand.outlet("exp"), PAPER)
    offered = {row.title for row in hand.canvas.focusWidget().parent().results.rows}
    assert "Tanh" in offered and not offered & {"Data", "BitwiseAnd"}
    hand.enter("tanh")
    assert (hand.inputs("tanh"), hand.steps) == (["exp"], 1)


def test_drops(hand):
    assert not drop(hand, PAPER) and not drop(hand, PAPER, "NoSuchOp") and hand.steps == 0
    assert drop(hand, PAPER, "Abs") and hand.inputs("abs") == [None]
    drop(hand, hand.wire("exp"), "Neg")
    assert (hand.inputs("neg"), hand.inputs("exp"), hand.steps) == (["shifted"], ["neg"], 2)
    assert hand.position("shifted")[1] < hand.position("neg")[1] < hand.position("exp")[1]


def test_a_loose_node_drops_into_a_wire(hand):
    hand.double_click(PAPER)
    hand.enter("abs")
    hand.drag(hand.body("abs"), hand.wire("store"))
    assert (hand.inputs("abs"), hand.inputs("store"), hand.steps) == (["ratio"], ["abs"], 2)


def test_rename_in_place_explains_a_taken_name(hand):
    hand.double_click("exp")
    hand.enter("load")
    assert "already called" in hand.canvas.focusWidget().parent().complaint.text()
    hand.enter("ed")
    assert hand.node("loaded").op == "Exp" and hand.canvas.hasFocus()


def test_wheel_zooms_about_the_pointer_and_a_trackpad_pans(hand):
    at, zoom = hand.body("exp"), hand.canvas.camera.zoom
    wheel(hand, at, 120)
    assert hand.canvas.camera.zoom > zoom and (hand.body("exp") - at).manhattanLength() <= 2
    at = hand.body("exp")
    wheel(hand, at, -20, -30, Qt.ScrollPhase.ScrollUpdate)
    hand.drag(PAPER, PAPER + QPoint(50, 0), Qt.MouseButton.MiddleButton)
    assert hand.body("exp") == at + QPoint(50, -30)


def test_a_pinch_zooms_about_the_fingers(hand):
    at, zoom = hand.body("exp"), hand.canvas.camera.zoom
    kind, device, point = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice(), QPointF(at)
    QApplication.sendEvent(hand.canvas, QNativeGestureEvent(kind, device, 2, point, point, point, 0.25, QPointF()))
    assert hand.canvas.camera.zoom == pytest.approx(1.25 * zoom) and (hand.body("exp") - at).manhattanLength() <= 2


def test_with_space_held_a_drag_on_a_node_pans(hand):
    at = hand.body("exp")
    QTest.keyPress(hand.canvas, Qt.Key.Key_Space)
    hand.drag(at, at + QPoint(60, 40))
    QTest.keyRelease(hand.canvas, Qt.Key.Key_Space)
    assert hand.body("exp") == at + QPoint(60, 40) and hand.steps == 0


def test_a_drag_to_the_edge_scrolls_until_it_ends(hand, qtbot):
    at, canvas = hand.body("exp"), hand.canvas
    start = canvas.camera.x
    hand.drag(at, QPoint(2, at.y()), before_release=lambda: qtbot.waitUntil(lambda: canvas.camera.x > start + 20))
    ended = canvas.camera
    qtbot.wait(50)
    assert canvas.camera == ended and hand.steps == 1


def test_the_minimap_moves_the_view(hand):
    minimap = hand.canvas.minimap
    assert not minimap.isVisible()
    wheel(hand, hand.body("x"), 600)
    assert minimap.isVisible() and not hand.canvas.rect().contains(hand.body("y"))
    QApplication.processEvents()
    QTest.mouseClick(minimap, Qt.MouseButton.LeftButton, pos=QPoint(minimap.width() // 2, minimap.height() - 10))
    assert hand.canvas.rect().contains(hand.body("y"))


def test_context_menu(hand):
    QApplication.sendEvent(hand.canvas, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, hand.body("exp"), QPoint()))
    menu = hand.canvas.findChild(QMenu)
    entry = next(entry for entry in menu.actions() if entry.text().startswith("Delete and reconnect"))
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(entry).center())
    assert hand.inputs("row_total") == ["shifted"]


def test_read_only_changes_nothing(hand):
    hand.canvas.read_only = True
    hand.drag(hand.body("exp"), PAPER)
    hand.drag(hand.inlet("exp"), PAPER)
    hand.press("Del", "L", "Ctrl+D", "I")
    assert not drop(hand, PAPER, "Abs") and hand.steps == 0 and hand.selected == {"exp"}
