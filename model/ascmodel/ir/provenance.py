"""Where in a file of code a graph and its nodes were written."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct


class SourceFile(Struct, frozen=True):
    text: str = ""
    uncalled: tuple[str, ...] = ()
    """The signatures of the functions that build a graph once they are given arguments."""
    path: Path | None = None
    """For C++, whose includes are looked for from there."""


class Provenance(Struct, frozen=True, eq=False):
    """Only the title is saved: lines go out of date with the file."""

    title: str = ""
    """The test or the call that builds the graph. Graphs in one file often have the same name."""
    aliases: frozenset[str] = frozenset()
    """The other tests and functions that it comes from."""
    line: int | None = None
    lines: Mapping[int, int] = {}
    """By node id."""
    file: SourceFile = SourceFile()
