"""Which restructurings make a graph compile. Each is tried on the rules before it is offered."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ascmodel.compiling.flow import Flow
from ascmodel.compiling.restructuring import rewrites
from ascmodel.compiling.restructuring.cutting import InnerFlow, cut
from ascmodel.compiling.rules import obstacles_of
from ascmodel.compiling.scheduler.plan import Passed, SchedulerPlan
from ascmodel.devices import Device
from ascmodel.findings import Severity
from ascmodel.i18n import mark


class Rewrite(NamedTuple):
    title: str
    apply: Callable[[Flow], Flow | None]


class Restructuring(NamedTuple):
    title: str
    """Pass it through `tr` to show it."""
    result: Flow | list[InnerFlow]


_REORDER = Rewrite(mark("Reorder the loops"), rewrites.kept_axes_first)
_FOLD = Rewrite(mark("Fold the Transpose into strides"), rewrites.fold_transposes)
_SLICE = Rewrite(mark("Turn the Split into Loads"), rewrites.splits_to_loads)
_DROP = Rewrite(mark("Delete the axes of size 1"), rewrites.drop_unit_axes)
_DIVIDE = Rewrite(mark("Use Div"), rewrites.use_div)
_CUT = mark("Cut it into a fused kernel")

REWRITES: dict[str, tuple[Rewrite, ...]] = {
    "compile-row-order": (_REORDER, _DROP),
    "compile-mixed-reductions": (_REORDER,),
    "compile-broadcast": (Rewrite(_REORDER.title, rewrites.expanded_axes_first),),
    "compile-row-length": (),
    "compile-split-row": (_FOLD, _REORDER, _DIVIDE),
    "compile-softmax-tiles": (_DIVIDE,),
    "compile-two-phases": (),
    "compile-mean": (Rewrite(mark("Delete the reductions of one element"), rewrites.drop_idle_ops),),
    "compile-workspace": (Rewrite(mark("Delete the Workspace"), rewrites.skip_workspaces),),
    "compile-unit-axis": (_DROP, Rewrite(mark("Add a loop of size 1"), rewrites.add_unit_axis)),
    "compile-axis-order": (Rewrite(mark("Put the axes in the order of the loops"), rewrites.renumber_axes),),
    "compile-softmax-axis": (_REORDER, _DIVIDE),
    "compile-several-concats": (Rewrite(mark("Flatten the Concats"), rewrites.flatten_concats),),
    "compile-gather-mix": (_FOLD,),
    **dict.fromkeys(("compile-concat-reduce", "compile-concat-offset"), ()),
    **dict.fromkeys(("op-unsupported", "compile-split-source", "compile-split-unused", "compile-split-mix"), (_SLICE,)),
    **{f"compile-transpose-{kind}": (_FOLD,) for kind in ("lost", "idle", "size", "order", "branch")},
    "compile-concat-transpose": (_FOLD,),
    "compile-scalar-order": (),
}
"""For each finding that a restructuring can settle, what to try before the graph is cut."""

_MOST_STEPS = 3


def restructure(flow: Flow, devices: Sequence[Device], passed: Passed) -> Restructuring | None:
    """The result compiles on all the devices, as far as its structure goes."""

    def first_code(flow: Flow, passed: Passed) -> str | None:
        found = (each for device in devices for each in obstacles_of(SchedulerPlan(flow, device, passed)))
        return next((each.code for each in found if each.code in REWRITES and each.severity is not Severity.INFO), None)

    def rewritten(flow: Flow, steps: int) -> Restructuring | None:
        if (code := first_code(flow, passed)) is None:
            return Restructuring("", flow)
        for rewrite in REWRITES[code] if steps else ():
            changed = rewrite.apply(flow)
            is_sound = changed and (rewrite is not _SLICE or rewrites.has_fitting_axes(changed))
            if changed and is_sound and (found := rewritten(changed, steps - 1)):
                return Restructuring(rewrite.title, found.result)
        return None

    if found := rewritten(flow, _MOST_STEPS):
        return found if found.title else None
    inner = cut(flow)
    return Restructuring(_CUT, inner) if inner and not any(first_code(i.flow, frozenset()) for i in inner) else None
