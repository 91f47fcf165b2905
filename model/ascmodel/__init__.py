"""The Qt-free model of Asc Studio. Names are imported on first use, so that each job loads only what it needs."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ascmodel.builder import AscGraphBuilder
    from ascmodel.document.document import Document
    from ascmodel.errors import InputError
    from ascmodel.findings import Finding, Severity
    from ascmodel.formats.dispatch import load, loads, save

__all__ = ["AscGraphBuilder", "Document", "Finding", "InputError", "Severity", "load", "loads", "save"]

_HOMES = {
    "AscGraphBuilder": "builder",
    "Document": "document.document",
    "Finding": "findings",
    "InputError": "errors",
    "Severity": "findings",
    "load": "formats.dispatch",
    "loads": "formats.dispatch",
    "save": "formats.dispatch",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
