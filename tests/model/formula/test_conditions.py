"""At any size, a formula's graph gives NumPy's values or refuses to run."""

import itertools

import numpy as np
import pytest

from ascmodel import InputError, Severity, load, loads, save
from ascmodel.document.edits.axes import substitute_symbol
from ascmodel.execution.program import program_of
from ascmodel.execution.run import run
from ascmodel.formula_view.writer import write_formula
from ascmodel.symbols import parse
from tests.model.formula.printing import assert_prints_right, assert_same, executed
from tests.model.formula.test_reading import function

HALVES = function("d = x.shape[1]; x[:, : d // 2] * x[:, d // 2 :]", 'x: "float32[b, d]"')


@pytest.mark.parametrize(
    "body",
    [
        "x[:, : d // 2] * x[:, d // 2 :]",
        "x[:, ::2] + x[:, 1::2]",
        "x.reshape(b, -1, 2).sum(-1)",
        "x.reshape(-1, 4).sum(0)",
        "np.split(x, 3, 1)[1]",
        "np.array_split(x, 3, 1)[2]",
        "x[0, 3] + x[-1, -4]",
        "x[:, -(d // 4) :]",
        "x[:, d - 3 :]",
        "x[1:, d - b :]",
        "x[1:, b - d :]",
        "x[:, 2:5].sum(1) + x[:, -3:][:, 0]",
        "x[0][np.arange(3) * 2]",
        "np.roll(x, 3, 1)",
        "np.concatenate([x, x[:, 3:]], 1)",
        "np.pad(x[:, :-2], ((0, 0), (0, 2)))",
        "y = x * 2; y[:, 2:4] = 0; y",
        "y = x * 2; y[:, ::2] = x[:, 1::2]; y",
        "x[:, : d // 2] @ x[:, d // 2 :].T",
    ],
)
def test_right_or_refused_at_every_small_size(body):
    text = function(f"b, d = x.shape; {body}", 'x: "float32[b, d]"')
    document, ran = loads(text), 0
    for b, d in itertools.product((1, 3), (1, 2, 3, 4, 5, 6, 7, 12)):
        x = np.arange(1, b * d + 1, dtype=np.float32)
        try:
            result = run(document, {"b": b, "d": d}, {"in0": x})
        except InputError:
            continue
        if result.is_complete:
            assert_same(executed(text, {"b": b, "d": d}, [x])[0], list(result.outputs.values()), 1e-5)
            ran += 1
    assert ran


def test_a_condition_is_shown_saved_and_printed(tmp_path):
    save(loads(HALVES), tmp_path / "halves.ascg")
    document = load(tmp_path / "halves.ascg")
    assert [found.severity for found in document.findings() if found.code == "size-condition"] == [Severity.INFO]
    for each in (document, loads(write_formula(document).text)):
        with pytest.raises(InputError, match=r"needs mod\(d, 2\) == 0.*\(d=7\)"):
            run(each, {"b": 2, "d": 7})


@pytest.mark.parametrize(("size", "severities"), [("7", [Severity.ERROR]), ("8", []), ("2*h", [])])
def test_a_condition_follows_its_symbol(size, severities):
    document = loads(HALVES)
    document.apply(substitute_symbol(document.analysis(), "d", parse(size)))
    assert [found.severity for found in document.findings() if found.code == "size-condition"] == severities


def test_sizes_that_are_proved_need_no_condition():
    assert not program_of(loads(HALVES.replace("[b, d]", "[b, 2*h]"))).conditions


def test_an_assert_lets_two_sizes_match():
    text = function("assert x.shape[0] == y.shape[0]; x + y", 'x: "float32[a]", y: "float32[b]"')
    assert run(loads(text), {"a": 3, "b": 3}).is_complete
    with pytest.raises(InputError, match="a == b"):
        run(loads(text), {"a": 3, "b": 4})


def test_rows_that_overlap_are_stored_in_order():
    text = function(
        "y = np.zeros((8,), np.float32); y[2 * np.arange(3)[:, None] + np.arange(4)] = x; y", 'x: "float32[3, 4]"'
    )
    assert_prints_right(text, run(loads(text), {}))
