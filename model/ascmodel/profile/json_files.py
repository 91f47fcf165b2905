"""JSON files, with errors that name the line, and a guard for outputs."""

import re
from pathlib import Path
from typing import Any

import msgspec

from ascmodel.errors import InputError
from ascmodel.files import read_text, write_atomically
from ascmodel.i18n import tr


def read_json(path: str | Path, floats_as_text: bool = False) -> dict[str, Any]:
    data = read_text(path).encode()
    try:
        document = msgspec.json.Decoder(float_hook=str if floats_as_text else None).decode(data)
    except msgspec.DecodeError as error:
        offset = re.search(r" \(byte (\d+)\)", str(error))
        line = data.count(b"\n", 0, int(offset[1]) if offset else len(data)) + 1
        reason = str(error).removeprefix("JSON is malformed: ").partition(" (byte")[0]
        raise InputError(tr("This is not valid JSON: {reason}.", reason=reason), path, line) from error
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


def refuse_to_overwrite(output: Path, *inputs: str | Path | None) -> None:
    """A capture and a report can both be CSV or JSON, so one slip of the hand could cost the capture."""
    if output.exists() and any(path and Path(path).exists() and output.samefile(path) for path in inputs):
        raise InputError(tr("This file is an input. Choose another name for the output."), output)
