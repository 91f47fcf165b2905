import random
from itertools import combinations

import pytest
from msgspec.structs import replace

from ascmodel import AscGraphBuilder, Document, load, save
from ascmodel.diff import compare_documents, diff_graphs
from ascmodel.diff.union import Union
from ascmodel.ir.graph import ROW, Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Source
from ascmodel.ir.rewrite import map_axes
from ascmodel.layout.shapes import HEIGHT, WIDTH


def chain(*ops, name="chain", sizes=("s0", "s1"), dtype="float32", prefix=""):
    """Each op is `Type` or `Type:name`."""
    builder = AscGraphBuilder(name).loops(sizes).data(f"{prefix}x", 0, dtype=dtype).load(f"{prefix}load", f"{prefix}x")
    last = f"{prefix}load"
    for op in ops:
        kind, _, label = op.partition(":")
        builder.op(kind, prefix + (label or kind.lower()), [last])
        last = prefix + (label or kind.lower())
    return builder.store(f"{prefix}store", last).output(f"{prefix}y", f"{prefix}store").build()


def edited(document, name, **fields):
    graph = document.graphs[0]
    node_id = graph.find(name)
    return Document([Graph(graph.header, {**graph.nodes, node_id: replace(graph.nodes[node_id], **fields)})])


def diff(old, new):
    return diff_graphs(old.analysis(), new.analysis())


def told(result):
    return {(entry.status, entry.node and entry.node.name): list(entry.fields) for entry in result.entries()}


def random_graph(rng, count):
    builder = AscGraphBuilder().loops(["s0"])
    names = []
    for index in range(rng.randint(1, 3)):
        builder.data(f"x{index}", index).load(f"load{index}", f"x{index}")
        names.append(f"load{index}")
    for index in range(count):
        op, arity = rng.choice([("Abs", 1), ("Abs", 1), ("Exp", 1), ("Add", 2)])
        builder.op(op, f"n{index}", [rng.choice(names[-6:]) for _ in range(arity)])
        names.append(f"n{index}")
    return builder.store("store", names[-1]).output("y", "store").build()


def disguised(document, rng):
    """Every node under another name and in another place."""
    graph = document.graphs[0]
    ids = dict(zip(graph.nodes, rng.sample(range(len(graph.nodes)), len(graph.nodes)), strict=True))
    nodes = {
        ids[key]: replace(node, name=f"m{ids[key]}", inputs=tuple(Source(ids[s.node], s.port) for s in node.inputs))
        for key, node in graph.nodes.items()
    }
    return Document([Graph(graph.header, nodes)])


def test_a_graph_equals_itself():
    assert not diff(chain("Abs", "Exp"), chain("Abs", "Exp"))


def test_an_inserted_node_is_added_and_rewires_only_its_reader():
    old, new = chain("Abs"), chain("Abs", "Exp")
    assert told(diff(old, new)) == {("added", "exp"): [], ("changed", "store"): [("input x", "abs", "exp")]}
    assert told(diff(new, old)) == {("removed", "exp"): [], ("changed", "store"): [("input x", "exp", "abs")]}


def test_fields():
    assert told(diff(chain("Abs:f"), chain("Exp:f"))) == {("changed", "f"): [("op", "Abs", "Exp")]}
    assert told(diff(chain(), chain(dtype="float16")))["changed", "load"] == [("dtype", "float32", "float16")]
    resized = told(diff(chain(), chain(sizes=("s0", 8))))
    assert resized["changed", None] == [("axis z1 size", "s1", "8")]
    assert resized["changed", "load"] == [("repeats", "[s0, s1]", "[s0, 8]"), ("strides", "[s1, 1]", "[8, 1]")]
    assert told(diff(chain(), edited(chain(), "x", attrs={"index": 1}))) == {
        ("changed", "x"): [("attr index", "0", "1")]
    }
    scheduled = edited(chain(), "load", kept={"sched.loop_axis": 1})
    assert told(diff(chain(), scheduled)) == {("changed", "load"): [("loop_axis", None, "z1")]}


def test_the_spelling_of_a_size_is_no_difference():
    assert not diff(chain(sizes=["2*(m + 1)"]), chain(sizes=["2*m + 2"]))


def test_axes_are_compared_by_name_not_id():
    graph = chain("Abs").graphs[0]
    first, second = graph.header.axes
    header = replace(graph.header, axes=(replace(second, id=0), replace(first, id=1)), loops=(1, 0))
    nodes = {key: map_axes(node, {0: 1, 1: 0}) for key, node in graph.nodes.items()}
    assert not diff(chain("Abs"), Document([Graph(header, nodes)]))


def test_a_renamed_axis_is_one_change():
    graph = chain("Abs").graphs[0]
    header = replace(graph.header, axes=(graph.header.axes[0], replace(graph.header.axes[1], name="col")))
    renamed = Document([Graph(header, graph.nodes)])
    assert told(diff(chain("Abs"), renamed)) == {("changed", None): [("axis col name", "z1", "col")]}


@pytest.mark.parametrize("seed", range(40))
def test_renaming_and_reordering_everything_changes_only_names(seed):
    rng = random.Random(seed)
    old = random_graph(rng, rng.randint(1, 60))
    result = diff(old, disguised(old, rng))
    assert not result.added and not result.removed
    assert {field.field for change in result.changed for field in change.fields} == {"name"}


def test_renamed_nodes_are_matched_across_insertions_and_a_resize():
    old = chain("Abs", "Exp", "Neg", "Relu")
    new = chain("Abs", "Sqrt:a", "Exp", "Neg", "Sqrt:b", "Sqrt:c", "Relu", prefix="k/", sizes=(4, 8))
    result = diff(old, new)
    assert [new.graphs[0].nodes[key].name for key in result.added] == ["k/a", "k/b", "k/c"]
    assert not result.removed


def test_another_op_under_another_name_is_not_a_rename():
    assert set(told(diff(chain("Abs"), chain("Exp")))) == {("added", "exp"), ("removed", "abs"), ("changed", "store")}


def test_cycles_loose_wires_and_namesakes():
    def broken(prefix):
        nodes = [
            Node(f"{prefix}a", "Add", (Source(1), None)),
            Node(f"{prefix}b", "Abs", (Source(0),)),
            Node("twin", "Workspace", (Source(1),)),
            Node("twin", "Workspace"),
        ]
        return Document([Graph(Header(), dict(enumerate(nodes)))])

    result = diff(broken(""), broken("k"))
    assert result.matches == {0: 0, 1: 1, 2: 2, 3: 3}
    assert len(Union(result, {}).graphs[0].positions) == 4


@pytest.mark.parametrize("suffix", [".pbtxt", ".pb", ".py", ".ascg"])
def test_an_export_equals_its_source(tmp_path, suffix):
    document, path = chain("Abs", "Exp"), tmp_path / f"graph{suffix}"
    save(document, path)
    assert not compare_documents(document, load(path))


def test_a_schedule_that_a_script_cannot_hold_is_said_but_not_counted():
    scheduled = edited(chain(), "load", kept={"sched.loop_axis": 1})
    comparison = compare_documents(scheduled, Document(chain().graphs, is_script=True))
    assert not comparison and comparison.skipped == ["loop_axis"]
    assert compare_documents(scheduled, chain())


def together(*documents):
    return Document([document.graphs[0] for document in documents])


def test_graphs_are_paired_by_name_then_by_content():
    old = together(chain("Abs", name="a"), chain("Exp", name="b"), chain("Neg", name="c"))
    assert not compare_documents(old, together(chain("Neg", name="r"), chain("Exp", name="b"), chain("Abs", name="s")))
    shorter = compare_documents(old, together(chain("Exp", name="b"), chain("Abs", name="a")))
    assert [(each.old.graph.name, len(each.removed)) for each in shorter.diffs if each] == [("c", 5)]


def test_a_lone_graph_is_compared_with_its_like():
    comparison = compare_documents(together(chain("Abs", name="a"), chain("Exp", name="b")), chain("Exp"))
    assert not comparison and comparison.left_out == ["a"]


def places_by_name(union):
    graph = union.graphs[0]
    points = list(graph.positions.values())
    assert all(abs(a[0] - b[0]) >= WIDTH or abs(a[1] - b[1]) >= HEIGHT for a, b in combinations(points, 2))
    return {node.name: graph.positions[key] for key, node in graph.nodes.items()}


def test_the_union_shows_a_removed_node_as_it_was():
    union = Union(diff(chain("Abs", "Exp"), chain("Abs", sizes=["n"])))
    graph, analysis = union.graphs[0], union.analysis()
    gone = graph.find("exp")
    assert graph.nodes[gone].inputs == (Source(graph.find("abs")),)
    assert [graph.header.axis_name(axis) for axis in analysis.views(gone)[0].axes] == ["z0", "z1"]
    assert list(map(str, analysis.views(gone)[0].repeats)) == ["s0", "s1"]
    assert not analysis.findings()
    places = places_by_name(union)
    assert places["abs"][1] < places["exp"][1] < places["store"][1]


def test_nodes_that_stay_close_ranks_under_the_first():
    stages = [chain("Abs"), chain("Neg", "Abs", "Exp", "Relu", "Sqrt"), chain("Exp"), chain("Exp")]
    memory = {}
    seen = [
        places_by_name(Union(diff(old, new), memory)) for old, new in zip([stages[0], *stages], stages, strict=False)
    ]
    assert len({places["load"] for places in seen[2:]}) == 1
    for places in seen:
        rows = sorted({y for _, y in places.values()})
        assert rows == [rows[0] + ROW * step for step in range(len(rows))]
    assert len(seen[-1]) == len(rows) == 5


@pytest.mark.parametrize("name", ["graph.py", "graph.txt"])
def test_a_script_is_known_by_its_content(tmp_path, name):
    scheduled = edited(chain(), "load", kept={"sched.loop_axis": 1})
    save(chain(), tmp_path / "written.py")
    assert not compare_documents(scheduled, load((tmp_path / "written.py").rename(tmp_path / name)))


def test_a_graph_against_itself_is_as_against_a_copy():
    one, copy = (chain("Abs", "Exp") for _ in range(2))
    assert replace(diff(one, one), old=copy.analysis()) == diff(copy, one)


def test_a_union_that_lost_nothing_shows_no_findings_and_leaves_its_source_alone():
    new = edited(chain("Abs", "Exp"), "exp", inputs=(None,))
    source, flagged = new.analysis(), set(new.analysis().flagged)
    picture = Union(diff(new, new), {}).analysis()
    assert flagged and not picture.findings() and picture.graph.positions.keys() == source.graph.nodes.keys()
    assert all(picture.views(key) == source.views(key) for key in source.graph.nodes)
    assert source.flagged == flagged and not source.graph.positions
