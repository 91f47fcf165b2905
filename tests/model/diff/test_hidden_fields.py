"""Fields whose meaning lies in the graph's header."""

import pytest
from msgspec.structs import replace

from ascmodel import Document, InputError
from ascmodel.diff import compare_documents
from ascmodel.document.edits.axes import remove_symbol
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis, AxisKind, Header
from ascmodel.ir.node import Node
from ascmodel.symbols import ONE, symbol


def naming(number, *names):
    header = Header(size_vars=tuple(map(symbol, names)))
    return Document([Graph(header, {0: Node("n", "IndexExpr", attrs={"expr": number})})])


def test_an_index_expr_is_compared_by_the_size_that_it_names():
    (diff,) = compare_documents(naming(1, "a", "b"), naming(1, "b", "a")).diffs
    assert diff.changed[0].fields == (("attr expr", "b", "a"),)
    assert not compare_documents(naming(1, "a", "b"), naming(0, "b", "a"))


def test_removing_a_symbol_keeps_what_an_index_expr_names():
    document = naming(2, "unused", "a", "b")
    document.apply(remove_symbol(document.analysis(), "unused"))
    assert document.graphs[0].nodes[0].attrs == {"expr": 1}
    with pytest.raises(InputError, match="used by n"):
        remove_symbol(document.analysis(), "b")


def test_the_other_half_of_a_split_is_compared():
    whole, outer = Axis(0, "z", ONE), Axis(1, "zT", ONE, AxisKind.TILE_OUT, (0,), 2)
    inner = Axis(2, "zt", ONE, AxisKind.TILE_IN, (0,), 1)
    old, new = (Document([Graph(Header(axes=(whole, outer, last)))]) for last in (inner, replace(inner, partner=0)))
    assert compare_documents(old, new).diffs[0].axes == (("axis zt split_pair_other_id", "zT", "z"),)


def test_an_enum_is_given_by_name():
    old, new = (Document([Graph(nodes={0: Node("n", "Load", kept={"outputs.0.mem.position": at})})]) for at in (1, 2))
    assert compare_documents(old, new).diffs[0].changed[0].fields == (("mem.position", "VECIN", "VECOUT"),)
