"""Settings in the terms of another front end, under which the same passes run."""

from collections.abc import Iterator

from msgspec.structs import replace

from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.options.edits import no_route, rerouted, set_in_switch
from ascmodel.options.engine.autofuse import VARIABLES, variable_text
from ascmodel.options.engine.causes import CauseKind
from ascmodel.options.engine.front_ends import FRONT_ENDS, title
from ascmodel.options.engine.registry import DEFAULT_LEVEL, FUSION_LEVEL_OPTION, MARKER
from ascmodel.options.resolution import Resolution
from ascmodel.options.scripts.atc_flags import option_flags
from ascmodel.options.scripts.script import rewrite, shown_call
from ascmodel.options.scripts.snippets import can_write
from ascmodel.options.settings import DISABLE_LIST, FUSION_FILE, LEVEL, SWITCH, FrontEnd, Settings, UserScript
from ascmodel.options.spelling import listed, shown

DEFAULT_FILE_NAME = "fusion_switch.cfg"


def lost(message: str, node: str | None = None) -> Finding:
    return Finding("export-lost", Severity.WARNING, message, Place(node=node))


def note(message: str) -> Finding:
    return Finding("export-note", Severity.INFO, message)


def variables_of(settings: Settings) -> dict[str, str]:
    return {name: text for name in VARIABLES if (text := variable_text(settings, name))}


def differing(wanted: Resolution, settings: Settings) -> list[str]:
    actual = Resolution(settings, registry=wanted.registry)
    return [name for name, known in wanted.passes.items() if actual.verdict(known).runs != wanted.verdicts[name].runs]


def state_of(resolution: Resolution, name: str) -> str:
    return "on" if resolution.verdicts[name].runs else "off"


def script_values(target: Settings, script: UserScript) -> dict[str, str]:
    """What a script must say for translated settings. It need not repeat its options file."""
    call = shown_call(script)
    own = call.values if call else {}
    options = {key: value for key, value in target.options.items() if key in own or script.inherited.get(key) != value}
    return options | variables_of(target)


def rewritten_script(settings: Settings, script: UserScript) -> str:
    call = shown_call(script)
    assert call is not None
    target, _ = translated(Resolution(settings), call.front_end, script)
    return rewrite(script, script_values(target, script)).text


def translated(
    resolution: Resolution, front_end: FrontEnd, script: UserScript | None = None
) -> tuple[Settings, list[Finding]]:
    """In one scope, with notes. Whatever `script` says already may stay as it is."""
    call = shown_call(script)
    given = script.inherited | call.values if script and call else {}
    is_own = front_end == resolution.settings.front_end
    keeps_switch = FRONT_ENDS[front_end].passes_switch or (is_own and resolution.settings.switch == given.get(SWITCH))
    if is_own and not keeps_switch:
        resolution = Resolution(rerouted(resolution.settings), registry=resolution.registry)
    source, table = resolution.settings, resolution.table
    options = source.merged if is_own else {key: causes[0].value for key, causes in table.keys.items()}
    kept = {
        key: value
        for key, value in (options if script else {LEVEL: DEFAULT_LEVEL} | options).items()
        if given.get(key) == value or _can_express(front_end, key, value)
    }
    target = replace(source.without_options(), front_end=front_end, options=kept)
    notes = list(_left_out(resolution, target))
    if table.unreached and not is_own:
        target = target.with_key(SWITCH, None)
        message = tr(
            "The switch string is left out, as it has no effect under {front_end}.", front_end=title(source.front_end)
        )
        notes.append(lost(message, SWITCH))
    marker = table.get(MARKER)
    if marker and not FRONT_ENDS[front_end].appends_marker and table.causes[MARKER][0].kind is CauseKind.FRONT_END:
        target = set_in_switch(target, MARKER, marker)

    names = [] if resolution.stops else differing(resolution, target)
    for name in names:
        target = set_in_switch(target, name, state_of(resolution, name))
    if FRONT_ENDS[front_end].passes_switch:
        notes += _added_switches(resolution, front_end, names)
    elif names or not keeps_switch:
        target = rerouted(target, None if is_own else names)
        stuck = [name for name in Resolution(target).table.unreached if is_own or name in names]
        if stuck:
            message = tr("{front_end} never hands a switch string to a compile.", front_end=title(front_end))
            notes.append(lost(f"{message} {no_route(target, stuck)}", SWITCH))
        target = target.with_key(SWITCH, given.get(SWITCH) if keeps_switch else None)
    if target.fusion_file is not None and not target.options.get(FUSION_FILE):
        target = target.with_key(FUSION_FILE, DEFAULT_FILE_NAME)
    for key, causes in {} if is_own else Resolution(target).table.keys.items():
        if causes[0].kind is CauseKind.FRONT_END and causes[0].value != table.get(key):
            message = tr("{key} will differ. {why}", key=key, why=causes[0])
            notes.append(lost(message) if key in source.merged else note(message))
    return target, notes


def _can_express(front_end: FrontEnd, key: str, value: str) -> bool:
    if front_end == "atc":
        return key in option_flags().values()
    return front_end == "api" or can_write(front_end, key, value)


def _left_out(resolution: Resolution, target: Settings) -> Iterator[Finding]:
    carried = (*resolution.passes, DISABLE_LIST, FUSION_LEVEL_OPTION)
    for key, value in resolution.settings.merged.items():
        if key not in target.options:
            message = tr(
                "{front_end} cannot express {key}={value}.",
                front_end=title(target.front_end),
                key=shown(key),
                value=shown(value),
            )
            effect_is_kept = key in carried or any(key in known.options for known in resolution.passes.values())
            yield note(message) if effect_is_kept else lost(message, key)


def _added_switches(resolution: Resolution, front_end: FrontEnd, names: list[str]) -> Iterator[Finding]:
    if names:
        message = tr(
            "To keep the effect, the switch string sets more passes ({count}): {names}.",
            count=len(names),
            names=listed(names),
        )
        yield note(message)
    keeps_protected = FRONT_ENDS[front_end].appends_marker and resolution.table.get(MARKER) != "on"
    if keeps_protected and any(resolution.passes[name].protected for name in names):
        message = tr(
            "Left alone, {front_end} keeps protected passes on. Choose it as the front end to get that.",
            front_end=title(front_end),
        )
        yield Finding("export-protected-off", Severity.WARNING, message)
