import random
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent, QImage, QPainter
from PySide6.QtWidgets import QApplication, QToolTip

from ascmodel import AscGraphBuilder, Document, load, save
from ascmodel.analysis.analysis import Analysis
from ascmodel.document.edits import axes, nodes
from ascmodel.ir.graph import ROW, Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Source
from ascmodel.layout.layers import lay_out, missing_positions
from ascmodel.layout.shapes import touching
from ascmodel.progress import unwatched
from ascmodel.storage.documents import examples
from ascmodel.symbols import parse
from ascstudio.canvas.drawing.card_text import CardTexts
from ascstudio.canvas.drawing.cards import Stamps
from ascstudio.canvas.drawing.typesetting import CardShape
from ascstudio.canvas.geometry.scene import Scene, rect_of
from ascstudio.cli import main
from ascstudio.theme import theme
from tests.model.compiling.graphs import softmax


def tangle(seed, size, *, cycles=False):
    rng, graph = random.Random(seed), Graph()
    for key in range(size):
        pool = range(size) if cycles else range(max(0, key - 12), key)
        inputs = tuple(Source(rng.choice(pool)) for _ in range(rng.choice([0, 1, 1, 2, 2, 3]) if pool else 0))
        graph.nodes[key] = Node(f"n{key}", ("Data", "Abs", "Add", "Fma")[len(inputs)], inputs)
    return graph


@pytest.mark.parametrize("seed", range(12))
def test_laid_out_wires_run_down_and_through_no_node(qapp, seed):
    graph = tangle(seed, 70)
    graph.positions = lay_out(graph)
    scene = Scene(Analysis(graph))
    assert all(wire.end[1] > wire.start[1] for wires in scene.wires.values() for wire in wires)
    for key, box in scene.boxes.items():
        assert touching(scene.boxes, box) == [key]
        assert not list(scene.wires_crossing(rect_of(box).adjusted(1, 1, -1, -1)))


@pytest.mark.parametrize("detail", ["full", "far", "line"])
def test_a_card_looks_the_same_whatever_was_stamped_before(qapp, detail):
    def stamped(stamps, card):
        image = QImage(260, 110, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            stamps.stamp(painter, 10, 10, card, CardShape(224, 24 if detail == "line" else 72, detail), theme())
        return image

    shared = Stamps()
    for example in examples().values():
        graph = load(example).graphs[0]
        graph.positions = lay_out(graph)
        texts = CardTexts(Analysis(graph), detail == "line")
        for key in graph.nodes:
            assert stamped(shared, texts[key]) == stamped(Stamps(), texts[key])


def test_layout_survives_cycles():
    graph = tangle(0, 80, cycles=True)
    assert len(set(lay_out(graph).values())) == 80


def test_sources_sit_beside_their_consumers(open_canvas):
    hand = open_canvas("rms_norm")
    assert hand.position("guarded")[1] - hand.position("eps")[1] == ROW
    assert hand.position("scaled")[1] - hand.position("gain")[1] == 3 * ROW


def test_missing_positions_leave_the_others_alone():
    graph = tangle(1, 30)
    graph.positions = {key: at for key, at in lay_out(graph).items() if key % 7}
    added = missing_positions(graph)
    assert added.keys() == {0, 7, 14, 21, 28} and len({*added.values(), *graph.positions.values()}) == 30


def test_a_large_graph_is_laid_out_in_the_background(open_canvas, qtbot):
    hand = open_canvas(Document([tangle(2, 3500)]))
    qtbot.waitUntil(lambda: len(hand.canvas.scene.boxes) == 3500)
    assert hand.steps == 0
    hand.session.open(Document([tangle(3, 3600)]))
    hand.canvas.tasks.cancel_button.click()
    assert len(hand.canvas.scene.boxes) == 3600


@pytest.mark.parametrize("seed", range(6))
def test_random_use_keeps_the_scene_current_and_undoes_fully(open_canvas, seed):
    hand, rng = open_canvas("gather_split"), random.Random(seed)
    hand.press(*["K"] * (seed % 2))
    canvas, history, graph = hand.canvas, hand.session.history, hand.graph
    start = dict(graph.nodes), dict(graph.positions), dict(graph.notes)
    for _ in range(120):
        keys = [*graph.nodes, *graph.notes]
        canvas.select(rng.sample(keys, min(len(keys), rng.choice([1, 1, 2, 4]))))
        rng.choice(canvas.action_table()).run()
        if canvas.focusWidget() is not canvas:
            hand.enter(rng.choice("aeo"))
            canvas.editor.close_popups()
        if rng.random() < 0.2:
            hand.drag(*(QPoint(rng.randrange(300, 800), rng.randrange(300, 900)) for _ in "ab"))
            canvas.editor.close_popups()
        if rng.random() < 0.15:
            history.undo()
        fresh = Scene(hand.session.analysis, canvas.scene.style, canvas.scene.opened)
        assert (fresh.boxes, fresh.ports, fresh.notes) == (canvas.scene.boxes, canvas.scene.ports, canvas.scene.notes)
        assert {k: [w.path for w in v] for k, v in fresh.wires.items()} == {
            k: [w.path for w in v] for k, v in canvas.scene.wires.items()
        }
    history.setIndex(0)
    assert (graph.nodes, graph.positions, graph.notes) == start


def test_cached_tiles_match_a_fresh_paint(hand):
    def shot():
        hand.canvas.flash.rects = []
        image = hand.canvas.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
        return image.constBits().tobytes()  # the view does not keep the image alive

    shot()
    hand.drag(hand.body("exp"), hand.body("exp") + QPoint(300, 20))
    shot()
    hand.click("max_wide")
    hand.press("Shift+Del")
    patched = shot()
    hand.canvas.repaint_scene()
    assert sum(abs(a - b) > 90 for a, b in zip(patched, shot(), strict=True) if a != b) < 20


def test_changed_values_light_up_and_fade(hand, qtbot):
    QApplication.processEvents()
    hand.session.apply(nodes.rename(hand.session.analysis, 0, "input"))
    assert not hand.canvas.flash.rects
    hand.session.apply(axes.resize_axis(hand.session.analysis, 1, parse("4*s1")))
    assert hand.canvas.flash.rects
    assert hand.canvas.picture.texts[0].table.columns[1][1][:2] == ("4*s1", "512")
    qtbot.waitUntil(lambda: not hand.canvas.flash.rects)


def test_a_new_verdict_repaints_its_badges_and_leaves_changed_values_lit(hand):
    def shot():
        return hand.canvas.grab().toImage()

    before = shot()
    hand.session.foretell()
    assert shot() != before
    hand.session.apply(axes.resize_axis(hand.session.analysis, 1, parse("100000")))
    hand.session.foretell()
    assert hand.canvas.flash.rects


def test_a_fused_graph_shows_no_views_and_is_entered(open_canvas, qtbot):
    outer = Graph(Header(fused=True), {0: Node("body", "AscBackend", inner=1)})
    hand = open_canvas(Document([outer, tangle(0, 3)]))
    assert hand.canvas.picture.texts[0].table is None
    with qtbot.waitSignal(hand.canvas.entered) as signal:
        hand.double_click("body")
    assert signal.args == [0]


def test_the_viewport_can_be_kept(hand):
    hand.press("+")
    camera, hand.canvas.keeps_viewport = hand.canvas.camera, True
    hand.session.open(Document([tangle(0, 40)]))
    assert hand.canvas.camera == camera


def test_a_tooltip_shows_names_as_text(open_canvas):
    hand = open_canvas(AscGraphBuilder().loops([4]).data("<img src=x>").build())
    QApplication.sendEvent(hand.canvas, QHelpEvent(QEvent.Type.ToolTip, hand.body("<img src=x>"), QPoint()))
    assert "&lt;img src=x&gt;" in QToolTip.text() and "Nothing reads" in QToolTip.text()
    QToolTip.hideText()


def test_names_and_marks_stay_text_in_svg(open_canvas, tmp_path):
    hand = open_canvas(AscGraphBuilder().loops([4]).data('<b>"&\x01\n').build())
    hand.canvas.set_marks({0: "added"})
    hand.canvas.image_export(tmp_path / "graph.svg")(unwatched)
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "graph.svg").getroot().itertext()}
    assert {'<b>"&', "+ added"} <= texts


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF"), ("a.svg", b"<?xml"), ("a.gif", None)]
)
def test_render(qapp, tmp_path, name, start):
    result = CliRunner().invoke(
        main, ["render", str(files("ascresources") / "examples/add.ascg"), str(tmp_path / name)]
    )
    assert result.exit_code == (0 if start else 2)
    assert (tmp_path / name).read_bytes().startswith(start) if start else not (tmp_path / name).exists()


def test_an_image_shows_the_badges_of_the_verdict(open_canvas, tmp_path):
    """A row that is too long for UB on one SoC is the only thing that differs."""

    def images(soc):
        (document := softmax([1], 2, 7000)).swap("soc", soc)
        save(document, tmp_path / "graph.ascg", force=True)
        open_canvas(document).canvas.image_export(tmp_path / "window.png")(unwatched)
        CliRunner().invoke(main, ["render", str(tmp_path / "graph.ascg"), str(tmp_path / "cli.png"), "--force"])
        return document.verdict().compiles, QImage(tmp_path / "window.png"), QImage(tmp_path / "cli.png")

    assert all(one != other for one, other in zip(images("v1"), images("v2"), strict=True))
