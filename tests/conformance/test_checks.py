"""Real mistakes are caught, and real graphs raise no false alarm."""

import json

import pytest

import ascmodel
from ascmodel.findings import Severity
from tests.conformance.data import CONFORMANCE

FAULTS = sorted((CONFORMANCE / "faults").iterdir())
GRAPHS = CONFORMANCE / "graphs"

# Each kind was read against the graphs that raise it: the optimiser accepts these mistakes.
REAL_IN_ACCEPTED_GRAPHS = {
    "axis-order": "operands transposed in two different ways meet in one op",
    "concat-sum": "Concat without a dim takes the loop sizes",
    "dtype-mismatch": "a float32 Scalar or tensor beside an operand of another dtype",
    "dtype-unsupported": "mostly comparisons that keep their operand's dtype; upstream's graph check refuses them too",
    "missing-load": "compute wired straight to Data",
    "missing-store": "an Output or Workspace wired straight to compute",
    "out-of-bounds": "a strided or offset Load of a Data that states only the loop shape",
    "output-shape": "an Add that copies the shape of its single-element first input",
    "pin-dtype": "Gather always float32, Select with its condition's dtype",
    "scalar-value": "a Scalar with empty text",
    "shape-mismatch": "Add of repeats 4 and 8",
    "store-overlap": "repeats and strides given in different axis orders",
    "store-shape": "a Store of one row of a tensor with 20",
    "stores-overlap": "two Outputs left at index 0",
    "unconnected-input": "Add with one input",
}


def alarms(path, soc=None):
    document = ascmodel.load(path)
    document.swap("soc", soc)
    return [found for found in document.analysis().findings() if found.severity is not Severity.INFO]


@pytest.mark.parametrize("folder", FAULTS, ids=lambda folder: folder.name)
def test_a_fault_is_found_at_its_node_and_its_mend_is_clean(folder):
    fault = json.loads((folder / "fault.json").read_text())
    for soc in (*fault["socs"], None):
        assert {found.place.node for found in alarms(folder / "graph.pbtxt", soc)} & {
            fault["node"],
            *fault["related_nodes"],
        }
        assert alarms(folder / "fixed.pbtxt", soc) == []


@pytest.mark.parametrize("kind", ["random", "axes", "scheduled"])
def test_sound_graphs_raise_no_alarm(kind):
    paths = sorted(GRAPHS.glob(f"{kind}/*/graph.pbtxt"))
    raised = {(path.parent.name, found.code) for path in paths for found in alarms(path)}
    assert paths and {each for each in raised if each[1] != "repeated-cast"} == set()  # three do cast twice


def test_every_kind_of_error_in_accepted_graphs_is_known_to_be_real():
    verdicts = json.loads((GRAPHS / "verdicts.json").read_text())["graphs"]
    accepted = [
        name for name, by_soc in verdicts.items() if any(by_soc[s]["verdict"] == "accepted" for s in ("v1", "v2"))
    ]
    findings = (found for name in accepted for found in alarms(GRAPHS / name / "graph.pbtxt"))
    assert {found.code for found in findings if found.severity is Severity.ERROR} == REAL_IN_ACCEPTED_GRAPHS.keys()
