"""The order in which the kernel runs the ops of a group."""

from collections import defaultdict
from collections.abc import Mapping
from math import inf

from ascmodel.compiling.flow import DATA, LOAD, STORE, Flow
from ascmodel.ir.dtypes import dtype_bits

_FUNCTION_NAME = "g"
"""A vector function is named after its graph."""


def run_times(flow: Flow, functions: Mapping[int, int]) -> dict[int, int]:
    """Each op runs before the first that needs it, and what reads a Data just before.

    If a value forks before a reduction, all that follows no reduction is moved to the front. `functions` gives the
    last op of the vector function that an op is part of. Those ops share one time.
    """
    sources: defaultdict[int, set[int]] = defaultdict(set)
    for key, op in flow.ops.items():
        sources[functions.get(key, key)].update(functions.get(source.node, source.node) for source in op.inputs)
    feeding = flow.before(source for key in flow.reductions for source in flow.producers(key))
    late = set(flow.after(flow.reductions) if any(len(flow.readers[key]) > 1 for key in feeding) else ())
    ends = [key for key in flow.ops if not flow.readers[key]]
    ends.sort(key=lambda key: (key in late, index if isinstance(index := flow[key].attrs.get("index"), int) else inf))
    order = _depth_first(flow, functions, sources, ends)
    places = {key: (at, 0) for at, key in enumerate(order)}
    for key in {reader for data in flow.of(DATA) for reader in flow.readers[data]}:
        needed = min((places[functions.get(reader, reader)][0] for reader in flow.readers[key]), default=0)
        if needed > places[key][0] + 1:
            places[key] = (needed, -1 - places[key][0])
    for key in order if functions else ():
        if not late.isdisjoint(sources[key]):
            late.add(key)
    times = {key: time for time, key in enumerate(sorted(order, key=lambda key: (key in late, places[key])))}
    return {key: times[functions.get(key, key)] for key in flow.ops}


def with_early_load(flow: Flow, order: list[int], queues: list[list[int]], functions: Mapping[int, int]) -> list[int]:
    """At last, one more Load is moved up behind the first: one that has a queue to itself and feeds a unary op."""

    def end_of(key: int) -> int:
        while flow.readers[key] and flow[flow.readers[key][0]].kind is not STORE:
            key = flow.readers[key][0]
        return key

    loads = [key for key in order if flow[key].kind is LOAD]
    for key in loads[1:]:
        is_unary = all(len(flow[each].inputs) == 1 and each not in functions for each in flow.readers[key])
        if is_unary and [key] in queues and end_of(key) == end_of(loads[0]):
            others = [each for each in order if each != key]
            others.insert(others.index(loads[0]) + 1, key)
            return others
    return order


def _depth_first(
    flow: Flow, functions: Mapping[int, int], sources: Mapping[int, set[int]], ends: list[int]
) -> list[int]:
    """Of the inputs of an op, the one with the narrowest dtype is made first, and then the one with the first name."""

    def rank(key: int) -> tuple[int, str]:
        return dtype_bits(flow[key].view.dtype), _FUNCTION_NAME if key in functions else flow[key].node.name

    stack, opened, order = ends[::-1], set[int](), dict[int, None]()
    while stack:
        if (key := stack[-1]) in opened:
            order[stack.pop()] = None
        else:
            opened.add(key)
            waiting = sources[key] - opened
            stack += sorted(waiting, key=rank, reverse=True) if len(waiting) > 1 else waiting
    return list(order)
