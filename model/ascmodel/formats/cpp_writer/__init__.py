"""A graph as C++: a chain of calls on the toolchain's `AscGraphBuilder`, or statements.

In a chain, each node gets the plainest call that gives its view. What no call gives is set on the built graph.
"""

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.findings import Finding, Severity
from ascmodel.formats.assembly import at_node
from ascmodel.formats.cpp_writer.chain import ChainWriter
from ascmodel.formats.cpp_writer.statements import StatementWriter
from ascmodel.formats.source.code import Code, FeedsItself
from ascmodel.formats.spelled import spelled_as_hint, spelled_for_export
from ascmodel.i18n import tr
from ascmodel.ops.catalogue import WRAPPERS


def write(document: Document, index: int) -> tuple[str, list[Finding]]:
    code = generate(document, index)
    return code.text, code.findings


def generate(document: Document, index: int, writer: type[ChainWriter | StatementWriter] = ChainWriter) -> Code:
    code, graph, asked = Code(), document.graphs[index], index
    if wrappers := [node for _, node in graph.ordered() if node.op in WRAPPERS]:
        if len(wrappers) > 1 or wrappers[0].inner is None:
            with at_node(wrappers[-1].name):
                raise InputError(tr("This C++ cannot wrap one graph in another. Export each inner graph by itself."))
        index = wrappers[0].inner
        message = tr("This C++ makes no fused graphs, so this is {name} alone.", name=document.graphs[index].name)
        code.note("fused-lost", Severity.INFO, message, graph)
    spelled, renamed = (spelled_as_hint if writer is ChainWriter else spelled_for_export)(document, index)
    code.findings += renamed
    try:
        writer(code, spelled, index).write()
    except FeedsItself:
        code = generate(document, asked, StatementWriter)
        code.note(
            "style-changed", Severity.INFO, tr("A chain cannot hold a cycle, so this is written as statements."), graph
        )
    return code
