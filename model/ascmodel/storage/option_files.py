"""Options from any file that can hold them, a document included."""

from pathlib import Path

from ascmodel.formats.ascg import read_section
from ascmodel.options.importing import import_file
from ascmodel.options.settings import FrontEnd, Settings


def read_options(path: Path, front_end: FrontEnd = "api") -> Settings:
    """`front_end` is for a file that names none, such as a switch string."""
    if path.suffix.lower() == ".ascg":
        return read_section(path, "options", Settings)
    return import_file(Settings(front_end), path).settings
