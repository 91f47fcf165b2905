from importlib.resources import files

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtWidgets import QApplication

from ascmodel import AscGraphBuilder, Document, load
from ascmodel.document.edits import axes
from ascmodel.ir.graph import Edit, Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Access, Node, Params
from ascmodel.layout.shapes import touching
from ascmodel.symbols import parse
from ascstudio.canvas.drawing.typesetting import typeset
from ascstudio.canvas.geometry.scene import rect_of
from tests.model.compiling.graphs import finish, other, start

STYLES = pytest.mark.parametrize("keys", ["", "K", "T", "K T"])


def scaled():
    builder = AscGraphBuilder().loops([4, 8]).data("x").load("load", "x").scalar("two", "2").sub("less", "two", "load")
    return builder.sum("total", "less", [1]).store("store", "total").output("y", "store").build()


def shown(hand):
    return {hand.graph.nodes[key].name for key in hand.canvas.scene.boxes}


def words(hand, name):
    picture, key = hand.canvas.picture, hand.graph.find(name)
    setting = typeset(picture.texts[key], picture.shape(picture.scene.card(key), 1.0))
    return [part.text for part in setting.parts] + [picture.texts.name(key)]


def test_a_compact_card_takes_in_buffers_and_scalars_and_shows_only_a_new_shape(open_canvas):
    document = scaled()
    document.swap("soc", "v2")
    hand = open_canvas(document)
    hand.press("K")
    assert shown(hand) - {"two"} == {"load", "less", "total", "store"}
    assert words(hand, "load") == ["Load", "#0", "f32 [4, 8]", "x"]
    assert words(hand, "less") == ["Sub", "(2, ·)", "less"]
    assert words(hand, "total") == ["Sum", "z1", "f32 [4, 1]", "total"]
    assert hand.steps == 0


def test_a_selected_node_shows_what_is_folded_into_it(hand):
    hand.press("K")
    before = hand.canvas.grab().toImage()
    hand.click("load")
    assert "x" in shown(hand) and "y" not in shown(hand)
    beside = hand.canvas.camera.rect_in_view(hand.canvas.scene.box(hand.graph.find("load"))).topRight().toPoint()
    assert hand.canvas.grab().toImage().pixel(beside + QPoint(120, -16)) != before.pixel(beside + QPoint(120, -16))
    hand.click("x")
    assert hand.selected == {"x"}
    hand.press("Esc")
    assert "x" not in shown(hand)


def test_a_band_and_select_all_take_folded_nodes_along(hand):
    hand.press("K")
    everything = {node.name for node in hand.graph.nodes.values()}
    hand.drag(QPoint(30, 30), QPoint(1070, 1270))
    assert hand.selected == everything
    hand.press("Esc", "Ctrl+A", "Del")
    assert not hand.graph.nodes


def test_a_node_with_a_finding_is_never_folded(open_canvas):
    builder = AscGraphBuilder().loops([4]).data("x", 0).data("x2", 1).load("a", "x").load("b", "x2")
    hand = open_canvas(builder.add("c", "a", "b").store("store", "c").output("y", "store").build())
    hand.press("K")
    assert "x2" not in shown(hand)
    key = hand.graph.find("x2")
    hand.session.apply(Edit("", nodes={key: replace(hand.graph.nodes[key], name="x")}))
    flagged = {hand.graph.nodes[key].name for key in hand.session.analysis.flagged}
    assert flagged == {"x"} and key in hand.canvas.scene.boxes and "y" not in shown(hand)


@STYLES
def test_gestures_follow_the_pointer_in_every_style(hand, keys):
    hand.press(*keys.split(), "F")
    hand.canvas.editor.snaps = False
    start = hand.body("exp")
    hand.drag(start, start + QPoint(0, 150) if "T" in keys else start + QPoint(280, 0))
    assert (hand.body("exp") - start - (QPoint(0, 150) if "T" in keys else QPoint(280, 0))).manhattanLength() <= 2
    hand.press("Esc")
    hand.drag(hand.outlet("load"), hand.inlet("exp"))
    assert hand.inputs("exp") == ["load"]
    hand.click("exp")
    hand.press("Left" if "T" in keys else "Up")
    assert hand.selected == {"load"}


@STYLES
def test_cards_grow_so_that_nothing_is_cut_or_covered(hand, keys):
    hand.press(*keys.split())
    size = "batch_size*sequence_length*number_of_heads + padding_at_the_end"
    hand.session.apply(axes.resize_axis(hand.session.analysis, 1, parse(size)))
    scene = hand.canvas.scene
    assert any(parse(size).text in word for word in words(hand, "load"))
    for key, box in scene.boxes.items():
        parts = typeset(hand.canvas.picture.texts[key], hand.canvas.picture.shape(box, 1.0)).parts
        assert all(part.end < box[2] - box[0] and "…" not in part.text for part in parts)
        assert touching(scene.boxes, box) == [key]


def test_a_card_that_grows_keeps_its_op_in_place(hand):
    canvas, key = hand.canvas, hand.session.graph.find("load")
    hand.session.reveal({key})
    before = canvas.camera.rect_in_view(canvas.scene.boxes[key])
    hand.session.apply(axes.resize_axis(hand.session.analysis, 1, parse("batch_size*sequence_length*number_of_heads")))
    after = canvas.camera.rect_in_view(canvas.scene.boxes[key])
    assert after.width() > before.width()
    assert (after.topLeft() - before.topLeft()).manhattanLength() < 1


def test_a_file_opens_in_the_style_that_fits_until_the_user_chooses(hand):
    def style_at(width, height):
        hand.canvas.resize(width, height)
        hand.session.open(load(files("ascresources") / "examples" / "rms_norm.ascg"))
        return hand.canvas.scene.style.compact, hand.canvas.scene.style.sideways

    assert style_at(1100, 1900) == (False, False)
    assert style_at(4400, 400) == (False, True)
    assert style_at(790, 480) == (True, False)
    assert hand.canvas.camera.zoom >= 0.8 and not hand.canvas.minimap.isVisible()
    hand.press("K")
    assert style_at(790, 480) == (False, False)


def test_the_minimap_lies_outside_the_view(hand):
    hand.canvas.resize(600, 400)
    hand.press("K", "1")
    QApplication.processEvents()
    minimap = hand.canvas.minimap
    for name in ("x", "y"):
        hand.session.reveal([hand.graph.find(name)])
        card = hand.canvas.camera.rect_in_view(hand.canvas.scene.box(hand.graph.find(name)))
        assert minimap.isVisible() and not card.intersects(QRectF(minimap.geometry()))
    assert minimap.x() == hand.canvas.room.width() and minimap.height() == hand.canvas.height()
    assert rect_of(hand.canvas.scene.bounds).height() > hand.canvas.height()


def test_a_shared_prefix_is_dropped_and_an_empty_buffer_shows_what_is_read(open_canvas):
    builder = AscGraphBuilder().loops([4, 8]).data("g/h/x").load("g/h/load", "g/h/x")
    document = builder.build()
    graph = document.graphs[0]
    graph.nodes[0] = Node("g/h/x", "Data", attrs={"index": 0}, params=Params(access=Access(axes=())))
    hand = open_canvas(Document([graph]))
    assert {"read as", "4", "8", "x"} <= set(words(hand, "g/h/x"))


def test_the_card_of_an_inner_graph_shows_its_ports_and_its_body(open_canvas):
    outer = Graph(Header(fused=True), {0: Node("body", "AscBackend", inner=1)})
    hand = open_canvas(Document([outer, scaled().graphs[0]]))
    inner = hand.canvas.picture.texts[0].inner
    assert inner.ports == (("in 0", "f32 [4, 8]"), ("out 0", "f32 [4, 1]"))
    assert (len(inner.nodes), len(inner.wires)) == (7, 6)


def test_a_control_edge_orders_the_layout_and_follows_its_nodes(open_canvas):
    nodes = {0: Node("late", "NoOp"), 1: Node("early", "NoOp", precedes=(0, 99))}
    hand = open_canvas(Document([Graph(Header(fused=True, engine=True), nodes)]))
    (edge,) = hand.canvas.scene.control_edges
    assert edge.start[1] < edge.end[1]
    hand.drag(hand.body("late"), hand.body("late") + QPoint(240, 0))
    assert hand.canvas.scene.control_edges[0].end[0] > edge.end[0] + 220
    hand.press("Del")
    assert hand.canvas.scene.control_edges == []


def test_a_folded_node_comes_into_sight_when_its_compile_finding_arrives(open_canvas):
    hand = open_canvas(finish(other(start(), "workspace").add("sum", "lx", "lworkspace"), "sum"))
    hand.press("K")
    flagged = {hand.graph.nodes[key].name for key in hand.session.document.forecast().findings}
    assert flagged - shown(hand)
    hand.session.foretell()
    assert flagged <= shown(hand)
