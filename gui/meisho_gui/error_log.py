"""Errors that nothing handles: a message for the user, and a log that is safe to send to anyone.

An exception's message, a file's name and a variable can all hold the client's text. So the log has only each
exception's type and the places in the code that it passed through.
"""

import logging
import platform
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from gettext import gettext as _
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox

from meisho.core.errors import Cancelled, MeishoError
from meisho.core.home import data_folder
from meisho_gui.window import Window

LARGEST_LOG = 1_000_000


def log_path() -> Path:
    return data_folder() / "errors.log"


def report_unexpected_errors(application: QApplication) -> None:
    log = _Log()
    reporter = _Reporter(application, log)
    sys.excepthook = lambda _kind, error, _trace: reporter.report(error)
    threading.excepthook = lambda details: reporter.report(details.exc_value)
    sys.unraisablehook = lambda details: reporter.report(details.exc_value)
    # Code that shows an error itself logs it the usual way. With no handler, Python would print its message.
    for package in ("meisho", "meisho_gui"):
        logging.getLogger(package).addHandler(log)
        logging.getLogger(package).propagate = False


class _Log(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._origins: set[tuple[str, ...]] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1] is not None:
            self.write(record.exc_info[1])

    def write(self, error: BaseException) -> None:
        # A fault in painting or in a timer comes many times a second, and not always by the same way.
        origin = (type(error).__name__, *list(_frames(error))[-1:])
        if origin in self._origins:
            return
        from importlib.metadata import version

        self._origins.add(origin)
        entry, path = "\n".join(_places(error, set())), log_path()
        system = f"Meisho {version('meisho')}, Python {platform.python_version()}, {sys.platform}"
        with suppress(OSError):  # A full disk must not hide the message.
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > LARGEST_LOG:
                path.replace(path.with_suffix(".old.log"))
            with path.open("a", encoding="utf-8") as file:
                file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {system}\n{entry}\n\n")


def _frames(error: BaseException) -> Iterator[str]:
    for frame, line in traceback.walk_tb(error.__traceback__):
        # The module, since its file's path can hold the user's name.
        yield f"  {frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_qualname}"


def _places(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    yield type(error).__name__
    yield from _frames(error)
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier in (error.__cause__ or error.__context__, *members):
        if earlier is not None and id(earlier) not in seen:
            yield "after"
            yield from _places(earlier, seen)


class _Reporter(QObject):
    _reported = Signal(str)

    def __init__(self, application: QApplication, log: _Log) -> None:
        super().__init__(application)
        self._log = log
        self._box_is_open = False
        # Queued, because the error may have come on another thread, or in the middle of painting.
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(self, error: BaseException | None) -> None:
        if error is None or isinstance(error, Cancelled | KeyboardInterrupt | SystemExit):
            return
        if isinstance(error, MeishoError):
            message = str(error)
        else:
            self._log.write(error)
            message = _(
                "Something went wrong in Meisho ({kind}). To report it, send {log}, "
                "which holds none of your text."
            ).format(kind=type(error).__name__, log=log_path())
        if threading.current_thread() is threading.main_thread() and not _open_window():
            self._show(message)  # No event loop may ever run.
        else:
            self._reported.emit(message)

    def _show(self, message: str) -> None:
        if window := _open_window():
            window.notice.warn(message)
        elif QApplication.instance() and not self._box_is_open and not sys.is_finalizing():
            box = QMessageBox(QMessageBox.Icon.Critical, "Meisho", message)
            box.setTextFormat(Qt.TextFormat.PlainText)
            self._box_is_open = True
            box.exec()
            self._box_is_open = False


def _open_window() -> Window | None:
    shown = (widget for widget in QApplication.topLevelWidgets() if widget.isVisible())
    return next((widget for widget in shown if isinstance(widget, Window)), None)
