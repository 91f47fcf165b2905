import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QHelpEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QToolTip

from ascmodel.document.edits import arrange, nodes, notes
from ascmodel.ir.graph import Edit
from ascstudio.canvas.popups import Picker

TEXT = 'def f(x: "float32[n, 8]"):\n    h = x.exp()  # mine\n    return h * 2\n'


@pytest.fixture
def panel(user, qtbot):
    panel = user.panel("formula")
    qtbot.waitUntil(lambda: "def softmax" in panel.editor.text)
    panel.editor.setFocus()
    return panel


@pytest.fixture
def typed(user, panel):
    paste(user, panel, TEXT)
    user.session.history.setClean()
    return panel


def paste(user, panel, text):
    QGuiApplication.clipboard().setText(text)
    panel.editor.selectAll()
    user.keys(Qt.Key.Key_V)
    user.keys(Qt.Key.Key_Return)
    if panel.apply_button.isVisible():
        user.click(panel.apply_button)


def retype(user, panel, old, new):
    panel.editor.moveCursor(QTextCursor.MoveOperation.Start)
    assert panel.editor.find(old)
    user.qtbot.keyClicks(panel.editor, new)
    user.keys(Qt.Key.Key_Return)


def ops(user):
    return sorted(node.op for node in user.session.graph.nodes.values())


def test_typing_is_one_undo_step_and_what_stays_keeps_its_place(user, panel):
    session = user.session
    session.apply(arrange.shift(session.graph, [session.graph.find("x")], (480, 0)))
    before, steps = session.graph.snapshot(), session.history.count()
    retype(user, panel, "powers / powers.sum(-1, keepdims=True)", "powers")
    retype(user, panel, "return powers", "return powers / powers.sum(-1, keepdims=True) * 2")
    assert session.history.count() == steps + 1 and len(session.graph.nodes) == len(before.nodes) + 2
    assert {key: session.graph.positions[key] for key in before.nodes} == before.positions
    assert all(session.graph.nodes[key].name == node.name for key, node in before.nodes.items())
    session.history.undo()
    assert session.graph == before
    user.qtbot.waitUntil(lambda: "* 2" not in panel.editor.text)


def test_a_pause_applies_and_half_typed_text_changes_nothing(user, typed):
    typed.editor.moveCursor(QTextCursor.MoveOperation.Start)
    typed.editor.find("* 2")
    user.qtbot.keyClicks(typed.editor, "* (h +")
    user.qtbot.waitUntil(lambda: "Line 3" in typed.status.text())
    assert user.session.history.isClean() and typed.pending_texts()
    user.qtbot.keyClicks(typed.editor, " 1)")
    user.qtbot.waitUntil(lambda: "Add" in ops(user))
    assert not typed.pending_texts() and not typed.status.text()


def test_the_text_follows_the_graph_and_comes_back_with_an_undo(user, typed):
    session = user.session
    session.apply(nodes.update(session.analysis, session.graph.find("h"), "Replace", op="Tanh"))
    user.qtbot.waitUntil(lambda: "np.tanh(x) * 2.0" in typed.editor.text)
    session.history.undo()
    user.qtbot.waitUntil(lambda: typed.editor.text == TEXT)


def test_the_selection_is_linked_both_ways(user, typed):
    session = user.session
    typed.editor.moveCursor(QTextCursor.MoveOperation.Start)
    typed.editor.find("xp")
    assert session.selection == {session.graph.find("h")}
    session.select(key for key, node in session.graph.nodes.items() if node.op == "Mul")
    assert [each.cursor.selectedText() for each in typed.editor.extraSelections()] == ["h * 2"]
    assert session.formula.part(session.document, 0, session.graph.find("h")) == "x.exp()"


def test_what_only_the_graph_holds_is_dropped_only_on_request(user, typed):
    session = user.session
    session.apply(notes.add_frame(session.graph, "Growth", [session.graph.find("h")]))
    retype(user, typed, "x.exp()", "x")
    assert "Growth" in typed.status.text() and "Exp" in ops(user)
    user.click(typed.apply_button)
    assert "Exp" not in ops(user) and not session.graph.notes


def test_an_edit_of_the_graph_is_not_lost_to_older_text(user, typed):
    session = user.session
    retype(user, typed, "* 2", "* (")
    session.apply(nodes.update(session.analysis, session.graph.find("h"), "Replace", op="Tanh"))
    user.qtbot.keyClicks(typed.editor, "3)")
    user.keys(Qt.Key.Key_Return)
    assert "has changed" in typed.status.text() and "Tanh" in ops(user)
    user.click(typed.revert_button)
    assert "np.tanh" in typed.editor.text


def test_a_formula_may_become_a_fused_kernel_and_one_graph_again(user, typed):
    retype(user, typed, "h * 2", "h @ x.T")
    assert [graph.header.fused for graph in user.session.document.graphs].count(True) == 1
    user.session.history.setClean()
    retype(user, typed, "h @ x.T", "h + x")
    assert len(user.session.document.graphs) == 1 and "Add" in ops(user)
    user.session.history.undo()
    user.qtbot.waitUntil(lambda: "h @ x.T" in typed.editor.text)


def test_tab_takes_an_expression(user, typed):
    canvas = user.tab.canvas
    canvas.setFocus()
    user.keys(Qt.Key.Key_Tab, Qt.KeyboardModifier.NoModifier)
    user.type(canvas.findChild(Picker).search, "gated = silu(h) * x")
    assert user.node("gated").op == "Mul" and user.session.selection == {user.session.graph.find("gated")}


@pytest.mark.parametrize("text", [TEXT, TEXT.replace("h * 2", "h.softmax(0).sum(1) @ h")], ids=["one graph", "fused"])
def test_typed_text_is_saved_with_the_document(user, panel, saved, text):
    paste(user, panel, text)
    user.keys(Qt.Key.Key_S)
    retype(user, panel, "mine", "my own")
    assert user.window.isWindowModified()
    user.keys(Qt.Key.Key_S)
    user.act("file.close_tab")
    user.window.open_path(saved)
    again = user.panel("formula")
    user.qtbot.waitUntil(lambda: again.editor.text == text.replace("mine", "my own"))
    assert again.shown.spans and not user.window.isWindowModified()


def test_saved_text_that_no_longer_gives_the_graph_is_not_shown(user, typed, saved):
    user.session.apply(nodes.update(user.session.analysis, user.session.graph.find("h"), "Replace", op="Tanh"))
    user.keys(Qt.Key.Key_S)
    user.act("file.close_tab")
    user.window.open_path(saved)
    user.qtbot.waitUntil(lambda: "np.tanh(x)" in user.panel("formula").editor.text)


def test_a_changed_comment_can_be_undone(user, typed):
    retype(user, typed, "mine", "my own")
    user.session.history.undo()
    user.qtbot.waitUntil(lambda: typed.editor.text == TEXT)


def test_a_sample_leaves_the_typed_text(user, typed):
    session = user.session
    session.apply(Edit("Sample", header=replace(session.graph.header, samples={"n": 4})))
    typed.follow_graph()
    assert typed.editor.text == TEXT


def test_pointing_at_a_node_shows_its_part(user):
    canvas = user.tab.canvas
    card = canvas.camera.rect_in_view(canvas.scene.card(user.session.graph.find("row_total")))
    QApplication.sendEvent(canvas, QHelpEvent(QEvent.Type.ToolTip, card.center().toPoint(), QPoint()))
    assert "powers.sum(-1, keepdims=True)" in QToolTip.text()
    QToolTip.hideText()
