"""The panel's actions, declared once for its own menus and for the window's."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ascmodel.i18n import mark
from ascmodel.profile.setup import ProfileSetup

if TYPE_CHECKING:
    from ascstudio.panels.profile.controls import ProfileControls


class ProfileAction(NamedTuple):
    name: str
    title: str
    run: Callable[["ProfileControls"], object]
    enabled: Callable[[ProfileSetup], object] = lambda setup: setup.capture


def _always(setup: ProfileSetup) -> bool:
    return True


MENUS: dict[str, list[list[ProfileAction]]] = {
    mark("Open"): [
        [
            ProfileAction("open", mark("Open a capture…"), lambda do: do.open_capture(), _always),
            ProfileAction("open-folder", mark("Open a profiler folder…"), lambda do: do.open_folder(), _always),
            ProfileAction("open-config", mark("Open a config…"), lambda do: do.open_config(), _always),
        ],
        [
            ProfileAction("compare", mark("Compare with an earlier capture…"), lambda do: do.compare_with_file()),
            ProfileAction(
                "compare-folder", mark("Compare with an earlier folder…"), lambda do: do.compare_with_folder()
            ),
        ],
        [
            ProfileAction("reload", mark("Read the files again"), lambda do: do.state.reload()),
            ProfileAction(
                "close", mark("Close the profile"), lambda do: do.close(), lambda setup: setup != ProfileSetup()
            ),
        ],
    ],
    mark("Config"): [
        [
            ProfileAction(
                "detect", mark("Detect layers"), lambda do: do.detect(), lambda setup: setup.config is not None
            ),
            ProfileAction("shapes", mark("Draft shapes"), lambda do: do.draft_shapes()),
            ProfileAction("facts", mark("Model facts…"), lambda do: do.ask_model_facts()),
        ],
        [
            ProfileAction("baseline", mark("Check against an earlier config…"), lambda do: do.check_against()),
            ProfileAction(
                "no-baseline",
                mark("Stop checking against it"),
                lambda do: do.stop_checking(),
                lambda setup: setup.baseline_config,
            ),
        ],
        [ProfileAction("save", mark("Save the config…"), lambda do: do.save_config())],
    ],
    mark("Export"): [
        [
            ProfileAction("html", mark("HTML report…"), lambda do: do.export_report("html")),
            ProfileAction("markdown", mark("Markdown report…"), lambda do: do.export_report("md")),
            ProfileAction("csv", mark("CSV table…"), lambda do: do.export_report("csv")),
        ],
        [
            ProfileAction("export-config", mark("Config for perf-breakdown…"), lambda do: do.export_config()),
            ProfileAction("draft", mark("Draft the best chain as a graph"), lambda do: do.state.draft(0)),
        ],
    ],
}
"""Each menu's title, and its actions in groups."""
ACTIONS = [action for groups in MENUS.values() for group in groups for action in group]
