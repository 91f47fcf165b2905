"""Edits to the kernels that inductor writes keep their meaning."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from ascmodel import Severity, load, loads
from ascmodel.document.edits.precision import set_precision
from ascmodel.document.fixing import fix_all
from ascmodel.document.forms.node_fields import NodeForm
from ascmodel.document.sizes.assigning import assign
from ascmodel.document.sizes.new_axis import add_axis
from ascmodel.errors import Refusal
from ascmodel.execution.run import run
from ascmodel.formats.dispatch import dumps
from ascmodel.ir.document_edit import widened
from ascmodel.ir.dtypes import BFLOAT16, FLOAT32
from tests.conformance.data import CONFORMANCE
from tests.conformance.programs import CASES, INDUCTOR, sample

REPORTS = CONFORMANCE / "reports"


def script(case):
    return load(INDUCTOR / case / "asc_graph.py")


def exported(document):
    return loads(dumps(document, ".py")[0])


def sizes_of(document):
    return [axis.size.integer for axis in document.graphs[0].header.axes]


def alarms(document):
    """About meaning, and not about what one SoC can compile."""
    found = (found for index in range(len(document.graphs)) for found in document.analysis(index).findings())
    return [each.code for each in found if each.severity is not Severity.INFO and "unsupported" not in each.code]


def assert_computes(document, case, sizes, symbols=None, tolerance=1e-4):
    inputs, expected = sample(case, sizes)
    result = run(document, symbols, inputs)
    assert result.is_complete, (case, [found.message for found in result.findings])
    tolerance = 2e-2 if "16" in case or "slices" in case else tolerance
    for computed, wanted in zip(result.outputs.values(), expected, strict=True):
        np.testing.assert_allclose(computed.astype(float), wanted, tolerance, tolerance, err_msg=f"{case} at {sizes}")


def test_every_axis_follows_or_is_refused():
    followed, refused = [], []
    for case in CASES:
        graphs = script(case).graphs
        for graph, axis in ((each, axis) for each in graphs for axis in each.header.axes):
            for size in (2 * axis.size.integer, axis.size.integer + 3):
                document = script(case)
                try:
                    caused = assign(document, f"{graph.name}.{axis.name}={size}")
                except Refusal:
                    caused = None
                if caused is None or any(found.severity is Severity.ERROR for found in caused):
                    refused.append((case, graph.name, axis.name, size))
                    continue
                assert document.graphs[graphs.index(graph)].header.size(axis.id).integer == size
                assert_computes(exported(document), case, sizes_of(document))
                followed.append(case)
    assert len(followed) > 0.95 * (len(followed) + len(refused)), refused


@pytest.mark.parametrize("case", [case for case in CASES if "drop_rem" not in case and "slice_assign" not in case])
def test_an_axis_goes_through_size_1_and_a_symbol_and_comes_back(case):
    for position, axis in enumerate(script(case).graphs[0].header.axes):
        document, sizes = script(case), sizes_of(script(case))
        answer = ":keep" if "permute_contiguous" in case else ""  # it halves its values, and has an axis of 2
        assign(document, f"{axis.name}=1{answer}", f"{axis.name}=11", f"{axis.name}=n")
        sizes[position] = 6
        assert not alarms(document)
        assert document.graphs[0].header.samples == {"n": 11}
        assert_computes(exported(document), case, sizes, {"n": 6})


@pytest.mark.parametrize("outermost", [True, False])
@pytest.mark.parametrize("case", CASES)
def test_each_element_of_a_new_axis_computes_what_the_kernel_did(case, outermost):
    before, document = script(case), script(case)
    document.change(add_axis(document, 0, outermost=outermost))
    assert not alarms(document)
    whole = run(exported(document), {"s0": 2})
    sizes = {name: len(values) for name, values in run(before).inputs.items()}

    def element(values, size, which):
        if len(values) == size:
            return values
        step = len(values) - size
        return values[which * step :][:size] if outermost else values[which::2]

    for which in (0, 1):
        part = run(before, None, {name: element(whole.inputs[name], size, which) for name, size in sizes.items()})
        for name, values in part.outputs.items():
            assert len(whole.outputs[name]) > len(values)
            np.testing.assert_allclose(
                element(whole.outputs[name], len(values), which).astype(float), values.astype(float), 1e-3, 1e-5
            )


@pytest.mark.parametrize(
    ("name", "less", "count"), [("exact", 0, 14), ("six_decimals", 0, 14), ("unbiased", 1, 14), ("avgpool", 0, 98)]
)
def test_a_divisor_follows_and_an_unedited_file_stays_as_it_is(name, less, count):
    path = REPORTS / "resize-keeps-divisor" / f"{name}.pbtxt"
    document = load(path)
    assert dumps(document, ".pbtxt")[0] == path.read_text()
    assert assign(document, "z1=14") == []
    result = run(loads(dumps(document, ".pbtxt")[0]))
    np.testing.assert_allclose(
        result.outputs["out0"], result.inputs["in0"].reshape(4, count).sum(1) / (count - less), 1e-5
    )


@pytest.mark.parametrize(("name", "code"), [("sm1", "extent"), ("sm2", "layout"), ("sm3", "dtype"), ("sm4", "extent")])
def test_graphs_that_do_not_fit_each_other_are_found(name, code):
    findings = load(REPORTS / "between-inner-graphs" / f"{name}.ascg").graph_findings()
    assert f"buffer-{code}" in [found.code for found in findings if found.severity is Severity.ERROR]


def test_no_script_has_findings_between_its_graphs():
    for path in INDUCTOR.glob("*/*/asc_graph.py"):
        assert not [found for found in load(path).graph_findings() if found.code.startswith(("buffer-", "wrapper-"))], (
            path
        )


def test_a_round_trip_and_a_repeated_cast_are_found_and_fixed():
    document = load(REPORTS / "cast-round-trip" / "lnbf.ascg")
    assert sorted(alarms(document)) == ["cast-round-trip", "repeated-cast"]
    document.change(fix_all(document).edit)
    nodes = document.graphs[0].nodes
    assert [nodes[node.inputs[0].node].op for node in nodes.values() if node.op == "Cast"] == ["Load"] * 3


def test_what_a_paste_onto_other_axes_left_is_found():
    found = Counter(alarms(load(REPORTS / "pasted-axes" / "paste2.ascg")))
    assert found == {"loops-mismatch": 7, "does-nothing": 2, "wrapper-ports": 1}


@pytest.mark.parametrize("case", [case for case in CASES if "int" not in case and "floor" not in case])
def test_bfloat16_in_and_out_computes_the_program(case):
    document = script(case)
    document.change(set_precision(document, 0, BFLOAT16, FLOAT32))
    assert not alarms(document)
    assert_computes(exported(document), case, sizes_of(document), tolerance=2**-7)


@pytest.mark.parametrize("steps", [["0"], ["0,1", "0"], ["", "0"]])
def test_the_reductions_of_a_layer_norm_take_their_kernel_along(steps):
    document = script("multigraph/layer_norm_static")
    for index, text in product((0, 2), steps):
        (key,) = (key for key, node in document.graphs[index].nodes.items() if node.op == "Sum")
        fields = NodeForm(document.analysis(index), key, document).main_fields()
        document.change(widened(next(each for each in fields if each.label == "Reduce over").write(text), index))
    assert not alarms(document)
    result = run(exported(document))
    x, gamma, beta = result.inputs["in0"].reshape(15, 8), result.inputs["in1"], result.inputs["in2"]
    wanted = (x - x.mean(0)) / np.sqrt(x.var(0) + 1e-5) * gamma + beta
    np.testing.assert_allclose(result.outputs["out0"], wanted.ravel(), 1e-4, 1e-5)
