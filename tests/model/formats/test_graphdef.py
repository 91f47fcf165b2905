import re

import pytest
from msgspec.structs import replace

from ascmodel import AscGraphBuilder, Document, InputError, load, loads, save
from ascmodel.formats.dispatch import dumps
from ascmodel.ir.node import Source
from ascmodel.symbols import parse
from tests.model.formats.dump_samples import chain


def text_of(document):
    return dumps(document, ".pbtxt")[0]


def changed(document, node_name, **fields):
    graph = document.graphs[0]
    graph.nodes[graph.find(node_name)] = replace(graph.nodes[graph.find(node_name)], **fields)
    return Document([graph])


def node_of(document, name):
    return document.graphs[0].nodes[document.graphs[0].find(name)]


def squeezed(text):
    return " ".join(text.split())


def through(document, folder, suffix):
    findings = save(document, folder / f"graph{suffix}")
    return load(folder / f"graph{suffix}"), findings


def test_new_nodes_get_what_the_toolchain_needs():
    builder = AscGraphBuilder("g").loops(["s0"]).data("x").load("a", "x").concat("c", ["a", "a", "a"])
    text = squeezed(text_of(builder.store("s", "c").output("y", "s").build()))
    assert 'type: "Load" sched { axis: 0 loop_axis: -1 } api { type: 2 unit: 7 } ir_attr_def { } }' in text
    assert "api { type: 2 compute_type: 7 unit: 7 } }" in text
    assert 'input_ir_type: 2 output_ir_type: 0 type: "Concat" input_nums: 3 output_nums: 1' in text
    assert "mem { tensor_id: -1 } que { id: -1 depth: -1 buf_num: -1 } buf { id: -1 }" in text
    assert 'tiling_key: -1 axis { name: "z0" size: "s0" align: "1" allow_unaligned_tail: true }' in text


@pytest.mark.parametrize("suffix", [".pbtxt", ".pb"])
def test_an_ordinary_graph_keeps_nothing_and_loses_nothing(suffix, tmp_path):
    document, findings = through(chain(), tmp_path, suffix)
    assert findings == document.notices == []
    assert not any(node.kept or node.is_pinned for node in document.graphs[0].nodes.values())
    assert text_of(document) == text_of(chain())


@pytest.mark.parametrize("suffix", [".pbtxt", ".pb"])
def test_attributes_of_every_kind(suffix, tmp_path):
    attrs = {"i": 0, "f": 0.1, "b": False, "s": "节\n", "e": parse("2*s0"), "ints": (1, -2), "none": (), "w": ("a",)}
    document, _ = through(changed(chain(), "exp0", attrs=attrs), tmp_path, suffix)
    assert node_of(document, "exp0").attrs == attrs


def test_attributes_take_the_kind_that_the_op_declares():
    text = squeezed(text_of(changed(chain(), "n0", attrs={"offset": 8})))
    assert 'key: "offset" value { expression: "8" }' in text
    text = squeezed(text_of(changed(chain(), "exp0", op="LeakyRelu", attrs={"negative_slope": 2})))
    assert 'key: "negative_slope" value { f: 2 }' in text


def test_unknown_ops_and_fields_come_back(tmp_path):
    text = text_of(chain()).replace('"Div"', '"Newer"').replace('"x2"', '"other"')
    for line, extra in (
        ("      loop_axis: -1\n", "      stage: 3\n      stage: 4\n"),
        ("        merge_scope: -1\n      }\n", '      note {\n        text: "a"\n      }\n'),
        ("    allow_unaligned_tail: true\n", "    role: ROLE_ROW\n"),
        ("    output_nums: 1\n  }\n", "  owner: 7\n"),
    ):
        text = text.replace(line, line + extra)
    text = text.replace("          i: 0\n", "          dt: 5\n", 1)
    document, _ = through(loads(text), tmp_path, ".ascg")
    assert dumps(document, ".pbtxt") == (text, [])
    assert node_of(document, "n1").kept["ir_def.input_names"] == ("x1", "other")
    binary, (*_, lost) = through(document, tmp_path, ".pb")
    assert lost.code == "fields-lost" and "dt, note, owner, role, stage" in lost.message
    assert node_of(binary, "n1").kept["ir_def.input_names"] == ("x1", "other")


def test_unknown_binary_fields_come_back(tmp_path):
    save(chain(), tmp_path / "a.pb")
    data = (tmp_path / "a.pb").read_bytes() + b"\x78\x05"
    (tmp_path / "a.pb").write_bytes(data)
    document, _ = through(load(tmp_path / "a.pb"), tmp_path, ".ascg")
    assert save(document, tmp_path / "b.pb") == []
    assert (tmp_path / "b.pb").read_bytes() == data
    text, (lost,) = dumps(document, ".pbtxt")
    assert (text, lost.code) == (text_of(chain()), "fields-lost")


def test_an_old_file_is_written_in_todays_form():
    today = text_of(chain())
    old = re.sub(r"    output_nums: 1\n", "", today).replace('align: "1"', "align: 1")
    assert text_of(loads(re.sub(r"compute_type: (11|3)\n", "compute_type: 8\n", old))) == today


@pytest.mark.parametrize("spelling", ["s0*s1", "zoo", "Sqrt(s0)", ""])
def test_an_invalid_expression_that_came_so_goes_back(spelling, tmp_path):
    text = text_of(chain()).replace('strides: "(4 * s1)"', f'strides: "{spelling}"')
    assert text_of(through(loads(text), tmp_path, ".ascg")[0]) == text


def test_an_output_with_several_inputs_becomes_several_outputs():
    document = chain()
    graph = document.graphs[0]
    inputs = (Source(graph.find("store")), None, Source(graph.find("n1")))
    text, (finding,) = dumps(changed(changed(document, "y", inputs=inputs), "exp0", name="y_1"), ".pbtxt")
    assert (finding.code, finding.place.node) == ("output-split", "y")
    outputs = [node for node in loads(text).graphs[0].nodes.values() if node.op == "Output"]
    assert [(node.name, node.attrs, node.inputs) for node in outputs] == [
        ("y", {"index": 0}, inputs[:1]),
        ("y_2", {"index": 0}, inputs[2:]),
    ]


@pytest.mark.parametrize(
    ("name", "fields", "words"),
    [
        ("n1", {"inputs": (None, Source(2))}, "Node n1: Input 0 is unconnected"),
        ("exp0", {"inputs": (Source(1), Source(1))}, "Node exp0: Exp has only 1"),
        ("exp0", {"inputs": (Source(1, 3),)}, "Node exp0: It reads output 3"),
        ("sum0", {"name": "exp0"}, "several nodes are called exp0"),
        ("n0", {"name": ""}, "Wires go by name"),
        ("n0", {"attrs": {"offset": parse("s0**(1/2)")}}, "Node n0: The toolchain cannot read"),
        ("n0", {"kept": {"sched.loop_axis": "a"}}, "Node n0: The field loop_axis"),
        ("n0", {"kept": {"a: 1 b": "2"}}, "Node n0: AscGraphDef has no place"),
    ],
)
def test_what_the_format_cannot_hold_is_refused(name, fields, words, tmp_path):
    (tmp_path / "a.pb").write_text("old")
    with pytest.raises(InputError, match=words):
        save(changed(chain(), name, **fields), tmp_path / "a.pb")
    assert (tmp_path / "a.pb").read_text() == "old"


def test_an_op_outside_the_catalogue_is_reported_once():
    (finding,) = dumps(changed(changed(chain(), "exp0", op="Mine"), "n1", op="Mine"), ".pbtxt")[1]
    assert (finding.code, finding.place.node) == ("op-unknown", "exp0")


def test_wires_to_repeated_and_missing_names():
    text = text_of(chain()).replace('"sum0"', '"n0"').replace('src_node_name: "x"', 'src_node_name: "gone"')
    document = loads(text)
    assert [node.inputs for _, node in document.graphs[0].ordered()][1:5] == [
        (None,),
        (Source(1),),
        (Source(2),),
        (Source(3),),
    ]
    assert [(notice.code, notice.place.node) for notice in document.notices] == [("missing-source", "n0")]


def test_bad_fields_name_their_node():
    with pytest.raises(InputError, match="Node x: The field dtype cannot hold DT_HALF"):
        loads(text_of(chain()).replace("dtype: 1", "dtype: DT_HALF"))
    with pytest.raises(InputError, match="more than once"):
        loads(text_of(chain()) * 2)
