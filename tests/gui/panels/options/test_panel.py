from importlib.resources import files

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox

from ascmodel.options.edits import set_pass
from ascmodel.options.settings import LEVEL, SWITCH, Settings
from ascstudio.panels.options.panel import OptionsPanel
from ascstudio.panels.options.row_model import OptionColumn

EXAMPLES = files("ascresources") / "examples"
LEFT = Qt.MouseButton.LeftButton
DEFAULT, ON, OFF = range(3)


@pytest.fixture
def binding(bind):
    return bind(Settings())


@pytest.fixture
def panel(qtbot, binding):
    panel = OptionsPanel(binding)
    qtbot.addWidget(panel)
    panel.resize(420, 680)
    with qtbot.waitExposed(panel):
        panel.show()
    return panel


def names(panel):
    return [row.name for row in panel.passes.table.sheet.rows]


def cell(table, name, column):
    position = [row.name for row in table.sheet.rows].index(name)
    return table.model().index(position, column).data()


def click_segment(qtbot, table, name, segment):
    table.select(name)
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.segments(table.currentIndex().row())[segment].center())


def test_paste_fix_and_copy(qtbot, click_fix, panel, binding):
    QGuiApplication.clipboard().setText('atc --model=m.onnx --optimization_switch="AddNPass:off; PrunePass:off"')
    qtbot.mouseClick(panel.paste_button, LEFT)
    qtbot.waitUntil(lambda: bool(panel.findings))
    assert names(panel) == ["AddNPass", "PrunePass"]
    assert cell(panel.passes.table, "PrunePass", OptionColumn.STATE) == "on"
    assert [mark.cursor.selectedText() for mark in panel.switch.extraSelections()] == [" PrunePass:off"]

    click_fix(panel.findings_list)
    assert panel.findings == []
    assert cell(panel.passes.table, "PrunePass", OptionColumn.STATE) == "off"

    panel.tabs.setCurrentWidget(panel.export)
    qtbot.mouseClick(panel.export.copy_button, LEFT)
    expected = 'atc --model=m.onnx --optimization_switch="AddNPass:off;PrunePass:off"'
    assert QGuiApplication.clipboard().text() == expected

    binding.history.setIndex(0)
    assert (binding.value, panel.switch.text) == (Settings(), "")


def test_fix_all_is_one_undo_step(qtbot, panel, binding):
    panel.import_file(EXAMPLES / "options-atc.sh")
    assert len(panel.findings) == 3
    qtbot.mouseClick(panel.fix_button, LEFT)
    assert (panel.findings, binding.history.count()) == ([], 2)


def test_segments_set_a_pass(qtbot, panel, binding):
    table = panel.passes.table
    click_segment(qtbot, table, "PrunePass", OFF)
    assert panel.switch.text == "PrunePass:off"
    assert "switch string" in panel.passes.details.text()
    click_segment(qtbot, table, "PrunePass", DEFAULT)
    assert binding.value == Settings()


def test_an_option_moves_the_passes_that_follow_it(qtbot, panel):
    click_segment(qtbot, panel.passes.table, "ge.oo.deadCodeElimination", OFF)
    panel.passes.only_changed.setChecked(True)
    assert names(panel) == [
        "ge.oo.deadCodeElimination",
        "CondRemovePass",
        "SwitchDeadBranchElimination",
        "SymbolicCondRemovePass",
    ]


def test_a_value_is_typed_into_the_menu(qtbot, panel, binding):
    click_segment(qtbot, panel.passes.table, "ge.autoMultistreamParallelMode", DEFAULT)
    field = QApplication.activePopupWidget().findChild(QLineEdit)
    qtbot.keyClicks(field, "MainStream:4")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    assert binding.value.options == {"ge.autoMultistreamParallelMode": "MainStream:4"}


def test_keys_set_and_reset_a_selection(qtbot, panel, binding):
    table = panel.passes.table
    qtbot.keyClicks(panel.passes.search, "tbe")
    table.select(names(panel)[0])
    table.selectAll()
    qtbot.keyClick(table, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: binding.history.count() == 1)
    assert {row.state for row in table.sheet.rows} == {"off"}
    qtbot.keyClick(table, Qt.Key.Key_Delete)
    qtbot.waitUntil(lambda: binding.value == Settings())


def test_typing_in_the_switch_string_is_one_edit(qtbot, panel, binding):
    qtbot.keyClicks(panel.switch, "PrunePass:OFF")
    qtbot.waitUntil(lambda: binding.value.switch == "PrunePass:OFF")
    assert binding.history.count() == 1
    assert panel.switch.textCursor().atEnd()


def test_a_no_break_space_is_not_laundered(qtbot, panel):
    QGuiApplication.clipboard().setText("AddNPass:off;\xa0PrunePass:off\n")
    panel.switch.paste()
    qtbot.keyClick(panel.switch, Qt.Key.Key_Return)
    assert [finding.place.node for finding in panel.findings] == ["PrunePass"]


def test_a_command_pasted_into_the_switch_string_is_imported(panel, binding):
    QGuiApplication.clipboard().setText("atc --oo_level=O1")
    panel.switch.paste()
    assert binding.value.options == {LEVEL: "O1"}
    assert (panel.level.currentText(), panel.front_end.currentText()) == ("O1", "atc")


def test_level_and_front_end(qtbot, panel, binding):
    qtbot.keyClick(panel.level, Qt.Key.Key_Up)
    assert cell(panel.passes.table, "EinsumPass", OptionColumn.STATE) == "off"
    qtbot.keyClick(panel.front_end, Qt.Key.Key_Down)
    assert cell(panel.passes.table, "EinsumPass", OptionColumn.STATE) == "on"
    assert binding.value == Settings("atc", {LEVEL: "O1"})


def test_what_differs_between_the_levels(panel):
    panel.passes.show_view("levels")
    assert "InferShapePass" not in names(panel)
    assert [cell(panel.passes.table, "PrunePass", column) for column in (OptionColumn.LEFT, OptionColumn.RIGHT)] == [
        "off",
        "on",
    ]


def test_a_fusion_result_shows_what_fired(panel):
    panel.import_file(EXAMPLES / "options-fusion-result.json")
    assert len(names(panel)) == 3
    assert cell(panel.passes.table, "AutomaticUbFusion", OptionColumn.MATCHED) == "17"


def test_a_malformed_file_changes_nothing(panel, binding, tmp_path):
    path = tmp_path / "<b>bad.cfg"
    path.write_text("A:off\nB:0\n")
    panel.import_file(path)
    assert binding.history.count() == 0
    assert "<b>bad.cfg: Line 2" in panel.failure.text()


def test_a_large_import_runs_in_the_background(qtbot, panel):
    panel.import_text(";".join(f"Vendor{number}:off" for number in range(1000)))
    assert panel.tasks.busy
    qtbot.waitUntil(lambda: len(panel.findings) == 1000)


def test_a_faulty_draft_of_the_file_is_explained_and_not_applied(qtbot, panel, binding):
    panel.tabs.setCurrentWidget(panel.sources)
    qtbot.keyClicks(panel.sources.file, "ALL:of")
    panel.sources.file.commit_text()
    assert "Line 1" in panel.sources.file_error.text()
    assert binding.value == Settings()
    qtbot.keyClicks(panel.sources.file, "f")
    panel.sources.file.commit_text()
    assert (binding.value.fusion_file, panel.sources.file_error.text()) == ("ALL:off", "")


def test_keys_in_scopes(qtbot, panel, binding):
    page = panel.sources
    panel.tabs.setCurrentWidget(page)
    page.scope.setCurrentText("global")
    page.key.setText(LEVEL)
    qtbot.keyClicks(page.value, "O1")
    qtbot.keyClick(page.value, Qt.Key.Key_Return)
    assert binding.value.global_options == {LEVEL: "O1"}
    page.keys.item(0, 2).setText("O3")
    assert binding.value.global_options == {LEVEL: "O3"}
    page.keys.selectRow(0)
    qtbot.mouseClick(page.remove_button, LEFT)
    assert binding.value == Settings()


def test_autofuse_flags(qtbot, panel, binding):
    panel.tabs.setCurrentWidget(panel.autofuse)
    click_segment(qtbot, panel.autofuse.table, "enable_autofuse", ON)
    assert binding.value.autofuse_flags == panel.autofuse.texts["AUTOFUSE_FLAGS"].text == "--enable_autofuse=true"


def test_adding_a_name(qtbot, panel, binding):
    qtbot.keyClicks(panel.passes.search, "VendorXyzzy")
    assert panel.passes.add_button.isVisible()
    panel.passes.add_button.menu().actions()[2].trigger()
    assert binding.value.added_passes == {"VendorXyzzy": "ub"}
    assert names(panel) == ["VendorXyzzy"]


def test_reveal_goes_to_each_kind_of_place(panel, binding):
    options = {SWITCH: "😀:on;PrunePass:0"}
    binding.edit("", Settings(options=options, fusion_file="ConcatCOptimize:on\nEinsumPass:off", autofuse_flags="--x"))
    found = {finding.code: finding for finding in panel.findings}
    for code, page, editor, text in [
        ("protected-pass", panel.sources, panel.sources.file, "EinsumPass:off"),
        ("autofuse-syntax", panel.autofuse, panel.autofuse.texts["AUTOFUSE_FLAGS"], "--x"),
        ("switch-value", panel.passes, panel.switch, "PrunePass:0"),
    ]:
        panel.reveal(found[code])
        assert panel.tabs.currentWidget() is page
        assert editor.textCursor().selectedText() == text
    assert panel.passes.table.current.name == "PrunePass"


def test_nothing_runs_when_the_engine_refuses(panel, binding):
    binding.edit("", Settings(options={LEVEL: "O2"}))
    assert cell(panel.passes.table, "PrunePass", OptionColumn.STATE) == "–"
    assert panel.level.currentIndex() == -1


def test_an_export_is_saved_as_it_is_shown(qtbot, panel, answer_file_dialogs, tmp_path):
    answer_file_dialogs(tmp_path / "atc.sh")
    panel.import_text("atc --model=m.onnx --oo_level=O1")
    panel.tabs.setCurrentWidget(panel.export)
    qtbot.mouseClick(panel.export.save_button, LEFT)
    assert (tmp_path / "atc.sh").read_text().strip() == "atc --model=m.onnx --oo_level=O1"


def test_the_switch_string_shows_one_entry_to_a_line(qtbot, panel, binding):
    qtbot.keyClicks(panel.switch, "AddNPass:off;PrunePass:off;")
    qtbot.keyClick(panel.switch, Qt.Key.Key_Backspace)
    panel.switch.commit_text()
    assert (binding.value.switch, panel.switch.blockCount()) == ("AddNPass:off;PrunePass:off", 2)
    panel.switch.selectAll()
    panel.switch.copy()
    assert QGuiApplication.clipboard().text() == binding.value.switch
    binding.edit("", Settings(options={SWITCH: "AddNPass:off;\nPrunePass:off"}))
    assert panel.switch.text == binding.value.switch


def test_a_click_on_a_title_sorts_and_counts_sort_as_numbers(qtbot, panel):
    panel.import_file(EXAMPLES / "options-fusion-result.json")
    header = panel.passes.table.horizontalHeader()
    qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(20, 5))
    assert names(panel) == ["AutomaticUbFusion", "ConvBatchnormFusionPass", "MatMulBiasAddFusionPass"]
    header.setSortIndicator(OptionColumn.APPLIED, Qt.SortOrder.DescendingOrder)
    panel.passes.show_view("applied")
    assert names(panel) == ["ConvBatchnormFusionPass", "AutomaticUbFusion"]


def test_two_configurations_are_compared(panel, binding, tmp_path):
    (tmp_path / "other.sh").write_text("atc --optimization_switch='PrunePass:off;AddNPass:off' --allow_hf32=true")
    panel.import_text("AddNPass:off")
    panel.passes.other.read_file(tmp_path / "other.sh")
    assert (names(panel), cell(panel.passes.table, "PrunePass", OptionColumn.RIGHT)) == (["PrunePass"], "off")
    assert "--allow_hf32" in panel.passes.details.text()
    assert binding.history.count() == 1


def test_a_call_is_chosen_and_its_findings_lead_to_the_script(qtbot, panel, binding):
    panel.import_text("atc --oo_level=O1\natc --oo_level=$1\n")
    assert panel.calls.isVisible()
    panel.calls.setCurrentIndex(1)
    panel.calls.activated.emit(1)
    (finding,) = panel.findings
    panel.reveal(finding)
    assert panel.export.preview.textCursor().selectedText() == "atc --oo_level=$1"


def test_bisecting_to_a_culprit_can_be_undone(qtbot, panel, binding):
    page = panel.bisect
    panel.import_file(EXAMPLES / "options-fusion-result.json")
    panel.tabs.setCurrentWidget(page)
    qtbot.mouseClick(page.start_button, LEFT)
    for _ in range(4):
        if page.copy_button.isVisible():
            qtbot.mouseClick(page.copy_button, LEFT)
            is_off = "AutomaticUbFusion:off" in QGuiApplication.clipboard().text()
            qtbot.mouseClick(page.answer_buttons["good" if is_off else "bad"], LEFT)
    assert "AutomaticUbFusion" in page.explanation.text()
    assert page.history.cells.rows == len(binding.value.bisection.trials)
    qtbot.mouseClick(page.apply_button, LEFT)
    assert binding.value.switch == "AutomaticUbFusion:off"
    binding.history.undo()
    binding.history.undo()
    assert page.copy_button.isVisible()


def test_an_edit_during_a_slow_import_loses_neither(qtbot, panel, binding):
    panel.import_text(";".join(f"Vendor{number}:off" for number in range(1000)))
    qtbot.keyClick(panel.level, Qt.Key.Key_Up)
    click_segment(qtbot, panel.passes.table, "PrunePass", ON)
    qtbot.waitUntil(lambda: binding.value.switch.endswith("Vendor999:off;PrunePass:on"), timeout=20_000)
    assert binding.value.options[LEVEL] == "O1"


def test_a_save_waits_for_a_slow_import(panel, binding):
    panel.import_text(";".join(f"Vendor{number}:off" for number in range(1000)))
    panel.commit_text()
    assert binding.value.switch.endswith("Vendor999:off")


def test_a_draft_of_the_file_outlives_other_edits_and_is_asked_about_at_export(qtbot, panel, binding):
    panel.import_text("TbeEltwiseFusionPass:off\nALL:on\n")
    panel.tabs.setCurrentWidget(panel.sources)
    qtbot.keyClicks(panel.sources.file, "{half:")
    panel.sources.file.commit_text()
    binding.edit("", set_pass(binding.value, "TbeEltwiseFusionPass", "on"))
    assert "{half" in panel.sources.file.text
    panel.tabs.setCurrentWidget(panel.export)
    qtbot.mouseClick(panel.export.copy_button, LEFT)
    question = panel.findChild(QMessageBox)
    assert "Fusion switch file" in question.text()
    question.reject()


def test_saving_asks_before_it_undoes_later_changes_to_the_script(panel, tmp_path):
    (script := tmp_path / "build.sh").write_text("atc --model=a\n")
    panel.import_file(script)
    panel.tabs.setCurrentWidget(panel.export)
    for level in ("O1", "O3"):
        panel.level.textActivated.emit(level)
        panel.export.refresh()
        panel.export.save_to(script)
        assert level in script.read_text()
    script.write_text("atc --model=b\n")
    panel.export.save_to(script)
    assert "was changed" in panel.findChild(QMessageBox).text()
    assert script.read_text() == "atc --model=b\n"
