"""The files that the benchmark of actions opens."""

import shutil
import subprocess
import sys

from ascmodel import AscGraphBuilder, save
from ascmodel.layout.layers import missing_positions
from ascmodel.profile.setup import ProfileSetup
from tests.benchmarks.kernels import varied
from tests.model.profile import synthetic

CHAIN = """AscGraph {name}({parameter}) {{
  AscGraphBuilder builder("chain");
  builder.Loops({{Sym("s0")}}).Data("x", 0).Load("n0", "x");
  for (int i = 0; i < {length}; ++i) builder.Abs("n" + std::to_string(i + 1), "n" + std::to_string(i));
  return builder.Store("store", "n" + std::to_string({length})).Output("y", "store", 0).Build();
}}
"""


def saved(document, folder):
    for graph in document.graphs:
        graph.positions.update(missing_positions(graph))
    save(document, folder / "graph.ascg", force=True)
    return folder / "graph.ascg"


def chain(count):
    builder, last = AscGraphBuilder("deep").loops(["s0", "s1"]).data("x").load("n", "x"), "n"
    for number in range(count - 4):
        builder.op(*(("Add", f"n{number}", [last, last]) if number % 2 else ("Abs", f"n{number}", [last])))
        last = f"n{number}"
    return builder.store("store", last).output("y", "store").build()


# Each scene returns its file, and the name of the node to select.


def deep(folder, count):
    return saved(chain(count), folder), f"n{count // 4 * 2 + 1}"


def wide(folder, count):
    builder, branches = AscGraphBuilder("wide").loops(["s0", 8]), range((count - 3) // 3)
    for number in branches:
        builder.data(f"x{number}").load(f"load{number}", f"x{number}").op("Abs", f"n{number}", [f"load{number}"])
    builder.concat("joined", [f"n{number}" for number in branches], 1)
    return saved(builder.store("store", "joined").output("y", "store").build(), folder), "joined"


def kernel(folder, count):
    """The nodes are spread over inner graphs of about 18."""
    return saved(varied(count // 18), folder), "graph1"


def source(folder, count):
    """C++ with one function that can be read as it is, and one that needs an argument."""
    built = CHAIN.format(name="Built", parameter="", length=count - 4)
    (path := folder / "graph.cpp").write_text(built + CHAIN.format(name="Make", parameter="int n", length="n"))
    return path, "n1"


def profile(folder, count):
    """A chain, with a capture of about ten kernels for each node, an earlier capture, and a config."""
    (folder / "earlier").mkdir()
    model = synthetic.Model(["dense"] * max(count * 10 // 18, 3), "eager")
    synthetic.write(capture := folder / "capture.csv", model)
    synthetic.write(folder / "earlier" / "kernel_details.csv", model, seed=1)
    command = [sys.executable, "-m", "ascstudio", "profile", "detect", capture, "-o", folder / "config.json"]
    subprocess.run(command, check=True, capture_output=True)
    shutil.copy(folder / "config.json", folder / "earlier")
    (document := chain(count)).swap("profile", ProfileSetup(str(capture)))
    return saved(document, folder), "n1"


SCENES = {deep: "", wide: "", kernel: "", source: "code.", profile: "profile."}
"""With the start of the ids of the actions that run on it."""
