"""Finding the other runs of a layer whose kernels are known."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence

from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.matching import Matcher, role

_TOLERANCE = 0.2
_SHIFTS_TRIED = 32


class RepeatFinder:
    """Hands out the kernels that nobody owns yet, one run of `model` at a time."""

    def __init__(self, step: ProfileStep, model: Sequence[int], taken: set[int]) -> None:
        self._step = step
        self._taken = taken
        self._wanted = set(model)
        # A template may skip kernels of its layer; they still belong to the pattern to look for.
        span = sorted(self._wanted | set(self._free(range(model[0], model[-1] + 1))))
        self._matcher = Matcher(step, span)
        self._counts_communication = all(step.communication[kernel] for kernel in span)
        self._pattern = [role(step.kinds[kernel]) for kernel in self._landmarks(span)]
        self._kernels = self._landmarks(self._free([*range(model[0]), *range(model[-1] + 1, len(step))]))
        self._roles = [role(step.kinds[kernel]) for kernel in self._kernels]
        self._exhausted_from = len(self._kernels) if self._pattern else 0

    def _free(self, kernels: Iterable[int]) -> list[int]:
        return [kernel for kernel in kernels if kernel not in self._taken]

    def _landmarks(self, kernels: list[int]) -> list[int]:
        step = self._step
        return [
            kernel
            for kernel in kernels
            if kernel not in step.primaries and (self._counts_communication or not step.communication[kernel])
        ]

    def next_after(self, kernel: int) -> list[int]:
        """The first run that starts after this kernel, or nothing. The caller adds it to `taken` if it keeps it."""
        start = self._next_window(begin := bisect_right(self._kernels, kernel))
        if start is None:
            return []
        first, last = (self._kernels[at] for at in self._widened(start, begin))
        communication = [] if self._counts_communication else self._step.communication
        while communication and first > 0 and communication[first - 1]:
            first -= 1
        while last + 1 < len(communication) and communication[last + 1]:
            last += 1
        found = self._matcher.counterparts(self._free(range(first, last + 1)))
        return self._free(self._step.with_fragments(k for k, model in found.items() if model in self._wanted))

    def lacking(self, run: Sequence[int]) -> list[int]:
        """The model's kernels that have no counterpart in this run."""
        matched = set(self._matcher.counterparts(run).values())
        return [kernel for kernel in self._matcher.model if kernel in self._wanted and kernel not in matched]

    def _next_window(self, begin: int) -> int | None:
        """Slide a window until it holds nearly the pattern's kernels, then settle on the best fit close by."""
        size, roles = len(self._pattern), self._roles
        if begin >= self._exhausted_from:
            return None
        needed, absent = Counter(self._pattern), size
        near: list[tuple[int, int]] = []
        for end in range(begin, len(roles)):
            needed[roles[end]] -= 1
            absent -= needed[roles[end]] >= 0
            if (start := end - size + 1) < begin:
                continue
            if near and start > near[0][1] + size // 2:
                break
            if absent <= size * _TOLERANCE:
                near.append((absent, start))
            needed[roles[start]] += 1
            absent += needed[roles[start]] > 0
        if not near:
            self._exhausted_from = begin
            return None
        return min(sorted(near)[:_SHIFTS_TRIED], key=lambda window: self._misfit(*window))[1]

    def _widened(self, start: int, begin: int) -> tuple[int, int]:
        """Kernels put into a repeat push its ends out of the window. Returns its first and last place."""
        pattern, roles, last = self._pattern, self._roles, start + len(self._pattern) - 1
        absent = Counter(pattern) - Counter(roles[start : last + 1])
        reach = absent.total() + 1
        while start > begin and absent[name := roles[start - 1]] and name in pattern[:reach]:
            absent[name] -= 1
            start -= 1
        while last + 1 < len(roles) and absent[name := roles[last + 1]] and name in pattern[-reach:]:
            absent[name] -= 1
            last += 1
        return start, last

    def _misfit(self, absent: int, start: int) -> float:
        """A window that is shifted along a repeating run holds the same kernels, but far from their places."""
        places: dict[str, list[int]] = {}
        for place, name in enumerate(self._pattern):
            places.setdefault(name, []).append(place)
        distance = 0
        for place, name in enumerate(self._roles[start : start + len(self._pattern)]):
            if candidates := places.get(name):
                at = bisect_left(candidates, place)
                distance += min(abs(place - other) for other in candidates[max(0, at - 1) : at + 1])
        return absent + distance / len(self._pattern)
