"""The error for anything a user can cause. Its text is shown as it is, without a traceback."""

from os import PathLike

from ascmodel.i18n import tr
from ascmodel.names import some


class InputError(ValueError):
    def __init__(
        self,
        message: str,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        return f"{place}: {self.message}" if place else self.message


class Refusal(InputError):
    """The input is usable, but doing what was asked would give a wrong result. A command exits with 1."""


class NeedsArguments(InputError):
    """Code that builds a graph only once one of its functions is called."""

    def __init__(self, text: str, signatures: tuple[str, ...]) -> None:
        names = some(signatures, 5)
        super().__init__(
            tr("Nothing in the file calls these functions, and they need arguments: {names}.", names=names)
        )
        self.text, self.signatures = text, signatures
