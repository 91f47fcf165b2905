import json
import random

import pytest

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.rules import RuleInput, op_name_error, parse_tensor, read_rule, write_rule
from ascmodel.symbols import Shape, parse

MATMUL = write_rule([["s0", "s1"], ["s1", "s2"]], [["s0", "s2"]], [1])


def rule_of(inputs, *dims):
    return read_rule(json.dumps({"shape": {"inputs": inputs, "outputs": [dims]}, "dtype": [0]}))


def tried(rule, *inputs):
    outcome = rule.run([parse_tensor(text) for text in inputs])
    return outcome.shapes and str(Shape(outcome.shapes[0])), [finding.code for finding in outcome.findings]


def marked(text):
    return [(finding.code, text[slice(*finding.place.span)]) for finding in read_rule(text).findings]


def test_a_sound_rule():
    rule = read_rule(MATMUL)
    assert (rule.findings, rule.input_count, rule.output_count, rule.dtypes) == ((), 2, 1, (1,))
    assert rule.compile_time_shapes == ((-1, -1),)
    assert rule.apply([Shape(["m", "2*(k + 1)"]).dims, Shape(["2*k + 2", 8]).dims]).shapes == (Shape(["m", 8]).dims,)


@pytest.mark.parametrize(
    ("dim", "given", "shape", "codes"),
    [
        ("Div(s0,s1)*s1", "10,4", "[10]", []),
        ("Div(s0,s1)", "n,4", "[floor(n/4)]", []),
        ("Ceil(Div(s0,s1))", "8*n,4", "[2*n]", []),
        ("Pow(s0,Div(1,2))", "49,1", "[7]", []),
        ("Pow(s0,Div(1,2))", "48,1", "[6]", []),
        ("s0*2", "-1,1", "[2*in0_0]", ["unknown_size"]),
        ("s0-s1", "n,n+1", "[-1]", ["negative_size"]),
        ("s0-s1", "n,m", "[n - m]", []),
        ("Div(s0,s1)", "n,0", None, ["division_by_zero"]),
        ("Mod(s0,s1-s1)", "n,m", None, ["division_by_zero"]),
        ("Pow(9,Pow(9,9))", "1,1", None, ["no_value"]),
        ("Pow(-s0,Div(1,2))", "4,1", None, ["no_value"]),
        ("1e999", "1,1", None, ["no_value"]),
        ("s0", "1,2,3", "[1]", ["wrong_rank"]),
        ("s0+s1", "1", None, ["wrong_rank"]),
        ("s0+s1", "none", None, ["input_missing"]),
    ],
)
def test_sizes(dim, given, shape, codes):
    assert tried(rule_of([["s0", "s1"]], dim), given) == (shape, codes)


@pytest.mark.parametrize(
    ("dim", "given", "both"),
    [
        ("Div(1,s0)*s0", "49", "is 1, but the graph engine gets 0"),
        ("Div(1,s0)*s0", "n", "(s0=49) is 1, but the graph engine gets 0"),
        ("010*s0", "1", "is 10, but the graph engine gets 8"),
        ("65536*65536*s0", "n", "is 4294967296, but the graph engine gets 0"),
    ],
)
def test_both_answers_are_shown_where_the_engine_differs(dim, given, both):
    (finding,) = rule_of([["s0"]], dim).run([parse_tensor(given)]).findings
    assert finding.severity is Severity.WARNING and both in finding.message


def test_only_a_proved_mismatch_is_an_error():
    def findings(*inputs):
        return read_rule(MATMUL).run([*map(parse_tensor, inputs)]).findings

    (wrong,), (doubtful,) = findings("16,32", "99,8"), findings("m,k", "j,8")
    assert (wrong.code, wrong.severity, wrong.place.line) == ("symbol_mismatch", Severity.ERROR, 3)
    assert doubtful.severity is Severity.WARNING and "j=2, k=3" in doubtful.message
    assert tried(rule_of([["s0", "128"]], "s0"), "2,7") == ("[2]", ["constant_mismatch"])


def test_data_symbols():
    rule = rule_of([["s0"], [None, "v0"]], "s0*v0")
    assert tried(rule, "4", "2=9,3") == ("[12]", [])
    assert tried(rule, "4", "2") == (None, ["value_unavailable"])
    assert tried(rule, *rule.sample_inputs) == ("[s0*v0]", [])
    assert rule.apply([Shape([4]).dims, Shape([2]).dims]).shapes == ((parse("4*v0"),),)
    assert rule.apply([Shape([4]).dims, Shape([1]).dims]).findings[0].code == "value_unavailable"


def test_faults_gather_with_their_places():
    text = '{"shape": {"inputs": [["s0", "N"]], "outputs": [["s0 + s9", "Max(s0,1)", "s0**2", "N"]]}, "dtype": [28]}'
    assert marked(text) == [
        ("bad_input_symbol", '"N"'),
        ("unknown_function", "Max"),
        ("undefined_symbol", "s9"),
        ("expression_syntax", "**"),
        ("dtype_out_of_range", "28"),
    ]
    assert marked('{"shape": {"outputs": [["\\u0033/2"]]}, "dtype": [0]}') == [("bad_character", '"\\u0033/2"')]


def test_nan_is_refused_at_its_place():
    assert marked('{"dtype": [NaN]}') == [("json_syntax", "NaN")]


def test_the_halves_load_apart():
    assert read_rule('{"dtype": [1]}').dtypes == (1,)
    assert read_rule('{"dtype": [1]}').apply([]).shapes is None
    assert read_rule('{"shape": {"outputs": [[4]]}}').apply([]).shapes == (Shape([4]).dims,)


def test_fixes_lead_to_a_sound_rule():
    text = '{"shape": {"inputs": [["s0"]], "output": [["ceil((s0-1)/8)", "s0%2"]]}, "Dtype": ["bf16"]}'
    for _ in range(5):
        text = next(finding.fix for finding in read_rule(text).findings if finding.fix).apply(text)
    assert read_rule(text).findings == ()
    assert json.loads(text) == {
        "shape": {"inputs": [["s0"]], "outputs": [["Ceil(Div(s0 - 1, 8))", "Mod(s0, 2)"]]},
        "dtype": [27],
    }


def test_no_fix_is_offered_that_leaves_the_fault():
    assert [finding.fix for finding in rule_of([["s0"]], "max(s0, 1)").findings] == [None]


@pytest.mark.parametrize("dim", ["s0 - 2*s1", "-s0*(s1 - 9)", "s0//2 - (s1 - 3)", "3*s0*s1/2", "s0**2 % s1", "12/s1"])
def test_written_rules_read_back(dim):
    rule = read_rule(write_rule([["s0", None, "s1"], None], [[dim]], [0]))
    assert rule.findings == ()
    assert rule.apply([Shape([10, 1, 4]).dims]).shapes[0][0].integer == parse(dim).evaluate({"s0": 10, "s1": 4})


@pytest.mark.parametrize("text", ["16,n", " [16, n] ", "(16, n)", "16，n", "（16、n）", "16,n,", "16, max(n,n)"])
def test_shapes_as_people_type_them(text):
    assert parse_tensor(text) == RuleInput(Shape([16, "n"]).dims)


def test_other_inputs():
    assert parse_tensor("[]") == parse_tensor("()") == parse_tensor("") == RuleInput(())
    assert parse_tensor("None") is None
    assert parse_tensor("(a + 1)*(b + 1)").shape == (parse("(a + 1)*(b + 1)"),)
    for text in ("1.5", "4,,3", "4x3"):
        with pytest.raises(InputError):
            parse_tensor(text)


def test_op_names():
    assert op_name_error("My_Op2", ["Add"]) is None
    assert "Add" in op_name_error("add", ["Add"])
    assert all(op_name_error(name, []) for name in ("", "2x", "a b", "<b>", "算子"))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[" * 10_000, "json_syntax"),
        (" " * 300_000, "json_syntax"),
        ('{"shape": {"outputs": [["\\ud800"]]}, "dtype": [0]}', "json_syntax"),
        ('{"shape": {"outputs": [[%s]]}, "dtype": [0]}' % ("9" * 5000), "outputs_dim_type"),
        (rule_of([], "(" * 2000 + "1" + ")" * 2000).text, "expression_syntax"),
        (rule_of([], "1+" * 3000 + "1").text, "expression_syntax"),
    ],
    ids=["nested", "long", "surrogate", "digits", "brackets", "formula"],
)
def test_limits(text, code):
    assert [finding.code for finding in read_rule(text).findings] == [code]


def test_damaged_rules_never_raise():
    seed = write_rule([["s0", "v0", 4], None], [["ceil(s0/v0)", "s0**2 - 1"], []], [1, 27])
    pieces = [*'"[]{},:()-*019 sve\\é', "", "null", "0x", "Div(", "Pow(", "NaN"]
    chance = random.Random(3)
    for _ in range(3000):
        text = seed
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 2) :]
        rule = read_rule(text)
        outcome = rule.run([*map(parse_tensor, rule.sample_inputs)])
        findings = rule.findings + outcome.findings
        assert outcome.shapes is not None or any(finding.severity is Severity.ERROR for finding in findings), text
        assert all(0 <= finding.place.span[0] <= finding.place.span[1] <= len(text) for finding in findings)
