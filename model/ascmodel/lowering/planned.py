"""Nodes before their graph's axes are settled. Each is made once, with the Casts and Broadcasts that it needs."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from ascmodel.ir.dtypes import FLOATS, holds
from ascmodel.lowering.dtypes import carrier, route
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import Expr
from ascmodel.tensors.terms.affine import Loop
from ascmodel.tensors.terms.term import Term

EXISTING, SECOND_OUTPUT = "existing", "second output"
"""In place of an op: a node that the graph already has, and the other output of the node that feeds this one."""

_ROUNDING = ("Round", "Floor", "Ceil", "Trunc", "FloorDiv")
_KEEPING_WHOLE = ("Cast", "Broadcast", "Add", "Sub", "Mul", "Neg", "Abs", "Relu", "Maximum", "Minimum", "ClipByValue")


@dataclass(eq=False, repr=False, slots=True)
class PlannedNode:
    op: str
    inputs: tuple["PlannedNode", ...]
    dtype: int
    loops: frozenset[Loop]
    """Those along which it varies."""
    detail: Any
    """A Scalar's value, an op's attributes, a Load's buffer and address, or the axes that an op works along."""
    serial: int
    is_whole: bool
    origin: Term | None
    """The part of the formula that it stands for."""
    name: str | None = None
    unrounded: "PlannedNode | None" = None
    """On a Cast that nobody asked for: the value before it."""


class Planner:
    def __init__(self, soc: str | None) -> None:
        self.soc = soc
        self.origin: Term | None = None
        self._made: dict[Hashable, PlannedNode] = {}
        self._asked_for: set[PlannedNode] = set()
        self._serials = count()

    def node(
        self, op: str, inputs: Sequence[PlannedNode], dtype: int, loops: frozenset[Loop], detail: Any = None
    ) -> PlannedNode:
        key = op, tuple(inputs), dtype, loops, repr(detail) if op == "Scalar" else detail
        if key not in self._made:
            is_whole = (
                dtype not in FLOATS
                or op in _ROUNDING
                or (op == "Scalar" and isinstance(detail, int | float) and detail % 1 == 0)
                or (op in _KEEPING_WHOLE and all(each.is_whole for each in inputs))
            )
            serial = next(self._serials)
            self._made[key] = PlannedNode(op, tuple(inputs), dtype, loops, detail, serial, is_whole, self.origin)
        return self._made[key]

    def cast(self, value: PlannedNode, dtype: int, *, is_optional: bool = False) -> PlannedNode:
        if value.dtype == dtype:
            return value
        if value.op == "Scalar" and isinstance(value.detail, int | float | Expr) and holds(dtype, value.dtype):
            return self.node("Scalar", (), dtype, value.loops, value.detail)
        if value.unrounded and holds(dtype, value.dtype):
            return self.cast(value.unrounded, dtype)
        if value.op == "Cast" and holds(value.dtype, value.inputs[0].dtype) and value.inputs[0].dtype == dtype:
            return value.inputs[0]
        result = self.spread(value, value.loops)
        for step in route(value.dtype, dtype, value.is_whole, self.soc):
            result = self.node("Cast", (result,), step, result.loops)
        result.unrounded = value
        if not is_optional or result in self._asked_for:
            self.keep_rounding(result)
        return result

    def keep_rounding(self, value: PlannedNode) -> None:
        self._asked_for.add(value)
        value.unrounded = None

    def spread(self, value: PlannedNode, loops: frozenset[Loop]) -> PlannedNode:
        """As a tensor that varies along all of these loops."""
        if value.loops == loops and value.op != "Scalar":
            return value
        wide = self.cast(value, carrier("Broadcast", value.dtype, self.soc))
        wide = wide.inputs[0] if wide.op == "Broadcast" else wide
        return self.cast(self.node("Broadcast", (wide,), wide.dtype, loops), value.dtype, is_optional=True)

    def elementwise(
        self, op: str, inputs: Sequence[PlannedNode], dtype: int, attrs: Any, gives_truth: bool
    ) -> PlannedNode:
        spec, first = CATALOGUE[op], int(op == "Where")
        working = carrier(op, inputs[first].dtype, self.soc)
        loops = frozenset[Loop]().union(*(each.loops for each in inputs))
        has_tensor = any(each.op != "Scalar" for each in inputs)
        operands = []
        for port, each in enumerate(inputs):
            each = self.cast(each, working) if port >= first and each.dtype == inputs[first].dtype else each
            takes_scalar = (
                op != "Remainder"
                and port in spec.broadcastable
                and port >= spec.tensor_inputs
                and (has_tensor or port > 0)
            )
            operands.append(each if each.op == "Scalar" and takes_scalar else self.spread(each, loops))
        result = self.node(op, operands, dtype if gives_truth else working, loops, attrs)
        return self.cast(result, dtype, is_optional=True)
