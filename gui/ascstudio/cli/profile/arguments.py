"""What the profile commands take."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ascmodel.profile.capture import Capture

_SMALL_BYTES = 2**22

PATH = click.Path(path_type=Path)
rank_option = click.option("--rank", type=int, help="Of a job. By default the one that computes longest.")
device_option = click.option("--device", help="Of a file that holds several devices. By default the first.")
step_option = click.option(
    "--step", "-s", help="The step's id, or all. By default the config's, or a representative one."
)
config_option = click.option(
    "--config", "-c", type=PATH, help="An analysis_config.json. By default layers are detected."
)
required_config_option = click.option(
    "--config", "-c", type=PATH, required=True, help="An analysis_config.json, of generation 1 or 2."
)
report_option = click.option("--out", "-o", type=PATH, help="Write a report: .html, .md, .csv or .json.")
config_target_option = click.option("--out", "-o", type=PATH, required=True, help="The config to write.")


def _spare_threads(_context: click.Context, _parameter: click.Parameter, path: Path) -> Path:
    """polars starts several threads for each core and wakes them for each query. A small capture is quicker without."""
    from ascmodel.profile.capture_names import BEST_FIRST, is_named
    from ascmodel.profile.readers.folders import RAW_FOLDERS, files_below

    with suppress(OSError):
        files = [file for file in files_below(path, RAW_FOLDERS) if is_named(file.name, BEST_FIRST)] or [path]
        if "polars" not in sys.modules and sum(file.stat().st_size for file in files) < _SMALL_BYTES:
            os.environ.setdefault("POLARS_MAX_THREADS", "1")
    return path


def capture_argument(function: Callable[..., None]) -> Callable[..., None]:
    return click.argument("capture", type=PATH, callback=_spare_threads)(rank_option(device_option(function)))


def read_chosen(path: Path, rank: int | None, device: str | None) -> "Capture":
    from ascmodel.profile.opening import CaptureCache

    return CaptureCache().capture(path, rank, device)
