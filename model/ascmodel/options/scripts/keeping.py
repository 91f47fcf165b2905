"""A script may hold passwords and documents get shared, so the script stays in the user's own folder."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ascmodel.errors import InputError
from ascmodel.files import read_bytes, write_atomically
from ascmodel.options.settings import Settings, UserScript


def own_folder(name: str) -> Path:
    """The same for the window, the command line and the library."""
    import click

    return Path(os.environ.get("ASCSTUDIO_HOME") or click.get_app_dir("ascstudio"), name)


def script_put_away(settings: Settings) -> Settings:
    """As a document holds them: with a key in place of the script, and only those flags that change results."""
    if settings.script is None:
        return settings
    from ascmodel.options.scripts.script import shown_call

    call = shown_call(settings.script)
    flags = call.flags if call and call.front_end == "atc" else {}
    arguments = tuple(f"{flag}={value}" for flag, value in flags.items())
    return replace(settings.with_script(None), script_key=_keep(settings.script), atc_arguments=arguments)


def script_brought_back(settings: Settings) -> Settings:
    """Unchanged for another user, or on another computer."""
    if settings.script_key.isalnum():
        with suppress(OSError, InputError, msgspec.MsgspecError, UnicodeDecodeError):
            for path in own_folder("scripts").glob(f"*.{settings.script_key}"):
                return settings.with_script(msgspec.json.decode(read_bytes(path), type=UserScript))
    return settings


def _keep(script: UserScript) -> str:
    """The key is random, since a digest would let others test guesses at a password."""
    data, key = msgspec.json.encode(script), os.urandom(8).hex()
    folder, digest = own_folder("scripts"), hashlib.sha256(data).hexdigest()[:32]
    with suppress(OSError, InputError):  # the document must be saved even so; opening it reports the missing script
        for path in folder.glob(f"{digest}.*"):
            return path.suffix[1:]
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(folder / f"{digest}.{key}", data)
    return key
