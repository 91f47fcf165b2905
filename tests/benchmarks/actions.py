"""Every action in the window's table, on deep and on wide graphs of growing size.

python tests/benchmarks/actions.py [--only PART-OF-ID] [--shape deep|wide] [NODES...]

Each action runs with nothing, one node, a wire, everything and a frame selected, wherever it is enabled, and its worst
case counts. A slow one is run twice, and the faster run counts.
A pop-up or a file dialog is answered. `block` is the most CPU time that the window's thread took in one
turn of the event loop, and `all` is the CPU time of all threads until nothing is at work. What an action loads on first
use is timed apart, on the smallest graph.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from ascstudio.startup import begin_start, end_start

begin_start()

from PySide6.QtCore import QEvent, qInstallMessageHandler  # noqa: E402
from PySide6.QtWidgets import QDialog, QFileDialog  # noqa: E402

from ascmodel import AscGraphBuilder, save  # noqa: E402
from ascmodel.document import notes  # noqa: E402
from ascmodel.document.authoring import Inlet  # noqa: E402
from ascmodel.layout.layers import missing_positions  # noqa: E402
from ascstudio.app import Application, Studio  # noqa: E402
from ascstudio.canvas.popups import Picker, TextEntry  # noqa: E402
from ascstudio.tasks import TaskBar  # noqa: E402
from ascstudio.widgets.popups import Popup  # noqa: E402
from ascstudio.window.preferences import Preferences  # noqa: E402

LIMIT_MS, LIMIT_NODES = 100, 1000
MOST_GROWTH = 2.5
"""Over the growth of the graph. Sorting, and the garbage collector, take some."""
NOISE_MS = 50
DEBOUNCED = ("panel.", "view.language", "edit.paste", "edit.duplicate")
"""These start much work after a pause, as the compile verdict of a graph that has doubled does."""


def deep(count):
    builder, last = AscGraphBuilder("deep").loops(["s0", "s1"]).data("x").load("n", "x"), "n"
    for number in range(count - 4):
        builder.op(*(("Add", f"n{number}", [last, last]) if number % 2 else ("Abs", f"n{number}", [last])))
        last = f"n{number}"
    return builder.store("store", last).output("y", "store").build(), f"n{count // 4 * 2 + 1}"


def wide(count):
    builder, branches = AscGraphBuilder("wide").loops(["s0", 8]), range((count - 3) // 3)
    for number in branches:
        builder.data(f"x{number}").load(f"load{number}", f"x{number}").op("Abs", f"n{number}", [f"load{number}"])
    builder.concat("joined", [f"n{number}" for number in branches], 1)
    return builder.store("store", "joined").output("y", "store").build(), "joined"


class Bench:
    def __init__(self, app, folder, shape, count):
        self.app, self.folder, self.path = app, folder, folder / "graph.ascg"
        document, self.name = shape(count)
        document.graphs[0].positions.update(missing_positions(document.graphs[0]))
        save(document, self.path, force=True)
        self.content = self.path.read_bytes()
        self.studio = Studio(app, Preferences())
        self.studio.start([self.path])
        self.settle(0.3)

    @property
    def window(self):
        return self.studio.windows[0]

    def settle(self, pause=0.0):
        """Returns the longest turn."""
        longest, calm, end = 0.0, 0, time.monotonic() + pause
        while calm < 3 or time.monotonic() < end:
            start = time.thread_time()
            self.app.processEvents()
            self.app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            longest = max(longest, time.thread_time() - start)
            busy = any(tasks.busy for window in self.studio.windows for tasks in window.findChildren(TaskBar))
            calm = 0 if busy else calm + 1
            if busy or time.monotonic() < end:
                time.sleep(0.02)
        return longest

    def setups(self):
        def node():
            return self.window.session.graph.find(self.name)

        def select(keys, wire=None):
            self.window.tab.canvas.select(keys, wire)

        def frame():
            session = self.window.session
            session.apply(notes.add_frame(session.graph, "frame", frozenset(session.graph.nodes)))
            select(session.graph.nodes)

        def deleted(undo):
            select(self.window.session.graph.nodes)
            self.window.menus.perform("edit.delete")
            if undo:
                self.window.session.history.undo()

        def copied():
            select(self.window.session.graph.nodes)
            self.window.menus.perform("edit.copy")

        def two_tabs():
            tab = self.window.tab
            self.window.new_document()
            self.settle()
            self.window.tabs.show(tab)

        of_canvas = [
            lambda: select([]),
            lambda: select([node()]),
            lambda: select([], Inlet(node(), 0)),
            lambda: select(self.window.session.graph.nodes),
        ]
        own = {
            "edit.undo": [lambda: deleted(False)],
            "edit.redo": [lambda: deleted(True)],
            "edit.paste": [copied],
            "arrange.collapse": [frame],
            "arrange.unframe": [frame],
            "go.next_tab": [two_tabs],
            "go.previous_tab": [two_tabs],
        }
        return lambda action: own.get(action.id) or (of_canvas if action.on_canvas else of_canvas[1:2])

    def answer(self):
        for popup in self.window.findChildren(Popup):
            if isinstance(popup, TextEntry):
                popup.field.insertPlainText("text") if hasattr(popup.field, "insertPlainText") else popup.field.insert(
                    "t"
                )
            popup.accept() if isinstance(popup, TextEntry | Picker) else popup.dismiss()
        for dialog in self.window.findChildren(QDialog):
            is_file = isinstance(dialog, QFileDialog)
            if is_file and dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
                dialog.selectedFiles = lambda dialog=dialog: [str(self.folder / f"out.{dialog.defaultSuffix()}")]
                dialog.done(1)
            elif is_file and dialog.parent() is self.window and dialog.fileMode() != QFileDialog.FileMode.Directory:
                (other := self.folder / "other.ascg").write_bytes(self.content)
                dialog.selectedFiles = lambda other=other: [str(other)]
                dialog.done(1)
            else:
                dialog.reject()

    def time(self, action, setups):
        """The worst block and total in milliseconds, or None if it is never enabled."""
        taken = []
        for setup in setups:
            tab = self.window.tab
            setup()
            self.settle()
            if action := next((each for each in self.window.action_table() if each.id == action.id), action):
                was_checked, is_enabled = action.is_checked, action.is_enabled
            if is_enabled:
                whole, start = time.process_time(), time.thread_time()
                self.window.menus.perform(action.id)
                block = time.thread_time() - start
                if self.studio.windows:
                    block = max(block, self.settle(0.25 * action.id.startswith(DEBOUNCED)))
                    start = time.thread_time()
                    self.answer()
                    block = max(block, time.thread_time() - start, self.settle())
                taken.append((block * 1e3, (time.process_time() - whole) * 1e3))
            self.reset(tab, action, was_checked)
        return tuple(map(max, zip(*taken, strict=True))) if taken else None

    def reset(self, tab, action, was_checked):
        for window in self.studio.windows[1:]:
            window.retire()
        if not self.studio.windows:
            self.studio.start()
        window = self.window
        if tab in window.tabs and tab.path == self.path:
            window.tabs.show(tab)
            if action.on_canvas and action.is_checked != was_checked:
                action.run()
            tab.canvas.choose_style(None)
            tab.session.history.setIndex(0)
            tab.canvas.fit()
        else:
            window.open_path(self.path)
            self.settle()
        for each in window.tabs:
            if each.path != self.path:
                window.remove_tab(each)
        if not action.on_canvas:  # so that one action's panels do not weigh on the next
            window.docks.reset()
        self.settle()

    def run(self, only, twice=True):
        setups, table = self.setups(), self.window.action_table()
        # One of each kind will do where only the data differs.
        alike = ("file.example.", "file.recent.", "view.language.e", "view.theme.")
        firsts = {next(action.id for action in reversed(table) if action.id.startswith(start)) for start in alike}
        chosen = [each for each in table if only in each.id and (each.id in firsts or not each.id.startswith(alike))]
        chosen = [each for each in chosen if each.id not in ("view.language.system", "view.language.zh_CN")]
        results = {}
        chosen.sort(
            key=lambda action: action.id.startswith(("rules.", "formula."))
        )  # their drafts would be asked about
        for action in chosen:
            results[action.id] = taken = self.time(action, setups(action))
            if twice and taken and taken[0] > NOISE_MS:  # a full garbage collection falls on whatever is running
                results[action.id] = min(taken, self.time(action, setups(action)) or taken)
        self.window.retire()
        self.studio.deleteLater()
        self.settle()
        return results


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--only", default="")
    parser.add_argument("--shape", choices=["deep", "wide"])
    parser.add_argument("counts", nargs="*", type=int, default=[100, 1000, 10_000])
    given = parser.parse_args()
    qInstallMessageHandler(lambda *_: None)
    app, counts = Application(["ascstudio", "-style", "fusion"]), given.counts
    end_start()
    with tempfile.TemporaryDirectory() as folder:
        first = Bench(app, Path(folder), deep, 30).run(given.only, twice=False)
        slow = [f"{name} {taken[0]:.0f}" for name, taken in first.items() if taken and taken[0] > LIMIT_MS]
        print(f"first use, block over {LIMIT_MS} ms:", ", ".join(slow) or "none", flush=True)
        for shape in (each for each in (deep, wide) if given.shape in (None, each.__name__)):
            report(
                shape.__name__,
                counts,
                [Bench(app, Path(folder), shape, count).run(given.only, count <= LIMIT_NODES) for count in counts],
            )


def report(shape, counts, results):
    print(f"\n{shape}, block / all in ms".ljust(33), *(f"{count:>15,}" for count in counts))
    unused = []
    for name in results[0]:
        row = [each[name] for each in results]
        if None in row:
            unused.append(name)
            continue
        flags = ["BLOCKS"] * any(
            block > LIMIT_MS and count <= LIMIT_NODES for count, (block, _) in zip(counts, row, strict=True)
        )
        if len(row) > 1 and row[-1][1] > max(row[-2][1], NOISE_MS) * counts[-1] / counts[-2] * MOST_GROWTH:
            flags.append("GROWS")
        print(f"{name:32}", *(f"{block:7.0f} /{whole:6.0f}" for block, whole in row), *flags, flush=True)
    print("not enabled on this graph:", ", ".join(unused) or "none")


if __name__ == "__main__":
    main()
