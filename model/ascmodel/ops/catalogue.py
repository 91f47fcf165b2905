"""The toolchain's ops, read from `ops.json`: ports, attributes and the dtypes that each SoC takes."""

from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files

import msgspec

from ascmodel.i18n import mark
from ascmodel.ops.definitions import ports_of
from ascmodel.ops.families import FAMILIES
from ascmodel.ops.family import OpSpec, Port

SOCS = {"v1": "Ascend 910B", "v2": "Ascend 950"}

GROUPS = {
    "buffer": mark("Buffers"),
    "memory": mark("Memory access"),
    "arithmetic": mark("Arithmetic"),
    "reduce": mark("Reductions"),
    "shape": mark("Shape"),
    "cast": mark("Casts"),
    "compare": mark("Compare and select"),
    "function": mark("Functions"),
    "cube": mark("Matrix"),
    "other": mark("Other"),
    "custom": mark("Custom ops"),
}
"""Headings of the palette, in order."""

WRAPPERS = ("AscBackend", "AscGraph")
"""The ops of a fused graph that wrap an inner graph."""


_DECODER = msgspec.json.Decoder(list[OpSpec], dec_hook=lambda _, name: FAMILIES[name])
CATALOGUE = {spec.name: spec for spec in _DECODER.decode(files("ascresources").joinpath("ops.json").read_bytes())}


def spec_of(op: str, rules: Mapping[str, str] | None = None) -> OpSpec:
    """The catalogue's entry, else a custom op's, else one that takes anything: each release adds ops."""
    return CATALOGUE.get(op) or _spec_outside_catalogue(op, rules.get(op) if rules else None)


def engine_spec(op: str) -> OpSpec:
    """The graph engine has ops of its own, though some have the same names as ours."""
    return spec_of(op) if op in ("Data", "Output") else _spec_outside_catalogue(op, None)


@lru_cache(maxsize=4096)
def _spec_outside_catalogue(op: str, rule_text: str | None) -> OpSpec:
    if rule_text is None:
        return OpSpec(op, FAMILIES["output"], group="buffer") if op == "NetOutput" else OpSpec(op, FAMILIES["opaque"])
    names, count = ports_of(rule_text)
    inputs, outputs = tuple(map(Port, names)), tuple(Port(f"y{index}") for index in range(count))
    return OpSpec(op, FAMILIES["custom"], group="custom", inputs=inputs, outputs=outputs, rule=rule_text)
