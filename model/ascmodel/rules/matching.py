"""Matching tensors against a rule's inputs, with the checks that the graph engine leaves out."""

from collections.abc import Sequence
from math import prod

from ascmodel.i18n import tr
from ascmodel.ir.dtypes import parse_dtype
from ascmodel.rules.reader import PatternItem, ShapePattern
from ascmodel.rules.source import Report
from ascmodel.rules.tensors import RuleInput
from ascmodel.symbols import Expr, Verdict, as_expr, assignments, compare, symbol, witness

_DATA_DTYPES = [parse_dtype(name) for name in ("int32", "uint32", "int64")]


class Binder:
    """Reads each symbol from its first occurrence, and compares the later ones with it."""

    def __init__(self, needed: frozenset[str], report: Report, *, free_data: bool) -> None:
        self.values: dict[str, Expr] = {}
        self._unread = set(needed)
        self._report = report
        self._free_data = free_data
        self._excused: set[int] = set()
        """Inputs that already have a finding."""

    def bind(self, patterns: Sequence[ShapePattern], tensors: Sequence[RuleInput | None]) -> None:
        for index, pattern in enumerate(patterns):
            if pattern.slots is None:
                continue
            tensor = tensors[index] if index < len(tensors) else None
            # Where an input holds a v, its items are positions in the data, and say nothing of the rank.
            is_shape = not any(slot.reads_data for slot in pattern.slots)
            rank = max(
                (at + 1 for at, slot in enumerate(pattern.slots) if is_shape or slot.symbol[:1] == "s"), default=0
            )
            if tensor and (len(tensor.shape) < rank or (is_shape and len(tensor.shape) > rank)):
                message = tr(
                    "Input {index} has rank {found}, but the rule expects rank {expected}.",
                    index=index,
                    found=len(tensor.shape),
                    expected=rank,
                )
                self._fail(index, "wrong_rank", message, PatternItem(pattern.span))
            for position, slot in enumerate(pattern.slots):
                if slot.symbol or (is_shape and slot.constant is not None):
                    self._match(slot, index, position, tensor)

    def _match(self, slot: PatternItem, index: int, position: int, tensor: RuleInput | None) -> None:
        needed = slot.symbol in self._unread
        self._unread.discard(slot.symbol)
        read = self._element if slot.reads_data else self._dimension
        found = read(slot, index, position, tensor, needed)
        if found is None:
            return
        expected = self.values.setdefault(slot.symbol, found) if slot.constant is None else as_expr(slot.constant)
        if index not in self._excused:
            self._compare(slot, index, position, found, expected)

    def _dimension(
        self, slot: PatternItem, index: int, position: int, tensor: RuleInput | None, needed: bool
    ) -> Expr | None:
        if tensor is None and needed:
            message = tr("The rule reads {name} from input {index}, which is absent.", name=slot.symbol, index=index)
            self._fail(index, "input_missing", message, slot)
        if tensor is None or position >= len(tensor.shape):
            return None
        size = tensor.shape[position]
        if (size.integer or 0) >= 0:
            return size
        if not needed:
            return None
        unknown = symbol(f"in{index}_{position}")
        message = tr(
            "Input {index} has the size {size}, taken here as the unknown {name}. "
            "The graph engine computes with {size} as a number.",
            index=index,
            size=size,
            name=unknown,
        )
        self._report.warn("unknown_size", message, slot.span)
        return unknown

    def _element(
        self, slot: PatternItem, index: int, position: int, tensor: RuleInput | None, needed: bool
    ) -> Expr | None:
        if tensor and tensor.data is not None and position < len(tensor.data):
            if tensor.dtype in _DATA_DTYPES:
                return tensor.data[position]
            if needed:
                message = tr("The data of input {index} must be int32, uint32 or int64.", index=index)
                self._fail(index, "value_dtype_unsupported", message, slot)
        elif needed:
            if tensor and self._free_data and _may_hold(tensor, position):
                return symbol(slot.symbol)
            message = tr(
                "The rule reads {name} from element {position} of input {index}, for which there is no data.",
                name=slot.symbol,
                position=position,
                index=index,
            )
            self._fail(index, "value_unavailable", message, slot)
        return None

    def _compare(self, slot: PatternItem, index: int, position: int, found: Expr, expected: Expr) -> None:
        verdict = compare(found, expected)
        if verdict is Verdict.EQUAL:
            return
        code = "symbol_mismatch" if slot.symbol else "constant_mismatch"
        message = tr(
            "Input {index} has {found} at position {position}, where the rule expects {expected}.",
            index=index,
            found=found,
            position=position,
            expected=f"{slot.symbol} = {expected}" if slot.symbol and slot.symbol != str(expected) else expected,
        )
        if verdict is Verdict.DIFFERENT:
            self._report.error(code, message, slot.span)
            return
        if sizes := witness(found, expected):
            message += " " + tr("They differ at {sizes}.", sizes=assignments(sizes))
        self._report.warn(code, message, slot.span)

    def _fail(self, index: int, code: str, message: str, slot: PatternItem) -> None:
        if index not in self._excused:
            self._excused.add(index)
            self._report.error(code, message, slot.span)


def _may_hold(tensor: RuleInput, position: int) -> bool:
    sizes = [size.integer for size in tensor.shape if size.integer is not None and size.integer >= 0]
    return len(sizes) < len(tensor.shape) or position < prod(sizes)
