"""The function that builds one graph."""

from collections.abc import Iterator

from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.formats.assembly import at_node
from ascmodel.formats.cpp_writer.calls import Call, Candidates, Frame, is_default
from ascmodel.formats.cpp_writer.spelling import RESERVED, CppSizes, braced, dtype, function_name, text
from ascmodel.formats.source.code import (
    Code,
    Variables,
    check_expressible,
    loose_input,
    symbols_of,
    typed_attr,
    with_single_outputs,
    writing_order,
)
from ascmodel.formats.source.cpp_names import setter
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis
from ascmodel.ir.node import Node
from ascmodel.ir.view import View
from ascmodel.names import some
from ascmodel.ops.catalogue import CATALOGUE, spec_of
from ascmodel.ops.families.buffers import named_size
from ascmodel.symbols import Expr

_WIDTH = 120
_FIRST_OUTPUT_ONLY = ("Output", "Workspace", "Gather", "Split")


class ChainWriter:
    def __init__(self, code: Code, graph: Graph, index: int) -> None:
        self.code, self.index = code, index
        self.graph = with_single_outputs(code, graph)
        header = graph.header
        # One Loops() call makes all the loop axes, since a second would start again at z0.
        self.loops = [header.by_id[axis] for axis in dict.fromkeys(header.loops) if axis in header.by_id]
        first = min(map(header.axes.index, self.loops), default=0)
        self.before = list(header.axes[:first])
        self.after = [axis for axis in header.axes[first:] if axis not in self.loops]
        self.ids = {axis.id: new for new, axis in enumerate((*self.before, *self.loops, *self.after))}
        variables = Variables(RESERVED)
        self.symbols = {name: variables.claim(name, "s") for name in symbols_of(graph)}
        self.sizes = CppSizes(self.symbols)
        loops = tuple(self.ids[axis.id] for axis in self.loops)
        self.frame = Frame(loops, tuple(axis.size for axis in self.loops), self.sizes)
        self.made: dict[int, tuple[View, ...]] = {}
        self.handles: set[str] = set()
        self.filled_in: list[str] = []

    def write(self) -> None:
        code, graph = self.code, self.graph
        code.lines += ['#include "asc_graph_builder.h"', "", "using namespace af;", "using namespace af::testing;", ""]
        code.lines.append(f"AscGraph {function_name(graph.name)}() {{")
        code.lines += [f"  const auto {own} = Sym({text(name)});" for name, own in self.symbols.items()]
        head, opening = self._opening()
        code.lines += head
        start = len(code.lines)
        code.lines += opening
        settings: list[str] = []
        for node_id in writing_order(graph):
            node = graph.nodes[node_id]
            with at_node(node.name):
                call, own_settings = self._choose(node_id, node)
                code.add_node(self.index, node_id, _wrapped(call.method, (text(node.name), *call.arguments)))
            if own_settings:
                declaration = "" if settings else "auto "
                settings += [f"  {declaration}node = graph.FindNode({text(node.name)});", *own_settings]
        if any(named_size(node, graph.header) for node in graph.nodes.values()):
            # An IndexExpr counts size variables, and the builder declares none.
            settings += [f"  graph.CreateSizeVar({self.sizes(size)});" for size in graph.header.size_vars]
        code.lines[start] = ("  auto graph = " if settings else "  return ") + code.lines[start]
        code.lines.append("      .Build();")
        if settings:
            code.lines += ["", "  // What no call of the builder can say.", *settings, "  return graph;"]
        code.lines.append("}")
        self._note_losses()

    def _opening(self) -> tuple[list[str], list[str]]:
        """The statements before the chain, and its first lines."""
        sizes = [self.sizes.of_axis(axis) for axis in self.loops]
        whole = [str(axis.size.integer) for axis in self.loops if axis.size.integer is not None]
        loops = [f".Loops({braced(whole if len(whole) == len(sizes) else sizes)})"] if sizes else []
        name = text(self.graph.name)
        if not (self.before or self.after):
            return [], [f"AscGraphBuilder({name})", *(f"      {call}" for call in loops)]

        def extra(axis: Axis) -> str:
            return f"  builder.ExtraAxis({text(axis.name)}, {self.sizes.of_axis(axis)});  // axis {self.ids[axis.id]}"

        middle = [f"  builder{call};" for call in loops]
        head = [f"  AscGraphBuilder builder({name});", *map(extra, self.before), *middle, *map(extra, self.after)]
        return head, ["builder"]

    def _choose(self, node_id: int, node: Node) -> tuple[Call, list[str]]:
        """The first call that needs the fewest settings, and those."""
        check_expressible(self.graph, node)
        self._claim_handles(node)
        wanted = [
            View(pin.dtype or 0, self._axes(pin.axes), _known(pin.repeats), _known(pin.strides)) for pin in node.pins
        ]
        options = []
        for call in Candidates(self.frame, node, wanted, *self._inputs(node)):
            options.append((call, list(self._settings(node, call, wanted))))
            if not options[-1][1]:
                break
        call, settings = min(options, key=lambda option: len(option[1]))
        self.made[node_id] = call.views
        if _view_is_idle(node, wanted[0]) and self.frame.filled(call.views[0]) != wanted[0]:
            self.filled_in.append(node.name)
        return call, settings

    def _claim_handles(self, node: Node) -> None:
        ports = range(len(node.pins) if node.op == "Split" else 0)
        for handle in (node.name, *(f"{node.name}:{port}" for port in ports)):
            if handle in self.handles or not handle:
                raise InputError(tr("The builder finds nodes by name, so each needs a name of its own. Rename it."))
            self.handles.add(handle)

    def _inputs(self, node: Node) -> tuple[list[str], list[View]]:
        sources, spec = [source for source in node.inputs if source], spec_of(node.op)
        must_be_wired = node.op in CATALOGUE and spec.inputs and node.op != "Workspace"
        complete = len(node.inputs) if spec.has_dynamic_inputs else len(sources)
        if not all(node.inputs[:complete]) or (must_be_wired and not sources):
            raise loose_input(node)
        names = []
        for source in sources:
            producer = self.graph.nodes[source.node]
            if source.port and node.op in _FIRST_OUTPUT_ONLY:
                raise InputError(tr("The builder's {op} can only read the first output of a Split.", op=node.op))
            by_port = producer.op == "Split" and node.op not in _FIRST_OUTPUT_ONLY
            names.append(text(f"{producer.name}:{source.port}" if by_port else producer.name))
        return names, [self.made[source.node][source.port] for source in sources]

    def _settings(self, node: Node, call: Call, wanted: list[View]) -> Iterator[str]:
        loops = self._axes(node.loops)
        if loops != (call.loops or self.frame.loops) and (loops or spec_of(node.op).group != "buffer"):
            yield f"  node->attr.sched.axis = {braced(loops)};"
        for port, (view, made) in enumerate(zip(wanted, map(self.frame.filled, call.views), strict=True)):
            view = replace(made, dtype=view.dtype) if _view_is_idle(node, view) else view
            tensor = f"  node->outputs[{port}].attr"
            if view.dtype != made.dtype:
                yield f"{tensor}.dtype = {dtype(view.dtype)};"
            if view.axes != made.axes:
                yield f"{tensor}.axis = {braced(view.axes)};"
            if view.repeats != made.repeats:
                yield f"{tensor}.repeats = {self.sizes.vector(view.repeats)};"
            if view.strides != made.strides:
                yield f"{tensor}.strides = {self.sizes.vector(view.strides)};"
        for name, value in node.attrs.items():
            if _has_setter(node, name) and name not in call.attrs and not is_default(name, value):
                own = f"node->attr.ir_attr->DownCastTo<ascir_op::{node.op}::Asc{node.op}IrAttrDef>()"
                yield f"  {own}->{setter(name)}({self.sizes.value(typed_attr(node, name))});"

    def _axes(self, axes: tuple[int, ...] | None) -> tuple[int, ...]:
        return tuple(self.ids[axis] for axis in axes or ())

    def _note_losses(self) -> None:
        code, graph = self.code, self.graph
        code.note_losses(graph, _has_setter)
        if renamed := [f"{axis.name} → z{at}" for at, axis in enumerate(self.loops) if axis.name != f"z{at}"]:
            message = tr("The builder names the loop axes itself: {names}.", names=", ".join(renamed))
            code.note("axes-renamed", Severity.INFO, message, graph)
        if any(old != new for old, new in self.ids.items()):
            code.note("axes-renumbered", Severity.INFO, tr("The axes get new ids, in the order of the loops."), graph)
        if self.filled_in:
            message = tr(
                "The builder fills in the views of {names} from the loops. Loads and Stores keep their own addresses.",
                names=some(self.filled_in, 6),
            )
            code.note("buffer-views", Severity.INFO, message, graph)


def _view_is_idle(node: Node, view: View) -> bool:
    """Whether the view is one that says nothing of what is computed, and so may be left to the builder."""
    return node.op in ("Output", "Workspace") or (spec_of(node.op).group == "buffer" and not view.repeats)


def _has_setter(node: Node, name: str) -> bool:
    return name in spec_of(node.op).attrs


def _known(sizes: tuple[Expr | None, ...] | None) -> tuple[Expr, ...]:
    return tuple(filter(None, sizes or ()))


def _wrapped(method: str, arguments: tuple[str, ...]) -> list[str]:
    opening = f"      .{method}("
    lines = [opening + arguments[0]]
    for argument in arguments[1:]:
        if len(lines[-1]) + len(argument) + 3 <= _WIDTH:
            lines[-1] += f", {argument}"
        else:
            lines[-1] += ","
            lines.append(" " * len(opening) + argument)
    lines[-1] += ")"
    return lines
