"""Transpose: the axes change places and take their repeats along."""

from collections.abc import Sequence

from ascmodel.i18n import tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.family import KnownFamily, Site


class Transpose(KnownFamily):
    parameter = "order"

    def chosen(self, site: Site) -> tuple[int, ...]:
        """The order asked for, fitted to the axes that the input has now. By default the last two swap."""
        axes, wanted = site.shaped().axes, site.params.axes
        if wanted is None:
            return (*axes[:-2], *axes[:-3:-1])
        return tuple(dict.fromkeys((*(axis for axis in wanted if axis in axes), *axes)))

    def derive(self, site: Site) -> list[View]:
        source, order = site.shaped(), self.chosen(site)
        extents = source.extents
        return [
            View.contiguous(source.dtype, order, tuple(extents.get(axis) or site.header.size(axis) for axis in order))
        ]

    def lift(self, site: Site, stated: Sequence[View]) -> Params:
        return Params(axes=stated[0].axes)

    def explain_pin(self, site: Site, field: str) -> tuple[str, str] | None:
        if field == "repeats":
            return "transpose-repeats", tr("In a Transpose each axis takes its repeat along.")
        return ("transpose-axes", tr("A Transpose keeps each axis of its input once.")) if field == "axes" else None
