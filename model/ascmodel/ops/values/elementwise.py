"""An elementwise op as the kernel of a SoC computes it."""

import numpy as np

from ascmodel.i18n import tr
from ascmodel.ops.family import NodeContext
from ascmodel.ops.reporting import NoValue, unknown_meaning
from ascmodel.ops.values.arrays import Array, widened
from ascmodel.ops.values.call import NodeCall
from ascmodel.ops.values.casts import cast, converted
from ascmodel.ops.values.formulas import FORMULAS, NOT_WIDENED, V1_FORMULAS

_ROUNDING = 1e-5


def elementwise(context: NodeContext, call: NodeCall) -> list[Array]:
    op = context.node.op
    if op != "Cast" and op not in FORMULAS:
        raise unknown_meaning(op)
    operands = [call.value(port).onto(call.layout) for port in range(len(call.inputs))]
    if op != "Cast" and op not in V1_FORMULAS:
        return _on_soc("v2", context, call, operands)
    # With no SoC chosen: those that take these dtypes. Of two, v2 follows the usual meaning, but for a Cast.
    bound = {context.spec.input(port).type_var: tensor.view.dtype for port, tensor in context.connected}
    socs = ("v1", "v2") if op == "Cast" else ("v2", "v1")
    first, *others = [call.soc] if call.soc else [soc for soc in socs if context.spec.takes(bound, soc)] or socs[:1]
    results = _on_soc(first, context, call, operands)
    for soc in others:
        if not _agrees(soc, context, call, operands, results[0]):
            message = tr("The SoCs give different values here. These are those of {soc}: choose the SoC.", soc=first)
            call.warn("soc-dependent", message)
    return results


def _on_soc(soc: str, context: NodeContext, call: NodeCall, operands: list[Array]) -> list[Array]:
    op = context.node.op
    if op == "Cast":
        return [cast(call, operands[0], soc)]
    formula = V1_FORMULAS.get(op, FORMULAS[op]) if soc == "v1" else FORMULAS[op]
    wide = (each if op in NOT_WIDENED and each.dtype == np.float16 else widened(each) for each in operands)
    results = formula(*wide, *map(context.number, context.spec.attrs))
    pairs = zip(results if isinstance(results, tuple) else [results], call.layouts, strict=False)
    return [converted(np.asarray(result), layout.dtype) for result, layout in pairs]


def _agrees(soc: str, context: NodeContext, call: NodeCall, operands: list[Array], result: Array) -> bool:
    if context.node.op == "Cast" and operands[0].dtype != np.int32:
        return True
    try:
        other = _on_soc(soc, context, call, operands)[0]
    except NoValue:
        return False
    slack = _ROUNDING if context.node.op == "Remainder" else 0
    return bool(np.allclose(widened(result), widened(other), rtol=0, atol=slack, equal_nan=True))
