import os
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pytest

from meisho.formats.opening import open_document
from meisho_gui import ui_priority
from meisho_gui.ui_priority import UiPriority, at_low_priority


def test_other_threads_wait_until_the_window_is_done(monkeypatch):
    monkeypatch.setattr(ui_priority, "_LONGEST_WAIT_SECONDS", 60)
    first, usual = UiPriority(), sys.getswitchinterval()
    with ThreadPoolExecutor(1) as thread:
        with first.taken():
            with first.taken():
                waiting = thread.submit(first.give_way)
            assert not wait([waiting], 0.1).done
        assert wait([waiting], 30).done
    assert sys.getswitchinterval() == pytest.approx(usual)


def test_a_window_that_waits_for_another_thread_is_not_stuck():
    first = UiPriority()
    with ThreadPoolExecutor(1) as thread, first.taken():
        steps = thread.submit(lambda: [first.give_way() for _step in range(5000)])
        assert wait([steps], 30).done


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the priority is left alone.")
def test_a_low_priority_stays_off_the_calling_thread():
    usual = os.nice(0)
    assert at_low_priority(lambda: os.nice(0)) >= min(usual + 1, 19)
    assert os.nice(0) == usual


def test_reading_a_document_on_a_polite_thread_waits_for_the_window(monkeypatch):
    monkeypatch.setattr(ui_priority, "_LONGEST_WAIT_SECONDS", 60)
    read = partial(open_document, "a.txt", "庭は古い。".encode())
    read()
    with ui_priority.polite_thread("test") as thread:
        with ui_priority.ui_priority.taken():
            reading = thread.submit(read)
            assert not wait([reading], 0.2).done
            assert read().segments
        assert reading.result(30).segments
