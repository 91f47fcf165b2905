"""What could not be learnt from an imported script without running it."""

from collections.abc import Iterator

from ascmodel.files import readable, restored_path
from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.options.lint.reporting import warning
from ascmodel.options.resolution import Resolution
from ascmodel.options.scripts.calls import UnknownValue
from ascmodel.options.scripts.script import all_calls, calls_agree, chosen_calls, value_in
from ascmodel.options.scripts.snippets import ENGINE_MODE
from ascmodel.options.settings import UserScript
from ascmodel.options.spelling import listed, shown


def place_in(script: UserScript, line: int, node: str | None = None) -> Place:
    """Of the findings that have a line, those that name a file are in the script."""
    return Place(readable(restored_path(script.path or "script")), line, node=node)


def _why_unknown(key: str, value: UnknownValue) -> str:
    text = shown(value.text)
    if value.reason:
        return tr(value.reason, key=key, text=text)
    if value.is_conditional:
        return tr("{key} is set to “{text}” only under a condition. Its effect is not shown.", key=key, text=text)
    return tr(
        "{key} is “{text}”, which is known only when the script runs. Its effect is not shown.", key=key, text=text
    )


def check_script(resolution: Resolution) -> Iterator[Finding]:
    settings, script = resolution.settings, resolution.settings.script
    if settings.script_key:
        message = tr("The script that these options came from is not on this computer. What it computes is not shown.")
        yield Finding("script-absent", Severity.INFO, message)
    if not script or not (chosen := list(chosen_calls(script).values())):
        return
    calls, call = all_calls(script), chosen[0]
    if script.call is None and not calls_agree(calls):
        message = tr(
            "The calls on lines {lines} have different options. Only the first is shown and changed: choose a call.",
            lines=listed([str(each.line) for each in calls]),
        )
        yield warning("script-calls", message, place_in(script, call.line))
    for key, value in call.unknown.items():
        if value_in(settings, key) is None or call.extends(key):
            yield warning("script-value", _why_unknown(key, value), place_in(script, value.line, key))
    for text, line in {extra.text: extra.line for each in reversed(chosen) for extra in each.extras}.items():
        message = tr("“{text}” is known only when the script runs, and may hold more options.", text=shown(text))
        yield Finding("script-value", Severity.INFO, message, place_in(script, line))
    if (mode := call.flags.get("mode", ENGINE_MODE)) != ENGINE_MODE:
        message = tr(
            "The script's mode is “{mode}”. torchair hands these options to the graph engine only in mode {needed}.",
            mode=shown(mode),
            needed=ENGINE_MODE,
        )
        yield warning("script-mode", message, place_in(script, call.line))
