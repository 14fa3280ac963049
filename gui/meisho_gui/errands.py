"""Reading and writing files off the window's thread, without waiting behind a translation."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from meisho_gui.worker import describe

Result = TypeVar("Result")


class Errands(QObject):
    """Runs work in the order given, and hands each result back on the window's thread."""

    failed = Signal(str)
    _returned = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "meisho-files")
        self._open = True
        self._returned.connect(self._deliver)

    def run(self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        def errand() -> None:
            try:
                self._returned.emit(partial(then, work()))
            except Exception as error:
                self.failed.emit(describe(error))

        self._thread.submit(errand)

    def join(self) -> None:
        """Wait, so that an export under way is finished."""
        self._open = False
        self._thread.shutdown()

    def _deliver(self, then: Callable[[], object]) -> None:
        if self._open:
            then()
