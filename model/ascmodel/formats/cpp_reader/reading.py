"""The state of the evaluation of one file, and what becomes of a graph that unknown code has a hand in."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ascmodel.errors import InputError
from ascmodel.evaluator.reading import Reading
from ascmodel.findings import Finding, Place, Severity
from ascmodel.formats.cpp_reader.values import CppSlot, CppUnknown, Native
from ascmodel.i18n import tr


class Condition(NamedTuple):
    """An unknown that decides whether the present code runs. What that code changes becomes unknown too."""

    unknown: CppUnknown
    born: int
    """What was born since exists only if the code runs, and so may be changed freely."""


@dataclass
class CppReading(Reading):
    graphs: list[Any] = field(default_factory=list)
    """Those of the test or function that is being evaluated."""
    callers: list[str] = field(default_factory=list)
    """That test, then the text of each call on the way here."""
    condition: Condition | None = None
    clock: int = 0
    mistakes: dict[int, Finding] = field(default_factory=dict)
    loops: list[int] = field(default_factory=list)
    """The axes of the LOOP blocks around the present statement."""

    @property
    def is_in_function(self) -> bool:
        return len(self.callers) > 1

    def unknown(self, origin: str, owner: Any = None) -> CppUnknown:
        return CppUnknown(origin, line=self.line, owner=owner)

    def condition_over(self, born: int) -> CppUnknown | None:
        """The unknown that decides whether the present code changes a thing of this age."""
        return self.condition.unknown if self.condition and born < self.condition.born else None

    @contextmanager
    def depending_on(self, unknown: CppUnknown) -> Iterator[None]:
        """A condition that the block leaves behind, as after a `return` that may have been taken, stays."""
        outer = self.condition
        self.clock += 1
        own = self.condition = Condition(unknown, self.clock)
        yield
        if self.condition is own:
            self.condition = outer

    def variable(self, value: Any, kind: Any) -> CppSlot:
        return CppSlot([value], 0, kind, self.clock)

    def store(self, slot: CppSlot, value: Any) -> None:
        if self.may_change(slot, value):
            slot.holder[slot.key] = value

    def may_change(self, slot: CppSlot, value: Any = None) -> bool:
        if slot.owner is not None:
            return slot.owner.may_change()
        if unknown := self.condition_over(slot.born):
            slot.holder[slot.key] = blurred(unknown, value, slot.holder[slot.key])
        return not unknown

    def mistake(self, sentence: str) -> None:
        """A statement that the toolchain silently takes otherwise than it reads."""
        if not any(graph.closed for graph in self.graphs):  # or it may only follow from what we left out
            self.mistakes[self.line] = Finding("cpp-no-effect", Severity.WARNING, sentence, Place(line=self.line))

    def skip_engine_attr(self, name: object) -> bool:
        sentence = tr(
            "{name} is an attribute of the graph engine, which an Asc graph does not hold.",
            name=getattr(name, "origin", name),
        )
        self.notice("cpp-skipped", Severity.INFO, sentence)
        return True

    def spoil_all(self, error: InputError) -> None:
        for graph in self.graphs:
            graph.spoil(error)


class AnyElement:
    """The owner of an element whose position is unknown: a change to it leaves the whole container unknown."""

    graph = closed = None

    def __init__(self, reading: CppReading, slot: CppSlot, key: CppUnknown) -> None:
        self.reading, self.slot, self.key, self.born = reading, slot, key, slot.born

    def may_change(self) -> bool:
        return True

    def spoil(self, error: InputError) -> None:
        for part in parts_in(self.slot):
            part.owner.spoil(error)
        self.reading.store(self.slot, self.key)


def parts_in(value: Any, depth: int = 0) -> Iterator[Any]:
    """The objects of the toolchain in a value, and the unknowns that may be such."""
    if isinstance(value, Native) or (type(value) is CppUnknown and value.owner):
        yield value
    elif isinstance(value, CppSlot):
        yield from parts_in(value.holder[value.key], depth + 1)
    elif depth < 8 and isinstance(items := getattr(value, "names", None) or value, list | tuple | dict):
        for item in items.values() if isinstance(items, dict) else items:
            yield from parts_in(item, depth + 1)


def blurred(unknown: CppUnknown, *values: Any) -> CppUnknown:
    """An unknown that may be any of the values. A change through it is a change to their graph."""
    part = next(parts_in(values), None)
    return CppUnknown(unknown.origin, line=unknown.line, owner=part.owner) if part else unknown


def only_asks(method: str) -> bool:
    """Going by the toolchain's habits of naming."""
    return _ASKING.match(method) is not None


_ASKING = re.compile(
    r"Get|Find|Is[A-Z]|Has[A-Z]|Check|Size|Str|DownCastTo|Serialize|Dump|Debug|ToString|Print|Write"
    r"|(?:inputs|outputs|size|empty|c?r?begin|c?r?end|at|get|front|back|find|count|length|c_str|str|substr|data)$"
)
