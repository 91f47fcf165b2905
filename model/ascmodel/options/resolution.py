"""Whether each pass runs: the engine's two gates, with every rule that applied, strongest first."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ascmodel.options.engine.causes import Cause, CauseKind, PassVerdict
from ascmodel.options.engine.fusion_file import read_or_refuse
from ascmodel.options.engine.registry import (
    ALL,
    DISABLE_LIST_NAMES,
    FUSION_LEVEL_OPTION,
    MARKER,
    Pass,
    PassRegistry,
    registry_for,
)
from ascmodel.options.engine.switch import STATES
from ascmodel.options.engine.table import OptionTable
from ascmodel.options.settings import DISABLE_LIST, PassKind, Settings
from ascmodel.options.spelling import NAME

_PROTECTED = Cause(CauseKind.PROTECTED, "on")
_FUSION_DEFAULT = Cause(CauseKind.FUSION_DEFAULT, "on")


class Resolution:
    """What the engine makes of some settings. Wrong settings never raise: see `stops`."""

    def __init__(self, settings: Settings, refresh: Iterable[str] = (), registry: PassRegistry | None = None) -> None:
        self.settings = settings
        self.registry = registry or registry_for(settings)
        self.table = OptionTable(settings, self.registry)
        self.ignored_on_refresh = [token for text in refresh for token in self.table.refresh(text)]
        self.file, self.file_error = read_or_refuse(settings.fusion_file)
        self.fusion_is_off = self.table.get(FUSION_LEVEL_OPTION) == "false"
        self._disabled = set(settings.merged.get(DISABLE_LIST, "").split(",")).intersection(DISABLE_LIST_NAMES)
        self._exempt = set(self.file.exempt)

    @property
    def stops(self) -> bool:
        """The engine refuses these settings, so nothing runs."""
        return bool(self.table.rejections or self.file_error)

    @cached_property
    def passes(self) -> dict[str, Pass]:
        """The registry's passes, then the unknown ones that the settings name."""
        named = [*self.table.causes, *self.table.unreached, *self.file.exempt]
        kinds: dict[str, PassKind] = dict.fromkeys(named, "fusion")
        kinds |= {name: found[0].kind if len(found) == 1 else "fusion" for name, found in self.file.by_name.items()}
        known = self.registry
        unknown = (name for name in kinds if not known.knows(name) and name != ALL and NAME.fullmatch(name))
        return (
            known.passes
            | {name: Pass(name, "engine") for name in sorted(known.unlisted & self.table.causes.keys())}
            | {name: Pass(name, kinds[name], listed=False) for name in unknown}
        )

    @cached_property
    def verdicts(self) -> dict[str, PassVerdict]:
        return {name: self.verdict(known) for name, known in self.passes.items()}

    def verdict(self, known: Pass) -> PassVerdict:
        causes = list(self._engine_gate(known) if known.gate == "engine" else self._fusion_gate(known))
        if known.name in self.table.unreached:
            causes.append(self.table.unreached[known.name])
        return PassVerdict(causes)

    def runs(self, name: str) -> bool:
        return self.verdict(self.passes[name]).runs

    def _engine_gate(self, known: Pass) -> Iterator[Cause]:
        if known.name in self._disabled:
            yield Cause(CauseKind.DISABLE_LIST, "off")
        yield from self.table.causes.get(known.name, ())
        options = [self.registry.keys[name] for name in known.options or [known.name] if name in self.registry.keys]
        for name in reversed(known.options):
            if name in self.registry.keys:
                yield from (cause._replace(option=name) for cause in self.table.causes.get(name, ()))
        if not options:
            yield Cause(CauseKind.UNREGISTERED, "off")
        elif all(option.level > self.table.level for option in options):
            yield Cause(CauseKind.LEVEL_EXCLUDES, "off", self.table.level)

    def _fusion_gate(self, known: Pass) -> Iterator[Cause]:
        name, table = known.name, self.table
        if (causes := table.causes.get(name)) and causes[0].value in STATES:
            yield from [cause for cause in causes if cause.value in STATES]
        if known.exempt:
            yield Cause(CauseKind.EXEMPT, "on")
        if name in self._exempt:
            yield Cause(CauseKind.FILE_EXEMPT, "on")
        if known.protected and MARKER in table.causes:
            marker = table.causes[MARKER][0]
            yield marker._replace(
                kind=CauseKind.FRONT_END_MARKER if marker.kind is CauseKind.FRONT_END else CauseKind.MARKER
            )
        if self.fusion_is_off:
            yield Cause(CauseKind.NO_FUSION if table.level == "O1" else CauseKind.NO_FUSION_KEY, "off")
        if known.protected:
            yield _PROTECTED
        if state := self.file.state(name, known.gate):
            yield Cause(CauseKind.FILE, state)
        if known.installed:
            yield Cause(CauseKind.INSTALLED, known.installed)
        if state := self.file.state(ALL, known.gate):
            yield Cause(CauseKind.FILE_ALL, state)
        if not known.installed:
            yield _FUSION_DEFAULT if known.listed else Cause(CauseKind.ASSUMED, "on")
