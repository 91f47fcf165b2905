"""An op's entry in the catalogue, what its family must say, and what that is told about a node.

Results are shared between all nodes with the same intent and inputs, so nothing here may depend on a node's name.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from ascmodel.findings import Aspect, Finding
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import CODES, FLOAT32
from ascmodel.ir.header import Header
from ascmodel.ir.node import AttrValue, Node, Params
from ascmodel.ir.view import View
from ascmodel.ops.reporting import NoValue, unknown_meaning
from ascmodel.symbols import ZERO, Expr, as_expr

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall


class Port(Struct, frozen=True, array_like=True):
    name: str
    type_var: str = ""
    """Ports with the same variable share a dtype."""
    dynamic: bool = False


class OpSpec(Struct, frozen=True, dict=True, eq=False):
    name: str
    family: "Family"
    group: str = "other"
    compute_type: int = 11
    hint: str = ""
    inputs: tuple[Port, ...] = (Port("x", dynamic=True),)
    outputs: tuple[Port, ...] = (Port("y", dynamic=True),)
    attrs: Mapping[str, str] = {}
    """Name to type: int, float, bool, string, list_int or expression."""
    socs: Mapping[str, tuple[Mapping[str, str], ...]] = {}
    """For each SoC that has the op, the rows that it takes: type variable to dtype names."""
    broadcastable: tuple[int, ...] = ()
    """Inputs that may be a single element."""
    inline_broadcast: bool = False
    """Those inputs may also have repeat 1 on only some axes."""
    tensor_inputs: int = 0
    """How many leading inputs no kernel takes straight from a Scalar."""
    in_python: bool = True
    python_attrs: tuple[str, ...] = ()
    rule: str | None = None
    """The inference rule of a custom op."""

    @cached_property
    def has_dynamic_inputs(self) -> bool:
        return any(port.dynamic for port in self.inputs)

    @cached_property
    def has_dynamic_outputs(self) -> bool:
        return any(port.dynamic for port in self.outputs)

    @cached_property
    def input_type_vars(self) -> set[str]:
        return {port.type_var for port in self.inputs}

    def input(self, index: int) -> Port:
        return _nth(self.inputs, index, "x")

    def output(self, index: int) -> Port:
        return _nth(self.outputs, index, "y")

    def rows(self, soc: str | None) -> list[dict[str, list[int]]]:
        """The dtype rows of one SoC, or of all."""
        return [row for name, rows in self._rows.items() if soc in (None, name) for row in rows]

    def choices(self, type_var: str, bound: Mapping[str, int], soc: str | None = None) -> list[int]:
        """The dtypes that a variable may take beside the `bound` ones."""
        others = {var: code for var, code in bound.items() if var != type_var}
        fitting = (row for row in self.rows(soc) if _fits(row, others))
        return list(dict.fromkeys(code for row in fitting for code in row.get(type_var, ())))

    def takes(self, bound: Mapping[str, int], soc: str | None) -> bool:
        if len(dtypes := set(bound.values())) == 1 and self.takes_throughout(dtypes.pop(), soc):
            return True
        return any(_fits(row, bound) for row in self.rows(soc))

    def takes_throughout(self, dtype: int, soc: str | None) -> bool:
        """Whether all its inputs and outputs may have this one dtype."""
        return (dtype, soc) in self._throughout

    @cached_property
    def _throughout(self) -> set[tuple[int, str | None]]:
        found = (
            (name, set.intersection(*map(set, row.values())))
            for name, rows in self._rows.items()
            for row in rows
            if row
        )
        return {(code, soc) for name, codes in found for code in codes for soc in (name, None)}

    @cached_property
    def _rows(self) -> dict[str, list[dict[str, list[int]]]]:
        return {
            soc: [{var: [CODES[name] for name in names.split()] for var, names in row.items()} for row in rows]
            for soc, rows in self.socs.items()
        }


def _fits(row: Mapping[str, list[int]], bound: Mapping[str, int]) -> bool:
    return all(code in row[var] for var, code in bound.items() if var in row)


def _nth(ports: tuple[Port, ...], index: int, stem: str) -> Port:
    if ports and ports[0].dynamic:
        return Port(f"{ports[0].name}{index}", ports[0].type_var, dynamic=True)
    return ports[index] if index < len(ports) else Port(f"{stem}{index}")


class Tensor(Struct, frozen=True, eq=False):
    """What travels on a wire."""

    view: View
    family: "Family"
    """The family of the op that made it."""
    spoiled: Aspect = Aspect.NONE
    """What a mistake above it has made unreliable."""
    narrowed_from: int | None = None
    """The wider float that a Cast rounded it from, while it has only been moved since."""

    @property
    def is_scalar(self) -> bool:
        return self.family.is_scalar or not self.view.repeats

    @property
    def is_buffer(self) -> bool:
        return self.family.is_buffer


class NodeContext:
    """A node with all that its family may know: its op, its graph's header and its inputs."""

    __slots__ = ("connected", "family", "header", "inputs", "node", "params", "spec")

    def __init__(self, node: Node, spec: OpSpec, header: Header, inputs: tuple[Tensor | None, ...]) -> None:
        self.node, self.spec, self.header, self.inputs = node, spec, header, inputs
        self.family, self.params = spec.family, node.params
        self.connected: Sequence[tuple[int, Tensor]] = [(port, each) for port, each in enumerate(inputs) if each]

    def with_node(self, node: Node) -> "NodeContext":
        return NodeContext(node, self.spec, self.header, self.inputs)

    @property
    def loops(self) -> tuple[int, ...]:
        return self.header.plain_loops(self.node.loops) if self.node.loops else self.header.loops

    @property
    def output_count(self) -> int:
        return max(len(self.node.pins), len(self.spec.outputs))

    @property
    def offset(self) -> Expr:
        offset = self.node.attrs.get("offset")
        return self.header.resolve(as_expr(offset)) if offset is not None and isinstance(offset, Expr | int) else ZERO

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

    def number(self, attr: str) -> float:
        """An attribute without which the node has no value."""
        value = self.node.attrs.get(attr)
        if not isinstance(value, int | float):
            raise NoValue("run-attribute", tr("Its attribute {name} has no value. Give it one.", name=attr))
        return value

    def label(self, view: View, position: int) -> str:
        """The name of the axis at a position, for messages."""
        return self.header.axis_name(view.axes[position]) if position < len(view.axes) else f"[{position}]"

    def names(self, axes: Sequence[int]) -> str:
        return f"[{', '.join(map(self.header.axis_name, axes))}]"


class Family:
    """Ops that derive their views alike. Code elsewhere asks a family for its traits, never for its name.

    The base is for ops whose meaning is not known: the output copies the first input, and any pin is believed.
    """

    key = "opaque"
    """What the rows of `ops.json` call it."""
    is_known = False
    is_buffer = False
    """It denotes memory outside the kernel, and computes nothing."""
    is_input = False
    """A buffer that the caller fills."""
    is_result = False
    """A buffer that Stores fill. What reaches none is dropped."""
    is_output = False
    """A result that ends the graph: nothing can read it."""
    is_scalar = False
    is_load = False
    is_store = False
    is_elementwise = False
    """Each element of the result comes from the same place of each input."""
    multiplies_matrices = False
    """It repeats an input along the batch axes that the input lacks."""
    follows = ""
    """If its view is an `Access`: what the inspector calls having none."""
    reads_buffer = False
    """It picks elements from the buffer at its first input."""
    index_port: int | None = None
    """The input that says which elements."""
    on_chip = True
    """Its inputs must have been loaded."""
    input_is_optional = False
    may_repeat_axes = False
    """It has a check of its own for an axis that occurs twice."""
    moves_values = False
    """Each element of the result is an element of an input, so it does no arithmetic."""
    reduces = False
    expands = False
    reorders = False
    has_pieces = False
    """`Params.sizes` gives it one output for each size."""
    believes: tuple[str, ...] = ("dtype", "axes", "repeats", "strides")
    """The fields in which a pin contradicts nothing."""
    parameter: str | None = None
    """What `Params.axes` means to it: `reduced`, `broadcast`, `order` or `along`."""
    role = ""
    """What its card says that it does to an axis, such as `reduces {axis}`."""
    usually_fed_by: tuple[str, ...] = ()
    usually_read_by: tuple[str, ...] = ()
    """The ops that the editor offers first."""

    @property
    def has_offset(self) -> bool:
        """Its view, from its offset on, addresses a buffer."""
        return self.is_load or self.is_store

    @property
    def has_access(self) -> bool:
        return bool(self.follows)

    def base(self, context: NodeContext) -> View:
        """What an access departs from."""
        return context.loop_view(context.view().dtype)

    def batched(self, node: Node) -> Node:
        """The node as it must be once its inputs have one more axis."""
        return node

    def starting_attrs(self, spec: OpSpec) -> dict[str, AttrValue]:
        return {}

    def chosen(self, context: NodeContext) -> tuple[int, ...]:
        """`Params.axes` as it applies now, with the usual choice in place of None."""
        return ()

    def role_axes(self, context: NodeContext) -> tuple[int, ...]:
        """The axes of which `role` is true."""
        return self.chosen(context)

    def whole_axes(self, context: NodeContext) -> tuple[int, ...]:
        """The innermost axes that it finds by position. A schedule must neither cut nor move them."""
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

    def operations(self, context: NodeContext, views: Sequence[View]) -> Expr | None:
        """How much arithmetic it does. None if that is not known."""
        return ZERO if self.moves_values or self.is_buffer or self.is_scalar else None

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        """One array for each output, or `NoValue`. Import NumPy in here: opening a file must not load it."""
        raise unknown_meaning(context.node.op)

    def formulas(self, context: NodeContext) -> tuple[str, ...]:
        """NumPy code for each output, with `{0}` for the first input. Each array has the repeats of its view.

        Without any, a graph with this op has no formula, unless `formula_view` has a printer for the family.
        """
        return ()


class KnownFamily(Family):
    is_known = True
    believes: tuple[str, ...] = ()
