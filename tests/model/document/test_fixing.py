from ascmodel import AscGraphBuilder
from ascmodel.document.fixing import fix_all
from ascmodel.formats import ascg
from ascmodel.layout.layers import missing_positions
from tests.model.document.kernels import alarms


def test_fix_all_is_one_edit_that_also_takes_the_findings_that_it_uncovers():
    builder = AscGraphBuilder().loops([4, 8]).data("x").sum("total", "x", [1]).sub("centred", "x", "total")
    document = builder.output("y", "centred").build()
    before = ascg.write(document)
    edit, fixed = fix_all(document)
    assert ascg.write(document) == before
    assert {"missing-load", "missing-broadcast", "missing-store"} <= {found.code for found in fixed}

    undo, _ = document.change(edit)
    assert document.findings() == []
    assert document.graphs[0].new_id() not in document.graphs[0].nodes
    document.change(undo)
    assert ascg.write(document) == before


def test_many_fixes_leave_each_node_a_place_below_its_inputs():
    builder = AscGraphBuilder().loops([8, 16]).data("x").load("v0", "x")
    for n in range(120):
        builder.data(f"d{n}", dtype="float16", shape=[1, 16]).load(f"l{n}", f"d{n}").add(f"v{n + 1}", f"v{n}", f"l{n}")
    document = builder.store("store", "v120").output("y", "store").build()
    graph = document.graphs[0]
    graph.positions.update(missing_positions(graph))
    document.change(fix_all(document).edit)
    assert not alarms(document)
    assert len(set(graph.positions.values())) == len(graph.nodes) == len({node.name for node in graph.nodes.values()})
    heights = {key: y for key, (_, y) in graph.positions.items()}
    assert all(heights[source.node] < heights[key] for key, node in graph.nodes.items() for source in node.inputs)
