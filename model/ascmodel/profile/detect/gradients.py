"""Data parallelism sums gradients in buckets while the backward pass goes on. They belong to no one layer."""

import re

from ascmodel.profile.columns import passing
from ascmodel.profile.kernels.kinds import is_backward
from ascmodel.profile.kernels.step import ProfileStep

_LEAST_OVERLAPPED = 8
"""Tensor parallelism hides a sum behind a kernel or two at most."""


def overlapped_gradient_sums(step: ProfileStep) -> set[int]:
    """The sums that many kernels run beside, and the other sums of their communication group."""
    table, order = step.table, step.in_time_order
    if (
        not any(map(is_backward, step.kinds.values))
        or step.splits is None
        or not round(step.splits["overlapped"].sum())
    ):
        return set()
    begin = next(iter(order.filter(passing(table["kind"], is_backward)[order]).head(1)), 0)
    sums = (table["communication"] & passing(table["kind"], lambda kind: "reduce" in kind.lower())).arg_true()
    sums = sums.filter(sums > begin)
    starts, computing = table["start"][sums], table["start"].filter(~table["communication"]).sort()
    beside = computing.search_sorted(starts + table["duration"][sums]) - computing.search_sorted(starts)
    names = table["name"][sums]
    groups = [match[0] if (match := re.search(r"__\d+_", name)) else k for k, name in zip(sums, names, strict=True)]
    hidden = {group for group, count in zip(groups, beside, strict=True) if count >= _LEAST_OVERLAPPED}
    return {kernel for kernel, group in zip(sums, groups, strict=True) if group in hidden}
