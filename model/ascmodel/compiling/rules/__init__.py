"""The ways in which a sound graph fails to compile. docs/compiling.md lists them."""

from collections.abc import Callable, Iterator

from ascmodel.compiling.flow import BROADCAST, CONCAT, GATHER, MATMUL, REDUCE, SOFTMAX, SPLIT, TRANSPOSE, OpKind
from ascmodel.compiling.rules import (
    joining,
    kernels,
    loners,
    reductions,
    rows,
    single_ops,
    small_inputs,
    tiling,
    transposes,
)
from ascmodel.compiling.rules.obstacle import Obstacle
from ascmodel.compiling.scheduler.plan import SchedulerPlan
from ascmodel.findings import Severity

_Check = Callable[[SchedulerPlan], Iterator[Obstacle]]

_OF_ONE_OP: tuple[_Check, ...] = (
    small_inputs.scalar_input,
    small_inputs.single_input,
    small_inputs.clipped_single,
    small_inputs.two_scalars,
    small_inputs.missing_broadcast,
    single_ops.missing_kernel,
    single_ops.gather_attribute,
    single_ops.negative_gather_axis,
    single_ops.scalar_argument_first,
    single_ops.narrow_buffer,
    single_ops.idle_input,
    single_ops.unsafe_name,
    loners.operand_order,
)
_REDUCING = (REDUCE, SOFTMAX)
_OF_THE_GRAPH: tuple[tuple[tuple[OpKind, ...], _Check], ...] = (
    ((SPLIT,), single_ops.missing_split),
    ((SPLIT,), joining.split_source),
    ((SPLIT,), joining.unused_piece),
    ((SPLIT,), joining.split_in_a_mix),
    ((MATMUL,), loners.matmul_between_graphs),
    ((MATMUL,), loners.before_matmul),
    ((MATMUL,), loners.after_matmul),
    ((GATHER,), loners.second_gather),
    ((GATHER,), loners.transposed_gather),
    (_REDUCING, reductions.softmax_axis),
    ((CONCAT,), joining.reduction_of_concat),
    ((CONCAT,), joining.several_concats),
    ((CONCAT,), joining.concat_beside_rows),
    ((CONCAT,), joining.concat_of_reduced),
    ((TRANSPOSE,), transposes.lost_transpose),
    ((CONCAT,), joining.transpose_of_concat),
    ((REDUCE,), reductions.total_reduction_axes),
    ((REDUCE,), kernels.buffer_off_the_loops),
    ((GATHER,), loners.gather_leaves_no_tile),
    ((GATHER,), loners.gather_address),
    ((GATHER,), loners.gather_among_groups),
    ((TRANSPOSE,), transposes.idle_transpose),
    ((TRANSPOSE,), transposes.symbolic_tail),
    ((TRANSPOSE,), transposes.missing_order),
    ((TRANSPOSE,), transposes.branch_before_transpose),
    (_REDUCING, reductions.mixed_reductions),
    (_REDUCING, reductions.workspace_after_reduction),
    (_REDUCING, tiling.no_outer_loop),
    (_REDUCING, tiling.row_order),
    (_REDUCING, tiling.split_row),
    ((REDUCE,), tiling.cut_softmax),
    ((REDUCE,), tiling.mean_division),
    ((REDUCE,), tiling.unit_tile),
    ((REDUCE,), reductions.store_of_second_phase),
    ((SPLIT,), joining.split_loop),
    ((CONCAT,), joining.concat_of_one_row),
    ((BROADCAST,), single_ops.striped_broadcast),
    ((*_REDUCING, CONCAT), rows.row_length),
)
"""Each with the kinds of op that it is about. A rule may take it that the graph passes those before it."""


def obstacles_of(plan: SchedulerPlan) -> list[Obstacle]:
    """What is wrong with single ops, and the first thing that is wrong with the graph's structure."""
    found = [each for rule in _OF_ONE_OP for each in rule(plan)]
    for structural in (list(rule(plan)) for kinds, rule in _OF_THE_GRAPH if plan.flow.has(*kinds)):
        found += structural
        if any(each.severity is Severity.ERROR for each in structural):
            break
    return list({(each.code, each.node, each.port): each for each in found}.values())
