"""The toolchain's structs, and all that a graph holds."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from ascmodel.errors import InputError
from ascmodel.evaluator.sizes import as_size, named_size
from ascmodel.evaluator.values import expect
from ascmodel.formats.cpp_reader.reading import CppReading
from ascmodel.formats.cpp_reader.values import (
    AUTO,
    INTS,
    SIZES,
    CppSlot,
    CppStruct,
    CppType,
    CppUnknown,
    Native,
    Owner,
    Pointer,
    Vector,
)
from ascmodel.formats.graphdef.schema import API_TYPE, API_UNIT
from ascmodel.formats.source.recorded import as_text, check_axes
from ascmodel.i18n import tr
from ascmodel.ir.header import AxisKind
from ascmodel.symbols import ONE, Expr, parse_wire

NO_SIZE = parse_wire("invalid expression")

CppStruct.layouts.update(
    Axis={
        **{"id": -1, "name": "", "type": 6, "bind_block": False, "size": NO_SIZE, "align": -ONE, "from": INTS},
        **{"split_pair_other_id": -1, "allow_oversize_axis": False, "allow_unaligned_tail": True},
    },
    AscGraphAttr={"tiling_key": -1, "axis": CppType("vector"), "size_vars": CppType("vector"), "type": 0},
    SizeVar={"expr": NO_SIZE},
    SchedInfo={"exec_order": -1, "axis": INTS, "loop_axis": -1, "exec_condition": 0},
    ApiInfo={"type": API_TYPE, "compute_type": 11, "unit": API_UNIT},
    AscNodeAttr={
        **{"name": "", "type": "", "sched": CppType("SchedInfo"), "api": CppType("ApiInfo"), "ir_attr": None},
        "tmp_buffers": CppType("vector", (CppType("TmpBuffer"),)),
    },
    TmpBuffer={"buf_desc": CppType("TmpBufDesc"), "mem": CppType("MemAttr"), "id": -1},
    TmpBufDesc={"size": NO_SIZE, "life_time_axis_id": -1},
    MemAttr={
        "tensor_id": -1,
        "alloc_type": 0,
        "position": 0,
        "hardware": 0,
        "buf_ids": INTS,
        "name": "",
        "reuse_id": -1,
    },
    MemQueAttr={"id": -1, "depth": -1, "buf_num": -1, "name": ""},
    MemBufAttr={"id": -1, "name": ""},
    MemOptAttr={"reuse_id": -1, "ref_tensor": -1, "merge_scope": -1},
    AscTensorAttr={
        **{"dtype": 0, "axis": INTS, "repeats": SIZES, "strides": SIZES},
        **{"vectorized_axis": INTS, "vectorized_strides": SIZES, "mem": CppType("MemAttr")},
        **{"que": CppType("MemQueAttr"), "buf": CppType("MemBufAttr"), "opt": CppType("MemOptAttr")},
    },
    SplitOutput={"dtype": 0, "axes": INTS, "repeats": SIZES, "strides": SIZES},
)


class GraphRecord(Native):
    """What a graph holds, and how far it is still ours to follow. `CppGraph` adds the methods."""

    def __init__(self, reading: CppReading, name: Any) -> None:
        reading.budget.spend(200)
        reading.graphs.append(self)
        self.reading, self.name, self.born = reading, name, reading.clock
        self.line, self.callers = reading.line, list(reading.callers)
        self.attr = CppStruct("AscGraphAttr")
        self.ops: list[Any] = []
        self.by_name: dict[Any, Any] = {}
        self.counters: Counter[str] = Counter()
        self.finish: Callable[[], object] | None = None
        """The Build() of its builder, until that is called."""
        self.error: InputError | None = None
        """Why it is left out."""
        self.closed: CppUnknown | None = None
        """All that can be read from it, once it is spoiled or handed over."""
        self.shown_to: list[str] = []
        """The unknown functions that have had it or a part of it."""
        self.suspect: CppUnknown | None = None
        """The one that closed it, if that is not known to be the compiler's, and so may build on it."""
        self.is_likely_changed = False
        self.changed_at = 0
        """The line of the first change after it was closed."""

    @property
    def owner(self) -> Owner:
        return self

    @property
    def axes(self) -> list[Any]:
        """Pointers, as in the toolchain: another graph may be given the same ones."""
        axes: list[Any] = expect(self.attr["axis"], list, "vector")
        return axes

    def share(self, fields: CppStruct) -> Pointer:
        return Pointer(self.slot([fields], 0, CppType(fields.kind)))

    def may_change(self) -> bool:
        if self.closed:
            self.changed_at = self.changed_at or self.reading.line
        elif unknown := self.reading.condition_over(self.born):
            self.spoil(unknown.error())
        return not self.closed

    def spoil(self, error: InputError) -> None:
        if not self.closed:
            self.error = InputError(error.message, line=error.line or self.reading.line)
            self.closed = self.reading.unknown(tr("a graph that is left out"), self)

    def slot(self, holder: Any, key: Any, kind: CppType = AUTO) -> CppSlot:
        return CppSlot(holder, key, kind, self.born, self)

    def add_axis(
        self, name: Any, size: Any, kind: int = AxisKind.ORIGINAL, parents: Any = (), peer: Any = 0
    ) -> CppSlot:
        check_axes(len(self.axes) + 1)
        axis = CppStruct("Axis", id=len(self.axes), name=as_text(name), type=kind, size=as_size(size), align=ONE)
        axis.update({"from": Vector(expect(parents, list | tuple, "vector"), INTS), "split_pair_other_id": peer})
        self.axes.append(pointer := self.share(axis))
        return pointer.slot

    def add_size(self, value: Any) -> Expr:
        size = named_size(as_text(value)) if isinstance(value, str) else as_size(value)
        self.attr["size_vars"].append(self.share(CppStruct("SizeVar", expr=size)))
        return size

    def add(self, op: Any) -> Any:
        if op.error:
            self.spoil(op.error)
        elif op.graph and op.graph is not self:
            self.spoil(InputError(tr("{name} is added to two graphs.", name=op.name)))
        elif not op.graph and self.may_change():
            self.reading.budget.spend(20)
            op.graph = self
            self.ops.append(op)
            self.by_name.setdefault(op.name, op)
        return op

    def next_id(self, kind: str) -> int:
        self.counters[kind] += 1
        return self.counters[kind] - 1

    def __repr__(self) -> str:
        return "AscGraph"
