"""From names in the text to variables, functions and types. Namespaces of the toolchain are not told apart."""

import re
from typing import Any, NamedTuple

from ascmodel.formats.cpp_reader import standard
from ascmodel.formats.cpp_reader.syntax import Syntax
from ascmodel.formats.cpp_reader.toolchain import functions
from ascmodel.formats.cpp_reader.values import CppScope, CppStruct, CppType

_TYPES = {**standard.TYPES, **functions.TYPES, **{name: name for name in CppStruct.layouts}}
_CONSTANTS = {**standard.CONSTANTS, **functions.CONSTANTS}
SPECIAL = {
    *("static_cast", "reinterpret_cast", "const_cast", "dynamic_cast", "dynamic_pointer_cast", "static_pointer_cast"),
    *("const_pointer_cast", "move", "forward", "ref", "cref", "tie", "get", "swap", "make_shared", "make_unique"),
    *("ComGraphMakeShared", "accumulate", "for_each", "transform", "back_inserter", "begin", "end", "exchange"),
    *standard.REARRANGING,
}
"""Functions that work on places, or on other functions."""


class QualifiedName(NamedTuple):
    qualifiers: tuple[str, ...]
    name: str
    template: list[Syntax]

    def __str__(self) -> str:
        return "::".join((*self.qualifiers, self.name))


class LibraryFunction(NamedTuple):
    name: str
    template: tuple[Any, ...] = ()


def name_of(syntax: Syntax) -> QualifiedName:
    if type(syntax.memo) is not QualifiedName:
        qualifiers, last = [], syntax
        while last.kind in ("qualified_identifier", "dependent_name", "dependent_type"):
            if last.kind == "qualified_identifier":
                qualifiers.append(scope.text.partition("<")[0] if (scope := last.get("scope")) else "")
            last = last.get("name") or last.kids[0]
        is_template = last.kind.startswith("template_")
        name, template = (last["name"].text, last["arguments"].kids) if is_template else (last.text, [])
        syntax.memo = QualifiedName(tuple(qualifiers), name, template)
    found: QualifiedName = syntax.memo
    return found


def look_up(path: QualifiedName, scope: CppScope) -> Any:
    """What the file itself, or else a known header, calls so. None if neither has the name."""
    qualifiers, name, _ = path
    if (own := _in_file(qualifiers, name, scope)) is not None:
        return own
    if qualifiers and isinstance(outer := _in_file(qualifiers[:-1], qualifiers[-1], scope), CppType):
        qualifiers = (outer.name,)
    if qualifiers and functions.is_op(CppType(qualifiers[-1])) and name == "Type":
        return qualifiers[-1].removeprefix("ascir_op::")
    if not functions.NAMESPACES.issuperset(qualifiers) and qualifiers[-1] != "string":
        return None
    if "ascir_op" in qualifiers[-1:] and name not in _TYPES:
        return CppType(f"ascir_op::{name}")
    if name in _TYPES and "sym" not in qualifiers:
        return CppType(_TYPES[name])
    if name in functions.FUNCTIONS or name in standard.FUNCTIONS or name in SPECIAL:
        return LibraryFunction(name)
    return _CONSTANTS.get(name)


def _in_file(qualifiers: tuple[str, ...], name: str, scope: CppScope) -> Any:
    if not qualifiers:
        return scope.find(name)
    first, *others = (*qualifiers, name)
    found: Any = list(scope.outwards())[-1] if not first else scope.find(first)
    for step in others:
        found = found.definition if isinstance(found, CppType) else found
        found = found.own(step) if isinstance(found, CppScope) else None
    return found


def primitive(text: str) -> CppType:
    """`unsigned long` and the like."""
    if text in _TYPES:
        return CppType(_TYPES[text])
    bits = next((bits for word, bits in (("long", 64), ("short", 16), ("char", 8)) if word in text), 32)
    return CppType("double" if "double" in text else f"{'u' * ('unsigned' in text)}int{bits}_t")


class Declarator(NamedTuple):
    """What stands around a declared name."""

    name: Syntax | None
    is_reference: bool = False
    is_pointer: bool = False
    lengths: tuple[Syntax | None, ...] = ()
    parameters: Syntax | None = None
    value: Syntax | None = None


def declarator_of(syntax: Syntax | None) -> Declarator:
    if syntax is None:
        return Declarator(None)
    if type(syntax.memo) is Declarator:
        return syntax.memo
    kind = syntax.kind.removeprefix("abstract_")
    if not kind.endswith("_declarator") or kind == "structured_binding_declarator":
        return Declarator(syntax)
    is_wrapper = kind in ("reference_declarator", "parenthesized_declarator")
    inner = declarator_of(next(iter(syntax.kids), None) if is_wrapper else syntax.get("declarator"))
    changes: dict[str, dict[str, Any]] = {
        "reference_declarator": {"is_reference": True},
        "pointer_declarator": {"is_pointer": True},
        "array_declarator": {"lengths": (*inner.lengths, syntax.get("size"))},
        "function_declarator": {"parameters": syntax.get("parameters")},
        "init_declarator": {"value": syntax.get("value")},
    }
    syntax.memo = inner._replace(**changes.get(kind, {}))
    found: Declarator = syntax.memo
    return found


def substituted(body: str, arguments: dict[str, str]) -> str:
    """The text of a macro with its arguments in place."""

    def replaced(word: re.Match[str]) -> str:
        if word[2] not in arguments:
            return word[0]
        return '"' + arguments[word[2]].replace('"', '\\"') + '"' if word[1] else arguments[word[2]]

    text = re.sub(r'"(?:[^"\\]|\\.)*"|((?<!#)#(?!#)\s*)?(\w+)', replaced, body.replace("\\\n", " "))
    return re.sub(r"\s*##\s*", "", text)
