"""A graph built statement by statement, which can say all that a graph holds: a schedule too, and even a cycle."""

import re
from collections.abc import Iterable, Iterator

from ascmodel.errors import InputError
from ascmodel.formats.assembly import at_node
from ascmodel.formats.cpp_writer.spelling import RESERVED, CppSizes, braced, dtype, function_name, text
from ascmodel.formats.source.code import (
    Code,
    Variables,
    check_expressible,
    loose_input,
    symbols_of,
    typed_attr,
    with_single_outputs,
)
from ascmodel.formats.source.cpp_names import ENUMS, setter
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis
from ascmodel.ir.node import AXIS_FIELDS, AttrValue, Node, Source
from ascmodel.ops.catalogue import CATALOGUE, spec_of
from ascmodel.symbols import Kind

_MEMORY = r"mem\.(?:tensor_id|alloc_type|position|hardware|buf_ids|name|reuse_id)"
_SETTABLE = re.compile(
    r"sched\.(?:loop_axis|exec_condition)|api\.(?:type|compute_type|unit)"
    rf"|tmp_buffers\.\d+\.(?:id|buf_desc\.(?:size|life_time_axis_id)|{_MEMORY})"
    rf"|outputs\.\d+\.(?:vectorized_(?:axis|strides)|{_MEMORY}|que\.(?:depth|buf_num)|(?:que|buf)\.(?:id|name)"
    r"|opt\.(?:reuse_id|ref_tensor|merge_scope))"
)
_ENUM_OF = {
    "type": "ApiType",
    "compute_type": "ComputeType",
    "unit": "ComputeUnit",
    "exec_condition": "ExecuteCondition",
    "alloc_type": "AllocType",
    "position": "Position",
    "hardware": "MemHardware",
}


class _PlainSizes(CppSizes):
    """`Sym` belongs to the builder's header."""

    def number(self, value: int | float) -> str:
        return f"Symbol({value})"


def _member(enum: str, number: int) -> str:
    members = ENUMS[enum]
    kind = "Axis::Type" if enum == "Axis" else enum
    return f"{enum}::{members[number]}" if 0 <= number < len(members) else f"static_cast<{kind}>({number})"


class StatementWriter:
    def __init__(self, code: Code, graph: Graph, index: int) -> None:
        self.code, self.index = code, index
        self.graph = with_single_outputs(code, graph)
        variables = Variables(RESERVED)
        kept = (value for node in graph.nodes.values() for value in node.kept.values())
        sizes = (*(axis.align for axis in graph.header.axes), *(each for value in kept for each in _items(value)))
        names = [*symbols_of(graph), *sorted({name for size in sizes for name in getattr(size, "symbols", ())})]
        self.symbols = {name: variables.claim(name, "s") for name in dict.fromkeys(names)}
        self.sizes = _PlainSizes(self.symbols)
        self.axes = {axis.id: variables.claim(axis.name, "z") for axis in graph.header.axes}
        self.names = {key: variables.claim(node.name, "node") for key, node in self.graph.ordered()}

    def write(self) -> None:
        code, graph, header = self.code, self.graph, self.graph.header
        code.lines += ['#include "ascir_ops.h"', "", "using namespace af;", ""]
        code.lines += [f"AscGraph {function_name(graph.name)}() {{", f"  AscGraph graph({text(graph.name)});"]
        if header.graph_type:
            code.lines.append(f"  graph.SetGraphType({_member('AscGraphType', header.graph_type)});")
        if header.tiling_key != -1:
            code.lines.append(f"  graph.SetTilingKey({header.tiling_key});")
        code.lines += _indented(self._declarations())
        joined: set[int] = set()
        late = []
        for key, node in graph.ordered():
            with at_node(node.name):
                check_expressible(graph, node)
                is_ready = all(source.node in joined for source in node.inputs if source)
                code.lines.append("")
                code.add_node(self.index, key, _indented(self._node(key, node, is_ready)))
            late += [] if is_ready else [key]
            if is_ready or not _takes_list(node):
                joined.add(key)
        if late:
            code.lines += ["", "  // The wires from nodes that come later.", *_indented(self._late_wires(late, joined))]
        code.lines += ["", "  return graph;", "}"]
        code.note_losses(graph, lambda node, name: name in spec_of(node.op).attrs, _SETTABLE.fullmatch)

    def _declarations(self) -> Iterator[str]:
        header = self.graph.header
        declared = {size.wire for size in header.size_vars if size.kind is Kind.SYMBOL}
        used_early = {name for size in header.size_vars if size.kind is not Kind.SYMBOL for name in size.symbols}
        known = {name for name in self.symbols if name not in declared or name in used_early}
        yield from (f"const auto {own} = Symbol({text(name)});" for name, own in self.symbols.items() if name in known)
        for size in header.size_vars:
            if size.kind is Kind.SYMBOL and size.wire not in known:
                known.add(size.wire)
                yield f"const auto {self.symbols[size.wire]} = graph.CreateSizeVar({text(size.wire)});"
            else:
                yield f"graph.CreateSizeVar({self.sizes(size)});"
        for position, axis in enumerate(header.axes):
            yield from self._axis(position, axis)

    def _axis(self, position: int, axis: Axis) -> Iterator[str]:
        own, usual = self.axes[axis.id], Axis(position, axis.name, axis.size)
        arguments = [self.sizes.of_axis(axis)]
        if axis.kind or axis.parents or axis.partner:
            parents = (
                f"{self.axes[each]}.id" if each in self.axes and each < axis.id else each for each in axis.parents
            )
            arguments = [_member("Axis", axis.kind), *arguments, braced(parents), str(axis.partner)]
        yield f"auto &{own} = graph.CreateAxis({text(axis.name)}, {', '.join(arguments)});"
        for field in ("id", "align", "bind_block", "allow_oversize", "allow_unaligned_tail"):
            if (value := getattr(axis, field)) != getattr(usual, field):
                yield f"{own}.{field}{'_axis' * (field == 'allow_oversize')} = {self.sizes.value(value)};"

    def _node(self, key: int, node: Node, is_ready: bool) -> Iterator[str]:
        own, spec = self.names[key], spec_of(node.op)
        is_source = node.op in CATALOGUE and not spec.inputs
        yield f"ascir_op::{node.op} {own}({text(node.name)}{', graph' * is_source});"
        if node.op in CATALOGUE and spec.has_dynamic_outputs:
            yield f"{own}.InstanceOutputy({len(node.pins)});"
        elif node.op not in CATALOGUE and len(node.pins) > 1:
            raise InputError(tr("The outputs of {op} have no known names.", op=node.op))
        if is_ready and any(node.inputs):
            yield from self._wires(key)
        elif not is_source and (is_ready or not _takes_list(node)):
            yield f"graph.AddNode({own});"
        for name in node.attrs:
            if name in spec.attrs:
                yield f"{own}.ir_attr.{setter(name)}({self.sizes.value(typed_attr(node, name))});"
        if node.loops:
            yield f"{own}.attr.sched.axis = {self._axis_ids(node.loops)};"
        for port, pin in enumerate(node.pins):
            output = self._output(Source(key, port))
            yield f"{output}.dtype = {dtype(pin.dtype or 0)};"
            if pin.axes:
                yield f"*{output}.axis = {self._axis_ids(pin.axes)};"
            for field, sizes in (("repeats", pin.repeats), ("strides", pin.strides)):
                if sizes:
                    yield f"*{output}.{field} = {self.sizes.vector(filter(None, sizes))};"
        yield from self._kept(key, node)

    def _kept(self, key: int, node: Node) -> Iterator[str]:
        own, kept = self.names[key], {path: value for path, value in node.kept.items() if _SETTABLE.fullmatch(path)}
        if buffers := sorted({int(path.split(".")[1]) for path in kept if path.startswith("tmp_buffers.")}):
            yield f"{own}.attr.tmp_buffers.resize({buffers[-1] + 1});"
            kept = {f"tmp_buffers.{position}.id": 0 for position in buffers} | kept  # C++ starts it at -1
        for path, value in kept.items():
            first, *rest = path.split(".")
            if first != "outputs":
                target = f"{own}.attr." + re.sub(r"\.(\d+)", r"[\1]", path)
            elif int(rest[0]) < len(node.pins):
                output = self._output(Source(key, int(rest[0])))
                target = f"*{output}.{rest[1]}" if len(rest) == 2 else f"{output}.{rest[1]}->{rest[2]}"
            else:
                continue
            yield f"{target} = {self._kept_value(rest[-1], value)};"

    def _kept_value(self, field: str, value: AttrValue) -> str:
        if field in AXIS_FIELDS:
            return self._axis_ids(value) if isinstance(value, tuple) else self._axis_ids([value])[1:-1]
        return (
            _member(_ENUM_OF[field], value) if field in _ENUM_OF and isinstance(value, int) else self.sizes.value(value)
        )

    def _axis_ids(self, ids: Iterable[AttrValue]) -> str:
        return braced(
            f"{self.axes[each]}.id" if isinstance(each, int) and each in self.axes else self.sizes.value(each)
            for each in ids
        )

    def _output(self, source: Source) -> str:
        node, own = self.graph.nodes[source.node], self.names[source.node]
        spec = spec_of(node.op)
        if node.op in CATALOGUE and spec.has_dynamic_outputs:
            return f"{own}.y[{source.port}]"
        return f"{own}.{spec.outputs[source.port].name}"

    def _wires(self, key: int) -> Iterator[str]:
        node, own = self.graph.nodes[key], self.names[key]
        if _takes_list(node):
            if not all(node.inputs):
                raise loose_input(node)
            yield f"{own}.x = {braced(self._output(source) for source in node.inputs if source)};"
            return
        ports = [port.name for port in spec_of(node.op).inputs]
        if node.op not in CATALOGUE and len(node.inputs) > 1:
            ports = [f"x{number}" for number in range(1, len(node.inputs) + 1)]
        for port, source in zip(ports, node.inputs, strict=False):
            if source:
                yield f"{own}.{port} = {self._output(source)};"

    def _late_wires(self, late: list[int], joined: set[int]) -> Iterator[str]:
        """A node with a list of inputs joins the graph only by getting them, so those come first, in order."""
        import networkx as nx

        nodes, waiting = self.graph.nodes, [key for key in late if key not in joined]
        waits: nx.DiGraph[int] = nx.DiGraph()
        waits.add_nodes_from(waiting)
        waits.add_edges_from((s.node, key) for key in waiting for s in nodes[key].inputs if s and s.node not in joined)
        if not nx.is_directed_acyclic_graph(waits):
            with at_node(nodes[nx.find_cycle(waits)[0][0]].name):
                raise InputError(tr("It feeds itself, and code can only read what is already built. Cut one wire."))
        for key in (*nx.lexicographical_topological_sort(waits), *(key for key in late if key in joined)):
            with at_node(nodes[key].name):
                yield from self._wires(key)


def _takes_list(node: Node) -> bool:
    return node.op in CATALOGUE and spec_of(node.op).has_dynamic_inputs


def _items(value: AttrValue) -> tuple[AttrValue, ...]:
    return value if isinstance(value, tuple) else (value,)


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]
