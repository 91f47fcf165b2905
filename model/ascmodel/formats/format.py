"""What a file format is made of. A module declares its `Format`, and `known.py` imports it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from re import DOTALL, fullmatch
from typing import TYPE_CHECKING

from ascmodel.document.document import Document
from ascmodel.files import decode
from ascmodel.findings import Finding
from ascmodel.overwriting import IsOurs, never
from ascmodel.progress import Progress

if TYPE_CHECKING:
    from ascmodel.formats.source.code import Code

Written = tuple[str | bytes, list[Finding]]
"""A file's content, and what it loses or changes."""


class Content:
    """A file or a pasted text."""

    def __init__(self, given: bytes | str, calls: Sequence[str] = (), path: Path | None = None) -> None:
        """`calls` are for code whose functions need arguments, and `path` for code that includes other files."""
        self._given, self.calls, self.path = given, calls, path
        self.data = given if isinstance(given, bytes) else b""

    @cached_property
    def text(self) -> str:
        """With plain line ends, and without the fence that it has when copied out of a chat or a ticket."""
        text = decode(self._given) if isinstance(self._given, bytes) else self._given.removeprefix("\ufeff")
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        fenced = fullmatch(r"\s*+```[\w+]*+(\n.*\n)```\s*+", text, DOTALL)
        return fenced[1] if fenced else text


@dataclass(frozen=True, kw_only=True)
class Format:
    """Its functions import what they need, so that a format costs nothing until it is used."""

    title: str
    """Pass it through `tr` to show it."""
    recognise: Callable[[Content], object] | None = None
    read: Callable[[Content, Progress], Document] | None = None
    turn: int = 0
    """Lower turns are asked first. Binary formats have negative ones, and those that are only guessed high ones."""
    suffix: str = ""
    style: str = ""
    """It tells the formats of one suffix apart. The one with the lowest rank is the usual one."""
    rank: int = 10
    """Its place in menus."""
    write: Callable[[Document, int], Written] | None = None
    view: Callable[[Document, int], "Code"] | None = None
    """The text with the lines of each node, for the Code panel."""
    is_ours: IsOurs = never
    holds_fused: bool = False
    holds_soc: bool = False
