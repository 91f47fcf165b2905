"""Data parallelism sums gradients in buckets while the backward pass goes on. They belong to no one layer."""

import polars as pl

from ascmodel.profile.kernels.kinds import is_backward
from ascmodel.profile.kernels.step import ProfileStep

_LEAST_OVERLAPPED = 8
"""Tensor parallelism hides a sum behind a kernel or two at most."""


def overlapped_gradient_sums(step: ProfileStep) -> set[int]:
    """The sums that many kernels run beside, and the later ones of their communication group."""
    backward = [kind for kind in set(step.kinds) if is_backward(kind)]
    if not backward or step.splits is None:
        return set()
    rows = step.table.select("name", "kind", "start", "duration", "communication").with_row_index()
    begin = rows.filter(pl.col("kind").is_in(backward))["start"].min()
    computing = rows.filter(~pl.col("communication"))["start"].sort()
    sums = rows.filter("communication", pl.col("kind").str.contains("(?i)reduce"), pl.col("start") > begin)
    beside = computing.search_sorted(sums["start"] + sums["duration"]) - computing.search_sorted(sums["start"])
    groups, is_hidden = sums["name"].str.extract(r"__(\d+)_"), beside >= _LEAST_OVERLAPPED
    return set(sums["index"].filter(is_hidden | groups.is_in(groups.filter(is_hidden).implode()).fill_null(False)))
