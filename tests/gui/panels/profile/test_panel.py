import json
import shutil

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtWidgets import QApplication

from ascmodel.profile.setup import ProfileSetup
from ascstudio.panels.profile.panel import EXAMPLE
from ascstudio.theme import theme
from ascstudio.widgets.pending import text_holders

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier


def test_opening_detects_layers_without_storing_them_and_can_be_undone(ui):
    assert ui.state.binding.value == ProfileSetup(capture=str(EXAMPLE))
    assert len(ui.part("moe_layer").runs) == 4 and ui.panel.findings == []
    assert ui.results.overview.totals["Covered"] == "100.0%"
    ui.history.undo()
    assert ui.settle().state.review is None and not ui.results.isVisible()


def test_a_bad_file_is_explained_and_nothing_is_lost(ui, tmp_path):
    (tmp_path / "bad.csv").write_text("a,b\n")
    ui.open(tmp_path / "bad.csv")
    assert "Missing columns" in ui.panel.message.text()
    assert ui.history.count() == 1 and ui.results.isVisible()
    ui.panel.dismiss.click()
    assert ui.panel.message.isHidden() and ui.panel.dismiss.isHidden()


def test_a_document_whose_capture_is_gone_keeps_its_config(drive, tmp_path):
    setup = ProfileSetup(capture=str(tmp_path / "gone.csv"), config={"stages": {}})
    ui = drive(setup).settle()
    assert "gone.csv" in ui.panel.message.text() and ui.state.binding.value == setup
    shutil.copy(EXAMPLE, tmp_path / "gone.csv")
    assert ui.command("Read the files again").state.review.analysis.coverage.by_count == 0


def test_a_config_stays_for_its_own_model_only(ui, tmp_path):
    config = ui.command("Draft shapes").state.binding.value.config
    ui.open(EXAMPLE.with_name("profile-synthetic-slower.csv"))
    assert config and ui.state.binding.value.config == config
    (tmp_path / "other.csv").write_text("Name,Type,Start Time(us),Duration(us)\nconv,Conv2D,0,5\n")
    ui.open(tmp_path / "other.csv")
    assert ui.state.review.analysis.is_detected and "does not fit" in ui.panel.message.text()
    ui.history.undo()
    assert ui.settle().state.binding.value.config == config


def test_a_new_part_comes_into_view(ui):
    tree = ui.results.breakdown
    ui.state.select(ui.part("dense_layer/mlp/compute").runs[0][:1])
    ui.assign("A new part…").submit("gate")
    ui.settle()
    assert tree.current.name == "gate" and tree.items[tree.current].parent().isExpanded()


def test_the_share_stays_in_view_in_a_narrow_dock(ui):
    ui.panel.resize(364, 560)
    tree = ui.settle().results.breakdown.tree
    assert tree.columnViewportPosition(3) <= tree.viewport().width()


def test_cancel_leaves_the_document_alone(empty):
    empty.panel.open_path(EXAMPLE)
    empty.panel.tasks.cancel_button.click()
    assert (empty.settle().history.count(), empty.panel.message.text()) == (0, "Cancelled.")


def test_the_selection_is_shared(ui, qtbot):
    tree, table = ui.results.breakdown, ui.results.kernels
    mlp = ui.part("dense_layer/mlp")
    qtbot.mouseClick(
        tree.tree.viewport(), LEFT, pos=tree.tree.visualItemRect(tree.items[mlp]).topLeft() + QPoint(40, 5)
    )
    assert ui.state.selection == mlp.kernels == table.model.is_marked.nonzero()[0].tolist()

    core = ui.part("moe_layer/attention/core")
    ui.state.select(core.runs[0], zoom=True)
    ui.state.select([])
    qtbot.mouseClick(ui.results.timeline.canvas.viewport(), LEFT, pos=ui.point_of(core.runs[0][0]))
    assert ui.state.selection == core.runs[0] and tree.current is core

    ui.results.tabs.setCurrentWidget(table)
    table.view.scrollToTop()
    qtbot.mouseClick(table.view.viewport(), LEFT, pos=QPoint(20, 5))
    assert ui.state.selection == [0] and tree.current.path == "embedding"


def test_shift_drag_selects_a_stretch_and_a_plain_drag_pans(ui, qtbot):
    timeline, run = ui.results.timeline, ui.part("dense_layer/mlp/compute").runs[0][:3]
    ui.state.select(run, zoom=True)
    ui.state.select([])
    canvas, start, end = timeline.canvas.viewport(), ui.point_of(run[0], 0.3), ui.point_of(run[-1], 0.7)

    def drag(modifier):
        for kind, point in (
            (QMouseEvent.Type.MouseButtonPress, start),
            (QMouseEvent.Type.MouseMove, end),
            (QMouseEvent.Type.MouseButtonRelease, end),
        ):
            buttons = Qt.MouseButton.NoButton if kind == QMouseEvent.Type.MouseButtonRelease else LEFT
            qtbot.wait(20)
            QApplication.sendEvent(
                canvas, QMouseEvent(kind, QPointF(point), QPointF(canvas.mapToGlobal(point)), LEFT, buttons, modifier)
            )

    drag(SHIFT)
    assert ui.state.selection == run
    left = timeline.view.viewRange()[0][0]
    drag(Qt.KeyboardModifier.NoModifier)
    assert timeline.view.viewRange()[0][0] < left and ui.state.selection == run


def test_the_table_sorts_and_filters(ui, qtbot):
    table = ui.results.kernels
    ui.results.tabs.setCurrentWidget(table)
    header = table.view.horizontalHeader()
    qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(2) + 20, 8))
    durations = ui.state.review.analysis.step.table["duration"].gather(table.model.kernels).to_list()
    assert durations == sorted(durations, reverse=True) and ui.state.selection == []
    qtbot.keyClicks(table.search, "groupedmat moe")
    assert table.model.rowCount() == 8


def test_unowned_kernels_stand_out_and_their_finding_leads_to_them(ui, qtbot):
    core = ui.part("dense_layer/attention/core")
    ui.state.select(core.runs[1])
    with qtbot.waitSignal(ui.panel.findings_changed):
        ui.assign("Nobody")
    ui.panel.reveal(next(finding for finding in ui.panel.findings if finding.code == "v2.coverage.C1"))
    assert ui.state.selection == core.runs[0] and ui.results.tabs.currentWidget() is ui.results.kernels
    image = ui.results.timeline.canvas.viewport().grab().toImage()
    assert image.pixelColor(ui.point_of(core.runs[0][0], 0.1)) == QColor(theme().error)
    qtbot.mouseClick(ui.results.overview, LEFT)
    assert ui.state.selection == core.kernels
    ui.history.undo()
    assert ui.settle().state.review.analysis.coverage.by_count == 1 and ui.panel.findings == []


def test_a_new_part_is_made_in_every_run_and_a_bad_name_is_explained_in_the_form(ui):
    ui.state.select(ui.part("moe_layer/moe/routing").runs[3][:1])
    form = ui.assign("A new part…").submit("a/b")
    assert form.isVisible() and "slash" in form.errors[0].text()
    ui.submit("门控")
    assert list(map(len, ui.settle().part("moe_layer/moe/routing/gating/门控").runs)) == [1] * 4
    assert ui.history.undoText() == "Assign to a new part"


def test_edits_in_quick_succession_all_arrive(ui):
    for kernel in (0, 1):
        ui.state.select([kernel])
        ui.results.selection.fill_menu()
        next(action for action in ui.results.selection.menu.actions() if action.text() == "head").trigger()
    assert ui.settle().part("head").kernels[:2] == [0, 1]


def test_from_detection_to_a_config_that_passes_every_check(ui, save_as, tmp_path):
    (tmp_path / "model.py").write_text("pass\n")
    form = ui.command("Model facts…").submit("toy", "seven")
    assert form.errors[1].text() == "Enter a whole number."
    ui.submit("toy", "7", "model.py:1", "0-2", "model.py:1", "3-6", "model.py:1")
    path = save_as("config.json")
    ui.settle().command("Save the config…")
    assert ui.panel.findings == []
    assert json.loads(path.read_text(encoding="utf-8")) == ui.state.binding.value.config


def test_a_config_may_come_before_its_capture_and_its_fix_is_one_step(empty, tmp_path):
    (tmp_path / "c.json").write_text(json.dumps({"stages": {"all": {"name": "all", "op_indices": list(range(241))}}}))
    ui = empty.open(tmp_path / "c.json").open(EXAMPLE)
    ui.results.findings.apply_fix(next(finding.fix for finding in ui.panel.findings if finding.fix))
    assert not any(finding.fix for finding in ui.settle().panel.findings)
    assert ui.history.count() == 3


def test_exports(ui, save_as):
    page = save_as("r.html")
    assert "r.html is written" in ui.command("HTML report…").panel.message.text()
    assert "moe_layer" in page.read_text(encoding="utf-8")
    save_as("up.json")
    assert "num_main_layers" in ui.command("Config for perf-breakdown…").panel.message.text()


def test_another_step_and_a_comparison(ui, qtbot):
    ui.state.select([0])
    ui.assign("head")
    qtbot.keyClick(ui.panel.toolbar.steps, Qt.Key.Key_Down)
    assert ui.settle().state.review.analysis.step.id == "2"
    ui.state.select([1])
    assert ui.assign("head").state.binding.value.config["representative_step"] == "2"
    ui.state.set("Compare", baseline_capture=str(EXAMPLE.with_name("profile-synthetic-slower.csv")))
    assert "faster" in ui.settle().results.comparison.verdict.text()
    ui.state.set("Compare", baseline_capture="gone.csv")
    assert ui.settle().panel.findings[0].code == "profile.baseline"


def test_a_capture_without_start_times_has_no_timeline(empty, tmp_path):
    (tmp_path / "x.csv").write_text("Name,Start Time(us),Duration(us)\nAdd,1.7E+15,3\n")
    ui = empty.open(tmp_path / "x.csv")
    assert list(ui.results.overview.totals.values()) == ["–", "3.00 µs", "1", "100.0%"]
    ui.panel.reveal(ui.panel.findings[0])
    assert ui.state.selection == [0] and not ui.panel.grab().isNull()


def test_a_wide_panel_shows_the_tree_beside_the_tabs(ui, qtbot):
    ui.panel.resize(1300, 660)
    qtbot.waitUntil(lambda: ui.results.breakdown.isVisible() and ui.results.kinds.isVisible())
    ui.panel.resize(380, 660)
    qtbot.waitUntil(lambda: ui.results.tabs.count() == 8)
    assert ui.panel.width() == 380


def choose(ui, path, title):
    """From the menu of the tree as it is on screen, which may be out of date."""
    menu = ui.results.breakdown.menu_for(ui.state.review.analysis, ui.part(path))
    next(action for action in menu.actions() if action.text() == title).trigger()


def test_an_edit_chosen_in_a_stale_tree_acts_on_the_part_that_was_chosen(ui):
    for name in ("norm", "qkv"):
        choose(ui, f"dense_layer/attention/{name}", "Remove")
    ui.state.select([0])
    choose(ui, "dense_layer/attention/output", "Edit…")
    ui.submit("out")
    assert [part.name for part in ui.settle().part("dense_layer/attention").children] == ["core", "out"]


def test_a_save_or_a_close_waits_for_the_edits_that_were_asked_for(ui):
    for name in ("norm", "qkv", "norm"):
        choose(ui, f"dense_layer/attention/{name}", "Remove")
    (holder,) = text_holders(ui.panel)
    holder.commit_text()
    assert ui.history.count() == 3
    assert [part.name for part in ui.settle().part("dense_layer/attention").children] == ["core", "output"]


def test_a_config_that_is_saved_at_once_holds_the_last_edit(ui, save_as):
    path = save_as("config.json")
    choose(ui, "dense_layer", "Remove")
    ui.panel.controls.save_config()
    ui.settle()
    assert json.loads(path.read_text()) == ui.state.binding.value.config


def test_an_edit_of_a_part_that_has_gone_changes_nothing(ui):
    ui.state.select(ui.part("dense_layer/attention/core").runs[0])
    for title in ("Remove", "Assign the selected kernels here"):
        choose(ui, "dense_layer/attention/output", title)
    assert "no longer in the config" in ui.settle().panel.message.text() and ui.history.count() == 2


def test_model_facts_outlive_the_removal_of_a_layer(ui):
    choose(ui, "dense_layer", "Remove")
    ui.action("Model facts…").trigger()
    ui.submit("toy", "7", "", "0-2", "", "3-6")
    (group,) = ui.settle().state.binding.value.config["architecture"]["layer_groups"]
    assert (group["type"], group["model_layer_indices"]) == ("moe_layer", [3, 4, 5, 6])


def test_kernels_chosen_in_one_step_are_not_assigned_in_another(ui):
    ui.state.select([0])
    ui.state.set("Choose a step", step="2")
    assert "Another step" in ui.assign("head").panel.message.text() and ui.state.binding.value.config is None
