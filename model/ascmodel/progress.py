"""How long work reports on itself. The callback may raise to cancel the work."""

from collections.abc import Callable

Progress = Callable[[float], object]


def unwatched(fraction: float) -> None:
    pass


def portion(progress: Progress, start: float, end: float) -> Progress:
    return lambda fraction: progress(start + fraction * (end - start))
