"""How slow work reports back, and gives way to a window."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar, Token
from threading import RLock
from typing import IO, TypeVar

_Item = TypeVar("_Item")
_READ_AT_ONCE = 20_000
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
    """For the small steps of long work that has no `Progress`. Hold no lock but an `UnpausedLock`."""
    when_pausable.get()()


def pausably(items: Iterable[_Item]) -> Iterator[_Item]:
    """`items`, with `may_pause` before each."""
    pause = when_pausable.get()
    for item in items:
        pause()
        yield item


def blocks_of_lines(file: IO[str]) -> Iterator[str]:
    """With a pause before each, since Python would keep its lock while it split a whole file."""
    while block := file.read(_READ_AT_ONCE) + file.readline():
        may_pause()
        yield block


class UnpausedLock:
    """A re-entrant lock whose holder never pauses for the window, since the window may be waiting for it."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._entered: list[Token[Callable[[], None]]] = []

    def acquire(self, blocking: bool = True) -> bool:
        if is_held := self._lock.acquire(blocking):
            self._entered.append(when_pausable.set(lambda: None))
        return is_held

    def release(self) -> None:
        when_pausable.reset(self._entered.pop())
        self._lock.release()

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, *_failure: object) -> None:
        self.release()
