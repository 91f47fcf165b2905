from collections import Counter
from importlib.resources import files

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QApplication

from ascmodel import AscGraphBuilder, Document
from ascmodel.formats import ascg
from ascmodel.ir.dtypes import FLOAT32
from ascstudio.canvas.geometry.camera import Camera
from ascstudio.canvas.popups import Picker


def test_no_key_or_id_is_used_twice(hand):
    actions = hand.canvas.action_table()
    assert max(Counter([key for action in actions for key in (action.id, *action.keys)]).values()) == 1


def test_build_a_softmax_by_keys_alone(empty):
    empty.press("I")
    for op, other in [
        ("max", 0),
        ("broadcast", 0),
        ("sub", "load"),
        ("exp", 0),
        ("sum", 0),
        ("broadcast", 0),
        ("div", "exp"),
    ]:
        empty.press("Tab")
        empty.enter(op)
        if other:
            empty.press("C")
            empty.enter(other)
            empty.press("S")
    empty.press("O")
    assert empty.inputs("sub") == ["load", "broadcast"] and empty.inputs("div") == ["exp", "broadcast_1"]
    assert len(empty.graph.nodes) == 11 and empty.session.analysis.findings() == []


@pytest.mark.parametrize("piece", ["softmax, step", "layer norm", "rms norm"])
@pytest.mark.parametrize("start", [(), ("I",)])
def test_pieces_are_sound(empty, piece, start):
    empty.press(*start, "Tab")
    empty.enter(piece)
    empty.press("O")
    assert empty.session.analysis.findings() == [] and empty.steps == len(start) + 2
    assert len(set(empty.graph.positions.values())) == len(empty.graph.nodes)


def test_arrows_follow_wires(hand):
    hand.click("exp")
    hand.press("Up", "Up")
    assert hand.selected == {"max_wide"}
    hand.press("Shift+Down")
    assert hand.selected == {"max_wide", "shifted"}


def test_replace_keeps_wires_name_and_axes(hand):
    before = hand.node("row_total")
    hand.click("row_total")
    hand.press("R")
    hand.enter("mean")
    after = hand.node("row_total")
    assert (after.op, after.inputs, after.params) == ("Mean", before.inputs, before.params)


@pytest.mark.parametrize(("op", "side"), [("Concat", 0), ("Split", 1)])
def test_port_counts(hand, op, side):
    hand.canvas.place(op)
    hand.press("]", "]", "[")
    assert hand.canvas.scene.ports[hand.graph.find(op.lower())][side] == 3


def test_cut_paste_and_duplicate(hand):
    hand.press("Ctrl+A", "Ctrl+X")
    assert not hand.graph.nodes
    hand.press("Ctrl+V", "Ctrl+D")
    assert (len(hand.graph.nodes), hand.steps, hand.session.analysis.findings()) == (22, 3, [])
    assert (hand.node("x").attrs["index"], hand.node("x_1").attrs["index"]) == (0, 1)


def test_paste_brings_axes_symbols_and_custom_ops(open_canvas):
    source = open_canvas("rms_norm")
    rule = files("ascresources").joinpath("examples/rule_pool.json").read_text()
    source.session.binding("rules").edit("", {"Pool": rule})
    source.canvas.place("Pool")
    source.press("Ctrl+A", "Ctrl+C")
    target = open_canvas(Document(rules={"Pool": rule + " "}))
    target.press("Ctrl+V")
    assert target.graph.header.axes == source.graph.header.axes
    assert target.graph.header.samples == source.graph.header.samples
    assert target.session.document.rules[target.node("pool").op] == rule
    views = [hand.session.analysis.views(hand.graph.find("gain_wide")) for hand in (source, target)]
    assert views[0] == views[1] and views[0][0].dtype == FLOAT32
    target.session.history.undo()
    assert not target.graph.nodes and not target.graph.header.axes and list(target.session.document.rules) == ["Pool"]


def test_a_paste_into_a_graph_with_more_loops_asks_for_the_axes(open_canvas, qtbot):
    open_canvas().press("Ctrl+A", "Ctrl+C")
    target = open_canvas(AscGraphBuilder().loops([2, 3, 4]).build())
    with qtbot.waitSignal(target.session.asked) as signal:
        target.press("Ctrl+V")
    answers = signal.args[0].answers
    assert list(answers) == ["z0 → z1, z1 → z2", "z0 → z0, z1 → z1"] and not target.graph.nodes
    target.session.apply(answers["z0 → z1, z1 → z2"].edit)
    assert target.graph.nodes[target.graph.find("row_max")].params.axes == (2,)
    assert target.session.analysis.findings() == []


def test_foreign_text_goes_to_the_window(hand, qtbot):
    QApplication.clipboard().setText("asc_node { }")
    with qtbot.waitSignal(hand.canvas.text_pasted) as signal:
        hand.press("Ctrl+V")
    assert signal.args == ["asc_node { }"]


def test_align_and_lay_out(hand):
    hand.click("exp")
    hand.press("Shift+Down", "H")
    assert hand.position("exp")[1] == hand.position("row_total")[1] and hand.position("exp") != hand.position(
        "row_total"
    )
    hand.press("L")
    assert hand.position("exp")[0] == hand.position("row_total")[0] and hand.steps == 2


def test_going_to_a_node_lets_go_of_a_selected_comment(hand):
    hand.press("N")
    hand.enter("why")
    hand.canvas.select(hand.graph.notes)
    hand.session.reveal([hand.graph.find("exp")])
    hand.press("Del")
    assert [note.text for note in hand.graph.notes.values()] == ["why"]
    assert "exp" not in {node.name for node in hand.graph.nodes.values()}


def test_comments_and_frames_are_saved(hand):
    hand.press("N")
    hand.enter("<b>why</b>")
    hand.drag(hand.body("row_max") - QPoint(200, 0), hand.body("max_wide"))
    hand.canvas.select(hand.session.selection)
    before = dict(hand.graph.positions)
    hand.press("Ctrl+G")
    hand.enter("peak")
    hand.press("E")
    assert hand.graph.find("max_wide") not in hand.canvas.scene.boxes
    assert hand.position("y")[1] < before[hand.graph.find("y")][1]
    notes = ascg.read(ascg.write(hand.session.document)).graphs[0].notes.values()
    assert [(note.text, len(note.members), note.collapsed) for note in notes] == [
        ("<b>why</b>", 0, False),
        ("peak", 2, True),
    ]
    hand.press("E")
    assert hand.graph.positions == before


def test_highlights(hand):
    def lit():
        return {hand.graph.nodes[key].name: text for key, text in hand.canvas.picture.lit.items()}

    hand.click("load")
    hand.press("U")
    assert lit().keys() == {"x", "load"}
    hand.session.axis_hovered.emit(1)
    assert lit()["row_max"] == "reduces z1" and lit()["max_wide"] == "broadcasts z1" and len(lit()) == 4
    hand.session.axis_hovered.emit(None)
    hand.press("Esc")
    assert hand.canvas.picture.lit is None and hand.selected == {"load"}


def test_an_axis_that_nothing_acts_on_fades_nothing(hand):
    hand.session.axis_hovered.emit(0)
    assert hand.canvas.picture.lit is None


def add_ops(hand, *ops):
    for op in ops:
        hand.press("Tab")
        hand.enter(op)


def test_a_new_input_takes_the_dtype_of_the_other(empty):
    empty.press("I")
    add_ops(empty, "Cast", "Mul")
    empty.press("I", "Down", "O")
    assert empty.inputs("mul") == ["cast", "load_1"]
    assert not empty.session.analysis.flagged


def test_a_new_input_of_a_gather_is_a_buffer_of_indices(empty):
    empty.press("I", "Del")
    empty.click("data")
    add_ops(empty, "Gather")
    empty.press("I", "Down", "O")
    assert empty.inputs("gather") == ["data", "data_1"]
    assert not empty.session.analysis.flagged


def test_the_search_does_not_cover_the_node_on_a_small_canvas(hand):
    canvas = hand.canvas
    canvas.resize(795, 520)
    canvas.look(Camera.centred(QPointF(*hand.position("exp")) - QPointF(0, 150), 1.0, canvas.size()))
    hand.click("exp")
    hand.press("Tab")
    card = canvas.camera.rect_in_view(canvas.scene.box(hand.graph.find("exp")))
    assert not card.toRect().intersects(canvas.findChild(Picker).geometry())
