"""Slow work off the window's thread, without waiting behind a translation."""

import logging
from collections.abc import Callable
from functools import partial
from gettext import gettext as _
from threading import Event
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from meisho.core.errors import Cancelled, MeishoError
from meisho.core.progress import Progress
from meisho_gui.ui_priority import polite_thread, ui_priority

Result = TypeVar("Result")
_SECONDS_A_REPORT = 0.1


def describe(error: Exception) -> str:
    """One line for the user. A fault of ours also leaves its traceback in the log."""
    if isinstance(error, MeishoError):
        return str(error)
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return _("Something went wrong: {cause}").format(cause=f"{type(error).__name__}: {error}")


class JobQueue(QObject):
    """Runs work in the order given, and passes each result to `then` on the window's thread."""

    failed = Signal(str)
    progressed = Signal(str, int, int)
    changed = Signal()
    """`busy` may have changed."""
    _returned = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = polite_thread("meisho-jobs")
        self._open = True
        self._latest: dict[str, object] = {}
        self._stops: list[Event] = []
        self._returned.connect(self._deliver)

    @property
    def busy(self) -> bool:
        """Whether there is work that the user can watch and cancel."""
        return bool(self._stops)

    def run(self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        def job() -> None:
            ui_priority.give_way()
            try:
                self._returned.emit(partial(then, work()))
            except Cancelled:
                return
            except Exception as error:
                self.failed.emit(describe(error))

        if self._open:
            self._thread.submit(job)

    def latest(self, topic: str, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        """Like `run`, but a later request on the same `topic` cancels this one."""
        asked = self._latest[topic] = object()

        def if_wanted() -> Result:
            if self._latest[topic] is not asked or not self._open:
                raise Cancelled
            return work()

        self.run(if_wanted, lambda result: self._latest[topic] is asked and then(result))

    def drop(self, topic: str) -> None:
        self._latest[topic] = None

    def watch(
        self,
        stage: str,
        work: Callable[[Progress], Result],
        then: Callable[[Result], object],
        writes: bool = False,
    ) -> None:
        """Run with progress and cancel. Closing the window stops the work too, unless it `writes`."""
        stop, reported = Event(), 0.0

        def progress(done: int, total: int) -> None:
            nonlocal reported
            ui_priority.give_way()
            if stop.is_set() or not (self._open or writes):
                raise Cancelled
            if monotonic() - reported > _SECONDS_A_REPORT:
                reported = monotonic()
                self.progressed.emit(stage, done, total)

        def watched() -> Result:
            try:
                progress(0, 0)
                return work(progress)  # What has been done must be reported, cancelled or not.
            finally:
                self._returned.emit(partial(self._forget, stop))

        self._stops.append(stop)
        self.changed.emit()
        self.run(watched, then)

    def cancel(self) -> None:
        for stop in self._stops:
            stop.set()

    def join(self) -> None:
        """Wait, so that an export under way is finished."""
        self._open = False
        self._thread.shutdown()

    def _forget(self, stop: Event) -> None:
        self._stops.remove(stop)
        self.changed.emit()

    def _deliver(self, then: Callable[[], object]) -> None:
        if self._open:
            then()
