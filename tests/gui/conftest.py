import threading

import pytest

from meisho.drafting.draft import Draft
from meisho_gui import dialogs
from meisho_gui.theme import LIGHT, apply_theme
from meisho_gui.window import Window
from meisho_gui.worker import DraftWorker


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp, LIGHT)


@pytest.fixture
def window(themed, qtbot):
    window = Window()
    window.resize(1200, 700)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    yield window
    window.session.join()
    window.hide()
    window.deleteLater()


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "京都 案内"
    path.mkdir()
    return path


@pytest.fixture
def answer(monkeypatch):
    """Give a dialog's answer in advance. Returns a list that grows each time the dialog is asked."""

    def answer(dialog, value):
        asked = []
        monkeypatch.setattr(dialogs, dialog, lambda *arguments: asked.append(arguments) or value)
        return asked

    return answer


@pytest.fixture
def as_guessed(monkeypatch):
    """Accept each glossary's preview unchanged."""
    monkeypatch.setattr(dialogs, "preview_import", lambda parent, preview, errands: preview.glossary)


@pytest.fixture
def settle(qtbot, window):
    """Wait for files and drafts."""

    def settle(drafts=True):
        returned = []
        run = window.session.errands.run
        # Twice, since one errand's result may start another.
        run(lambda: None, lambda _nothing: run(lambda: True, returned.append))
        qtbot.waitUntil(
            lambda: bool(returned) and not (drafts and window.session.translating), timeout=120_000
        )

    return settle


class ScriptedDrafter:
    """For the window's logic alone. It waits while `running` is clear, and fails on 故障."""

    def __init__(self):
        self.running = threading.Event()
        self.running.set()
        self.batches = []

    def draft(self, texts, progress):
        self.batches.append(texts)
        while not self.running.wait(0.005):
            progress(0, 1)
        if any("故障" in text for text in texts):
            raise RuntimeError("out of order")
        return [Draft(text, "Before.", "A draft.") for text in texts]


@pytest.fixture
def scripted(monkeypatch):
    drafter = ScriptedDrafter()
    monkeypatch.setattr(DraftWorker, "_prepare", lambda worker, job: drafter)
    return drafter
