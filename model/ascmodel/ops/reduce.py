"""Reductions, which keep their rank, and Softmax, which keeps its shape."""

from collections.abc import Iterator, Sequence

from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.family import KnownFamily, Site
from ascmodel.ops.problems import Doubt, Problem, release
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
        still = {axis for axis, stride in zip(result.axes, result.strides, strict=False) if stride is ZERO}
        gone = still | {axis for axis, repeat in result.extents.items() if is_one(repeat)}
        reduced = tuple(axis for axis, repeat in source.extents.items() if axis in gone and not is_one(repeat))
        # An axis of size 1 leaves no trace of being reduced, but it is then the only candidate.
        return Params(axes=reduced or tuple(axis for axis in source.axes if is_one(site.header.size(axis))))

    def check(self, site: Site, views: Sequence[View]) -> Iterator[Problem]:
        source, result = site.shaped(), views[0]
        reduced = [axis for axis in self.chosen(site) if axis in source.axes]
        for axis, stride in zip(result.axes, result.strides, strict=False):
            if axis in reduced and stride is not ZERO:
                message = tr(
                    "The reduced axis {axis} has stride {stride}. The toolchain reduces only axes whose stride is 0.",
                    axis=site.header.axis_name(axis),
                    stride=stride,
                )
                yield Problem("reduce-stride", Severity.ERROR, message, mend=release(0, "strides"))
        if not reduced:
            message = tr("It reduces no axis. Choose the axes to reduce.")
            yield Problem("reduces-nothing", Severity.WARNING, message, rests_on=Doubt.SHAPE)


class Softmax(KnownFamily):
    def derive(self, site: Site) -> list[View]:
        source = site.shaped()
        return [View.contiguous(source.dtype, source.axes, source.repeats)]
