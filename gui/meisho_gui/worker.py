"""The thread that owns the engine.

The window hands over a `Job`, which is a snapshot, and hears back through signals that carry the job's id.
Only the newest job is wanted: an older one stops at its next progress report, and the window drops whatever
it had already sent. Rows are drafted a few at a time, those in view first. A model serves one thread at a
time, so an export borrows it between two batches.
"""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from gettext import gettext as _
from itertools import chain, islice
from threading import Lock
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from meisho.drafting.draft import Draft
from meisho.errors import Cancelled, MeishoError
from meisho.glossary.files import GlossaryFile
from meisho.glossary.stack import stack_glossaries
from meisho.models.translator import Model, Translator
from meisho.progress import Progress

if TYPE_CHECKING:
    from meisho.drafting.drafter import Drafter

# The first rows come quickly, and later ones in batches that the decoder is faster with.
FIRST_BATCH = 2
LARGEST_BATCH = 16


@dataclass(frozen=True)
class Job:
    id: int
    model: str | None
    glossaries: tuple[GlossaryFile, ...]
    sources: tuple[str, ...]
    rows: tuple[int, ...]
    """Which of the sources to draft."""


def describe(error: Exception) -> str:
    """One line for the user. A fault of ours also leaves its traceback in the log."""
    if isinstance(error, MeishoError):
        return str(error)
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return _("Something went wrong: {cause}").format(cause=f"{type(error).__name__}: {error}")


class DraftWorker(QObject):
    progressed = Signal(int, str, int, int)
    """The job, what it is doing, and how much of that is done out of how much (0 if unknown)."""
    drafted = Signal(int, object)
    """The job, and for some rows the draft or the reason that there is none."""
    ended = Signal(int, str)
    """The job, and why it failed, if it did."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "meisho-engine")
        self._wanted: Job | None = None
        self._in_view = range(0)
        self._queue, self._in_use = Lock(), Lock()
        self._loaded: tuple[str | None, Model] | None = None

    @contextmanager
    def lend(self) -> Iterator[Translator | None]:
        """The loaded model, for an export to place formatting with. Drafting waits meanwhile."""
        loaded = self._loaded
        with self._turn() if loaded else nullcontext():
            yield loaded[1].forward if loaded else None

    def start(self, job: Job) -> None:
        self._wanted = job
        self._thread.submit(self._run, job)

    def cancel(self) -> None:
        self._wanted = None

    def prefer(self, rows: range) -> None:
        self._in_view = rows

    def join(self) -> None:
        self.cancel()
        self._thread.shutdown()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """With one lock alone, the thread that had just let go could take it again for ever."""
        with self._queue:
            self._in_use.acquire()
        try:
            yield
        finally:
            self._in_use.release()

    def _run(self, job: Job) -> None:
        try:
            self._draft_rows(job, self._prepare(job))
        except Cancelled:
            return
        except Exception as error:
            self.ended.emit(job.id, describe(error))
        else:
            self.ended.emit(job.id, "")

    def _prepare(self, job: Job) -> "Drafter":
        self._report(job, _("Loading the model…"))
        from meisho.drafting.drafter import Drafter, Options
        from meisho.glossary.matching import Glossary
        from meisho.models.store import load_model

        if self._loaded is None or self._loaded[0] != job.model:
            self._loaded = None  # Two large models may not fit in memory.
            self._loaded = job.model, load_model(job.model)
        stage = _("Preparing the terms…")
        self._report(job, stage)
        drafter = Drafter(self._loaded[1], Glossary(stack_glossaries(job.glossaries).entries), Options())
        with self._turn():
            drafter.prepare(job.sources, lambda done, total: self._report(job, stage, done, total))
        return drafter

    def _draft_rows(self, job: Job, drafter: "Drafter") -> None:
        waiting = dict.fromkeys(job.rows)
        total, size = len(job.sources), FIRST_BATCH
        while waiting:
            done = total - len(waiting)
            self._report(job, _("Translating: {done} of {total}").format(done=done, total=total), done, total)
            in_view = (row for row in self._in_view if row in waiting)
            batch = list(dict.fromkeys(chain(in_view, islice(waiting, size))))[:size]
            with self._turn():
                results = _draft(
                    drafter, [job.sources[row] for row in batch], lambda *_done: self._check(job)
                )
            self.drafted.emit(job.id, dict(zip(batch, results, strict=True)))
            for row in batch:
                del waiting[row]
            size = min(size * 2, LARGEST_BATCH)

    def _report(self, job: Job, stage: str, done: int = 0, total: int = 0) -> None:
        self._check(job)
        self.progressed.emit(job.id, stage, done, total)

    def _check(self, job: Job) -> None:
        if job is not self._wanted:
            raise Cancelled


def _draft(drafter: "Drafter", texts: list[str], progress: Progress) -> list[Draft | str]:
    """A sentence that the engine fails on costs its own row, not its batch."""
    try:
        return list(drafter.draft(texts, progress))
    except Cancelled:
        raise
    except Exception as error:
        if len(texts) == 1:
            return [describe(error)]
    return [result for text in texts for result in _draft(drafter, [text], progress)]
