"""What each front end adds to the user's options before the engine sees them."""

from typing import NamedTuple

from ascmodel.i18n import mark, tr
from ascmodel.options.engine.causes import Cause, CauseKind
from ascmodel.options.engine.registry import COMPILE_STAT, MARKER, TOPO_SORTING
from ascmodel.options.settings import LEVEL, FrontEnd, Settings


class FrontEndTraits(NamedTuple):
    title: str
    appends_marker: bool = False
    passes_switch: bool = True
    """Whether the user's switch string reaches a compile."""


FRONT_ENDS: dict[FrontEnd, FrontEndTraits] = {
    "api": FrontEndTraits(mark("C++ API")),
    "atc": FrontEndTraits("atc", appends_marker=True),
    "tensorflow": FrontEndTraits("TensorFlow 1", appends_marker=True),
    "tensorflow2": FrontEndTraits("TensorFlow 2", appends_marker=True, passes_switch=False),
    "torchair": FrontEndTraits("torchair"),
}


def title(front_end: FrontEnd) -> str:
    return tr(FRONT_ENDS[front_end].title)


def delivered_switch(settings: Settings) -> tuple[str, str]:
    """The user's part of the string that a compile sees, and what the front end appends."""
    traits = FRONT_ENDS[settings.front_end]
    typed = settings.switch if traits.passes_switch else ""
    return typed, f"{';' if typed else ''}{MARKER}:on" if traits.appends_marker else ""


def delivered_keys(settings: Settings) -> dict[str, list[Cause]]:
    """Every value offered for each key, strongest first."""
    keys: dict[str, list[Cause]] = {}
    for scope, options in settings.scopes.items():
        for key, value in options.items():
            keys.setdefault(key, []).append(Cause(CauseKind.KEY, value, scope))
    if settings.front_end == "torchair":
        keys.setdefault(COMPILE_STAT, [Cause(CauseKind.FRONT_END, "2", "torchair")])
        if settings.merged.get(LEVEL) == "O1":
            keys.setdefault(TOPO_SORTING, []).insert(0, Cause(CauseKind.FRONT_END, "3", "torchair"))
        keys.setdefault(TOPO_SORTING, [Cause(CauseKind.FRONT_END, "1", "torchair")])
    elif settings.front_end == "tensorflow2":
        keys.setdefault(COMPILE_STAT, [Cause(CauseKind.FRONT_END, "1", title("tensorflow2"))])
    return keys
