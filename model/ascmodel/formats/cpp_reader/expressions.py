"""Expressions. Each gives a place: a slot where it can be assigned to, and else a value."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.values import LimitError
from ascmodel.formats.cpp_reader import syntax as literals
from ascmodel.formats.cpp_reader.construction import Constructor
from ascmodel.formats.cpp_reader.names import LibraryFunction, declarator_of, look_up, name_of, primitive
from ascmodel.formats.cpp_reader.numbers import gives_real, has_only_ints, is_plain_arithmetic, literal_number
from ascmodel.formats.cpp_reader.reading import AnyElement, blurred, parts_in
from ascmodel.formats.cpp_reader.standard import BYTES, element, is_true, negated, operate, printed
from ascmodel.formats.cpp_reader.syntax import Syntax
from ascmodel.formats.cpp_reader.toolchain.ops import CppInput, CppOutput, DtypeSlot, Tensors
from ascmodel.formats.cpp_reader.unknown_calls import call_unknown
from ascmodel.formats.cpp_reader.values import (
    AUTO,
    LINKED,
    POINTER,
    Braces,
    Char,
    CppFunction,
    CppScope,
    CppSlot,
    CppStruct,
    CppType,
    CppUnknown,
    Cursor,
    Mapped,
    Native,
    Overloads,
    Pointer,
    Single,
    Tie,
    Unsigned,
    Unsigned32,
    Vector,
    as_slot,
    load,
    pointed_at,
)
from ascmodel.i18n import tr

_NAMES = ("identifier", "qualified_identifier", "template_function", "type_identifier", "template_type")
_WORDS = {"and": "&&", "or": "||", "not": "!"}
_NUMBER_TYPES = {
    int: "int64_t",
    Unsigned32: "uint32_t",
    Single: "float",
    float: "double",
    bool: "bool",
    Char: "char",
    Unsigned: "uint64_t",
}
_ARRAY_LENGTH = re.compile(r"sizeof\((\w+)\)\s*/\s*sizeof\((?:\1\[0\]|\*\1)\)")
_CONSTANTS = {"true": True, "false": False, "null": None, "nullptr": None}


class CppExpressions(Constructor):
    def call(self, syntax: Syntax, scope: CppScope, receiver: Any) -> Any:
        """`receiver` is the object before the dot, if the call has one."""
        raise NotImplementedError

    def expand(self, macro: Syntax, arguments: Sequence[Syntax], scope: CppScope) -> Any:
        raise NotImplementedError

    def value(self, syntax: Syntax, scope: CppScope) -> Any:
        return load(self.place(syntax, scope))

    def place(self, syntax: Syntax, scope: CppScope) -> Any:
        kind = syntax.kind
        if kind in _NAMES:
            return self._name(syntax, scope)
        if kind in _CONSTANTS:
            return _CONSTANTS[kind]
        evaluate: Callable[[Syntax, CppScope], Any] | None = getattr(self, f"_on_{kind}", None)
        if evaluate is None:
            raise syntax.unsupported()
        return evaluate(syntax, scope)

    def type_of(self, syntax: Syntax | None, scope: CppScope) -> CppType:
        if syntax is None or syntax.kind == "placeholder_type_specifier":
            return AUTO
        if syntax.kind == "decltype":
            slot = scope.find(syntax.kids[0].text) if syntax.kids else None
            number = _NUMBER_TYPES.get(type(load(slot)))
            return AUTO if not number else CppType(number) if as_slot(slot).type is AUTO else as_slot(slot).type
        if syntax.kind == "type_descriptor":
            return (
                POINTER if declarator_of(syntax.get("declarator")).is_pointer else self.type_of(syntax["type"], scope)
            )
        if syntax.kind in ("primitive_type", "sized_type_specifier"):
            return primitive(syntax.text)
        if syntax.kind.endswith("_specifier"):
            return self.type_of(syntax.get("name"), scope)
        path = name_of(syntax)
        found = look_up(path, scope)
        if not isinstance(found, CppType):
            return CppType(f"?{path}")
        if found.name == "tuple" and any(each.text.endswith("&") for each in path.template):
            raise TypeError
        if found.name == "vector" and path.name in ("list", "deque"):
            return found._replace(arguments=(*self.template(path.template, scope), LINKED))
        return found._replace(arguments=self.template(path.template, scope)) if path.template else found

    def template(self, arguments: list[Syntax], scope: CppScope) -> tuple[Any, ...]:
        def argument(syntax: Syntax) -> Any:
            if syntax.kind != "type_descriptor":
                return self.value(syntax, scope)
            # The grammar takes the name of a constant for a type.
            found = look_up(name_of(syntax["type"]), scope)
            return load(found) if isinstance(found, CppSlot | int) else self.type_of(syntax, scope)

        return tuple(map(argument, arguments))

    def member(self, place: Any, name: str) -> Any:
        place = pointed_at(place)
        value = load(place)
        if type(value) is Cursor:
            return self.member(element(value.slot, value.position), name)
        if type(value) is CppStruct:
            return as_slot(place).inner(value, name, value.type_of(name))
        if isinstance(value, Native):
            return value.owner.closed or value.field(name)
        if type(value) is CppUnknown:
            return value
        if type(value) is CppScope:
            return found if (found := value.find(name)) is not None else self.reading.unknown(name)
        if isinstance(value, list) and name in ("first", "second"):
            return element(as_slot(place), int(name == "second"))
        if value is None:
            raise InputError(tr("{name} is taken from a null pointer, so the code would crash here.", name=name))
        raise TypeError

    def assign(self, place: Any, given: Any) -> Any:
        value = load(given)
        if isinstance(place, CppSlot):
            self._store(place, given, value)
        elif isinstance(place, CppInput):
            place.assign(value)
        elif type(place) is Tie:
            for position, slot in enumerate(place):
                self.assign(slot, value if type(value) is CppUnknown else value[position])
        elif type(place) is CppUnknown:
            place.change(place.owner)
            for part in parts_in(value):
                if isinstance(part, CppOutput):  # into an op that we do not know
                    place.change(part.owner)
            call_unknown(self.reading, "=", [value], is_method=True, is_bare=False)
        else:
            raise TypeError
        return place

    def _store(self, slot: CppSlot, given: Any, value: Any) -> None:
        if type(slot) is DtypeSlot and type(given) is DtypeSlot:
            slot.output.alias_dtype(given.output)
            return
        old = slot.holder[slot.key]
        if slot.owner and type(old) is Pointer:
            self.reading.mistake(
                tr("This assigns a pointer, so no {name} is copied. Write * on both sides.", name=slot.key)
            )
        kind = old.type if slot.type is AUTO and isinstance(old, Vector | Mapped) else slot.type
        kind = CppType(old.kind) if type(old) is CppStruct else kind
        if kind.name == "auto" and not slot.owner:
            kind = CppType(_NUMBER_TYPES[type(old)]) if type(old) in _NUMBER_TYPES else kind
        if type(value) is Braces and len(value) == 1 and kind is AUTO and not isinstance(old, list):
            value = value[0]
        self.reading.store(slot, self.convert(value, kind))

    def _name(self, syntax: Syntax, scope: CppScope) -> Any:
        path = name_of(syntax)
        found = look_up(path, scope)
        if found is None:
            return self.reading.unknown(str(path))
        if type(found) is Syntax and found.kind == "preproc_def":
            return self.expand(found, (), scope)
        if path.template:
            arguments = self.template(path.template, scope)
            if isinstance(found, CppType):
                return found._replace(arguments=arguments)
            if isinstance(found, Overloads | LibraryFunction):
                return found._replace(template=arguments)
        return found

    def _on_call_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        """A chain of calls may be thousands long, so it is not followed by recursion."""
        chain = [syntax]
        while (function := chain[-1]["function"]).kind == "field_expression":
            if function["argument"].kind != "call_expression":
                break
            chain.append(function["argument"])
        place = self.place(function["argument"], scope) if function.kind == "field_expression" else None
        for link in reversed(chain):
            place = self.call(link, scope, place)
        return place

    def _on_field_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        return self.member(self.place(syntax["argument"], scope), syntax["field"].text)

    def _on_subscript_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        place, key = self.place(syntax["argument"], scope), self.value(syntax["indices"].kids[0], scope)
        items = load(place)
        if type(items) is CppUnknown:
            return items
        if type(key) is CppUnknown:
            return CppUnknown(key.origin, line=key.line, owner=AnyElement(self.reading, as_slot(place), key))
        if type(items) is Cursor:
            return element(items.slot, items.position + key * items.step)
        if isinstance(items, str):
            return Char(items.encode()[key])
        if isinstance(items, Mapped):
            return self.entry(as_slot(place), key)
        return element(as_slot(items.items if isinstance(items, Tensors) else place), key)

    def _on_assignment_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        given = self.place(syntax["right"], scope)
        place, sign = self.place(syntax["left"], scope), syntax["operator"].text[:-1]
        if sign and isinstance(load(place), str) and isinstance(load(given), int):
            given = Char(load(given))
        return self.assign(place, self._operate(sign, load(place), load(given)) if sign else given)

    def _on_update_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        place, sign = self.place(syntax["argument"], scope), syntax["operator"].text
        old = load(place)
        self.assign(place, self._operate(sign[0], old, True))
        return place if syntax.text.startswith(sign) else old

    def _on_binary_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        chain = [syntax]
        if syntax["left"].kind == "sizeof_expression" and (counted := _ARRAY_LENGTH.fullmatch(syntax.text)):
            slot = scope.find(counted[1])
            if type(slot) is CppSlot and slot.type.name == "array" and isinstance(items := load(slot), list):
                return Unsigned(len(items))
        while chain[-1]["left"].kind == "binary_expression":
            chain.append(chain[-1]["left"])
        place = self.place(chain[-1]["left"], scope)
        for link in reversed(chain):
            self.reading.budget.spend(1)
            sign, left = _sign_of(link), load(place)
            if sign in ("&&", "||"):
                place = self._logical(left, link["right"], scope, decides=sign == "||")
            elif sign == "<<" and isinstance(place, CppSlot) and place.type.name == "stringstream":
                right = self.value(link["right"], scope)
                self.assign(place, right if type(right) is CppUnknown else self._operate("+", left, printed(right)))
            elif sign == ">>" and type(left) is CppUnknown and re.search(r"stream|\bcin\b", left.origin):
                self.assign(self.place(link["right"], scope), left)
            else:
                right = self.value(link["right"], scope)
                if type(left) is Unsigned32 and type(right) is int and link["right"].text.isdecimal() and right < 2**31:
                    right = Unsigned32(right)  # here it is known to have 32 bits
                place = self._operate(sign, left, right)
                if type(place) is int and not -(2**31) <= place < 2**31 and has_only_ints(link):
                    raise TypeError  # it overflows
        return place

    def _logical(self, left: Any, right: Syntax, scope: CppScope, *, decides: bool) -> Any:
        if type(left) is CppUnknown:
            with self.reading.depending_on(left):
                other = self.value(right, scope)
            return decides if type(other) is not CppUnknown and is_true(other) == decides else left
        if is_true(left) == decides:
            return decides
        other = self.value(right, scope)
        return other if type(other) is CppUnknown else is_true(other)

    def _operate(self, sign: str, left: Any, right: Any) -> Any:
        if isinstance(left, list | dict | str):
            self.reading.budget.spend(len(left) // 16)
        unknown = self.reading.budget.weigh(left, right) if isinstance(left, list) else None
        for side in (left, right, unknown):
            if type(side) is CppUnknown:
                return CppUnknown(side.origin, line=side.line)
        return operate(sign, left, right)

    def _on_unary_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        sign, value = _sign_of(syntax), self.value(syntax["argument"], scope)
        if type(value) is CppUnknown:
            return value
        if sign == "+":
            return operate("+", value, False) if isinstance(value, int) else value
        return not is_true(value) if sign == "!" else negated(sign, value)

    def _on_pointer_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        place = self.place(syntax["argument"], scope)
        value = load(place)
        if syntax["operator"].text == "&":
            return Pointer(place) if isinstance(place, CppSlot) else place
        if value is None:
            return self.member(place, "*")
        return value.slot if type(value) is Pointer else element(*value[:2]) if type(value) is Cursor else value

    def _on_conditional_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        condition = self.value(syntax["condition"], scope)
        if type(condition) is not CppUnknown:
            taken, other = (syntax[side] for side in ("consequence", "alternative")[:: 1 if is_true(condition) else -1])
            place = self.place(taken, scope)
            return self._beside(place, other, scope) if isinstance(load(place), int | float) else place
        with self.reading.depending_on(condition):
            return blurred(condition, *(self.value(syntax[side], scope) for side in ("consequence", "alternative")))

    def _beside(self, place: Any, other: Syntax, scope: CppScope) -> Any:
        """The number that `?:` gives has the type that it shares with the branch that is not taken."""
        value, beside = load(place), 0.0 if gives_real(other) else None
        if is_plain_arithmetic(other):
            try:
                beside = self.value(other, scope)
            except (TypeError, ValueError, ArithmeticError) as error:
                if isinstance(error, LimitError):
                    raise
        if not isinstance(beside, int | float) or type(beside) is type(value):
            return place
        return operate("+", value, type(beside)(0))

    def _on_parenthesized_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        return self.place(syntax.kids[0], scope)

    def _on_comma_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        self.place(syntax["left"], scope)
        return self.place(syntax["right"], scope)

    def _on_initializer_list(self, syntax: Syntax, scope: CppScope) -> Braces:
        self.reading.budget.spend(len(syntax.kids) // 2)
        made, places = Braces(), []
        for kid in syntax.kids:
            places.append(self.place(kid.get("value") or kid if kid.kind == "initializer_pair" else kid, scope))
            made.append(load(places[-1]))
        made.places = places
        if syntax.kids and syntax.kids[0].kind == "initializer_pair":
            made.names = tuple(kid["designator"].text.lstrip(".") for kid in syntax.kids)
        return made

    def _on_compound_literal_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        values = self._on_initializer_list(syntax["value"], scope)
        return self.construct(self.type_of(syntax["type"], scope), values) if syntax["type"].text else values

    def _on_cast_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        return self.convert(self.value(syntax["value"], scope), self.type_of(syntax["type"], scope))

    def _on_new_expression(self, syntax: Syntax, scope: CppScope) -> Pointer:
        values = [self.value(kid, scope) for given in syntax.all("arguments") for kid in given.kids]
        kind = self.type_of(syntax["type"], scope)
        return Pointer(self.reading.variable(self.construct(kind, values), kind))

    def _on_lambda_expression(self, syntax: Syntax, scope: CppScope) -> Overloads:
        captured, captures = CppScope(scope), syntax["captures"].text.strip("[] ")
        named = [part.strip() for part in captures.split(",")]
        for kid in syntax["captures"].of_kind("lambda_capture_initializer"):
            captured.names[kid["left"].text] = self.reading.variable(
                self.convert(self.value(kid["right"], scope), AUTO), AUTO
            )
        for name in literals.words(syntax["body"]) if "=" in named else named:
            if f"&{name}" not in named and type(slot := scope.find(name)) is CppSlot:
                captured.names[name] = self.reading.variable(self.convert(load(slot), AUTO), slot.type)
        given = declarator_of(syntax.get("declarator")).parameters
        parameters = given.kids if given else []
        defaults = [each.get("default_value") for each in parameters]
        return Overloads([CppFunction("", captured, syntax, parameters, defaults=defaults)])

    def _on_this(self, syntax: Syntax, scope: CppScope) -> Any:
        return next((each for each in scope.outwards() if each.is_object), None) or self.reading.unknown("this")

    def _on_primitive_type(self, syntax: Syntax, scope: CppScope) -> CppType:
        return primitive(syntax.text)

    def _on_number_literal(self, syntax: Syntax, scope: CppScope) -> Any:
        if syntax.memo is None:
            syntax.memo = literal_number(syntax.text)
        return syntax.memo

    def _on_string_literal(self, syntax: Syntax, scope: CppScope) -> str:
        if "\0" in (text := literals.string(syntax.text)):
            raise TypeError  # most uses of it end there, but not all
        return text

    def _on_raw_string_literal(self, syntax: Syntax, scope: CppScope) -> str:
        return "".join(kid.text for kid in syntax.of_kind("raw_string_content"))

    def _on_char_literal(self, syntax: Syntax, scope: CppScope) -> Char:
        return Char(ord(literals.string(syntax.text)))

    def _on_concatenated_string(self, syntax: Syntax, scope: CppScope) -> Any:
        text = ""
        for kid in syntax.kids:
            text = self._operate("+", text, self.value(kid, scope))
        return text

    def _on_user_defined_literal(self, syntax: Syntax, scope: CppScope) -> Any:
        return self.place(syntax.kids[0], scope) if syntax.text.endswith('"s') else self.reading.unknown(syntax.brief)

    def _on_sizeof_expression(self, syntax: Syntax, scope: CppScope) -> Any:
        name = syntax.text.removeprefix("sizeof").strip("( )").removeprefix("std::")
        return Unsigned(BYTES[name]) if name in BYTES else self.reading.unknown(syntax.brief)

    _on_delete_expression = _on_sizeof_expression


def _sign_of(operation: Syntax) -> str:
    return _WORDS.get(operation["operator"].text, operation["operator"].text)
