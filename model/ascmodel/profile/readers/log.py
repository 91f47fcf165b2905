"""What was noticed while a file was read."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ascmodel.findings import Finding, Place, Severity
from ascmodel.i18n import tr

if TYPE_CHECKING:
    import polars as pl

_FINDINGS_PER_CODE = 20


class FileFindings:
    """The findings of one file. Past the first few of a kind, they are only counted."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._listed: list[Finding] = []
        self._counts: Counter[str] = Counter()

    def add(self, code: str, message: str, line: int | None = None, severity: Severity = Severity.WARNING) -> None:
        self._listed.append(Finding(f"capture.{code}", severity, message, Place(str(self.path), line)))

    def note(self, code: str, message: str, line: int | None = None) -> None:
        self.add(code, message, line, Severity.INFO)

    def add_rows(self, code: str, rows: "pl.DataFrame", describe: Callable[[dict[str, Any]], str]) -> None:
        for row in rows.head(max(0, _FINDINGS_PER_CODE - self._counts[code])).iter_rows(named=True):
            self.add(code, describe(row), row["line"])
        self._counts[code] += rows.height

    def finish(self) -> list[Finding]:
        for code, count in self._counts.items():
            if count > _FINDINGS_PER_CODE:
                self.add(code, tr("{count} more rows have the same finding.", count=count - _FINDINGS_PER_CODE))
        return self._listed
