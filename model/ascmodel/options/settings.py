"""Everything the user set, exactly as the engine would be given it. The fields are part of the .ascg format."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

FrontEnd = Literal["api", "atc", "tensorflow", "tensorflow2", "torchair"]
PassKind = Literal["engine", "graph", "ub", "fusion"]
"""A pass of kind "fusion" is a graph or a UB fusion pass; nothing says which."""
OptionScope = Literal["graph", "session", "global"]
ScriptLanguage = Literal["shell", "python"]
TrialAnswer = Literal["good", "bad", "skip"]

LEVEL = "ge.oo.level"
SWITCH = "ge.optimizationSwitch"
FUSION_FILE = "ge.fusionSwitchFile"
DISABLE_LIST = "ge.disableOptimizations"
CONTROL_KEYS = (LEVEL, SWITCH, FUSION_FILE, DISABLE_LIST)


class Counts(Struct, frozen=True, omit_defaults=True):
    """What fusion_result.json says of one pass."""

    kind: PassKind
    matched: int = 0
    applied: int = 0
    repository_hits: int = 0


class UserScript(Struct, frozen=True, omit_defaults=True):
    """An imported script, kept whole so that it can be given back with only the options changed."""

    text: str
    language: ScriptLanguage
    path: str | None = None
    call: int | None = None
    """The position of the call that the user chose."""
    inherited: dict[str, str] = {}
    """What the file named by --raw_ge_options held."""
    digest: str = ""
    """Of the text as it was imported."""


class BisectTrial(Struct, frozen=True):
    off: tuple[str, ...]
    answer: TrialAnswer


class Bisection(Struct, frozen=True, omit_defaults=True):
    """A search for the passes that break a model. The next trial follows from the answers so far."""

    candidates: tuple[str, ...]
    trials: tuple[BisectTrial, ...] = ()


class Settings(Struct, frozen=True, omit_defaults=True):
    """Wrong text is kept as it is, so that its real effect can be shown. Never change a dict in place."""

    front_end: FrontEnd = "api"
    options: dict[str, str] = {}
    """The innermost (graph) scope. The level and the switch string are keys like any other."""
    session_options: dict[str, str] = {}
    global_options: dict[str, str] = {}
    fusion_file: str | None = None
    """The text of the fusion switch file."""
    autofuse_flags: str = ""
    autofuse_dfx_flags: str = ""
    atc_arguments: tuple[str, ...] = ()
    cut_by_shell: tuple[str, ...] = ()
    """In place of `script`: other flags of an atc command, and in format 1 what an unquoted semicolon cut."""
    added_passes: dict[str, PassKind] = {}
    """Names that the registry lacks."""
    fusion_result: dict[str, Counts] = {}
    script: UserScript | None = None
    script_key: str = ""
    """A document holds this and never `script`. It stays set only if the script is not on this computer."""
    bisection: Bisection | None = None

    @property
    def scopes(self) -> dict[OptionScope, dict[str, str]]:
        """Innermost first."""
        return {"graph": self.options, "session": self.session_options, "global": self.global_options}

    @property
    def merged(self) -> dict[str, str]:
        return self.global_options | self.session_options | self.options

    @property
    def switch(self) -> str:
        return self.merged.get(SWITCH, "")

    def in_scope(self, scope: OptionScope, key: str, value: str | None) -> "Settings":
        """With a key set in one scope, or removed from it."""
        keys = self.scopes[scope]
        keys = {name: text for name, text in keys.items() if name != key} if value is None else keys | {key: value}
        return replace(self, **{"options" if scope == "graph" else f"{scope}_options": keys})

    def with_key(self, key: str, value: str | None) -> "Settings":
        """With a key set in the scope that decides it, or removed from every scope."""
        holders = [scope for scope, keys in self.scopes.items() if key in keys]
        if value is not None:
            return self.in_scope(holders[0] if holders else "graph", key, value)
        for scope in holders:
            self = self.in_scope(scope, key, None)
        return self

    def with_switch(self, text: str) -> "Settings":
        hides_another = sum(SWITCH in keys for keys in self.scopes.values()) > 1
        return self.with_key(SWITCH, text if text or hides_another else None)

    def without_options(self) -> "Settings":
        bare = replace(self, options={}, session_options={}, global_options={})
        return bare.with_script(None)

    def with_script(self, script: UserScript | None) -> "Settings":
        return replace(self, script=script, script_key="", atc_arguments=(), cut_by_shell=())
