"""What settings may hold. The sizes lie far above a list of every pass that exists."""

import msgspec

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.options.settings import Settings

MAX_RESULT_BYTES = 16 * 2**20
MAX_SETTINGS_CHARACTERS = 256 * 2**10
MAX_ENTRIES = 5000
MAX_SCRIPT_CHARACTERS = 2**20


def check_size(text: str) -> None:
    if len(text) > MAX_SETTINGS_CHARACTERS or max(map(text.count, ":;=,")) > MAX_ENTRIES:
        limits = {"characters": MAX_SETTINGS_CHARACTERS, "entries": MAX_ENTRIES}
        raise InputError(tr("Settings are limited to {characters} characters and {entries} entries.", **limits))


def check_script_size(text: str) -> None:
    if len(text) > MAX_SCRIPT_CHARACTERS:
        raise InputError(tr("A script is limited to {characters} characters.", characters=MAX_SCRIPT_CHARACTERS))


def check_storable(settings: Settings) -> None:
    try:
        msgspec.json.encode(settings)
    except UnicodeEncodeError:
        raise InputError(tr("The settings hold a character that is not valid Unicode.")) from None
