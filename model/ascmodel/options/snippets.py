"""The Python that hands options to torchair and to the TensorFlow adapter: written, and read without running it."""

import ast
import re
from collections.abc import Iterator, Mapping

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.options.engine.autofuse import VARIABLES
from ascmodel.options.engine.registry import COMPILE_STAT, CONSTANT_FOLDING, DEAD_CODE, TOPO_SORTING
from ascmodel.options.settings import FUSION_FILE, LEVEL, SWITCH, FrontEnd

_TENSORFLOW = {
    LEVEL: "oo_level",
    CONSTANT_FOLDING: "oo_constant_folding",
    SWITCH: "optimization_switch",
    FUSION_FILE: "fusion_switch_file",
}
_TORCHAIR = {
    LEVEL: "ge_config.oo_level",
    CONSTANT_FOLDING: "ge_config.oo_constant_folding",
    DEAD_CODE: "ge_config.oo_dead_code_elimination",
    SWITCH: "ge_config.optimization_switch",
    COMPILE_STAT: "ge_config.export_compile_stat",
    FUSION_FILE: "fusion_config.fusion_switch_file",
    TOPO_SORTING: "experimental_config.topology_sorting_strategy",
}
ATTRIBUTES: dict[FrontEnd, dict[str, str]] = {
    "torchair": _TORCHAIR,
    "tensorflow": _TENSORFLOW,
    "tensorflow2": _TENSORFLOW,
}
SORTING_NAMES = {"0": "BFS", "1": "DFS", "2": "RDFS", "3": "StableRDFS"}
_BOOLEANS = {"true": True, "false": False, "": True}
_PYTHON_VALUES: dict[str, Mapping[str, object]] = {
    CONSTANT_FOLDING: _BOOLEANS,
    DEAD_CODE: _BOOLEANS,
    TOPO_SORTING: SORTING_NAMES | {"": "DFS"},
}
_SIGNS: dict[FrontEnd, str] = {
    "torchair": r"\bCompilerConfig\(|\.(ge|fusion)_config\.\w+ *=",
    "tensorflow": r"\.parameter_map\[|\bNPURunConfig\(",
    "tensorflow2": r"\.global_options\(\)",
}
_OPENINGS: dict[FrontEnd, list[str]] = {
    "torchair": ["import torchair", "", "config = torchair.CompilerConfig()", 'config.mode = "max-autotune"'],
    "tensorflow": [
        "import tensorflow as tf",
        "",
        "config = tf.compat.v1.ConfigProto()",
        "custom_op = config.graph_options.rewrite_options.custom_optimizers.add()",
        'custom_op.name = "NpuOptimizer"',
    ],
    "tensorflow2": ["import npu_device as npu", ""],
}


def can_write(front_end: FrontEnd, key: str, value: str) -> bool:
    return key in ATTRIBUTES[front_end] and (key not in _PYTHON_VALUES or value in _PYTHON_VALUES[key])


def write_snippet(front_end: FrontEnd, options: Mapping[str, str], variables: Mapping[str, str]) -> str:
    lines = (
        ["import os", "", *(f'os.environ["{name}"] = {text!r}' for name, text in variables.items()), ""]
        if variables
        else []
    )
    lines += _OPENINGS[front_end]
    for key, text in options.items():
        attribute = ATTRIBUTES[front_end][key]
        value = _PYTHON_VALUES[key][text] if key in _PYTHON_VALUES else text
        if front_end == "tensorflow":
            field = f"b = {value}" if isinstance(value, bool) else f"s = tf.compat.as_bytes({value!r})"
            lines.append(f'custom_op.parameter_map["{attribute}"].{field}')
        else:
            lines.append(f"{'config' if front_end == 'torchair' else 'npu.global_options()'}.{attribute} = {value!r}")
    return "\n".join(lines) + "\n"


def snippet_front_end(text: str) -> FrontEnd | None:
    return next((front_end for front_end, sign in _SIGNS.items() if re.search(sign, text)), None)


def read_snippet(front_end: FrontEnd, text: str) -> dict[str, str]:
    """The option keys and the autofuse variables that a script assigns."""
    keys = {path.rpartition(".")[2]: key for key, path in ATTRIBUTES[front_end].items()} | {
        name: name for name in VARIABLES
    }
    try:
        tree = ast.parse(f"if 1:\n{text}" if (indented := text.lstrip("\r\n")[:1] in " \t") else text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line = getattr(error, "lineno", None)
        message = tr("This is not valid Python: {cause}.", cause=getattr(error, "msg", type(error).__name__))
        raise InputError(message, line=line and line - indented) from None
    found = {}
    for name, node in sorted(_assignments(tree), key=lambda pair: pair[1].lineno):
        if key := keys.get(name):
            if isinstance(node, ast.Call) and len(node.args) == 1 and getattr(node.func, "attr", "") == "as_bytes":
                node = node.args[0]
            if not isinstance(node, ast.Constant):
                message = tr("The value of {name} is computed. Write it as a literal to import it.", name=name)
                raise InputError(message, line=node.lineno - indented)
            if node.value is not None:
                value = node.value.decode(errors="replace") if isinstance(node.value, bytes) else node.value
                found[key] = next(
                    (text for text, known in _PYTHON_VALUES.get(key, {}).items() if known == value), str(value)
                )
    return found


def _assignments(tree: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg:
            yield node.arg, node.value
        elif isinstance(node, ast.Assign):
            match node.targets[0]:
                case (
                    ast.Attribute(value=ast.Subscript(slice=ast.Constant(value=str(name))))
                    | ast.Subscript(slice=ast.Constant(value=str(name)))
                    | ast.Attribute(attr=name)
                ):
                    yield name, node.value
