"""Read the C++ tests of a graph-autofusion checkout, and compare with what they really build.

python -m tests.benchmarks.cpp_trial CHECKOUT
"""

import re
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from ascmodel import InputError, load
from ascmodel.formats.cpp_reader.source_file import CppFile
from ascmodel.formats.graphdef.listing import listing
from ascmodel.progress import unwatched
from tests.conformance.data import CONFORMANCE

SHARED_GRAPHS = "autofuse/tests/framework/share_graph/src/share_graph.cc"
DECLARATION = re.compile(r"^(?!\s*//).*?\b(?:Asc|Hint|Impl)Graph +\w+ *[({](?=\"|\w+\.|\(|\w+\)\s*;)", re.MULTILINE)


@cache
def opened(path, *calls):
    with suppress(InputError):
        return load(path, calls=calls)


def contents(document, index=0):
    analysis = document.analysis(index)
    return listing(analysis), [dict(analysis.kept(key)) for key in analysis.graph.nodes]


def is_among(folder, document, name):
    """With every view, attribute and kept field of the file that the toolchain wrote."""
    wanted, graphs = contents(load(folder / "graph.pbtxt")), enumerate(document.graphs if document else ())
    return any(name in graph.provenance.aliases and contents(document, at) == wanted for at, graph in graphs)


def sources(kind):
    return {path.parent: path.read_text() for path in sorted(CONFORMANCE.glob(f"graphs/{kind}/*/source.txt"))}


def chains(checkout):
    for folder, source in sources("upstream").items():
        file, name = re.match(r"(.*):\d+ (\w+)", source).groups()
        yield "equal" if is_among(folder, opened(checkout / file), name) else f"differs: {folder.name}"


def shared_calls():
    return {folder: source.partition(";")[0].strip() for folder, source in sources("share").items()}


def shared(checkout):
    document = opened(checkout / SHARED_GRAPHS, *shared_calls().values())
    for folder, call in shared_calls().items():
        yield "equal" if is_among(folder, document, call) else f"differs: {folder.name}"


def declarations(checkout):
    called = {graph.provenance.line for graph in opened(checkout / SHARED_GRAPHS, *shared_calls().values()).graphs}
    for path in sorted((checkout / "autofuse" / "tests").rglob("*")):
        text = path.read_text(errors="replace") if path.suffix in (".cpp", ".cc", ".h") else ""
        if lines := [text.count("\n", 0, found.start()) + 1 for found in DECLARATION.finditer(text)]:
            (file := CppFile(text, path)).read(unwatched)
            shown = {graph.provenance.line for graph in file.results.graphs}
            given = called if path == checkout / SHARED_GRAPHS else ()
            for line in lines:
                yield "gives a graph" if line in shown else "once called" if line in given else "gives none"


def main(checkout):
    start = time.process_time()
    load(checkout / SHARED_GRAPHS)
    print(f"share_graph.cc: {time.process_time() - start:.2f} s of CPU")
    for trial in (chains, shared, declarations):
        print(trial.__name__, *(f"{count:>6} {result}" for result, count in Counter(trial(checkout)).items()), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
