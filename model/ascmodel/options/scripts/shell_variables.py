"""What is known of a shell's variables at one place in a script."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ascmodel.options.engine.autofuse import VARIABLES
from ascmodel.options.scripts.shell_text import Chars, ShellChar, TextSpot, text_of
from ascmodel.options.scripts.shell_words import ARGUMENTS, ShellSource, ShellWord

_SET_BY_THE_SHELL = re.compile(r"_|RANDOM|SECONDS|LINENO|(?:OLD)?PWD|REPLY|OPTARG|OPTIND|MAPFILE|PIPESTATUS|BASH_\w+")
_BLANKS = [ShellChar(text, (TextSpot(0, 0),)) for text in " \t\n"]


class ShellAssignment(NamedTuple):
    """Of an autofuse variable."""

    word: ShellWord
    """NAME=value."""
    source: ShellSource
    end: int
    is_conditional: bool = False
    """It may not have run, or something may have replaced its value."""
    is_exported: bool = False


class ShellVariable(NamedTuple):
    value: Chars | None = None
    attributes: frozenset[str] = frozenset()
    """The letters of `declare` that may apply, but for x."""
    is_exported: bool = False
    assignment: ShellAssignment | None = None

    def forgotten(self) -> "ShellVariable":
        return self._replace(value=None, assignment=self.assignment and self.assignment._replace(is_conditional=True))


Changes = dict[str, ShellVariable]


class ShellVariables:
    def __init__(self, spend: Callable[[int], None]) -> None:
        """`spend` limits the work."""
        self._spend = spend
        self._known = ChainMap({"IFS": ShellVariable(_BLANKS)})
        self.exports_all = False

    def __getitem__(self, name: str) -> ShellVariable:
        return self._known.get(name) or ShellVariable()

    def __setitem__(self, name: str, variable: ShellVariable) -> None:
        self._spend(1)
        self._known[name] = variable

    def value(self, name: str) -> Chars | None:
        return self[name].value

    @property
    def depth(self) -> int:
        """How many branches, calls and subshells are open."""
        return len(self._known.maps) - 1

    def is_changed_here(self, name: str) -> bool:
        return name in self._known.maps[0]

    def environment(self) -> dict[str, ShellAssignment]:
        found = {name: self[name] for name in VARIABLES}
        return {
            name: each.assignment._replace(is_exported=each.is_exported)
            for name, each in found.items()
            if each.assignment
        }

    def assign(self, name: str, value: Chars | None, assignment: ShellAssignment | None = None) -> None:
        old = self[name]
        self[name] = ShellVariable(value, old.attributes, old.is_exported or self.exports_all, assignment)
        # Any attribute but that of a plain array converts the value, refuses it or sends it elsewhere.
        if old.attributes or _SET_BY_THE_SHELL.fullmatch(name):
            self.forget([name])

    def unset(self, name: str) -> None:
        if self[name].attributes & {"r", "n"}:
            self.forget([name])
        else:
            self[name] = ShellVariable(_BLANKS if name == "IFS" else None)

    def forget(self, names: Iterable[str]) -> None:
        for name in names:
            self[name] = self[name].forgotten()
            if "n" in self[name].attributes:
                self.forget_all()

    def forget_all(self) -> None:
        """Code that cannot be seen has run. It is trusted to put IFS back."""
        for name, variable in list(self._known.items()):
            if name not in ("IFS", ARGUMENTS) and "r" not in variable.attributes:
                self[name] = variable.forgotten()

    def keep_exported(self) -> None:
        """As another shell finds them when it starts."""
        for name, variable in list(self._known.items()):
            self[name] = variable._replace(attributes=frozenset()) if variable.is_exported else ShellVariable()
        self.unset("IFS")

    def apart(self, run: Callable[[], object]) -> Changes:
        """What `run` would change. Nothing is changed."""
        exports_all = self.exports_all
        self._known.maps.insert(0, {})
        run()
        self.exports_all = exports_all
        return dict(self._known.maps.pop(0))

    def merge(self, outcomes: Sequence[Changes]) -> None:
        """One of the outcomes came about."""
        for name in {name for outcome in outcomes for name in outcome}:
            self[name] = _common(name, self[name], [outcome.get(name, self[name]) for outcome in outcomes])


def _common(name: str, before: ShellVariable, after: Sequence[ShellVariable]) -> ShellVariable:
    if all(each == after[0] for each in after):
        return after[0]
    assigned = [each for each in after if each.assignment]
    assignment = assigned[-1].assignment if assigned else None
    is_exported = [each.is_exported for each in after]
    if assignment and (any(each.assignment != assignment for each in after) or len(set(is_exported)) > 1):
        assignment = assignment._replace(is_conditional=True)
    attributes = frozenset[str]().union(*(each.attributes for each in after))
    value = _common_value(name, before.value, [each.value for each in after])
    return ShellVariable(value, attributes, all(is_exported), assignment)


def _common_value(name: str, before: Chars | None, values: Sequence[Chars | None]) -> Chars | None:
    """A list of words that a branch only lengthens stays known as far as it went before."""
    known = [value for value in values if value is not None]
    if not before or len(known) < len(values):
        return None
    tails = [text_of(value[len(before) :]) for value in known]
    if any(text_of(value[: len(before)]) != text_of(before) for value in known) or any(t[:1].strip() for t in tails):
        return None
    if not any(tails):
        return before
    gap = max(known, key=len)[len(before)]
    return None if name == "IFS" else [*before, gap, ShellChar(f"${name}", gap.trail, "unknown")]
