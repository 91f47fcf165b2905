from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from ascmodel import Severity
from ascmodel.document.edits import nodes
from ascmodel.ir.node import Leftover
from ascmodel.symbols import parse

Key, Modifier = Qt.Key, Qt.KeyboardModifier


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


def test_long_axis_names_and_kept_axes_are_readable(user):
    user.type(user.panel("axes").axes.rows[0].name, "z0z1TB")
    kept = {"sched.loop_axis": 0, "outputs.0.vectorized_axis": (1,), "api.unit": 1}
    user.session.apply(nodes.update(user.session.analysis, user.session.graph.find("exp"), "", kept=kept))
    inspector = user.select("exp")
    assert inspector.kept.text() == "sched.loop_axis: z0z1TB\noutputs.0.vectorized_axis: [z1]\napi.unit: MTE1"
    caption = inspector.axes.rows[0].caption
    assert caption.width() >= caption.text_width()
