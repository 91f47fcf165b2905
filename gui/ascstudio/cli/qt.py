"""For the two commands that need Qt, which a server may lack."""

from collections.abc import Iterator
from contextlib import contextmanager

from ascmodel.errors import InputError
from ascmodel.i18n import tr


@contextmanager
def importing_qt() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if error.name != "PySide6":
            raise InputError(missing_library(error)) from error
        message = tr(
            "Qt is not installed, and the window and render need it. Install PySide6-Essentials. On Linux it needs "
            "glibc 2.31 on aarch64, or 2.28 on x86-64. Every other command works without it."
        )
        raise InputError(message) from error


def missing_library(cause: object) -> str:
    return tr(
        "The window needs a library that is missing: {cause}. Install the package that has it. On Debian and Ubuntu, "
        "sh packaging/start.sh installs all that Qt needs.",
        cause=cause,
    )
