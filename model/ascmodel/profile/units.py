"""Figures as people read them. A figure that is withheld shows as a dash."""

WITHHELD = "–"
_UNITS = ((10**9, "s"), (10**6, "ms"), (0, "µs"))


def duration(nanoseconds: float | None, signed: bool = False) -> str:
    """With four significant digits at most."""
    if nanoseconds is None:
        return WITHHELD
    size, unit = next((size or 1000, unit) for size, unit in _UNITS if abs(nanoseconds) >= size)
    value = nanoseconds / size
    return f"{value:{'+' if signed and value else ''}.{1 if abs(value) >= 100 else 2}f} {unit}"


def percent(share: float | None, signed: bool = False) -> str:
    if share is None:
        return WITHHELD
    # All but a few kernels is not all of them.
    return f"{0.999 if 0.999 < share < 1 else share:{'+' if signed else ''}.1%}"


def microseconds(nanoseconds: float | None) -> float | None:
    return None if nanoseconds is None else nanoseconds / 1000


def natural(id: str) -> tuple[int, str]:
    """A key that sorts the ids of steps and devices as people do: 9 before 10."""
    return len(id) if id.isdecimal() else 99, id
