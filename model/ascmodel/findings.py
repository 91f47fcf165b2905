"""The one result type of graph checks, option lint and profile checks."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any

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
    """The input at fault, when the finding is about a wire."""
    span: tuple[int, int] | None = None
    """Start and end offsets in the text that was checked."""
    kernels: tuple[int, ...] = ()


class Fix(Struct, frozen=True):
    """A mechanical mend. `apply` takes what was checked, leaves it alone, and returns the new value or edit."""

    title: str
    apply: Callable[[Any], Any]

    def __eq__(self, other: object) -> bool:
        """Each check makes its functions anew, so only titles can tell mends apart."""
        return isinstance(other, Fix) and self.title == other.title

    def __ne__(self, other: object) -> bool:
        """Struct has its own, which would compare the functions."""
        return not self == other

    def __hash__(self) -> int:
        return hash(self.title)


class Finding(Struct, frozen=True):
    code: str
    severity: Severity
    message: str
    place: Place = Place()
    fix: Fix | None = None

    def in_file(self, file: str | None) -> "Finding":
        return replace(self, place=replace(self.place, file=file))


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: RANKS[finding.severity])


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity is Severity.ERROR for finding in findings)
