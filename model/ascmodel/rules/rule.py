"""A JSON inference rule, read once and applied to any inputs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from os import PathLike

from ascmodel.files import read_text
from ascmodel.findings import Finding
from ascmodel.i18n import language_cache, tr
from ascmodel.ir.dtypes import dtype_name
from ascmodel.rules.formula import SizeFormula, is_dynamic
from ascmodel.rules.matching import Binder
from ascmodel.rules.reader import ShapeHalf, ShapePattern, check_keys, read_dtypes, read_shape
from ascmodel.rules.sizing import size_of
from ascmodel.rules.source import Report, read_json
from ascmodel.rules.tensors import RuleInput, RuleShape
from ascmodel.symbols import Shape, is_name


@dataclass(frozen=True, slots=True)
class Outcome:
    shapes: tuple[RuleShape, ...] | None
    """None when the rule's shape half is wrong, or a size has no value."""
    findings: tuple[Finding, ...] = ()
    """Those of these inputs only; the rule has its own."""


@dataclass(frozen=True, eq=False)
class Rule:
    text: str
    findings: tuple[Finding, ...]
    shape: ShapeHalf
    dtypes: tuple[int, ...] | None
    """None when the dtype half is wrong. As written, so a finding may say that there are too few or too many."""

    @property
    def input_count(self) -> int:
        return len(self.shape.inputs)

    @property
    def output_count(self) -> int:
        return len(self.shape.outputs)

    @property
    def is_json(self) -> bool:
        return all(finding.code != "json_syntax" for finding in self.findings)

    def apply(self, shapes: Sequence[RuleShape | None]) -> Outcome:
        """Infer from shapes alone, as in a graph: a `v` symbol stays a free symbol. None is an absent input."""
        return _applied(self, tuple(shapes))

    def run(self, tensors: Sequence[RuleInput | None], node_outputs: int | None = None) -> Outcome:
        """Infer as at run time, where a `v` symbol needs data, for a node with so many outputs."""
        return self._infer(tensors, node_outputs, free_data=False)

    def _infer(self, tensors: Sequence[RuleInput | None], node_outputs: int | None, *, free_data: bool) -> Outcome:
        if not self.shape.sound:
            return Outcome(None)
        report = Report(self.text)
        binder = Binder(self._needed, report, free_data=free_data)
        binder.bind(self.shape.inputs, tensors)
        shapes = None
        if self._needed <= binder.values.keys():
            sizes = [[size_of(formula, binder.values, report) for formula in dims] for dims in self.shape.outputs]
            if not any(None in dims for dims in sizes):
                shapes = tuple(tuple(filter(None, dims)) for dims in sizes)
        if node_outputs not in (None, self.output_count):
            message = tr("Outputs of the rule: {rule}. Of the node: {node}.", rule=self.output_count, node=node_outputs)
            if node_outputs is not None and node_outputs < self.output_count:
                report.error("output_missing", message, self.shape.span)
            else:
                report.warn("output_unset", message, self.shape.span)
        return Outcome(shapes, tuple(report.findings))

    def describe(self, outcome: Outcome) -> list[tuple[str, str, str]]:
        """Per output, its shape, dtype and compile-time shape as text; "?" where there is none."""
        columns = (
            [str(Shape(dims)) for dims in outcome.shapes or ()],
            [dtype_name(code) for code in self.dtypes or ()],
            [str(list(dims)) for dims in self.compile_time_shapes or ()],
            range(self.output_count),
        )
        return [row[:3] for row in zip_longest(*columns, fillvalue="?")]

    @cached_property
    def _needed(self) -> frozenset[str]:
        return frozenset(name for dims in self.shape.outputs for formula in dims for name in formula.symbols)

    @cached_property
    def compile_time_shapes(self) -> tuple[tuple[int, ...], ...] | None:
        """What the engine knows before it sees any input; -1 is unknown."""
        if not self.shape.sound:
            return None

        def size(formula: SizeFormula) -> int:
            value = None if is_dynamic(formula.text) else size_of(formula, {}, Report(""))
            return -1 if value is None or value.integer is None else value.integer

        return tuple(tuple(map(size, dims)) for dims in self.shape.outputs)

    @cached_property
    def sample_inputs(self) -> tuple[str, ...]:
        """For `parse_tensor`: inputs that fit the rule, in its own symbols."""
        return tuple(map(_sample, self.shape.inputs))


def _sample(pattern: ShapePattern) -> str:
    if pattern.slots is None:
        return "none"
    items = [
        slot.symbol if is_name(slot.symbol) else str(1 if slot.constant is None else slot.constant)
        for slot in pattern.slots
    ]
    if not any(slot.reads_data for slot in pattern.slots):
        return ", ".join(items) or "[]"
    dims = [item if item.startswith("s") else "1" for item in items]
    shape = ", ".join(dims) if set(dims) != {"1"} else len(items)
    return f"{shape} = {', '.join(items)}"


@language_cache(maxsize=2**15)
def _applied(rule: Rule, shapes: tuple[RuleShape | None, ...]) -> Outcome:
    return rule._infer([None if shape is None else RuleInput(shape) for shape in shapes], None, free_data=True)


@language_cache(maxsize=256)
def read_rule(text: str) -> Rule:
    """Never raises: what is wrong is in `findings`."""
    report = Report(text)
    shape, dtypes = ShapeHalf(), None
    if root := read_json(report):
        shape = read_shape(root, report)
        dtypes = read_dtypes(root, len(shape.outputs), report)
        check_keys(root, ("shape", "dtype"), report)
    return Rule(text, tuple(report.findings), shape, dtypes)


def read_rule_file(path: str | PathLike[str]) -> Rule:
    """Raises `InputError` only if the file cannot be read as text."""
    return read_rule(read_text(path, limit=2**20).replace("\r\n", "\n"))


def op_name_error(name: str, taken: Iterable[str]) -> str | None:
    """Why a custom op cannot have this name, if it cannot."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,63}", name):
        return tr("Start with a letter A-Z, and use up to 64 letters, digits or _.")
    clash = next((other for other in taken if other.lower() == name.lower()), None)
    return clash and tr("There is already an op named {name}.", name=clash)
