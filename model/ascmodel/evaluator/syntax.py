"""From a script's text to its top-level statements."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.progress import Progress, unwatched

MAX_SCRIPT_MIB = 64
MAX_STATEMENT_MIB = 2

_PIECE = 2**10
"""Small, so that its tree is gone before the garbage collector has scanned it twice."""
_STATEMENT_START = re.compile(r"\n(?=[A-Za-z_])(?!(?:else|elif|except|finally)\b)")
_DUMPER_BANNER = "# Python code to construct "
_DUMPED_NAME = re.compile(
    r'^(\w+ = ascir\.(?:ops\.\w+|HintGraph)\()"([^"\\\n]*+["\\].*)"((?:, \d+)?(?:, graph)?\))$', re.MULTILINE
)
_DUMPED_GAP = re.compile(r"(?:(?<= = )|(?<= = \[)|(?<=[y\]], ))\.y(?:\[\d+\])?(?=$|,|\]$)", re.MULTILINE)
_DUMPED_NUMBER = re.compile(r'^(\d+) = graph\.create_size\("\1"\)$', re.MULTILINE)


def statements(text: str, progress: Progress = unwatched, *, is_exact: bool = True) -> Iterator[ast.stmt]:
    """Parsed a piece at a time, since a syntax tree takes a hundred times the memory of its text.

    Unless `is_exact`, only the `lineno` of a statement or a lambda is true.
    """
    if len(text) > MAX_SCRIPT_MIB * 2**20:
        raise InputError(tr("The script is larger than the limit of {size} MiB.", size=MAX_SCRIPT_MIB))
    text = tidied(text)
    start = lines_before = 0
    while start < len(text):
        body, end = _next_piece(text, start, lines_before, is_exact)
        yield from body
        lines_before += text.count("\n", start, end)
        start = end
        progress(end / len(text))


def too_deep(line: int | None = None) -> InputError:
    return InputError(tr("The script is nested too deeply."), line=line)


def tidied(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip("\n").startswith((" ", "\t")):  # pasted out of a function
        text = textwrap.dedent(text)
    if text.startswith(_DUMPER_BANNER):
        # The dumper escapes no name, prints none for a node that comes later, and declares sizes called "4".
        text = _DUMPED_NUMBER.sub("", _DUMPED_GAP.sub("None", text))
        text = _DUMPED_NAME.sub(lambda match: f"{match[1]}{match[2]!r}{match[3]}", text)
    return text


def _parsed(piece: str, lines_before: int, is_exact: bool) -> list[ast.stmt]:
    """Empty lines before a piece are the quickest way to its true line numbers, unless they far outnumber it."""
    if lines_before <= len(piece):
        return ast.parse("\n" * lines_before + piece).body
    body = ast.parse(piece).body
    for statement in body:
        if is_exact or type(statement) not in (ast.Assign, ast.Expr) or "lambda" in piece:
            ast.increment_lineno(statement, lines_before)
        else:
            statement.lineno += lines_before
    return body


def _next_piece(text: str, start: int, lines_before: int, is_exact: bool) -> tuple[list[ast.stmt], int]:
    """A cut inside a string or brackets is a syntax error, so a piece grows until it parses."""
    length, limit = _PIECE, MAX_STATEMENT_MIB * 2**20
    while True:
        cut = _STATEMENT_START.search(text, start + length)
        end = cut.end() if cut else len(text)
        if end - start > limit:
            message = tr("A statement is longer than the limit of {size} MiB.", size=MAX_STATEMENT_MIB)
            raise InputError(message, line=lines_before + 1)
        length = 2 * (end - start)
        is_last = end == len(text) or length > limit
        try:
            with warnings.catch_warnings(action="ignore"):
                if is_last:  # the message of its error may name a line too
                    return ast.parse("\n" * lines_before + text[start:end]).body, end
                return _parsed(text[start:end], lines_before, is_exact), end
        except SyntaxError as error:
            if is_last:
                message = tr("This is not valid Python: {reason}.", reason=error.msg.rstrip("."))
                raise InputError(message, line=error.lineno, column=error.offset or None) from None
        except ValueError:
            raise InputError(tr("This is not a Python script: it holds characters that are not text.")) from None
        except (RecursionError, MemoryError):
            raise too_deep() from None
