"""Real profiler files, against totals worked out with the standard library's CSV reader and decimals."""

import csv
from decimal import Decimal

import pytest

from ascmodel.profile.analysis import analyse
from ascmodel.profile.capture import read_capture
from ascmodel.profile.checks import check
from tests.conformance.data import CONFORMANCE

CAPTURES = CONFORMANCE / "profile" / "captures"
FINDINGS = {
    "short_row": [("short-row", 17)],
    "quoted_time": [("reordered", None)],
    "mixed_header": [("short-row", 17)],
    "spreadsheet_saved": [("rounded-starts", 2)],
}


def intervals(path, step):
    with path.open(newline="") as stream:
        rows = [row for row in csv.DictReader(stream) if None not in row.values() and row.get("Step Id", step) == step]
    start, duration = (next(key for key in rows[0] if key.endswith(end)) for end in ("Start Time(us)", "Duration(us)"))
    return sorted((round(Decimal(row[start]) * 1000), round(Decimal(row[duration]) * 1000)) for row in rows)


@pytest.mark.parametrize("path", sorted(CAPTURES.glob("*.csv")), ids=lambda path: path.stem)
def test_totals_and_detection(path):
    name, capture = path.name.partition(".")[0], read_capture(path)
    assert [(f.code.removeprefix("capture."), f.place.line) for f in capture.findings] == FINDINGS.get(name, [])
    analysis = analyse(capture)
    rows = intervals(path, analysis.step.id)
    busy, reached = 0, rows[0][0]
    for start, duration in rows:
        busy += max(0, start + duration - max(start, reached))
        reached = max(reached, start + duration)
    timing = (None, None) if name == "spreadsheet_saved" else (reached - rows[0][0], busy)
    assert analysis.totals[:4] == (len(rows), *timing, sum(duration for _, duration in rows))
    summary = check(analysis.breakdown).summary
    assert (summary["missing"], summary["duplicate"], summary["exact_coverage_pct"]) == (0, 0, 100)


@pytest.mark.parametrize(
    ("name", "layers"),
    [
        ("llm_train_rank2", [(6, [31] * 28), (508, [36] * 28)]),
        ("train_2023", [(32, [35] * 2)]),
        ("mlp_5steps", [(0, [2] * 3)]),
    ],
)
def test_layers(name, layers):
    roots = analyse(read_capture(CAPTURES / f"{name}.kernel_details.csv")).breakdown.roots
    assert [(root.runs[0][0], list(map(len, root.runs))) for root in roots if root.section == "layer"] == layers
