"""Scalars that stand for how many elements a Sum adds up, such as the divisor of a mean."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from ascmodel.analysis.kernel.kernel import Kernel, NodeRef
from ascmodel.errors import InputError
from ascmodel.ir.dtypes import BFLOAT16, FLOAT16
from ascmodel.ops.scalars import real_value, scalar_value
from ascmodel.symbols import ONE, Expr, product

MAX_PATH = 64

_DIVISIONS = ("Div", "TrueDiv")
SCALINGS = ("Mul", *_DIVISIONS)
CARRIERS = ("Cast", "Broadcast", "Transpose")
_ROUNDING = {FLOAT16: 2**-11, BFLOAT16: 2**-8}

Factor = tuple[int, Expr]
"""A graph, and the extent in it of one summed axis, in stand-ins."""

CountRule = Callable[[Expr], Expr | float]
"""From the count to a Scalar's value. It is a float where no expression can say it, as for a root."""


class Count(NamedTuple):
    """One use of such a Scalar."""

    user: NodeRef
    port: int
    path: tuple[NodeRef, ...]
    """From the user's input up to the Scalar, which is last."""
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
    has_sums = any(node.op == "Sum" for _, node in kernel.refs())
    constants = find_constants(kernel) if has_sums else {}
    return [count for use, path in constants.items() if (count := _divisor(kernel, *use, path))]


def find_constants(kernel: Kernel) -> dict[tuple[NodeRef, int], tuple[NodeRef, ...]]:
    """Each input that a Scalar feeds, with the path up to it."""
    graphs = {ref.graph for ref, node in kernel.refs() if node.op == "Scalar"}
    return {
        (ref, port): path
        for ref, node in kernel.refs()
        if ref.graph in graphs and node.op not in (*CARRIERS, "Reciprocal")
        for port in range(len(node.inputs))
        if (path := _path_to_scalar(kernel, kernel.source(ref, port)))
    }


def _path_to_scalar(kernel: Kernel, ref: NodeRef | None) -> tuple[NodeRef, ...]:
    path: list[NodeRef] = []
    while ref and len(path) < MAX_PATH:
        path.append(ref)
        if kernel.node(ref).op == "Scalar":
            return tuple(path)
        ref = kernel.source(ref) if kernel.node(ref).op in (*CARRIERS, "Reciprocal") else None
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


def _divisor(kernel: Kernel, user: NodeRef, port: int, path: tuple[NodeRef, ...]) -> Count | None:
    op = kernel.node(user).op
    if not (op == "Mul" or (op in _DIVISIONS and port == 1)):
        return None
    sums = list(_sums_behind(kernel, kernel.source(user, 1 - port)))
    factors = tuple(factor for total in sums for factor in factors_of(kernel, total))[:8]
    flips = (op == "Mul") + sum(kernel.node(ref).op == "Reciprocal" for ref in path)
    power, scalar = (-1) ** flips, path[-1]
    for length in range(len(factors), 0, -1) or range(len(sums[:1])):
        fits = [
            (error, less, sign, chosen)
            for chosen in combinations(factors, length)
            for less in (0, 1)
            for sign in (1, -1)
            if (error := misfit(kernel, scalar, chosen, dividing(less, power, sign))) is not None
        ]
        if fits:
            error, less, sign, chosen = min(fits, key=lambda fit: (fit[0] > 1e-7, fit[1]))
            # Half of a sum of three is more often a half than an unbiased mean.
            is_small = less and count_of(kernel, chosen).integer in (2, 3)
            is_sure = error < 5e-3 and not is_small and len({fit[3] for fit in fits}) == 1
            counted = tuple(sums) if chosen == factors else ()
            makes_mean = len(counted) == 1 and (less, sign) == (0, 1)
            return Count(user, port, path, chosen, dividing(less, power, sign), is_sure, counted, makes_mean)
    return None


def dividing(less: int, power: int, sign: int) -> CountRule:
    return lambda count: (count - less) ** power * sign


def count_of(kernel: Kernel, factors: tuple[Factor, ...]) -> Expr:
    return product(kernel.header(graph).resolve(extent) for graph, extent in factors)


def misfit(kernel: Kernel, scalar: NodeRef, factors: tuple[Factor, ...], rule: CountRule) -> float | None:
    """How far, relatively, the Scalar is from what the rule gives. None if rounding cannot explain that."""
    written, count = kernel.node(scalar).attrs.get("value"), count_of(kernel, factors)
    try:
        exact = rule(count)
        if isinstance(written, Expr):
            return 0.0 if kernel.header(scalar.graph).resolve(written) is exact else None
    except InputError:  # one less than a count of 1 divides by zero
        return None
    value, wanted = scalar_value(written), real_value(exact, {}) if isinstance(exact, Expr) else exact
    if value is None or wanted is None or value == wanted:
        return 0.0 if value is not None and value == wanted else None
    error = abs(value - wanted) / abs(wanted or 1)
    _, digits, exponent = Decimal(repr(value)).as_tuple()
    is_cut_short = len(digits) > 1 and isinstance(exponent, int) and abs(value - wanted) < 10.0**exponent
    is_rounded = is_cut_short or error <= _ROUNDING.get(kernel.view(scalar).dtype, 2**-23)
    return error if is_rounded and wanted % 1 else None
