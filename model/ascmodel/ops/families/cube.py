"""Ops of the cube unit: matrix products and convolutions."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.dtypes import lift_dtype, output_dtype
from ascmodel.ops.family import KnownFamily, NodeContext
from ascmodel.ops.reporting import listed, shape_error, unequal
from ascmodel.symbols import ONE, Expr, is_one


class MatMul(KnownFamily):
    believes: tuple[str, ...] = ("axes",)

    def derive(self, context: NodeContext) -> list[View]:
        left, right = _matrix(context, 0), _matrix(context, 1)
        if min(len(left), len(right)) < 2:
            return [context.loop_view(output_dtype(context))]
        pairs = zip_longest(left[-3::-1], right[-3::-1])
        batch = [max(filter(None, pair), key=lambda dim: not is_one(dim[1])) for pair in pairs][::-1]
        axes, repeats = zip(*batch, left[-2], right[-1], strict=True)
        if len(set(axes)) < len(axes):
            axes = max(context.shaped(0).axes, context.shaped(1).axes, key=len)
        return [View.contiguous(output_dtype(context), axes, repeats)]

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        return Params(dtype=lift_dtype(context, stated))

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        left, right = ([repeat for _, repeat in _matrix(context, port)] for port in (0, 1))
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
            yield from (finding.at(1) for finding in unequal("matmul-shape", first, second, message))


class Conv(MatMul):
    """The shape follows the usual meaning of the attributes. That was not checked upstream, so pins are believed."""

    believes = ("axes", "repeats", "strides")

    def derive(self, context: NodeContext) -> list[View]:
        image, kernel = context.shaped(0), context.shaped(1).repeats
        repeats = list(image.repeats)
        if len(repeats) == len(kernel) == 4:
            channel, rows, columns = (3, 1, 2) if context.node.attrs.get("data_format") == "NHWC" else (1, 2, 3)
            pads, strides, dilations = (
                _ints(context, "pads", 0),
                _ints(context, "strides", 1),
                _ints(context, "dilations", 1),
            )
            repeats[channel] = kernel[0]
            for dim, padding in ((rows, sum(pads[:2])), (columns, sum(pads[2:]))):
                window = (kernel[dim] - ONE) * dilations[dim] + ONE
                repeats[dim] = (repeats[dim] + padding - window) // max(strides[dim], 1) + ONE
        return [View.contiguous(output_dtype(context), image.axes, tuple(repeats))]

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        return iter(())


def is_transposed(context: NodeContext, port: int) -> bool:
    return bool(context.whole(f"transpose_x{port + 1}") or context.whole(f"adj_x{port + 1}"))


def _matrix(context: NodeContext, port: int) -> list[tuple[int, Expr]]:
    view = context.shaped(port)
    dims = list(zip(view.axes, view.repeats, strict=False))
    return [*dims[:-2], *dims[:-3:-1]] if is_transposed(context, port) else dims


def _ints(context: NodeContext, attr: str, default: int) -> list[int]:
    given = context.node.attrs.get(attr)
    numbers = [item for item in given if isinstance(item, int)] if isinstance(given, tuple) else []
    return numbers if len(numbers) == 4 else [default] * 4
