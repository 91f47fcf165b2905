"""Where the toolchain's own output lies. Importing this skips a test module when the data is absent, except in CI."""

import os
from pathlib import Path

import pytest

CONFORMANCE = Path(os.environ.get("ASCSTUDIO_CONFORMANCE", Path(__file__).parents[3] / "shared" / "conformance"))

if not CONFORMANCE.is_dir():
    if os.environ.get("CI") == "true":
        raise FileNotFoundError(f"CI needs the conformance data at {CONFORMANCE}")
    pytest.skip("the conformance data is absent; set ASCSTUDIO_CONFORMANCE", allow_module_level=True)
