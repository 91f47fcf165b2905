"""Vector functions: v2 runs neighbouring simple ops as one, and the values between them take no UB."""

from collections.abc import Mapping
from dataclasses import dataclass

from ascmodel.compiling.flow import BROADCAST, SCALAR, Flow
from ascmodel.ir.dtypes import dtype_bits

_ARITHMETIC = "Abs Exp Ln Sqrt Neg Relu Div Sub Add Mul Minimum Maximum LeakyRelu LogicalOr"
ARITHMETIC = frozenset(_ARITHMETIC.split())
COMPARISONS = frozenset(["Eq", "Ne", "Gt", "Ge", "Lt", "Le"])
IN_REGISTERS = ARITHMETIC | COMPARISONS | {"TrueDiv", "BitwiseNot", "Cast", "Where"}
WITH_SCALAR_IN_REGISTERS = COMPARISONS | {"Add", "Minimum", "Maximum"}
_WITH_MASKS = COMPARISONS | {"Where"}
_MOST_ARGUMENTS = 8


@dataclass(eq=False)
class _Function:
    members: set[int]
    bits: int
    """The members again, a bit for each, which makes it quick to ask whether one of them feeds an op."""
    inputs: set[int]
    outputs: set[int]


def vector_functions(flow: Flow, loops: Mapping[int, int], *, is_packed: bool) -> dict[int, int]:
    """For each op that is part of one, the last op of that function. All its ops run in one loop.

    Ops with masks can be part of one only if rows are packed, with no gaps between them.
    """
    functions: dict[int, _Function] = {}
    feeding: dict[int, int] = {}
    for at, key in enumerate(flow.ops):
        sources, feeding[key] = flow.producers(key), 1 << at
        for source in sources:
            feeding[key] |= feeding[source]
        if not _is_simple(flow, key) or (flow[key].node.op in _WITH_MASKS and not is_packed):
            continue
        own = functions[key] = _Function({key}, 1 << at, {s for s in sources if flow[s].kind is not SCALAR}, {key})
        for source in sources:
            other = functions.get(source, own)
            suits = loops.get(source) == loops.get(key) and _growth(flow, key) <= 0 <= _growth(flow, source)
            if other is not own and suits and _join(flow, other, own, feeding):
                functions.update(dict.fromkeys(own.members, other))
                own = other
    lasts = {function: key for key, function in functions.items() if len(function.members) > 1}
    return {key: lasts[function] for key, function in functions.items() if function in lasts}


def _join(flow: Flow, first: _Function, second: _Function, feeding: dict[int, int]) -> bool:
    """Adds the second to the first, unless a value would leave the function and come back, or too many pass."""
    bits = first.bits | second.bits
    inputs = (first.inputs - second.members) | (second.inputs - first.members)
    outputs = second.outputs.union(
        key for key in first.outputs if not (set(flow.readers[key]) - first.members) <= second.members
    )
    if len(inputs) + len(outputs) > _MOST_ARGUMENTS or any(feeding[key] & bits for key in inputs):
        return False
    first.members |= second.members
    first.bits, first.inputs, first.outputs = bits, inputs, outputs
    return True


def _is_simple(flow: Flow, key: int) -> bool:
    op = flow[key]
    if op.kind is BROADCAST:
        return flow.given(key).is_single and any(flow[each].node.op in IN_REGISTERS for each in flow.readers[key])
    if op.node.op in WITH_SCALAR_IN_REGISTERS:
        return True
    return op.node.op in IN_REGISTERS and all(flow[source.node].kind is not SCALAR for source in op.inputs)


def _growth(flow: Flow, key: int) -> int:
    """A Cast to a wider type can only begin a function, and one to a narrower type only end it."""
    op = flow[key]
    return dtype_bits(op.view.dtype) - dtype_bits(flow.given(key).dtype) if op.node.op == "Cast" else 0
