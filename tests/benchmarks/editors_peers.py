"""What a scenario needs from an editor, and the peers, each on its fastest path."""

import json

VIEW_WIDTH, VIEW_HEIGHT = 1600, 1000


class Editor:
    """What a scenario needs from an editor; `undo` and `layout` are None where absent."""

    undo = None
    layout = None

    def show(self):
        self.view.resize(VIEW_WIDTH, VIEW_HEIGHT)
        self.view.show()

    def document(self, dag):
        return {"positions": dag.positions, "edges": dag.edges}

    def prepare(self, dag):
        """Untimed. Returns the function that opens the graph."""
        text = json.dumps(self.document(dag))
        return lambda: self.open(json.loads(text))

    def zoom(self, factor):
        self.view.scale(factor, factor)

    def surface(self):
        return self.view.viewport()

    def position(self, index):
        return self.item(index).pos().toTuple()

    def grip(self, index):
        """A point on the node's body, away from its title and ports, in view pixels."""
        item = self.item(index)
        return self.view.mapFromScene(item.mapToScene(item.boundingRect().center()))


class NodeGraphQtEditor(Editor):
    """Built with undo and the cycle check off, which is faster than deserialize_session()."""

    def __init__(self):
        from NodeGraphQt import BaseNode, NodeGraph

        class Op(BaseNode):
            __identifier__ = "bench"

            def __init__(self):
                super().__init__()
                self.add_input("in0")
                self.add_input("in1")
                self.add_output("out")

        self.graph = NodeGraph()
        self.graph.register_node(Op)
        self.view = self.graph.viewer()

    def open(self, document):
        self.graph.set_acyclic(False)
        self.nodes = [
            self.graph.create_node("bench.Op", f"n{i}", selected=False, pos=xy, push_undo=False)
            for i, xy in enumerate(document["positions"])
        ]
        for source, target, port in document["edges"]:
            output, input_ = self.nodes[source].output(0), self.nodes[target].input(port)
            output.connect_to(input_, push_undo=False, emit_signal=False)

    def edge_count(self):
        return len(self.view.all_pipes())

    def item(self, index):
        return self.nodes[index].view

    def fit(self):
        # fit_to_selection() regroups every item and takes seconds; this frames the same area.
        self.view.set_scene_rect(self.graph.scene().itemsBoundingRect().getRect())

    def zoom_to(self, index):
        x, y = self.position(index)
        self.view.set_scene_rect([x - VIEW_WIDTH / 2, y - VIEW_HEIGHT / 2, VIEW_WIDTH, VIEW_HEIGHT])

    def pan(self, pixels):
        x, y, width, height = self.view.scene_rect()
        self.view.set_scene_rect([x + pixels / self.view.transform().m11(), y, width, height])

    def zoom(self, factor):
        x, y, width, height = self.view.scene_rect()
        new_width, new_height = width / factor, height / factor
        self.view.set_scene_rect([x + (width - new_width) / 2, y + (height - new_height) / 2, new_width, new_height])

    def select_all(self):
        self.graph.select_all()

    def undo(self):
        self.graph.undo_stack().undo()

    def layout(self):
        self.graph.auto_layout_nodes()


class QtPyNodeEditor(Editor):
    """Built with check_cycles=False: its loader's cycle check walks every path."""

    def __init__(self):
        import qtpynodeeditor as ne

        class Op(ne.NodeDataModel):
            name = "Op"
            num_ports = {ne.PortType.input: 2, ne.PortType.output: 1}  # noqa: RUF012
            data_type = ne.NodeDataType("tensor", "t")

        registry = ne.DataModelRegistry()
        registry.register_model(Op)
        self.model, self.side = Op, ne.PortType
        self.scene = ne.FlowScene(registry=registry)
        self.view = ne.FlowView(self.scene)

    def open(self, document):
        self.nodes = []
        for position in document["positions"]:
            node = self.scene.create_node(self.model)
            node.position = position
            self.nodes.append(node)
        for source, target, port in document["edges"]:
            output = self.nodes[source][self.side.output][0]
            input_ = self.nodes[target][self.side.input][port]
            self.scene.create_connection(output, input_, check_cycles=False)

    def edge_count(self):
        return len(self.scene.connections)

    def item(self, index):
        return self.nodes[index].graphics_object

    def fit(self):
        from PySide6.QtCore import Qt

        bounds = self.scene.itemsBoundingRect()
        self.view.setSceneRect(bounds)
        self.view.fitInView(bounds, Qt.AspectRatioMode.KeepAspectRatio)

    def zoom_to(self, index):
        x, y = self.position(index)
        self.view.resetTransform()
        self.view.setSceneRect(x - 50, y - 50, 100, 100)

    def pan(self, pixels):
        shift = pixels / self.view.transform().m11()
        self.view.setSceneRect(self.view.sceneRect().translated(shift, 0))

    def select_all(self):
        for node in self.nodes:
            node.graphics_object.setSelected(True)


class FlowchartEditor(Editor):
    """Built node by node, since restoreState() is quadratic. It has no group move."""

    select_all = None

    def __init__(self):
        import pyqtgraph
        from pyqtgraph.flowchart import Flowchart, Node
        from pyqtgraph.flowchart.NodeLibrary import NodeLibrary

        class Op(Node):
            nodeName = "Op"

            def __init__(self, name):
                sides = {"in0": "in", "in1": "in", "out": "out"}
                super().__init__(name, terminals={k: {"io": v} for k, v in sides.items()})

        pyqtgraph.setConfigOptions(mouseRateLimit=0)
        library = NodeLibrary()
        library.addNodeType(Op, [("bench",)])
        self.chart = Flowchart(library=library)
        self.box = self.chart.viewBox
        self.view = self.chart.widget().chartWidget.view
        self.view.setParent(None)

    def open(self, document):
        self.box.disableAutoRange()
        self.nodes = [
            self.chart.createNode("Op", name=f"n{i}", pos=position) for i, position in enumerate(document["positions"])
        ]
        for source, target, port in document["edges"]:
            self.chart.connectTerminals(self.nodes[source]["out"], self.nodes[target][f"in{port}"])

    def edge_count(self):
        return len(self.chart.listConnections())

    def item(self, index):
        return self.nodes[index].graphicsItem()

    def fit(self):
        self.box.autoRange()

    def zoom_to(self, index):
        x, y = self.position(index)
        dx, dy = VIEW_WIDTH / 2, VIEW_HEIGHT / 2
        self.box.setRange(xRange=(x - dx, x + dx), yRange=(y - dy, y + dy), padding=0)

    def pan(self, pixels):
        self.box.translateBy(x=pixels * self.box.viewRect().width() / VIEW_WIDTH)

    def zoom(self, factor):
        self.box.scaleBy((1 / factor, 1 / factor))
