"""Every graph that exports as C++ reads back the same."""

import pytest

from ascmodel import InputError, load, loads
from ascmodel.formats.dispatch import dumps
from ascmodel.formats.graphdef.listing import listing
from tests.conformance.data import CONFORMANCE

FOLDERS = sorted(path.parent for path in CONFORMANCE.glob("graphs/*/*/graph.pbtxt"))


def there_and_back(folder, style):
    document = load(folder / "graph.pbtxt")
    try:
        text, losses = dumps(document, ".cpp", style=style)
    except InputError as error:
        pytest.skip(error.message)
    back = loads(text)
    assert back.notices == []
    return document, back, {loss.code for loss in losses}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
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


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_chain_computes_the_same(folder):
    document, back, losses = there_and_back(folder, "chain")
    assert computed(back, losses) == computed(document, losses)
