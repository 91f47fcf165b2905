"""Scalars whose number suggests that they depend on a size, such as 1/sqrt(64). Only the user can tell."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import combinations

from ascmodel.analysis.kernel.counts import (
    CARRIERS,
    SCALINGS,
    Count,
    CountRule,
    Factor,
    count_of,
    dividing,
    factors_of,
    find_constants,
    misfit,
)
from ascmodel.analysis.kernel.kernel import Kernel, NodeRef
from ascmodel.document.sizes.spreading import NewSizes
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.header import size_of
from ascmodel.ops.scalars import real_value, scalar_value
from ascmodel.symbols import Expr
from ascmodel.symbols.expr import number
from ascmodel.traversal import reachable

MOST_ERROR = 1e-3

_THEMSELVES = (0, 0.5, 1, 2)
"""Small counts give these numbers, which mostly mean themselves."""
_BOUNDS = ("Maximum", "Minimum", "ClipByValue", "Gt", "Ge", "Lt", "Le")
"""A fraction that only bounds a value, away from any Sum, is a threshold."""


def guess_counts(kernel: Kernel, sizes: NewSizes, known: Iterable[Count]) -> list[Count]:
    """Of the constants that are not `known`, those that a formula of a changing size explains."""
    taken = {(count.user, count.port) for count in known}
    constants = {use: path for use, path in find_constants(kernel).items() if use not in taken}
    if not constants:
        return []

    def changes(factors: tuple[Factor, ...]) -> bool:
        return any(sizes.resolve(g, extent) is not kernel.header(g).resolve(extent) for g, extent in factors)

    totals = {ref: factors_of(kernel, ref) for ref, node in kernel.refs() if node.op in ("Sum", "Mean")}
    totals = {ref: factors for ref, factors in totals.items() if changes(factors)}
    counts = {ref: count_of(kernel, factors) for ref, factors in totals.items()}
    stretches = {graph: list(_runs(kernel, graph)) for graph in {user.graph for user, _ in constants} | sizes.graphs}
    runs = {graph: _by_count(kernel, filter(changes, each)) for graph, each in stretches.items()}
    still = {
        count_of(kernel, factors).integer for each in stretches.values() for factors in each if not changes(factors)
    }
    anywhere = {count: factors for each in runs.values() for count, factors in each.items()}
    near = cache(partial(_near, kernel))
    rules: dict[object, CountRule | None] = {}

    def rule_of(scalar: NodeRef, count: Expr, factors: tuple[Factor, ...], is_near: bool) -> CountRule | None:
        key = kernel.node(scalar).attrs.get("value"), kernel.view(scalar).dtype, count, is_near
        if key not in rules:
            rules[key] = _rule(kernel, scalar, factors, is_near, still)
        return rules[key]

    def explanations(user: NodeRef, scalar: NodeRef) -> Iterator[tuple[tuple[Factor, ...], CountRule]]:
        for total, factors in totals.items():
            if (rule := rule_of(scalar, counts[total], factors, True)) and user in near(total):
                yield factors, rule
        if kernel.node(user).op in _BOUNDS and abs(scalar_value(kernel.node(scalar).attrs.get("value")) or 1) < 1:
            return
        for count, factors in (*runs[user.graph].items(), *anywhere.items()):
            if rule := rule_of(scalar, count, factors, False):
                yield factors, rule

    found = ((use, path, next(explanations(use[0], path[-1]), None)) for use, path in constants.items())
    return [Count(*use, path, *explanation, is_sure=False) for use, path, explanation in found if explanation]


def _runs(kernel: Kernel, graph: int) -> Iterator[tuple[Factor, ...]]:
    """Each axis alone, and each stretch of neighbouring loops."""
    header = kernel.header(graph)
    stretches = (header.loops[i:j] for i, j in combinations(range(len(header.loops) + 1), 2) if j > i + 1)
    for axes in (*zip(header.by_id), *stretches):
        yield tuple((graph, size_of(axis)) for axis in axes)


def _by_count(kernel: Kernel, runs: Iterable[tuple[Factor, ...]]) -> Mapping[Expr, tuple[Factor, ...]]:
    found: dict[Expr, tuple[Factor, ...]] = {}
    for factors in runs:
        found.setdefault(count_of(kernel, factors), factors)
    return found


def _near(kernel: Kernel, total: NodeRef) -> set[NodeRef]:
    """What uses a Sum's result, and what scales its input: a sum of x / n is a mean too."""

    def scaled_inputs(ref: NodeRef) -> list[NodeRef]:
        sources = filter(None, (kernel.source(ref, port) for port in range(len(kernel.node(ref).inputs))))
        return [source for source in sources if kernel.node(source).op in (*CARRIERS, *SCALINGS)]

    return {*reachable([total], kernel.consumers), *reachable([total], scaled_inputs)}


def _rule(
    kernel: Kernel, scalar: NodeRef, factors: tuple[Factor, ...], is_near: bool, still: Set[int | None]
) -> CountRule | None:
    """`still` are the counts that do not change. A number that is plainly one of those is no multiple of another."""
    value, count = scalar_value(kernel.node(scalar).attrs.get("value")), count_of(kernel, factors)
    size = abs(value or 0)
    if value is not None and (size in _THEMSELVES or not 1e-30 < size < 1e30):
        return None
    rules = [rule for rule, gives in _plain_rules(count, is_near) if value is None or _is_close(size, gives)]
    if size and not any(round(size**power * times, 3) in still for power in (1, -1) for times in (1, 2, 0.5)):
        rules += _multiples(size, count.integer or 0, is_near)
    signed = (partial(_negated, rule) if value and value < 0 else rule for rule in rules)
    return next((rule for rule in signed if misfit(kernel, scalar, factors, rule) is not None), None)


@lru_cache(maxsize=1024)
def _plain_rules(count: Expr, is_near: bool) -> list[tuple[CountRule, float | None]]:
    """Each with what it gives."""
    rules: list[CountRule] = [dividing(0, power, 1) for power in (1, -1)]
    rules += (partial(_real, function) for function in (math.sqrt, lambda n: n**-0.5, math.log))
    if is_near:
        rules += (dividing(1, 1, 1), dividing(1, -1, 1), lambda n: n / (n - 1), lambda n: (n - 1) / n)
    found = []
    for rule in rules:
        with suppress(InputError):
            value = rule(count)
            found.append((rule, real_value(value, {}) if isinstance(value, Expr) else value))
    return found


def _multiples(value: float, count: int, is_near: bool) -> Iterator[CountRule]:
    """Such as 2/n or 1e-5 * n. They are not tried on numbers that people type, such as 0.1 or 1/6."""
    is_fraction = value % 1 and any(abs(value * k - round(value * k)) < 1e-4 < round(value * k) for k in (6, 8))
    if count > 4 and value != _one_digit(value) and (is_near or not is_fraction):
        for power in (2, -2, 1, -1):
            factor = _one_digit(value / count**power) if abs(power) == 1 else 1
            if _is_close(value, factor * count**power):
                yield partial(_scaled, number(Fraction(repr(factor))), power)


def _is_close(value: float, wanted: float | None) -> bool:
    return wanted is not None and math.isclose(value, wanted, rel_tol=MOST_ERROR)


def _one_digit(value: float) -> float:
    return float(f"{value:.0e}")


def _scaled(factor: Expr, power: int, count: Expr) -> Expr:
    return factor * count**power


def _negated(rule: CountRule, count: Expr) -> Expr | float:
    return -rule(count)


def _real(function: Callable[[int], float], count: Expr) -> float:
    if not count.integer or not 0 < count.integer < 2**64:
        raise InputError(tr("Only a number has a root or a logarithm."))
    return function(count.integer)
