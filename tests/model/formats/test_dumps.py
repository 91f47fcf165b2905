import json

import pytest

from ascmodel import InputError, loads
from ascmodel.formats.dispatch import dumps
from ascmodel.formats.graphdef.listing import listing
from ascmodel.symbols import parse
from tests.model.formats.dump_samples import WRITERS, chain, envelope, fused, onnx, short_text, three_view

SCHEDULED = """Graph: g
Sizes:
  n: VAR
  : 16
Axis:
  a(0) : ORIGINAL, size:n
  aT(1) : TILE_OUT, size:Ceiling((n / (at_size))), , from: {a, }
  at(2) : TILE_IN, size:at_size, , from: {a, }
Nodes:
  p, q.y: Scalar (0)
    .ir_attr =  {.value = s: "1.x = 2".index = i: 3}
    .y: DT_BFLOAT16
  sum: Add (1)
    .axis = {aT, at, }
    .loop_axis = aT
    .api.unit = Vector
    .tmp_buf = {{buf_id=2, size=Max(32, n)}}
    .x = {, p, q.y.y}
    .y: DT_BFLOAT16
        .axis = {aT, at}
        .repeats = ((n / (at_size)), at_size)
        .strides = (at_size, 1)
        .vectorized_strides = {at:1}
        .mem = UB[tensor_id=0, que_id=1, reuse_id=0, depth=2, pos=VECOUT]
  y: Output (2)
    .x = sum.y
    .y: DT_BFLOAT16
"""


def last_graph(document):
    return listing(document.analysis(len(document.graphs) - 1))


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize(
    "alter",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n  ", "\n\xa0\xa0"),
        lambda text: "\n  " + text.replace("\n", "\n  "),
        lambda text: f"```text\n{text}\n```\n",
    ],
)
def test_each_form_gives_the_same_nodes(form, alter):
    document = loads(alter(WRITERS[form](chain(name="链1"))))
    graph, expected = last_graph(document), last_graph(chain(name="链1"))
    assert [graph[key] for key in ("name", "axes", "nodes")] == [expected[key] for key in ("name", "axes", "nodes")]
    assert {finding.severity for finding in (*document.notices, *document.analysis().findings())} <= {"info"}
    assert len(set(document.notices)) == len(document.notices)


def test_a_schedule_is_kept():
    document = loads(SCHEDULED)
    (graph,) = document.graphs
    scalar, add, _ = graph.nodes.values()
    assert (graph.header.graph_type, graph.header.size_vars) == (1, (parse("n"), parse("16")))
    assert [(axis.parents, axis.partner) for axis in graph.header.axes] == [((), 0), ((0,), 2), ((0,), 1)]
    assert (scalar.name, scalar.attrs, add.inputs) == ("p, q.y", {"value": "1.x = 2", "index": 3}, (None, (0, 0)))
    assert document.analysis().kept(1) == {
        "sched.loop_axis": 1,
        "api.unit": 5,
        "tmp_buffers.0.buf_desc.size": parse("max(32, n)"),
        "tmp_buffers.0.id": 2,
        "outputs.0.vectorized_axis": (2,),
        "outputs.0.vectorized_strides": (parse("1"),),
        "outputs.0.mem.tensor_id": 0,
        "outputs.0.mem.alloc_type": 4,
        "outputs.0.mem.position": 2,
        "outputs.0.mem.hardware": 1,
        "outputs.0.que.id": 1,
        "outputs.0.que.depth": 2,
    }


def test_several_dumps_in_one_text():
    text = "a log line\n" + three_view(chain(name="a")) + short_text(chain(name="b")) + short_text(chain(name="c"))
    assert [(graph.name, len(graph.nodes)) for graph in loads(text).graphs] == [("a", 8), ("b", 8), ("c", 8)]


def test_a_foreign_line_has_its_number():
    with pytest.raises(InputError, match="not a line of a text dump: what") as caught:
        loads(SCHEDULED.replace("    .loop_axis = aT", "what"))
    assert caught.value.line == 15


def test_short_text_that_ends_between_nodes_is_doubted():
    text = short_text(chain())
    assert "maybe-cut-short" in [notice.code for notice in loads(text[: text.index("  store: Store")]).notices]


def test_onnx_without_attributes_is_wiring_only():
    text = 'ir_version: 6 graph { node { name: "a" op_type: "ge:Data" } node { input: "a:0" input: "a:-1" '
    document = loads(text + 'name: "b" op_type: "ge:Output" } name: "g" }')
    assert [node.inputs for node in document.graphs[0].nodes.values()] == [(), ((0, 0),)]
    assert len(document.notices) == 1 and document.graphs[0].nodes[0].precedes == (1,)
    with pytest.raises(InputError):
        dumps(document, ".pbtxt")


def test_an_onnx_model_is_refused():
    with pytest.raises(InputError, match="ONNX model"):
        loads(onnx(chain()).replace('"ge:', '"'))


def test_an_op_without_a_type_is_refused():
    with pytest.raises(InputError, match="Node exp0: It has no type"):
        loads(onnx(chain()).replace('op_type: "ge:Exp"', ""))


def test_wrappers_point_at_their_graphs():
    outer, *inner = loads(fused(chain(name="a"), chain(name="b"))).graphs
    assert outer.header.fused and [graph.name for graph in inner] == ["a", "b"]
    assert [(node.inner, len(node.pins), len(node.inputs)) for node in outer.nodes.values()] == [
        (None, 0, 0),
        (1, 1, 1),
        (2, 1, 1),
        (None, 0, 1),
    ]


@pytest.mark.parametrize("escape", [json.dumps, lambda text: json.dumps(text)[1:-1], repr])
def test_an_envelope_may_be_escaped_once_more(escape):
    assert loads(escape(envelope(chain()))) == loads(envelope(chain()))
