"""Data, Scalar, Workspace and Output: the memory outside the kernel."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from ascmodel.findings import Aspect, Finding, Place, Severity
from ascmodel.i18n import mark, tr
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.header import Header
from ascmodel.ir.node import Access, Node, Params
from ascmodel.ir.view import View
from ascmodel.ops.access import lift_access, walk
from ascmodel.ops.family import KnownFamily, NodeContext
from ascmodel.ops.reporting import NoValue, insert, listed, set_params
from ascmodel.ops.scalars import present_value, real_value, scalar_value
from ascmodel.symbols import ONE, Expr, at_most, product

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall


class Accessor(KnownFamily):
    """An op whose view is an `Access`, or, without one, what it follows."""

    on_chip = False
    follows = mark("Follow the loops")

    def dtype(self, context: NodeContext) -> int:
        return context.view().dtype

    def base(self, context: NodeContext) -> View:
        return context.loop_view(self.dtype(context))

    def followed(self, context: NodeContext) -> View:
        return self.base(context)

    def derive(self, context: NodeContext) -> list[View]:
        access = context.params.access
        return [walk(context.header, access, self.base(context)) if access else self.followed(context)]

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        view, followed = stated[0], self.followed(context)
        if (view.axes, view.repeats, view.strides) == (followed.axes, followed.repeats, followed.strides):
            return Params()
        return Params(access=lift_access(context.header, view, self.base(context)))


class Leaf(Accessor):
    """An op without inputs, whose dtype is chosen."""

    def dtype(self, context: NodeContext) -> int:
        return FLOAT32 if context.params.dtype is None else context.params.dtype

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        return Params(dtype=stated[0].dtype, access=super().lift(context, stated).access)


class Data(Leaf):
    key = "data"
    is_buffer = is_input = True
    usually_read_by = ("Load", "Gather")


class Scalar(Leaf):
    key = "scalar"
    is_scalar = True

    def base(self, context: NodeContext) -> View:
        access = context.params.access or Access()
        axes = context.loops if access.axes is None else access.axes
        return View.contiguous(self.dtype(context), axes, (ONE,) * len(axes))

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        value = present_value(context.header, context.node)
        if isinstance(value, Expr):
            message = tr(
                "Its value is {value}, but the toolchain takes only a number, so the kernel cannot be exported. "
                "Use a Mean, or pass the value in as a ScalarData.",
                value=value,
            )
            yield Finding("symbolic-value", Severity.ERROR, message)
        elif context.node.op == "Scalar" and scalar_value(value) is None:
            message = tr("Its value, {value}, is not a number. Enter one.", value=repr(value or ""))
            yield Finding("scalar-value", Severity.WARNING if value else Severity.ERROR, message)
        elif context.node.op == "IndexExpr":
            message = tr(
                "The compiler numbers the size variables again, so the kernel may take another size than this one, "
                "with no error. Use a Scalar or a Mean, or pass the value in as a ScalarData."
            )
            yield Finding("index-expr", Severity.WARNING, message)

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        import numpy as np

        from ascmodel.ops.values.casts import converted

        if call.memory:
            return [call.memory.read(call.layout._replace(axes=(), shape=(), strides=()))]
        return [converted(np.asarray(_constant(context, call.sizes)), call.layout.dtype)]


class OutputBuffer(Accessor):
    key = "output"
    is_buffer = is_result = is_output = True
    follows = mark("Follow the Store")
    usually_fed_by = ("Store",)

    def followed(self, context: NodeContext) -> View:
        return context.view()

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        for port, tensor in context.connected:
            if tensor.family.is_known and not (tensor.family.is_store or tensor.family.is_result):
                message = tr("It is fed without a Store, so nothing writes it to memory. Put a Store before it.")
                yield Finding("missing-store", Severity.ERROR, message, Place(port=port), insert("Store", port))
            elif context.params.access and _is_too_small(context, views[0], tensor.view):
                message = tr(
                    "It is {buffer}, which cannot hold the {stored} that is stored into it.",
                    buffer=listed(views[0].repeats),
                    stored=listed(tensor.view.repeats),
                )
                follow = set_params(tr("Follow the input"), access=None)
                yield Finding("output-shape", Severity.WARNING, message, Place(port=port), follow, Aspect.SHAPE)

    def explain_pin(self, context: NodeContext, field: str) -> tuple[str, str] | None:
        return ("output-dtype", tr("A buffer has the dtype of what is stored into it.")) if field == "dtype" else None


class WorkspaceBuffer(OutputBuffer):
    """With no input, it is the reading side of a workspace that another node of the same name fills."""

    key = "workspace"
    is_output = False
    input_is_optional = True
    usually_read_by = ("Load",)

    def dtype(self, context: NodeContext) -> int:
        return super().dtype(context) if context.connected or context.params.dtype is None else context.params.dtype

    def followed(self, context: NodeContext) -> View:
        return context.view() if context.connected else self.base(context)

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        return Params(dtype=None if context.connected else stated[0].dtype, access=super().lift(context, stated).access)


def _is_too_small(context: NodeContext, buffer: View, stored: View) -> bool:
    """An empty view and the loop shape are habits of the toolchain, and say nothing of the buffer's size."""
    is_stated = buffer.repeats not in ((), context.loop_view(buffer.dtype).repeats)
    return is_stated and at_most(product(stored.repeats), product(buffer.repeats)) is False


def _constant(context: NodeContext, sizes: Mapping[str, int]) -> float:
    from ascmodel.ops.values.layout import whole

    if context.node.op == "IndexExpr":
        if (size := named_size(context.node, context.header)) is None:
            message = tr("The graph declares no size variable number {number}.", number=context.number("expr"))
            raise NoValue("run-attribute", message)
        value: float | None = whole(size, sizes)
    elif isinstance(written := present_value(context.header, context.node), Expr):
        value = real_value(written, sizes)
    else:
        text = str(written).strip()
        # A float cannot hold every 64-bit integer.
        value = int(text) if text.removeprefix("-").isdecimal() and 2 < len(text) < 22 else scalar_value(text)
    if value is None:
        raise NoValue("scalar-value", tr("Its value is not a number."))
    return value if -(2**63) <= value < 2**64 else float(value)


def named_size(node: Node, header: Header) -> Expr | None:
    """What an IndexExpr stands for. It holds a position among the graph's size variables."""
    number = node.attrs.get("expr") if node.op == "IndexExpr" else None
    return header.size_vars[number] if isinstance(number, int) and 0 <= number < len(header.size_vars) else None
