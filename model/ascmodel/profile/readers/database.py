"""The SQLite exports of torch_npu and msprof. Times are nanoseconds, and texts are ids into STRING_IDS."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path

import polars as pl

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.profile.columns import filled, indices, numbered
from ascmodel.profile.readers.cells import COUNTERS, MAX_ROWS
from ascmodel.profile.readers.log import FileFindings
from ascmodel.profile.readers.sqlite import Database, opened_database
from ascmodel.progress import Progress

_BATCH_ROWS = 5000
_LATEST_NS = 4 * 10**18
_NAME_IDS = {"name": "name", "type": "opType", "core": "taskType"}
_TENSOR_IDS = {
    "inputs": "inputShapes",
    "outputs": "outputShapes",
    "input_types": "inputDataTypes",
    "output_types": "outputDataTypes",
    "input_formats": "inputFormats",
    "output_formats": "outputFormats",
}
_COUNTER_NAMES = {counter.replace("_time", "_total_time"): counter for counter in COUNTERS}


def _frame(
    database: Database,
    columns: dict[str, str],
    source: str,
    values: Sequence[object] = (),
    tick: Callable[[int], object] = int,
    dtype: type[pl.DataType] = pl.Int64,
) -> pl.DataFrame:
    """Each column is a name and its SQL. All are of one type, and a value of another becomes null."""
    cursor = database.query(f"SELECT {', '.join(columns.values())} FROM {source}", values)
    pieces = [pl.Series(dtype=dtype)]
    while batch := cursor.fetchmany(_BATCH_ROWS):
        pieces.append(pl.Series(list(chain.from_iterable(batch)), dtype=dtype, strict=False))
        tick(len(pieces) * _BATCH_ROWS)
    cells = pl.concat(pieces, rechunk=True)
    firsts = indices(len(cells) // len(columns)) * len(columns)
    return pl.DataFrame({name: cells[firsts + at] for at, name in enumerate(columns)})


def _launch(database: Database, column: str, owner: str) -> str:
    """SQL for a time of the call that launched a task. `_with_launches` is the table to take it from."""
    return f"a.{column}" if "CANN_API" in database.tables and "connectionId" in database.columns(owner) else "NULL"


def _with_launches(database: Database, owner: str) -> str:
    known = _launch(database, "startNs", owner) != "NULL"
    return f"{owner} t" + " LEFT JOIN CANN_API a ON a.connectionId = t.connectionId" * known


def read_database(path: Path, log: FileFindings, progress: Progress) -> pl.DataFrame:
    """Names and times. The rest is read for one step at a time, by `with_details`."""
    with opened_database(path) as database:
        if "StepTraceTime" in database.tables:
            raise InputError(tr("This database holds the profiler's totals but no kernels. Open its folder instead."))
        if "STRING_IDS" not in database.tables or not database.tables & {"COMPUTE_TASK_INFO", "COMMUNICATION_OP"}:
            raise InputError(tr("This database holds no kernels. Bring ascend_pytorch_profiler*.db or msprof*.db."))
        kernels = _kernels(database, progress)
        parts = [
            kernels,
            _collectives(database, has_one_device=kernels is not None and kernels["device"].n_unique() == 1),
        ]
        rows = pl.concat([part for part in parts if part is not None], how="diagonal")
        rows = rows.with_columns(pl.lit(None, pl.Int64).alias(c) for c in ("core", "stream", "task") if c not in rows)
        rows = _with_texts(database, rows.sort("start", maintain_order=True, nulls_last=True), _NAME_IDS)
        rows = rows.with_columns(step=_steps(database, rows))
    start, end = pl.col("start"), pl.col("end")
    is_timed = (start.is_between(0, _LATEST_NS) & end.is_between(start, _LATEST_NS)).fill_null(False)
    rows = rows.with_columns(line=pl.lit(None, pl.Int32))
    log.add_rows("bad-number", rows.filter(~is_timed), _untimed)
    return rows.with_columns(
        pl.col("device", "stream").cast(pl.String).cast(pl.Categorical),
        core=pl.when("is_collective").then(pl.lit("COMMUNICATION", pl.Categorical)).otherwise("core"),
        start=pl.when(is_timed).then(start),
        duration=pl.when(is_timed).then(end - start),
        wait=(start - end.shift().over(pl.col("device").fill_null(strategy="min"))).clip(0).fill_null(0),
    ).drop("end", "connection", "issued", "is_collective")


def _untimed(row: dict[str, object]) -> str:
    return tr("{name} has no usable start and end. Times that need them are withheld.", name=row["name"])


def _common_columns(database: Database, table: str) -> dict[str, str]:
    present = database.columns(table)
    return {
        "start": "t.startNs",
        "end": "t.endNs",
        "device": "t.deviceId" if "deviceId" in present else "NULL",
        "connection": "t.connectionId" if "connectionId" in present else "NULL",
        "issued": _launch(database, "startNs", table) if "STEP_TIME" in database.tables else "NULL",
    }


def _kernels(database: Database, progress: Progress) -> pl.DataFrame | None:
    if not {"TASK", "COMPUTE_TASK_INFO"} <= database.tables:
        return None
    (count,) = database.query("SELECT count(*) FROM COMPUTE_TASK_INFO").fetchone()

    def tick(done: int) -> None:
        if max(count, done - 2 * _BATCH_ROWS) > MAX_ROWS:
            raise InputError(tr("The capture has more than the limit of {count} rows.", count=MAX_ROWS))
        progress(min(1.0, done / max(count, 1)))

    tick(0)
    present = database.columns("COMPUTE_TASK_INFO")
    columns = _common_columns(database, "TASK") | {"stream": "t.streamId", "task": "t.globalTaskId"}
    columns |= {name: f"c.{column}" if column in present else "NULL" for name, column in _NAME_IDS.items()}
    source = f"{_with_launches(database, 'TASK')} JOIN COMPUTE_TASK_INFO c ON c.globalTaskId = t.globalTaskId"
    return _frame(database, columns, source, tick=tick).with_columns(is_collective=False)


def _collectives(database: Database, has_one_device: bool) -> pl.DataFrame | None:
    if not (present := database.columns("COMMUNICATION_OP")):
        return None
    columns = _common_columns(database, "COMMUNICATION_OP")
    columns |= {"name": "t.opName", "type": "t.opType" if "opType" in present else "NULL"}
    rows = _frame(database, columns, f"{_with_launches(database, 'COMMUNICATION_OP')} LIMIT {MAX_ROWS}")
    if not has_one_device and "deviceId" not in present and {"connectionId", "deviceId"} <= database.columns("TASK"):
        # Older exports name the device only for the tasks that carry a collective out.
        source = "TASK WHERE connectionId IN (SELECT connectionId FROM COMMUNICATION_OP) GROUP BY connectionId"
        devices = _frame(database, {"connection": "connectionId", "device": "deviceId"}, source)
        rows = rows.drop("device").join(devices, on="connection", how="left", maintain_order="left")
    return rows.with_columns(is_collective=True)


def _with_texts(database: Database, rows: pl.DataFrame, columns: Iterable[str]) -> pl.DataFrame:
    texts = dict(database.query("SELECT id, CAST(value AS TEXT) FROM STRING_IDS"))

    def spelled(ids: pl.Series) -> pl.Series:
        firsts, numbers = numbered(ids)
        return pl.Series(ids.name, list(map(texts.get, ids.gather(firsts))), pl.Categorical).gather(numbers)

    return rows.with_columns(spelled(rows[column]) for column in columns)


def _steps(database: Database, rows: pl.DataFrame) -> pl.Series:
    """A step is a range of the host's time. The device lags behind, so a kernel goes by when it was asked for."""
    columns = {"id": "id", "start": "startNs", "end": "endNs"}
    steps = _frame(database, columns, "STEP_TIME ORDER BY startNs") if "STEP_TIME" in database.tables else None
    if steps is None or (steps := steps.drop_nulls()).is_empty():
        return pl.repeat(None, rows.height, dtype=pl.Categorical, eager=True)
    asked, is_late = rows["issued"].fill_null(rows["start"]), None
    needs_operators = steps.height > 1 or (asked > steps["end"][-1]).any()
    if needs_operators and {"PYTORCH_API", "CONNECTION_IDS"} <= database.tables:
        # The launch call itself waits in a queue behind its PyTorch operator.
        columns = {"connection": "c.connectionId", "called": "CAST(p.startNs AS INTEGER)"}
        calls = _frame(database, columns, "CONNECTION_IDS c JOIN PYTORCH_API p ON p.connectionId = c.id")
        calls = calls.group_by("connection").min()
        called = rows.select("connection").join(calls, on="connection", how="left", maintain_order="left")["called"]
        asked, is_late = called.fill_null(asked), (called > steps["end"][-1]).fill_null(False)
    ids = pl.concat([pl.Series("id", [None], pl.String), steps["id"].cast(pl.String)]).cast(pl.Categorical)
    found = ids.gather(steps["start"].search_sorted(asked.fill_null(_LATEST_NS), side="right"))
    return found if is_late is None else found.set(is_late, None)


def with_details(path: Path, rows: pl.DataFrame) -> pl.DataFrame:
    """One step's rows, with the end of each launch call and what else they lack: shapes, data types and counters."""
    window = rows["start"].min(), rows["start"].max()
    with opened_database(path) as database:
        found = []
        for table in sorted({"TASK", "COMMUNICATION_OP"} & database.tables):
            columns = {"start": "t.startNs", "duration": "t.endNs - t.startNs"}
            columns |= {"launched": _launch(database, "endNs", table)}
            columns |= {"task": "t.globalTaskId" if table == "TASK" else "NULL"}
            source = f"{_with_launches(database, table)} WHERE t.startNs BETWEEN ? AND ?"
            found.append(_frame(database, columns, source, window))
        if not found:
            return rows.drop("task", strict=False)
        tasks = pl.concat(found).unique(["start", "duration"], keep="first")
        # A table's rows have no task id, but their times are exact.
        tasks = tasks.drop("task") if "task" in rows else tasks
        rows = rows.join(tasks, on=["start", "duration"], how="left", maintain_order="left")
        if "inputs" not in rows and {"COMPUTE_TASK_INFO", "STRING_IDS"} <= database.tables:
            rows = _with_tensors(database, rows)
        if {"TASK_PMU_INFO", "STRING_IDS"} <= database.tables and not set(COUNTERS) & set(rows.columns):
            rows = _with_counters(database, rows)
    return rows.drop("task")


def _with_tensors(database: Database, rows: pl.DataFrame) -> pl.DataFrame:
    present = database.columns("COMPUTE_TASK_INFO")
    stated = {"task": "globalTaskId", **_TENSOR_IDS, "blocks": "blockNum" if "blockNum" in present else "blockDim"}
    columns = {name: column if column in present else "NULL" for name, column in stated.items()}
    source = "COMPUTE_TASK_INFO WHERE globalTaskId BETWEEN ? AND ?"
    tasks = _frame(database, columns, source, [rows["task"].min(), rows["task"].max()]).unique("task")
    tasks = _with_texts(database, tasks, _TENSOR_IDS).with_columns(pl.col("blocks").cast(pl.Float32))
    return rows.join(tasks, on="task", how="left", maintain_order="left")


def _with_counters(database: Database, rows: pl.DataFrame) -> pl.DataFrame:
    marks = ", ".join("?" * len(_COUNTER_NAMES))
    names = dict(database.query(f"SELECT id, value FROM STRING_IDS WHERE value IN ({marks})", list(_COUNTER_NAMES)))
    source = f"TASK_PMU_INFO WHERE globalTaskId BETWEEN ? AND ? AND name IN ({', '.join('?' * len(names))})"
    columns = {"task": "globalTaskId", "name": "name", "value": "CAST(value AS REAL)"}
    counters = _frame(database, columns, source, [rows["task"].min(), rows["task"].max(), *names], dtype=pl.Float64)
    tasks, ids, values = counters
    known = rows["task"].unique().drop_nulls().sort()
    places, own = known.search_sorted(tasks := tasks.cast(pl.Int64)), known.search_sorted(rows["task"])
    is_known = tasks.is_in(known.implode())
    for id, name in names.items():
        if (is_own := is_known & (ids == id)).any():
            counter = _COUNTER_NAMES[name]
            found = (values.filter(is_own) / (1000 if counter.endswith("time") else 1)).cast(pl.Float32)
            column = filled(None, len(known) + 1, pl.Float32).scatter(places.filter(is_own), found)
            rows = rows.with_columns(column[own.set(rows["task"].is_null(), None)].alias(counter))
    return rows
