"""Arrays in files: `.npz`, `.npy`, raw `.bin`, and folders of `.bin` files with a manifest."""

import zlib
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tokenize import TokenError
from zipfile import BadZipFile, ZipFile

import msgspec
import numpy as np
from msgspec import Struct

from ascmodel.errors import InputError
from ascmodel.execution.program import Buffer
from ascmodel.execution.run.inputs import Given, output_name
from ascmodel.execution.run.interpreter import Run
from ascmodel.execution.run.plan import require_memory
from ascmodel.files import blamed_on, is_among, read_bytes, read_text, replacing, write_atomically
from ascmodel.formats import case_folder
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import CODES
from ascmodel.ops.values.arrays import DTYPES, Array, is_bfloat16, numpy_dtype
from ascmodel.overwriting import SIGNATURE, check_target

MANIFEST = "manifest.json"
_ARRAY_SUFFIXES = (".npy", ".bin")
_DAMAGE = (ValueError, EOFError, BadZipFile, zlib.error, TokenError, SyntaxError, RuntimeError, MemoryError, TypeError)


class ManifestEntry(Struct, omit_defaults=True):
    name: str
    node: str
    dtype: str
    elements: int
    shape: tuple[int, ...] | None = None
    """With `strides` and `offset`: the view of the Data, or of the Store if there is only one."""
    strides: tuple[int, ...] | None = None
    offset: int = 0
    unwritten: int = 0
    file: str | None = None


class Manifest(Struct):
    graph: str
    sizes: dict[str, int]
    inputs: list[ManifestEntry]
    outputs: list[ManifestEntry]


@dataclass
class InputFiles:
    arrays: dict[str, Given] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)
    """What a folder's manifest states."""
    paths: list[Path] = field(default_factory=list)


def describe(run: Run) -> Manifest:
    program = run.plan.program
    inputs = [_entry(run, name, program.inputs[name], array) for name, array in run.inputs.items()]
    outputs = [_entry(run, name, program.outputs[name], array) for name, array in run.outputs.items()]
    return Manifest(program.name, dict(run.plan.sizes), inputs, outputs)


def write_golden(run: Run, path: Path, sources: Iterable[Path] = (), *, force: bool = False) -> None:
    """An `.npz` file, or else a folder. `sources` are the files that were read, which are never overwritten."""
    arrays = run.inputs | run.outputs
    with blamed_on(path):
        if not run.is_complete:
            raise InputError(tr("Not every output could be computed, so nothing was written."))
        if is_among(path, sources):
            raise InputError(tr("The inputs were read from here. Write to another place."))
        if path.suffix.lower() == ".npz":
            _write_archive(run.plan.program.name, arrays, path, force)
        elif path.suffix.lower() in _ARRAY_SUFFIXES or path.is_file():
            raise InputError(tr("Golden data is written to an .npz file or to a folder."))
        else:
            _write_folder(describe(run), arrays, path, force)


def read_inputs(sources: Iterable[str | Path]) -> InputFiles:
    """Each source is a file, a folder, or `NAME=FILE`. Arrays called `out0`, `out1`, ... are left out."""
    files = InputFiles()
    for source in sources:
        name, path = named_source(source)
        with blamed_on(path):
            found = _read_folder(path, files) if path.is_dir() else read_arrays(path)
            if path.suffix.lower() == ".npz":
                found = {key: array for key, array in found.items() if not output_name(key)}
            if not found:
                raise InputError(tr("There is no input array here."))
            add_arrays(files.arrays, found, name)
        files.paths += [path, path.parent] if path.suffix.lower() == ".bin" else [path]
    return files


def add_arrays(arrays: dict[str, Given], found: Mapping[str, Given], name: str) -> None:
    """Under `name`, if that is not empty."""
    if name and len(found) > 1:
        raise InputError(tr("It holds several arrays, so it cannot be given as {name}.", name=name))
    for key, array in found.items():
        if arrays.setdefault(name or key, array) is not array:
            raise InputError(tr("Two arrays are given for {name}.", name=name or key))


def named_source(source: str | Path) -> tuple[str, Path]:
    """From `NAME=FILE`. The name is empty for a plain path."""
    name, equals, rest = str(source).partition("=")
    is_named = equals and not Path(source).exists()
    return name if is_named else "", Path(rest if is_named else source).expanduser()


def _entry(run: Run, name: str, buffer: Buffer, array: Array) -> ManifestEntry:
    entry = ManifestEntry(name, buffer.node_name, array.dtype.name, array.size, unwritten=run.unwritten.get(name, 0))
    if layout := run.plan.outline(buffer):
        entry.shape, entry.strides, entry.offset = layout.shape, layout.strides, layout.offset
    return entry


def _portable(array: Array) -> Array:
    """NumPy alone cannot read bfloat16, and truth values are bytes on the device."""
    if is_bfloat16(array.dtype):
        return array.astype(np.float32)
    return array.view(np.uint8) if array.dtype == bool else array


def _write_archive(graph: str, arrays: dict[str, Array], path: Path, force: bool) -> None:
    """As `np.savez` does, with a comment that tells whose golden data it is."""
    comment = f"{SIGNATURE}: golden data of {graph[:1000]}".encode()

    def is_ours(old: Path) -> bool:
        try:
            with ZipFile(old) as archive:
                return archive.comment == comment
        except _DAMAGE:
            return False

    check_target(path, is_ours, force=force)
    with replacing(path) as stream, ZipFile(stream, "w") as archive:
        archive.comment = comment
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, _portable(array), allow_pickle=False)


def _write_folder(manifest: Manifest, arrays: dict[str, Array], folder: Path, force: bool) -> None:
    """No old file is replaced until all the new ones are written."""
    check_target(folder / MANIFEST, lambda _: _read_manifest(folder).graph == manifest.graph, force=force)
    earlier: set[Path] = set()
    with suppress(InputError):
        old = _read_manifest(folder)
        earlier = {folder / Path(f"{entry.name}.bin").name for entry in (*old.inputs, *old.outputs)}
    files = {folder / f"{name}.bin" for name in arrays}
    for file in sorted(files - earlier):
        check_target(file, force=force)
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as drafts:
        for entry in (*manifest.inputs, *manifest.outputs):
            entry.file = f"{entry.name}.bin"
            drafts.enter_context(replacing(folder / entry.file)).write(arrays[entry.name].view(np.uint8).data)
    write_atomically(folder / MANIFEST, msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n")
    for stale in earlier - files:
        stale.unlink(missing_ok=True)


def _read_manifest(folder: Path) -> Manifest:
    try:
        return msgspec.json.decode(read_text(folder / MANIFEST), type=Manifest)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            tr("This is not a manifest of golden data: {reason}.", reason=error), folder / MANIFEST
        ) from None


def _read_folder(folder: Path, files: InputFiles) -> dict[str, Given]:
    if numbered := sorted(folder.glob(f"{case_folder.INPUTS}/Data_*.bin")):
        return {f"in{path.stem.removeprefix('Data_')}": _read_raw(path) for path in numbered}
    if not (folder / MANIFEST).exists():
        paths = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in _ARRAY_SUFFIXES]
        return {
            name: array for path in paths if not output_name(path.stem) for name, array in read_arrays(path).items()
        }
    manifest = _read_manifest(folder)
    files.sizes.update(manifest.sizes)
    arrays: dict[str, Given] = {}
    for entry in manifest.inputs:
        path = folder / Path(entry.file or f"{entry.name}.bin").name
        data, dtype = _read_raw(path), numpy_dtype(CODES[entry.dtype]) if CODES.get(entry.dtype) in DTYPES else None
        if dtype is None or len(data) != entry.elements * dtype.itemsize:
            message = tr(
                "It has {count} bytes, but the manifest says {elements} elements of {dtype}.",
                count=len(data),
                elements=entry.elements,
                dtype=entry.dtype,
            )
            raise InputError(message, path)
        arrays[entry.name] = np.frombuffer(data, dtype)
    return arrays


def _read_raw(path: Path) -> bytes:
    with blamed_on(path):
        require_memory(size := path.stat().st_size)
        return read_bytes(path, size)


def read_arrays(path: Path) -> dict[str, Given]:
    if path.suffix.lower() not in (".npy", ".npz"):
        if path.suffix.lower() != ".bin" and path.exists():
            raise InputError(tr("Arrays are read from .npz, .npy and raw .bin files, and from folders of them."))
        return {path.stem: _read_raw(path)}
    with blamed_on(path), path.open("rb") as stream:
        try:
            require_memory(path.stat().st_size)
            loaded = np.load(stream, allow_pickle=False)
            if isinstance(loaded, np.ndarray):
                return {path.stem: loaded}
            require_memory(sum(member.file_size for member in loaded.zip.infolist()))
            return {name: np.asarray(loaded[name]) for name in loaded.files}
        except InputError:
            raise
        except _DAMAGE:
            raise InputError(tr("This is not a NumPy file of numbers, or it is damaged.")) from None
