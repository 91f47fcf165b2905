"""All that can be said of one node from its intent and its inputs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ascmodel.errors import InputError
from ascmodel.findings import Aspect, Finding, Place, Severity
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.header import AxisKind
from ascmodel.ir.rewrite import map_exprs
from ascmodel.ir.tiling import Tiling
from ascmodel.ir.view import View
from ascmodel.ops.catalogue import CATALOGUE, WRAPPERS
from ascmodel.ops.checks.dtypes import check_types
from ascmodel.ops.checks.leftovers import check_leftover
from ascmodel.ops.checks.pins import check_pins
from ascmodel.ops.checks.waste import check_waste
from ascmodel.ops.family import NodeContext
from ascmodel.ops.reporting import insert, node_fix, release, shape_error
from ascmodel.symbols import ONE, ZERO, Expr, at_most, is_whole, parse


def check_node(
    context: NodeContext, derived: Sequence[View], views: Sequence[View], soc: str | None
) -> Iterator[Finding]:
    yield from _check_wiring(context)
    if context.header.fused:
        return
    if context.spec.socs or context.spec.name in CATALOGUE:
        yield from check_types(context, views, soc)
    elif context.spec.rule is None and context.spec.name not in WRAPPERS:
        message = tr("{op} is not in the catalogue, so its view is taken on trust.", op=context.spec.name)
        yield Finding("unknown-op", Severity.WARNING, message)
    if context.node.leftover:
        yield from check_leftover(context)
    malformed = [finding for port, view in enumerate(views) for finding in _check_lists(context, port, view)]
    if malformed:
        yield malformed[0]
    elif not context.header.graph_type:
        # The scheduler has rewritten an impl graph's views for the hardware; the rules for authors no longer apply.
        yield from _check_repeats(context, views)
        yield from _check_steps(context, views[0])
        yield from context.family.check(context, views)
        if context.node.pins:
            yield from check_pins(context, derived, views)
        yield from check_waste(context, views[0])
        if context.header.schedule:
            yield from _check_whole_axes(context, views[0])


def _check_whole_axes(context: NodeContext, view: View) -> Iterator[Finding]:
    if whole := context.family.whole_axes(context):
        tiled = Tiling(context.header).view(view, context.header.loops_of(context.node))
        if tiled.axes[-len(whole) :] != view.axes[-len(whole) :]:
            message = tr(
                "It needs {axes} whole and innermost, but the schedule cuts or moves them. Use the other axes.",
                axes=context.names(whole),
            )
            yield Finding("schedule-cuts-axis", Severity.ERROR, message)


def check_size(size: Expr, what: str) -> Iterator[Finding]:
    """`what` names the size in a sentence."""
    if not size.valid:
        message = tr(
            "{what} is {text}, which the toolchain cannot read: it takes only its own spelling. Enter it again.",
            what=what,
            text=repr(size.wire),
        )
        yield shape_error("invalid-size", message, None, node_fix(tr("Respell it"), _respell))
    elif at_most(ZERO, size) is False:
        yield shape_error(
            "negative-size",
            tr("{what} is {size}, which is negative. Make it 1 or more.", what=what, size=size),
        )
    elif size is ZERO:
        yield Finding(
            "zero-size",
            Severity.WARNING,
            tr("{what} is 0, so the tensor is empty. Make it 1 or more.", what=what),
        )
    else:
        yield from _check_whole(size, what)


def _check_whole(size: Expr, what: str) -> Iterator[Finding]:
    values = {"what": what, "size": size}
    if (whole := is_whole(size)) is False:
        yield shape_error(
            "fractional-size",
            tr("{what} is {size}, which is not a whole number. Round it with // or ceil().", **values),
        )
    elif whole is None:
        message = tr("{what} is {size}, which may not be a whole number. Round it with // or ceil().", **values)
        yield Finding("fractional-size", Severity.WARNING, message, rests_on=Aspect.SHAPE, spreads=False)


def _respell(draft: Draft, node_id: int) -> None:
    def readable(value: Expr) -> Expr:
        with suppress(InputError):
            return value if value.valid else parse(value.wire)
        return value

    draft.nodes[node_id] = map_exprs(draft[node_id], readable)


def _check_wiring(context: NodeContext) -> Iterator[Finding]:
    spec, sources = context.spec, context.node.inputs
    least = len(spec.inputs) if spec.family.is_known or not spec.has_dynamic_inputs else 0
    if (len(sources) < least or None in sources) and not spec.family.input_is_optional:
        loose = [port for port in range(max(len(sources), least)) if port >= len(sources) or sources[port] is None]
        ports = ", ".join(spec.input(port).name for port in loose)
        yield Finding(
            "unconnected-input",
            Severity.ERROR,
            tr("Nothing feeds {ports}. Wire it.", ports=ports),
            Place(port=loose[0]),
        )
    if len(sources) > len(spec.inputs) and not spec.has_dynamic_inputs and not spec.family.is_result:
        message = tr(
            "It has {count} inputs, but the op takes {most}. Cut the extra wires.",
            count=len(sources),
            most=len(spec.inputs),
        )
        yield Finding("surplus-input", Severity.ERROR, message, Place(port=len(spec.inputs)))
    if context.family.on_chip and spec.family.is_known and not context.header.fused:
        for port, tensor in context.connected:
            if tensor.is_buffer or (tensor.family.is_store and not spec.family.is_store):
                message = tr(
                    "Input {port} comes straight from memory. Put a Load before it.", port=spec.input(port).name
                )
                yield Finding(
                    "missing-load", Severity.ERROR, message, Place(port=port), insert("Load", port, shared=True)
                )


def _check_lists(context: NodeContext, port: int, view: View) -> Iterator[Finding]:
    if (
        view.axes == context.header.loops
        and context.header.has_sound_loops
        and not context.node.loops
        and view.is_parallel
    ):
        return
    pin = context.node.pin(port)
    unknown = [axis for axis in (*view.axes, *(context.node.loops or ())) if axis not in context.header.by_id]
    if unknown:
        message = tr("It uses axis {axis}, which the graph does not have. Choose one of its axes.", axis=unknown[0])
        yield shape_error("unknown-axis", message, None, release(port, "axes") if pin.axes else None)
    elif not view.is_parallel:
        message = tr(
            "Its view has {axes} axes, {repeats} repeats and {strides} strides. The three lists must be equally long.",
            axes=len(view.axes),
            repeats=len(view.repeats),
            strides=len(view.strides),
        )
        field = next((field for field in ("strides", "repeats", "axes") if getattr(pin, field) is not None), None)
        harmless = context.spec.group == "buffer"
        severity = Severity.INFO if harmless else Severity.ERROR
        yield Finding("list-lengths", severity, message, Place(), release(port, field) if field else None, Aspect.SHAPE)
    elif not context.family.may_repeat_axes:
        for axes in (view.axes, context.node.loops or ()):
            if len(set(axes)) < len(axes):
                message = tr("An axis occurs twice in {axes}. Name each axis once.", axes=context.names(axes))
                yield shape_error("duplicate-axis", message, None, release(port, "axes") if pin.axes else None)


def _check_repeats(context: NodeContext, views: Sequence[View]) -> Iterator[Finding]:
    """Each size is checked where it first appears."""
    header, seen = context.header, {ONE}
    for _, tensor in context.connected:
        seen.update(tensor.view.repeats)
    for view in views:
        for axis, repeat in zip(view.axes, view.repeats, strict=True):
            if repeat not in seen and repeat is not header.size(axis) and header.by_id[axis].kind == AxisKind.ORIGINAL:
                seen.add(repeat)
                if not any(check_size(header.size(axis), "")):  # else the axis itself has the finding
                    yield from check_size(repeat, tr("The repeat on {axis}", axis=header.axis_name(axis)))
        for axis, stride in zip(view.axes, view.strides, strict=True):
            if not stride.valid and all(repeat.valid for repeat in view.repeats):
                yield from check_size(stride, tr("The stride on {axis}", axis=header.axis_name(axis)))


def _check_steps(context: NodeContext, view: View) -> Iterator[Finding]:
    """Addresses are whole. A repeat that may not be has its own finding, and explains theirs."""
    access = context.params.access
    given = (
        dict(access.strides)
        if access and access.strides and (context.family.is_input or context.family.has_offset)
        else {}
    )
    if (given or context.offset is not ZERO) and all(map(is_whole, view.repeats)):
        for axis, stride in zip(view.axes, view.strides, strict=True):
            if axis in given and stride.valid:
                yield from _check_whole(stride, tr("The stride on {axis}", axis=context.header.axis_name(axis)))
        yield from (_check_whole if context.offset.valid else check_size)(context.offset, tr("The offset"))
