"""Collecting garbage without a pause that the user would feel."""

import gc
from time import monotonic, thread_time

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

_NEW_OBJECTS = 2000
# So many at once are the rows of a long document, which stay. Looking through them would be a pause.
_TOO_MANY = 15_000
# Python takes each freed object off its count, so the end of such work may look like far fewer.
_SECONDS_OF_BULK = 1
_SLOW_SECONDS = 0.003


class GarbageCollector(QObject):
    """Python's full collection stops every thread, for longer the more rows and drafts there are.

    So it is done often, and once the survivors make it slow they are frozen, until the user turns to
    another program. Doing it on the window's thread also keeps other threads from destroying a widget.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._was_away = True
        self._in_bulk_until = 0.0
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._collect)
        self._timer.start()
        gc.disable()
        gc.freeze()

    def stop(self) -> None:
        self._timer.stop()
        gc.unfreeze()
        gc.enable()

    def _collect(self) -> None:
        is_away = QGuiApplication.applicationState() != Qt.ApplicationState.ApplicationActive
        if is_away and not self._was_away:
            gc.unfreeze()
            self._sweep()
        elif gc.get_count()[0] > _TOO_MANY:
            self._in_bulk_until = monotonic() + _SECONDS_OF_BULK
            gc.freeze()
        elif monotonic() < self._in_bulk_until:
            gc.freeze()
        elif gc.get_count()[0] > _NEW_OBJECTS:
            self._sweep()
        self._was_away = is_away

    def _sweep(self) -> None:
        started = thread_time()
        gc.collect()
        # Not every time: whatever is frozen while a batch is being drafted outlives that batch.
        if thread_time() - started > _SLOW_SECONDS:
            gc.freeze()
