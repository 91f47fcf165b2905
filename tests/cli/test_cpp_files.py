import json

import pytest

from tests.cli.test_show_convert import run

SOURCE = """
AscGraph Make(int64_t n) { return AscGraphBuilder("made").Loops({n}).Data("x").Build(); }
TEST(Kernels, Half) {
  auto graph = AscGraphBuilder("g").Loops({8}).Data("x", 0, DT_FLOAT16).Load("l", "x").Store("s", "l")
      .Output("y", "s")
      .Add("sum", "l", "s").Build();
}
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "test.cpp").write_text(SOURCE)
    return tmp_path / "test.cpp"


def test_check_prints_file_and_line(file):
    printed = run("check", file).stdout
    assert f"{file}:5:Half:y: " in printed and f"{file}:2: info [cpp-needs-arguments]" in printed


def test_show_lists_titles_and_lines(file):
    (graph,) = json.loads(run("show", file, "--json", "--graph", "Half").stdout)["graphs"]
    assert (graph["name"], graph["title"], graph["line"], graph["node_lines"][-2:]) == ("g", "Half", 4, [5, 6])


def test_a_call_gives_arguments(file):
    out = file.with_name("out.cpp")
    run("convert", file, out, "--call", "Make(32)", "--style", "statements")
    assert 'graph.CreateAxis("z0", Symbol(32))' in out.read_text()
    file.write_text(SOURCE.partition("TEST")[0])
    result = run("show", file)
    assert result.exit_code == 2 and "Make(int64_t n)" in result.stderr and "--call" in result.stderr
