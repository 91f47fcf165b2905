"""Ops that the user defined by an inference rule."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ascmodel.ir.view import View
from ascmodel.ops.family import KnownFamily, Site
from ascmodel.ops.problems import Doubt, Problem
from ascmodel.symbols import Expr

if TYPE_CHECKING:
    from ascmodel.rules import Outcome, Rule


class Custom(KnownFamily):
    believes = ("axes",)

    def derive(self, site: Site) -> list[View]:
        source, shapes, dtypes = site.view(), _outcome(site).shapes or (), _rule(site).dtypes or ()
        views = []
        for port in range(len(site.spec.outputs)):
            shape = shapes[port] if port < len(shapes) else source.repeats
            dtype = dtypes[port] if port < len(dtypes) else source.dtype
            views.append(View.contiguous(dtype, _axes_for(site, shape), shape))
        return views

    def check(self, site: Site, views: Sequence[View]) -> Iterator[Problem]:
        for finding in dict.fromkeys((*_rule(site).findings, *_outcome(site).findings)):
            yield Problem(finding.code, finding.severity, finding.message, rests_on=Doubt.SHAPE)


def _rule(site: Site) -> "Rule":
    from ascmodel.rules import read_rule

    return read_rule(site.spec.rule or "")


def _outcome(site: Site) -> "Outcome":
    return _rule(site).apply([site.view(port).repeats for port in range(len(site.spec.inputs))])


def _axes_for(site: Site, shape: tuple[Expr, ...]) -> tuple[int, ...]:
    """A rule gives sizes only. Each takes an axis that has its size, and the others the axes that are left."""
    sized = [pair for _, tensor in site.connected for pair in tensor.view.extents.items()]
    sized += [(axis.id, axis.size) for axis in site.header.axes]
    chosen: list[int | None] = []
    for size in shape:
        chosen.append(next((axis for axis, repeat in sized if repeat is size and axis not in chosen), None))
    spare = iter([axis for axis in dict(sized) if axis not in chosen])
    filled = (next(spare, None) if axis is None else axis for axis in chosen)
    return tuple(axis for axis in filled if axis is not None)
