import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor

from ascmodel.rules import write_rule
from ascstudio.panels.rule_editor.editor import RuleEditor

HALVE = write_rule([["s0"]], [["s0//2"]], [1])


@pytest.fixture
def binding(bind):
    return bind({"Halve": HALVE})


@pytest.fixture
def editor(qtbot, binding):
    widget = RuleEditor(binding)
    qtbot.addWidget(widget)
    widget.show()
    return widget


def click(qtbot, button):
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def listed(editor):
    return [editor.ops.item(row).text() for row in range(editor.ops.count())]


def retype(qtbot, editor, old, new):
    editor.rule.edit.moveCursor(QTextCursor.MoveOperation.Start)
    assert editor.rule.edit.find(old)
    qtbot.keyClicks(editor.rule.edit, new)


def test_a_new_op_is_named_saved_and_undone(qtbot, editor, binding):
    before = binding.value
    click(qtbot, editor.new_button)
    qtbot.keyClicks(editor.name, "Add")
    assert "already" in editor.name_error.text() and not editor.save_button.isEnabled()
    qtbot.keyClicks(editor.name, "Bias")
    assert [each.key for each in editor.pending_texts()] == ["AddBias"]
    click(qtbot, editor.save_button)
    assert list(binding.value) == listed(editor) == ["Halve", "AddBias"]
    assert before == {"Halve": HALVE} and editor.name.isReadOnly() and binding.history.count() == 1
    binding.history.undo()
    assert listed(editor) == ["Halve"] and editor.rule.text == HALVE


def test_the_try_out_is_live_and_explains_a_bad_shape(qtbot, editor):
    (cell,), table = editor.try_out.inputs, editor.try_out.table
    assert [table.item(1, column).text() for column in range(3)] == ["[floor(s0/2)]", "float16", "[-1]"]
    qtbot.keyClicks(cell.field, "9+")
    assert cell.complaint.isVisible() and table.item(1, 0).text() == "?"
    qtbot.keyClicks(cell.field, "1")
    assert not cell.complaint.isVisible() and table.item(1, 0).text() == "[5]"
    retype(qtbot, editor, "2)", "5)")
    assert table.item(1, 0).text() == "[2]"


def test_a_mistake_is_marked_and_fixed(qtbot, click_fix, editor):
    editor.rule.replace_text(HALVE.replace("{", '{"😀": 0,', 1))
    retype(qtbot, editor, "Floor(Div(s0, 2))", "s0%4")
    assert [mark.cursor.selectedText() for mark in editor.rule.edit.extraSelections()] == ["%", '"😀"']
    problems = editor.rule.findings_list
    qtbot.mouseClick(problems.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(40, 8))
    assert editor.rule.edit.textCursor().selectedText() == "%"
    click_fix(problems)
    assert "Mod(s0, 4)" in editor.rule.text and not any(row.fix for row in problems.rows)


def test_typing_survives_a_change_of_op_and_of_document(qtbot, editor, binding):
    retype(qtbot, editor, "2)", "3)")
    click(qtbot, editor.new_button)
    binding.edit("Elsewhere", {**binding.value, "Other": HALVE})
    assert listed(editor) == ["Halve •", "CustomOp •", "Other"]
    editor.ops.setCurrentRow(0)
    assert "Div(s0, 3)" in editor.rule.text and binding.value["Halve"] == HALVE
    click(qtbot, editor.revert_button)
    assert editor.rule.text == HALVE and [each.key for each in editor.pending_texts()] == ["CustomOp"]


def test_delete_is_one_undo_step(qtbot, editor, binding):
    click(qtbot, editor.delete_button)
    assert binding.value == {} and not editor.name.isVisible() and not editor.export_button.isEnabled()
    binding.history.undo()
    assert listed(editor) == ["Halve"] and editor.name.isVisible()


def test_export_and_import(editor, tmp_path):
    editor.export_file(tmp_path / "halve.json")
    assert (tmp_path / "halve.json").read_text() == HALVE
    editor.import_file(tmp_path / "halve.json")
    assert listed(editor) == ["Halve", "Halve2 •"] and editor.rule.text == HALVE
    editor.import_file(tmp_path / "absent.json")
    assert "absent.json" in editor.file_error.text() and len(listed(editor)) == 2


def test_an_op_from_a_formula(qtbot, editor, binding):
    click(qtbot, editor.formula_button)
    assert editor.try_out.isHidden() and not editor.rule.edit.extraSelections()
    click(qtbot, editor.save_button)
    assert "F.silu(gate) * up" in binding.value["SwiGlu"]
    editor.rule.replace_text("def f(x):\n    return x +")
    assert [each.cursor.selectedText() for each in editor.rule.edit.extraSelections()] == ["    return x +"]
