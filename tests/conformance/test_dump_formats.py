import json
import re

import pytest

from ascmodel import InputError, load, loads
from ascmodel.formats.dispatch import dumps
from ascmodel.formats.graphdef.listing import listing
from tests.conformance.data import CONFORMANCE

DUMPS = CONFORMANCE / "dumps"
FORMS = ("view.txt", "view_verbose.txt", "debug_hint.txt", "debug_impl.txt", "ge_onnx.pbtxt")
FOLDERS = sorted(path.parent for path in CONFORMANCE.glob("graphs/*/*/expected.json"))


def held(graph, form, truth):
    """A listing without what the form does not hold."""
    graph = json.loads(json.dumps(graph))
    del graph["tiling_key"]  # No text dump states it.
    if form == "ge_onnx.pbtxt":  # It has neither an axis table nor size variables.
        return {**graph, "axes": None, "size_vars": None}
    for axis in graph["axes"]:
        del axis["align"]  # Not printed. Nor is the partner, which is found again only on split axes.
        axis["split_pair_other_id"] *= axis["type"] != 0
    for node, true_node in zip(graph["nodes"], truth["nodes"], strict=True):
        del node["api"]  # Not printed.
        if form.startswith("debug") and true_node["api"]["type"] == 0:
            del node["sched_axis"]  # Short text omits the loops of a node whose api type is "buffer".
        if form == "debug_hint.txt":
            del node["loop_axis"]  # Printed only in the verbose form.
    return graph


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: f"{folder.parent.name}/{folder.name}")
def test_each_form_agrees_in_all_that_it_holds(folder):
    expected = json.loads((folder / "expected.json").read_text())
    for path in filter(lambda path: path.exists(), map(folder.joinpath, FORMS)):
        assert held(listing(load(path).analysis()), path.name, expected) == held(expected, path.name, expected), path


@pytest.mark.parametrize("folder", sorted(DUMPS.iterdir()), ids=lambda folder: folder.name)
def test_every_dump_opens(folder):
    for path in folder.rglob("*txt"):
        if path.name.startswith("ge_readable"):
            with pytest.raises(InputError, match="ge_proto"):
                load(path)
            continue
        document = load(path)
        graph = document.graphs[0]
        assert graph.nodes, path
        if not folder.name.startswith("failing"):  # There a file holds the graph as it was at the failure.
            scheduled = any(
                stage in path.name for stage in ("DoTiling", "BeforePartition", "AfterOptimize", "Subgraph")
            )
            assert graph.header.graph_type == scheduled, path
        if "softmax" in path.name:
            # Its row length is symbolic, and v2 may cut the rows of a Softmax that it makes from single ops.
            assert {each.code for each in document.findings() if each.severity != "info"} <= {"compile-softmax-tiles"}


@pytest.mark.parametrize("name", ["hint", "wide", "fused_ascgraph", "fused_backend"])
def test_ge_proto_agrees_with_onnx(name):
    proto, onnx = (load(next((DUMPS / "utils_dump" / name).glob(f"ge_{form}_*"))) for form in ("proto", "onnx"))
    assert listing(proto.analysis())["nodes"] == [
        {**node, **({"inner": twin.inner} if twin.inner else {})}
        for node, twin in zip(listing(onnx.analysis())["nodes"], proto.graphs[0].nodes.values(), strict=True)
    ]
    assert proto.graphs[0].header.fused == name.startswith("fused")
    assert len(proto.graphs) == (3 if name == "fused_ascgraph" else 1)


def test_a_vector_function_leads_to_its_body():
    (path,) = (path for path in DUMPS.glob("inserted_v2/**/*.pbtxt") if '"subgraph"' in path.read_text())
    graph, body = load(path).graphs
    assert [node.op for node in graph.nodes.values() if node.inner == 1] == ["VectorFunc"]
    assert "Sqrt" in [node.op for node in body.nodes.values()]


@pytest.mark.parametrize("folder", sorted(CONFORMANCE.glob("graphs/scheduled/*")), ids=lambda folder: folder.name)
def test_a_dumped_schedule_is_exported_as_the_toolchain_has_it(folder):
    exported = loads(dumps(load(folder / "view_verbose.txt"), ".pbtxt")[0])
    pairs = zip(exported.graphs[0].nodes.values(), load(folder / "graph.pbtxt").graphs[0].nodes.values(), strict=True)
    for ours, theirs in pairs:
        assert ours.kept.keys() - theirs.kept.keys() <= {"outputs.0.mem.reuse_id"}  # AscGraphDef drops it.
        assert {path: ours.kept.get(path) for path in printed(theirs)} == printed(theirs)


def printed(node):
    """A dump has no api, no memory of a temporary buffer, and no queue fields outside a queue."""
    unprinted = r"api\.|tmp_buffers\.\d+\.mem" + ("" if "outputs.0.que.id" in node.kept else r"|outputs\.0\.que")
    return {path: value for path, value in node.kept.items() if not re.match(unprinted, path)}
