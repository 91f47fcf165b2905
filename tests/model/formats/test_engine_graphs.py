import pytest

from ascmodel import InputError, load, loads, save
from ascmodel.diff import compare_documents
from ascmodel.ir.graph import Edit
from ascmodel.storage import fragments
from tests.model.formats.dump_samples import chain, onnx

OPS = [
    ("image", "Data"),
    ("w", "Const"),
    ("conv", "Conv2D", "image:0", "w:0", "w:0", ""),
    ("slice", "Split", "", "conv:0"),
    ("step", "Assign", "w:0", "slice:0"),
    ("out", "NetOutput", "slice:0", "step:-1"),
]
DUMP = "graph {{ name: 'net' {} }}".format(
    "".join(
        f'op {{ name: "{name}" type: "{op}" {" ".join(f"input: {wire!r}" for wire in wires)} output_desc {{}} }}\n'
        for name, op, *wires in OPS
    )
)


def test_no_rule_of_asc_graphs_applies():
    document = loads(DUMP)
    assert [found.code for found in document.findings()] == ["format-lacks"]
    assert len(document.graphs[0].nodes[2].inputs) == 3 and not document.analysis().spec(2).socs


def test_control_edges_are_kept_saved_and_pasted(tmp_path):
    document = loads(DUMP)
    assert [node.precedes for node in document.graphs[0].nodes.values() if node.precedes] == [(5,)]
    save(document, tmp_path / "a.ascg")
    assert load(tmp_path / "a.ascg") == document and load(tmp_path / "a.ascg").findings() == []
    pasted = fragments.paste(document, 0, fragments.copy(document, 0, {4, 5}), (0, 0)).edit.nodes
    assert [node.precedes for node in pasted.values()] == [(max(pasted),), ()]
    document.apply(Edit("", nodes={5: None}))
    save(document, tmp_path / "a.ascg")
    assert not any(node.precedes for node in load(tmp_path / "a.ascg").graphs[0].nodes.values())


def test_a_comparison_sees_control_edges_and_says_what_it_passes_over():
    assert not compare_documents(loads(DUMP), loads(DUMP))
    (diff,) = compare_documents(loads(DUMP), loads(DUMP.replace("input: 'step:-1'", ""))).diffs
    assert [(each.node.name, *each.fields) for each in diff.entries()] == [("step", ("control edges", "out", None))]
    assert any("shapes and attributes" in each for each in diff.skipped)


def test_it_is_not_exported_as_an_asc_graph(tmp_path):
    with pytest.raises(InputError, match="graph engine"):
        save(loads(DUMP), tmp_path / "a.py")


def test_a_dump_of_an_asc_graph_is_still_checked():
    assert not loads(onnx(chain())).graphs[0].header.engine
