"""CPU time of the window on graphs unlike those of editors.py. They are files with no positions, so they are laid out.

Run: python tests/benchmarks/odd_graphs.py
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from editors import Driver
from editors_ascstudio import AscStudioEditor

from ascmodel import AscGraphBuilder, save


def chain(length, rank):
    builder = AscGraphBuilder().loops([f"s{axis}" for axis in range(rank)]).data("x").load("n0", "x")
    for step in range(1, length):
        builder.abs(f"n{step}", f"n{step - 1}")
    return builder.store("store", f"n{length - 1}").output("y", "store")


def wide_concat(ways):
    builder = AscGraphBuilder().loops(["s0", 8 * ways])
    for way in range(ways):
        builder.data(f"x{way}", shape=["s0", 8]).load(f"n{way}", f"x{way}")
    return builder.concat("all", [f"n{way}" for way in range(ways)], 1).store("store", "all").output("y", "store")


def distinct_sizes(count):
    builder = AscGraphBuilder().loops(["s0", "s1"])
    for n in range(count):
        builder.data(f"x{n}", shape=["s0", f"s1 + {n}"]).load(f"n{n}", f"x{n}")
        builder.store(f"store{n}", f"n{n}").output(f"y{n}", f"store{n}")
    return builder


GRAPHS = {
    "chain of 5,000": lambda: chain(4997, 2),
    "500-way Concat": lambda: wide_concat(500),
    "rank 8, 1,000 nodes": lambda: chain(997, 8),
    "500 sizes, 2,000 nodes": lambda: distinct_sizes(500),
}


def measure(driver, path):
    editor = driver.editor

    def open_and_lay_out():
        editor.open(path)
        editor.wait(lambda: not editor.canvas.tasks.busy)

    yield "open", driver.timed(open_and_lay_out, paint=False)
    editor.surface().installEventFilter(driver.paints)  # each tab has its own
    editor.fit()
    yield "zoom at fit", driver.frames(driver.zoom)
    keys = list(editor.session.graph.nodes)
    yield "jump", driver.frames(lambda frame: editor.zoom_to(keys[frame * 7919 % len(keys)]))
    yield "pan", driver.frames(driver.pan)
    yield "zoom", driver.frames(driver.zoom)


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    driver = Driver(AscStudioEditor)
    with TemporaryDirectory() as folder:
        for name, build in GRAPHS.items():
            save(build().build(), path := Path(folder, f"{name}.pbtxt"))
            print(f"{name}, ms:", ", ".join(f"{cell} {cpu * 1000:.1f}" for cell, (_, cpu) in measure(driver, path)))


if __name__ == "__main__":
    main()
