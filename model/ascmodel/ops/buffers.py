"""Data, Scalar, Workspace and Output: the memory outside the kernel."""

import re
from collections.abc import Iterator, Sequence

from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.node import Access, Params
from ascmodel.ir.view import View
from ascmodel.ops.access import lift_access, walk
from ascmodel.ops.family import KnownFamily, Site
from ascmodel.ops.problems import Doubt, Problem, insert, listed, set_params
from ascmodel.symbols import ONE, at_most, product


class Accessor(KnownFamily):
    """An op whose view is an `Access`, or, without one, what it follows."""

    on_chip = False

    def dtype(self, site: Site) -> int:
        return site.view().dtype

    def base(self, site: Site) -> View:
        """What an access departs from."""
        return site.loop_view(self.dtype(site))

    def followed(self, site: Site) -> View:
        return self.base(site)

    def derive(self, site: Site) -> list[View]:
        access = site.params.access
        return [walk(site.header, access, self.base(site)) if access else self.followed(site)]

    def lift(self, site: Site, stated: Sequence[View]) -> Params:
        view, followed = stated[0], self.followed(site)
        if (view.axes, view.repeats, view.strides) == (followed.axes, followed.repeats, followed.strides):
            return Params()
        return Params(access=lift_access(site.header, view, self.base(site)))


class Data(Accessor):
    def dtype(self, site: Site) -> int:
        return FLOAT32 if site.params.dtype is None else site.params.dtype

    def lift(self, site: Site, stated: Sequence[View]) -> Params:
        return Params(dtype=stated[0].dtype, access=super().lift(site, stated).access)


class Scalar(Data):
    def base(self, site: Site) -> View:
        access = site.params.access or Access()
        axes = site.loops if access.axes is None else access.axes
        return View.contiguous(self.dtype(site), axes, (ONE,) * len(axes))

    def check(self, site: Site, views: Sequence[View]) -> Iterator[Problem]:
        value = site.node.attrs.get("value")
        if site.node.op == "Scalar" and scalar_value(value) is None:
            message = tr("Its value, {value}, is not a number. Enter one.", value=repr(value or ""))
            yield Problem("scalar-value", Severity.WARNING if value else Severity.ERROR, message)


class Output(Accessor):
    def followed(self, site: Site) -> View:
        return site.view()

    def check(self, site: Site, views: Sequence[View]) -> Iterator[Problem]:
        for port, tensor in site.connected:
            if tensor.family not in ("store", "workspace", "opaque"):
                message = tr("It is fed without a Store, so nothing writes it to memory. Put a Store before it.")
                yield Problem("missing-store", Severity.ERROR, message, port, insert("Store", port))
            elif site.params.access and _is_too_small(site, views[0], tensor.view):
                message = tr(
                    "It is {buffer}, which cannot hold the {stored} that is stored into it.",
                    buffer=listed(views[0].repeats),
                    stored=listed(tensor.view.repeats),
                )
                follow = set_params(tr("Follow the input"), access=None)
                yield Problem("output-shape", Severity.WARNING, message, port, follow, Doubt.SHAPE)

    def explain_pin(self, site: Site, field: str) -> tuple[str, str] | None:
        return ("output-dtype", tr("A buffer has the dtype of what is stored into it.")) if field == "dtype" else None


class Workspace(Output):
    """With no input, it is the reading side of a workspace that another node of the same name fills."""

    def dtype(self, site: Site) -> int:
        return super().dtype(site) if site.connected or site.params.dtype is None else site.params.dtype

    def followed(self, site: Site) -> View:
        return site.view() if site.connected else self.base(site)

    def lift(self, site: Site, stated: Sequence[View]) -> Params:
        return Params(dtype=None if site.connected else stated[0].dtype, access=super().lift(site, stated).access)


def _is_too_small(site: Site, buffer: View, stored: View) -> bool:
    """An empty view and the loop shape are habits of the toolchain, and say nothing of the buffer's size."""
    is_stated = buffer.repeats not in ((), site.loop_view(buffer.dtype).repeats)
    return is_stated and at_most(product(stored.repeats), product(buffer.repeats)) is False


def scalar_value(text: object) -> float | None:
    """The number in a Scalar's `value`."""
    spelled = re.sub(r"(?<=[\d.])f$", "", str(text).strip().lower())  # the text goes into C++ as it is
    if "_" in spelled or not spelled.isascii():  # only Python reads these
        return None
    try:
        return float({"true": "1", "false": "0"}.get(spelled, spelled))
    except ValueError:
        return None
