"""What a document remembers about its profile. The fields are part of the file format."""

from typing import Any

import msgspec

Config = dict[str, Any]
"""An `analysis_config.json` as parsed, unknown keys included. It is never changed in place."""


class ProfileSetup(msgspec.Struct, frozen=True, omit_defaults=True):
    capture: str | None = None
    """The path of a capture file or of a profiler's output folder."""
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
