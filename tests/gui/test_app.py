import os
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QPlainTextEdit

from ascmodel.storage import recovery
from ascmodel.storage.documents import examples
from ascstudio.window.main import MainWindow
from ascstudio.window.preferences import Preferences


def test_only_a_first_start_shows_the_example_and_panels_are_remembered(studio):
    first = studio.windows[0]
    assert first.session.graph.name == "softmax"
    first.docks["ops"].close()
    first.close()
    studio.start([])
    (second,) = studio.windows
    assert not second.session.graph.nodes and len(second.session.graph.header.axes) == 2
    assert second.docks["ops"].isHidden()


def test_unsaved_work_is_offered_only_once_its_program_is_gone(studio, sit_at, tmp_path, qtbot):
    user, folder = sit_at(studio.windows[0]), tmp_path / "recovery"
    user.edit()
    qtbot.waitUntil(lambda: bool(recovery.slots(folder)))
    other = sit_at(MainWindow(Preferences(tmp_path)))
    other.window.restorer.offer()
    assert "recovery" not in other.window.notices.texts
    left_by_a_crash = shutil.copy(recovery.slots(folder)[0], recovery.new_slot(folder))
    user.session.history.undo()
    assert recovery.slots(folder) == [left_by_a_crash]
    other.window.restorer.offer()
    other.press("Restore")
    assert other.session.graph.header.size(1).text == "64" and other.window.isWindowModified()
    assert left_by_a_crash.exists()
    other.tab.saver.save_to(tmp_path / "back.ascg")
    assert not list(folder.iterdir())


def test_a_recovery_folder_that_cannot_be_written_is_reported(studio, sit_at, tmp_path, qtbot):
    (tmp_path / "recovery").write_text("")
    user = sit_at(studio.windows[0])
    user.edit()
    qtbot.waitUntil(lambda: "autosave" in user.tab.notices.texts)


def test_a_change_of_language_keeps_the_work_and_its_history(studio, sit_at, qtbot):
    user = sit_at(studio.windows[0])
    user.edit()
    user.select("exp")
    user.window.preferences.choose("language", "en")
    qtbot.waitUntil(lambda: studio.windows[0] is not user.window)
    again = sit_at(studio.windows[0])
    qtbot.wait(10)
    assert again.window.isWindowModified() and again.session.name == "softmax"
    assert again.panel("inspector").axes.rows[1].entries[0].text() == "64"
    again.session.history.undo()
    assert again.panel("axes").axes.rows[1].value.text() == "s1" and not again.window.isWindowModified()
    again.type(again.panel("ops").search, "Abs")
    assert len(again.session.graph.nodes) == 12


def test_chinese_is_loaded_and_unloaded(studio, qtbot, tmp_path, monkeypatch):
    message = "<message><source>Save as…</source><translation>另存为…</translation></message>"
    source = tmp_path / "ascstudio_zh_CN.ts"
    source.write_text(f'<TS language="zh_CN"><context><name>ascstudio</name>{message}</context></TS>', "utf-8")
    subprocess.run([Path(PySide6.__file__).with_name("lrelease"), source], check=True)
    monkeypatch.setattr("ascstudio.app.TRANSLATIONS", tmp_path)
    for language, title in (("zh_CN", "另存为…"), ("en", "Save as…")):
        old = studio.windows[0]
        old.preferences.choose("language", language)
        qtbot.waitUntil(lambda old=old: studio.windows[0] is not old)
        assert title in [action.title for action in studio.windows[0].action_table()]


def test_an_error_shows_a_log_once_and_leaves_the_document_usable(studio, sit_at, qtbot):
    user = sit_at(studio.windows[0])
    for _ in range(2):
        with pytest.raises(KeyError) as caught:
            user.node("no such node")
        studio.handle_error(caught.type, caught.value, caught.tb)
    qtbot.waitUntil(lambda: user.dialog() is not None)
    assert "no such node" in user.dialog().findChild(QPlainTextEdit).toPlainText()
    user.press("Close")
    assert user.dialog() is None
    user.edit()
    assert user.session.graph.header.size(1).text == "64"


def launch(*arguments, **settings):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {key: value for key, value in os.environ.items() if key not in unset} | settings
    command = [sys.executable, "-m", "ascstudio", *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("settings", [{}, {"QT_QPA_PLATFORM": "none-such"}])
def test_no_display_gives_advice(settings):
    result = launch(**settings)
    assert result.returncode == 2 and "no display" in result.stderr and result.stderr.count("\n") == 1


def test_a_bad_file_on_the_command_line_gives_one_message(tmp_path):
    (path := tmp_path / "cut.pbtxt").write_text("asc_node {")
    result = launch(path, QT_QPA_PLATFORM="offscreen")
    assert result.returncode == 2 and "cut.pbtxt" in result.stderr and result.stderr.count("\n") == 1


def test_a_new_window_is_empty_and_canvas_toggles_are_remembered(studio):
    first = studio.windows[0]
    for action in first.action_table():
        if action.id in ("view.wheel", "view.minimap", "arrange.snaps"):
            action.run()
    next(action for action in first.action_table() if action.id == "file.window").run()
    assert first.session.graph.nodes and not studio.windows[1].session.graph.nodes
    for window in list(studio.windows):
        window.close()
    studio.start([])
    canvas = studio.windows[0].tab.canvas
    assert (canvas.wheel_scrolls, canvas.minimap.is_wanted, canvas.editor.snaps) == (True, False, False)


def test_a_file_that_macos_sends_opens_in_a_tab(studio, qapp):
    class Sent(QFileOpenEvent):
        """Python cannot construct the real one."""

        def __init__(self):
            pass

        def file(self):
            return str(examples()["add"])

    assert qapp.event(Sent())
    assert [tab.title for tab in studio.windows[0].tabs] == ["softmax", "add.ascg"]


def test_the_settings_and_recovery_copies_of_release_0_1_are_read(sit_at, tmp_path):
    (tmp_path / "settings.ini").write_text("[General]\nlook=dark\nrecent=/some/where.ascg\n")
    text = Path(__file__).parents[1].joinpath("model/formats/format_1.ascg").read_text("utf-8")
    copy = f'{{"name": "old", "origin": null, "time": 1.5, "text": {text}}}'
    recovery.new_slot(tmp_path / "recovery").write_text(copy, "utf-8")
    preferences = Preferences(tmp_path)
    assert (preferences.text("theme"), preferences.recent) == ("dark", [Path("/some/where.ascg")])
    user = sit_at(MainWindow(preferences))
    user.window.restorer.offer()
    user.press("Restore")
    assert user.titles == ["old"] and user.session.graph.nodes and user.window.isWindowModified()
