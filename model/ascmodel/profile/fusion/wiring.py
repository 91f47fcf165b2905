"""A capture has no edges. The wires of a chain are guessed from shapes and data types."""

from collections.abc import Sequence
from math import prod

from msgspec import Struct

from ascmodel.profile.fusion.operators import DTYPES, ChainOperand, Operator
from ascmodel.profile.kernels.step import KernelShape


class ChainValue(Struct, eq=False):
    """A tensor of the chain. Its shape has the rank of the chain's, with 1 where it is broadcast or reduced."""

    shape: KernelShape
    dtype: str
    operator: Operator | None = None
    """None for an argument."""
    operands: Sequence["ChainValue"] = ()

    @property
    def bytes(self) -> int:
        return prod(self.shape) * DTYPES.get(self.dtype, ("", 4))[1]


def squeezed(shape: KernelShape) -> KernelShape:
    return tuple(size for size in shape if size != 1)


class ChainWiring:
    """A kernel takes the latest result that fits and that nothing has used up. Any other operand is an argument."""

    def __init__(self, operators: Sequence[Operator]) -> None:
        self.frame = operators[0].frame
        self.arguments: list[ChainValue] = []
        self.computed: list[ChainValue] = []
        self._fresh: list[ChainValue] = []
        self._reduced: set[ChainValue] = set()
        for operator in operators:
            self._add(operator)
        self.results = [value for value in self._fresh if value not in self._reduced]

    @property
    def traffic(self) -> int:
        """The bytes that the kernels read and write, each on its own."""
        return sum(value.bytes + sum(operand.bytes for operand in value.operands) for value in self.computed)

    @property
    def kept_traffic(self) -> float:
        """The share of them that one kernel would still read and write."""
        return sum(value.bytes for value in self.arguments + self.results) / self.traffic

    def _add(self, operator: Operator) -> None:
        operands: list[ChainValue] = []
        for operand in operator.inputs:
            operands.append(self._source(operator, operand, operands))
        if len({(value.shape, value.dtype) for value in operands}) == 1 and all(value.operator for value in operands):
            operands.sort(key=self.computed.index)
        if operator.reduces:
            # The input of a reduction is usually needed again, as in a softmax.
            self._reduced.update(operands)
        else:
            self._fresh = [value for value in self._fresh if value not in operands]
        value = ChainValue(self._framed(operator.output.shape, operator), operator.output.dtype, operator, operands)
        self.computed.append(value)
        self._fresh.append(value)

    def _source(self, operator: Operator, operand: ChainOperand, taken: list[ChainValue]) -> ChainValue:
        shape = self._framed(operand.shape, operator)
        needed_again = [value for value in self.arguments if value in self._reduced and not taken]
        # A second function of one argument, such as a sine after a cosine.
        used_before = [argument for argument in self.arguments if len(operator.inputs) == 1]
        is_number = not operand.shape and not any(prod(value.shape) == 1 for value in self._fresh)
        for value in [] if is_number else [*reversed(self._fresh), *needed_again, *used_before]:
            is_repeat = any(other.operator == operator and value in other.operands for other in self.computed)
            if (value.shape, value.dtype) == (shape, operand.dtype) and value not in taken and not is_repeat:
                return value
        self.arguments.append(argument := ChainValue(shape, operand.dtype))
        return argument

    def _framed(self, shape: KernelShape, operator: Operator) -> KernelShape:
        own, sizes = operator.frame, squeezed(self.frame)
        aligned = (1,) * (len(own) - len(shape)) + shape
        broadcasts = len(aligned) == len(own) and all(
            size in (1, full) for size, full in zip(aligned, own, strict=True)
        )
        if squeezed(own) == sizes and broadcasts and (len(shape) == len(own) or not operator.reduces):
            kept = [size for size, full in zip(aligned, own, strict=True) if full != 1]
        else:
            # Where a reduction dropped its axes, the last are the likeliest.
            wanted, kept = list(squeezed(shape)), []
            for size in sizes:
                kept.append(wanted.pop(0) if wanted[:1] == [size] else 1)
        filling = iter(kept)
        return tuple(1 if size == 1 else next(filling) for size in self.frame)
