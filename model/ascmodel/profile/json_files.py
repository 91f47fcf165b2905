"""JSON files, with errors that name the line."""

import re
from pathlib import Path
from typing import Any

import msgspec

from ascmodel.errors import InputError
from ascmodel.files import blamed_on, read_text, write_atomically
from ascmodel.i18n import tr
from ascmodel.json_text import decode_json


def read_json(path: str | Path, floats_as_text: bool = False) -> dict[str, Any]:
    with blamed_on(path):
        document = decode_json(read_text(path), msgspec.json.Decoder(float_hook=str if floats_as_text else None))
    if not isinstance(document, dict):
        raise InputError(tr("The file must hold one JSON object."), path)
    return document


def write_json(path: str | Path, document: object) -> None:
    """Indented, with each list of numbers on one line."""
    text = msgspec.json.format(msgspec.json.encode(document), indent=2).decode()
    text = re.sub(r"\[\n[\d\s,]+\]", lambda numbers: "[" + " ".join(numbers[0][1:-1].split()) + "]", text)
    write_atomically(path, text + "\n")
