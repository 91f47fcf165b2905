"""Transpose: the axes change places and take their repeats along."""

from collections.abc import Iterator, Sequence

from ascmodel.i18n import tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.access import reordered
from ascmodel.ops.family import KnownFamily, Site
from ascmodel.ops.problems import Mend, Problem, insert, shape_error, unequal


class Transpose(KnownFamily):
    parameter = "order"

    def chosen(self, site: Site) -> tuple[int, ...]:
        """The order asked for, fitted to the axes that the input has now. By default the last two swap."""
        axes, wanted = site.shaped().axes, site.params.axes
        if wanted is None:
            return (*axes[:-2], *axes[:-3:-1])
        return reordered(axes, wanted)

    def derive(self, site: Site) -> list[View]:
        source, order = site.shaped(), self.chosen(site)
        extents = source.extents
        return [
            View.contiguous(source.dtype, order, tuple(extents.get(axis) or site.header.size(axis) for axis in order))
        ]

    def lift(self, site: Site, stated: Sequence[View]) -> Params:
        return Params(axes=stated[0].axes)

    def check(self, site: Site, views: Sequence[View]) -> Iterator[Problem]:
        """Repeats that change places while their axes stay say which order was meant."""
        source, result = site.shaped(), views[0]
        by_repeat = dict(zip(source.repeats, source.axes, strict=False))
        is_plain = result.axes == source.axes and len(by_repeat) == len(source.repeats) == len(source.axes)
        if is_plain and result.repeats != source.repeats and by_repeat.keys() == set(result.repeats):
            order = tuple(by_repeat[repeat] for repeat in result.repeats)
            message = tr("Its repeats change places, but its axes do not. Order them {axes}.", axes=site.names(order))
            mend = Mend(
                tr("Reorder the axes"), lambda draft, key: draft.update(key, params=Params(axes=order), pins=())
            )
            pairs = zip(result.repeats, source.repeats, strict=True)
            problems = (problem for pair in pairs for problem in unequal("transpose-repeats", *pair, message))
            yield from (problem.at(None, mend) for problem in problems)

    def explain_pin(self, site: Site, field: str) -> tuple[str, str] | None:
        if field == "repeats":
            return "transpose-repeats", tr("In a Transpose each axis takes its repeat along.")
        return ("transpose-axes", tr("A Transpose keeps each axis of its input once.")) if field == "axes" else None


def axis_order(site: Site, port: int, wanted: View) -> Problem:
    """An input that does not lie on the axes of the others."""
    given = site.view(port).axes
    message = tr(
        "Input {port} lies on the axes {given}, the other on {wanted}. Bring them to the same axes and order.",
        port=site.spec.input(port).name,
        given=site.names(given),
        wanted=site.names(wanted.axes),
    )
    mend = insert("Transpose", port, axes=wanted.axes) if sorted(given) == sorted(wanted.axes) else None
    return shape_error("axis-order", message, port, mend)
