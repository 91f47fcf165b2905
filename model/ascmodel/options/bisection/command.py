"""Running the user's command for each trial, as `git bisect run` does."""

import hashlib
import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import msgspec

from ascmodel.errors import InputError
from ascmodel.files import blamed_on, write_atomically
from ascmodel.i18n import tr
from ascmodel.options.bisection.trials import with_passes_off
from ascmodel.options.exporting import export
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Bisection, Settings, TrialAnswer
from ascmodel.options.translating import DEFAULT_FILE_NAME

SKIP_STATUS = 125
_STANDARD_ERROR = 2


def run_trial(command: Sequence[str], settings: Settings, off: Sequence[str]) -> TrialAnswer:
    """The command's output goes to standard error, so that it cannot mix with the result."""
    trial = with_passes_off(settings, off)
    with tempfile.TemporaryDirectory(prefix="ascstudio-") as folder:
        file = Path(folder, DEFAULT_FILE_NAME)
        write_atomically(file, export(Resolution(trial), "fusion").text)
        variables = {"ASCSTUDIO_SWITCH": trial.switch, "ASCSTUDIO_FUSION_SWITCH_FILE": str(file)}
        if "\0" in trial.switch:
            raise InputError(tr("The switch string holds a null character, which no command can be given."))
        with blamed_on(command[0]):
            status = subprocess.run(command, env=os.environ | variables, stdout=_STANDARD_ERROR).returncode
    if not 0 <= status < 128:
        message = tr(
            "The command was killed or ended with status {status}. If a crash means bad, make it exit with 1.",
            status=status,
        )
        raise InputError(message)
    return "good" if status == 0 else "skip" if status == SKIP_STATUS else "bad"


class SavedSearch:
    """The answers of an unfinished search, kept for the same command with the same settings in the same folder.

    Only a digest of the command is stored, so nothing here can ever be run.
    """

    def __init__(self, folder: Path, command: Sequence[str], settings: Settings) -> None:
        identity = ascii((str(Path.cwd()), list(command))).encode() + msgspec.json.encode(settings)
        self.path = folder / f"{hashlib.sha256(identity).hexdigest()[:32]}.json"

    def load(self) -> Bisection | None:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=Bisection)
        except (OSError, msgspec.MsgspecError):
            return None

    def save(self, bisection: Bisection) -> None:
        with blamed_on(self.path.parent):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, msgspec.json.encode(bisection))

    def forget(self) -> None:
        if self.path.is_file():
            self.path.unlink()
