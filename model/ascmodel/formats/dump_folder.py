"""A folder of compiler dumps as a tree of graphs, stages and candidates, from file names alone."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ascmodel.compiling.stages import GIVEN_STAGES
from ascmodel.errors import InputError
from ascmodel.files import blamed_on
from ascmodel.formats import dispatch
from ascmodel.formats.dump_home import FindSoc, soc_beside
from ascmodel.i18n import mark, tr
from ascmodel.progress import Progress, unwatched

if TYPE_CHECKING:
    from ascmodel.document.document import Document

MAX_ENTRIES = 500_000
MAX_DEPTH = 40

SCRIPT, BODY = mark("Script"), "Subgraph"
"""Names for two stages that the toolchain leaves unnamed: a graph's Python script, and the body of a VectorFunc."""

_FIRST, _SCRIPTED = GIVEN_STAGES
_ENTRY_STAGES = ("BaseFusedGraph", "AfterDeserialize", _FIRST, _SCRIPTED)
"""Only a graph that was handed to the compiler passes these."""

_GRAPH_AND_STAGE = r"(?P<graph>.*?)_(?P<stage>_Subgraph_|(?:before|after)_partition|phase2graph_construct|[^_]+)"
_ENGINE_STAGE = r"(?:(?P<graph>graph_\d+)_)?(?P<stage>.+)"
_NUMBERED = [
    (is_onnx, re.compile(pattern, re.IGNORECASE))
    for is_onnx, pattern in (
        (False, rf"ascgraph_(?P<number>\d+)_{_GRAPH_AND_STAGE}_\d+\.txt"),
        (False, rf"ge_proto_(?P<number>\d+)_{_ENGINE_STAGE}\.txt"),
        (True, rf"ge_onnx_(?P<number>\d{{8,}})_{_ENGINE_STAGE}\.pbtxt"),
        (True, rf"ge_onnx_(?P<number>\d+)_{_GRAPH_AND_STAGE}\.pbtxt"),
    )
]
_SCRIPT_FILE = re.compile(r"py_code_(.+)\.py", re.IGNORECASE)
_LONE_FILE = re.compile(r"(asc_graph.*|input|input_ascir)\.py|(ascgraph|ge_proto)_.*\.txt|.*\.(ascg|pbtxt)", re.I)
_RESULT_ENDING = re.compile(r"_(S\d+G\d+C\d+)$")
_TILING_ENDING = re.compile(r"_([BXYR]\d+)+$")


@dataclass(eq=False, slots=True)
class Stage:
    name: str
    graph: str
    folder: Path
    file_names: tuple[str, ...]
    """The forms in which it was dumped, the richest first."""
    before: "Stage | None" = field(default=None, repr=False)
    """What it was made from. For the first stage of a group or a candidate, that is a stage of another graph."""
    at_failure: bool = False

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self.folder / name for name in self.file_names)

    @property
    def origin(self) -> "Stage":
        """The first stage of its compile."""
        stage = self
        while stage.before:
            stage = stage.before
        return stage

    @property
    def caveat(self) -> str:
        if not self.at_failure:
            return ""
        return tr(
            "These look like the dumps of a failed compile, which show each graph as it was at the failure, "
            "whatever the stage is called."
        )

    def load(self, progress: Progress = unwatched, soc_in: FindSoc = soc_beside) -> "Document":
        return dispatch.load(self.files[0], progress, soc_in=soc_in)


@dataclass(eq=False, slots=True)
class Branch:
    name: str
    kind: Literal["folder", "graph", "candidate"]
    entries: "list[Branch | Stage]" = field(default_factory=list)
    """In compile order."""
    result: str = ""
    """For a candidate that was kept, its result, group and number, such as `S0G1C0`."""

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Branch | Stage"]]:
        """Everything below, each with its depth."""
        for entry in self.entries:
            yield depth, entry
            if isinstance(entry, Branch):
                yield from entry.walk(depth + 1)

    def stages(self) -> list[Stage]:
        return [entry for _, entry in self.walk() if isinstance(entry, Stage)]


def read_folder(path: str | os.PathLike[str], progress: Progress = unwatched) -> Branch:
    """List the dumps in and below a folder, opening none. `progress` may raise to cancel."""
    seen = 0

    def listing(folder: Path, depth: int) -> Branch:
        nonlocal seen
        progress(seen / MAX_ENTRIES)
        with os.scandir(folder) as scan:
            found = [entry for entry in scan if not entry.name.startswith(".")]
        seen += len(found)
        if seen > MAX_ENTRIES or depth > MAX_DEPTH:
            message = tr(
                "This folder holds more than {count} files, or more than {depth} levels. Choose one nearer the dumps.",
                count=MAX_ENTRIES,
                depth=MAX_DEPTH,
            )
            raise InputError(message)
        graphs, lone = _read_files(folder, [entry.name for entry in found if entry.is_file()])
        names = (entry.name for entry in found if entry.is_dir(follow_symlinks=False) and os.access(entry, os.R_OK))
        below = (listing(folder / name, depth + 1) for name in sorted(names, key=_natural))
        readable = os.fsencode(folder.name).decode(errors="replace")
        return Branch(readable, "folder", [*graphs, *(_shortened(each) for each in below if each.entries), *lone])

    with blamed_on(path):
        root = listing(Path(path), 0)
        if not root.entries:
            raise InputError(
                tr(
                    "There are no dumps in this folder. Look for one that holds files called {names}.",
                    names="ascgraph_*.txt, ge_onnx_*.pbtxt, ge_proto_*.txt, asc_graph.py",
                )
            )
    root.name = Path(path).resolve().name
    return root


def stages_beside(file: Path) -> Branch:
    """The dumps in the folder of one file, and none below it."""
    with blamed_on(file):
        graphs, _ = _read_files(file.parent, [path.name for path in file.parent.iterdir()])
    return Branch(file.parent.name, "folder", [*graphs])


def _natural(name: str) -> list[tuple[int, str]]:
    return [(len(part), part) if part.isdecimal() else (0, part) for part in re.split(r"(\d+)", name)]


def _shortened(folder: Branch) -> Branch | Stage:
    """A folder with one folder or one lone file in it needs no level of its own."""
    only, *others = folder.entries
    if others or (isinstance(only, Branch) and only.kind != "folder"):
        return folder
    is_kernel = only.name.lower() == "asc_graph.py"
    only.name = folder.name if is_kernel else f"{folder.name}/{only.name}"
    return only


def _read_files(folder: Path, names: Iterable[str]) -> tuple[list[Branch], list[Stage]]:
    texts: list[tuple[int, Stage]] = []
    onnx: list[tuple[int, Stage]] = []
    scripts: dict[str, Stage] = {}
    lone: list[str] = []
    for name in sorted(names):
        for is_onnx, pattern in _NUMBERED:
            if found := pattern.fullmatch(name):
                stage = Stage(found["stage"].strip("_"), found["graph"] or "graph", folder, (name,))
                (onnx if is_onnx else texts).append((int(found["number"]), stage))
                break
        else:
            if found := _SCRIPT_FILE.fullmatch(name):
                scripts[found[1]] = Stage(tr(SCRIPT), found[1], folder, (name,))
            elif _LONE_FILE.fullmatch(name):
                lone.append(name)
    stages = _in_compile_order(texts, onnx)
    passed = {stage.name for stage in stages}
    for stage in stages:
        stage.at_failure = _SCRIPTED in passed and _FIRST not in passed and not scripts
    graphs = _grow_graphs(stages, scripts)
    lone += (script.file_names[0] for script in scripts.values())
    return graphs, [Stage(name, "", folder, (name,)) for name in sorted(lone, key=_natural)]


def _in_compile_order(texts: list[tuple[int, Stage]], onnx: list[tuple[int, Stage]]) -> list[Stage]:
    """The two kinds of file are counted apart, so they are paired by graph and stage, the nth with the nth."""

    def keyed(numbered: list[tuple[int, Stage]]) -> dict[tuple[str, str, int], tuple[int, Stage]]:
        counts: Counter[tuple[str, str]] = Counter()
        table = {}
        for number, stage in sorted(numbered, key=lambda pair: (pair[0], pair[1].name == BODY)):
            counts[stage.graph, stage.name] += 1
            table[stage.graph, stage.name, counts[stage.graph, stage.name]] = number, stage
        return table

    by_key = keyed(texts)
    ranked: list[tuple[tuple[float, float], Stage]] = [((number, inf), stage) for number, stage in by_key.values()]
    following = inf
    for key, (number, stage) in reversed(keyed(onnx).items()):
        if key in by_key:
            following, text = by_key[key]
            text.file_names += stage.file_names
        else:
            ranked.append(((following, number), stage))
    return [stage for _, stage in sorted(ranked, key=lambda pair: pair[0])]


def _grow_graphs(stages: list[Stage], scripts: dict[str, Stage]) -> list[Branch]:
    """Each graph goes under the one that it was made from. Scripts that find their graph leave `scripts`."""
    roots: list[Branch] = []
    branches: dict[str, Branch] = {}
    latest: dict[Branch, Stage] = {}
    root_of: dict[Branch, Branch] = {}
    entered: set[tuple[Branch, str]] = set()

    def current(name: str) -> Branch | None:
        """What grew from an earlier compile of the same graph is closed."""
        branch = branches.get(name)
        return branch if branch and branches[root_of[branch].name] is root_of[branch] else None

    for stage in stages:
        name, is_entry = _RESULT_ENDING.sub("", stage.graph), stage.name in _ENTRY_STAGES
        branch = current(name)
        if branch is None or (is_entry and (branch, stage.name) in entered):
            parent = None if is_entry else next(filter(None, map(current, _stems(name))), None)
            branch = branches[name] = Branch(name, "candidate" if _TILING_ENDING.search(name) else "graph")
            root_of[branch] = root_of[parent] if parent else branch
            (parent.entries if parent else roots).append(branch)
            stage.before = latest[parent] if parent and stage.name != BODY else None
        else:
            stage.before = latest[branch]
        if result := _RESULT_ENDING.search(stage.graph):
            branch.kind, branch.result = "candidate", result[1]
        branch.entries.append(stage)
        latest[branch] = stage
        entered.add((branch, stage.name))
        if stage.name == _SCRIPTED and (script := scripts.pop(stage.graph, None)):
            script.before = stage
            branch.entries.append(script)
    return roots


def _stems(name: str) -> Iterator[str]:
    """The compiler names a graph by adding to the name of the one that it came from. The longest comes first."""
    while name := name.rpartition("_")[0]:
        yield name
