"""The thread that drafts.

It asks the project for a few waiting rows, those in view first, drafts them and stores them, until none is
left. The project drops a draft that has gone out of date meanwhile. Only the newest job is wanted: an older
one stops at its next progress report.

If the chosen model is slow, this thread runs the starter, and leaves that model to a `SlowWorker`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from gettext import gettext as _
from importlib import import_module
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from meisho.core.errors import Cancelled
from meisho.core.progress import Progress
from meisho.models.store import STARTER, ModelInfo, find_model
from meisho.project.drafts import Round
from meisho.project.project import Project
from meisho.service import Service
from meisho_gui.job_queue import Result, describe
from meisho_gui.ui_priority import at_low_priority, polite_thread, ui_priority

# The first rows come quickly, and later ones in batches that the decoder is faster with.
FIRST_BATCH = 2
LARGEST_BATCH = 16


class Job(NamedTuple):
    project: Project | None
    """With none, the model and the checks are only loaded."""
    model: str | None


class _Errand(NamedTuple):
    model: str | None
    work: Callable[[Progress], Any]
    then: Callable[[Any], object]
    failed: Callable[[str], object]


class DraftWorker(QObject):
    progressed = Signal(object, str, int, int)
    """The job, what it is doing, and how much of that is done out of how much (0 if unknown)."""
    drafted = Signal(object, object)
    """The job, and the `Change` that its drafts made."""
    ended = Signal(object, str)
    """The job, and why it failed, if it did."""
    _returned = Signal(object, object)

    def __init__(self, service: Service, parent: QObject) -> None:
        super().__init__(parent)
        self.job: Job | None = None
        self.is_ready = False
        """Whether the service's model has started, so that other threads may use it too."""
        self.slow_model: ModelInfo | None = None
        """The chosen model, once it is known to be one that the starter stands in for."""
        self.service = service
        self._chosen: str | None = None
        self._thread = polite_thread("meisho-engine")
        self._in_view: Sequence[int] = ()
        self._errand: _Errand | None = None
        self._served: _Errand | None = None
        self._returned.connect(self._deliver)

    def run_errand(
        self,
        model: str | None,
        work: Callable[[Progress], Result],
        then: Callable[[Result], object],
        failed: Callable[[str], object],
    ) -> None:
        """Run other work that needs the model, between two batches of a job. Only the newest is wanted."""
        self._errand = _Errand(model, work, then, failed)
        self._thread.submit(self._serve)

    def drop_errand(self) -> None:
        self._errand = None

    def start(self, job: Job) -> None:
        self.job = job
        self._thread.submit(self._run, job)

    def cancel(self) -> None:
        self.job = None

    def switch_model(self, name: str | None) -> None:
        """It is loaded afresh even under the same name, since other weights may have been installed."""
        self.is_ready = False

        def switch() -> None:
            self.is_ready, self.slow_model = False, None
            self.service.use_model(name)
            self.service.forget_model()

        self._thread.submit(switch)

    def prefer(self, ids: Sequence[int]) -> None:
        self._in_view = ids

    def join(self) -> None:
        self.cancel()
        self.drop_errand()
        self._thread.shutdown()

    def _serve(self) -> None:
        if (errand := self._errand) is None or errand is self._served:
            return
        self._served = errand

        def stop_if_old(*_done: int) -> None:
            ui_priority.give_way()
            if errand is not self._errand:
                raise Cancelled

        try:
            self._start_model(errand.model)
            self._returned.emit(errand, partial(errand.then, errand.work(stop_if_old)))
        except Cancelled:
            return
        except Exception as error:
            self._returned.emit(errand, partial(errand.failed, describe(error)))

    def _deliver(self, errand: _Errand, then: Callable[[], object]) -> None:
        if errand is self._errand:
            then()

    def _run(self, job: Job) -> None:
        try:
            self._stop_if_old(job)
            self.progressed.emit(job, _("Loading the model…"), 0, 0)
            self._start_model(job.model)
            if job.project:
                self._draft(job, job.project)
            else:
                self._stop_if_old(job)
                self.service.warm_up_checks()
                self._stop_if_old(job)
                import_module("meisho.drafting.auto")
        except Cancelled:
            return
        except Exception as error:
            self.ended.emit(job, describe(error))
        else:
            self.ended.emit(job, "")

    def _start_model(self, name: str | None) -> None:
        if not (self.is_ready and self.service.is_loaded and name == self._chosen):
            self.is_ready = False
            model = find_model(name)
            self._chosen, self.slow_model = name, model if model.is_slow else None
            self.service.use_model(STARTER if model.is_slow else model.name)
            # These hold Python's lock, so they must not run at a low priority.
            _loaded = self.service.model
            import_module("ctranslate2")
            ui_priority.give_way()
            at_low_priority(self.service.warm_up)
            self.is_ready = True

    def _draft(self, job: Job, project: Project) -> None:
        size, stage = FIRST_BATCH, _("Drafting: {done:,} of {total:,}")
        round = Round.QUICK if self.slow_model else Round.ONLY
        if project.drafts.improvable and not self.slow_model:
            self.drafted.emit(job, project.drafts.clear_provisional())
        while (batch := project.drafts.batch(size, self._in_view, round)).rows:
            self._stop_if_old(job)
            total = len(project.rows)
            done = total - project.drafts.waiting
            self.progressed.emit(job, stage.format(done=done, total=total), done, total)
            drafted = project.drafts.draft_batch(self.service, batch, lambda *_done: self._stop_if_old(job))
            self._stop_if_old(job)
            self.drafted.emit(job, project.drafts.take(drafted))
            self._serve()
            size = min(size * 2, LARGEST_BATCH)

    def _stop_if_old(self, job: Job) -> None:
        ui_priority.give_way()
        if job is not self.job:
            raise Cancelled
