"""Starting the user's Python with the driver on its standard input, and reading the answer."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.progress import Progress
from ascmodel.toolchain.request import CompileRequest

_MARK = b"\nASCSTUDIO-RESULT "
_GRACE_SECONDS = 5.0
"""How much longer than the driver's own limit the command may take, to start and to answer."""
_MOST_OUTPUT = 512 * 2**20


class DriverAnswer(Struct):
    kernel: str = ""
    tiling: str = ""
    tiling_data: str = ""
    log: str = ""
    stages: dict[str, str] = {}
    """The dumps, by file name."""
    seconds: float = 0.0
    raised: str = ""
    signal: str = ""
    timed_out: bool = False
    import_error: str = ""


class NoToolchain(InputError):
    def __init__(self, reason: str) -> None:
        advice = tr(
            "Compiling needs a Python that can import autofuse.pyautofuse. It comes with the CANN toolkit, 9.1 or "
            "later (run its set_env.sh first), or can be built from the graph-autofusion repository. Give the command "
            "that starts that Python, such as: docker exec -i box python3"
        )
        super().__init__(f"{reason} {advice}")


def run_driver(command: str, request: CompileRequest, progress: Progress) -> DriverAnswer:
    driver = files("ascresources").joinpath("compile_driver.py").read_text(encoding="utf-8")
    call = f"\nmain({msgspec.json.encode(request).decode()!a})\n"
    arguments = _arguments(command)
    with (
        tempfile.TemporaryDirectory(prefix="ascstudio-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        given.write((driver + call).encode())
        given.seek(0)
        try:
            process = subprocess.Popen(
                arguments,
                stdin=given,
                stdout=output,
                stderr=errors,
                cwd=folder,
                env={**os.environ, "TMPDIR": folder},
                start_new_session=True,
            )
        except OSError as error:
            raise NoToolchain(tr("{command} cannot be started: {error}.", command=command, error=error)) from None
        if not _ends_in_time(process, request.timeout + _GRACE_SECONDS, output, progress):
            return DriverAnswer(timed_out=True, log=_text_of(errors), seconds=request.timeout)
        return _answer(command, output, _text_of(errors))


def _arguments(command: str) -> list[str]:
    """No shell takes part. The program is looked up here, since it is started in another folder."""
    try:
        program, *rest = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError:
        raise NoToolchain(tr("The command is empty, or a quote in it is not closed.")) from None
    if (found := shutil.which(Path(program).expanduser() if program.startswith("~/") else program)) is None:
        raise NoToolchain(tr("There is no program called {program}.", program=program))
    return [str(Path(found).absolute()), *rest, "-"]


def _ends_in_time(process: "subprocess.Popen[bytes]", seconds: float, output: IO[bytes], progress: Progress) -> bool:
    began = time.monotonic()
    try:
        while (passed := time.monotonic() - began) < seconds and os.fstat(output.fileno()).st_size < _MOST_OUTPUT:
            progress(passed / (passed + 2))  # nothing tells how far a compile is, and most take a second or two
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.02)
                return True
        return False
    finally:
        if process.returncode is None:
            _stop(process)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """With all that it has started."""
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _answer(command: str, output: IO[bytes], errors: str) -> DriverAnswer:
    output.seek(0)
    _, found, rest = output.read().rpartition(_MARK)
    try:
        answer = msgspec.json.decode(rest.partition(b"\n")[0] if found else b"", type=DriverAnswer)
    except msgspec.DecodeError:
        last = errors.strip().splitlines()[-1:] or [tr("It must pass its standard input on to Python.")]
        raise NoToolchain(f"{tr('{command} gave no answer.', command=command)} {last[0][:300]}") from None
    if answer.import_error:
        reason = tr("{command} cannot import the toolchain: {error}.", command=command, error=answer.import_error)
        raise NoToolchain(reason)
    return answer


def _text_of(stream: IO[bytes]) -> str:
    stream.seek(0)
    return stream.read(2**20).decode(errors="replace")
