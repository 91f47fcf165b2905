"""Our own `.ascg` document: JSON with one node on each line, so that a diff shows only what changed."""

import os
import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import msgspec

from ascmodel.errors import InputError
from ascmodel.files import blamed_on, read_text, restored_path, stored_path
from ascmodel.i18n import tr
from ascmodel.json_text import decode_json

if TYPE_CHECKING:
    from ascmodel.document.document import Document

VERSION = 2

_SETTINGS = ("soc", "device", "release", "rules", "options", "profile", "formulas")

T = TypeVar("T")


def is_ascg(text: str) -> bool:
    return text.lstrip().startswith("{") and re.search(r'"format"\s*:\s*"ascg"', text) is not None


def read_section(path: str | os.PathLike[str], key: str, kind: type[T]) -> T:
    """One section of a document, without the cost of reading its graphs."""
    with blamed_on(path):
        return _section(_sections(read_text(path)), key, kind, kind())


def read(text: str) -> "Document":
    from ascmodel.document.document import Document
    from ascmodel.document.sizes.scalars import lift_counts
    from ascmodel.formats import ascg_graphs
    from ascmodel.options.scripts.keeping import script_brought_back
    from ascmodel.options.settings import Settings
    from ascmodel.profile.setup import ProfileSetup

    sections = _sections(text)
    stored: list[ascg_graphs.StoredGraph] = _section(
        sections, "graphs", list[ascg_graphs.StoredGraph], [], ascg_graphs.decode_expr
    )
    document = Document(
        graphs=[ascg_graphs.restore(graph, len(stored)) for graph in stored],
        soc=_section(sections, "soc", Literal["v1", "v2"] | None, None),
        rules=_section(sections, "rules", dict[str, str], {}),
        options=script_brought_back(_section(sections, "options", Settings, Settings())),
        profile=_section(sections, "profile", ProfileSetup, ProfileSetup()).respelled(restored_path),
        device=_section(sections, "device", str | None, None),
        release=_section(sections, "release", str | None, None),
        formulas=_section(sections, "formulas", dict[str, str], {}),
    )
    if _section(sections, "version", int, VERSION) < 2:
        lift_counts(document)
    return document


def write(document: "Document") -> str:
    from ascmodel.formats import ascg_graphs
    from ascmodel.options.scripts.keeping import script_put_away

    encode = msgspec.json.Encoder(enc_hook=ascg_graphs.encode_expr).encode

    def line(value: object) -> str:
        return msgspec.json.format(encode(value), indent=0).decode()

    def graph_text(stored: ascg_graphs.StoredGraph) -> str:
        fields = {key: value for key, value in msgspec.structs.asdict(stored).items() if value or key == "name"}
        rows: dict[str, str] = {
            key: _block("[]", map(line, fields[key])) for key in ("axes", "nodes", "notes") if key in fields
        }
        fields["tiling_key"] = stored.tiling_key
        return _block("{}", (f'"{key}": {rows.get(key) or line(value)}' for key, value in fields.items()))

    settings = {key: getattr(document, key) for key in _SETTINGS}
    settings["options"] = script_put_away(document.options)
    settings["profile"] = document.profile.respelled(stored_path)
    names = {graph.name for graph in document.graphs}
    settings["formulas"] = {name: text for name, text in document.formulas.items() if name in names}
    spread = {key: msgspec.json.format(encode(value), indent=1).decode() for key, value in settings.items()}
    parts = {
        "format": '"ascg"',
        "version": str(VERSION),
        **{key: text for key, text in spread.items() if text not in ("null", "{}")},
        "graphs": _block("[]", (graph_text(ascg_graphs.store(graph)) for graph in document.graphs)),
    }
    return _block("{}", (f'"{key}": {text}' for key, text in parts.items())) + "\n"


def _block(brackets: str, items: Iterable[str]) -> str:
    body = ",\n".join(items).replace("\n", "\n ")
    return f"{brackets[0]}\n {body}\n{brackets[1]}" if body else brackets


def _sections(text: str) -> dict[str, msgspec.Raw]:
    sections = decode_json(text, msgspec.json.Decoder(dict[str, msgspec.Raw]))
    if _section(sections, "format", str, "") != "ascg":
        raise InputError(tr("This is not an Asc Studio document."))
    if (version := _section(sections, "version", int, VERSION)) > VERSION:
        message = tr(
            "The document has format {version}, from a newer Asc Studio. This one reads up to format {known}. "
            "Upgrade to open it.",
            version=version,
            known=VERSION,
        )
        raise InputError(message)
    if unknown := sections.keys() - {"format", "version", *_SETTINGS, "graphs"}:
        raise InputError(tr("The document has an unknown section, {name}.", name=min(unknown)))
    return sections


def _section(
    sections: dict[str, msgspec.Raw], key: str, kind: Any, default: T, hook: Callable[[type, Any], Any] | None = None
) -> T:
    if key not in sections:
        return default
    try:
        value: T = msgspec.json.decode(sections[key], type=kind, dec_hook=hook)
    except (msgspec.DecodeError, RecursionError) as error:
        reason = str(error).replace("`$", f"`{key}")
        raise InputError(tr("The section {name} is damaged: {reason}.", name=key, reason=reason)) from error
    return value
