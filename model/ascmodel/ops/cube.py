"""Ops of the cube unit: matrix products and convolutions."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ascmodel.i18n import tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.family import KnownFamily, Site
from ascmodel.ops.problems import Problem, listed, shape_error, unequal
from ascmodel.ops.typecheck import lift_dtype, output_dtype
from ascmodel.symbols import ONE, Expr, is_one


class MatMul(KnownFamily):
    believes: tuple[str, ...] = ("axes",)

    def derive(self, site: Site) -> list[View]:
        left, right = _matrix(site, 0), _matrix(site, 1)
        if min(len(left), len(right)) < 2:
            return [site.loop_view(output_dtype(site))]
        pairs = zip_longest(left[-3::-1], right[-3::-1])
        batch = [max(filter(None, pair), key=lambda dim: not is_one(dim[1])) for pair in pairs][::-1]
        axes, repeats = zip(*batch, left[-2], right[-1], strict=True)
        if len(set(axes)) < len(axes):
            axes = max(site.shaped(0).axes, site.shaped(1).axes, key=len)
        return [View.contiguous(output_dtype(site), axes, repeats)]

    def lift(self, site: Site, stated: Sequence[View]) -> Params:
        return Params(dtype=lift_dtype(site, stated))

    def check(self, site: Site, views: Sequence[View]) -> Iterator[Problem]:
        left, right = ([repeat for _, repeat in _matrix(site, port)] for port in (0, 1))
        message = tr(
            "{left} cannot be multiplied by {right}: the inner sizes must be equal, and so must the batch sizes. "
            "Change the repeats of one input.",
            left=listed(left),
            right=listed(right),
        )
        if min(len(left), len(right)) < 2:
            yield shape_error("matmul-shape", message)
            return
        batch = (pair for pair in zip(left[-3::-1], right[-3::-1], strict=False) if not any(map(is_one, pair)))
        for first, second in ((left[-1], right[-2]), *batch):
            yield from (problem.at(1) for problem in unequal("matmul-shape", first, second, message))


class Conv(MatMul):
    """The shape follows the usual meaning of the attributes. That was not checked upstream, so pins are believed."""

    believes = ("axes", "repeats", "strides")

    def derive(self, site: Site) -> list[View]:
        image, kernel = site.shaped(0), site.shaped(1).repeats
        repeats = list(image.repeats)
        if len(repeats) == len(kernel) == 4:
            channel, rows, columns = (3, 1, 2) if site.node.attrs.get("data_format") == "NHWC" else (1, 2, 3)
            pads, strides, dilations = _ints(site, "pads", 0), _ints(site, "strides", 1), _ints(site, "dilations", 1)
            repeats[channel] = kernel[0]
            for dim, padding in ((rows, sum(pads[:2])), (columns, sum(pads[2:]))):
                window = (kernel[dim] - ONE) * dilations[dim] + ONE
                repeats[dim] = (repeats[dim] + padding - window) // max(strides[dim], 1) + ONE
        return [View.contiguous(output_dtype(site), image.axes, tuple(repeats))]

    def check(self, site: Site, views: Sequence[View]) -> Iterator[Problem]:
        return iter(())


def is_transposed(site: Site, port: int) -> bool:
    return bool(site.whole(f"transpose_x{port + 1}") or site.whole(f"adj_x{port + 1}"))


def _matrix(site: Site, port: int) -> list[tuple[int, Expr]]:
    view = site.shaped(port)
    dims = list(zip(view.axes, view.repeats, strict=False))
    return [*dims[:-2], *dims[:-3:-1]] if is_transposed(site, port) else dims


def _ints(site: Site, attr: str, default: int) -> list[int]:
    given = site.node.attrs.get(attr)
    numbers = [item for item in given if isinstance(item, int)] if isinstance(given, tuple) else []
    return numbers if len(numbers) == 4 else [default] * 4
