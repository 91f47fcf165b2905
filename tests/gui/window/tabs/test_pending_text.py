"""Text that is being typed is committed or asked about, and outlives a crash and a change of language."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from ascmodel import load
from ascmodel.ir.graph import Edit
from ascmodel.storage import recovery
from ascstudio.window.main import MainWindow
from ascstudio.window.preferences import Preferences

Key, PLAIN = Qt.Key, Qt.KeyboardModifier.NoModifier
HALF_JSON = '{"Switch": {"GraphFusion'


def type_comment(user):
    user.tab.canvas.setFocus()
    user.keys(Key.Key_N, PLAIN)
    user.qtbot.keyClicks(QApplication.focusWidget(), "check the tail")


def type_switch(user):
    user.type(user.panel("options").switch, "AddNPass:off", enter=False)


def type_size(user):
    user.type(user.panel("axes").axes.rows[1].value, "77", enter=False)


def type_half_json(user):
    panel = user.panel("options")
    panel.tabs.setCurrentWidget(panel.sources)
    user.type(panel.sources.file, HALF_JSON, enter=False)


def type_half_size(user):
    user.type(user.panel("axes").axes.rows[1].value, "4*(s1", enter=False)


def type_rule(user):
    user.act("rules.new")
    user.type(user.panel("rules").rule.edit, "{ half a rule", enter=False)


WHOLE = {type_comment: "check the tail", type_switch: "AddNPass:off", type_size: "77"}
UNFINISHED = {type_half_json: HALF_JSON, type_half_size: "4*(s1", type_rule: "{ half a rule"}


def pending(user):
    return [each.text for each in user.tab.pending_texts()]


@pytest.mark.parametrize("start", WHOLE)
def test_save_takes_in_what_is_being_typed(user, saved, start):
    start(user)
    user.keys(Key.Key_S)
    assert WHOLE[start] in saved.read_text() and not user.window.isWindowModified()
    assert user.window.close()


@pytest.mark.parametrize("start", WHOLE)
def test_closing_counts_typed_text_as_work(user, saved, start):
    start(user)
    user.window.close()
    user.press("Save")
    assert WHOLE[start] in saved.read_text() and not user.window.isVisible()


def test_an_export_takes_in_what_is_being_typed(user, tmp_path):
    type_size(user)
    user.act("file.export.pbtxt")
    user.name_file(tmp_path / "out")
    assert load(tmp_path / "out.pbtxt").graphs[0].header.size(1).text == "77"


@pytest.mark.parametrize("start", UNFINISHED)
@pytest.mark.parametrize("action", ["file.save", "file.export.py", "file.close_tab", "file.close"])
def test_unfinished_text_is_asked_about_and_shown(user, saved, start, action):
    start(user)
    user.act("panel.history")
    user.act("panel.code")
    user.act(action)
    assert "not in the document" in user.dialog().text()
    user.press("Show it")
    assert user.titles == [saved.name] and pending(user) == [UNFINISHED[start]]
    assert user.window.focusWidget().isVisible()


def test_text_in_a_tab_that_is_out_of_sight_is_asked_about_too(user):
    type_half_json(user)
    user.act("file.example.add")
    user.window.close()
    assert user.tab.title == "softmax"
    user.press("Discard")
    assert not user.window.isVisible()


def test_a_comment_outlives_a_layout_that_ends_while_it_is_typed(user):
    type_comment(user)
    user.session.apply(Edit("Lay out", positions={0: (0.0, -200.0)}))
    user.keys(Key.Key_Return, PLAIN)
    assert [note.text for note in user.session.graph.notes.values()][-1:] == ["check the tail"]


def test_a_comment_that_an_edit_in_the_background_interrupts_is_kept(user):
    type_comment(user)
    user.session.choose_soc("v2")
    assert pending(user) == ["check the tail"]
    user.press("Copy")
    assert QApplication.clipboard().text() == "check the tail" and pending(user) == []


@pytest.mark.parametrize("start", UNFINISHED)
def test_a_change_of_language_in_another_window_keeps_the_text(studio, sit_at, qtbot, start):
    start(first := sit_at(studio.windows[0]))
    first.act("file.window")
    sit_at(studio.windows[1]).act("view.language.en")
    qtbot.waitUntil(lambda: studio.windows[0] is not first.window)
    assert pending(sit_at(studio.windows[0])) == [UNFINISHED[start]]


@pytest.mark.parametrize("start", [type_comment, *UNFINISHED])
def test_recovery_keeps_the_text(studio, sit_at, qtbot, tmp_path, start):
    text, folder = (WHOLE | UNFINISHED)[start], tmp_path / "recovery"
    start(sit_at(studio.windows[0]))
    qtbot.waitUntil(
        lambda: any(each.text == text for slot in recovery.slots(folder) for each in recovery.read(slot).pending)
    )
    shutil.copy(recovery.slots(folder)[0], recovery.new_slot(folder))
    after_a_crash = sit_at(MainWindow(Preferences(tmp_path)))
    after_a_crash.window.restorer.offer()
    after_a_crash.press("Restore")
    assert pending(after_a_crash) == [text]
    assert start in (type_comment, type_half_size) or not after_a_crash.tab.notices.texts


def test_a_rule_draft_comes_back_into_its_editor(user):
    type_rule(user)
    texts = user.tab.pending_texts()
    user.act("file.new")
    user.tab.restore_texts(texts)
    assert user.panel("rules").rule.text == "{ half a rule"
