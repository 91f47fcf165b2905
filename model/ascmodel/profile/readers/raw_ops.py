"""perf-breakdown's `raw_ops.json`, with its `_details` and `.compact` forms."""

from pathlib import Path
from typing import Any

import polars as pl

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.profile.json_files import read_json
from ascmodel.profile.readers.cells import MAX_ROWS, TIMES, typed
from ascmodel.profile.readers.log import FileFindings

_KEYS = {
    "name": ("original_name", "name", "normalized_name"),
    "type": ("type", "task_type"),
    "core": ("accelerator_core",),
    "stream": ("stream_id",),
    "start": ("start_time_us_raw", "start_time_us"),
    "duration": ("duration_us_raw", "duration_us"),
    "wait": ("wait_time_us",),
    "inputs": ("input_shapes",),
    "outputs": ("output_shapes",),
    "input_types": ("input_data_types",),
    "output_types": ("output_data_types",),
}


def read_raw_ops(path: Path, log: FileFindings) -> pl.DataFrame:
    document = read_json(path, floats_as_text=True)
    entries = document.get("operators")
    if not (isinstance(entries, list) and entries and all(isinstance(entry, dict) for entry in entries)):
        raise InputError(tr("This is not a raw_ops file: it has no list of operators."))
    operators = _unfolded(entries)
    columns = {column: _column(operators, keys) for column, keys in _KEYS.items()}
    cells = pl.DataFrame([cells.alias(name) for name, cells in columns.items() if name not in TIMES or cells.count()])
    if "duration" not in cells:
        log.note("no-times", tr("This file holds no times, so only coverage can be shown."))
    step = document.get("step_id")
    cells = cells.with_columns(step=pl.lit(None if step is None else str(step), pl.String), line=pl.lit(None, pl.Int32))
    return typed(cells, log)


def _unfolded(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    operators: list[dict[str, Any]] = []
    for entry in entries:
        count = entry.get("count") if entry.get("repeat") else 1
        if not isinstance(count, int) or not 0 < count <= MAX_ROWS - len(operators):
            raise InputError(tr("The repeat count of operator {index} cannot be used.", index=len(operators)))
        stated = entry.get("index", entry.get("first_index", len(operators)))
        if str(stated).removesuffix(".0") != str(len(operators)):
            message = tr("Operator {index} is numbered {stated}.", index=len(operators), stated=stated)
            raise InputError(message)
        operators += [entry] * count
    return operators


def _column(operators: list[dict[str, Any]], keys: tuple[str, ...]) -> pl.Series:
    values: list[Any] = [None] * len(operators)
    for key in keys:
        values = [op.get(key) if value is None else value for value, op in zip(values, operators, strict=True)]
    return pl.Series([None if value is None else str(value) for value in values], dtype=pl.String)
