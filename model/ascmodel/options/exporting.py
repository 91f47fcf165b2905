"""Settings in the form that each tool takes, with the same effect or with a note on what differs."""

import dataclasses
import json
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from ascmodel.findings import Finding
from ascmodel.i18n import mark, tr
from ascmodel.options.edits import file_with_states, rerouted, with_file
from ascmodel.options.engine.autofuse import VARIABLES, variable_text
from ascmodel.options.engine.causes import CauseKind
from ascmodel.options.resolution import Resolution
from ascmodel.options.scripts.atc_flags import RAW_OPTIONS_FLAG, option_flags
from ascmodel.options.scripts.calls import ScriptCall
from ascmodel.options.scripts.script import RewrittenScript, quoted_word, rewrite, script_of, shown_call
from ascmodel.options.scripts.snippets import write_snippet
from ascmodel.options.settings import FUSION_FILE, LEVEL, SWITCH, FrontEnd, Settings
from ascmodel.options.spelling import listed, shown
from ascmodel.options.translating import (
    DEFAULT_FILE_NAME,
    differing,
    lost,
    note,
    script_values,
    state_of,
    translated,
    variables_of,
)


class ExportForm(NamedTuple):
    title: str
    file_name: str
    front_end: FrontEnd | None = None


FORMS = {
    "atc": ExportForm("atc", "atc.sh", "atc"),
    "map": ExportForm(mark("ge.* options map"), "ge_options.json", "api"),
    "fusion": ExportForm(mark("Fusion switch file"), DEFAULT_FILE_NAME),
    "torchair": ExportForm("torchair", "torchair_options.py", "torchair"),
    "tensorflow": ExportForm("TensorFlow 1", "tf1_options.py", "tensorflow"),
    "tensorflow2": ExportForm("TensorFlow 2", "tf2_options.py", "tensorflow2"),
    "autofuse": ExportForm(mark("Autofuse variables"), "autofuse.sh"),
}


class Export(NamedTuple):
    text: str
    notes: list[Finding]
    """What the form cannot express, or expresses in another way."""


def native_form(front_end: FrontEnd) -> str:
    return next(name for name, form in FORMS.items() if form.front_end == front_end)


def gives_script(settings: Settings, form: str) -> bool:
    """Whether the export is the user's own script, changed in place."""
    call = shown_call(script_of(settings))
    return call is not None and call.front_end == FORMS[form].front_end


def export(resolution: Resolution, form: str) -> Export:
    if front_end := FORMS[form].front_end:
        return _export_options(resolution, front_end, gives_script(resolution.settings, form))
    if form == "fusion":
        return _export_fusion_file(resolution)
    settings = resolution.settings
    notes = []
    if settings.merged or settings.fusion_file:
        notes.append(lost(tr("The variables hold no level, option or pass switch. Export those in another form.")))
    return Export(_assignments({name: variable_text(settings, name) for name in VARIABLES}), notes)


def _assignments(variables: dict[str, str]) -> str:
    return "".join(f"export {name}={shlex.quote(text)}\n" for name, text in variables.items())


def _export_options(resolution: Resolution, front_end: FrontEnd, in_place: bool) -> Export:
    source = resolution.settings
    script = script_of(source)
    call = shown_call(script)
    target, notes = translated(resolution, front_end, script if in_place else None)
    options, variables = target.options, variables_of(source)
    if source.script_key and front_end == source.front_end:
        notes.append(lost(tr("This is not the whole script. Import the script to change it in place.")))
    if target.fusion_file is not None:
        path = shown(options[FUSION_FILE])
        notes.append(note(tr("This needs the fusion switch file too. Export it and save it as {path}.", path=path)))
    if script and call and in_place:
        result = rewrite(script, script_values(target, script))
        return Export(result.text, [*notes, *_script_notes(source, call, result)])
    if call:
        notes += _left_behind(call, options)
    if front_end == "atc":
        flags = (quoted_word(f"{flag}={options[key]}") for flag, key in option_flags().items() if key in options)
        return Export(_assignments(variables) + " ".join(flags) + "\n", notes)
    if front_end != "api":
        return Export(write_snippet(front_end, options, variables), notes)
    if variables:
        notes.append(lost(tr("This form cannot hold the autofuse variables. Export them on their own.")))
    return Export(json.dumps(options, indent=4, ensure_ascii=False) + "\n", notes)


def _script_notes(settings: Settings, call: ScriptCall, result: RewrittenScript) -> Iterator[Finding]:
    for key in result.refused:
        message = tr("{key} cannot be written at its place in the script. Change it there by hand.", key=key)
        yield lost(message, key)
    for key in result.changed:
        if key in call.unknown and not call.extends(key):
            yield lost(
                tr("The new value of {key} replaces “{text}”.", key=key, text=shown(call.unknown[key].text)), key
            )
    if result.also_changed:
        lines = listed([str(line) for line in result.also_changed])
        yield lost(
            tr("Other calls share the text that changed, so they change too. Their lines: {lines}.", lines=lines)
        )
    if path := call.flags.get(RAW_OPTIONS_FLAG):
        yield note(tr("The keys in {path} still apply where no flag overrides them.", path=shown(path)))
    if any("$" in word or "`" in word for word in settings.atc_arguments):
        yield lost(tr("This document holds the command without its script, so variables are quoted. Import it again."))


def _left_behind(call: ScriptCall, options: dict[str, str]) -> Iterator[Finding]:
    yield note(tr("The rest of the imported script is not part of this form."))
    unknown = [key for key in call.unknown if key not in options or call.extends(key)]
    unknown += [FUSION_FILE] * any(sign in options.get(FUSION_FILE, "") for sign in "${`")
    if unknown:
        yield lost(tr("The script computes {names}, which this form cannot do.", names=listed(unknown)))


def _export_fusion_file(resolution: Resolution) -> Export:
    if resolution.table.unreached:
        resolution = Resolution(rerouted(resolution.settings), registry=resolution.registry)
    source = resolution.settings
    bare = source.without_options().with_key(LEVEL, resolution.table.level)
    by_name = (CauseKind.SWITCH, CauseKind.REFRESH)
    named = [name for name, verdict in resolution.verdicts.items() if verdict.causes[0].kind in by_name]
    states = {
        name: state_of(resolution, name)
        for name in (*named, *differing(resolution, bare))
        if resolution.passes[name].gate != "engine"
    }
    file = file_with_states(resolution, states)
    entries = tuple(entry._replace(value=entry.state) for entry in file.entries)
    file = dataclasses.replace(file, entries=entries, is_json=True)
    alone = with_file(bare, file)

    notes = []
    if names := differing(resolution, alone):
        message = tr(
            "A fusion switch file cannot set these passes as shown ({count}): {names}. Use the switch string.",
            count=len(names),
            names=listed(names),
        )
        notes.append(lost(message))
    others = [key for key in source.merged if key not in (SWITCH, FUSION_FILE)]
    if others := others + list(variables_of(source)):
        notes.append(
            lost(tr("A fusion switch file cannot hold {names}. Export that in another form.", names=listed(others)))
        )
    if source.fusion_file is None and source.merged.get(FUSION_FILE):
        notes.append(
            lost(tr("The fusion switch file that the settings name is not loaded, so its entries are missing."))
        )
    if source.fusion_file and (resolution.file_error or (not states and resolution.file.is_json)):
        return Export(source.fusion_file, notes)
    return Export(file.text(), notes)
