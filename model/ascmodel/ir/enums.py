"""Names for the numbers in a node's kept fields."""

from ascmodel.ir.node import AttrValue, kept_kind

ALLOC_BUFFER, ALLOC_QUEUE = 3, 4
"""Of `mem.alloc_type`."""
_MEMORY = {
    "mem.alloc_type": "global L1 L2 buffer queue",
    "mem.position": "GM VECIN VECOUT VECCALC",
    "mem.hardware": "GM UB",
}
_ENUMS = {
    "api.type": "buffer compute invalid",
    "api.compute_type": "load store reduce-store elewise broadcast reduce transpose concat gather cube split invalid",
    "api.unit": "none MTE1 MTE2 MTE3 scalar vector cube invalid",
    "sched.exec_condition": "no_cache cache_block_split_fused_brc_axis cache_block_split_origin_brc_axis invalid",
    "ir_def.input_ir_type": "required optional dynamic",
    "ir_def.output_ir_type": "required dynamic",
    **{f"{owner}.{field}": names for owner in ("outputs", "tmp_buffers") for field, names in _MEMORY.items()},
}


def enum_names(path: str) -> list[str]:
    """By number. Empty where a kept field is no enum."""
    return _ENUMS.get(kept_kind(path), "").split()


def kept_name(path: str, value: AttrValue) -> str | None:
    """`VECIN` for the 1 of a `mem.position`. None where a kept field is no enum."""
    names = enum_names(path)
    if names and isinstance(value, tuple):
        return f"[{', '.join(kept_name(path, item) or str(item) for item in value)}]"
    return names[value] if isinstance(value, int) and 0 <= value < len(names) else None
