"""Do the `shape_semantic` annotations agree with the recorded shapes?"""

import re
from collections import Counter
from collections.abc import Iterator

from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascmodel.profile.checks.annotated import drafting
from ascmodel.profile.checks.reporter import ERROR, GLOBAL, INFO, WARNING, Reporter
from ascmodel.profile.config import Outline
from ascmodel.profile.kernels.kinds import NAMES
from ascmodel.profile.kernels.step import KernelShape, ProfileStep
from ascmodel.profile.parts.annotations import describe, entry_path

_BRACKET = re.compile(r"\[([^\[\]]*)\]")
_SIZE = re.compile(r"(?:(\w+)\s*=\s*)?([0-9]{1,19})")
_ARROW = re.compile("→|->")

_Mismatch = tuple[str, Severity, str]


def check(view: Outline, step: ProfileStep) -> Iterator[Finding]:
    report, symbols = Reporter(view.schema_version, "shapes"), _symbols(view)
    entries = [
        (placed, entry) for placed in view.placed_nodes() for entry in placed.node.kernels if entry.shape_semantic
    ]
    if not entries:
        yield report("V0", ERROR, GLOBAL, tr("No kernel has a shape_semantic."), fix=drafting(step))
    known: dict[tuple[str, int], list[_Mismatch]] = {}
    for placed, entry in entries:
        if isinstance(entry.shape_semantic, str) and entry.index is not None and 0 <= entry.index < len(step):
            if (key := (entry.shape_semantic, step.signatures[entry.index])) not in known:
                known[key] = list(_mismatches(entry.shape_semantic, *step.shapes(entry.index), symbols))
            for id, severity, message in known[key]:
                yield report(id, severity, entry_path(placed, entry.index), message, [entry.index])


def _symbols(view: Outline) -> dict[str, int]:
    sizes = view.sizes or view.architecture.facts
    if isinstance(sizes, list):
        sizes = {str(fact.get("key")): fact.get("value") for fact in sizes if isinstance(fact, dict)}
    if not isinstance(sizes, dict):
        return {}
    return {symbol: sizes[key] for symbol, key in NAMES.symbols.items() if isinstance(sizes.get(key), int)}


def _brackets(text: str) -> list[list[str]]:
    return [[token.strip() for token in bracket.replace("，", ",").split(",")] for bracket in _BRACKET.findall(text)]


def _mismatches(
    text: str, inputs: list[KernelShape], outputs: list[KernelShape], symbols: dict[str, int]
) -> Iterator[_Mismatch]:
    recorded = describe(inputs, outputs)
    dimensions = {size for shape in inputs + outputs for size in shape}
    sizes = [match for tokens in _brackets(text) for token in tokens if (match := _SIZE.fullmatch(token))]
    named = {match[1]: int(match[2]) for match in sizes if match[1]}
    for name, size in named.items():
        if symbols.get(name, size) != size:
            yield (
                "V1",
                ERROR,
                tr("{name} is {size} here but {known} in the model.", name=name, size=size, known=symbols[name]),
            )
        if not dimensions:
            yield "V1", INFO, tr("{name}={size} cannot be checked: no shapes were recorded.", name=name, size=size)
    stated = {match[0]: int(match[2]) for match in sizes if match[1] or int(match[2]) > 2}
    for token, size in stated.items():
        if dimensions and size not in dimensions:
            yield "V1", WARNING, tr("{size} is not among the recorded sizes: {shapes}.", size=token, shapes=recorded)

    def size_of(token: str) -> int | None:
        literal = _SIZE.fullmatch(token)
        return int(literal[2]) if literal else named.get(token, symbols.get(token))

    sides = _ARROW.split(text)
    for side, shapes in ((sides[0], inputs), (sides[-1], outputs)) if len(sides) > 1 else ((text, inputs + outputs),):
        for position, tokens in enumerate(_brackets(side) if shapes else ()):
            wanted = [size for size in map(size_of, tokens) if size and size > 2 and size in dimensions]
            # Weights are often written transposed, so only a side's first tensor must keep its order.
            if not any(_holds(shape, wanted, in_order=position == 0) for shape in shapes):
                shown = f"[{', '.join(tokens)}]"
                message = tr(
                    "{shape} fits no tensor on its side, in that order: {shapes}.", shape=shown, shapes=recorded
                )
                yield "swapped", WARNING, message


def _holds(shape: KernelShape, sizes: list[int], in_order: bool) -> bool:
    remaining = iter(shape)
    return all(size in remaining for size in sizes) if in_order else Counter(sizes) <= Counter(shape)
