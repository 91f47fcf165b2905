import re

import pytest
from msgspec.structs import replace

from ascmodel import Severity, load, loads
from ascmodel.compiling import forecast
from ascmodel.compiling.rules import obstacles_of
from ascmodel.document.fixing import make_compile
from ascmodel.execution.run import run
from ascmodel.formats.dispatch import dumps
from ascmodel.ir.graph import Edit
from ascmodel.ir.node import Node, Source
from ascmodel.storage.documents import examples
from tests.model.compiling.graphs import (
    FAILING,
    centred,
    chained_concats,
    concat_of_reduced,
    finish,
    gather,
    gather_with_bias,
    joined,
    other,
    product,
    read_back,
    rows_of_second_concat,
    softmax,
    start,
    sum_between_concats,
    sum_of_pieces,
    transposed_and_back,
    turned,
)


def on(document, soc, **sections):
    for name, value in {"soc": soc, **sections}.items():
        document.swap(name, value)
    return document


def errors(document):
    return [found for found in document.findings() if found.severity is Severity.ERROR]


@pytest.mark.parametrize("name", FAILING)
def test_a_rule_fails_the_graph_on_its_socs_and_does_not_stop_a_run(name):
    code, socs, _, make = FAILING[name]
    for soc in socs:
        document = on(make(), soc)
        assert [found.code for found in errors(document)] == [code]
        assert document.verdict().compiles is False
        assert run(document, dict.fromkeys(document.graphs[0].header.symbols, 3)).is_complete
    for soc in {"v1", "v2"}.difference(socs):
        assert code not in [found.code for found in errors(on(make(), soc))] or name == "square"


SOUND = {
    "row softmax": lambda: softmax([1]),
    "softmax over merged axes": lambda: softmax([2, 3], 2, 3, 4, 5),
    "softmax over all axes": lambda: softmax([0, 1]),
    "a long sum": lambda: finish(start(4, 10**6).sum("s", "lx", [1]), "s"),
    "a column sum that is broadcast": lambda: finish(start().sum("s", "lx", [0]).broadcast("b", "s", [0]), "b"),
    "a sum beside the joined axis": lambda: finish(joined().sum("s", "cat", [0]), "s"),
    "one long row": lambda: finish(centred(start(8192), "lx", 0), "less"),
    "a sum of one axis that is read back": lambda: read_back([2]),
    "a concat beside rows": lambda: sum_between_concats(2),
    "a transpose": lambda: turned([1, 0], "m", "n"),
    "a gather": lambda: finish(gather().exp("e", "rows"), "e"),
    "a gather whose loops merge into two": lambda: gather_with_bias(1, 2),
    "a concat of a whole column's max": lambda: concat_of_reduced("Max", 1, is_centred=True),
    "rows along a second concat": rows_of_second_concat,
    "a total of what is transposed and back": transposed_and_back,
    "an order with no kernel whose tile does not fit": lambda: turned([3, 1, 0, 2], 48, 48, 6, 2048),
    "a gather that is joined and stored": lambda: finish(
        other(gather()).concat("cat", ["rows", "lw"], 0), "cat", "rows"
    ),
    "a matmul": lambda: finish(product(), "mm"),
    "a dangling column softmax": lambda: finish(
        start().max("m", "lx", [0]).broadcast("b", "m").sub("d", "lx", "b"), "lx"
    ),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_graph_that_compiles_is_told_so(name):
    verdict = SOUND[name]().verdict()
    assert (verdict.compiles, verdict.text) == (True, "Compiles on Ascend 910B and Ascend 950")


@pytest.mark.parametrize("path", [path for path in examples().values() if path.suffix == ".ascg"], ids=lambda p: p.stem)
def test_every_example_compiles(path):
    assert load(path).verdict().by_soc == {"v1": True, "v2": True}


def test_with_no_soc_one_failure_is_a_warning_and_two_are_an_error():
    half = FAILING["sum of a gather"][-1]()
    (found,) = half.findings()
    assert (found.severity, found.message[:15]) == (Severity.WARNING, "On Ascend 910B:")
    assert half.verdict().text == "Compiles only on Ascend 950"
    assert [found.severity for found in softmax([0]).findings()] == [Severity.ERROR]
    sine = finish(start().op("Sin", "s", ["lx"]), "s")
    assert [(found.code, found.severity) for found in sine.findings()] == [("op-unsupported", Severity.WARNING)]


def test_a_split_may_stay_beside_a_reduction_if_its_rows_are_whole_blocks():
    assert on(sum_of_pieces(24), "v2").verdict().compiles


def test_v1_joins_twice_in_ub_if_the_two_concats_take_different_kernels():
    assert chained_concats(20).verdict().by_soc == {"v1": True, "v2": False}


def test_buffers_between_graphs_lie_on_the_loops_of_a_total_and_an_idle_input_lies_in_the_last_graph():
    document = on(finish(joined().sum("s", "cat", [0, 1]).data("idle"), "s"), "v1")
    document.change(make_compile(document).edit)
    index, last = len(document.graphs) - 1, document.graphs[-1]
    assert document.verdict().compiles and "idle" in [node.name for node in last.nodes.values()]
    key = last.find("cat_buffer")
    document.apply(Edit("", nodes={key: replace(last.nodes[key], loops=(1, 0))}), index)
    assert "compile-buffer-axes" in [found.code for found in errors(document)]


def test_a_script_that_cannot_run_does_not_compile_until_it_is_edited():
    script = dumps(finish(start(), "lx"), ".py")[0]
    assert loads(script).verdict().compiles
    document = loads(script.replace("lx.y.dtype", "lx.y.offset = 0\nlx.y.dtype", 1))
    assert document.verdict().text == "The script fails on Ascend 910B and Ascend 950"
    document.apply(Edit("", replace(document.graphs[0].header, name="other")))
    assert document.verdict().compiles


def test_a_symbolic_row_has_its_limit_stated_and_a_sample_past_it_is_an_error():
    document = on(softmax([1], "m", "n"), "v1", device="910B3")
    (found,) = document.findings()
    assert (found.code, found.severity) == ("compile-row-limit", Severity.INFO)
    assert "about 6,400 fit on Ascend 910B3" in found.message
    assert document.verdict().text == "Compiles on Ascend 910B3"
    document.apply(Edit("", replace(document.graphs[0].header, samples={"n": 7000})))
    (found,) = errors(document)
    assert re.search("7000 elements.*fails when it runs", found.message)
    assert errors(on(document, "v2")) == []


def test_a_softmax_cannot_follow_a_sum_in_tiles():
    document = on(finish(start().sum("s", "lx", [0]).op("Softmax", "m", ["s"]), "m"), "v2")
    assert [found.code for found in errors(document)] == ["compile-split-row"]


def test_a_release_lacks_later_ops():
    document = on(finish(start().op("Softmax", "s", ["lx"]), "s"), "v2")
    assert errors(document) == []
    assert [found.code for found in errors(on(document, "v2", release="9.1.0"))] == ["compile-release"]


def test_where_the_rules_cannot_know_they_say_so():
    document = softmax([1])
    key = document.graphs[0].find("exp")
    document.apply(Edit("", nodes={key: replace(document.graphs[0].nodes[key], op="Mine")}))
    verdict = document.verdict()
    assert verdict.compiles is None and "Mine" in verdict.reason


def test_the_verdict_follows_an_edit_and_its_undo():
    document = softmax([1])
    graph = document.graphs[0]
    assert document.verdict().compiles
    pad = graph.new_id()
    store = graph.find("st0")
    nodes = {
        pad: Node("pad", "Pad", graph.nodes[store].inputs),
        store: replace(graph.nodes[store], inputs=(Source(pad),)),
    }
    undo, _ = document.apply(Edit("", nodes=nodes))
    assert document.verdict().reason.startswith("pad: ")
    document.apply(undo)
    assert document.verdict().compiles


def test_dtypes_that_the_compiler_gets_rid_of_are_no_error():
    builder = other(start(), dtype="int8").transpose("t", "lw", [1, 0]).cast("same", "t", "int8")
    assert errors(on(finish(builder, "same", "lx"), "v2")) == []


@pytest.mark.parametrize("loops", [(), (0,)])
def test_a_graph_whose_nodes_lie_on_other_loops_is_not_judged(loops):
    document = softmax([1])
    graph = document.graphs[0]
    key = graph.find("top")
    document.apply(Edit("", nodes={key: replace(graph.nodes[key], loops=loops)}))
    assert document.verdict().compiles is None and "same loops" in document.verdict().reason


def test_a_verdict_in_steps_leaves_no_rule_to_run(monkeypatch):
    document, plans = softmax([0]), []
    monkeypatch.setattr(forecast, "obstacles_of", lambda plan: plans.append(plan.soc) or obstacles_of(plan))
    assert [list(plans) for _ in document.foretell_in_steps()] == [[], ["v1"], ["v1", "v2"]]
    assert (document.verdict().compiles, plans) == (False, ["v1", "v2"])
