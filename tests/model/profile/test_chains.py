import random

import pytest

from ascmodel.findings import has_errors
from ascmodel.profile.fusion.chains import find_chains
from ascmodel.profile.fusion.drafts import draft_chain
from ascmodel.profile.fusion.operators import SPELLINGS
from ascmodel.storage.chain_drafts import chain_document
from tests.model.profile.jobs import HEADER, kernel

BIG, ROWS = "64,1,512", "64,1,1"
NORM = [
    ("Cast", BIG, BIG, "DT_BF16>FLOAT"),
    ("Square", BIG, BIG, "FLOAT>FLOAT"),
    ("ReduceMeanD", BIG, "64,1", "FLOAT>FLOAT"),
    ("Add", f"{ROWS};", ROWS, "FLOAT;FLOAT>FLOAT"),
    ("Rsqrt", ROWS, ROWS, "FLOAT>FLOAT"),
    ("Mul", f"{BIG};{ROWS}", BIG, "FLOAT;FLOAT>FLOAT"),
    ("Cast", BIG, BIG, "FLOAT>DT_BF16"),
]
EXP, MATMUL = ("Exp", BIG, BIG, "FLOAT>FLOAT"), ("MatMulV2", "64,512;512,8", "64,8", "FLOAT;FLOAT>FLOAT")
COLLECTIVE = ("hcom_allReduce__1_1_1", "", "", ">")


@pytest.fixture
def chains(capture_of):
    def find(*kernels):
        rows = [kernel(kind, 12 * at, 10, *rest) for at, (kind, *rest) in enumerate(kernels)]
        return find_chains(capture_of(rows, header=HEADER).step())

    return find


def test_chains_are_counted_and_ranked_by_what_they_would_save(chains):
    norm, pair = chains(EXP, EXP, MATMUL, *NORM, MATMUL, *NORM)
    assert (list(norm.kernels), norm.time, norm.idle) == ([*range(3, 10), *range(11, 18)], 140_000, 24_000)
    assert (pair.kinds, pair.saving) == (["Exp", "Exp"], 12_000) and pair.saving < norm.saving < 164_000


def test_a_collective_on_the_tensor_ends_a_chain_but_one_on_its_sum_does_not(chains):
    assert chains(EXP, COLLECTIVE, EXP) == []
    total, divide = ("ReduceSum", BIG, ROWS, "FLOAT>FLOAT"), ("RealDiv", f"{BIG};{ROWS}", BIG, "FLOAT;FLOAT>FLOAT")
    (chain,) = chains(EXP, total, COLLECTIVE, divide)
    draft = draft_chain(chain)
    assert "div_1 = exp_1 / sum_1" in draft.text and "1 other kernels" in draft.notes[-1]


def test_a_draft_has_the_real_shapes_marks_each_guess_and_gives_a_verdict(chains):
    (chain,) = chains(*NORM)
    draft, document = draft_chain(chain), chain_document(chain)
    assert 'x1: "bfloat16[64, 1, 512]"' in draft.text and "square_1.mean(2, keepdim=True)" in draft.text
    inner = [graph for graph in document.graphs if not graph.header.fused]
    framed = [graph.nodes[note.members[0]].name for graph in inner for note in graph.notes.values()]
    assert sorted(framed) == sorted({target for _, target in draft.guesses})
    assert document.verdict().compiles and document.verdict().text in document.notices[0].message


def test_a_draft_of_several_graphs_marks_those_with_guesses_on_the_outer_one(chains):
    wide, rows = "4096,151936", "4096,1"
    reduced, binary, exp = (
        (wide, rows, "FLOAT>FLOAT"),
        (f"{wide};{rows}", wide, "FLOAT;FLOAT>FLOAT"),
        (wide, wide, EXP[3]),
    )
    (chain,) = chains(
        ("ReduceMax", *reduced), ("Sub", *binary), ("Exp", *exp), ("ReduceSum", *reduced), ("Mul", *binary)
    )
    outer, *inner = chain_document(chain).graphs
    assert len(inner) > 1
    marked = {outer.nodes[note.members[0]].inner for note in outer.notes.values() if "guessed" in note.text}
    assert marked == {index for index, graph in enumerate(inner, 1) if graph.notes} != set()


def test_a_second_function_of_one_input_shares_it(chains):
    cast = ("Cast", BIG, BIG, "FLOAT>DT_BF16")
    (chain,) = chains(("Cos", *EXP[1:]), cast, ("Sin", *EXP[1:]), cast)
    assert "torch.sin(x1)  # guessed" in draft_chain(chain).text and len(chain.wiring.results) == 2


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_operator_opens_as_a_graph(chains, name):
    rng = random.Random(name)
    dtype = "BOOL" if name.startswith("Logical") else "FLOAT"
    inputs = {"Select": "BOOL;FLOAT;FLOAT", "MaskedFill": "FLOAT;BOOL;FLOAT"}.get(name, ";".join([dtype] * 3))
    result = "BOOL" if name.startswith(("Less", "Greater", "Equal", "NotEqual", "Logical")) else "FLOAT"
    shapes = f"{BIG};{rng.choice([BIG, ROWS, '512', ''])};"
    own = (name, shapes, ROWS if "axes" in SPELLINGS[name] else BIG, f"{inputs}>{result}")
    (chain,) = chains(("Cast", BIG, BIG, f"FLOAT16>{inputs.partition(';')[0]}"), own)
    document = chain_document(chain)
    assert not has_errors(finding for at in range(len(document.graphs)) for finding in document.analysis(at).findings())


def test_in_stretches_that_look_alike_only_a_brief_kernel_is_passed_over(capture_of):
    lengths = [(900, 1, 900, 90), (20, 1, 900, 90), (900, 1, 20, 90), (20, 1, 20, 90)]
    stretch = [EXP, ("Slice", *EXP[1:]), EXP, MATMUL]
    kernels = zip(stretch * 4, (length for own in lengths for length in own), strict=True)
    rows = [kernel(kind, 1000 * at, length, *rest) for at, ((kind, *rest), length) in enumerate(kernels)]
    (chain,) = find_chains(capture_of(rows, header=HEADER).step())
    assert list(chain.kernels) == [0, 2, 8, 10]
