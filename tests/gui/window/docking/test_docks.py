import pytest
from PySide6.QtCore import Qt


def test_the_axes_fold_away_under_the_options(user, qtbot):
    axes = user.panel("axes")
    user.panel("options")
    qtbot.waitUntil(lambda: axes.parent().height() == 0)
    user.act("panel.axes")
    qtbot.waitUntil(lambda: axes.parent().height() > 100)


def test_panels_are_built_on_first_show_and_maximise(user):
    docks = user.window.docks
    assert not any(key in user.tab.panels for key in ("options", "profile", "values", "cost", "code", "rules"))
    for key in docks.all:
        assert user.panel(key).isVisible()
    docks.toggle_maximised(docks["options"])
    assert not user.tab.canvas.isVisible() and not docks["ops"].isVisible()
    docks.toggle_maximised(docks["options"])
    assert user.tab.canvas.isVisible() and docks["ops"].isVisible()


def test_bottom_tabs_keep_their_heights(user):
    user.window.resize(1366, 1000)

    def height(key):
        user.panel(key)
        user.qtbot.wait(30)
        return user.window.docks[key].height()

    first = [height(key) for key in ("problems", "values", "cost")]
    assert [height(key) for key in ("problems", "values", "cost")] == first


def panel_sizes(user):
    for _ in range(5):  # each turn of the event loop may arrange them further
        user.qtbot.wait(5)
    docks = user.window.docks.all
    return {key: dock.size() for key, dock in docks.items() if dock.isVisible() and dock.x() >= 0}


@pytest.mark.parametrize("key", ["ops", "inspector", "axes", "options", "problems", "values", "rules", "history"])
def test_maximising_and_restoring_leaves_the_panels_as_they_were(user, key):
    user.window.resize(1366, 1000)
    user.panel(key)
    before, docks = panel_sizes(user), user.window.docks
    docks.toggle_maximised(docks[key])
    assert list(panel_sizes(user)) == [key]
    docks.toggle_maximised(docks[key])
    assert panel_sizes(user) == before


def test_resetting_the_panels_forgets_their_heights(user):
    window = user.window
    window.resize(1366, 1000)
    panel_sizes(user)
    user.act("view.reset")
    usual = panel_sizes(user)
    window.resizeDocks([window.docks["problems"]], [600], Qt.Orientation.Vertical)
    assert panel_sizes(user) != usual
    user.panel("values")
    panel_sizes(user)
    user.act("view.reset")
    assert panel_sizes(user) == usual
