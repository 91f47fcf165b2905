"""Makes the manual's pictures from the shipped examples: python packaging/screenshots.py [NAME...]

A scene is a function. It gets a window with the softmax example in it, sets it up, and returns the widget to
picture. The picture goes to docs/images under the scene's name.
"""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from ascmodel import AscGraphBuilder
from ascmodel.analysis.kernel.links import AxisRef
from ascmodel.document.edits import nodes, scheduling
from ascmodel.document.edits.axes import set_sample
from ascmodel.document.sizes.resizing import resize
from ascmodel.execution.run import run
from ascmodel.formats.dispatch import loads
from ascmodel.options.bisection.search import answered
from ascmodel.options.bisection.trials import start_bisection
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Settings
from ascmodel.storage.documents import examples
from ascmodel.symbols import as_expr
from ascstudio.panels import Panel
from ascstudio.panels.code import CODE
from ascstudio.panels.registry import PANELS
from ascstudio.tasks import TaskBar
from ascstudio.theme import apply_theme
from ascstudio.window.main import MainWindow

W = TypeVar("W", bound=QWidget)
Scene = Callable[[MainWindow], QWidget]

IMAGES = Path(__file__).parents[1] / "docs" / "images"
EXAMPLES = examples()["softmax"].parent
PAUSE = 0.5
"""In seconds. Longer than a panel waits after an edit."""
SCENES: dict[str, Scene] = {}


def scene(function: Scene) -> Scene:
    SCENES[function.__name__.replace("_", "-")] = function
    return function


def settle(window: MainWindow) -> None:
    """Wait until nothing has been at work for a moment."""
    end = time.monotonic() + PAUSE
    while time.monotonic() < end:
        QTest.qWait(10)
        if any(tasks.busy for tasks in window.findChildren(TaskBar)):
            end = time.monotonic() + PAUSE


def alone(window: MainWindow, record: Panel[W], width: int, height: int) -> QWidget:
    """A panel at this size, under its title."""
    dock = window.docks[record.key]
    window.docks.unmaximise()
    window.bring_up(record)
    dock.setFloating(True)
    settle(window)
    dock.resize(width, height)
    return dock


def select(window: MainWindow, name: str) -> None:
    window.session.select([window.session.graph.find(name)])


def remove_a_broadcast(window: MainWindow) -> None:
    session = window.session
    session.apply(nodes.delete(session.analysis, [session.graph.find("max_wide")], reconnect=True))


@scene
def editor(window: MainWindow) -> QWidget:
    for name in ("rms_norm", "add"):
        window.opener.open_example(examples()[name])
    window.tabs.bar.setCurrentIndex(0)
    select(window, "row_max")
    return window


@scene
def layer_norm(window: MainWindow) -> QWidget:
    text = """def layer_norm(x: "float32[rows, 768]", gamma: "float32[768]", beta: "float32[768]"):
    centred = x - x.mean(-1, keepdim=True)
    variance = (centred * centred).mean(-1, keepdim=True)
    return centred * torch.rsqrt(variance + 1e-5) * gamma + beta
"""
    window.show_document(loads(text), "layer_norm")
    window.bring_up(PANELS["formula"])
    settle(window)
    select(window, "variance")
    return window


@scene
def ops(window: MainWindow) -> QWidget:
    window.session.choose_soc("v1")
    return alone(window, PANELS["ops"], 260, 420)


@scene
def inspector(window: MainWindow) -> QWidget:
    remove_a_broadcast(window)
    select(window, "shifted")
    return alone(window, PANELS["inspector"], 440, 400)


@scene
def axes(window: MainWindow) -> QWidget:
    return alone(window, PANELS["axes"], 440, 230)


@scene
def question(window: MainWindow) -> QWidget:
    builder = AscGraphBuilder().loops([8, 4]).data("x", shape=[8, 9]).load("load", "x", [8, 4], [9, 1])
    session = window.show_document(builder.store("store", "load").output("y", "store").build(), "slice").session
    session.apply(resize(session.document, AxisRef(0, 1), as_expr(6)))
    return window.findChildren(QDialog)[-1]


@scene
def precision(window: MainWindow) -> QWidget:
    window.menus.perform("edit.precision")
    return window.findChildren(QDialog)[-1]


@scene
def problems(window: MainWindow) -> QWidget:
    remove_a_broadcast(window)
    window.opener.open_text("MatMulBiasAddFusionPass: off;AddNPas:off")
    return alone(window, PANELS["problems"], 1000, 170)


@scene
def history(window: MainWindow) -> QWidget:
    session = window.session
    session.apply(nodes.rename(session.analysis, session.graph.find("exp"), "weights"))
    session.choose_soc("v2")
    remove_a_broadcast(window)
    session.history.undo()
    return alone(window, PANELS["history"], 440, 170)


@scene
def graphs(window: MainWindow) -> QWidget:
    formula = 'def f(x: "float32[b, 256]"):\n    return torch.softmax(torch.softmax(x, 0), 1)\n'
    window.show_document(loads(formula), "two_softmaxes")
    return alone(window, PANELS["graphs"], 320, 190)


@scene
def code(window: MainWindow) -> QWidget:
    dock = alone(window, PANELS["code"], 720, 420)
    settle(window)
    select(window, "row_max")
    return dock


@scene
def cpp(window: MainWindow) -> QWidget:
    test = """TEST(Elementwise, {}) {{
  auto graph = AscGraphBuilder("abs")
      .Loops({{Sym("s0"), Sym(64)}})
      .Data("x", 0, DT_FLOAT16)
      .Load("load", "x")
      .Abs("abs", "load")
      .Store("store", "abs")
      .Output("y", "store"{})
      .Build();
}}

"""
    window.show_document(loads(test.format("Half", "") + test.format("Right", ", 0, DT_FLOAT16")), "test_abs.cpp")
    select(window, "y")
    window.bring_up(CODE).go_to_source()
    return window


@scene
def options(window: MainWindow) -> QWidget:
    window.open_path(EXAMPLES / "options-atc.sh")
    return alone(window, PANELS["options"], 1000, 520)


@scene
def bisect(window: MainWindow) -> QWidget:
    search = start_bisection(Resolution(Settings()))
    for answer in ("bad", "good", "bad"):
        search = answered(search, answer)
    window.session.binding("options").edit("", Settings("atc", bisection=search))
    dock = alone(window, PANELS["options"], 560, 560)
    window.menus.perform("options.bisect")
    return dock


@scene
def profile(window: MainWindow) -> QWidget:
    window.open_path(EXAMPLES / "profile-synthetic.csv")
    return window


@scene
def values(window: MainWindow) -> QWidget:
    dock = alone(window, PANELS["values"], 1000, 340)
    window.menus.perform("values.run")
    settle(window)
    select(window, "exp")
    return dock


@scene
def formula(window: MainWindow) -> QWidget:
    text = """def swiglu_quant(gate: "float16[tokens, 4096]", up: "float16[tokens, 4096]"):
    h = (F.silu(gate) * up).float()
    scale = h.abs().amax(-1, keepdim=True) / 127
    return torch.round(h / scale).clamp(-128, 127).to(torch.int8), scale
"""
    window.show_document(loads(text), "swiglu_quant")
    window.bring_up(PANELS["formula"])
    settle(window)
    select(window, "scale")
    return window


@scene
def device_output(window: MainWindow) -> QWidget:
    dock = alone(window, PANELS["values"], 1100, 380)
    result = run(window.session.document)
    theirs = result.outputs["out0"].reshape(32, 128).copy()
    theirs[20:, 120:] = 0  # as if the last tile were not written
    with TemporaryDirectory() as folder:
        np.savez(file := Path(folder, "device.npz"), in0=result.inputs["in0"], out0=theirs)
        window.bring_up(PANELS["values"]).expect([str(file)])
        settle(window)
    return dock


@scene
def verdict(window: MainWindow) -> QWidget:
    builder = AscGraphBuilder("centred").loops(["rows", "columns"]).data("x").load("load", "x")
    builder.max("top", "load", [0]).broadcast("tops", "top").sub("centred", "load", "tops")
    window.show_document(builder.store("store", "centred").output("y", "store").build(), "centred")
    select(window, "top")
    return window


@scene
def compile(window: MainWindow) -> QWidget:
    return alone(window, PANELS["compile"], 1000, 150)


@scene
def cost(window: MainWindow) -> QWidget:
    return alone(window, PANELS["cost"], 1000, 320)


@scene
def schedule(window: MainWindow) -> QWidget:
    session = window.session
    session.apply(scheduling.split_axis(session.analysis, 0))
    session.apply(scheduling.split_axis(session.analysis, 2, over_cores=True))
    session.apply(scheduling.set_loop_axis(session.analysis, 5))
    session.apply(set_sample(session.analysis, "s0", 4096))
    return alone(window, PANELS["schedule"], 1000, 380)


@scene
def rules(window: MainWindow) -> QWidget:
    window.open_path(EXAMPLES / "rule_pool.json")
    return alone(window, PANELS["rules"], 1100, 340)


@scene
def comparison(window: MainWindow) -> QWidget:
    remove_a_broadcast(window)
    window.opener.compare_with(window.session, examples()["softmax"])
    return window


def main(names: list[str]) -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication(["ascstudio", "-style", "fusion"])
    apply_theme(app, "light")
    for name in names or SCENES:
        window = MainWindow()
        window.resize(1400, 860)
        window.docks.reset()
        window.opener.open_example(examples()["softmax"])
        window.show()
        settle(window)
        widget = SCENES[name](window)
        settle(window)
        if not widget.grab().save(str(IMAGES / f"{name}.png"), quality=0):
            sys.exit(f"{name}.png was not written")
        window.retire()


if __name__ == "__main__":
    main(sys.argv[1:])
