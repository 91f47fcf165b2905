import runpy
from pathlib import Path

from ascstudio.panels.registry import PANELS

ROOT = Path(__file__).parents[3]


def test_every_picture_comes_from_a_scene_and_stands_in_the_manual():
    scenes = runpy.run_path(ROOT / "packaging/screenshots.py")["SCENES"]
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    assert {path.stem for path in ROOT.glob("docs/images/*.png")} == scenes.keys()
    assert [name for name in scenes if f"(images/{name}.png)" not in manual] == []


def test_a_panel_is_built_for_each_document_and_goes_with_it(user):
    first = {key: user.panel(key) for key in PANELS}
    user.act("file.new")
    assert all(user.panel(key) is not panel and panel.isHidden() for key, panel in first.items())
    gone = []
    for panel in user.tab.panels.values():
        panel.destroyed.connect(lambda: gone.append(1))
    user.act("file.close_tab")
    user.qtbot.waitUntil(lambda: len(gone) == len(PANELS))
    assert user.panel("inspector") is first["inspector"]
