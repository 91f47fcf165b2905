"""Which stages of a compile dump hold a graph as the compiler was given it."""

import re
from pathlib import Path

GIVEN_STAGES = ("AutoFuseBeforeRemoveDanglingNodes", "AutoFuseBeforeOptimize")

_DUMPED = re.compile(r"(ascgraph|ge_onnx)_\d{5}_.*\.(pb)?txt", re.IGNORECASE)


def is_later_stage(path: Path | None) -> bool:
    """Whether a file's name says that the compiler had begun to rewrite its graph."""
    return bool(path and _DUMPED.fullmatch(path.name) and not any(stage in path.name for stage in GIVEN_STAGES))
