from threading import Event

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMessageBox

from ascmodel import AscGraphBuilder, Document, save
from ascmodel.formats import dispatch
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Source
from ascstudio import tasks
from ascstudio.window import MainWindow
from ascstudio.window.menus import perform

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
STAGES = {"g_First": [], "g_Second": ["Abs"], "g_0_Third": ["Abs", "Exp"]}


def chain(ops, name="g"):
    builder, last = AscGraphBuilder(name).loops(["n"]).data("x").load("load", "x"), "load"
    for op in ops:
        builder.op(op, op.lower(), [last])
        last = op.lower()
    return builder.store("store", last).output("y", "store").build()


@pytest.fixture
def folder(tmp_path):
    for number, (stage, ops) in enumerate(STAGES.items()):
        save(chain(ops), tmp_path / "next.pbtxt")
        (tmp_path / "next.pbtxt").rename(tmp_path / f"ascgraph_{number:05}_{stage}_0.txt")
    return tmp_path


@pytest.fixture
def window(qtbot):
    window = MainWindow()
    qtbot.addWidget(window, before_close_func=lambda window: window.session.history.setClean())
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    return window


def settled(qtbot, window):
    navigator = window.navigator
    qtbot.waitUntil(lambda: navigator.is_comparing and not (window.files.tasks.busy or navigator.view.tasks.busy))
    qtbot.wait(1)  # for the layout
    return navigator.view


def marks(view):
    return {view.session.graph.nodes[key].name: mark for key, mark in view.canvas.picture.marks.items()}


def edit(window):
    draft = Draft(window.session.graph)
    draft.add(Node("mine", "Data"))
    window.session.apply(draft.edit("Add"))


def run(window, action_id):
    perform(next(action for action in window.action_table() if action.id == action_id))


def click_row(qtbot, rows, position):
    qtbot.mouseClick(rows.viewport(), LEFT, pos=rows.visualRect(rows.model().index(position, 0)).center())


def test_arrow_keys_step_through_a_dropped_folder_and_the_first_node_stays_put(qtbot, window, folder):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(folder)])
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier))
    view = settled(qtbot, window)
    camera, places = view.canvas.camera, {}
    steps = [
        (window.navigator.panel.tree, Key.Key_Down, {"abs": "added", "store": "changed"}),
        (view.canvas, Key.Key_Right, {"exp": "added", "store": "changed"}),
        (view.canvas, Key.Key_Up, {"abs": "added", "store": "changed"}),
        (view.changes, Key.Key_Left, {}),
        (view.changes, Key.Key_Left, {}),
    ]
    for widget, key, expected in steps:
        widget.setFocus()
        qtbot.keyClick(widget, key)
        assert marks(settled(qtbot, window)) == expected
        graph = view.session.graph
        assert graph.positions[graph.find("load")] == places.setdefault("load", graph.positions[graph.find("load")])
        assert view.canvas.camera == camera


def test_browsing_leaves_unsaved_work_alone(qtbot, window, folder):
    edit(window)
    document = window.session.document
    window.session.select(window.session.graph.nodes)
    window.open_path(folder)
    view = settled(qtbot, window)
    run(window, "edit.select_all")
    run(window, "edit.delete")
    assert len(view.session.graph.nodes) == 4 and window.docks["inspector"].isHidden()
    qtbot.mouseClick(view.edit_button, LEFT)
    window.findChild(QMessageBox).escapeButton().click()
    qtbot.mouseClick(view.close_button, LEFT)
    assert window.session.document is document and len(window.session.graph.nodes) == 1
    assert window.isWindowModified() and window.canvas.isVisible() and window.docks["inspector"].isVisible()


def test_a_folder_reads_one_file_and_shows_before_the_editor_builds_its_panels(qtbot, folder, monkeypatch):
    read = []
    monkeypatch.setattr(dispatch, "read_bytes", lambda path: read.append(path.name) or path.read_bytes())
    monkeypatch.setattr(tasks, "SHOW_AFTER_MS", 60_000)
    window = MainWindow()
    qtbot.addWidget(window)
    window.open_path(folder)
    assert len(window.navigator.canvas.session.graph.nodes) == 4
    with qtbot.waitExposed(window):
        window.show()
    assert read == ["ascgraph_00000_g_First_0.txt"] and not window.docks["inspector"].is_built


def test_a_slow_folder_leaves_the_window_free_and_still_arrives(qtbot, window, folder, monkeypatch):
    gate = Event()
    monkeypatch.setattr(dispatch, "read_bytes", lambda path: gate.wait(30) and path.read_bytes())
    window.open_path(folder)
    assert window.files.tasks.busy and window.canvas.isVisible()
    gate.set()
    assert len(settled(qtbot, window).session.graph.nodes) == 4


def test_a_second_folder_takes_the_place_of_the_first(qtbot, window, folder, tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    save(chain(["Exp"]), other / "input.py")
    window.open_path(folder)
    settled(qtbot, window)
    window.navigator.step(1)
    window.open_path(other)
    view = settled(qtbot, window)
    assert view.session.graph.find("exp") and window.navigator.panel.tree.current.target is view.stage
    qtbot.mouseClick(view.close_button, LEFT)
    assert window.docks["inspector"].isVisible()


def test_a_view_built_ahead_claims_no_room(qtbot, window):
    least = window.stack.minimumSizeHint()
    window.navigator.build_ahead()
    assert window.stack.minimumSizeHint() == least
    assert window.canvas.isVisible() and window.navigator.view.isHidden() and window.docks["graphs"].isHidden()


def test_the_two_canvases_share_their_settings(qtbot, window, folder):
    window.navigator.build_ahead()
    run(window, "view.wheel")
    run(window, "arrange.snaps")
    snaps = window.canvas.editor.snaps
    window.open_path(folder)
    view = settled(qtbot, window)
    assert view.canvas.wheel_scrolls and view.canvas.editor.snaps == snaps
    run(window, "view.minimap")
    qtbot.mouseClick(view.close_button, LEFT)
    assert not window.canvas.minimap.is_wanted


def test_an_undo_brings_the_editor_back(qtbot, window, folder):
    edit(window)
    window.open_path(folder)
    settled(qtbot, window)
    run(window, "edit.undo")
    assert window.canvas.isVisible()


def test_a_stage_is_taken_into_the_editor_and_the_tree_stays(qtbot, window, folder):
    window.open_path(folder)
    settled(qtbot, window)
    tree = window.navigator.panel.tree
    click_row(qtbot, tree, [row.title for row in tree.rows].index("Second"))
    qtbot.keyClick(tree, Key.Key_Return)
    assert window.canvas.isVisible() and not tree.visibleRegion().isEmpty()
    assert window.session.graph.find("abs") and not window.files.origin.is_own


def test_a_heading_folds(qtbot, window, folder):
    window.open_path(folder)
    settled(qtbot, window)
    tree = window.navigator.panel.tree
    click_row(qtbot, tree, [row.title for row in tree.rows].index("Group 0"))
    assert tree.rows[-1].title == "Group 0"
    qtbot.keyClick(tree, Key.Key_Return)
    assert tree.rows[-1].title == "Third"


def test_a_damaged_stage_is_explained_and_the_next_still_shows(qtbot, window, folder):
    min(folder.iterdir()).write_text("")
    window.open_path(folder)
    view = settled(qtbot, window)
    assert "empty" in view.caveats.text()
    window.navigator.step(1)
    assert "cannot be read" in settled(qtbot, window).caveats.text() and len(view.session.graph.nodes) == 5


def test_a_folder_without_dumps_is_refused(qtbot, window, tmp_path):
    with qtbot.waitSignal(window.files.failed):
        window.open_path(tmp_path)
    assert "no dumps" in window.notices.texts["failure"] and window.canvas.isVisible()


def test_compare_with_a_file(qtbot, window, tmp_path):
    save(chain(["Abs"]), tmp_path / "old.py")
    window.files.show(chain(["Exp"]), "new")
    window.navigator.compare_with(tmp_path / "old.py")
    view = settled(qtbot, window)
    assert marks(view) == {"exp": "added", "abs": "removed", "store": "changed"}
    click_row(qtbot, view.changes, 1)
    assert view.session.selection == {view.session.graph.find("abs")}
    view.session.select([view.session.graph.find("store")])
    assert view.changes.current.entry.node.name == "store"
    qtbot.mouseClick(view.swap_button, LEFT)
    assert marks(settled(qtbot, window))["abs"] == "added"


def test_into_an_inner_graph_and_back(qtbot, window, tmp_path):
    nodes = {0: Node("a", "AscBackend", inner=1), 1: Node("b", "AscBackend", (Source(0),), inner=2)}
    inner = [chain([op], f"<b>{op}").graphs[0] for op in ("Abs", "Exp")]
    window.files.show(Document([Graph(Header("fused", fused=True), nodes), *inner]), "fused")
    canvas, tree = window.canvas, window.navigator.panel.tree
    qtbot.mouseDClick(canvas, LEFT, pos=canvas.camera.rect_in_view(canvas.scene.box(1)).center().toPoint())
    assert window.session.index == tree.current.target == 2
    qtbot.mouseClick(window.navigator.breadcrumb.buttons[0], LEFT)
    assert (window.session.index, window.session.selection) == (0, {1})
    tree.setFocus()
    qtbot.keyClick(tree, Key.Key_Down)
    assert window.session.index == 1
    run(window, "go.outer")
    assert window.session.index == 0
    save(window.session.document, tmp_path / "fused.ascg")
    window.navigator.compare_with(tmp_path / "fused.ascg")
    view = settled(qtbot, window)
    view.graphs.activated.emit(0)
    view.canvas.entered.emit(1)
    assert view.session.graph.name == "<b>Exp"
    window.files.new()
    assert window.navigator.breadcrumb.isHidden()
