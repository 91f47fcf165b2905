"""What the checks share in writing findings."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from ascmodel.findings import Finding, Fix, Place, Severity
from ascmodel.i18n import tr

T = TypeVar("T", bound=Hashable)

ERROR, WARNING, INFO = Severity.ERROR, Severity.WARNING, Severity.INFO
GLOBAL = "<global>"
MOST_ALIKE = 200


class Reporter:
    def __init__(self, generation: int, check: str) -> None:
        self._prefix = f"v{generation}.{check}"

    def __call__(
        self, id: str, severity: Severity, path: str, message: str, kernels: Iterable[int] = (), fix: Fix | None = None
    ) -> Finding:
        return Finding(f"{self._prefix}.{id}", severity, message, Place(node=path, kernels=tuple(kernels)), fix)

    def each(
        self, id: str, severity: Severity, kernels: Sequence[int], describe: Callable[[int], str]
    ) -> Iterator[Finding]:
        """One finding per kernel, and one for all the rest when they are many."""
        for kernel in kernels[:MOST_ALIKE]:
            yield self(id, severity, f"op_index={kernel}", describe(kernel), [kernel])
        if rest := kernels[MOST_ALIKE:]:
            yield self.rest(id, severity, rest)

    def rest(self, id: str, severity: Severity, kernels: Sequence[int], fix: Fix | None = None) -> Finding:
        return self(
            id, severity, GLOBAL, tr("{count} more kernels have the same finding.", count=len(kernels)), kernels, fix
        )


def repeated(values: Iterable[T]) -> list[T]:
    return [value for value, count in Counter(values).items() if count > 1]
