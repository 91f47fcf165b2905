"""Scripts that the toolchain and PyTorch's backend wrote open as the graphs that the toolchain makes of them."""

import json
from functools import cache

import pytest

from ascmodel.document.edits.axes import resize_axis
from ascmodel.findings import Severity
from ascmodel.formats.dispatch import load
from ascmodel.formats.python_reader import is_script, read
from ascmodel.ir.dtypes import parse_dtype
from ascmodel.ops.catalogue import spec_of
from ascmodel.symbols import Expr, as_expr, parse_wire
from tests.conformance.data import CONFORMANCE
from tests.model.formats.source.comparing import ours, row

INDUCTOR, GRAPHS = CONFORMANCE / "inductor", CONFORMANCE / "graphs"


def json_of(path):
    return json.loads(path.read_text(encoding="utf-8"))


CASES = {case["case"]: case for case in json_of(INDUCTOR / "index.json")["cases"]}
DUMPED = sorted(str(path.parent.relative_to(GRAPHS)) for path in GRAPHS.glob("*/*/graph.py"))

# The dumper's script says less than the graph, or something else.
NOT_IN_THE_SCRIPT = {
    "own/loops_twice": {"loops", "views"},  # two axes are called z0, and so share a variable
    "share/CompareFusedGraph_0": {"inputs"},  # it prints no name for an input that comes later
    "upstream/optimize_st__ScalarBroadcastOptimization_Same_Input": {"views"},  # symbols called 4, 5 and 6
}


@cache
def inductor(case, platform=None):
    text = (INDUCTOR / case / "asc_graph.py").read_text(encoding="utf-8")
    assert is_script(text)
    return read(text + (f'\nascir.utils.set_platform("{platform}", 48, 245760)\n' if platform else ""))


@pytest.mark.parametrize("case", CASES)
def test_an_inductor_script_opens_with_its_outer_graph_last(case):
    *inner, outer = inductor(case).graphs
    assert len(inner) == CASES[case]["graphs"]
    assert sum(len(graph.nodes) for graph in inner) == CASES[case]["nodes"]
    assert outer.header.fused
    assert sorted(node.inner for node in outer.nodes.values() if node.op == "AscBackend") == list(range(len(inner)))


@pytest.mark.parametrize(("case", "platform"), [(case, each) for case in CASES for each in CASES[case]["accepted_on"]])
def test_an_inductor_script_agrees_with_the_toolchain(case, platform):
    document = inductor(case, "3510" if platform == "3510" else None)
    for index, expected in enumerate(json_of(INDUCTOR / case / "expected.json")["graphs"]):
        header = document.graphs[index].header
        assert (header.name, [size.wire for size in header.size_vars]) == (expected["name"], expected["sizes"])
        assert [{"name": axis.name, "id": axis.id, "size": axis.size.wire} for axis in header.axes] == expected["axes"]
        nodes = ours(document, index)
        assert list(nodes) == [node["name"] for node in expected["nodes"]]
        for node, wanted in zip(nodes.values(), expected["nodes"], strict=True):
            [(dtype, axes, repeats, strides)] = node["views"]
            assert dtype == parse_dtype(wanted.get(f"dtype_on_{platform}", wanted["dtype"]))
            assert (node["op"], [f"{name}.y" for name, _ in node["inputs"]]) == (wanted["type"], wanted["inputs"])
            assert {k: v.wire if isinstance(v, Expr) else v for k, v in node["attrs"].items()} == wanted["attrs"]
            assert list(map(header.axis_name, axes)) == wanted["axis"]
            assert [repeats, strides] == [list(map(parse_wire, wanted[key])) for key in ("repeats", "strides")]
            if spec_of(node["op"]).group != "buffer":  # the listing leaves out a buffer's loops
                assert list(map(header.axis_name, node["loops"])) == wanted["sched_axis"]


@pytest.mark.parametrize("case", [case for case in CASES if CASES[case]["check"] in ("agrees", "program_agrees")])
def test_a_sound_inductor_graph_raises_no_alarm_and_needs_no_pins(case):
    document = inductor(case)
    found_in_graphs = (found for index in range(len(document.graphs)) for found in document.analysis(index).findings())
    findings = [*document.notices, *found_in_graphs]
    alarms = {(found.code, found.severity) for found in findings if found.severity is not Severity.INFO}
    # The backend prints s // 2 as s / 2, which is right only for an even s.
    assert alarms <= {(code, Severity.WARNING) for code in ("fractional-size", "script-fails", "script-mended")}
    pinned = [node.op for graph in document.graphs[:-1] for node in graph.nodes.values() if node.is_pinned]
    assert set(pinned) <= {"Cast"}  # of a slice, whose strides it does not keep


def test_outer_buffers_have_the_dtypes_of_their_inner_counterparts():
    document = inductor("multigraph/rms_norm_fp16_static")
    outer = ours(document, len(document.graphs) - 1)
    assert {node["views"][0][0] for node in outer.values() if node["op"] != "AscBackend"} == {parse_dtype("f16")}


@pytest.mark.parametrize("case", ["lowered/layer_norm_static", "lowered/layer_norm_batch"])
def test_resizing_a_layer_norm_takes_its_divisor_along(case):
    document = load(INDUCTOR / case / "asc_graph.py")
    graph = document.graphs[0]
    old = graph.header.size(1)
    document.apply(resize_axis(document.analysis(), 1, as_expr(768)))
    assert all(old not in [*view[2], *view[3]] for node in ours(document).values() for view in node["views"])
    assert (document.findings(), ours(document)["graph_hint/scalar"]["attrs"]) == ([], {"value": "768.0"})


def dumped_row(node):
    """What the dumper's script holds of a node."""
    attrs = {
        name: parse_wire(value["expression"]) if isinstance(value, dict) else value
        for name, value in node["ir_attrs"].items()
        if not isinstance(value, bool | list)
    }
    views = (
        (parse_dtype(each["dtype"]), each["axis"], *([*map(parse_wire, each[key])] for key in ("repeats", "strides")))
        if each["axis"]
        else (parse_dtype(each["dtype"]), [], [], [])
        for each in node["outputs"]
    )
    inputs = ((each["src"], each["port"]) for each in node["inputs"] if each["src"])
    attrs = {name: pytest.approx(value, abs=1e-6) if type(value) is float else value for name, value in attrs.items()}
    return row(node["type"], inputs, attrs, node["sched_axis"], views)


@pytest.mark.parametrize("case", DUMPED)
def test_a_dumped_script_agrees_with_the_graph_that_was_dumped(case):
    expected = json_of(GRAPHS / case / "expected.json")
    wanted = {node["name"]: dumped_row(node) for node in expected["nodes"]}
    for path in GRAPHS.glob(f"{case}/graph*.py"):
        document = load(path)
        [graph] = document.graphs
        assert graph.name == expected["name"]
        assert [(a.name, a.size.wire) for a in graph.header.axes] == [(a["name"], a["size"]) for a in expected["axes"]]
        nodes = ours(document)
        assert list(nodes) == list(wanted)
        differing = {field for name in nodes for field in nodes[name] if nodes[name][field] != wanted[name][field]}
        assert differing == NOT_IN_THE_SCRIPT.get(case, set())


@pytest.mark.parametrize("path", sorted(CONFORMANCE.glob("dumps/*/input.py")), ids=lambda path: path.parent.name)
def test_a_hand_written_script_builds_what_the_toolchain_dumped_of_it(path):
    document = load(path)
    assert document.notices == []
    assert all(graph.nodes for graph in document.graphs)
    for dumped in map(load, path.parent.rglob("py_code_*.py")):
        assert dumped.graphs[0].nodes
        if len(document.graphs) == 1:  # the compiler has since inlined or linked inner graphs
            assert ours(dumped) == ours(document)
