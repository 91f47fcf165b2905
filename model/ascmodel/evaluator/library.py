"""The closed part of Python that a script may use: operators, built-in functions and methods, all paid for in steps."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import islice
from string import Formatter
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.iterables import LAZY, DictView, ScriptIterator, ScriptRange
from ascmodel.evaluator.objects import Object
from ascmodel.evaluator.sizes import as_size
from ascmodel.evaluator.values import (
    MAX_ITEMS,
    Budget,
    Builtin,
    Module,
    Unknown,
    check_bits,
    check_count,
    expect,
    or_unknown,
    settled,
)
from ascmodel.i18n import tr
from ascmodel.symbols import Expr, maximum, minimum

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.MatMult: operator.matmul,
    ast.USub: operator.neg,
    ast.UAdd: lambda value: +value if type(value) is bool else value,
    ast.Invert: operator.invert,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda item, whole: item in whole,
    ast.NotIn: lambda item, whole: item not in whole,
}

SEQUENCES = (list, tuple, str)
_WIDE_FIELD = re.compile(r"%(?:\([^)]{0,99}\))?[-+ #.\d]{0,99}?(?:\*|\d{3})")
_NAMESPACE = Object("namespace", is_record=True)
_PLAIN_METHODS: dict[type, str] = {
    str: "lower upper capitalize title strip lstrip rstrip split rsplit startswith endswith removeprefix removesuffix",
    list: "index count copy reverse insert remove",
    tuple: "index count",
    ScriptRange: "index count",
    dict: "copy update",
}


class Library(Formatter):
    def __init__(self, budget: Budget, call: Callable[..., Any], condition: Callable[[], Unknown | None]) -> None:
        """`call(function, *arguments)` calls what the script passed. `condition` gives that of the present branch."""
        self.budget, self._call, self._condition = budget, call, condition
        plain: dict[str, Callable[..., Any]] = {
            "abs": abs,
            "dict": dict,
            "divmod": divmod,
            "float": float,
            "int": lambda value=0: _checked(int(value)),
            "max": partial(self._extreme, max, maximum),
            "min": partial(self._extreme, min, minimum),
            "range": self._range,
            "repr": repr,
            "round": lambda value, digits=None: round(value, digits and max(digits, -99)),
            "sorted": lambda items, key=None, reverse=False: sorted(items, key=self._key(key), reverse=bool(reverse)),
            "str": lambda value="": str(value),
            "sum": lambda items, start=0: reduce(partial(self.binary, ast.Add), items, start),
        }
        cheap: dict[str, Callable[..., Any]] = {
            "all": lambda items: all(map(_truth, self.each(items))),
            "any": lambda items: any(map(_truth, self.each(items))),
            "bool": lambda value=False: _truth(value),
            "enumerate": lambda items, start=0: self.iterator(enumerate(self.each(items), start)),
            "iter": lambda items: items if type(items) is ScriptIterator else self.iterator(self.each(items)),
            "len": len,
            "list": lambda items=(): self.items(items),
            "map": lambda function, *lists: self.iterator(call(function, *row) for row in self._zip(*lists)),
            "next": self._next,
            "reversed": lambda items: self.iterator(reversed(items if type(items) is list else self.items(items))),
            "tuple": lambda items=(): tuple(self.items(items)),
            "zip": lambda *lists, strict=False: self.iterator(self._zip(*lists, strict=strict)),
        }
        self.names: dict[str, Any] = {name: Builtin(act) for name, act in plain.items()}
        self.names |= {name: Builtin(act, is_cheap=True) for name, act in cheap.items()}
        self.names |= {"__name__": "__main__", "print": Unknown("print", harmless=True)}
        self.modules = self._modules()

    def iterator(self, source: Iterator[Any]) -> ScriptIterator:
        return ScriptIterator(source, self._condition())

    def each(self, value: Any) -> Iterator[Any]:
        """The items one at a time, as the value holds them when their turn comes."""
        if type(value) is ScriptIterator:
            return self._paid(value.read(self._condition()))
        if type(unknown := settled(value.owner if type(value) is DictView else value)) is Unknown:
            unknown.give_up()
        return self._paid(iter(value if type(value) in (list, dict, DictView) else self.items(value)))

    def _paid(self, source: Iterator[Any]) -> Iterator[Any]:
        try:
            for item in source:
                self.budget.spend(1)
                yield item.give_up() if type(item) is Unknown and item.is_whole else settled(item)
        except RecursionError:
            raise
        except RuntimeError as error:  # a dict has changed its size
            raise ValueError(error) from None

    def listed(self, value: Any) -> Any:
        """For a function that takes any iterable, but is written for lists."""
        return or_unknown(self.items, value) if type(value) in LAZY else value

    def items(self, value: Any) -> list[Any]:
        if type(value) in LAZY:
            found = list(islice(self.each(value), MAX_ITEMS + 1))
            check_count(len(found))
            return found
        self.budget.spend(len(expect(value, (*SEQUENCES, dict), "list")))
        return list(value)

    def binary(self, op: type, left: Any, right: Any) -> Any:
        if type(left) is Unknown or type(right) is Unknown:
            return left if type(left) is Unknown else right
        if isinstance(left, str) and op is ast.Mod:
            return or_unknown(self._interpolate, left, right)
        if isinstance(left, Expr) or isinstance(right, Expr):
            result = OPERATORS[op](as_size(left), as_size(right))
            self.budget.spend(len(result.wire) // 4)
            return result
        if isinstance(left, int) and isinstance(right, int):
            if op is ast.Pow or op is ast.LShift:
                check_bits(right * (left.bit_length() - 1) if op is ast.Pow else right)
        elif op is ast.Mult:
            for items, times in ((left, right), (right, left)):
                if isinstance(items, SEQUENCES) and isinstance(times, int):
                    check_count(len(items) * times)
        result = OPERATORS[op](left, right)
        if isinstance(result, (*SEQUENCES, dict)):
            self.budget.spend(len(result) // 8)
        return _checked(result)

    def compare(self, op: type, left: Any, right: Any) -> Any:
        if op in (ast.In, ast.NotIn) and type(right) in LAZY:
            tests = (item is left or _truth(self.compare(ast.Eq, item, left)) for item in self.each(right))
            return or_unknown(lambda: any(tests) == (op is ast.In))
        if op in (ast.Is, ast.IsNot):
            unknown = next((side for side in (left, right) if type(side) is Unknown), None)
        else:
            unknown = self.budget.weigh(left, None if op in (ast.In, ast.NotIn) and type(right) is dict else right)
        left, right = (
            side.constant if isinstance(side, Expr) and side.constant is not None else side for side in (left, right)
        )
        return unknown or or_unknown(OPERATORS[op], left, right)

    def method(self, owner: Any, name: str) -> Any:
        """A method of a list, a text or a dict; None if there is no such one."""
        if name in _PLAIN_METHODS.get(type(owner), "").split():
            self.budget.weigh(owner)
            return Builtin(lambda *arguments: getattr(owner, name)(*arguments))
        match owner, name:
            case list(), "pop":
                self.budget.spend(len(owner) // 512)
                return Builtin(owner.pop)
            case (list(), "append" | "clear") | (dict(), "clear"):
                return Builtin(getattr(owner, name), is_cheap=True)
            case list(), "extend":
                return Builtin(lambda more: owner.extend(self.items(more)), is_cheap=True)
            case dict(), "get" | "pop" | "setdefault":
                return Builtin(getattr(owner, name))
            case dict(), "keys" | "values" | "items":
                return Builtin(partial(DictView, owner, name))
            case str(), "format":
                return Builtin(lambda *values, **named: or_unknown(partial(self._format, owner, values, named)))
            case str(), "join":
                return Builtin(lambda parts: self._grown(len(owner) * len(parts), owner.join, parts))
            case str(), "replace":
                return Builtin(lambda old, new: self._grown(owner.count(old) * len(new), owner.replace, old, new))
        return None

    def _format(self, template: str, values: Sequence[Any], named: Mapping[str, Any]) -> Any:
        return _checked(self.vformat(template, values, named))

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, str]:
        """Unlike Python's, it follows no attribute."""
        value = args[int(field_name)] if field_name.isdecimal() else kwargs[field_name]
        self.budget.weigh(value)
        return value, field_name

    def format_field(self, value: Any, format_spec: str) -> str:
        if re.search(r"\d{3}", format_spec):
            raise _too_wide()
        self.budget.spend(16)
        return format(value, format_spec)

    def _interpolate(self, template: str, values: Any) -> Any:
        if _WIDE_FIELD.search(template):
            raise _too_wide()
        repeats = template.count("%") if isinstance(values, dict) else 1
        return self.budget.weigh(template, *[values] * repeats) or _checked(template % values)

    def _grown(self, growth: int, act: Callable[..., str], *arguments: Any) -> Any:
        check_count(growth)
        text = act(*arguments)
        self.budget.weigh(text)
        return _checked(text)

    def _range(self, *bounds: int) -> list[int]:
        numbers = range(*bounds)
        self.budget.spend(len(numbers[: 2**31]) // 8)
        check_count(len(numbers))
        return ScriptRange(numbers)

    def _zip(self, *lists: Any, strict: bool = False) -> Iterator[tuple[Any, ...]]:
        return zip(*map(self.each, lists), strict=strict)

    def _next(self, items: Any, *default: Any) -> Any:
        for item in self.each(expect(items, ScriptIterator, "iterator")):
            return item
        if not default:
            raise ValueError("StopIteration")
        return default[0]

    def _key(self, function: Any) -> Callable[[Any], Any]:
        def key(item: Any) -> Any:
            value = item if function is None else self._call(function, item)
            if unknown := self.budget.weigh(value):
                unknown.refuse()
            return value

        return key

    def _extreme(self, plain: Callable[..., Any], symbolic: Callable[..., Expr], *values: Any, key: Any = None) -> Any:
        items = self.items(values[0] if len(values) == 1 else values)
        if key is None and any(isinstance(item, Expr) for item in items):
            return symbolic(*map(as_size, items))
        return plain(items, key=self._key(key))

    def _modules(self) -> dict[str, Module]:
        def fold(function: Any, items: Any, *start: Any) -> Any:
            return reduce(partial(self._call, function), self.items(items), *start)

        def multiply(items: Any, start: Any = 1) -> Any:
            return reduce(partial(self.binary, ast.Mult), items, start)

        numeric = {name: Builtin(getattr(math, name)) for name in ("ceil", "floor", "sqrt", "log", "log2", "exp")}
        arithmetic = {"add": ast.Add, "sub": ast.Sub, "mul": ast.Mult, "floordiv": ast.FloorDiv}
        members: dict[str, dict[str, Any]] = {
            "math": numeric | {"prod": Builtin(multiply), "pi": math.pi, "e": math.e, "inf": math.inf},
            "functools": {"reduce": Builtin(fold, is_cheap=True)},
            "types": {
                "SimpleNamespace": Builtin(lambda **names: Object("namespace", names, _NAMESPACE), is_cheap=True)
            },
            "operator": {name: Builtin(partial(self.binary, op)) for name, op in arithmetic.items()},
        }
        return {name: Module(name, names) for name, names in members.items()}


def _truth(value: Any) -> bool:
    return bool(value.give_up() if type(value) is Unknown else value)


def _checked(value: Any) -> Any:
    if isinstance(value, int):
        check_bits(value.bit_length())
    elif isinstance(value, SEQUENCES):
        check_count(len(value))
    return value


def _too_wide() -> InputError:
    return InputError(tr("A formatted field may be at most 99 characters wide."))
