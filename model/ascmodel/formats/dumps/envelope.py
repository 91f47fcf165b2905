"""The JSON in which the graph engine hands a fused graph to the compiler."""

import json
import re

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Severity
from ascmodel.formats.dumps import ge_proto
from ascmodel.i18n import tr
from ascmodel.json_text import explain
from ascmodel.progress import Progress


def read(text: str, progress: Progress) -> Document:
    envelope = _unwrap(text.strip())
    if not isinstance(envelope, dict) or not isinstance(envelope.get("compute_graph"), str):
        raise InputError(tr("The JSON has no text under compute_graph."))
    try:
        document = ge_proto.read(envelope["compute_graph"], progress)
    except InputError as error:
        raise InputError(tr("In compute_graph: {reason}", reason=error.message)) from error
    if unread := sorted(key for key, value in envelope.items() if value and key != "compute_graph"):
        sentence = tr("Only compute_graph is read, and not: {names}.", names=", ".join(unread))
        document.notices.append(Finding("format-lacks", Severity.INFO, sentence))
    return document


def _unwrap(text: str) -> object:
    """A copy out of a log or a debugger may be a string literal, with or without its quotes."""
    try:
        if text.startswith("'") and text.endswith("'"):
            text = re.sub(r"\\([\\'])", r"\1", text[1:-1])
        elif text.partition('"')[0].endswith("\\"):
            text = f'"{text}"'
        value = json.loads(text, strict=False)
        return json.loads(value, strict=False) if isinstance(value, str) else value
    except json.JSONDecodeError as error:
        raise InputError(explain(error)) from error
    except (ValueError, RecursionError) as error:
        raise InputError(tr("The JSON is damaged or cut short: {reason}.", reason=error)) from error
