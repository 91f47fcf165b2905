"""Every graph that exports as C++ reads back the same."""

import pytest

from ascmodel import InputError, load, loads
from ascmodel.formats.dispatch import dumps
from ascmodel.formats.graphdef.listing import listing
from tests.conformance.data import CONFORMANCE

FOLDERS = sorted(path.parent for path in CONFORMANCE.glob("graphs/*/*/graph.pbtxt"))
INVALID_SIZE = "optimize_st__ScalarBroadcastOptimization_Same_Input"
REFUSED = {"statements": {INVALID_SIZE}, "chain": {INVALID_SIZE, "duplicate_names", "FrexpStoreFusedGraph"}}


def exported(style):
    folders = [folder for folder in FOLDERS if folder.name not in REFUSED[style]]
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: folder.name)


def there_and_back(folder, style):
    document = load(folder / "graph.pbtxt")
    text, losses = dumps(document, ".cpp", style=style)
    back = loads(text)
    assert back.notices == []
    return document, back, {loss.code for loss in losses}


@pytest.mark.parametrize("style", REFUSED)
def test_what_a_style_cannot_say_is_refused_by_node(style):
    for folder in (folder for folder in FOLDERS if folder.name in REFUSED[style]):
        with pytest.raises(InputError, match=r"Node \w+:"):
            there_and_back(folder, style)


@exported("statements")
def test_statements_say_all(folder):
    document, back, _ = there_and_back(folder, "statements")
    assert listing(back.analysis()) == listing(document.analysis())
    assert [node.kept for node in back.graphs[0].nodes.values()] == [n.kept for n in document.graphs[0].nodes.values()]


def computed(document, losses):
    """Without what a chain says that it loses: the schedule, names of axes, and views that nothing uses."""
    graph, found = listing(document.analysis()), {}
    sizes = [axis["size"] for axis in graph["axes"]]
    for node in graph["nodes"]:
        is_buffer = document.analysis().spec(document.graphs[0].find(node["name"])).group == "buffer"
        fields = ["dtype"] if is_buffer and "buffer-views" in losses else ["dtype", "repeats", "strides"]
        views = [[output[field] for field in fields] for output in node["outputs"]]
        axes = [] if is_buffer else [[sizes[axis] for axis in output["axis"]] for output in node["outputs"]]
        attrs = {name: value for name, value in node["ir_attrs"].items() if value != {"expression": "0"}}
        found[node["name"]] = node["type"], node["inputs"], attrs, views, axes
    return graph["name"], found


@exported("chain")
def test_a_chain_computes_the_same(folder):
    document, back, losses = there_and_back(folder, "chain")
    assert computed(back, losses) == computed(document, losses)
