"""The geometry of the timeline. A frame costs one search per pixel column, however many kernels there are."""

import numpy as np
from numpy.typing import NDArray

from ascmodel.profile.kernels.step import ProfileStep

Indices = NDArray[np.intp]
LaneTimes = NDArray[np.float64]


class Track:
    """Some kernels of one stream."""

    def __init__(self, kernels: Indices, starts: LaneTimes, ends: LaneTimes) -> None:
        self.kernels = kernels
        self._starts = starts[kernels]
        self._reach = np.maximum.accumulate(ends[kernels])
        # Where kernels overlap, the one that reaches furthest stands for them.
        self._holders = kernels[
            np.maximum.accumulate(np.where(ends[kernels] == self._reach, np.arange(len(kernels)), 0))
        ]

    def cover(self, edges: LaneTimes) -> Indices:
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
        self.starts: LaneTimes = (start - start.min()).to_numpy() / 1e9 if start.count() else np.full(len(step), np.nan)
        self.ends: LaneTimes = self.starts + table["duration"].to_numpy() / 1e9
        timed = np.flatnonzero(~np.isnan(self.ends))
        order = timed[np.argsort(self.starts[timed], kind="stable")]
        names, places = step.lanes
        self.names = names if len(timed) else []
        self.lane_of: Indices = places.to_numpy().astype(np.intp)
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
        return list(np.flatnonzero(inside).tolist())
