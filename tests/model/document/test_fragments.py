from ascmodel import Document
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis, Header
from ascmodel.ir.node import Node
from ascmodel.storage import fragments
from ascmodel.symbols import symbol

A, B = '{"shape": {"inputs": [["s0"]], "outputs": [["s0"]]}}', '{"shape": {"inputs": [["s0"]], "outputs": [["2*s0"]]}}'


def test_each_pasted_node_keeps_its_rule_when_custom_ops_are_renamed():
    graph = Graph(nodes={0: Node("b", "Foo"), 1: Node("a", "Foo_1")}, positions={0: (0, 0), 1: (0, 200)})
    text = fragments.copy(Document([graph], rules={"Foo": B, "Foo_1": A}), 0, {0, 1})
    pasted = fragments.paste(Document([Graph()], rules={"Foo": A}), 0, text, (0, 0))
    assert {node.name: pasted.rules[node.op] for node in pasted.edit.nodes.values()} == {"a": A, "b": B}


def test_pasted_axes_get_names_that_differ():
    def graph(*names, nodes=()):
        axes = tuple(Axis(key, name, symbol(f"s{key}")) for key, name in enumerate(names))
        return Graph(Header(axes=axes, loops=tuple(range(len(axes)))), dict(nodes))

    source = graph("z", "z_1", "y", nodes={0: Node("a", "Abs", loops=(0, 1, 2))})
    pasted = fragments.paste(
        Document([graph("z", nodes={0: Node("b", "Abs")})]), 0, fragments.copy(Document([source]), 0, {0}), (0, 0)
    )
    names = [axis.name for axis in pasted.edit.header.axes]
    assert len(set(names)) == len(names) == 3
