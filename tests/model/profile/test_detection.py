import random

import pytest

from ascmodel.profile.checks import check
from ascmodel.profile.detect.draft import detect
from ascmodel.profile.detect.layers import find_layers
from ascmodel.profile.parts.annotations import draft_shapes
from ascmodel.profile.parts.breakdown import Breakdown
from tests.model.profile.synthetic import Model, random_model, rows_of


def true_layers(model, seed):
    kinds = {}
    for kernel, label in enumerate(rows_of(model, seed)[1]):
        if label:
            kinds.setdefault(label[0], {}).setdefault(label[1], []).append(kernel)
    return [list(runs.values()) for runs in kinds.values()]


def computing(step):
    return [[[k for k in run if not step.communication[k]] for run in kind] for kind in find_layers(step)]


def plain(names):
    return [f"1,2,{name},{name},AI_CORE,{10 * at},5,0,N/A,N/A" for at, name in enumerate(names.split())]


@pytest.mark.parametrize("seed", range(80))
def test_every_kernel_of_a_random_model_is_put_in_its_layer(capture_of, seed):
    model = random_model(seed)
    model.lagging = False
    step = capture_of(model, seed).step()
    assert computing(step) == true_layers(model, seed)
    summary, findings = check(Breakdown(step, draft_shapes(detect(step), step)))
    assert summary["exact_coverage_pct"] == 100
    assert {finding.code.rpartition(".")[2] for finding in findings} - {"SL6"} == {"A6", "A9"}


@pytest.mark.parametrize("seed", range(8))
def test_a_stream_that_lags_into_the_next_layer_is_put_back(capture_of, seed):
    model = Model(["dense"] * 3 + ["moe"] * 4, "mla", lagging=True, strays=0.02)
    assert computing(capture_of(model, seed).step()) == true_layers(model, seed)


def test_collectives_go_with_their_layers(capture_of):
    step = capture_of(
        Model(["dense"] * 3, tensor_parallel=True, fragments=True, lead_in="GatherV2 hcom_allReduce")
    ).step()
    assert find_layers(step) == [[list(range(start, start + 16)) for start in (3, 19, 35)]]


def test_layers_are_found_when_no_name_means_anything(capture_of):
    step = capture_of(plain("in " + "a b c b d e f " * 3 + "a b c b g h i j k " * 4 + "out")).step()
    assert [[(run[0], len(run)) for run in kind] for kind in find_layers(step)] == [
        [(1, 7), (8, 7), (15, 7)],
        [(22, 9), (31, 9), (40, 9), (49, 9)],
    ]


def test_optimiser_loops_and_micro_batches_are_not_layers(capture_of):
    batch = "GatherV2 " + "RmsNorm MatMul FlashAttentionScore MatMul Add " * 3 + "RmsNorm MatMul Exp ReduceSum Log "
    config = detect(capture_of(plain(batch * 4 + "LpNormV2 Pows Add Mul Sub " * 40 + "ApplyAdamW")).step())
    assert [entry["op_range"][1] - entry["op_range"][0] for entry in config["trace_instances"]] == [4] * 12
    assert list(config["stages"]) == ["embedding", "head", "loss", "optimizer"]
    assert config["stages"]["loss"]["stage_indices"] == [0, 1, 2, 3]


def test_nothing_about_the_source_is_invented(capture_of):
    config = detect(capture_of(Model(["dense"] * 3)).step())
    assert config["architecture"]["num_main_layers"] == "unknown"
    assert config["architecture"]["source_of_truth"] == []
    assert {entry["model_layer_index"] for entry in config["trace_instances"]} == {"unknown"}


@pytest.mark.parametrize("seed", range(40))
def test_any_sequence_gets_exactly_one_owner_per_kernel(capture_of, seed):
    rng = random.Random(seed)
    names = ["MatMul", "RmsNorm", "Add", "Cast", "FlashAttentionScore", "hcom_allReduce", "SoftmaxV2", "MoeGating", "x"]
    blocks = [rng.choices(names, k=rng.randint(1, 9)) * rng.randint(1, 5) for _ in range(rng.randint(1, 6))]
    rows = [row.replace("1,2,", f"1,{rng.choice('2223')},", 1) for row in plain(" ".join(map(" ".join, blocks)))]
    step = capture_of(rows).step()
    summary, _ = check(Breakdown(step, detect(step)))
    assert (summary["missing"], summary["duplicate"], summary["out_of_range"]) == (0, 0, 0)
