from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu

Key = Qt.Key


def test_find_and_the_command_palette(user):
    user.keys(Key.Key_F)
    user.type(QApplication.focusWidget(), "op:sum")
    assert user.session.selection == {user.session.graph.find("row_total")}
    user.activate()
    user.keys(Key.Key_P)
    user.type(QApplication.focusWidget(), "soc 950")
    assert user.session.document.soc == "v2"


def test_every_action_is_in_a_menu_and_no_keys_clash(user):
    table = user.window.action_table()
    keys = [key for action in table for key in action.keys]
    assert sorted(key for key in set(keys) if keys.count(key) > 1) == []
    titles = set()
    for menu in user.window.menuBar().findChildren(QMenu):
        menu.aboutToShow.emit()
        titles |= {entry.text() for each in (menu, *menu.findChildren(QMenu)) for entry in each.actions()}
    assert titles >= {action.title.replace("&", "&&") for action in table}
