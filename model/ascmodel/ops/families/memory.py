"""Load and Store: the only ops whose strides are addresses."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ascmodel.findings import Aspect, Finding, Place, Severity
from ascmodel.i18n import mark, tr
from ascmodel.ir.node import Params
from ascmodel.ir.view import View
from ascmodel.ops.access import walk
from ascmodel.ops.addresses import Walk, overlaps_itself, trials
from ascmodel.ops.families.broadcast import broadcast_to
from ascmodel.ops.families.buffers import Accessor
from ascmodel.ops.family import NodeContext
from ascmodel.ops.reporting import (
    NOT_RUNNABLE,
    NoValue,
    listed,
    set_params,
    shape_error,
    unequal,
)
from ascmodel.symbols import ZERO, Expr, assignments, at_most, counterexample, is_one

if TYPE_CHECKING:
    from ascmodel.ops.values.arrays import Array
    from ascmodel.ops.values.call import NodeCall


class Load(Accessor):
    key = "load"
    is_load = reads_buffer = moves_values = True
    follows = mark("Follow the buffer")
    usually_fed_by = ("Data",)

    def followed(self, context: NodeContext) -> View:
        return context.shaped()

    def lift(self, context: NodeContext, stated: Sequence[View]) -> Params:
        """Strides do not show where an axis of repeat 1 lies in memory, but the Data's own order does."""
        params, view, order = super().lift(context, stated), stated[0], context.shaped().axes
        if params.access and order != view.axes and sorted(order) == sorted(view.axes):
            access = replace(params.access, order=order)
            if walk(context.header, access, self.base(context)).strides == view.strides:
                return Params(access=access)
        return params

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        source, view = context.tensor(0), views[0]
        if source is None:
            return
        if not (source.is_buffer or source.family.is_store or source.family.is_scalar):
            message = tr("It reads a value that is already on chip. Wire it to a Data or a Workspace, or remove it.")
            yield Finding("load-source", Severity.WARNING, message, Place(port=0))
            return
        yield from _check_start(context, view)
        has_end = source.family.is_input and source.view.repeats and source.view.is_parallel
        if has_end and (view != source.view or context.offset is not ZERO):
            yield from _check_end(context, view, source.view)

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        import numpy as np

        from ascmodel.ops.values.layout import Region

        source = call.inputs[0]
        if not isinstance(source, Region):
            if source.array.size > 1 and any(source.array.strides):
                raise NoValue(NOT_RUNNABLE, tr("It reads a value that is already on chip, which has no addresses."))
            return [call.rearranged()]
        memory = source.memory
        array = memory.read(call.layout)
        if memory.written is not None and (count := array.size - np.count_nonzero(call.layout.window(memory.written))):
            message = tr(
                "It reads {count} elements of {buffer} that no Store wrote, as 0.", count=count, buffer=memory.name
            )
            call.warn("reads-unwritten", message)
        return [array]


class Store(Accessor):
    key = "store"
    is_store = on_chip = moves_values = True
    follows = mark("Follow the input")
    usually_read_by = ("Output",)

    def base(self, context: NodeContext) -> View:
        view = context.shaped()
        return View.contiguous(view.dtype, view.axes, view.repeats)

    def check(self, context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
        yield from _check_start(context, views[0])
        if context.params.access or context.node.pins:
            yield from _check_extents(context, views[0])
            yield from _check_overlap(context, views[0])

    def evaluate(self, context: NodeContext, call: "NodeCall") -> "list[Array]":
        assert call.memory
        array = call.rearranged()
        call.memory.write(call.layout, array)
        return [array]


def _check_start(context: NodeContext, view: View) -> Iterator[Finding]:
    if context.offset is ZERO and view.is_contiguous:
        return
    low, _ = Walk(view, context.offset).reach()
    message = tr("Its lowest address, {low}, lies before the start of the buffer. Raise the offset.", low=low)
    yield from _beyond(ZERO, low, message)


def _check_end(context: NodeContext, view: View, buffer: View) -> Iterator[Finding]:
    (_, high), (_, last) = Walk(view, context.offset).reach(), Walk(buffer).reach()
    message = tr(
        "It reads up to element {high}, but its Data ends at {last}. Lower its offset, repeats or strides, "
        "or enlarge the Data.",
        high=high,
        last=last,
    )
    yield from _beyond(high, last, message)


def _beyond(address: Expr, limit: Expr, message: str) -> Iterator[Finding]:
    fits = at_most(address, limit)
    finding = Finding("out-of-bounds", Severity.ERROR, message, rests_on=Aspect.SHAPE, spreads=False)
    if fits is False:
        yield finding
    elif fits is None and (sizes := counterexample(address, limit)):
        yield replace(finding, severity=Severity.WARNING, message=f"{message} {happens_at(sizes)}")


def _check_extents(context: NodeContext, view: View) -> Iterator[Finding]:
    source = context.tensor(0)
    if source is None or source.is_scalar or source.is_buffer:
        return
    same_rank, access = len(source.view.repeats) == len(view.repeats), context.params.access
    # The layout stays: the Store may fill one slice of its buffer.
    follow = set_params(tr("Follow the input"), access=replace(access, extents=()) if access and same_rank else None)
    if not same_rank:
        message = tr(
            "It stores {stored}, but its input is {given}.",
            stored=listed(view.repeats),
            given=listed(source.view.repeats),
        )
        yield shape_error("store-shape", message, 0, follow)
        return
    given = source.view.extents if set(source.view.axes) == set(view.axes) else {}
    for position, (axis, stored) in enumerate(zip(view.axes, view.repeats, strict=True)):
        repeat = given.get(axis, source.view.repeats[position])
        fix = broadcast_to(context, 0, {axis: stored}) if is_one(repeat) else follow
        message = tr(
            "It stores {stored} on {axis}, where its input has {given}. Make them equal.",
            stored=stored,
            axis=context.header.axis_name(axis),
            given=repeat,
        )
        for finding in unequal("store-shape", stored, repeat, message):
            yield finding.at(0, fix)
            return


def _check_overlap(context: NodeContext, view: View) -> Iterator[Finding]:
    # A reduction may leave the repeat of its axis unchanged and mark it by stride 0 alone.
    constant = context.view().still_axes
    walk = Walk(view)
    for sizes in trials(walk):
        numbers = walk.numbers(sizes)
        dims = [dim for axis, dim in zip(view.axes, numbers[1], strict=True) if axis not in constant] if numbers else []
        if overlaps_itself(dims):
            message = tr(
                "With repeats {repeats} and strides {strides} it writes some elements twice. Widen the strides.",
                repeats=listed(view.repeats),
                strides=listed(view.strides),
            )
            fix = set_params(tr("Store contiguously"), access=None)
            severity = Severity.WARNING if sizes else Severity.ERROR
            yield Finding("store-overlap", severity, f"{message} {happens_at(sizes)}".strip(), Place(), fix)
            return


def happens_at(sizes: dict[str, int]) -> str:
    return tr("This happens at {sizes}.", sizes=assignments(sizes)) if sizes else ""
