"""What a script can hold besides plain data, and the limits on its work.

A script never gets hold of a Python object's own attributes: all access goes through `Thing.get` or a table of methods.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.symbols import Expr

MAX_STEPS = 2_000_000
"""Beyond one for each character of the script, so that a script without loops never runs out."""
MAX_ITEMS = 100_000
MAX_INTEGER_BITS = 256
MAX_CALL_DEPTH = 40


class LimitError(InputError):
    """It ends the reading, where another error may only end one function."""


class Budget:
    def __init__(self, script_length: int) -> None:
        self.left = MAX_STEPS + script_length

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitError(
                tr("The script is still going after {limit} steps. Look for a loop that never ends.", limit=MAX_STEPS)
            )

    def weigh(self, *values: Any) -> "Unknown | None":
        """Pay for looking through values, before Python compares, hashes or prints them. Returns any unknown part."""
        pending = [(value, 0) for value in values]
        while pending:
            value, depth = pending.pop()
            if isinstance(value, Unknown):
                return value
            if isinstance(value, list | tuple | dict):
                if depth > 32:
                    raise LimitError(tr("The lists are nested too deeply."))
                self.spend(len(value))
                pending += [(item, depth + 1) for item in (value.items() if isinstance(value, dict) else value)]
            elif isinstance(value, str | Expr):
                self.spend(len(value.wire if isinstance(value, Expr) else value) // 8)
        return None


def check_count(count: int) -> None:
    if count > MAX_ITEMS:
        raise LimitError(tr("A list or a text may hold at most {limit} items.", limit=MAX_ITEMS))


def check_call_depth(depth: int) -> None:
    if depth > MAX_CALL_DEPTH:
        raise LimitError(tr("Calls are nested deeper than the limit of {limit}.", limit=MAX_CALL_DEPTH))


def check_bits(bits: int) -> None:
    if bits > MAX_INTEGER_BITS:
        raise LimitError(tr("A number may have at most {limit} bits.", limit=MAX_INTEGER_BITS))


@dataclass(frozen=True, eq=False)
class Unknown:
    """What only running the script could tell. It spreads, and is an error where it reaches the graph."""

    origin: str
    harmless: bool = False
    """It comes from the compiler, which is known to leave the script's graphs alone."""
    is_whole: bool = False
    """It fills a list or a dict of which not even the length is known."""

    def refuse(self) -> NoReturn:
        raise InputError(UnknownError(self).message)

    def give_up(self) -> NoReturn:
        """Where it cannot be returned as the result."""
        raise UnknownError(self)


class UnknownError(InputError):
    """Code that has changed nothing yet may catch it, and give the unknown as its result."""

    def __init__(self, unknown: Unknown) -> None:
        message = tr(
            "The graph depends on {origin}, which only running the script could tell, and scripts are never run. "
            "Write its value into the script.",
            origin=unknown.origin,
        )
        super().__init__(message)
        self.unknown = unknown


def or_unknown(compute: Callable[..., Any], /, *values: Any) -> Any:
    try:
        return compute(*values)
    except UnknownError as error:
        return error.unknown


SPOILT = object()
"""The key under which a dict holds its whole unknown."""


def settled(value: Any) -> Any:
    """The unknown in place of a list or a dict that it fills."""
    mark = value[0] if isinstance(value, list) and value else value.get(SPOILT) if type(value) is dict else None
    return Unknown(mark.origin, harmless=True) if type(mark) is Unknown and mark.is_whole else value


class Thing:
    """An object of the toolchain's binding, a module, or a script's own object."""

    __slots__ = ()
    is_graph_part = False

    def get(self, name: str) -> Any:
        raise self.lacks(name)

    def set(self, name: str, value: Any) -> None:
        raise self.lacks(name)

    def lacks(self, name: str) -> InputError:
        return InputError(tr("{thing} has no attribute {name}.", thing=self.shown(), name=name))

    def shown(self) -> str:
        """In messages."""
        return repr(self)

    def __repr__(self) -> str:
        return type(self).__name__


@dataclass(frozen=True, eq=False, repr=False)
class Builtin(Thing):
    """A function of ours that a script may call."""

    act: Callable[..., Any]
    is_graph_part: bool = False
    """It builds on a graph, and so checks its own arguments. The others pass an unknown argument on."""
    is_cheap: bool = False
    """It does not look into its arguments."""

    def __repr__(self) -> str:
        return "function"


@dataclass(frozen=True, eq=False, repr=False)
class Module(Thing):
    name: str
    members: Mapping[str, Any]
    others: Callable[[str], Any] | None = None

    def get(self, name: str) -> Any:
        if name in self.members:
            return self.members[name]
        return self.others(name) if self.others else Unknown(f"{self.name}.{name}")

    def __repr__(self) -> str:
        return self.name


def kind_of(value: Any) -> str:
    """For messages."""
    if isinstance(value, Thing):
        return value.shown()
    return "SizeExpr" if isinstance(value, Expr) else type(value).__name__


def expect(value: Any, kinds: Any, wanted: str) -> Any:
    """The value, if it is an instance of `kinds`. `wanted` is their name in the script's terms."""
    if isinstance(value, kinds):
        return value
    if isinstance(value, Unknown):
        value.refuse()
    given = value.text[:40] if isinstance(value, Expr) else kind_of(value)
    raise InputError(tr("{wanted} is needed here, not {given}.", wanted=wanted, given=given))
