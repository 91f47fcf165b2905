"""Iterators, the views of a dict, and sets."""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ascmodel.evaluator.values import Thing, Unknown, settled


class ScriptIterator(Thing):
    """A generator, or what `zip` and its like give. Each item is computed when it is read, and is read once."""

    def __init__(self, source: Iterator[Any], condition: Unknown | None) -> None:
        self._source, self._made_under = source, condition
        self._taken_by: Unknown | None = None

    def read(self, condition: Unknown | None) -> Iterator[Any]:
        """`condition` decides whether this reading happens."""
        if self._taken_by:
            self._taken_by.give_up()
        if condition is not self._made_under:
            self._taken_by = condition
        return self._source

    def spoil(self, unknown: Unknown) -> None:
        self._taken_by = unknown

    def __repr__(self) -> str:
        return "iterator"


class ScriptRange(list[int]):
    """It can stand where a list can, but equals none."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ScriptRange) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        Unknown("str(range)").give_up()


class DictView(Thing):
    """What `keys`, `values` or `items` gives. It shows later changes."""

    def __init__(self, owner: dict[Any, Any], method: str) -> None:
        self.owner, self._method = owner, method

    def __iter__(self) -> Iterator[Any]:
        items: Iterable[Any] = getattr(self.owner, self._method)()
        return iter(items)

    def __len__(self) -> int:
        if type(unknown := settled(self.owner)) is Unknown:
            unknown.give_up()
        return len(self.owner)

    def __eq__(self, other: object) -> bool:
        Unknown(f"{self.shown()} ==").give_up()

    def shown(self) -> str:
        return f"dict_{self._method}"

    def __repr__(self) -> str:
        Unknown(f"str({self.shown()})").give_up()


LAZY = frozenset((ScriptIterator, DictView))


def _as_sets(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda left, right: compare(set(left), set(right) if isinstance(right, ScriptSet) else right)


class ScriptSet(tuple[Any, ...]):
    """Python's order of anything but numbers changes from run to run, so there the written one is as good."""

    __slots__ = ()

    def __new__(cls, items: Iterable[Any]) -> "ScriptSet":
        written = list(dict.fromkeys(items))
        return super().__new__(cls, set(written) if all(isinstance(each, int | float) for each in written) else written)

    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(
        _as_sets, (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)
    )

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}"
