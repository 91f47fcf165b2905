"""A fluent builder with the method names of the toolchain's `AscGraphBuilder`, on the editor's own derivation."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeAlias, TypeVar

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.lifting import lift_node
from ascmodel.document.document import Document
from ascmodel.document.edits.nodes import new_node
from ascmodel.errors import InputError
from ascmodel.ir.dtypes import parse_dtype
from ascmodel.ir.graph import Edit, Graph
from ascmodel.ir.header import Axis, Header
from ascmodel.ir.node import AttrValue, Node, Params, Source
from ascmodel.ir.rewrite import exprs_in
from ascmodel.ir.view import Pin, View
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import Expr, as_expr, symbol

Size: TypeAlias = int | str | Expr
SizeList: TypeAlias = Sequence[Size] | None

P = ParamSpec("P")
R = TypeVar("R")
B = TypeVar("B")


def _call(method: Callable[Concatenate[B, P], R]) -> Callable[Concatenate[B, P], R]:
    """Make errors name the call that caused them."""

    @wraps(method)
    def named(self: B, /, *args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return method(self, *args, **kwargs)
        except InputError as error:
            given = [*map(repr, args), *(f"{key}={value!r}" for key, value in kwargs.items())]
            raise InputError(f"{named.__name__}({', '.join(given)}): {error.message}") from None

    return named


def _renamed(op: str, method: Callable[P, R]) -> Callable[P, R]:
    method.__name__ = op.lower()
    return method


def _unary(op: str) -> Callable[..., "AscGraphBuilder"]:
    def method(self: "AscGraphBuilder", name: str, input: str) -> "AscGraphBuilder":
        return self._add(op, name, [input])

    return _call(_renamed(op, method))


def _binary(op: str) -> Callable[..., "AscGraphBuilder"]:
    def method(self: "AscGraphBuilder", name: str, in1: str, in2: str) -> "AscGraphBuilder":
        return self._add(op, name, [in1, in2])

    return _call(_renamed(op, method))


def _reduction(op: str) -> Callable[..., "AscGraphBuilder"]:
    def method(self: "AscGraphBuilder", name: str, input: str, reduce_axes: Sequence[int]) -> "AscGraphBuilder":
        return self._add(op, name, [input], Params(axes=self._axes_at(input, reduce_axes)))

    return _call(_renamed(op, method))


class AscGraphBuilder:
    """Inputs are node names, or `"name:k"` for output k. What a call leaves out, or gives as empty, is derived."""

    def __init__(self, name: str = "graph") -> None:
        self._analysis = Analysis(Graph(Header(name)))
        self._ids: dict[str, int] = {}

    def build(self) -> Document:
        """The graph so far, with every symbol declared. Later calls do not change it."""
        graph = self._analysis.graph
        used = (name for value in exprs_in((graph.header, *graph.nodes.values())) for name in sorted(value.symbols))
        declared = tuple(symbol(name) for name in dict.fromkeys(used) if name not in graph.header.stand_ins)
        return Document([Graph(replace(graph.header, size_vars=declared), dict(graph.nodes))])

    @_call
    def loops(self, sizes: Sequence[Size]) -> Self:
        for size in [as_expr(size) for size in sizes]:
            self._add_axis(f"z{len(self._header.loops)}", size, is_loop=True)
        return self

    @_call
    def extra_axis(self, name: str, size: Size) -> int:
        """Add an axis outside the loops, and return its id."""
        return self._add_axis(name, as_expr(size), is_loop=False)

    @_call
    def data(
        self,
        name: str,
        index: int | None = None,
        dtype: str = "float32",
        *,
        axes: Sequence[int] | None = None,
        shape: SizeList = None,
        strides: SizeList = None,
    ) -> Self:
        return self._add("Data", name, [], None, [self._stated(dtype, axes, shape, strides)], index=index)

    @_call
    def scalar(self, name: str, value: str | float, dtype: str = "float32") -> Self:
        return self._add("Scalar", name, [], Params(dtype=parse_dtype(dtype)), value=str(value))

    @_call
    def scalar_data(self, name: str, index: int | None = None, dtype: str = "float32") -> Self:
        return self._add("ScalarData", name, [], Params(dtype=parse_dtype(dtype)), index=index)

    @_call
    def output(self, name: str, input: str, index: int | None = None, dtype: str | None = None) -> Self:
        return self._add("Output", name, [input], None, [self._stated(dtype)], index=index)

    @_call
    def workspace(self, name: str, input: str = "", dtype: str | None = None) -> Self:
        return self._add("Workspace", name, [input or None], None, [self._stated(dtype)])

    @_call
    def load(
        self, name: str, input: str, shape: SizeList = None, strides: SizeList = None, offset: Size | None = None
    ) -> Self:
        on_loops = bool(shape) and len(shape or ()) != len(self._view(input).axes)
        stated = self._stated(None, self._header.loops if on_loops else None, shape, strides)
        return self._add("Load", name, [input], None, [stated], offset=_optional(offset))

    @_call
    def store(
        self, name: str, input: str, shape: SizeList = None, strides: SizeList = None, offset: Size | None = None
    ) -> Self:
        return self._add(
            "Store", name, [input], None, [self._stated(None, None, shape, strides)], offset=_optional(offset)
        )

    @_call
    def broadcast(
        self, name: str, input: str, brc_axes: Sequence[int] | None = None, *, shape: SizeList = None
    ) -> Self:
        """Expand the given positions, or to `shape`, or with neither, every repeat of 1."""
        params = Params(axes=None if brc_axes is None else self._axes_at(input, brc_axes))
        return self._add("Broadcast", name, [input], params, [self._stated(None, None, shape)] if shape else [])

    @_call
    def reduce(self, op: str, name: str, input: str, reduce_axes: Sequence[int]) -> Self:
        if op not in CATALOGUE or not CATALOGUE[op].family.reduces:
            raise InputError(f"{op} is not a reduction.")
        return self._add(op, name, [input], Params(axes=self._axes_at(input, reduce_axes)))

    @_call
    def transpose(self, name: str, input: str, axes: Sequence[int]) -> Self:
        order, rank = self._axes_at(input, axes), len(self._view(input).axes)
        if len(order) != rank:
            raise InputError(f"The order must name each of the {rank} positions once.")
        return self._add("Transpose", name, [input], Params(axes=order))

    @_call
    def concat(
        self,
        name: str,
        inputs: Sequence[str],
        concat_dim: int | None = None,
        *,
        output_shape: SizeList = None,
        output_strides: SizeList = None,
    ) -> Self:
        """With no dim, along the first axis that the first input does not fill, else the first axis."""
        if not inputs:
            raise InputError("A Concat needs at least one input.")
        first = self._view(inputs[0])
        partial = [axis for axis, repeat in first.extents.items() if repeat is not self._header.size(axis)]
        along = (*partial, *first.axes)[:1] if concat_dim is None else self._axes_at(inputs[0], [concat_dim])
        stated = [self._stated(None, None, output_shape, output_strides)] if output_shape or output_strides else []
        return self._add("Concat", name, inputs, Params(axes=along), stated)

    @_call
    def split(self, name: str, input: str, outputs: Sequence[Mapping[str, Any]]) -> Self:
        """Each output gives its `repeats`, and may give `dtype`, `axes` and `strides`."""
        if not outputs or not all(output.get("repeats") for output in outputs):
            raise InputError("A Split needs at least one output, and the repeats of each.")
        stated = [self._stated(*map(output.get, ("dtype", "axes", "repeats", "strides"))) for output in outputs]
        return self._add("Split", name, [input], Params(sizes=(None,) * len(outputs)), stated)

    @_call
    def gather(
        self,
        name: str,
        data_input: str,
        index_input: str,
        gather_axis: int,
        output_axes: Sequence[int] | None = None,
        output_shape: SizeList = None,
        output_strides: SizeList = None,
    ) -> Self:
        self._axes_at(data_input, [gather_axis])
        stated = self._stated(None, output_axes, output_shape, output_strides)
        return self._add("Gather", name, [data_input, index_input], None, [stated], axis=gather_axis)

    @_call
    def cast(self, name: str, input: str, dtype: str) -> Self:
        return self._add("Cast", name, [input], Params(dtype=parse_dtype(dtype)))

    @_call
    def select(self, name: str, cond: str, x: str, y: str) -> Self:
        return self._add("Select", name, [cond, x, y])

    @_call
    def op(
        self,
        op: str,
        name: str,
        inputs: Sequence[str],
        shape: SizeList = None,
        strides: SizeList = None,
        dtype: str | None = None,
        follow_index: int = 0,
        attrs: Mapping[str, AttrValue] | None = None,
    ) -> Self:
        """Any op of the catalogue. A given `shape` lies on the axes of input `follow_index`."""
        if op not in CATALOGUE:
            raise InputError(f"There is no op called {op}.")
        spec = CATALOGUE[op]
        if len(inputs) != len(spec.inputs) and not spec.has_dynamic_inputs:
            raise InputError(f"{op} takes {len(spec.inputs)} inputs, not {len(inputs)}.")
        if inputs and not 0 <= follow_index < len(inputs):
            raise InputError(f"There is no input {follow_index} to follow.")
        if unknown := (attrs or {}).keys() - spec.attrs.keys():
            raise InputError(f"{op} has no attribute {min(unknown)}.")
        axes = self._view(inputs[follow_index]).axes if shape and inputs else None
        stated = [self._stated(dtype, axes, shape, strides)] if shape or strides or dtype else []
        return self._add(op, name, inputs, None, stated, **(attrs or {}))

    abs, sqrt, exp, relu, neg = _unary("Abs"), _unary("Sqrt"), _unary("Exp"), _unary("Relu"), _unary("Neg")
    add, sub, mul, div = _binary("Add"), _binary("Sub"), _binary("Mul"), _binary("Div")
    minimum, maximum = _binary("Minimum"), _binary("Maximum")
    sum, max = _reduction("Sum"), _reduction("Max")

    @property
    def _header(self) -> Header:
        return self._analysis.graph.header

    def _add_axis(self, name: str, size: Expr, *, is_loop: bool) -> int:
        header = self._header
        if any(axis.name == name for axis in header.axes):
            raise InputError(f"There is already an axis called {name}.")
        axis = Axis(len(header.axes), name, size)
        loops = (*header.loops, axis.id) if is_loop else header.loops
        self._analysis.apply(Edit("", replace(header, axes=(*header.axes, axis), loops=loops)))
        return axis.id

    def _source(self, reference: str) -> Source:
        if reference in self._ids:
            return Source(self._ids[reference])
        name, _, port = reference.rpartition(":")
        if name not in self._ids or not port.isdecimal():
            raise InputError(f"There is no node called {reference} yet.")
        if int(port) >= len(self._analysis.views(self._ids[name])):
            raise InputError(f"{name} has no output {port}.")
        return Source(self._ids[name], int(port))

    def _view(self, reference: str) -> View:
        source = self._source(reference)
        return self._analysis.views(source.node)[source.port]

    def _axes_at(self, reference: str, positions: Sequence[int]) -> tuple[int, ...]:
        axes = self._view(reference).axes
        for position in positions:
            if not 0 <= position < len(axes):
                raise InputError(f"Position {position} is out of range: {reference} has rank {len(axes)}.")
        if len(set(positions)) < len(positions):
            raise InputError("A position is given twice.")
        return tuple(axes[position] for position in positions)

    def _stated(
        self, dtype: str | None, axes: Sequence[int] | None = None, shape: SizeList = None, strides: SizeList = None
    ) -> Pin:
        if unknown := set(axes or ()) - self._header.by_id.keys():
            raise InputError(f"There is no axis {min(unknown)}.")
        if axes and not shape:
            shape = [self._header.size(axis) for axis in axes]
        repeats, steps = (tuple(map(as_expr, sizes)) if sizes else None for sizes in (shape, strides))
        return Pin(parse_dtype(dtype) if dtype else None, tuple(axes) if axes else None, repeats, steps)

    def _add(
        self,
        op: str,
        name: str,
        inputs: Sequence[str | None],
        params: Params | None = None,
        stated: Sequence[Pin] = (),
        /,
        **attrs: AttrValue | None,
    ) -> Self:
        if name in self._ids:
            raise InputError(f"There is already a node called {name}.")
        analysis = self._analysis
        template = new_node(analysis, op)
        node = Node(
            name,
            op,
            tuple(None if reference is None else self._source(reference) for reference in inputs),
            {**template.attrs, **{key: value for key, value in attrs.items() if value is not None}},
            params or template.params,
            tuple(stated),
        )
        node_id = analysis.graph.new_id()
        undo, _ = analysis.apply(Edit("", nodes={node_id: node}))
        if stated:
            node, views = lift_node(analysis.context(node_id))
            if uneven := next((view for view in views if not view.is_parallel), None):
                analysis.apply(undo)
                raise InputError(f"The shape and the strides need one entry for each of its {len(uneven.axes)} axes.")
            loops = views[0].axes if op == "Gather" and views[0].axes != self._header.loops else None
            analysis.apply(Edit("", nodes={node_id: replace(node, loops=loops)}))
        self._ids[name] = node_id
        return self


def _optional(size: Size | None) -> Expr | None:
    return None if size is None else as_expr(size)
