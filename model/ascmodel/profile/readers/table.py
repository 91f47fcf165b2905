"""`kernel_details.csv` and `op_summary*.csv`, read piece by piece so that the work can be watched and cancelled."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ascmodel.errors import InputError
from ascmodel.files import decode
from ascmodel.i18n import tr
from ascmodel.profile.readers.archives import damage_explained
from ascmodel.profile.readers.cells import COUNTERS, MAX_ROWS, MICROSECONDS, NUMBERS, TENSORS, TEXTS, typed
from ascmodel.profile.readers.log import FileFindings
from ascmodel.progress import Progress

MAX_BYTES = 8 * 2**30
_PIECE_BYTES = 16 * 2**20
_HEADER_BYTES = 2**16
_TITLE_LINES = 50
_COLUMNS = {
    "stepid": "step",
    "inferid": "inference",
    "deviceid": "device",
    "name": "name",
    "opname": "name",
    "type": "type",
    "optype": "type",
    "acceleratorcore": "core",
    "tasktype": "core",
    "streamid": "stream",
    "starttimeus": "start",
    "taskstarttimeus": "start",
    "durationus": "duration",
    "taskdurationus": "duration",
    "waittimeus": "wait",
    "taskwaittimeus": "wait",
    "inputshapes": "inputs",
    "outputshapes": "outputs",
    "inputdatatypes": "input_types",
    "outputdatatypes": "output_types",
    "inputformats": "input_formats",
    "outputformats": "output_formats",
    "blockdim": "blocks",
    "blocknum": "blocks",
    "aicoretimeus": "aic_time",
    "aivtimeus": "aiv_time",
    **{counter.replace("_", ""): counter for counter in COUNTERS},
    # Chips with one kind of core name no core.
    **{counter[4:].replace("_", ""): counter for counter in reversed(COUNTERS) if not counter.endswith("time")},
}
_REQUIRED = {"name": "Name", "start": "Start Time(us)", "duration": "Duration(us)"}


class _Header(NamedTuple):
    line: int
    separator: str
    titles: list[str]
    positions: dict[str, int]


def read_table(path: Path, log: FileFindings, progress: Progress, times_only: bool = False) -> pl.DataFrame:
    """The file may be compressed with gzip."""
    size = path.stat().st_size
    _limit_size(size)
    with path.open("rb") as file:

        def tick() -> None:
            progress(min(1.0, file.tell() / max(size, 1)))

        if not file.peek(2).startswith(b"\x1f\x8b"):
            return _read_pieces(file, size, log, tick, times_only)
        import gzip

        with damage_explained():
            return _read_pieces(gzip.GzipFile(fileobj=file), 16 * size, log, tick, times_only)


def _limit_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(tr("The file is larger than the limit of {size} MiB.", size=MAX_BYTES // 2**20))


def _read_pieces(
    stream: BufferedIOBase, size: int, log: FileFindings, tick: Callable[[], object], times_only: bool
) -> pl.DataFrame:
    """`size` is a guess at how many bytes there are."""
    header = _find_header(stream)
    if times_only:
        kept = {column: at for column, at in header.positions.items() if column not in (*NUMBERS, *TENSORS)}
        header = header._replace(positions=kept)
    pieces, line = [], header.line + 1
    # Each piece gets a header of its own: the numbers of the columns, and of one more.
    numbers = header.separator.join(map(str, range(len(header.titles) + 1))).encode()
    for data in _pieces(stream, numbers + b"\n", min(_PIECE_BYTES, size + _HEADER_BYTES)):
        _limit_size(stream.tell())
        cells = _parse(data, header, line)
        line += cells.height
        if line > MAX_ROWS:
            raise InputError(tr("The capture has more than the limit of {count} rows.", count=MAX_ROWS))
        pieces.append(typed(_whole_rows(cells, data, header, log), log, header.separator != ","))
        del data
        tick()
    if not pieces:
        raise InputError(tr("The file has a header but no kernels."))
    return pl.concat(pieces, how="diagonal")


def _pieces(stream: BufferedIOBase, head: bytes, size: int) -> Iterator[bytes]:
    """Whole lines after the head. If the caller lets go of each piece, the next is read into the same memory."""
    buffer = BytesIO(head)
    while True:
        buffer.seek(len(head) + size)
        buffer.write(b"\n")
        if not (count := stream.readinto(buffer.getbuffer()[len(head) : len(head) + size])):
            return
        buffer.seek(len(head) + count)
        buffer.write(stream.readline(_HEADER_BYTES))
        buffer.truncate()
        yield buffer.getvalue()


def _find_header(stream: BufferedIOBase) -> _Header:
    nearest = _Header(1, ",", [], {})
    for line in range(1, _TITLE_LINES + 1):
        try:
            text = decode(stream.readline(_HEADER_BYTES)).rstrip("\r\n")
        except InputError as error:
            raise InputError(error.message, line=line) from error
        if "\r" in text:
            raise InputError(tr("The lines end in a bare carriage return. Save the file with LF or CRLF."), line=line)
        for separator in ",;\t|":
            titles = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            header = _Header(line, separator, titles, _positions(titles))
            if _REQUIRED.keys() <= header.positions.keys():
                return header
            nearest = max(nearest, header, key=lambda candidate: len(candidate.positions))
    missing = ", ".join(title for column, title in _REQUIRED.items() if column not in nearest.positions)
    message = tr("This is not a kernel_details or op_summary table. Missing columns: {columns}.", columns=missing)
    raise InputError(message, line=nearest.line)


def _positions(titles: list[str]) -> dict[str, int]:
    keys = [re.sub(r"[\W_]", "", re.sub("[µμ]", "u", title.lower())) for title in titles]
    return {_COLUMNS[key]: position for position, key in reversed(list(enumerate(keys))) if key in _COLUMNS}


def _parse(data: bytes, header: _Header, first_line: int) -> pl.DataFrame:
    """The wanted columns, plus the last one and one past it, which betray rows of another length."""
    width = len(header.titles)
    positions = {**header.positions, "last": width - 1, "beyond": width}
    # The last column stays text, so that only an empty cell is null there.
    inner = {column: str(position) for column, position in header.positions.items() if position < width - 1}
    texts = {inner[column]: pl.Categorical() for column in inner.keys() & {*TEXTS, *TENSORS}}
    numbers = {inner[column]: pl.Float32() for column in inner.keys() & NUMBERS}
    times = {inner[column]: MICROSECONDS for column in inner.keys() & {"duration", "wait"}}

    optional = [inner[column] for column in inner.keys() & {*NUMBERS, *TENSORS, "stream"}]
    text = pl.String()

    def read(types: Mapping[str, pl.DataType], nulls: dict[str, str] | None) -> pl.DataFrame:
        return pl.read_csv(
            data,
            separator=header.separator,
            columns=sorted(set(positions.values())),
            schema={str(position): types.get(str(position), text) for position in range(width + 1)},
            null_values=nulls,
            truncate_ragged_lines=True,
        )

    try:
        frame = read({**texts, **numbers, **times}, dict.fromkeys(optional, "N/A"))
    except pl.exceptions.PolarsError:
        # Numbers that the profiler did not write may be padded, or have decimal commas.
        try:
            frame = read(texts, None)
        except pl.exceptions.PolarsError as error:
            raise _explain(data, first_line) from error
    line = pl.int_range(first_line, first_line + frame.height, dtype=pl.Int32, eager=True)
    return pl.DataFrame({"line": line, **{column: frame[str(position)] for column, position in positions.items()}})


def _explain(data: bytes, first_line: int) -> InputError:
    try:
        lines = decode(data.partition(b"\n")[2]).split("\n")
    except InputError as error:
        return InputError(error.message, line=first_line + (error.line or 1) - 1)
    unclosed = next((number for number, line in enumerate(lines, first_line) if line.count('"') % 2), None)
    return InputError(tr("A quotation mark is not closed, or stands in the middle of a cell."), line=unclosed)


def _whole_rows(cells: pl.DataFrame, data: bytes, header: _Header, log: FileFindings) -> pl.DataFrame:
    """Leave out empty rows, repeated headers and short rows. A long row keeps its place, as it does perf-breakdown."""
    width = len(header.titles)
    if cells["last"].has_nulls() or cells["name"].has_nulls():
        lines = re.sub(rb'"[^"]*"', b"", data).split(b"\n")[1:]
        if len(lines) < cells.height:
            raise _explain(data, cells["line"][0])
        separator = header.separator.encode()
        cells = cells.with_columns(found=pl.Series([line.count(separator) + 1 for line in lines[: cells.height]]))
        telling = pl.col(list(header.positions.keys() - {*NUMBERS, *TENSORS})).cast(pl.String)
        cells = cells.filter(pl.any_horizontal(telling.str.strip_chars().ne("")).fill_null(False))
        # A header that ends in separators names no further columns.
        needed = max(position for position, title in enumerate(header.titles, 1) if title.strip())
        log.add_rows(
            "short-row",
            cells.filter(pl.col("found") < needed),
            lambda row: tr(
                "This row has {found} of {width} cells, so its values may lie in the wrong columns. "
                "It has no kernel index and is in no total.",
                found=row["found"],
                width=width,
            ),
        )
        cells = cells.filter(pl.col("found") >= needed)
        is_remark = pl.col("name").is_null() & ~pl.col("start").str.contains(r"\d").fill_null(False)
        message = tr("This row has no name and no start time, like a row of totals. It is left out.")
        log.add_rows("not-a-kernel", cells.filter(is_remark), lambda _: message)
        cells = cells.filter(~is_remark)
    if cells["duration"].dtype == pl.String:
        cells = cells.filter(pl.col("duration").ne_missing(header.titles[header.positions["duration"]]))
    if not cells["beyond"].count():
        return cells
    cells = cells.with_columns(garbled=pl.col("beyond").str.strip_chars().ne("").fill_null(False))
    log.add_rows(
        "long-row",
        cells.filter("garbled"),
        lambda _: tr("This row has more cells than the header. Times that need it are withheld."),
    )
    return cells
