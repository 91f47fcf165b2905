"""The messages of AscGraphDef, and what the toolchain puts in each field of a node that is not yet scheduled."""

from typing import NamedTuple

from ascmodel.symbols import ONE


class SchemaField(NamedTuple):
    number: int
    kind: str
    """int, bool, float, str, expr, enum, or the name of a message."""
    repeated: bool = False
    usual: object = None
    """Where it is not the zero of its kind."""


def _many(number: int, kind: str) -> SchemaField:
    return SchemaField(number, kind, repeated=True)


def _unset(number: int) -> SchemaField:
    return SchemaField(number, "int", usual=-1)


def _memory(reuse_id: SchemaField) -> dict[str, SchemaField]:
    return {
        "tensor_id": _unset(1),
        "alloc_type": SchemaField(2, "int"),
        "position": SchemaField(3, "int"),
        "hardware": SchemaField(4, "int"),
        "buf_ids": _many(5, "int"),
        "name": SchemaField(6, "str"),
        "reuse_id": reuse_id,
    }


API_TYPE, API_UNIT = 2, 7
"""Both mean "invalid": the optimiser fills them in."""

LIST_TYPES = ("VT_LIST_NONE", "VT_LIST_STRING", "VT_LIST_INT", "VT_LIST_FLOAT", "VT_LIST_BOOL")

BINARY_REST = "unknown_binary_fields"
"""Holds the bytes of a binary message's unknown fields, which have numbers but no names."""

SCHEMA: dict[str, dict[str, SchemaField]] = {
    "AscGraphDef": {
        "asc_graph_attr": SchemaField(1, "Graph"),
        "asc_node": _many(2, "Node"),
        "graph_name": SchemaField(3, "str"),
    },
    "Graph": {
        "tiling_key": _unset(1),
        "axis": _many(2, "Axis"),
        "type": SchemaField(3, "int"),
        "size_var": _many(4, "expr"),
    },
    "Axis": {
        "id": SchemaField(1, "int"),
        "name": SchemaField(2, "str"),
        "axis_type": SchemaField(3, "int"),
        "bind_block": SchemaField(4, "bool"),
        "size": SchemaField(5, "expr"),
        "align": SchemaField(6, "expr", usual=ONE),
        "from": _many(7, "int"),
        "split_pair_other_id": SchemaField(8, "int"),
        "allow_oversize_axis": SchemaField(9, "bool"),
        "allow_unaligned_tail": SchemaField(10, "bool", usual=True),
    },
    "Node": {
        "input_src": _many(1, "Source"),
        "outputs": _many(2, "Output"),
        "attr": SchemaField(3, "NodeAttr"),
        "ir_def": SchemaField(4, "IrDef"),
    },
    "Source": {"src_node_name": SchemaField(1, "str"), "src_out_index": SchemaField(2, "int")},
    "Output": {"attr": SchemaField(1, "Tensor")},
    "IrDef": {
        "input_names": _many(1, "str"),
        "output_names": _many(2, "str"),
        "input_ir_type": _many(3, "int"),
        "output_ir_type": _many(4, "int"),
        "type": SchemaField(5, "str"),
        "input_nums": _many(6, "int"),
        "output_nums": _many(7, "int"),
    },
    "NodeAttr": {
        "name": SchemaField(1, "str"),
        "type": SchemaField(2, "str"),
        "sched": SchemaField(3, "Sched"),
        "api": SchemaField(4, "Api"),
        # A single message, but its presence matters.
        "ir_attr_def": _many(5, "IrAttrs"),
        "tmp_buffers": _many(6, "TmpBuffer"),
    },
    "Sched": {
        "exec_order": SchemaField(1, "int"),
        "axis": _many(2, "int"),
        "loop_axis": _unset(3),
        "exec_condition": SchemaField(4, "int"),
    },
    # The usual compute type depends on the op.
    "Api": {
        "type": SchemaField(1, "int", usual=API_TYPE),
        "compute_type": _unset(2),
        "unit": SchemaField(3, "int", usual=API_UNIT),
    },
    "IrAttrs": {"attr": _many(1, "IrAttr")},
    "IrAttr": {"key": SchemaField(1, "str"), "value": SchemaField(2, "AttrDef")},
    "AttrDef": {
        "list": SchemaField(1, "List"),
        "s": SchemaField(2, "str"),
        "i": SchemaField(3, "int"),
        "f": SchemaField(4, "float"),
        "b": SchemaField(5, "bool"),
        "expression": SchemaField(17, "expr"),
    },
    "List": {
        "s": _many(2, "str"),
        "i": _many(3, "int"),
        "f": _many(4, "float"),
        "b": _many(5, "bool"),
        "val_type": SchemaField(20, "enum"),
    },
    "TmpBuffer": {
        "buf_desc": SchemaField(1, "BufferSize"),
        "mem": SchemaField(2, "TmpMemory"),
        "id": SchemaField(3, "int"),
    },
    "BufferSize": {"size": SchemaField(1, "expr"), "life_time_axis_id": _unset(2)},
    "TmpMemory": _memory(_unset(7)),
    "Tensor": {
        "dtype": SchemaField(1, "int"),
        "axis_ids": _many(2, "int"),
        "repeats": _many(3, "expr"),
        "strides": _many(4, "expr"),
        "vectorized_axis": _many(5, "int"),
        "vectorized_strides": _many(6, "expr"),
        "mem": SchemaField(7, "Memory"),
        "que": SchemaField(8, "Queue"),
        "buf": SchemaField(9, "Buffer"),
        "opt": SchemaField(10, "Reuse"),
    },
    "Memory": _memory(SchemaField(7, "int")),
    "Queue": {"id": _unset(1), "depth": _unset(2), "buf_num": _unset(3), "name": SchemaField(4, "str")},
    "Buffer": {"id": _unset(1), "name": SchemaField(2, "str")},
    "Reuse": {"reuse_id": _unset(1), "ref_tensor": _unset(2), "merge_scope": _unset(3)},
}
