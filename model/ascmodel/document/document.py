"""Everything that one `.ascg` file holds."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, cast, get_args

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.inference import Memos
from ascmodel.analysis.kernel.checks import bears_on_kernel, check_kernel
from ascmodel.analysis.kernel.kernel import Kernel, members_of
from ascmodel.analysis.kernel.links import Links
from ascmodel.analysis.kernel.ports import with_outer_graphs
from ascmodel.compiling.forecast import Forecast, Setting, superseded
from ascmodel.compiling.stages import is_later_stage
from ascmodel.compiling.verdict import CompileVerdict, verdict_of
from ascmodel.compiling.wrapping import Wrapping, wrappings_of
from ascmodel.document.sections import check_options, check_profile
from ascmodel.findings import Finding, Fix
from ascmodel.ir.document_edit import DocumentEdit, widened
from ascmodel.ir.graph import Edit, Graph
from ascmodel.linked_text import LinkedText
from ascmodel.options.settings import Settings
from ascmodel.profile.setup import ProfileSetup

Section = Literal["soc", "device", "release", "rules", "options", "profile", "formulas"]
SECTIONS: tuple[Section, ...] = get_args(Section)


@dataclass
class Document:
    graphs: list[Graph] = field(default_factory=list)
    soc: str | None = None
    """`v1` or `v2`. With None, only what both lack is an error."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """Custom ops: name to the JSON text of its inference rule."""
    options: Settings = field(default_factory=Settings)
    profile: ProfileSetup = field(default_factory=ProfileSetup)
    device: str | None = None
    """A key of `DEVICES`. None takes the SoC's first."""
    release: str | None = None
    """A key of `RELEASES`. None is master."""
    formulas: Mapping[str, str] = field(default_factory=dict)
    """The formula last typed for each kernel, by the name of its outermost graph. The graph may have changed since."""
    notices: list[Finding] = field(default_factory=list, compare=False)
    """What the reader had to say about the file. They are not saved."""
    is_script: bool = field(default=False, compare=False)
    """It was read from a script, which holds no schedule. This is not saved either."""
    script_failures: Mapping[str, str] = field(default_factory=dict, compare=False)
    """By SoC: why running that script fails, whatever its graph. They last until a graph is edited."""
    is_inner: bool = field(default=False, compare=False)
    """It was dumped from a fused kernel whose outer graph is not here. Nor is this saved."""
    formula: LinkedText | None = field(default=None, compare=False)
    """The formula that it was read from, as it stood then. It is not saved."""
    path: Path | None = field(default=None, compare=False)
    """The file that it was read from or last saved as, which is not saved in it."""
    _analyses: dict[int, Analysis] = field(default_factory=dict, init=False, compare=False, repr=False)
    _memos: Memos = field(default_factory=Memos, init=False, compare=False, repr=False)
    _links: Links | None = field(default=None, init=False, compare=False, repr=False)
    _forecasts: dict[int, Forecast] = field(default_factory=dict, init=False, compare=False, repr=False)

    def analysis(self, index: int = 0) -> Analysis:
        """The views and findings of a graph, computed on first use."""
        if index not in self._analyses:
            for member in self.members(index):
                if member not in self._analyses:
                    self._analyses[member] = Analysis(self.graphs[member], self.soc, self.rules, member, self._memos)
            self._check_kernels([index], {})
        return self._analyses[index]

    def members(self, index: int) -> list[int]:
        """The graphs of the kernel that a graph is part of: a fused graph with all that it wraps, or that one alone."""
        return members_of(self.graphs, index)

    def kernel(self, index: int) -> Kernel:
        return self.links(index).kernel

    def links(self, index: int) -> Links:
        """Which axes of a graph's kernel are the same. The last answer is kept until an edit."""
        analyses = {member: self.analysis(member) for member in self.members(index)}
        if self._links is None or not self._links.kernel.describes(analyses):
            self._links = Links(Kernel(analyses, self._links.kernel if self._links else None))
        return self._links

    def apply(self, edit: Edit, index: int = 0) -> tuple[Edit, set[int]]:
        """Edit a graph. Returns the edit that undoes it, and the nodes that may look different."""
        inverse, touched = self.change(widened(edit, index))
        return inverse.edits[index], touched[index]

    def change(self, edit: DocumentEdit) -> tuple[DocumentEdit, dict[int, set[int]]]:
        """Like `apply`, for the whole document. The nodes that may look different are by their graph's new position."""
        sections = {name: self.swap(cast(Section, name), value) for name, value in edit.sections.items()}
        inverses, touched = {}, {}
        if edit.edits or edit.graphs:
            self.script_failures = {}
        # All are analysed first, so that no kernel is checked while it is half changed.
        analyses = {index: self.analysis(index) for index in edit.edits}
        for index, part in edit.edits.items():
            if (place := edit.moved(index)) is not None:
                inverses[place], touched[place] = analyses[index].apply(part)
        graphs = None if edit.graphs is None else self._rearrange(edit.graphs)
        edited = {index for index in touched if touched[index] or inverses[index].header}
        if graphs is not None or any(self.graphs[index].header.fused for index in edited):
            self._check_kernels(list(self._analyses), touched)
        else:
            self._check_kernels(
                [i for i in edited if bears_on_kernel(self._analyses[i], inverses[i], touched[i])], touched
            )
        for outer, graph in enumerate(self.graphs if edited else ()):
            if graph.header.fused and (wrappers := {key for key, node in graph.nodes.items() if node.inner in edited}):
                touched[outer] = touched.get(outer, set()) | wrappers
        return DocumentEdit(edit.label, inverses, graphs, sections), touched

    def _check_kernels(self, indices: list[int], touched: dict[int, set[int]]) -> None:
        """Adds to `touched` the nodes whose findings changed."""
        checked: set[int] = set()
        for index in indices:
            if index not in checked:
                links = self.links(index)
                checked.update(links.kernel.analyses)
                for graph, findings in check_kernel(links).items():
                    if changed := links.kernel.analyses[graph].take_kernel_findings(findings):
                        touched.setdefault(graph, set()).update(changed)

    def _rearrange(self, graphs: tuple[int | Graph, ...]) -> tuple[int | Graph, ...]:
        places = {old: new for new, old in enumerate(graphs) if isinstance(old, int)}
        inverse = tuple(places.get(index, graph) for index, graph in enumerate(self.graphs))
        # A new graph is copied, so that the edit can be applied to another copy of the document too.
        self.graphs = [self.graphs[each] if isinstance(each, int) else each.snapshot() for each in graphs]
        self._analyses = {places[old]: analysis for old, analysis in self._analyses.items() if old in places}
        for index, analysis in self._analyses.items():
            analysis.index = index
        return inverse

    def swap(self, section: Section, value: object) -> object:
        """Replace a section. Returns the old value, which undoes it."""
        old = getattr(self, section)
        setattr(self, section, value)
        if section in ("soc", "rules"):
            self._analyses.clear()
            self._memos = Memos()
        return old

    def wrappers_of(self, index: int) -> Iterator[tuple[int, int]]:
        """The way out of an inner graph: each graph around it, the nearest first, with the node that wraps."""
        passed = {index}
        while True:
            others = ((at, graph) for at, graph in enumerate(self.graphs) if at not in passed)
            wrappers = ((at, key) for at, graph in others for key, node in graph.nodes.items() if node.inner == index)
            if (wrapper := next(wrappers, None)) is None:
                return
            yield wrapper
            index = wrapper[0]
            passed.add(index)

    def forecast(self, index: int = 0) -> Forecast:
        """What the compile rules say of a graph. After an edit this takes a pass over all of it."""
        return self._forecast(index, wrappings_of(self.graphs)[index])

    def forecasts(self) -> list[Forecast]:
        return [self._forecast(*pair) for pair in enumerate(wrappings_of(self.graphs))]

    def foretell_in_steps(self) -> Iterator[None]:
        """Does the work of `verdict`, and yields often. It must not go on after an edit."""
        for index, wrapping in enumerate(wrappings_of(self.graphs)):
            forecast = self._forecast(index, wrapping)
            for soc in forecast.socs:
                yield
                forecast.obstacles_on(soc)
            yield

    def unforetold(self) -> list[Graph]:
        """The graphs whose forecast is out of date."""
        settings = enumerate(map(self._setting, wrappings_of(self.graphs)))
        return [self.graphs[index] for index, setting in settings if not self._is_foretold(index, setting)]

    def _forecast(self, index: int, wrapping: Wrapping) -> Forecast:
        if not self._is_foretold(index, setting := self._setting(wrapping)):
            self._forecasts[index] = Forecast(self.analysis(index), setting)
        return self._forecasts[index]

    def _is_foretold(self, index: int, setting: Setting) -> bool:
        return index in self._forecasts and self._forecasts[index].is_about(self.analysis(index), setting)

    def _setting(self, wrapping: Wrapping) -> Setting:
        wrapped_by, passed, is_shared = wrapping._replace(op="AscBackend") if self.is_inner else wrapping
        return Setting(self.soc, self.device, self.release, wrapped_by, passed, is_shared, is_later_stage(self.path))

    def verdict(self) -> CompileVerdict:
        """Whether the toolchain will compile the document, foretold without it."""
        return verdict_of(self.forecasts(), self.script_failures)

    def graph_findings(self, indices: Iterable[int] | None = None) -> list[Finding]:
        """Of these graphs, or of all."""
        found, wrappings = [], wrappings_of(self.graphs)
        for index in range(len(self.graphs)) if indices is None else indices:
            analysis, foretold = self.analysis(index), self._forecast(index, wrappings[index]).findings
            found += analysis.graph_findings()
            for node_id in sorted(analysis.flagged.union(foretold)):
                found += superseded(analysis.findings_of(node_id), foretold.get(node_id, ()))
        return found

    def findings(self) -> list[Finding]:
        """Of the file, the graphs, the options and the profile, whose capture is read for this."""
        return [*self.notices, *self.graph_findings(), *check_options(self.options), *check_profile(self.profile)]

    def edit_of(self, fix: Fix) -> DocumentEdit:
        """The fix of any of `findings()` as an edit."""
        if fix.section == "graph":
            return with_outer_graphs(self.graphs, widened(fix.apply(self.graphs[fix.graph]), fix.graph))
        if fix.section == "document":
            return cast(DocumentEdit, fix.apply(self))
        sections = {fix.section: fix.apply(getattr(self, fix.section))} if fix.section in SECTIONS else {}
        return DocumentEdit(fix.title, sections=dict(sections.items()))

    def apply_fix(self, fix: Fix) -> None:
        self.change(self.edit_of(fix))
