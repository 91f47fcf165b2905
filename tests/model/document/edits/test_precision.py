import random

import numpy as np
import pytest
from msgspec.structs import replace

from ascmodel import AscGraphBuilder, Severity
from ascmodel.document.edits import nodes
from ascmodel.document.edits.precision import PRECISIONS, set_precision
from ascmodel.document.fixing import fix_all
from ascmodel.document.forms.node_fields import NodeForm
from ascmodel.document.forms.view_fields import ViewForm
from ascmodel.execution.run import run
from ascmodel.ir.dtypes import BFLOAT16, FLOAT16, FLOAT32, dtype_name
from ascmodel.storage.documents import snapshot
from tests.model.document.kernels import alarms, chain, finish, mean_in_two, node, start

ROUNDING = {FLOAT32: 1e-6, FLOAT16: 2**-11, BFLOAT16: 2**-8}
SHAPE = (3, 8)


def casts(document, index=0):
    """Each Cast as the op that it reads and its dtype."""
    graph = document.graphs[index].nodes
    return sorted((graph[n.inputs[0].node].op, dtype_name(n.params.dtype)) for n in graph.values() if n.op == "Cast")


def layer_norm(dtype="float32"):
    builder = AscGraphBuilder().loops(SHAPE).data("x", dtype=dtype).load("a", "x").reduce("Mean", "mean", "a", [1])
    builder.broadcast("wide", "mean", [1]).sub("centred", "a", "wide").mul("square", "centred", "centred")
    builder.reduce("Mean", "variance", "square", [1]).scalar("eps", "1e-12").add("padded", "variance", "eps")
    builder.op("Rsqrt", "scale", ["padded"]).broadcast("scales", "scale", [1]).mul("normed", "centred", "scales")
    builder.data("w", dtype=dtype, shape=[1, 8]).load("g", "w").broadcast("gs", "g", [0])
    return finish(builder.mul("n", "normed", "gs"))


def test_one_cast_after_each_load_and_one_before_each_store():
    document = layer_norm()
    original = snapshot(document)
    document.change(set_precision(document, 0, BFLOAT16, FLOAT32))
    assert casts(document) == [("Load", "float32"), ("Load", "float32"), ("Mul", "bfloat16")]
    assert alarms(document) == [] and not set_precision(document, 0, BFLOAT16, FLOAT32)
    document.change(set_precision(document, 0, FLOAT32, FLOAT32))
    assert casts(document) == [] and (run(document).outputs["out0"] == run(original).outputs["out0"]).all()


def test_buffers_between_graphs_are_not_narrowed():
    document = mean_in_two()
    document.change(set_precision(document, 1, BFLOAT16, FLOAT32))
    assert (casts(document, 0), casts(document, 1)) == ([("Load", "float32")], [("Div", "bfloat16")])
    assert alarms(document) == [] and node(document, "input0", 2).params.dtype == BFLOAT16


def test_a_selection_is_cast_at_its_edges():
    document = layer_norm()
    graph = document.graphs[0]
    document.change(set_precision(document, 0, BFLOAT16, FLOAT16, {graph.find(name) for name in ("w", "gs", "n")}))
    assert casts(document) == [("Cast", "float16"), ("Load", "float32"), ("Mul", "float16"), ("Mul", "float32")]
    assert alarms(document) == []


@pytest.mark.parametrize("seed", range(6))
def test_the_fixes_give_one_cast_after_each_load_in_any_order(seed):
    document, rng = layer_norm("bfloat16"), random.Random(seed)
    document.swap("soc", "v1")
    while found := alarms(document):
        document.apply_fix(rng.choice(found).fix)
    assert casts(document) == [("Load", "float32")] * 2


@pytest.mark.parametrize("given", ["float32", "float16"])
def test_a_changed_output_dtype_offers_a_cast(given):
    document = finish(start(SHAPE).cast("n", "a", given) if given != "float32" else start(SHAPE).abs("n", "a"))
    form = ViewForm(NodeForm(document.analysis(), document.graphs[0].find("y")), 0)
    document.apply(form.fields()[0].write(str(BFLOAT16)))
    (finding,) = alarms(document)
    document.apply_fix(finding.fix)
    assert [dtype for _, dtype in casts(document)] == ["bfloat16"] and alarms(document) == []


@pytest.mark.parametrize(("value", "dtype"), [("0.5", FLOAT16), ("1e-12", FLOAT32)])
def test_a_scalar_gives_way_only_where_that_is_exact(value, dtype):
    document = finish(start(SHAPE).cast("h", "a", "float16").scalar("k", value).add("n", "h", "k"))
    document.change(fix_all(document).edit)
    assert document.analysis().views(document.graphs[0].find("y"))[0].dtype == dtype and alarms(document) == []


def test_nodes_that_do_nothing_or_harm_are_found_and_fixed():
    builder = start(SHAPE).cast("same", "a", "float32").broadcast("idle", "same", [1]).cast("down", "idle", "float16")
    document = finish(builder.cast("up", "down", "float32").cast("again", "down", "float32").add("n", "up", "again"))
    document.apply(nodes.update(document.analysis(), document.graphs[0].find("n"), "", loops=(0,)))
    assert [(found.place.node, found.code) for found in document.analysis().findings()] == [
        ("same", "does-nothing"),
        ("idle", "does-nothing"),
        ("up", "cast-round-trip"),
        ("again", "repeated-cast"),
        ("again", "cast-round-trip"),
        ("n", "loops-mismatch"),
    ]
    document.change(fix_all(document).edit)
    assert [each.op for each in document.graphs[0].nodes.values()] == ["Data", "Load", "Add", "Store", "Output"]
    assert document.findings() == []


def random_graph(rng, name):
    """Sound, and well conditioned: all values stay positive and near 1. It is full of wasteful Casts."""
    builder, values = start(SHAPE, name), ["a"]
    for step in range(rng.randint(2, 7)):
        new, first, second = f"v{step}", values[-1], rng.choice(values)
        match rng.randrange(7):
            case 0:
                builder.op(rng.choice(["Add", "Mul", "Div", "Maximum"]), f"{new}_", [first, second]).sqrt(
                    new, f"{new}_"
                )
            case 1:
                builder.scalar(f"{new}_", rng.choice(["0.3", "1e-12", "2"])).add(new, first, f"{new}_")
            case 2:
                builder.reduce(rng.choice(["Mean", "Max"]), f"{new}_", first, [1]).broadcast(new, f"{new}_", [1])
            case 3:
                builder.cast(f"{new}_", first, rng.choice(["float16", "bfloat16"])).cast(new, f"{new}_", "float32")
            case 4:
                builder.cast(new, first, "float32")
            case 5:
                builder.broadcast(new, first, [0])
            case _:
                builder.reduce("Mean", f"{new}_", first, [1]).add(new, second, f"{new}_")
        values.append(new)
    return finish(builder, values[-1])


def random_kernel(seed):
    rng = random.Random(seed)
    graphs = [random_graph(rng, f"g{index}") for index in range(rng.randint(1, 3))]
    document = chain(*graphs) if len(graphs) > 1 else graphs[0]
    document.swap("soc", rng.choice([None, "v1", "v2"]))
    return rng, document


def values_of(document):
    x = np.random.default_rng(0).integers(32, 128, np.prod(SHAPE)) / 64  # exact in every dtype
    result = run(document, None, {"in0": x})
    assert result.is_complete, [found.message for found in result.findings]
    return result.outputs["out0"].astype(float)


def rounding_of(*documents):
    """Each node may round once, in its own dtype."""
    analyses = [each.analysis(i) for each in documents for i, g in enumerate(each.graphs) if not g.header.fused]
    return sum(ROUNDING[analysis.views(key)[0].dtype] for analysis in analyses for key in analysis.graph.nodes)


@pytest.mark.parametrize("seed", range(40))
def test_no_fix_alters_a_sound_kernel_beyond_rounding(seed):
    _, document = random_kernel(seed)
    before = values_of(document)
    fixes = [fix for found in document.findings() for fix in (found.fix, found.other_fix) if fix]
    for edit in [*map(document.edit_of, fixes), fix_all(document).edit]:
        fixed = snapshot(document)
        fixed.change(edit)
        np.testing.assert_allclose(values_of(fixed), before, rounding_of(document))


@pytest.mark.parametrize("seed", range(40))
def test_no_precision_alters_a_sound_kernel_beyond_rounding(seed):
    rng, document = random_kernel(seed)
    for _ in range(3):
        old, before, index = snapshot(document), values_of(document), rng.randrange(len(document.graphs))
        keys = list(document.graphs[index].nodes)
        selection = set(rng.sample(keys, rng.randint(1, len(keys)))) if rng.random() < 0.4 else set()
        document.change(set_precision(document, index, rng.choice(PRECISIONS), rng.choice(PRECISIONS), selection))
        errors = {found.code for found in alarms(document) if found.severity is Severity.ERROR}
        assert errors <= {found.code for found in alarms(old)} - {"dtype-mismatch", "buffer-dtype"}
        np.testing.assert_allclose(values_of(document), before, rounding_of(old, document))


@pytest.mark.parametrize("seed", range(20))
def test_fixing_a_narrowed_input_loses_nothing(seed):
    rng = random.Random(seed)
    document = random_graph(rng, "graph")
    document.swap("soc", "v1")
    document.change(fix_all(document).edit)
    before, data = values_of(document), document.graphs[0].find("x")
    params = replace(document.graphs[0].nodes[data].params, dtype=BFLOAT16)
    document.apply(nodes.update(document.analysis(), data, "", params=params))
    document.change(fix_all(document).edit)
    np.testing.assert_allclose(values_of(document), before, 1e-5)
