"""Read the C++ tests of a graph-autofusion checkout, and compare with what they really build.

python -m tests.benchmarks.cpp_trial CHECKOUT [--why]
"""

import re
import sys
import time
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
    try:
        return load(path, calls=calls)
    except InputError as error:
        print(f"  {error}")


def contents(document, index=0):
    graph = document.graphs[index]
    return listing(document.analysis(index)), [dict(node.kept) for node in graph.nodes.values()]


def is_among(folder, document, is_candidate=bool):
    """With every view, attribute and kept field of the file that the toolchain wrote."""
    wanted = contents(load(folder / "graph.pbtxt"))
    graphs = enumerate(document.graphs if document else ())
    return any(is_candidate(graph) and contents(document, at) == wanted for at, graph in graphs)


def chains(checkout):
    for folder in sorted((CONFORMANCE / "graphs" / "upstream").iterdir()):
        file, name = re.match(r"(.*):\d+ (\w+)", (folder / "source.txt").read_text()).groups()
        yield (
            folder.name,
            is_among(folder, opened(checkout / file), lambda graph, name=name: name in graph.provenance.aliases),
        )


def shared(checkout):
    for folder in sorted((CONFORMANCE / "graphs" / "share").iterdir()):
        call = (folder / "source.txt").read_text().partition(";")[0].strip()
        yield folder.name, is_among(folder, opened(checkout / SHARED_GRAPHS, call))


def declarations(checkout, reasons):
    for path in sorted(
        path for path in (checkout / "autofuse" / "tests").rglob("*") if path.suffix in (".cpp", ".cc", ".h")
    ):
        text = path.read_text(errors="replace")
        if lines := [text.count("\n", 0, found.start()) + 1 for found in DECLARATION.finditer(text)]:
            (file := CppFile(text)).read(unwatched)
            found = {graph.provenance.line for graph in file.results.graphs}
            yield from ((f"{path.name}:{line}", line in found) for line in lines)
            for notice in (each for each in file.results.notices if each.place.line):
                reason = re.sub(
                    r".*?(is left out\.|is never called|is shown as|was not followed)", r"\1", notice.message
                )
                reasons[f"{notice.code} {reason[:110]}"].append(f"{path.name}:{notice.place.line}")


def main(checkout, why):
    from collections import defaultdict

    start = time.process_time()
    load(checkout / SHARED_GRAPHS)
    print(f"share_graph.cc: {time.process_time() - start:.2f} s of CPU")
    reasons = defaultdict(list)
    trials = {
        "chains": chains(checkout),
        "shared graphs": shared(checkout),
        "declarations": declarations(checkout, reasons),
    }
    for title, trial in trials.items():
        if why and title not in why:
            continue
        results = list(trial)
        missed = [name for name, is_right in results if not is_right]
        print(f"{title}: {len(results) - len(missed)} of {len(results)}", *missed[:12], sep="\n  ")
    for reason, places in sorted(reasons.items(), key=lambda item: -len(item[1]))[:70]:
        print(len(places), reason, places[0])


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
