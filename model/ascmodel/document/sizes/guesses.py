"""Scalars whose number suggests that they depend on a size, such as 1/sqrt(64). Only the user can tell."""

from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import NamedTuple

from ascmodel.analysis.kernel.count_rules import CountRule, Written
from ascmodel.analysis.kernel.counts import (
    CARRIERS,
    SCALINGS,
    Constant,
    Count,
    Factor,
    count_of,
    factors_of,
    is_scaling,
    scaled_sums,
)
from ascmodel.analysis.kernel.kernel import Kernel, NodeRef
from ascmodel.document.sizes.explaining import Closeness, Explainer
from ascmodel.document.sizes.spreading import NewSizes
from ascmodel.ir.dtypes import INTEGERS
from ascmodel.ir.header import size_of
from ascmodel.symbols import ONE, Expr
from ascmodel.traversal import reachable

_SMALL = (0.5, 1, 2)
"""Sizes of 1, 2 and 4 give these numbers, but they mostly mean themselves."""
_BOUNDS = ("Maximum", "Minimum", "ClipByValue", "Gt", "Ge", "Lt", "Le")
"""A fraction that only bounds a value, away from any Sum, is a threshold."""

Stretch = tuple[int, tuple[int, ...]]
"""A graph, and one of its axes or some neighbouring loops."""


class _Explained(NamedTuple):
    explainer: Explainer
    near: dict[Expr, CountRule]
    anywhere: dict[Expr, CountRule]
    """By count: the rules that hold near a Sum of so many elements, and those that need none."""


class Guesses:
    def __init__(self, kernel: Kernel, sizes: NewSizes) -> None:
        self._kernel, self._sizes = kernel, sizes
        self._near = cache(partial(_near, kernel))
        self._rules: dict[Written, _Explained] = {}
        self._changing: dict[Expr, list[Stretch]] = {}
        self._still: set[int | None] = set()
        for graph in kernel.bodies:
            changed = sizes.changed(graph).keys()
            for axes, count in _stretches(kernel, graph):
                if changed.isdisjoint(axes):
                    self._still.add(count.integer)
                else:
                    self._changing.setdefault(count, []).append((graph, axes))

    def guess(self, constant: Constant) -> Count | None:
        """If a formula of a changing size explains it."""
        explanation = next(self._explanations(constant), None)
        return explanation and Count(*constant[:3], *explanation, is_sure=False)

    def _explanations(self, constant: Constant) -> Iterator[tuple[tuple[Factor, ...], CountRule]]:
        user, value = constant.user, constant.written.value
        size = None if isinstance(value, Expr) else abs(value)
        is_small = size in _SMALL
        if size == 0 or (is_small and not self._may_be_a_size(constant)):
            return
        explainer, near, anywhere = self._rules_for(constant.written)
        sums = scaled_sums(self._kernel, constant)
        summed = tuple(factor for total in sums for factor in factors_of(self._kernel, total))
        if self._sizes.changes(summed) and (bold := explainer.rule(count_of(self._kernel, summed), Closeness.SCALES)):
            yield summed, bold
        for count, rule in near.items():
            yield from ((factors, rule) for total, factors in self._totals[count] if user in self._near(total))
        if self._kernel.node(user).op in _BOUNDS and (size or 1) < 1:
            return
        found = [(stretch, count) for count in anywhere for stretch in self._changing[count]]
        if found and self._is_in_gelu(constant):
            return
        for (graph, axes), count in sorted(found, key=lambda each: (each[0][0] != user.graph, len(each[0][1]))):
            is_root_of_batch = count.integer == 4 and axes[0] in self._kernel.header(graph).loops[:-1][:1]
            if not (is_small and (is_root_of_batch or len(axes) > 1)):
                yield tuple((graph, size_of(axis)) for axis in axes), anywhere[count]

    def _may_be_a_size(self, constant: Constant) -> bool:
        """As a factor, or as the 2 that a negative index is moved by. Not so the 1 of `1 + x` or the 2 of `x ** 2`."""
        is_index = constant.written.dtype in INTEGERS and self._kernel.node(constant.user).op == "Add"
        return is_scaling(self._kernel, constant) or (is_index and constant.written.value == 2)

    def _is_in_gelu(self, constant: Constant) -> bool:
        """Its 0.5 or its 1/sqrt(2)."""
        nodes = self._kernel.analyses[constant.user.graph].graph.nodes.values()
        is_usual = isinstance(value := constant.written.value, float) and round(value, 4) in (0.5, 0.7071)
        return is_usual and any(node.op in ("Erf", "Tanh") for node in nodes)

    def _rules_for(self, written: Written) -> _Explained:
        if written not in self._rules:
            explainer = Explainer(written, self._still)
            self._rules[written] = _Explained(
                explainer,
                {count: rule for count in self._totals if (rule := explainer.rule(count, Closeness.NEAR))},
                {count: rule for count in self._changing if (rule := explainer.rule(count, Closeness.FAR))},
            )
        return self._rules[written]

    @cached_property
    def _totals(self) -> dict[Expr, list[tuple[NodeRef, tuple[Factor, ...]]]]:
        """The Sums and Means whose count changes, by that count."""
        found: dict[Expr, list[tuple[NodeRef, tuple[Factor, ...]]]] = {}
        for total in self._kernel.having("Sum", "Mean"):
            if self._sizes.changes(factors := factors_of(self._kernel, total)):
                found.setdefault(count_of(self._kernel, factors), []).append((total, factors))
        return found


def _stretches(kernel: Kernel, graph: int) -> Iterator[tuple[tuple[int, ...], Expr]]:
    header = kernel.header(graph)
    yield from (((axis.id,), axis.size) for axis in header.axes)
    sizes = list(map(header.size, header.loops))
    for first, count in enumerate(sizes):
        for last in range(first + 1, len(sizes)):
            count = sizes[last] if count is ONE else count * sizes[last]
            yield header.loops[first : last + 1], count


def _near(kernel: Kernel, total: NodeRef) -> set[NodeRef]:
    """What uses a Sum's result, and what scales its input: a sum of x / n is a mean too."""

    def scaled_inputs(ref: NodeRef) -> list[NodeRef]:
        sources = filter(None, kernel.sources(ref))
        return [source for source in sources if kernel.node(source).op in (*CARRIERS, *SCALINGS)]

    return {*reachable([total], kernel.consumers), *reachable([total], scaled_inputs)}
