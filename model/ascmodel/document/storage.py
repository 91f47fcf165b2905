"""Where a document comes from, where it may be saved, and what kind of file the user has brought."""

import re
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Literal, Self

from msgspec import Struct

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.files import blamed_on
from ascmodel.formats import ascg
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis, Header
from ascmodel.symbols import symbol

SUFFIX = ".ascg"
HEAD_BYTES = 2**16

Kind = Literal["graph", "options", "rules", "profile"]

_PROFILE_NAME = re.compile(r"\.csv$|^raw_ops.*\.json$", re.IGNORECASE)
_PROFILE_FOLDER = ("*.csv", "raw_ops*.json", "ASCEND_PROFILER_OUTPUT", "mindstudio_profiler_output", "PROF_*")
_PROFILE_KEYS = re.compile(r'"(?:operators|architecture|trace_instances|structures|layer_types|stages|model_name)"\s*:')
_JSON = re.compile(r"(?>(?:(?://|#|```).*+\s++)*)\{")
_RULE_KEYS = re.compile(r'"shape"\s*:\s*\{|"dtype"\s*:\s*\[')
_GRAPH_SIGNS = re.compile(r"\bascir|\basc_node\b|\bir_version\b|\bAscGraph\b|\bGraph:|\bgraph\s*\{")
_OPTION_SIGNS = re.compile(r"\batc[\s\\]+--|AUTOFUSE_\w*FLAGS|\bge\.\w|\btorchair\b|\bnpu_(?:bridge|device)\b")
_SWITCHES = re.compile(r"\w+\s*[:：]\s*(?:on|off)\s*(?:[;；]|$)", re.IGNORECASE | re.MULTILINE)


class Origin(Struct, frozen=True):
    """A file as it was when it was last read or written."""

    path: str
    stamp: tuple[int, int] | None
    is_own: bool
    """An `.ascg` document, which Save may replace. Any other file is replaced only when the user names it."""

    @classmethod
    def of(cls, path: Path) -> Self:
        is_own = path.suffix.lower() == SUFFIX and path.is_file() and ascg.is_ascg(_head(path))
        return cls(str(path.absolute()), _stamp(path), is_own)

    @property
    def has_changed(self) -> bool:
        """Whether another program has written the file since. A file that is gone has nothing to lose."""
        return _stamp(Path(self.path)) not in (self.stamp, None)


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
    graphs = [graph.snapshot() for graph in document.graphs]
    return Document(graphs, document.soc, document.rules, document.options, document.profile)


def suggested_path(origin: Origin | None, folder: Path, name: str, suffix: str) -> Path:
    """Beside the origin, and never a toolchain file that was opened."""
    if origin is None:
        return folder / ((re.sub(r"[^\w-]+", "_", name).strip("_")[:80] or "graph") + suffix)
    source = Path(origin.path)
    path = source.with_name(source.stem + suffix)
    return path.with_stem(f"{source.stem}_edited") if path == source and not origin.is_own else path


def kind_of(path: Path) -> Kind:
    """Which reader a file or folder is for. What looks like nothing else is left to the graph readers to explain."""
    if path.is_dir():
        holds = (any(path.glob(depth + pattern)) for depth in ("", "*/") for pattern in _PROFILE_FOLDER)
        return "profile" if any(holds) else "graph"
    if _PROFILE_NAME.search(path.name):
        return "profile"
    if path.suffix.lower() in (SUFFIX, ".pbtxt", ".pb"):
        return "graph"
    return "options" if path.suffix.lower() in (".cfg", ".sh") else kind_of_text(_head(path))


def graphs_and_others(paths: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """A file that cannot be read counts as a graph, and is explained when it is opened."""
    graphs: list[Path] = []
    others: list[Path] = []
    for path in paths:
        try:
            is_graph = not path.exists() or kind_of(path) == "graph"
        except (InputError, OSError):
            is_graph = True
        (graphs if is_graph else others).append(path)
    return graphs, others


def kind_of_text(text: str) -> Kind:
    head = text[:HEAD_BYTES].lstrip("\ufeff \t\r\n")
    if ascg.is_ascg(head) or "compute_graph" in head:
        return "graph"
    if _JSON.match(head):
        return "profile" if _PROFILE_KEYS.search(head) else "rules" if _RULE_KEYS.search(head) else "options"
    is_options = not _GRAPH_SIGNS.search(head) and (_OPTION_SIGNS.search(head) or _SWITCHES.match(head))
    return "options" if is_options else "graph"


def _head(path: Path) -> str:
    with blamed_on(path), path.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.read(HEAD_BYTES)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
