import json
import re

import pytest

from ascmodel.errors import InputError
from ascmodel.symbols import Verdict, at_most, compare, is_name, parse, parse_wire
from tests.conformance.data import CONFORMANCE

CUT_SHORT = {"1e3", "1.2.3", "Sqrt(s0)", "Exp(s0)", "s0 s1", "2s0", "s0)", "foo(s0)"}
UNDEFINED = {"1/0", "0/0"}
AS_PEOPLE_TYPE = {
    "s0**2": "(s0 * s0)",
    "s0%2": "Mod(s0, 2)",
    "s0//2": "Floor((Rational(1 , 2) * s0))",
    "max(s0,s1)": "Max(s0, s1)",
    "Max(s0,s1,s2)": "Max(Max(s0, s1), s2)",
}


def load(name):
    return json.loads((CONFORMANCE / "expressions" / name).read_text())


def test_parsing_and_printing():
    for case in load("expressions.json")["parsed"]:
        text, upstream = case["input"], case["parse"]
        if text in AS_PEOPLE_TYPE:
            assert parse(text).wire == AS_PEOPLE_TYPE[text]
        elif text in CUT_SHORT | UNDEFINED or not upstream["valid"]:
            with pytest.raises(InputError):
                parse(text)
        else:
            expr = parse(text)
            assert (expr.wire, sorted(expr.symbols)) == (upstream["str"], sorted(upstream["free_symbols"])), text
            assert expr.valid == (upstream["deserialize_own_str"] != "rejected"), text
            assert parse(expr.text) is expr
        assert parse_wire(text).valid == case["deserialize_accepts"], text
        assert parse_wire(text).wire == text


def test_what_upstream_builds_reads_back():
    for case in load("expressions.json")["built"]:
        upstream = case["result"]
        if upstream["str"] is not None:
            readable = upstream["deserialize_own_str"]
            assert parse_wire(upstream["str"]).valid == (readable != "rejected"), case["cpp"]
            if upstream["type"] == "variable":
                assert is_name(upstream["str"]) == (readable == "equal"), case["cpp"]


def test_comparisons_decide_whatever_upstream_decides():
    for case in load("expressions.json")["pairs"]:
        a, b = parse(case["a"]), parse(case["b"])
        assert (a == b) == case["operator=="], case
        if "." in case["b"]:  # upstream holds 1 and 1.0 to differ
            assert compare(a, b) is Verdict.EQUAL
        elif case["StaticCheckEq"] != "unknown":
            assert compare(a, b) is (Verdict.EQUAL if case["StaticCheckEq"] == "true" else Verdict.DIFFERENT), case
            assert at_most(a, b) is (case["StaticCheckLe"] == "true"), case


def test_order_of_max_and_min():
    for case in load("max_min_order.json"):
        assert parse(case["input"]).wire == case["printed"]


def test_every_expression_in_the_graphs_comes_back():
    field = re.compile(r'^ *(?:size|size_var|align|repeats|(?:vectorized_)?strides|expression): "(.*)"$', re.MULTILINE)
    texts = {text for path in CONFORMANCE.glob("graphs/*/*/graph.pbtxt") for text in field.findall(path.read_text())}
    assert len(texts) > 300
    for text in texts:
        expr = parse_wire(text)
        assert expr.wire == text
        assert parse(expr.text) is expr
    # The product of two symbols that are named 5 and 6.
    assert {text for text in texts if not parse_wire(text).valid} <= {"(5 * 6)", ""}
