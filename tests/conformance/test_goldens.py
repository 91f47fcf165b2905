"""The interpreter against what PyTorch computed for the programs behind the inductor scripts."""

import json

import numpy as np
import pytest

from ascmodel import load
from ascmodel.execution.run import run
from ascmodel.execution.run.golden import read_inputs
from tests.conformance.data import CONFORMANCE

INDUCTOR = CONFORMANCE / "inductor"
CASES = [
    case["case"]
    for case in json.loads((INDUCTOR / "index.json").read_text())["cases"]
    if case["golden"] and case["check"] == "agrees" and case["accepted_on"]
]


def test_all_goldens_are_covered():
    assert len(CASES) == 103


@pytest.mark.parametrize("case", CASES)
def test_matches_pytorch(case):
    folder = INDUCTOR / case
    golden, arrays = json.loads((folder / "golden.json").read_text()), np.load(folder / "golden.npz")
    result = run(load(folder / "asc_graph.py"), golden["sizes"], read_inputs([folder / "golden.npz"]).arrays)
    assert result.is_complete, result.findings
    assert list(result.outputs) == [output["array"] for output in golden["outputs"]]
    for output in golden["outputs"]:
        computed, expected = result.outputs[output["array"]], arrays[output["array"]]
        assert computed.shape == expected.shape
        np.testing.assert_allclose(computed.astype(float), expected.astype(float), output["rtol"], output["atol"])
