"""The toolchain's ops, read from `ops.json`: ports, attributes and the dtypes that each SoC takes."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from ascmodel.i18n import mark
from ascmodel.ir.dtypes import CODES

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


class Port(Struct, frozen=True, array_like=True):
    name: str
    type_var: str = ""
    """Ports with the same variable share a dtype."""
    dynamic: bool = False


class OpSpec(Struct, frozen=True, dict=True, eq=False):
    name: str
    family: str = "opaque"
    group: str = "other"
    compute_type: int = 11
    hint: str = ""
    inputs: tuple[Port, ...] = (Port("x", dynamic=True),)
    outputs: tuple[Port, ...] = (Port("y", dynamic=True),)
    attrs: Mapping[str, str] = {}
    """Name to type: int, float, bool, string, list_int or expression."""
    socs: Mapping[str, tuple[Mapping[str, str], ...]] = {}
    """For each SoC that has the op, the rows that it takes: type variable to dtype names."""
    broadcastable: tuple[int, ...] = ()
    """Inputs that may be a single element."""
    inline_broadcast: bool = False
    """Those inputs may also have repeat 1 on only some axes."""
    tensor_inputs: int = 0
    """How many leading inputs no kernel takes straight from a Scalar."""
    in_python: bool = True
    python_attrs: tuple[str, ...] = ()
    rule: str | None = None
    """The inference rule of a custom op."""

    @cached_property
    def has_dynamic_inputs(self) -> bool:
        return any(port.dynamic for port in self.inputs)

    @cached_property
    def has_dynamic_outputs(self) -> bool:
        return any(port.dynamic for port in self.outputs)

    def input(self, index: int) -> Port:
        return _nth(self.inputs, index, "x")

    def output(self, index: int) -> Port:
        return _nth(self.outputs, index, "y")

    def rows(self, soc: str | None) -> list[dict[str, list[int]]]:
        """The dtype rows of one SoC, or of all."""
        return [row for name, rows in self._rows.items() if soc in (None, name) for row in rows]

    def choices(self, type_var: str, bound: Mapping[str, int], soc: str | None = None) -> list[int]:
        """The dtypes that a variable may take beside the `bound` ones."""
        others = {var: code for var, code in bound.items() if var != type_var}
        fitting = (row for row in self.rows(soc) if _fits(row, others))
        return list(dict.fromkeys(code for row in fitting for code in row.get(type_var, ())))

    def takes(self, bound: Mapping[str, int], soc: str | None) -> bool:
        return any(_fits(row, bound) for row in self.rows(soc))

    @cached_property
    def _rows(self) -> dict[str, list[dict[str, list[int]]]]:
        return {
            soc: [{var: [CODES[name] for name in names.split()] for var, names in row.items()} for row in rows]
            for soc, rows in self.socs.items()
        }


def _fits(row: Mapping[str, list[int]], bound: Mapping[str, int]) -> bool:
    return all(code in row[var] for var, code in bound.items() if var in row)


def _nth(ports: tuple[Port, ...], index: int, stem: str) -> Port:
    if ports and ports[0].dynamic:
        return Port(f"{ports[0].name}{index}", ports[0].type_var, dynamic=True)
    return ports[index] if index < len(ports) else Port(f"{stem}{index}")


CATALOGUE = {
    spec.name: spec
    for spec in msgspec.json.decode(files("ascresources").joinpath("ops.json").read_bytes(), type=list[OpSpec])
}


def spec_of(op: str, rules: Mapping[str, str] | None = None) -> OpSpec:
    """The catalogue's entry, else a custom op's, else one that takes anything: each release adds ops."""
    return CATALOGUE.get(op) or _spec_outside_catalogue(op, rules.get(op) if rules else None)


@lru_cache(maxsize=4096)
def _spec_outside_catalogue(op: str, rule_text: str | None) -> OpSpec:
    if rule_text is None:
        return OpSpec(op, family="output", group="buffer") if op == "NetOutput" else OpSpec(op)
    from ascmodel.rules import read_rule

    rule = read_rule(rule_text)
    inputs = tuple(Port(f"x{index}") for index in range(rule.input_count))
    outputs = tuple(Port(f"y{index}") for index in range(max(rule.output_count, 1)))
    return OpSpec(op, family="custom", group="custom", inputs=inputs, outputs=outputs, rule=rule_text)
