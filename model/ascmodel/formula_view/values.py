"""What each step of a program computes, as NumPy."""

import math
from collections.abc import Callable
from itertools import accumulate

from ascmodel.errors import InputError
from ascmodel.execution.program import Step
from ascmodel.formula_view import spellings
from ascmodel.formula_view.arrays import ArrayPrinter, Printed, padded, plain_ones, without_leading_ones
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BFLOAT16, BOOL, FLOAT16, FLOAT32, FLOATS, INT64, UINT8
from ascmodel.ir.view import View
from ascmodel.ops.families.broadcast import Broadcast
from ascmodel.ops.families.buffers import Scalar, named_size
from ascmodel.ops.families.concat import AlongOneAxis, Concat, Split
from ascmodel.ops.families.cube import MatMul, is_transposed
from ascmodel.ops.families.elementwise import Elementwise
from ascmodel.ops.families.gather import Gather, IndirectLoad
from ascmodel.ops.families.reduce import Reduce, Softmax
from ascmodel.ops.families.transpose import Transpose
from ascmodel.ops.scalars import scalar_value
from ascmodel.symbols import ONE, ZERO, Expr, Kind, SizeCondition
from ascmodel.tensors.terms.promotion import HALVES
from ascmodel.tensors.terms.sizes import is_equal
from ascmodel.tensors.terms.views import with_size

_METHODS = {"Sum": "sum", "Prod": "prod", "Mean": "mean", "Max": "max", "Min": "min", "Any": "max", "All": "min"}
_MOST_ORDERS = 64


def without_meaning(step: Step) -> InputError:
    return InputError(
        tr("What {op} computes is not established, so {name} has no formula.", op=step.op, name=step.name)
    )


class StepPrinter:
    def __init__(self, arrays: ArrayPrinter, soc: str | None) -> None:
        self._arrays, self._soc = arrays, soc
        self.conditions: list[SizeCondition] = []
        """What the printed ops need of the sizes."""
        # These need the printer's own work on shapes, which `ops` lies below.
        self._families: dict[type, Callable[[Step, list[Printed]], Printed | list[Printed]]] = {
            Scalar: self._scalar,
            Elementwise: self._elementwise,
            Broadcast: self.rearranged,
            Transpose: self.rearranged,
            Reduce: self._reduce,
            Softmax: self._softmax,
            Concat: self._concat,
            Split: self._split,
            Gather: self._gather,
            IndirectLoad: self._gather,
            MatMul: self._matmul,
        }

    def __call__(self, step: Step, inputs: list[Printed]) -> list[Printed]:
        values = self._families.get(type(step.family), self._own)(step, inputs)
        return values if isinstance(values, list) else [values]

    def _own(self, step: Step, inputs: list[Printed]) -> list[Printed]:
        """As the family itself spells it."""
        if not (templates := step.family.formulas(step.context)):
            raise InputError(tr("{op} has no spelling in NumPy, so {name} has no formula.", op=step.op, name=step.name))
        arrays, given = self._arrays, zip(inputs, (wire.view for wire in step.wires), strict=True)
        operands = [
            arrays.typed(self._whole(arrays.cast(each, view.dtype), view, len(view.repeats))) for each, view in given
        ]
        return [
            Printed(arrays.code(template, *operands), plain_ones(view.repeats), view.dtype)
            for template, view in zip(templates, step.views, strict=True)
        ]

    def rearranged(self, step: Step, inputs: list[Printed]) -> Printed:
        return self.onto(inputs[0], step.wires[0].view, step.views[0])

    def onto(self, array: Printed, given: View, wanted: View) -> Printed:
        """By axis where the views share them, else by position."""
        if given.axes == wanted.axes or not array.shape:
            return array
        repeats = plain_ones(given.repeats)
        if all(axis in wanted.axes for axis, size in zip(given.axes, repeats, strict=True) if size is not ONE):
            return self._arrays.arranged(array, given.axes, wanted.axes)
        return array if len(given.axes) == len(wanted.axes) else self._exactly(self._whole(array, given), wanted)

    def _whole(self, array: Printed, view: View, rank: int | None = None) -> Printed:
        repeats = plain_ones(view.repeats)
        return self._arrays.spread(array, padded(repeats, rank or len(repeats)), exactly=rank is not None)

    def _exactly(self, array: Printed, view: View) -> Printed:
        return self._arrays.fitted(array, plain_ones(view.repeats))

    def _scalar(self, step: Step, _: list[Printed]) -> Printed:
        node, header, dtype = step.context.node, step.context.header, step.views[0].dtype
        value = named_size(node, header) or node.attrs.get("value")
        if isinstance(value, Expr):
            text = self._ratio(header.resolve(value))
        elif (number := scalar_value(value)) is None:
            raise without_meaning(step)
        elif dtype == BOOL:
            text = str(bool(number))
        elif dtype not in FLOATS:
            text = str(int(str(value)) if str(value).strip().removeprefix("-").isdecimal() else int(number))
        else:
            text = _float_text(number)
        return Printed(self._arrays.code(text), (), dtype, is_number=True)

    def _ratio(self, value: Expr) -> str:
        """A size as a float, which may have fractions."""
        if value.constant is not None:
            return _float_text(float(value.constant))
        sizes = self._arrays.sizes
        if value.kind is Kind.POWER and value.operands[1].constant is not None:
            return f"{sizes.tight(value.operands[0])} ** {float(value.operands[1].constant)}"
        return sizes.divided(value, "/") if value.kind is Kind.PRODUCT else sizes(value)

    def _elementwise(self, step: Step, inputs: list[Printed]) -> Printed | list[Printed]:
        arrays, op, view = self._arrays, step.op, step.views[0]
        operands = [self.onto(array, wire.view, view) for array, wire in zip(inputs, step.wires, strict=True)]
        if op == "Cast":
            return arrays.cast(operands[0], view.dtype)
        rank = max(len(each.shape) for each in operands)
        columns = zip(*(padded(each.shape, rank) for each in operands), strict=True)
        shape = tuple(next((size for size in column if size is not ONE), ONE) for column in columns)
        if op in spellings.ON_TRUTHS and all(each.dtype == BOOL for each in operands):
            return self._as_truth(
                Printed(arrays.code(spellings.ON_TRUTHS[op], *map(arrays.typed, operands)), shape, BOOL), view
            )
        condition = spellings.CONDITION_PORTS.get(op)
        for port, wire in enumerate(step.wires):
            if port != condition:
                operands[port] = arrays.cast(operands[port], wire.view.dtype)
            elif self._soc == "v1" and operands[port].dtype != BOOL:
                operands[port] = arrays.changed(operands[port], "{0} == 1")
        first = int(condition == 0)
        is_wide = op not in spellings.SINGLE_STEPS and operands[first].dtype in HALVES
        if is_wide or (op in spellings.OF_FLOATS and operands[first].dtype not in FLOATS):
            operands = [arrays.cast(each, FLOAT32) if is_wide is (each.dtype in HALVES) else each for each in operands]
        if op in ("LShift", "RShift"):
            operands[1] = arrays.cast(operands[1], operands[0].dtype)
        if all(each.is_number for port, each in enumerate(operands) if port != condition):
            operands[first] = arrays.typed(operands[first])
        dtype = operands[first].dtype
        if op.startswith("ShiftedChebyshev"):
            return arrays.cast(self._chebyshev(step, operands[0]), view.dtype)
        if op == "Frexp":
            parts = (
                Printed(arrays.code(f"np.frexp({{0}})[{port}]", *operands), shape, each.dtype)
                for port, each in enumerate(step.views)
            )
            return list(parts)
        template = self._template(step, operands)
        if "{1}." in template:
            operands = list(map(arrays.typed, operands))
        numbers = [
            Printed(arrays.code(_float_text(step.context.number(name))), (), dtype) for name in step.context.spec.attrs
        ]
        if template == "{0}":
            return operands[0]
        if op in spellings.ON_V1 and self._soc == "v1":
            dtype = FLOAT16
        elif op in spellings.TESTS:
            return self._as_truth(Printed(arrays.code(template, *operands), shape, BOOL), view)
        return arrays.cast(Printed(arrays.code(template, *operands, *numbers), shape, dtype), view.dtype)

    def _as_truth(self, array: Printed, view: View) -> Printed:
        return array if view.dtype == UINT8 else self._arrays.cast(array, view.dtype)

    def _template(self, step: Step, operands: list[Printed]) -> str:
        op = step.op
        if op == "Mul" and operands[0].code is operands[1].code:
            return "{0} ** 2"
        if op == "ClipByValue" and all(each.is_number for each in operands[1:]):
            low, high = (scalar_value(each.code.fragments[0]) for each in operands[1:])
            if low is not None and high is not None and low <= high and operands[0].dtype != BFLOAT16:
                return "np.clip({0}, {1}, {2})"
        tables = [spellings.ON_V1] if self._soc == "v1" else []
        tables += [spellings.ON_WHOLE_NUMBERS] if operands[0].dtype not in FLOATS else []
        template = next(
            (table[op] for table in (*tables, spellings.SINGLE_STEPS, spellings.IN_FLOAT32) if op in table), None
        )
        if template is None:
            raise without_meaning(step)
        return template

    def _chebyshev(self, step: Step, x: Printed) -> Printed:
        order, (scale, shift) = int(step.context.number("n")), spellings.CHEBYSHEV[step.op[-1]]
        if order > _MOST_ORDERS:
            raise without_meaning(step)
        arrays = self._arrays
        current = arrays.changed(x, "np.ones_like({0})" if order >= 0 else "np.zeros_like({0})")
        following = arrays.changed(x, f"{scale} * {{0}} - {-shift}")
        for _ in range(order):
            current, following = (
                following,
                x._replace(code=arrays.code("(4 * {0} - 2) * {1} - {2}", x, following, current)),
            )
        return current

    def _reduce(self, step: Step, inputs: list[Printed]) -> Printed:
        arrays, op, source = self._arrays, step.op, step.wires[0].view
        if op not in _METHODS and op != "ArgMax":
            raise without_meaning(step)
        reduced = set(step.family.chosen(step.context)) - source.still_axes
        repeats = plain_ones(source.repeats)
        dims = [
            dim - len(repeats) for dim, axis in enumerate(source.axes) if axis in reduced and repeats[dim] is not ONE
        ]
        array, view = arrays.cast(inputs[0], source.dtype), step.views[0]
        if op == "ArgMax" and len(dims) != 1:
            if dims:
                raise without_meaning(step)
            return Printed(arrays.code("0"), (), view.dtype, is_number=True)
        if dims:
            given = padded(array.shape, len(repeats))
            wanted = tuple(repeats[dim] if dim in dims else given[dim] for dim in range(-len(repeats), 0))
            array = arrays.spread(array, wanted)
            adds_up = op in ("Sum", "Prod", "Mean")
            array = (
                arrays.cast(array, FLOAT32)
                if (adds_up and array.dtype in HALVES) or (op == "Mean" and array.dtype not in FLOATS)
                else array
            )
            kept = f", dtype={arrays.dtype(array.dtype)}" if adds_up and array.dtype not in FLOATS else ""
            shape = tuple(ONE if dim in dims else array.shape[dim] for dim in range(-len(array.shape), 0))
            call = f"{_METHODS.get(op, 'argmax')}({dims[0] if len(dims) == 1 else tuple(dims)}{kept}, keepdims=True)"
            array = Printed(arrays.code(f"{{0}}.{call}", array), shape, INT64 if op == "ArgMax" else array.dtype)
        result = View.contiguous(view.dtype, source.axes, padded(array.shape, len(repeats)))
        return self.onto(arrays.cast(array, view.dtype), result, view)

    def _softmax(self, step: Step, inputs: list[Printed]) -> Printed:
        arrays, view = self._arrays, step.views[0]
        array = self._whole(
            self.rearranged(step, inputs), view, len(without_leading_ones(plain_ones(view.repeats))) or 1
        )
        array = arrays.cast(array, FLOAT32)
        powers = array._replace(code=arrays.code("np.exp({0} - {0}.max(-1, keepdims=True))", array))
        powers.code.hint = "powers"
        return arrays.cast(array._replace(code=arrays.code("{0} / {0}.sum(-1, keepdims=True)", powers)), view.dtype)

    def _along(self, step: Step, whole: View) -> tuple[int, int]:
        """The dim of a Concat or a Split, from the end, and the rank that its arrays need."""
        assert isinstance(step.family, AlongOneAxis)
        dim = step.family.dim(step.context) - len(whole.repeats)
        return dim, max(-dim, len(without_leading_ones(plain_ones(whole.repeats))))

    def _concat(self, step: Step, inputs: list[Printed]) -> Printed:
        arrays, view = self._arrays, step.views[0]
        dim, rank = self._along(step, view)
        shape = padded(plain_ones(view.repeats), rank)
        parts = []
        for array, wire in zip(inputs, step.wires, strict=True):
            pairs = (with_size(each, dim + rank) for each in (padded(array.shape, rank), shape))
            self.conditions += [
                SizeCondition(a, "==", b) for a, b in zip(*pairs, strict=True) if a is not ONE and not is_equal(a, b)
            ]
            length = plain_ones(wire.view.repeats)[dim] if len(wire.view.repeats) >= -dim else ONE
            parts.append(
                arrays.spread(arrays.cast(array, view.dtype), with_size(shape, dim + rank, length), exactly=True)
            )
        listed = ", ".join(f"{{{port}}}" for port in range(len(parts)))
        return Printed(arrays.code(f"np.concatenate([{listed}], {dim})", *parts), shape, view.dtype)

    def _split(self, step: Step, inputs: list[Printed]) -> list[Printed]:
        arrays, source = self._arrays, step.wires[0].view
        dim, rank = self._along(step, source)
        array = self._whole(inputs[0], source, rank)
        lengths = [plain_ones(view.repeats)[dim] for view in step.views]
        pieces = []
        for place, (start, length) in enumerate(zip(accumulate(lengths, initial=ZERO), lengths, strict=False)):
            stop = arrays.sizes(start + length) if place < len(lengths) - 1 else ""
            key = f"{arrays.sizes(start) if place else ''}:{stop}"
            keys = [key if each == dim else ":" for each in range(-rank, 0)]
            pieces.append(arrays.indexed(array, keys, with_size(array.shape, dim + rank, length)))
        return pieces

    def _gather(self, step: Step, inputs: list[Printed]) -> Printed:
        arrays, views = self._arrays, [wire.view for wire in step.wires]
        rank = len(views[0].repeats)
        if not rank:
            raise without_meaning(step)
        dim = step.context.whole("axis") % rank - rank
        if step.op == "Gather":
            table = self._whole(inputs[0], views[0], max(-dim, len(without_leading_ones(plain_ones(views[0].repeats)))))
            indices = self._whole(inputs[1], views[1])
            shape = with_size(table.shape, dim + len(table.shape), *indices.shape)
            template = "{0}[{1}]" if -dim == len(table.shape) else f"np.take({{0}}, {{1}}, {dim})"
        else:
            table, indices = (self._whole(array, view, rank) for array, view in zip(inputs, views, strict=True))
            shape, template = indices.shape, f"np.take_along_axis({{0}}, {{1}}, {dim})"
            sizes = [table.shape[each] if each == dim else shape[each] for each in range(-rank, 0)]
            keys = [
                ":" if size is own else f":{arrays.sizes(size)}" for size, own in zip(sizes, table.shape, strict=True)
            ]
            table = arrays.indexed(table, keys, tuple(sizes))
        return self._exactly(Printed(arrays.code(template, table, indices), shape, table.dtype), step.views[0])

    def _matmul(self, step: Step, inputs: list[Printed]) -> Printed:
        arrays, context, view = self._arrays, step.context, step.views[0]
        if "Offset" in step.op or context.whole("offset_x"):
            raise without_meaning(step)
        working = view.dtype if step.wires[0].view.dtype == view.dtype else FLOAT32
        matrices = []
        for port, wire in enumerate(step.wires[:2]):
            matrix = self._whole(inputs[port], wire.view, max(2, len(wire.view.repeats)))
            if is_transposed(context, port):
                shape = (*matrix.shape[:-2], matrix.shape[-1], matrix.shape[-2])
                matrix = arrays.changed(matrix, "{0}.T" if len(shape) == 2 else "{0}.swapaxes(-2, -1)", shape)
            matrices.append(arrays.cast(matrix, working))
        rank = max(len(each.shape) for each in matrices)
        batches = zip(*(padded(each.shape, rank)[:-2] for each in matrices), strict=True)
        shape = (*(b if a is ONE else a for a, b in batches), matrices[0].shape[-2], matrices[1].shape[-1])
        biases = [arrays.cast(each, working) for each in inputs[2:]]
        template = "{0} @ {1} + {2}" if biases else "{0} @ {1}"
        template = f"np.maximum({template}, 0)" if context.whole("has_relu") else template
        template = f"({template}).astype(bfloat16)" if working == BFLOAT16 else template  # NumPy gives float32
        return self._exactly(
            arrays.cast(Printed(arrays.code(template, *matrices, *biases), shape, working), view.dtype), view
        )


def _float_text(value: float) -> str:
    return (
        repr(float(value)) if math.isfinite(value) else "np.nan" if math.isnan(value) else f"{'-' * (value < 0)}np.inf"
    )
