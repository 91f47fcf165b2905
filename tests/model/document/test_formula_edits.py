"""Edits to kernels that are written as formulas, against the same formula at the new sizes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ascmodel import loads
from ascmodel.analysis.kernel.links import AxisRef
from ascmodel.document.edits import scheduling
from ascmodel.document.edits.precision import set_precision
from ascmodel.document.sizes.assigning import assign
from ascmodel.document.sizes.new_axis import add_axis
from ascmodel.document.sizes.shared import remove_axis
from ascmodel.errors import Refusal
from ascmodel.execution.cost import cost_of
from ascmodel.execution.program import program_of
from ascmodel.execution.run import run
from ascmodel.formats.dispatch import dumps
from ascmodel.formula.reader import read_formula
from ascmodel.ir.dtypes import BFLOAT16, FLOAT32
from ascmodel.storage import fragments
from tests.model.document.kernels import alarms


def kernel(body, arguments='x: "float32[5, N]"', n=24):
    return read_formula(f"import math\ndef k({arguments}):\n    return {body}".replace("N", str(n)), soc="v2")


def assert_alike(document, wanted, sizes=None):
    inputs = {name: each % 4 if each.dtype.kind == "i" else each for name, each in run(wanted).inputs.items()}
    assert not alarms(document)
    assert_allclose(run(document, sizes, inputs).outputs["out0"], run(wanted, None, inputs).outputs["out0"], 1e-4, 1e-5)


@pytest.mark.parametrize(
    "body",
    [
        "x * N ** -0.5",
        "x * (2 / (5 * N))",
        "(x * x).sum(-1) / (2 * N)",
        "x.sum(-1) ** 2 / N ** 2",
        "N * x - x.sum(-1, keepdim=True)",
        "x.logsumexp(-1) - math.log(N)",
        "x.softmax(-1) * 0.9 + 0.1 / N",
        "x * N ** 1.5",
        "x * N ** -0.25",
        "x * math.sqrt(2 / N)",
        "x * math.log2(N)",
        "torch.exp(x * (-math.log(10000) / N))",
        "torch.sin(x * (2 * math.pi / N))",
        "x - (N - 1) / 2",
        "x / (N + 1)",
        "x / (12 * N)",
        "x.sum(-1) / (N * (N - 1))",
        "torch.roll(x, 3, -1)",
    ],
)
def test_a_constant_that_may_depend_on_the_size_is_asked_about(body):
    document = kernel(body)
    with pytest.raises(Refusal, match="would become"):
        assign(document, "z1=27")
    assign(document, "z1=27:follow")
    assert_alike(document, kernel(body, n=27))


@pytest.mark.parametrize(
    ("body", "n"),
    [
        ("x * N ** -0.5", 4),
        ("x * N ** 0.5", 4),
        ("x / N", 2),
        ("x / (N - 1)", 101),
        ("x.sum(-1) / (2 * N)", 5),
        ("x.sum(-1) / N ** 2", 4),
    ],
)
def test_so_is_a_round_one_that_scales(body, n):
    document = kernel(body, n=n)
    with pytest.raises(Refusal, match="would become"):
        assign(document, "z1=9")
    assign(document, "z1=9:follow")
    assert_alike(document, kernel(body, n=9))


def test_a_root_that_has_been_through_size_1_is_not_left_behind_in_silence():
    document = kernel("x * N ** -0.5")
    assign(document, "z1=1:follow")
    with pytest.raises(Refusal, match="any power"):
        assign(document, "z1=9:follow")


@pytest.mark.parametrize("n", [2, 3, 4])
def test_small_numbers_that_are_no_factor_raise_no_question(n):
    assert assign(kernel("F.gelu(x + 0.5) + 1 / (x - 2) + x ** 2 + 1", n=n), "z1=27") == []


@pytest.mark.parametrize("n", [8, 32, 64, 128, 256, 1024])
def test_nor_do_ranges_and_constants_of_their_own(n):
    body = "(x / 255 + x * 127 / 65504 + x * math.pi + x * 1.702 + x / 0.9 + x * math.log(2)).sum(-1) + 1e-5"
    assert assign(kernel(body, n=n), "z1=27") == []


@pytest.mark.parametrize(
    ("body", "axis", "size", "n"),
    [
        ("x.reshape(5, N // 2, 2).mean(-1)", "z1", 14, 28),
        ("x.reshape(5, 12, N // 12).amax(-1)", "z2", 3, 36),
        ("x.reshape(5, N // 6, 3, 2).mean(2)", "z1", 5, 30),
    ],
)
def test_a_row_that_is_pooled_follows_its_parts(body, axis, size, n):
    document = kernel(body)
    assert assign(document, f"{axis}={size}") == []
    assert_alike(document, kernel(body, n=n))


@pytest.mark.parametrize("assignment", ["z1=5", "z2=9"])
def test_every_second_of_an_odd_count_is_asked_about(assignment):
    document = kernel("x[:, ::2]", n=7)
    with pytest.raises(Refusal, match="would become"):
        assign(document, assignment)
    assign(document, f"{assignment}:follow")
    assert_alike(document, kernel("x[:, ::2]", n=9))


def test_removing_an_axis_asks_what_a_resize_to_1_would():
    document = kernel("x * N ** -0.5 + 3")
    document.change(remove_axis(document, AxisRef(0, 1)).answers["follow"].edit)
    assert_alike(document, kernel("x + 3", 'x: "float32[5]"'))


@pytest.mark.parametrize(
    ("body", "shape", "assignment"),
    [
        ("x[-1] * 3", "N, 12", "z1=15"),
        ("torch.cat([x[:, :1], x], 1)", "12, N", "z1=16"),
        ("torch.cat([x, x.mean(0, keepdim=True)])", "N, 12", "k_1.z0=16"),
    ],
)
def test_what_rests_on_a_length_that_is_asked_about_follows_with_it(body, shape, assignment):
    arguments = f'x: "float32[{shape}]"'
    document = kernel(body, arguments, 7)
    with pytest.raises(Refusal, match="would become"):
        assign(document, assignment)
    assign(document, f"{assignment}:follow")
    assert_alike(document, kernel(body, arguments, 15))


def test_padding_keeps_its_width():
    document = kernel("F.pad(x, (2, 2))")
    assign(document, "z1=32:follow")
    assert_alike(document, kernel("F.pad(x, (2, 2))", n=28))


@pytest.mark.parametrize("n", [8, 24, 128, 768, 1000])
def test_usual_constants_raise_no_question(n):
    assert assign(kernel("F.gelu(x, approximate='tanh') * (1 / 6) + 1e-6 + x * 0.3 + 127", n=n), "z1=27") == []


def test_a_root_cannot_follow_to_a_symbol_but_can_be_kept():
    document = kernel("x * N ** -0.5")
    with pytest.raises(Refusal, match="cannot follow"):
        assign(document, "z1=n:follow")
    assert assign(document, "z1=n:keep") == []


def test_a_size_may_become_that_of_the_row_that_it_is_half_of():
    body, arguments = "x[:, ::2] - x[:, 1::2]", 'x: "float32[5, 2 * N]"'
    document = kernel(body, arguments)
    assign(document, "z1=48")
    assert_alike(document, kernel(body, arguments, 48))


def test_halves_that_are_joined_again_stay_halves():
    body, arguments = "x + torch.cat([-x[..., N:], x[..., :N]], -1)", 'x: "float32[5, 2 * N]"'
    document = kernel(body, arguments)
    assign(document, "z1=54:follow")
    assert_alike(document, kernel(body, arguments, 27))


TABLE = 't: "float32[{}5, 6]", i: "int64[{}]"'


@pytest.mark.parametrize(
    ("outermost", "old", "new"),
    [
        (True, ("x - x[:, :1]",), ("x - x[..., :1]", 'x: "float32[2, 5, N]"')),
        (True, ("torch.roll(x, 1, -1) + x",), ("torch.roll(x, 1, -1) + x", 'x: "float32[2, 5, N]"')),
        (True, ("t.gather(1, i)", TABLE.format("", "5, 3")), ("t.gather(2, i)", TABLE.format("2, ", "2, 5, 3"))),
        (True, ("t[:, i]", TABLE.format("", "3")), ("t[:, :, i]", TABLE.format("2, ", "3"))),
        (False, ("t[i]", TABLE.format("", "3")), ("t[i]", 't: "float32[5, 6, 2]", i: "int64[3]"')),
        (
            True,
            ("x @ w.T", 'x: "float32[5, 6]", w: "float32[3, 6]"'),
            ("x @ w.T", 'x: "float32[2, 5, 6]", w: "float32[3, 6]"'),
        ),
    ],
)
def test_a_new_axis_gives_the_batched_formula(outermost, old, new):
    document = kernel(*old)
    document.change(add_axis(document, 0, outermost=outermost))
    assert_alike(document, kernel(*new), {"s0": 2})
    assert document.findings() == []
    document.change(remove_axis(document, AxisRef(0, document.graphs[0].header.loops[0 if outermost else -1])))
    assert_alike(document, kernel(*old))


def test_no_axis_goes_inside_an_op_that_works_on_its_last():
    with pytest.raises(Refusal, match="only go outermost"):
        add_axis(kernel("x @ x.T"), 0, outermost=False)


def test_a_matmul_of_the_inputs_takes_their_dtype():
    document = kernel("x @ w", 'x: "float32[5, 6]", w: "float32[6, 3]"')
    document.change(set_precision(document, 0, BFLOAT16, FLOAT32))
    result = run(document)
    assert document.findings() == []
    assert {each.dtype.name for each in (*result.inputs.values(), *result.outputs.values())} == {"bfloat16"}
    x, w = (each.astype(np.float32) for each in result.inputs.values())
    assert_allclose(result.outputs["out0"].astype(np.float32), (x.reshape(5, 6) @ w.reshape(6, 3)).ravel(), 2**-7)


def test_a_paste_asks_about_a_constant_that_may_follow_the_new_size():
    source, target = kernel("x * N ** -0.5"), kernel("x * 3", n=27)
    question = fragments.paste(target, 0, fragments.copy(source, 0, source.graphs[0].nodes.keys()), (0, 0)).question
    for answer, n in zip(question.answers.values(), (27, 24), strict=True):
        undo, _ = target.change(answer.edit)
        result = run(target)
        assert_allclose(result.outputs["out1"], result.inputs["in1"] * n**-0.5, 1e-5)
        target.change(undo)


def test_a_paste_does_not_offer_to_follow_where_nothing_can():
    source, target = kernel("x * N ** -0.5"), kernel("x * 3", n="n")
    question = fragments.paste(target, 0, fragments.copy(source, 0, source.graphs[0].nodes.keys()), (0, 0)).question
    assert [answer.title for answer in question.answers.values()] == ["Keep them"]


def tiled(document):
    for edit in (
        lambda a: scheduling.split_axis(a, 0),
        lambda a: scheduling.split_axis(a, a.graph.header.nest[0], over_cores=True),
        lambda a: scheduling.set_loop_axis(a, a.graph.header.nest[1]),
    ):
        document.apply(edit(document.analysis()))
    return document


WEIGHTED = "x * w", 'x: "float32[5, N]", w: "float32[N]"'


@pytest.mark.parametrize(("suffix", "style"), [(".py", None), (".cpp", None), (".cpp", "statements")])
def test_an_export_has_the_whole_schedule_or_none_of_it(suffix, style):
    text, losses = dumps(tiled(kernel(*WEIGHTED)), suffix, style=style)
    document = loads(text)
    assert ("schedule-lost" in [each.code for each in losses]) == (style is None)
    assert len(document.graphs[0].header.axes) == (6 if style else 2)
    assert_alike(document, kernel(*WEIGHTED))


def test_a_weight_is_read_again_for_each_tile():
    totals = cost_of(program_of(tiled(kernel(*WEIGHTED)))).totals
    assert totals["bytes_read"].at({}) == 4 * 24 * (5 + 1)
    assert totals["bytes_read_by_tiles"].at({"z0t_size": 2}) == 4 * 24 * (5 + 3)
