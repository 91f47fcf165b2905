import random
from collections import Counter

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from ascmodel import Severity
from ascmodel.document import authoring, nodes
from ascmodel.ir.node import Leftover, Source
from ascmodel.storage.documents import examples
from ascmodel.symbols import parse

Key, Modifier = Qt.Key, Qt.KeyboardModifier


def test_resizing_an_axis_shows_in_the_inspector_and_undoes_from_the_field(user):
    stride = user.select("exp").axes.rows[0].entries[1]
    assert (stride.text(), stride.note) == ("s1", "= 128")
    user.edit("4*s1")
    assert (stride.text(), stride.note) == ("4*s1", "= 512")
    user.keys(Key.Key_Z)
    assert stride.text() == "s1"
    assert user.session.history.count() == 1


def test_a_half_typed_size_is_explained_beside_its_field(user):
    line = user.panel("axes").axes.rows[1]
    user.edit("4*(s1")
    assert line.complaint.isVisible() and "Column" in line.complaint.text()
    assert user.session.history.count() == 0 and user.dialog() is None
    user.qtbot.keyClick(line.value, Key.Key_Escape)
    assert line.value.text() == "s1" and not line.complaint.isVisible()


def test_a_symbol_is_renamed_everywhere_and_then_completed(user):
    panel = user.panel("axes")
    user.type(panel.symbols.rows[0].name, "rows")
    assert panel.axes.rows[0].value.text() == "rows"
    size = panel.axes.rows[1].value
    user.type(size, "2*ro", enter=False)
    popup = QApplication.activePopupWidget()
    user.qtbot.keyClick(popup, Key.Key_Down)
    user.qtbot.keyClick(popup, Key.Key_Return)
    assert (size.text(), size.note) == ("2*rows", "= 64")


def test_axes_are_added_and_removed_and_a_used_symbol_stays(user):
    panel = user.panel("axes")
    user.click(panel.axes_heading.add_button)
    menu = panel.findChild(QMenu)
    menu.actions()[1].trigger()
    menu.close()
    user.click(panel.axes.rows[2].loop, pos=QPoint(6, panel.axes.rows[2].loop.height() // 2))
    header = user.session.graph.header
    assert (len(header.axes), header.loops) == (3, (0, 1))
    user.click(panel.symbols.rows[2].remove_button)
    assert "z2" in panel.symbols.rows[2].complaint.text()
    user.click(panel.axes.rows[2].remove_button)
    user.click(panel.symbols.rows[2].remove_button)
    assert user.session.graph.header.symbols == ("s0", "s1")


def test_a_symbol_that_only_a_node_uses_is_listed(user):
    user.type(user.select("load").row("offset").editor, "start")
    assert [line.name.text() for line in user.panel("axes").symbols.rows] == ["s0", "s1", "start"]


def test_pin_and_release_by_click(user):
    repeat = user.select("exp").axes.rows[1].entries[0]
    user.click(repeat.button)
    assert user.node("exp").is_pinned
    user.edit("64")
    assert user.session.findings.count(Severity.WARNING) > 0
    user.click(repeat.button)
    assert not user.node("exp").is_pinned and not user.session.findings.keys


def test_a_chip_changes_the_reduced_axes(user):
    user.click(user.select("row_max").row("Reduce over").editor.buttons[0])
    assert user.node("row_max").params.axes == (0, 1)


def test_a_left_behind_warning_can_be_dismissed(user, click_fix):
    user.edit("64")
    user.type(user.select("load").row("offset").editor, "128")
    user.session.apply(
        nodes.update(user.session.analysis, user.session.graph.find("load"), "", leftover=Leftover(1, parse("128")))
    )
    findings = user.panel("inspector").findings
    click_fix(findings, [row.code for row in findings.rows].index("left-behind"), -1)
    assert user.node("load").leftover is None and user.node("load").attrs["offset"] is parse("128")


def test_a_problem_jumps_to_its_node_and_fixes_in_one_step(user):
    session, graph = user.session, user.session.graph
    session.apply(nodes.connect(session.analysis, Source(graph.find("x")), graph.find("row_max"), 0))
    panel = user.panel("problems")
    user.click(panel.viewport(), pos=QPoint(60, 10))
    assert session.selection == {graph.find("row_max")}
    user.click(panel.viewport(), pos=QPoint(panel.viewport().width() - 20, 10))
    assert not session.findings.count(Severity.ERROR) and session.history.count() == 2


def test_f8_steps_through_the_problems(user):
    for op in ("Data", "ScalarData"):
        user.session.apply(authoring.add_wired(user.session.analysis, op, (0, 0)))
    for name in ("row_max", "data", "scalardata", "row_max"):
        user.keys(Key.Key_F8, Modifier.NoModifier)
        assert user.session.selection == {user.session.graph.find(name)}


def test_the_list_of_problems_follows_random_edits(user):
    session, findings, chance = user.session, user.session.findings, random.Random(1)
    for _ in range(60):
        ids = list(session.graph.nodes)
        if chance.random() < 0.3 or not ids:
            session.history.undo()
        elif chance.random() < 0.5:
            session.apply(nodes.delete(session.analysis, [chance.choice(ids)]))
        else:
            session.apply(authoring.add_wired(session.analysis, chance.choice(["Add", "Data", "Sum"]), (0, 0)))
        assert findings.keys == sorted(findings.keys)
        assert Counter(map(findings.__getitem__, findings.keys)) == Counter(session.document.findings())


def test_option_findings_join_the_list_and_are_fixed_from_it(user):
    user.tab.canvas.text_pasted.emit("MatMulBiasAddFusionPass: off")
    findings = user.session.findings
    key = next(key for key in findings.keys if findings[key].fix)
    assert user.panel("problems").place(key).startswith("Options")
    user.session.apply_fix(findings[key].fix)
    assert user.session.document.options.switch == "MatMulBiasAddFusionPass:off"


def test_the_palette_searches_places_and_marks_what_the_soc_lacks(user):
    palette = user.panel("ops")
    user.type(palette.search, "split")
    assert "Split" in [node.op for node in user.session.graph.nodes.values()]
    assert not palette.ops.lacks(palette.ops.current)
    user.session.choose_soc("v1")
    assert palette.ops.lacks(palette.ops.current)


def test_a_custom_op_joins_the_palette(user):
    rule = examples()["add"].with_name("rule_pool.json").read_text()
    user.session.binding("rules").edit("Add", {"Pool": rule})
    assert user.panel("ops").ops.rows[-1].name == "Pool"


def test_find_and_the_command_palette(user):
    user.keys(Key.Key_F)
    user.type(QApplication.focusWidget(), "op:sum")
    assert user.session.selection == {user.session.graph.find("row_total")}
    user.activate()
    user.keys(Key.Key_P)
    user.type(QApplication.focusWidget(), "soc 950")
    assert user.session.document.soc == "v2"


def test_every_action_is_in_a_menu_and_no_keys_clash(user):
    table = user.window.action_table()
    keys = [key for action in table for key in action.keys]
    assert sorted(key for key in set(keys) if keys.count(key) > 1) == []
    titles = set()
    for menu in user.window.menuBar().findChildren(QMenu):
        menu.aboutToShow.emit()
        titles |= {entry.text() for each in (menu, *menu.findChildren(QMenu)) for entry in each.actions()}
    assert titles >= {action.title.replace("&", "&&") for action in table}


def test_the_axes_fold_away_under_the_options(user, qtbot):
    axes = user.panel("axes")
    user.panel("options")
    qtbot.waitUntil(lambda: axes.parent().height() == 0)
    user.act("panel.axes")
    qtbot.waitUntil(lambda: axes.parent().height() > 100)


def test_panels_are_built_on_first_show_and_maximise(user):
    docks = user.window.docks
    assert not any(key in user.tab.panels for key in ("options", "profile", "values", "cost", "code", "rules"))
    for key in docks.all:
        assert user.panel(key).isVisible()
    docks.toggle_maximised(docks["options"])
    assert not user.tab.canvas.isVisible() and not docks["ops"].isVisible()
    docks.toggle_maximised(docks["options"])
    assert user.tab.canvas.isVisible() and docks["ops"].isVisible()


def test_tab_goes_through_the_inspector_as_it_is_laid_out(user):
    user.select("exp")
    inspector = user.select("x")
    user.act("panel.inspector")
    QApplication.processEvents()
    visited = []
    for _ in range(14):
        visited.append(QApplication.focusWidget())
        user.keys(Key.Key_Tab, Modifier.NoModifier)
    rows = [*inspector.main.rows, *inspector.output.rows]
    cells = [entry for row in inspector.axes.rows for entry in row.entries]
    assert visited == [*(row.editor for row in rows), *cells, inspector.row("Loops").editor, visited[0]]


def test_the_inspector_lists_errors_first(user):
    user.tab.canvas.place("Exp")
    assert "Nothing feeds" in user.panel("inspector").findings.rows[0].message


def test_a_key_fixes_the_selected_node(user):
    session, told = user.session, []
    session.status.connect(told.append)
    session.apply(nodes.delete(session.analysis, {session.graph.find("max_wide")}, reconnect=True))
    user.select("x")
    user.keys(Key.Key_Period)
    assert session.history.count() == 1 and told
    user.keys(Key.Key_F8, Modifier.NoModifier)
    user.keys(Key.Key_Period)
    assert session.history.count() == 2 and not session.findings.count(Severity.ERROR)


def test_bottom_tabs_keep_their_heights(user):
    user.window.resize(1366, 1000)

    def height(key):
        user.panel(key)
        user.qtbot.wait(30)
        return user.window.docks[key].height()

    first = [height(key) for key in ("problems", "values", "cost")]
    assert [height(key) for key in ("problems", "values", "cost")] == first


def panel_sizes(user):
    for _ in range(5):  # each turn of the event loop may arrange them further
        user.qtbot.wait(5)
    docks = user.window.docks.all
    return {key: dock.size() for key, dock in docks.items() if dock.isVisible() and dock.x() >= 0}


@pytest.mark.parametrize("key", ["ops", "inspector", "axes", "options", "problems", "values", "rules", "history"])
def test_maximising_and_restoring_leaves_the_panels_as_they_were(user, key):
    user.window.resize(1366, 1000)
    user.panel(key)
    before, docks = panel_sizes(user), user.window.docks
    docks.toggle_maximised(docks[key])
    assert list(panel_sizes(user)) == [key]
    docks.toggle_maximised(docks[key])
    assert panel_sizes(user) == before


def test_resetting_the_panels_forgets_their_heights(user):
    window = user.window
    window.resize(1366, 1000)
    panel_sizes(user)
    user.act("view.reset")
    usual = panel_sizes(user)
    window.resizeDocks([window.docks["problems"]], [600], Qt.Orientation.Vertical)
    assert panel_sizes(user) != usual
    user.panel("values")
    panel_sizes(user)
    user.act("view.reset")
    assert panel_sizes(user) == usual


def test_long_axis_names_and_kept_axes_are_readable(user):
    user.type(user.panel("axes").axes.rows[0].name, "z0z1TB")
    kept = {"sched.loop_axis": 0, "outputs.0.vectorized_axis": (1,), "api.unit": 1}
    user.session.apply(nodes.update(user.session.analysis, user.session.graph.find("exp"), "", kept=kept))
    inspector = user.select("exp")
    assert inspector.kept.text() == "sched.loop_axis: z0z1TB\noutputs.0.vectorized_axis: [z1]\napi.unit: MTE1"
    caption = inspector.axes.rows[0].caption
    assert caption.width() >= caption.text_width()
