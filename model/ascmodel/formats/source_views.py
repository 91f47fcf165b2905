"""A graph in each form that the code pane shows, with the lines of each node."""

from collections.abc import Callable
from itertools import pairwise

from ascmodel.document.document import Document
from ascmodel.formats import cpp_writer, python_writer
from ascmodel.formats.graphdef import writer
from ascmodel.formats.graphdef.textproto import quote
from ascmodel.formats.source.code import Code


def _graphdef(document: Document, index: int) -> Code:
    text, findings = writer.write(document, index)
    code = Code(text.removesuffix("\n").split("\n"), findings)
    ids = {f"    name: {quote(node.name)}": node_id for node_id, node in document.graphs[index].nodes.items()}
    starts = [number for number, line in enumerate(code.lines) if not line.startswith((" ", "}"))]
    for start, stop in pairwise(starts):
        named = next((ids[line] for line in code.lines[start:stop] if line in ids), None)
        if named is not None and code.lines[start] == "asc_node {":
            code.spans[index, named] = range(start, stop)
    return code


VIEWS: dict[str, Callable[[Document, int], Code]] = {
    ".py": python_writer.generate,
    ".cpp": cpp_writer.generate,
    ".pbtxt": _graphdef,
}
"""By the suffix of the format."""
