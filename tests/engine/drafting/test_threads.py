import threading
from itertools import count
from time import sleep

import pytest

from meisho.core.errors import Cancelled
from meisho.core.progress import unwatched
from meisho.drafting.threads import in_threads


def test_a_result_comes_while_later_shares_are_still_at_work():
    first_was_taken = threading.Event()

    def work(share, _progress):
        return share == 0 or first_was_taken.wait(30)

    with in_threads(work, range(3), 2, unwatched) as results:
        assert next(results)
        first_was_taken.set()
        assert list(results) == [True, True]


def test_cancelling_stops_every_thread_and_starts_no_other_share():
    started, reporters = [], set()

    def endless(share, progress):
        started.append(share)
        for step in count():
            progress(step, 0)
            sleep(0.001)

    def cancel(_done, _total):
        reporters.add(threading.current_thread())
        raise Cancelled

    with pytest.raises(Cancelled), in_threads(endless, range(50), 2, cancel) as results:
        list(results)
    assert set(started) <= {0, 1} and reporters == {threading.current_thread()}


def test_a_failure_in_one_share_reaches_the_caller():
    with (
        pytest.raises(ZeroDivisionError),
        in_threads(lambda share, _progress: 1 / share, [2, 1, 0], 2, unwatched) as results,
    ):
        list(results)
