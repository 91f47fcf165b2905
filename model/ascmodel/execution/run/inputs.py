"""The contents of the input buffers: the user's arrays, or made-up ones."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil, floor
from typing import Literal, TypeAlias

import numpy as np

from ascmodel.errors import InputError
from ascmodel.execution.program import Buffer, Program
from ascmodel.execution.run.domains import Domain, domains
from ascmodel.execution.run.plan import Plan
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BFLOAT16
from ascmodel.ops.reporting import listed
from ascmodel.ops.values.arrays import Array, DType, first_position, is_float, numpy_dtype, widened
from ascmodel.symbols import assignments

Given: TypeAlias = Array | bytes
"""Bytes are raw memory, little-endian, in the input's own dtype."""
Pattern: TypeAlias = Literal["random", "counting"]

_FLOATS, _INTEGERS = Domain(-2, 2), Domain(-20, 20)


@dataclass(frozen=True)
class Inputs:
    given: Mapping[str, Given] = field(default_factory=dict)
    """By `in0`, `in1`, ... or by the name of a Data node."""
    pattern: Pattern | None = None
    """For the inputs that are not given. With None, they are random if none is given, and an error otherwise."""
    seed: int = 0

    def fill(self, plan: Plan) -> dict[Buffer, Array]:
        given, inputs = _matched(plan.program, self.given), plan.program.inputs.values()
        missing = [buffer for buffer in inputs if buffer not in given]
        if self.given and self.pattern is None and (needed := [buffer.name for buffer in missing if buffer.readers]):
            raise InputError(tr("No array is given for {names}.", names=", ".join(needed)))
        suited = domains(plan) if missing else {}
        return {
            buffer: _fitted(plan, buffer, given[buffer])
            if buffer in given
            else self.made_up(buffer.name, plan.dtype(buffer), plan.lengths[buffer], suited.get(buffer))
            for buffer in inputs
        }

    def made_up(self, name: str, dtype: DType, length: int, domain: Domain | None) -> Array:
        """Each input has a stream of its own, so that its values do not depend on the others."""
        if self.pattern == "counting" and domain is None and dtype.kind != "b":
            # Wrapped where the dtype would no longer count exactly.
            period = {"bfloat16": 256, "float16": 2048}.get(dtype.name, min(2 ** (8 * dtype.itemsize - 1), 2**24))
            return np.resize(np.arange(min(length, period)).astype(dtype), length)
        generator = np.random.default_rng([self.seed, *name.encode()])
        low, high, whole, uniform = domain or (_FLOATS if is_float(dtype) else _INTEGERS)
        if is_float(dtype) and not whole:
            values: Array = generator.random(length, np.float32)
            values *= high - low
            values += low
        else:
            limits = np.iinfo(dtype) if dtype.kind in "iu" else None
            least, most = (limits.min, limits.max) if limits else (0, high if is_float(dtype) else 1)
            first = min(max(ceil(low), least), floor(most))
            values = generator.integers(first, max(first, floor(min(high, most))), length, endpoint=True)
        if uniform:
            values[:] = values[:1]
        return values.astype(dtype, copy=False)


def output_name(name: str) -> str | None:
    """`out1` for an array called `out1`, `Output_1` or `golden_1`. None if it is not called as an output is."""
    found = re.fullmatch(r"(?:out|output|golden)_?(\d+)|golden", name, re.IGNORECASE)
    return found and f"out{int(found[1] or 0)}"


def _matched(program: Program, given: Mapping[str, Given]) -> dict[Buffer, Given]:
    inputs = program.inputs
    namesakes = Counter(buffer.node_name for buffer in inputs.values())
    by_node = {buffer.node_name: buffer for buffer in inputs.values() if namesakes[buffer.node_name] == 1}
    matched: dict[Buffer, Given] = {}
    for name, array in given.items():
        key = re.sub(r"^(arr|input|in|data)_?(?=\d+$)", "in", name.lower())
        buffer = inputs.get(name) or by_node.get(name) or inputs.get(key)
        if buffer is None and len(inputs) == len(given) == 1 and not re.fullmatch(r"in\d+", key):
            (buffer,) = inputs.values()
        if buffer is None:
            known = ", ".join(f"{name} ({buffer.node_name})" for name, buffer in inputs.items())
            raise InputError(tr("There is no input called {name}. The inputs are: {names}.", name=name, names=known))
        if buffer in matched:
            raise InputError(tr("Two arrays are given for {name}.", name=buffer.name))
        matched[buffer] = array
    return matched


def _fitted(plan: Plan, buffer: Buffer, given: Given) -> Array:
    """A flat array is memory as it is. One with its Data's shape is laid out by the Data's strides."""
    array, length = _typed(buffer.name, given, plan.dtype(buffer)), plan.lengths[buffer]
    declared = plan.declared(buffer)
    shape = array.squeeze().shape
    for layout in declared if array.ndim > 1 else ():
        if shape == tuple(n for n in layout.shape if n != 1):
            if layout.is_contiguous or min(layout.strides) < 0:
                return array.ravel()
            flat = np.zeros(length, array.dtype)
            layout.window(flat)[...] = array.reshape(layout.shape)
            return flat
    if declared and all(layout.is_contiguous for layout in declared) and plan.reach(buffer) <= length:
        other_shape = len(shape) > 1 and any(len(layout.shape) == array.ndim for layout in declared)
        if other_shape or array.size > length:
            message = tr(
                "{name} is {given}, but {node} is {wanted}.",
                name=buffer.name,
                given=listed(array.shape),
                node=buffer.node_name,
                wanted=listed(declared[0].shape),
            )
            hint = tr("The sizes are {sizes}.", sizes=assignments(plan.sizes)) if plan.sizes else ""
            raise InputError(f"{message} {hint}".strip())
    return array.ravel()


def _typed(name: str, given: Given, dtype: DType) -> Array:
    """Floats are rounded to the input's dtype. Any other change of value is refused."""
    if isinstance(given, bytes):
        if len(given) % dtype.itemsize:
            message = tr(
                "{name} has {count} bytes, which is no whole number of {dtype}.",
                name=name,
                count=len(given),
                dtype=dtype,
            )
            raise InputError(message)
        given = np.frombuffer(given, np.uint8 if dtype.kind == "b" else dtype)
    array = np.asarray(given)
    if array.dtype == np.dtype("V2"):  # how NumPy saves bfloat16
        array = array.view(numpy_dtype(BFLOAT16))
    if array.dtype == dtype:
        return array
    is_bits = array.dtype.kind in "iu" and array.itemsize == dtype.itemsize == 2 and is_float(dtype)
    if is_bits or not (array.dtype.kind in "biu" or is_float(array.dtype)):
        message = tr(
            "{name} is {given}, but the input is {dtype}. Save it as numbers of that kind.",
            name=name,
            given=array.dtype,
            dtype=dtype,
        )
        raise InputError(message)
    array = widened(array)
    with np.errstate(all="ignore"):
        result = array.astype(dtype)
        changed = np.isinf(result) & np.isfinite(array) if is_float(dtype) else result != array
    if changed.any():
        position = first_position(changed)
        message = tr(
            "Element {position} of {name} is {value}, which {dtype} cannot hold.",
            position=listed(position),
            name=name,
            value=array[position],
            dtype=dtype,
        )
        raise InputError(message)
    return result
