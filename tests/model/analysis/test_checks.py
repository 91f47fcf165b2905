"""Each mistake gives one finding on the right node, and each mend clears it."""

import json

import pytest
from msgspec.structs import replace

from ascmodel import AscGraphBuilder
from ascmodel.document.edits import axes, nodes
from ascmodel.findings import Severity
from ascmodel.ir.dtypes import FLOAT16
from ascmodel.ir.graph import Edit
from ascmodel.ir.node import Access, Params, Source
from ascmodel.ir.view import Pin
from ascmodel.symbols import as_expr, parse, parse_wire


def start(sizes=(32, 64), dtype="float32", **load):
    return AscGraphBuilder().loops(sizes).data("a", dtype=dtype).load("la", "a", **load)


def pair(sizes=(32, 64), dtype="float32", **data):
    return start(sizes).data("b", dtype=dtype, **data).load("lb", "b")


def finish(builder, last="n"):
    return builder.store("st", last).output("y", "st").build()


def changed(document, target, **fields):
    document.apply(nodes.update(document.analysis(), document.graphs[0].find(target), "", **fields))
    return document


def sizes(*values):
    return tuple(map(as_expr, values))


def pinned(document, **fields):
    return changed(document, "n", pins=(Pin(**fields),))


def on_soc(document, soc):
    document.swap("soc", soc)
    return document


def alarms(document):
    analyses = map(document.analysis, range(len(document.graphs)))
    return [found for each in analyses for found in each.findings() if found.severity is not Severity.INFO]


def two_stores(offset, strides=(128, 1), loops=(32, 64)):
    builder = start(loops).store("first", "la", strides=strides).store("n", "la", strides=strides, offset=offset)
    return builder.output("y0", "first", 0).output("y1", "n", 0).build()


def split(*pieces):
    builder = start().split("n", "la", [{"repeats": [32, piece]} for piece in pieces])
    return finish(builder.store("other", "n:1").output("y1", "other"))


def gather(dtype):
    builder = AscGraphBuilder().loops([8, 64])
    builder.data("table", axes=[builder.extra_axis("rows", 100), 1]).data("ids", dtype=dtype, axes=[0])
    return finish(builder.gather("n", "table", "ids", 0))


def matmul(inner):
    builder = AscGraphBuilder().loops([8, 16])
    k = builder.extra_axis("k", 32)
    builder.data("a", axes=[0, k]).data("b", axes=[k, 1], shape=[inner, 16]).load("la", "a").load("lb", "b")
    return finish(builder.op("MatMul", "n", ["la", "lb"]))


def unary(op="Abs", **options):
    return finish(start(**options).op(op, "n", ["la"]))


ERROR, WARNING = Severity.ERROR, Severity.WARNING
MISTAKES = [
    ("shape-mismatch", ERROR, lambda: finish(pair(shape=[32, 48]).add("n", "la", "lb"))),
    ("shape-mismatch", ERROR, lambda: finish(pair(shape=[32, 48]).add("n", "lb", "la").mul("m", "n", "la"), "m")),
    ("shape-mismatch", WARNING, lambda: finish(pair(("s0", "s1"), shape=["s0", "s2"]).add("n", "la", "lb"))),
    ("missing-broadcast", WARNING, lambda: finish(pair(shape=[32, 1]).add("n", "la", "lb"))),
    ("missing-broadcast", ERROR, lambda: finish(pair(shape=[32, 1]).op("Atan2", "n", ["la", "lb"]))),
    ("axis-order", ERROR, lambda: finish(pair((64, 64), axes=[1, 0]).add("n", "la", "lb"))),
    ("dtype-mismatch", ERROR, lambda: finish(pair(dtype="float16").add("n", "la", "lb"))),
    ("dtype-mismatch", ERROR, lambda: finish(pair(dtype="float16").add("n", "lb", "la").mul("m", "n", "la"), "m")),
    ("dtype-unsupported", ERROR, lambda: unary("Sqrt", dtype="int32")),
    ("dtype-unsupported", ERROR, lambda: on_soc(unary("Exp", dtype="bfloat16"), "v1")),
    ("op-unsupported", ERROR, lambda: on_soc(split(16, 48), "v1")),
    ("output-shape", ERROR, lambda: pinned(unary(), repeats=sizes(32, 16))),
    ("pin-dtype", ERROR, lambda: pinned(unary(), dtype=FLOAT16)),
    ("pin-strides", WARNING, lambda: pinned(unary(), strides=sizes(0, 1))),
    ("broadcast-source", ERROR, lambda: finish(start(shape=[32, 4]).broadcast("n", "la", [1]))),
    ("reduce-stride", ERROR, lambda: pinned(finish(start().sum("n", "la", [1])), strides=sizes(1, 1))),
    ("reduce-stride", ERROR, lambda: finish(start().op("Sum", "n", ["la"], [1, 1], [1, 1]))),
    ("reduce-stride", WARNING, lambda: finish(start(strides=[1, 0]).sum("n", "la", [1]))),
    ("reduce-shape", ERROR, lambda: finish(start().op("Sum", "n", ["la"], [32, 4], [1, 0]))),
    ("reduce-shape", ERROR, lambda: finish(start().op("Sum", "n", ["la"], [32, 4]))),
    ("reduce-shape", ERROR, lambda: pinned(finish(start().sum("n", "la", [1])), axes=(0,), repeats=sizes(32))),
    ("axis-order", WARNING, lambda: finish(pair((64, 64), axes=[1, 0]).concat("n", ["la", "lb"], 1))),
    ("fractional-size", ERROR, lambda: start().store("n", "la", offset="1/2").output("y", "n").build()),
    ("fractional-size", ERROR, lambda: start().store("n", "la", strides=["129/2", 1]).output("y", "n").build()),
    ("negative-size", ERROR, lambda: finish(AscGraphBuilder().loops([32, 64]).data("a").load("n", "a", [32, -4]))),
    ("out-of-bounds", ERROR, lambda: finish(AscGraphBuilder().loops([8]).data("a", strides=[-1]).load("n", "a"))),
    ("unconnected-input", ERROR, lambda: changed(unary(), "n", inputs=(Source(1, 3),))),
    ("reduces-nothing", WARNING, lambda: finish(start().sum("n", "la", []))),
    ("concat-sum", ERROR, lambda: finish(pair().concat("n", ["la", "lb"], output_shape=[32, 96]))),
    ("concat-shape", ERROR, lambda: finish(pair(shape=[16, 8]).concat("n", ["la", "lb"], 1))),
    ("split-sum", ERROR, lambda: split(16, 40)),
    ("transpose-repeats", ERROR, lambda: pinned(finish(start().transpose("n", "la", [1, 0])), repeats=sizes(32, 64))),
    ("gather-index", ERROR, lambda: gather("float32")),
    ("matmul-shape", ERROR, lambda: matmul(48)),
    ("out-of-bounds", ERROR, lambda: finish(start().load("n", "a", offset=1).add("m", "n", "la"), "m")),
    ("out-of-bounds", ERROR, lambda: finish(start().load("n", "a", strides=[64, -1]).add("m", "n", "la"), "m")),
    ("store-overlap", ERROR, lambda: start().store("n", "la", strides=[32, 1]).output("y", "n").build()),
    ("store-overlap", WARNING, lambda: start(("m", "k")).store("n", "la", strides=["p", 1]).output("y", "n").build()),
    ("store-shape", ERROR, lambda: start().store("n", "la", shape=[32, 8]).output("y", "n").build()),
    ("stores-overlap", ERROR, lambda: two_stores(63)),
    ("stores-overlap", ERROR, lambda: two_stores(0, ("2*k", 1), ("m", "k"))),
    ("missing-load", ERROR, lambda: finish(start().add("n", "la", "a"))),
    ("missing-store", ERROR, lambda: start().output("n", "la").build()),
    ("output-dtype", WARNING, lambda: start().store("st", "la").output("n", "st", dtype="int32").build()),
    (
        "output-shape",
        WARNING,
        lambda: changed(
            start().store("st", "la").output("n", "st").build(),
            "n",
            params=Params(access=Access(extents=((1, as_expr(8)),))),
        ),
    ),
    ("index-gap", WARNING, lambda: finish(start().data("n", 2).load("ln", "n").add("m", "la", "ln"), "m")),
    ("index-gap", WARNING, lambda: start().store("st", "la").output("n", "st", 8).build()),
    ("missing-index", ERROR, lambda: changed(start().store("st", "la").output("n", "st").build(), "n", attrs={})),
    ("unknown-axis", ERROR, lambda: pinned(unary(), axes=(0, 2))),
    ("duplicate-axis", ERROR, lambda: pinned(unary(), axes=(0, 0))),
    ("list-lengths", ERROR, lambda: pinned(unary(), strides=sizes(1))),
    ("duplicate-name", ERROR, lambda: changed(unary(), "la", name="n")),
    ("unconnected-input", ERROR, lambda: changed(finish(start().add("n", "la", "la")), "n", inputs=(None, Source(1)))),
    (
        "cycle",
        ERROR,
        lambda: changed(finish(start().add("n", "la", "la").exp("e", "n"), "e"), "n", inputs=(Source(1), Source(3))),
    ),
    ("unused-node", WARNING, lambda: finish(start().abs("n", "la"), "la")),
    ("negative-size", ERROR, lambda: changed(split(16, 48), "n", params=Params(sizes=(as_expr(80), None)))),
    ("fractional-size", ERROR, lambda: changed(split(16, 48), "n", params=Params(sizes=(None,) * 3))),
    ("invalid-size", ERROR, lambda: pinned(unary(sizes=("m", "k")), strides=(parse_wire("1*k"), None))),
    ("scalar-value", WARNING, lambda: finish(start().scalar("n", "one").add("m", "la", "n"), "m")),
    ("scalar-value", WARNING, lambda: finish(start().scalar("n", "1_000").add("m", "la", "n"), "m")),
    ("unknown-op", WARNING, lambda: changed(unary(), "n", op="Scan")),
]


@pytest.mark.parametrize(("code", "severity", "make"), MISTAKES, ids=[row[0] for row in MISTAKES])
def test_one_mistake_gives_one_finding_and_its_mend_is_one_step(code, severity, make):
    document = make()
    (finding,) = alarms(document)
    assert (finding.code, finding.severity, finding.place.node) == (code, severity, "n")
    if finding.fix:
        undo, _ = document.apply(finding.fix.apply(document.graphs[0]))
        assert code not in [found.code for found in alarms(document) if found.place.node == "n"]
        document.apply(undo)
        assert alarms(document) == [finding]


SOUND = {
    "scalar fed directly": lambda: finish(start().scalar("two", 2).sub("n", "two", "la")),
    "scalars take the loop shape": lambda: finish(
        AscGraphBuilder().loops([32, 64]).scalar("two", 2).op("Add", "n", ["two", "two"], shape=[32, 64])
    ),
    "empty buffer view": lambda: changed(unary(), "a", params=Params(access=Access(axes=()))),
    "output with the loop shape": lambda: changed(
        finish(start().sum("n", "la", [1])), "y", params=Params(access=Access())
    ),
    "flip": lambda: unary(sizes=("m", "k"), strides=["k", -1], offset="k - 1"),
    "stores side by side": lambda: two_stores(64),
    "symbolic stores side by side": lambda: two_stores("k", ("2*k", 1), ("m", "k")),
    "interleaved stores": lambda: two_stores(1, (128, 2)),
    "shared input index": lambda: finish(start().data("b", 0).load("lb", "b").add("n", "la", "lb")),
    "reduced axis that keeps its repeat": lambda: finish(start().op("Sum", "n", ["la"], [32, 64], [1, 0])),
    "gather": lambda: gather("int64"),
    "matmul": lambda: matmul(32),
    "bfloat16 on the SoC that has it": lambda: unary("Exp", dtype="bfloat16"),
}


@pytest.mark.parametrize("name", SOUND)
def test_legal_habits_raise_no_alarm(name):
    assert alarms(SOUND[name]()) == []


def test_a_possible_mismatch_names_a_witness():
    (finding,) = alarms(finish(pair(("s0", "s1"), shape=["s0", "s2"]).add("n", "la", "lb")))
    assert "s1=" in finding.message and "s2=" in finding.message


def test_a_bad_axis_size_is_reported_once():
    assert [found.code for found in alarms(unary(sizes=(32, -4)))] == ["negative-size"]
    assert [found.code for found in alarms(finish(start((32, -4)).concat("n", ["la", "la"], 1)))] == ["negative-size"]


@pytest.mark.parametrize("shape", [["m", 1], ["m", "p"]])
def test_a_warning_hides_no_error_below_it(shape):
    builder = pair(("m", 64), shape=shape).add("sum", "la", "lb").op("Abs", "n", ["sum"], ["m", 48])
    assert [(found.place.node, found.severity) for found in alarms(finish(builder))] == [("sum", WARNING), ("n", ERROR)]


def resize(document, axis, size):
    document.apply(axes.resize_axis(document.analysis(), axis, parse(size)))


def test_a_custom_op_takes_part_in_inference():
    document = changed(unary(sizes=("m", 64)), "n", op="Halve")
    rule = {"shape": {"inputs": [["s0", "s1"]], "outputs": [["s0", "Div(s1, 2)"]]}, "dtype": [1]}
    document.swap("rules", {"Halve": json.dumps(rule)})
    (view,) = document.analysis().views(document.graphs[0].find("y"))
    assert (view.dtype, view.axes, view.repeats, alarms(document)) == (FLOAT16, (0, 1), sizes("m", 32), [])


def test_an_axis_whose_id_is_not_its_position_is_an_error():
    document = unary()
    header = document.graphs[0].header
    document.apply(Edit("", replace(header, axes=header.axes[::-1])))
    assert {found.code for found in alarms(document)} == {"axis-id"}
