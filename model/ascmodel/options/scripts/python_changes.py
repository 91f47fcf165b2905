"""The places where a Python script may change an option other than by a plain assignment."""

import ast
import re
from collections.abc import Iterator, Set

from ascmodel.options.scripts.python_source import PythonSource

_MOST_ALIASES = 8
_CHANGING = ("setdefault", "update", "pop", "putenv", "unsetenv")


def other_changes(source: PythonSource, followed: Set[ast.AST]) -> Iterator[tuple[str, ast.stmt]]:
    """Each target is spelt out, as in `config.ge_config.oo_level`, with `?` for a name that is not known."""
    for node in source.nodes:
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                targets = [] if node in followed else [_spelt(source, node)]
            case ast.Call(ast.Name("setattr" | "delattr"), [owner, name, *_]):
                targets = [f"{_spelt(source, owner)}.{_name(source, name)}"]
            case ast.Call(ast.Attribute(owner, method)) if method in _CHANGING:
                is_environment = re.search(r"\b(?:os|environ)$", _spelt(source, owner))
                words = re.findall(r"\w+", ast.unparse(node)) if is_environment else []
                targets = [f"environ.{word}" for word in words]
            case _:
                continue
        yield from ((target, source.statement(node)) for target in targets)


def _name(source: PythonSource, node: ast.expr) -> str:
    parts = source.value(node)
    return "".join(map(str, parts)) if all(isinstance(part, str) for part in parts) else "?"


def _spelt(source: PythonSource, node: ast.expr, aliases: int = _MOST_ALIASES) -> str:
    """With a dot for each subscript too, and each name replaced by what it stands for."""
    match node:
        case ast.Attribute(owner, name):
            return f"{_spelt(source, owner, aliases)}.{name}"
        case ast.Subscript(owner, key):
            return f"{_spelt(source, owner, aliases)}.{_name(source, key)}"
        case ast.Call(function):
            return _spelt(source, function, aliases)
        case ast.Name(name):
            made = source.last_binding(node) if aliases else None
            return _spelt(source, made.value, aliases - 1) if isinstance(made, ast.Assign) else name
    return "?"
