"""Made-up steps whose layers are known, with the disorder of real ones."""

import random
from dataclasses import dataclass, field

HEADER = (
    "Step Id,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),Wait Time(us),Input Shapes,Output Shapes"
)
COLLECTIVES = ("hcom_allReduce", "hcom_allGather", "hcom_broadcast", "hcom_alltoall")

# A kernel is Type, Type:columns of its weights, or either with @stream. "|" joins the streams.
ATTENTION = {
    "gqa": "MatMulV2:768 SplitV ApplyRotaryPosEmb ScatterNdUpdate ScatterNdUpdate FusedInferAttentionScore "
    "MatMulV2:512",
    "qk_norm": "MatMulV3:768 RmsNorm Slice RmsNorm Cast RotaryMul RotaryMul FlashAttentionScore Transpose MatMulV3:512",
    "mla": "DynamicQuant | QuantBatchMatmulV3:96 RmsNorm QuantBatchMatmulV3:384 SplitV Transpose BatchMatMul:64 "
    "InterleaveRope MatMul:72@3 Cast@3 KvRmsNormRopeCache@3 Cast@4 | FusedInferAttentionScore Transpose "
    "BatchMatMul:32 Transpose DynamicQuant QuantBatchMatmulV3:512",
    "custom": "MatMulV2:768 SplitV rope_kernel reshape_and_cache _fwd_kernel Cast MatMulV2:512",
    "eager": "MatMul:512 MatMul:128 MatMul:128 Transpose Mul Neg ConcatD Mul Add BatchMatMul:64 Muls SoftmaxV2 Cast "
    "BatchMatMul:32 Transpose MatMul:512",
}
FEED_FORWARD = {
    "dense": "MatMulV2:2048 SwiGlu MatMulV2:512",
    "dense_quant": "DynamicQuant QuantBatchMatmulV3:2048 DequantSwigluQuant QuantBatchMatmulV3:512",
    "moe": "| Cast MatMul:64 MoeGatingTopK MoeDistributeDispatchV2 GroupedMatmul DequantSwigluQuant GroupedMatmul "
    "MatMulV2:2048@5 SwiGlu@5 MatMulV2:512@5 | MoeDistributeCombineV2",
    "moe_routed": "MatMulV2:64 MoeGatingTopKSoftmax MoeInitRoutingV2 hcom_alltoall GroupedMatmul SwiGlu GroupedMatmul "
    "hcom_alltoall MoeFinalizeRoutingV2 Cast",
}
LEAD_INS = ("GatherV2", "Cast GatherV2 hcom_allReduce Range Cos Sin Cast", "GatherV2 GatherV2 Add", "")
HEADS = ("MatMulV2:9000 ArgMaxV2", "GatherV2 MatMul:9000 hcom_allGather Cast SoftmaxV2 ArgMaxV2 Cast", "MatMulV3:9000")


@dataclass
class Model:
    layers: list[str]
    """The feed-forward block of each layer."""
    attention: str = "gqa"
    fused_norm: bool = True
    tensor_parallel: bool = False
    lead_in: str = LEAD_INS[0]
    head: str = HEADS[0]
    predictions: int = 0
    strays: float = 0
    fragments: bool = False
    lagging: bool = False
    """A side-stream kernel of each layer may finish after the next has begun."""
    shapes: bool = True
    slower: dict[str, float] = field(default_factory=dict)


def _layer(model, feed_forward, is_first):
    reduce = "hcom_allReduce" if model.tensor_parallel else ""
    norm, add = ("InplaceAddRmsNorm", "") if model.fused_norm else ("RmsNorm", "Add")
    opening, lag = "RmsNorm" if is_first else norm, "TensorMove@6" if model.lagging else ""
    attention = ATTENTION[model.attention]
    return f"{opening} {attention} {reduce} {add} {norm} {FEED_FORWARD[feed_forward]} {lag} {reduce} {add}"


def _interleaved(text, label, rng):
    kernels = []
    for stretch in text.split("|"):
        lanes = {}
        for word in stretch.split():
            lanes.setdefault(word.partition("@")[2] or "2", []).append(word.partition("@")[0])
        turns = [stream for stream, lane in lanes.items() for _ in lane]
        if len(lanes) > 1 and "6" not in lanes:
            rng.shuffle(turns)
        elif "6" in lanes:
            turns = [word.partition("@")[2] or "2" for word in stretch.split()]
        kernels += [(lanes[stream].pop(0), stream, label) for stream in turns]
    return kernels


def kernels_of(model, seed=0):
    """Each kernel with its stream and its true layer: (kind, number), or None outside the layers."""
    rng = random.Random(seed)
    final = f"{'InplaceAddRmsNorm' if model.fused_norm else 'RmsNorm'} {model.head}"
    kernels = _interleaved(model.lead_in, None, rng)
    for number, kind in enumerate(model.layers):
        kernels += _interleaved(_layer(model, kind, number == 0), (kind, number), rng)
    kernels += _interleaved(final, None, rng)
    for number in range(model.predictions):
        kernels += _interleaved("GatherV2 RmsNorm RmsNorm ConcatV2 MatMul:511", None, rng)
        kernels += _interleaved(_layer(model, model.layers[-1], True), (model.layers[-1], 1000 + number), rng)
        kernels += _interleaved(final, None, rng)
    for at in reversed(range(len(kernels))):
        if kernels[at][1] == "6":
            kernels.insert(at + rng.randrange(4), kernels.pop(at))
        if rng.random() < model.strays:
            kernels.insert(at, (rng.choice(COLLECTIVES), "2", None))
    return kernels


def rows_of(model, seed=0, step=1, start=1_700_000_000_000_000.0):
    """CSV rows, and for each the true layer of a computing kernel."""
    rng = random.Random(seed)
    rows, truth, free = [], [], {}
    for number, (word, stream, label) in enumerate(kernels_of(model, seed)):
        kind, _, width = word.partition(":")
        duration = (5 + len(kind) + int(width or 0) / 40) * model.slower.get(kind, 1) * rng.uniform(0.98, 1.02)
        # Streams overlap: a kernel waits only for its own stream, and for the one before it to have begun.
        start = max(start, free.get(stream, 0)) + 1.5
        free[stream] = start + duration
        times = f"{start:.3f}\t,{duration:.3f},1.5"
        if kind in COLLECTIVES:
            rows.append(f"{step},N/A,{kind}__9_{number}_1,{kind}_,COMMUNICATION,{times},N/A,N/A")
            rows += [f"{step},40,AivKernel,{kind}_,COMMUNICATION,{times},N/A,N/A"] * model.fragments
        else:
            heads = "4,8," if kind == "SoftmaxV2" and label else ""
            inputs, outputs = (f"16,512;{width},512", f"16,{width}") if width else (f"{heads}16,512", f"{heads}16,512")
            shapes = f'"""{inputs}""","""{outputs}"""' if model.shapes else "N/A,N/A"
            rows.append(f"{step},{stream},{kind},{kind},AI_CORE,{times},{shapes}")
        truth += [None if kind in COLLECTIVES else label] * (len(rows) - len(truth))
    return rows, truth


def write(path, model, seed=0):
    rows, truth = rows_of(model, seed)
    path.write_text("\n".join([HEADER, *rows, ""]), encoding="utf-8")
    return truth


def random_model(seed):
    rng = random.Random(seed)
    dense, moe = rng.choice(["dense", "dense_quant"]), rng.choice(["moe", "moe_routed"])
    few, attention = rng.choice([3, 4]), rng.choice(list(ATTENTION))
    plans = [[dense] * few + [moe] * rng.choice([3, 4])] * 3 + [[dense] * few, [moe] * few]
    if attention != "custom":
        plans += [[dense] + [moe] * few, [dense, moe] * few]
    head = rng.choice(HEADS)
    return Model(
        rng.choice(plans),
        attention,
        fused_norm=rng.random() < 0.6,
        tensor_parallel=rng.random() < 0.5,
        lead_in=rng.choice(LEAD_INS),
        head=head,
        predictions=rng.choice([0, 0, 0, 1, 3]) * (attention != "custom" and "ArgMax" in head),
        strays=rng.choice([0, 0.03]),
        fragments=rng.random() < 0.5,
        lagging=rng.random() < 0.25,
        shapes=rng.random() < 0.8,
    )
