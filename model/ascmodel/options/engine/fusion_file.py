"""The fusion switch file in both forms, JSON and lines, accepted and refused exactly as by the engine."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ascmodel.errors import InputError
from ascmodel.i18n import mark, tr
from ascmodel.json_text import JsonText
from ascmodel.options.engine.switch import STATES
from ascmodel.options.settings import PassKind
from ascmodel.options.spelling import shown

SECTIONS: dict[str, PassKind] = {"GraphFusion": "graph", "UBFusion": "ub"}
EXEMPT = "ExceptionalPassOfO1Level"
TOP_KEYS = ("Switch", "Priority", EXEMPT)
BOM = "\ufeff"
_PRIORITY_FLOORS = {"Top": 0, "Main": 1000, "Down": 2000}
_BLANKS = " \t\r\n\v\f"

_REFUSALS = {
    "file_empty": mark("The fusion switch file is empty, which the engine refuses."),
    "json_not_object": mark("A fusion switch file must hold one JSON object."),
    "json_unknown_top_key": mark("“{name}” is not one of Switch, Priority and ExceptionalPassOfO1Level."),
    "json_unknown_section": mark("“{name}” is not a section. The sections are GraphFusion and UBFusion."),
    "json_section_not_object": mark("“{name}” must hold an object."),
    "json_not_names": mark("“{name}” must hold an array of names."),
    "json_value_not_string": mark("The value of “{name}” must be a string in quotes, not {value}."),
    "json_value_not_on_off": mark("The value of “{name}” must be on or off, not “{value}”."),
    "priority_unknown_band": mark("“{name}” is not one of Top, Main and Down."),
    "priority_out_of_range": mark("The priority of “{name}” must be a whole number in {value}."),
    "priority_duplicate_name": mark("“{name}” has two priorities."),
    "line_without_colon": mark("“{name}” is not Name:on or Name:off. The engine allows no comments or other text."),
    "line_blank": mark("The engine refuses a line that is blank but not empty, as with Windows line ends. Delete it."),
    "line_value_not_on_off": mark("The value of “{name}” must be on or off, alone on its line, not “{value}”."),
    "line_duplicate_name": mark("“{name}” is named a second time, which the engine refuses."),
}


class FusionFileError(InputError):
    def __init__(self, refusal: str, line: int | None, name: str = "", value: str = "") -> None:
        super().__init__(tr(_REFUSALS[refusal], name=shown(name), value=shown(value)), line=line)
        self.refusal = refusal


class FileEntry(NamedTuple):
    name: str
    value: str
    kind: PassKind = "fusion"
    """Its section. The line form has none, and applies to both."""
    line: int | None = None

    @property
    def state(self) -> str:
        """The engine trims a value to validate it, but not to read it."""
        return "on" if self.value == "on" else "off"

    def reaches(self, kind: PassKind) -> bool:
        return kind != "engine" and (self.kind == kind or "fusion" in (self.kind, kind))


class SkippedText(NamedTuple):
    """Text that the engine accepts and then never reads."""

    code: str
    text: str
    line: int


@dataclass(frozen=True)
class FusionFile:
    entries: tuple[FileEntry, ...] = ()
    exempt: tuple[str, ...] = ()
    priority: dict[str, Any] = field(default_factory=dict)
    is_json: bool = True
    skipped: tuple[SkippedText, ...] = ()
    unread: tuple[FileEntry, ...] = ()
    """Entries under a key with stray spaces."""

    @cached_property
    def by_name(self) -> dict[str, list[FileEntry]]:
        names: dict[str, list[FileEntry]] = {}
        # A pass of unknown kind in both sections is taken for a graph pass, whichever section comes first.
        for entry in sorted(self.entries, key=lambda entry: entry.kind == "ub"):
            names.setdefault(entry.name, []).append(entry)
        return names

    def state(self, name: str, kind: PassKind) -> str | None:
        for entry in self.by_name.get(name, ()):
            if entry.reaches(kind):
                return entry.state
        return None

    def without(self, name: str) -> "FusionFile":
        entries = tuple(entry for entry in self.entries if entry.name != name)
        return replace(self, entries=entries, exempt=tuple(other for other in self.exempt if other != name))

    def with_entries(self, entries: Iterable[FileEntry]) -> "FusionFile":
        return replace(self, entries=(*self.entries, *entries))

    def text(self) -> str:
        if not self.is_json and self.entries and not self.exempt:
            return "".join(f"{name}:{entries[-1].value}\n" for name, entries in self.by_name.items())
        switch = {
            section: {entry.name: entry.value for entry in self.entries if entry.reaches(kind)}
            for section, kind in SECTIONS.items()
        }
        optional = {"Priority": self.priority, EXEMPT: self.exempt}
        document = {"Switch": switch} | {key: value for key, value in optional.items() if value}
        return json.dumps(document, indent=4, ensure_ascii=False) + "\n"


@lru_cache(maxsize=8)
def parse_fusion_file(text: str | None) -> FusionFile:
    if text is None:
        return FusionFile()
    if not text.strip(_BLANKS):
        raise FusionFileError("file_empty", 1)
    try:
        document = JsonText(text)
    except InputError as json_error:
        try:
            return FusionFile(tuple(_line_entries(text)), is_json=False)
        except FusionFileError as error:
            # The engine blames the line form here, which misleads whoever wrote JSON.
            if text.lstrip(BOM + _BLANKS).startswith(("{", "[")):
                error.message, error.line, error.column = json_error.message, json_error.line, json_error.column
            raise error from None
    return FusionFile() if document.value is None else _from_json(document)


def read_or_refuse(text: str | None) -> tuple[FusionFile, InputError | None]:
    """For text that is already in the settings, where a mistake must not raise."""
    try:
        return parse_fusion_file(text), None
    except InputError as error:
        return FusionFile(), error


def _line_entries(text: str) -> Iterator[FileEntry]:
    seen = set()
    for number, line in enumerate(text.split("\n"), 1):
        if not line:
            continue
        name, colon, value = (part.strip(_BLANKS) for part in line.partition(":"))
        if not colon:
            raise FusionFileError("line_without_colon" if name else "line_blank", number, name)
        if value not in STATES:
            raise FusionFileError("line_value_not_on_off", number, name, value)
        if name in seen:
            raise FusionFileError("line_duplicate_name", number, name)
        if name:
            seen.add(name)
            yield FileEntry(name, value, line=number)


def _members(document: JsonText, value: object, *path: str) -> Iterable[tuple[str, Any]]:
    if not isinstance(value, dict):
        raise FusionFileError(
            "json_section_not_object" if path else "json_not_object", document.line(*path), *path[-1:]
        )
    return value.items()


def _strings(document: JsonText, value: object, *path: str) -> Iterator[tuple[str, str, int]]:
    for name, text in _members(document, value, *path):
        line = document.line(*path, name)
        if not isinstance(text, str):
            raise FusionFileError("json_value_not_string", line, name, json.dumps(text))
        yield name, text, line


def _from_json(document: JsonText) -> FusionFile:
    entries: list[FileEntry] = []
    unread: list[FileEntry] = []
    for key, body in _members(document, document.value):
        if key.strip(_BLANKS) not in TOP_KEYS:
            raise FusionFileError("json_unknown_top_key", document.line(key), key)
        if key.strip(_BLANKS) == EXEMPT:
            if not isinstance(body, list) or not all(isinstance(name, str) for name in body):
                raise FusionFileError("json_not_names", document.line(key), key)
            continue
        for section, members in _members(document, body, key):
            if not (kind := SECTIONS.get(section.strip(_BLANKS))):
                raise FusionFileError("json_unknown_section", document.line(key, section), section)
            if key.strip(_BLANKS) == "Priority":
                _check_priorities(document, members, key, section)
                continue
            for name, value, line in _strings(document, members, key, section):
                if value.strip(_BLANKS) not in STATES:
                    raise FusionFileError("json_value_not_on_off", line, name, value)
                (entries if key == "Switch" and section in SECTIONS else unread).append(
                    FileEntry(name, value, kind, line)
                )
    trimmed = {key.strip(_BLANKS): body for key, body in document.value.items()}
    exempt = tuple(document.value.get(EXEMPT, ()))
    return FusionFile(
        tuple(entries), exempt, trimmed.get("Priority", {}), True, tuple(_skipped(document)), tuple(unread)
    )


def _check_priorities(document: JsonText, bands: object, *path: str) -> None:
    seen = set()
    for band, members in _members(document, bands, *path):
        if (floor := _PRIORITY_FLOORS.get(band.strip(_BLANKS))) is None:
            raise FusionFileError("priority_unknown_band", document.line(*path, band), band)
        for name, value, line in _strings(document, members, *path, band):
            if name.strip(_BLANKS) in seen:
                raise FusionFileError("priority_duplicate_name", line, name)
            seen.add(name.strip(_BLANKS))
            if not re.fullmatch("[0-9]{1,9}", value.strip(_BLANKS)) or not floor <= int(value) < floor + 1000:
                raise FusionFileError("priority_out_of_range", line, name, f"{floor}-{floor + 999}")


def _skipped(document: JsonText) -> Iterator[SkippedText]:
    for path, lines in document.lines.items():
        if len(path) <= 2 and path[-1] != path[-1].strip(_BLANKS):
            yield SkippedText("file-padded-key", path[-1], lines[-1])
        if len(lines) > 1:
            yield SkippedText("file-repeated-key", path[-1], lines[0])
    if line := document.trailing_line:
        yield SkippedText("file-trailing-text", "", line)
