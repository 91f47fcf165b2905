import time

import pytest

from ascmodel import InputError, load, loads, save
from ascmodel.document.edits.selection import choose_graph
from ascmodel.errors import NeedsArguments
from ascmodel.formats.graphdef.listing import listing

HELPER = """
static void Copy(AscGraph &graph, const std::vector<Expression> &shape, DataType dtype = DT_FLOAT) {
  std::vector<int64_t> ids;
  std::vector<Expression> strides(shape.size(), One);
  for (size_t i = 0; i < shape.size(); ++i) ids.push_back(graph.CreateAxis("z" + std::to_string(i), shape[i]).id);
  for (int i = shape.size() - 2; i >= 0; i--) strides[i] = strides[i + 1] * shape[i + 1];
  Data x("x", graph);
  x.ir_attr.SetIndex(0);
  Load load("load");
  load.x = x.y;
  Store store("store");
  store.x = load.y;
  Output y("y");
  y.x = store.y;
  y.ir_attr.SetIndex(0);
  for (auto node : graph.GetAllNodes()) {
    node->attr.sched.axis = ids;
    for (auto out : node->outputs()) {
      out->attr.dtype = dtype;
      out->attr.axis = ids;
      out->attr.repeats = shape;
      out->attr.strides = strides;
    }
  }
}
"""
START = 'AscGraph graph("g");\nCopy(graph, {Symbol("n"), Symbol(8)});\n'


def body(text):
    return loads(f"{HELPER}TEST(Suite, Case) {{\n{START}{text}\n}}\n" + 'TEST(Suite, Other) { AscGraph h("h"); }')


def nodes(document, index=0):
    return {node["name"]: node for node in listing(document.analysis(index))["nodes"]}


def view(document, name, index=0):
    output = nodes(document, index)[name]["outputs"][0]
    return output["dtype"], output["repeats"], output["strides"]


def codes(document):
    return [notice.code for notice in document.notices]


def test_statements_with_a_helper():
    document = body("")
    assert [(graph.title, graph.name) for graph in document.graphs] == [("Case", "g"), ("Other", "h")]
    assert view(document, "store") == ("DT_FLOAT", ["n", "8"], ["8", "1"]) and document.analysis().findings() == []
    graph = document.graphs[0]
    assert (graph.line_of(None), graph.line_of(graph.find("load"))) == (27, 9)
    assert choose_graph(document, "Suite.Case") == choose_graph(document, "g") == 0


CHAIN = 'AscGraphBuilder("g").Loops({Sym("a"), Sym(4)})\n.Data("x", 0, DT_FLOAT16)\n.Load("l", "x")\n'


@pytest.mark.parametrize(
    ("calls", "name", "expected"),
    [
        ('.Store("s", "l").Output("n", "s")', "n", ("DT_FLOAT", ["a", "4"], ["4", "1"])),
        ('.Sum("n", "l", {1, 7})', "n", ("DT_FLOAT16", ["a", "1"], ["1", "0"])),
        ('.Sum("s", "l", {0}).Broadcast("n", "s", {0})', "n", ("DT_FLOAT16", ["a", "4"], ["4", "1"])),
        ('.Broadcast("n", "l", {Sym(2), Sym(3)})', "n", ("DT_FLOAT16", ["2", "3"], ["3", "1"])),
        ('.Transpose("n", "l", {1, 5})', "n", ("DT_FLOAT16", ["4"], ["1"])),
        ('.Concat("n", {"l", "l"})', "n", ("DT_FLOAT16", ["a", "4"], ["4", "1"])),
        ('.Concat("n", {"l", "l"}, 1)', "n", ("DT_FLOAT16", ["a", "8"], ["8", "1"])),
        ('.Scalar("k", "1").Add("n", "k", "l")', "n", ("DT_FLOAT", ["1", "1"], ["0", "0"])),
        ('.Op<ascir_op::Gt>("n", {"l", "l", "l"})', "n", ("DT_FLOAT16", ["a", "4"], ["4", "1"])),
        ('.Op<ascir_op::Gt>("n", {"l", "l"}, {Sym(3)}, {}, DT_UINT8)', "n", ("DT_UINT8", ["3"], ["1"])),
        ('.Gather("n", "x", "x", 0, {0}, {Sym(5)}, {Sym(1)})', "n", ("DT_FLOAT", ["5"], ["1"])),
        (
            '.Split("p", "l", {{DT_INT8, {0}, {Sym(2)}, {}}, {DT_BF16, {0}, {Sym(3)}, {}}}).Abs("n", "p:1")',
            "n",
            ("DT_BFLOAT16", ["3"], ["1"]),
        ),
    ],
)
def test_the_builder_with_its_faults(calls, name, expected):
    assert view(loads(f"auto graph = {CHAIN}{calls}.Build();"), name) == expected


def test_a_finding_has_the_line_of_its_call():
    document = loads(f'{CHAIN}.Store("s", "l")\n.Output("y", "s")\n.Build()')
    assert [(found.place.node, found.place.line) for found in document.analysis().findings()] == [("y", 5)]


def test_a_builder_in_a_variable_and_changes_after_build():
    document = loads("""
        af::testing::AscGraphBuilder b("g");
        b.Loops({4});
        auto add = [&](int i) { b.Data("x" + std::to_string(i), i); };
        for (int i : {0, 1}) add(i);
        auto g = b.Build();
        g.FindNode("x1")->outputs[0].attr.dtype = ge::DT_INT8;""")
    assert [view(document, name)[0] for name in ("x0", "x1")] == ["DT_FLOAT", "DT_INT8"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("int n = -7 / 2 + 10 % 4 + (1 << 3);", "7"),
        ("std::vector<int> a{1, 2}; auto b = a; b[0] = 9; auto &c = a; c.push_back(5); int n = a[0] + a.back();", "6"),
        ("int n = 0; for (size_t i = 2; i < 3; --i) n += 2;", "6"),
        ("std::vector<int> v; unsigned u = 1; int n = (v.size() - 1 > 5) + (u - 2 > 0) + int(v.size() - 2);", "0"),
        ("float a = 16777216; a += 1; double d = 0.1f; int n = (a == 16777216) + 2 * (d != 0.1) + 4U;", "7"),
        ("auto f = [] { static int c = 0; return ++c; }; f(); int n = f();", "2"),
        (
            "std::vector<int> a{1, 2}, b; std::transform(a.begin(), a.end(), std::back_inserter(b), "
            "[](int x) { return 3 * x; }); int n = b[1];",
            "6",
        ),
        ("int n = 0; while (true) { if (++n < 3) continue; else break; }", "3"),
        ("int n = 0; switch (2) { case 1: n += 1; case 2: n += 2; case 3: n += 3; break; default: n = 99; }", "5"),
        ("int k = 1; auto f = [=]() { return k; }; auto g = [&] { return k; }; k = 5; int n = f() + g();", "6"),
        ('std::map<std::string, int> m{{"b", 2}}; m["a"] = 1; int n = 0; for (auto &[k, v] : m) n = n * 10 + v;', "12"),
        (
            "struct P { int a = 2; int b; int Sum() { return a + b; } }; P p{3, 4}; P q = p; q.a = 0; int n = p.Sum();",
            "7",
        ),
        ('std::stringstream s; s << "s" << 1; auto n = s.str() + "x";', "s1x"),
        (
            'auto s = Symbol("s"); auto n = sym::Align(s, 8) + sym::Max(s, Symbol(2)) - s;',
            "((8 * Ceiling((Rational(1 , 8) * s))) + Max(2, s) - s)",
        ),
        ("std::vector<int> a{1, 2, 3}; std::reverse(a.begin(), a.end()); int n = a.front();", "3"),
        ("int a = 1, *p = &a; *p = 4; int n; std::tie(n, a) = std::make_pair(a, 0);", "4"),
        ("#define TWICE(x) (2 * (x))\n#if 0\nint n = 1;\n#else\nint n = TWICE(3);\n#endif", "6"),
        ("enum class E { a = 3, b }; E e = E::b; int n = static_cast<int>(e);", "4"),
    ],
)
def test_the_language(code, expected):
    document = loads(f'void F() {{\n{code}\nAscGraph g("g"); g.CreateAxis("z", g.CreateSizeVar(n)); }}')
    assert document.graphs[0].header.axes[0].size.wire == expected


def test_namespaces_overloads_templates_and_fixtures():
    document = loads("""
        namespace a { constexpr int k = 2; int F(int) { return k; } int F(const std::string &) { return 3; } }
        namespace b { constexpr int k = 5; }
        template <typename Op, int N> void Put(AscGraph &g) { Op op("op"); g.AddNode(op); g.CreateSizeVar(N); }
        using namespace a;
        class Fix : public ::testing::Test {
         protected:
          void SetUp() override { graph.CreateSizeVar(b::k); }
          AscGraph graph{"kept"};
        };
        TEST_F(Fix, One) { graph.CreateSizeVar(F(1)); graph.CreateSizeVar(F("x")); Put<ascir_op::Abs, 7>(graph); }""")
    (graph,) = document.graphs
    assert ([size.integer for size in graph.header.size_vars], graph.nodes[0].op) == ([5, 2, 3, 7], "Abs")


def test_splits_merges_and_memory():
    document = body("""
        auto [outer, inner] = graph.TileSplit(1);
        auto merged = graph.MergeAxis({0, outer->id});
        auto load = graph.FindNode("load");
        graph.ApplySplit(load, outer->id, inner->id);
        graph.ApplyMerge(load, merged->id);
        load->attr.sched.loop_axis = merged->id;
        load->outputs[0].attr.mem.position = Position::kPositionVecIn;""")
    graph = document.graphs[0]
    assert [axis.name for axis in graph.header.axes] == ["z0", "z1", "z1T", "z1t", "z0z1T"]
    assert view(document, "load")[1:] == (["(8 * n / (z1t_size))", "z1t_size"], ["z1t_size", "1"])
    assert graph.nodes[graph.find("load")].kept == {"sched.loop_axis": 4, "outputs.0.mem.position": 1}


def test_a_helper_gives_a_graph_for_each_distinct_call():
    helper = 'AscGraph Make(int n) { return AscGraphBuilder("g").Loops({n}).Build(); }\n'
    document = loads(helper + "TEST(A, B) { Make(1); Make(2); }\nTEST(A, C) { Make(1); }")
    assert [graph.title for graph in document.graphs] == ["Make(1)", "Make(2)"] and choose_graph(document, "C") == 0
    with pytest.raises(NeedsArguments, match=r"Make\(int n\)"):
        loads(helper)
    assert loads(helper, calls=["Make(3)"]).graphs[0].header.size(0).integer == 3
    assert view(loads(HELPER, calls=["Copy({Symbol(2)}, DT_INT8)"]), "y") == ("DT_INT8", ["2"], ["1"])


def test_the_body_of_a_helper_opens_without_its_parameter():
    assert list(nodes(loads('auto z = graph.CreateAxis("z", Symbol(2));\nData x("x", graph);'))) == ["x"]


@pytest.mark.parametrize(
    "code",
    [
        'graph.FindNode("load")->outputs[0].attr.repeats = {Mystery()};',
        'if (Mystery()) graph.CreateAxis("a", One);',
        "int n = 1; if (Mystery()) n = 2; graph.CreateSizeVar(n);",
        "if (Mystery()) return; graph.SetTilingKey(1);",
        'for (auto n : Mystery()) { Abs a("a"); graph.AddNode(a); }',
        "Mystery(graph); graph.SetTilingKey(1);",
        'std::vector<Expression> v; Mystery(v); graph.FindNode("y")->outputs[0].attr.strides = v;',
        "std::vector<int> v{1}; v[Mystery()] = 2; graph.CreateSizeVar(v[0]);",
        'Abs a("a"); a.x = Mystery();',
        'Data d("d", graph); Mystery op("op"); op.x = d.y;',
        'graph.FindNode("y")->GetMystery()->Change();',
        "Mystery(1, [&](int) { graph.SetTilingKey(1); });",
        "#ifdef Mystery\ngraph.SetTilingKey(1);\n#endif",
    ],
)
def test_a_graph_that_depends_on_the_unknown_is_left_out(code):
    document = body(code)
    (notice,) = document.notices
    assert [graph.name for graph in document.graphs] == ["h"]
    assert notice.code == "cpp-left-out" and "Mystery" in notice.message and notice.place.line == 29


def test_a_graph_is_taken_as_it_is_handed_over():
    document = body("""
        EXPECT_EQ(optimizer.Optimize(graph, result), 0) << "failed";
        if (result.ok) graph.FindNode("new")->attr.sched.loop_axis = 1;""")
    assert document.graphs[0] == body("").graphs[0] and set(codes(document)) == {"cpp-handed-over"}
    for code in ("Mystery(graph);", "helper.SetViews(graph);", "ASSERT_EQ(Mystery(graph), 0); optimizer.Run(graph);"):
        assert "cpp-may-differ" in codes(body(code))


@pytest.mark.parametrize(
    ("code", "inputs", "dtype"),
    [
        ('Abs n("n"); n.x = a.y; n.x = b.y;', ["a"], "DT_FLOAT"),
        ('Concat n("n"); graph.AddNode(n); n.x = {a.y, b.y};', [], "DT_FLOAT"),
        ('Scalar k("k"); Add n("n"); n.x1 = a.y; n.x2 = k.y;', ["a", None], "DT_FLOAT"),
        ('a.y.dtype = DT_INT8; Abs n("n"); n.x = a.y; n.y.dtype = a.y.dtype;', ["a"], "DT_FLOAT"),
        ('Abs n("n"); n.x = a.y; n.y.axis = a.y.axis;', ["a"], "DT_FLOAT"),
    ],
)
def test_what_the_toolchain_ignores_is_ignored_and_said(code, inputs, dtype):
    document = body(f'Data a("a", graph); Data b("b", graph); {code}')
    assert [wire["src"] for wire in nodes(document)["n"]["inputs"]] == inputs and view(document, "n")[0] == dtype
    assert codes(document) == ["cpp-no-effect"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while (true) {}", "never ends"),
        ('std::string s = "x"; for (;;) s += s;', "at most"),
        ("std::vector<int> v(90000); for (;;) compiler.Take(v);", "never ends"),
        ("std::vector<int> v(1000000000);", "at most"),
        ("std::function<void()> f = [&] { f(); }; f();", "nested deeper"),
        ("int n = " + "(" * 5000 + "1" + ")" * 5000 + ";", "nested too deeply"),
        ("int n = 1 / 0;", "cannot be evaluated"),
        ('graph.FindNode("typo")->attr.sched.loop_axis = 1;', "null pointer"),
        ("int n = ;", "not valid C"),
    ],
    ids=range(9),
)
def test_bad_code_costs_only_its_own_graph(code, words):
    start = time.process_time()
    document = body(code)
    assert [graph.name for graph in document.graphs] == ["h"] and time.process_time() - start < 20
    assert words in document.notices[-1].message and document.notices[-1].place.line == 29


def test_a_file_that_is_cut_short_never_passes_for_whole():
    text = HELPER + f"TEST(Suite, Case) {{\n{START}graph.SetTilingKey(3);\n}}"
    for end in range(len(HELPER) + 5, len(text), 3):
        with pytest.raises(InputError):
            loads(text[:end])


def test_a_long_chain_needs_no_recursion():
    calls = "".join(f'\n.Abs("n{at + 1}", "n{at}")' for at in range(2000))
    assert len(loads(f'{CHAIN}.Abs("n0", "l"){calls}.Build();').graphs[0].nodes) == 2003


def test_titles_are_saved(tmp_path):
    save(body(""), tmp_path / "a.ascg")
    assert [graph.title for graph in load(tmp_path / "a.ascg").graphs] == ["Case", "Other"]


def test_a_script_that_mentions_cpp_is_still_a_script():
    script = 'from autofuse.pyautofuse import ascir\n# AscGraph graph("x");\ng = ascir.HintGraph("g")\n'
    assert loads(script).is_script
