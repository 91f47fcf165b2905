"""Options, passes and autofuse flags as the rows of one table, for the panel and for the command line."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ascmodel.i18n import mark, tr
from ascmodel.options.edits import set_option, set_pass
from ascmodel.options.engine import autofuse
from ascmodel.options.engine.causes import SET_BY_USER, Cause, CauseKind, PassVerdict, explain
from ascmodel.options.engine.descriptions import description, is_from_unofficial_copy, searchable_text
from ascmodel.options.engine.front_ends import title
from ascmodel.options.engine.registry import (
    COMPILE_STAT,
    CONSTANT_FOLDING,
    DEAD_CODE,
    KIND_TITLES,
    MULTI_STREAM,
    TOPO_SORTING,
    Option,
    Pass,
)
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Settings
from ascmodel.options.spelling import meant_state

_OPTION_HELP = {
    CONSTANT_FOLDING: mark("Constant folding. Five passes follow it."),
    DEAD_CODE: mark("Dead code elimination. Three passes follow it."),
    TOPO_SORTING: mark("The order of nodes: 0 BFS, 1 DFS, 2 reverse DFS, 3 stable reverse DFS."),
    COMPILE_STAT: mark("When fusion_result.json is written: 0 never, 1 at exit, 2 after each compilation."),
    MULTI_STREAM: mark("Automatic use of several streams: cv, LoadBalance:N or MainStream:N, with N from 1 to 64."),
}
_MEANINGS = {
    TOPO_SORTING: {"0": "BFS", "1": "DFS", "2": mark("reverse DFS"), "3": mark("stable reverse DFS")},
    COMPILE_STAT: {"0": mark("never"), "1": mark("at exit"), "2": mark("after each compilation")},
}


class OptionRow(NamedTuple):
    item: Option | Pass | autofuse.AutofuseFlag
    causes: Sequence[Cause]
    """Strongest first."""

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def kind(self) -> str:
        if not isinstance(self.item, Pass):
            return tr("Option")
        return tr(KIND_TITLES[self.item.kind]) if self.item.listed else tr("Unknown pass")

    @property
    def choices(self) -> tuple[str, ...]:
        return ("on", "off") if isinstance(self.item, Pass) else self.item.choices

    @property
    def is_switch(self) -> bool:
        """Its choices are the spellings of on and off, in that order."""
        return isinstance(self.item, Pass) or self.choices == autofuse.BOOLEAN

    @property
    def setting(self) -> str | None:
        """What the user set for this very name, whether or not it decides."""
        cause = next((cause for cause in self.causes if cause.is_direct), None)
        if cause and isinstance(self.item, Pass):
            return "on" if cause.runs else "off"
        return cause.value if cause else None

    @property
    def state(self) -> str:
        """on or off for a pass; for an option, its value."""
        if isinstance(self.item, Pass):
            return "on" if self.causes[0].runs else "off"
        if self.causes[0].kind is CauseKind.LEVEL_EXCLUDES:
            return tr("absent")
        return self.causes[0].value or tr("empty")

    @property
    def is_on(self) -> bool | None:
        if isinstance(self.item, Option) and self.is_switch:
            return self.causes[0].value != "false"
        return meant_state(self.state) == "on" if self.is_switch else None

    @property
    def effect(self) -> object:
        """Equal for two states that the engine treats alike."""
        return self.state if self.is_on is None else self.is_on

    @property
    def changed(self) -> bool:
        """It differs from its default, or the user asked for something that did not happen."""
        if self.causes[0].kind not in SET_BY_USER and self.setting is None:
            return False
        default = [cause for cause in self.causes if cause.kind not in SET_BY_USER]
        if not default or default[0].kind is CauseKind.UNREGISTERED:
            return True
        asked = [cause for cause in self.causes if cause.is_direct]
        return any(OptionRow(self.item, [cause]).effect != self.effect for cause in (default[0], *asked))

    @property
    def description(self) -> str:
        item = self.item
        if isinstance(item, autofuse.AutofuseFlag):
            return tr(item.help)
        if isinstance(item, Option):
            return tr(_OPTION_HELP.get(self.name, mark("An internal option. Only the value false disables it.")))
        return description(self.name)

    @property
    def reason(self) -> str:
        return PassVerdict(self.causes).reason if isinstance(self.item, Pass) else explain(self.causes)

    def choice_title(self, value: str) -> str:
        meaning = _MEANINGS.get(self.name, {}).get(value)
        return f"{value}: {tr(meaning)}" if meaning else value

    def about(self, resolution: Resolution) -> str:
        item = self.item
        if not isinstance(item, Pass):
            return self.description
        facts = {
            mark("This is from an unofficial copy of its 2022 source."): is_from_unofficial_copy(self.name),
            mark("It is not in the list of known passes."): not item.listed,
            mark("You added this name."): self.name in resolution.settings.added_passes,
            mark("Graphs may need it to compile or to give right results."): item.needed_for_correctness,
            mark("A fusion switch file cannot turn it off."): item.protected or item.exempt,
            mark("The engine seems to call it without consulting its switch."): item.bypassed,
        }
        return " ".join(filter(None, [self.description, *(tr(fact) for fact, holds in facts.items() if holds)]))

    def set(self, settings: Settings, value: str | None) -> Settings:
        """None restores the default. A switch takes either spelling of on and off."""
        if self.is_switch and value is not None:
            value = self.choices[meant_state(value) != "on"]
        if isinstance(self.item, autofuse.AutofuseFlag):
            return autofuse.set_flag(settings, self.name, value)
        return (set_pass if isinstance(self.item, Pass) else set_option)(settings, self.name, value)


def table_rows(resolution: Resolution) -> list[OptionRow]:
    """The public options, the passes, and last the internal options."""
    table = resolution.table
    causes = table.causes | {parameter: table.keys[parameter] for parameter, _, _ in table.rejections}
    absent = [Cause(CauseKind.LEVEL_EXCLUDES, "", table.level)]
    public: list[OptionRow] = []
    internal: list[OptionRow] = []
    for name, option in resolution.registry.options.items():
        (public if option.flag else internal).append(OptionRow(option, causes.get(name, absent)))
    return (
        public
        + [OptionRow(resolution.passes[name], found.causes) for name, found in resolution.verdicts.items()]
        + internal
    )


def summary(resolution: Resolution) -> str:
    if resolution.stops:
        return tr("The engine refuses these settings, so no pass runs.")
    return tr(
        "At {level} under {front_end}, {running} of {total} passes run.",
        level=resolution.table.level,
        front_end=title(resolution.settings.front_end),
        running=sum(verdict.runs for verdict in resolution.verdicts.values()),
        total=len(resolution.verdicts),
    )


def flag_rows(settings: Settings) -> list[OptionRow]:
    return [OptionRow(flag, autofuse.flag_causes(settings, flag)) for flag in autofuse.FLAGS.values()]


FILTERS: dict[str, tuple[str, Callable[[OptionRow], bool]]] = {
    "all": (mark("Everything"), lambda row: True),
    "options": (mark("Options"), lambda row: isinstance(row.item, Option)),
    "engine": (mark("Engine passes"), lambda row: getattr(row.item, "kind", "") == "engine"),
    "graph": (mark("Graph fusion"), lambda row: getattr(row.item, "kind", "") in ("graph", "fusion")),
    "ub": (mark("UB fusion"), lambda row: getattr(row.item, "kind", "") in ("ub", "fusion")),
    "on": (mark("Running"), lambda row: isinstance(row.item, Pass) and row.causes[0].runs),
    "off": (mark("Not running"), lambda row: isinstance(row.item, Pass) and not row.causes[0].runs),
}


def _searchable(row: OptionRow) -> str:
    if isinstance(row.item, Pass):
        return f"{row.name} {row.item.group} {searchable_text(row.name)}"
    return f"{row.name} {row.description}"


def search(rows: Iterable[OptionRow], query: str) -> list[OptionRow]:
    """The rows whose name, group or description holds every word of the query, in any case and either language."""
    words = query.lower().split()
    if not words:
        return list(rows)
    texts = ((row, _searchable(row).lower()) for row in rows)
    return [row for row, text in texts if all(word in text for word in words)]
