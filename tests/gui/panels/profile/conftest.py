import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from ascmodel.profile.setup import ProfileSetup
from ascstudio.panels.profile.forms import EditForm
from ascstudio.panels.profile.panel import EXAMPLE, ProfilePanel


class Driver:
    def __init__(self, qtbot, binding):
        self.qtbot, self.history, self.panel = qtbot, binding.history, ProfilePanel(binding)
        self.state = self.panel.state
        qtbot.addWidget(self.panel)
        self.panel.resize(400, 660)
        self.panel.show()

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.panel.tasks.busy, timeout=20_000)
        QApplication.processEvents()
        self.results = self.panel.results
        return self

    def open(self, path):
        self.panel.open_path(path)
        return self.settle()

    def part(self, path):
        return next((part for part in self.state.review.analysis.breakdown.parts if part.path == path), None)

    def assign(self, title):
        self.results.selection.fill_menu()
        next(action for action in self.results.selection.menu.actions() if action.text() == title).trigger()
        return self.settle()

    def action(self, title):
        return next(action for action in self.panel.toolbar.menu_actions.values() if action.text() == title)

    def command(self, title):
        self.action(title).trigger()
        return self.settle()

    def submit(self, *texts):
        form = next(form for form in self.panel.findChildren(EditForm) if form.isVisible())
        for editor, text in zip(form.editors, texts, strict=False):
            editor.setText(text)
        self.qtbot.keyClick(form.editors[0], Qt.Key.Key_Return)
        self.qtbot.waitUntil(lambda: not self.panel.tasks.busy)
        return form

    def point_of(self, kernel, height=0.5):
        timeline = self.results.timeline
        lanes = timeline.lanes
        centre = QPointF((lanes.starts[kernel] + lanes.ends[kernel]) / 2, lanes.lane_of[kernel] + height)
        return timeline.canvas.mapFromScene(timeline.view.mapViewToScene(centre))


@pytest.fixture
def drive(qtbot, bind):
    return lambda setup: Driver(qtbot, bind(setup))


@pytest.fixture
def empty(drive):
    return drive(ProfileSetup())


@pytest.fixture
def ui(empty):
    return empty.open(EXAMPLE)


@pytest.fixture
def save_as(answer_file_dialogs, tmp_path):
    return lambda name: answer_file_dialogs(tmp_path / name)
