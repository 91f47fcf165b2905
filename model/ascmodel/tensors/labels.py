"""What the text says of its terms: their names, and where they stand."""

from dataclasses import dataclass, field

from ascmodel.errors import InputError
from ascmodel.linked_text import Span
from ascmodel.tensors.terms.term import Term


@dataclass
class Labels:
    names: dict[Term, str] = field(default_factory=dict)
    spans: dict[Term, Span] = field(default_factory=dict)

    def error(self, message: str, origin: Term | None) -> InputError:
        span = self.spans.get(origin) if origin else None
        return InputError(message, line=span and span.line, column=span and span.column + 1)
