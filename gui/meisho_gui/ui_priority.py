"""Giving the window's thread priority over the workers.

Qt releases the GIL at nearly every painting call, and each time the window must wait for it again behind
every busy thread. So those threads pause in `give_way` while the window is inside `taken`.
"""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event
from time import monotonic, sleep
from typing import TypeVar

from meisho.core.progress import when_pausable

Result = TypeVar("Result")
# The window may itself be waiting for a lock that the paused thread holds.
_LONGEST_WAIT_SECONDS = 0.06
SHORTEST_SWITCH = 0.001 if sys.platform == "win32" else 0.00005
"""Seconds that a thread may keep the GIL. Windows would cut less than 1 ms down to none, and spin."""
_NICENESS = 5


class UiPriority:
    def __init__(self) -> None:
        self._free = Event()
        self._free.set()
        self._until = self._held_until = 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        """For the window's thread."""
        if not self._free.is_set():
            yield
            return
        self._until = monotonic() + _LONGEST_WAIT_SECONDS
        self._free.clear()
        usual = sys.getswitchinterval()
        sys.setswitchinterval(SHORTEST_SWITCH)  # For work that never calls `give_way`.
        try:
            yield
        finally:
            sys.setswitchinterval(round(usual, 6) + 1e-7)  # Python cuts it down to whole microseconds.
            self._free.set()

    def hold(self, seconds: float) -> None:
        """For work that spans several turns of the event loop."""
        self._held_until = monotonic() + seconds

    def give_way(self) -> None:
        """For other threads, between small steps of their work."""
        if (held := self._held_until - monotonic()) > 0:
            sleep(held)
        if not self._free.is_set():
            self._free.wait(self._until - monotonic())


ui_priority = UiPriority()


def polite_thread(name: str) -> ThreadPoolExecutor:
    """It also gives way wherever the engine says that its work may pause."""
    return ThreadPoolExecutor(1, name, when_pausable.set, (ui_priority.give_way,))


def at_low_priority(work: Callable[[], Result]) -> Result:
    """The native threads that `work` starts keep a low priority, where the system hands it down.

    Python's threads keep theirs: one that lost its core while it held the GIL would stop the window.
    """

    def lowered() -> Result:
        if sys.platform == "linux":  # Elsewhere, this would lower the whole process.
            with suppress(OSError):
                os.nice(_NICENESS)
        return work()

    with ThreadPoolExecutor(1, "meisho-loading") as thread:
        return thread.submit(lowered).result()
