"""The rows whose checks are still to come.

A check takes a few milliseconds, so a job that fills or outdates thousands of rows checks only the first.
The others are flagged as not checked, which is saved like any finding, until `check_next` reaches them.
"""

from collections.abc import Callable, Iterable
from itertools import chain, count, islice

from meisho.checks.checker import Checker
from meisho.core.progress import Progress, unwatched
from meisho.project.ledger import Ledger
from meisho.project.rows import Change, Row

# As many as a tall window shows.
_CHECKED_AT_ONCE = 40
_BATCH = 40


def checking_the_first(ledger: Ledger, checker: Checker | None = None) -> Callable[[Row], Row]:
    """Like `ledger.checked`, for one job. After the first rows it leaves the work to the `Backlog`."""
    numbers = count()

    def checked(row: Row) -> Row:
        if row.edit is None or next(numbers) < _CHECKED_AT_ONCE:
            return ledger.checked(row, checker)
        return row if row.is_unchecked else row.unchecked()

    return checked


class Backlog:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._untold: list[int] = []

    def __bool__(self) -> bool:
        """Whether `check_next` has anything to do, or to tell."""
        return bool(self._ledger.unchecked or self._untold)

    def check_next(self, first: Iterable[int] = (), progress: Progress = unwatched) -> Change:
        """Job. Check a few rows, starting with the ids in `first`. It reports those of `finish` too."""
        self._check(first, progress)
        with self._ledger.lock:
            ids, self._untold = tuple(self._untold), []
            return Change(ids, problem=self._ledger.store.problem)

    def finish(self, progress: Progress = unwatched) -> None:
        """Job. Check all the rest."""
        total = len(self._ledger.unchecked)
        while self._ledger.unchecked:
            self._check((), lambda *_within: progress(max(total - len(self._ledger.unchecked), 0), total))

    def _check(self, first: Iterable[int], progress: Progress) -> None:
        ledger = self._ledger
        with ledger.lock:
            waiting = chain(filter(ledger.unchecked.__contains__, first), ledger.unchecked)
            ids = dict.fromkeys(islice(waiting, _BATCH))
        with ledger.transformed(ledger.checked, progress, ids) as rows:
            self._untold += ledger.commit(rows).ids
