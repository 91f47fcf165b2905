"""Which graphs of a document an export takes, and what it leaves behind."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Severity
from ascmodel.i18n import tr
from ascmodel.ir.provenance import SourceFile
from ascmodel.names import some
from ascmodel.ops.definitions import definition_of
from ascmodel.traversal import reachable


def choose_graph(document: Document, name: str | None = None, *, whole: bool = False) -> int:
    """The named graph, or else the only one that computes. With `whole`, the fused graph that holds all the others."""
    if name is not None:
        return _graph_called(document, name)
    graphs = document.graphs
    if not graphs:
        raise InputError(tr("The file holds no graph."))
    fused = [index for index, graph in enumerate(graphs) if graph.header.fused]
    if whole and len(fused) == 1 and len(with_inner(document, fused[0])) == len(graphs):
        return fused[0]
    bodies = {node.inner for graph in graphs if not graph.header.fused for node in graph.nodes.values()}
    plain = [index for index in range(len(graphs)) if index not in fused and index not in bodies]
    if len(candidates := plain or fused or [0]) > 1:
        names = ", ".join(graphs[index].title for index in candidates)
        raise InputError(tr("The file holds several graphs. Choose one with --graph: {names}.", names=names))
    return candidates[0]


def _graph_called(document: Document, name: str) -> int:
    """By its title, or else its name, or else a test or a function that it comes from."""
    for names_of in (lambda g: [g.title], lambda g: [g.name], lambda g: g.provenance.aliases):
        found = [index for index, graph in enumerate(document.graphs) if name in names_of(graph)]
        titles = dict.fromkeys(document.graphs[index].title for index in found)
        if len(titles) > 1:
            raise InputError(
                tr("{name} fits several graphs. Choose one of: {names}.", name=name, names=", ".join(titles))
            )
        if found:
            return found[0]
    names = ", ".join(graph.title for graph in document.graphs)
    raise InputError(tr("There is no graph called {name}. The graphs are: {names}.", name=name, names=names))


def source_file(document: Document) -> SourceFile:
    """The code that its graphs were read from. It is empty for other files."""
    return next((graph.provenance.file for graph in document.graphs if graph.provenance.file.text), SourceFile())


def entry_of(document: Document, index: int) -> int:
    """The outermost fused graph around a graph, or else the graph itself."""
    fused = [(outer, graph) for outer, graph in enumerate(document.graphs) if graph.header.fused]
    wrapped_by = {node.inner: outer for outer, graph in fused for node in graph.nodes.values()}
    while index in wrapped_by:
        index = wrapped_by.pop(index)
    return index


def with_inner(document: Document, index: int) -> list[int]:
    """A graph and those that it wraps, at any depth."""

    def wrapped_by(outer: int) -> list[int]:
        return sorted(node.inner for node in document.graphs[outer].nodes.values() if node.inner is not None)

    return reachable([index], wrapped_by)


def stored_text(document: Document, index: int) -> str:
    """The formula last typed for the kernel that a graph is part of."""
    return document.formulas.get(document.graphs[entry_of(document, index)].name, "")


def narrowed(document: Document, indices: list[int]) -> Document:
    """A document of only these graphs, which must include those that they wrap."""
    moved: dict[int | None, int] = {old: new for new, old in enumerate(indices)}
    graphs = [
        replace(graph, nodes={key: structs.replace(n, inner=moved.get(n.inner)) for key, n in graph.nodes.items()})
        for graph in map(document.graphs.__getitem__, indices)
    ]
    return replace(document, graphs=graphs)


def graphs_left_out(document: Document, indices: list[int]) -> Iterator[Finding]:
    if names := [graph.title for index, graph in enumerate(document.graphs) if index not in indices]:
        sentence = tr("These graphs are not written: {names}.", names=some(names))
        yield Finding("graphs-lost", Severity.WARNING, sentence)


def sections_left_out(document: Document, indices: list[int]) -> Iterator[Finding]:
    """What only an `.ascg` file holds."""
    blank = Document()
    for code, is_lost, sentence in (
        ("options-lost", document.options != blank.options, tr("The optimisation options are not written.")),
        ("profile-lost", document.profile != blank.profile, tr("The profile and its breakdown are not written.")),
        (
            "rules-lost",
            any(definition_of(text).formula is None for text in document.rules.values()),
            tr("The rules of custom ops are not written."),
        ),
        ("notes-lost", any(document.graphs[i].notes for i in indices), tr("Notes and frames are not written.")),
    ):
        if is_lost:
            yield Finding(code, Severity.WARNING, f"{sentence} {tr('An .ascg file keeps them.')}")
