"""The programs behind the static inductor scripts, in NumPy.

Each has the shapes of its inputs, in terms of the first graph's axes a, b, c and d, and a function. Its parameters
are the program's where golden data names them, and otherwise the kernel's inputs in order.
"""

import inspect
import json
import math

import numpy as np

from tests.conformance.data import CONFORMANCE

INDUCTOR = CONFORMANCE / "inductor"


def softmax(x):
    grown = np.exp(x - x.max(-1, keepdims=True))
    return grown / grown.sum(-1, keepdims=True)


def rms(x, eps):
    return x / np.sqrt((x * x).mean(-1, keepdims=True) + eps)


def layer_norm(x, w, b):
    return rms(x - x.mean(-1, keepdims=True), 1e-5) * w + b


def silu(x):
    return x / (1 + np.exp(-x))


def gelu(x):
    return x / 2 * (1 + np.vectorize(math.erf)(x / math.sqrt(2)))


def into(width, start, part):
    """As a Store leaves a buffer of which it fills only some columns."""
    whole = np.zeros((*part.shape[:-1], width))
    whole[..., start : start + part.shape[-1]] = part
    return whole.ravel()[: whole.size - (width - start - part.shape[-1])]


def rotary(x, cos, sin):
    a, b = np.split(x, 2, -1)
    return into(x.shape[-1], 0, a * cos - b * sin), into(x.shape[-1], 0, b * cos + a * sin)


def first_half(part):
    return into(2 * part.shape[-1], 0, part)


PROGRAMS = {
    "add_relu": ("[a], [a]", lambda x, y: np.maximum(x + y, 0)),
    "add_sum": ("[a, b], [1, b]", lambda x, y: (x + y).sum()),
    "amax_amin": ("[a, b],", lambda x: (x.max(-1), x.min(-1))),
    "attention_softmax_fp16": ("[a, b, c], [b, c]", lambda x, mask: softmax(np.where(mask, -np.inf, x / 8))),
    "bias_gelu": ("[a, b], [b]", lambda x, b: gelu(x + b)),
    "broadcast_outer": ("[b, 1], [1, c], [a, 1, 1]", lambda a, b, c: a * b + c),
    "clamp": ("[a],", lambda x: np.clip(x * 2, -1, 1.5)),
    "compare": ("[a, b], [b]", lambda x, y: (x > y) & (x <= 1)),
    "compare_to_float": ("[a], [a]", lambda x, y: ((x >= y) * x, x != y)),
    "drop_remainder": ("[a + 14],", lambda x: x[14:] * 2),
    "every_other_row": ("[2 * a, b],", lambda x: x[::2] * 2),
    "flip_add": ("[a, b],", lambda x: x + x[:, ::-1]),
    "floor_div_int32": ("[a], [a]", lambda x, y: x // y),
    "floor_div_remainder_float": ("[a], [a]", lambda x, y: (x // y, x % y)),
    "gelu_tanh_fp16": ("[a],", lambda x: x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))),
    "inplace_update": ("[a], [a]", lambda p, g: p * 0.9 + g * 0.1),
    "int_arithmetic": ("[a, b], [b]", lambda x, y: (x * 3 + y, (x - y) / 4)),
    "l2_normalize": ("[a, b],", lambda x: x / np.sqrt((x * x).sum(-1, keepdims=True) + 1e-12)),
    "layer_norm": ("[a, b], [b], [b]", layer_norm),
    "layer_norm_manual": ("[a, b], [b], [b]", layer_norm),
    "masked_fill": ("[a, b], [b]", lambda x, mask: np.where(mask, -1e9, x)),
    "mean_all": ("[a],", lambda x: x.mean()),
    "mean_first": ("[a, b],", lambda x: x.mean(0)),
    "mean_last": ("[a, b],", lambda x: x.mean(-1)),
    "mean_middle": ("[a, b, c],", lambda x: x.mean(1)),
    "mse_loss": ("[a], [a]", lambda x, y: ((x - y) ** 2).mean()),
    "permute_contiguous": ("[a, c, b, d],", lambda x: x.swapaxes(1, 2) / 2),
    "rms_norm_fp16": ("[a, b], [b]", lambda x, w: w * rms(x, 1e-6)),
    "rotary_cat": ("[a, b, 2 * c], [b, c], [b, c]", rotary),
    "rotary_half_k0": ("[a, 2 * b],", lambda x: first_half(-np.split(x, 2, -1)[1])),
    "rotary_half_k1": ("[a, 2 * b],", lambda x: first_half(np.split(x, 2, -1)[0])),
    "rotary_half_k2": ("[a, b], [b], [a, b], [b]", lambda x, cos, rot, sin: x * cos + rot * sin),
    "scalar_tensor": ("[a], [1]", lambda x, scale: x * scale + 1),
    "select_row": ("[a, 5, b],", lambda x: x[:, 0] * x[:, -1]),
    "slice_assign": ("[a, 9], [a, b]", lambda out, x: into(9, 2, np.maximum(x, 0))),
    "softmax": ("[a, b],", softmax),
    "softmax_middle_k0": ("[a, b, c],", lambda x: x.max(1)),
    "softmax_middle_k1": ("[a, b, c], [a, 1, c]", lambda x, top: np.exp(x - top)),
    "softmax_middle_k2": ("[a, b, c],", lambda x: x.sum(1)),
    "softmax_middle_k3": ("[a, b, c], [a, 1, c]", lambda x, total: x / total),
    "square_scores": ("[a, b], [b]", lambda x, bias: x / 8 + bias),
    "sum_first": ("[a, b],", lambda x: x.sum(0)),
    "sum_middle": ("[a, b, c],", lambda x: x.sum(1)),
    "swiglu_bf16": ("[a], [a]", lambda gate, up: silu(gate) * up),
    "swiglu_slices": ("[a, 2 * b],", lambda x: silu(np.split(x, 2, -1)[0]) * np.split(x, 2, -1)[1]),
    "transformer_block_k0": ("[a, b], [b]", lambda x, w: rms(x, 1e-6) * w),
    "transformer_block_k1": ("[a, c, 3, b, d],", lambda qkv: qkv[:, :, 0].swapaxes(1, 2)),
    "transformer_block_k2": ("[a, c, 3, b],", lambda qkv: qkv[:, :, 1].swapaxes(1, 2)),
    "transformer_block_k3": ("[a, c, 3, b, d],", lambda qkv: qkv[:, :, 2].swapaxes(1, 2)),
    "transformer_block_k4": ("[a, b, c], [b, c]", lambda x, bias: softmax(x / 2 + bias)),
    "transformer_block_k5": ("[a, c, b, d],", lambda x: x.swapaxes(1, 2)),
    "transformer_block_k6": ("[a, b], [a, b], [b]", lambda x, y, w: rms(x + y, 1e-6) * w),
    "transformer_block_k7": ("[a], [a]", lambda gate, up: silu(gate) * up),
    "transformer_block_k8": ("[a], [a], [a]", lambda x, y, z: x + y + z),
    "transpose_add": ("[a, b], [b, a]", lambda x, y: x + y.T),
    "transpose_add_fp16": ("[a, c, b], [a, b, c]", lambda x, y: y + x.swapaxes(1, 2)),
    "transpose_sum": ("[a, b], [b, a]", lambda x, y: (x * y.T).sum(-1)),
}
WRONG_AS_EMITTED = ("merge_heads_add", "repeat_kv")
"""The backend flattened an index that is not linear, so the script does not compute its program at any size."""

STATIC = sorted(
    f"{path.parent.name}/{path.name}"
    for style in ("lowered", "multigraph")
    for path in (INDUCTOR / style).glob("*_static*")
)
CASES = [case for case in STATIC if not any(name in case for name in WRONG_AS_EMITTED)]


def sample(case, sizes):
    """Flat inputs for the kernel, and the outputs that the program gives for them."""
    shapes, program = PROGRAMS[case.split("/")[1].replace("_static", "")]
    rng, names = np.random.default_rng(0), list(inspect.signature(program).parameters)
    arguments = {}
    for name, shape in zip(names, eval(shapes, dict(zip("abcd", sizes, strict=False))), strict=True):
        values = rng.integers(1, 33, shape) * rng.choice([-1, 1], shape)  # exact in every dtype
        arguments[name] = values if "int" in case else values / 16
    if "mask" in arguments:
        arguments["mask"] = (arguments["mask"] > 0.5).astype(np.uint8)
        arguments["mask"][..., 0] = 0
    golden = INDUCTOR / case / "golden.json"
    order = [each["argument"] for each in json.loads(golden.read_text())["inputs"]] if golden.exists() else names
    results = program(**arguments)
    outputs = [np.ravel(result).astype(float) for result in (results if isinstance(results, tuple) else [results])]
    return {f"in{index}": arguments[name].ravel() for index, name in enumerate(order)}, outputs
