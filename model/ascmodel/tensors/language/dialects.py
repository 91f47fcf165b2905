"""Which library a formula is written for. `x.var()` divides by n in NumPy, and by n - 1 in PyTorch."""

import ast
from collections.abc import Container, Iterable, Iterator
from enum import Enum

_USUAL_MODULES = {"np": "numpy", "F": "torch", "nn": "torch", "special": "scipy"}
_USUAL_MODULES |= {name: name for name in ("numpy", "torch", "scipy", "math", "ml_dtypes")}
_NUMPY_METHODS = (
    "all any argmax argmin astype clip copy dot flatten max mean min prod ravel repeat reshape round split squeeze std "
    "sum swapaxes take transpose var"
)


class Dialect(Enum):
    NUMPY = "np"
    TORCH = "torch"


_SIGNS = (
    (Dialect.TORCH, ("torch.", "a method of torch", "dim=", "keepdim=", "unbiased=")),
    (Dialect.NUMPY, ("numpy.", ".astype", "ddof=")),
    (Dialect.TORCH, ("import torch",)),
    (Dialect.NUMPY, ("import numpy", "axis=", "keepdims=")),
)
"""The surest first. PyTorch also takes NumPy's keywords and constants."""


def dialect_of(script: Iterable[ast.stmt], used: Iterable[ast.AST], methods: Container[str]) -> Dialect | None:
    """From the script's imports and the nodes that compute. `methods` are those that a tensor may have."""
    modules = dict(pair for statement in script for pair in _imported(statement))
    signs = {f"import {module}" for module in modules.values()}
    if {"import torch", "import numpy"} <= signs:
        signs.clear()
    modules = _USUAL_MODULES | modules
    for node in used:
        if type(node) is ast.Name and node.id in modules:
            signs.add(f"{modules[node.id]}.")
        elif type(node) is ast.Call and type(method := node.func) is ast.Attribute and _owner(method) not in modules:
            is_torch = method.attr.removesuffix("_") in methods and method.attr not in _NUMPY_METHODS.split()
            signs.add("a method of torch" if is_torch else f".{method.attr}")
            signs.update(f"{keyword.arg}=" for keyword in node.keywords)
    return next((dialect for dialect, wanted in _SIGNS if not signs.isdisjoint(wanted)), None)


def _imported(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    """Each name, and the package that it comes from."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        for alias in statement.names:
            package = (getattr(statement, "module", None) or alias.name).partition(".")[0]
            yield alias.asname or alias.name.partition(".")[0], package


def _owner(node: ast.expr) -> str | None:
    while isinstance(node, ast.Attribute):
        node = node.value
    return getattr(node, "id", None)
