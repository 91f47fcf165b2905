"""The geometry of the timeline. A frame costs one search per pixel column, however many kernels there are."""

import numpy as np
from numpy.typing import NDArray

from ascmodel.i18n import tr
from ascmodel.profile.kernels.step import ProfileStep

Indices = NDArray[np.intp]
Times = NDArray[np.float64]


class Track:
    """Some kernels of one stream."""

    def __init__(self, kernels: Indices, starts: Times, ends: Times) -> None:
        self.kernels = kernels
        self._starts = starts[kernels]
        self._reach = np.maximum.accumulate(ends[kernels])
        # Where kernels overlap, the one that reaches furthest stands for them.
        self._holders = kernels[
            np.maximum.accumulate(np.where(ends[kernels] == self._reach, np.arange(len(kernels)), 0))
        ]

    def cover(self, edges: Times) -> Indices:
        """For each interval between edges, a kernel that runs in it, or -1."""
        if not len(self.kernels):
            return np.full(len(edges) - 1, -1)
        last = np.searchsorted(self._starts, edges[1:]) - 1
        return np.where((last >= 0) & (self._reach[last] >= edges[:-1]), self._holders[last], -1)


class Lanes:
    """One lane per stream. Times are seconds from the step's start; kernels without times are left out."""

    def __init__(self, step: ProfileStep) -> None:
        table = step.table
        start = table["start"]
        self.starts: Times = (start - start.min()).to_numpy() / 1e9 if start.count() else np.full(len(step), np.nan)
        self.ends: Times = self.starts + table["duration"].to_numpy() / 1e9
        timed = np.flatnonzero(~np.isnan(self.ends))
        order = timed[np.argsort(self.starts[timed], kind="stable")]
        unnamed = [tr("comm") if is_collective else tr("all") for is_collective in (False, True)]
        labels = [stream or unnamed[flag] for stream, flag in zip(step.streams, step.communication, strict=True)]
        self.names = sorted(set(labels), key=lambda name: (not name.isdecimal(), len(name), name)) if len(timed) else []
        numbers = {name: number for number, name in enumerate(self.names)}
        self.lane_of: Indices = np.array([numbers.get(label, 0) for label in labels], dtype=np.intp)
        self._order = order[np.argsort(self.lane_of[order], kind="stable")]
        self.length = float(self.ends[timed].max()) if len(timed) else 0.0
        self.all = self.tracks(None)

    def tracks(self, kernels: list[int] | None) -> list[Track]:
        order = self._order
        if kernels is not None:
            wanted = np.zeros(len(self.starts), dtype=bool)
            wanted[kernels] = True
            order = order[wanted[order]]
        cuts = np.searchsorted(self.lane_of[order], np.arange(1, len(self.names)))
        return [Track(lane, self.starts, self.ends) for lane in np.split(order, cuts)][: len(self.names)]

    def extent(self, kernels: list[int]) -> tuple[float, float] | None:
        timed = np.array(kernels, dtype=np.intp)
        timed = timed[~np.isnan(self.ends[timed])]
        return (float(self.starts[timed].min()), float(self.ends[timed].max())) if len(timed) else None

    def within(self, start: float, end: float, lanes: range) -> list[int]:
        inside = (self.ends > start) & (self.starts < end) & (self.lane_of >= lanes.start) & (self.lane_of < lanes.stop)
        return [int(kernel) for kernel in np.flatnonzero(inside)]
