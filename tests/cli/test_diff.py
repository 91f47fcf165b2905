import json
import os
import sys

import pytest
from click.testing import CliRunner

from ascmodel import AscGraphBuilder, save
from ascstudio.cli import main


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)))


@pytest.fixture
def graph_file(tmp_path):
    def write(name, *ops):
        builder, last = AscGraphBuilder().loops(["n"]).data("x").load("load", "x"), "load"
        for position, op in enumerate(ops):
            builder.op(op, f"op{position}", [last])
            last = f"op{position}"
        save(builder.store("store", last).output("y", "store").build(), tmp_path / name)
        return tmp_path / name

    return write


def test_equal_graphs_in_two_formats(graph_file):
    result = run("diff", graph_file("a.ascg", "Abs"), graph_file("b.pbtxt", "Abs"))
    assert (result.exit_code, result.output) == (0, "No differences.\n")


def test_differences_as_json_and_as_a_table(graph_file):
    files = graph_file("a.ascg", "Abs"), graph_file("b.ascg", "Abs", "Exp")
    result = run("diff", *files, "--json")
    answer = json.loads(result.stdout)
    assert result.exit_code == 1 and answer["removed"] == []
    assert answer["added"] == [{"node": "op1", "op": "Exp", "graph": "graph"}]
    assert answer["changed"][0]["fields"] == [{"field": "input x", "old": "op0", "new": "op1"}]
    assert "changed store Store input x op0 op1" in " ".join(run("diff", *files).output.split())


def test_values_decide_the_exit_status(graph_file):
    once = graph_file("a.ascg", "Abs")
    same = run("diff", once, graph_file("b.ascg", "Abs", "Abs"), "--values", "--size", "n=64", "--json")
    assert same.exit_code == 0 and json.loads(same.stdout)["values"]["agrees"]
    other = run("diff", once, graph_file("c.ascg", "Exp"), "--values", "--size", "n=64")
    assert other.exit_code == 1 and "different values" in other.output


def test_unusable_input(graph_file, tmp_path):
    result = run("diff", graph_file("a.ascg"), tmp_path / "absent.txt")
    assert result.exit_code == 2 and "absent.txt" in result.stderr


def test_show_lists_a_dump_folder(tmp_path):
    first, second = (tmp_path / f"ascgraph_0000{n}_g_{stage}_0.txt" for n, stage in enumerate(["Zeroth", "AfterIt"]))
    first.touch()
    second.touch()
    assert run("show", tmp_path).output.split()[4:] == ["g", "Zeroth", str(first), "AfterIt", str(second)]
    (graph,) = json.loads(run("show", tmp_path, "--json").output)["entries"]
    assert graph["entries"][1]["before"] == str(first)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_folder_name_that_is_not_utf8(tmp_path):
    folder = tmp_path / os.fsdecode("图".encode("gbk") + b"\xff")
    folder.mkdir()
    (folder / "asc_graph.py").touch()
    assert len(json.loads(run("show", tmp_path, "--json").output)["entries"]) == 1
