"""Functions that a printed formula defines for NumPy. Read back unchanged, each is one op again."""

import ast
from collections.abc import Callable
from typing import Any

from ascmodel.tensors.terms.arithmetic import applied

HELPERS = {
    "gelu": "def gelu(x):\n    return x / (1 + np.exp(-1.595769121 * (x + 0.044715 * x**3)))",
}
_MEANINGS: dict[str, Callable[..., Any]] = {"gelu": lambda x: applied("Gelu", x, in_floats=True)}


def meaning_of(definition: ast.FunctionDef) -> Callable[..., Any] | None:
    text = HELPERS.get(definition.name)
    return _MEANINGS[definition.name] if text and ast.dump(ast.parse(text).body[0]) == ast.dump(definition) else None
