"""Words for the kinds of axis, and for the endings that the toolchain gives a graph's name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ascmodel.i18n import mark, tr
from ascmodel.ir.header import AxisKind, Header

AXIS_KINDS: dict[int, str] = {
    AxisKind.ORIGINAL: mark("original"),
    AxisKind.BLOCK_OUT: mark("over cores"),
    AxisKind.BLOCK_IN: mark("on each core"),
    AxisKind.TILE_OUT: mark("over tiles"),
    AxisKind.TILE_IN: mark("in a tile"),
    AxisKind.MERGED: mark("merged"),
}

_CUTS = {
    "X": mark("It tiles {axis}, on the input side of a Transpose."),
    "Y": mark("It tiles {axis}."),
    "R": mark("It tiles {axis}, which is reduced."),
}
_VARIANTS = {
    "inline": mark("A Broadcast is done inside the op that reads it."),
    "unaligned": mark("Rows in UB are not padded to 32 bytes."),
    "nddma": mark("Loads transpose or broadcast while they copy."),
    "multicore_phase_1": mark("Phase 1 of a reduction over cores: each core reduces its share."),
    "phase_2": mark("Phase 2 of a reduction over cores: it combines the shares."),
}
_PLACE = re.compile(r"_S(\d{1,6})G(\d{1,6})C(\d{1,6})$")
_TILING = re.compile(r"_B([01])((?:[XYR]\d{1,6})+)(?=_|$)")


class CandidatePlace(NamedTuple):
    """One result is chosen at run time. All of its groups run, each as one of its candidates."""

    result: int
    group: int
    candidate: int


def axis_kind(kind: int) -> str:
    return tr(AXIS_KINDS[kind]) if kind in AXIS_KINDS else str(kind)


def position_of(name: str) -> CandidatePlace | None:
    found = _PLACE.search(name)
    return CandidatePlace(*map(int, found.groups())) if found else None


def explain_name(header: Header) -> Iterator[tuple[str, str]]:
    """Each part of a name such as `g_1_B0Y2R0_S1G1C0`, with what it says."""
    if tiling := _TILING.search(header.name):
        spreads = tiling[1] == "1"
        yield (
            f"B{tiling[1]}",
            tr("Reduced axes are spread over cores.") if spreads else tr("No reduced axis is spread over cores."),
        )
        for letter, axis in re.findall(r"([XYR])(\d+)", tiling[2]):
            yield letter + axis, tr(_CUTS[letter], axis=header.axis_name(int(axis)))
    yield from ((word, tr(text)) for word, text in _VARIANTS.items() if f"_{word}_" in f"{header.name}_")
    if position := position_of(header.name):
        yield f"S{position.result}", tr("Result {n}. One result is chosen at run time.", n=position.result)
        yield f"G{position.group}", tr("Group {n}. All groups of a result run.", n=position.group)
        yield (
            f"C{position.candidate}",
            tr("Candidate {n}. One candidate of each group is chosen.", n=position.candidate),
        )
