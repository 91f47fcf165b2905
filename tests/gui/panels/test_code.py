import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

from ascmodel import AscGraphBuilder
from ascmodel.document.edits.axes import resize_axis
from ascmodel.formats import python_writer
from ascmodel.ir.draft import Draft
from ascmodel.symbols import parse
from ascstudio.panels.code import panel as code
from ascstudio.panels.code import view as code_view
from ascstudio.panels.code.panel import CodePanel
from ascstudio.session import Session


def chain(length=3, second_index=1):
    builder = AscGraphBuilder("g").loops(["s0", 8]).data("x").data("<b>z</b>", index=second_index).load("n0", "x")
    for step in range(length):
        builder.abs(f"n{step + 1}", f"n{step}")
    return builder.store("st", f"n{length}").output("y", "st").build()


@pytest.fixture
def session(qapp):
    session = Session()
    session.open(chain())
    return session


@pytest.fixture
def panel(qtbot, session):
    panel = CodePanel(session)
    qtbot.addWidget(panel)
    panel.resize(600, 400)
    panel.show()
    qtbot.waitUntil(lambda: panel.code is not None)
    return panel


def resize(session):
    session.apply(resize_axis(session.analysis, 1, parse("768")))


def marked_lines(panel):
    lines = panel.view.toPlainText().split("\n")
    return [lines[number - panel.view.shown.start] for number in sorted(panel.view.marked)]


def test_it_follows_edits_and_undo(qtbot, session, panel):
    resize(session)
    qtbot.waitUntil(lambda: "768" in panel.view.toPlainText())
    session.history.undo()
    qtbot.waitUntil(lambda: "768" not in panel.view.toPlainText())


def test_copy_never_gives_stale_code(qtbot, session, panel):
    resize(session)
    qtbot.mouseClick(panel.copy_button, Qt.MouseButton.LeftButton)
    assert QGuiApplication.clipboard().text() == python_writer.write(session.document, 0)[0]


@pytest.mark.parametrize("language", range(3))
def test_it_marks_the_selected_node_in_each_language(qtbot, session, panel, language):
    panel.language.setCurrentIndex(language)
    session.select([session.graph.find("n2")])
    qtbot.waitUntil(lambda: bool(panel.code and panel.view.marked))
    marked = "\n".join(marked_lines(panel))
    assert '"n2"' in marked
    assert '"n3"' not in marked


def test_a_refusal_replaces_the_code_until_it_is_mended(qtbot, session, panel):
    draft = Draft(session.graph)
    draft.wire(session.graph.find("n2"), 0, None)
    session.apply(draft.edit("Cut"))
    qtbot.waitUntil(lambda: "Node n2: Nothing feeds x" in panel.status.text())
    assert (panel.view.toPlainText(), panel.copy_button.isEnabled()) == ("", False)
    session.history.undo()
    qtbot.waitUntil(panel.copy_button.isEnabled)


def test_a_loss_is_listed_and_leads_to_its_node(qtbot, session, panel):
    session.open(chain(second_index=0))
    qtbot.waitUntil(panel.losses.isVisible)
    qtbot.mouseClick(panel.losses.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(40, 8))
    assert session.selection == {session.graph.find("<b>z</b>")}


def test_it_does_no_work_while_hidden(qtbot, session, panel, monkeypatch):
    written = []
    generate = python_writer.generate
    monkeypatch.setattr(python_writer, "generate", lambda *given: written.append(1) or generate(*given))
    panel.hide()
    resize(session)
    qtbot.wait(200)
    assert not written
    panel.show()
    qtbot.waitUntil(lambda: "768" in panel.view.toPlainText())


def test_a_large_graph_is_rewritten_only_on_request_and_shown_in_stretches(qtbot, session, panel, monkeypatch):
    for module in (code, code_view):
        monkeypatch.setattr(module, "MOST_LINES", 100)
    session.open(chain(code.LIVE_NODES))
    qtbot.waitUntil(lambda: panel.code is not None)
    session.select([session.graph.find("y")])
    qtbot.waitUntil(lambda: bool(panel.view.marked))
    assert (marked_lines(panel)[0], panel.view.blockCount()) == ('y = ascir.ops.Output("y")', 100)
    resize(session)
    qtbot.wait(200)
    assert (panel.code, panel.refresh_button.isVisible()) == (None, True)
    qtbot.mouseClick(panel.copy_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: panel.code is not None)
    assert QGuiApplication.clipboard().text() == python_writer.write(session.document, 0)[0]


def test_an_empty_graph_says_what_to_do(qtbot, qapp):
    panel = CodePanel(Session())
    qtbot.addWidget(panel)
    panel.show()
    qtbot.waitUntil(lambda: "Add a node" in panel.status.text())
