"""A graph as a pyautofuse script that runs as it is."""

import keyword
import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from ascmodel.analysis.buffers import SIDES
from ascmodel.compiling.flow import GATHER, MATMUL, kind_of
from ascmodel.devices import device_of
from ascmodel.document.document import Document
from ascmodel.document.edits.selection import entry_of
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Severity
from ascmodel.formats.assembly import at_node
from ascmodel.formats.graphdef.for_binding import text_for_binding
from ascmodel.formats.source.code import (
    Code,
    FeedsItself,
    Variables,
    check_expressible,
    index_of,
    loose_input,
    quoted,
    split_outputs,
    symbols_of,
    typed_attr,
    writing_order,
)
from ascmodel.formats.source.sizes import SizePrinter, inexpressible
from ascmodel.formats.spelled import spelled_as_hint
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import CODES, NAMES
from ascmodel.ir.graph import Graph
from ascmodel.ir.node import AttrValue, Node, Source
from ascmodel.ops.catalogue import CATALOGUE, WRAPPERS, spec_of
from ascmodel.ops.families.buffers import named_size
from ascmodel.symbols import Expr, Kind

_DTYPES = {**NAMES, CODES["float64"]: "double", CODES["bfloat16"]: "bf16", CODES["hifloat4"]: None}
_HELPERS = {Kind.CEILING: "-(-size // 1)", Kind.ABS: "ascir.Max(size, -size)"}
"""Functions that the binding lacks, in terms of those that it has."""
_RESERVED = {*keyword.kwlist, *_HELPERS, "ascir", "Autofuser", "AutofuserOptions", "float"}


def write(document: Document, index: int) -> tuple[str, list[Finding]]:
    code = generate(document, index)
    return code.text, code.findings


def generate(document: Document, index: int) -> Code:
    """A graph inside a fused one gives the script of all of that."""
    root = entry_of(document, index)
    graph = document.graphs[root]
    wrappers = [node for _, node in graph.ordered() if node.op in WRAPPERS]
    inner = sorted({node.inner for node in wrappers if node.inner is not None} - {root})
    code, helpers = Code(), set[Kind]()
    graphs = {}
    for place in (*inner, root):
        spelled, renamed = spelled_as_hint(document, place)
        graphs[place] = split_outputs(spelled, "NetOutput")
        code.findings += renamed
    variables = Variables(_RESERVED)
    names = {place: variables.claim(graphs[place].name, "graph") for place in inner}
    names[root] = variables.claim("fused" if graph.header.fused else "graph", "graph")

    for place, each in graphs.items():
        if _needs_text(each, document.soc):
            _write_as_text(code, each, names[place], place)
            continue
        try:
            _GraphWriter(code, graphs, names, place, helpers).write()
        except FeedsItself:
            if each.header.fused:
                raise
            _write_as_text(code, each, names[place], place)
    if not graph.header.fused:
        _note_renumbering(code, graphs[root])
    options = "graph_type=1" if any(node.op == "AscBackend" for node in wrappers) else ""
    code.lines += [
        "",
        f"fuser = Autofuser(AutofuserOptions({options}))",
        f"scheduled = fuser.schedule({names[root]})",
        "tiling_def, host_impl, device_impl = fuser.codegen(scheduled)",
    ]
    code.prepend(list(_opening(document, helpers)))
    return code


def _opening(document: Document, helpers: set[Kind]) -> Iterator[str]:
    yield from ("from autofuse.pyautofuse import Autofuser, AutofuserOptions, ascir", "")
    device = device_of(document.soc, document.device)
    platform = 'ascir.utils.set_platform("{}", {}, {})'.format(*device.platform)
    if document.soc:
        yield from (f"# {device.title}: architecture, vector cores, UB bytes. Remove this to ask the NPU.", platform)
    else:
        yield from ("# Without an NPU, state the architecture, vector cores and UB bytes:", f"# {platform}")
    for kind in sorted(helpers):
        yield from ("", "", f"def {kind}(size):", f"    return {_HELPERS[kind]}", "")


def _needs_text(graph: Graph, soc: str | None) -> bool:
    """The binding cannot set what v2 must know of a Gather, nor the attributes of a matrix op.

    It declares only symbols, so an IndexExpr could not name a constant or a product.
    """
    kinds = {kind_of(node.op) for node in graph.nodes.values()}
    named = filter(None, (named_size(node, graph.header) for node in graph.nodes.values()))
    return MATMUL in kinds or (GATHER in kinds and soc != "v1") or any(size.kind is not Kind.SYMBOL for size in named)


def _write_as_text(code: Code, graph: Graph, variable: str, index: int) -> None:
    gathers = {key: node for key, node in graph.nodes.items() if node.op == "Gather"}
    filled = {
        key: replace(node, attrs={"negative_index_support": False, **node.attrs}) for key, node in gathers.items()
    }
    graph = split_outputs(Graph(graph.header, graph.nodes | filled), "Output")
    text, order, findings = text_for_binding(graph, takes_cycle=True)
    code.findings += findings
    code.lines += [
        "",
        "# The binding has no setters for all that this graph needs, so it is given as text.",
        f"{variable} = ascir.utils.deserialize(\"asc_graph\", '''",
    ]
    lines = text.replace("\\", "\\\\").replace("'", "\\'").splitlines()
    starts = [number for number, line in enumerate(lines) if line.startswith(("asc_node {", "graph_name:"))]
    code.lines += lines[: starts[0]]
    for node_id, (start, end) in zip(order, pairwise(starts), strict=True):
        code.add_node(index, node_id, lines[start:end])
    code.lines += [*lines[starts[-1] :], "''')"]


def _note_renumbering(code: Code, graph: Graph) -> None:
    nodes = [graph.nodes[node_id] for node_id in writing_order(graph, takes_cycle=True)]
    for op in ("Data", "Output"):
        for place, node in enumerate(node for node in nodes if node.op == op):
            if index_of(node, place) != place:
                message = tr(
                    "Its index is {index}, but running the script gives it {place}: the toolchain numbers the {op} "
                    "nodes of a bare graph 0, 1, 2 and so on. A .pbtxt or .cpp export keeps the indices.",
                    index=index_of(node),
                    place=place,
                    op=op,
                )
                code.note("index-overwritten", Severity.WARNING, message, graph, node)
                break


class _Sizes(SizePrinter):
    def __init__(self, variables: dict[str, str], helpers: set[Kind]) -> None:
        super().__init__(variables)
        self._helpers = helpers

    def number(self, value: int | float) -> str:
        if isinstance(value, float):
            raise inexpressible(value)
        return str(value)

    def fraction(self, value: Fraction) -> str:
        return f"ascir.SizeExpr({value.numerator}) / {value.denominator}"

    def power(self, base: Expr, exponent: Expr) -> str:
        return f"{f'({self(base)})' if (base.integer or 0) < 0 else self.tight(base)} ** {self.tight(exponent)}"

    def function(self, size: Expr) -> str:
        if size.kind is Kind.FLOOR:
            value = size.operands[0]
            return f"({self.divided(value, '//')})" if self.quotient(value)[1] else f"({self.tight(value)} // 1)"
        if size.kind in _HELPERS:
            self._helpers.add(size.kind)
            return self.nested(size.kind, size.operands)
        if size.kind not in (Kind.MAX, Kind.MIN, Kind.MOD):
            raise inexpressible(size)
        return self.nested(f"ascir.{size.kind}", size.operands)


class _GraphWriter:
    def __init__(
        self, code: Code, graphs: dict[int, Graph], names: dict[int, str], index: int, helpers: set[Kind]
    ) -> None:
        self.code, self.graphs, self.graph_names, self.index = code, graphs, names, index
        self.graph, self.variable = graphs[index], names[index]
        self.variables = variables = Variables({*_RESERVED, *names.values()})
        self.symbols = {name: variables.claim(name, "s") for name in symbols_of(self.graph)}
        self.axes = {axis.id: variables.claim(axis.name, "axis") for axis in self.graph.header.axes}
        self.sizes = _Sizes(self.symbols, helpers)
        self.nodes: dict[int, str] = {}

    def write(self) -> None:
        graph, code, variable = self.graph, self.code, self.variable
        order = writing_order(graph)
        kind = "FusedGraph" if graph.header.fused else "HintGraph"
        code.lines += ["", f"{variable} = ascir.{kind}({_text(graph.name)})"]
        if not graph.header.fused:
            code.lines += [f"{own} = {variable}.create_size({_text(name)})" for name, own in self.symbols.items()]
            for axis in graph.header.axes:
                size = self.sizes.of_axis(axis)
                code.lines.append(f"{self.axes[axis.id]} = {variable}.create_axis({_text(axis.name)}, {size})")
        for node_id in order:
            node = graph.nodes[node_id]
            code.lines.append("")
            with at_node(node.name):
                check_expressible(graph, node)
                self.nodes[node_id] = own = self.variables.claim(node.name, node.op.lower())
                code.add_node(self.index, node_id, self._node(node, own))
        code.note_losses(graph, _has_setter)

    def _node(self, node: Node, own: str) -> Iterator[str]:
        spec = spec_of(node.op)
        if not spec.in_python:
            raise InputError(tr("The Python binding has no class for {op}.", op=node.op))
        yield f"{own} = ascir.ops.{node.op}({', '.join([_text(node.name), *self._arguments(node)])})"
        if size := named_size(node, self.graph.header):
            # A script declares no constants, so the position may differ.
            node = replace(node, attrs={**node.attrs, "expr": list(self.symbols).index(size.text)})
        for name in node.attrs:
            if _has_setter(node, name):
                yield f"{own}.attr.ir_attr.{name} = {self._value(typed_attr(node, name))}"
        if node.loops and not self.graph.header.fused:
            yield f"{own}.attr.sched.axis = {self._axes(node.loops)}"
        for port, value in self._inputs(node):
            yield f"{own}.{port} = {value}"
        for number, pin in enumerate(() if node.op in WRAPPERS else node.pins):
            output = f"{own}.{_output_name(node, number)}"
            dtype = _DTYPES.get(pin.dtype or 0)
            yield f"{output}.dtype = {f'ascir.dtypes.{dtype}' if dtype else pin.dtype}"
            if pin.axes and not self.graph.header.fused:
                yield f"{output}.axis = {self._axes(pin.axes)}"
            for field, sizes in (("size", pin.repeats), ("strides", pin.strides)):
                if sizes and not self.graph.header.fused:
                    yield f"{output}.{field} = [{self.sizes.join(sizes)}]"

    def _arguments(self, node: Node) -> list[str]:
        if node.op in WRAPPERS:
            return [self._wrapped(node), self.variable]
        spec = spec_of(node.op)
        if node.op not in CATALOGUE:
            return [str(len(node.pins))] * (len(node.pins) > 1) + [self.variable]
        return [str(len(node.pins))] if spec.has_dynamic_outputs else [] if spec.inputs else [self.variable]

    def _wrapped(self, node: Node) -> str:
        if node.inner is None or node.inner not in self.graphs or self.graphs[node.inner].header.fused:
            raise InputError(tr("The graph that it wraps is not in the document."))
        inner = self.graphs[node.inner]
        buffers = [each for each in inner.nodes.values() if each.op in SIDES]
        if unnumbered := [each.name for each in buffers if index_of(each) < 0]:
            raise InputError(tr("{name}, in the graph that it wraps, has no index. Give it one.", name=unnumbered[0]))
        inputs, outputs = sum(each.op != "Output" for each in buffers), _count_outputs(buffers)
        if len(node.inputs) != inputs or len(node.pins) > max(outputs, 1):
            message = tr(
                "Its wires do not fit {graph}, which has {inputs} inputs and {outputs} outputs.",
                graph=inner.name,
                inputs=inputs,
                outputs=outputs,
            )
            raise InputError(message)
        return self.graph_names[node.inner]

    def _inputs(self, node: Node) -> list[tuple[str, str]]:
        spec, sources = spec_of(node.op), [self._source(source) for source in node.inputs if source]
        is_opaque = node.op not in CATALOGUE and node.op not in WRAPPERS
        takes_list = (spec.has_dynamic_inputs and not is_opaque) or (node.op == "Output" and len(node.inputs) > 1)
        if node.op == "Workspace" and not sources:
            raise InputError(tr("In Python a Workspace joins its graph through its input, and this one has none."))
        if (takes_list and len(sources) < len(node.inputs)) or (spec.inputs and not sources and node.op in CATALOGUE):
            raise loose_input(node)
        if takes_list:
            return [("x", f"[{', '.join(sources)}]")] if sources else []
        ports = [port for port, source in enumerate(node.inputs) if source]
        if is_opaque:
            names = ["x"] if len(node.inputs) == 1 else [f"x{port + 1}" for port in ports]
            return list(zip(names, sources, strict=False))
        return [(spec.input(port).name, source) for port, source in zip(ports, sources, strict=True)]

    def _source(self, source: Source) -> str:
        return f"{self.nodes[source.node]}.{_output_name(self.graph.nodes[source.node], source.port)}"

    def _axes(self, axes: tuple[int, ...]) -> str:
        return f"[{', '.join([self.axes[axis] for axis in axes])}]"

    def _value(self, value: AttrValue) -> str:
        if isinstance(value, tuple):
            return f"[{', '.join(map(self._value, value))}]"
        if isinstance(value, float) and not math.isfinite(value):
            return f'float("{value}")'
        return self.sizes(value) if isinstance(value, Expr) else _text(value) if isinstance(value, str) else repr(value)


def _count_outputs(buffers: list[Node]) -> int:
    return len({index_of(node) for node in buffers if node.op == "Output"})


def _output_name(node: Node, port: int) -> str:
    spec = spec_of(node.op)
    if spec.has_dynamic_outputs and (node.op in CATALOGUE or node.op in WRAPPERS or len(node.pins) > 1):
        return f"y[{port}]"
    return spec.outputs[port].name


def _has_setter(node: Node, name: str) -> bool:
    if node.op in CATALOGUE or node.op in WRAPPERS:
        return name in spec_of(node.op).python_attrs
    return name.isascii() and name.isidentifier() and not keyword.iskeyword(name) and not name.startswith("_")


def _text(text: str) -> str:
    return quoted(text, lambda character: character.encode("unicode_escape").decode())
