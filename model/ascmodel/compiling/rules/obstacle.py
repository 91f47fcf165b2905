"""What a rule reports."""

from enum import StrEnum

from msgspec import Struct

from ascmodel.findings import Severity
from ascmodel.i18n import mark


class Effect(StrEnum):
    """What the toolchain does with the graph. Pass it through `tr` to show it."""

    REFUSED = mark("The compiler refuses the graph.")
    CRASH = mark("The compiler crashes.")
    BROKEN = mark("The compiler reports success, but writes a broken kernel.")
    WRONG = mark("The compiler reports success, but the kernel computes wrong values.")
    FAILS_LATER = mark("It compiles, but fails when it runs.")
    WRONG_AT_TIMES = mark("The compiler reports success, but some of its tilings compute wrong values.")
    WRONG_IF_LONG = mark("It compiles, but the values may be wrong for longer rows.")
    NONE = ""


class Obstacle(Struct, frozen=True):
    code: str
    node: int
    effect: Effect
    cause: str
    """One sentence: what the compiler cannot do."""
    advice: str
    port: int | None = None
    figure: str = ""
    """A sentence that depends on the device."""

    @property
    def severity(self) -> Severity:
        return {Effect.NONE: Severity.INFO, Effect.WRONG_IF_LONG: Severity.WARNING}.get(self.effect, Severity.ERROR)
