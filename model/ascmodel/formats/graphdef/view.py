"""AscGraphDef text for the Code panel, with the lines of each node."""

from itertools import pairwise

from ascmodel.document.document import Document
from ascmodel.formats.graphdef import writer
from ascmodel.formats.graphdef.textproto import quote
from ascmodel.formats.source.code import Code


def generate(document: Document, index: int) -> Code:
    text, findings = writer.write(document, index)
    code = Code(text.removesuffix("\n").split("\n"), findings)
    ids = {f"    name: {quote(node.name)}": node_id for node_id, node in document.graphs[index].nodes.items()}
    starts = [number for number, line in enumerate(code.lines) if not line.startswith((" ", "}"))]
    for start, stop in pairwise(starts):
        named = next((ids[line] for line in code.lines[start:stop] if line in ids), None)
        if named is not None and code.lines[start] == "asc_node {":
            code.spans[index, named] = range(start, stop)
    return code
