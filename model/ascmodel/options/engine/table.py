"""The engine's table of options: level defaults, then the switch string, then explicit keys."""

import re
from typing import NamedTuple

from ascmodel.i18n import tr
from ascmodel.options.engine.causes import Cause, CauseKind, explain
from ascmodel.options.engine.front_ends import delivered_keys, delivered_switch, title
from ascmodel.options.engine.registry import DEFAULT_LEVEL, LEVELS, MARKER, Option, PassRegistry
from ascmodel.options.engine.switch import STATES, SwitchEntry, tokens
from ascmodel.options.settings import LEVEL, SWITCH, Settings


class Rejection(NamedTuple):
    """The three fields of the engine's error E10001."""

    parameter: str
    value: str
    reason: str


class OptionTable:
    """The engine stops at the first rejection. This goes on without the value, so that all mistakes show at once."""

    def __init__(self, settings: Settings, registry: PassRegistry) -> None:
        self.causes: dict[str, list[Cause]] = {}
        """Every value that each name was given, strongest first."""
        self.rejections: list[Rejection] = []
        self.ignored: list[SwitchEntry] = []
        """What the engine logs and skips before it finishes or stops."""
        self.keys = delivered_keys(settings)
        self.level = self._checked_level()

        for name, option in registry.keys.items():
            if option.level <= self.level:
                value = option.defaults.get(self.level, "")
                self.causes[name] = [
                    Cause(CauseKind.LEVEL_DEFAULT if value else CauseKind.LEVEL_INCLUDES, value, self.level)
                ]

        typed, appended = delivered_switch(settings)
        switch = typed + appended
        self._refresh_overwrites = switch in (f"{MARKER}:on", f"{MARKER}:off") or not (switch or SWITCH in self.keys)
        front_end = title(settings.front_end)
        lost = tokens("" if typed else settings.switch, registry.forbidden)
        self.unreached = {
            token.name: Cause(CauseKind.UNREACHED, token.value, front_end) for token in lost if not token.refusal
        }
        """The entries of a switch string that the front end keeps from the compile."""
        for token in tokens(switch, registry.forbidden):
            if not token.refusal:
                source = CauseKind.SWITCH if token.start < len(typed) else CauseKind.FRONT_END
                self._override(token.name, Cause(source, token.value, front_end))
            elif not self.rejections:
                self.ignored.append(token)

        for key in sorted(self.keys.keys() & registry.keys.keys()):
            if self._accepts(registry.keys[key], self.keys[key][0].value):
                self._override(key, *self.keys[key])

    def get(self, name: str) -> str | None:
        causes = self.causes.get(name)
        return causes[0].value if causes else None

    @property
    def values(self) -> dict[str, str]:
        return {name: causes[0].value for name, causes in sorted(self.causes.items())}

    @property
    def reasons(self) -> dict[str, str]:
        return {name: explain(causes) for name, causes in sorted(self.causes.items())}

    def refresh(self, text: str) -> list[SwitchEntry]:
        """Apply the switches of a fusion configuration, as RefreshPassSwitch does, and return those ignored."""
        ignored = []
        for token in tokens(text):
            if token.refusal:
                ignored.append(token)
            elif self.get(token.name) in STATES and not self._refresh_overwrites:
                ignored.append(token._replace(refusal="already_set"))
                self.causes[token.name].insert(1, Cause(CauseKind.REFRESH, token.value))
            else:
                self._override(token.name, Cause(CauseKind.REFRESH, token.value))
        return ignored

    def _override(self, name: str, *causes: Cause) -> None:
        self.causes.setdefault(name, [])[:0] = causes

    def _checked_level(self) -> str:
        level = self.keys[LEVEL][0].value if LEVEL in self.keys else DEFAULT_LEVEL
        if level in LEVELS:
            return level
        self.rejections.append(Rejection(LEVEL, level, tr("The level must be exactly O1 or O3.")))
        return DEFAULT_LEVEL

    def _accepts(self, option: Option, value: str) -> bool:
        if option.checker is None or re.fullmatch(option.checker, value):
            return True
        reason = tr("The value must be exactly one of {values}.", values=", ".join(option.choices) or option.checker)
        self.rejections.append(Rejection(option.name, value, reason))
        return False
