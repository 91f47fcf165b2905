"""What a document remembers about its profile. The fields are part of the file format."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import msgspec

from ascmodel.files import restored_path, stored_path

Config = dict[str, Any]
"""An `analysis_config.json` as parsed, unknown keys included. It is never changed in place."""

_PATHS = ("capture", "config_path", "baseline_capture", "baseline_config")


class ProfileSetup(msgspec.Struct, frozen=True, omit_defaults=True):
    capture: str | None = None
    """The path of a capture file or of a profiler's output folder, a job folder or an archive."""
    step: str | None = None
    """None stands for the representative step."""
    config: Config | None = None
    """None stands for the layers detected in the step."""
    config_path: str | None = None
    """Where the config was read or last saved. Source references are looked up beside it."""
    baseline_capture: str | None = None
    """An earlier capture to compare times with."""
    baseline_config: str | None = None
    """The path of an earlier config to check for regressions against."""
    rank: int | None = None
    """Of a job. None stands for the rank that computes longest."""
    device: str | None = None
    """Of a file that holds several. None stands for the first."""

    def saved_in(self, folder: Path) -> Self:
        """With the paths at or below a document's folder made relative, so that the folder can be moved whole."""
        return self._with_paths(
            lambda path: stored_path(
                path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path.absolute())
            )
        )

    def read_from(self, folder: Path) -> Self:
        return self._with_paths(lambda path: str(folder / restored_path(str(path))))

    def respelled(self, spell: Callable[[str], str]) -> Self:
        return msgspec.structs.replace(self, **{name: spell(path) for name in _PATHS if (path := getattr(self, name))})

    def _with_paths(self, spell: Callable[[Path], str]) -> Self:
        return self.respelled(lambda path: spell(Path(path)))
