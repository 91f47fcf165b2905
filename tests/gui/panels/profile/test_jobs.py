"""From a job to its slow stage, and from a chain to a graph."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

from ascmodel.document.sections import check_profile
from ascmodel.profile.setup import ProfileSetup
from ascstudio.panels.profile.panel import EXAMPLE
from tests.model.profile.jobs import write_job

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def job(empty, tmp_path):
    empty.panel.resize(1400, 800)
    return empty.open(Path(shutil.make_archive(tmp_path / "job", "zip", write_job(tmp_path / "job"))))


def click_row(qtbot, view, row):
    qtbot.mouseClick(view.viewport(), LEFT, pos=QPoint(40, view.rowViewportPosition(row) + 6))


def test_a_job_opens_on_its_slow_rank_and_a_click_opens_another(job, qtbot):
    assert job.state.review.analysis.capture.rank == 2 and job.results.tabs.currentWidget() is job.results.ranks
    assert "Pipeline stage 1" in " ".join(advice.text for advice in job.results.conclusions.rows)
    click_row(qtbot, job.results.ranks.bars, 1)
    assert job.settle().results.overview.totals["Compute"] == "100.0 µs"
    job.history.undo()
    assert job.settle().state.review.analysis.capture.rank == 2


def test_a_conclusion_selects_its_kernels_and_its_link_drafts_a_graph(job, qtbot, click_fix):
    conclusions = job.results.conclusions
    row = [advice.code for advice in conclusions.rows].index("fusion")
    click_row(qtbot, conclusions, row)
    assert job.state.selection == [0, 1]
    with qtbot.waitSignal(job.state.drafted, timeout=20_000) as drafted:
        click_fix(conclusions, row)
    document, name = drafted.args
    assert name == "fused_exp_mul" and document.verdict().compiles


def test_a_job_with_only_totals_shows_its_ranks(empty, tmp_path):
    for table in write_job(tmp_path).glob("*/*/kernel_details.csv"):
        table.with_name("step_trace_time.csv").write_text("Step,Computing,Overlapped,Communication,Free\n1,5,0,2,3\n")
        table.unlink()
    panel = empty.open(tmp_path).panel
    assert panel.ranks.isVisible() and len(panel.ranks.bars.rows) == 4 and panel.findings == []


def test_types_follow_the_part_and_whole_rows_are_copied(ui, qtbot):
    page, tree = ui.results.kinds, ui.results.breakdown
    tree.tree.setCurrentItem(tree.items[ui.part("moe_layer/moe/experts")])
    ui.results.tabs.setCurrentWidget(page)
    assert {row.cells[0] for row in page.view.table.rows} == {"GroupedMatmul"}
    table = ui.results.kernels
    ui.results.tabs.setCurrentWidget(table)
    qtbot.keyClick(table.view, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    header, *rows = (line.split("\t") for line in QGuiApplication.clipboard().text().splitlines())
    assert [row[header.index("Type")] for row in rows] == ["GroupedMatmul"] * 8


def test_compare_takes_a_folder(ui, answer_file_dialogs, tmp_path):
    shutil.copy(EXAMPLE.with_name("profile-synthetic-slower.csv"), answer_file_dialogs(tmp_path) / "op_summary.csv")
    ui.results.comparison.folder.click()
    assert "faster" in ui.settle().results.comparison.verdict.text() and ui.results.comparison.conclusions.rows


def test_an_export_asked_for_during_a_refresh_is_of_the_new_setup_and_is_waited_for(ui, save_as):
    path = save_as("r.md")
    ui.state.set("Choose a step", step="2")
    ui.action("Markdown report…").trigger()
    assert ui.panel.tasks.finish_writes() and "- Step: 2" in path.read_text(encoding="utf-8")
    ui.settle()


def test_the_panel_lists_what_the_document_does(drive, tmp_path):
    for setup in (ProfileSetup(str(tmp_path / "gone.csv")), ProfileSetup(str(EXAMPLE), config={"stages": {}})):
        assert drive(setup).settle().panel.findings == check_profile(setup) != []
