"""Starting the window."""

import signal
from pathlib import Path

from meisho_gui.display import start_qt


def main(path: Path | None = None) -> int:
    """Show the window, with the text at `path` if there is one, until it is closed."""
    application = start_qt()
    from PySide6.QtCore import QTimer

    from meisho_gui.theme import apply_theme
    from meisho_gui.window import Window

    apply_theme(application)
    window = Window()
    window.show()
    if path is not None:
        window.open_text(path)
    # Left to Python, Ctrl+C would raise inside whichever slot ran next. This way it asks about edits.
    signal.signal(signal.SIGINT, lambda *_details: window.close())
    heartbeat = QTimer(interval=250)  # Python notices a signal only while it runs.
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    status = application.exec()
    window.session.join()
    return status
