"""Whether a SoC takes a node's dtypes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ascmodel.findings import Aspect, Finding, Fix, Place, Severity
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.dtypes import FLOAT32, INT64, UINT8, dtype_name
from ascmodel.ir.view import View
from ascmodel.ops.casting import widen_inputs
from ascmodel.ops.catalogue import SOCS
from ascmodel.ops.dtypes import bound_types
from ascmodel.ops.family import NodeContext, Tensor
from ascmodel.ops.reporting import node_fix, set_params


def check_types(context: NodeContext, views: Sequence[View], soc: str | None) -> Iterator[Finding]:
    spec = context.spec
    dtypes = {*[view.dtype for view in views], *[tensor.view.dtype for _, tensor in context.connected]}
    if len(dtypes) == 1 and spec.takes_throughout(views[0].dtype, soc):
        return
    if not spec.rows(soc):
        lack = tr("{op} does not exist on {soc}.", op=spec.name, soc=_soc_name(soc))
        yield Finding("op-unsupported", Severity.ERROR, f"{lack} {tr('Use another op, or choose another SoC.')}")
        return
    bound = bound_types(context)
    # Where inputs disagree, the dtype that the output states is taken as meant.
    stated = spec.output(0).type_var, views[0].dtype
    if stated[0] in bound and any((spec.input(port).type_var, t.view.dtype) == stated for port, t in context.connected):
        bound[stated[0]] = stated[1]
    for port, tensor in context.connected:
        wanted = bound.get(spec.input(port).type_var, tensor.view.dtype)
        if tensor.view.dtype != wanted:
            yield _mismatch(context, port, tensor, wanted, soc)
            return
    if spec.family.is_output or _escapes_the_table(context, views[0].dtype, soc):
        return
    for port, view in enumerate(views):
        bound.setdefault(spec.output(port).type_var, view.dtype)
    if not spec.takes(bound, soc):
        yield _unsupported(context, bound, soc)


def _escapes_the_table(context: NodeContext, dtype: int, soc: str | None) -> bool:
    """The kernel broadcasts int64 anyway. The compiler removes an idle Cast, and on v2 a Transpose of a Load."""
    op, given = context.spec.name, context.tensor(0)
    if op == "Transpose":
        return soc != "v1" and given is not None and given.family.is_load
    return dtype == INT64 if op == "Broadcast" else op == "Cast" and dtype == context.view().dtype


def _mismatch(context: NodeContext, port: int, tensor: Tensor, wanted: int, soc: str | None) -> Finding:
    message = tr(
        "Input {port} is {given}, but the op needs all of these inputs to be {wanted}. Cast it.",
        port=context.spec.input(port).name,
        given=dtype_name(tensor.view.dtype),
        wanted=dtype_name(wanted),
    )
    type_var = context.spec.input(port).type_var
    ports = [each for each, _ in context.connected if context.spec.input(each).type_var == type_var]
    fix = widen_inputs(context, ports, (wanted, tensor.view.dtype, FLOAT32), soc)
    return Finding("dtype-mismatch", Severity.ERROR, message, Place(port=port), fix, Aspect.DTYPE)


def _unsupported(context: NodeContext, bound: dict[str, int], soc: str | None) -> Finding:
    spec = context.spec
    culprit = next((var for var, code in bound.items() if not spec.takes({var: code}, soc)), list(bound)[-1])
    choices = spec.choices(culprit, bound, soc) or spec.choices(culprit, {}, soc)
    ports = [port for port, _ in context.connected if spec.input(port).type_var == culprit]
    name = spec.input(ports[0]).name if ports else next(port.name for port in spec.outputs if port.type_var == culprit)
    values = {"op": spec.name, "soc": _soc_name(soc), "port": name, "dtype": dtype_name(bound[culprit])}
    values["choices"] = ", ".join(map(dtype_name, choices))
    if ports == [spec.family.index_port]:
        code, message = "gather-index", tr("Its indices are {dtype}, but they must be one of: {choices}.", **values)
        fix = None
    elif not ports and context.connected:
        code = "dtype-unsupported"
        fix = _give(UINT8 if UINT8 in choices else choices[0]) if spec.group == "compare" else None
        values["given"] = dtype_name(context.connected[0][1].view.dtype)
        message = tr("On {soc}, {op} cannot give {dtype} from {given}. It can give: {choices}.", **values)
    else:
        code = "dtype-unsupported"
        message = tr("On {soc}, {op} does not take {dtype} as {port}. Use one of: {choices}.", **values)
        likeliest = sorted(choices, key=lambda choice: choice != FLOAT32)
        fix = None if spec.group in ("memory", "buffer") else widen_inputs(context, ports, likeliest, soc)
    return Finding(code, Severity.ERROR, message, Place(port=ports[0] if ports else None), fix, Aspect.DTYPE)


def _give(dtype: int) -> Fix:
    chosen = set_params(tr("Give {dtype}", dtype=dtype_name(dtype)), dtype=dtype)

    def act(draft: Draft, node_id: int) -> None:
        chosen.apply(draft, node_id)
        draft.update(node_id, pins=tuple(replace(pin, dtype=None) for pin in draft[node_id].pins))

    return node_fix(chosen.title, act)


def _soc_name(soc: str | None) -> str:
    return f"{soc} ({SOCS[soc]})" if soc else tr("either SoC")
