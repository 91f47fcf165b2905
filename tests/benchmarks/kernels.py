"""CPU time from an edit to its repaint, in a kernel of many inner graphs, with the usual panels open.

python tests/benchmarks/kernels.py [INNER_GRAPHS...]
"""

import os
import random
import statistics
import sys
import time


def norms(count):
    """Layer norms, one after the other, each cut into four graphs as inductor cuts it. All share the weights."""
    from ascmodel import AscGraphBuilder, Document
    from ascmodel.ir.graph import Graph
    from ascmodel.ir.header import Header
    from ascmodel.ir.node import Node, Source

    graphs, outer = [], {key: Node(f"input{key}", "Data", attrs={"index": key}) for key in range(2)}

    def body(sizes, *shapes):
        builder = AscGraphBuilder(f"graph{len(graphs)}").loops(sizes)
        for index, shape in enumerate(shapes):
            builder.data(f"data{index}", shape=shape).load(f"load{index}", f"data{index}")
            if shape:
                builder.broadcast(f"wide{index}", f"load{index}")
        return builder

    def wrap(builder, *inputs):
        graphs.append(builder.store("store", "last").output("output", "store").build().graphs[0])
        outer[len(outer)] = Node(graphs[-1].name, "AscBackend", tuple(map(Source, inputs)), inner=len(graphs) - 1)
        return len(outer) - 1

    x, sizes, row = 0, [64, 128], [64, 1]
    while len(graphs) < count:
        total = wrap(body(sizes, None).sum("last", "load0", [1]), x)
        mean = wrap(body([64], None).scalar("count", "128.0").div("last", "load0", "count"), total)
        builder = body(sizes, None, row).sub("centred", "load0", "wide1").mul("square", "centred", "centred")
        squares = wrap(builder.sum("last", "square", [1]), x, mean)
        builder = body(sizes, None, row, row, [1, 128]).sub("centred", "load0", "wide1").scalar("count", "128.0")
        builder.div("variance", "wide2", "count").op("Rsqrt", "scale", ["variance"]).mul("normed", "centred", "scale")
        x = wrap(builder.mul("last", "normed", "wide3"), x, mean, squares, 1)
    outer[len(outer)] = Node("output0", "Output", (Source(x),), {"index": 0})
    return Document([*graphs, Graph(Header("kernel", fused=True), outer)])


def varied(count):
    """Seeded graphs of 6 to 25 nodes that all differ, in their ops, their axes' names and how they cut the rows."""
    from ascmodel import AscGraphBuilder, Document
    from ascmodel.document.edits.axes import rename_axis
    from ascmodel.ir.graph import Graph
    from ascmodel.ir.header import Header
    from ascmodel.ir.node import Node, Source

    rng, graphs, outer = (
        random.Random(0),
        [],
        {key: Node(f"input{key}", "Data", attrs={"index": key}) for key in (0, 1)},
    )
    for index in range(count):
        rows = rng.choice(([64], [2, 32], [4, 16], [8, 8], [2, 4, 8])) if index != 3 else [64]
        builder = AscGraphBuilder(f"graph{index}").loops([*rows, 128]).data("x").load("v0", "x")
        builder.data("w", shape=[*[1] * len(rows), 128]).load("row", "w").broadcast("weight", "row")
        for step in range(steps := rng.randint(1, 8)):
            last, new, kind = f"v{step}", f"v{step + 1}", rng.randrange(4)
            if kind == 0:
                builder.op(rng.choice(["Exp", "Abs", "Relu", "Tanh", "Sqrt", "Neg"]), new, [last])
            elif kind == 1:
                builder.op(rng.choice(["Add", "Sub", "Maximum"]), new, [last, f"v{rng.randint(0, step)}"])
            elif kind == 2:
                builder.scalar(f"k{step}", f"{rng.uniform(2, 9):.5f}").mul(new, last, f"k{step}")
            else:
                builder.sum(f"sum{step}", last, [len(rows)]).scalar(f"k{step}", "128.0")
                builder.div(f"mean{step}", f"sum{step}", f"k{step}").broadcast(f"wide{step}", f"mean{step}")
                builder.sub(new, last, f"wide{step}")
        body = builder.mul("normed", f"v{steps}", "weight").store("store", "normed").output("y", "store").build()
        body.apply(rename_axis(body.analysis(), 0, f"rows{index}"))
        graphs.append(body.graphs[0])
        outer[len(outer)] = Node(f"graph{index}", "AscBackend", (Source(index and index + 1), Source(1)), inner=index)
    outer[len(outer)] = Node("output0", "Output", (Source(count + 1),), {"index": 0})
    return Document([*graphs, Graph(Header("kernel", fused=True), outer)])


def gestures_of(session):
    from ascmodel.analysis.kernel.links import AxisRef
    from ascmodel.document.edits import authoring, nodes
    from ascmodel.document.edits.precision import PRECISIONS, set_precision
    from ascmodel.document.sizes import shared
    from ascmodel.document.sizes.new_axis import add_axis
    from ascmodel.document.sizes.resizing import resize
    from ascmodel.ir.dtypes import FLOAT32
    from ascmodel.symbols import as_expr

    document, node, axis = session.document, session.graph.find("normed"), AxisRef(session.index, 1)
    return {
        "rename a node": lambda turn: nodes.rename(session.analysis, node, f"normed{turn}"),
        "replace an op": lambda turn: authoring.replace_op(session.analysis, node, "Add"),
        "add a Data": lambda turn: authoring.add_wired(session.analysis, "Data", (0.0, 0.0)),
        "rename an axis": lambda turn: shared.rename_axis(document, axis, f"width{turn}"),
        "resize": lambda turn: resize(document, axis, as_expr(200 + turn)),
        "add an axis": lambda turn: add_axis(document, session.index),
        "set precision": lambda turn: set_precision(document, session.index, PRECISIONS[turn % 2], FLOAT32),
    }


def time_edits(app, kernel, count):
    from ascstudio.panels.registry import PANELS
    from ascstudio.window.main import MainWindow

    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    session = window.show_document(kernel(count), kernel.__name__).session
    for key in ("ops", "inspector", "axes", "problems"):
        window.bring_up(PANELS[key])
    session.show_graph(3)
    cells = []
    for name, make in gestures_of(session).items():
        taken = []
        for turn in range(21):
            app.processEvents()
            start = time.process_time()
            session.apply(make(turn))
            # One round lays the panels out, and the next paints them.
            app.processEvents()
            app.processEvents()
            taken.append(time.process_time() - start)
            session.history.undo()
        cells.append(f"{name} {statistics.median(taken) * 1000:.1f}")
    size = sum(len(graph.nodes) for graph in session.document.graphs)
    print(f"{kernel.__name__}, {count} inner graphs, {size} nodes, ms: {', '.join(cells)}")
    window.retire()


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from ascstudio.theme import apply_theme

    app = QApplication([])
    apply_theme(app, "light")
    for count in map(int, sys.argv[1:] or (4, 20, 200)):
        for kernel in (norms, varied):
            time_edits(app, kernel, count)


if __name__ == "__main__":
    main()
