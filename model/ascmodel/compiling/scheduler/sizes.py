"""The bytes of UB that a value takes in a tile of one element, and that an op needs to work in."""

from collections.abc import Mapping
from functools import cache
from math import inf, prod
from typing import NamedTuple

from ascmodel.compiling.flow import GATHER, REDUCE
from ascmodel.compiling.scheduler.functions import COMPARISONS, IN_REGISTERS
from ascmodel.compiling.scheduler.tiles import ALIGNMENT, TileOps
from ascmodel.devices import LEAST_TEMPORARY
from ascmodel.ir.dtypes import dtype_bits
from ascmodel.ir.vectors import BLOCK_BYTES
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, Expr

_MOST_TEMPORARY = 255 * 256 + BLOCK_BYTES
_GATHER_TEMPORARY = 80 * 1024
_COMPARING_WIDTH = 288
"""Bytes that a comparison on v1 works in, for each element of a row."""

_PLAIN_ON_V1 = "Load Store Add Mul Exp Ln Sqrt Neg Relu Minimum Maximum LeakyRelu Nop RemovePad"
_WITHOUT_TEMPORARY = {
    "v1": frozenset(_PLAIN_ON_V1.split()),
    "v2": IN_REGISTERS - COMPARISONS | {"Load", "Store", "Broadcast", "Rsqrt", "Reciprocal"},
}
_TEMPORARY_SHARES: dict[str, Mapping[str, float]] = {
    "v1": {
        "Erf": 3,
        "Remainder": 3,
        "Rsqrt": 1,
        "Gelu": 1,
        "FloorDiv": 1,
        **dict.fromkeys(("Where", "Select", "MaskedFill"), 2.25),
    },
    "v2": {"Pow": 3, "Exp2": 2},
}
"""How many times the size of its result an op needs, in float32."""


class RowBytes(NamedTuple):
    """A number of bytes that depends on the length of a row."""

    fixed: float = 0
    width: float = 0
    """For each element of the row."""
    most: float = inf

    def at(self, length: int) -> float:
        return min(self.fixed + self.width * length, self.most)

    def plus(self, other: "RowBytes") -> "RowBytes":
        return RowBytes(self.fixed + other.fixed, self.width + other.width)


class TileSizes:
    def __init__(self, ops: TileOps, values: Mapping[str, int]) -> None:
        """A symbol that has no value counts as 1."""
        self._ops, self._values, candidate = ops, values, ops.candidate
        self._row_axes = candidate.row_axes
        self._row = [candidate.group.size(axis) for axis in self._row_axes]
        self.length = self._count(self._row)
        self._of_view, self.is_large = cache(self._measure), cache(self._is_large)

    def of_value(self, key: int) -> RowBytes:
        op = self._ops.flow[key]
        return self._of_view(op.view, self._ops.is_padded(op))

    def of_temporary(self, key: int) -> RowBytes | None:
        flow, soc = self._ops.flow, self._ops.soc
        op = flow[key]
        if op.node.op in _WITHOUT_TEMPORARY[soc] or op.is_buffer or key in self._ops.functions:
            return None
        if op.kind is REDUCE and soc == "v2" and self._ops.is_read_once(op.inputs[0].node):
            return None  # it works in its input
        if op.kind is REDUCE or op.node.op == "Softmax":
            return self._of_floats(self._row).plus(RowBytes(BLOCK_BYTES))
        if soc == "v1" and op.kind is GATHER:
            return RowBytes(_GATHER_TEMPORARY)
        if soc == "v1" and op.node.op in COMPARISONS and self._row and self.of_value(key).width:
            return RowBytes(0, _COMPARING_WIDTH, _MOST_TEMPORARY)
        if share := _TEMPORARY_SHARES[soc].get(op.node.op):
            fixed, width, _ = self.of_value(key)
            return RowBytes(fixed * share, width * share, inf if op.node.op == "Erf" else _MOST_TEMPORARY)
        return RowBytes(LEAST_TEMPORARY)

    def of_partial_result(self, key: int) -> RowBytes:
        """A reduction has a buffer of its own for all axes that it does not reduce, even if it has size 1 there."""
        reduced = self._ops.flow.changed_axes(key)
        return self._of_floats(
            [ONE if axis in reduced else size for axis, size in zip(self._row_axes, self._row, strict=True)]
        )

    def _is_large(self, view: View) -> bool:
        """Whether it is long along every axis in UB."""
        candidate = self._ops.candidate
        pairs = zip(candidate.in_ub, self._ops.repeats(view), strict=True)
        return all(repeat is not ONE or candidate.group.size(axis) is ONE for axis, repeat in pairs)

    def _of_floats(self, repeats: list[Expr]) -> RowBytes:
        return self._bytes(repeats, 4 if self._ops.candidate.in_ub[-1] in self._row_axes else BLOCK_BYTES)

    def _measure(self, view: View, is_padded: bool) -> RowBytes:
        extents = view.extents
        repeats = [extents.get(axis, ONE) for axis in self._row_axes]
        return self._bytes(repeats, BLOCK_BYTES if is_padded else max(dtype_bits(view.dtype) // 8, 1))

    def _bytes(self, repeats: list[Expr], width: int) -> RowBytes:
        size = self._count(repeats) * width
        is_row = all(repeat is not ONE or whole is ONE for repeat, whole in zip(repeats, self._row, strict=True))
        return RowBytes(0, size / self.length) if is_row else RowBytes(max(size, BLOCK_BYTES))

    def _count(self, repeats: list[Expr]) -> int:
        """With several axes, the last is filled up to whole blocks."""
        counts = [int(each.evaluate({**dict.fromkeys(each.symbols, 1), **self._values}) or 1) for each in repeats]
        if len(counts) > 1 and repeats[-1] is not ONE and self._ops.candidate.in_ub[-1] in self._row_axes:
            counts[-1] = -(-counts[-1] // ALIGNMENT) * ALIGNMENT
        return max(prod(counts), 1)
