"""Asc Studio as one more editor: the real window, opening a real file, with inference and checks on."""

import time
from importlib.resources import files

from editors_peers import VIEW_HEIGHT, VIEW_WIDTH, Editor


def real_graph(dag):
    """The first layer loads and the others compute. Data, Store and Output nodes come on top of the count."""
    from ascmodel.ir.graph import COLUMN, ROW
    from ascmodel.ir.node import Node, Source
    from ascmodel.storage.documents import new_document

    document = new_document()
    graph = document.graphs[0]
    layers, places = (
        {value: n for n, value in enumerate(sorted(set(axis)))} for axis in zip(*dag.positions, strict=True)
    )
    inputs = {}
    for source, target, _ in dag.edges:
        inputs[target] = (*inputs.get(target, ()), Source(source))

    def add(key, op, sources, x, y, **attrs):
        graph.nodes[key], graph.positions[key] = Node(f"n{key}", op, sources, attrs), (x, y)
        return (Source(key),)

    size = len(dag.positions)
    for key, (along, across) in enumerate(dag.positions):
        layer, place = layers[along], places[across]
        x, y = place * COLUMN, layer * ROW
        if layer:
            add(key, ("Add", "Mul", "Sub", "Maximum")[key % 4], inputs[key], x, y)
        else:
            add(key, "Load", add(size + key, "Data", (), x, y - ROW, index=place), x, y)
        if layer == len(layers) - 1:
            store = add(size + key, "Store", (Source(key),), x, y + ROW)
            add(2 * size + key, "Output", store, x, y + 2 * ROW, index=place)
    return document


class AscStudioEditor(Editor):
    def __init__(self):
        from ascstudio.startup import begin_start, end_start

        begin_start()
        from PySide6.QtWidgets import QApplication

        from ascstudio.theme import apply_theme
        from ascstudio.window.main import MainWindow

        self.app = QApplication.instance()
        apply_theme(self.app, "light")
        self.view = MainWindow()
        end_start()

    @property
    def canvas(self):
        return self.view.tab.canvas

    @property
    def session(self):
        return self.view.session

    def prepare(self, dag):
        from pathlib import Path
        from tempfile import TemporaryDirectory

        from ascmodel import save

        # The canvas itself gets the area that the peers' views have.
        self.view.resize(self.view.size() - self.canvas.size() + type(self.view.size())(VIEW_WIDTH, VIEW_HEIGHT))
        self.app.processEvents()
        self.size = len(dag.positions)
        folder = TemporaryDirectory()
        path = Path(folder.name, "graph.ascg")
        save(real_graph(dag), path)

        def open_file():
            with folder:
                self.open(path)

        return open_file

    def open(self, path):
        before = self.session.document
        self.view.open_path(path)
        self.wait(lambda: self.session.document is not before)

    def wait(self, is_done):
        while not is_done():
            time.sleep(0.005)
            self.app.processEvents()

    def edge_count(self):
        wires = self.canvas.scene.wires
        return sum(wire.source.node < self.size for key in range(self.size) for wire in wires[key])

    def surface(self):
        return self.canvas

    def position(self, index):
        return self.session.graph.positions[index]

    def grip(self, index):
        return self.canvas.camera.rect_in_view(self.canvas.scene.box(index)).center().toPoint()

    def fit(self):
        self.canvas.fit()

    def zoom_to(self, index):
        from PySide6.QtCore import QPointF

        self.canvas.look(
            self.canvas.camera.centred(QPointF(*self.canvas.scene.box(index)[:2]), 1.0, self.canvas.size())
        )

    def pan(self, pixels):
        from PySide6.QtCore import QPointF

        self.canvas.look(self.canvas.camera.panned(QPointF(-pixels, 0)))

    def zoom(self, factor):
        self.canvas.look(self.canvas.camera.zoomed(factor, self.canvas.middle))

    def select_all(self):
        self.view.menus.perform("edit.select_all")

    def undo(self):
        self.session.history.undo()

    def layout(self):
        self.view.menus.perform("arrange.all")
        self.wait(lambda: not self.canvas.tasks.busy)


class AscStudioCompact(AscStudioEditor):
    def __init__(self):
        super().__init__()
        self.view.menus.perform("view.compact")


class AscStudioWithExample(AscStudioEditor):
    def __init__(self):
        super().__init__()
        self.open(files("ascresources") / "examples" / "softmax.ascg")
