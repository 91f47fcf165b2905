import random

import pytest

from ascmodel.findings import has_errors
from ascmodel.profile.analysis import analyse
from ascmodel.profile.checks import check
from ascmodel.profile.detect.draft import detect
from ascmodel.profile.detect.layers import find_layers
from ascmodel.profile.parts.annotations import draft_shapes
from ascmodel.profile.parts.breakdown import Breakdown
from ascmodel.profile.parts.model_facts import model_facts, with_model_facts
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
    assert find_layers(step) == [[range(start, start + 16) for start in (3, 19, 35)]]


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


def parts(step):
    return {part.path: part for part in Breakdown(step, detect(step)).parts}


def sizes(found):
    return {path: list(map(len, part.runs)) for path, part in found.items() if part.depth == 1}


FULL = "RmsNorm MatMul RotaryMul FlashAttentionScore MatMul Add "
DENSE = "RmsNorm MatMul SwiGlu MatMul Add "
EXPERTS = "RmsNorm MatMul MoeGatingTopK MoeInitRouting GroupedMatmul SwiGlu GroupedMatmul MoeFinalizeRouting Add "


@pytest.mark.parametrize("groups", [2, 16])
@pytest.mark.parametrize("feed_forward", [DENSE, EXPERTS])
@pytest.mark.parametrize(
    "mixer",
    [
        "RmsNorm MatMul Conv2D Exp Mul ReduceSum Sub MatMul Add ",
        "RmsNorm MatMul MatMul causal_conv1d Swish Sigmoid scan_kernel RmsNorm Swish Mul MatMul Add ",
        "RmsNorm MatMul causal_conv1d RecurrentGatedDeltaRule RmsNorm MatMul Add ",
    ],
)
def test_linear_attention_layers_are_layers(capture_of, mixer, feed_forward, groups):
    names = "GatherV2 " + ((mixer + feed_forward) * 3 + FULL + feed_forward) * groups + "RmsNorm MatMul"
    found = parts(capture_of(plain(names)).step())
    lengths = [length for path, runs in sizes(found).items() if "layer" in path for length in runs]
    assert lengths == [len((mixer + feed_forward).split())] * 3 * groups + [len((FULL + feed_forward).split())] * groups
    blocks = [part for path, part in found.items() if path.endswith(("layer/mlp", "layer/moe", "_2/mlp", "_2/moe"))]
    assert sum(len(part.kernels) for part in blocks) == 4 * groups * len(feed_forward.split())


def test_one_attention_layer_among_linear_ones(capture_of):
    linear = "RmsNorm MatMul Conv2D Exp Mul ReduceSum Sub MatMul Add " + DENSE
    found = sizes(parts(capture_of(plain(f"GatherV2 {linear * 3} {FULL} {DENSE} RmsNorm MatMul")).step()))
    assert (found["linear_attention_dense_layer"], found["dense_layer"]) == ([14] * 3, [11])


@pytest.mark.parametrize("kept", range(4, 13))
def test_a_layer_that_the_capture_cuts_short_is_no_kind_of_its_own(capture_of, kept):
    layer = (FULL + EXPERTS).split()
    analysis = analyse(capture_of(plain(" ".join(["GatherV2", *layer * 4, *layer[:kept]]))))
    assert {root.name: len(root.runs) for root in analysis.breakdown.roots} == {
        "embedding": 1, "moe_layer": 4, "cut_off_layer": 1,
    }  # fmt: skip
    assert [finding.code for finding in analysis.findings] == ["capture.cut-off"]


def test_names_that_state_the_layer_are_believed(capture_of):
    inside = {"input_layernorm/x": "Add", "self_attn/q": "MatMul", "self_attn/s": "SoftmaxV2", "self_attn/o": "MatMul"}
    inside |= {"post_attention_layernorm/x": "Add", "mlp/up": "MatMul", "mlp/down": "MatMul"}
    named = [(f"/model/layers.{n}/self_attn/cache", "GatherV2") for n in (2, 1, 0)]
    for number in range(3):
        named += [(f"/model/layers.{number}/{name}", kind) for name, kind in inside.items()]
        named.insert(-1, (f"trans_TransData_{number}", "TransData"))
    named += [("/norm", "Add"), ("/lm_head", "MatMul")]
    rows = [f"1,2,{name},{kind},AI_CORE,{10 * at},5,0,N/A,N/A" for at, (name, kind) in enumerate(named)]
    found = parts(capture_of(rows).step())
    assert sizes(found) == {"hoisted": [3], "dense_layer": [8] * 3, "head": [2]}
    assert list(map(len, found["dense_layer/mlp"].runs)) == [4] * 3


def test_prediction_layers_and_the_parts_of_a_mixture_are_told_apart(capture_of):
    step = capture_of(Model(["moe"] * 4, predictions=2)).step()
    found = parts(step)
    assert [len(found[name].runs) for name in ("moe_layer", "prediction_layer", "prediction_input")] == [4, 2, 2]

    def kinds(path):
        return [step.kinds[kernel] for kernel in found[f"moe_layer/moe/{path}"].runs[0]]

    assert kinds("routing/dispatch") + kinds("routing/combine") == ["MoeDistributeDispatchV2", "MoeDistributeCombineV2"]
    assert (kinds("routing/gating"), kinds("shared_experts")) == (["MoeGatingTopK"], ["MatMulV2", "SwiGlu", "MatMulV2"])


BACKWARD = "MatMul SwiGluGrad MatMul RmsNormGrad MatMul FlashAttentionScoreGrad MatMul RmsNormGrad "
TRAINING = (
    f"hcom_receive {(FULL + DENSE) * 3} RmsNorm MatMul Cast Exp ReduceSum hcom_allReduce Log MatMul TransData "
    f"{BACKWARD * 3} hcom_send hcom_reduceScatter LpNormV2 ApplyAdamW hcom_allGather"
)


def training_step(capture_of):
    return capture_of([row.replace("AI_CORE", "HCCL") if "hcom" in row else row for row in plain(TRAINING)]).step()


def test_what_lies_outside_the_layers_is_named_by_what_it_does(capture_of):
    found = sizes(parts(training_step(capture_of)))
    assert {name: runs for name, runs in found.items() if "layer" not in name} == {
        "pipeline_wait": [1, 1], "head": [2], "loss": [5], "head_backward": [2],
        "gradient_exchange": [1], "optimizer": [2], "weight_exchange": [1],
    }  # fmt: skip


@pytest.mark.parametrize("has_own_group", [False, True])
def test_forward_and_backward_may_name_the_same_layers(capture_of, has_own_group):
    config = detect(step := training_step(capture_of))
    if has_own_group:
        del config["structures"]["dense_layer_backward"]["architecture_group_type"]
        config["architecture"]["layer_groups"].append({"type": "dense_layer_backward"})
    facts = model_facts(config)
    facts = facts._replace(layer_count="3", groups=[group._replace(layers="0-2") for group in facts.groups])
    assert not has_errors(check(Breakdown(step, draft_shapes(with_model_facts(config, facts), step))).findings)


def test_self_attention_and_cross_attention_are_one_layer(capture_of):
    found = parts(capture_of(plain(f"GatherV2 {(FULL * 2 + DENSE) * 5} RmsNorm MatMul")).step())
    assert sizes(found)["dense_layer"] == [17] * 5 and len(found["dense_layer/mlp"].kernels) == 25
