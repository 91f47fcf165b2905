"""A tensor or a buffer laid out in rows and columns, with its range and its distance from float64."""

from typing import NamedTuple

import numpy as np

from ascmodel.execution.run.equivalence import abs_error
from ascmodel.execution.run.expected import OutputCheck
from ascmodel.ops.values.arrays import Array, compact, first_position, widened


class Summary(NamedTuple):
    low: float | None
    high: float | None
    """Of the finite elements. None if there are none."""
    nans: int = 0
    infs: int = 0
    first_nonfinite: int | None = None
    """Counted row by row."""


class Deviation(NamedTuple):
    """From the same graph, on the same inputs, with every float a float64."""

    absolute: float
    relative: float
    """Against the largest magnitude in the tensor."""


class Sheet:
    """The last axis runs across. A buffer is in memory order, so that its layout is seen and not undone."""

    def __init__(
        self,
        array: Array,
        exact: Array | None,
        axes: tuple[str, ...] = (),
        *,
        buffer: str | None = None,
        pitch: int | None = None,
        written: Array | None = None,
    ) -> None:
        self.array, self.axes, self.buffer, self.written = array, axes, buffer, written
        self.check: OutputCheck | None = None
        """On an output that was compared with a device's."""
        self.summary = _summarise(array)
        self.deviation = None if exact is None else _deviation(array, exact, self.summary)
        self.is_folded = array.ndim < 2
        nearly_square = max(8, 1 << array.size.bit_length() // 2)
        self.columns = max(1, min(pitch or nearly_square, array.size) if self.is_folded else array.shape[-1])
        self.rows = -(-array.size // self.columns)

    def element(self, row: int, column: int) -> float | None:
        """None beyond the end of a folded sheet."""
        index = row * self.columns + column
        return self.array.flat[index].item() if index < self.array.size else None

    def is_written(self, row: int, column: int) -> bool:
        return self.written is None or bool(self.written[row * self.columns + column])

    def position(self, row: int, column: int) -> tuple[int, ...]:
        return tuple(map(int, np.unravel_index(row * self.columns + column, self.array.shape or (1,))))

    def overview(self, most: int) -> tuple[Array, Array]:
        """At most `most` evenly spaced rows and columns: their values, and which of them hold one."""
        rows, columns = (np.arange(min(n, most)) * n // min(n, most) for n in (self.rows, self.columns))
        indices = rows[:, None] * self.columns + columns
        present = indices < self.array.size
        indices *= present
        if self.written is not None:
            present &= self.written[indices]
        return np.asarray(self.array.flat[indices], np.float64), present

    def outside(self, shape: tuple[int, ...]) -> Array:
        """For an overview of this shape: the cells that stand for an element outside the tolerance."""
        cells = np.zeros(shape, bool)
        if self.check:
            rows, columns = np.divmod(np.flatnonzero(self.check.is_outside), self.columns)
            cells[rows * shape[0] // self.rows, columns * shape[1] // self.columns] = True
        return cells


def _summarise(array: Array) -> Summary:
    small = widened(compact(array))
    if not small.size:
        return Summary(None, None)
    low, high = small.min().item(), small.max().item()
    if np.isfinite([float(low), float(high)]).all():
        return Summary(low, high)
    is_finite, copies = np.isfinite(small), array.size // small.size
    finite, nans = small[is_finite], int(np.count_nonzero(np.isnan(small)))
    low, high = (finite.min().item(), finite.max().item()) if finite.size else (None, None)
    first = int(np.ravel_multi_index(first_position(~is_finite), array.shape)) if array.ndim else 0
    return Summary(low, high, nans * copies, (small.size - finite.size - nans) * copies, first)


def _deviation(array: Array, exact: Array, summary: Summary) -> Deviation:
    absolute = float(abs_error(compact(array), compact(exact)).max(initial=0))
    return Deviation(absolute, absolute / (max(abs(summary.low or 0), abs(summary.high or 0)) or 1))
