import ast
import random
import textwrap

import pytest

from ascmodel.errors import InputError
from ascmodel.evaluator import syntax, values
from ascmodel.formats.dispatch import loads
from ascmodel.formats.python_reader import is_script, read
from ascmodel.ir.dtypes import BOOL, FLOAT16, UINT8
from ascmodel.symbols import parse
from tests.model.formats.source.comparing import ours

OPENING = """\
from autofuse.pyautofuse import ascir, Autofuser, AutofuserOptions
g = ascir.HintGraph("g")
s0 = g.create_size("s0")
z = [g.create_axis("z0", s0), g.create_axis("z1", 8)]
x = ascir.ops.Data("x", g)
"""
NEXT_LINE = 6
API = """\
from autofuse import ascir_api as api
from autofuse.pyautofuse import ascir
g = ascir.HintGraph("g")
z = [g.create_axis("z0", g.create_size("s0")), g.create_axis("z1", 8)]
x = api.Load(g, api.Data(g, dtype=ascir.dtypes.float16), axis=z, offset=4)
top = api.Max(g, x, axis=z, size=[z[0].size, 1], stride=[1, 0])
wide = api.Broadcast(g, top, axis=z)
test = api.Gt(g, x1=x, x2=wide, axis=z)
leaky = api.LeakyRelu(g, x, negative_slope=0.5, axis=z)
api.Output(g, api.Store(g, api.Where(g, test, leaky, wide, axis=z), axis=z))
"""


@pytest.fixture(autouse=True)
def fewer_steps(monkeypatch):
    monkeypatch.setattr(values, "MAX_STEPS", 50_000)


def size_after(lines):
    """What the lines leave in `n`."""
    return read(f"{OPENING}{lines}\ng.create_axis('probe', n)").graphs[0].header.axes[-1].size


def failure(text):
    with pytest.raises(InputError) as caught:
        read(text)
    return caught.value


@pytest.mark.parametrize(
    ("lines", "size"),
    [
        ("n = -(-s0 // 4) + s0 % 3 + ascir.SizeExpr(1) / 2", "-floor(-s0/4) + s0 % 3 + 1/2"),
        ("n = Max(Ceiling(Rational(1 , 2) * s0), Pow(s1, 2))", "max(ceil(s0/2), s1**2)"),
        ("n = ascir.SizeExpr([s0, 3])", "3*s0"),
        ("n = 1\nfor axis in reversed(z):\n    n *= axis.size", "8*s0"),
        ("n = 0\nwhile True:\n    n += 1\n    if n < 5: continue\n    break", "5"),
        ("n = sum(i * j for i, j in zip(range(4), [1] * 4) if i != 2)", "4"),
        ("import math\nn = math.prod([a.size for a in z])", "8*s0"),
        ("from functools import reduce\nn = reduce(lambda a, b: a * b, (2, s0), 3)", "6*s0"),
        ("def f(a, b=2, *c, d, **e): return a + b + len(c) + d + e['k']\nn = f(*[1, 2, 0], d=4, **{'k': 5})", "13"),
        ("def f(k): return 1 if k < 2 else k * f(k - 1)\nn = f(5)", "120"),
        ("a = b = [1]\nb *= 3\nc = d = {}\nd |= {1: 2}\nn = len(a) + len(c)", "4"),
        ("a, *b, c = range(5)\nn = b[-1] + b[:1][0] + c", "8"),
        ("n = 0\ndef f():\n    global n\n    n += 2\nf(); f()", "4"),
        ("class A:\n  def __init__(self, k): self.k = k\n  def f(self): return 2 * self.k\nn = A(3).f()", "6"),
        ("from dataclasses import dataclass\n@dataclass\nclass A:\n  k: int\n  m: int = 2\nn = A(3).k * A(1).m", "6"),
        ("n = g.create_size(f'k{1:02}' + '_%d' % 2 + '{}'.format('X').lower())", "k01_2x"),
        ("n = getattr(z[1], 'size') + hasattr(x, 'y') + isinstance(z, list) + isinstance(s0, int)", "10"),
        ("d = {k: 2 * k for k in (1, 2)}\nd[3] = 1\nn = max(d.values()) + d.get(9, 0) + (3 in d)", "5"),
        ("try:\n    import torch\nexcept ImportError:\n    raise\nif __name__ == '__main__':\n    n = 7", "7"),
    ],
)
def test_python_is_evaluated(lines, size):
    assert size_after(lines) is parse(size)


def test_the_api_names_numbers_and_shapes_its_nodes():
    document = read(API)
    nodes = ours(document)
    assert " ".join(nodes) == "data_0 load_0 max_0 broadcast_0 gt_0 leakyrelu_0 where_0 store_0 output_0"
    assert nodes["max_0"]["views"] == [(FLOAT16, [0, 1], [parse("s0"), parse("1")], [parse("1"), parse("0")])]
    assert (nodes["load_0"]["attrs"], nodes["leakyrelu_0"]["attrs"]) == (
        {"offset": parse("4")},
        {"negative_slope": 0.5},
    )
    assert document.findings() == []


@pytest.mark.parametrize(("platform", "soc", "dtype"), [("2201", "v1", UINT8), ("3510", "v2", BOOL)])
def test_a_comparison_follows_the_platform(platform, soc, dtype):
    document = read(f"{API}ascir.utils.set_platform('{platform}', 1, 1)")
    assert (document.soc, ours(document)["gt_0"]["views"][0][0]) == (soc, dtype)


def test_an_axis_map_rewrites_views():
    nodes = ours(read(f"{API}g.set_axis_map({{z[1]: [g.create_axis('a', 2), g.create_axis('b', 4)]}})"))
    assert nodes["load_0"]["views"][0][1:] == ([0, 2, 3], [*map(parse, ("s0", "2", "4"))], [*map(parse, "841")])


def test_a_node_joins_its_graph_when_it_is_wired():
    lines = "a, b, lost = (ascir.ops.Abs(name) for name in 'abc')\nb.x = x\na.x = b.y"
    document = read(OPENING + lines)
    assert list(ours(document)) == ["x", "b", "a"]
    assert [(notice.code, notice.place.line) for notice in document.notices] == [("script-left-out", NEXT_LINE)]


def test_missing_indices_go_by_position_and_overwritten_ones_are_reported():
    second = OPENING + "w = ascir.ops.Data('w', g)\n"
    assert [node["attrs"] for node in ours(read(second)).values()] == [{"index": 0}, {"index": 1}]
    document = read(second + "x.attr.ir_attr.index = 1\nAutofuser(AutofuserOptions()).schedule(g)")
    assert [notice.code for notice in document.notices] == ["script-renumbered"]


def test_all_but_the_first_of_many_namesakes_are_flagged():
    findings = read(OPENING + "for _ in range(500): ascir.ops.Data('x', g)").findings()
    assert sum(finding.code == "duplicate-name" for finding in findings) == 500


def test_builders_that_are_never_called_are_tried():
    good, bad = (textwrap.indent(OPENING + end, "    ") for end in ("", "x.y.size = 3\n"))
    document = read(f"def good():\n{good}def bad():\n{bad}")
    assert (len(document.graphs), [notice.code for notice in document.notices]) == (1, ["script-left-out"])


def test_a_dump_that_python_cannot_run_opens():
    document = read(
        '# Python code to construct AscGraph\ngraph = ascir.HintGraph("a"b")\nz0 = graph.create_axis("z0", s0)\n'
        'Data_0 = ascir.ops.Data("x\\t", graph)\nNew_0 = ascir.ops.New("n")\nNew_0.x1 = Data_0.y\nNew_0.x2 = .y\n'
    )
    assert (document.graphs[0].name, list(ours(document))) == ('a"b', ["x\\t", "n"])
    assert {notice.code for notice in document.notices} == {"script-undeclared", "script-mended"}


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: textwrap.indent(text, "    "),
        lambda text: "# 中文\n\n" + text,
    ],
)
def test_a_script_reads_the_same_however_it_was_saved(change):
    assert is_script(change(API))
    assert read(change(API)) == read(API)


@pytest.mark.parametrize("text", ["", "a,b\n1,2\n", '{"code": "import os"}', "Graph: g\nSizes:\n", "for all we know"])
def test_other_text_is_no_script(text):
    assert not is_script(text)


def test_a_long_script_is_parsed_in_pieces_with_true_line_numbers(monkeypatch):
    monkeypatch.setattr(syntax, "_PIECE", 3)
    text = "a = '''\nb = 1\nc = 2\n'''\nif a:\n  pass\nelse:\n  pass\n@a\ndef f(): pass\nd = [\na,\na]\n"
    assert [ast.dump(each, include_attributes=True) for each in syntax.statements(text)] == [
        ast.dump(each, include_attributes=True) for each in ast.parse(text).body
    ]


@pytest.mark.parametrize("faulty", ["b = 1 / 0", "b = [\n1, (2]", "f = lambda: 1 / 0\nf()", "if a:  b = 1 / 0"])
def test_an_error_far_down_has_its_line(faulty):
    with pytest.raises(InputError) as raised:
        read("a = 1\n" * 3000 + faulty + "\na = 1" * 300)
    assert raised.value.line == 3001 + ("[" in faulty)


def test_nothing_is_run(tmp_path, capsys):
    target = tmp_path / "made"
    lines = f"import os\nos.mkdir({str(target)!r})\nwith open({str(target)!r}, 'w') as f: f.write('x')\nprint(g)\n"
    notices = read(OPENING + lines).notices
    assert {notice.place.line for notice in notices} == {NEXT_LINE, NEXT_LINE + 1, NEXT_LINE + 2}
    assert "builds no graph" in failure(lines).message
    assert (target.exists(), capsys.readouterr().out) == (False, "")


def test_what_does_not_touch_the_graph_may_be_unknown():
    lines = (
        "import os\nif os.getenv('DUMP'):\n    print(ascir.utils.debug_str(g))\nfor f in os.listdir(): print(f)\nn = 2"
    )
    assert size_after(lines) is parse("2")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("import os; g.create_axis('a', int(os.environ['N']))", "os.environ"),
        ("if input(): ascir.ops.Data('w', g)", "input"),
        ("if input(): x.y.dtype = 1", "input"),
        ("[ascir.ops.Data(name, g) for name in open('names')]", "open"),
        ("import helper; helper.finish(g)", "helper.finish"),
        ("import random; random.shuffle(z); x.y.axis = z", "random.shuffle"),
        ("input() and z.pop(); x.y.axis = z", "input"),
        ("[x][int(input())].y.size = [1]", "input"),
        ("ascir.ops.Load('l').x = dta.y", "dta is not defined"),
        ("ascir.ops.Add('a').x3 = x", "x1, x2"),
        ("x.y.stride = [1]", "stride"),
        ("x.attr.shed.axis = z", "shed"),
        ("x.y.axis = [s0]", "Axis is needed"),
        ("x.y.dtype = ascir.dtypes.float99", "not a dtype"),
        ("x.y.size = [s0 / 0]", "zero"),
        ("z[2]", "IndexError"),
        ("x.y.size = [1,", "not valid Python"),
        ("x.__class__", "no attribute"),
        ("().__class__", "not among"),
        ("'{0.__class__}'.format(x)", "KeyError"),
        ("ascir.ops.Data('\\ud800', g)", "Unicode"),
        ("ascir.ops.Abs('a').x = x; ascir.ops.Concat('c').x = [x, ascir.ops.Data('w', ascir.HintGraph())]", "another"),
        ("while True: pass", "steps"),
        ("for axis in z: z.append(axis)", "steps"),
        ("f = lambda: f(); f()", "nested deeper"),
        ("9**9**9", "bits"),
        ("1 << 10**9", "bits"),
        ("[0] * 10**9", "items"),
        ("'x' * 10**9", "items"),
        ("range(10**30)", "steps"),
        ("'%999999999d' % 1", "wide"),
        ("f'{1:999999999}'", "wide"),
        ("('x' * 9999).replace('x', 'x' * 9999)", "items"),
        ("a = [1]; [a := a.append(a) or a for _ in z]; a == z", "nested too deeply"),
        ("ascir.ops.Split('s', 10**9)", "outputs"),
        ("x.y.size = [1] * 1000", "axes"),
        ("x.y.size = [" + "*".join(f"(s0 + {n})" for n in range(1, 51)) + "]", "sums"),
    ],
)
def test_a_line_that_cannot_be_evaluated_is_named(line, words):
    error = failure(OPENING + line)
    assert (error.line, words in error.message) == (NEXT_LINE, True), error


@pytest.mark.parametrize(
    "line", ["(" * 10_000, "a = " + "-" * 10_000 + "1", "x" + ".y" * 50_000, "\0", "a = 1" + "0" * 9_000], ids=len
)
def test_absurd_text_is_refused(line):
    assert failure(OPENING + line).message


def test_mangled_scripts_give_a_graph_or_a_clear_error():
    generator = random.Random(7)
    words = API.replace("(", " ( ").replace(")", " ) ").replace(",", " , ").split(" ")
    spare = [*words, "None", "[]", "-1", "''", "1e999", "z", "g", "{}", "1j", "..."]
    opened = 0
    for _ in range(400):
        mangled = list(words)
        mangled[generator.randrange(len(words))] = generator.choice(spare)
        try:
            opened += len(read(" ".join(mangled)).findings()) >= 0
        except InputError as error:
            assert error.line or "no graph" in error.message
    assert opened


def test_a_long_script_reports_progress_and_can_be_cancelled():
    text = OPENING + "".join(f"n{n} = {n}  # {'.' * 100}\n" for n in range(2000))
    steps = []
    loads(text, steps.append)
    assert steps == sorted(steps) and len(steps) > 4

    def cancel(done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        loads(text + "never reached (", cancel)
