"""The one result type of graph checks, option lint and profile checks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


@dataclass(frozen=True, slots=True)
class Place:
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


@dataclass(frozen=True, slots=True)
class Fix:
    """A mechanical mend. `apply` takes what was checked, leaves it alone, and returns the new value or edit."""

    title: str
    apply: Callable[[Any], Any] = field(compare=False)


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    severity: Severity
    message: str
    place: Place = Place()
    fix: Fix | None = None

    def in_file(self, file: str | None) -> "Finding":
        return replace(self, place=replace(self.place, file=file))


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    order = list(Severity)
    return sorted(findings, key=lambda finding: order.index(finding.severity))


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity is Severity.ERROR for finding in findings)
