"""Calls into code that is not in the file: the compiler, an assertion, or a helper from elsewhere."""

import re
from collections.abc import Sequence
from typing import Any

from ascmodel.errors import InputError
from ascmodel.formats.cpp_reader.reading import CppReading, only_asks, parts_in
from ascmodel.formats.cpp_reader.toolchain.records import GraphRecord
from ascmodel.formats.cpp_reader.values import CppSlot, CppUnknown, Cursor, Pointer, load
from ascmodel.i18n import tr

ASSERTION = re.compile(
    r"(?:EXPECT|ASSERT|GE_ASSERT|GE_CHK|GE_CHECK|GE_WARN|GTEST|ADD_FAILURE|SCOPED_TRACE)(?:_|$)|GELOG"
    r"|(?:assert|printf|FAIL|SUCCEED)$"
)
_COMPILER = re.compile(
    r"(?:^|::)(?:optimize|codegen|att|autoschedule|pre_process|ascgen_utils|ascir_param|utils"
    r"|\w*(?:Pass|Optimizer|Scheduler|Handler|Generator|Partitioner|Unfolder|Allocator|Complete|Consistency)"
    r"|(?:Schedule|AscGraph|ReuseGroup)Utils|TilingGroup)::"
)
_TEST_SUPPORT = re.compile(r"Construct|::Build|::Create|::Update|::Fa[A-Z]|Stub")
_BUILDING = re.compile(r"Set|Build|Create|Construct|Make|Fill|Update")
_STORING = ("push_back", "emplace_back", "=")


def is_compiler_function(name: str) -> bool:
    return bool(_COMPILER.search(name) and not _TEST_SUPPORT.search(name))


def call_unknown(
    reading: CppReading, name: str, places: Sequence[Any], *, is_method: bool, is_bare: bool
) -> CppUnknown:
    """A graph is taken as it is handed over. `is_bare`: the result is not used, so the call is there for its effect."""
    last = name.rpartition("::")[2]
    is_compilers = (is_method and not (is_bare and _BUILDING.match(last))) or is_compiler_function(name)
    only_reads = only_asks(last)
    result = reading.unknown(f"{name}()")
    owner = None
    for part in parts_in(list(places)):
        owner = part.owner
        graph = owner if isinstance(owner, GraphRecord) else owner.graph
        if graph is None:
            if not (is_compilers or only_reads):
                owner.spoil(result.error())
        elif not graph.closed:
            _hand_over(graph, result, last, part is graph, is_compilers, is_bare)
        elif part is graph and is_compilers and not only_reads:
            graph.is_likely_changed = True  # what had it before the compiler was still building it
    for place in places:
        # An argument may be a reference to be filled in.
        if (slot := _filled(place, is_bare and not (is_compilers or only_reads))) and not slot.owner:
            slot.holder[slot.key] = result
    return reading.unknown(result.origin, owner) if only_reads else result


def _hand_over(
    graph: GraphRecord, call: CppUnknown, name: str, is_whole: bool, is_compilers: bool, is_bare: bool
) -> None:
    only_reads = only_asks(name)
    if is_whole and not graph.ops:
        if name not in _STORING and not (only_reads and not (is_bare and name.startswith("Get"))):
            graph.spoil(
                InputError(tr("It is left to {origin} to fill, which is not in this file.", origin=call.origin))
            )
        return
    graph.shown_to.append(name)
    if only_reads or (is_compilers and not is_whole):
        return
    if not is_compilers:
        graph.suspect = call
        graph.is_likely_changed = is_bare
    graph.closed = graph.reading.unknown(tr("what {origin} makes of the graph", origin=call.origin), graph)


def _filled(place: Any, is_helper: bool) -> CppSlot | None:
    value = load(place)
    if isinstance(value, Pointer) or (type(value) is Cursor and is_helper):
        place, value, is_helper = value.slot, load(value.slot), True
    if not isinstance(place, CppSlot) or place.type.is_const or type(value) is CppUnknown or any(parts_in(value)):
        return None
    is_blank = isinstance(value, list | dict | str) and not value
    return place if is_blank or is_helper else None
