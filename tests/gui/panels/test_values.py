import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from ascmodel.ir.graph import Edit
from ascstudio.panels.cost.panel import CostPanel
from ascstudio.panels.values.panel import ValuesPanel
from ascstudio.session import Session
from tests.model.execution.graphs import finished, fused, loaded, softmax


@pytest.fixture
def opened(qtbot):
    def open_panel(kind, document, shown=True):
        session = Session()
        session.open(document)
        panel = kind(session)
        qtbot.addWidget(panel)
        panel.resize(900, 220)
        panel.setVisible(shown)
        return session, panel

    return open_panel


def press_run(qtbot, panel):
    qtbot.mouseClick(panel.run_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: not panel.tasks.busy)


def click_row(qtbot, table, row):
    index = table.model().index(row, 0)
    table.scrollTo(index)
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(index).center())


def type_sizes(qtbot, panel, text):
    panel.sizes.selectAll()
    qtbot.keyClicks(panel.sizes, text)
    qtbot.keyClick(panel.sizes, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: not panel.tasks.busy)


def edit(session, name, **fields):
    node_id = session.graph.find(name)
    session.apply(Edit("Edit", nodes={node_id: replace(session.graph.nodes[node_id], **fields)}))


def texts(table, row):
    return [table.model().index(row, column).data() for column in range(table.model().columnCount())]


def test_a_selected_node_shows_its_values(qtbot, opened):
    session, panel = opened(ValuesPanel, softmax())
    panel.source.setCurrentIndex(1)
    type_sizes(qtbot, panel, "s0=2 s1=3")
    session.select([session.graph.find("less")])
    qtbot.waitUntil(lambda: panel.results.row.label == "less")
    assert texts(panel.results.table, 1) == ["-2", "-1", "0"]
    assert panel.results.heat_map.image.image.tolist() == [[-2, -1, 0]] * 2
    click_row(qtbot, panel.results.nodes, 2)
    assert session.selection == {session.graph.find("top")}
    assert texts(panel.results.nodes, 2) == ["top", "2", "5", "0", "0"]


def test_counted_addresses_are_shown_in_full(qtbot, opened):
    _, panel = opened(ValuesPanel, finished(loaded([12_346, 2]), "l0"))
    panel.source.setCurrentIndex(1)
    press_run(qtbot, panel)
    assert texts(panel.results.table, 12_345) == ["24690", "24691"]


def test_an_edit_makes_results_stale_but_a_move_does_not(qtbot, opened):
    session, panel = opened(ValuesPanel, softmax([2, 3]))
    press_run(qtbot, panel)
    session.apply(Edit("Move", positions={0: (5.0, 5.0)}))
    assert not panel.is_stale and panel.save_button.isEnabled()
    edit(session, "exp", op="Exp2")
    assert "stale" in panel.status.text() and not panel.save_button.isEnabled()
    press_run(qtbot, panel)
    assert not panel.is_stale
    session.open(softmax([2, 3]))
    assert panel.inspection is None


def test_find_nan_goes_to_the_node_and_the_element(qtbot, opened, tmp_path):
    session, panel = opened(ValuesPanel, finished(loaded([2, 2]).sqrt("root", "l0").abs("abs", "root"), "abs"))
    np.save(tmp_path / "x.npy", np.array([1, 4, -1, 9.0]))
    panel.use_files([str(tmp_path / "x.npy")])
    press_run(qtbot, panel)
    qtbot.mouseClick(panel.nonfinite_button, Qt.MouseButton.LeftButton)
    assert session.selection == {session.graph.find("root")}
    current = panel.results.table.currentIndex()
    assert (current.row(), current.column(), current.data()) == (1, 0, "NaN")


def test_a_fused_graph_keeps_its_results_between_graphs(qtbot, opened, tmp_path):
    session, panel = opened(ValuesPanel, fused())
    press_run(qtbot, panel)
    click_row(qtbot, panel.results.nodes, [row.label for row in panel.inspection.rows].index("sub"))
    assert (session.index, panel.results.row.label) == (1, "sub")
    panel.save_golden(tmp_path / "golden.npz")
    qtbot.waitUntil(lambda: not panel.tasks.busy)
    with np.load(tmp_path / "golden.npz") as saved:
        assert saved["out0"].tolist() == (-saved["in1"] - saved["in0"]).tolist()


def test_faults_are_explained_in_the_panel(qtbot, opened):
    session, panel = opened(ValuesPanel, softmax())
    for text, words in (("s0=x", "not a size"), ("k=3", "no symbol called k"), ("s0=9999999999 s1=99999", "memory")):
        type_sizes(qtbot, panel, text)
        assert words in panel.status.text()
    edit(session, "exp", op="Nop")
    type_sizes(qtbot, panel, "s0=2 s1=2")
    assert panel.results.caption.text().startswith("exp has no value")


def test_cost_follows_sizes_and_edits(qtbot, opened):
    session, panel = opened(CostPanel, softmax())
    type_sizes(qtbot, panel, "s0=2, s1=7")
    assert texts(panel.table, 0) == ["Bytes read", "56 B", "4*s0*s1"]
    sizes, values = panel.curve.line.getData()
    assert values.tolist() == (28 * sizes).tolist()
    click_row(qtbot, panel.table, len(panel.lines) - 1)
    assert session.selection == {session.graph.find("l0")}
    edit(session, "exp", op="Ub2ub")
    qtbot.waitUntil(lambda: texts(panel.table, 2)[1] == "56")


def test_a_hidden_cost_panel_does_nothing(qtbot, opened):
    session, panel = opened(CostPanel, softmax(), shown=False)
    session.open(softmax([2, 8]))
    qtbot.wait(50)
    assert not panel.lines
    panel.show()
    qtbot.waitUntil(lambda: bool(panel.lines))


def test_another_graphs_golden_folder_is_replaced_only_after_a_question(qtbot, opened, tmp_path, monkeypatch):
    questions = []
    monkeypatch.setattr("ascstudio.widgets.dialogs.confirm", lambda *arguments: questions.append(arguments[-1]))
    panels = [opened(ValuesPanel, document)[1] for document in (softmax(), fused())]
    for panel in panels:
        press_run(qtbot, panel)
        panel.save_golden(tmp_path)
        qtbot.waitUntil(lambda panel=panel: not panel.tasks.busy)
    assert len(questions) == 1 and "outer" not in (tmp_path / "manifest.json").read_text()
    questions.pop()()
    qtbot.waitUntil(lambda: not panel.tasks.busy)
    assert "outer" in (tmp_path / "manifest.json").read_text()
