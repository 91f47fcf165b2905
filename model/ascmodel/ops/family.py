"""What a family of ops must say, and what it is told about a node.

Results are shared between all nodes with the same intent and inputs, so nothing here may depend on a node's name.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ascmodel.findings import Aspect, Finding
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Params
from ascmodel.ir.view import View
from ascmodel.ops.catalogue import OpSpec
from ascmodel.symbols import ZERO, Expr, as_expr


class Tensor(Struct, frozen=True, eq=False):
    """What travels on a wire."""

    view: View
    family: str
    """The family of the op that made it."""
    spoiled: Aspect = Aspect.NONE
    """What a mistake above it has made unreliable."""

    @property
    def is_scalar(self) -> bool:
        return self.family == "scalar" or not self.view.repeats

    @property
    def is_buffer(self) -> bool:
        return self.family in ("data", "workspace", "output")


class NodeContext(Struct, frozen=True):
    """A node with all that its family may know: its op, its graph's header and its inputs."""

    node: Node
    spec: OpSpec
    header: Header
    inputs: tuple[Tensor | None, ...]

    @property
    def params(self) -> Params:
        return self.node.params

    @property
    def loops(self) -> tuple[int, ...]:
        return self.node.loops or self.header.loops

    @property
    def connected(self) -> list[tuple[int, Tensor]]:
        return [(port, tensor) for port, tensor in enumerate(self.inputs) if tensor]

    @property
    def output_count(self) -> int:
        return max(len(self.node.pins), len(self.spec.outputs))

    @property
    def offset(self) -> Expr:
        offset = self.node.attrs.get("offset")
        return self.header.resolve(as_expr(offset)) if isinstance(offset, Expr | int) else ZERO

    def tensor(self, port: int) -> Tensor | None:
        return self.inputs[port] if port < len(self.inputs) else None

    def view(self, port: int = 0) -> View:
        """An input's view. The loop shape stands in while it is unconnected."""
        tensor = self.tensor(port)
        return tensor.view if tensor else self.loop_view(FLOAT32)

    def shaped(self, port: int = 0) -> View:
        """An input's view, with the loop shape standing in for an empty one."""
        view = self.view(port)
        return view if view.repeats else self.loop_view(view.dtype)

    def loop_view(self, dtype: int) -> View:
        return View.contiguous(dtype, self.loops, tuple(map(self.header.size, self.loops)))

    def whole(self, attr: str, default: int = 0) -> int:
        value = self.node.attrs.get(attr)
        return value if isinstance(value, int) else default

    def label(self, view: View, position: int) -> str:
        """The name of the axis at a position, for messages."""
        return self.header.axis_name(view.axes[position]) if position < len(view.axes) else f"[{position}]"

    def names(self, axes: Sequence[int]) -> str:
        return f"[{', '.join(map(self.header.axis_name, axes))}]"


class Family:
    """The base is for ops whose meaning is not known: the output copies the first input, and any pin is believed."""

    on_chip = True
    """Its inputs must have been loaded, and its strides are not addresses."""
    believes: tuple[str, ...] = ("dtype", "axes", "repeats", "strides")
    """The fields in which a pin contradicts nothing."""
    parameter: str | None = None
    """What `Params.axes` means to it: `reduced`, `broadcast`, `order` or `along`."""

    def chosen(self, context: NodeContext) -> tuple[int, ...]:
        """`Params.axes` as it applies now, with the usual choice in place of None."""
        return ()

    def derive(self, context: NodeContext) -> list[View]:
        return [context.view()] * context.output_count

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        """The intent that best explains the views that a file states."""
        return Params()

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        return iter(())

    def explain_pin(self, context: NodeContext, field: str) -> tuple[str, str] | None:
        """A code and an explanation for a pin that contradicts this field, where the family has its own."""
        return None


class KnownFamily(Family):
    believes: tuple[str, ...] = ()
