"""The cases that upstream's C++ answered, through the same resolver that the panel and the command use."""

import json

import pytest

from ascmodel.options.engine.causes import CauseKind
from ascmodel.options.engine.registry import Option, Pass, PassRegistry, shipped_registry
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Settings
from tests.conformance.data import CONFORMANCE

DATA = json.loads((CONFORMANCE / "options-cases.json").read_text(encoding="utf-8"))
CHECKERS = {"switch": "|true|false", "digits": "[0-9]+", None: None}
# Upstream logs one message for a blank line and a comment; we name the cause.
LABELS = {"line_blank": "line_without_colon"}


def registry_of(case):
    shipped = shipped_registry()
    forbidden = shipped.forbidden if case["forbidden"] == "upstream" else case["forbidden"]
    if case["registry"] == "upstream":
        return PassRegistry(shipped.options.values(), shipped.passes.values(), forbidden)
    small = DATA["small_registry"]
    options = [
        Option(row["name"], row["min_level"], row["defaults"], checker=CHECKERS[row["checker"]])
        for row in small["options"]
    ]
    passes = [
        Pass(row["name"], "engine", row.get("min_level", "O3"), options=tuple(row.get("bound_options", ())))
        for row in small["passes"]
    ]
    return PassRegistry(options, passes, forbidden)


def asked_fusion_passes():
    setup = DATA["fusion_setup"]
    config = setup["builtin_config"]
    for row in setup["asked"]:
        name = row["name"]
        yield Pass(
            name,
            row["kind"],
            installed=config["Switch"]["GraphFusion"].get(name),
            protected=name in setup["protected"],
            exempt=name in config["ExceptionalPassOfO1Level"],
        )


def logged(tokens):
    by_name = ("forbidden_name", "already_set")
    return [{"text": token.name if token.refusal in by_name else token.text, "why": token.refusal} for token in tokens]


@pytest.mark.parametrize("case", DATA["cases"], ids=lambda case: case["id"])
def test_agrees_with_the_engine(case):
    settings = Settings(
        options=case["options"],
        session_options=case.get("session_options", {}),
        global_options=case.get("global_options", {}),
        fusion_file=case.get("switch_file_text"),
    )
    result = Resolution(settings, case.get("refresh", ()), registry_of(case))
    expected = dict(case["expect"])
    if base := expected.pop("table_base", None):
        expected["table"] = DATA["base_tables"][base] | expected.pop("table_changes")
    asked = {
        name: result.verdict(result.registry.passes.get(name, Pass(name, "engine")))
        for name in expected.get("pass_runs", ())
    }
    rejection = next(iter(result.table.rejections), None)
    refusal = result.file_error and result.file_error.refusal
    answers = {
        "table": result.table.values,
        "error": rejection and {"code": "E10001", "parameter": rejection.parameter, "value": rejection.value},
        "ignored": logged(result.table.ignored),
        "ignored_on_refresh": logged(result.ignored_on_refresh),
        "pass_runs": {name: verdict.runs for name, verdict in asked.items()},
        "pass_unknown": [name for name, verdict in asked.items() if verdict.causes[0].kind is CauseKind.UNREGISTERED],
        "fusion_runs": {known.name: result.verdict(known).runs for known in asked_fusion_passes()},
        "switch_file_error": LABELS.get(refusal, refusal),
    }
    assert {key: answers[key] for key in expected} == expected
    assert result.stops == ("error" in expected or "switch_file_error" in expected)


def test_every_case_is_run():
    assert len(DATA["cases"]) == DATA["count"] == 126
