"""The first stage of a 500-file dump folder against its file alone, and comparing as graphs grow. All in CPU time.

Run: python tests/benchmarks/stages.py
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from ascmodel import AscGraphBuilder, Document
from ascmodel.ir.graph import Graph
from ascstudio.window import MainWindow

RUNS = 7
STAGES = ["AutoFuseBeforeRemoveDanglingNodes", "AutoFuseBeforeOptimize", *(f"AfterPass{n}" for n in range(8))]


def timed(work):
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1e3


def dump_text(name, count):
    view = ".y: f32\n.axis = {z0, z1}\n.repeats = (s0, s1)\n.strides = (s1, 1)\n"
    ops = ["Load", *["Abs"] * (count - 4), "Store", "Output"]
    nodes = (f"[{n}] n{n} : ascir.ops.{op}\n.axis = {{z0, z1}}\n.x = {{n{n - 1}.y}}\n" for n, op in enumerate(ops, 1))
    axes = "z0(0) : ORIGINAL, size:s0\nz1(1) : ORIGINAL, size:s1\n"
    head = f"Graph: {name}\nSizes:\nAxis:\n{axes}Nodes:\n[0] n0 : ascir.ops.Data\n.ir_attr.index = i: 0\n"
    return view.join([head, *nodes, ""])


def write_folder(folder, files, count):
    for number in range(files // 2):
        graph, stage = f"kernel{number // len(STAGES)}", STAGES[number % len(STAGES)]
        (folder / f"ascgraph_{number:05}_{graph}_{stage}_0.txt").write_text(dump_text(graph, count + number % 10))
        (folder / f"ge_onnx_{number:05}_{graph}_{stage}.pbtxt").touch()


def until_drawn(window, act):
    act()
    while window.files.tasks.busy or (window.navigator.is_comparing and window.navigator.view.tasks.busy):
        time.sleep(0.002)
        QApplication.processEvents()
    QApplication.processEvents()
    assert window.navigator.canvas.session.graph.nodes


def open_ms(path, *, then_step=False):
    window = MainWindow()
    window.show()
    for _ in range(5):
        QApplication.processEvents()
    elapsed = timed(lambda: until_drawn(window, lambda: window.open_path(path)))
    if then_step:
        elapsed = timed(lambda: until_drawn(window, lambda: window.navigator.step(1)))
    window.retire()
    return elapsed


def launch_ms(path):
    """From the start of a fresh process."""
    return float(subprocess.run([sys.executable, __file__, path], capture_output=True, check=True).stdout)


def launch(path):
    window = MainWindow()
    window.open_path(path)
    until_drawn(window, window.show)
    print(time.process_time() * 1e3, flush=True)
    window.retire()


def folders():
    from ascmodel.formats.dump_folder import read_folder

    print("nodes  launch: file  folder of 500 | open window: file  folder of 2  of 500  listing  next stage (ms)")
    for count in (30, 1000):
        with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
            write_folder(Path(small), 2, count)
            write_folder(Path(large), 500, count)
            file = read_folder(large).stages()[0].files[0]
            runs = [
                (
                    *map(launch_ms, (file, large)),
                    *map(open_ms, (file, small, large)),
                    timed(lambda: read_folder(large)),
                    open_ms(large, then_step=True),
                )
                for _ in range(RUNS)
            ]
        medians = map(statistics.median, zip(*runs, strict=True))
        print(f"{count:5}" + "".join(f"{ms:{w}.0f}" for ms, w in zip(medians, (14, 15, 20, 13, 8, 9, 12), strict=True)))


def random_graph(count, *, with_casts):
    rng, names = random.Random(count), ["load"]
    builder = AscGraphBuilder().loops(["s0", "s1"]).data("x").load("load", "x")
    for index in range(count):
        op, arity = rng.choice([("Abs", 1), ("Exp", 1), ("Add", 2)])
        inputs = [names[-1], rng.choice(names[-6:])][:arity]
        if with_casts and index % 20 == 0:
            builder.cast(f"cast{index}", inputs[0], "float32")
            inputs[0] = f"cast{index}"
        builder.op(op, f"n{index}", inputs)
        names.append(f"n{index}")
    return builder.store("store", names[-1]).output("y", "store").build()


def comparing(count):
    # Imported late, so that a launch pays for them only if it needs them.
    from ascmodel.diff import diff_graphs
    from ascmodel.diff.union import Union

    old, new = (random_graph(count, with_casts=with_casts).analysis() for with_casts in (False, True))
    nodes = {key: replace(node, name=f"r{key}") for key, node in new.graph.nodes.items()}
    renamed = Document([Graph(new.graph.header, nodes)]).analysis()
    diff, places = diff_graphs(old, new), {}
    Union(diff_graphs(old, old), places)
    times = map(timed, (lambda: diff_graphs(old, new), lambda: diff_graphs(old, renamed), lambda: Union(diff, places)))
    extra = len(diff_graphs(old, renamed).added) - len(diff.added)
    print(f"{count:6}" + "".join(f"{ms:14.0f}" for ms in times) + f"{extra:14}")


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    if sys.argv[1:]:
        sys.exit(launch(sys.argv[1]))
    folders()
    print(" nodes  by name (ms)   all renamed  union graph     unmatched")
    for size in (100, 1000, 10_000):
        comparing(size)
