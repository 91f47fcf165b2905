"""Checks across the graphs of a kernel: what one writes must fit what the next reads."""

from collections.abc import Iterator, Set
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.kernel.kernel import Kernel, NodeRef, SharedBuffer
from ascmodel.analysis.kernel.links import AxisRef, Links, is_dense, side_by_side
from ascmodel.analysis.kernel.ports import check_ports
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.dtypes import UNDEFINED, dtype_name, holds
from ascmodel.ir.graph import Edit
from ascmodel.ir.node import Node, Params, Source
from ascmodel.ir.view import View
from ascmodel.ops.addresses import Walk
from ascmodel.ops.catalogue import spec_of
from ascmodel.ops.reporting import listed, node_fix
from ascmodel.symbols import ONE, ZERO, Expr, at_most, product, total

Found = Iterator[tuple[NodeRef, Finding]]


def bears_on_kernel(analysis: Analysis, inverse: Edit, touched: Set[int]) -> bool:
    """Whether an edit of one graph can change what `check_kernel` finds."""
    nodes = analysis.graph.nodes
    changed = (*filter(None, inverse.nodes.values()), *(nodes[key] for key in touched if key in nodes))
    families = (spec_of(node.op).family for node in changed)
    return bool(inverse.header) or any(each.is_buffer or each.has_offset or each.reads_buffer for each in families)


def check_kernel(links: Links) -> dict[int, dict[int, list[Finding]]]:
    """By graph and node."""
    kernel = links.kernel
    findings: dict[int, dict[int, list[Finding]]] = {graph: {} for graph in kernel.analyses}
    # The scheduler has rewritten an impl graph's views and indices for the hardware.
    if not any(kernel.header(graph).graph_type for graph in kernel.bodies):
        with suppress(InputError):  # sizes that cannot be computed have findings of their own
            for ref, finding in chain(check_ports(kernel), _check_buffers(links) if len(kernel.bodies) > 1 else ()):
                findings[ref.graph].setdefault(ref.node, []).append(finding)
    return findings


def _check_buffers(links: Links) -> Found:
    kernel = links.kernel
    for buffer in kernel.buffers:
        if len({ref.graph for ref in (*buffer.stores, *buffer.readers)}) > 1:
            yield from _check_dtypes(kernel, buffer)
            yield from (_check_written if buffer.stores else _check_input)(links, buffer)


def _check_dtypes(kernel: Kernel, buffer: SharedBuffer) -> Found:
    inputs = [ref for ref in buffer.holders if kernel.family(ref).is_input]
    inner = [ref for ref in inputs if ref.graph in kernel.bodies]
    stated = [
        ref
        for ref in inputs
        if ref not in inner and kernel.node(ref).params.dtype in {kernel.view(each).dtype for each in inner}
    ]
    for first in [*buffer.stores, *stated, *inner][:1]:
        given = kernel.view(first).dtype
        for ref in (*buffer.stores, *inner):
            if len({given, dtype := kernel.view(ref).dtype} - {UNDEFINED}) > 1:
                message = tr(
                    "It is {dtype}, but it is the same memory as {other}, which is {given}.",
                    dtype=dtype_name(dtype),
                    other=kernel.title(first),
                    given=dtype_name(given),
                )
                title = tr("Read it as {dtype}", dtype=dtype_name(given))
                fix = node_fix(title, _ReadAs(given, dtype)) if ref in inner else None
                yield ref, Finding("buffer-dtype", Severity.ERROR, message, fix=fix)


class _ReadAs:
    def __init__(self, given: int, former: int) -> None:
        self._given, self._former = given, former

    def __call__(self, draft: Draft, data: int) -> None:
        """What follows keeps its dtype, unless that would lose precision."""
        draft.update(data, params=replace(draft[data].params, dtype=self._given), pins=())
        nodes = draft.all_nodes() if holds(self._former, self._given) else {}
        loads = {Source(key) for key, node in nodes.items() if node.inputs[:1] == (Source(data),)}
        for key, node in nodes.items():
            for port, source in enumerate(node.inputs):
                if source in loads:
                    draft.insert(key, port, Node("cast", "Cast", params=Params(dtype=self._former)))


def _check_written(links: Links, buffer: SharedBuffer) -> Found:
    kernel, writer = links.kernel, buffer.stores[0]
    loads = [ref for ref in buffer.readers if kernel.family(ref).is_load]
    if len(buffer.stores) == 1 and all(_covers_alike(kernel, writer, ref) for ref in loads):
        yield from ((ref, _misreading(kernel, writer, ref)) for ref in loads if _is_misread(links, writer, ref))
        return
    written = total(_count(kernel.view(ref)) for ref in buffer.stores)
    ends = [_end(kernel, ref) for ref in buffer.stores]
    # A slice with a step or an offset leaves the rest out on purpose.
    are_plain = all(
        ref in loads and _offset(kernel, ref) is ZERO and is_dense(links.dims(ref)) for ref in buffer.readers
    )
    reads_less = are_plain and _differs(written, total(_count(kernel.view(ref)) for ref in loads))
    for ref in loads:
        values = _sides(kernel, writer, ref)
        fits = [at_most(_end(kernel, ref), end) for end in ends]
        if len(buffer.stores) == 1 and (finding := _other_rows(links, writer, ref)):
            yield ref, finding
        elif True not in fits or (links.is_injective(ref) and at_most(_count(kernel.view(ref)), written) is False):
            message = tr("It reads {read}, but {other} writes only {written}. Make the sizes agree.", **values)
            yield ref, Finding("buffer-extent", Severity.WARNING if None in fits else Severity.ERROR, message)
        elif reads_less and (reduced := _still_twin(links, writer, ref)):
            message = tr(
                "It reads {read} along {axis}, but {other} writes {written}, with one element along that axis.",
                axis=reduced,
                **values,
            )
            yield ref, Finding("buffer-layout", Severity.ERROR, message)
        elif reads_less:
            message = tr("It reads only {read} of the {written} that {other} writes. Check the sizes.", **values)
            yield ref, Finding("buffer-extent", Severity.WARNING, message)
        elif len(buffer.stores) == 1 and _is_misread(links, writer, ref):
            yield ref, _misreading(kernel, writer, ref)


def _sides(kernel: Kernel, store: NodeRef, load: NodeRef) -> dict[str, str]:
    """For a message."""
    read, written = listed(kernel.view(load).repeats), listed(kernel.view(store).repeats)
    return {"read": read, "other": kernel.title(store), "written": written}


def _misreading(kernel: Kernel, store: NodeRef, load: NodeRef) -> Finding:
    message = tr(
        "It reads {read} where {other} writes {written}, along other axes. Check the axes of both.",
        **_sides(kernel, store, load),
    )
    return Finding("buffer-layout", Severity.WARNING, message)


def _check_input(links: Links, buffer: SharedBuffer) -> Found:
    """Nothing states how large an input is, but graphs that each read it whole should agree."""
    kernel = links.kernel
    loads = [ref for ref in buffer.readers if kernel.family(ref).is_load]
    if len(set(map(_count, set(map(kernel.view, loads))))) < 2:
        return
    whole = {
        ref: _count(kernel.view(ref)) for ref in loads if _offset(kernel, ref) is ZERO and is_dense(links.dims(ref))
    }
    counts = list(whole.values())
    usual = max(dict.fromkeys(counts), key=counts.count, default=None)
    for ref, count in whole.items():
        if count is not usual and links.dims(ref):
            other = next(each for each in whole if whole[each] is usual)
            if other.graph != ref.graph and (finding := _other_rows(links, other, ref)):
                yield ref, finding
            elif other.graph != ref.graph and not (at_most(count, whole[other]) and at_most(whole[other], count)):
                message = tr(
                    "It reads {read} of an input that {other} reads as {usual}. Check the sizes.",
                    read=listed(kernel.view(ref).repeats),
                    other=kernel.title(other),
                    usual=listed(kernel.view(other).repeats),
                )
                yield ref, Finding("buffer-extent", Severity.WARNING, message)


def _other_rows(links: Links, first: NodeRef, load: NodeRef) -> Finding | None:
    """Both take the buffer as so many whole rows, but of different lengths. Two symbols may yet be equal."""
    kernel, left, right = links.kernel, links.dims(first), links.dims(load)
    are_plain = is_dense(left) and is_dense(right) and _offset(kernel, first) is _offset(kernel, load)
    if not (are_plain and len(left) == len(right) > 1):
        return None
    ours, theirs = left[-1], right[-1]
    rows = [kernel.header(dim.graph).resolve(dim.stride) for dim in (ours, theirs)]
    if ours.length != theirs.length or ours.low == theirs.low or all(row.symbols for row in rows):
        return None
    # One may be a reshape of the other's first rows, unless another buffer shows that both count the same rows.
    count, row = min(ours.high, theirs.high), max(ours.low, theirs.low)
    is_start = not (count % row and row % count) and not any(row.symbols for row in rows)
    if is_start and theirs.ref not in links.twins(ours.ref):
        return None
    message = tr(
        "It reads rows of {length}, but {other} has rows of {given} in the same memory. Make the sizes agree.",
        length=rows[1],
        other=kernel.title(first),
        given=rows[0],
    )
    return Finding("buffer-extent", Severity.ERROR, message)


def _covers_alike(kernel: Kernel, store: NodeRef, load: NodeRef) -> bool:
    """The usual case, which is quick to tell: the same walk, or two plain ones over as many elements."""
    if _offset(kernel, store) is not _offset(kernel, load):
        return False
    ours, theirs = kernel.view(store), kernel.view(load)
    are_plain = ours.is_contiguous and theirs.is_contiguous
    return product(ours.repeats) is product(theirs.repeats) if are_plain else _steps(ours) == _steps(theirs)


def _steps(view: View) -> set[tuple[Expr, Expr]]:
    return {step for step in zip(view.repeats, view.strides, strict=False) if step[0] is not ONE}


def _still_twin(links: Links, store: NodeRef, load: NodeRef) -> str | None:
    """The name of an axis that the Load walks, though the Store holds the very same axis still."""
    walked = {dim.ref for dim in links.dims(store)}
    for dim in links.dims(load):
        twins = {twin for twin in links.twins(dim.ref) if twin.graph == store.graph != load.graph}
        if twins and twins.isdisjoint(walked):
            return links.kernel.header(load.graph).axis_name(dim.axis)
    return None


def _is_misread(links: Links, store: NodeRef, load: NodeRef) -> bool:
    """Rows of one length are read as rows of another, or an axis is read as its neighbour of the same size."""
    if _steps(links.kernel.view(store)) == _steps(links.kernel.view(load)):
        sizes = [axis.size for axis in links.kernel.header(store.graph).axes]
        if len(set(sizes)) == len(sizes):
            return False
    for link in side_by_side(links.dims(store), links.dims(load)):
        ours, theirs = ([dim for dim in side if dim.length > 1] for side in link)
        if len(ours) > 1 and len(theirs) > 1:
            return True
        if len(ours) == len(theirs) == len(links.dims(store)) == 1 and ours[0].length == theirs[0].length:
            twins: list[AxisRef] = links.twins(ours[0].ref)
            if sum(twin.graph == store.graph for twin in twins) > 1:
                return True
    return False


def _differs(larger: Expr, smaller: Expr) -> bool:
    return at_most(larger, smaller) is False


def _count(view: View) -> Expr:
    return product(repeat for repeat, stride in zip(view.repeats, view.strides, strict=False) if stride is not ZERO)


def _offset(kernel: Kernel, ref: NodeRef) -> Expr:
    return kernel.analyses[ref.graph].offset(ref.node)


def _end(kernel: Kernel, ref: NodeRef) -> Expr:
    return Walk(kernel.view(ref), _offset(kernel, ref)).reach()[1]
