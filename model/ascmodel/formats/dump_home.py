"""The folder in which a compile was started, and the SoC that its script or log names. A dump does not state it."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ascmodel.devices import ARCHITECTURES
from ascmodel.errors import InputError
from ascmodel.files import read_bytes

COMPILE_LOG = "compile.log"
"""What `ascstudio compile` leaves beside its stages. The first line has the platform, and the second the result."""

FindSoc = Callable[[Path], str | None]
"""`soc_beside`, or a cache of it for one who reads many dumps."""

_PLATFORM = re.compile(rb"^[^#\n]*set_platform\(\s*['\"](\d+)", re.MULTILINE)
_OWN_FOLDERS = re.compile(r"autofuse_compile_debug|ascgen_dump_pid_\d+|stages")
_MOST_SCRIPTS, _MOST_SCRIPT_BYTES = 20, 8 * 2**20


def is_dump(path: Path) -> bool:
    return path.name.startswith(("ascgraph_", "ge_onnx_"))


def home_of(folder: Path) -> Path:
    """Where the compile was started: above the folders that the compiler made, one of which may be a fused graph's."""
    folder = folder.absolute()
    if folder.parent.name.startswith("ascgen_dump_pid_"):
        folder = folder.parent
    while _OWN_FOLDERS.fullmatch(folder.name):
        folder = folder.parent
    return folder


def soc_beside(folder: Path) -> str | None:
    """From the `set_platform` of the scripts there, if they agree. None of them is run."""
    home, numbers = home_of(folder), set[bytes]()
    for path in [*home.glob(COMPILE_LOG), *sorted(home.glob("*.py"))][:_MOST_SCRIPTS]:
        with suppress(InputError):
            numbers.update(_PLATFORM.findall(read_bytes(path, _MOST_SCRIPT_BYTES)) if path.is_file() else ())
    socs = [soc for soc, number in ARCHITECTURES.items() if number.encode() in numbers]
    return socs[0] if len(socs) == 1 else None
