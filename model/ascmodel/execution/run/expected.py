"""The outputs of a device, or of anything else, against those of a run."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from math import prod
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import numpy as np

from ascmodel.errors import InputError
from ascmodel.execution.program import Buffer, StepOutput
from ascmodel.execution.run.equivalence import abs_error, tolerance_of
from ascmodel.execution.run.golden import MANIFEST, add_arrays, named_source, read_arrays
from ascmodel.execution.run.inputs import Given, output_name
from ascmodel.execution.run.interpreter import Run
from ascmodel.files import blamed_on
from ascmodel.formats import case_folder
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BFLOAT16
from ascmodel.ops.values.arrays import Array, DType, is_float, numpy_dtype, widened

MOST_WORST = 5
_LEAST_MASK = 1e4
"""Larger magnitudes are likely to be masks, and say nothing of an output's usual size."""


@dataclass(frozen=True)
class WrongElement:
    index: int
    """In memory order."""
    position: tuple[int, ...]
    ours: float
    theirs: float


@dataclass(frozen=True)
class OutputCheck:
    name: str
    node: str
    elements: int
    """Those that a Store writes. The others hold anything on a device, and are not compared."""
    outside: int
    max_abs_error: float
    """Infinite where only one of the two is NaN or Inf."""
    max_rel_error: float
    """Against our value, or against `atol` where that is larger."""
    cosine: float | None
    """Over the elements that are finite in both. None if either side is all 0."""
    rtol: float
    atol: float
    worst: tuple[WrongElement, ...]
    is_all_nan: bool
    """Both give nothing but NaN. That proves nothing, so it does not count as agreeing."""
    theirs: Array = field(repr=False, compare=False)
    is_outside: Array = field(repr=False, compare=False)


def read_expected(sources: Iterable[str | Path]) -> dict[str, Given]:
    """Each source is a file, a folder, or `NAME=FILE`. In a folder, Output_N.bin comes before golden data."""
    arrays: dict[str, Given] = {}
    for source in sources:
        name, path = named_source(source)
        with blamed_on(path):
            found = _in_folder(path) if path.is_dir() else read_arrays(path)
            outputs = {key: array for key, array in found.items() if output_name(key)}
            found = outputs or {key: array for key, array in found.items() if not re.fullmatch(r"in\d+", key)}
            if not found:
                raise InputError(tr("There is no output array here."))
            add_arrays(arrays, found, name)
    return arrays


def output_files(folder: Path) -> list[Path]:
    folder = folder / case_folder.OUTPUTS if (folder / case_folder.OUTPUTS).is_dir() else folder
    files = [
        path for path in sorted(folder.iterdir()) if path.suffix.lower() in (".bin", ".npy") and output_name(path.stem)
    ]
    return [path for path in files if path.stem.lower().startswith("output")] or files


def holds_inputs(path: Path) -> bool:
    if path.is_dir():
        return (
            (path / MANIFEST).is_file()
            or any(path.glob(f"{case_folder.INPUTS}/Data_*.bin"))
            or any(path.glob("in[0-9]*.*"))
        )
    with suppress(OSError, BadZipFile), ZipFile(path) as archive:
        return "in0.npy" in archive.namelist()
    return False


def _in_folder(folder: Path) -> dict[str, Given]:
    return {name: array for path in output_files(folder) for name, array in read_arrays(path).items()}


def check_outputs(
    run: Run, given: Mapping[str, Given], rtol: float | None = None, atol: float | None = None
) -> list[OutputCheck]:
    """An element is outside where its error exceeds `atol + rtol * |ours|`.

    By default integers must be equal. For floats, `rtol` is that of the narrowest float in the kernel, and `atol` is
    `rtol` times the output's median magnitude.
    """
    plan, usual = run.plan, tolerance_of(run.plan)
    checks = []
    with np.errstate(all="ignore"):
        for name, array in sorted(_matched(run, given).items()):
            buffer, ours = plan.program.outputs[name], run.outputs[name]
            written = _written(run, buffer)
            theirs = _flat(name, array, ours, has_gaps=not written.all())
            relative = (usual if is_float(ours.dtype) else 0.0) if rtol is None else rtol
            checks.append(_check(run, buffer, name, theirs, written, relative, atol))
    return checks


def _matched(run: Run, given: Mapping[str, Given]) -> dict[str, Given]:
    outputs = run.plan.program.outputs
    by_node = {buffer.node_name: name for name, buffer in outputs.items()}
    matched: dict[str, Given] = {}
    for key, array in given.items():
        numbered = output_name(re.sub(r"^arr_", "out", key))
        name = key if key in outputs else by_node.get(key) or by_node.get(f"{key}_out") or numbered
        name = name or (next(iter(outputs)) if len(outputs) == len(given) == 1 else None)
        if name not in outputs or name is None:
            known = ", ".join(f"{name} ({buffer.node_name})" for name, buffer in outputs.items())
            raise InputError(tr("There is no output called {name}. The outputs are: {names}.", name=key, names=known))
        if matched.setdefault(name, array) is not array:
            raise InputError(tr("Two arrays are given for {name}.", name=name))
    return matched


def _written(run: Run, buffer: Buffer) -> Array:
    written = np.zeros(run.outputs[buffer.name].size, bool) | (not run.unwritten.get(buffer.name))
    for store in buffer.stores if run.unwritten.get(buffer.name) else ():
        if layout := run.plan.layout(StepOutput(store, 0)):
            layout.window(written)[...] = True
    return written


def _flat(name: str, given: Given, ours: Array, *, has_gaps: bool) -> Array:
    """A buffer with gaps may go on after its last Store."""
    dtype: DType = np.dtype(np.uint8) if ours.dtype == bool else ours.dtype
    array = np.frombuffer(given, dtype, len(given) // dtype.itemsize) if isinstance(given, bytes) else given.ravel()
    if array.dtype == np.dtype("V2"):  # how NumPy saves bfloat16
        array = array.view(numpy_dtype(BFLOAT16))
    elif array.dtype.kind in "iu" and array.itemsize == dtype.itemsize == 2 and is_float(dtype):
        array = array.view(dtype)
    if not (array.dtype.kind in "biu" or is_float(array.dtype)):
        raise InputError(tr("This is not a NumPy file of numbers, or it is damaged."))
    is_ragged = isinstance(given, bytes) and len(given) % dtype.itemsize
    if is_ragged or array.size < ours.size or (array.size > ours.size and not has_gaps):
        message = tr(
            "{name} has {given} elements of {dtype}, but the kernel writes {wanted}. Check the sizes and the dtype.",
            name=name,
            given=len(given) / dtype.itemsize if is_ragged else array.size,
            dtype=array.dtype,
            wanted=ours.size,
        )
        raise InputError(message)
    return array[: ours.size]


def _check(
    run: Run, buffer: Buffer, name: str, theirs: Array, written: Array, rtol: float, atol: float | None
) -> OutputCheck:
    ours = run.outputs[name]
    a, b = (widened(each).astype(np.float64) for each in (ours, theirs))
    error = abs_error(a, b)
    if not (is_float(ours.dtype) or is_float(theirs.dtype)):  # float64 cannot tell all 64-bit integers apart
        error = np.maximum(error, ours != theirs)
    error[~written] = 0
    size = np.nan_to_num(np.abs(a), posinf=0)
    if atol is None:
        ordinary = size[written & (size > 0) & (size < _LEAST_MASK)]
        atol = rtol * float(np.median(ordinary)) if ordinary.size else 0.0
    allowed = atol + rtol * size
    is_outside = error > allowed
    both = written & np.isfinite(a) & np.isfinite(b)
    lengths = float(np.linalg.norm(a[both]) * np.linalg.norm(b[both]))
    layout = run.plan.outline(buffer)
    shape = layout.shape if layout and layout.is_contiguous and prod(layout.shape) == ours.size else (ours.size,)
    wrong = np.flatnonzero(is_outside)
    worst = wrong[np.argsort((allowed - error)[wrong], kind="stable")[:MOST_WORST]]
    return OutputCheck(
        name,
        buffer.node_name,
        int(written.sum()),
        wrong.size,
        float(error.max(initial=0)),
        float(np.divide(error, np.maximum(size, atol), out=np.zeros_like(error), where=error > 0).max(initial=0)),
        float(a[both] @ b[both]) / lengths if lengths else None,
        rtol,
        atol,
        tuple(
            WrongElement(
                int(at),
                tuple(map(int, np.unravel_index(at, shape))),
                widened(ours)[at].item(),
                widened(theirs)[at].item(),
            )
            for at in worst
        ),
        bool(written.any() and (np.isnan(a) & np.isnan(b))[written].all()),
        theirs,
        is_outside,
    )
