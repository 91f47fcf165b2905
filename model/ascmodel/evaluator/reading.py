"""Where the evaluator is in a text, and what it has to say of it."""

from collections import Counter
from dataclasses import dataclass, field

from ascmodel.evaluator.values import Budget
from ascmodel.findings import Finding, Place, Severity

_MOST_NOTICES = 20


@dataclass
class Reading:
    budget: Budget
    line: int = 0
    """Of the statement being evaluated."""
    notices: dict[str, Finding] = field(default_factory=dict)
    _counts: Counter[str] = field(default_factory=Counter)

    def notice(self, code: str, severity: Severity, message: str, line: int | None = None) -> None:
        """Each message is given once, at its first line."""
        if message not in self.notices and self._counts[code] < _MOST_NOTICES:
            self._counts[code] += 1
            self.notices[message] = Finding(code, severity, message, Place(line=line or self.line))
