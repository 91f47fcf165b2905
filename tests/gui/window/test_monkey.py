"""Random actions and gestures raise nothing, and can all be undone. MONKEY_SEEDS=200 runs a longer hunt."""

import os
import random

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLineEdit

from ascmodel import load, save
from ascmodel.storage.documents import examples
from ascstudio.canvas.popups import Popup
from ascstudio.panels.registry import PANELS
from ascstudio.window.main import MainWindow
from ascstudio.window.menus import perform
from ascstudio.window.tabs.document_tab import DocumentTab

STEPS = 200
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
OP_WORDS = ("", "add", "concat", "split", "gather", "transpose", "cast", "sum", "broad", "norm", "matmul", "where")
FIELD_WORDS = ("", "0", "1", "3", "-1", "s0", "s1 + 1", "z1/2", "n", "z0", "z1, z0", "*", "(", "x")


class Monkey:
    def __init__(self, window, seed):
        self.window, self.canvas, self.random = window, window.tab.canvas, random.Random(seed)

    def step(self):
        moves = {self.act: 10, self.click: 5, self.drag: 4, self.double_click: 1, self.use_field: 4, self.fix: 1}
        self.random.choices(list(moves), list(moves.values()))[0]()
        for popup in self.canvas.findChildren(Popup):
            if popup.isVisible():
                QTest.keyClicks(popup.focusProxy(), self.random.choice(OP_WORDS))
                QTest.keyClick(popup.focusProxy(), Qt.Key.Key_Return)
        self.canvas.editor.close_popups()
        QApplication.processEvents()

    def act(self):
        """Any action that neither leaves the document nor opens a window."""
        actions = [
            action
            for action in self.window.action_table()
            if (action.on_canvas or action.menu in ("edit/history", "tools/soc") or action.id == "problems.next")
            and (action.enabled is None or action.enabled())
        ]
        perform(self.random.choice(actions))

    def point(self):
        """On a card, on a port, or anywhere."""
        scene, pick = self.canvas.scene, self.random.choice
        anywhere = QPoint(self.random.randrange(self.canvas.width()), self.random.randrange(self.canvas.height()))
        if not scene.boxes:
            return anywhere
        key = pick(sorted(scene.boxes))
        left, top, right, bottom = scene.boxes[key]
        ports = [*map(scene.inlet_point, scene.inlets(key)), *map(scene.outlet_point, scene.outlets(key))]
        spots = [((left + right) / 2, (top + bottom) / 2)] * 3 + ports
        return pick([anywhere, *(self.canvas.camera.to_view(QPointF(*spot)).toPoint() for spot in spots)])

    def click(self):
        modifier = self.random.choice([PLAIN, PLAIN, Qt.KeyboardModifier.ShiftModifier])
        QTest.mouseClick(self.canvas, LEFT, modifier, self.point())

    def double_click(self):
        at = self.point()
        QTest.mouseDClick(self.canvas, LEFT, PLAIN, at)
        QTest.mouseRelease(self.canvas, LEFT, PLAIN, at)

    def drag(self):
        """Sometimes with the knife, and sometimes with an action in the middle."""
        if self.random.random() < 0.1:
            QTest.keyPress(self.canvas, Qt.Key.Key_X)
        QTest.mousePress(self.canvas, LEFT, PLAIN, self.point())
        for _ in range(2):
            if self.random.random() < 0.1:
                self.act()
            QTest.mouseMove(self.canvas, at := self.point())
            QApplication.processEvents()
        QTest.mouseRelease(self.canvas, LEFT, PLAIN, at)
        QTest.keyRelease(self.canvas, Qt.Key.Key_X)

    def use_field(self):
        panel = self.window.bring_up(PANELS[self.random.choice(["inspector", "inspector", "axes"])])
        fields = [each for kind in (QLineEdit, QComboBox, QAbstractButton) for each in panel.findChildren(kind)]
        field = self.random.choice([each for each in fields if each.isVisible() and each.isEnabled()] or [None])
        if isinstance(field, QAbstractButton):
            field.click()
        elif isinstance(field, QComboBox):
            QTest.keyClick(field, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif field:
            field.setFocus()
            field.clear()
            QTest.keyClicks(field, self.random.choice(FIELD_WORDS))
            QTest.keyClick(field, Qt.Key.Key_Return)
        self.window.go_to_canvas()

    def fix(self):
        self.window.menus.perform("problems.next")
        panel = self.window.tab.panels["problems"]
        QTest.keyClick(panel.focusProxy() or panel, Qt.Key.Key_Space)


def contents(document):
    graphs = [(each.header, dict(each.nodes), dict(each.positions), dict(each.notes)) for each in document.graphs]
    return graphs, document.soc, dict(document.rules)


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", "2"))))
def test_random_use_raises_nothing_and_is_undone(sit_at, seed):
    QGuiApplication.clipboard().clear()
    window = MainWindow()
    window.opener.open_example(random.Random(seed).choice(sorted(examples().values())))
    session = sit_at(window).session
    start, monkey = contents(session.document), Monkey(window, seed)
    for _ in range(STEPS):
        monkey.step()
    end, steps = contents(session.document), session.history.index()
    assert end != start
    session.history.setIndex(0)
    assert contents(session.document) == start
    session.history.setIndex(steps)
    assert contents(session.document) == end


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", "2"))))
def test_random_use_of_tabs_and_docks_raises_nothing_and_loses_no_work(studio, qtbot, tmp_path, seed):
    chance, folder = random.Random(seed), tmp_path / "dump"
    folder.mkdir()
    save(load(examples()["add"]), folder / "input.py")
    names = "add.ascg", "softmax.ascg", "options-atc.sh", "rule_pool.json"
    paths = [folder, tmp_path / "missing", *map(examples()["add"].with_name, names)]
    ids = "file.new file.close_tab go.next_tab go.previous_tab view.reset view.language.en tools.soc.v2 insert.comment"

    def dock(window):
        docks = window.docks
        if window.has_document and (shown := [each for each in docks.all.values() if each.isVisible()]):
            chance.choice([docks.toggle_floating, docks.toggle_maximised, docks.close])(chance.choice(shown))

    moves = [
        lambda window: window.open_path(chance.choice(paths)),
        lambda window: window.menus.perform(chance.choice(ids.split())),
        lambda window: window.menus.perform(chance.choice(ids.split())),
        lambda window: window.menus.perform(f"panel.{chance.choice(list(PANELS))}"),
        lambda window: window.tabs.bar.moveTab(0, chance.randrange(len(window.tabs))),
        dock,
    ]

    def work():
        tabs = [tab for tab in studio.windows[0].tabs if isinstance(tab, DocumentTab)]
        return {tab.session for tab in tabs if tab.session.is_modified or tab.pending_texts()}

    for _ in range(40):
        before = work()
        chance.choice(moves)(studio.windows[0])
        qtbot.wait(1)
        window = studio.windows[0]
        for dialog in window.findChildren(QDialog):
            dialog.reject()
        assert before <= work() and window.tab.title in window.windowTitle()
        assert window.has_document or all(each.isHidden() for each in window.docks.all.values())
