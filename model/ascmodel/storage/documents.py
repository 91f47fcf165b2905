"""Documents to start from, and copies of them."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from ascmodel.document.document import Document
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis, Header
from ascmodel.storage.kinds import SUFFIX
from ascmodel.symbols import symbol


def new_document() -> Document:
    sizes = symbol("s0"), symbol("s1")
    axes = tuple(Axis(index, f"z{index}", size) for index, size in enumerate(sizes))
    return Document([Graph(Header(axes=axes, loops=(0, 1), size_vars=sizes, samples={"s0": 32, "s1": 128}))])


def examples() -> dict[str, Path]:
    folder = Path(str(files("ascresources"))) / "examples"
    return {path.stem: path for path in sorted(folder.glob(f"*{SUFFIX}"))}


def first_to_show(document: Document) -> int:
    """A fused wrapper around a single graph says little, so that graph comes first."""
    inner = [index for index, graph in enumerate(document.graphs) if not graph.header.fused]
    return inner[0] if len(inner) == 1 else 0


def snapshot(document: Document) -> Document:
    """A copy that later edits leave alone, for work on another thread. All that it shares is immutable."""
    return replace(document, graphs=[graph.snapshot() for graph in document.graphs], notices=[])
