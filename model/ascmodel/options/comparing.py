"""Two configurations compared by what the engine does with them, however each is written."""

from typing import NamedTuple

from ascmodel.i18n import tr
from ascmodel.options.engine.registry import LEVELS
from ascmodel.options.resolution import Resolution
from ascmodel.options.rows import OptionRow, flag_rows, table_rows
from ascmodel.options.scripts.atc_flags import RAW_OPTIONS_FLAG
from ascmodel.options.scripts.script import script_of, shown_call
from ascmodel.options.settings import LEVEL, Settings


class OptionDifference(NamedTuple):
    name: str
    kind: str
    old: str
    new: str
    old_reason: str = ""
    new_reason: str = ""


def compare_settings(old: Settings, new: Settings) -> list[OptionDifference]:
    """Options, passes, autofuse flags, and the flags of atc that change results."""
    before, after = Resolution(old), Resolution(new)
    differences = []
    if before.stops != after.stops:
        states = (tr("refused") if each.stops else tr("accepted") for each in (before, after))
        differences.append(OptionDifference(tr("The settings"), "", *states))
    low, high = comparable_rows(before, after), comparable_rows(after, before)
    differences += (
        OptionDifference(name, row.kind, low[name].state, row.state, low[name].reason, row.reason)
        for name, row in high.items()
        if low[name].effect != row.effect
    )
    old_flags, new_flags = _flags(old), _flags(new)
    return differences + [
        OptionDifference(flag, tr("Script"), old_flags.get(flag, tr("absent")), new_flags.get(flag, tr("absent")))
        for flag in old_flags | new_flags
        if old_flags.get(flag) != new_flags.get(flag)
    ]


def level_differences(settings: Settings) -> list[OptionDifference]:
    """From O1 to O3, all else being as set."""
    low, high = (settings.with_key(LEVEL, level) for level in LEVELS)
    return compare_settings(low, high)


def comparable_rows(resolution: Resolution, other: Resolution) -> dict[str, OptionRow]:
    """With the passes that only the other one names."""
    lacking = (known for name, known in other.passes.items() if name not in resolution.passes)
    more = (OptionRow(known, resolution.verdict(known).causes) for known in lacking)
    return {row.name: row for row in (*table_rows(resolution), *more, *flag_rows(resolution.settings))}


def _flags(settings: Settings) -> dict[str, str]:
    call = shown_call(script_of(settings))
    return {flag: value for flag, value in call.flags.items() if flag != RAW_OPTIONS_FLAG} if call else {}
