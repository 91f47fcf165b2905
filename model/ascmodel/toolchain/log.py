"""The cause of a failed compile, from the toolchain's log."""

import re
from collections.abc import Iterator, Sequence

from ascmodel.compiling.names import unsafe_names
from ascmodel.findings import Place
from ascmodel.ir.graph import Graph

_HARMLESS = re.compile("ApplySchedAxisReorder|api_perf|split_concat_optimization_pass")
"""The toolchain logs these as errors, and goes on."""
_ERROR = re.compile(r"\[ERROR\].*?\[[^\]]+:\d+\]\s*(?:\[AUTOFUSE\])?\d*\s*(?:\w+: )?(?:ErrorNo: *-?\d+\([^)]*\))?(.*)")
_NAMED = re.compile(r"(?i:node(?:_name| name)?)(?: \w+\[| ?[:=]? ?\[|\s*[:=]\s*| )([^\s\],:;()]+)")
_LINES_SEARCHED = 4


def causes_in(log: str) -> list[str]:
    """The messages of the lines that report an error, the first cause first."""
    lines = [line for line in log.splitlines() if line.startswith("[ERROR]")]
    found = (_ERROR.match(line) for line in [line for line in lines if not _HARMLESS.search(line)] or lines)
    return [text for match in found if match and (text := match[1].strip())]


def place_of(causes: Sequence[str], graphs: Sequence[Graph]) -> Place | None:
    """The first node that the first few lines name. The compiler's copies of a node add to the end of its name."""
    places: dict[str, Place] = {}
    for graph in graphs:
        exported = unsafe_names(graph.nodes)
        for key, node in graph.ordered():
            places.setdefault(exported.get(key, node.name), Place(graph=graph.name, node=node.name))
    names = (stem for cause in causes[:_LINES_SEARCHED] for name in _NAMED.findall(cause) for stem in _stems(name))
    return next((places[name] for name in names if name in places), None)


def _stems(name: str) -> Iterator[str]:
    name = name.rstrip(".")
    while name:
        yield name
        name = name.rpartition("_")[0]
