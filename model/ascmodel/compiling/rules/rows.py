"""The rule about rows that must fit into UB."""

from collections.abc import Iterator
from typing import NamedTuple

from ascmodel.compiling.flow import CONCAT
from ascmodel.compiling.rules.obstacle import Effect, Obstacle
from ascmodel.compiling.scheduler.candidates import TiledCandidate
from ascmodel.compiling.scheduler.groups import TiledGroup
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.devices import KEPT_BACK
from ascmodel.i18n import tr
from ascmodel.symbols import Expr, product


class _Row(NamedTuple):
    candidate: TiledCandidate
    length: Expr
    limit: int
    fits: bool
    """At the samples."""


def row_length(plan: SchedulerPlan) -> Iterator[Obstacle]:
    """One alternative that works is enough. Of each group, the candidate with the smallest tile counts."""
    least = [[each for group in groups for each in plan.candidates(group)[-1:]] for groups in plan.alternatives]
    least = [[each for each in candidates if each.row_axes] for candidates in least]
    if not all(least):
        return
    alternatives = [[_row_of(plan, each) for each in candidates] for candidates in least]
    rows = max(alternatives, key=lambda rows: (all(row.fits for row in rows), min(row.limit for row in rows)))
    for candidate, length, limit, fits in rows:
        flow = candidate.group.flow
        node = flow[next(iter(flow.reductions or flow.of(CONCAT) or flow.ops))].origin
        figure = tr("Rows up to about {limit} fit on {device}.", limit=_rounded(limit), device=plan.device.title)
        advice = tr("For longer rows, give each reduction a graph of its own.")
        advice = (
            tr("Join all parts in one Concat, or give each Concat a graph of its own.") if flow.has(CONCAT) else advice
        )
        if not fits:
            shown = length.evaluate(flow.header.samples) or length
            cause = tr("A row of {length} elements must stay on chip, and does not fit into UB.", length=shown)
            effect = Effect.FAILS_LATER if plan.is_kept(candidate) else Effect.REFUSED
            yield Obstacle("compile-row-length", node, effect, cause, advice, figure=figure)
        elif length.symbols:
            cause = tr(
                "A row of {length} elements must stay on chip. The kernel fails when it runs on one that does not fit.",
                length=length,
            )
            yield Obstacle("compile-row-limit", node, Effect.NONE, cause, advice, figure=figure)


def row_fits(plan: SchedulerPlan, group: TiledGroup) -> bool:
    return any(map(plan.is_kept, plan.candidates(group)[-1:]))


def _row_of(plan: SchedulerPlan, candidate: TiledCandidate) -> _Row:
    memories = plan.memories(candidate, plan.flow.header.samples)
    limit = max(each.longest_row(plan.device.ub_bytes - KEPT_BACK) for each in memories)
    length = product([candidate.group.extent(axis) for axis in candidate.row_axes])
    return _Row(candidate, length, limit, memories[0].length <= limit)


def _rounded(limit: int) -> str:
    """Down, to two or three digits: the figure is an estimate."""
    step = 100 if limit >= 1000 else 10
    return f"{limit // step * step:,}"
