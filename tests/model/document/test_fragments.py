from ascmodel import Document
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import Node
from ascmodel.storage import fragments

A, B = '{"shape": {"inputs": [["s0"]], "outputs": [["s0"]]}}', '{"shape": {"inputs": [["s0"]], "outputs": [["2*s0"]]}}'


def test_each_pasted_node_keeps_its_rule_when_custom_ops_are_renamed():
    graph = Graph(nodes={0: Node("b", "Foo"), 1: Node("a", "Foo_1")}, positions={0: (0, 0), 1: (0, 200)})
    text = fragments.copy(Document([graph], rules={"Foo": B, "Foo_1": A}), 0, {0, 1})
    pasted = fragments.paste(Document([Graph()], rules={"Foo": A}), 0, text, (0, 0))
    assert {node.name: pasted.rules[node.op] for node in pasted.edit.nodes.values()} == {"a": A, "b": B}
