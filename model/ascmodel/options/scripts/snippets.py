"""How torchair and the TensorFlow adapters spell each option, and a new script that sets them."""

from collections.abc import Mapping
from typing import NamedTuple

from ascmodel.options.engine.registry import COMPILE_STAT, CONSTANT_FOLDING, DEAD_CODE, MULTI_STREAM, TOPO_SORTING
from ascmodel.options.settings import FUSION_FILE, LEVEL, SWITCH, FrontEnd


class PythonOption(NamedTuple):
    path: str
    """From the configuration object."""
    values: Mapping[str, object] | None = None
    """Its Python value for each value of the engine's. With none, it takes any string."""

    def to_python(self, text: str) -> object:
        return text if self.values is None else self.values[text]

    def to_engine(self, value: object) -> str:
        return next((text for text, known in (self.values or {}).items() if known == value), str(value))


def _numbers(count: int) -> dict[str, object]:
    return {str(number): number for number in range(count)}


_BOOLEANS = {"true": True, "false": False, "": True}
_SORTINGS = {"0": "BFS", "1": "DFS", "2": "RDFS", "3": "StableRDFS", "": "DFS"}
_TENSORFLOW = {
    LEVEL: PythonOption("oo_level"),
    CONSTANT_FOLDING: PythonOption("oo_constant_folding", _BOOLEANS),
    SWITCH: PythonOption("optimization_switch"),
    FUSION_FILE: PythonOption("fusion_switch_file"),
    COMPILE_STAT: PythonOption("export_compile_stat", _numbers(3)),
    TOPO_SORTING: PythonOption("topo_sorting_mode", _numbers(4)),
    MULTI_STREAM: PythonOption("auto_multistream_parallel_mode"),
}
PYTHON_OPTIONS: dict[FrontEnd, dict[str, PythonOption]] = {
    "torchair": {
        LEVEL: PythonOption("ge_config.oo_level"),
        CONSTANT_FOLDING: PythonOption("ge_config.oo_constant_folding", _BOOLEANS),
        DEAD_CODE: PythonOption("ge_config.oo_dead_code_elimination", _BOOLEANS),
        SWITCH: PythonOption("ge_config.optimization_switch"),
        COMPILE_STAT: PythonOption("ge_config.export_compile_stat"),
        FUSION_FILE: PythonOption("fusion_config.fusion_switch_file"),
        TOPO_SORTING: PythonOption("experimental_config.topology_sorting_strategy", _SORTINGS),
    },
    "tensorflow": _TENSORFLOW,
    "tensorflow2": _TENSORFLOW | {TOPO_SORTING: PythonOption("topo_sorting_mode", _numbers(2))},
}
ENGINE_MODE = "max-autotune"
"""The one mode of torchair that compiles with the graph engine."""

_OPENINGS: dict[FrontEnd, list[str]] = {
    "torchair": ["import torchair", "", "config = torchair.CompilerConfig()", f'config.mode = "{ENGINE_MODE}"'],
    "tensorflow": [
        "import tensorflow as tf",
        "from npu_bridge.npu_init import *",
        "from tensorflow.core.protobuf.rewriter_config_pb2 import RewriterConfig",
        "",
        "config = tf.compat.v1.ConfigProto()",
        "config.graph_options.rewrite_options.remapping = RewriterConfig.OFF",
        "config.graph_options.rewrite_options.memory_optimization = RewriterConfig.OFF",
        "custom_op = config.graph_options.rewrite_options.custom_optimizers.add()",
        'custom_op.name = "NpuOptimizer"',
    ],
    "tensorflow2": ["import npu_device as npu", ""],
}
_OWNERS: dict[FrontEnd, str] = {"torchair": "config", "tensorflow": "custom_op", "tensorflow2": "npu.global_options()"}


def can_write(front_end: FrontEnd, key: str, value: str) -> bool:
    option = PYTHON_OPTIONS[front_end].get(key)
    return option is not None and (option.values is None or value in option.values)


def literal(value: object, quote: str = '"') -> str:
    text = repr(value)
    return f'"{text[1:-1]}"' if quote == '"' and text[0] == "'" and '"' not in text else text


def as_bytes(text: str, has_tf: bool) -> str:
    return f"tf.compat.as_bytes({literal(text)})" if has_tf else f"{literal(text)}.encode()"


def assignment(front_end: FrontEnd, owner: str, key: str, text: str, has_tf: bool = True) -> str:
    option = PYTHON_OPTIONS[front_end][key]
    value = option.to_python(text)
    if front_end != "tensorflow":
        return f"{owner}.{option.path} = {literal(value)}"
    field = f"s = {as_bytes(value, has_tf)}" if isinstance(value, str) else f"{'ib'[type(value) is bool]} = {value}"
    return f'{owner}.parameter_map["{option.path}"].{field}'


def environment_lines(variables: Mapping[str, str]) -> list[str]:
    return ["import os", *(f'os.environ["{name}"] = {literal(text)}' for name, text in variables.items())]


def write_snippet(front_end: FrontEnd, options: Mapping[str, str], variables: Mapping[str, str]) -> str:
    lines = [*environment_lines(variables), ""] if variables else []
    lines += _OPENINGS[front_end]
    lines += (assignment(front_end, _OWNERS[front_end], key, text) for key, text in options.items())
    return "\n".join(lines) + "\n"
