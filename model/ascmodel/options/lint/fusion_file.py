"""Mistakes in a fusion switch file that the engine accepts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ascmodel.findings import Finding, Place
from ascmodel.i18n import mark, tr
from ascmodel.options.edits import with_file
from ascmodel.options.engine.causes import CauseKind
from ascmodel.options.engine.fusion_file import SECTIONS, FileEntry, parse_fusion_file
from ascmodel.options.engine.registry import ALL, Pass
from ascmodel.options.lint.reporting import (
    change_to,
    check_name,
    error,
    move_to_switch,
    options_fix,
    outcome,
    removal,
    sentences,
    warning,
)
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import FUSION_FILE, Settings
from ascmodel.options.spelling import plain, shown

_SKIPPED = {
    "file-padded-key": mark("The engine accepts the key “{text}” with its stray space, and then reads nothing in it."),
    "file-repeated-key": mark("“{text}” comes again later in the fusion switch file, and only the last one counts."),
    "file-trailing-text": mark("The engine ignores everything after the closing brace of the fusion switch file."),
}
_SECTION_NAMES = {kind: section for section, kind in SECTIONS.items()}
_KEEPS_ON = (CauseKind.PROTECTED, CauseKind.EXEMPT, CauseKind.FILE_EXEMPT, CauseKind.MARKER, CauseKind.FRONT_END_MARKER)
_NO_FUSION = (CauseKind.NO_FUSION, CauseKind.NO_FUSION_KEY)


def check_file(resolution: Resolution) -> Iterator[Finding]:
    settings, file = resolution.settings, resolution.file
    if refusal := resolution.file_error:
        yield error("file-refused", refusal.message, Place(node=FUSION_FILE, line=refusal.line))
    if settings.fusion_file is None and (path := settings.merged.get(FUSION_FILE)):
        message = tr(
            "The fusion switch file “{path}” is not loaded, so its effect is not shown. Import it.", path=shown(path)
        )
        yield warning("file-not-loaded", message, Place(node=FUSION_FILE))
    for code, text, line in file.skipped:
        fix = options_fix(tr("Rewrite the file without the mistake"), _rewritten)
        yield warning(code, tr(_SKIPPED[code], text=shown(text)), Place(node=FUSION_FILE, line=line), fix)
    for entry in file.entries:
        if finding := _check_entry(resolution, entry):
            yield finding
    for name in file.exempt:
        if name == ALL:
            yield error(
                "file-exempt-all",
                tr("ALL means nothing in ExceptionalPassOfO1Level. List each pass."),
                Place(node=FUSION_FILE),
            )
        elif name and not resolution.registry.knows(name):
            yield check_name(resolution, name, "on", "fusion", Place(node=name), partial(_rename_exempt, name))


def _rewritten(settings: Settings) -> Settings:
    file = parse_fusion_file(settings.fusion_file)
    return with_file(settings, file.with_entries(file.unread))


def _rename_exempt(old: str, settings: Settings, new: str) -> Settings:
    file = parse_fusion_file(settings.fusion_file)
    return with_file(settings, replace(file, exempt=tuple(new if name == old else name for name in file.exempt)))


def _replacing(settings: Settings, old: FileEntry, new: FileEntry | None = None) -> Settings:
    file = parse_fusion_file(settings.fusion_file)
    entries = (new if (entry.name, entry.kind) == (old.name, old.kind) else entry for entry in file.entries)
    return with_file(settings, replace(file, entries=tuple(filter(None, entries))))


def _check_entry(resolution: Resolution, entry: FileEntry) -> Finding | None:
    tidy = entry._replace(name=plain(entry.name).strip(), value=entry.value.strip())
    place = Place(node=tidy.name, line=entry.line)
    if tidy != entry:
        if tidy.name != entry.name:
            message = tr(
                "“{name}” in the fusion switch file names no pass: it holds a space, a BOM or a wide character.",
                name=shown(entry.name),
            )
        else:
            message = tr(
                "The engine reads the value “{value}” of {name} as off.",
                value=shown(entry.value),
                name=shown(entry.name),
            )
        fix = change_to(f"{tidy.name}:{tidy.value}", partial(_replacing, old=entry, new=tidy))
        return error("file-space", sentences(message, outcome(resolution, tidy.name, tidy.value)), place, fix)
    if entry.name == ALL:
        if entry.state == "on" and resolution.table.level == "O1":
            return warning("on-at-O1", tr("ALL:on in the fusion switch file has no effect at level O1."), place)
        return None
    if known := resolution.registry.passes.get(entry.name):
        return _misplaced(resolution, entry, known, place) or _powerless(resolution, entry, place)

    def rename(settings: Settings, real: str) -> Settings:
        return _replacing(settings, entry, entry._replace(name=real))

    if resolution.registry.knows(entry.name):
        return _not_fusion(resolution, entry, place)
    return _powerless(resolution, entry, place) or check_name(
        resolution, entry.name, entry.state, entry.kind, place, rename
    )


def _not_fusion(resolution: Resolution, entry: FileEntry, place: Place) -> Finding:
    message = tr("{name} is not a fusion pass, so the fusion switch file has no effect on it.", name=entry.name)
    message = sentences(message, outcome(resolution, entry.name, entry.state))
    return error(
        "wrong-section", message, place, move_to_switch(entry.name, entry.state, partial(_replacing, old=entry))
    )


def _misplaced(resolution: Resolution, entry: FileEntry, known: Pass, place: Place) -> Finding | None:
    if known.gate == "engine":
        return _not_fusion(resolution, entry, place)
    if entry.reaches(known.gate):
        return None
    section = _SECTION_NAMES[known.gate]
    message = tr(
        "{name} belongs under {section}, and has no effect in the other section.", name=entry.name, section=section
    )
    if resolution.file.state(entry.name, known.gate):
        return warning("wrong-section", message, place, removal(partial(_replacing, old=entry)))
    fix = options_fix(
        tr("Move it to {section}", section=section), partial(_replacing, old=entry, new=entry._replace(kind=known.gate))
    )
    return error("wrong-section", sentences(message, outcome(resolution, entry.name, entry.state)), place, fix)


def _powerless(resolution: Resolution, entry: FileEntry, place: Place) -> Finding | None:
    verdict = resolution.verdicts.get(entry.name)
    if verdict is None or verdict.runs == (entry.state == "on"):
        return None
    decider = verdict.causes[0]
    fix = move_to_switch(entry.name, entry.state, partial(_replacing, old=entry))
    if decider.kind in _NO_FUSION or (decider.kind is CauseKind.MARKER and not verdict.runs):
        message = tr("The fusion switch file cannot turn {name} on. {why}", name=entry.name, why=decider)
        return error("on-at-O1" if decider.kind in _NO_FUSION else "hidden-setting", message, place, fix)
    if decider.kind in _KEEPS_ON and verdict.runs:
        message = tr("The fusion switch file cannot turn {name} off. {why}", name=entry.name, why=decider)
        return error("protected-pass", message, place, fix)
    return None
