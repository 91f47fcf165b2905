"""Which kernel of one layer is which kernel of another. Streams run in any order, so position does not tell."""

from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

import polars as pl

from ascmodel.profile.columns import integers, keys_of
from ascmodel.profile.kernels.kinds import family
from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.kernels.step import ProfileStep

_LONGEST_ALIGNED = 600
_INTERCHANGEABLE = ("norm", "matmul", "attention")


def role(kind: str) -> str:
    """The first layer's RmsNorm does the job of the later layers' AddRmsNorm."""
    return name if (name := family(kind)) in _INTERCHANGEABLE else kind


class _Unpaired:
    def __init__(self, step: ProfileStep, kernels: Sequence[int]) -> None:
        self.kinds = step.kinds.of(kernels)
        places = integers(kernels)
        self.signatures: tuple[int, ...] = tuple(step.signatures[places].to_list())
        self.streams: tuple[str | None, ...] = tuple(step.table["stream"][places].to_list())
        self.open: dict[int, None] = {}
        contents: dict[str | None, list[str]] = {}
        for stream, kind in zip(self.streams, self.kinds, strict=True):
            contents.setdefault(stream, []).append(kind)
        self.lanes = {stream: hash(tuple(kinds)) for stream, kinds in contents.items()}

    def reset(self) -> None:
        self.open = dict.fromkeys(range(len(self.kinds)))

    def grouped(self, key: "_Key") -> dict[Hashable, list[int]]:
        groups: dict[Hashable, list[int]] = {}
        for position in self.open:
            groups.setdefault(key(self, position), []).append(position)
        return groups


_Key = Callable[[_Unpaired, int], Hashable]
_STRICT_TO_LOOSE: tuple[_Key, ...] = (
    # A stream is known by what runs on it, since its number may change from layer to layer.
    lambda side, at: (side.signatures[at], side.lanes[side.streams[at]]),
    lambda side, at: (side.signatures[at], side.streams[at]),
    lambda side, at: side.signatures[at],
    lambda side, at: (side.kinds[at], side.streams[at]),
    lambda side, at: side.kinds[at],
)


def pair_positions(
    step: ProfileStep, kernels: Sequence[int], other_step: ProfileStep, others: Sequence[int]
) -> dict[int, int]:
    """For each position in `kernels` that has one, the position of its counterpart in `others`."""
    return _paired(_Unpaired(step, kernels), _Unpaired(other_step, others))


def _paired(left: _Unpaired, right: _Unpaired) -> dict[int, int]:
    left.reset()
    right.reset()
    if (left.signatures, left.streams) == (right.signatures, right.streams):
        return {position: position for position in left.open}
    pairs: dict[int, int] = {}

    def pair(position: int, other: int) -> None:
        if position in left.open and other in right.open:
            pairs[position] = other
            del left.open[position], right.open[other]

    def pair_groups(key: _Key, only_if_as_many: bool) -> None:
        candidates = right.grouped(key) if left.open else {}
        for value, positions in left.grouped(key).items():
            found = candidates.get(value, [])
            if len(found) == len(positions) or not only_if_as_many:
                for position, other in zip(positions, found, strict=False):
                    pair(position, other)

    def align(tokens: Sequence[Hashable], other_tokens: Sequence[Hashable]) -> None:
        if left.open and right.open and max(len(left.kinds), len(right.kinds)) <= _LONGEST_ALIGNED:
            for block in SequenceMatcher(None, tokens, other_tokens, autojunk=False).get_matching_blocks():
                for offset in range(block.size):
                    pair(block.a + offset, block.b + offset)

    # Where one side has more of a kernel, its neighbours tell which is the extra one.
    for key in _STRICT_TO_LOOSE[:3]:
        pair_groups(key, only_if_as_many=True)
    align(left.signatures, right.signatures)
    for key in _STRICT_TO_LOOSE[3:]:
        pair_groups(key, only_if_as_many=True)
    align([role(kind) for kind in left.kinds], [role(kind) for kind in right.kinds])
    pair_groups(_STRICT_TO_LOOSE[-1], only_if_as_many=False)
    pair_groups(lambda side, at: role(side.kinds[at]), only_if_as_many=True)
    return pairs


class Matcher:
    """Matches runs of a layer against its representative. Runs that look alike are worked out once."""

    def __init__(self, step: ProfileStep, model: Sequence[int]) -> None:
        self._step = step
        self.model = self._counted(model)
        self._side = _Unpaired(step, self.model)
        self._known: dict[Hashable, list[int | None]] = {}

    def _counted(self, kernels: Sequence[int]) -> Sequence[int]:
        primaries = self._step.primaries
        return [kernel for kernel in kernels if kernel not in primaries] if primaries else kernels

    def of_all(self, runs: Runs, itself: int) -> pl.Series:
        """For each kernel of the runs, the representative's. That is run number `itself`."""
        step, kernels = self._step, runs.kernels
        table, numbers = step.looks
        shapes, kinds = table["kind", "inputs", "outputs"].hash_rows(), table["kind"].hash()
        # Shapes that the representative lacks pair with nothing, whatever they are.
        shapes = shapes.zip_with(shapes.is_in(shapes[numbers[integers(self.model)]].implode()), kinds)
        columns = [shapes[numbers[kernels]], keys_of(step.table["stream"][kernels])]
        if step.primaries:
            first = kernels[runs.bounds[runs.numbers]]
            columns += [kernels - first, step.table["duplicate_of"][kernels] - first]
        looks = runs.looks(*columns).scatter(itself, 1)
        examples = ((number, runs[number]) for number in looks.arg_unique())
        return runs.spread(
            looks, (run if at == itself else map(self.counterparts(run).get, run) for at, run in examples)
        )

    def counterparts(self, run: Sequence[int]) -> dict[int, int | None]:
        """For each kernel of the run, the representative's. A fragment goes with its collective."""
        step, kernels = self._step, self._counted(run)
        side = _Unpaired(step, kernels)
        if (look := (side.signatures, side.streams)) not in self._known:
            pairs = _paired(side, self._side)
            self._known[look] = [self.model[pairs[at]] if at in pairs else None for at in range(len(kernels))]
        found = dict(zip(kernels, self._known[look], strict=True))
        if len(kernels) < len(run):
            found |= {kernel: found.get(step.primaries[kernel]) for kernel in run if kernel in step.primaries}
        return found
