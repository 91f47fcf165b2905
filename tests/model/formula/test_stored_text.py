import pytest

from ascmodel import load, loads, save
from ascmodel.formula_view.adopting import stored_formula


@pytest.mark.parametrize("body", ["F.silu(x)", "x.sum(1) / 8", "x.softmax(0).amax(1)"])
def test_a_document_keeps_the_formula_that_it_was_opened_from(tmp_path, body):
    text = f'def f(x: "float32[n, 8]"):\n    return {body}  # why\n'
    save(loads(text), tmp_path / "f.ascg")
    assert stored_formula(load(tmp_path / "f.ascg"), 0).text == text
