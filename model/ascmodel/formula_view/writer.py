"""A kernel as a function that NumPy runs, and that reads back as a graph with the same values."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.execution.program import Buffer, Program, Step, StepOutput, outputs_of, program_of
from ascmodel.execution.soundness import refuse_tiles, refuse_wrong
from ascmodel.formula_view.arrays import ArrayPrinter, Printed, plain_ones, without_leading_ones
from ascmodel.formula_view.sizes import WholeSizePrinter
from ascmodel.formula_view.snippets import FormulaPage, Snippet, Snippets
from ascmodel.formula_view.spellings import CONDITION_PORTS, HINTS
from ascmodel.formula_view.values import StepPrinter, without_meaning
from ascmodel.formula_view.walks import address_of, dense_shape, holding
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BOOL, UINT8, dtype_name
from ascmodel.linked_text import LinkedText
from ascmodel.ops.catalogue import WRAPPERS
from ascmodel.ops.reporting import NoValue
from ascmodel.symbols import ZERO, Expr, Kind
from ascmodel.tensors.language.helpers import HELPERS
from ascmodel.tensors.terms.affine import Affine
from ascmodel.tensors.terms.promotion import KNOWN_DTYPES
from ascmodel.tensors.terms.sizes import Dims

_WIDEST_SIGNATURE = 110
_IMPORTS = {
    "np.": "import numpy as np",
    "bfloat16": "from ml_dtypes import bfloat16",
    "special.": "from scipy import special",
}
_MECHANICAL = re.compile(r"(ld|st|brc|tr|cat|data|input|in|arg|buf|op|node|part|out|output)?")


def write_formula(document: Document, index: int | None = None) -> LinkedText:
    """Of one graph: by default the document's fused graph, or its only one."""
    return _FormulaWriter(program_of(document, index)).text()


def chosen_name(step: Step) -> str | None:
    """A node's name, unless a tool made it from the op and a number."""
    name = re.sub(r"_(store|out)(_\d+)?$", "", step.name.rpartition("/")[2])
    stem = re.sub(r"[\d_]", "", name.lower())
    is_of_op = stem == step.op.lower() or (step.family.is_load and stem.endswith("load"))
    is_mechanical = is_of_op or _MECHANICAL.fullmatch(stem)
    return None if is_mechanical or not name.isidentifier() or step.op in WRAPPERS else name


class _FormulaWriter:
    def __init__(self, program: Program) -> None:
        refuse_tiles(program)
        if not program.outputs:
            raise InputError(tr("The graph has no Output with an index, so there is nothing to compute."))
        self._program, self._snippets = program, Snippets()
        for name in HELPERS:
            self._snippets.claim(name)
        self._sizes: dict[Expr, str] = {}
        self._arrays = ArrayPrinter(self._snippets, WholeSizePrinter(self._size_variable))
        self._steps = StepPrinter(self._arrays, program.soc)
        self._values: dict[StepOutput, Printed] = {}
        self._contents: dict[Buffer, Printed] = {}
        self._stores: defaultdict[Buffer, list[tuple[Printed, Affine, int]]] = defaultdict(list)
        self._arguments = self._declare()

    def _declare(self) -> dict[str, Printed]:
        """Symbols give way to the names that the user chose, and the usual names give way to symbols."""
        buffers = list(dict.fromkeys(self._program.inputs.values()))
        shapes = [_shape_of(buffer) for buffer in buffers]
        names = [
            next(
                filter(None, (chosen_name(step) for step in [buffer.node, *(wire.step for wire in buffer.holders)])),
                None,
            )
            for buffer in buffers
        ]
        names = [name and self._snippets.claim(name) for name in names]
        self._symbols = {name: self._snippets.claim(name) for name in self._program.symbols}
        arguments, largest = {}, max(map(len, shapes), default=0)
        usual = {True: iter("xyz"), False: iter("wbc")}
        for buffer, shape, name in zip(buffers, shapes, names, strict=True):
            dtype = BOOL if buffer.dtype == UINT8 and self._is_mask(buffer) else buffer.dtype
            name = name or self._snippets.claim("mask" if dtype == BOOL else next(usual[len(shape) == largest], "x"))
            arguments[name] = self._contents[buffer] = Printed(self._arrays.code(name), shape, dtype)
            arguments[name].code.hint = "h"
            self._note(arguments[name].code, *(wire.step for wire in buffer.holders))
        return arguments

    def _is_mask(self, buffer: Buffer) -> bool:
        """It is only ever a condition."""
        carrying = set(buffer.readers)
        uses = []
        for step in self._program.needed:
            ports = [port for port, wire in enumerate(step.wires) if wire.step in carrying]
            if ports and step.op in ("Broadcast", "Transpose"):
                carrying.add(step)
            else:
                uses += [CONDITION_PORTS.get(step.op) == port for port in ports]
        return bool(uses) and all(uses) and all(step.family.is_load for step in buffer.readers)

    def _size_variable(self, size: Expr) -> str | None:
        dims = {each for argument in self._arguments.values() for each in argument.shape}
        if size.kind is Kind.SYMBOL:
            name = self._symbols.get(size.text) or self._symbols.setdefault(size.text, self._snippets.claim(size.text))
            return self._sizes.setdefault(size, name)
        if size in dims and not size.symbols <= {each.text for each in dims}:
            return self._sizes.get(size) or self._sizes.setdefault(size, self._snippets.claim("n"))
        return None

    def text(self) -> LinkedText:
        for step in self._program.needed:
            try:
                if step.op != "Output":
                    refuse_wrong(step)
            except NoValue as error:
                raise InputError(tr("Node {name}: {reason}", name=step.name, reason=error.finding.message)) from None
            has_values = step.op == "Output" or all(view.dtype in KNOWN_DTYPES for view in step.views)
            if not (has_values or step.context.header.fused):
                raise without_meaning(step)
            self._take(step)
        results = []
        for buffer in self._program.outputs.values():
            if not self._stores[buffer] and buffer not in self._contents:
                raise InputError(tr("No Store writes {buffer}.", buffer=buffer.name))
            results.append(self._arrays.typed(self._content(buffer)).code)
            self._note(results[-1], *(wire.step for wire in buffer.holders))
        body = FormulaPage()
        body.body(results, self._snippets.claim)
        return self._with_head(body)

    def _take(self, step: Step) -> None:
        family = step.family
        if step.op == "ScalarData":
            values = [self._arrays.read(self._content(step.buffers[0]), Affine(), 0)]
        elif (family.is_buffer and not family.is_scalar) or step.op in WRAPPERS:
            return
        elif step.context.header.fused:
            raise without_meaning(step)
        elif family.is_store:
            view, buffer = step.views[0], step.buffers[0]
            value = self._steps.rearranged(step, [self._operand(step.wires[0])])
            self._note(value.code, step)
            if buffer in self._contents and not self._stores[buffer]:
                raise without_meaning(step)
            if len(buffer.stores) > 1:
                value = self._arrays.cast(value, view.dtype)
            self._stores[buffer].append(
                (self._arrays.last_where_still(value, view), address_of(view, step.context.offset), len(view.repeats))
            )
            self._contents.pop(buffer, None)
            return
        elif family.is_load and _is_memory(step.wires[0]):
            values = [self._read(step.wires[0], step)]
        elif family.is_load:
            values = [self._steps.rearranged(step, [self._operand(step.wires[0])])]
        else:
            values = self._steps(step, [] if family.is_scalar else [self._operand(wire) for wire in step.wires])
        for wire, value in zip(outputs_of(step), values, strict=False):
            self._values[wire] = value
            self._name(value.code, step)

    def _operand(self, wire: StepOutput) -> Printed:
        return self._read(wire, wire.step) if _is_memory(wire) else self._values[wire]

    def _read(self, source: StepOutput, step: Step) -> Printed:
        """The buffer behind a wire, through the view of a step."""
        assert source.buffer
        view = step.views[0]
        if view.dtype != source.buffer.dtype or not (source.buffer in self._contents or self._stores[source.buffer]):
            raise without_meaning(step)
        address = address_of(view, step.context.offset if step.family.has_offset else ZERO)
        return self._arrays.read(self._content(source.buffer), address, len(view.repeats))

    def _content(self, buffer: Buffer) -> Printed:
        if buffer not in self._contents:
            self._contents[buffer] = self._arrays.written(self._stores[buffer], chosen_name(buffer.node) or "out")
        return self._contents[buffer]

    def _name(self, snippet: Snippet, step: Step) -> None:
        if not snippet.nodes and not snippet.is_named:
            name = chosen_name(step)
            is_centred = step.op == "Sub" and step.wires[1].step.op == "Broadcast"
            snippet.hint = name or ("centred" if is_centred else HINTS.get(step.op, snippet.hint))
            snippet.is_named = bool(name)
        self._note(snippet, step)

    def _note(self, snippet: Snippet, *steps: Step) -> None:
        snippet.nodes += [(step.graph, step.node_id) for step in steps]

    def _with_head(self, body: FormulaPage) -> LinkedText:
        page, code = FormulaPage(), "\n".join(body.lines)
        asserts = list(dict.fromkeys(self._asserts()))
        helpers = [text for name, text in HELPERS.items() if re.search(rf"\b{name}\(", code)]
        imports = [line for sign, line in _IMPORTS.items() if sign in "".join([code, *helpers])]
        for line in [*imports, *[""] * bool(imports), *(line for text in helpers for line in [*text.split("\n"), ""])]:
            page.write(line)
        checked = " ".join([code, *asserts])
        used = {size: name for size, name in self._sizes.items() if re.search(rf"\b{name}\b", checked)}
        bindings = [*self._bindings(used), *asserts]
        parameters = [(f'{name}: "{_annotation(each)}"', each.code.nodes) for name, each in self._arguments.items()]
        parameters += [(text, []) for text in (["*", *(f"{name}: int" for name in used.values())] if used else [])]
        self._signature(page, parameters)
        for line in bindings:
            page.write(line)
        shift = len(page.lines)
        moved = {
            key: span._replace(line=span.line + shift, end_line=span.end_line + shift)
            for key, span in body.spans.items()
        }
        own = {
            (wire.step.graph, wire.step.node_id) for buffer in self._program.inputs.values() for wire in buffer.holders
        }
        return LinkedText(
            "\n".join([*page.lines, code, ""]),
            page.spans | {key: span for key, span in moved.items() if key not in own},
        )

    def _asserts(self) -> Iterator[str]:
        sizes = self._arrays.sizes
        for each in (*self._program.conditions, *self._steps.conditions):
            if each.symbols and each.symbols <= self._symbols.keys():
                yield f"    assert {sizes(each.left)} {each.relation} {sizes(each.right)}"

    def _bindings(self, used: dict[Expr, str]) -> Iterator[str]:
        """The lines that take sizes from the arguments' shapes. What they give is removed from `used`."""
        for name, argument in self._arguments.items():
            targets = [used.pop(size, "_") for size in argument.shape]
            given = [(dim, target) for dim, target in enumerate(targets) if target != "_"]
            if len(given) == 1:
                yield f"    {given[0][1]} = {name}.shape[{given[0][0]}]"
            elif given:
                yield f"    {', '.join(targets)} = {name}.shape"

    def _signature(self, page: FormulaPage, parameters: list[tuple[str, list[tuple[int, int]]]]) -> None:
        line = f"def {self._snippets.claim(re.sub(r'_?[0-9a-f]{32}$', '', self._program.name) or 'kernel')}("
        is_tall = len(line) + sum(len(text) + 2 for text, _ in parameters) > _WIDEST_SIGNATURE
        for place, (text, nodes) in enumerate(parameters):
            if is_tall:
                page.write(line + "," * bool(place))
            line = "    " if is_tall else line + ", " * bool(place)
            page.mark(nodes, len(line), len(line) + len(text))
            line += text
        if is_tall:
            page.write(f"{line},")
        page.write("):" if is_tall else f"{line}):")


def _is_memory(wire: StepOutput) -> bool:
    return wire.buffer is not None and not wire.step.family.is_scalar


def _shape_of(buffer: Buffer) -> Dims:
    """As a Data states it, or else as the Loads imply it."""
    views = [wire.view for wire in buffer.holders if wire.step.family.is_input and not wire.step.context.header.fused]
    stated = [view for view in views if view.repeats and view.is_parallel]
    walks = [address_of(step.views[0], step.context.offset) for step in buffer.readers if step.family.is_load]
    for view in stated[:1]:
        shape = dense_shape(address_of(view))
        if shape is not None and all(dense_shape(address_of(each)) == shape for each in stated):
            own = without_leading_ones(plain_ones(view.repeats))
            return own if view.is_contiguous else shape
    addresses = [*map(address_of, stated), *walks]
    return holding(addresses) if addresses else ()


def _annotation(argument: Printed) -> str:
    return f"{dtype_name(argument.dtype)}[{', '.join(size.text for size in argument.shape)}]"
