"""What each front end adds to the user's options before the engine sees them."""

from typing import NamedTuple

from ascmodel.i18n import mark, tr
from ascmodel.options.engine.causes import Cause, CauseKind
from ascmodel.options.engine.registry import COMPILE_STAT, MARKER, TOPO_SORTING
from ascmodel.options.settings import LEVEL, FrontEnd, Settings


class FrontEndTraits(NamedTuple):
    title: str
    marker_separator: str | None = None
    """What goes between the user's switch string and the marker, if the front end appends one."""


FRONT_ENDS: dict[FrontEnd, FrontEndTraits] = {
    "api": FrontEndTraits(mark("C++ API")),
    "atc": FrontEndTraits("atc", ";"),
    "tensorflow": FrontEndTraits("TensorFlow 1", ";"),
    "tensorflow2": FrontEndTraits("TensorFlow 2", ""),
    "torchair": FrontEndTraits("torchair"),
}


def title(front_end: FrontEnd) -> str:
    return tr(FRONT_ENDS[front_end].title)


def appended_text(settings: Settings) -> str:
    separator = FRONT_ENDS[settings.front_end].marker_separator
    return "" if separator is None else f"{separator if settings.switch else ''}{MARKER}:on"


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
    return keys
