import pytest
from msgspec.structs import replace

from ascmodel import AscGraphBuilder
from ascmodel.execution.cost import cost_of, sweep
from ascmodel.execution.program import program_of
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.ops.family import KnownFamily
from tests.model.execution.graphs import finished, fused, loaded, softmax


def totals(document, **sizes):
    return {key: measure.at(sizes) for key, measure in cost_of(program_of(document)).totals.items()}


def test_softmax():
    whole, column = 4 * 2 * 8, 4 * 2
    # As kernels: Max, Sub, Exp, Sum and Div read 5 and write 3 whole tensors, and read and write 2 columns.
    assert totals(softmax(), s0=2, s1=8) == {
        "bytes_read": whole,
        "bytes_written": whole,
        "operations": 5 * 16,
        "operations_per_byte": 80 / 128,
        "peak_live_bytes": 3 * whole,
        "fusion_saves_bytes": (5 + 3 - 2) * whole + 4 * column,
        "strided_loads": 0,
        "unaligned_loads": 0,
    }


def test_without_sizes_there_are_formulas_only():
    read = cost_of(program_of(softmax(dtype="float16"))).totals["bytes_read"]
    assert (read.text, read.at({})) == ("2*s0*s1", None)


def test_repeated_elements_are_read_once_and_dead_nodes_not_at_all():
    builder = AscGraphBuilder().loops([4, 8]).data("x").load("row", "x", [4, 8], [0, 1]).load("dead", "x")
    assert totals(finished(builder, "row"))["bytes_read"] == 32


def test_a_fused_graph_counts_its_workspace():
    cost = cost_of(program_of(fused()))
    traffic = {buffer.name: (read.text, written.text) for buffer, read, written in cost.traffic}
    assert traffic == {"in0": ("4*n", "0"), "in1": ("4*n", "0"), "out0": ("0", "4*n"), "first:0": ("4*n", "4*n")}


def test_the_peak_moves_with_the_sizes():
    builder = loaded(["a"]).store("s0", "l0").output("y0", "s0").data("x1", shape=["b"]).load("l1", "x1")
    document = builder.store("s1", "l1").output("y1", "s1").build()
    assert [totals(document, a=a, b=5)["peak_live_bytes"] for a in (2, 9)] == [20, 36]


@pytest.mark.parametrize(
    ("shape", "strides", "offset", "codes"),
    [
        ([4, 8], [16, 1], 8, []),
        ([1, 7], [0, 1], 0, []),
        ([4, 8], [1, 8], 0, ["strided-load"]),
        ([4, 7], [8, 1], 0, ["unaligned-load"]),
        ([4, 8], [9, 1], 0, ["unaligned-load"]),
        ([4, 8], [8, 1], 1, ["unaligned-load"]),
    ],
)
def test_slow_loads(shape, strides, offset, codes):
    builder = AscGraphBuilder().loops([16, 16]).data("x").load("load", "x", shape, strides, offset)
    assert [found.code for _, found in cost_of(program_of(finished(builder, "load"))).findings({})] == codes


def test_a_sweep_shows_alignment_coming_and_going():
    unaligned = cost_of(program_of(softmax())).totals["unaligned_loads"]
    assert [size for size, count in sweep(unaligned, {"s0": 2}, "s1", 20).items() if not count] == [1, 8, 16]


@pytest.mark.parametrize(("transposed", "shape"), [(0, [2, 3]), (1, [3, 2])])
def test_a_matmul_does_two_operations_for_each_product(transposed, shape):
    builder = AscGraphBuilder().loops([2, 3, 5])
    builder.data("a", axes=[1, 0] if transposed else [0, 1], shape=shape).data("b", axes=[1, 2], shape=[3, 5])
    builder.load("la", "a").load("lb", "b").op("MatMul", "it", ["la", "lb"], attrs={"transpose_x1": transposed})
    assert totals(finished(builder, "it"))["operations"] == 2 * 2 * 3 * 5


def codes(document):
    return [found.code for _, found in cost_of(program_of(document)).findings({})]


def test_a_family_without_a_cost_is_reported(monkeypatch):
    class Novel(KnownFamily):
        pass

    monkeypatch.setitem(CATALOGUE, "Exp", replace(CATALOGUE["Exp"], family=Novel()))
    assert codes(finished(loaded([8]).exp("it", "l0"), "it")) == ["cost-unknown"]


def test_counts_of_an_unfinished_or_wrong_graph_come_with_a_warning():
    assert codes(loaded([8]).exp("it", "l0").build()) == ["cost-empty"]
    assert codes(finished(loaded([8], "float32", "float16").add("it", "l0", "l1"), "it")) == ["cost-unreliable"]
