import gc
import threading
import time

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from meisho.drafting.draft import Draft
from meisho.drafting.drafter import Drafter
from meisho.settings import load_settings
from meisho_gui.app import begin, build_window
from meisho_gui.features.projects import Projects
from meisho_gui.theme import apply_theme


class User:
    """Works the window as a person would: each key goes to whatever has the focus."""

    def __init__(self):
        self.window = None

    def start(self, path=None):
        self.window = build_window(load_settings())
        self.session, self.table = self.window.session, self.window.table
        self.window.resize(1300, 700)
        self.window.show()
        self._activate(self.window)
        begin(self.window, path)
        self.settle(drafts=False)

    def quit(self):
        self.window.may_close.clear()
        self.window.close()
        self.window.deleteLater()
        self.pause(0)
        # Only a running event loop would do this, and every window left over slows each later one.
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def project(self):
        return self.session.project

    @property
    def rows(self):
        return self.project.rows

    @property
    def notice(self):
        return self.window.notice.label.text()

    def feature(self, kind):
        return self.window.findChild(kind)

    def pause(self, seconds):
        """`QTest.qWait` would starve the other threads of the interpreter."""
        end = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            if time.monotonic() >= end:
                return
            time.sleep(0.002)

    def wait(self, condition):
        end = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < end, self.notice
            self.pause(0.003)

    def settle(self, drafts=True):
        """Wait for jobs, look-ups and drafts. One job's result may start another."""
        for _again in range(3):
            for jobs in (self.session.jobs, self.session.lookups):
                returned = []
                jobs.run(lambda: True, returned.append)
                self.wait(lambda returned=returned: returned)
            self.wait(lambda: not (drafts and self.session.translating))

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            if isinstance(target, QMenu) and not QApplication.activePopupWidget():
                self._activate(self.window)

    def type(self, text):
        assert QApplication.focusWidget(), "Nothing has the focus."
        for character in text:
            if character.isascii():
                QTest.keyClick(QApplication.focusWidget(), character)
            else:
                event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, character)
                QApplication.sendEvent(QApplication.focusWidget(), event)

    def rewrite(self, text):
        self.press("Ctrl+A")
        self.type(text)

    def through(self, opener, *steps):
        """Press `opener`, or call it, and run each step in the dialog that comes up for it."""
        outer, waiting, failures = QApplication.activeModalWidget(), list(steps), []
        timer = QTimer(interval=5)

        def serve():
            dialog = QApplication.activeModalWidget()
            if dialog is outer or dialog is None or not waiting:
                return
            timer.stop()
            try:
                self._activate(dialog)
                waiting.pop(0)(dialog)
                assert not dialog.isVisible(), f"{dialog.windowTitle()} is still open"
            except Exception as error:
                failures.append(error)
                dialog.reject()
            timer.start()

        timer.timeout.connect(serve)
        timer.start()
        self.press(opener) if isinstance(opener, str) else opener()
        self.wait(lambda: failures or not waiting)
        timer.stop()
        if failures:
            raise failures[0]
        self._activate(outer or self.window)

    def name_file(self, path):
        """A step for `through`."""

        def step(dialog):
            assert isinstance(dialog, QFileDialog)
            self.suggested = dialog.selectedFiles()
            self.rewrite(str(path))
            if popup := QApplication.activePopupWidget():
                popup.close()
            self.press("Return")

        return step

    def choose(self, opener, path, *later):
        self.through(opener, self.name_file(path), *later)
        self.settle()

    def accept(self, _dialog):
        self.press("Return")

    def paste(self, text, drafts=True):
        self.feature(Projects).paste(text)
        self.settle(drafts)

    def _activate(self, window):
        """With no window manager, nothing else does."""
        self.pause(0)
        window.activateWindow()
        self.wait(lambda: QApplication.activeWindow() is window)


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme("light")


@pytest.fixture
def user(qtbot, tmp_path_factory, monkeypatch):
    """At a Meisho that has never been run, in English."""
    monkeypatch.setenv("MEISHO_HOME", str(tmp_path_factory.mktemp("翻訳 作業")))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr("meisho_gui.language.system_language", lambda: "en")
    gc.collect()  # A new window freezes whatever is there, so earlier ones and their models would pile up.
    user = User()
    user.start()
    yield user
    user.quit()


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "京都 案内"
    path.mkdir()
    return path


class Script:
    """For the window's logic alone. It waits while `running` is clear, and fails on 故障."""

    def __init__(self):
        self.running = threading.Event()
        self.running.set()
        self.batches = []

    def draft(self, texts, progress, *_others):
        self.batches.append(texts)
        while not self.running.wait(0.005):
            progress(0, 1)
        if any("故障" in text for text in texts):
            raise RuntimeError("out of order")
        return [Draft(text, "Before.", "A draft.") for text in texts]


@pytest.fixture
def scripted(monkeypatch):
    script = Script()
    monkeypatch.setattr(Drafter, "prepare", lambda *_arguments: None)
    monkeypatch.setattr(Drafter, "draft", lambda _drafter, *arguments: script.draft(*arguments))
    return script
