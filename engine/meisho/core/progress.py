"""How slow work reports back."""

from collections.abc import Callable
from contextvars import ContextVar

Progress = Callable[[int, int], None]
"""Called with (done, total) wherever the work can stop. It raises `Cancelled` to stop it."""


STEPS = 1000
"""The total that a job made of stages reports."""


def unwatched(done: int, total: int) -> None:
    """The default `Progress`, which does nothing."""


def stage(progress: Progress, first: int = 0, last: int = STEPS) -> Progress:
    """The `Progress` of the part of a job that runs from step `first` to step `last`."""
    return lambda done, total: progress(first + (last - first) * done // max(total, 1), STEPS)


when_pausable: ContextVar[Callable[[], None]] = ContextVar("when_pausable", default=lambda: None)
"""A window sets it on its other threads, to have them wait while it paints."""


def may_pause() -> None:
    """For the small steps of long work that has no `Progress`. Call it with no lock held."""
    when_pausable.get()()
