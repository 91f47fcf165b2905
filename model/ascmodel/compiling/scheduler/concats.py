"""Which of its kernels v1 takes for a Concat in UB."""

from enum import Enum, auto
from math import gcd

from ascmodel.compiling.flow import Flow
from ascmodel.ir.dtypes import dtype_bits
from ascmodel.ir.vectors import BLOCK_BYTES
from ascmodel.symbols import is_whole, product

_MOST_IN_A_PART, _MOST_IN_ALL = 64, 96


class ConcatKernel(Enum):
    ALIGNED = auto()
    SHORT_ROWS = auto()
    """With this one, the compiler makes no alternative that stores each part."""
    GENERAL = auto()


def concat_kernel(flow: Flow, key: int) -> ConcatKernel:
    dim, bits = flow.along(key), dtype_bits(flow[key].view.dtype)
    rows = [product(flow.view_of(part).repeats[dim:]) for part in flow[key].inputs]
    if all(is_whole(row * bits / (8 * BLOCK_BYTES)) for row in rows):
        return ConcatKernel.ALIGNED
    if not all(widths := [row.integer or 0 for row in rows]):
        return ConcatKernel.GENERAL
    unit = gcd(16, *widths)
    is_short = bits in (16, 32) and max(widths) <= _MOST_IN_A_PART * unit and sum(widths) <= _MOST_IN_ALL * unit
    return ConcatKernel.SHORT_ROWS if is_short else ConcatKernel.GENERAL
