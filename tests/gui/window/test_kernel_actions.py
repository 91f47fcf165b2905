"""Edits of a whole kernel, through the window."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from ascmodel import AscGraphBuilder, loads
from ascmodel.execution.run import run
from ascmodel.formats import ascg
from ascmodel.formats.dispatch import dumps
from ascmodel.ir.dtypes import FLOAT16
from tests.model.document.kernels import alarms, finish, mean_in_two, start

CTRL_SHIFT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


def show(user, document):
    user.window.show_document(document, "kernel")
    user.window.go_to_canvas()
    return document


def test_a_kernel_gets_a_batch_axis_and_bfloat16_in_two_undo_steps(user):
    document = show(user, mean_in_two())
    before = ascg.write(document)
    panel = user.panel("axes")
    user.click(panel.axes_heading.add_button)
    menu = panel.findChild(QMenu)
    user.click(menu, pos=menu.actionGeometry(menu.actions()[0]).center())
    user.act("edit.precision")
    user.press("Set precision")

    result = run(loads(dumps(document, ".py")[0]), {"s0": 3})
    x = result.inputs["in0"].astype(float).reshape(3 * 80, 7)
    np.testing.assert_allclose(result.outputs["out0"].astype(float), x.mean(1), 2**-7, 1e-6)
    assert alarms(document) == [] and user.session.history.count() == 2
    user.session.history.setIndex(0)
    assert ascg.write(document) == before


def test_the_fused_graph_lists_the_axes_of_the_kernel_and_stays_in_view(user):
    document = show(user, mean_in_two())
    user.session.show_graph(2)
    rows = user.panel("axes").axes.rows
    assert [row.value.text() for row in rows] == ["5", "16", "7"]
    user.type(rows[0].value, "2")
    assert (user.session.index, str(document.graphs[1].header.size(0)), rows[0].value.text()) == (2, "32", "2")


def test_an_unclear_resize_asks(user):
    document = show(
        user, finish(AscGraphBuilder().loops([8, 4]).data("x", shape=[8, 9]).load("n", "x", [8, 4], [9, 1]))
    )

    def strides():
        return [str(stride) for stride in document.analysis().views(document.graphs[0].find("n"))[0].strides]

    for answer, expected in (("Cancel", "9"), ("Keep them", "9"), ("Follow the size", "11")):
        user.activate()
        user.edit("6")
        assert "9 would become 11" in user.dialog().text()
        user.press(answer)
        assert strides() == [expected, "1"] and user.session.history.index() == (answer != "Cancel")
        user.session.history.setIndex(0)


def test_an_output_added_inside_reaches_the_fused_graph(user):
    document = show(user, mean_in_two())
    user.session.op_requested.emit("Output")
    assert [node.name for node in document.graphs[2].nodes.values() if node.op == "Output"] == ["output0", "output1"]
    assert (user.session.index, user.session.history.count()) == (0, 1)


def test_fix_all_is_one_step(user):
    document = show(user, AscGraphBuilder().loops([4, 8]).data("x").abs("n", "x").output("y", "n").build())
    user.keys(Qt.Key.Key_F, CTRL_SHIFT)
    assert alarms(document) == [] and user.session.history.count() == 1


def test_the_inspector_edits_all_selected_nodes(user):
    document = show(user, finish(start((4, 6)).data("w", dtype="int32").load("b", "w").add("n", "a", "b")))
    user.session.select(document.graphs[0].find(name) for name in "xw")
    editor = user.panel("inspector").row("dtype").editor
    assert editor.currentIndex() == -1
    editor.activated.emit(editor.findText("float16"))
    assert [user.node(name).params.dtype for name in "xw"] == [FLOAT16] * 2 and user.session.history.count() == 1


def test_a_new_document_keeps_the_soc(user):
    user.session.choose_soc("v2")
    user.act("file.new")
    assert (user.session.document.soc, user.session.graph.nodes) == ("v2", {})
