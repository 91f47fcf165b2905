"""Giving out names that are not taken, and listing names in a message."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, islice


class FreeNames:
    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))

    def claim(self, wanted: str) -> str:
        """The first of `wanted`, `wanted_1`, `wanted_2`… that is free. From now on it is taken."""
        name = wanted
        while name in self._taken:
            name = f"{wanted}_{next(self._numbers[wanted])}"
        self._taken.add(name)
        return name


def some(values: Iterable[object], most: int = 8, separator: str = ", ") -> str:
    """The first few, and "…" if there are more."""
    shown = [str(value) for value in islice(values, most + 1)]
    return separator.join(shown[:most] + ["…"] * (len(shown) > most))
