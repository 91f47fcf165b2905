"""Every panel, in the order of their tabs. A new panel takes one more line here."""
# ruff: noqa: F401, I001

from typing import Any

from ascstudio.panels import Panel
from ascstudio.panels.graphs import GRAPHS
from ascstudio.panels.op_palette import OPS
from ascstudio.panels.inspector import INSPECTOR
from ascstudio.panels.axes import AXES
from ascstudio.panels.code import CODE
from ascstudio.panels.options import OPTIONS
from ascstudio.panels.profile import PROFILE
from ascstudio.panels.problems import PROBLEMS
from ascstudio.panels.formula import FORMULA
from ascstudio.panels.values import VALUES
from ascstudio.panels.compile import COMPILE
from ascstudio.panels.cost import COST
from ascstudio.panels.schedule import SCHEDULE
from ascstudio.panels.rule_editor import RULES
from ascstudio.panels.history import HISTORY

PANELS: dict[str, Panel[Any]] = {each.key: each for each in list(globals().values()) if isinstance(each, Panel)}
