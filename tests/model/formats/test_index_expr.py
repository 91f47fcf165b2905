"""An IndexExpr holds a position among the size variables, so whatever reorders them can change its value."""

import pytest
from msgspec.structs import replace

from ascmodel import AscGraphBuilder, Document, loads
from ascmodel.formats.dispatch import dumps
from ascmodel.formats.known import EXPORTS
from ascmodel.ir.graph import Graph
from ascmodel.ops.families.buffers import named_size
from ascmodel.storage import documents, fragments
from ascmodel.symbols import parse

SIZES = tuple(map(parse, ("7", "s1", "s0*s1", "s0")))
CODE = [each for each in EXPORTS if each.suffix in (".py", ".cpp", ".pbtxt")]


def dividing_by(size):
    builder = AscGraphBuilder().loops(["s0", "s1"]).data("x").load("a", "x")
    builder.op("IndexExpr", "n", [], dtype="float32", attrs={"expr": SIZES.index(size)})
    (graph,) = builder.div("d", "a", "n").store("s", "d").output("y", "s").build().graphs
    return Document([Graph(replace(graph.header, size_vars=SIZES), graph.nodes)])


def divisor(document):
    (graph,) = document.graphs
    return named_size(graph.nodes[graph.find("n")], graph.header)


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("target", CODE, ids=lambda each: each.title)
def test_an_export_names_the_same_size(size, target):
    assert divisor(loads(dumps(dividing_by(size), target.suffix, style=target.style)[0])) is size


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_pasted_node_names_the_same_size(size):
    source, target = dividing_by(size), documents.new_document()
    target.apply(fragments.paste(target, 0, fragments.copy(source, 0, set(source.graphs[0].nodes)), (0, 0)).edit)
    assert divisor(target) is size


def test_the_user_is_told_that_the_compiler_renumbers_sizes():
    assert [(found.code, found.place.node) for found in dividing_by(SIZES[-1]).findings()] == [("index-expr", "n")]
