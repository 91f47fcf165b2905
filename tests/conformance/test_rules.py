import json
from fractions import Fraction

import pytest

from ascmodel.findings import Severity
from ascmodel.rules import RuleInput, read_rule
from ascmodel.rules.arithmetic import engine_size
from ascmodel.symbols import as_expr, symbol
from tests.conformance.data import CONFORMANCE

CASES = json.loads((CONFORMANCE / "rules-cases.json").read_text())["cases"]


def cases(*classes):
    return pytest.mark.parametrize("case", [c for c in CASES if c["class"] in classes], ids=lambda case: case["id"])


def tensor(given):
    data = tuple(map(as_expr, given["values"])) if "values" in given else None
    return RuleInput(tuple(map(as_expr, given["shape"])), data, given.get("dtype", 9))


def answer(case):
    """Our results in the form of `expect`, and our findings."""
    rule = read_rule(case["rule_text"])
    outcome = rule.run([given and tensor(given) for given in case["inputs"]], case["node_outputs"])

    def padded(values):
        return None if values is None else [*values, *[None] * (case["node_outputs"] - len(values))]

    results = {
        "runtime_shapes": padded(outcome.shapes and [[size.integer for size in dims] for dims in outcome.shapes]),
        "compile_time_shapes": padded(rule.compile_time_shapes and [*map(list, rule.compile_time_shapes)]),
        "dtypes": padded(rule.dtypes),
    }
    return results, rule.findings + outcome.findings


@cases("core", "error")
def test_agrees(case):
    results, findings = answer(case)
    errors = [finding.code for finding in findings if finding.severity is Severity.ERROR]
    for key, expected in case["expect"].items():
        if key == "shape_load_error":
            assert (errors[0], results["runtime_shapes"]) == (expected, None)
        elif key.endswith("_error"):
            assert expected in errors
        else:
            assert results[key] == expected
    if case["class"] == "core":
        negative = any(size < 0 for dims in case["expect"]["runtime_shapes"] for size in dims)
        assert {f.code for f in findings if f.severity is not Severity.INFO} == (
            {"negative_size"} if negative else set()
        )


@cases("quirk")
def test_agrees_or_says_why(case):
    results, findings = answer(case)
    assert results == case["expect"] or any(finding.severity is not Severity.INFO for finding in findings)


@cases("undefined")
def test_undefined_results_are_reported(case):
    assert any(finding.severity is not Severity.INFO for finding in answer(case)[1])


def test_the_engine_figure_in_warnings_is_the_engines():
    differing = 0
    for case in CASES:
        if any(finding.code == "engine_differs" for finding in answer(case)[1]):
            sizes = {"s0": case["inputs"][0]["shape"][0]} if case["inputs"] else {}
            outputs = read_rule(case["rule_text"]).shape.outputs
            assert [[engine_size(dim, sizes) for dim in dims] for dims in outputs] == case["expect"]["runtime_shapes"]
            differing += 1
    assert differing == 6


@cases("core")
def test_symbolic_results_evaluate_to_the_numeric_ones(case):
    if any(given and "values" in given for given in case["inputs"]) or case["id"] == "pow-forms":
        return  # data has no symbols, and a symbolic root no exact value
    sizes = {f"n{size}": size for given in case["inputs"] if given for size in given["shape"]}
    shapes = [given and tuple(symbol(f"n{size}") for size in given["shape"]) for given in case["inputs"]]
    outcome = read_rule(case["rule_text"]).apply(shapes)
    for dims, expected in zip(outcome.shapes, case["expect"]["runtime_shapes"], strict=True):
        assert [size.evaluate(sizes) for size in dims] == [*map(Fraction, expected)]
