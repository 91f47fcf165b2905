"""A run, written as a test case that the toolchain's ascir_tool runs on a device."""

from pathlib import Path

import msgspec
import numpy as np

from ascmodel.devices import device_of
from ascmodel.document.document import Document
from ascmodel.document.sizes.assigning import assign
from ascmodel.errors import InputError
from ascmodel.execution.run.golden import Manifest, ManifestEntry, describe
from ascmodel.execution.run.interpreter import Run
from ascmodel.files import blamed_on, is_among, write_atomically
from ascmodel.findings import Finding, Severity
from ascmodel.formats import case_folder
from ascmodel.formats.case_folder import CaseConfig, KernelConfig, read_config
from ascmodel.formats.source import PYTHON
from ascmodel.i18n import tr
from ascmodel.overwriting import SIGNATURE, check_target, is_signed

_GENERATOR = "gen_input.py"
_COPYING = f"""# {SIGNATURE}. ascir_tool runs this in its own input folder, to fetch the case's data.
import shutil
from pathlib import Path

case = Path(__file__).resolve().parent
for pattern, target in (("input/Data_*.bin", Path()), ("out/golden*.bin", Path("../out"))):
    for file in case.glob(pattern):
        if file.parent != target.resolve():
            shutil.copy(file, target)
"""
_SAME_SIZE = {"bfloat16": "uint16", "bool": "uint8", "float64": "double"}
_VERIFIED = ("float16", "float32", "uint8", "int32", "int64")
_MOST_VERIFIED = 3


def write_case(document: Document, index: int, run: Run, folder: Path, *, force: bool = False) -> list[Finding]:
    """The tool passes no sizes, so each symbol gets its value in the run. Returns what the tool will miss."""
    with blamed_on(folder):
        if not run.is_complete:
            raise InputError(tr("Not every output could be computed, so nothing was written."))
        if folder.is_file() or is_among(folder / case_folder.SCRIPT, [document.path]):
            raise InputError(tr("Write the case to a new folder."))
        fixed = Document([graph.snapshot() for graph in document.graphs], document.soc, document.rules)
        device = device_of(document.soc, document.device)
        fixed.soc, fixed.device, fixed.release = device.soc, device.name, document.release
        assign(fixed, *(f"{name}={run.plan.sizes[name]}" for name in run.plan.program.symbols))
        assert PYTHON.write
        script, findings = PYTHON.write(fixed, index)
        manifest = describe(run)
        config = _config(manifest, fixed.graphs[index].name, device.name)
        files = {
            Path(case_folder.SCRIPT): script,
            Path(_GENERATOR): _COPYING,
            Path(case_folder.CONFIG): msgspec.json.format(msgspec.json.encode(config), indent=2) + b"\n",
            **{
                Path(case_folder.INPUTS, f"Data_{n}.bin"): array.tobytes()
                for n, array in enumerate(run.inputs.values())
            },
            **{
                Path(case_folder.OUTPUTS, f"golden{f'_{n}' if n else ''}.bin"): array.tobytes()
                for n, array in enumerate(run.outputs.values())
            },
        }
        _write(folder, files, config.kernel_config.graph_name, force)
    unverified = [
        each.name
        for n, each in enumerate(manifest.outputs)
        if n >= _MOST_VERIFIED or _SAME_SIZE.get(each.dtype, each.dtype) not in _VERIFIED
    ]
    if unverified:
        message = tr(
            "ascir_tool cannot verify {names}. Compare its out folder with run --expect.", names=", ".join(unverified)
        )
        findings = [*findings, Finding("case-unverified", Severity.WARNING, message)]
    return [
        *findings,
        *(found for found in fixed.graph_findings() if found.severity is Severity.ERROR and found not in findings),
    ]


def _config(manifest: Manifest, graph: str, device: str) -> CaseConfig:
    fields = {"graph_name": graph, "soc_version": f"Ascend{device}"}
    for side, entries in (("input", manifest.inputs), ("output", manifest.outputs)):
        fields[f"{side}_num"] = str(len(entries))
        fields[f"{side}_shapes"] = ";".join(map(_shape, entries))
        fields[f"{side}_data_types"] = ",".join(_SAME_SIZE.get(each.dtype, each.dtype) for each in entries)
    return CaseConfig(KernelConfig(**fields))


def _shape(entry: ManifestEntry) -> str:
    """The tool takes only the number of elements from it."""
    fits = entry.shape and int(np.prod(entry.shape)) == entry.elements
    return ",".join(map(str, entry.shape if fits and entry.shape else [entry.elements]))


def _write(folder: Path, files: dict[Path, str | bytes], graph: str, force: bool) -> None:
    """Data files carry no signature, so they are ours if both scripts beside them are."""
    scripts, config = (folder / case_folder.SCRIPT, folder / _GENERATOR), folder / case_folder.CONFIG
    is_ours = all(script.is_file() and is_signed(script) for script in scripts)
    for name in files:
        check_target(folder / name, lambda _: is_ours and read_config(config).graph_name == graph, force=force)
    earlier = [*folder.glob("input/Data_*.bin"), *folder.glob("out/golden*.bin")] if is_ours else []
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, content)
    for stale in set(earlier) - {folder / name for name in files}:
        stale.unlink()
