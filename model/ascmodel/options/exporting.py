"""Settings in the form that each tool takes, with the same effect or with a note on what differs."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import replace as replace_fields
from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import mark, tr
from ascmodel.options.edits import set_in_switch, with_file
from ascmodel.options.engine.autofuse import VARIABLES, variable_text
from ascmodel.options.engine.causes import CauseKind
from ascmodel.options.engine.front_ends import FRONT_ENDS, title
from ascmodel.options.engine.fusion_file import FileEntry
from ascmodel.options.engine.registry import DEFAULT_LEVEL, FUSION_LEVEL_OPTION, MARKER
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import DISABLE_LIST, FUSION_FILE, LEVEL, SWITCH, FrontEnd, Settings
from ascmodel.options.shell_words import RAW_OPTIONS_FLAG, atc_flags, flag_of
from ascmodel.options.snippets import can_write, write_snippet
from ascmodel.options.spelling import listed, shown

DEFAULT_FILE_NAME = "fusion_switch.cfg"


class ExportForm(NamedTuple):
    title: str
    file_name: str
    front_end: FrontEnd | None = None


FORMS = {
    "atc": ExportForm(mark("atc flags"), "atc.sh", "atc"),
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


def export(resolution: Resolution, form: str) -> Export:
    if front_end := FORMS[form].front_end:
        return _export_options(resolution, front_end)
    if form == "fusion":
        return _export_fusion_file(resolution)
    settings = resolution.settings
    notes = []
    if settings.merged or settings.fusion_file:
        notes.append(_lost(tr("The variables hold no level, option or pass switch. Export those in another form.")))
    return Export(_assignments({name: variable_text(settings, name) for name in VARIABLES}), notes)


def _lost(message: str, node: str | None = None) -> Finding:
    return Finding("export-lost", Severity.WARNING, message, Place(node=node))


def _note(message: str) -> Finding:
    return Finding("export-note", Severity.INFO, message)


def _variables(settings: Settings) -> dict[str, str]:
    return {name: text for name in VARIABLES if (text := variable_text(settings, name))}


def _assignments(variables: dict[str, str]) -> str:
    return "".join(f"export {name}={shlex.quote(text)}\n" for name, text in variables.items())


def _differing(wanted: Resolution, settings: Settings) -> list[str]:
    actual = Resolution(settings, registry=wanted.registry)
    return [name for name, known in wanted.passes.items() if actual.verdict(known).runs != wanted.verdicts[name].runs]


def _state(resolution: Resolution, name: str) -> str:
    return "on" if resolution.verdicts[name].runs else "off"


def _can_express(front_end: FrontEnd, key: str, value: str) -> bool:
    if front_end == "atc":
        return key in atc_flags().values()
    return front_end == "api" or can_write(front_end, key, value)


def _export_options(resolution: Resolution, front_end: FrontEnd) -> Export:
    source = resolution.settings
    target, notes = _translated(resolution, front_end)
    options, variables = target.options, _variables(source)
    if source.fusion_file is not None:
        path = shown(options[FUSION_FILE])
        notes.append(_note(tr("This needs the fusion switch file too. Export it and save it as {path}.", path=path)))
    if front_end == "atc":
        return Export(
            _assignments(variables) + _atc_line(options, source.atc_arguments), notes + list(_atc_notes(source))
        )
    if source.atc_arguments:
        notes.append(_note(tr("The other arguments of the atc command are not part of this form.")))
    if front_end != "api":
        return Export(write_snippet(front_end, options, variables), notes)
    if variables:
        notes.append(_lost(tr("This form cannot hold the autofuse variables. Export them on their own.")))
    return Export(json.dumps(options, indent=4, ensure_ascii=False) + "\n", notes)


def _translated(resolution: Resolution, front_end: FrontEnd) -> tuple[Settings, list[Finding]]:
    """Settings that a front end can take, in one scope, under which the same passes run."""
    source, table = resolution.settings, resolution.table
    own = front_end == source.front_end
    options = {LEVEL: DEFAULT_LEVEL} | (
        source.merged if own else {key: causes[0].value for key, causes in table.keys.items()}
    )
    if source.fusion_file is not None and not options.get(FUSION_FILE):
        options[FUSION_FILE] = DEFAULT_FILE_NAME
    kept = {key: value for key, value in options.items() if _can_express(front_end, key, value)}
    target = replace(source.without_options(), front_end=front_end, options=kept)
    if front_end.startswith("tensorflow") and target.switch and not target.switch.endswith(";"):
        target = target.with_switch(target.switch + ";")
    marker = table.get(MARKER)
    appends = FRONT_ENDS[front_end].marker_separator is not None
    if marker and not appends and table.causes[MARKER][0].kind is CauseKind.FRONT_END:
        target = set_in_switch(target, MARKER, marker)

    notes = []
    carried = (*resolution.passes, DISABLE_LIST, FUSION_LEVEL_OPTION)
    for key, value in source.merged.items():
        if key not in kept:
            message = tr(
                "{front_end} cannot express {key}={value}.",
                front_end=title(front_end),
                key=shown(key),
                value=shown(value),
            )
            effect_is_kept = key in carried or any(key in known.options for known in resolution.passes.values())
            notes.append(_note(message) if effect_is_kept else _lost(message, key))
    if names := [] if resolution.stops else _differing(resolution, target):
        for name in names:
            target = set_in_switch(target, name, _state(resolution, name))
        message = tr(
            "To keep the effect, the switch string sets more passes ({count}): {names}.",
            count=len(names),
            names=listed(names),
        )
        notes.append(_note(message))
        if appends and marker != "on" and any(resolution.passes[name].protected for name in names):
            message = tr(
                "Left alone, {front_end} keeps protected passes on. Choose it as the front end to get that.",
                front_end=title(front_end),
            )
            notes.append(Finding("export-protected-off", Severity.WARNING, message))
    for key, causes in Resolution(target).table.keys.items():
        if causes[0].kind is CauseKind.FRONT_END and causes[0].value != table.get(key) and not own:
            note = _lost if key in source.merged else _note
            notes.append(note(tr("{key} will differ. {why}", key=key, why=causes[0])))
    return target, notes


def _atc_line(options: dict[str, str], arguments: tuple[str, ...]) -> str:
    others = [word for word in arguments if flag_of(word)[0] not in atc_flags()]
    own = [f"{flag}={options[key]}" for flag, key in atc_flags().items() if key in options]
    return " ".join(map(_quoted, ["atc", *others, *own] if others else own)) + "\n"


def _quoted(word: str) -> str:
    flag, value = flag_of(word)
    return f"{flag}={shlex.quote(value)}" if value and flag and shlex.quote(flag) == flag else shlex.quote(word)


def _atc_notes(settings: Settings) -> Iterator[Finding]:
    if settings.cut_by_shell:
        yield _lost(tr("What the shell cut from the pasted command is left out. Mend that first to keep it."))
    for word in (*settings.atc_arguments, settings.merged.get(FUSION_FILE, "")):
        flag, value = flag_of(word)
        if "$" in word or "`" in word:
            yield _note(tr("“{word}” is quoted as text, so the shell will not expand it.", word=shown(word)))
        if flag == RAW_OPTIONS_FLAG:
            yield _note(tr("The keys in {path} still apply where no flag overrides them.", path=shown(value)))


def _export_fusion_file(resolution: Resolution) -> Export:
    source = resolution.settings
    named = {
        name: FileEntry(name, _state(resolution, name), known.gate)
        for name, known in resolution.passes.items()
        if known.gate != "engine" and resolution.verdicts[name].causes[0].kind in (CauseKind.SWITCH, CauseKind.REFRESH)
    }
    file = resolution.file
    kept = tuple(entry._replace(value=entry.state) for entry in file.entries if entry.name not in named)
    exempt = [name for name in file.exempt if name not in named]
    # An `on` in a section does nothing at O1; the list of exceptions is how a file says it.
    exempt += [name for name, entry in named.items() if resolution.fusion_is_off and entry.state == "on"]
    file = replace_fields(file, entries=(*kept, *named.values()), exempt=tuple(exempt), is_json=True)
    alone = with_file(source.without_options().with_key(LEVEL, resolution.table.level), file)

    notes = []
    if names := _differing(resolution, alone):
        message = tr(
            "A fusion switch file cannot set these passes as shown ({count}): {names}. Use the switch string.",
            count=len(names),
            names=listed(names),
        )
        notes.append(_lost(message))
    others = [key for key in source.merged if key not in (SWITCH, FUSION_FILE)]
    if others := others + list(_variables(source)):
        notes.append(
            _lost(tr("A fusion switch file cannot hold {names}. Export that in another form.", names=listed(others)))
        )
    if source.fusion_file is None and source.merged.get(FUSION_FILE):
        notes.append(
            _lost(tr("The fusion switch file that the settings name is not loaded, so its entries are missing."))
        )
    return Export(file.text(), notes)
