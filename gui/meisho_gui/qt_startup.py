"""Starting Qt, or saying what this computer lacks. Left alone, Qt aborts."""

import builtins
import ctypes
import os
import re
import sys
from gettext import gettext as _
from pathlib import Path
from typing import TYPE_CHECKING

from meisho.core.errors import MeishoError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

# Debian names most library packages after the file: libxcb-cursor.so.0 is in libxcb-cursor0.
_ODD_PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}


def start_qt() -> "QApplication":
    plain_import = builtins.__import__
    try:
        from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise MeishoError(explain_load_failure(str(error))) from error
    # PySide reads the source of every later import, to offer `__feature__`, which Meisho doesn't use.
    builtins.__import__ = plain_import

    def leave_if_fatal(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(f"meisho: {_why_no_window()}", file=sys.stderr, flush=True)
            os._exit(1)  # Qt aborts as soon as this returns.

    qInstallMessageHandler(leave_if_fatal)
    try:
        return QApplication(["meisho"])
    finally:
        qInstallMessageHandler(None)


def explain_load_failure(error: str) -> str:
    """Advice for the dynamic loader's `error`."""
    library = re.search(r"(lib[\w.+-]+?)\.so\.(\d+)", error)
    if library is None:
        return _("The window can't open: {cause}").format(cause=error)
    name, version = library[1].lower(), library[2]
    package = _ODD_PACKAGES.get(library[0], f"{name}-{version}" if name[-1].isdigit() else name + version)
    return _("The window needs {library}. On Debian or Ubuntu, run: sudo apt install {package}").format(
        library=library[0], package=package
    )


def _why_no_window() -> str:
    from PySide6.QtCore import QLibraryInfo

    if sys.platform == "linux" and os.environ.get("DISPLAY"):
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            return explain_load_failure(str(error))
    return _("There is no display to open the window on. Start Meisho on a desktop, or use: meisho translate")
