"""Scalars that stand for how many elements a Sum adds up, such as the divisor of a mean."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ascmodel.analysis.kernel.count_rules import DIVISORS, CountRule, Written
from ascmodel.analysis.kernel.kernel import Kernel, NodeRef
from ascmodel.errors import InputError
from ascmodel.ops.scalars import scalar_value
from ascmodel.symbols import ONE, Expr, product

MAX_PATH = 64

_DIVISIONS = ("Div", "TrueDiv")
SCALINGS = ("Mul", *_DIVISIONS)
CARRIERS = ("Cast", "Broadcast", "Transpose")
_PASSING = (*CARRIERS, "Reciprocal")
_SIGNED = {
    power: [(less, rule) for less in (0, 1) for rule in (DIVISORS[less, power], DIVISORS[less, power].negated())]
    for power in (1, -1)
}

Factor = tuple[int, Expr]
"""A graph, and the extent in it of one summed axis, in stand-ins."""


class Constant(NamedTuple):
    """One input that a Scalar feeds."""

    user: NodeRef
    port: int
    path: tuple[NodeRef, ...]
    """From that input up to the Scalar, which is last."""
    written: Written


class Count(NamedTuple):
    """A `Constant` that stands for a count."""

    user: NodeRef
    port: int
    path: tuple[NodeRef, ...]
    factors: tuple[Factor, ...]
    rule: CountRule
    is_sure: bool
    """Otherwise only its number suggests it."""
    sums: tuple[NodeRef, ...] = ()
    """The Sums whose elements it counts in full."""
    makes_mean: bool = False

    @property
    def scalar(self) -> NodeRef:
        return self.path[-1]


def find_counts(kernel: Kernel) -> list[Count]:
    """The constants that divide a Sum by its count."""
    constants = find_constants(kernel) if kernel.having("Sum") else ()
    return [count for constant in constants if (count := as_divisor(kernel, constant))]


def find_constants(kernel: Kernel) -> list[Constant]:
    """Those whose Scalar has a value."""
    found = []
    for scalar in kernel.having("Scalar"):
        analysis, stated = kernel.analyses[scalar.graph], kernel.node(scalar).attrs.get("value")
        try:
            value = analysis.graph.header.resolve(stated) if isinstance(stated, Expr) else scalar_value(stated)
        except InputError:
            value = None
        if value is None:
            continue
        written, paths = Written(value, kernel.view(scalar).dtype), list[tuple[NodeRef, ...]]([(scalar,)])
        for path in paths:
            for user in kernel.consumers(path[0]):
                node = kernel.node(user)
                ports = [port for port, source in enumerate(node.inputs) if source and source.node == path[0].node]
                if user.node in analysis.wiring.cycle_of:
                    continue
                if node.op not in _PASSING:
                    found += [Constant(user, port, path, written) for port in ports]
                elif 0 in ports and len(path) < MAX_PATH:
                    paths.append((user, *path))
    return sorted(found, key=lambda constant: constant[:2])


def is_scaling(kernel: Kernel, constant: Constant) -> bool:
    op = kernel.node(constant.user).op
    return op == "Mul" or (op in _DIVISIONS and constant.port == 1)


def scaled_sums(kernel: Kernel, constant: Constant) -> list[NodeRef]:
    """The Sums whose result it multiplies or divides."""
    scaled = kernel.source(constant.user, 1 - constant.port) if is_scaling(kernel, constant) else None
    return list(_sums_behind(kernel, scaled))


def _path_to_scalar(kernel: Kernel, ref: NodeRef | None) -> tuple[NodeRef, ...]:
    path: list[NodeRef] = []
    while ref and len(path) < MAX_PATH:
        path.append(ref)
        if kernel.node(ref).op == "Scalar":
            return tuple(path)
        ref = kernel.source(ref) if kernel.node(ref).op in _PASSING else None
    return ()


def _sums_behind(kernel: Kernel, ref: NodeRef | None) -> Iterator[NodeRef]:
    """The Sums that a value is the result of, however it was moved, converted or scaled since."""
    for _ in range(MAX_PATH):
        if ref is None:
            return
        op, buffer = kernel.node(ref).op, kernel.buffer_at.get(ref)
        if op == "Sum":
            yield ref
        if op == "Load":
            ref = buffer.stores[0] if buffer and buffer.stores else None
        elif op in SCALINGS:
            first, second = kernel.source(ref, 0), kernel.source(ref, 1)
            is_swapped = op == "Mul" and _path_to_scalar(kernel, first)
            ref = second if is_swapped else first if _path_to_scalar(kernel, second) else None
        else:
            ref = kernel.source(ref) if op in (*CARRIERS, "Sum", "Store", "Neg") else None


def factors_of(kernel: Kernel, total: NodeRef) -> tuple[Factor, ...]:
    context, source = kernel.analyses[total.graph].context(total.node), kernel.source(total)
    wire = kernel.node(total).inputs[0] if source and context.tensor(0) else None
    extents = kernel.general_view(source, wire.port).extents if source and wire else {}
    return tuple((total.graph, extents[a]) for a in context.family.chosen(context) if extents.get(a, ONE) is not ONE)


def as_divisor(kernel: Kernel, constant: Constant) -> Count | None:
    user, port, path, written = constant
    if not (sums := scaled_sums(kernel, constant)):
        return None
    factors = tuple(factor for total in sums for factor in factors_of(kernel, total))[:8]
    power = (-1) ** ((kernel.node(user).op == "Mul") + sum(kernel.node(ref).op == "Reciprocal" for ref in path))
    for length in range(len(factors), 0, -1) or (0,):
        counts = {chosen: count_of(kernel, chosen) for chosen in combinations(factors, length)}
        fits = [
            (error, less, rule, chosen)
            for chosen, count in counts.items()
            for less, rule in _SIGNED[power]
            if (error := written.misfit(rule, count)) is not None
        ]
        if fits:
            error, less, rule, chosen = min(fits, key=lambda fit: (fit[0] > 1e-7, fit[1]))
            # Half of a sum of three is more often a half than an unbiased mean.
            is_small = less and counts[chosen].integer in (2, 3)
            is_sure = error < 5e-3 and not is_small and len({fit[3] for fit in fits}) == 1
            counted = tuple(sums) if chosen == factors else ()
            makes_mean = len(counted) == 1 and rule is DIVISORS[0, power]
            return Count(user, port, path, chosen, rule, is_sure, counted, makes_mean)
    return None


def count_of(kernel: Kernel, factors: tuple[Factor, ...]) -> Expr:
    return product([kernel.header(graph).resolve(extent) for graph, extent in factors])
