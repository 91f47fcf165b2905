"""One sample for stages.py. It starts the program as its command does, so nothing else is imported first.

Arguments: `launch PATH`, or `open PATH...` for a window that is already up. For each path it prints the CPU
milliseconds until the graph is painted, and until the whole window is.
"""

import os
import sys
import time
from functools import partial
from pathlib import Path

from ascstudio.startup import begin_start, end_start

COMPLETE_MS, USER_MS = 250, 1000


def sample(way, paths):
    begin_start()
    from PySide6.QtCore import QEventLoop, QTimer

    from ascstudio.app import Application, Studio
    from ascstudio.canvas import Canvas
    from ascstudio.window.preferences import Preferences

    app = Application(["ascstudio", "-style", "fusion"])
    loop, paint, painted = QEventLoop(), Canvas.paintEvent, {}

    def note_paint(canvas, event):
        paint(canvas, event)
        if canvas.scene.boxes and canvas.scene not in painted:
            painted[canvas.scene] = time.process_time()
            QTimer.singleShot(COMPLETE_MS, loop.quit)

    def timed(act, start):
        act()
        loop.exec()
        return [(end - start) * 1e3 for end in (max(painted.values()), time.process_time())]

    Canvas.paintEvent = note_paint
    studio = Studio(app, Preferences())
    studio.start(paths if way == "launch" else [])
    from_launch = timed(end_start, start=0)
    if way == "launch":
        yield from from_launch
        return
    (window,) = studio.windows
    QTimer.singleShot(USER_MS, loop.quit)
    loop.exec()
    for path in paths:
        if window.tab.path == path:
            window.close_tab(window.tab)
        yield from timed(partial(window.open_path, path), time.process_time())
    if not window.has_document:
        yield from timed(partial(window.tab.tree.step, 1), time.process_time())


if __name__ == "__main__":
    print(*sample(sys.argv[1], list(map(Path, sys.argv[2:]))), flush=True)
    os._exit(0)
