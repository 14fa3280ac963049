"""The work in hand: a text, its glossaries, a model, and the job that drafts it."""

from collections.abc import Callable, Sequence
from gettext import gettext as _
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from meisho.drafting.draft import Draft
from meisho.errors import MeishoError
from meisho.glossary.advice import Advice, advise
from meisho.glossary.files import GlossaryFile
from meisho.glossary.stack import Conflict, stack_glossaries
from meisho.progress import Progress
from meisho_gui.documents import Outcome, Text, is_among, write_text
from meisho_gui.errands import Errands
from meisho_gui.rows import Row
from meisho_gui.segment_model import SegmentModel
from meisho_gui.worker import DraftWorker, Job
from meisho_resources import ROOT

SAMPLE_TEXT = ROOT / "sample" / "pamphlet.docx"
SAMPLE_GLOSSARY = ROOT / "sample" / "glossary.csv"

Result = TypeVar("Result")


class GlossaryReview(NamedTuple):
    """What is doubtful in the glossaries. It is worked out a moment after they change."""

    conflicts: Sequence[Conflict]
    advice: dict[Path, list[Advice]]


class Session(QObject):
    changed = Signal()
    """Anything but the rows has changed."""
    glossaries_changed = Signal()
    progressed = Signal(str, int, int)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.segments = SegmentModel(self)
        self.errands = Errands(self)
        self.worker = DraftWorker(self)
        self.text: Text | None = None
        self.glossaries: list[GlossaryFile] = []
        self.review = GlossaryReview((), {})
        self.folder = Path.home()
        """Where the user last chose a file."""
        self.model: str | None = None
        self.translating = False
        self._job_id = 0
        self._revision = self._exported_revision = 0
        self.segments.edited.connect(self._count_edit)
        self.errands.failed.connect(self.failed)
        self.errands.progressed.connect(self.progressed)
        self.errands.changed.connect(self.changed)
        self.worker.progressed.connect(self._pass_on_progress)
        self.worker.drafted.connect(self._take_drafts)
        self.worker.ended.connect(self._end_job)

    @property
    def has_unexported_edits(self) -> bool:
        changed = self._revision != self._exported_revision
        return changed and any(row.edit is not None for row in self.segments.rows)

    def set_text(self, text: Text) -> None:
        self.text = text
        self._exported_revision = self._revision
        self.segments.load(text.rows())
        self.translate()

    def set_model(self, name: str) -> None:
        if name != self.model:
            self.model = name
            self._start_again()

    def add_glossary(self, glossary: GlossaryFile) -> None:
        """Earlier glossaries win, so a file read again keeps its rank, and the sample's makes way."""
        stack = {each.path: each for each in self.glossaries if each.path != SAMPLE_GLOSSARY}
        self._set_glossaries(list((stack | {glossary.path: glossary}).values()))

    def remove_glossary(self, rank: int) -> None:
        self._set_glossaries(self.glossaries[:rank] + self.glossaries[rank + 1 :])

    def raise_glossary(self, rank: int) -> None:
        stack = list(self.glossaries)
        stack.insert(rank - 1, stack.pop(rank))
        self._set_glossaries(stack)

    def translate(self) -> None:
        """Draft the rows that have no draft, or all of them again if there are none. Edits stay."""
        rows = self.segments.rows
        if rows:
            if all(row.draft for row in rows):
                self.segments.clear_drafts()
            self._job_id += 1
            self.translating = True
            waiting = tuple(number for number, row in enumerate(rows) if row.draft is None)
            self.worker.start(
                Job(
                    self._job_id,
                    self.model,
                    tuple(self.glossaries),
                    tuple(row.source for row in rows),
                    waiting,
                )
            )
        self.changed.emit()

    def cancel(self) -> None:
        self._job_id += 1
        self.translating = False
        self.worker.cancel()
        self.changed.emit()

    def export(self, path: Path, then: Callable[[list[Row], Outcome], object]) -> None:
        """Write the documents, in Japanese where there is no English. `then` gets the rows as written."""
        assert self.text is not None
        text, rows, revision = self.text, list(self.segments.rows), self._revision

        def write(progress: Progress) -> Outcome:
            with self.worker.lend() as translator:
                return write_text(text, rows, path, translator, progress)

        def written(outcome: Outcome) -> None:
            if text is self.text and not outcome.failures:
                self._exported_revision = revision
                self.changed.emit()
            then(rows, outcome)

        self._write(path, write, written)

    def export_bilingual(self, path: Path, then: Callable[[list[Row]], object]) -> None:
        assert self.text is not None
        name, rows = self.text.name, list(self.segments.rows)

        def write(_progress: Progress) -> list[Row]:
            from meisho.exchange.bilingual import write_bilingual

            write_bilingual(path, [row.bilingual() for row in rows], name)
            return rows

        self._write(path, write, then)

    def export_glossary(self, path: Path, then: Callable[[int], object]) -> None:
        """Write the glossaries as one. `then` gets the number of entries."""
        glossaries = self.glossaries

        def write(_progress: Progress) -> int:
            from meisho.glossary.saving import write_glossary

            entries = stack_glossaries(glossaries).entries
            write_glossary(path, entries)
            return len(entries)

        self._write(path, write, then)

    def join(self) -> None:
        self.worker.join()
        self.errands.join()

    def _write(
        self, path: Path, work: Callable[[Progress], Result], then: Callable[[Result], object]
    ) -> None:
        inputs = [glossary.path for glossary in self.glossaries]
        inputs += [file.path for file in self.text.files if file.path] if self.text else []

        def write(progress: Progress) -> Result:
            if is_among(path, inputs):
                message = _("{file}: this is a document or a glossary in use. Export under another name.")
                raise MeishoError(message.format(file=path))
            return work(progress)

        self.errands.watch(_("Exporting…"), write, then, writes=True)

    def _set_glossaries(self, glossaries: list[GlossaryFile]) -> None:
        def review() -> GlossaryReview:
            advice = {glossary.path: advise(glossary.entries) for glossary in glossaries}
            return GlossaryReview(stack_glossaries(glossaries).conflicts, advice)

        def reviewed(result: GlossaryReview) -> None:
            if glossaries is self.glossaries:
                self.review = result
                self.glossaries_changed.emit()

        self.glossaries, self.review = glossaries, GlossaryReview((), {})
        self.glossaries_changed.emit()
        self.errands.run(review, reviewed)
        self._start_again()

    def _start_again(self) -> None:
        # At once, or a cancelled job would leave drafts that look right and obey the old glossary.
        self.segments.clear_drafts()
        self.translate()

    def _count_edit(self) -> None:
        self._revision += 1
        self.changed.emit()

    def _pass_on_progress(self, job_id: int, stage: str, done: int, total: int) -> None:
        if job_id == self._job_id and not self.errands.busy:
            self.progressed.emit(stage, done, total)

    def _take_drafts(self, job_id: int, results: dict[int, Draft | str]) -> None:
        if job_id == self._job_id:
            self.segments.set_drafts(results)

    def _end_job(self, job_id: int, failure: str) -> None:
        if job_id == self._job_id:
            self.translating = False
            self.changed.emit()
            if failure:
                self.failed.emit(failure)
