"""C++ that builds graphs, evaluated over its syntax tree with no compiler and none of the toolchain's headers.

See docs/cpp.md.
"""

from collections.abc import Sequence
from pathlib import Path

from ascmodel.document.document import Document
from ascmodel.errors import InputError, NeedsArguments
from ascmodel.findings import Severity, worst_first
from ascmodel.formats.cpp_reader.source_file import CppFile
from ascmodel.i18n import tr
from ascmodel.progress import Progress, unwatched


def read(text: str, progress: Progress = unwatched, calls: Sequence[str] = (), path: Path | None = None) -> Document:
    """`calls`, such as `Build(2)`, are made in place of the file's own tests."""
    file = CppFile(text, path)
    file.read(progress, calls)
    results, reading = file.results, file.reading
    notices = results.finish(text, file.path, [*reading.notices.values(), *reading.mistakes.values()])
    if results.graphs:
        return Document(results.graphs, notices=notices)
    # A test that failed on the way to its helper is why that was not called.
    if results.uncalled and not (file.tests and any(each.severity is not Severity.INFO for each in notices)):
        raise NeedsArguments(text, tuple(results.uncalled))
    if not notices:
        raise InputError(tr("This C++ builds no AscGraph."))
    first = worst_first(notices)[0]
    raise InputError(first.message, line=first.place.line)
