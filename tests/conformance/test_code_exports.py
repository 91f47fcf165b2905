"""Every real graph, exported as code, runs on a model of the toolchain and gives that graph again."""

import json
from functools import cache

import pytest

from ascmodel.errors import InputError
from ascmodel.formats import cpp_writer, python_reader, python_writer
from ascmodel.formats.dispatch import load
from ascmodel.ir.dtypes import parse_dtype
from ascmodel.ops.catalogue import spec_of
from ascmodel.symbols import Kind, parse_wire
from ascmodel.symbols.expr import leaf
from tests.conformance.data import CONFORMANCE
from tests.model.formats.source.builder_model import Builder, run_cpp
from tests.model.formats.source.comparing import assert_chain_agrees, axes_of, from_binding, ours
from tests.model.formats.source.strict_binding import run_python

GRAPHS, INDUCTOR = CONFORMANCE / "graphs", CONFORMANCE / "inductor"
CASES = sorted(str(path.parent.relative_to(GRAPHS)) for path in GRAPHS.glob("*/*/graph.pbtxt"))
RECORDED = sorted(str(path.parent.relative_to(GRAPHS)) for path in GRAPHS.glob("*/*/calls.json"))
SCRIPTS = sorted(str(path.parent.relative_to(INDUCTOR)) for path in INDUCTOR.glob("*/*/asc_graph.py"))

NUMBERS_AS_SYMBOLS = "upstream/optimize_st__ScalarBroadcastOptimization_Same_Input"
NOT_IN_PYTHON = {
    "own/workspace": "joins its graph through its input",
    "scheduled/workspace__r0_g0_i0": "joins its graph through its input",
    "share/BF16NddmaAddFusedGraph": "no class for Nddma",
    NUMBERS_AS_SYMBOLS: "cannot be written",
}
NOT_IN_CPP = {
    "own/duplicate_names": "a name of its own",
    "share/FrexpStoreFusedGraph": "no call for Frexp",
    NUMBERS_AS_SYMBOLS: "cannot be written",
}
SIZE_KEYS = ("sizes", "size", "shape", "strides", "offset", "repeats", "output_shape", "output_strides")


@cache
def opened(case):
    return load(GRAPHS / case / "graph.pbtxt")


def argument(key, value):
    if isinstance(value, list):
        return [argument(key, item) for item in value]
    if isinstance(value, dict):
        if "is_symbol" in value:
            return leaf(Kind.SYMBOL, value["str"])
        return [argument(*pair) for pair in value.items()]
    return parse_dtype(value) if key == "dtype" else parse_wire(str(value)) if key in SIZE_KEYS else value


@pytest.mark.parametrize("case", RECORDED)
def test_the_model_of_the_builder_does_what_the_real_one_did(case):
    recorded, expected = (json.loads((GRAPHS / case / name).read_bytes()) for name in ("calls.json", "expected.json"))
    builder = Builder(recorded["name"])
    for call in recorded["calls"]:
        arguments = [argument(*pair) for pair in call["args"].items()]
        getattr(builder, call["method"])(*([call["op"]] if "op" in call else []), *arguments)
    builder.Build()
    assert [(name, size.wire) for name, size in builder.axes] == [(a["name"], a["size"]) for a in expected["axes"]]
    for node, wanted in zip(builder.nodes, expected["nodes"], strict=True):
        assert (node.name, node.type, node.loops) == (wanted["name"], wanted["type"], wanted["sched_axis"])
        assert node.inputs[: len(wanted["inputs"])] == [(i["src"], i["port"]) for i in wanted["inputs"] if i["src"]]
        assert {k: {"expression": v.wire} if k == "offset" else v for k, v in node.attrs.items()} == wanted["ir_attrs"]
        assert [
            (each.dtype, each.axis, [size.wire for size in each.repeats], [size.wire for size in each.strides])
            for each in node.outputs
        ] == [
            (parse_dtype(each["dtype"]), each["axis"], each["repeats"], each["strides"]) for each in wanted["outputs"]
        ]


@pytest.mark.parametrize("case", [case for case in CASES if case not in NOT_IN_PYTHON])
def test_the_python_export_runs_and_reads_back(case):
    document = opened(case)
    text, findings = python_writer.write(document, 0)
    wanted = ours(document)
    for finding in findings:
        if finding.code == "attribute-lost":
            node = wanted[finding.place.node]
            node["attrs"] = {k: v for k, v in node["attrs"].items() if k in spec_of(node["op"]).python_attrs}
    for node in (node for node in wanted.values() if node["op"] == "Gather"):
        node["attrs"].setdefault("negative_index_support", False)
    again = python_reader.read(text)
    assert (again.graphs[0].name, axes_of(again.graphs[0])) == (document.graphs[0].name, axes_of(document.graphs[0]))
    assert ours(again) == wanted
    built = from_binding(run_python(text))
    if "def Ceiling" in text:  # written with Floor, which is all that the binding has
        assert built.keys() == wanted.keys()
    else:
        assert built == wanted


@pytest.mark.parametrize("case", [case for case in CASES if case not in NOT_IN_CPP])
def test_the_cpp_export_gives_our_views(case):
    assert_chain_agrees(run_cpp(cpp_writer.write(opened(case), 0)[0]), opened(case))


@pytest.mark.parametrize(
    ("writer", "case", "reason"),
    [(python_writer, *pair) for pair in NOT_IN_PYTHON.items()] + [(cpp_writer, *pair) for pair in NOT_IN_CPP.items()],
)
def test_what_cannot_be_said_is_refused_by_name(writer, case, reason):
    with pytest.raises(InputError, match=f"^Node .*{reason}"):
        writer.write(opened(case), 0)


@pytest.mark.parametrize("case", SCRIPTS)
def test_an_inductor_script_survives_both_exports(case):
    document = load(INDUCTOR / case / "asc_graph.py")
    text, findings = python_writer.write(document, 0)
    again = python_reader.read(text)
    for index, graph in enumerate(document.graphs):
        assert (again.graphs[index].header, ours(again, index)) == (graph.header, ours(document, index))
    if {finding.code for finding in findings} != {"op-unknown"}:
        assert findings == []
        assert {op.name for op in run_python(text).nodes} == ours(document, len(document.graphs) - 1).keys()
        for index in range(len(document.graphs) - 1):
            assert_chain_agrees(run_cpp(cpp_writer.write(document, index)[0]), document, index)
