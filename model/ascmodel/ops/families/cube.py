"""Ops of the cube unit: matrix products and convolutions."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.ir.node import AttrValue, Node, Params
from ascmodel.ir.view import View
from ascmodel.ops.dtypes import lift_dtype, output_dtype
from ascmodel.ops.family import KnownFamily, NodeContext, OpSpec
from ascmodel.ops.reporting import listed, mismatch, shape_error, unequal, unknown_meaning
from ascmodel.symbols import ONE, Expr, is_one, product

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall


class MatMul(KnownFamily):
    """As the MatMulV3 and BatchMatMulV3 operators, to which the toolchain hands these."""

    key = "matmul"
    multiplies_matrices = True
    believes = ("axes",)

    def batched(self, node: Node) -> Node:
        attrs = {name.replace("transpose_x", "adj_x"): value for name, value in node.attrs.items()}
        return node if node.op.startswith("Batch") else replace(node, op=f"Batch{node.op}", attrs=attrs)

    def whole_axes(self, context: NodeContext) -> tuple[int, ...]:
        return self.derive(context)[0].axes

    def starting_attrs(self, spec: OpSpec) -> dict[str, AttrValue]:
        return dict.fromkeys(spec.attrs, 0)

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

    def operations(self, context: NodeContext, views: Sequence[View]) -> Expr | None:
        left = _matrix(context, 0)
        return product((2, *views[0].repeats, left[-1][1])) if len(left) > 1 else None

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        import numpy as np

        from ascmodel.ops.values.arrays import widened

        if "Offset" in context.node.op or context.whole("offset_x"):
            raise unknown_meaning(context.node.op)
        matrices = (np.atleast_2d(widened(call.value(port).array)) for port in (0, 1))
        left, right = (each.mT if is_transposed(context, port) else each for port, each in enumerate(matrices))
        try:
            result = left @ right
            if len(call.inputs) > 2:
                result += widened(call.value(2).array)
        except ValueError:
            raise mismatch(left.shape, right.shape) from None
        return [call.exactly(np.maximum(result, 0) if context.whole("has_relu") else result)]


class Conv(KnownFamily):
    """The shape follows the usual meaning of the attributes. Nothing confirms that, so pins are believed."""

    key = "conv"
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

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        return Params(dtype=lift_dtype(context, stated))

    def operations(self, context: NodeContext, views: Sequence[View]) -> Expr | None:
        return product((2, *views[0].repeats, *context.view(1).repeats[1:]))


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
