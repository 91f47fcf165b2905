"""Why a value or a verdict is what it is. The sentences are made only when someone reads them."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from ascmodel.i18n import mark, tr
from ascmodel.options.spelling import shown


class CauseKind(Enum):
    """Each value is the sentence that explains it."""

    LEVEL_DEFAULT = mark("Level {detail} sets it to “{value}”.")
    LEVEL_INCLUDES = mark("Level {detail} includes it.")
    LEVEL_EXCLUDES = mark("Level {detail} leaves it out.")
    SWITCH = mark("The switch string sets it to {value}.")
    UNREACHED = mark("The switch string sets it to {value}, but {detail} never hands that string to a compile.")
    REFRESH = mark("The refresh from a fusion configuration sets it to {value}.")
    KEY = mark("An option key in the {detail} scope sets it to “{value}”.")
    FRONT_END = mark("{detail} sets it to “{value}”.")
    DISABLE_LIST = mark("ge.disableOptimizations names it.")
    UNREGISTERED = mark("The engine has no option for it.")
    EXEMPT = mark("The installed configuration keeps it on at every level.")
    FILE_EXEMPT = mark("ExceptionalPassOfO1Level in the fusion switch file keeps it on at every level.")
    MARKER = mark("It is protected, and the switch string has forbidden_close_pass:{value}.")
    FRONT_END_MARKER = mark("It is protected, and {detail} appends forbidden_close_pass:{value}.")
    NO_FUSION = mark("Level O1 turns fusion passes off.")
    NO_FUSION_KEY = mark("fe_compile_o1_opt is false, which turns fusion passes off.")
    PROTECTED = mark("It is protected.")
    FILE = mark("The fusion switch file sets it to {value}.")
    INSTALLED = mark("The installed configuration sets it to {value}.")
    FILE_ALL = mark("The fusion switch file sets ALL to {value}.")
    FUSION_DEFAULT = mark("Fusion passes are on by default.")
    ASSUMED = mark("An unknown pass is taken to be on by default.")
    DEFAULT = mark("It has its default.")
    FALLBACK = mark("The value given is not valid, so it has its default.")
    VARIABLE = mark("The variable {detail} sets it to “{value}”.")


SET_BY_NAME = (
    CauseKind.SWITCH,
    CauseKind.UNREACHED,
    CauseKind.KEY,
    CauseKind.DISABLE_LIST,
    CauseKind.FILE,
    CauseKind.FILE_EXEMPT,
    CauseKind.VARIABLE,
)
SET_BY_USER = (*SET_BY_NAME, CauseKind.REFRESH, CauseKind.FILE_ALL, CauseKind.MARKER, CauseKind.NO_FUSION_KEY)


class Cause(NamedTuple):
    kind: CauseKind
    value: str
    detail: str = ""
    """The level, scope, front end or variable that the sentence names."""
    option: str = ""
    """The option that holds the value, when a pass follows one."""

    @property
    def runs(self) -> bool:
        """What this alone would make of a pass. A pass that follows an option reads `on` as off."""
        return self.value in ("", "true") or (self.value == "on" and not self.option)

    @property
    def is_direct(self) -> bool:
        """The user set this very name."""
        return self.kind in SET_BY_NAME and not self.option

    def __str__(self) -> str:
        sentence = tr(self.kind.value, value=shown(self.value), detail=self.detail)
        return tr("It follows {option}. {why}", option=self.option, why=sentence) if self.option else sentence


def explain(causes: Sequence[Cause]) -> str:
    """The cause that decided, then those that it overrode."""
    first, *rest = causes
    if not rest:
        return str(first)
    return tr("{why} Overridden: {others}", why=first, others=" ".join(map(str, rest)))


class PassVerdict(NamedTuple):
    causes: Sequence[Cause]
    """Strongest first."""

    @property
    def runs(self) -> bool:
        return self.causes[0].runs

    @property
    def reason(self) -> str:
        first, *rest = self.causes
        return explain([first, *(cause for cause in rest if cause.runs != first.runs or cause.is_direct)])
