"""Findings for pins that contradict what is derived."""

from collections.abc import Iterator, Sequence

from ascmodel.findings import Aspect, Finding, Place, Severity
from ascmodel.i18n import mark, tr
from ascmodel.ir.dtypes import FLOAT32, UNDEFINED, dtype_name
from ascmodel.ir.view import View
from ascmodel.ops.casting import cast_before_store
from ascmodel.ops.family import NodeContext
from ascmodel.ops.reporting import listed, release, shape_error, unequal
from ascmodel.symbols import ZERO, Verdict, compare, contiguous_strides, is_one

_SENTENCES = {
    "dtype": mark("Its dtype is pinned to {pinned}, but {derived} is derived."),
    "axes": mark("Its axes are pinned to {pinned}, but {derived} is derived."),
    "repeats": mark("Its repeats are pinned to {pinned}, but {derived} is derived."),
    "strides": mark("Its strides are pinned to {pinned}, but {derived} is derived."),
}


def check_pins(context: NodeContext, derived: Sequence[View], views: Sequence[View]) -> Iterator[Finding]:
    for port, (wanted, view) in enumerate(zip(derived, views, strict=True)):
        if view != wanted:
            yield from _check_dtype(context, port, wanted, view)
            # The first field that differs explains those after it.
            yield from (
                [*_check_axes(context, port, wanted, view)]
                or [*_check_repeats(context, port, wanted, view)]
                or _check_strides(context, port, wanted, view)
            )


def _describe(context: NodeContext, field: str, pinned: str, derived: str) -> tuple[str, str]:
    code, reason = context.family.explain_pin(context, field) or (f"pin-{field}", "")
    return code, f"{tr(_SENTENCES[field], pinned=pinned, derived=derived)} {reason}".strip()


def _check_dtype(context: NodeContext, port: int, wanted: View, view: View) -> Iterator[Finding]:
    if view.dtype != wanted.dtype and "dtype" not in context.family.believes:
        code, message = _describe(context, "dtype", dtype_name(view.dtype), dtype_name(wanted.dtype))
        severity = Severity.INFO if view.dtype == UNDEFINED and context.spec.group == "buffer" else Severity.ERROR
        # The compiler ignores the dtype of an Output or a Workspace, and leaves those that it makes at float32.
        reads_unset = any(t.family.is_result and t.view.dtype == FLOAT32 for _, t in context.connected)
        if (context.family.is_result or reads_unset) and severity is Severity.ERROR:
            severity = Severity.WARNING
        is_stored = context.family.is_store or context.family.is_result
        cast, undo = cast_before_store(context, view.dtype) if is_stored else None, release(port, "dtype")
        yield Finding(code, severity, message, Place(), cast or undo, Aspect.DTYPE, other_fix=cast and undo)


def _check_axes(context: NodeContext, port: int, wanted: View, view: View) -> Iterator[Finding]:
    if view.axes == wanted.axes or "axes" in context.family.believes:
        return
    code, message = _describe(context, "axes", context.names(view.axes), context.names(wanted.axes))
    # Axes of repeat 1 may come, go and move freely.
    pinned, derived = ([axis for axis, r in each.extents.items() if not is_one(r)] for each in (view, wanted))
    severity = Severity.INFO if pinned == derived else Severity.ERROR
    yield Finding(code, severity, message, Place(), release(port, "axes", "repeats", "strides"), Aspect.SHAPE)


def _check_repeats(context: NodeContext, port: int, wanted: View, view: View) -> Iterator[Finding]:
    if view.repeats == wanted.repeats or "repeats" in context.family.believes:
        return
    code, message = _describe(context, "repeats", listed(view.repeats), listed(wanted.repeats))
    fix = release(port, "repeats", "strides")
    if len(view.repeats) != len(wanted.repeats):
        yield shape_error(code, message, None, fix)
        return
    # A reduced axis may keep its repeat: stride 0 alone marks it.
    triples = zip(view.repeats, wanted.repeats, view.strides, strict=True)
    pairs = [(pinned, derived) for pinned, derived, stride in triples if not (stride is ZERO and is_one(derived))]
    findings = [finding for pinned, derived in pairs for finding in unequal(code, pinned, derived, message)]
    if findings:
        yield min(findings, key=lambda finding: finding.severity is not Severity.ERROR).at(None, fix)


def _check_strides(context: NodeContext, port: int, wanted: View, view: View) -> Iterator[Finding]:
    """On chip the scheduler lays tensors out anew, and reads from a stride only whether it is 0."""
    derived = wanted.strides if view.repeats == wanted.repeats else contiguous_strides(view.repeats)
    differing = [pair for pair in zip(view.strides, derived, strict=False) if compare(*pair) is not Verdict.EQUAL]
    if differing and "strides" not in context.family.believes:
        code, message = _describe(context, "strides", listed(view.strides), listed(derived))
        arrives_still = any(ZERO in tensor.view.strides for _, tensor in context.connected)
        drops_axis = any(pinned is ZERO for pinned, _ in differing) and not arrives_still and not context.family.reduces
        severity = Severity.WARNING if drops_axis else Severity.INFO
        yield Finding(code, severity, message, Place(), release(port, "strides"), Aspect.SHAPE)
