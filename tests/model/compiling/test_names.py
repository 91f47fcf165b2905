import pytest
from msgspec.structs import replace

from ascmodel import AscGraphBuilder, loads
from ascmodel.formats.dispatch import dumps
from ascmodel.ir.graph import Edit
from tests.model.compiling.graphs import finish, gather, product, softmax
from tests.model.compiling.test_rules import on


def awkward():
    builder = AscGraphBuilder("图").loops(["block_dim", "n"])
    for name in ("输入", "t", "a/b", "a_b", "t_input"):
        builder.data(name).load(f"load {name}", name)
    document = builder.add("和", "load 输入", "load t").store("st", "和").output("int", "st").build()
    header = document.graphs[0].header
    document.apply(Edit("", replace(header, axes=(replace(header.axes[0], name="行"), header.axes[1]))))
    return document


@pytest.mark.parametrize("suffix", [".py", ".pbtxt"])
def test_an_export_renames_only_what_the_kernel_cannot_hold(suffix):
    text, findings = dumps(awkward(), suffix)
    graph = loads(text).graphs[0]
    names = [node.name for node in graph.nodes.values() if node.op in ("Data", "Output", "Add")]
    assert names == ["input", "t_input1", "a/b", "a_b_input", "t_input", "和", "int_output"]
    axes = [(axis.name, str(axis.size)) for axis in graph.header.axes]
    assert (graph.name, axes) == ("kernel", [("axis", "block_dim_n"), ("z1", "n")])
    assert "输入 → input" in next(found.message for found in findings if found.code == "names-changed")


def test_a_script_states_its_device_and_is_read_back_with_it():
    text = dumps(on(softmax([1]), "v2", device="950PR_959x"), ".py")[0]
    assert 'set_platform("3510", 72, 253952)' in text
    assert (loads(text).soc, loads(text).device) == ("v2", "950PR_959x")


def test_a_script_for_v2_gives_a_gather_as_text_with_its_attribute():
    document = finish(gather(), "rows")
    text = dumps(on(document, "v2"), ".py")[0]
    assert "deserialize" in text and loads(text).verdict().compiles
    assert "deserialize" not in dumps(on(document, "v1"), ".py")[0]


def test_the_loads_of_a_matmul_are_named_in_the_order_of_its_operands():
    def operands(document):
        graph = document.graphs[0]
        return [graph.nodes[source.node].name for source in graph.nodes[graph.find("mm")].inputs]

    document = finish(product(), "mm")
    key = document.graphs[0].find("la")
    document.apply(Edit("", nodes={key: replace(document.graphs[0].nodes[key], name="x")}))
    assert operands(loads(dumps(document, ".py")[0])) == ["operand1_load", "operand2_load"]
    (found,) = document.findings()
    document.apply_fix(found.fix)
    assert operands(document) == ["operand1_load", "operand2_load"] and not document.findings()
