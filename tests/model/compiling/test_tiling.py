"""Candidates, their loops and their memory. Each graph here was given to the real toolchain."""

import pytest
from msgspec.structs import replace

from ascmodel import Severity
from ascmodel.compiling.flow import flow_of
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.devices import device_of
from ascmodel.document.fixing import make_compile
from ascmodel.execution.run.equivalence import compare_values
from ascmodel.ir.graph import Edit
from ascmodel.storage.documents import snapshot
from tests.model.compiling.graphs import (
    BOTH,
    V1,
    V2,
    centred,
    finish,
    max_of_transposed,
    mean_of_transposed,
    other,
    softmax,
    start,
)
from tests.model.compiling.test_rules import errors, on


def summed_twice(axes, *sizes, again="Max"):
    """The second reduction has nothing left to reduce."""
    return finish(start(*sizes).sum("s", "lx", axes).reduce(again, "m", "s", axes).mul("both", "s", "m"), "both")


def loaded_for_later():
    builder = other(other(start("m", "n"), shape=[1, "n"]), "v", shape=[1, "n"]).exp("e", "lx").sum("s", "e", [0])
    return finish(builder.max("top", "s", [0]).add("a", "top", "lw").mul("b", "a", "lv"), "b", "e")


def stored_in_a_second_loop():
    builder = start(8, 48, 1).max("idle", "lx", [2]).sum("s", "idle", [0])
    return finish(builder.abs("a", "s"), "a", "idle")


def scaled_after_workspace():
    builder = start(4, 8, 48).sum("s", "lx", [2]).store("keep", "s").workspace("ws", "keep").load("back", "ws")
    return finish(builder.scalar("k", 2).mul("m", "back", "k"), "m")


def two_of_columns(first, second):
    builder = other(start()).reduce(first, "a", "lx", [0]).reduce(second, "b", "lw", [0])
    return finish(builder.add("both", "a", "b"), "both")


def load_moved_up():
    builder = other(start(), shape=[1, 48]).sum("a", "lx", [0]).max("b", "a", [0])
    return finish(builder.exp("e", "lw").add("both", "b", "e"), "both")


def sum_of_permuted():
    builder = other(start(64, 4, 1, 6), axes=[2, 3, 0, 1]).transpose("t", "lw", [2, 3, 0, 1])
    return finish(builder.sum("s", "t", [3]), "s")


def sum_with_gaps():
    return start(8, 4096).sum("s", "lx", [1]).store("st", "s", [8, 1], [2, 0]).output("y", "st").build()


def squared_with_gaps():
    """Too many ops follow the sum, so its result goes through a Workspace."""
    builder = start().sum("s", "lx", [1]).mul("square", "s", "s").abs("a", "square").neg("n", "a")
    return builder.store("st", "n", [8, 1], [2, 0]).output("y", "st").build()


def two_directions(length):
    return finish(centred(start("m", "n", length), "lx", 1).max("top", "less", [2]), "top")


def selected(length):
    builder = other(start(4, length)).scalar("zero", 0).op("Gt", "g", ["lx", "zero"])
    return finish(centred(builder.op("Where", "pick", ["g", "lx", "lw"]), "pick", 1), "less")


def joined_twice(length):
    builder = other(other(start(6, 4, 12, length)), "v", shape=[6, 8, 12, length]).concat("cat", ["lx", "lw"], 1)
    return finish(builder.concat("more", ["cat", "lv"], 2).sum("s", "more", [3]), "s")


FAILING = {
    "a second reduction outside its loop": ("compile-row-order", BOTH, lambda: summed_twice([0, 2], 8, 6, 48)),
    "a queue that is opened before its loop": ("compile-row-order", V1, loaded_for_later),
    "an output in a second loop": ("compile-row-order", BOTH, stored_in_a_second_loop),
    "a scalar after a workspace": ("compile-workspace", BOTH, scaled_after_workspace),
    "a load that is moved into the loop": ("compile-row-order", V1, load_moved_up),
    "a mean of one element": ("compile-mean", BOTH, lambda: finish(start(8, 1).reduce("Mean", "m", "lx", [1]), "m")),
    "a mean before a sum": ("compile-mean", BOTH, lambda: two_of_columns("Mean", "Sum")),
    "a mean after a sum": ("compile-mean", BOTH, lambda: two_of_columns("Sum", "Mean")),
    "a second mean of nothing": ("compile-mean", BOTH, lambda: summed_twice([0], 8, 48, again="Mean")),
    "a transposed row": ("compile-split-row", BOTH, lambda: max_of_transposed("n", 32, 48)),
    "a transposed mean with another input": (
        "compile-split-row",
        BOTH,
        lambda: finish(other(mean_of_transposed(), axes=[3, 1, 2, 0], shape=[2, 48, 3, 1]).add("a", "m", "lw"), "a"),
    ),
    "a loop of size 1 that stays": ("compile-unit-axis", BOTH, sum_of_permuted),
    "a sum that is stored with gaps": ("compile-two-phases", BOTH, sum_with_gaps),
    "a long softmax with TrueDiv": ("compile-softmax-tiles", V2, lambda: softmax([1], 8, 4096, divide="TrueDiv")),
    "one row with TrueDiv": ("compile-split-row", V2, lambda: softmax([0], 64, divide="TrueDiv")),
    "a buffer for a reduction of nothing": ("compile-row-length", BOTH, lambda: summed_twice([1], 4, 16384)),
    "a block for each element": ("compile-row-length", BOTH, lambda: two_directions(3072)),
    "room to compare in": ("compile-row-length", V1, lambda: selected(4096)),
    "a second concat in UB": ("compile-row-length", BOTH, lambda: joined_twice(64)),
}
SOUND = {
    "a squared sum that is stored with gaps": squared_with_gaps,
    "a max after a sum": lambda: two_of_columns("Sum", "Max"),
    "a second reduction of columns": lambda: summed_twice([0], 8, 48),
    "a short softmax with TrueDiv": lambda: softmax([1], 8, 256, divide="TrueDiv"),
    "a buffer that fits": lambda: summed_twice([1], 4, 8192),
    "blocks that fit": lambda: two_directions(512),
    "comparing that fits": lambda: selected(2048),
}


@pytest.mark.parametrize("name", FAILING)
def test_a_candidate_that_fails_is_an_error_whose_fix_keeps_the_values(name):
    code, socs, make = FAILING[name]
    for soc in BOTH:
        document = on(make(), soc)
        assert [found.code for found in errors(document)] == [code] * (soc in socs)
    document = on(make(), socs[0])
    before = snapshot(document)
    document.change(make_compile(document).edit)
    assert document.verdict().compiles
    sizes = dict.fromkeys(before.graphs[0].header.symbols, 2)
    assert all(output.agrees for output in compare_values(before, document, sizes, 0).outputs)


@pytest.mark.parametrize("name", SOUND)
def test_its_neighbour_compiles(name):
    assert SOUND[name]().verdict().by_soc == {"v1": True, "v2": True}


def test_a_symbolic_softmax_with_truediv_is_a_warning_until_its_sample_is_long():
    document = on(softmax([1], "m", "n", divide="TrueDiv"), "v2")
    assert [(found.code, found.severity) for found in document.findings()] == [
        ("compile-softmax-tiles", Severity.WARNING)
    ]
    document.apply(Edit("", replace(document.graphs[0].header, samples={"n": 4096})))
    assert [found.fix.title for found in errors(document)] == ["Use Div"]


MEASURED = [
    (lambda: softmax([1], 8, 4096), 131_104, 114_720),
    (lambda: summed_twice([1], 4, 8192), 139_392, 139_360),
    (lambda: two_directions(512), 106_560, 90_176),
    (lambda: selected(2048), 141_184, 73_760),
]
"""With the bytes that the toolchain's own filter logs on v1 and v2."""


@pytest.mark.parametrize(("make", "on_v1", "on_v2"), MEASURED)
def test_the_least_ub_is_that_of_the_toolchain(make, on_v1, on_v2):
    for soc, measured in zip(BOTH, (on_v1, on_v2), strict=True):
        plan = SchedulerPlan(flow_of(make().analysis()), device_of(soc, None))
        (group,) = plan.whole_row_groups
        (memory,) = plan.memories(plan.candidates(group)[-1], {})
        assert memory.bytes_for(memory.length) == pytest.approx(measured, rel=0.005)
