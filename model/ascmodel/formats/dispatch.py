"""The one way in and out: formats are recognised by content and written by suffix."""

import os

from ascmodel.document.document import Document
from ascmodel.files import blamed_on, read_text, write_atomically
from ascmodel.findings import Finding
from ascmodel.formats import ascg


def load(path: str | os.PathLike[str]) -> Document:
    with blamed_on(path):
        return loads(read_text(path))


def loads(text: str) -> Document:
    return ascg.read(text)


def save(document: Document, path: str | os.PathLike[str]) -> list[Finding]:
    write_atomically(path, ascg.write(document))
    return []
