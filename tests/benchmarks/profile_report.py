"""Time `ascstudio profile report` against the cost of merely reading its CSV.

    python -m tests.benchmarks.profile_report [--cases real 100k]

The floor is a fresh process in which polars reads ten columns as text. Figures are whole-process CPU seconds, the
median of alternating runs. The large cases tile one real training step from the conformance data.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.conformance.data import CONFORMANCE

CAPTURE = CONFORMANCE / "profile" / "captures" / "llm_train_rank2.kernel_details.csv"
CASES = {"real": (1, False), "100k": (39, False), "100k-one-step": (39, True), "1m": (387, False)}
COLUMNS = [
    "Step Id", "Stream ID", "Name", "Type", "Accelerator Core", "Start Time(us)",
    "Duration(us)", "Wait Time(us)", "Input Shapes", "Output Shapes",
]  # fmt: skip
FLOOR = f"import polars, sys; polars.read_csv(sys.argv[1], infer_schema=False, columns={COLUMNS})"


def tile(target, copies, one_step):
    """Repeat the capture's single step, one second apart."""
    with CAPTURE.open(newline="") as source:
        header, *rows = csv.reader(source)
    step, start = header.index("Step Id"), header.index("Start Time(us)")
    times = [row[start].strip().split(".") for row in rows]
    with target.open("w", newline="") as sink:
        writer = csv.writer(sink, lineterminator="\n")
        writer.writerow(header)
        for copy in range(copies):
            for row, (whole, fraction) in zip(rows, times, strict=True):
                row[step] = "0" if one_step else str(copy)
                row[start] = f"{int(whole) + copy * 1_000_000}.{fraction}\t"
                writer.writerow(row)


def measure(*arguments):
    """CPU seconds and peak megabytes of one Python process."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} exited with {os.waitstatus_to_exitcode(status)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    for case in args.cases:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "kernel_details.csv")
            tile(path, *CASES[case])
            report = ("-m", "ascstudio", "profile", "report", path, "--json")
            runs = [(*measure(*report), measure("-c", FLOOR, path)[0]) for _ in range(args.runs)]
        cpu, peak, floor = (statistics.median(column) for column in zip(*runs, strict=True))
        figures = {"cpu_s": cpu, "floor_s": floor, "ratio": cpu / floor, "peak_mb": peak}
        print(json.dumps({"case": case} | {key: round(value, 2) for key, value in figures.items()}))


if __name__ == "__main__":
    main()
