"""The same work on several threads. While one verifies in Python, the others keep the cores decoding."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

from meisho.core.errors import Cancelled
from meisho.core.progress import Progress, may_pause

_Share = TypeVar("_Share")
_Result = TypeVar("_Result")
_SECONDS_BETWEEN_REPORTS = 0.1


@contextmanager
def in_threads(
    work: Callable[[_Share, Progress], _Result], shares: Sequence[_Share], threads: int, progress: Progress
) -> Iterator[Iterator[_Result]]:
    """The results of `work`, in order, each as soon as it is there. Only this thread calls `progress`."""
    if threads == 1 or len(shares) <= 1:
        yield (work(share, progress) for share in shares)
        return
    abandoned = threading.Event()

    def stop_if_abandoned(done: int, total: int) -> None:
        may_pause()
        if abandoned.is_set():
            raise Cancelled

    def results() -> Iterator[_Result]:
        for done, future in enumerate(futures):
            while not wait([future], _SECONDS_BETWEEN_REPORTS).done:
                progress(done, len(shares))
            yield future.result()

    pool = ThreadPoolExecutor(threads, "meisho-drafting")
    try:
        futures = [pool.submit(copy_context().run, work, share, stop_if_abandoned) for share in shares]
        yield results()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
