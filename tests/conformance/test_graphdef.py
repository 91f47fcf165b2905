import json

import pytest
from click.testing import CliRunner

import ascmodel
from ascmodel.formats.graphdef.listing import listing
from ascstudio.cli import main
from tests.conformance.data import CONFORMANCE

GRAPHS = CONFORMANCE / "graphs"
FOLDERS = sorted(path.parent for path in GRAPHS.glob("*/*/expected.json"))
INDEX = {entry["id"]: entry for entry in json.loads((GRAPHS / "index.json").read_text())}
# Its wires are ambiguous, and the toolchain cannot read it back either.
REFUSED = {"own/duplicate_names"}


def name_of(folder):
    return f"{folder.parent.name}/{folder.name}"


def run(*args, status=0):
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def shown(*args):
    (graph,) = json.loads(run("show", "--json", *args).stdout)["graphs"]
    return graph


@pytest.mark.parametrize("folder", FOLDERS, ids=name_of)
def test_graph_agrees_and_comes_back_unchanged(folder, tmp_path):
    expected = json.loads((folder / "expected.json").read_text())
    if not expected["axes"]:  # The listing was taken before serialising gave such a graph its attributes.
        expected["tiling_key"] = -1
    assert shown(folder / "graph.pbtxt") == expected
    run("convert", folder / "graph.pbtxt", tmp_path / "a.ascg")
    if name_of(folder) in REFUSED:
        with pytest.raises(ascmodel.InputError, match="several nodes are called"):
            ascmodel.save(ascmodel.load(tmp_path / "a.ascg"), tmp_path / "a.pbtxt")
        return
    errors = [found for found in ascmodel.load(tmp_path / "a.ascg").graph_findings() if found.severity == "error"]
    result = run("convert", tmp_path / "a.ascg", tmp_path / "a.pbtxt", status=int(bool(errors)))
    assert len(result.stderr.splitlines()) == len(errors)
    assert (tmp_path / "a.pbtxt").read_bytes() == (folder / "graph.pbtxt").read_bytes()
    if (folder / "graph.pb").exists():
        document = ascmodel.load(folder / "graph.pb")
        assert listing(document.analysis()) == expected
        assert ascmodel.save(document, tmp_path / "a.pb") == errors
        written, original = (tmp_path / "a.pb").read_bytes(), (folder / "graph.pb").read_bytes()
        if INDEX[name_of(folder)]["attr_order_unstable"]:
            assert sorted(written) == sorted(original)
            assert ascmodel.load(tmp_path / "a.pb") == document
        else:
            assert written == original


@pytest.mark.parametrize("folder", sorted((GRAPHS / "random").iterdir()), ids=name_of)
def test_resizing_needs_no_pin(folder):
    changes = json.loads((folder / "resize.json").read_text())["changes"]
    options = [f"--set={change['axis']}={change['new']}" for change in changes]
    assert shown(folder / "graph.pbtxt", *options) == json.loads((folder / "expected_resized.json").read_text())
    assert not any(node.is_pinned for node in ascmodel.load(folder / "graph.pbtxt").graphs[0].nodes.values())


@pytest.mark.parametrize("path", sorted(CONFORMANCE.glob("faults/*/*.pbtxt")), ids=lambda path: path.parent.name)
def test_faulty_graphs_open(path):
    assert len(shown(path)["nodes"]) == path.read_text().count("asc_node {")
