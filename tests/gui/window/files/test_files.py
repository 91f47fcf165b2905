import errno
import os
import sys
from threading import Event, Timer

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from ascmodel import load, save
from ascmodel.document.edits import nodes
from ascmodel.formats import dispatch
from ascmodel.storage import recovery
from ascmodel.storage.documents import examples
from ascstudio.window.files import opening, saving
from ascstudio.window.preferences import Preferences

Key = Qt.Key


def size_in(path):
    return load(path).graphs[0].header.size(1).text


def test_save_takes_in_what_is_being_typed(user, saved):
    user.type(user.panel("axes").axes.rows[1].value, "77", enter=False)
    user.keys(Key.Key_S)
    assert size_in(saved) == "77" and not user.window.isWindowModified()


def test_save_never_writes_to_a_toolchain_file(user, tmp_path):
    save(user.session.document, source := tmp_path / "graph.pbtxt")
    before = source.read_bytes()
    user.window.open_path(source)
    user.edit()
    user.keys(Key.Key_S)
    user.name_file(tmp_path / "mine")
    assert source.read_bytes() == before and size_in(tmp_path / "mine.ascg") == "64"


def test_a_change_of_the_same_size_by_another_program_is_noticed(user, saved):
    saved.write_text(saved.read_text().replace("row_max", "_theirs"))
    user.edit()
    user.keys(Key.Key_S)
    assert "theirs" in saved.read_text()
    user.press("Overwrite")
    assert size_in(saved) == "64"


def test_a_full_disk_leaves_the_file_whole_and_the_window_open(user, saved, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail)
    user.edit()
    user.window.close()
    user.press("Save")
    assert user.window.isVisible() and user.window.isWindowModified() and size_in(saved) == "s1"
    assert "No space" in user.tab.notices.texts["failure"]


@pytest.mark.parametrize(
    ("answer", "stays", "size"), [("Cancel", True, "s1"), ("Don't save", False, "s1"), ("Save", False, "64")]
)
def test_closing_asks_about_unsaved_work(user, saved, answer, stays, size):
    user.edit()
    user.window.close()
    user.press(answer)
    assert (user.window.isVisible(), size_in(saved)) == (stays, size)


@pytest.mark.parametrize(
    "content", [b"", b"\x89PNG\r\n\x1a\n\xff", b'{"format": "ascg", "version": 99}', b"asc_node {", None]
)
def test_a_bad_file_leaves_the_document_alone(user, tmp_path, content):
    path, document = tmp_path / "bad.txt", user.session.document
    if content is not None:
        path.write_bytes(content)
    user.edit()
    user.window.open_path(path)
    assert user.session.document is document and user.session.history.count() == 1
    assert "bad.txt" in user.window.notices.texts["failure"] and user.dialog() is None


def test_a_big_file_loads_in_the_background_and_can_be_cancelled(user, monkeypatch):
    monkeypatch.setattr(opening, "QUICK_BYTES", 0)
    user.window.open_path(examples()["add"])
    user.window.opener.tasks.cancel_button.click()
    user.qtbot.wait(50)
    assert user.session.graph.name == "softmax"
    user.window.open_path(examples()["add"])
    user.qtbot.waitUntil(lambda: user.session.graph.name == "add")
    assert user.window.preferences.recent == [examples()["add"]]


def test_an_export_says_what_it_loses_and_saves_nothing(user, tmp_path):
    user.session.choose_soc("v2")
    user.edit()
    user.keys(Key.Key_E, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    user.name_file(tmp_path / "out")
    assert len(load(tmp_path / "out.pbtxt").graphs[0].nodes) == 11
    assert "SoC" in user.tab.notices.texts["export"] and user.window.isWindowModified()


def test_pasted_text_opens_as_unsaved_work(user):
    user.tab.canvas.text_pasted.emit(examples()["add"].read_text())
    assert user.session.graph.name == "add" and user.window.isWindowModified()


def test_dropped_files_go_to_their_panels(user):
    data = QMimeData()
    names = "options-atc.sh", "add.ascg", "rule_pool.json"
    data.setUrls([QUrl.fromLocalFile(str(examples()["add"].with_name(name))) for name in names])
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *nothing))
    assert user.session.graph.name == "add" and user.session.document.options.switch
    assert [each.key for each in user.panel("rules").pending_texts()] == ["RulePool"]
    user.window.close()
    assert "RulePool" in user.dialog().text()


@pytest.fixture
def slow_export(user, tmp_path, monkeypatch):
    """Starts an export that is still at work a moment later."""
    export, gate = dispatch.export, Event()
    timer = Timer(0.1, gate.set)
    monkeypatch.setattr(saving, "QUICK_NODES", 0)
    monkeypatch.setattr(dispatch, "export", lambda *given, **named: gate.wait(30) and export(*given, **named))

    def start(name):
        user.tab.saver.export_to(tmp_path / name)
        return tmp_path / name

    timer.start()
    yield start
    timer.join()


@pytest.mark.parametrize("action", ["file.close", "file.close_tab", "file.example.add", "view.language.en"])
def test_an_export_that_was_started_finishes(user, slow_export, action):
    paths = slow_export("first.pbtxt"), slow_export("second.py")
    user.act(action)
    if "close" not in action:
        user.qtbot.waitUntil(lambda: all(path.exists() for path in paths))
    assert [len(load(path).graphs[0].nodes) for path in paths] == [11, 11]


def test_an_export_that_fails_keeps_the_window_open(user, slow_export):
    slow_export("no such folder/out.pbtxt")
    user.window.close()
    user.press("Cancel")
    assert user.window.isVisible() and "Nothing was exported" in user.tab.notices.texts["failure"]


def test_an_export_lists_the_errors_of_the_graph(user, tmp_path):
    user.session.apply(nodes.delete(user.session.analysis, [user.session.graph.find("x")]))
    user.tab.saver.export_to(tmp_path / "broken.pbtxt")
    notice = user.tab.notices.texts["export"]
    assert (tmp_path / "broken.pbtxt").exists() and "has errors" in notice and "load: Nothing feeds" in notice


def test_the_last_copy_of_a_deleted_file_is_not_closed_in_silence(user, saved):
    saved.unlink()
    user.window.close()
    user.press("Save")
    assert saved.exists() and not user.window.isVisible()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf_8_is_dropped_saved_kept_and_remembered(studio, sit_at, tmp_path):
    (folder := tmp_path / os.fsdecode("图".encode("gbk") + b"\xff")).mkdir()
    path = folder / os.fsdecode("模型.ascg".encode("gbk"))
    path.write_bytes(examples()["softmax"].read_bytes())
    user, data = sit_at(studio.windows[0]), QMimeData()
    data.setUrls([QUrl.fromEncoded(path.as_uri().encode())])
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *nothing))
    user.edit()
    user.qtbot.waitUntil(lambda: bool(recovery.slots(tmp_path / "recovery")))
    assert recovery.read(recovery.slots(tmp_path / "recovery")[0]).origin.path == str(path)
    user.keys(Key.Key_S)
    assert size_in(path) == "64" and Preferences(tmp_path).recent == [path]
    user.act("file.export.pbtxt")
    user.dialog().accept()
    assert len(list(tmp_path.glob("*.pbtxt"))) == 1
