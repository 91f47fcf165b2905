"""Fixes that convert dtypes. None loses precision that the user did not give up, or adds a Cast that is there."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ascmodel.findings import Fix
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.dtypes import FLOAT32, FLOATS, dtype_name, holds
from ascmodel.ir.node import Node, Params, Source
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.ops.family import NodeContext, Tensor
from ascmodel.ops.reporting import node_fix
from ascmodel.ops.scalars import is_exact

CARRIERS = ("Broadcast", "Transpose")
"""A Cast does the same before these as after them."""


def can_cast(given: int, wanted: int, soc: str | None) -> bool:
    cast = CATALOGUE["Cast"]
    return cast.takes({cast.input(0).type_var: given, cast.output(0).type_var: wanted}, soc)


def cast_steps(given: int, wanted: int, soc: str | None) -> tuple[int, ...] | None:
    """The dtypes to go through. float16 and bfloat16, for one, meet only in float32."""
    if given == wanted:
        return ()
    if can_cast(given, wanted, soc):
        return (wanted,)
    is_bridged = holds(FLOAT32, given) and can_cast(given, FLOAT32, soc) and can_cast(FLOAT32, wanted, soc)
    return (FLOAT32, wanted) if is_bridged else None


def narrowed_from(context: NodeContext, dtype: int) -> int | None:
    """The wider float that a node's value was rounded from, if it has only been moved since."""
    given = context.tensor(0)
    if given and context.node.op == "Cast" and dtype in FLOATS and given.view.dtype != dtype:
        return given.view.dtype if given.view.dtype in FLOATS and holds(given.view.dtype, dtype) else None
    return given.narrowed_from if given and context.node.op in (*CARRIERS, "Store", "Cast") else None


def widen_inputs(context: NodeContext, ports: Sequence[int], choices: Iterable[int], soc: str | None) -> Fix | None:
    """Bring the inputs to the first of `choices` that holds them all."""
    tensors = {port: tensor for port, tensor in context.connected if port in ports}
    dtypes = {tensor.view.dtype for tensor in tensors.values()}
    others = {tensor.view.dtype for tensor in tensors.values() if not tensor.family.is_scalar}
    choices = list(choices)
    fitting = (
        each for each in choices if all(holds(each, d) and (d == each or can_cast(d, each, soc)) for d in dtypes)
    )
    wide = next(fitting, None)
    # A Scalar that the tensors' dtype holds exactly gives way to them.
    narrow = next(iter(others)) if len(others) == 1 and others != dtypes and others <= set(choices) else None

    def act(draft: Draft, node_id: int) -> None:
        sources = (draft[node_id].inputs[port] for port, tensor in tensors.items() if tensor.family.is_scalar)
        is_narrow = narrow is not None and all(source and is_exact(draft[source.node], narrow) for source in sources)
        dtype = narrow if is_narrow else wide
        for port, tensor in tensors.items():
            if dtype is not None and tensor.view.dtype != dtype:
                convert(draft, node_id, port, tensor, (dtype,))

    if narrow is not None:
        return node_fix(tr("Give them one dtype"), act)
    return None if wide is None else node_fix(tr("Cast to {dtype}", dtype=dtype_name(wide)), act)


def cast_before_store(context: NodeContext, dtype: int) -> Fix | None:
    """For a Store, or for an Output and each of its Stores, whose dtype the user has chosen."""
    tensors = dict(context.connected)
    origins = {port: t.view.dtype if t.narrowed_from is None else t.narrowed_from for port, t in tensors.items()}
    steps = {port: cast_steps(origin, dtype, None) for port, origin in origins.items()}
    if not (context.family.is_store or all(t.family.is_store for t in tensors.values())) or None in steps.values():
        return None

    def act(draft: Draft, node_id: int) -> None:
        for port, tensor in tensors.items():
            source = draft[node_id].inputs[port]
            store = source.node if source and not context.family.is_store else node_id
            convert(draft, store, 0, tensor, steps[port] or ())
            for key in (store, node_id):
                draft.update(key, pins=tuple(replace(pin, dtype=None) for pin in draft[key].pins))

    return node_fix(tr("Cast to {dtype}", dtype=dtype_name(dtype)), act) if tensors else None


def convert(draft: Draft, node_id: int, port: int, tensor: Tensor, steps: Sequence[int]) -> None:
    """Take what arrives at an input through these dtypes, starting from before it was last rounded."""
    source = draft[node_id].inputs[port]
    if source and draft[source.node].op == "Scalar" and steps:
        scalar = replace(draft[source.node], params=replace(draft[source.node].params, dtype=steps[-1]), pins=())
        _replace_source(draft, node_id, port, scalar)
        return
    if tensor.narrowed_from is not None:
        skip_rounding(draft, node_id, port)
    for dtype in steps:
        if dtype != tensor.narrowed_from:
            draft.insert(*_earliest(draft, node_id, port, dtype), Node("cast", "Cast", params=Params(dtype=dtype)))


def skip_rounding(draft: Draft, node_id: int, port: int) -> None:
    """Give an input the value from before the Cast that narrowed it. Other readers keep what they have."""
    while source := draft[node_id].inputs[port]:
        node = draft[source.node]
        if node.op in CARRIERS:
            node_id, port = _replace_source(draft, node_id, port, replace(node, pins=())), 0
            continue
        draft.wire(node_id, port, node.inputs[0])
        if not _readers(draft, source.node):
            draft.remove({source.node})
        above = node.inputs[0] and draft[node.inputs[0].node]
        if not (above and above.op == "Cast" and above.params.dtype == node.params.dtype):
            return


def _earliest(draft: Draft, node_id: int, port: int, dtype: int) -> tuple[int, int]:
    """Before a Broadcast there is less to convert, and a Cast there may exist already."""
    while dtype == FLOAT32 and (source := draft[node_id].inputs[port]):
        node = draft[source.node]
        if node.op not in CARRIERS or node.is_pinned or not any(node.inputs) or _readers(draft, source.node) > 1:
            break
        if any(each and draft[each.node].op == "Scalar" for each in node.inputs):
            break
        node_id, port = source.node, 0
    return node_id, port


def _replace_source(draft: Draft, node_id: int, port: int, new: Node) -> int:
    """In place, unless another input reads it too."""
    source = draft[node_id].inputs[port]
    if source and _readers(draft, source.node) == 1:
        draft.nodes[source.node] = new
        return source.node
    copy = draft.add_beside(new, source.node if source else node_id)
    draft.wire(node_id, port, Source(copy))
    return copy


def _readers(draft: Draft, node_id: int) -> int:
    return sum(source.node == node_id for node in draft.readers(node_id).values() for source in node.inputs if source)
