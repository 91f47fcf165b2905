import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from ascmodel import loads

BODY = """\
auto graph = AscGraphBuilder("g").Loops({8})
    .Data("x", 0, DT_FLOAT16).Load("l", "x")
    .Store("s", "l")
    .Output("y", "s").Build();
"""
HELPER = 'AscGraph Make(int rows) { return AscGraphBuilder("made").Loops({rows}).Data("x").Build(); }\n'


def test_a_pasted_body_is_fixed_and_copied_out(user, qtbot):
    user.window.opener.open_text(BODY)
    problems = user.panel("problems")
    assert problems.place(problems.rows[0]) == "y, line 4"
    user.act("problems.fix")
    user.act("code.copy")
    qtbot.waitUntil(lambda: "AscGraphBuilder" in QGuiApplication.clipboard().text())
    assert loads(QGuiApplication.clipboard().text()).analysis().findings() == []


def test_a_node_leads_to_its_line_and_back(user, qtbot):
    user.window.opener.open_text(BODY)
    user.select("s")
    user.act("code.source")
    view = user.panel("code").view
    qtbot.waitUntil(lambda: view.marked == {2})
    assert view.toPlainText() == BODY
    cursor = view.textCursor()
    cursor.setPosition(BODY.index(".Output"))
    qtbot.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.cursorRect(cursor).center())
    assert user.session.selection == {user.session.graph.find("y")}


def call(user, qtbot, arguments):
    user.dialog().arguments.setText(arguments)
    tasks = user.dialog().tasks
    user.press("Open")
    qtbot.waitUntil(lambda: not (user.dialog() and tasks.busy))


def test_a_function_that_needs_arguments_asks_for_them(user, qtbot):
    user.window.opener.open_text(HELPER)
    call(user, qtbot, "1, 2")
    assert "2 arguments" in user.dialog().status.text()
    call(user, qtbot, "32")
    assert user.session.graph.header.size(0).integer == 32


def test_beside_other_graphs_a_notice_offers_the_call(user, qtbot):
    user.window.opener.open_text(HELPER + BODY)
    user.press("Call a function…")
    call(user, qtbot, "4")
    assert user.session.graph.title == "Make(4)"


@pytest.mark.parametrize("beside", ["", BODY])
def test_a_call_follows_the_includes_of_its_file(user, qtbot, tmp_path, beside):
    (tmp_path / "kit.h").write_text('void Fill(AscGraph &graph, int n) { graph.CreateAxis("z", Symbol(n)); }')
    helper = 'AscGraph Make(int rows) { AscGraph graph("made"); Fill(graph, rows); return graph; }\n'
    (tmp_path / "test.cpp").write_text(f'#include "kit.h"\n{helper}{beside}')
    user.window.opener.open(tmp_path / "test.cpp")
    if beside:
        user.press("Call a function…")
    call(user, qtbot, "32")
    assert user.session.graph.header.size(0).integer == 32
