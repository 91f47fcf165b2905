"""Time Python Qt node editors on the same layered graphs and print JSON.

    uv run --group bench python tests/benchmarks/editors.py [--peers ascstudio ...] [--sizes 100 1000 5000]

Each (editor, size, scenario) runs in a fresh process that is stopped after
--cap seconds. Times are milliseconds of wall clock and of process CPU. A frame
is one input step plus the repaint it causes, reported as a median. Qt's
offscreen platform is used unless QT_QPA_PLATFORM is set. Needs Linux or macOS.
"""

import argparse
import itertools
import json
import math
import os
import platform
import random
import resource
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import partial
from importlib import metadata

from editors_ascstudio import AscStudioCompact, AscStudioEditor, AscStudioWithExample
from editors_peers import FlowchartEditor, NodeGraphQtEditor, QtPyNodeEditor

COLUMN_PITCH, ROW_PITCH = 260, 150
MIN_FRAMES, MAX_FRAMES, FRAME_BUDGET_S = 3, 40, 1.5
COLD_STARTS = 11


@dataclass(frozen=True)
class Dag:
    """Node positions, and edges as (source, target, target input)."""

    positions: list[tuple[int, int]]
    edges: list[tuple[int, int, int]]
    middle: int


def layered_dag(size: int) -> Dag:
    """A square grid; each node reads two nodes within three rows of the previous column."""
    rng = random.Random(0)
    rows = math.ceil(math.sqrt(size))
    positions, edges = [], []
    for node in range(size):
        column, row = divmod(node, rows)
        positions.append((column * COLUMN_PITCH, row * ROW_PITCH))
        if column:
            nearby = range(max(0, row - 3), min(rows, row + 4))
            for port, source_row in enumerate(rng.sample(nearby, 2)):
                edges.append(((column - 1) * rows + source_row, node, port))
    return Dag(positions, edges, middle=size // rows // 2 * rows + rows // 2)


EDITORS = {
    "ascstudio": AscStudioEditor,
    "ascstudio-compact": AscStudioCompact,
    "nodegraphqt": NodeGraphQtEditor,
    "qtpynodeeditor": QtPyNodeEditor,
    "flowchart": FlowchartEditor,
}


class Driver:
    """Shows one editor, feeds it input and prints one JSON line per measurement."""

    def __init__(self, editor_class):
        from PySide6.QtCore import QEvent, QObject
        from PySide6.QtWidgets import QApplication

        class PaintCounter(QObject):
            count = 0

            def eventFilter(self, _watched, event):
                self.count += event.type() == QEvent.Type.Paint
                return False

        self.app = QApplication([])
        self.editor = editor_class()
        self.paints = PaintCounter()
        self.editor.surface().installEventFilter(self.paints)
        self.editor.show()
        while not self.paints.count:  # A real window system exposes the window asynchronously.
            self.app.processEvents()
        self.app.processEvents()

    def timed(self, action, *args, paint=True):
        """Wall and CPU time of an action and, if asked, of the repaint that follows."""
        wall, cpu, painted = time.perf_counter(), time.process_time(), self.paints.count
        action(*args)
        if paint:
            for _ in range(3):
                self.app.processEvents()
            if self.paints.count == painted:
                raise RuntimeError(f"{action} caused no repaint")
        return time.perf_counter() - wall, time.process_time() - cpu

    def frames(self, step):
        samples, deadline = [], time.perf_counter() + FRAME_BUDGET_S
        while len(samples) < MIN_FRAMES or (len(samples) < MAX_FRAMES and time.perf_counter() < deadline):
            samples.append(self.timed(step, len(samples) + 1))
        return [statistics.median(column) for column in zip(*samples, strict=True)]

    def mouse(self, kind, point):
        from PySide6.QtCore import QEvent, QPointF, Qt
        from PySide6.QtGui import QMouseEvent

        left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
        event_type, button, held = {
            "hover": (QEvent.Type.MouseMove, none, none),
            "press": (QEvent.Type.MouseButtonPress, left, left),
            "move": (QEvent.Type.MouseMove, none, left),
            "release": (QEvent.Type.MouseButtonRelease, left, none),
        }[kind]
        surface = self.editor.surface()
        local, screen = QPointF(point), QPointF(surface.mapToGlobal(point))
        event = QMouseEvent(event_type, local, screen, button, held, Qt.KeyboardModifier.NoModifier)
        self.app.sendEvent(surface, event)

    def drag(self, name, index, witness):
        """Drag a node with mouse events and check that the witness node moved."""
        from PySide6.QtCore import QPoint

        before, point = self.editor.position(witness), self.editor.grip(index)

        def step(_frame):
            nonlocal point
            point += QPoint(7, 3)
            self.mouse("move", point)

        self.mouse("hover", point)
        self.mouse("press", point)
        self.app.processEvents()
        report(name, self.frames(step))
        report(f"{name}_release", self.timed(self.mouse, "release", point, paint=False))
        self.app.processEvents()
        if self.editor.position(witness) == before:
            raise RuntimeError(f"{name} moved nothing")

    def pan(self, frame):
        self.editor.pan(12 if frame % 20 < 10 else -12)

    def jump(self, dag, frame):
        """To another node each frame, far from the last."""
        self.editor.zoom_to(frame * 7919 % len(dag.positions))

    def zoom(self, frame):
        """No scale comes twice, so no frame can reuse pixels."""
        self.editor.zoom(0.97 if frame % 2 else 1.04)

    def open(self, dag):
        report("open", self.timed(self.editor.prepare(dag), paint=False))
        if self.editor.edge_count() != len(dag.edges):
            raise RuntimeError("the editor dropped edges")


def emit(**fields):
    print(json.dumps(fields), flush=True)


def report(name, seconds):
    wall, cpu = (round(value * 1000, 2) for value in seconds)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak_mb = peak >> (20 if sys.platform == "darwin" else 10)
    emit(**{name: {"wall_ms": wall, "cpu_ms": cpu}}, peak_mb=peak_mb)


def overview_scenario(driver, dag):
    driver.open(dag)
    report("first_paint_fit", driver.timed(driver.editor.fit))
    report("pan_fit", driver.frames(driver.pan))
    report("zoom_fit", driver.frames(driver.zoom))


def closeup_scenario(driver, dag):
    driver.open(dag)
    report("first_paint_100", driver.timed(driver.editor.zoom_to, dag.middle))
    report("pan_100", driver.frames(driver.pan))
    driver.drag("drag_one", dag.middle, witness=dag.middle)
    report("zoom_100", driver.frames(driver.zoom))
    report("jump_100", driver.frames(partial(driver.jump, dag)))


def edit_scenario(driver, dag):
    editor = driver.editor
    if editor.select_all is None:
        emit(status="unsupported")
        return
    driver.open(dag)
    driver.timed(editor.zoom_to, dag.middle)
    before = editor.position(0)
    report("select_all", driver.timed(editor.select_all))
    driver.drag("move_all", dag.middle, witness=0)
    if editor.undo is not None:
        report("undo", driver.timed(editor.undo))
        if editor.position(0) != before:
            raise RuntimeError("undo did not restore the positions")


def layout_scenario(driver, dag):
    if driver.editor.layout is None:
        emit(status="unsupported")
        return
    driver.open(dag)
    report("layout", driver.timed(driver.editor.layout, paint=False))


SCENARIOS = {
    "overview": overview_scenario,
    "closeup": closeup_scenario,
    "edit": edit_scenario,
    "layout": layout_scenario,
}


def run_child(editor_class, scenario, size):
    driver = Driver(AscStudioWithExample if scenario == "start_example" else editor_class)
    if scenario.startswith("start"):
        report("start", (time.time() - float(os.environ["BENCH_SPAWNED"]), time.process_time()))
    else:
        SCENARIOS[scenario](driver, layered_dag(size))
    os._exit(0)  # Tearing a large scene down is slow and is not being measured.


def spawn(peer, scenario, size, cap):
    """Run one scenario in a fresh process; keep what it measured even if it is stopped."""
    env = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "BENCH_SPAWNED": str(time.time())}
    env.update(QT_API="pyside6", QT_PREFERRED_BINDING="PySide6", PYQTGRAPH_QT_LIB="PySide6")
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed editor starts from bytecode.
    command = [sys.executable, sys.argv[0], "--child", peer, scenario, str(size)]
    result = {"status": "ok"}
    try:
        done = subprocess.run(command, env=env, capture_output=True, timeout=cap)
        output = done.stdout
        if done.returncode:
            error = done.stderr.decode(errors="replace")[-600:]
            result = {"status": f"exit {done.returncode}", "error": error}
    except subprocess.TimeoutExpired as expired:
        output, result = expired.stdout or b"", {"status": "timeout"}
    for line in output.splitlines():
        if line.startswith(b"{"):
            result.update(json.loads(line))
    print(peer, size, scenario, json.dumps(result), file=sys.stderr, flush=True)
    return result


def typical(runs):
    """The median of each figure. A run that failed or was stopped stands for all, so that it shows."""
    for run in runs:
        if run["status"] != "ok":
            return run

    def median(values):
        if isinstance(values[0], dict):
            return {name: median([value[name] for value in values]) for name in values[0]}
        return statistics.median_high(values)

    return median(runs)


def in_turns(peers, scenario, size, repeats, cap):
    """The editors take turns, so that a slow spell of the machine falls on all alike."""
    runs = {peer: [] for peer in peers}
    for _, peer in itertools.product(range(repeats), peers):
        if all(run["status"] == "ok" for run in runs[peer]):
            runs[peer].append(spawn(peer, scenario, size, cap))
    return {peer: typical(runs[peer]) for peer in peers}


def measure(peers, sizes, scenarios, repeats, cap):
    results = {peer: {"cold_start": run} for peer, run in in_turns(peers, "start", 0, COLD_STARTS, cap).items()}
    for peer, run in in_turns({"ascstudio"}.intersection(peers), "start_example", 0, COLD_STARTS, cap).items():
        results[peer]["cold_start_example"] = run
    for size, scenario in itertools.product(sizes, scenarios):
        # An editor that never opened the graph cannot start the other scenarios either.
        able = [peer for peer in peers if {"status": "timeout"} not in results[peer].setdefault(size, {}).values()]
        for peer, run in in_turns(able, scenario, size, repeats, cap).items():
            results[peer][size][scenario] = run
    return results


def main(editors=EDITORS):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peers", nargs="+", choices=editors, default=list(editors))
    parser.add_argument("--sizes", nargs="+", type=int, default=[100, 1000, 5000])
    parser.add_argument("--scenarios", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    parser.add_argument("--cap", type=float, default=60, help="seconds allowed per process")
    parser.add_argument("--repeats", type=int, default=1, help="processes per scenario; the median is reported")
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.child:
        peer, scenario, size = args.child
        run_child(editors[peer], scenario, int(size))
    packages = ("PySide6_Essentials", "NodeGraphQt", "qtpynodeeditor", "pyqtgraph")
    installed = {d.name: d.version for d in metadata.distributions() if d.name in packages}
    results = measure(args.peers, args.sizes, args.scenarios, args.repeats, args.cap)
    machine = {"python": platform.python_version(), "cores": os.cpu_count(), **installed}
    print(json.dumps({"machine": machine, "results": results}, indent=1))


if __name__ == "__main__":
    main()
