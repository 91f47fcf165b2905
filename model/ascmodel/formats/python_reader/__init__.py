"""Python scripts that build graphs, evaluated over their syntax tree and never executed. See docs/scripts.md."""

import re

from ascmodel.document.document import Document
from ascmodel.evaluator.syntax import statements
from ascmodel.evaluator.values import Budget
from ascmodel.formats.python_reader.assembly import assemble
from ascmodel.formats.python_reader.binding import Recording
from ascmodel.formats.python_reader.script import ScriptEvaluator
from ascmodel.ir.provenance import SourceFile
from ascmodel.progress import Progress, unwatched

__all__ = ["is_script", "read"]

# Anchored to the start of a line and stopped by a quote, so that a script inside another format's string is no sign.
_SIGN = re.compile(
    r"""^\ufeff?[ \t]*+(?:
        import[ ][\w.]+ | from[ ][\w.]+[ ]import\b | (?:def|class)[ ]\w+[(:] | (?:while|for|with)[ ].*:[ \t\r]*$
        | [\w.]++[ ]?=[ ]?(?:\w+\.)*(?:Hint|Fused)Graph\( | (?:\w+[ ]?=[ ]?)?(?:open|exec|eval|print|__import__)\(
    )""",
    re.MULTILINE | re.VERBOSE,
)


def is_script(text: str) -> bool:
    """Whether the text looks like Python. `read` says so if it builds no graph."""
    return _SIGN.search(text, 0, 2**18) is not None


def read(text: str, progress: Progress = unwatched) -> Document:
    recording = Recording(Budget(len(text)))
    ScriptEvaluator(recording).run_script(statements(text, progress, is_exact=False))
    return assemble(recording, SourceFile(text))
