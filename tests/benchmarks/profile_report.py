"""Time the profile commands against the cost of merely reading their input, and against msprof-analyze.

    python -m tests.benchmarks.profile_report [--cases real 100k] [--peer path/to/msprof-analyze]

The floor for a CSV is a fresh process in which polars reads ten columns as text. For a database it is one in which
sqlite3 fetches the kernels and their texts. Figures are whole-process CPU seconds, children included, and the median of
alternating runs. `cores_used` is CPU time over elapsed time, and needs an idle machine. The large cases tile real steps
from the conformance data.
"""

import argparse
import csv
import json
import os
import random
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.conformance.data import CONFORMANCE

CAPTURE = CONFORMANCE / "profile" / "captures" / "llm_train_rank2.kernel_details.csv"
CASES = {
    "real": (1, False),
    "100k": (39, False),
    "100k-one-step": (39, True),
    "1m": (387, False),
    "1m-unnumbered": (387, None),
    "1m-one-step": (387, True),
    "100k-irregular": (39, True, True),
    "1m-irregular": (387, True, True),
}
DATABASE_CASES = {"1m-database": 13, "1m-database-one-step": 10_000}
COLUMNS = [
    "Step Id", "Stream ID", "Name", "Type", "Accelerator Core", "Start Time(us)",
    "Duration(us)", "Wait Time(us)", "Input Shapes", "Output Shapes",
]  # fmt: skip
FLOOR = f"import polars, sys; polars.read_csv(sys.argv[1], infer_schema=False, columns={COLUMNS})"
JOBS = CONFORMANCE / "profile" / "jobs"
DATABASE_FLOOR = """import sqlite3, sys
query = sqlite3.connect(sys.argv[1]).execute
texts = dict(query("SELECT id, value FROM STRING_IDS"))
query("SELECT startNs, endNs, deviceId, streamId, name, opType, c.taskType, inputShapes, outputShapes, inputDataTypes "
      "FROM TASK t JOIN COMPUTE_TASK_INFO c ON c.globalTaskId = t.globalTaskId").fetchall()"""


def tile(target, copies, one_step, is_irregular=False):
    """Repeat the capture's single step, one second apart. With None for `one_step`, no step is numbered."""
    with CAPTURE.open(newline="") as source:
        header, *rows = csv.reader(source)
    step, start = header.index("Step Id"), header.index("Start Time(us)")
    rng = random.Random(0)
    times = [row[start].strip().split(".") for row in rows]
    with target.open("w", newline="") as sink:
        writer = csv.writer(sink, lineterminator="\n")
        writer.writerow(header)
        for copy in range(copies):
            for row, (whole, fraction) in zip(rows, times, strict=True):
                row[step] = "" if one_step is None else "0" if one_step else str(copy)
                row[start] = f"{int(whole) + copy * 1_000_000}.{fraction}\t"
                writer.writerows(disturbed(dict(zip(header, row, strict=True)), copy, rng) if is_irregular else [row])


def disturbed(row, copy, rng):
    """Each copy has its own sequence length. One kernel in 500 is missing, and one in 30 runs long on a side stream."""
    for column in ("Input Shapes", "Output Shapes"):
        row[column] = row[column].replace("4096", str(4096 + 8 * copy))
    if row["Stream ID"] != "N/A" and rng.random() < 1 / 30:
        row |= {"Stream ID": rng.choice(["70", "71"]), "Duration(us)": f"{3 * float(row['Duration(us)']):.3f}"}
    return [row.values()] if rng.random() > 1 / 500 else []


def tile_database(target, rows, copies_in_step):
    """Repeat a real database's 191 tasks, with their launches and counters."""
    shutil.copyfile(next(JOBS.glob("cnn_db/rank0*/*/ascend_pytorch*.db")), target)
    shifts = {"startNs": 10**9, "endNs": 10**9, "globalTaskId": 1000, "connectionId": 10**5, "opId": 10}
    copies = rows // 191
    with closing(sqlite3.connect(target)) as database, database:
        database.execute("CREATE TEMP TABLE copies (n)")
        database.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(1, copies)])
        for table in ("TASK", "COMPUTE_TASK_INFO", "COMMUNICATION_OP", "CANN_API", "TASK_PMU_INFO"):
            names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(f"{name} + n * {shifts[name]}" if name in shifts else name for name in names)
            database.execute(f"CREATE TEMP TABLE one AS SELECT * FROM {table}")
            database.execute(f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN one")
            database.execute("DROP TABLE one")
        (start,) = database.execute("SELECT startNs FROM STEP_TIME").fetchone()
        database.execute("DELETE FROM STEP_TIME")
        length = copies_in_step * 10**9
        steps = [
            (id, start + first, start + first + length) for id, first in enumerate(range(0, copies * 10**9, length))
        ]
        database.executemany("INSERT INTO STEP_TIME VALUES (?, ?, ?)", steps)


def measure(*command):
    """CPU seconds, peak megabytes and elapsed seconds of one process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} exited with {os.waitstatus_to_exitcode(status)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10, time.perf_counter() - start


def commands(case, folder, peer):
    """Ours, and the one to set it against."""
    ours = (sys.executable, "-m", "ascstudio", "profile")
    if case in CASES:
        tile(path := folder / "kernel_details.csv", *CASES[case])
        return (*ours, "report", path, "--json"), (sys.executable, "-c", FLOOR, path)
    if case in DATABASE_CASES:
        tile_database(path := folder / "msprof_1.db", 1_000_000, DATABASE_CASES[case])
        return (*ours, "report", path, "--json"), (sys.executable, "-c", DATABASE_FLOOR, path)
    if case == "64-ranks":
        tile(path := folder / "table.csv", *CASES["100k-one-step"])
        for rank in range(64):
            (output := folder / "job" / f"rank_{rank}_ascend_pt" / "ASCEND_PROFILER_OUTPUT").mkdir(parents=True)
            (output / "kernel_details.csv").hardlink_to(path)
        floor = FLOOR.replace("polars.read_csv", "\nfor _ in range(64): polars.read_csv").replace("; \n", "\n")
        return (*ours, "ranks", folder / "job", "--json"), (sys.executable, "-c", floor, path)
    job = shutil.copytree(JOBS / "llm_4ranks", folder / "job", copy_function=shutil.copyfile)
    for path in (job, *job.rglob("*")):
        path.chmod(0o700)
    if case == "advisor":
        rank = job / "rank_2_ascend_pt"
        return (*ours, "report", rank, "--json"), (peer, "advisor", "computation", "-d", rank, "-o", folder, "--force")
    return (*ours, "ranks", job, "--json"), (peer, "cluster", "-d", job, "-o", folder, "--force")


def main():
    alone, with_peer = [*CASES, *DATABASE_CASES, "64-ranks"], ["advisor", "cluster"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", nargs="+", choices=alone + with_peer)
    parser.add_argument("--peer", help="The msprof-analyze program, for the cases advisor and cluster.")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    for case in args.cases or alone + with_peer * bool(args.peer):
        with tempfile.TemporaryDirectory() as folder:
            ours, other = commands(case, Path(folder), args.peer)
            runs = [(*measure(*ours), measure(*other)[0]) for _ in range(args.runs)]
        cpu, peak, elapsed, theirs = (statistics.median(column) for column in zip(*runs, strict=True))
        figures = {"cpu_s": cpu, "elapsed_s": elapsed, "cores_used": cpu / elapsed, "peak_mb": peak}
        if case in with_peer:
            figures |= {"peer_s": theirs, "times_faster": theirs / cpu}
        else:
            figures |= {"floor_s": theirs, "times_floor": cpu / theirs}
        print(json.dumps({"case": case} | {key: round(value, 2) for key, value in figures.items()}), flush=True)


if __name__ == "__main__":
    main()
