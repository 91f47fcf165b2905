"""What kind of file the user has brought."""

import os
import re
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path
from typing import Literal

from ascmodel.errors import InputError
from ascmodel.files import HEAD_BYTES, head_bytes
from ascmodel.formats import ascg
from ascmodel.formats.formula import is_annotated
from ascmodel.formats.source import builds_graph_in_cpp
from ascmodel.profile.capture_names import BEST_FIRST

SUFFIX = ".ascg"
FileKind = Literal["graph", "options", "rules", "profile"]
_PROFILE_NAME = re.compile(r"\.csv$|^raw_ops.*\.json$", re.IGNORECASE)
_PROFILER_FOLDERS = ("ASCEND_PROFILER_OUTPUT", "mindstudio_profiler_output", "PROF_")
_PROFILE_KEYS = re.compile(r'"(?:operators|architecture|trace_instances|structures|layer_types|stages|model_name)"\s*:')
_JSON = re.compile(r"(?>(?:(?://|#|```).*+\s++)*)\{")
_RULE_KEYS = re.compile(r'"shape"\s*:\s*\{|"dtype"\s*:\s*\[')
_GRAPH_SIGNS = re.compile(r"\bascir|\basc_node\b|\bir_version\b|\bAscGraph\b|\bGraph:|\bgraph\s*\{")
_GRAPH_START = re.compile(r"\s*(?:asc_graph_attr \{|ir_version: |graph \{)")
_CAPTURE_TITLES = (r"name\W*[,;\t|]", r"start[ _]?time\W{0,3}[uµμ]s", r"duration\W{0,3}[uµμ]s")
_TITLE_LINES = 50
_OPTION_SIGNS = re.compile(
    r"\batc[\s\\]+-|=atc\b|AUTOFUSE_\w*FLAGS|\bge\.\w|\btorchair\b|\bnpu_(?:bridge|device)\b"
    r"|\.parameter_map\[|NpuOptimizer|NPURunConfig\(|global_options\(\)"
)
_SWITCHES = re.compile(r"\w+\s*[:：]\s*(?:on|off)\s*(?:[;；]|$)", re.IGNORECASE | re.MULTILINE)


def kind_of(path: Path) -> FileKind:
    """Which reader a file or folder is for. What looks like nothing else is left to the graph readers to explain."""
    if path.is_dir():
        return "profile" if _holds_capture(path, levels=2) else "graph"
    if path.exists() and (kind := _plain_kind(head_of(path))):
        return kind
    if _PROFILE_NAME.search(path.name) or _is_packed_capture(path):
        return "profile"
    if path.suffix.lower() in (SUFFIX, ".pbtxt", ".pb"):
        return "graph"
    return "options" if path.suffix.lower() in (".cfg", ".sh") else kind_of_text(head_of(path))


def _is_packed_capture(path: Path) -> bool:
    if (
        not (path.exists() and head_bytes(path).startswith((b"PK", b"\x1f\x8b", b"SQLite", b"\xfd7zXZ", b"BZh")))
        and path.suffix != ".tar"
    ):
        return False
    from ascmodel.profile.readers.archives import is_packed_capture

    return is_packed_capture(path)


def is_capture(path: Path) -> bool:
    """Of the kind `profile`: whether it holds measurements, and is not a breakdown config."""
    head = "" if path.is_dir() or path.name.startswith("raw_ops") else head_of(path).lstrip()
    return not _JSON.match(head) or re.search(r'"operators"\s*:', head) is not None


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


def kind_of_text(text: str) -> FileKind:
    head = text[:HEAD_BYTES].lstrip("\ufeff \t\r\n")
    if kind := _plain_kind(head):
        return kind
    if "compute_graph" in head or is_annotated(head):
        return "graph"
    if _JSON.match(head):
        return "profile" if _PROFILE_KEYS.search(head) else "rules" if _RULE_KEYS.search(head) else "options"
    is_options = not _GRAPH_SIGNS.search(head) and (_OPTION_SIGNS.search(head) or _SWITCHES.match(head))
    return "options" if is_options else "graph"


def _plain_kind(head: str) -> FileKind | None:
    """Where the content leaves no doubt, so that the name does not matter."""
    if ascg.is_ascg(head) or _GRAPH_START.match(head) or builds_graph_in_cpp(head):
        return "graph"
    lines = (line.lower() for line in head.splitlines()[:_TITLE_LINES] if not line.startswith(("{", " ", "#")))
    return "profile" if any(all(re.search(title, line) for title in _CAPTURE_TITLES) for line in lines) else None


def head_of(path: Path) -> str:
    return head_bytes(path).decode("utf-8-sig", "replace")


def _holds_capture(folder: Path, levels: int) -> bool:
    """Not any CSV file will do: users keep their own beside the dumps."""
    _, folders, files = next(os.walk(folder), ("", [], []))
    tables = (name for name in map(str.lower, files) if name.endswith((".csv", ".json", ".db", ".gz")))
    return (
        any(fnmatch(name, pattern) for name in tables for pattern in BEST_FIRST)
        or any(name.startswith(_PROFILER_FOLDERS) for name in folders)
        or (levels > 1 and any(_holds_capture(folder / name, levels - 1) for name in folders))
    )
