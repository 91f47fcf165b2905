from ascmodel import AscGraphBuilder, Document
from ascmodel.formats import ascg
from ascmodel.ir.document_edit import DocumentDraft
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node


def body(name):
    builder = AscGraphBuilder(name).loops([4]).data("x").load("ld", "x").store("st", "ld").output("y", "st")
    return builder.build().graphs[0]


def test_graphs_are_changed_added_and_removed_in_one_step_and_back():
    wrappers = {key: Node(f"w{key}", "AscBackend", inner=key) for key in range(3)}
    document = Document([body("a"), body("b"), body("c"), Graph(Header("outer", fused=True), wrappers)])
    before = ascg.write(document)
    draft = DocumentDraft(document.graphs)
    draft.remove(0)
    draft[3].remove({0})
    draft[1].update(0, name="renamed")
    draft.replace(2, body("other"))
    draft[3].add(Node("w3", "AscBackend", inner=draft.add(body("new"))))
    draft.sections["soc"] = "v2"

    undo, touched = document.change(draft.edit("All at once"))
    after = ascg.write(document)
    wrapped = [document.graphs[node.inner].name for _, node in document.graphs[2].ordered()]
    assert (wrapped, document.soc) == (["b", "other", "new"], "v2")
    assert document.analysis(0).graph.nodes[0].name == "renamed" and 0 in touched[0]

    redo, _ = document.change(undo)
    assert ascg.write(document) == before
    document.change(redo)
    assert ascg.write(document) == after


def test_a_draft_that_changes_nothing_gives_no_edit():
    draft = DocumentDraft([body("a")])
    draft[0].update(0, name="x")
    assert not draft.edit("Nothing")
