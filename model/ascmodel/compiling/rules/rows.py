"""The rule about rows that must fit into UB."""

from collections.abc import Iterator
from math import prod

from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.scheduler.groups import TiledGroup
from ascmodel.compiling.scheduler.memory import RowMemory
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.devices import KEPT_BACK
from ascmodel.i18n import tr
from ascmodel.symbols import ONE, Expr, product

_ALIGNMENT = 8


def row_length(plan: SchedulerPlan) -> Iterator[Obstacle]:
    samples = plan.flow.header.samples
    for group in plan.groups if plan.has_only_whole_rows else ():
        if not (sizes := _row_sizes(group)):
            continue
        length, node = product(sizes), group.flow[group.flow.reductions[0]].origin
        memory = RowMemory(group, plan.soc, widens=plan.widens)
        limit = memory.longest_row(plan.device.ub_bytes - KEPT_BACK)
        figure = tr("Rows up to about {limit} fit on {device}.", limit=_rounded(limit), device=plan.device.title)
        advice = tr("For longer rows, give each reduction a graph of its own.")
        least, sampled = (_padded(sizes, dict.fromkeys(length.symbols, 1) | dict(known)) for known in ({}, samples))
        if sampled > limit:
            shown = length.evaluate(samples) or length
            cause = tr("A row of {length} elements must stay on chip, and does not fit into UB.", length=shown)
            effect = Effect.REFUSED if least > limit else Effect.FAILS_LATER
            yield Obstacle("compile-row-length", node, effect, cause, advice, figure=figure)
        elif length.symbols:
            cause = tr(
                "A row of {length} elements must stay on chip. The kernel fails when it runs on one that does not fit.",
                length=length,
            )
            yield Obstacle("compile-row-limit", node, Effect.NONE, cause, advice, figure=figure)


def row_fits(plan: SchedulerPlan, group: TiledGroup) -> bool:
    """With every symbol at 1, which is how the scheduler decides whether to keep the group."""
    sizes = _row_sizes(group) or [ONE]
    least = _padded(sizes, dict.fromkeys(product(sizes).symbols, 1))
    return RowMemory(group, plan.soc, widens=plan.widens).bytes_for(least) <= plan.device.ub_bytes


def _row_sizes(group: TiledGroup) -> list[Expr]:
    return [group.extent(axis) for axis in group.loops if axis in group.row_axes]


def _padded(sizes: list[Expr], values: dict[str, int]) -> int:
    *outer, last = (int(size.evaluate(values) or 1) for size in sizes)
    return prod(outer) * (-(-last // _ALIGNMENT) * _ALIGNMENT if outer else last)


def _rounded(limit: int) -> str:
    """Down, to two or three digits: the figure is an estimate."""
    step = 100 if limit >= 1000 else 10
    return f"{limit // step * step:,}"
