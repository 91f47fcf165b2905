from importlib.resources import files

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ascmodel import Document, load
from ascmodel.document.edits.authoring import Inlet
from ascmodel.ir.node import Source
from ascstudio.canvas import Canvas
from ascstudio.session import Session

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Hand:
    """Works a canvas with real events, and speaks of nodes by name."""

    def __init__(self, canvas):
        self.canvas, self.session, self.said = canvas, canvas.session, []
        self.session.status.connect(self.said.append)

    @property
    def graph(self):
        return self.session.graph

    @property
    def steps(self):
        return self.session.history.index()

    @property
    def selected(self):
        return {self.graph.nodes[key].name for key in self.session.selection}

    def node(self, name):
        return self.graph.nodes[self.graph.find(name)]

    def position(self, name):
        return self.graph.positions[self.graph.find(name)]

    def inputs(self, name):
        return [source and self.graph.nodes[source.node].name for source in self.node(name).inputs]

    def in_view(self, x, y):
        return self.canvas.camera.to_view(QPointF(x, y)).toPoint()

    def body(self, name):
        return self.canvas.camera.rect_in_view(self.canvas.scene.box(self.graph.find(name))).center().toPoint()

    def inlet(self, name, port=0):
        return self.in_view(*self.canvas.scene.inlet_point(Inlet(self.graph.find(name), port)))

    def outlet(self, name, port=0):
        return self.in_view(*self.canvas.scene.outlet_point(Source(self.graph.find(name), port)))

    def wire(self, name, port=0):
        return self.in_view(
            *self.canvas.scene.wire(Inlet(self.graph.find(name), port)).path.pointAtPercent(0.5).toTuple()
        )

    def click(self, at, modifiers=PLAIN):
        QTest.mouseClick(self.canvas, LEFT, modifiers, self.body(at) if isinstance(at, str) else at)

    def double_click(self, at):
        QTest.mouseDClick(self.canvas, LEFT, PLAIN, self.body(at) if isinstance(at, str) else at)

    def drag(self, start, end, button=LEFT, before_release=lambda: None):
        QTest.mousePress(self.canvas, button, PLAIN, start)
        for point in ((start + end) / 2 + QPoint(0, 1), end):
            QTest.mouseMove(self.canvas, point)
            QApplication.processEvents()
        before_release()
        QTest.mouseRelease(self.canvas, button, PLAIN, end)

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self.canvas.focusWidget(), key)
            QApplication.processEvents()

    def enter(self, text):
        QTest.keyClicks(self.canvas.focusWidget(), text)
        self.press("Return")


@pytest.fixture
def open_canvas(qtbot):
    def make(source="softmax"):
        session = Session()
        is_example = isinstance(source, str)
        session.open(load(files("ascresources") / "examples" / f"{source}.ascg") if is_example else source)
        canvas = Canvas(session)
        qtbot.addWidget(canvas)
        canvas.resize(1100, 1300)
        with qtbot.waitActive(canvas):
            canvas.show()
            canvas.activateWindow()
        canvas.setFocus()
        return Hand(canvas)

    return make


@pytest.fixture
def hand(open_canvas):
    return open_canvas()


@pytest.fixture
def empty(open_canvas):
    return open_canvas(Document())
