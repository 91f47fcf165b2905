"""One place where a script hands options to the engine, whatever the script's language."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ascmodel.i18n import tr
from ascmodel.options.engine.autofuse import VARIABLES
from ascmodel.options.settings import FUSION_FILE, SWITCH, FrontEnd
from ascmodel.options.spelling import shown

LIST_KEYS = (SWITCH, *VARIABLES)
"""Their values are lists, so new entries can be added to a value that is not known."""


class TextPatch(NamedTuple):
    start: int
    end: int
    text: str = ""


class UnknownValue(NamedTuple):
    """It is decided when the script runs."""

    text: str
    line: int
    is_conditional: bool = False
    reason: str = ""
    """If it is not the usual one: a sentence with {key} and {text}, through `mark`."""


@dataclass
class ScriptCall:
    """An atc command, or a configuration object of torchair or TensorFlow."""

    front_end: FrontEnd
    line: int
    values: dict[str, str] = field(default_factory=dict)
    """By option key or autofuse variable."""
    unknown: dict[str, UnknownValue] = field(default_factory=dict)
    extras: list[UnknownValue] = field(default_factory=list)
    """What may hold any further options, such as `"$@"`."""
    flags: dict[str, str] = field(default_factory=dict)
    """The other settings that bear on results: flags of atc, or the mode of torchair."""

    @property
    def summary(self) -> str:
        values = self.values | {key: value.text for key, value in self.unknown.items()}
        return ", ".join(f"{key}={shown(text)}" for key, text in values.items()) or tr("the defaults")

    def patches(self, key: str, value: str | None) -> list[TextPatch]:
        """What gives the key that value in this call, or removes it."""
        raise NotImplementedError

    def take(self, key: str, parts: Sequence[tuple[str, bool]], line: int) -> None:
        """Record a value from its pieces of text, each with whether it is known. The last value of a key wins."""
        text = "".join(piece for piece, _ in parts)
        unknown = [index for index, (_, known) in enumerate(parts) if not known]
        self.values.pop(key, None)
        self.unknown.pop(key, None)
        # A file is sought beside the script too, so its name is enough.
        if unknown and not (key == FUSION_FILE and any("/" in piece for piece, _ in parts[unknown[-1] + 1 :])):
            self.unknown[key] = UnknownValue(text, line)
        elif text or key not in VARIABLES:
            self.values[key] = text

    def extends(self, key: str) -> bool:
        """Whether a new value goes after the script's own, and not in its place."""
        return key in LIST_KEYS and key in self.unknown and not self.unknown[key].is_conditional

    def agrees_with(self, other: "ScriptCall") -> bool:
        mine, theirs = ({key: value.text for key, value in call.unknown.items()} for call in (self, other))
        return (self.front_end, self.values, mine) == (other.front_end, other.values, theirs)


def patched(text: str, patches: Iterable[TextPatch]) -> str:
    """Calls may share a piece of text, so a patch that comes twice is applied once."""
    pieces, done = [], 0
    for patch in sorted(set(patches)):
        pieces += [text[done : patch.start], patch.text]
        done = max(done, patch.end)
    return "".join(pieces) + text[done:]


def line_end_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
