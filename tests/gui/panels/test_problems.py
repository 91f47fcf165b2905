import random
from collections import Counter

from PySide6.QtCore import QPoint, Qt

from ascmodel import Severity
from ascmodel.document.edits import authoring, nodes
from ascmodel.ir.node import Source

Key, Modifier = Qt.Key, Qt.KeyboardModifier


def test_a_problem_jumps_to_its_node_and_fixes_in_one_step(user):
    session, graph = user.session, user.session.graph
    session.apply(nodes.connect(session.analysis, Source(graph.find("x")), graph.find("row_max"), 0))
    panel = user.panel("problems")
    user.click(panel.viewport(), pos=QPoint(60, 10))
    assert session.selection == {graph.find("row_max")}
    user.click(panel.viewport(), pos=QPoint(panel.viewport().width() - 20, 10))
    assert not session.findings.count(Severity.ERROR) and session.history.count() == 2


def test_f8_steps_through_the_problems(user):
    for op in ("Data", "ScalarData"):
        user.session.apply(authoring.add_wired(user.session.analysis, op, (0, 0)))
    for name in ("row_max", "data", "scalardata", "row_max"):
        user.keys(Key.Key_F8, Modifier.NoModifier)
        assert user.session.selection == {user.session.graph.find(name)}


def test_the_list_of_problems_follows_random_edits(user):
    session, findings, chance = user.session, user.session.findings, random.Random(1)
    for _ in range(60):
        ids = list(session.graph.nodes)
        if chance.random() < 0.3 or not ids:
            session.history.undo()
        elif chance.random() < 0.5:
            session.apply(nodes.delete(session.analysis, [chance.choice(ids)]))
        else:
            session.apply(authoring.add_wired(session.analysis, chance.choice(["Add", "Data", "Sum"]), (0, 0)))
        assert findings.keys == sorted(findings.keys)
        assert Counter(map(findings.__getitem__, findings.keys)) == Counter(session.document.findings())


def test_option_findings_join_the_list_and_are_fixed_from_it(user):
    user.tab.canvas.text_pasted.emit("MatMulBiasAddFusionPass: off")
    findings = user.session.findings
    key = next(key for key in findings.keys if findings[key].fix)
    assert user.panel("problems").place(key).startswith("Options")
    user.session.apply_fix(findings[key].fix)
    assert user.session.document.options.switch == "MatMulBiasAddFusionPass:off"


def test_a_key_fixes_the_selected_node(user):
    session, told = user.session, []
    session.status.connect(told.append)
    session.apply(nodes.delete(session.analysis, {session.graph.find("max_wide")}, reconnect=True))
    user.select("x")
    user.keys(Key.Key_Period)
    assert session.history.count() == 1 and told
    user.keys(Key.Key_F8, Modifier.NoModifier)
    user.keys(Key.Key_Period)
    assert session.history.count() == 2 and not session.findings.count(Severity.ERROR)
