"""A window in which actions are run and timed, for the benchmark of actions."""

import os
import time

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from ascstudio.startup import begin_start, end_start

begin_start()

from msgspec.structs import replace  # noqa: E402
from PySide6.QtCore import QEvent, qInstallMessageHandler  # noqa: E402
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog  # noqa: E402

from ascmodel.document.edits import notes  # noqa: E402
from ascmodel.document.edits.authoring import Inlet  # noqa: E402
from ascmodel.profile.config import read_config  # noqa: E402
from ascstudio.app import Application, Studio  # noqa: E402
from ascstudio.canvas.popups import Picker, TextEntry  # noqa: E402
from ascstudio.tasks import TaskBar  # noqa: E402
from ascstudio.widgets.popups import Popup  # noqa: E402
from ascstudio.window.preferences import Preferences  # noqa: E402
from tests.benchmarks.actions import NOISE_MS  # noqa: E402

DEBOUNCED = ("panel.", "view.language", "edit.paste", "edit.duplicate", "axes.", "profile.")
"""These start much work after a pause, as the compile verdict of a graph that has doubled does."""


class Bench:
    def __init__(self, path, name, count, clock):
        qInstallMessageHandler(lambda *_: None)
        self.app = Application(["ascstudio", "-style", "fusion"])
        self.path, self.folder, self.name, self.count, self.clock = path, path.parent, name, count, clock
        self.content = path.read_bytes()
        self.studio = Studio(self.app, Preferences())
        self.studio.start([path])
        end_start()
        self.opening = self.settle(0.3)

    @property
    def window(self):
        return self.studio.windows[0]

    def settle(self, pause=0.0):
        """Returns the longest turn."""
        longest, calm, end = 0.0, 0, time.monotonic() + pause
        while calm < 3 or time.monotonic() < end:
            start = self.clock()
            self.app.processEvents()
            self.app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            longest = max(longest, self.clock() - start)
            busy = any(tasks.busy for window in self.studio.windows for tasks in window.findChildren(TaskBar))
            calm = 0 if busy else calm + 1
            if busy or time.monotonic() < end:
                time.sleep(0.02)
        return longest

    def setups(self):
        def node():
            session = self.window.session
            named = [key for key, node in session.graph.nodes.items() if node.name == self.name]
            return named[0] if named else len(session.graph.nodes) // 2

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

        def inner():
            self.window.session.show_graph(0)

        def wrapper():
            self.window.session.show_graph(len(self.window.session.document.graphs) - 1)
            select([node()])

        def with_profile(**fields):
            binding = self.window.session.binding("profile")
            binding.edit("", replace(binding.value, **fields))

        config = self.folder / "config.json"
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
            "go.outer": [inner],
            "go.enter": [wrapper],
            "go.next_tab": [two_tabs],
            "go.previous_tab": [two_tabs],
        }
        if config.exists():
            own["profile.detect"] = [lambda: with_profile(config=read_config(config))]
            own["profile.no-baseline"] = [lambda: with_profile(baseline_config=str(config))]
        return lambda action: own.get(action.id) or (of_canvas if action.on_canvas else of_canvas[1:2])

    def answer(self):
        for popup in self.window.findChildren(Popup):
            if isinstance(popup, TextEntry):
                popup.field.insertPlainText("text") if hasattr(popup.field, "insertPlainText") else popup.field.insert(
                    "t"
                )
            popup.accept() if isinstance(popup, TextEntry | Picker) else popup.dismiss()
        for dialog in self.window.findChildren(QDialog):
            if isinstance(dialog, QFileDialog) and (path := self.path_for(dialog)):
                dialog.selectedFiles = lambda path=path: [str(path)]
                dialog.done(1)
            elif hasattr(dialog, "arguments"):
                dialog.arguments.setText(str(self.count))
                dialog.findChild(QDialogButtonBox).accepted.emit()
            else:
                dialog.reject()

    def path_for(self, dialog):
        kinds, earlier = dialog.nameFilters()[0], self.folder / "earlier"
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            return self.folder / f"out.{dialog.defaultSuffix()}"
        if earlier.exists():
            return earlier / ("kernel_details.csv" if "csv" in kinds else "config.json" if "json" in kinds else "")
        if dialog.parent() is self.window and dialog.fileMode() != QFileDialog.FileMode.Directory:
            (other := self.folder / "other.ascg").write_bytes(self.content)
            return other
        return None

    def time(self, action, setups):
        """The worst block and total in milliseconds, or None if it is never enabled."""
        taken = []
        for setup in setups:
            tab, index = self.window.tab, self.window.session.index
            setup()
            self.settle()
            if action := next((each for each in self.window.action_table() if each.id == action.id), action):
                was_checked, is_enabled = action.is_checked, action.is_enabled
            if is_enabled:
                whole, start = time.process_time(), self.clock()
                self.window.menus.perform(action.id)
                block = self.clock() - start
                if self.studio.windows:
                    block = max(block, self.settle(0.25 * action.id.startswith(DEBOUNCED)))
                    start = self.clock()
                    self.answer()
                    block = max(block, self.clock() - start, self.settle())
                taken.append((block * 1e3, (time.process_time() - whole) * 1e3))
            self.reset(tab, index, action, was_checked)
        return tuple(map(max, zip(*taken, strict=True))) if taken else None

    def reset(self, tab, index, action, was_checked):
        for window in self.studio.windows[1:]:
            window.retire()
        if not self.studio.windows:
            self.studio.start()
        window = self.window
        if tab in window.tabs and tab.path == self.path:
            window.tabs.show(tab)
            tab.session.show_graph(index)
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

    def actions(self):
        """One of each kind will do where only the data differs."""
        table, alike = self.window.action_table(), ("file.example.", "file.recent.", "view.language.", "view.theme.")
        samples = {next(each.id for each in reversed(table) if each.id.startswith(start)) for start in alike}
        samples = samples - {"view.language.zh_CN"} | {"view.language.en"}
        chosen = [each for each in table if each.id in samples or not each.id.startswith(alike)]
        # Their drafts would be asked about.
        return sorted(chosen, key=lambda action: action.id.startswith(("rules.", "formula.")))

    def run(self, wanted, tries):
        """A full garbage collection falls on whatever is running, so a slow action may be tried again."""
        results, setups = {}, self.setups()
        for action in (each for each in self.actions() if wanted(each.id)):
            taken = self.time(action, setups(action))
            for _ in range(tries - 1):
                if taken and taken[0] > NOISE_MS:
                    taken = min(taken, self.time(action, setups(action)) or taken)[0], taken[1]
            results[action.id] = taken
        return results
