"""Declarations: variables, functions, classes, namespaces and macros."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ascmodel.evaluator.values import check_count
from ascmodel.formats.cpp_reader.functions import CppFunctions
from ascmodel.formats.cpp_reader.names import Declarator, declarator_of, look_up, name_of, substituted
from ascmodel.formats.cpp_reader.reading import CppReading
from ascmodel.formats.cpp_reader.standard import INTEGERS
from ascmodel.formats.cpp_reader.syntax import Syntax, parse_expressions, parse_statements
from ascmodel.formats.cpp_reader.toolchain.functions import is_op
from ascmodel.formats.cpp_reader.values import INT, CppFunction, CppScope, CppSlot, CppType, CppUnknown, Overloads, load

_TEST = re.compile(r"(?:TYPED_)?TEST(?:_F|_P)?")


class CppDeclarations(CppFunctions):
    def __init__(self, reading: CppReading) -> None:
        super().__init__(reading)
        self.root = CppScope()
        self.functions: list[CppFunction] = []
        self.tests: list[CppFunction] = []
        self.abbreviations: list[tuple[str, Syntax]] = []
        """Macros, aliases and the fields of classes: what else than a function a name may stand for."""
        self._defaults: dict[tuple[str, int], list[Syntax | None]] = {}
        self._template: list[Syntax] = []
        self._statics: dict[tuple[int, str], Any] = {}

    def expand(self, macro: Syntax, arguments: Sequence[Syntax], scope: CppScope) -> Any:
        names = [each.text for each in given.kids] if (given := macro.get("parameters")) else []
        texts = dict(zip(names, (each.text for each in arguments), strict=False))
        texts["__VA_ARGS__"] = ", ".join(each.text for each in arguments[len(names) :])
        text = substituted(body.text, texts) if (body := macro.get("value")) else ""
        check_count(len(text))
        self.reading.budget.spend(20 + len(text))
        statements = [each for each in parse_statements(text, self.reading.line) if each.kids]
        if len(statements) == 1 and statements[0].kind == "expression_statement":
            return self.place(statements[0].kids[0], scope)
        if len(statements) == 1 and not text.rstrip().endswith((";", "}", ")")):  # a product looks like a declaration
            return self.place(parse_expressions(text, self.reading.line)[0], scope)
        for statement in statements:
            if self.run(statement, scope):
                raise statement.unsupported()
        return None

    def _do_declaration(self, syntax: Syntax, scope: CppScope) -> None:
        for _ in self._declare_each(syntax, scope):
            pass

    def _declare_each(self, syntax: Syntax, scope: CppScope) -> Iterator[str]:
        if (own := syntax.get("type")) and own.kind.endswith("_specifier") and own.get("body"):
            self.run(own, scope)
        if syntax.memo is None:
            syntax.memo = list(map(declarator_of, syntax.all("declarator")))
        for declarator in syntax.memo:
            if declarator.parameters and self._is_prototype(syntax, declarator, scope):
                self._note_defaults(declarator)
            elif (key := self._static_key(syntax, declarator)) in self._statics:
                scope.names[key[1]] = self._statics[key]
            else:
                kind = self.declared_type(syntax, declarator, scope)
                self.bind(declarator, kind, self._first_value(syntax, declarator, kind, scope), scope)
                if key:
                    self._statics[key] = scope.names[key[1]]
                if declarator.name:
                    yield declarator.name.text

    _do_field_declaration = _do_declaration

    def _static_key(self, syntax: Syntax, declarator: Declarator) -> Any:
        """For a variable of a function that keeps its value from call to call."""
        is_kept = self.reading.is_in_function and _is_static(syntax)
        return (syntax.position, declarator.name.text) if is_kept and declarator.name else None

    def _is_prototype(self, syntax: Syntax, declarator: Declarator, scope: CppScope) -> bool:
        """`Load load(name);` has the form of one."""
        first = re.match(r"\(\s*([\w:]+)", declarator.parameters.text if declarator.parameters else "")
        if not first or syntax.kind == "field_declaration":
            return True
        is_variable = self.reading.is_in_function or isinstance(scope.find(first[1]), CppSlot)
        return not (is_variable or is_op(self.type_of(syntax.get("type"), scope)))

    def _first_value(self, syntax: Syntax, declarator: Declarator, kind: CppType, scope: CppScope) -> Any:
        given = declarator.value or _default_of(syntax, declarator)
        if declarator.parameters:
            if declarator.parameters.memo is None:
                declarator.parameters.memo = parse_expressions(declarator.parameters.text[1:-1], syntax.line)
            arguments = declarator.parameters.memo
        elif given and given.kind == "argument_list":
            arguments = given.kids
        elif given:
            place = self.place(given, scope)
            if kind.name == "AscGraph" and type(unknown := load(place)) is CppUnknown and not self.reading.graphs:
                self.construct(kind, [declarator.name.text if declarator.name else ""]).spoil(unknown.error())
            return place
        elif scope.is_object and (kind.name.startswith("AscGraph") or is_op(kind)):
            return None  # a constructor will make it
        elif kind.name in (*INTEGERS, "bool", "float", "double") and self.reading.is_in_function:
            return self.reading.unknown(declarator.name.text if declarator.name else kind.name)
        else:
            arguments = []
        places = [self.place(each, scope) for each in arguments]
        if len(places) == 1 and (declarator.is_reference or kind.name == "auto"):
            return places[0]
        return self.construct(kind, places if kind.definition or kind.name.startswith("?") else list(map(load, places)))

    def _note_defaults(self, declarator: Declarator) -> list[Syntax | None]:
        parameters = _parameters(declarator)
        own = [each.get("default_value") for each in parameters]
        key = name_of(declarator.name).name if declarator.name else "", len(parameters)
        if any(own):
            self._defaults[key] = own
        return self._defaults.get(key, own)

    def _do_function_definition(self, syntax: Syntax, scope: CppScope) -> None:
        declarator = declarator_of(syntax["declarator"])
        if not (declarator.name and syntax.get("body")):
            return
        if self.reading.is_in_function and not scope.name:
            raise syntax.unsupported()  # an unknown macro with a block
        qualifiers, name, special_for = name_of(declarator.name)
        parameters = _parameters(declarator)
        if _TEST.fullmatch(name) and len(parameters) == 2:
            self.tests.append(CppFunction(".".join(each.text for each in parameters), scope, syntax, []))
            return
        for qualifier in filter(None, qualifiers):
            scope = self._inner_scope(scope, qualifier, scope.find(qualifier))
        own = CppFunction("::".join((*qualifiers, name)), scope, syntax, parameters, self._template)
        own.defaults, own.special_for = self._note_defaults(declarator), self.template(special_for, scope)
        key = f"{name}()" if name == scope.name and not syntax.get("type") else name
        earlier = scope.names.get(key)
        scope.names[key] = Overloads([*(earlier.functions if isinstance(earlier, Overloads) else ()), own])
        self.functions.append(own)

    def _do_template_declaration(self, syntax: Syntax, scope: CppScope) -> None:
        self._template = syntax["parameters"].kids
        try:
            for kid in syntax.of_kind("function_definition"):
                self.run(kid, scope)
        finally:
            self._template = []

    def _do_class_specifier(self, syntax: Syntax, scope: CppScope) -> None:
        name, body = syntax.get("name"), syntax.get("body")
        if not (name and body):
            return
        definition = CppScope(scope, name.text)
        scope.names[name.text] = CppType(name.text, definition=definition)
        bases = (kid for clause in syntax.of_kind("base_class_clause") for kid in clause.kids)
        kinds = (self.type_of(base, scope) for base in bases if base.kind != "access_specifier")
        definition.used = tuple(kind.definition for kind in kinds if kind.definition)
        for member in body.kids:
            declarator = declarator_of(member.get("declarator"))
            is_field = member.kind == "field_declaration" and declarator.name and not declarator.parameters
            if is_field and not _is_static(member):
                definition.members += (member,)
                self.abbreviations.append((name.text, member))
            elif member.kind not in ("access_specifier", "friend_declaration"):
                self.run_apart(member, definition)
        fields = (declarator_of(each) for member in definition.members for each in member.all("declarator"))
        references = frozenset(each.name.text for each in fields if each.is_reference and each.name)
        definition.references = references.union(*(base.references for base in definition.used))
        definition.is_followed = _is_followed(definition) and not _has_hidden_steps(name.text, body)

    _do_struct_specifier = _do_class_specifier

    def run_apart(self, syntax: Syntax, scope: CppScope) -> None:
        """A declaration whose failure concerns only what uses it."""
        raise NotImplementedError

    def _do_enum_specifier(self, syntax: Syntax, scope: CppScope) -> None:
        members, number = CppScope(scope), -1
        for member in body.of_kind("enumerator") if (body := syntax.get("body")) else ():
            number = self.value(given, members) if (given := member.get("value")) else self._operate("+", number, 1)
            members.names[member["name"].text] = self.reading.variable(number, INT._replace(is_const=True))
        if not re.match(r"enum\s+(?:class|struct)", syntax.text):
            scope.names.update(members.names)
        if name := syntax.get("name"):
            scope.names[name.text] = members

    def _do_namespace_definition(self, syntax: Syntax, scope: CppScope) -> None:
        for name in re.findall(r"\w+", given.text) if (given := syntax.get("name")) else ():
            scope = self._inner_scope(scope, name, scope.names.get(name))
        self._do_linkage_specification(syntax, scope)

    def _do_linkage_specification(self, syntax: Syntax, scope: CppScope) -> None:
        body = syntax["body"]
        for kid in body.kids if body.kind == "declaration_list" else [body]:
            self.run_apart(kid, scope)

    def _inner_scope(self, scope: CppScope, name: str, found: Any) -> CppScope:
        found = found.definition if isinstance(found, CppType) else found
        if isinstance(found, CppScope):
            return found
        inner = scope.names[name] = CppScope(scope, name)
        return inner

    def _do_using_declaration(self, syntax: Syntax, scope: CppScope) -> None:
        path = name_of(syntax.kids[-1])
        found = look_up(path, scope)
        if isinstance(found, CppScope) and "namespace" in syntax.text:
            scope.used += (found,)
        elif found is not None and "namespace" not in syntax.text:
            scope.names[path.name] = found

    def _do_alias_declaration(self, syntax: Syntax, scope: CppScope) -> None:
        scope.names[syntax["name"].text] = self.type_of(syntax["type"], scope)
        self.abbreviations.append((syntax["name"].text, syntax))

    def _do_type_definition(self, syntax: Syntax, scope: CppScope) -> None:
        if syntax["type"].get("body"):
            self.run(syntax["type"], scope)
        declarator = declarator_of(syntax["declarator"])
        if declarator.name:
            scope.names[declarator.name.text] = self.declared_type(syntax, declarator, scope)

    def _do_namespace_alias_definition(self, syntax: Syntax, scope: CppScope) -> None:
        last = syntax.kids[-1].text.rpartition("::")[2]
        scope.names[syntax["name"].text] = scope.find(last) or CppType(last)

    def _do_preproc_def(self, syntax: Syntax, scope: CppScope) -> None:
        self.root.names[syntax["name"].text] = syntax
        self.abbreviations.append((syntax["name"].text, syntax))

    _do_preproc_function_def = _do_preproc_def

    def _do_preproc_call(self, syntax: Syntax, scope: CppScope) -> None:
        if syntax["directive"].text == "#undef" and (name := syntax.get("argument")):
            self.root.names.pop(name.text.strip(), None)


def _default_of(field: Syntax, declarator: Declarator) -> Syntax | None:
    """In `int a, b = 2;` the parser does not put the value under its name."""
    defaults = field.all("default_value")
    if not (defaults and declarator.name):
        return None
    start = declarator.name.position
    following = (each for each in (*defaults, *field.all("declarator")) if each.position > start)
    nearest = min(following, key=lambda each: each.position, default=None)
    return nearest if nearest in defaults else None


def _is_static(declaration: Syntax) -> bool:
    return any(each.text == "static" for each in declaration.of_kind("storage_class_specifier"))


def _has_hidden_steps(name: str, body: Syntax) -> bool:
    """Bit fields, a conversion operator or a copy constructor of its own."""
    hidden = re.compile(rf"(?:explicit\s+)?(?:operator\s+\w|{re.escape(name)}\((?:const\s)?\s*{re.escape(name)}\s*&)")
    return any(
        any(member.of_kind("bitfield_clause")) or (hidden.match(member.text) and member.get("body"))
        for member in body.kids
    )


def _is_followed(definition: CppScope) -> bool:
    bases, is_virtual = definition.family()[1:], re.compile(r"[^{]*\b(?:virtual|override)\b").match
    can_reach_out = definition.references or any("*" in member.text for member in definition.members)
    for name, methods in definition.names.items():
        if isinstance(methods, Overloads):
            syntax = methods.functions[0].syntax
            if name == "operator=" or (name.startswith("~") and can_reach_out and syntax["body"].kids):
                return False
            hidden = [each.functions[0].syntax for base in bases if isinstance(each := base.names.get(name), Overloads)]
            if hidden and not any(
                is_virtual(each.text) or each.text.startswith("static") for each in (syntax, *hidden)
            ):
                return False
    return all(base.is_followed for base in bases)


def _parameters(declarator: Declarator) -> list[Syntax]:
    given = declarator.parameters.kids if declarator.parameters else []
    return [each for each in given if each.text != "void"]
