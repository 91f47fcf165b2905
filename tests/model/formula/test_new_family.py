"""A family that the formula printer has never heard of."""

import numpy as np
import pytest

from ascmodel import InputError, loads
from ascmodel.formats.ascg import write
from ascmodel.formula_view.writer import write_formula
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.ops.family import KnownFamily, OpSpec
from tests.model.formula.printing import executed


class Silent(KnownFamily):
    key = "silent"


class Scan(KnownFamily):
    key = "scan"

    def formulas(self, context):
        return ("np.cumsum({0}, -1)",)


def with_op(family, monkeypatch):
    name, model = family.key.title(), CATALOGUE["Exp"]
    spec = OpSpec(name, family, inputs=model.inputs, outputs=model.outputs, socs=model.socs)
    monkeypatch.setitem(CATALOGUE, name, spec)
    document = loads('def f(x: "float32[2, 1]", y: "float32[2, 3]"):\n    return np.exp(x + y)')
    return loads(write(document).replace('"Exp"', f'"{name}"'))


def test_it_prints_its_own_formula(monkeypatch):
    text = write_formula(with_op(Scan(), monkeypatch)).text
    results = executed(text, {}, [np.float32([1, 2]), np.zeros(6, np.float32)])[0]
    assert np.ravel(results).tolist() == [1, 2, 3, 2, 4, 6]


def test_without_one_the_formula_is_refused(monkeypatch):
    with pytest.raises(InputError, match="Silent has no spelling in NumPy"):
        write_formula(with_op(Silent(), monkeypatch))
