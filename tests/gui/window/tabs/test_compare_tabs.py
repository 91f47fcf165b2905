from threading import Event

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMenu

from ascmodel import AscGraphBuilder, Document, save
from ascmodel.formats import dispatch
from ascmodel.ir.draft import Draft
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Source
from ascstudio.panels.inspector.panel import Inspector
from ascstudio.tasks import TaskBar
from ascstudio.window.main import MainWindow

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
def window(sit_at):
    return sit_at(MainWindow()).window


def settled(qtbot, window):
    qtbot.waitUntil(lambda: not any(tasks.busy for tasks in window.findChildren(TaskBar)))
    qtbot.wait(1)  # for the layout
    return window.tab.view


def marks(view):
    return {view.session.graph.nodes[key].name: mark for key, mark in view.canvas.picture.marks.items()}


def edit(window):
    draft = Draft(window.session.graph)
    draft.add(Node("mine", "Data"))
    window.session.apply(draft.edit("Add"))


def run(window, action_id):
    window.menus.perform(action_id)


def click_row(qtbot, rows, position):
    qtbot.mouseClick(rows.viewport(), LEFT, pos=rows.visualRect(rows.model().index(position, 0)).center())


def test_arrow_keys_step_through_a_dropped_folder_and_the_first_node_stays_put(qtbot, window, folder):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(folder)])
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier))
    view = settled(qtbot, window)
    view.canvas.look(view.canvas.camera.panned(QPointF(5, 5)))
    camera, places = view.canvas.camera, {}
    steps = [
        (window.tab.tree, Key.Key_Down, {"abs": "added", "store": "changed"}),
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


def test_the_tree_marks_changes_hides_idle_stages_and_compares_any_two(qtbot, window, folder):
    (folder / "ascgraph_00003_g_0_Idle_0.txt").write_bytes((folder / "ascgraph_00002_g_0_Third_0.txt").read_bytes())
    window.open_path(folder)
    tab = window.tab
    qtbot.waitUntil(lambda: sum(bool(mark.counts) for mark in list(tab.tree.marks.values())) == 3)
    counts = {stage.name: mark.counts for stage, mark in tab.tree.marks.items()}
    assert counts == {"First": (), "Second": (1, 0, 1), "Third": (1, 0, 1), "Idle": (0, 0, 0)}
    qtbot.mouseClick(tab.browser.hides_unchanged, LEFT, pos=QPoint(8, 8))
    titles = [row.title for row in tab.tree.rows]
    assert "Idle" not in titles
    click_row(qtbot, tab.tree, titles.index("Third"))
    first = tab.tree.visualRect(tab.tree.model().index(titles.index("First"), 0)).center()
    qtbot.mouseClick(tab.tree.viewport(), Qt.MouseButton.RightButton, pos=first)
    QApplication.sendEvent(tab.tree.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, first, first))
    menu = tab.tree.findChild(QMenu)
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert marks(settled(qtbot, window)) == {"abs": "added", "exp": "added", "store": "changed"}


def test_a_failed_compile_opens_on_its_cause_for_the_soc_of_its_script(qtbot, window, tmp_path):
    for number, (name, ops) in enumerate({"a": ["Abs"], "b": ["Sin"]}.items()):
        save(chain(ops, name), tmp_path / "next.pbtxt")
        (tmp_path / "next.pbtxt").rename(tmp_path / f"ascgraph_{number:05}_{name}_AutoFuseBeforeOptimize_0.txt")
    (tmp_path / "driver.py").write_text('ascir.utils.set_platform("2201", 48, 196608)')
    window.open_path(tmp_path)
    view = settled(qtbot, window)
    assert view.stage.graph == "b" and [finding.code for finding in view.findings.rows] == ["op-unsupported"]
    assert view.session.selection == {view.session.graph.find("sin")}
    qtbot.waitUntil(lambda: len(window.tab.tree.marks) == 2)
    assert [mark.severity for mark in window.tab.tree.marks.values()] == [None, "error"]


def test_browsing_leaves_unsaved_work_alone(qtbot, window, folder):
    edit(window)
    document = window.session.document
    window.session.select(window.session.graph.nodes)
    window.open_path(folder)
    view = settled(qtbot, window)
    run(window, "edit.select_all")
    run(window, "edit.delete")
    assert len(view.session.graph.nodes) == 4 and window.docks["inspector"].isHidden()
    assert not window.isWindowModified() and window.windowTitle().startswith(folder.name)
    run(window, "file.close_tab")
    assert window.session.document is document and len(window.session.graph.nodes) == 1
    assert window.isWindowModified() and window.tab.canvas.isVisible() and window.docks["inspector"].isVisible()


def test_a_folder_reads_one_file_and_builds_no_panel(qtbot, sit_at, folder, monkeypatch):
    read = []
    monkeypatch.setattr(dispatch, "read_bytes", lambda path: read.append(path.name) or path.read_bytes())
    window = MainWindow()
    window.open_path(folder)
    assert len(settled(qtbot, sit_at(window).window).session.graph.nodes) == 4
    assert read == ["ascgraph_00000_g_First_0.txt"] and not window.findChildren(Inspector)


def test_a_slow_folder_leaves_the_window_free_and_still_arrives(qtbot, window, folder, monkeypatch):
    gate = Event()
    monkeypatch.setattr(dispatch, "read_bytes", lambda path: gate.wait(30) and path.read_bytes())
    window.open_path(folder)
    assert window.tab.tasks.busy
    gate.set()
    assert len(settled(qtbot, window).session.graph.nodes) == 4


def test_each_folder_has_a_tab_that_keeps_its_stage(qtbot, window, folder, tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    save(chain(["Exp"]), other / "input.py")
    window.open_path(folder)
    settled(qtbot, window)
    window.tab.tree.step(1)
    window.open_path(other)
    view = settled(qtbot, window)
    assert view.session.graph.find("exp") and window.tab.tree.current.target is view.stage
    run(window, "go.previous_tab")
    assert settled(qtbot, window).stage.name == "Second"
    window.open_path(other)
    assert [tab.title for tab in window.tabs] == [folder.name, other.name]


def test_the_two_canvases_share_their_settings(qtbot, window, folder):
    run(window, "view.wheel")
    run(window, "arrange.snaps")
    snaps = window.tab.canvas.editor.snaps
    window.open_path(folder)
    view = settled(qtbot, window)
    assert view.canvas.wheel_scrolls and view.canvas.editor.snaps == snaps
    run(window, "view.minimap")
    run(window, "file.close_tab")
    assert not window.tab.canvas.minimap.is_wanted


def test_nothing_happens_to_a_document_that_is_out_of_sight(qtbot, window, folder):
    edit(window)
    session = window.session
    window.open_path(folder)
    settled(qtbot, window)
    for action in ("edit.undo", "tools.soc.v2", "file.save", "problems.next", "panel.axes"):
        run(window, action)
    assert session.history.index() == 1 and len(window.tabs) == 2 and not window.has_document


def test_a_stage_is_taken_into_the_editor_and_the_tree_stays(qtbot, window, folder):
    window.open_path(folder)
    settled(qtbot, window)
    tree = window.tab.tree
    click_row(qtbot, tree, [row.title for row in tree.rows].index("Second"))
    qtbot.keyClick(tree, Key.Key_Return)
    assert window.tab.canvas.isVisible() and folder in [tab.path for tab in window.tabs]
    assert window.session.graph.find("abs") and not window.session.origin.is_own


def test_a_heading_folds(qtbot, window, folder):
    window.open_path(folder)
    settled(qtbot, window)
    tree = window.tab.tree
    click_row(qtbot, tree, [row.title for row in tree.rows].index("Group 0"))
    assert tree.rows[-1].title == "Group 0"
    qtbot.keyClick(tree, Key.Key_Return)
    assert tree.rows[-1].title == "Third"


def test_a_damaged_stage_is_explained_and_the_next_still_shows(qtbot, window, folder):
    min(folder.iterdir()).write_text("")
    window.open_path(folder)
    view = settled(qtbot, window)
    assert "empty" in view.caveats.text()
    window.tab.tree.step(1)
    assert "cannot be read" in settled(qtbot, window).caveats.text() and len(view.session.graph.nodes) == 5


def test_a_folder_without_dumps_is_refused(qtbot, window, tmp_path):
    window.open_path(tmp_path)
    qtbot.waitUntil(lambda: window.has_document)
    assert "no dumps" in window.notices.texts["failure"] and window.tab.canvas.isVisible()


def test_compare_with_a_file(qtbot, window, tmp_path):
    save(chain(["Abs"]), tmp_path / "old.py")
    window.show_document(chain(["Exp"]), "new")
    window.opener.compare_with(window.session, tmp_path / "old.py")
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
    window.show_document(Document([Graph(Header("fused", fused=True), nodes), *inner]), "fused")
    canvas, tree = window.tab.canvas, window.tab.panels["graphs"]
    qtbot.mouseDClick(canvas, LEFT, pos=canvas.camera.rect_in_view(canvas.scene.box(1)).center().toPoint())
    assert window.session.index == tree.current == 2
    qtbot.mouseClick(window.tab.breadcrumb.buttons[0], LEFT)
    assert (window.session.index, window.session.selection) == (0, {1})
    tree.setFocus()
    qtbot.keyClick(tree, Key.Key_Down)
    assert window.session.index == 1
    run(window, "go.outer")
    assert window.session.index == 0
    save(window.session.document, tmp_path / "fused.ascg")
    window.opener.compare_with(window.session, tmp_path / "fused.ascg")
    view = settled(qtbot, window)
    view.graphs.activated.emit(0)
    view.canvas.entered.emit(1)
    assert view.session.graph.name == "<b>Exp"


@pytest.mark.parametrize("suffix", [".svg", ".png", ".pdf"])
def test_a_large_image_is_drawn_in_the_background_and_outlives_its_tab(qtbot, window, tmp_path, suffix):
    builder = AscGraphBuilder().loops(["n"]).data("x")
    for index in range(150):
        builder.load(f"load{index}", "x")
    save(builder.build(), tmp_path / "wide.ascg")
    window.open_path(tmp_path / "wide.ascg")
    qtbot.waitUntil(lambda: len(window.session.graph.nodes) == 151)
    window.tab.export_image(target := tmp_path / f"wide{suffix}")
    assert window.tab.image_tasks.busy
    window.close_tab(window.tab)
    assert target.stat().st_size > 5000
