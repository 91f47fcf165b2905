"""Replaying upstream's builder calls gives upstream's graph, except where its builder is silently wrong."""

import json
import re

import pytest

from ascmodel import AscGraphBuilder, InputError
from ascmodel.ir.dtypes import enum_name
from tests.conformance.data import CONFORMANCE

GRAPHS = CONFORMANCE / "graphs"
CASES = sorted(str(path.parent.relative_to(GRAPHS)) for path in GRAPHS.glob("*/*/calls.json"))

# The numbers are those of the silent faults in docs/library.md.
REFUSED = {
    "own/broadcast_overloads": ("b2", 5),
    "own/concat_dim_edges": ("c2", 7),
    "own/duplicate_names": ("n", 11),
    "own/generic_op": ("nofollow", 8),
    "own/reduce_variants": ("oob", 5),
    "own/transpose_bad_axes": ("t", 5),
    "upstream/test_concat_schedule_case_generator__BackwardFusionAndRecompute": ("brc0", 5),
}
DIFFERENT = {
    "own/data_overloads": {"lb": 3, "lc": 3},
    "own/direct_from_data": {"sum": 8},
    "own/extra_axis_first": {"g": 2},
    "own/gather_extra_axes": {"g": 2},
    "own/load_store_overloads": {"t3": 9},
    "own/scalars": {"left": 8},
    "own/select": {"s_named": 8},
    "own/transpose_twice": {"t1": 4},
    "upstream/buf_que_reuse_st__CreatBrcCascadeGraph": {"gt": 8},
    "upstream/concat_backend_generate__CreateOneAxisConcatAscGraph": {"concat": 7},
    "upstream/optimize_st__EliminateSizeVar": {"concat": 7},
    "upstream/optimize_st__ScalarBroadcastOptimization_Add_Le_Common_Scalar_Failed": {"le": 8},
    "upstream/optimize_st__ScalarBroadcastOptimization_Add_Ne_Common_Scalar_Success": {"ne": 8},
    "upstream/optimize_st__ScalarBroadcastOptimization_Same_Input": {"data": 12, "brc3": 12},
    "upstream/optimize_st__ScalarBroadcastOptimization_Select_2S_3S_Success": {"ne": 8},
    "upstream/optimize_st__TestVecoutNotReusable": {"concat": 7},
    "upstream/optimize_st_v2__NddmaCaseTranspose021OutputWithSingleRef": {"store": 9},
    "upstream/test_buf_que_allocator__test_shorten_vecin_lifecycle_with_sorting": {"cat": 7},
    "upstream/test_concat_schedule_case_generator__ConcatWithScalarDataInput": {"concat0": 7},
    "upstream/test_improve_precision__ScalarFp16Promoted_DownstreamAllFp32": {"mul0": 8},
    "upstream/test_reduce__ConstructNormStruct3ElemwiseReducePostMulInputV2": {"add": 8},
}


def as_text(value):
    return value["str"] if "is_symbol" in value else value


def replay(case):
    recorded = json.loads((GRAPHS / case / "calls.json").read_text(encoding="utf-8"), object_hook=as_text)
    builder = AscGraphBuilder(recorded["name"])
    for call in recorded["calls"]:
        method = getattr(builder, re.sub(r"(?<=.)([A-Z])", r"_\1", call["method"]).lower())
        method(*([call["op"]] if "op" in call else []), **call["args"])
    return builder.build().analysis()


def listing(analysis, node_id):
    graph = analysis.graph
    node = graph.nodes[node_id]
    views = analysis.views(node_id)
    return {
        "type": node.op,
        "inputs": [source and (graph.nodes[source.node].name, source.port) for source in node.inputs],
        "attrs": {key: {"expression": v.wire} if key == "offset" else v for key, v in analysis.attrs(node_id).items()},
        "loops": list(node.loops or graph.header.loops),
        "dtype": [enum_name(view.dtype) for view in views],
        "view": [(list(v.axes), [r.wire for r in v.repeats], [s.wire for s in v.strides]) for v in views],
    }


def upstream_listing(node):
    return {
        "type": node["type"],
        "inputs": [source["src"] and (source["src"], source["port"]) for source in node["inputs"]],
        "attrs": node["ir_attrs"],
        "loops": node["sched_axis"],
        "dtype": [output["dtype"] for output in node["outputs"]],
        "view": [(output["axis"], output["repeats"], output["strides"]) for output in node["outputs"]],
    }


def first_differences(case):
    """The nodes that differ although all that feeds them agrees. The view of an Output or Workspace aside: fault 1."""
    analysis = replay(case)
    expected = json.loads((GRAPHS / case / "expected.json").read_text(encoding="utf-8"))
    assert [axis.size.wire for axis in analysis.graph.header.axes] == [axis["size"] for axis in expected["axes"]]
    assert sorted(node.name for node in analysis.graph.nodes.values()) == sorted(n["name"] for n in expected["nodes"])
    theirs = {node["name"]: upstream_listing(node) for node in expected["nodes"]}
    differing, first = set(), set()
    for node_id, node in analysis.graph.ordered():
        ours = listing(analysis, node_id)
        fields = [field for field in ours if ours[field] != theirs[node.name][field]]
        if fields:
            differing.add(node_id)
            inherited = analysis.wiring.producers(node_id) & differing and set(fields) <= {"dtype", "view"}
            if not inherited and not (node.op in ("Output", "Workspace") and fields == ["view"]):
                first.add(node.name)
    return first


@pytest.mark.parametrize("case", [case for case in CASES if case not in REFUSED])
def test_replay_agrees(case):
    assert first_differences(case) == DIFFERENT.get(case, {}).keys()


@pytest.mark.parametrize("case", REFUSED)
def test_a_call_that_upstream_botches_in_silence_is_refused_by_name(case):
    with pytest.raises(InputError, match=f"name='{REFUSED[case][0]}'"):
        replay(case)
