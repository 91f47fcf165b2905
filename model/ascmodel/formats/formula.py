"""A function in the spellings of NumPy or PyTorch, as a format."""

import re

from ascmodel.document.document import Document
from ascmodel.formats.format import Content, Format
from ascmodel.i18n import mark
from ascmodel.progress import Progress

_FUNCTION = re.compile(r"^[ \t]*+def \w+\s*\(", re.MULTILINE)
_ANNOTATION = re.compile(r"""\w ?: *["']?[\w.]{0,20}?(?:float|int|bool|half|[fiu]p?\d)\d* ?\[""")
_OF_TENSORS = re.compile(r"\b(?:np|torch|F)\.\w|\bml_dtypes\b")
_OF_THE_BINDING = re.compile(r"^[^#\n]*(?:\bascir|autofuse\b|(?:Hint|Fused)Graph\()", re.MULTILINE)


def is_annotated(text: str) -> bool:
    """Whether it holds a function whose arguments have a dtype and a shape."""
    return bool(_FUNCTION.search(text) and _ANNOTATION.search(text))


def is_formula(content: Content) -> bool:
    head = content.text[: 2**18]
    is_about_tensors = is_annotated(head) or (_FUNCTION.search(head) and _OF_TENSORS.search(head))
    return bool(is_about_tensors and not _OF_THE_BINDING.search(content.text))


def _read(content: Content, _: Progress) -> Document:
    from ascmodel.formula.reader import read_formula

    return read_formula(content.text)


FORMULA = Format(title=mark("Formula"), recognise=is_formula, read=_read, turn=9)
