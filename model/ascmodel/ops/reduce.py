"""Reductions, which keep their rank, and Softmax, which keeps its shape."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.family import KnownFamily, Site
from ascmodel.ops.problems import Doubt, Problem, release, shape_error, unequal
from ascmodel.ops.typecheck import output_dtype
from ascmodel.symbols import ONE, ZERO, is_one


class Reduce(KnownFamily):
    parameter = "reduced"

    def chosen(self, site: Site) -> tuple[int, ...]:
        return site.shaped().axes[-1:] if site.params.axes is None else site.params.axes

    def derive(self, site: Site) -> list[View]:
        source, reduced = site.shaped(), self.chosen(site)
        repeats = tuple(ONE if axis in reduced else r for axis, r in zip(source.axes, source.repeats, strict=False))
        ports = range(len(site.spec.outputs))
        return [View.contiguous(output_dtype(site, port), source.axes, repeats) for port in ports]

    def lift(self, site: Site, stated: Sequence[View]) -> Params:
        source, result = site.shaped(), stated[0]
        gone = result.still_axes | (
            set(source.axes) - {axis for axis, repeat in result.extents.items() if not is_one(repeat)}
        )
        reduced = tuple(axis for axis, repeat in source.extents.items() if axis in gone and not is_one(repeat))
        shrunk = tuple(axis for axis, repeat in source.extents.items() if repeat is not result.extents.get(axis))
        # An axis of size 1 leaves no trace of being reduced. The innermost is the likeliest.
        return Params(axes=reduced or shrunk or unit_axes(site)[-1:])

    def check(self, site: Site, views: Sequence[View]) -> Iterator[Problem]:
        source, result = site.shaped(), views[0]
        reduced = [axis for axis in self.chosen(site) if axis in source.axes]
        yield from islice((problem for axis in reduced for problem in _check_axis(site, axis, result)), 1)
        if not reduced:
            message = tr("It reduces no axis. Choose the axes to reduce.")
            yield Problem("reduces-nothing", Severity.WARNING, message, rests_on=Doubt.SHAPE)


def unit_axes(site: Site) -> tuple[int, ...]:
    return tuple(axis for axis, repeat in site.shaped().extents.items() if repeat is site.header.size(axis) is ONE)


def _check_axis(site: Site, axis: int, result: View) -> Iterator[Problem]:
    source, name = site.shaped(), site.header.axis_name(axis)
    given, repeat = source.extents.get(axis, ONE), result.extents.get(axis)
    if repeat is None:
        message = tr("It drops the reduced axis {axis}, which must stay, with repeat 1 and stride 0.", axis=name)
        yield shape_error("reduce-shape", message, None, release(0, "axes", "repeats", "strides"))
        return
    if repeat not in (ONE, ZERO, given):
        message = tr(
            "The reduced axis {axis} has repeat {repeat}. A reduction takes the whole axis, and leaves 1.",
            axis=name,
            repeat=repeat,
        )
        mend = release(0, "repeats", "strides")
        yield from (problem.at(None, mend) for problem in unequal("reduce-shape", repeat, ONE, message))
    if (stride := result.strides[result.axes.index(axis)]) is not ZERO:
        message = tr(
            "The reduced axis {axis} has stride {stride}. The toolchain reduces only axes whose stride is 0.",
            axis=name,
            stride=stride,
        )
        yield Problem("reduce-stride", Severity.ERROR, message, mend=release(0, "strides"))
    arrives_still = axis in source.still_axes and not is_one(given)
    if arrives_still and site.node.op in ("Sum", "Prod") and (tensor := site.tensor(0)) and tensor.family == "load":
        message = tr(
            "{axis} arrives with stride 0, so the toolchain does not reduce it. Load one element and broadcast it.",
            axis=name,
        )
        yield Problem("reduce-stride", Severity.WARNING, message, 0)


class Softmax(KnownFamily):
    def derive(self, site: Site) -> list[View]:
        source = site.shaped()
        return [View.contiguous(source.dtype, source.axes, source.repeats)]
