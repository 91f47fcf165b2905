"""One small graph for each compile rule."""

from msgspec.structs import replace

from ascmodel import AscGraphBuilder
from ascmodel.ir.graph import Edit


def start(*sizes, name="g"):
    return AscGraphBuilder(name).loops(sizes or (8, 48)).data("x").load("lx", "x")


def finish(builder, *values):
    for at, value in enumerate(values):
        builder.store(f"st{at}", value).output(f"y{at}", f"st{at}")
    return builder.build()


def other(builder, name="w", **view):
    return builder.data(name, **view).load(f"l{name}", name)


def softmax(axes, *sizes, divide="Div", name="g"):
    builder = start(*sizes, name=name).max("top", "lx", axes).broadcast("tops", "top", axes).sub("less", "lx", "tops")
    builder.exp("exp", "less").sum("total", "exp", axes).broadcast("totals", "total", axes)
    return finish(builder.op(divide, "share", ["exp", "totals"]), "share")


def halves(builder, value, dim=1):
    shape = [4, 48] if dim == 0 else [8, 24]
    return builder.split("cut", value, [{"repeats": shape}] * 2)


def gather():
    builder = AscGraphBuilder("g").loops([8, 48])
    words = builder.extra_axis("words", 20)
    builder.data("table", axes=[words, 1]).data("ids", dtype="int32", axes=[0])
    return builder.gather("rows", "table", "ids", 0)


def gather_from_the_end():
    document = finish(gather(), "rows")
    key = document.graphs[0].find("rows")
    node = document.graphs[0].nodes[key]
    document.apply(Edit("", nodes={key: replace(node, attrs={**node.attrs, "axis": -2})}))
    return document


def product(left="la"):
    builder = AscGraphBuilder("g").loops([8, 48])
    inner = builder.extra_axis("k", 16)
    other(other(builder, "a", axes=[0, inner]), "b", axes=[inner, 1])
    return (builder if left == "la" else builder.abs(left, "la")).op("MatMul", "mm", [left, "lb"])


def joined(dim=1):
    return other(start()).concat("cat", ["lx", "lw"], dim)


def turned(order, *sizes):
    return finish(start(*sizes).transpose("t", "lx", order), "t")


def by_workspace():
    builder = other(start()).max("top", "lx", [1]).store("keep", "top").workspace("ws", "keep").load("back", "ws")
    return finish(builder.broadcast("tops", "back", [1]).sub("less", "lw", "tops"), "less")


def loaded_after_workspace():
    builder = other(start(), shape=[8, 1]).sum("s", "lx", [1]).store("keep", "s").workspace("ws", "keep")
    return finish(builder.load("back", "ws").add("a", "back", "lw"), "a")


def striped():
    builder = other(start(2, 3, 4, 5, 6), shape=[1, 3, 1, 5, 1]).broadcast("ws", "lw", [0, 2, 4])
    return finish(builder.add("a", "lx", "ws"), "a")


def total_of_transposed():
    builder = other(start(), axes=[1, 0]).transpose("t", "lw", [1, 0]).mul("both", "lx", "t")
    return finish(builder.sum("total", "both", [0, 1]), "total")


def total_on_swapped_loops():
    builder = AscGraphBuilder("g")
    builder.extra_axis("unused", 3)
    return finish(other(builder.loops([8, 48]), "x").sum("total", "lx", [0, 1]), "total")


def branched():
    builder = start().abs("a", "lx").transpose("t", "a", [1, 0]).neg("n", "t").relu("r", "a")
    return finish(builder, "n", "r")


def stored_at_offset():
    return joined().store("st", "cat", [8, 96], [192, 1], 96).output("y", "st").build()


def scalar_argument_first():
    builder = AscGraphBuilder("g").loops([8, 48]).scalar_data("k")
    return finish(other(builder, "x").mul("m", "lx", "k"), "m")


def centred(builder, value, axis):
    return builder.sum("s", value, [axis]).broadcast("ss", "s", [axis]).sub("less", value, "ss")


def read_back(axes):
    builder = start(4, 6, 8).sum("s", "lx", axes).store("keep", "s").workspace("ws", "keep")
    return finish(builder.load("back", "ws").abs("a", "back"), "a")


def sum_between_concats(axis):
    builder = other(start(4, 6, 8)).concat("cat", ["lx", "lw"], 0).sum("s", "cat", [axis])
    shape = [1 if at == axis else size for at, size in enumerate([8, 6, 8])]
    return finish(other(builder, "v", shape=shape).concat("more", ["s", "lv"], 2), "more")


def concats_after_sum():
    builder = other(start(4, 6, 8).sum("s", "lx", [2]), shape=[4, 6, 1]).concat("cat", ["s", "lw"], 0)
    return finish(other(builder, "v", shape=[8, 6, 1]).concat("more", ["cat", "lv"], 1), "more")


def gather_of(*sizes):
    builder = AscGraphBuilder("g").loops(sizes)
    builder.data("table", axes=[builder.extra_axis("words", 20), 1, 2]).data("ids", dtype="int32", axes=[0])
    return builder.gather("rows", "table", "ids", 0)


def gather_with_bias(dim, narrow):
    sizes, builder = (6, 10, 24), AscGraphBuilder("g").loops([6, 10, 24])
    words = builder.extra_axis("words", 20)
    builder.data("table", axes=[words if at == dim else at for at in range(3)]).data("ids", dtype="int32", axes=[dim])
    other(builder.gather("rows", "table", "ids", dim), shape=[1 if at == narrow else n for at, n in enumerate(sizes)])
    return finish(builder.broadcast("ws", "lw", [narrow]).add("a", "rows", "ws"), "a")


def concat_of_reduced(op, axis, *, is_centred=False):
    builder = centred(start(6, 10, 24), "lx", axis) if is_centred else start(6, 10, 24).abs("less", "lx")
    other(builder.reduce(op, "m", "less", [axis]), shape=[1 if at == axis else n for at, n in enumerate((6, 10, 24))])
    return finish(builder.concat("cat", ["m", "lw"], axis), "cat")


def rows_of_second_concat():
    builder = other(other(start(4, 6, 8)).concat("cat", ["lx", "lw"], 1), "v", shape=[4, 12, 8])
    builder.concat("more", ["cat", "lv"], 2).sum("s", "more", [2]).broadcast("ss", "s", shape=[4, 12, 16])
    return finish(builder.sub("less", "more", "ss"), "less")


def transposed_and_back():
    builder = other(start().transpose("t", "lx", [1, 0]).abs("a", "t").transpose("back", "a", [1, 0]))
    return finish(builder.mul("both", "back", "lw").sum("total", "both", [0, 1]), "total")


def transposed_among_loads():
    builder = other(other(start(130, 16, 12, 48), axes=[1, 3, 2, 0]), "v").transpose("t", "lw", [3, 0, 2, 1])
    return finish(builder.sub("less", "t", "lx").add("a", "less", "lv"), "a")


def chained_concats(width):
    builder = other(other(start(2, width)).concat("cat", ["lx", "lw"], 1), "v", shape=[2, 2 * width])
    return finish(builder.concat("more", ["cat", "lv"], 1), "more")


def joined_lookups():
    builder = AscGraphBuilder("g").loops([48])
    builder.data("table", axes=[builder.extra_axis("words", 20)]).data("ids", dtype="int32")
    return finish(other(builder.gather("rows", "table", "ids", 0)).concat("cat", ["rows", "lw"], 0), "cat")


def piece_with_bias():
    builder = other(halves(start(), "lx").mul("m", "cut", "cut:1"), shape=[8, 1]).broadcast("ws", "lw", shape=[8, 24])
    return finish(builder.add("a", "m", "ws"), "a")


def sum_of_pieces(length):
    builder = start(8, 2 * length).split("cut", "lx", [{"repeats": [8, length]}] * 2)
    return finish(builder.mul("m", "cut", "cut:1").sum("s", "m", [1]), "s")


def concat_of_one_row():
    builder = other(other(AscGraphBuilder("g").loops([6, 4, 8]), shape=[6, 1, 8]), "v", shape=[6, 1, 8])
    return finish(builder.concat("cat", ["lw", "lv"], 2).broadcast("all", "cat", shape=[6, 4, 16]), "all")


def split_and_read_again():
    builder = other(halves(start(), "lx"), shape=[8, 24]).concat("cat", ["cut", "lw"], 1)
    return finish(builder.add("a", "cat", "lx"), "a", "cut:1")


def two_unit_loops():
    builder = other(start(1, 1, 12).sum("s", "lx", [2]), shape=[1, 1, 1])
    return finish(builder.concat("cat", ["s", "lw"], 1), "cat")


def scalar_after_idle_sum():
    builder = other(start(4, 6, 8, 2, 1), shape=[4, 1, 8, 1, 1]).broadcast("ws", "lw", [1, 3]).add("a", "lx", "ws")
    return finish(builder.sum("s", "a", [4]).mul("m", "s", "a").scalar("k", 2).mul("twice", "m", "k"), "twice")


def max_of_transposed(*sizes):
    return finish(start(*sizes).transpose("t", "lx", [2, 0, 1]).max("m", "t", [2]), "m")


def mean_of_transposed():
    return start(8, 48, 3, 2).transpose("t", "lx", [3, 1, 2, 0]).reduce("Mean", "m", "t", [3])


BOTH, V1, V2 = ("v1", "v2"), ("v1",), ("v2",)
FUSED = "Cut it into a fused kernel"
FOLD, SLICE = "Fold the Transpose into strides", "Turn the Split into Loads"

FAILING = {
    "negative gather axis": ("compile-gather-axis", BOTH, "Count the axis from the front", gather_from_the_end),
    "column softmax": ("compile-row-order", BOTH, "Reorder the loops", lambda: softmax([0])),
    "four loops": ("compile-row-order", BOTH, FUSED, lambda: softmax([1, 3], 2, 3, 4, 5)),
    "two directions": (
        "compile-mixed-reductions",
        BOTH,
        FUSED,
        lambda: finish(start().sum("a", "lx", [0]).max("b", "lx", [1]), "a", "b"),
    ),
    "a column of one": (
        "compile-unit-axis",
        BOTH,
        "Delete the axes of size 1",
        lambda: finish(start(64, 1).sum("s", "lx", [0]), "s"),
    ),
    "long rows": ("compile-row-length", BOTH, FUSED, lambda: softmax([1], 2, 12_000)),
    "workspace": ("compile-workspace", BOTH, "Delete the Workspace", by_workspace),
    "load after a workspace": ("compile-workspace", BOTH, "Delete the Workspace", loaded_after_workspace),
    "workspace after merged axes": ("compile-workspace", BOTH, "Delete the Workspace", lambda: read_back([1, 2])),
    "concat beside columns": ("compile-several-concats", BOTH, FUSED, lambda: sum_between_concats(1)),
    "concat in a part with no rows": ("compile-several-concats", BOTH, FUSED, concats_after_sum),
    "two unit loops": ("compile-unit-axis", BOTH, "Delete the axes of size 1", two_unit_loops),
    "scalar after an idle sum": ("compile-row-order", BOTH, "Delete the axes of size 1", scalar_after_idle_sum),
    "max of a transposed": ("compile-split-row", BOTH, FOLD, lambda: max_of_transposed(3, 32, 48)),
    "mean of a transposed": ("compile-split-row", BOTH, FOLD, lambda: finish(mean_of_transposed(), "m")),
    "gather with a unit loop": (
        "compile-gather-mix",
        V1,
        FUSED,
        lambda: finish(centred(gather_of(130, 1, 3), "rows", 2), "less"),
    ),
    "gather, rows and concat": (
        "compile-gather-mix",
        V1,
        FUSED,
        lambda: finish(other(centred(gather_of(3, 48, 16), "rows", 2)).concat("cat", ["less", "lw"], 0), "cat"),
    ),
    "split and read again": ("compile-split-mix", V2, FUSED, split_and_read_again),
    "striped broadcast": ("compile-broadcast", V1, "Reorder the loops", striped),
    "scalar dividend": (
        "scalar-input",
        BOTH,
        "Insert a Broadcast",
        lambda: finish(start().scalar("k", 7).op("Remainder", "r", ["k", "lx"]), "r"),
    ),
    "mean, then transposed": (
        "compile-split-row",
        BOTH,
        FOLD,
        lambda: finish(start().reduce("Mean", "m", "lx", [1]).relu("r", "m").transpose("t", "r", [1, 0]), "t"),
    ),
    "total of a transposed": ("compile-transpose-lost", BOTH, FOLD, total_of_transposed),
    "total, axes out of order": (
        "compile-axis-order",
        BOTH,
        "Put the axes in the order of the loops",
        total_on_swapped_loops,
    ),
    "softmax pattern": (
        "compile-softmax-axis",
        V2,
        "Reorder the loops",
        lambda: softmax([1], 4, 8, 6, divide="TrueDiv"),
    ),
    "nested concats": (
        "compile-several-concats",
        BOTH,
        "Flatten the Concats",
        lambda: finish(other(joined(), "v").concat("more", ["cat", "lv"], 1), "more"),
    ),
    "sum of a concat": ("compile-concat-reduce", BOTH, FUSED, lambda: finish(joined().sum("s", "cat", [1]), "s")),
    "concat of a sum": ("compile-concat-reduce", BOTH, FUSED, lambda: concat_of_reduced("Sum", 1)),
    "concat of a row's max": (
        "compile-concat-reduce",
        BOTH,
        FUSED,
        lambda: concat_of_reduced("Max", 2, is_centred=True),
    ),
    "gather, slices that do not merge": ("compile-gather-mix", V1, FUSED, lambda: gather_with_bias(0, 1)),
    "gather, indices that do not merge": ("compile-gather-mix", V1, FUSED, lambda: gather_with_bias(1, 0)),
    "gather on the last of three loops": ("compile-gather-mix", V1, FUSED, lambda: gather_with_bias(2, 0)),
    "a piece with a bias": ("compile-split-mix", V2, SLICE, piece_with_bias),
    "sum of pieces that are padded": ("compile-split-mix", V2, SLICE, lambda: sum_of_pieces(6)),
    "concat of one row": ("compile-unit-axis", V1, FUSED, concat_of_one_row),
    "gather of merged axes, then a concat": (
        "compile-gather-mix",
        V1,
        FUSED,
        lambda: finish(other(gather_of(6, 10, 24)).concat("cat", ["rows", "lw"], 0), "cat"),
    ),
    "concat of lookups": ("compile-gather-mix", V1, FUSED, joined_lookups),
    "two concats of short rows": ("compile-several-concats", BOTH, "Flatten the Concats", lambda: chained_concats(3)),
    "order 3021 among loads that share queues": ("compile-transpose-order", V1, FOLD, transposed_among_loads),
    "transposed concat": (
        "compile-concat-transpose",
        BOTH,
        FOLD,
        lambda: finish(joined().transpose("t", "cat", [1, 0]), "t"),
    ),
    "concat at an offset": ("compile-concat-offset", BOTH, FUSED, stored_at_offset),
    "sum of a gather": ("compile-gather-mix", V1, FUSED, lambda: finish(gather().sum("s", "rows", [1]), "s")),
    "transposed gather": (
        "compile-gather-mix",
        BOTH,
        FOLD,
        lambda: finish(gather().transpose("t", "rows", [1, 0]), "t"),
    ),
    "split of a value": (
        "compile-split-source",
        V2,
        SLICE,
        lambda: finish(halves(start().exp("e", "lx"), "e"), "cut", "cut:1"),
    ),
    "split of a gather": ("compile-split-source", V2, FUSED, lambda: finish(halves(gather(), "rows"), "cut", "cut:1")),
    "one piece": ("compile-split-unused", V2, SLICE, lambda: finish(halves(start(), "lx"), "cut:1")),
    "sum of a piece": (
        "compile-split-mix",
        V2,
        SLICE,
        lambda: finish(halves(start(), "lx").sum("s", "cut", [0]), "s", "cut:1"),
    ),
    "split on v1": ("op-unsupported", V1, SLICE, lambda: finish(halves(start(), "lx", 0), "cut", "cut:1")),
    "symbolic tail": ("compile-transpose-size", BOTH, FOLD, lambda: turned([1, 0, 2], 4, 6, "n")),
    "idle transpose": ("compile-transpose-idle", BOTH, FOLD, lambda: turned([1, 0], 1, 16)),
    "order 1032": ("compile-transpose-order", V1, FOLD, lambda: turned([1, 0, 3, 2], 2, 3, 4, 5)),
    "branch": ("compile-transpose-branch", V2, FOLD, branched),
    "scalar on the left": (
        "scalar-input",
        BOTH,
        "Insert a Broadcast",
        lambda: finish(start().scalar("k", 1).op("Gt", "g", ["k", "lx"]), "g"),
    ),
    "no broadcast": (
        "missing-broadcast",
        V2,
        "Insert a Broadcast",
        lambda: finish(other(start(), shape=[8, 1]).add("a", "lx", "lw"), "a"),
    ),
    "square": ("compile-op", V2, "Use Mul", lambda: finish(start().op("Square", "s", ["lx"]), "s")),
    "scalar argument first": ("compile-scalar-order", BOTH, FUSED, scalar_argument_first),
}
"""The code, the SoCs that fail, the title of the fix, and the graph."""
