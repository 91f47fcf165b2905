"""CPU time of the Options panel, the library and the command. Exits 1 if a toggle misses a frame.

Run it with `python tests/benchmarks/options.py`. With no display it draws off screen.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ascmodel.options.engine.registry import shipped_registry
from ascmodel.options.exporting import export
from ascmodel.options.lint import lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import SWITCH, Settings
from ascstudio.binding import Binding
from ascstudio.panels.options.panel import OptionsPanel
from ascstudio.theme import apply_theme

FRAME_MS = 1000 / 60
SIZES = ((420, 680), (1366, 700))


def median_ms(work, repeats=41):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append((time.process_time() - start) * 1000)
    return statistics.median(times)


def scenarios():
    passes = list(shipped_registry().passes.values())
    graph = {known.name: "off" for known in passes[::4] if known.kind == "graph" and not known.needed_for_correctness}
    faulty = "AddNPass:off; PrunePass:off;CastRemovePass:OFF;TensorMoveDeletPass:off;InferShapePass:off"
    return {
        "defaults": Settings(),
        "faulty string and a file": Settings(
            "atc", {SWITCH: faulty}, fusion_file=json.dumps({"Switch": {"GraphFusion": graph}})
        ),
        "every pass named": Settings(options={SWITCH: ";".join(f"{known.name}:on" for known in passes)}),
    }


def toggle_ms(app, settings, size, of_level=False):
    """From the click to the last pixel: resolve and lint everything, refresh every row, and repaint."""
    box = [settings]

    def write(label, value):
        box[0] = value
        binding.changed.emit()

    binding = Binding(lambda: box[0], write)
    panel = OptionsPanel(binding)
    panel.resize(*size)
    panel.show()
    QTest.qWaitForWindowExposed(panel)
    table, clicks = panel.passes.table, count()
    table.select("AutoFusePass")

    def toggle():
        before = box[0]
        segment = table.segments(table.currentIndex().row())[2 - next(clicks) % 2]
        if of_level:
            QTest.keyClick(panel.level, Qt.Key.Key_Up if panel.level.currentIndex() else Qt.Key.Key_Down)
        else:
            QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=segment.center())
        app.processEvents()
        assert box[0] != before

    result = median_ms(toggle)
    panel.close()
    return result


def command_ms(*arguments):
    before = os.times()
    for _ in range(5):
        subprocess.run([sys.executable, "-m", "ascstudio", "options", *arguments], capture_output=True)
    after = os.times()
    return (after.children_user + after.children_system - before.children_user - before.children_system) * 200


def main():
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    apply_theme(app, "light")
    worst = 0
    print(f"{'median CPU ms':26}{'docked':>9}{'maximised':>11}{'resolve+lint':>14}{'export':>8}")
    for name, settings in scenarios().items():
        docked, maximised = (toggle_ms(app, settings, size) for size in SIZES)
        library = median_ms(lambda settings=settings: lint(Resolution(settings)))
        exporting = median_ms(lambda settings=settings: export(Resolution(settings), "atc"))
        print(f"{name:26}{docked:9.1f}{maximised:11.1f}{library:14.1f}{exporting:8.1f}")
        worst = max(worst, docked, maximised)
    docked, maximised = (toggle_ms(app, Settings("atc"), size, of_level=True) for size in SIZES)
    print(f"{'O1 <-> O3: all rows change':26}{docked:9.1f}{maximised:11.1f}")
    worst = max(worst, docked, maximised)
    print(f"ascstudio options --json: {command_ms('--switch', 'A:off; B:off', '--json'):.0f} ms")
    print(f"The slowest toggle takes {worst / FRAME_MS:.2f} of a frame at 60 Hz.")
    return int(worst > FRAME_MS)


if __name__ == "__main__":
    sys.exit(main())
