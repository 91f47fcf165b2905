from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QTabBar

from ascmodel import AscGraphBuilder, Document, Severity, load, save
from ascmodel.document.edits import nodes
from ascmodel.ir.graph import Edit
from ascmodel.options.settings import LEVEL, Settings
from ascmodel.storage.documents import examples
from ascstudio.actions import keys_text
from ascstudio.panels.profile.panel import EXAMPLE as CAPTURE
from ascstudio.tasks import TaskBar
from ascstudio.window.files import opening
from ascstudio.window.main import MainWindow

Key = Qt.Key


def chain(name):
    builder = AscGraphBuilder(name).loops([64]).data("x").load("load", "x")
    return builder.store("store", "load").output("y", "store").build().graphs[0]


def idle(user):
    user.qtbot.waitUntil(lambda: not any(tasks.busy for tasks in user.window.findChildren(TaskBar)), timeout=30_000)


def test_each_tab_has_its_own_history_selection_and_panels(user):
    user.select("exp")
    user.edit()
    user.window.open_path(examples()["add"])
    assert user.titles == ["softmax", "add.ascg"] and not user.window.isWindowModified()
    assert user.panel("inspector").title.text == "Graph" and not user.window.toolbar.buttons["edit.undo"].isEnabled()
    user.keys(Key.Key_Z)
    user.keys(Key.Key_Tab)
    assert user.window.tabs.bar.tabText(0) == "softmax •" and user.window.isWindowModified()
    assert user.panel("inspector").title.text == "Exp" and user.panel("axes").axes.rows[1].value.text() == "64"


def test_nodes_are_copied_from_one_tab_into_another(user):
    user.tab.canvas.setFocus()
    user.keys(Key.Key_A)
    user.keys(Key.Key_C)
    user.keys(Key.Key_N)
    user.keys(Key.Key_V)
    assert user.titles == ["softmax", "Untitled"] and len(user.session.graph.nodes) == 11
    assert [tab.is_modified for tab in user.window.tabs] == [False, True]


def test_an_empty_tab_makes_way_and_comes_back_after_the_last(sit_at):
    user = sit_at(MainWindow())
    user.window.open_path(examples()["add"])
    assert user.titles == ["add.ascg"]
    user.click(user.window.tabs.bar.tabButton(0, QTabBar.ButtonPosition.RightSide))
    assert user.titles == ["Untitled"]


def test_several_large_files_open_one_after_another(user, monkeypatch, tmp_path):
    monkeypatch.setattr(opening, "QUICK_BYTES", 0)
    paths = [tmp_path / str(number) / "graph.pbtxt" for number in range(10)]
    for path in paths:
        path.parent.mkdir()
        save(chain("g"), path)
    paths[3].write_text("asc_node {")
    user.window.opener.open(*paths)
    idle(user)
    assert len(user.titles) == 10 and user.window.tabs.bar.tabText(9) == "9/graph.pbtxt"
    assert "graph.pbtxt" in user.window.notices.texts["failure"]


def test_a_file_that_is_open_gets_no_second_tab(user, saved):
    session = user.session
    user.act("file.new")
    user.window.open_path(saved)
    assert user.session is session
    saved.write_text(saved.read_text().replace("row_max", "theirs"))
    user.edit()
    user.window.open_path(saved)
    user.press("Cancel")
    assert user.session is session
    user.window.open_path(saved)
    user.press("Open")
    assert user.node("theirs") and user.titles.count(saved.name) == 1


def test_closing_the_window_asks_about_each_tab_in_turn(user, saved):
    user.edit()
    user.act("file.example.add")
    user.edit()
    user.window.close()
    user.press("Save")
    user.press("Cancel")
    assert user.window.isVisible() and [tab.is_modified for tab in user.window.tabs] == [False, True]


def test_looking_at_a_capture_is_not_unsaved_work_but_editing_its_parts_is(user):
    user.window.open_path(CAPTURE)
    idle(user)
    assert user.titles == ["softmax", CAPTURE.name] and not user.tab.canvas.isVisible()
    state = user.panel("profile").state
    state.set("Step", step=state.review.analysis.step.id)
    assert user.session.history.count() == 2 and user.tab.settle()
    state.set("Edit", config=state.review.analysis.breakdown.source)
    assert user.window.isWindowModified() and not user.tab.settle()
    user.act("go.next_tab")
    user.qtbot.waitUntil(lambda: user.tab.canvas.isVisible() and user.window.docks["inspector"].x() > 0)
    user.act("go.next_tab")
    assert not user.tab.canvas.isVisible()


@pytest.fixture
def broken(tmp_path):
    document = Document([chain("good"), chain("bad")], options=Settings(options={LEVEL: "O7"}))
    document.apply(nodes.delete(document.analysis(1), [document.graphs[1].find("load")]), 1)
    save(document, path := tmp_path / "two.ascg")
    return path


def listed(session):
    return Counter(session.findings[key] for key in session.findings.keys)


def test_a_file_opens_on_its_error_and_problems_lists_what_check_does(user, broken):
    user.window.open_path(broken)
    assert user.session.graph.name == "bad" and "options" not in user.tab.panels
    assert listed(user.session) == Counter(load(broken).findings())
    user.session.show_graph(0)
    problems = user.panel("problems")
    places = [problems.place(row) for row in problems.rows if problems.finding(row).severity is Severity.ERROR]
    assert places == [f"Options: {LEVEL}", "bad: store"]
    for _ in places:
        user.act("problems.next")
    assert user.session.graph.name == "bad" and user.session.selection == {user.session.graph.find("store")}


def test_undo_and_redo_show_the_graph_that_they_change(user, broken):
    user.window.open_path(broken)
    session = user.session
    session.apply(Edit("Move", positions={0: (500.0, 0.0)}))
    for step in ("edit.undo", "edit.redo"):
        session.show_graph(0)
        user.act(step)
        assert session.index == 1 and user.tab.canvas.scene.graph is session.document.graphs[1]


def test_f1_lists_every_key_and_the_palette_every_panel_action(user):
    user.keys(Key.Key_F1, Qt.KeyboardModifier.NoModifier)
    words = set(user.dialog().findChild(QPlainTextEdit).toPlainText().split())
    table = user.window.action_table()
    assert {keys_text(keys) for action in table for keys in action.keys} | {"Space", "Ctrl+Return"} <= words
    assert {"values.run", "profile.detect", "problems.fix"} <= {action.id for action in table}
    assert len({action.id for action in table}) == len(table)


def test_the_graphs_of_a_file_that_is_opened_at_launch_get_room(sit_at, broken):
    window = MainWindow()
    window.open_path(broken)
    user = sit_at(window)
    user.qtbot.waitUntil(lambda: window.docks["graphs"].height() > 100 and window.docks["graphs"].x() >= 0)


def test_a_row_that_outlives_its_graph_or_node_leads_nowhere(user):
    """Values and Cost keep their rows until a thread brings new ones."""
    user.session.reveal_in(5, 0)
    user.session.reveal_in(0, 999)
    assert (user.session.index, user.session.selection) == (0, frozenset())


def test_the_tabs_of_files_opened_at_launch_have_all_the_room(sit_at):
    window = MainWindow()
    window.opener.open(*examples().values())
    sit_at(window)
    bar = window.tabs.bar
    assert bar.count() > 2 and bar.tabRect(0).left() >= 0
    assert bar.width() > bar.parentWidget().width() - 20
