"""What the checks share: making findings and fixes, and judging a name."""

from collections.abc import Callable

from ascmodel.findings import Finding, Fix, Place, Severity
from ascmodel.i18n import tr
from ascmodel.options.edits import add_pass, set_in_switch
from ascmodel.options.engine.registry import kind_in_other_release, registry_for, shipped_registry
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import PassKind, Settings
from ascmodel.options.spelling import NAME, shown

SettingsChange = Callable[[Settings], Settings]


def error(code: str, message: str, place: Place, fix: Fix | None = None) -> Finding:
    return Finding(code, Severity.ERROR, message, place, fix)


def warning(code: str, message: str, place: Place, fix: Fix | None = None) -> Finding:
    return Finding(code, Severity.WARNING, message, place, fix)


def options_fix(title: str, change: SettingsChange) -> Fix:
    return Fix(title, change, "options")


def change_to(text: str, change: SettingsChange) -> Fix:
    return options_fix(tr("Change to {text}", text=shown(text)), change)


def removal(change: SettingsChange) -> Fix:
    return options_fix(tr("Remove it"), change)


def move_to_switch(name: str, state: str, remove: SettingsChange) -> Fix:
    return options_fix(
        tr("Move it to the switch string"), lambda settings: set_in_switch(remove(settings), name, state)
    )


def outcome(resolution: Resolution, name: str, meant: str) -> str:
    """A sentence on what becomes of a pass, if that is not what was meant."""
    verdict = resolution.verdicts.get(name)
    if verdict is None or verdict.runs == (meant == "on"):
        return ""
    return tr("{name} keeps running.", name=name) if verdict.runs else tr("{name} stays off.", name=name)


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def check_name(
    resolution: Resolution,
    name: str,
    state: str,
    kind: PassKind,
    place: Place,
    rename: Callable[[Settings, str], Settings],
) -> Finding:
    """The finding for a name that the registry lacks."""

    def add(settings: Settings) -> Settings:
        return settings if registry_for(settings).knows(name) else add_pass(settings, name, real_kind or kind)

    if real_kind := kind_in_other_release(name):
        message = tr("{name} is a pass of another CANN release. Check that yours has it.", name=name)
        return Finding("unknown-pass", Severity.INFO, message, place, options_fix(tr("Add it to the list"), add))
    guess = shipped_registry().speller.nearest(name)
    if guess and guess.sure:
        message = tr("No known pass is named “{name}”. Did you mean {real}?", name=shown(name), real=guess.name)
        message = sentences(message, outcome(resolution, guess.name, state))
        fix = change_to(guess.name, lambda settings: rename(settings, guess.name))
        return warning("misspelt-name", message, place, fix)
    message = tr("“{name}” is not in the list of known passes, which is incomplete. It is kept.", name=shown(name))
    if guess:
        message = sentences(message, tr("The nearest known name is {real}.", real=guess.name))
        return warning("unknown-pass", message, place, change_to(guess.name, lambda now: rename(now, guess.name)))
    can_add = NAME.fullmatch(name) and name not in resolution.registry.forbidden
    return warning("unknown-pass", message, place, options_fix(tr("Add it to the list"), add) if can_add else None)
