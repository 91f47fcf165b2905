"""The messages of AscGraphDef, and what the toolchain puts in each field of a node that is not yet scheduled."""

from typing import NamedTuple

from ascmodel.symbols import ONE


class Field(NamedTuple):
    number: int
    kind: str
    """int, bool, float, str, expr, enum, or the name of a message."""
    repeated: bool = False
    usual: object = None
    """Where it is not the zero of its kind."""


def _many(number: int, kind: str) -> Field:
    return Field(number, kind, repeated=True)


def _unset(number: int) -> Field:
    return Field(number, "int", usual=-1)


def _memory(reuse_id: Field) -> dict[str, Field]:
    return {
        "tensor_id": _unset(1),
        "alloc_type": Field(2, "int"),
        "position": Field(3, "int"),
        "hardware": Field(4, "int"),
        "buf_ids": _many(5, "int"),
        "name": Field(6, "str"),
        "reuse_id": reuse_id,
    }


API_TYPE, API_UNIT = 2, 7
"""Both mean "invalid": the optimiser fills them in."""

LIST_TYPES = ("VT_LIST_NONE", "VT_LIST_STRING", "VT_LIST_INT", "VT_LIST_FLOAT", "VT_LIST_BOOL")

BINARY_REST = "unknown_binary_fields"
"""Holds the bytes of a binary message's unknown fields, which have numbers but no names."""

SCHEMA: dict[str, dict[str, Field]] = {
    "AscGraphDef": {"asc_graph_attr": Field(1, "Graph"), "asc_node": _many(2, "Node"), "graph_name": Field(3, "str")},
    "Graph": {"tiling_key": _unset(1), "axis": _many(2, "Axis"), "type": Field(3, "int"), "size_var": _many(4, "expr")},
    "Axis": {
        "id": Field(1, "int"),
        "name": Field(2, "str"),
        "axis_type": Field(3, "int"),
        "bind_block": Field(4, "bool"),
        "size": Field(5, "expr"),
        "align": Field(6, "expr", usual=ONE),
        "from": _many(7, "int"),
        "split_pair_other_id": Field(8, "int"),
        "allow_oversize_axis": Field(9, "bool"),
        "allow_unaligned_tail": Field(10, "bool", usual=True),
    },
    "Node": {
        "input_src": _many(1, "Source"),
        "outputs": _many(2, "Output"),
        "attr": Field(3, "NodeAttr"),
        "ir_def": Field(4, "IrDef"),
    },
    "Source": {"src_node_name": Field(1, "str"), "src_out_index": Field(2, "int")},
    "Output": {"attr": Field(1, "Tensor")},
    "IrDef": {
        "input_names": _many(1, "str"),
        "output_names": _many(2, "str"),
        "input_ir_type": _many(3, "int"),
        "output_ir_type": _many(4, "int"),
        "type": Field(5, "str"),
        "input_nums": _many(6, "int"),
        "output_nums": _many(7, "int"),
    },
    "NodeAttr": {
        "name": Field(1, "str"),
        "type": Field(2, "str"),
        "sched": Field(3, "Sched"),
        "api": Field(4, "Api"),
        # A single message, but its presence matters.
        "ir_attr_def": _many(5, "IrAttrs"),
        "tmp_buffers": _many(6, "TmpBuffer"),
    },
    "Sched": {
        "exec_order": Field(1, "int"),
        "axis": _many(2, "int"),
        "loop_axis": _unset(3),
        "exec_condition": Field(4, "int"),
    },
    # The usual compute type depends on the op.
    "Api": {
        "type": Field(1, "int", usual=API_TYPE),
        "compute_type": _unset(2),
        "unit": Field(3, "int", usual=API_UNIT),
    },
    "IrAttrs": {"attr": _many(1, "IrAttr")},
    "IrAttr": {"key": Field(1, "str"), "value": Field(2, "AttrDef")},
    "AttrDef": {
        "list": Field(1, "List"),
        "s": Field(2, "str"),
        "i": Field(3, "int"),
        "f": Field(4, "float"),
        "b": Field(5, "bool"),
        "expression": Field(17, "expr"),
    },
    "List": {
        "s": _many(2, "str"),
        "i": _many(3, "int"),
        "f": _many(4, "float"),
        "b": _many(5, "bool"),
        "val_type": Field(20, "enum"),
    },
    "TmpBuffer": {"buf_desc": Field(1, "BufferSize"), "mem": Field(2, "TmpMemory"), "id": Field(3, "int")},
    "BufferSize": {"size": Field(1, "expr"), "life_time_axis_id": _unset(2)},
    "TmpMemory": _memory(_unset(7)),
    "Tensor": {
        "dtype": Field(1, "int"),
        "axis_ids": _many(2, "int"),
        "repeats": _many(3, "expr"),
        "strides": _many(4, "expr"),
        "vectorized_axis": _many(5, "int"),
        "vectorized_strides": _many(6, "expr"),
        "mem": Field(7, "Memory"),
        "que": Field(8, "Queue"),
        "buf": Field(9, "Buffer"),
        "opt": Field(10, "Reuse"),
    },
    "Memory": _memory(Field(7, "int")),
    "Queue": {"id": _unset(1), "depth": _unset(2), "buf_num": _unset(3), "name": Field(4, "str")},
    "Buffer": {"id": _unset(1), "name": Field(2, "str")},
    "Reuse": {"reuse_id": _unset(1), "ref_tensor": _unset(2), "merge_scope": _unset(3)},
}
