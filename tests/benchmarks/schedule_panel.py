"""CPU time of one step of a tile drag in the Schedule panel, with its repaint, and of one split of an axis."""

import time
from statistics import median

from PySide6.QtWidgets import QApplication

from ascmodel import AscGraphBuilder
from ascmodel.document.edits import scheduling
from ascstudio.panels.schedule.panel import SchedulePanel
from ascstudio.session import Session


def chain(count):
    builder = AscGraphBuilder().loops([4096, 256]).data("x").load("n0", "x")
    for n in range(1, count - 3):
        builder.add(f"n{n}", f"n{n - 1}", f"n{max(n - 5, 0)}")
    return builder.store("store", f"n{count - 4}").output("y", "store").build()


def main():
    app = QApplication([])
    for count in (25, 1000, 10_000):
        document, start = chain(count), time.process_time()
        document.apply(scheduling.split_axis(document.analysis(), 0))
        split = time.process_time() - start
        document.apply(scheduling.set_loop_axis(document.analysis(), 2))
        session = Session()
        session.open(document)
        panel = SchedulePanel(session)
        panel.resize(1000, 400)
        panel.show()
        while not panel.controls:
            app.processEvents()
            time.sleep(0.01)
        slider, steps = panel.controls.dials["z0t_size"].slider, []
        for step in range(100):
            start = time.process_time()
            slider.setValue(1 + step % slider.maximum())
            app.processEvents()
            steps.append(time.process_time() - start)
        print(f"{count:>6} nodes: drag {median(steps) * 1000:.1f} ms, split {split * 1000:.0f} ms")
        panel.close()


if __name__ == "__main__":
    main()
