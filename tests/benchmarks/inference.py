"""CPU time of edits to the model, with inference and checks on: python tests/benchmarks/inference.py"""

import gc
from statistics import median
from time import process_time

from ascmodel import AscGraphBuilder
from ascmodel.analysis.analysis import Analysis
from ascmodel.document.edits import authoring, axes, nodes
from ascmodel.ir.node import Source
from ascmodel.symbols import parse


def build(count, shapes):
    """Chains of 20 nodes on four axes, in `shapes` different shapes."""
    builder = AscGraphBuilder().loops(["s0", "s1", "s2", "s3"])
    for chain in range(count // 20):
        builder.data(f"x{chain}", shape=["s0", "s1", f"s2 + {chain % shapes}", "s3"]).load(f"n{chain}_0", f"x{chain}")
        for step in range(1, 17):
            name, last, first = f"n{chain}_{step}", f"n{chain}_{step - 1}", f"n{chain}_0"
            builder.add(name, last, first) if step % 2 else builder.abs(name, last)
        builder.store(f"store{chain}", f"n{chain}_16").output(f"y{chain}", f"store{chain}")
    return builder.build().graphs[0]


def milliseconds(action, repeats):
    times = []
    for attempt in range(repeats):
        gc.collect()
        start = process_time()
        action(attempt)
        times.append((process_time() - start) * 1000)
    return median(times)


def measure(count, shapes):
    graph = build(count, shapes)
    analysis = Analysis(graph)
    target, first = graph.find("n0_8"), graph.find("n0_0")

    def resize(attempt):
        _, touched = analysis.apply(axes.resize_axis(analysis, 3, parse(f"{count + shapes}*m + {attempt}")))
        assert len(touched) == count

    def do_and_undo(make):
        return lambda _: analysis.apply(analysis.apply(make())[0])

    return {
        "from scratch": milliseconds(lambda _: Analysis(graph), 3),
        "axis edit": milliseconds(resize, 7),
        "rewire + undo": milliseconds(do_and_undo(lambda: nodes.connect(analysis, Source(first), target, 0)), 9),
        "delete + undo": milliseconds(do_and_undo(lambda: nodes.delete(analysis, [target])), 9),
        "add + undo": milliseconds(do_and_undo(lambda: authoring.add_wired(analysis, "Exp", (0, 0))), 9),
    }


if __name__ == "__main__":
    for count, shapes in ((100, 5), (1_000, 50), (10_000, 50), (10_000, 500)):
        cells = ", ".join(f"{name} {value:.2f}" for name, value in measure(count, shapes).items())
        print(f"{count} nodes, {shapes} shapes (ms): {cells}")
