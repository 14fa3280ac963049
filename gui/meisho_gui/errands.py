"""Reading and writing files off the window's thread, without waiting behind a translation."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from meisho.errors import Cancelled
from meisho.progress import Progress
from meisho_gui.worker import describe

Result = TypeVar("Result")


class Errands(QObject):
    """Runs work in the order given, and hands each result back on the window's thread."""

    failed = Signal(str)
    progressed = Signal(str, int, int)
    changed = Signal()
    """`busy` may have changed."""
    _returned = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "meisho-files")
        self._open = True
        self._stops: list[Event] = []
        self._returned.connect(self._deliver)

    @property
    def busy(self) -> bool:
        """Whether there is work that the user can watch and cancel."""
        return bool(self._stops)

    def run(self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        def errand() -> None:
            try:
                self._returned.emit(partial(then, work()))
            except Cancelled:
                return
            except Exception as error:
                self.failed.emit(describe(error))

        self._thread.submit(errand)

    def watch(
        self,
        stage: str,
        work: Callable[[Progress], Result],
        then: Callable[[Result], object],
        writes: bool = False,
    ) -> None:
        """Run with progress and cancel. Closing the window stops the work too, unless it `writes`."""
        stop = Event()

        def progress(done: int, total: int) -> None:
            if stop.is_set() or not (self._open or writes):
                raise Cancelled
            self.progressed.emit(stage, done, total)

        def watched() -> Result:
            try:
                progress(0, 0)
                result = work(progress)
                if not writes:  # What has been written must be reported, cancelled or not.
                    progress(0, 0)
                return result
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
