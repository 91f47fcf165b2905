import random
from importlib.resources import files
from itertools import pairwise

import pytest
from msgspec.structs import replace

from ascmodel import AscGraphBuilder, InputError
from ascmodel.formats import cpp_writer, python_reader, python_writer
from ascmodel.formats.dispatch import load, save
from ascmodel.ir.dtypes import FLOAT16
from ascmodel.ir.node import Source
from ascmodel.symbols import parse
from tests.model.formats.source.builder_model import run_cpp
from tests.model.formats.source.comparing import assert_chain_agrees, axes_of, from_binding, ours
from tests.model.formats.source.strict_binding import run_python

EXAMPLES = sorted(files("ascresources").joinpath("examples").glob("*.ascg"))
NAMES = [
    'a"b',
    "a\nimport os",
    "$(id)",
    "节点",
    "class",
    "for",
    "a\\",
    "??/",
    "1",
    "graph",
    "ascir",
    "\u202e",
    "a b",
    "a_b",
]
FUSED = """
inner = ascir.HintGraph("inner")
z = [inner.create_axis("z0", 8)]
x = ascir_api.Load(inner, ascir_api.Data(inner, dtype=ascir.dtypes.float16), axis=z)
for op in (ascir_api.Abs, ascir_api.Exp):
    ascir_api.Output(inner, ascir_api.Store(inner, op(inner, x, axis=z), axis=z))
outer = ascir.FusedGraph("outer")
last = ascir.ops.Data("in", outer)
for name in ("first", "second"):
    wrapper = ascir.ops.AscBackend(name, inner, outer)
    wrapper.x = [last]
    last = wrapper.y[1]
ascir.ops.Output("out").x = last
"""


def chain(size="s0"):
    builder = AscGraphBuilder("g").loops([size, 8]).data("x").load("ld", "x")
    return builder.add("sum", "ld", "ld").store("st", "sum").output("y", "st").build()


def changed(document, node, /, **fields):
    graph = document.graphs[0]
    graph.nodes[graph.find(node)] = replace(graph.nodes[graph.find(node)], **fields)
    return replace_analyses(document)


def replace_analyses(document):
    document.swap("soc", document.soc)
    return document


def assert_both_agree(document):
    script, findings = python_writer.write(document, 0)
    wanted = ours(document)
    for finding in findings:
        assert finding.code == "attribute-lost"
        del wanted[finding.place.node]["attrs"]["negative_index_support"]
    assert ours(python_reader.read(script)) == from_binding(run_python(script)) == wanted
    assert_chain_agrees(run_cpp(cpp_writer.write(document, 0)[0]), document)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_run(path):
    assert_both_agree(load(path))


def test_a_plain_graph_gets_the_short_overloads():
    text, findings = cpp_writer.write(chain(), 0)
    calls = '.Loops({s0, Sym(8)}) .Data("x", 0) .Load("ld", "x") .Add("sum", "ld", "ld") .Store("st", "sum")'
    assert calls in " ".join(text.split())
    assert ("FindNode" in text, findings) == (False, [])


def test_the_builders_faults_are_steered_around():
    builder = AscGraphBuilder("g").loops([2, 3, 4]).data("x", dtype="float16").load("ld", "x")
    builder.scalar("one", "1", dtype="float16").add("scalar_first", "one", "ld").op("Gt", "test", ["ld", "ld"])
    builder.select("pick", "test", "ld", "scalar_first").transpose("t1", "pick", [1, 0, 2])
    document = builder.transpose("t2", "t1", [0, 2, 1]).store("st", "t2").output("y", "st").build()
    assert_both_agree(document)
    assert '.Op<ascir_op::Add>("scalar_first", {"one", "ld"}, 1)' in cpp_writer.write(document, 0)[0]


def test_names_stay_text():
    builder = AscGraphBuilder(NAMES[1]).loops(["ascir", "lambda", "graph"]).data("x").load(NAMES[0], "x")
    for source, name in pairwise(NAMES):
        builder.abs(name, source)
    document = builder.store("st", NAMES[-1]).output("y", "st").build()
    assert_both_agree(document)
    assert all(
        line.isprintable() for writer in (python_writer, cpp_writer) for line in writer.generate(document, 0).lines
    )


def random_size(generator, depth):
    if not depth:
        return generator.choice(["s0", "s1", "s2", "2", "3", "-1", "(1/2)"])
    forms = "(#+#) (#-#) (#*#) (#/#) (#//#) mod(#,#) max(#,#) min(#,#) ceil(#) abs(#) (-#) (#)**2 (#)**-2 2**(#)"
    first, *rest = generator.choice(forms.split()).split("#")
    return first + "".join(random_size(generator, generator.randrange(depth)) + part for part in rest)


def test_sizes_keep_their_structure():
    generator, tried = random.Random(3), 0
    while tried < 300:
        try:
            size = parse(random_size(generator, 4))
        except InputError:
            continue
        tried += 1
        document = chain()
        header = document.graphs[0].header
        document.graphs[0].header = replace(header, axes=(replace(header.axes[0], size=size), header.axes[1]))
        script = python_writer.write(replace_analyses(document), 0)[0]
        assert axes_of(python_reader.read(script).graphs[0]) == axes_of(document.graphs[0]), size
        at = {"s0": 7, "s1": 12, "s2": 5}
        assert run_python(script).axes[0].size.evaluate(at) == size.evaluate(at), size
        assert run_cpp(cpp_writer.write(document, 0)[0]).axes[0][1] is size


def test_buffers_are_written_in_index_order_and_nodes_after_their_inputs():
    builder = AscGraphBuilder("g").loops([8]).data("b", index=1).load("lb", "b").data("a", index=0).load("la", "a")
    builder.store("sb", "lb").output("yb", "sb", index=1).store("sa", "la").output("ya", "sa", index=0)
    document = builder.build()
    script, findings = python_writer.write(document, 0)
    names = [op.name for op in run_python(script).nodes if op.type in ("Data", "Output")]
    assert (names, findings) == (["a", "b", "ya", "yb"], [])


def test_a_shared_index_is_reported_since_running_would_change_it():
    document = AscGraphBuilder("g").loops([8]).data("a", index=0).data("b", index=0).build()
    [finding] = python_writer.write(document, 0)[1]
    assert (finding.code, finding.place.node) == ("index-overwritten", "b")


def test_any_graph_of_a_fused_document_exports_the_whole_script():
    document = python_reader.read(FUSED)
    script, findings = python_writer.write(document, 0)
    assert (script, findings) == python_writer.write(document, 1)
    assert [op.inputs for op in run_python(script).nodes] == [{}, {0: ("in", 0)}, {0: ("first", 1)}, {0: ("second", 1)}]
    assert python_reader.read(script) == document
    assert {view[0] for node in ours(document, 1).values() for view in node["views"]} == {FLOAT16}
    with pytest.raises(InputError, match=r"Node second: .* cannot wrap"):
        cpp_writer.write(document, 1)


def test_a_net_output_becomes_numbered_outputs():
    document = python_reader.read(FUSED)
    outer = document.graphs[1]
    outer.nodes[3] = replace(outer.nodes[3], op="NetOutput", attrs={}, inputs=(Source(2, 1), Source(1, 0)))
    outputs = run_python(python_writer.write(document, 1)[0]).nodes[3:]
    assert [(op.attr.ir_attr.index, op.inputs[0]) for op in outputs] == [(0, ("second", 1)), (1, ("first", 0))]


@pytest.mark.parametrize("writer", [python_writer, cpp_writer])
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"inputs": (None, None)}, "Nothing feeds x1"),
        ({"inputs": (Source(1), Source(1, 5))}, "output 5"),
        ({"inputs": (Source(1),) * 3}, "takes 2 inputs"),
        ({"loops": (9,)}, "axis 9"),
        ({"op": "a; b"}, "name of a class"),
        ({"op": "ArgMaxMultiRPhase1", "inputs": (Source(1),)}, "ArgMaxMultiRPhase1"),
        ({"op": "Axpy", "attrs": {"alpha": "much"}}, "alpha"),
    ],
)
def test_what_cannot_be_said_is_refused_by_name(writer, fields, words):
    with pytest.raises(InputError, match=f"Node sum: .*{words}"):
        writer.write(changed(chain(), "sum", **fields), 0)


@pytest.mark.parametrize("name", ["cycle.py", "cycle.cpp"])
def test_a_cycle_is_written_with_its_error_and_reads_back(tmp_path, name):
    findings = save(changed(chain(), "sum", inputs=(Source(1), Source(3))), tmp_path / name)
    graph = load(tmp_path / name).graphs[0]
    assert [graph.nodes[source.node].name for source in graph.nodes[graph.find("sum")].inputs] == [
        chain().graphs[0].nodes[key].name for key in (1, 3)
    ]
    assert findings[0].code == "cycle" and ("style-changed" in [each.code for each in findings]) == ("cpp" in name)


@pytest.mark.parametrize("writer", [python_writer, cpp_writer])
def test_losses_are_reported(writer):
    document = changed(chain(), "sum", kept={"sched.loop_axis": 0}, attrs={"colour": 1})
    document.graphs[0].header = replace(document.graphs[0].header, graph_type=1)
    assert {found.code for found in writer.write(document, 0)[1]} == {"schedule-lost", "fields-lost", "attribute-lost"}


@pytest.mark.parametrize(("name", "spelled"), [("bfloat16", "DT_BF16"), ("float64", "DT_DOUBLE"), ("bool", "DT_BOOL")])
def test_cpp_spells_dtypes_as_the_enum_does(name, spelled):
    document = AscGraphBuilder().loops([4]).data("x", dtype=name).build()
    assert f"ge::{spelled})" in cpp_writer.write(document, 0)[0]
