"""JSON files, with errors that name the line."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec

from ascmodel.errors import InputError
from ascmodel.files import blamed_on, encode, read_text
from ascmodel.i18n import tr
from ascmodel.json_text import decode_json


def read_json(path: str | Path, floats_as_text: bool = False) -> dict[str, Any]:
    with blamed_on(path):
        document = decode_json(read_text(path), msgspec.json.Decoder(float_hook=str if floats_as_text else None))
    if not isinstance(document, dict):
        raise InputError(tr("The file must hold one JSON object."), path)
    return document


def as_json(document: object) -> str:
    """Indented, with each list of numbers on one line."""
    try:
        data = msgspec.json.encode(document)
    except UnicodeEncodeError:  # a file name that is not UTF-8
        data = encode(json.dumps(msgspec.to_builtins(document), ensure_ascii=False))
    text = msgspec.json.format(data, indent=2).decode()
    return re.sub(r"\[\n[\d\s,]+\]", lambda numbers: "[" + " ".join(numbers[0][1:-1].split()) + "]", text) + "\n"
