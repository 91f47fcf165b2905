"""The toolchain's two listings: view 2 of the three-view text, and the short text of `debug_str`."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Place
from ascmodel.formats.assembly import Assembly, NamedWire, StatedNode, with_inferred_type
from ascmodel.formats.dumps import text_dump_values as values
from ascmodel.formats.graphdef.fields import FlatFields, prefixed
from ascmodel.formats.graphdef.textproto import cut_short
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import parse_dtype
from ascmodel.ir.header import Axis, AxisKind, Header
from ascmodel.ir.node import AttrValue, Node
from ascmodel.ir.view import Pin
from ascmodel.ops.catalogue import spec_of
from ascmodel.progress import Progress
from ascmodel.symbols import Expr, parse_wire

_START = re.compile(r"^[ \t]*+Graph: ?([^\n]*+)\s++Sizes:", re.MULTILINE)
_END = re.compile(r"^[ \t]*+(?:-{20}|={20}|Graph: (?=.*+\s++Sizes:))", re.MULTILINE)
_SIZE = re.compile(r"(.*): *+(?:VAR|CONST\([^:]*\))|[^:]*: *+(.+)")
_AXIS = re.compile(r"(.*)\((-?\d{1,18})\) : (\w+), size:(.*)")
_VIEW_HEAD = re.compile(r"\[\d+\] (.*) : ascir\.ops\.(\S+)")
_SHORT_HEAD = re.compile(r"(.*): (\S+) \(\d+\)")
_PROPERTY = re.compile(r"\.([\w.]++) *= *(.*)")
_OUTPUT = re.compile(r"\.[\w\[\]]++: *(\w+)")
_INNER_OF = {AxisKind.BLOCK_OUT.value: AxisKind.BLOCK_IN, AxisKind.TILE_OUT.value: AxisKind.TILE_IN}
_UNKNOWN_KIND = 6
_LINES_PER_REPORT = 8192


def read(text: str, progress: Progress) -> Document:
    starts = list(_START.finditer(text))
    if not starts or text.count("VIEW 1: Loop Execution") > text.count("End of Dump"):
        raise cut_short(text.rstrip().count("\n") + 1)
    assembly = Assembly()
    number, counted = 1, 0
    for start in starts:
        number += text.count("\n", counted, start.end())
        counted = start.end()
        end = _END.search(text, counted)
        stop = end.start() if end else len(text)
        lines = text[counted:stop].split("\n")
        listing = _Listing(start[1].strip())
        for offset, line in enumerate(lines):
            if not offset % _LINES_PER_REPORT:
                progress((counted + (stop - counted) * offset / len(lines)) / len(text))
            try:
                listing.take(line.strip())
            except InputError as error:
                if not end and offset == len(lines) - 1:
                    raise cut_short(number + offset) from error
                raise InputError(error.message, line=number + offset) from error
        if not end:
            listing.check_end(assembly, number + len(lines) - 1, ends_a_line=not lines[-1].strip())
        listing.add_to(assembly)
    return assembly.document


@dataclass(slots=True)
class _DumpEntry:
    """A node, while its lines come in."""

    name: str
    op: str
    loops: tuple[int, ...] = ()
    wires: list[NamedWire] = field(default_factory=list)
    attrs: dict[str, AttrValue] = field(default_factory=dict)
    kept: FlatFields = field(default_factory=dict)
    tensors: list[FlatFields] = field(default_factory=list)

    def stated(self) -> StatedNode:
        pins = tuple(
            Pin(t["dtype"], t.get("axis", ()), t.get("repeats", ()), t.get("strides", ())) for t in self.tensors
        )
        spec = spec_of(self.op)
        loose = [("", 0)] * (0 if spec.has_dynamic_inputs else len(spec.inputs) - len(self.wires))
        node = Node(self.name, self.op, attrs=self.attrs, pins=pins, loops=self.loops, kept=self.kept)
        return StatedNode(node, self.wires + loose)


class _Listing:
    """One graph. A line's meaning comes from its place and not from its indent, which pasting often changes."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.section = "Sizes:"
        self.is_short = False
        self.size_vars: list[Expr] = []
        self.axes: list[Axis] = []
        self.names = values.AxisNames()
        self.entries: list[_DumpEntry] = []
        self.ids, self.exprs, self.attrs = cache(self.names.ids), cache(values.exprs), cache(values.attrs)
        self.scheduling, self.dtype = cache(self.names.scheduling), cache(parse_dtype)

    def take(self, line: str) -> None:
        if line in ("Axis:", "Nodes:"):
            self.section = line
        elif line and not self._understands(line):
            raise InputError(tr("This is not a line of a text dump: {text}", text=line[:60]))

    def check_end(self, assembly: Assembly, line: int, *, ends_a_line: bool) -> None:
        """Short text has no closing line, so a cut shows only in how the last node looks."""
        last = self.entries[-1] if self.entries else None
        if self.section != "Nodes:" or (last and not last.tensors):
            raise cut_short(line)
        if last and "axis" in last.tensors[-1] and "strides" not in last.tensors[-1]:
            raise cut_short(line)
        read = {name for entry in self.entries for name, _ in entry.wires}
        if last and last.name not in read and not spec_of(last.op).family.is_result:
            if not ends_a_line:
                raise cut_short(line)
            sentence = tr("The text ends with a node that nothing reads. Check that it was copied to its end.")
            assembly.warn("maybe-cut-short", sentence, Place(graph=self.name, node=last.name))

    def add_to(self, assembly: Assembly) -> None:
        stated = [entry.stated() for entry in self.entries]
        header = Header(self.name, _paired(self.axes), size_vars=tuple(self.size_vars))
        assembly.add(with_inferred_type(header, stated), stated)
        assembly.lacks(
            tr(
                "Short text has no axis alignment, tiling key or api fields, and omits part of a schedule. "
                "They take their usual values."
            )
            if self.is_short
            else tr("A text dump has no axis alignment, tiling key or api fields. They take their usual values.")
        )
        if repeated := self.names.repeated():
            sentence = tr(
                "The dump refers to axes by name, and several are called {names}. They are taken in order.",
                names=", ".join(repeated),
            )
            assembly.warn("ambiguous-axis", sentence, Place(graph=self.name))

    def _understands(self, line: str) -> bool:
        if self.section == "Nodes:":
            return self._take_node_line(line)
        if self.section == "Axis:":
            return self._take_axis(line)
        if size := _SIZE.fullmatch(line):
            self.size_vars.append(parse_wire(size[1] or size[2] or ""))
        return bool(size)

    def _take_axis(self, line: str) -> bool:
        if match := _AXIS.fullmatch(line):
            name, axis_id, kind = match[1], int(match[2]), AxisKind.__members__.get(match[3], _UNKNOWN_KIND)
            size, _, parents = match[4].partition(", from: ")
            self.names.add(name, axis_id)
            self.axes.append(
                Axis(axis_id, name, parse_wire(size.rstrip(", ")), int(kind), self.names.ids(parents or "{}"))
            )
        return bool(match)

    def _take_node_line(self, line: str) -> bool:
        if self.entries and (match := _PROPERTY.fullmatch(line)):
            self._take_property(self.entries[-1], match[1], match[2])
        elif self.entries and (match := _OUTPUT.fullmatch(line)):
            self.entries[-1].tensors.append({"dtype": self.dtype(match[1])})
        elif match := _VIEW_HEAD.fullmatch(line) or _SHORT_HEAD.fullmatch(line):
            self.is_short = match.re is _SHORT_HEAD
            self.entries.append(_DumpEntry(match[1], match[2]))
        return bool(match)

    def _take_property(self, entry: _DumpEntry, key: str, text: str) -> None:
        if entry.tensors:
            if key in ("axis", "repeats", "strides"):
                entry.tensors[-1][key] = self.ids(text) if key == "axis" else self.exprs(text)
            else:
                entry.kept.update(prefixed(f"outputs.{len(entry.tensors) - 1}", self.scheduling(key, text)))
        elif key == "axis":
            entry.loops = self.ids(text)
        elif key == "x":
            entry.wires = values.wires(text)
        elif key.startswith("ir_attr"):
            attrs, kept = self.attrs(key, text)
            entry.attrs.update(attrs)
            entry.kept.update(kept)
        else:
            entry.kept.update(self.scheduling(key, text))


def _paired(axes: list[Axis]) -> tuple[Axis, ...]:
    """A split makes its two halves one after the other, from the same parent."""
    for position, (outer, inner) in enumerate(pairwise(tuple(axes))):
        if _INNER_OF.get(outer.kind) == inner.kind and outer.parents == inner.parents:
            axes[position : position + 2] = replace(outer, partner=inner.id), replace(inner, partner=outer.id)
    return tuple(axes)
