"""CPU time of the whole window, panels open: from start to first paint, and from an edit to its repaint.

python tests/benchmarks/window.py [NODES...]
"""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time

START = """
import os, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

def report():
    print(time.process_time() * 1000, flush=True)

class FirstPaint(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, report)
            QTimer.singleShot(400, lambda: (report(), os._exit(0)))
        return False

def watch_and_run(*_, run=QApplication.exec):
    watcher = FirstPaint()
    next(each for each in QApplication.topLevelWidgets() if each.isVisible()).installEventFilter(watcher)
    run()

QApplication.exec = watch_and_run
"""
STARTS = {
    "ascstudio with the example": "from ascstudio.cli import main; main([])",
    "qtpynodeeditor, empty": "import qtpynodeeditor as q; app = QApplication([]); "
    "view = q.FlowView(q.FlowScene()); view.resize(1366, 768); view.show(); app.exec()",
}


def time_starts():
    times = {name: [] for name in STARTS}
    with tempfile.TemporaryDirectory() as cache:
        # An installed program has its bytecode compiled. The first round does that, and is left out.
        env = {**os.environ, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": "", "QT_API": "pyside6"}
        for turn, (name, code) in itertools.product(range(8), STARTS.items()):
            env["ASCSTUDIO_HOME"] = f"{cache}/home{turn}"
            result = subprocess.run([sys.executable, "-c", START + code], env=env, capture_output=True, text=True)
            if turn and result.returncode == 0:
                times[name].append([float(figure) for figure in result.stdout.split()])
    for name, taken in times.items():
        if taken:
            painted, settled = map(statistics.median, zip(*taken, strict=True))
            print(f"start, {name}, ms: first paint {painted:.0f}, all panels {settled:.0f}")
        else:
            print(f"start, {name}: could not be run")


def chains(count):
    """Chains of ten nodes. Each has a Data that nothing reads, so that there are findings to list."""
    from ascmodel import Document
    from ascmodel.ir.graph import Graph
    from ascmodel.ir.node import Node, Source
    from ascmodel.storage.documents import new_document

    graph = Graph(new_document().graphs[0].header)
    ops = ["Data", "Data", "Load", "Exp", "Sum", "Broadcast", "Abs", "Relu", "Store", "Output"]
    for node_id in range(count):
        chain, step = divmod(node_id, len(ops))
        attrs = {"Data": {"index": 2 * chain + step}, "Output": {"index": chain}}.get(ops[step], {})
        graph.nodes[node_id] = Node(f"n{node_id}", ops[step], (Source(node_id - 1),) * (step > 1), attrs)
        graph.positions[node_id] = (chain % 40 * 240.0, (chain // 40 * len(ops) + step) * 120.0)
    return Document([graph])


def time_edits(app, count):
    from ascmodel.document.edits import axes, nodes
    from ascmodel.ir.graph import Edit
    from ascmodel.ir.node import Params
    from ascmodel.symbols import parse
    from ascstudio.panels.registry import PANELS
    from ascstudio.window.main import MainWindow

    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    session = window.show_document(chains(count), "chains").session
    for key in ("ops", "inspector", "axes", "problems"):
        window.bring_up(PANELS[key])
    session.reveal([4])

    def reduce_over(turn):
        return nodes.update(session.analysis, 4, "Edit", params=Params(axes=(turn % 2,)))

    gestures = {
        "select": lambda turn: session.select([(2, 5, 4)[turn % 3]]),
        "move": lambda turn: session.apply(Edit("Move", positions={4: (turn * 2.0, 480.0)})),
        "rename": lambda turn: session.apply(nodes.rename(session.analysis, 4, f"total{turn}")),
        "local edit": lambda turn: session.apply(reduce_over(turn)),
        "undo": lambda turn: session.history.undo(),
        "axis edit": lambda turn: session.apply(axes.resize_axis(session.analysis, 1, parse(f"{turn + 2}*s1"))),
    }
    cells = []
    for name, gesture in gestures.items():
        taken = []
        for turn in range(21):
            app.processEvents()
            start = time.process_time()
            gesture(turn)
            # One round lays the panels out, and the next paints them.
            app.processEvents()
            app.processEvents()
            taken.append(time.process_time() - start)
        cells.append(f"{name} {statistics.median(taken) * 1000:.1f}")
    print(f"{count} nodes, ms: {', '.join(cells)}")
    window.retire()


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    time_starts()
    from PySide6.QtWidgets import QApplication

    from ascstudio.theme import apply_theme

    app = QApplication([])
    apply_theme(app, "light")
    for count in map(int, sys.argv[1:] or (100, 10_000)):
        time_edits(app, count)


if __name__ == "__main__":
    main()
