"""The first stage of a 500-file dump folder against its file alone, and comparing as graphs grow. All in CPU time.

Run: python tests/benchmarks/stages.py
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from ascmodel import AscGraphBuilder, Document
from ascmodel.diff import diff_graphs
from ascmodel.diff.union import Union
from ascmodel.formats.dump_folder import read_folder
from ascmodel.ir.graph import Graph

RUNS = 5
STAGES = [
    "AutoFuseBeforeRemoveDanglingNodes",
    "AutoFuseBeforeOptimize",
    *(f"AfterPass{n}" for n in range(7)),
    "AutoFuseAfterOptimize",
]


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
    return view.join([head, *nodes, ""]).replace("Output\n", "Output\n.ir_attr.index = i: 0\n")


def write_folder(folder, files, count):
    for number in range(files // 2):
        graph, stage = f"kernel{number // len(STAGES)}", STAGES[number % len(STAGES)]
        (folder / f"ascgraph_{number:05}_{graph}_{stage}_0.txt").write_text(dump_text(graph, count + number % 10))
        (folder / f"ge_onnx_{number:05}_{graph}_{stage}.pbtxt").touch()


def sample(*arguments):
    command = [sys.executable, Path(__file__).with_name("stages_window.py"), *arguments]
    return list(map(float, subprocess.run(command, capture_output=True, check=True, timeout=60).stdout.split()))


def folders(count):
    """Each sample has a fresh process, and the three paths take turns. Noise only adds, so the best counts."""
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        write_folder(Path(small), 4, count)
        write_folder(Path(large), 500, count)
        paths = {
            "its file alone": read_folder(large).stages()[0].files[0],
            "folder of 4": small,
            "folder of 500": large,
        }
        runs = [[sample("launch", path) + sample("open", path, path) for path in paths.values()] for _ in range(RUNS)]
    for name, samples in zip(paths, zip(*runs, strict=True), strict=True):
        best = list(map(min, zip(*samples, strict=True)))
        pairs = zip(best[::2], best[1::2], strict=True)
        print(f"{count:5}  {name:14}" + "".join(f"{graph:8.0f} / {whole:3.0f}" for graph, whole in pairs), flush=True)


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
    print("ms until the graph is painted / until the whole window is")
    print(f"{'nodes':21}" + "".join(f"{title:>14}" for title in ("launch", "first open", "later open", "next stage")))
    for size in (30, 1000):
        folders(size)
    print(" nodes  by name (ms)   all renamed  union graph     unmatched")
    for size in (100, 1000, 10_000):
        comparing(size)
