"""What the window works on: the project, the clients, the settings, the service, and their threads."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from gettext import gettext as _
from pathlib import Path
from time import monotonic
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from meisho.clients.projects import client_of
from meisho.clients.registry import Client, Clients
from meisho.core.errors import MeishoError
from meisho.core.progress import Progress
from meisho.project.memory import Memory
from meisho.project.project import Project
from meisho.project.rows import Change
from meisho.service import Service
from meisho.settings import Settings, save_changes
from meisho_gui.commands import native_keys
from meisho_gui.garbage_collector import GarbageCollector
from meisho_gui.grid.segment_model import SegmentModel
from meisho_gui.job_queue import JobQueue
from meisho_gui.slow_worker import SlowWorker
from meisho_gui.ui_priority import ui_priority
from meisho_gui.worker import DraftWorker, Job

RESUME_KEY = "F5"
_RETRY_MILLISECONDS = 5000
_FIRST_PAINT_MILLISECONDS = 150
# So few rows are on the screen in a third of that.
_FEW_ROWS = 500
_SECONDS_TO_NOTICE = 1


class Session(QObject):
    changed = Signal()
    """Anything at all has changed."""
    opened = Signal()
    documents_changed = Signal()
    """A project was opened or revised, or a revision was undone."""
    glossaries_changed = Signal()
    settings_changed = Signal()
    focus_asked = Signal(int)
    progressed = Signal(str, int, int)
    failed = Signal(str)

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = settings
        self.project: Project | None = None
        self.clients = Clients()
        self.segments = SegmentModel(self)
        self.jobs = JobQueue(self)
        """For jobs that read, write or change things, in the order asked."""
        self.lookups = JobQueue(self)
        """For the questions of panels and dialogs, which must not wait behind a job."""
        self._side_queues: list[JobQueue] = []
        self._checking: Project | None = None
        self._in_view: Sequence[int] = ()
        self.service = Service(settings.model)
        """Always quick: it has the starter while the chosen model is slow."""
        self.worker = DraftWorker(self.service, self)
        self.slow_worker = SlowWorker(self.worker, self)
        self._workers = self.worker, self.slow_worker
        self._slow_has_failed = False
        self._replaced: tuple[float, tuple[int, ...]] = 0.0, ()
        self._collector = GarbageCollector(self)
        self._paused = self._closed = False
        self._glossaries: object = None
        self._documents: object = None
        # The rows are painted before the engine starts to compete for the processor.
        self._first_paint = QTimer(self, singleShot=True)
        self._first_paint.timeout.connect(self._start_drafting)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MILLISECONDS)
        self._retry.timeout.connect(self._try_saving)
        for jobs in (self.jobs, self.lookups, self.segments.marker):
            jobs.failed.connect(self.failed)
        self.jobs.progressed.connect(self.progressed)
        self.jobs.changed.connect(self.changed)
        for worker in self._workers:
            worker.progressed.connect(self._pass_on_progress)
        self.worker.drafted.connect(self._take_drafts)
        self.worker.ended.connect(self._end_job)
        self.slow_worker.drafted.connect(self._take_better_drafts)
        self.slow_worker.ended.connect(self._end_slow_job)

    @property
    def client(self) -> Client | None:
        """The project's, or None if that isn't on this PC. With no project, the first."""
        project = self.project
        return client_of(self.clients, project) if project else self.clients.listed()[0]

    @property
    def memory(self) -> Memory:
        """The client's. It is opened at its first use, which belongs in a job."""
        if client := self.client:
            return self.clients.memory(client)
        raise MeishoError(_("This project has no memory, because its client is not on this computer."))

    @property
    def translating(self) -> bool:
        return self._is_drafting or self.slow_worker.job is not None

    @property
    def slow_model(self) -> str | None:
        """The name of the model that the starter stands in for, unless that has failed."""
        model = self.worker.slow_model
        return model.name if model and not self._slow_has_failed else None

    @property
    def chosen_service(self) -> Service:
        """For work that is worth waiting for the chosen model, however slow."""
        return self.slow_worker.service if self.slow_model else self.service

    @property
    def _is_drafting(self) -> bool:
        job = self.worker.job
        return self._first_paint.isActive() or (job is not None and job.project is not None)

    @property
    def has_rows(self) -> bool:
        return self.project is not None and bool(self.project.rows)

    @property
    def folder(self) -> Path:
        """Where the user last chose a file."""
        return Path(self.settings.window.get("folder") or Path.home())

    def side_queue(self) -> JobQueue:
        """A thread for long work that nothing else should wait behind. It ends with the session."""
        jobs = JobQueue(self)
        jobs.failed.connect(self.failed)
        self._side_queues.append(jobs)
        return jobs

    def update_settings(self, **changes: Any) -> None:
        if (settings := replace(self.settings, **changes)) != self.settings:
            old, self.settings = self.settings, settings
            self.jobs.run(lambda: save_changes(old, settings), lambda _nothing: None)
            self.settings_changed.emit()

    def note(self, name: str, value: str) -> None:
        """Save a piece of the window's state in the settings."""
        self.update_settings(window=self.settings.window | {name: value})

    def set_project(self, project: Project) -> None:
        if old := self.project:
            # Close it only after the look-ups and jobs that still use it.
            self.lookups.run(lambda: None, lambda _nothing: self.jobs.run(old.close, lambda _nothing: None))
        if self._is_drafting:
            self.worker.cancel()
        self.slow_worker.cancel()
        self.project, self._paused, current = project, False, project.current
        self._documents = None
        wait = _FIRST_PAINT_MILLISECONDS // (3 if len(project.rows) <= _FEW_ROWS else 1)
        self._first_paint.start(wait)
        ui_priority.hold(wait / 1000)
        with ui_priority.taken():
            self.segments.load(project)
            self.opened.emit()
            self._show_change(project, Change(focus=current))

    def apply(self, action: Callable[[Project], Change]) -> None:
        """Make a quick change, here on the window's thread."""
        if project := self.project:
            try:
                with ui_priority.taken():
                    self._show_change(project, action(project))
            except MeishoError as error:
                self.failed.emit(str(error))

    def change(
        self,
        stage: str,
        job: Callable[[Project, Progress], Change],
        then: Callable[[Change], object] = lambda _change: None,
        writes: bool = False,
    ) -> None:
        """Make a slow change, with progress and cancel. Closing the window stops it, unless it `writes`."""
        if (project := self.project) is None:
            return

        def done(change: Change) -> None:
            if project is self.project:
                with ui_priority.taken():
                    self._show_change(project, change)
                then(change)

        self.jobs.watch(stage, lambda progress: job(project, progress), done, writes)

    def change_glossary(
        self,
        job: Callable[[Project, Progress], Change],
        then: Callable[[Change], object] = lambda _change: None,
    ) -> None:
        """What the user has just typed into a term must outlast closing the window."""
        self.change(_("Applying the glossary…"), job, then, writes=True)

    def save_typing(self, id: int, text: str, caret: int | None = None) -> None:
        if self.project and self.project.number(id) is None:
            self.failed.emit(
                _("That segment has just been replaced. You had typed: {text}").format(text=text)
            )
        else:
            self.apply(lambda project: project.edits.set(id, text, typing=True, caret=caret))

    def save_place(self, id: int) -> None:
        if project := self.project:
            project.set_current(id)
            if project.problem:
                self._show_change(project, Change())

    def translate(self) -> None:
        """Go on after `pause`, and try what failed again."""
        self._paused = self._slow_has_failed = False
        self.change(
            _("Preparing"),
            lambda project, _progress: project.drafts.clear(errors_only=True),
            lambda _change: self._start_drafting(),
        )

    def prefer(self, ids: Sequence[int]) -> None:
        """These rows are in view, so they are drafted and checked first."""
        self._in_view = ids
        for worker in self._workers:
            worker.prefer(ids)

    def hold(self, id: int | None) -> None:
        """Keep a better draft out of this row, until another is held or none."""
        if self.project and self.project.drafts.held != id:
            self.project.drafts.held = id
            if self.project.drafts.improvable:
                self._start_drafting()

    def was_just_replaced(self, id: int) -> bool:
        """Whether a row's better draft is too new to have been noticed."""
        moment, ids = self._replaced
        return id in ids and monotonic() - moment < _SECONDS_TO_NOTICE

    def set_model(self, name: str | None) -> None:
        """None is the best one installed. Every draft is made again. Edits stay."""
        self.update_settings(model=name)
        self.pause()
        for worker in self._workers:
            worker.switch_model(name)
        self._slow_has_failed = False
        self.change(
            _("Preparing"),
            lambda project, _progress: project.drafts.clear(),
            lambda _change: self.translate(),
        )

    def once_painted(
        self, start: Callable[[], object], milliseconds: int = _FIRST_PAINT_MILLISECONDS
    ) -> None:
        """Start heavy work after the rows are first painted, so that its pauses don't add to theirs."""

        def soon(_nothing: None) -> None:
            QTimer.singleShot(milliseconds, self, lambda: self._closed or start())

        self.jobs.run(lambda: None, soon)

    def load_model(self) -> None:
        """Load it before a document is opened, so that the first drafts come at once."""
        if self.worker.job is None:
            self.worker.start(Job(None, self.settings.model))

    def pause(self) -> None:
        self._paused = True
        self._first_paint.stop()
        for worker in self._workers:
            worker.cancel()
        self.changed.emit()

    def close(self) -> None:
        """Stop the threads, and let go of the files. An export under way is finished first."""
        self._retry.stop()
        self._paused = self._closed = True
        for worker in self._workers:
            worker.cancel()
        for jobs in self._side_queues:
            jobs.join()
        for thread in (self.jobs, self.lookups, self.segments.marker, *self._workers):
            thread.join()
        project, self.project = self.project, None
        self.segments.load(None)
        if project:
            project.close()
        self.clients.close()
        self._collector.stop()

    def _show_change(self, project: Project, change: Change) -> None:
        if project.glossaries.files is not self._glossaries:
            self._glossaries = project.glossaries.files
            self.segments.forget_marks()
            self.glossaries_changed.emit()
        self.segments.take(change)
        if change.focus is not None:
            self.focus_asked.emit(change.focus)
        if project.documents.files is not self._documents:
            self._documents = project.documents.files
            self.documents_changed.emit()
        is_behind = project.problem or project.memory_problem or project.glossaries.problem
        if is_behind and not self._retry.isActive():
            self._retry.start()
        self._check_backlog(project)
        self._start_drafting()

    def _check_backlog(self, project: Project) -> None:
        """One batch at a time, so that the user's own jobs get in between. Showing each starts the next."""
        if project.backlog and self._checking is not project:
            self._checking = project
            self.jobs.run(
                lambda: project.backlog.check_next(self._in_view, lambda *_done: ui_priority.give_way()),
                lambda change: self._take_checks(project, change),
            )

    def _take_checks(self, project: Project, change: Change) -> None:
        if project is self.project:
            self._checking = None
            self.apply(lambda _project: change)

    def _try_saving(self) -> None:
        if project := self.project:
            self.jobs.run(project.flush, lambda _problem: self.apply(lambda _project: Change()))

    def _start_drafting(self) -> None:
        if (project := self.project) and not self._paused:
            drafts = project.drafts
            # With no slow model known, the worker finds out whether there is one, or else drafts them itself.
            is_wanted = drafts.waiting or (drafts.improvable and not self.worker.slow_model)
            if is_wanted and not self._is_drafting:
                self.worker.start(Job(project, self.settings.model))
            if drafts.improvable and self.slow_model and self.slow_worker.job is None:
                self.slow_worker.start(Job(project, self.slow_model))
        self.changed.emit()

    def _pass_on_progress(self, job: Job, stage: str, done: int, total: int) -> None:
        if job is (self.worker.job or self.slow_worker.job) and not self.jobs.busy:
            self.progressed.emit(stage, done, total)

    def _take_drafts(self, job: Job, change: Change) -> None:
        if self.project and job.project is self.project:
            with ui_priority.taken():
                self._show_change(self.project, change)

    def _take_better_drafts(self, job: Job, change: Change) -> None:
        self._replaced = monotonic(), change.ids
        self._take_drafts(job, change)

    def _end_slow_job(self, job: Job, failure: str) -> None:
        if job is self.slow_worker.job:
            self.slow_worker.cancel()
            if failure:
                self._slow_has_failed = True
                advice = _("The starter's drafts stay, and you can go on working. {key} tries again.")
                self.failed.emit(f"{failure}\n{advice.format(key=native_keys(RESUME_KEY))}")
            self._start_drafting()

    def _end_job(self, job: Job, failure: str) -> None:
        if job is self.worker.job:
            self.worker.cancel()
            if failure:
                self.pause()
                self.failed.emit(failure)
            self._start_drafting()  # A row may have begun to wait just as the job ended.
