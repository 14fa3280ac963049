"""Collecting garbage without a pause that the user would feel."""

import gc

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication


class Collector(QObject):
    """Python's full collection stops every thread, for longer the more rows and drafts there are.

    So only new objects are collected, often, and the survivors are set aside until the user turns to another
    program. Doing it on the window's thread also keeps other threads from ever destroying a widget.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._was_away = True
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
        self._was_away = is_away
        gc.collect()
        gc.freeze()
