"""Schedules against what the real scheduler, and the toolchain's axis methods, made."""

import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from ascmodel import AscGraphBuilder, Document, InputError, load
from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.lifting import spell_out
from ascmodel.devices import device_of
from ascmodel.diff import compare_documents
from ascmodel.document.edits import scheduling
from ascmodel.document.edits.axes import resize_axis
from ascmodel.execution.run import run
from ascmodel.execution.run.equivalence import compare_values
from ascmodel.schedule.candidates import Candidate, candidates_of
from ascmodel.schedule.tiles import fits
from ascmodel.symbols import as_expr
from ascstudio.cli import main
from tests.conformance.data import CONFORMANCE

SCHEDULES = CONFORMANCE / "compile" / "schedules"
EXPECTED = json.loads((SCHEDULES / "expected.json").read_text())
SCHEDULED = sorted((CONFORMANCE / "graphs" / "scheduled").glob("*/graph.pbtxt"))


@pytest.mark.parametrize("name", EXPECTED)
def test_ub_use_is_the_toolchains(name):
    for sample in EXPECTED[name]["samples"]:
        sizes = [f"--size={symbol}={size}" for symbol, size in {**sample["sizes"], "unused": 3}.items()]
        arguments = ["schedule", str(SCHEDULES / f"{name}.txt"), "--soc", EXPECTED[name]["soc"], *sizes, "--json"]
        report = json.loads(CliRunner().invoke(main, arguments).stdout)
        assert (report["ub_bytes"], report["parts"]) == (sample["ub_bytes"], sample["parts"])


def test_the_longest_row_is_the_tiling_functions():
    candidate = Candidate(load(CONFORMANCE / "graphs/scheduled/softmax__r0_g0_i0/graph.pbtxt").analysis())
    assert [fits(candidate.ub, {"s1": row, "z0t_size": 1}, device_of("v1")) for row in (6424, 6425)] == [True, False]


BY_HAND = {
    "tile_split": [lambda a: scheduling.split_axis(a, 2)],
    "block_split": [lambda a: scheduling.split_axis(a, 0, over_cores=True)],
    "merge": [lambda a: scheduling.merge_axes(a, [0, 1])],
    "reorder": [lambda a: scheduling.reorder_loops(a, [2, 0, 1])],
    "tile_merge_block": [
        lambda a: scheduling.split_axis(a, 1),
        lambda a: scheduling.merge_axes(a, [0, 3]),
        lambda a: scheduling.split_axis(a, 5, over_cores=True),
    ],
}


@pytest.mark.parametrize("name", BY_HAND)
def test_edits_give_the_toolchains_views(name):
    builder = AscGraphBuilder(name).loops(["s0", "s1", "s2"]).data("x", 0).load("ld", "x").abs("abs", "ld")
    document = builder.store("st", "abs").output("y", "st", 0).build()
    for make in BY_HAND[name]:
        document.apply(make(document.analysis()))
    expected = load(CONFORMANCE / "graphs" / "axes" / name / "graph.pbtxt")
    assert [entry.fields for diff in compare_documents(expected, document).diffs for entry in diff.entries()] == []
    assert document.graphs[0].header.axes == expected.graphs[0].header.axes
    assert not any(node.is_pinned for node in expected.graphs[0].nodes.values()) or name == "reorder"


def stated(analysis):
    graph = analysis.graph
    strides = [analysis.kept(key).get("outputs.0.vectorized_strides", ()) for key in graph.nodes]
    views = [(*view.repeats, *view.strides) for key in graph.nodes for view in analysis.views(key)]
    return [axis.size for axis in graph.header.axes] + [size for sizes in (*views, *strides) for size in sizes]


@pytest.mark.parametrize("file", SCHEDULED, ids=lambda file: file.parent.name)
def test_tiled_views_follow_a_resize(file):
    """Resizing an axis whose size is a symbol is the same as giving the symbol that value."""
    header = load(file).graphs[0].header
    assert header.schedule
    for axis in (axis for axis in header.axes if axis.size.text in axis.size.symbols):
        document = load(file)
        before = stated(document.analysis())
        document.apply(resize_axis(document.analysis(), axis.id, as_expr(13)))
        sizes = dict.fromkeys({name for size in before for name in size.symbols}, 5)
        expected = [size.evaluate({**sizes, axis.size.text: 13}) for size in before]
        # A part of a Concat has an axis of its own in some results, beside the sum that holds its symbol.
        if not any(axis.size.text in other.size.symbols and len(other.size.terms) > 1 for other in header.axes):
            assert [size.evaluate(sizes) for size in stated(document.analysis())] == expected, axis.name


@pytest.mark.parametrize("name", ["minimal_const__r0_g0_i0", "BrcInlineFusedGraph__r0_g0_i0"])
def test_tiled_views_follow_the_resize_of_a_constant(name):
    document = load(CONFORMANCE / "graphs" / "scheduled" / name / "graph.pbtxt")
    length = run(document).outputs["out0"].size // document.graphs[0].header.size(1).integer
    document.apply(resize_axis(document.analysis(), 1, as_expr(13)))
    assert run(document).outputs["out0"].size == 13 * length


@pytest.mark.parametrize("name", ["softmax", "layer_norm", "rms_norm", "transpose_once", "concat_default"])
def test_a_whole_kernel_computes_what_its_hint_graph_does(name):
    hint = load(CONFORMANCE / "graphs" / "own" / name / "graph.pbtxt")
    scheduled = load(CONFORMANCE / "graphs" / "scheduled" / f"{name}__r0_g0_i0" / "graph.pbtxt")
    sizes = {symbol: 3 + 2 * at for at, symbol in enumerate(hint.graphs[0].header.symbols)}
    assert compare_values(hint, scheduled, sizes).agrees


@pytest.mark.parametrize(
    "stage", sorted(CONFORMANCE.glob("dumps/inserted_v2/*/*/ascgraph*S0G0C0_AutoFuseAfterOptimize*"))
)
def test_a_vector_func_runs_with_its_body(stage):
    hint = load(next(stage.parent.glob("ascgraph_*_AutoFuseBeforeOptimize*")))
    assert any(node.op == "VectorFunc" for node in load(stage).graphs[0].nodes.values())
    # The second output is another group's.
    assert compare_values(hint, load(stage), dict.fromkeys(hint.graphs[0].header.symbols, 7)).outputs[0].agrees


@pytest.mark.parametrize("file", sorted(SCHEDULES.glob("reduce_tail3*.txt")))
def test_one_phase_of_a_reduction_is_not_run(file):
    with pytest.raises(InputError, match="no whole kernel"):
        run(load(file), {"s0": 4, "s1": 4})


def test_a_stage_knows_its_siblings_and_its_device():
    document = load(next(CONFORMANCE.glob("dumps/softmax_v2/*/*/ascgraph*AutoFuseBeforeOptimize*")))
    assert [candidate.position for candidate in candidates_of(document)] == [(0, 0, 0), (0, 0, 1)]
    assert document.soc == "v2"


@pytest.mark.parametrize("name", EXPECTED)
def test_ub_use_survives_a_file_without_reuse_ids(name):
    document, (sample, *_) = load(SCHEDULES / f"{name}.txt"), EXPECTED[name]["samples"]
    nodes = document.graphs[0].nodes
    for key, node in nodes.items():
        nodes[key] = replace(node, kept={path: value for path, value in node.kept.items() if "reuse_id" not in path})
    assert Candidate(Analysis(document.graphs[0])).ub.bytes.evaluate(sample["sizes"]) == sample["ub_bytes"]


def test_a_document_with_pinned_tiles_runs_and_can_be_scheduled_further():
    """As format 1 stored a scheduled graph."""
    lifted = load(CONFORMANCE / "graphs/scheduled/softmax__r0_g0_i0/graph.pbtxt")
    pinned = Document([spell_out(lifted.analysis())])
    assert compare_values(lifted, pinned, {"s0": 3, "s1": 5}).agrees
    for document in (lifted, pinned):
        document.apply(scheduling.split_axis(document.analysis(), 3))
    assert not compare_documents(lifted, pinned)
