"""Options from any file that can hold them, a document included."""

from pathlib import Path

from ascmodel.formats.ascg import is_ascg, read_section
from ascmodel.options.importing import import_file
from ascmodel.options.scripts.keeping import script_brought_back
from ascmodel.options.settings import FrontEnd, Settings
from ascmodel.storage.kinds import head_of


def read_options(path: Path, front_end: FrontEnd = "api") -> Settings:
    """`front_end` is for a file that names none, such as a switch string."""
    if path.is_file() and is_ascg(head_of(path)):
        return script_brought_back(read_section(path, "options", Settings))
    return import_file(Settings(front_end), path).settings
