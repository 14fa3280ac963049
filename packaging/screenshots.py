"""Take the picture of the window that the docs show, from the sample and the real model.

Run: xvfb-run -s "-screen 0 1366x768x24" python packaging/screenshots.py [--dark] [OUTPUT.png]
"""

import argparse
import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from meisho_gui.display import start_qt
from meisho_gui.theme import DARK, LIGHT, apply_theme
from meisho_gui.window import Window

SELECTED = "仁和寺は平安時代に建てられました。"


def take(output: Path, dark: bool) -> None:
    application = start_qt()
    apply_theme(application, DARK if dark else LIGHT)
    window = Window()
    window.resize(1366, 768)
    window.show()
    window.open_sample()
    session = window.session
    while not window.notice.isVisible() and (session.text is None or session.translating):
        _wait(50)
    session.join()
    if window.notice.isVisible():
        raise SystemExit(window.notice.label.text())
    window.table.go_to([row.source for row in session.segments.rows].index(SELECTED))
    _wait(200)
    if not window.grab().save(str(output)):
        raise SystemExit(f"{output}: can't be written.")


def _wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "output", nargs="?", type=Path, default=Path(__file__).parents[1] / "docs/images/window.png"
    )
    parser.add_argument("--dark", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["MEISHO_HOME"] = home
        take(arguments.output, arguments.dark)
