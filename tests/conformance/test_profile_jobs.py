"""Whole profiler outputs against the profiler's own figures, and the reported cases against their right results."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from ascstudio.cli import main
from tests.conformance.data import CONFORMANCE

JOBS, REPORTS = CONFORMANCE / "profile" / "jobs", CONFORMANCE / "reports"
KEYS = {
    "compute_us": "computing",
    "communication_us": "communication",
    "overlapped_us": "overlapped",
    "idle_us": "free",
}
WITH_KERNELS = sorted({*JOBS.glob("*/*/*/kernel_details.csv"), *JOBS.glob("*/*/*/ascend_pytorch*.db")})


def run(*arguments):
    return json.loads(CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False).stdout)


def stated(folder):
    if (path := folder / "step_trace_time.csv").exists():
        (row,) = csv.DictReader(path.read_text().lower().splitlines())
        yield {key: float(row[column]) for key, column in KEYS.items()}
    if (path := folder / "analysis.db").exists():
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            row = database.execute(f"SELECT {', '.join(KEYS.values())} FROM StepTraceTime").fetchone()
        yield dict(zip(KEYS, row, strict=True))


@pytest.mark.parametrize("path", WITH_KERNELS, ids=lambda path: "/".join(path.parts[-4:-2]))
def test_the_split_from_the_kernels_alone_is_the_profilers(path, tmp_path):
    shutil.copy(path, tmp_path)
    report, (rank,) = run("profile", "report", tmp_path), run("profile", "ranks", tmp_path)["ranks"]
    answers = list(stated(path.parent))
    assert answers
    for expected in answers:
        for ours in (report, rank):
            assert {key: ours[key] for key in KEYS} == pytest.approx(expected, abs=0.2)
    assert sum(node["share"] for node in report["nodes"] if node["depth"] == 1) == pytest.approx(1)


def test_the_slow_stage_of_the_language_model():
    job = run("profile", "ranks", JOBS / "llm_4ranks")
    assert [round(rank["compute_us"] / 1000) for rank in job["ranks"]] == [231, 231, 400, 401]
    assert (job["slow_stage"], job["slow_ranks"], job["advice"][0]["code"]) == (1, [2, 3], "slow-stage")
    wait = next(wait for wait in job["collectives"] if wait["name"] == "hcom_allReduce__170_1_1")
    assert (wait["last_rank"], round(wait["wait_us"] / 1000, 1)) == (0, 86.4)


def test_its_chains_and_its_chip():
    report = run("profile", "report", JOBS / "llm_4ranks")
    loss, rotary = report["chains"][:2]
    assert (report["rank"], loss["kernel_count"], round(loss["kernel_sum_us"] / 1000, 1)) == (2, 16, 99.8)
    assert (rotary["types"], rotary["instances"]) == (["Cos", "Mul", "Cast", "Sin", "Mul", "Cast"], 56)
    assert report["chip"] == {"cores": 20, "megahertz": 1650, "inferred": True}


@pytest.fixture
def case(monkeypatch):
    def result(name):
        monkeypatch.chdir(REPORTS / name)
        report = run(*json.loads((REPORTS / name / "case.json").read_text())["command"])
        report["codes"] = [finding["code"] for finding in report["findings"]]
        return report | {node["path"]: node for node in report.get("nodes", ())}

    return result


def test_interleaved_parts(case):
    report = case("interleaved-parts")
    compute = report["moe_layer/moe/compute"]
    assert (compute["time_us"], compute["bubble_us"], compute["diagnoses"]) == (18, 0, ["CLEAN_SEQUENTIAL"])
    assert report["moe_layer/moe/routing"]["time_us"] == 1539


def test_what_is_read(case):
    report = case("two-devices")
    assert (report["kernel_count"], report["kernel_sum_us"], report["codes"]) == (
        35,
        174.32,
        ["capture.several-devices"],
    )
    report = case("infer-id-column")
    assert (report["steps"], report["kernel_count"], report["kernel_sum_us"]) == (["1", "2", "3"], 28, 334)
    assert case("aicpu-collective")["kernel_sum_us"] == 1100
    report = case("sorted-capture")
    assert report["codes"] == ["capture.reordered"]
    assert report["nodes"] == run("profile", "report", "original.csv", "-c", "config.json")["nodes"]
    report = case("tokens-in-one-step")
    assert (report["before"]["time_us"], report["after"]["time_us"]) == (394, 334) and "faster" in report["verdict"]


def test_layers(case):
    report = case("hybrid-layers")
    assert sorted(layer["kernel_count"] for layer in report["layers"]) == [11] * 3 + [15] * 9
    assert sum(node["time_us"] for node in report["nodes"] if node["name"] == "mlp") == 792
    report = case("compiled-model-layers")
    assert [(layer["kernel_count"], layer["compute_us"]) for layer in report["layers"]] == [(13, 126)] * 4
    assert (report["head"]["time_us"], report["hoisted"]["kernel_count"], report["dense_layer"]["outliers"]) == (
        92,
        12,
        [],
    )
    report = case("cut-off-layer")
    assert [layer["kernel_count"] for layer in report["layers"]] == [13] * 4
    assert (report["cut_off_layer"]["kernel_count"], report["codes"]) == (9, ["capture.cut-off"])
    report = case("repeat-with-extra-kernel")
    assert report["summary"]["missing_sample"] == [15] and "v1.coverage.mismatch" not in report["codes"]
