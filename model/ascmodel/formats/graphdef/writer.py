"""A graph as an AscGraphDef message, with all that the toolchain needs to read it back."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Place, Severity
from ascmodel.formats.assembly import at_node
from ascmodel.formats.graphdef.attributes import write_attrs
from ascmodel.formats.graphdef.fields import FlatFields, nest, prefixed, take, take_list
from ascmodel.formats.graphdef.ports import ports_of
from ascmodel.formats.graphdef.schema import BINARY_REST
from ascmodel.formats.graphdef.textproto import Message, print_message, quote
from ascmodel.formats.spelled import spelled_for_export
from ascmodel.i18n import tr
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis, Header
from ascmodel.ir.node import Node
from ascmodel.ir.view import Pin
from ascmodel.names import FreeNames
from ascmodel.ops.catalogue import CATALOGUE, spec_of
from ascmodel.ops.family import OpSpec


def write(document: Document, index: int) -> tuple[str, list[Finding]]:
    message, findings = to_message(document, index)
    text = print_message(message)
    if f"{BINARY_REST}: " in text and (named := _without_binary_rest(message)) != message:
        text = print_message(named)
        sentence = tr("Unknown fields from a binary file have no names, so they are left out. A .pb file keeps them.")
        findings.append(Finding("fields-lost", Severity.WARNING, sentence, Place(graph=document.graphs[index].name)))
    return text, findings


def to_message(document: Document, index: int) -> tuple[Message, list[Finding]]:
    graph, findings = spelled_for_export(document, index)
    if graph.header.fused:
        sentence = tr("{graph} is a fused graph, which AscGraphDef cannot hold. Export an inner one.", graph=graph.name)
        raise InputError(sentence)
    nodes = list(_one_input_per_output(graph))
    findings += _findings(graph, document)
    names = Counter(node.name for node in nodes)
    messages = []
    for node in nodes:
        with at_node(node.name):
            _check_wires(node, graph, names)
            messages.append(_node_message(node, spec_of(node.op, document.rules), graph))
    body = nest({**_header_fields(graph.header), "asc_node": tuple(messages)}, "AscGraphDef")
    # Even an empty name is written, since a file without one looks cut short.
    return (*body, ("graph_name", quote(graph.name))), findings


def _one_input_per_output(graph: Graph) -> Iterator[Node]:
    """The format has room for one input of an Output. Outputs with the same index share their buffer."""
    names = FreeNames(node.name for node in graph.nodes.values())
    for node in graph.nodes.values():
        if node.op != "Output" or len(node.inputs) < 2:
            yield node
            continue
        sources = tuple(filter(None, node.inputs))
        yield replace(node, inputs=sources[:1])
        yield from (replace(node, name=names.claim(node.name), inputs=(source,)) for source in sources[1:])


def _findings(graph: Graph, document: Document) -> Iterator[Finding]:
    seen = set(CATALOGUE)
    for node in graph.nodes.values():
        place = Place(graph=graph.name, node=node.name)
        if node.op == "Output" and (stores := sum(map(bool, node.inputs))) > 1:
            sentence = tr(
                "An Output has one input in this format, so it is written as {count} Outputs with the same index. "
                "They share one buffer, unless the graph is scheduled on its own from Python, which renumbers them.",
                count=stores,
            )
            yield Finding("output-split", Severity.WARNING, sentence, place)
        if node.op not in seen and "ir_def.output_names" not in node.kept:
            seen.add(node.op)
            sentence = (
                tr("{op} is a custom op. The toolchain lacks it, so it cannot compile this graph.", op=node.op)
                if node.op in document.rules
                else tr("{op} is not in the catalogue, so its ports may not be those of the toolchain.", op=node.op)
            )
            yield Finding("op-unknown", Severity.WARNING, sentence, place)


def _check_wires(node: Node, graph: Graph, names: Counter[str]) -> None:
    for port, source in enumerate(node.inputs):
        if not source:
            continue
        if port and not node.inputs[port - 1]:
            sentence = tr(
                "Input {port} is unconnected and a later one is connected. The toolchain would move the later one "
                "into its place. Connect it.",
                port=port - 1,
            )
            raise InputError(sentence)
        producer = graph.nodes[source.node]
        for name in (node.name, producer.name):
            if names[name] > 1:
                raise InputError(tr("Wires go by name, and several nodes are called {name}. Rename them.", name=name))
        if not producer.name:
            raise InputError(tr("Wires go by name, and input {port} comes from a node without one.", port=port))
        if source.port >= len(producer.pins):
            sentence = tr(
                "It reads output {port} of {name}, which has no such output.", port=source.port, name=producer.name
            )
            raise InputError(sentence)


def _header_fields(header: Header) -> FlatFields:
    flat: FlatFields = dict(header.kept)
    extras = take_list(flat, "axis")
    axes = (nest({**extras.get(str(at), {}), **_axis_fields(axis)}, "Axis") for at, axis in enumerate(header.axes))
    own = {
        "tiling_key": header.tiling_key,
        "axis": tuple(axes),
        "type": header.graph_type,
        "size_var": header.size_vars,
    }
    return {**flat, **prefixed("asc_graph_attr", own)}


def _axis_fields(axis: Axis) -> FlatFields:
    return {
        "id": axis.id,
        "name": axis.name,
        "axis_type": axis.kind,
        "bind_block": axis.bind_block,
        "size": axis.size,
        "align": axis.align,
        "from": axis.parents,
        "split_pair_other_id": axis.partner,
        "allow_oversize_axis": axis.allow_oversize,
        "allow_unaligned_tail": axis.allow_unaligned_tail,
    }


def _node_message(node: Node, spec: OpSpec, graph: Graph) -> Message:
    kept: FlatFields = dict(node.kept)
    inputs, outputs = ports_of(spec, kept, "input", len(node.inputs)), ports_of(spec, kept, "output", len(node.pins))
    room = sum(inputs.nums)
    if any(node.inputs[room:]):
        raise InputError(tr("{op} has only {count} inputs. Cut the other wires.", op=node.op, count=room))
    if 0 < sum(outputs.nums) < len(node.pins):
        raise InputError(tr("{op} has only {count} outputs.", op=node.op, count=sum(outputs.nums)))
    tensors, beside, wires = take_list(kept, "outputs"), take_list(kept, "node.outputs"), take_list(kept, "input_src")
    for port, source in enumerate(node.inputs):
        if source:
            wires.setdefault(str(port), {}).update(
                src_node_name=graph.nodes[source.node].name, src_out_index=source.port
            )
    flat = {
        **take(kept, "node"),
        **prefixed("ir_def", {**take(kept, "ir_def"), "type": node.op}),
        **inputs.fields,
        **outputs.fields,
        "input_src": tuple(nest(wires.get(str(port), {}), "Source") for port in range(room)),
        "outputs": tuple(
            _output_message(pin, tuple(tensors.get(str(port), {}).items()), tuple(beside.get(str(port), {}).items()))
            for port, pin in enumerate(node.pins[: sum(outputs.nums)])
        ),
        **prefixed("attr", _attr_fields(node, spec, kept)),
    }
    return nest(flat, "Node")


def _attr_fields(node: Node, spec: OpSpec, kept: FlatFields) -> FlatFields:
    attrs = write_attrs(node.attrs, take(kept, "ir_attr_def"), spec.attrs)
    has_attrs = kept.pop("ir_attr_def", False) or attrs or spec.attrs
    buffers = tuple(nest(buffer, "TmpBuffer") for buffer in take_list(kept, "tmp_buffers").values())
    return {
        "type": node.op,
        "api.compute_type": spec.compute_type,
        **kept,
        "name": node.name,
        "sched.axis": node.loops or (),
        "ir_attr_def": (attrs,) if has_attrs else (),
        "tmp_buffers": buffers,
    }


@lru_cache(maxsize=2048)
def _output_message(pin: Pin, kept: tuple[tuple[str, Any], ...], beside: tuple[tuple[str, Any], ...]) -> Message:
    view = {"dtype": pin.dtype, "axis_ids": pin.axes, "repeats": pin.repeats, "strides": pin.strides}
    return nest({**dict(beside), **prefixed("attr", {**dict(kept), **view})}, "Output")


def _without_binary_rest(message: Message) -> Message:
    return tuple(
        (name, value if isinstance(value, str) else _without_binary_rest(value))
        for name, value in message
        if name != BINARY_REST
    )
