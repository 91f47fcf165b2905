"""Broadcast: axes of repeat 1 grow."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from ascmodel.i18n import tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.access import generalise
from ascmodel.ops.family import KnownFamily, Site
from ascmodel.ops.problems import Mend, Problem, insert, unequal
from ascmodel.symbols import ONE, ZERO, Expr, Verdict, compare, is_one


class Broadcast(KnownFamily):
    parameter = "broadcast"

    def derive(self, site: Site) -> list[View]:
        source, targets = _source(site), _targets(site)
        repeats = tuple(targets.get(axis, repeat) for axis, repeat in zip(source.axes, source.repeats, strict=False))
        return [View.contiguous(source.dtype, source.axes, repeats)]

    def chosen(self, site: Site) -> tuple[int, ...]:
        return tuple(_targets(site))

    def lift(self, site: Site, stated: Sequence[View]) -> Params:
        given = _source(site).extents
        # An axis of size 1 leaves no trace of being broadcast. Taking it along does no harm where it was not.
        grown = {
            axis: repeat
            for axis, repeat in stated[0].extents.items()
            if repeat is not given.get(axis, ONE) or (axis in given and repeat is site.header.size(axis) is ONE)
        }
        return Params(axes=tuple(grown), sizes=_sizes(site, grown))

    def check(self, site: Site, views: Sequence[View]) -> Iterator[Problem]:
        source, targets = _source(site), _targets(site)
        for axis, repeat, stride in zip(source.axes, source.repeats, source.strides, strict=False):
            if axis in targets and stride is not ZERO and compare(repeat, targets[axis]) is not Verdict.EQUAL:
                message = tr(
                    "It expands {axis} from {given} to {wanted}, but only a repeat of 1 can be broadcast. "
                    "Load or reduce that axis to 1 first.",
                    axis=site.header.axis_name(axis),
                    given=repeat,
                    wanted=targets[axis],
                )
                yield from (problem.at(0) for problem in unequal("broadcast-source", repeat, ONE, message))


def broadcast_to(site: Site, port: int, targets: Mapping[int, Expr]) -> Mend:
    return insert("Broadcast", port, axes=tuple(targets), sizes=_sizes(site, targets))


def _sizes(site: Site, targets: Mapping[int, Expr]) -> tuple[Expr | None, ...]:
    header = site.header
    sizes = tuple(None if size is header.size(axis) else generalise(header, size) for axis, size in targets.items())
    return sizes if any(sizes) else ()


def _source(site: Site) -> View:
    """The input, widened to the loops with repeat 1 when it lies on only some of them."""
    view = site.view()
    if set(view.axes) < set(site.loops) and (not view.axes or not set(site.params.axes or ()) <= set(view.axes)):
        return View.contiguous(view.dtype, site.loops, tuple(view.extents.get(axis, ONE) for axis in site.loops))
    return view


def _targets(site: Site) -> dict[int, Expr]:
    header, axes = site.header, site.params.axes
    if axes is None:
        return {axis: header.size(axis) for axis, repeat in _source(site).extents.items() if is_one(repeat)}
    pairs = zip_longest(axes, site.params.sizes[: len(axes)])
    return {axis: header.resolve(size) if size else header.size(axis) for axis, size in pairs}
