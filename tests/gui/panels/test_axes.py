from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

Key = Qt.Key


def test_resizing_an_axis_shows_in_the_inspector_and_undoes_from_the_field(user):
    stride = user.select("exp").axes.rows[0].entries[1]
    assert (stride.text(), stride.note) == ("s1", "= 128")
    user.edit("4*s1")
    assert (stride.text(), stride.note) == ("4*s1", "= 512")
    user.keys(Key.Key_Z)
    assert stride.text() == "s1"
    assert user.session.history.count() == 1


def test_a_half_typed_size_is_explained_beside_its_field(user):
    line = user.panel("axes").axes.rows[1]
    user.edit("4*(s1")
    assert line.complaint.isVisible() and "Column" in line.complaint.text()
    assert user.session.history.count() == 0 and user.dialog() is None
    user.qtbot.keyClick(line.value, Key.Key_Escape)
    assert line.value.text() == "s1" and not line.complaint.isVisible()


def test_a_symbol_is_renamed_everywhere_and_then_completed(user):
    panel = user.panel("axes")
    user.type(panel.symbols.rows[0].name, "rows")
    assert panel.axes.rows[0].value.text() == "rows"
    size = panel.axes.rows[1].value
    user.type(size, "2*ro", enter=False)
    popup = QApplication.activePopupWidget()
    user.qtbot.keyClick(popup, Key.Key_Down)
    user.qtbot.keyClick(popup, Key.Key_Return)
    assert (size.text(), size.note) == ("2*rows", "= 64")


def test_axes_are_added_and_removed_and_a_used_symbol_stays(user):
    panel = user.panel("axes")
    user.click(panel.axes_heading.add_button)
    menu = panel.findChild(QMenu)
    menu.actions()[1].trigger()
    menu.close()
    user.click(panel.axes.rows[2].loop, pos=QPoint(6, panel.axes.rows[2].loop.height() // 2))
    header = user.session.graph.header
    assert (len(header.axes), header.loops) == (3, (0, 1))
    user.click(panel.symbols.rows[2].remove_button)
    assert "z2" in panel.symbols.rows[2].complaint.text()
    user.click(panel.axes.rows[2].remove_button)
    user.click(panel.symbols.rows[2].remove_button)
    assert user.session.graph.header.symbols == ("s0", "s1")


def test_a_symbol_that_only_a_node_uses_is_listed(user):
    user.type(user.select("load").row("offset").editor, "start")
    assert [line.name.text() for line in user.panel("axes").symbols.rows] == ["s0", "s1", "start"]
