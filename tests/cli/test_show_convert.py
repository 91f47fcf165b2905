import json

import pytest
from click.testing import CliRunner

from ascmodel import AscGraphBuilder, load, save
from ascstudio.cli import main
from tests.model.formats.dump_samples import chain, fused


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


@pytest.fixture
def file(tmp_path):
    save(chain(), tmp_path / "chain.pbtxt")
    return tmp_path / "chain.pbtxt"


def test_the_table_spells_sizes_as_people_do(file):
    rows = [" ".join(line.split()) for line in run("show", file).stdout.splitlines()]
    assert "z1 4*s1 loop" in rows
    assert "n1 Div exp0, wide0 f16 [z0, z1] [s0, 4*s1] [4*s1, 1]" in rows


def test_set_takes_axes_and_symbols(file):
    (graph,) = json.loads(run("show", file, "--json", "--set", "z0=n+1", "--set", "s1 = 8").stdout)["graphs"]
    assert graph["nodes"][1]["outputs"][0]["repeats"] == ["(1 + n)", "32"]


@pytest.mark.parametrize(("assignment", "words"), [("q=1", "z0, z1, s0, s1"), ("z0", "NAME=EXPR"), ("z0=2*", "z0=2*")])
def test_a_bad_assignment_writes_nothing(file, assignment, words):
    result = run("convert", file, file.with_suffix(".pb"), "--set", assignment)
    assert (result.exit_code, result.stdout) == (2, "") and words in result.stderr
    assert not file.with_suffix(".pb").exists()


def test_a_divisor_follows_a_size_that_is_set(tmp_path):
    builder = AscGraphBuilder().loops([8, 64]).data("x").load("a", "x").reduce("Sum", "sum", "a", [1])
    save(builder.scalar("n", "64").op("Div", "mean", ["sum", "n"]).build(), tmp_path / "a.ascg")
    result = run("show", tmp_path / "a.ascg", "--set", "z1=32")
    assert result.exit_code == 0 and "value=32.0" in result.stdout


def test_a_literal_that_may_depend_on_the_size_exits_1_until_it_is_answered(tmp_path):
    builder = AscGraphBuilder().loops([8, 4]).data("x", shape=[8, 9]).load("a", "x", [8, 4], [9, 1])
    save(builder.store("st", "a").output("y", "st").build(), source := tmp_path / "a.ascg")
    result = run("convert", source, out := tmp_path / "b.pbtxt", "--set", "z1=6")
    assert (result.exit_code, out.exists()) == (1, False) and "9 would become 11" in result.stderr
    assert run("convert", source, out, "--set", "z1=6:keep").exit_code == 0


def test_fused_files(tmp_path):
    file, out = tmp_path / "fused.txt", tmp_path / "b.pb"
    file.write_text(fused(chain(name="a"), chain(name="b")))
    graphs = json.loads(run("show", file, "--json", "--set", "s0=2").stdout)["graphs"]
    assert [[axis["size"] for axis in graph["axes"][:1]] for graph in graphs] == [[], ["2"], ["2"]]
    assert "Fused graph outer" in run("show", file).stdout
    assert run("convert", file, out).exit_code == 2
    assert "graphs-lost" in run("convert", file, out, "--graph", "b").stderr
    assert load(out).graphs[0].name == "b"


def test_a_cut_file_gives_one_line(file):
    file.write_text(file.read_text()[:900])
    result = run("show", file)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1) and "cut short" in result.stderr


def test_an_assignment_that_breaks_the_graph_says_so(file):
    assert "error [negative-size]" in run("convert", file, file.with_suffix(".pb"), "--set", "z0=-4").stderr


@pytest.mark.parametrize("suffix", [".ascg", ".pbtxt", ".pb"])
def test_a_file_that_loses_nothing_converts_in_place(tmp_path, suffix):
    save(chain(), path := tmp_path / f"chain{suffix}")
    assert run("convert", path, path, "--set", "z0=7").exit_code == 0
    assert load(path).graphs[0].header.size(0).integer == 7


@pytest.mark.parametrize("suffix", [".py", ".pbtxt"])
def test_a_file_that_holds_more_than_its_graph_is_not_overwritten(tmp_path, suffix):
    save(chain(), path := tmp_path / f"chain{suffix}")
    path.write_text(text := path.read_text() + "# Tuned by hand.\n")
    result = run("convert", path, path)
    assert (result.exit_code, path.read_text()) == (2, text) and "--force" in result.stderr


def test_an_error_cannot_steer_the_terminal(tmp_path):
    result = run("show", tmp_path / "a\x1b]0;title\x07.pbtxt")
    assert result.exit_code == 2 and result.stderr.rstrip("\n").isprintable()


def test_an_error_that_set_causes_is_printed_once_and_exits_1(tmp_path):
    save(
        AscGraphBuilder().loops([8]).data("x").load("a", "x").store("s", "a").output("y", "s").build(),
        tmp_path / "a.ascg",
    )
    for out in ("b.ascg", "b.pbtxt"):
        result = run("convert", tmp_path / "a.ascg", tmp_path / out, "--set", "z0=-1")
        assert (result.exit_code, result.stderr.count("[negative-size]")) == (1, 1)
