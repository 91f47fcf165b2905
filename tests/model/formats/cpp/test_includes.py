import pytest

from ascmodel import InputError, load

HEADER = "#pragma once\nnamespace kit { void Fill(AscGraph &graph, int rows = 4); AscGraph Make(int rows); }\n"
SOURCE = """#include "kit.h"
static const char *Name() { return "NAME"; }
namespace kit {
void Fill(AscGraph &graph, int rows) { graph.CreateAxis("z", Symbol(rows)); Data x(Name(), graph); }
AscGraph Make(int rows) { AscGraph graph("made"); Fill(graph, rows); return graph; }
}
"""
TEST = """#include "kit.h"
static const char *Name() { return "own"; }
TEST(A, B) {
  AscGraph graph("g");
  kit::Fill(graph);
  Data y(Name(), graph);
}
"""


def project(folder, kits, test=TEST):
    for kit in kits:
        (folder / kit).mkdir(parents=True, exist_ok=True)
        (folder / kit / "kit.h").write_text(HEADER)
        (folder / kit / "kit.cpp").write_text(SOURCE.replace("NAME", kit))
    (folder / ".git").mkdir()
    (folder / "ut" / "case").mkdir(parents=True, exist_ok=True)
    (path := folder / "ut" / "case" / "test.cpp").write_text(test)
    return path


@pytest.mark.parametrize(("nearest", "shown"), [("ut/case", "kit.cpp"), ("ut/kit", "../kit/kit.cpp")])
def test_the_nearest_helper_fills_the_graph_and_is_named(tmp_path, nearest, shown):
    document = load(project(tmp_path, ["st", nearest]))
    (graph,), (notice,) = document.graphs, document.notices
    assert [(node.name, graph.line_of(key)) for key, node in graph.nodes.items()] == [(nearest, 5), ("own", 6)]
    assert graph.header.axes[0].size.integer == 4
    assert (notice.code, notice.place.line) == ("cpp-included", 5) and f" {shown}." in notice.message


def test_a_helper_that_returns_a_graph(tmp_path):
    (graph,) = load(project(tmp_path, ["st"], '#include "kit.h"\nTEST(A, B) { auto g = kit::Make(9); }')).graphs
    assert (graph.title, graph.header.axes[0].size.integer, graph.line_of(None)) == ("Make(9)", 9, 2)


@pytest.mark.parametrize(
    ("kits", "test"),
    [
        (["st", "other"], TEST),
        (["st"], TEST.replace("kit::", "other::")),
        (["st"], TEST.replace("kit.h", "x" * 5000 + ".h")),
    ],
    ids=["two are as near", "another namespace", "no such header"],
)
def test_no_guess(tmp_path, kits, test):
    with pytest.raises(InputError, match="to fill"):
        load(project(tmp_path, kits, test))


@pytest.mark.parametrize(
    ("broken", "reason"), [("while (true) {}", "never ends"), ("int = ;", "not valid"), ("Fill(graph);", "nested")]
)
def test_trouble_in_a_helper_is_told_at_the_call(tmp_path, broken, reason):
    path = project(tmp_path, ["st"])
    (tmp_path / "st" / "kit.cpp").write_text(SOURCE.replace("Data x", broken + "Data x"))
    with pytest.raises(InputError, match=reason) as raised:
        load(path)
    assert raised.value.line == 5
