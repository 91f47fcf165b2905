import pytest

from ascmodel.findings import Severity
from ascstudio.shown_findings import flagged_in
from ascstudio.window.bars import StatusBar, ToolBar
from ascstudio.window.tabs import foreteller
from tests.model.compiling.graphs import softmax
from tests.model.toolchain import stand_in


@pytest.fixture
def panel(user, tmp_path, monkeypatch):
    python = stand_in.install(tmp_path, monkeypatch)

    def open_on(document):
        user.window.show_document(document, "kernel")
        panel = user.panel("compile")
        user.type(panel.command, python, enter=False)
        user.click(panel.compile_button)
        return panel

    return open_on


def verdict(user):
    return user.window.findChild(StatusBar).verdict.toolTip()


def stage_tabs(user):
    return [tab for tab in user.window.tabs if tab.title == "kernel stages"]


def test_a_column_softmax_is_marked_and_fixed_with_one_click(user, click_fix):
    user.window.show_document(softmax([0]), "columns")
    session = user.session
    assert "Does not compile: top: " in verdict(user)
    assert flagged_in(session.analysis) == {session.graph.find("top")}
    click_fix(user.panel("problems"))
    assert "Compiles on Ascend 910B and Ascend 950" in verdict(user) and not session.findings.keys
    user.act("edit.undo")
    assert session.findings.count(Severity.ERROR) == 1


def test_the_verdict_of_a_large_graph_waits_for_a_pause(user, monkeypatch):
    monkeypatch.setattr(foreteller, "MOST_AT_ONCE", 3)
    user.edit("20000")
    assert "Compiles" in verdict(user)
    user.qtbot.waitUntil(lambda: "does not fit into UB" in verdict(user))
    assert user.session.findings.count(Severity.ERROR) == 1


def test_a_device_and_a_release_are_chosen_and_undone(user):
    combo, document = user.window.findChild(ToolBar).soc, user.session.document
    combo.activated.emit(combo.findText("Ascend 910B4"))
    assert (document.soc, document.device) == ("v1", "910B4") and "Ascend 910B4" in verdict(user)
    user.panel("compile").release.textActivated.emit("9.1.0")
    assert document.release == "9.1.0"
    user.act("edit.undo")
    user.act("edit.undo")
    assert (document.soc, document.device, document.release, combo.currentIndex()) == (None, None, None, 0)


def test_a_compile_shows_the_kernel_until_the_graph_changes(user, panel):
    panel = panel(softmax([1]))
    user.qtbot.waitUntil(lambda: panel.result is not None, timeout=20_000)
    assert "g_0_s0_g0_c0" in panel.kernel.toPlainText() and "block_dim" in panel.tiling.toPlainText()
    assert user.window.preferences.text("toolchain_python") == stand_in.PYTHON
    user.qtbot.waitUntil(lambda: len(stage_tabs(user)) == 1)
    (first,) = stage_tabs(user)
    user.click(panel.compile_button)
    user.qtbot.waitUntil(lambda: first not in stage_tabs(user), timeout=20_000)
    assert len(stage_tabs(user)) == 1 and user.window.has_document
    user.edit("16")
    assert "has changed" in panel.status.text()
    user.click(panel.stages_button)
    user.qtbot.waitUntil(lambda: not user.window.has_document)
    assert (user.tab.path / "kernel.cpp").exists()


def test_a_failure_goes_to_the_node_that_the_log_names(user, panel):
    panel = panel(softmax([1], name="fails"))
    user.qtbot.waitUntil(lambda: panel.result is not None, timeout=20_000)
    assert user.session.selection == {user.session.graph.find("exp")}
    assert panel.pages.currentWidget() is panel.log


def test_a_hang_is_cancelled(user, panel):
    panel = panel(softmax([1], name="hangs"))
    user.qtbot.waitUntil(panel.tasks.isVisible)
    user.click(panel.tasks.cancel_button)
    assert not panel.tasks.busy and panel.result is None
