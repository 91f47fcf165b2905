"""A graph as plain data, keyed and spelled as the toolchain's own objects are."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from ascmodel.analysis.analysis import Analysis
from ascmodel.formats.assembly import at_node
from ascmodel.formats.graphdef.ports import PortSide, ports_of
from ascmodel.formats.graphdef.scalars import as_float32
from ascmodel.formats.graphdef.schema import API_TYPE, API_UNIT
from ascmodel.ir.dtypes import enum_name
from ascmodel.ir.header import Axis
from ascmodel.ir.node import AttrValue, Node
from ascmodel.ir.view import View
from ascmodel.ops.family import OpSpec
from ascmodel.symbols import Expr


def listing(analysis: Analysis) -> dict[str, Any]:
    header = analysis.graph.header
    return {
        "name": header.name,
        "graph_type": header.graph_type,
        "tiling_key": header.tiling_key,
        **({"fused": True} if header.fused else {}),
        "size_vars": _plain(header.size_vars),
        "axes": list(map(_axis, header.axes)),
        "nodes": [_node(analysis, node_id, node) for node_id, node in analysis.graph.ordered()],
    }


def _axis(axis: Axis) -> dict[str, Any]:
    return {
        "id": axis.id,
        "name": axis.name,
        "size": axis.size.wire,
        "type": int(axis.kind),
        "align": axis.align.wire,
        "bind_block": axis.bind_block,
        "from": list(axis.parents),
        "split_pair_other_id": axis.partner,
    }


def _node(analysis: Analysis, node_id: int, node: Node) -> dict[str, Any]:
    graph, spec, views, kept = analysis.graph, analysis.spec(node_id), analysis.views(node_id), analysis.kept(node_id)
    with at_node(node.name):
        inputs, outputs = _labels(spec, node, "input", len(node.inputs)), _labels(spec, node, "output", len(views))
    return {
        "name": node.name,
        "type": node.op,
        "inputs": [
            {"name": name, "src": source and graph.nodes[source.node].name, "port": source and source.port}
            for name, source in zip_longest(inputs, node.inputs)
        ],
        "ir_attrs": {
            name: {"expression": value.wire} if isinstance(value, Expr) else _plain(value)
            for name, value in sorted(analysis.attrs(node_id).items())
        },
        "sched_axis": list(graph.header.loops_of(node)),
        "loop_axis": kept.get("sched.loop_axis", -1),
        "api": {
            "type": kept.get("api.type", API_TYPE),
            "compute_type": kept.get("api.compute_type", spec.compute_type),
            "unit": kept.get("api.unit", API_UNIT),
        },
        "outputs": [_output(outputs[port], view, kept, port) for port, view in enumerate(views)],
        **({} if node.inner is None else {"inner": node.inner}),
    }


def _labels(spec: OpSpec, node: Node, side: PortSide, count: int) -> list[str]:
    labels = ports_of(spec, node.kept, side, count).labels()
    return labels + [f"{'x' if side == 'input' else 'y'}{port}" for port in range(len(labels), count)]


def _output(name: str, view: View, kept: Mapping[str, AttrValue], port: int) -> dict[str, Any]:
    vectorized = {
        key: _plain(kept.get(f"outputs.{port}.{key}", ())) for key in ("vectorized_axis", "vectorized_strides")
    }
    return {
        "name": name,
        "dtype": enum_name(view.dtype),
        "axis": list(view.axes),
        "repeats": [repeat.wire for repeat in view.repeats],
        "strides": [stride.wire for stride in view.strides],
        **(vectorized if any(vectorized.values()) else {}),
    }


def _plain(value: AttrValue) -> Any:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, Expr):
        return value.wire
    return as_float32(value) if isinstance(value, float) else value
