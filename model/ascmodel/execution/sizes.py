"""Concrete values for a program's symbols."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from ascmodel.errors import InputError
from ascmodel.execution.program import Program
from ascmodel.i18n import tr
from ascmodel.symbols import assignments, is_name, parse


def parse_sizes(texts: Iterable[str]) -> dict[str, int]:
    """Read `s0=4, s1=128`. Commas, semicolons and spaces all separate."""
    sizes = {}
    text = re.sub(r"\s*=\s*", "=", unicodedata.normalize("NFKC", " ".join(texts)))
    for entry in re.findall(r"[^\s,;]+", text):
        name, _, value = entry.partition("=")
        size = parse(value).integer if value and is_name(name) else None
        if size is None or size < 1:
            raise InputError(tr("{entry} is not a size. Give a symbol and a whole number above 0: s0=32.", entry=entry))
        sizes[name] = size
    return sizes


def sizes_for(given: Mapping[str, int] | None, *programs: Program) -> dict[str, int]:
    """The given sizes, else the samples. A symbol that has neither is left out."""
    used = sorted({name for program in programs for name in (*program.symbols, *program.tile_symbols)})
    given = given or {}
    if unknown := set(given).difference(used, *(program.declared for program in programs)):
        message = tr(
            "There is no symbol called {name}. The symbols are: {names}.", name=min(unknown), names=", ".join(used)
        )
        raise InputError(
            message if used else tr("The graph has no symbols, so {name} cannot be set.", name=min(unknown))
        )
    known = {name: size for program in reversed(programs) for name, size in program.samples.items()} | dict(given)
    return {name: known[name] for name in used if name in known}


def require_sizes(sizes: Mapping[str, int], program: Program) -> None:
    if missing := [name for name in program.symbols if name not in sizes]:
        message = tr(
            "There is no sample value for {names}. Give each a size, such as {first}=32.",
            names=", ".join(missing),
            first=missing[0],
        )
        raise InputError(message)
    if broken := next((each for each in program.conditions if each.fails_at(sizes)), None):
        given = assignments({name: sizes[name] for name in sorted(broken.symbols)})
        raise InputError(
            tr("The formula of this graph needs {conditions}, which is false.", conditions=broken.text)
            + (f" ({given})" if given else "")
        )


def byte_unit(count: float) -> tuple[int, str]:
    """The largest unit that is not above `count`, and its name."""
    names = ("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB")
    power = min(max(int(abs(count)).bit_length() - 1, 0) // 10, len(names) - 1)
    return 1024**power, names[power]


def spell_bytes(count: float) -> str:
    unit, name = byte_unit(count)
    return f"{count / unit:.4g} {name}"
