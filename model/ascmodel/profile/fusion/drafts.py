"""A chain as the text of a formula, which opens as a graph."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ascmodel.i18n import tr
from ascmodel.profile.fusion.chains import Chain
from ascmodel.profile.fusion.operators import DTYPES, SPELLINGS
from ascmodel.profile.fusion.wiring import ChainValue
from ascmodel.profile.kernels.step import KernelShape

_CONDITIONS = ("Less", "Greater", "Equal", "NotEqual", "Logical")


class ChainDraft(NamedTuple):
    name: str
    text: str
    guesses: list[tuple[str, str]]
    """Each guessed wire, as the names of its source and its target."""
    notes: list[str]


def draft_chain(chain: Chain) -> ChainDraft:
    wiring = chain.wiring
    names = _numbered((value, "x" if max(value.shape) > 1 else "number") for value in wiring.arguments)
    names |= _numbered((value, f"{_stem(value.operator.name)}_") for value in wiring.computed if value.operator)
    guesses, lines = [], []
    used: set[ChainValue] = set()
    for value in wiring.computed:
        guessed = [names[operand] for operand in value.operands if operand.operator or operand in used]
        used.update(value.operands)
        guesses += [(source, names[value]) for source in guessed]
        remark = f"  # {tr('guessed wire: {names}', names=', '.join(guessed))}" if guessed else ""
        lines.append(f"{names[value]} = {_expression(value, [names[each] for each in value.operands])}{remark}")
    name = "fused_" + "_".join(list(dict.fromkeys(_stem(v.operator.name) for v in wiring.computed if v.operator))[:4])
    arguments = [f'{names[value]}: "{_dtype(value)}{list(_shown(value.shape))}"' for value in wiring.arguments]
    notes = _notes(chain, names)
    body = [*lines, f"return {', '.join(names[value] for value in wiring.results)}"]
    text = [*(f"# {note}" for note in notes), "import torch", "", "", f"def {name}({', '.join(arguments)}):"]
    return ChainDraft(name, "\n".join([*text, *(f"    {line}" for line in body), ""]), guesses, notes)


def _stem(operator: str) -> str:
    return re.sub("^(Reduce|Real|Arg|Logical)|WithValue$", "", operator).lower()


def _numbered(stems: Iterable[tuple[ChainValue, str]]) -> dict[ChainValue, str]:
    counts: dict[str, int] = {}
    names = {}
    for value, stem in stems:
        counts[stem] = counts.get(stem, 0) + 1
        names[value] = f"{stem}{counts[stem]}"
    return names


def _dtype(value: ChainValue) -> str:
    return DTYPES.get(value.dtype, DTYPES["FLOAT"])[0]


def _shown(shape: KernelShape) -> KernelShape:
    return shape if max(shape) > 1 else (1,)


def _expression(value: ChainValue, operands: list[str]) -> str:
    assert value.operator
    sizes = zip(value.operands[0].shape, value.shape, strict=True)
    axes = tuple(axis for axis, (before, after) in enumerate(sizes) if before > after)
    if value.operator.reduces and not axes:
        return operands[0]
    text = SPELLINGS[value.operator.name].format(*operands, axes=axes[0] if len(axes) == 1 else axes)
    dtypes = {_dtype(operand) for operand in value.operands}
    if value.operator.name.startswith(_CONDITIONS) or dtypes - {"bool"} == {_dtype(value)}:
        return text
    return f"{text if text.isidentifier() else f'({text})'}.to(torch.{_dtype(value)})"


def _notes(chain: Chain, names: dict[ChainValue, str]) -> list[str]:
    notes = [tr("Drafted from a capture, which has no edges. Check each guessed wire against the model's code.")]
    if any(name.startswith("number") for name in names.values()):
        notes.append(tr("A capture does not record the values of numbers, so each is an argument."))
    if any(value.dtype not in DTYPES for value in names):
        notes.append(tr("Data types that the capture does not give are taken as float32."))
    if any("WithValue" in kind for kind in chain.kinds):
        notes.append(tr("The index that an ArgMaxWithValue or ArgMinWithValue also gives is left out."))
    if chain.passed:
        notes.append(
            tr(
                "{count} other kernels run in between and are left out. They may change these tensors.",
                count=chain.passed,
            )
        )
    return notes
