import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPlainTextEdit, QStyle, QStyleOptionSlider

from ascmodel import load, save
from ascstudio.panels.schedule.panel import SchedulePanel
from ascstudio.session import Session
from tests.model.execution.graphs import fused, softmax

LEFT = Qt.MouseButton.LeftButton


class Desk:
    def __init__(self, qtbot, document):
        self.qtbot, self.session = qtbot, Session()
        self.session.open(document)
        self.panel = SchedulePanel(self.session)
        qtbot.addWidget(self.panel)
        self.panel.resize(1000, 400)
        self.panel.show()
        self.settle()

    def settle(self):
        self.qtbot.waitUntil(
            lambda: bool(self.panel.candidate and self.panel.candidate.header == self.session.graph.header)
        )

    @property
    def loops(self):
        return [button.text() for button in self.panel.bar.buttons.values()]

    def choose(self, loop, title):
        menu = next(button for button in self.panel.bar.buttons.values() if button.text() == loop).menu()
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == title).trigger()
        self.settle()

    def click_row(self, view, row, x=30):
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=QPoint(x, view.rowViewportPosition(row) + 5))

    @property
    def selected(self):
        return {self.session.graph.nodes[key].name for key in self.session.selection}


@pytest.fixture
def tiled(qtbot):
    desk = Desk(qtbot, softmax([1000, 512]))
    desk.choose("z0", "Split into tiles")
    desk.choose("z0T", "Split over cores")
    desk.choose("z0Tb", "Loop axis")
    return desk


def test_the_menus_schedule_a_graph_and_each_step_undoes(tiled):
    assert tiled.loops == ["z0TB", "z0Tb", "z0t", "z1"]
    assert [row.title for row in tiled.panel.loops.rows[:3]] == ["for z0TB", "for z0Tb", "Load"]
    tiled.choose("z1", "Move outwards")
    tiled.choose("z1", "Merge with the next loop")
    assert tiled.loops == ["z0TB", "z0Tb", "z1z0t"]
    tiled.choose("z1z0t", "Take back its split or merge")
    tiled.session.history.setIndex(0)
    tiled.settle()
    assert (tiled.loops, tiled.session.graph) == (["z0", "z1"], softmax([1000, 512]).graphs[0])


def test_dragging_a_tile_size_moves_ub_the_cores_and_the_tail(qtbot, tiled):
    panel, dial = tiled.panel, tiled.panel.controls.dials["z0t_size"]
    largest, before, steps = dial.slider.value(), panel.status.text(), tiled.session.history.count()
    option = QStyleOptionSlider()
    dial.slider.initStyleOption(option)
    middle = (
        dial.slider.style()
        .subControlRect(QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, dial.slider)
        .center()
    )
    qtbot.mousePress(dial.slider, LEFT, pos=middle)
    qtbot.mouseMove(dial.slider, QPoint(2 * dial.slider.width(), middle.y()))
    assert dial.slider.value() == 2 * largest and panel.status.text().startswith("Too large for UB")
    assert panel.rooms.bytes["q0_size"] == 2 * 2 * largest * 512 * 4
    assert dial.tail.text() == f"tail {1000 % (2 * largest)}"
    qtbot.mouseRelease(dial.slider, LEFT)
    qtbot.mouseClick(panel.largest_button, LEFT)
    assert (dial.slider.value(), panel.status.text(), tiled.session.history.count()) == (largest, before, steps)


def test_the_panel_and_the_canvas_share_the_selection(tiled):
    panel = tiled.panel
    tiled.click_row(panel.loops, 3)
    assert tiled.selected == {"top"}
    tiled.session.select([tiled.session.graph.find("exp")])
    assert panel.loops.current.detail == "exp"
    tiled.click_row(panel.rooms, 0)
    assert tiled.selected == {"l0"} and panel.formula.text().startswith("q0_size = ")


def test_a_row_that_never_fits_is_said_so(qtbot):
    desk = Desk(qtbot, softmax([8, 100_000]))
    desk.choose("z0", "Split into tiles")
    desk.choose("z0T", "Loop axis")
    desk.panel.choose_largest()
    assert desk.panel.status.text().startswith("No tile fits")


def test_the_file_is_one_click_away_and_lists_its_candidate(qtbot, tiled, tmp_path):
    save(tiled.session.document, tmp_path / "tiled.pbtxt")
    desk = Desk(qtbot, load(tmp_path / "tiled.pbtxt"))
    desk.session.select([desk.session.graph.find("exp")])
    qtbot.mouseClick(desk.panel.text_button, LEFT)
    assert desk.panel.findChild(QPlainTextEdit).textCursor().selectedText() == '"exp"'
    desk.panel.tabs.setCurrentWidget(desk.panel.candidates)
    qtbot.waitUntil(lambda: desk.panel.candidates.table.cells.rows == 1)
    assert desk.panel.candidates.table.cells.cell(0, 3).text == "z0TB z0Tb z0t z1"


def test_a_fused_graph_has_nothing_to_show(qtbot):
    desk = Desk(qtbot, fused())
    desk.session.show_graph(2)
    desk.settle()
    assert (desk.loops, list(desk.panel.loops.rows), desk.panel.largest_button.isEnabled()) == ([], [], False)


def test_loops_that_are_out_of_date_cannot_be_edited(qtbot):
    desk = Desk(qtbot, softmax())
    desk.choose("z0", "Split into tiles")
    desk.session.history.undo()
    assert "z0T" in desk.loops and not any(button.isEnabled() for button in desk.panel.bar.buttons.values())
    desk.settle()
    assert desk.loops == ["z0", "z1"] and all(button.isEnabled() for button in desk.panel.bar.buttons.values())
