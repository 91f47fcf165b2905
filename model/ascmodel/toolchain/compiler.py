"""One real compile of a document, and what came of it."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ascmodel.devices import Device, device_of
from ascmodel.document.document import Document
from ascmodel.document.edits.selection import choose_graph, entry_of, narrowed, with_inner
from ascmodel.files import blamed_on
from ascmodel.findings import Finding, Place, Severity, has_errors
from ascmodel.formats.dump_home import COMPILE_LOG
from ascmodel.i18n import tr
from ascmodel.overwriting import SIGNATURE, check_target, is_signed, write_output
from ascmodel.progress import Progress, unwatched
from ascmodel.toolchain.log import causes_in, place_of
from ascmodel.toolchain.process import DriverAnswer, run_driver
from ascmodel.toolchain.request import request_for

DEFAULT_TIMEOUT = 120.0
COMMAND_VARIABLE = "ASCSTUDIO_PYTHON"
STAGES = "stages"

_STAGE_FILE = re.compile(r"ascgraph_[^/\\:\0]+\.txt")


@dataclass(frozen=True)
class Compilation:
    device: Device
    answer: DriverAnswer
    cause: Finding | None
    """Why the toolchain failed, in its own words. None if it reported success."""
    findings: list[Finding]
    """The cause, what the export changed, and the errors that were foretold. Success is no proof against those."""

    @property
    def summary(self) -> str:
        values = {"device": self.device.title, "seconds": self.answer.seconds}
        if self.cause:
            return tr("It did not compile for {device}.", **values)
        if has_errors(self.findings):
            return tr(
                "The compiler reported success for {device}, but do not use this kernel: see the errors.", **values
            )
        return tr("Compiled for {device} in {seconds:.1f} s.", **values)

    def write(self, folder: str | os.PathLike[str], *, force: bool = False) -> None:
        """The sources, the log and the stages. They replace those of an earlier compile, and nothing else."""
        target, answer = Path(folder), self.answer
        sources = {"kernel.cpp": answer.kernel, "tiling.cpp": answer.tiling, "tiling_data.h": answer.tiling_data}
        old_stages = [path for path in (target / STAGES).glob("*") if _STAGE_FILE.fullmatch(path.name)]
        for name in (*sources, COMPILE_LOG):
            check_target(target / name, is_signed, force=force)
        for path in () if (target / COMPILE_LOG).exists() else old_stages:
            check_target(path, force=force)
        with blamed_on(target):
            (target / STAGES).mkdir(parents=True, exist_ok=True)
            for path in (*old_stages, *(target / name for name, text in sources.items() if not text)):
                path.unlink(missing_ok=True)
        architecture, cores, ub_bytes = self.device.platform
        heading = f"{SIGNATURE}, for {self.device.title}: set_platform({architecture!r}, {cores}, {ub_bytes})"
        result = self.cause.message if self.cause else "compiled"
        texts = {name: f"// {heading}\n{text}" for name, text in sources.items() if text}
        texts[COMPILE_LOG] = f"{heading}\nResult: {result}\n{answer.log}"
        texts |= {f"{STAGES}/{name}": text for name, text in answer.stages.items() if _STAGE_FILE.fullmatch(name)}
        for name, text in texts.items():
            write_output(target / name, text, force=True)


def usual_command() -> str:
    return os.environ.get(COMMAND_VARIABLE) or "python3"


def compile_document(
    document: Document,
    python: str | None = None,
    index: int | None = None,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Progress = unwatched,
) -> Compilation:
    """`python` is the command that starts a Python with pyautofuse. `progress` may raise to cancel.

    A graph inside a fused one compiles all of that. With no SoC chosen, one is taken that is foretold to work.
    """
    root = choose_graph(document, whole=True) if index is None else entry_of(document, index)
    kernel = narrowed(document, with_inner(document, root))
    if kernel.soc is None:
        by_soc = kernel.verdict().by_soc
        kernel.swap("soc", next((soc for soc in by_soc if by_soc[soc] is not False), "v1"))
    device = device_of(kernel.soc, kernel.device)
    request, changes = request_for(kernel, 0, device, timeout)
    answer = run_driver(python or usual_command(), request, progress)
    foretold = [found for found in kernel.graph_findings() if found.severity is Severity.ERROR]
    cause = None if answer.kernel else _cause(answer, kernel, foretold)
    return Compilation(device, answer, cause, [*filter(None, [cause]), *foretold, *changes])


def _cause(answer: DriverAnswer, kernel: Document, foretold: list[Finding]) -> Finding:
    causes = causes_in(answer.log)
    if answer.timed_out:
        code, message = "compile-timeout", tr("The compiler was stopped after {time:.0f} s.", time=answer.seconds)
    elif answer.signal or not answer.raised:
        crashed = tr("The compiler crashed ({signal}).", signal=answer.signal or "exit")
        code, message = "compile-crashed", " ".join([crashed, *causes[:1]])
    else:
        code, message = "compile-failed", next(iter(causes), answer.raised)
    place = place_of(causes, kernel.graphs) or (foretold[0].place if foretold else Place(graph=kernel.graphs[0].name))
    return Finding(code, Severity.ERROR, message, place)
