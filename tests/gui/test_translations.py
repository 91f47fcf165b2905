import ast
import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from ascmodel.rules import read_rule
from ascstudio.canvas.drawing.card_text import ViewTable, Word
from ascstudio.canvas.drawing.typesetting import _set_body
from ascstudio.panels.registry import PANELS
from ascstudio.widgets.labels import Note

script = SimpleNamespace(**runpy.run_path(Path(__file__).parents[2] / "packaging/translations.py"))
CHINESE = script.read_catalogue()
EMPTY = read_rule("").findings[0].message
REMEDY = "Run packaging/translations.py, translate what it lists, and run it again."


def test_every_text_is_translated_and_none_is_left_over():
    assert {text for text, translation in CHINESE.items() if translation} == script.source_texts(), REMEDY
    assert b'type="unfinished"' not in script.CATALOGUE.read_bytes(), REMEDY


@pytest.mark.parametrize("kept", [r"\{[^{}]*\}|[{}]", r"&\w", r"\(\*.*\)$"], ids=["fields", "mnemonics", "filters"])
def test_translations_keep_what_the_program_reads(kept):
    def parts(text):
        return sorted(re.findall(kept, text))

    assert [text for text, translation in CHINESE.items() if translation and parts(text) != parts(translation)] == []


def test_the_compiled_file_agrees_with_the_catalogue(qapp):
    compiled = QTranslator()
    assert compiled.load(str(script.CATALOGUE.with_suffix(".qm")))
    assert {text: compiled.translate(script.CONTEXT, text) or "" for text in CHINESE} == CHINESE, REMEDY


def run_on_import(node):
    yield node
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        children = [node.args, *getattr(node, "decorator_list", ())]
    else:
        children = ast.iter_child_nodes(node)
    for child in children:
        yield from run_on_import(child)


def test_no_text_is_assembled_before_translation_or_translated_on_import():
    faults = []
    for path, tree in script.modules():
        faults += [
            f"{path}:{template.lineno} assembles its template"
            for template in script.templates(tree)
            if any(isinstance(part, ast.JoinedStr | ast.BinOp) for part in ast.walk(template))
        ]
        faults += [
            f"{path}:{node.lineno} translates before the language is known"
            for node in run_on_import(tree)
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr"
        ]
    assert faults == []


def switch(studio, language):
    old = studio.windows[0]
    old.preferences.choose("language", language)
    QApplication.processEvents()
    assert studio.windows[0] is not old
    return studio.windows[0]


def shown_texts(window):
    texts = {action.title for action in window.action_table()} | {menu.text() for menu in window.menuBar().actions()}
    for record in PANELS.values():
        window.bring_up(record)
    widgets = [*window.findChildren(QLabel), *window.findChildren(Note), *window.findChildren(QAbstractButton)]
    return texts | {text for widget in widgets for text in (widget.text(), widget.toolTip())}


def test_the_whole_window_changes_language(studio):
    english = {text for text, translation in CHINESE.items() if translation not in ("", text)}
    shown = shown_texts(switch(studio, "zh_CN"))
    assert {"文件(&F)", "另存为…", "轴与符号", "全部自动布局", "查找 NaN"} <= shown
    assert shown & english == set()
    assert {"&File", "Save as…"} <= shown_texts(switch(studio, "en"))


def test_cached_text_changes_language(studio):
    card = ViewTable(Word("f32"), ())
    for language, texts in (("en", (EMPTY, "no axes")), ("zh_CN", (CHINESE[EMPTY], "无轴"))):
        switch(studio, language)
        assert (read_rule("").findings[0].message, _set_body(card)[-1].text) == texts


def test_the_undo_button_names_no_step_after_a_change_of_language(studio):
    studio.windows[0].session.choose_soc("v1")
    assert switch(studio, "zh_CN").toolbar.buttons["edit.undo"].toolTip().split()[0] == CHINESE["Undo"]
