"""The toolchain's dump folders open, its stages differ as they should, and its formats agree with each other."""

import pytest

from ascmodel import load
from ascmodel.diff import compare_documents
from ascmodel.diff.union import Union
from ascmodel.formats.dump_folder import read_folder
from ascmodel.ir.graph import ROW
from tests.conformance.data import CONFORMANCE

DUMPS, GRAPHS = CONFORMANCE / "dumps", CONFORMANCE / "graphs"
FORMS = ("graph.py", "view.txt", "view_verbose.txt", "debug_hint.txt", "debug_impl.txt", "ge_onnx.pbtxt")
AMBIGUOUS_SCRIPTS = {"duplicate_names": "two nodes share a name", "loops_twice": "two axes share a variable"}


def compared(old, new):
    return compare_documents(load(old), load(new))


def listed(comparison):
    return [entry for diff in comparison.diffs for entry in diff.entries()]


@pytest.mark.parametrize("folder", sorted(DUMPS.iterdir()), ids=lambda path: path.name)
def test_every_stage_opens_and_its_two_forms_agree(folder):
    stages = read_folder(folder).stages()
    present = {path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("ge_readable")}
    assert {file for stage in stages for file in stage.files} == present
    for stage in stages:
        assert stage.load().graphs[0].nodes
        if len(stage.files) > 1:
            assert not listed(compared(*stage.files)), stage


def test_each_stage_shows_exactly_the_nodes_that_it_inserted():
    inserted, memory = {}, {}
    for stage in read_folder(DUMPS / "inserted_v2").stages():
        if stage.before:
            (diff,) = compared(stage.before.files[0], stage.files[0]).diffs
            if diff.added:
                inserted[stage.name] = {diff.new.graph.nodes[node_id].name for node_id in diff.added}
            graph = Union(diff, memory).graphs[0]
            rows = sorted({y for _, y in graph.positions.values()})
            assert rows[-1] - rows[0] == ROW * (len(rows) - 1)
    assert inserted == {
        "AfterDtypeConsistency": {"load_cast_to_exp", "sqrt_cast_to_store0"},
        "AfterGraphPass": {"scalar_broadcast_store1"},
        "AutoFuseAfterOptimize": {"inserted_0_B0Y0_S0G0C0_VfNode_0"},
    }


@pytest.mark.parametrize("kind", ["own", "axes", "scheduled"])
def test_a_graph_equals_itself_in_every_format(kind):
    for reference in sorted((GRAPHS / kind).glob("*/graph.pbtxt")):
        for path in filter(lambda path: path.exists(), (reference.parent / form for form in FORMS)):
            if path.suffix != ".py" or path.parent.name not in AMBIGUOUS_SCRIPTS:
                assert not listed(compared(reference, path)), path
