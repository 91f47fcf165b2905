"""An edit that has more than one sensible outcome asks, and does not guess."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

from ascmodel.ir.document_edit import DocumentEdit
from ascmodel.ir.graph import Edit


class Answer(Struct, frozen=True):
    title: str
    edit: DocumentEdit


class Question(Struct, frozen=True):
    text: str
    details: tuple[str, ...]
    answers: Mapping[str, Answer]
    """By a word that the command line takes. The likeliest comes first."""


Proposal: TypeAlias = Edit | DocumentEdit | Question
"""Anything that a session can apply."""
