"""Options, passes and autofuse flags as the rows of one table, for the panel and for the command line."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ascmodel.i18n import mark, tr
from ascmodel.options import autofuse
from ascmodel.options.causes import SET_BY_USER, Cause, Source, Verdict, explain
from ascmodel.options.edits import set_option, set_pass
from ascmodel.options.front_ends import title
from ascmodel.options.registry import (
    COMPILE_STAT,
    CONSTANT_FOLDING,
    DEAD_CODE,
    KIND_TITLES,
    LEVELS,
    MULTI_STREAM,
    TOPO_SORTING,
    Option,
    Pass,
)
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import LEVEL, Settings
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


class Row(NamedTuple):
    subject: Option | Pass | autofuse.Flag
    causes: Sequence[Cause]
    """Strongest first."""

    @property
    def name(self) -> str:
        return self.subject.name

    @property
    def kind(self) -> str:
        if not isinstance(self.subject, Pass):
            return tr("Option")
        return tr(KIND_TITLES[self.subject.kind]) if self.subject.listed else tr("Unknown pass")

    @property
    def choices(self) -> tuple[str, ...]:
        return ("on", "off") if isinstance(self.subject, Pass) else self.subject.choices

    @property
    def is_switch(self) -> bool:
        """Its choices are the spellings of on and off, in that order."""
        return isinstance(self.subject, Pass) or self.choices == autofuse.BOOLEAN

    @property
    def setting(self) -> str | None:
        """What the user set for this very name, whether or not it decides."""
        cause = next((cause for cause in self.causes if cause.is_direct), None)
        if cause and isinstance(self.subject, Pass):
            return "on" if cause.runs else "off"
        return cause.value if cause else None

    @property
    def state(self) -> str:
        """on or off for a pass; for an option, its value."""
        if isinstance(self.subject, Pass):
            return "on" if self.causes[0].runs else "off"
        if self.causes[0].source is Source.LEVEL_EXCLUDES:
            return tr("absent")
        return self.causes[0].value or tr("empty")

    @property
    def is_on(self) -> bool | None:
        if isinstance(self.subject, Option) and self.is_switch:
            return self.causes[0].value != "false"
        return meant_state(self.state) == "on" if self.is_switch else None

    @property
    def changed(self) -> bool:
        return self.causes[0].source in SET_BY_USER or any(cause.is_direct for cause in self.causes)

    @property
    def reason(self) -> str:
        return Verdict(self.causes).reason if isinstance(self.subject, Pass) else explain(self.causes)

    def choice_title(self, value: str) -> str:
        meaning = _MEANINGS.get(self.name, {}).get(value)
        return f"{value}: {tr(meaning)}" if meaning else value

    def about(self, resolution: Resolution) -> str:
        subject = self.subject
        if isinstance(subject, autofuse.Flag):
            return tr(subject.help)
        if isinstance(subject, Option):
            return tr(_OPTION_HELP.get(self.name, mark("An internal option. Only the value false disables it.")))
        facts = {
            mark("It is not in the list of known passes."): not subject.listed,
            mark("You added this name."): self.name in resolution.settings.added_passes,
            mark("Graphs may need it to compile or to give right results."): subject.needed_for_correctness,
            mark("A fusion switch file cannot turn it off."): subject.protected or subject.exempt,
            mark("The engine seems to call it without consulting its switch."): subject.bypassed,
        }
        return " ".join(tr(fact) for fact, holds in facts.items() if holds)

    def set(self, settings: Settings, value: str | None) -> Settings:
        """None restores the default. A switch takes either spelling of on and off."""
        if self.is_switch and value is not None:
            value = self.choices[meant_state(value) != "on"]
        if isinstance(self.subject, autofuse.Flag):
            return autofuse.set_flag(settings, self.name, value)
        return (set_pass if isinstance(self.subject, Pass) else set_option)(settings, self.name, value)


def table_rows(resolution: Resolution) -> list[Row]:
    """The public options, the passes, and last the internal options."""
    table = resolution.table
    causes = table.causes | {parameter: table.keys[parameter] for parameter, _, _ in table.rejections}
    absent = [Cause(Source.LEVEL_EXCLUDES, "", table.level)]
    public: list[Row] = []
    internal: list[Row] = []
    for name, option in resolution.registry.options.items():
        (public if option.flag else internal).append(Row(option, causes.get(name, absent)))
    return (
        public + [Row(resolution.passes[name], found.causes) for name, found in resolution.verdicts.items()] + internal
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


def flag_rows(settings: Settings) -> list[Row]:
    return [Row(flag, autofuse.flag_causes(settings, flag)) for flag in autofuse.FLAGS.values()]


def level_differences(settings: Settings) -> dict[str, tuple[str, str]]:
    """The state at O1 and at O3 of each row that the level changes, all else being as set."""
    low, high = (table_rows(Resolution(settings.with_key(LEVEL, level))) for level in LEVELS)
    states = {row.name: row.state for row in high}
    return {row.name: (row.state, states[row.name]) for row in low if states.get(row.name, row.state) != row.state}


FILTERS: dict[str, tuple[str, Callable[[Row], bool]]] = {
    "all": (mark("Everything"), lambda row: True),
    "options": (mark("Options"), lambda row: isinstance(row.subject, Option)),
    "engine": (mark("Engine passes"), lambda row: getattr(row.subject, "kind", "") == "engine"),
    "graph": (mark("Graph fusion"), lambda row: getattr(row.subject, "kind", "") in ("graph", "fusion")),
    "ub": (mark("UB fusion"), lambda row: getattr(row.subject, "kind", "") in ("ub", "fusion")),
    "on": (mark("Running"), lambda row: isinstance(row.subject, Pass) and row.causes[0].runs),
    "off": (mark("Not running"), lambda row: isinstance(row.subject, Pass) and not row.causes[0].runs),
}


def search(rows: Iterable[Row], query: str) -> list[Row]:
    """The rows whose name or group holds every word of the query, in any case."""
    words = query.lower().split()
    if not words:
        return list(rows)
    texts = ((row, f"{row.name} {getattr(row.subject, 'group', '')}".lower()) for row in rows)
    return [row for row, text in texts if all(word in text for word in words)]
