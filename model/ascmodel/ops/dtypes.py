"""The dtypes that an op's outputs get."""

from collections.abc import Sequence

from ascmodel.ir.dtypes import FLOAT32, UINT8
from ascmodel.ir.view import View
from ascmodel.ops.family import NodeContext


def bound_types(context: NodeContext) -> dict[str, int]:
    """Each type variable's dtype, from its first input. A tensor outranks a Scalar."""
    bound: dict[str, int] = {}
    for is_scalar in (False, True):
        for port, tensor in context.connected:
            if tensor.family.is_scalar is is_scalar:
                bound.setdefault(context.spec.input(port).type_var, tensor.view.dtype)
    bound.pop("", None)
    return bound


def has_free_dtype(context: NodeContext, port: int = 0) -> bool:
    """Whether no input shares the output's type variable, so that `Params.dtype` may choose it."""
    return context.spec.output(port).type_var not in context.spec.input_type_vars


def output_dtype(context: NodeContext, port: int = 0) -> int:
    bound = bound_types(context)
    type_var = context.spec.output(port).type_var
    if type_var in context.spec.input_type_vars:
        return bound.get(type_var, FLOAT32)
    if context.params.dtype is not None:
        return context.params.dtype
    given = next(iter(bound.values()), FLOAT32)
    choices = context.spec.choices(type_var, bound) or context.spec.choices(type_var, {})
    # A truth value is uint8, which both SoCs take.
    preferred = UINT8 if context.spec.group == "compare" and context.node.op != "LogicalNot" else given
    return preferred if preferred in choices or not choices else choices[0]


def lift_dtype(context: NodeContext, stated: Sequence[View]) -> int | None:
    """The stated dtype where it is a choice. Otherwise it is left to be derived, and pinned if it differs."""
    port = next((port for port in range(len(stated)) if has_free_dtype(context, port)), None)
    if port is None or (stated[port].dtype == output_dtype(context, port) and context.spec.group != "cast"):
        return None
    possible = context.node.op == "Cast" or stated[port].dtype in context.spec.choices(
        context.spec.output(port).type_var, {}
    )
    return stated[port].dtype if possible else None
