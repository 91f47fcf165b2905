"""Time the profile panel on one step of 100,000 kernels.

    python -m tests.benchmarks.profile_panel [100k-irregular]

`stall_ms` is the longest that the window went without handling events, so it needs an idle machine. The others do not:
`busy_ms` is the most CPU time that the window's own thread spent in one go, and `gc_ms` that of the longest run of the
garbage collector, which stops every thread. Frames are CPU time per repaint.
"""

import gc
import json
import os
import statistics
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtWidgets import QApplication

from ascmodel.profile.setup import ProfileSetup
from ascstudio.binding import Binding
from ascstudio.panels.profile.panel import EXAMPLE, ProfilePanel
from ascstudio.startup import end_start
from tests.benchmarks.profile_report import CASES, tile


def timed(name, panel, action):
    ticks, cpu = [(time.perf_counter(), time.thread_time())], time.process_time()
    collections = []
    gc.callbacks[:] = [lambda *_: collections.append(time.thread_time())]
    action()
    while True:
        QApplication.processEvents()
        ticks.append((time.perf_counter(), time.thread_time()))
        if not panel.tasks.busy:
            break
        time.sleep(0.005)
    stall, busy = (max(later - earlier for earlier, later in pairwise(clock)) for clock in zip(*ticks, strict=True))
    figures = {"cpu_ms": time.process_time() - cpu, "stall_ms": stall, "busy_ms": busy}
    figures["gc_ms"] = max(
        (end - start for start, end in zip(collections[::2], collections[1::2], strict=False)), default=0
    )
    print(json.dumps({"case": name} | {key: round(1000 * value) for key, value in figures.items()}))


def pan(timeline, share):
    width, frames = share * timeline.lanes.length, []
    for frame in range(60):
        start, left = time.process_time(), frame * (timeline.lanes.length - width) / 60
        timeline.view.setXRange(left, left + width, padding=0)
        QApplication.processEvents()
        frames.append(time.process_time() - start)
    print(json.dumps({"case": f"pan over {share:.2%}", "frame_ms": round(1000 * statistics.median(frames), 1)}))


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application, values = QApplication([]), [ProfileSetup()]
    binding = Binding(lambda: values[-1], lambda _, value: (values.append(value), binding.changed.emit()))
    panel = ProfilePanel(binding)
    panel.resize(1366, 700)
    panel.show()
    end_start()
    timed("open the example, imports included", panel, lambda: panel.open_path(EXAMPLE))
    with tempfile.TemporaryDirectory() as folder:
        tile(path := Path(folder, "kernel_details.csv"), *CASES[sys.argv[1] if sys.argv[1:] else "100k-one-step"])
        timed("open", panel, lambda: panel.open_path(path))
    results, state = panel.results, panel.state
    for share in (0.9, 0.01, 0.0002):
        pan(results.timeline, share)
    timed("select a layer", panel, lambda: state.select(state.review.analysis.breakdown.roots[2].kernels))
    results.tabs.setCurrentWidget(results.kernels)
    timed("select all rows", panel, results.kernels.view.selectAll)
    timed(
        "sort",
        panel,
        lambda: results.kernels.view.sortByColumn(2, results.kernels.view.horizontalHeader().sortIndicatorOrder()),
    )
    for page in (results.kinds, results.layers, results.chains):
        timed(f"show {type(page).__name__}", panel, partial(results.tabs.setCurrentWidget, page))
    state.select([7])
    results.selection.fill_menu()
    timed("edit every instance of a layer", panel, results.selection.menu.actions()[0].trigger)


if __name__ == "__main__":
    main()
