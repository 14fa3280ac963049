"""The work in hand: a text, its glossaries, a model, and the job that drafts it."""

from collections.abc import Callable
from dataclasses import dataclass
from gettext import gettext as _
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from meisho.drafting.draft import Draft
from meisho.errors import MeishoError
from meisho.files import decode_text, read_bytes, write_atomically
from meisho.formats.document import Translation
from meisho.formats.plain_text import TextDocument
from meisho.glossary.files import GlossaryFile
from meisho_gui.errands import Errands
from meisho_gui.rows import Row
from meisho_gui.segment_model import SegmentModel
from meisho_gui.worker import DraftWorker, Job
from meisho_resources import ROOT

SAMPLE_TEXT = ROOT / "sample" / "pamphlet.txt"
SAMPLE_GLOSSARY = ROOT / "sample" / "glossary.csv"


@dataclass(frozen=True)
class Text:
    name: str
    document: TextDocument
    path: Path | None = None


def read_text(path: Path) -> Text:
    return split_text(decode_text(read_bytes(path), str(path)), path.name, path)


def split_text(content: str, name: str, path: Path | None = None) -> Text:
    document = TextDocument(str(path or name), content.encode())
    if not document.segments:
        raise MeishoError(_("{file}: there is no Japanese to translate.").format(file=path or name))
    return Text(name, document, path)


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
        self.model: str | None = None
        self.translating = False
        self._job_id = 0
        self._revision = self._exported_revision = 0
        self.segments.edited.connect(self._count_edit)
        self.errands.failed.connect(self.failed)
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
        self.segments.load([segment.text for segment in text.document.segments])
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

    def translate(self) -> None:
        """Draft the rows that have no draft, or all of them again if there are none. Edits stay."""
        rows = self.segments.rows
        if rows:
            if all(row.draft for row in rows):
                self.segments.clear_drafts()
            self._job_id += 1
            self.translating = True
            entries = tuple(entry for glossary in self.glossaries for entry in glossary.entries)
            waiting = tuple(number for number, row in enumerate(rows) if row.draft is None)
            self.worker.start(
                Job(self._job_id, self.model, entries, tuple(row.source for row in rows), waiting)
            )
        self.changed.emit()

    def cancel(self) -> None:
        self._job_id += 1
        self.translating = False
        self.worker.cancel()
        self.changed.emit()

    def export(self, path: Path, then: Callable[[list[Row]], object]) -> None:
        """Write the translation, with the Japanese where there is none. `then` gets the rows as written."""
        assert self.text is not None
        text, rows, revision = self.text, list(self.segments.rows), self._revision
        inputs = [text.path, *(glossary.path for glossary in self.glossaries)]

        def write() -> None:
            if path.exists() and any(each and each.exists() and each.samefile(path) for each in inputs):
                message = _("{file}: this is the text or a glossary in use. Export under another name.")
                raise MeishoError(message.format(file=path))
            lines = [row.source if row.translation is None else row.translation for row in rows]
            write_atomically(path, text.document.export([Translation(line) for line in lines]))

        def written(_nothing: None) -> None:
            if text is self.text:
                self._exported_revision = revision
                self.changed.emit()
            then(rows)

        self.errands.run(write, written)

    def join(self) -> None:
        self.worker.join()
        self.errands.join()

    def _set_glossaries(self, glossaries: list[GlossaryFile]) -> None:
        self.glossaries = glossaries
        self.glossaries_changed.emit()
        self._start_again()

    def _start_again(self) -> None:
        # At once, or a cancelled job would leave drafts that look right and obey the old glossary.
        self.segments.clear_drafts()
        self.translate()

    def _count_edit(self) -> None:
        self._revision += 1
        self.changed.emit()

    def _pass_on_progress(self, job_id: int, stage: str, done: int, total: int) -> None:
        if job_id == self._job_id:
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
