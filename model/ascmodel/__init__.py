"""The Qt-free model of Asc Studio. Names are imported on first use, so that each job loads only what it needs."""
# ruff: noqa: F401

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ascmodel.builder import AscGraphBuilder
    from ascmodel.document.document import Document
    from ascmodel.errors import InputError
    from ascmodel.findings import Finding, Severity
    from ascmodel.formats.dispatch import load, loads, save
    from ascmodel.overwriting import OverwriteError

__all__ = [
    "AscGraphBuilder",
    "Document",
    "Finding",
    "InputError",
    "OverwriteError",
    "Severity",
    "load",
    "loads",
    "save",
]


def __getattr__(name: str) -> object:
    match name:
        case "AscGraphBuilder":
            from ascmodel.builder import AscGraphBuilder
        case "Document":
            from ascmodel.document.document import Document
        case "InputError":
            from ascmodel.errors import InputError
        case "OverwriteError":
            from ascmodel.overwriting import OverwriteError
        case "Finding" | "Severity":
            from ascmodel.findings import Finding, Severity
        case "load" | "loads" | "save":
            from ascmodel.formats.dispatch import load, loads, save
        case _:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return locals()[name]
