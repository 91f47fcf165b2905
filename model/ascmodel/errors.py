"""The error for anything a user can cause. Its text is shown as it is, without a traceback."""

from os import PathLike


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
