import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ascmodel import AscGraphBuilder, InputError
from ascmodel.execution.program import program_of
from ascmodel.execution.run import run
from ascmodel.execution.run.equivalence import compare_values
from ascmodel.execution.run.inputs import Inputs
from ascmodel.execution.run.inspection import inspect
from ascmodel.execution.run.plan import Plan
from ascmodel.execution.sizes import parse_sizes
from ascmodel.ir.graph import Edit
from ascmodel.ir.node import Node, Source
from tests.model.execution.graphs import changed, finished, fused, loaded, softmax

small = st.integers(-4, 6)


def codes(result):
    return [(finding.code, finding.place.node) for finding in result.findings]


def inspected(document, **given):
    return inspect(Plan(program_of(document), {}), Inputs(given))


@given(st.tuples(small, small), st.integers(-2, 20))
def test_a_load_reads_its_addresses_or_names_the_one_outside(strides, offset):
    builder = AscGraphBuilder().loops([2, 3]).data("x", 0, shape=[4, 5]).load("load", "x", [2, 3], strides, offset)
    result = run(finished(builder, "load"), pattern="counting")
    addresses = [offset + row * strides[0] + column * strides[1] for row in range(2) for column in range(3)]
    if min(addresses) >= 0 and max(addresses) < 20:
        assert result.outputs["out0"].tolist() == addresses
    else:
        assert (result.outputs, codes(result)) == ({}, [("out-of-bounds", "load")])
        assert f"index {min(addresses) if min(addresses) < 0 else max(addresses)} of in0" in result.findings[0].message


def test_stores_size_the_output_and_gaps_are_reported():
    builder = loaded([2, 2]).store("left", "l0", [2, 2], [5, 1]).store("right", "l0", [2, 2], [5, 1], 3)
    result = run(builder.output("y", "left", 0).output("same", "right", 0).build(), {}, {"in0": np.arange(1, 5)})
    assert result.outputs["out0"].tolist() == [1, 2, 0, 1, 2, 3, 4, 0, 3, 4]
    assert (result.unwritten, codes(result)) == ({"out0": 2}, [("unwritten", "y")])


def test_workspaces_of_one_name_are_one_buffer_whatever_the_order():
    builder = AscGraphBuilder().loops([3]).workspace("reading").load("again", "reading").store("s", "again")
    builder.output("y", "s").data("x").load("load", "x").neg("neg", "load").store("keep", "neg").workspace("w", "keep")
    document = changed(builder.build(), "reading", name="w")
    assert run(document, pattern="counting").outputs["out0"].tolist() == [0, -1, -2]


def test_a_workspace_can_be_used_twice():
    builder = loaded([3]).store("s1", "l0").workspace("w", "s1").load("r1", "w").neg("neg", "r1")
    builder.store("s2", "neg").workspace("later", "s2").load("r2", "later").sub("sub", "r1", "r2")
    document = changed(finished(builder, "sub"), "later", name="w")
    assert run(document, pattern="counting").outputs["out0"].tolist() == [0, 2, 4]


def test_an_output_that_nothing_fills_is_an_error():
    result = run(AscGraphBuilder().loops([3]).workspace("empty").output("y", "empty").build())
    assert (result.outputs, codes(result)) == ({}, [("missing-store", "y")])


def test_a_fused_graph_runs_whole():
    result = run(fused(), {}, {"a": np.array([1, 2, 3]), "b": np.array([10, 20, 30])})
    assert result.outputs["out0"].tolist() == [-11, -22, -33]


def test_an_inner_name_does_not_pick_an_input():
    with pytest.raises(InputError, match=r"no input called x0. The inputs are: in0 \(a\), in1 \(b\)"):
        run(fused(), {}, {"x0": np.zeros(3)})


def test_a_wrapper_without_its_graph_gives_no_numbers():
    document = fused()
    document.apply(Edit("", nodes={3: replace(document.graphs[2].nodes[3], inner=None)}), 2)
    result = run(document, graph=2)
    assert (result.outputs, codes(result)) == ({}, [("not-runnable", "first")])


@pytest.mark.parametrize("op", ["Nop", "Newer", "Mine"])
def test_an_unknown_op_stops_only_what_depends_on_it(op):
    document = changed(finished(loaded([2]).abs("it", "l0"), "it", "l0"), "it", op=op)
    document.swap("rules", {"Mine": '{"shape": {"inputs": [["s0"]], "outputs": [["s0"]]}, "dtype": [0]}'})
    result = run(document)
    assert (list(result.outputs), codes(result)) == (["out1"], [("not-runnable", "it")])


def test_a_node_that_reaches_no_output_is_not_run():
    assert run(finished(loaded([2]).op("Nop", "dead", ["l0"]), "l0")).findings == []


def test_a_faulty_node_has_no_value():
    document = finished(loaded([2, 3]).sum("sum", "l0", [1]).op("Atan2", "it", ["l0", "sum"]), "it")
    assert codes(run(document)) == [("missing-broadcast", "it")]


def test_sizes_that_only_differ_in_this_run():
    builder = loaded(["a"]).data("x1", 1, shape=["b"]).load("l1", "x1").add("add", "l0", "l1")
    assert run(finished(builder, "add"), {"a": 4, "b": 4}).is_complete
    builder = loaded(["a"]).data("x1", 1, shape=["b"]).load("l1", "x1").add("add", "l0", "l1")
    assert codes(run(finished(builder, "add"), {"a": 4, "b": 5})) == [("run-shape", "add")]


def test_refusals():
    scheduled = softmax([2, 2])
    scheduled.apply(Edit("", replace(scheduled.graphs[0].header, graph_type=1)))
    for document, sizes, words in [
        (softmax(), {"s0": 2}, "no sample value for s1"),
        (softmax(), {"S0": 2}, "no symbol called S0"),
        (softmax(), {"s0": 10**9, "s1": 10**9}, "of memory"),
        (loaded([2]).build(), {}, "no Output"),
    ]:
        with pytest.raises(InputError, match=words):
            run(document, sizes)


def test_a_graph_that_wraps_itself_is_refused():
    document = fused()
    document.apply(Edit("", nodes={9: Node("loop", "AscBackend", (Source(0),), inner=2)}), 2)
    with pytest.raises(InputError, match="wraps itself"):
        run(document, graph=2)


def test_sizes_as_people_type_them():
    assert parse_sizes(["a = 4，b=2*8;", "ｃ＝３"]) == {"a": 4, "b": 16, "c": 3}
    for text in ("a", "a=0", "a=1.5", "a=b", "=3", "a=9**9**9"):
        with pytest.raises(InputError):
            parse_sizes([text])


def test_random_inputs_follow_the_seed():
    first, again, other = (run(softmax([2, 3]), seed=seed).inputs["in0"].tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_needs_are_carried_back_to_the_inputs():
    builder = loaded([50], "float32", "float32").scalar("eps", 1e-5).add("var", "l0", "eps").sqrt("root", "var")
    inputs = run(finished(builder.mul("square", "l1", "l1").sqrt("norm", "square"), "root", "norm")).inputs
    assert inputs["in0"].min() > 0 > inputs["in1"].min()


def test_a_shaped_input_is_laid_out_by_its_data():
    builder = AscGraphBuilder().loops([2, 3]).data("x", 0, shape=[2, 3], strides=[1, 2]).load("load", "x")
    result = run(finished(builder, "load"), {}, {"x": np.asfortranarray(np.arange(6).reshape(2, 3))})
    assert (result.inputs["in0"].tolist(), result.outputs["out0"].tolist()) == ([0, 3, 1, 4, 2, 5], [0, 1, 2, 3, 4, 5])


@pytest.mark.parametrize(
    ("dtype", "inputs", "words"),
    [
        ("float32", {"in0": np.zeros((3, 2)), "in1": np.zeros(6)}, r"in0 is \[3, 2\], but x0 is \[2, 3\]"),
        ("float32", {"in0": np.zeros(7), "in1": np.zeros(6)}, r"in0 is \[7\]"),
        ("float32", {"in0": np.zeros(6)}, "No array is given for in1"),
        ("float32", {"z": np.zeros(6)}, "no input called z"),
        ("float32", {"in0": np.zeros(6), "x0": np.zeros(6)}, "Two arrays"),
        ("float32", {"in0": b"12345", "in1": b""}, "5 bytes"),
        ("float32", {"in0": np.array(["a"] * 6), "in1": b""}, "Save it as numbers"),
        ("bfloat16", {"in0": np.zeros(6, np.uint16), "in1": b""}, "Save it as numbers"),
        ("int32", {"in0": np.full(6, 0.5), "in1": b""}, "cannot hold"),
        ("uint8", {"in0": np.full(6, -1), "in1": b""}, "cannot hold"),
        ("float16", {"in0": np.full(6, 1e6), "in1": b""}, "cannot hold"),
    ],
)
def test_inputs_that_do_not_fit(dtype, inputs, words):
    with pytest.raises(InputError, match=words):
        run(finished(loaded([2, 3], dtype, dtype).add("add", "l0", "l1"), "add"), {}, inputs)


def test_a_short_input_is_never_read_past_its_end():
    assert codes(run(softmax([2, 3]), {}, {"in0": np.zeros(5)})) == [("out-of-bounds", "l0")]


@pytest.mark.parametrize(
    "array",
    [np.arange(3).astype(">f4"), np.arange(3).astype(ml_dtypes.bfloat16).view("V2"), np.arange(6)[::2] / 2],
)
def test_inputs_as_numpy_saves_them(array):
    assert run(finished(loaded([3], "bfloat16"), "l0"), {}, {"arr_0": array}).outputs["out0"].tolist() == [0, 1, 2]


def test_equivalent_graphs_agree_and_others_do_not():
    single = finished(loaded(["s0", "s1"]).op("Softmax", "it", ["l0"]), "it")
    sizes = {"s0": 4, "s1": 3000}
    assert compare_values(softmax(), single, sizes).agrees
    assert compare_values(softmax(), softmax(dtype="float16"), {"s0": 4, "s1": 30}).agrees
    (output,) = compare_values(softmax(), changed(softmax(), "exp", op="Exp2"), sizes).outputs
    assert not output.agrees and output.differing > 10_000 and output.max_abs_error < 1e-3


def test_outputs_that_only_one_graph_has_or_that_differ_in_length():
    comparison = compare_values(finished(loaded([2]), "l0"), finished(loaded([3]), "l0", "l0"))
    assert [(output.agrees, output.lengths) for output in comparison.outputs] == [(False, (2, 3)), (False, (None, 3))]


def test_inspection_finds_where_inf_and_nan_begin():
    builder = loaded([2, 2], "float16").exp("exp", "l0").abs("abs", "exp").sub("sub", "abs", "abs")
    inspection = inspected(finished(builder, "sub"), in0=np.array([0, 1, 20, 0]))
    exp, sub = (inspection.rows[index] for index in inspection.origins)
    assert (exp.label, sub.label) == ("exp", "sub")
    assert exp.sheet.summary == (1, float(np.float16(np.e)), 0, 1, 2)
    assert exp.sheet.deviation.absolute == np.inf


def test_inspection_measures_the_distance_from_float64():
    builder = loaded([1], "float16", "float16").add("add", "l0", "l1")
    rows = inspected(finished(builder, "add"), in0=np.array([2048.0]), in1=np.array([1.0])).rows
    distances = {row.label: row.sheet.deviation.absolute for row in rows}
    assert distances == {"x0": 0, "l0": 0, "x1": 0, "l1": 0, "add": 1, "store0": 1, "y0": 1}


def test_a_buffer_is_shown_in_memory_order():
    document = loaded([2, 2]).store("store", "l0", [2, 2], [3, 1]).output("y", "store").build()
    sheet = inspected(document, in0=np.arange(1, 5)).rows[-1].sheet
    assert [[sheet.element(row, column) for column in range(3)] for row in range(2)] == [[1, 2, 0], [3, 4, None]]
    assert sheet.overview(8)[1].tolist() == [[True, True, False]] * 2


def test_slow_libraries_wait_until_they_are_needed():
    code = (
        "import sys, ascmodel.execution.cost, ascmodel.execution.sizes; assert 'numpy' not in sys.modules;"
        "import ascmodel.execution.run.golden; assert not {'scipy', 'ml_dtypes'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
