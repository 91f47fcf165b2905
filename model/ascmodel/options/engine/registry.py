"""The options and passes that the engine is known to have."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib.resources import files

import msgspec
from msgspec import Struct

from ascmodel.i18n import mark
from ascmodel.options.settings import PassKind, Settings
from ascmodel.options.spelling import Speller

LEVELS = ("O1", "O3")
DEFAULT_LEVEL = "O3"
MARKER = "forbidden_close_pass"
"""A name in the switch string that stands for every protected fusion pass."""
ALL = "ALL"
FUSION_LEVEL_OPTION = "fe_compile_o1_opt"
CONSTANT_FOLDING = "ge.oo.constantFolding"
DEAD_CODE = "ge.oo.deadCodeElimination"
TOPO_SORTING = "ge.topoSortingMode"
COMPILE_STAT = "ge.exportCompileStat"
MULTI_STREAM = "ge.autoMultistreamParallelMode"
DISABLE_LIST_NAMES = ("ConstantFoldingPass", "RemoveSameConstPass", "TransOpWithoutReshapeFusionPass")

KIND_TITLES: dict[PassKind, str] = {
    "engine": mark("Engine pass"),
    "graph": mark("Graph fusion"),
    "ub": mark("UB fusion"),
    "fusion": mark("Fusion pass"),
}


class Option(Struct, frozen=True):
    name: str
    level: str
    """The lowest level whose table holds it."""
    defaults: dict[str, str] = {}
    choices: tuple[str, ...] = ()
    checker: str | None = None
    """A pattern that a value must match in full."""
    flag: str | None = None
    """Its spelling in atc. An option without one is internal."""

    @property
    def is_boolean(self) -> bool:
        return self.choices == ("true", "false")


class Pass(Struct, frozen=True):
    name: str
    kind: PassKind
    level: str = DEFAULT_LEVEL
    group: str = ""
    options: tuple[str, ...] = ()
    """The options that an engine pass follows, primary first. With none, its own name is an option."""
    bypassed: bool = False
    """The engine seems to run it without consulting its switch."""
    gated_as: PassKind | None = None
    installed: str | None = None
    """What the installed fusion configuration says of it."""
    protected: bool = False
    exempt: bool = False
    """In the installed ExceptionalPassOfO1Level list."""
    risky: bool = False
    listed: bool = True
    """False for a name that only the settings know."""

    @property
    def gate(self) -> PassKind:
        return self.gated_as or self.kind

    @property
    def needed_for_correctness(self) -> bool:
        if self.kind == "engine":
            return self.level <= "O1" and not self.options
        return self.protected or self.exempt or self.risky


class PassRegistry:
    def __init__(
        self,
        options: Iterable[Option],
        passes: Iterable[Pass],
        forbidden: Iterable[str] = (),
        unlisted: Iterable[str] = (),
    ) -> None:
        self.options = {option.name: option for option in options}
        self.passes = {known.name: known for known in passes}
        self.forbidden = frozenset(forbidden)
        """Option keys that the switch string may not name."""
        self.unlisted = frozenset(unlisted)
        """Names that the engine looks up in the switch string without registering them."""
        self.keys = self.options | {
            name: Option(name, known.level)
            for name, known in self.passes.items()
            if known.kind == "engine" and not known.options
        }
        """Every key that can enter the table."""

    def knows(self, name: str) -> bool:
        return name in self.passes or name in self.options or name in self.unlisted or name == MARKER

    @cached_property
    def speller(self) -> Speller:
        return Speller([*self.passes, *self.options, *sorted(self.unlisted), MARKER, ALL])

    def extended(self, kinds: Mapping[str, PassKind]) -> "PassRegistry":
        """With more passes, and with a section for those that had none."""
        passes = dict(self.passes)
        for name, kind in kinds.items():
            if name not in passes and name not in self.options:
                passes[name] = Pass(name, kind)
            elif name in passes and passes[name].kind == "fusion" and kind != "engine":
                passes[name] = msgspec.structs.replace(passes[name], kind=kind)
        return PassRegistry(self.options.values(), passes.values(), self.forbidden, self.unlisted)


class _StoredRegistry(Struct):
    options: list[Option]
    passes: list[Pass]
    forbidden: list[str]
    unlisted: list[str]
    other_releases: dict[str, PassKind]


@cache
def _stored() -> _StoredRegistry:
    return msgspec.json.decode(files("ascresources").joinpath("options.json").read_bytes(), type=_StoredRegistry)


def kind_in_other_release(name: str) -> PassKind | None:
    """For a fusion pass that the list lacks, but that another release's source or reference names."""
    return _stored().other_releases.get(name)


@cache
def shipped_registry() -> PassRegistry:
    data = _stored()
    return PassRegistry(data.options, data.passes, data.forbidden, data.unlisted)


def registry_for(settings: Settings) -> PassRegistry:
    """The shipped registry, with the user's names and those seen in fusion_result.json."""
    kinds = {name: counts.kind for name, counts in settings.fusion_result.items()} | settings.added_passes
    return shipped_registry().extended(kinds) if kinds else shipped_registry()
