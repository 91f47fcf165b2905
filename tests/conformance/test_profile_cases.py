"""Upstream's answers for 92 cases. Every deliberate difference is listed here with its reason."""

import json
from collections import Counter

import pytest

from ascmodel.profile.analysis import analyse
from ascmodel.profile.capture import read_capture
from ascmodel.profile.checks import check
from ascmodel.profile.config import read_config, read_manifest
from ascmodel.profile.parts.breakdown import Breakdown
from ascmodel.profile.parts.export import for_perf_breakdown
from ascmodel.profile.parts.fitting import fit
from tests.conformance.data import CONFORMANCE

CASES = CONFORMANCE / "profile" / "cases"

NOT_RAISED = {
    "v1_shape_literal": (["shapes.V1"] * 2, "Upstream reports each of the two wrong numbers twice."),
    "v1_shape_not_enriched": (["shapes.V1"] * 3, "Shapes come from the capture, so a config need not be enriched."),
}
UNOWNED = "A kernel with no owner is an error; upstream only counts."
ALSO_RAISED = {
    "v1_C1_gap": ({"coverage.missing"}, UNOWNED),
    "v1_C1_gap_under_5pct": ({"coverage.missing"}, UNOWNED),
    "v1_C1_overcount": ({"coverage.mismatch"}, "The step holds no fourth layer."),
    "v1_L7": ({"coverage.missing"}, UNOWNED),
    "v1_S1": ({"coverage.missing"}, UNOWNED),
    "v1_S7": ({"coverage.missing"}, UNOWNED),
    "v1_S6": ({"coverage.mismatch"}, "The stages that are said to repeat run once."),
    "v1_mode_B": ({"structure.S1"}, "There is no source-only mode: a capture is always at hand."),
    "v1_regression_mode_B": ({"regression.L6"}, "There is no source-only mode."),
    "v1_weak_dangling_index": ({"coverage.dangling", "coverage.missing"}, "An absent index owns nothing."),
    "v1_weak_shifted_layer": ({"coverage.mismatch", "coverage.missing"}, "No other layer matches the template."),
    "v1_weak_shape_swapped": ({"shapes.swapped"}, "Side, order and rank are compared."),
    "v2_weak_C6_escape": ({"coverage.C6"}, "Relatives of the listed kernels cannot be excluded either."),
    "v2_weak_regression_blind": ({"regression.L5", "regression.L6"}, "Structures are compared too."),
}
ALWAYS_ALLOWED = {
    "coverage.unannotated": "Listed kernels with no entry, and their newer relatives, get a warning.",
    "coverage.C0": "A v1 config is expanded and checked, and this says so.",
}
DIAGNOSED_OTHERWISE = {
    # perf-breakdown takes the layers that run between these kernels for idle time.
    "lead_in": ["COMMUNICATION_BOUND"],
    "loss_and_backward": ["CLEAN_SEQUENTIAL"],
    # It calls this UTIL_GOOD, though three quarters of it are communication.
    "optimizer": ["COMMUNICATION_BOUND"],
}


def cases(*patterns):
    return pytest.mark.parametrize("case", [c for p in patterns for c in sorted(CASES.glob(p))], ids=lambda c: c.name)


def expectation(case):
    return json.loads((case / "expected.json").read_text(encoding="utf-8"))


def run_checks(case):
    def optional(name, read):
        return read(case / name) if (case / name).exists() else None

    breakdown = Breakdown(read_capture(case / "raw_ops.json").step(), read_config(case / "analysis_config.json"))
    return check(
        breakdown,
        source_folders=[case],
        baseline=optional("baseline.json", read_config),
        manifest=optional("manifest.json", read_manifest),
        allow_unmapped="--allow-unmapped" in expectation(case).get("options", {}).get("coverage", ()),
    )


def expected_findings(results):
    """Code, severity and place. C5 is an error here, as in upstream's earlier revision."""
    results = results | {"coverage": results.get("coverage_earlier_revision") or results["coverage"]}
    results.pop("coverage_earlier_revision", None)
    for name, result in results.items():
        for issue in result.get("issues", ()):
            code = f"{'templates' if name == 'sublayers' else name}.{issue['id']}"
            yield code, issue["severity"], issue.get("op_index", issue.get("json_path", issue["node_path"]))
        for finding in result.get("findings", ()):
            if not finding["pass"]:
                usual = "warning" if finding["id"] in ("L5", "L6", "L8") else "error"
                yield f"regression.{finding['id']}", finding.get("severity", usual), None


def as_expected(finding):
    code, place = finding.code.partition(".")[2], finding.place
    if code.startswith("regression"):
        return code, finding.severity, None
    if code == "structure.V-schema":
        return code, finding.severity, finding.message.partition(": ")[0]
    return code, finding.severity, place.kernels[0] if code == "shapes.V1" else place.node


@cases("v1_*", "v2_*", "real_*")
def test_findings_and_summary(case):
    expected = expectation(case)
    summary, findings = run_checks(case)
    wanted, found = Counter(expected_findings(expected["results"])), Counter(map(as_expected, findings))
    assert sorted(code for code, *_ in (wanted - found).elements()) == NOT_RAISED.get(case.name, ([],))[0]
    extra = {code for code, severity, place in found - wanted if place or (code, severity, place) not in wanted}
    assert extra - ALWAYS_ALLOWED.keys() == ALSO_RAISED.get(case.name, (set(),))[0]
    if case.name != "v2_C0_legacy":
        assert {f.code[:2] for f in findings if f.code != "v2.coverage.C0"} <= {expected["generation"]}
    coverage = expected["results"]["coverage"]
    upstream = coverage.get("summary") or {
        key: coverage[key] for key in ("total_ops", "accounted_ops", "gap", "gap_pct")
    }
    assert {key: summary[key] for key in upstream} == upstream


@cases("v1_*", "v2_*", "real_*")
def test_an_export_fits_the_schema(case):
    breakdown = Breakdown(read_capture(case / "raw_ops.json").step(), read_config(case / "analysis_config.json"))
    assert fit(for_perf_breakdown(breakdown).config).violations == []


@cases("csv_*")
def test_steps_indices_and_names(case):
    expected = expectation(case)
    step = read_capture(case / "kernel_details.csv").step(expected["options"][1] if expected["options"] else None)
    answers = [result["raw_ops"] for result in expected["results"].values() if "raw_ops" in result]
    assert len(step) > 0, "files that upstream refuses open too"
    for raw in answers:
        assert step.id == raw["step_id"]
        assert step.ops == [op["normalized_name"] for op in raw["operators"]]
        assert step.table["line"].to_list() == [op["org_index"] + 2 for op in raw["operators"]]
        marked = {op["index"]: op["duplicate_of"] for op in raw["operators"] if "duplicate_of" in op}
        assert marked.items() <= step.primaries.items(), "fragments and HCCL twins are marked in addition"


@cases("metrics_*", "real_*")
def test_metrics(case):
    """Repeated layers are summed per instance, where v1 multiplies one and v2 spans from the first to the last."""
    expected = expectation(case)
    analysis = analyse(read_capture(case / "kernel_details.csv"), read_config(case / "analysis_config.json"))
    parts = {part.path: part for part in analysis.figures}
    for node in expected["metrics"]["nodes"]:
        part = parts[node["path"]]
        figures = analysis.figures[part]
        names = {"kernel_sum_ms": "kernel_sum", "total_cost_ms": "total_cost"}
        if len(part.runs) == 1:
            names |= {"wall_ms": "wall", "busy_union_ms": "busy"}
            ours = DIAGNOSED_OTHERWISE.get(part.path) if "llm_train" in case.name else None
            assert [diagnosis.code for diagnosis in figures.diagnoses] == (ours or node["diagnosis"])
            assert ours or all((f["code"], f["severity"]) in figures.diagnoses for f in node.get("findings", ()))
        elif expected["generation"] == "v1":
            continue
        for key, name in names.items():
            slack = 0.001 + 0.00025 * node["kernel_count"] * (name == "busy")
            assert getattr(figures.times, name) / 1e6 == pytest.approx(node[key], abs=slack)


@pytest.mark.parametrize("generation", ["v1", "v2"])
def test_repeated_layers_are_summed_per_instance(generation):
    exact = expectation(CASES / "real_llm_train_v2")["exact_decimal_not_upstream"]
    case = CASES / f"real_llm_train_{generation}"
    analysis = analyse(read_capture(case), read_config(case / "analysis_config.json"))
    times = next(figures.times for part, figures in analysis.figures.items() if part.path == "Block")
    assert times.wall / 1000 == pytest.approx(sum(run["wall_us"] for run in exact["instances"].values()), abs=1e-6)
    assert times.busy / 1000 == pytest.approx(
        sum(run["busy_union_us"] for run in exact["instances"].values()), abs=1e-6
    )
    assert analysis.totals.wall / 1000 == exact["step"]["wall_us"]
