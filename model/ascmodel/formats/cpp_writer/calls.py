"""The builder calls that could make a node, plainest first, each with what the builder would really make of it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.formats.cpp_writer.spelling import CppSizes, braced, dtype, text
from ascmodel.formats.source.code import index_of, typed_attr
from ascmodel.formats.source.cpp_names import BUILDER_OPS
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.node import AttrValue, Node
from ascmodel.ir.view import View
from ascmodel.ops.catalogue import CATALOGUE, spec_of
from ascmodel.symbols import ONE, ZERO, Expr, as_expr, contiguous_strides, total


@dataclass(frozen=True)
class Call:
    method: str
    arguments: tuple[str, ...]
    """Those after the name."""
    views: tuple[View, ...]
    """As later calls see them: a list is empty where `Build()` will fill it."""
    attrs: Mapping[str, AttrValue]
    loops: tuple[int, ...] = ()


@dataclass(frozen=True)
class Frame:
    """The builder's loops. Axis ids are those that the builder gives."""

    loops: tuple[int, ...]
    shape: tuple[Expr, ...]
    sizes: CppSizes

    def filled(self, view: View) -> View:
        """What `Build()` makes of a view."""
        repeats = view.repeats or self.shape
        return View(view.dtype, view.axes or self.loops, repeats, view.strides or contiguous_strides(repeats))


class Candidates:
    def __init__(self, frame: Frame, node: Node, wanted: list[View], names: list[str], inputs: list[View]) -> None:
        self.frame, self.node, self.wanted, self.names, self.inputs = frame, node, wanted, names, inputs
        self.view = wanted[0]

    def __iter__(self) -> Iterator[Call]:
        op, spec = self.node.op, spec_of(self.node.op)
        own: Callable[[], Iterator[Call]] | None = getattr(self, f"_for_{op.lower()}", None)
        if own and op in CATALOGUE and (len(self.names) >= len(spec.inputs) or op == "Workspace"):
            yield from own()
            if spec.group == "buffer" or op in ("Concat", "Split"):
                return
        if len(self.wanted) > 1 or (op in CATALOGUE and (spec.has_dynamic_inputs or spec.outputs[0].name != "y")):
            raise InputError(tr("The builder has no call for {op}.", op=op))
        yield from self._generic()

    def _call(self, method: str, view: View, *arguments: str, **attrs: AttrValue) -> Call:
        return Call(method, arguments, (view,), attrs)

    @property
    def _layout(self) -> tuple[str, str]:
        return self.frame.sizes.vector(self.view.repeats), self.frame.sizes.vector(self.view.strides)

    @property
    def _dtype(self) -> list[str]:
        return [] if self.view.dtype == FLOAT32 else [dtype(self.view.dtype)]

    @property
    def _index(self) -> int:
        if "index" not in self.node.attrs:
            raise InputError(tr("It has no index. Give it one."))
        typed_attr(self.node, "index")
        return index_of(self.node)

    def _like_input(self, repeats: tuple[Expr, ...], port: int = 0) -> View:
        return View(self.inputs[port].dtype, self.inputs[port].axes, repeats)

    def _generic(self) -> Iterator[Call]:
        method, listed = f"Op<ascir_op::{self.node.op}>", braced(self.names)
        follows = [(port, (str(port),) if port else ()) for port in range(len(self.inputs))]
        for port, follow in follows:
            view = self._like_input(self.inputs[port].repeats, port)
            if not port and self.node.op in BUILDER_OPS and len(self.names) == len(spec_of(self.node.op).inputs):
                yield self._call(self.node.op, view, *self.names)
            yield self._call(method, view, listed, *follow)
        for port, follow in follows or [(0, ())]:
            view = replace(self.view, axes=self.inputs[port].axes if self.inputs else ())
            yield self._call(method, view, listed, *self._layout, dtype(view.dtype), *follow)

    def _for_data(self) -> Iterator[Call]:
        view, loops, index = self.view, self.frame.loops, self._index
        yield self._call("Data", View(view.dtype, loops), str(index), *self._dtype, index=index)
        if view.repeats:
            yield self._call("Data", replace(view, axes=loops), str(index), *self._layout, *self._dtype, index=index)
        if view.repeats and view.axes:
            yield self._call("Data", view, str(index), braced(view.axes), *self._layout, *self._dtype, index=index)

    def _for_scalar(self) -> Iterator[Call]:
        value = str(typed_attr(self.node, "value")) if "value" in self.node.attrs else ""
        yield self._call("Scalar", self._single, text(value), *self._dtype, value=value)

    def _for_scalardata(self) -> Iterator[Call]:
        yield self._call("ScalarData", self._single, str(self._index), *self._dtype, index=self._index)

    @property
    def _single(self) -> View:
        return View(self.view.dtype, (), (ONE,) * len(self.frame.loops))

    def _for_output(self) -> Iterator[Call]:
        yield self._call(
            "Output", View(self.view.dtype), *self.names, str(self._index), *self._dtype, index=self._index
        )

    def _for_workspace(self) -> Iterator[Call]:
        source = self.names or ['""'] * len(self._dtype)
        yield self._call("Workspace", View(self.view.dtype), *source, *self._dtype)

    def _for_load(self) -> Iterator[Call]:
        plain = View(self.inputs[0].dtype, self.frame.loops, self.frame.shape)
        yield self._call("Load", plain, *self.names)
        if self.view.repeats:
            yield self._call("Load", replace(plain, repeats=self.view.repeats), *self.names, self._layout[0])
            yield from self._with_layout("Load", plain)

    def _for_store(self) -> Iterator[Call]:
        plain = self._like_input(self.inputs[0].repeats)
        yield self._call("Store", plain, *self.names)
        yield from self._with_layout("Store", plain)

    def _with_layout(self, method: str, plain: View) -> Iterator[Call]:
        view = replace(plain, repeats=self.view.repeats, strides=self.view.strides)
        yield self._call(method, view, *self.names, *self._layout)
        if "offset" in self.node.attrs:
            offset = typed_attr(self.node, "offset")
            yield self._call(method, view, *self.names, *self._layout, self.frame.sizes.value(offset), offset=offset)

    def _changed(self) -> list[int]:
        pairs = zip(self.inputs[0].repeats, self.view.repeats, strict=False)
        return [position for position, (old, new) in enumerate(pairs) if old is not new]

    def _for_broadcast(self) -> Iterator[Call]:
        shape, grown = self.frame.shape, self._changed()
        if grown and grown[-1] < len(shape):
            repeats = tuple(shape[at] if at in grown else old for at, old in enumerate(self.inputs[0].repeats))
            yield self._call("Broadcast", self._like_input(repeats), *self.names, braced(grown))
        if self.view.repeats:
            yield self._call("Broadcast", self._like_input(self.view.repeats), *self.names, self._layout[0])

    def _for_sum(self) -> Iterator[Call]:
        reduced = self._changed()
        repeats = tuple(ONE if at in reduced else old for at, old in enumerate(self.inputs[0].repeats))
        yield self._call(self.node.op, self._like_input(repeats), *self.names, braced(reduced))

    _for_max = _for_sum

    def _for_cast(self) -> Iterator[Call]:
        view = replace(self._like_input(self.inputs[0].repeats), dtype=self.view.dtype)
        yield self._call("Cast", view, *self.names, dtype(view.dtype))

    def _for_transpose(self) -> Iterator[Call]:
        """The builder takes the axes from the loops and the repeats from the input, by the same positions."""
        loops, source = self.frame.loops, self.inputs[0]
        for axes in (loops, source.axes):
            order = [axes.index(axis) for axis in self.view.axes if axis in axes]
            if order and max(order) < min(len(loops), len(source.repeats)):
                view = View(source.dtype, tuple(loops[at] for at in order), tuple(source.repeats[at] for at in order))
                yield self._call("Transpose", view, *self.names, braced(order))

    def _for_concat(self) -> Iterator[Call]:
        listed, first = braced(self.names), self.inputs[0].repeats
        for dim in self._changed()[:1]:
            if all(len(view.repeats) == len(first) for view in self.inputs):
                repeats = (*first[:dim], total(view.repeats[dim] for view in self.inputs), *first[dim + 1 :])
                view = replace(self._like_input(repeats), strides=contiguous_strides(repeats))
                yield self._call("Concat", view, listed, str(dim))
        yield self._call("Concat", self._like_input(self.frame.shape), listed)
        view = replace(self._like_input(self.view.repeats), strides=self.view.strides)
        yield self._call("Concat", view, listed, *self._layout)

    def _for_gather(self) -> Iterator[Call]:
        axis = typed_attr(self.node, "axis") if "axis" in self.node.attrs else 0
        arguments = (*self.names, str(axis), braced(self.view.axes), *self._layout)
        yield Call("Gather", arguments, (replace(self.view, dtype=FLOAT32),), {"axis": axis}, self.view.axes)

    def _for_split(self) -> Iterator[Call]:
        vector = self.frame.sizes.vector
        outputs = [
            braced((dtype(view.dtype), braced(view.axes), vector(view.repeats), vector(view.strides)))
            for view in self.wanted
        ]
        # As separate arguments, so that each may go on a line of its own.
        outputs[0] = "{" + outputs[0]
        outputs[-1] += "}"
        yield Call("Split", (*self.names, *outputs), tuple(self.wanted), {})


def is_default(name: str, value: AttrValue) -> bool:
    """An offset of 0 means the same as none."""
    return name == "offset" and isinstance(value, int | Expr) and as_expr(value) is ZERO
