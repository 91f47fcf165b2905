"""JSON files, with errors that name the line."""

import re
from pathlib import Path
from typing import Any

import msgspec

from ascmodel.errors import InputError
from ascmodel.files import read_text, write_atomically
from ascmodel.i18n import tr
from ascmodel.json_text import failing_line


def read_json(path: str | Path, floats_as_text: bool = False) -> dict[str, Any]:
    data = read_text(path).encode()
    try:
        document = msgspec.json.Decoder(float_hook=str if floats_as_text else None).decode(data)
    except msgspec.DecodeError as error:
        reason = str(error).removeprefix("JSON is malformed: ").partition(" (byte")[0]
        message = tr("This is not valid JSON: {cause}.", cause=reason)
        raise InputError(message, path, failing_line(data, error)) from error
    except RecursionError as error:
        raise InputError(tr("The JSON is nested too deeply."), path) from error
    if not isinstance(document, dict):
        raise InputError(tr("The file must hold one JSON object."), path)
    return document


def write_json(path: str | Path, document: object) -> None:
    """Indented, with each list of numbers on one line."""
    text = msgspec.json.format(msgspec.json.encode(document), indent=2).decode()
    text = re.sub(r"\[\n[\d\s,]+\]", lambda numbers: "[" + " ".join(numbers[0][1:-1].split()) + "]", text)
    write_atomically(path, text + "\n")
