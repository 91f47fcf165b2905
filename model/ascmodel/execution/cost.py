"""What a graph moves and computes, counted from its views. These are counts, not predicted times."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ascmodel.execution.program import Buffer, Program, Step, StepOutput, lifetimes, outputs_of
from ascmodel.findings import Finding, Severity, has_errors
from ascmodel.i18n import mark, tr
from ascmodel.ir.dtypes import dtype_bits
from ascmodel.ir.view import View
from ascmodel.symbols import ONE, ZERO, Expr, at_most, is_one, maximum, product, total
from ascmodel.symbols.expr import number

Sizes = Mapping[str, int]

ALIGNMENT = 32
_MOST_PROOFS = 8

TITLES = {
    "bytes_read": mark("Bytes read"),
    "bytes_read_by_tiles": mark("Bytes read, tile by tile"),
    "bytes_written": mark("Bytes written"),
    "operations": mark("Operations"),
    "operations_per_byte": mark("Operations per byte"),
    "peak_live_bytes": mark("Peak live bytes"),
    "fusion_saves_bytes": mark("Bytes that fusion saves"),
    "strided_loads": mark("Strided loads"),
    "unaligned_loads": mark("Unaligned loads"),
}


class Measure(NamedTuple):
    formula: Expr | None
    """None for a count of loads, which is made at each set of sizes."""
    at: Callable[[Sizes], float | None]
    """None where a symbol has no size."""

    @property
    def text(self) -> str:
        return self.formula.text if self.formula else ""


class Traffic(NamedTuple):
    buffer: Buffer
    read: Measure
    written: Measure


@dataclass(frozen=True)
class Cost:
    program: Program
    totals: dict[str, Measure]
    """By the keys of `TITLES`."""
    traffic: list[Traffic]

    def findings(self, sizes: Sizes) -> Iterator[tuple[Step, Finding]]:
        """The slow loads, and the ops that the counts leave out."""
        tests = (("strided-load", _strided), ("unaligned-load", _unaligned))
        explain = cache(lambda view, offset: [(code, test(view, offset, sizes)) for code, test in tests])
        if self.program.steps and not self.program.needed:
            message = tr("No node reaches an Output or a Workspace, so nothing is counted.")
            yield (
                self.program.steps[-1],
                self.program.steps[-1].placed(Finding("cost-empty", Severity.WARNING, message)),
            )
        for step in self.program.needed:
            if has_errors(step.findings):
                message = tr("It has an error, so the counts may be wrong.")
                yield step, step.placed(Finding("cost-unreliable", Severity.WARNING, message))
            if step.family.is_load:
                reasons = explain(step.views[0], step.context.offset)
                yield from (
                    (step, step.placed(Finding(code, Severity.INFO, reason))) for code, reason in reasons if reason
                )
            elif step.context.node.inner is None and _operations(step) is None:
                message = tr("What {op} does is not known, so its work is not counted.", op=step.op)
                yield step, step.placed(Finding("cost-unknown", Severity.WARNING, message))


def cost_of(program: Program) -> Cost:
    steps = [step for step in program.needed if not step.context.header.fused]
    read, written = _traffic(steps)
    all_read, all_written = (_sum(part for parts in side.values() for part in parts) for side in (read, written))
    operations, moved = _sum(filter(None, map(_operations, steps))), all_read + all_written
    loads = Counter((step.views[0], step.context.offset) for step in steps if step.family.is_load)
    again = _sum(_bytes(step.views[0]) * (step.tile_repeats - 1) for step in steps if step.tile_repeats is not ONE)
    totals = {
        "bytes_read": _measure(all_read),
        **({"bytes_read_by_tiles": _measure(all_read + again)} if any(any(step.tiles) for step in steps) else {}),
        "bytes_written": _measure(all_written),
        "operations": _measure(operations),
        "operations_per_byte": _measure(ZERO if moved is ZERO else operations / moved),
        "peak_live_bytes": _measure(_peak_live(steps)),
        "fusion_saves_bytes": _measure(_saved_by_fusion(steps)),
        "strided_loads": _count_loads(loads, _strided),
        "unaligned_loads": _count_loads(loads, _unaligned),
    }
    buffers = (
        buffer for buffer in program.buffers if buffer.kind != "workspace" or buffer in read or buffer in written
    )
    return Cost(program, totals, [Traffic(b, _measure(_sum(read[b])), _measure(_sum(written[b]))) for b in buffers])


def sweep(measure: Measure, sizes: Sizes, symbol: str, most: int, points: int = 256) -> dict[int, float]:
    """The measure as one symbol goes from 1 to `most`."""
    # An odd step meets every remainder, so that the curve does not hide what alignment does.
    values = ((size, measure.at({**sizes, symbol: size})) for size in (*range(1, most, most // points | 1), most))
    return {size: value for size, value in values if value is not None}


def spell_count(value: float | None) -> str:
    return "?" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:.3g}"


def _measure(formula: Expr) -> Measure:
    def at(sizes: Sizes) -> float | None:
        value = formula.evaluate(sizes)
        return None if value is None else int(value) if value.denominator == 1 else float(value)

    return Measure(formula, at)


def _sum(parts: Iterable[Expr]) -> Expr:
    return total(part * count for part, count in Counter(parts).items())


@cache
def _element_bytes(dtype: int) -> Expr:
    return ONE * dtype_bits(dtype) / 8


@lru_cache(maxsize=4096)
def _bytes(view: View) -> Expr:
    """An axis with stride 0 repeats the same elements."""
    moving = (repeat for repeat, stride in zip(view.repeats, view.strides, strict=False) if stride is not ZERO)
    return product((_element_bytes(view.dtype), *moving))


def _traffic(steps: Sequence[Step]) -> tuple[defaultdict[Buffer, list[Expr]], defaultdict[Buffer, list[Expr]]]:
    read: defaultdict[Buffer, list[Expr]] = defaultdict(list)
    written: defaultdict[Buffer, list[Expr]] = defaultdict(list)
    for step in steps:
        own = step.views[0]
        if step.family.is_store:
            written[step.buffers[0]].append(_bytes(own))
        elif step.op == "ScalarData":
            read[step.buffers[0]].append(_element_bytes(own.dtype))
        elif not step.family.is_buffer:
            # A Load, and a Gather from its table, read as much as they yield. Any other input is read whole.
            for port, wire in enumerate(step.inputs):
                if wire and wire.buffer and not wire.step.family.is_scalar:
                    picks = port == 0 and step.family.reads_buffer
                    read[wire.buffer].append(_bytes(own if picks else wire.view))
    return read, written


def _operations(step: Step) -> Expr | None:
    return step.family.operations(step.context, step.views)


def _is_on_chip(wire: StepOutput) -> bool:
    return not wire.buffer and not wire.step.family.is_scalar


def _held_bytes(wire: StepOutput, *, is_tiled: bool) -> Expr:
    """Of one tile, where the graph is scheduled. What has no tile there lives in registers."""
    tile = wire.step.tiles[wire.port] if wire.step.tiles else None
    return tile * _element_bytes(wire.view.dtype) if tile else ZERO if is_tiled else _bytes(wire.view)


def _peak_live(steps: Sequence[Step]) -> Expr:
    """Which moment is the fullest depends on the sizes, so this is the maximum of all that can be."""
    live: Counter[tuple[Expr, ...]] = Counter()
    tiled = {step.graph for step in steps if any(step.tiles)}
    peaks: list[Counter[tuple[Expr, ...]]] = []

    def tally(wires: Iterable[StepOutput]) -> Counter[tuple[Expr, ...]]:
        """Bytes, as a coefficient for each product of symbols."""
        found: dict[tuple[Expr, ...], Any] = defaultdict(int)
        for wire in filter(_is_on_chip, wires):
            coefficient, factors = _held_bytes(wire, is_tiled=wire.step.graph in tiled).split_coefficient()
            found[factors] += coefficient
        return Counter(found)

    for step, ending in lifetimes(steps):
        live += tally(outputs_of(step))
        if freed := tally(ending):
            if not any(live <= peak for peak in peaks):
                peaks = [*(peak for peak in peaks if not peak <= live), live.copy()]
            live -= freed
    sums = [total(product((number(count), *factors)) for factors, count in peak.items()) for peak in peaks]
    for candidate in sums[:] if len(sums) <= _MOST_PROOFS else ():
        if any(other is not candidate and at_most(candidate, other) for other in sums):
            sums.remove(candidate)
    return maximum(*sums) if sums else ZERO


def _saved_by_fusion(steps: Sequence[Step]) -> Expr:
    """Were each op a kernel, it would read its inputs from memory and write its result there."""
    origins: dict[StepOutput, StepOutput] = {}
    reads: Counter[StepOutput] = Counter()
    stored = set()
    for step in steps:
        sources = {origins.get(wire, wire) for wire in step.wires}
        if step.family.expands and sources:
            origins[StepOutput(step, 0)] = sources.pop()
        elif step.family.is_store:
            stored |= sources
        elif not (step.family.is_buffer or step.family.is_scalar or step.family.is_load or step.family.expands):
            reads.update(filter(_is_on_chip, sources))
    # A loaded tensor is read once anyway, and a stored one is written anyway.
    trips = {wire: count + (-1 if wire.step.family.is_load else wire not in stored) for wire, count in reads.items()}
    return _sum(_bytes(wire.view) * count for wire, count in trips.items())


def _walked(view: View, sizes: Sizes) -> list[tuple[Expr, Expr]]:
    """The repeat and stride of each axis that has more than one element."""
    pairs = zip(view.repeats, view.strides, strict=False)
    return [(repeat, stride) for repeat, stride in pairs if not is_one(repeat) and repeat.evaluate(sizes) != 1]


def _strided(view: View, offset: Expr, sizes: Sizes) -> str | None:
    for _, stride in _walked(view, sizes)[-1:]:
        if stride.evaluate(sizes) != 1:
            return tr("Its innermost stride is {stride}, not 1, so it reads no contiguous rows.", stride=stride)
    return None


def _unaligned(view: View, offset: Expr, sizes: Sizes) -> str | None:
    walked = _walked(view, sizes)
    lengths = [(mark("It starts {count} bytes into its buffer, which is no multiple of {alignment}."), offset)]
    if len(walked) > 1 and walked[-1][1] is ONE:
        lengths.append((mark("Its rows are {count} bytes long, which is no multiple of {alignment}."), walked[-1][0]))
        apart = mark("Its rows are {count} bytes apart, which is no multiple of {alignment}.")
        lengths += [(apart, stride) for _, stride in walked[:-1]]
    for sentence, elements in lengths:
        count = (elements * _element_bytes(view.dtype)).evaluate(sizes)
        if count is not None and count % ALIGNMENT:
            return tr(sentence, count=abs(count), alignment=ALIGNMENT)
    return None


def _count_loads(loads: Counter[tuple[View, Expr]], is_slow: Callable[[View, Expr, Sizes], object]) -> Measure:
    needed = {
        name for view, offset in loads for size in (offset, *view.repeats, *view.strides) for name in size.symbols
    }

    def at(sizes: Sizes) -> int | None:
        return sum(count for walk, count in loads.items() if is_slow(*walk, sizes)) if needed <= sizes.keys() else None

    return Measure(None, at)
