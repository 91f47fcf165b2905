"""Kernels grouped by type and shape: what bounds each group, and how near a matmul comes to the chip's peak."""

import re
from collections.abc import Sequence
from math import prod
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ascmodel.i18n import mark, tr
from ascmodel.profile.columns import distinct_rows, integers
from ascmodel.profile.jobs.discovery import optional_json
from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.kernels.step import KernelShape, ProfileStep, parse_tensors
from ascmodel.profile.readers.cells import COUNTERS


class Pipe(NamedTuple):
    limit: float
    """The share of the core's time from which the pipe bounds a kernel."""
    title: str


PIPES = {
    "mac": Pipe(0.8, mark("matrix unit")),
    "vec": Pipe(0.7, mark("vector unit")),
    "mte2": Pipe(0.7, mark("memory reads")),
    "mte3": Pipe(0.7, mark("memory writes")),
    "fixpipe": Pipe(0.75, mark("writing matrix results")),
    "scalar": Pipe(0.8, mark("scalar unit")),
}
_MATRIX_READS_LIMIT = 0.95
"""A matrix kernel reads ahead nearly all the time, whatever bounds it."""
_MATMUL = re.compile(r"(Weight)?(Quant)?(Batch)?Mat[mM]ul(V\d)?|Gemm(V\d|Ex)?")
_OPERATIONS_PER_CYCLE = {"FLOAT16": 8192, "BF16": 8192, "INT8": 16384}
_CORE_COUNTS = (20, 24, 25)
"""Matrix cores of the chips that have twice as many vector cores."""
_KEYS = ("kind", "inputs", "input_types", "core")


class Chip(NamedTuple):
    cores: int
    megahertz: int
    is_inferred: bool

    def peak(self, dtype: str) -> float | None:
        """Operations per second."""
        return (per_cycle := _OPERATIONS_PER_CYCLE.get(dtype)) and per_cycle * self.cores * self.megahertz * 1e6


class KernelGroup(NamedTuple):
    kind: str
    inputs: str
    dtypes: str
    core: str
    blocks: int | None
    kernels: Sequence[int]
    time: int | None
    ratios: dict[str, float]
    """Each pipe's share of the core's time, weighted by duration. Pipes overlap, so they may sum to more than 1."""
    speed: float | None
    """A matmul's operations per second."""
    of_peak: float | None

    @property
    def bounds(self) -> list[str]:
        """The pipes at their limit, the busiest first."""
        limits = {name: pipe.limit for name, pipe in PIPES.items()}
        if self.ratios.get("mac"):
            limits["mte2"] = _MATRIX_READS_LIMIT
        return sorted(
            (name for name, ratio in self.ratios.items() if ratio >= limits[name]), key=self.ratios.__getitem__
        )[::-1]

    @property
    def bound_text(self) -> str:
        return ", ".join(f"{tr(PIPES[pipe].title)} {self.ratios[pipe]:.0%}" for pipe in self.bounds)


def chip_of(step: ProfileStep, table_file: Path) -> Chip | None:
    """As msprof's `info.json` states it, or else from the cycles and blocks of the kernels."""
    folder = table_file.parent
    near = [folder, folder.parent] if folder.name == "mindstudio_profiler_output" else [folder]
    near += folder.parent.glob("PROF_*") if folder.name == "ASCEND_PROFILER_OUTPUT" else ()
    for file in (file for each in near for file in each.glob("device_*/info.json*")):
        match optional_json(file).get("DeviceInfo"):
            case [{"ai_core_num": cores, "aic_frequency": clock}, *_] if re.fullmatch(
                r"[1-9]\d{0,3} [1-9]\d{1,4}", f"{cores} {clock}"
            ):
                return Chip(int(cores), int(clock), is_inferred=False)
    return _inferred_chip(step.table)


def _inferred_chip(table: pl.DataFrame) -> Chip | None:
    blocks, time = table["blocks"], table["aic_time"]
    vector_blocks = set(blocks.filter(table["core"] == "AI_VECTOR_CORE").unique().to_list())
    is_matrix = (time > 0) & (blocks >= 1) & (blocks <= 32) & (table["aic_mac_ratio"] > 0)
    blocks = blocks.filter(is_matrix)
    most = max(
        [*blocks.unique().to_list(), *(cores for cores in _CORE_COUNTS if 2 * cores in vector_blocks)], default=0
    )
    clocks = table["aic_total_cycles"].filter(is_matrix) / time.filter(is_matrix) / blocks
    clock = clocks.median()
    # Small kernels alone do not show how many cores there are.
    if most not in (*_CORE_COUNTS, 30, 32) or not isinstance(clock, float) or not 100 < clock < 10_000:
        return None
    return Chip(int(most), int(round(clock, -1)), is_inferred=True)


def _with_ratios(rows: pl.LazyFrame) -> pl.LazyFrame:
    """A column for each pipe. Counters are withheld where the core's time far exceeds the kernel's."""
    is_sound = pl.max_horizontal("aic_time", "aiv_time") <= pl.col("duration") / 500 + 5
    is_vector = pl.col("core").is_in(["AI_VECTOR_CORE", "MIX_AIV"]).fill_null(False) & pl.col("aiv_time").is_not_null()
    rows = rows.with_columns(is_sound=is_sound).with_columns(
        aic=pl.col("is_sound") & (pl.col("aic_time") > 0) & ~is_vector,
        aiv=pl.col("is_sound") & (pl.coalesce("aiv_time", "aic_time") > 0),
    )

    def ratio(pipe: str) -> pl.Expr:
        cores = (core for core in ("aic", "aiv") if f"{core}_{pipe}_ratio" in COUNTERS)
        return pl.max_horizontal(pl.when(core).then(f"{core}_{pipe}_ratio") for core in cores).alias(pipe)

    pipes = pl.col(*PIPES)
    return rows.with_columns(map(ratio, PIPES)).with_columns(pl.when(pipes.is_between(0, 1.5)).then(pipes))


def kernel_groups(step: ProfileStep, chip: Chip | None, kernels: Sequence[int] | None = None) -> list[KernelGroup]:
    """The longest first. A collective counts once."""
    looks, numbers = step.looks
    rows = step.table.with_row_index().with_columns(group=distinct_rows(looks.select(_KEYS))[1][numbers])
    rows = rows if kernels is None else rows[integers(kernels)]
    rows = rows.filter(rows["duplicate_of"].is_null()) if step.primaries else rows
    members = Runs.grouped(rows["index"], rows["group"])
    duration, pipes = pl.col("duration"), pl.col(*PIPES)
    weighted = _with_ratios(rows.lazy()).select(
        "group", "blocks", duration, pipes * duration, (pipes.is_not_null() * duration).name.suffix("_weight")
    )
    totals = weighted.group_by("group").agg(pl.exclude("blocks").sum(), pl.max("blocks"), unknown=duration.null_count())
    table = step.table.select(*_KEYS, "outputs", "input_formats", "output_formats")[
        members.kernels[members.bounds[:-1]]
    ]
    table = table.hstack(totals.collect(engine="streaming").sort("group")).with_row_index("place")
    table = table.with_columns(pl.when(pl.col("unknown") == 0).then(duration))
    groups, lists = [], members.arrays()
    for row in table.sort("duration", *_KEYS, descending=[True, *[False] * 4], nulls_last=True).iter_rows(named=True):
        count, dtype = _operations(row) if _MATMUL.fullmatch(row["kind"]) else (0, "")
        own = lists[row["place"]]
        speed = count * len(own) / row["duration"] * 1e9 if count and row["duration"] else None
        peak = chip.peak(dtype) if chip else None
        groups.append(
            KernelGroup(
                row["kind"],
                row["inputs"] or "",
                row["input_types"] or "",
                row["core"] or "",
                int(row["blocks"]) if 0 < (row["blocks"] or 0) < 2**31 else None,
                own,
                row["duration"],
                {pipe: row[pipe] / weight for pipe in PIPES if (weight := row[f"{pipe}_weight"])},
                speed,
                speed / peak if speed and peak else None,
            )
        )
    return groups


def _operations(row: dict[str, str | None]) -> tuple[int, str]:
    """2MKN, and the data type. Either input may be transposed, so M and N are taken from the output."""
    first, dtype = parse_tensors(row["inputs"], row["input_types"])[0]
    first = _unfolded(first, row["input_formats"], row["kind"])
    output = _unfolded(parse_tensors(row["outputs"], None)[0][0], row["output_formats"], row["kind"])
    if min(len(first), len(output)) < 2 or min(*first, *output) <= 0:
        return 0, dtype
    depth = prod(first[-2:]) / output[-2] if len(first) <= len(output) else prod(first) / prod(output[:-1])
    return round(2 * depth * prod(output)), dtype


def _unfolded(shape: KernelShape, formats: str | None, kind: str | None) -> KernelShape:
    """FRACTAL_NZ stores an M x N matrix as (N1, M1, m, n)."""
    is_folded = "NZ" in formats.partition(";")[0] if formats else "Batch" not in (kind or "") and shape[-2:-1] == (16,)
    if len(shape) < 4 or not is_folded:
        return shape
    *batch, columns, rows, height, width = shape
    return (*batch, rows * height, columns * width)
