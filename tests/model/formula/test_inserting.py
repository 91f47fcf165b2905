"""Expressions, pieces and custom ops, added to a graph that is there."""

import numpy as np
import pytest

from ascmodel import InputError, Severity, loads
from ascmodel.document.edits import authoring, nodes
from ascmodel.execution.run import run
from ascmodel.formats.dispatch import dumps
from ascmodel.formula.inserting import insert_expression, insert_piece
from ascmodel.formula.pieces import PIECES, saved_pieces
from ascmodel.formula_view.saving_pieces import formula_of_selection, save_piece
from ascmodel.formula_view.writer import write_formula
from ascmodel.ir.node import Source
from ascmodel.rules import write_rule

GATE, UP = np.random.default_rng(0).normal(size=(2, 3, 8)).astype(np.float32)
W = UP[0]


@pytest.fixture
def document():
    return loads(
        'def f(gate: "float32[3, 8]", up: "float32[3, 8]", w: "float32[8]"):\n'
        "    exp = gate.exp()\n    return exp + up * w"
    )


def source(document, name):
    return Source(document.graphs[0].find(name))


def add(document, edit):
    """Returns the ops that the edit adds. Its last node gets an Output."""
    document.apply(edit)
    document.apply(insert_piece(document.analysis(), PIECES["output"], (0, 0), Source(max(edit.nodes))))
    return [node.op for node in edit.nodes.values()]


def value(document, *more):
    assert not [found for found in document.analysis().findings() if found.severity is not Severity.INFO]
    inputs = {f"in{index}": array.ravel() for index, array in enumerate((GATE, UP, W, *more))}
    return list(run(document, inputs=inputs).outputs.values())[-1]


def silu(x):
    return x / (1 + np.exp(-x))


@pytest.mark.parametrize(
    ("text", "ops", "expected"),
    [
        ("silu(gate) * up", "Sigmoid Mul Mul", silu(GATE) * UP),
        ("/ 127", "Scalar Div", np.exp(GATE) / 127),
        ("exp(exp * w)", "Broadcast Mul Exp", np.exp(np.exp(GATE) * W)),
        ("_ - _.mean(-1, keepdim=True)", "Mean Broadcast Sub", np.exp(GATE) - np.exp(GATE).mean(-1, keepdims=True)),
        ("up.sum(0)", "Sum", UP.sum(0)),
        ("gate[:, 4:] * up[:, ::2]", "Load Load Mul", GATE[:, 4:] * UP[:, ::2]),
        ("where(gate > 0, up, 0)", "Scalar Gt Where", np.where(GATE > 0, UP, 0)),
    ],
)
def test_an_expression_over_nodes(document, text, ops, expected):
    assert add(document, insert_expression(document.analysis(), text, (0, 0), source(document, "exp"))) == ops.split()
    np.testing.assert_allclose(value(document), expected.ravel(), 1e-5, 1e-6)


def test_a_number_is_a_scalar_and_an_assignment_a_name(document):
    (node,) = insert_expression(document.analysis(), "half = 0.5", (0, 0)).nodes.values()
    assert (node.op, node.name, node.attrs) == ("Scalar", "half", {"value": "0.5"})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("gat * 2", "nearest known name is gate"),
        ("exp[1:] * 2", "other loops"),
        ("gate @ up.T", "other loops"),
        ("up +", "not valid"),
    ],
)
def test_an_expression_that_does_not_fit(document, text, reason):
    with pytest.raises(InputError, match=reason):
        insert_expression(document.analysis(), text, (0, 0))


def test_a_built_in_piece(document):
    add(document, insert_piece(document.analysis(), PIECES["layer_norm"], (0, 0), source(document, "up_load")))
    expected = (UP - UP.mean(-1, keepdims=True)) / np.sqrt(UP.var(-1, keepdims=True) + 1e-5)
    np.testing.assert_allclose(value(document), expected.ravel(), 1e-4)


def test_a_selection_is_saved_and_added_elsewhere(document, tmp_path):
    selection = {source(document, name).node for name in ("broadcast", "mul")}
    save_piece(tmp_path, "缩放 2", formula_of_selection(document, 0, selection, "缩放 2"))
    with pytest.raises(InputError, match="already"):
        save_piece(tmp_path, "缩放 2", "")
    (piece,) = saved_pieces(tmp_path)
    edit = insert_piece(document.analysis(), piece, (0, 0), source(document, "exp"))
    assert add(document, edit) == ["Data", "Load", "Broadcast", "Mul"]
    np.testing.assert_allclose(value(document, GATE[1]), (np.exp(GATE) * GATE[1]).ravel(), 1e-6)


def with_custom_op(document, text, *inputs):
    document.swap("rules", {"Mine": text})
    edit = authoring.add_wired(document.analysis(), "Mine", (0, 0), None, None)
    add(document, edit)
    for port, name in enumerate(inputs):
        document.apply(nodes.connect(document.analysis(), source(document, name), min(edit.nodes), port))


SWIGLU = "def swiglu(gate, up):\n    return F.silu(gate) * up\n"


@pytest.mark.parametrize("rule", ["", write_rule([["s0", "s1"]] * 2, [["s0", "s1"]], [0]) + "\n"])
def test_a_custom_op_runs_and_exports_as_its_formula(document, rule):
    with_custom_op(document, rule + SWIGLU, "exp", "up_load")
    expected = (silu(np.exp(GATE)) * UP).ravel()
    np.testing.assert_allclose(value(document), expected, 1e-5)
    for text in (dumps(document, ".py")[0], dumps(document, ".pbtxt")[0], write_formula(document).text):
        assert "Mine" not in text
        np.testing.assert_allclose(value(loads(text)), expected, 1e-5)


def test_a_custom_op_may_slice_what_it_is_loaded_with(document):
    with_custom_op(document, "def glu(x):\n    a, b = x.chunk(2, -1)\n    return F.silu(a) * b", "gate_load")
    np.testing.assert_allclose(value(document), (silu(GATE[:, :4]) * GATE[:, 4:]).ravel(), 1e-5)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("def f(x):\n    return x.sum(-1)", "keepdim=True"),
        ("def f(x):\n    return x +", "Line 2"),
        (write_rule([["s0", "s1"]], [["s1", "s0"]], [0]) + "\ndef f(x):\n    return x * 2", "not what its rule"),
    ],
)
def test_a_custom_op_whose_formula_does_not_fit(document, text, reason):
    with_custom_op(document, text, "exp")
    assert any(reason in found.message for found in document.findings() if found.code == "custom-formula")
    assert not run(document).is_complete


@pytest.mark.parametrize(
    ("body", "by_soc"),
    [
        ("F.silu(x) * x", {"v1": True, "v2": True}),
        ("x.softmax(0)", {"v1": False, "v2": False}),
        ("x.sin() * 2", {"v1": False, "v2": True}),
        ("x - x.sum(0, keepdim=True) - x.sum(1, keepdim=True)", {"v1": False, "v2": False}),
    ],
)
@pytest.mark.parametrize("soc", [None, "v1"])
def test_a_custom_op_gets_the_verdict_of_its_ops(body, by_soc, soc):
    document = loads('def f(x: "float32[30, 80]"):\n    h = x.exp()\n    return h')
    document.swap("soc", soc)
    with_custom_op(document, f"def mine(x):\n    return {body}", "h")
    (mine,) = (node.name for node in document.graphs[0].nodes.values() if node.op == "Mine")
    assert document.verdict().by_soc == ({soc: by_soc[soc]} if soc else by_soc)
    blamed = {found.place.node for found in document.findings() if found.severity is not Severity.INFO}
    assert blamed == (set() if by_soc["v1"] else {mine})
