"""Tile sizes, and what follows from them: the cores that are used, the tails, and the largest tile that fits."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from ascmodel.devices import KEPT_BACK, Device
from ascmodel.i18n import tr
from ascmodel.ir.header import Axis, AxisKind, Header
from ascmodel.ir.tiling import Tiling
from ascmodel.schedule.ub import TileSizes, UbUse, value_of
from ascmodel.symbols import Kind, product


class AxisSplit(NamedTuple):
    """A split that the loops use."""

    whole: Axis
    outer: Axis
    inner: Axis

    @property
    def symbol(self) -> str | None:
        """What the tiling function chooses. None if the inner size is fixed."""
        return self.inner.size.text if self.inner.size.kind is Kind.SYMBOL else None

    @property
    def is_tile(self) -> bool:
        """Else its inner size is the number of steps that each core takes."""
        return self.inner.kind == AxisKind.TILE_IN

    def tail(self, sizes: TileSizes) -> int | None:
        """The size of the last piece if it is shorter than the others, else 0."""
        whole, piece = value_of(self.whole.size, sizes), value_of(self.inner.size, sizes)
        return whole % piece if whole is not None and piece else None


def cuts_of(header: Header) -> list[AxisSplit]:
    steps = Tiling(header).leading_to(header.nest)
    return [
        AxisSplit(*(header.by_id[axis] for axis in (*step.sources, *step.results))) for step in steps if step.is_split
    ]


def cores_used(header: Header, sizes: TileSizes) -> int | None:
    spread = (header.by_id.get(axis) for axis in header.nest)
    return value_of(product(axis.size for axis in spread if axis and axis.kind == AxisKind.BLOCK_OUT), sizes)


def fits(use: UbUse, sizes: TileSizes, device: Device) -> bool | None:
    needed = value_of(use.bytes, sizes)
    return None if needed is None else needed <= device.ub_bytes - KEPT_BACK


def spread_over_cores(header: Header, sizes: TileSizes, device: Device) -> dict[str, int]:
    """The sizes, with as few steps on each core as the device's cores allow."""
    chosen = dict(sizes)
    blocks = [(cut.symbol, cut) for cut in cuts_of(header) if cut.symbol and not cut.is_tile]
    chosen |= {name: 1 for name, _ in blocks}
    for name, cut in blocks:
        steps = range(1, value_of(cut.whole.size, chosen) or 1)
        enough = bisect_left(steps, True, key=lambda n: (cores_used(header, {**chosen, name: n}) or 0) <= device.cores)
        chosen[name] = 1 + enough
    return chosen


def largest_tiles(header: Header, use: UbUse, sizes: TileSizes, device: Device) -> dict[str, int] | None:
    """The sizes, with tiles as large as UB allows, the innermost first. None if not even tiles of 1 fit."""
    depth = {axis: at for at, axis in enumerate(header.nest)}
    tiles = [(cut.symbol, cut) for cut in cuts_of(header) if cut.symbol and cut.is_tile]
    tiles.sort(key=lambda tile: depth.get(tile[1].inner.id, -1))
    chosen = {**sizes, **{name: 1 for name, _ in tiles}}
    if not fits(use, chosen, device):
        return None

    def grow(name: str, cut: AxisSplit, is_enough: Callable[[TileSizes], bool]) -> None:
        """Until it is enough, or the next size would not fit."""
        steps = range(chosen[name], min(value_of(cut.whole.size, chosen) or 1, 2**31))
        chosen[name] += bisect_left(
            steps, True, key=lambda n: is_enough({**chosen, name: n}) or not fits(use, {**chosen, name: n + 1}, device)
        )

    def has_cores(trial: TileSizes) -> bool:
        return (cores_used(header, spread_over_cores(header, trial, device)) or 0) <= device.cores

    # Where the tiles themselves are spread over cores, they must first be few enough.
    for name, cut in tiles:
        grow(name, cut, has_cores)
    for name, cut in reversed(tiles):
        grow(name, cut, lambda _: False)
    return spread_over_cores(header, chosen, device)


def verdict(header: Header, use: UbUse | None, sizes: TileSizes, device: Device) -> str:
    """UB and cores against the device, in words."""
    needed, cores, sentences = use and value_of(use.bytes, sizes), cores_used(header, sizes), []
    if use and needed is not None:
        values = {"needed": f"{needed:,}", "capacity": f"{device.ub_bytes:,}", "device": device.title}
        if fits(use, sizes, device):
            sentences.append(tr("UB: {needed} of {capacity} bytes on {device}.", **values))
        else:
            sentences.append(
                tr("Too large for UB: {needed} bytes. {device} has {capacity}, of which 256 are kept back.", **values)
            )
    if use and use.is_estimate:
        sentences.append(
            tr("This is an estimate: the graph has no memory plan, and temporary buffers are not counted.")
        )
    if cores is not None and cores > device.cores:
        sentences.append(
            tr("It needs {used} cores, but the device has {cores}.", used=f"{cores:,}", cores=device.cores)
        )
    elif cores is not None:
        sentences.append(tr("Cores: {used} of {cores}.", used=cores, cores=device.cores))
    return " ".join(sentences)
