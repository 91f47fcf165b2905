"""What every report holds, whatever it is about and however it is shown."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ascmodel.i18n import tr
from ascmodel.profile.advice import Advice
from ascmodel.profile.time_split import TimeSplit
from ascmodel.profile.units import WITHHELD, duration, microseconds

Record = dict[str, Any]
"""The JSON form. Times are microseconds, and null where they are withheld."""


class ReportRow(NamedTuple):
    cells: list[str]
    depth: int = 0
    bar: float | None = None
    """A share to draw beside the name, where the medium can."""
    kernels: Sequence[int] = ()


class ReportTable(NamedTuple):
    title: str
    header: list[str]
    rows: list[ReportRow]
    text_columns: tuple[int, ...] = (0,)
    """The others hold figures."""

    def without_empty_columns(self) -> "ReportTable":
        kept = [at for at in range(len(self.header)) if not self.rows or any(row.cells[at] for row in self.rows)]
        if len(kept) == len(self.header):
            return self
        rows = [row._replace(cells=[row.cells[at] for at in kept]) for row in self.rows]
        texts = tuple(place for place, at in enumerate(kept) if at in self.text_columns)
        return ReportTable(self.title, [self.header[at] for at in kept], rows, texts)


def split_record(split: TimeSplit | None) -> Record:
    if not split:
        return dict.fromkeys(split_record(TimeSplit()))
    return {
        "compute_us": round(split.compute) / 1000,
        "communication_us": round(split.communication) / 1000,
        "overlapped_us": round(split.overlapped) / 1000,
        "exposed_us": round(split.exposed) / 1000,
        "idle_us": round(split.idle) / 1000,
    }


def advice_records(advice: Sequence[Advice]) -> list[Record]:
    return [
        {"code": each.code, "text": each.text, "time_us": microseconds(round(each.time)), "kernels": list(each.kernels)}
        | ({} if each.chain is None else {"chain": each.chain + 1})
        | ({} if each.rank is None else {"rank": each.rank})
        for each in advice
    ]


def split_header() -> list[str]:
    return [tr("Compute"), tr("Comm. exposed"), tr("Comm. overlapped"), tr("Idle")]


def split_cells(split: TimeSplit | None) -> list[str]:
    """A time of zero is left blank, so that the others stand out."""
    if not split:
        return [WITHHELD] * 4
    return [
        duration(time) if round(time) else "" for time in (split.compute, split.exposed, split.overlapped, split.idle)
    ]


def inert(text: str) -> str:
    """A spreadsheet would run some cells as formulas."""
    return f"'{text}" if re.match(r"\s*[=+\-@]|[\t\r]", text) else text
