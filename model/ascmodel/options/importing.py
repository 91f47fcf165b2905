"""Reading settings from whatever users have: a command, a string, a script, or one of the JSON files."""

import codecs
import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.files import blamed_on, decode, encode, read_bytes, readable, restored_path, stored_path
from ascmodel.i18n import tr
from ascmodel.json_text import JsonText
from ascmodel.options.engine.autofuse import FLAGS, VARIABLES, with_variable
from ascmodel.options.engine.front_ends import title
from ascmodel.options.engine.fusion_file import BOM, SECTIONS, TOP_KEYS, parse_fusion_file
from ascmodel.options.engine.fusion_result import looks_like_result, read_fusion_result
from ascmodel.options.limits import MAX_ENTRIES, MAX_RESULT_BYTES, check_script_size, check_size, check_storable
from ascmodel.options.scripts.atc_flags import RAW_OPTIONS_FLAG
from ascmodel.options.scripts.script import all_calls, calls_agree, read_calls, script_of, shown_call, with_value
from ascmodel.options.settings import FUSION_FILE, ScriptLanguage, Settings, UserScript
from ascmodel.options.spelling import plain, shown
from ascmodel.options.translating import rewritten_script

_SHELL = re.compile(
    r"""(?<![\w.-])(?:py)?atc(?:\.bin)?["']?[\s\\]++["']?[-$]|=["']?(?:\S{0,200}/)?atc["']?\s|\$\{?(?i:atc)"""
    r"|^[ \t]*+--?[a-z]{2}|\A#!.*sh\b|\bAUTOFUSE_(?:DFX_)?FLAGS=",
    re.MULTILINE,
)
_PYTHON = re.compile(
    r"\b(?:CompilerConfig|NPURunConfig|global_options|npu(?:_device)?\.open)\(|\.parameter_map\[|NpuOptimizer"
    r"|\.(?:ge|fusion)_config\.\w+ *=|\.topology_sorting_strategy *="
)
_FUSION_KEYS = {key.lower() for key in (*TOP_KEYS, *SECTIONS)}
_SCOPE_HOLDERS = ("compile options", "ge_options")


class Imported(NamedTuple):
    settings: Settings
    summary: str
    """What the text was taken for."""


def import_file(settings: Settings, path: str | os.PathLike[str]) -> Imported:
    with blamed_on(path):
        return import_text(settings, _read(path), Path(path))


def import_fusion_file(settings: Settings, path: str | os.PathLike[str]) -> Settings:
    with blamed_on(path):
        return _import_fusion_text(settings, _read(path), Path(path)).settings


def import_fusion_result(settings: Settings, path: str | os.PathLike[str]) -> Settings:
    with blamed_on(path):
        if not looks_like_result(text := _read(path)):
            raise InputError(tr("This is not a fusion result: it has no graph_fusion or ub_fusion section."), line=1)
        return _with_result(settings, text)


def import_text(settings: Settings, text: str, path: Path | None = None) -> Imported:
    """Each kind of text replaces its own part of the settings. Files that it names are sought beside `path`."""
    is_fusion_file = path and (path.suffix.lower() == ".cfg" or _is_named(settings, path))
    imported = (_import_fusion_text if is_fusion_file else _import)(settings, text, path)
    check_storable(imported.settings)
    return imported


def choose_call(settings: Settings, position: int | None) -> Settings:
    """Show another call of the script, or all. What was changed for the one shown until now stays in the script."""
    script = settings.script
    count = len(all_calls(script))
    if script is None or (position or 0) not in range(count):
        number = (position or 0) + 1
        raise InputError(tr("There is no call {number}: the script has {count}.", number=number, count=count))
    script = replace(script, text=rewritten_script(settings, script), call=position)
    return _with_script(settings, script)


def differs_from_import(script: UserScript, path: Path) -> bool:
    """Whether `path` is the script's own file and was changed since, so that an export over it would undo that."""
    with suppress(OSError, InputError):
        if script.path and path.samefile(restored_path(script.path)):
            return _digest(read_bytes(path, MAX_RESULT_BYTES)) != script.digest
    return False


def _digest(content: bytes | str) -> str:
    return hashlib.sha256(encode(content)).hexdigest()


def is_command(text: str) -> bool:
    return _SHELL.search(text) is not None


def _read(path: str | os.PathLike[str]) -> str:
    """A BOM is kept, because it changes what the engine makes of a fusion switch file."""
    data = read_bytes(path, MAX_RESULT_BYTES)
    return (BOM if data.startswith(codecs.BOM_UTF8) else "") + decode(data)


def _import(settings: Settings, original: str, path: Path | None) -> Imported:
    text = original.removeprefix(BOM)
    body = text.strip()
    folder = path.parent if path else None
    if not body:
        raise InputError(tr("There is nothing to import: the text is empty."), line=1)
    is_json = body == "null" or body[0] == "{" or (body[0] == "[" and not is_command(text))
    if is_json and looks_like_result(text):
        new = _with_result(settings, text)
        return Imported(
            new, tr("Imported a fusion result. Passes that matched: {count}.", count=len(new.fusion_result))
        )
    if not is_json and body.startswith("--") and (flag := FLAGS.get(body[2:].partition("=")[0])):
        check_size(text)
        return Imported(with_variable(settings, flag.variable, body), tr("Imported the autofuse flags."))
    if not is_json and (language := _language_of(text, path)):
        place = stored_path(str(path)) if path else None
        return _import_script(settings, UserScript(original, language, place, digest=_digest(original)))
    check_size(text)
    if is_json:
        document = JsonText(text)
        if not isinstance(document.value, dict):
            raise InputError(tr("Options and fusion switches must be given in one JSON object."), line=1)
        if not any(key.strip().lower() in _FUSION_KEYS for key in document.value):
            return Imported(
                _with_named_files(_with_options(settings, document), settings, folder), tr("Imported an options map.")
            )
    elif _is_switch_string(body, pasted=path is None):
        quoted = re.fullmatch(r"""(["'])([^"']*)\1""", body)
        return Imported(settings.with_switch(quoted[2] if quoted else body), tr("Imported a switch string."))
    elif re.search(r"^[{\[]", body, re.MULTILINE):
        raise InputError(tr("Text stands before the JSON, which allows no comments or fences. Delete it."), line=1)
    elif ":" not in plain(body):
        message = tr(
            "This is not an atc command, a switch string, an options map, a fusion switch file or a fusion result."
        )
        raise InputError(message, line=1)
    return _import_fusion_text(settings, original, path)


def _language_of(text: str, path: Path | None) -> ScriptLanguage | None:
    suffix = path.suffix.lower() if path else ""
    if suffix in (".sh", ".bash") or re.match(r"#!.*sh\b", text):
        return "shell"
    if suffix == ".py" or _PYTHON.search(text):
        return "python"
    return "shell" if is_command(text) else None


def _import_script(settings: Settings, script: UserScript) -> Imported:
    check_script_size(script.text)
    calls = read_calls(script.text, script.language)
    if not calls:
        return _import_variables(settings, script)
    new = _with_script(settings, script)
    if len(calls) > 1 and calls_agree(calls):
        return Imported(new, tr("Imported a script with {count} calls, which have the same options.", count=len(calls)))
    if script.language == "shell":
        return Imported(new, tr("Imported an atc command."))
    return Imported(new, tr("Imported the options of a {front_end} script.", front_end=title(new.front_end)))


def _import_variables(settings: Settings, script: UserScript) -> Imported:
    if script.language == "python":
        raise InputError(tr("This script sets no options of torchair or TensorFlow."), line=1)
    from ascmodel.options.scripts.atc_calls import read_autofuse_variables

    if not (variables := read_autofuse_variables(script.text)):
        raise InputError(tr("There is no atc command and no autofuse variable here."), line=1)
    for name, text in variables.items():
        check_size(text)
        settings = with_variable(settings, name, text)
    return Imported(settings, tr("Imported the autofuse flags."))


def _is_switch_string(body: str, pasted: bool) -> bool:
    """As against the line form of a fusion switch file, which has one entry on each line and no semicolons."""
    lines = [line for line in plain(body).splitlines() if line.strip()]
    if len(lines) == 1:
        return ":" in lines[0] and (pasted or ";" in lines[0] or lines[0].count(":") > 1)
    return len(lines) > 1 and all(";" in line for line in lines[:-1]) and all(":" in line for line in lines)


def _is_named(settings: Settings, path: PurePath) -> bool:
    return PurePath(settings.merged.get(FUSION_FILE, "")).name == path.name


def _import_fusion_text(settings: Settings, text: str, path: Path | None) -> Imported:
    check_size(text)
    parse_fusion_file(text)
    if path and not _is_named(settings, path):  # no script could hold a folder's name that is not UTF-8
        settings = settings.with_key(
            FUSION_FILE, str(path) if readable(str(path)) == str(path) else readable(path.name)
        )
    return Imported(replace(settings, fusion_file=text), tr("Imported a fusion switch file."))


def _with_result(settings: Settings, text: str) -> Settings:
    counts = read_fusion_result(text)
    if len(counts) > MAX_ENTRIES:
        raise InputError(tr("A fusion result is limited to {entries} passes.", entries=MAX_ENTRIES))
    return replace(settings, fusion_result=counts)


def _with_script(before: Settings, script: UserScript) -> Settings:
    call, earlier = shown_call(script), shown_call(before.script)
    assert call is not None
    settings = replace(before.without_options(), front_end=call.front_end, script=replace(script, inherited={}))
    for name in VARIABLES if earlier else ():
        settings = with_variable(settings, name, "")
    for key, value in call.values.items():
        check_size(value)
        settings = with_value(settings, key, value)
    return _with_named_files(settings, before, Path(restored_path(script.path)).parent if script.path else None)


def _raw_options_path(settings: Settings) -> str | None:
    call = shown_call(script_of(settings))
    return call.flags.get(RAW_OPTIONS_FLAG) if call else None


def _with_options(settings: Settings, document: JsonText) -> Settings:
    if line := document.trailing_line:
        raise InputError(tr("More text follows the closing brace."), line=line)
    for path, lines in document.lines.items():
        if len(lines) > 1:
            raise InputError(tr("“{name}” is given twice. Keep one.", name=shown(path[-1])), line=lines[1])
    holder = tuple(key for key in _SCOPE_HOLDERS if key in document.value)[:1]
    value = document.value[holder[0]] if holder else document.value
    scopes = settings.scopes
    if not holder and not value.keys() & scopes.keys():
        return replace(settings, options=_string_map(document, value), session_options={}, global_options={})
    if not isinstance(value, dict) or value.keys() - scopes.keys():
        stray = sorted(value.keys() - scopes.keys())[:1] if isinstance(value, dict) else []
        raise InputError(
            tr("The scopes are global, session and graph, each an object."), line=document.line(*holder, *stray)
        )
    graph, session, outermost = (_string_map(document, value.get(scope, {}), *holder, scope) for scope in scopes)
    if _raw_options_path(settings):
        # atc's own flags win over all three scopes of the file.
        graph, session = settings.options, session | graph
        settings = replace(settings, script=settings.script and replace(settings.script, inherited=outermost | session))
    return replace(settings, options=graph, session_options=session, global_options=outermost)


def _string_map(document: JsonText, value: object, *path: str) -> dict[str, str]:
    if not isinstance(value, dict):
        raise InputError(tr("“{name}” must hold an object.", name=path[-1]), line=document.line(*path))
    for key, text in value.items():
        if not isinstance(text, str):
            message = tr("The value of “{name}” must be a string in quotes.", name=shown(key))
            raise InputError(message, line=document.line(*path, key))
    return value


def _find(name: str | None, folder: Path | None) -> Path | None:
    """A named file. It often comes from a server, so a copy of the same name in `folder` counts too."""
    if not name:
        return None
    candidates = [folder / name, folder / PurePath(name).name] if folder else [Path(name)]
    return next(filter(os.path.isfile, candidates), None)


def _with_named_files(settings: Settings, before: Settings, folder: Path | None) -> Settings:
    if not (settings.session_options or settings.global_options) and (
        path := _find(_raw_options_path(settings), folder)
    ):
        with blamed_on(path):
            check_size(text := _read(path))
            document = JsonText(text)
            if not isinstance(document.value, dict) or _SCOPE_HOLDERS[0] not in document.value:
                raise InputError(tr("atc needs an object named “compile options” in this file."), line=1)
            settings = _with_options(settings, document)
    name = settings.merged.get(FUSION_FILE)
    if not name:
        return replace(settings, fusion_file=None)
    if path := _find(name, folder):
        with blamed_on(path):
            check_size(text := _read(path))
        return replace(settings, fusion_file=text)
    is_loaded = _is_named(before, PurePath(name)) if FUSION_FILE in before.merged else before.script is None
    return settings if is_loaded else replace(settings, fusion_file=None)
