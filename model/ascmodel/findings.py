"""The one result type of every check: of graphs, runs, rules, options and profiles."""

from collections.abc import Callable, Iterable
from enum import Flag, StrEnum
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


RANKS = {severity: rank for rank, severity in enumerate(Severity)}
"""The worst is 0."""


class Place(Struct, frozen=True):
    file: str | None = None
    line: int | None = None
    graph: str | None = None
    node: str | None = None
    """A graph node, a pass or option, or a path in a profile's breakdown."""
    port: int | None = None
    """The input, when the finding is about a wire."""
    span: tuple[int, int] | None = None
    """Start and end offsets in the text that was checked."""
    kernels: tuple[int, ...] = ()


class Fix(Struct, frozen=True):
    """A mechanical repair. `Document.apply_fix` applies it to the section that it names."""

    title: str
    apply: Callable[..., Any]
    """It changes nothing itself. What it takes and returns depends on the section:

    `graph`: the graph, and returns an `Edit`.
    `options`, `profile`, `rules`: that section's value, and returns the new one.
    `document`: the document, and returns a `DocumentEdit`.
    `text`: a text that was checked outside any document, and returns the new one.
    `node`: a `Draft` to fill in and a node's id. An `Analysis` turns it into a `graph` fix before anyone sees it.
    """
    section: Literal["graph", "options", "profile", "rules", "document", "text", "node"]
    graph: int = 0
    """For a `graph` fix, the position of the graph in its document."""

    def __eq__(self, other: object) -> bool:
        """Each check makes its functions anew, so only titles can tell fixes apart."""
        return isinstance(other, Fix) and self.title == other.title

    def __ne__(self, other: object) -> bool:
        """Struct has its own, which would compare the functions."""
        return not self == other

    def __hash__(self) -> int:
        return hash(self.title)


class Aspect(Flag):
    """A part of a tensor that a mistake can spoil. Findings that rest on it are withheld: one mistake, one finding."""

    NONE = 0
    UNPROVEN_SHAPE = 1
    """What a warning spoils. It withholds no error, or a wrong graph would pass the check."""
    WRONG_SHAPE = 2
    SHAPE = 3
    DTYPE = 4
    ALL = 7


class Finding(Struct, frozen=True):
    code: str
    severity: Severity
    message: str
    place: Place = Place()
    fix: Fix | None = None
    rests_on: Aspect = Aspect.NONE
    spreads: bool = True
    """False where the node's own view stays reliable."""
    other_fix: Fix | None = None
    """A second way out, which only the user may choose."""

    @property
    def spoils(self) -> Aspect:
        """What it makes unreliable, which is also the least that explains it."""
        return self.rests_on if self.severity is Severity.ERROR else self.rests_on & ~Aspect.WRONG_SHAPE

    def at(self, port: int | None, fix: Fix | None = None) -> "Finding":
        return replace(self, place=replace(self.place, port=port), fix=fix)

    def in_file(self, file: str | None) -> "Finding":
        return replace(self, place=replace(self.place, file=file))


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: RANKS[finding.severity])


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity is Severity.ERROR for finding in findings)
