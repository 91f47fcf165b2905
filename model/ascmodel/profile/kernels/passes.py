"""Where one pass through the model ends and the next begins, in a capture that names no steps.

A pass is a stack of layers. Passes are parted by sampling or by an embedding, and training steps by the optimiser.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection

import polars as pl

from ascmodel.profile.columns import distinct_texts
from ascmodel.profile.kernels.kinds import MIXTURE, family, is_backward
from ascmodel.profile.kernels.step import with_kinds

_LAYER_MARKS = (("attention", 2), ("norm", 4), ("softmax", 2))
"""Kernels that count layers, the best first, and how many of them the smallest model has."""


def pass_starts(rows: pl.DataFrame) -> list[int]:
    """The start time of each pass but the first. Empty unless two passes hold equally many layers."""
    if rows["start"].has_nulls() or rows["duration"].has_nulls():
        return []
    columns = ["op", "type", "start", "duration", *{"inputs"}.intersection(rows.columns)]
    kernels = with_kinds(rows.select(columns)).drop("op", "type").filter(~rows["communication"]).rechunk()
    if not kernels["start"].is_sorted():
        kernels = kernels.sort("start", maintain_order=True)
    kinds = distinct_texts(kernels["kind"])

    def places(families: Collection[str]) -> list[int]:
        return kernels["kind"].is_in([kind for kind in kinds if family(kind) in families]).arg_true().to_list()

    marks, least = next(((found, least) for name, least in _LAYER_MARKS if (found := places([name]))), ([], 0))
    if not marks:
        return []
    experts = places(MIXTURE)
    for name in ("optimizer",) if any(map(is_backward, kinds)) else ("sampling", "embedding"):
        dividers = places([name])
        if name == "embedding" and dividers and "inputs" in kernels:
            tables = kernels["inputs"].gather(dividers).cast(pl.String).str.extract(r"([\d,]+)")
            dividers = pl.Series(dividers).filter(tables.eq_missing(tables.head(1))).to_list()
        if gaps := _gaps_between_stacks(marks, least, dividers, experts):
            return [kernels["start"][_cut(kernels, marks[0], gap, name)] for gap in gaps]
    return []


def _gaps_between_stacks(marks: list[int], least: int, dividers: list[int], experts: list[int]) -> list[range]:
    """The kernels between the last layer mark of a pass and the first of the next."""
    last_dividers = {bisect_left(marks, divider): divider for divider in dividers}
    # A router may also gather or take an argmax, but then its experts follow.
    firsts = [
        mark
        for mark, divider in last_dividers.items()
        if 0 < mark < len(marks) and bisect_left(experts, divider) == bisect_left(experts, marks[mark])
    ]
    sizes = [end - first for first, end in zip([0, *firsts], [*firsts, len(marks)], strict=True)]
    usual = max((size for size, count in Counter(sizes).items() if count > 1), default=0)
    if usual < least or max(sizes) > 2 * usual:
        return []
    # A short stack, such as a prediction layer, belongs to the pass before it. The last may be cut off.
    return [
        range(marks[first - 1] + 1, marks[first])
        for first, size in zip(firsts, sizes[1:], strict=True)
        if 2 * size > usual or (first + size == len(marks) and sizes.count(size) == 1)
    ]


def _cut(kernels: pl.DataFrame, lead: int, gap: range, divider: str) -> int:
    """As far before the layers as the capture itself begins, or else where the device waited longest."""
    kinds = kernels["kind"].slice(gap.start, len(gap)).to_list()
    families = list(map(family, kinds))
    last = max(at for at, name in enumerate(families) if name == divider)
    earliest = 0 if divider == "embedding" else last + 1
    if earliest <= len(kinds) - lead and kinds[len(kinds) - lead :] == kernels["kind"].head(lead).to_list():
        return gap.stop - lead
    if divider == "embedding":
        earliest = max((at + 1 for at in range(last) if families[at] == "matmul"), default=0)
    openings = (at for at in range(earliest, len(kinds)) if families[at] in ("embedding", "norm", "matmul"))
    latest = next(openings, len(kinds))
    times = kernels.slice(gap.start + earliest - 1, latest - earliest + 2)
    waits = (times["start"] - (times["start"] + times["duration"]).shift()).slice(1)
    return gap.start + earliest + (waits.arg_max() or 0)
