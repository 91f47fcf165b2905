"""Data parallelism sums gradients in buckets while the backward pass goes on. They belong to no one layer."""

import re

from ascmodel.profile.kernels.kinds import is_backward
from ascmodel.profile.kernels.step import ProfileStep

_LEAST_OVERLAPPED = 8
"""Tensor parallelism hides a sum behind a kernel or two at most."""


def overlapped_gradient_sums(step: ProfileStep) -> set[int]:
    """The sums that many kernels run beside, and the other sums of their communication group."""
    backward = {kind for kind in set(step.kinds) if is_backward(kind)}
    split = step.split_of() if backward else None
    if not split or not split.overlapped:
        return set()
    table, kinds = step.table, step.kinds
    begin = next((kernel for kernel in step.in_time_order if kinds[kernel] in backward), 0)
    sums = [k for k in table["communication"].arg_true() if k > begin and "reduce" in kinds[k].lower()]
    starts, computing = table["start"].gather(sums), table["start"].filter(~table["communication"]).sort()
    beside = computing.search_sorted(starts + table["duration"].gather(sums)) - computing.search_sorted(starts)
    names = table["name"].gather(sums)
    groups = [match[0] if (match := re.search(r"__\d+_", name)) else k for k, name in zip(sums, names, strict=True)]
    hidden = {group for group, count in zip(groups, beside, strict=True) if count >= _LEAST_OVERLAPPED}
    return {kernel for kernel, group in zip(sums, groups, strict=True) if group in hidden}
