"""A value as a form shows it: its text, and the edit that other text would make. Also those of axes and symbols."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.kernel.links import AxisRef
from ascmodel.document.document import Document
from ascmodel.document.edits import axes
from ascmodel.document.questions import Proposal
from ascmodel.document.sizes import shared
from ascmodel.document.sizes.resizing import resize
from ascmodel.errors import InputError
from ascmodel.i18n import mark, tr
from ascmodel.ir.graph import Edit
from ascmodel.ir.header import Axis, AxisKind, Header
from ascmodel.symbols import Expr, parse, split_at_commas

_FUNCTIONS = ("ceil", "floor", "max", "min")
_AXIS_KINDS: dict[int, str] = {
    AxisKind.BLOCK_OUT: mark("Outer block of {parents}"),
    AxisKind.BLOCK_IN: mark("Inner block of {parents}"),
    AxisKind.TILE_OUT: mark("Outer tile of {parents}"),
    AxisKind.TILE_IN: mark("Inner tile of {parents}"),
    AxisKind.MERGED: mark("Merged from {parents}"),
}


class Field(Struct, frozen=True):
    label: str
    text: str
    write: Callable[[str], Proposal] | None = None
    """Raises `InputError` with the reason. None if the value can only be read."""
    kind: Literal["text", "choice", "several"] = "text"
    """The text of a `choice` is one key of `choices`; that of `several` is some of them, with commas."""
    choices: tuple[tuple[str, str], ...] = ()
    """Keys and titles."""
    hint: str = ""
    placeholder: str = ""
    preview: Callable[[str], str] | None = None
    """What a text comes to. Raises `InputError` like `write`."""
    names: Callable[[], Sequence[str]] | None = None
    """The words to complete."""
    release: Callable[[], Proposal] | None = None
    """Present while the value is the user's own, and goes back to the derived or usual one."""
    hold: Callable[[], Proposal] | None = None
    """Present while the value can be pinned as it stands."""
    is_pin: bool = False


def formula_field(
    header: Header, label: str, shown: Expr | None, write: Callable[[Expr | None], Proposal], *, is_given: bool
) -> Field:
    """An expression in which an axis's name stands for its size. Emptied, it goes back to what is derived."""
    text = "" if shown is None else axes.formula_text(header, shown)

    def preview(typed: str) -> str:
        formula = shown if typed == text and shown is not None else axes.read_formula(header, typed)
        return sample_note(header, formula)

    return Field(
        label,
        text,
        lambda typed: write(axes.read_formula(header, typed) if typed else None),
        preview=preview,
        names=lambda: [*header.symbols, *(axis.name for axis in header.axes), *_FUNCTIONS],
        release=partial(write, None) if is_given else None,
    )


def axes_field(
    header: Header,
    label: str,
    shown: Sequence[int],
    write: Callable[[tuple[int, ...] | None], Proposal],
    *,
    is_given: bool,
) -> Field:
    """A list of axes by name. Emptied, it goes back to what is derived."""
    return Field(
        label,
        ", ".join(map(header.axis_name, shown)),
        lambda typed: write(read_axes(header, typed) or None),
        hint=tr("Names of axes, outermost first, with commas between them"),
        names=lambda: [axis.name for axis in header.axes],
        release=partial(write, None) if is_given else None,
    )


def sample_note(header: Header, formula: Expr) -> str:
    """The number that a formula comes to at the sample sizes, where that is not plain to see."""
    value = None if formula.number is not None else header.resolve(formula).evaluate(header.samples)
    return "" if value is None else f"= {value}"


def split_list(text: str) -> list[str]:
    """Empty items, and square brackets around the list, are dropped."""
    return list(filter(None, split_at_commas(text.strip().removeprefix("[").removesuffix("]"))))


def read_axes(header: Header, text: str) -> tuple[int, ...]:
    ids = {axis.name: axis.id for axis in reversed(header.axes)}
    names = [name for part in split_list(text) for name in ([part] if part in ids else part.split())]
    for position, name in enumerate(names):
        if name not in ids:
            known = ", ".join(axis.name for axis in header.axes)
            raise InputError(tr("There is no axis called {name}. The axes are: {names}.", name=name, names=known))
        if name in names[:position]:
            raise InputError(tr("{name} is listed twice.", name=name))
    return tuple(ids[name] for name in names)


def read_whole(text: str) -> int:
    value = parse(text).integer
    if value is None:
        raise InputError(tr("Enter a whole number."))
    return value


def graph_fields(analysis: Analysis) -> list[Field]:
    header = analysis.graph.header

    def rename(name: str) -> Edit:
        if not name:
            raise InputError(tr("A graph needs a name."))
        return Edit(tr("Rename the graph"), replace(header, name=name))

    loops = axes_field(
        header, tr("Loops"), header.loops, lambda ids: axes.set_loops(analysis, ids or ()), is_given=False
    )
    return [Field(tr("Name"), header.name, rename), loops]


def axis_fields(document: Document, ref: AxisRef) -> tuple[Field, Field]:
    """Its name and its size."""
    header = document.graphs[ref.graph].header
    axis = header.by_id[ref.axis]

    def preview(text: str) -> str:
        return sample_note(header, axis.size if text == axis.size.text else axes.read_formula(header, text))

    size = Field(
        tr("Size"),
        axis.size.text,
        lambda text: resize(document, ref, axes.read_formula(header, text)),
        hint=tr("A number, a symbol or an expression such as 4*s1"),
        preview=preview,
        names=lambda: [*header.symbols, *_FUNCTIONS],
    )
    return Field(tr("Name"), axis.name, partial(shared.rename_axis, document, ref)), size


def axis_origin(header: Header, axis: Axis) -> str:
    """How a split or merged axis came about; empty for others."""
    sentence = _AXIS_KINDS.get(axis.kind)
    return tr(sentence, parents=", ".join(map(header.axis_name, axis.parents))) if sentence else ""


def toggle_loop(analysis: Analysis, axis: int) -> Edit:
    """A new loop goes before the first loop over a later axis."""
    loops = analysis.graph.header.loops
    if axis in loops:
        return axes.set_loops(analysis, tuple(loop for loop in loops if loop != axis))
    position = next((position for position, loop in enumerate(loops) if loop > axis), len(loops))
    return axes.set_loops(analysis, (*loops[:position], axis, *loops[position:]))


def symbol_fields(document: Document, index: int, name: str) -> tuple[Field, Field]:
    """Its name and its sample value."""
    samples = (document.graphs[member].header.samples for member in (index, *document.members(index)))
    sample = Field(
        tr("Sample"),
        next((str(each[name]) for each in samples if name in each), ""),
        lambda text: shared.set_sample(document, index, name, read_whole(text) if text else None),
        hint=tr("A typical value. It gives the numbers beside symbolic sizes, and is never exported."),
        placeholder=tr("none"),
    )
    rename = partial(shared.rename_symbol, document, index, name)
    return Field(tr("Name"), name, rename, hint=tr("A new name is used everywhere in the kernel.")), sample
