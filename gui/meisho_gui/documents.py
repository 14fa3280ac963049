"""The documents in the window, read and written off its thread. A folder's rows follow one another."""

from collections.abc import Sequence
from dataclasses import dataclass
from gettext import gettext as _
from pathlib import Path
from typing import NamedTuple

from meisho.errors import MeishoError
from meisho.files import free_name, read_bytes, write_atomically
from meisho.formats.document import Document, Leftover
from meisho.formats.folders import documents_in
from meisho.formats.opening import open_document
from meisho.models.translator import Translator
from meisho.progress import Progress
from meisho_gui.rows import Row


@dataclass(frozen=True)
class SourceFile:
    name: str
    """In a folder, its path from there."""
    document: Document
    path: Path | None = None

    @property
    def export_name(self) -> Path:
        return Path(self.name if self.path else "translation.txt").with_suffix(f".en{self.document.suffix}")


@dataclass(frozen=True)
class Text:
    """What was opened: a file, a folder or pasted text."""

    name: str
    files: tuple[SourceFile, ...]
    path: Path | None = None
    is_folder: bool = False
    refusals: tuple[str, ...] = ()
    """Why some of a folder's files are left out."""

    def place(self, file: SourceFile, place: str) -> str:
        return f"{file.name} · {place}" if self.is_folder else place

    def rows(self) -> list[Row]:
        return [
            Row(segment.text, place=self.place(file, segment.place))
            for file in self.files
            for segment in file.document.segments
        ]


class Outcome(NamedTuple):
    """How an export went."""

    written: list[Path]
    leftovers: list[Leftover]
    failures: list[str]


def read_text(path: Path, glossaries: Sequence[Path], progress: Progress) -> Text:
    """In a folder, a bad file costs only itself, and `glossaries` are not taken for documents."""
    path = path.absolute()
    if not path.is_dir():
        return Text(path.name, (_read_file(path, path.name),), path)
    paths = [each for each in documents_in(path) if not is_among(each, glossaries)]
    files, refusals = [], []
    for done, each in enumerate(paths):
        progress(done, len(paths))
        try:
            files.append(_read_file(each, each.relative_to(path).as_posix()))
        except MeishoError as error:
            refusals.append(str(error))
    if not files:
        nothing = _("{folder}: there is no document to translate in this folder.").format(folder=path)
        raise MeishoError("\n".join([nothing, *refusals[:3]]))
    return Text(path.name, tuple(files), path, True, tuple(refusals))


def pasted_text(content: str) -> Text:
    name = _("Pasted text")
    document = open_document(f"{name}.txt", content.encode("utf-8-sig", "replace"))
    return Text(name, (SourceFile(name, _with_japanese(document, name)),))


def write_text(
    text: Text, rows: Sequence[Row], target: Path, translator: Translator | None, progress: Progress
) -> Outcome:
    """Each document in its own format: to `target` or, for a folder, under a free name in it."""
    from meisho.formats.exporting import export_document

    outcome, end = Outcome([], [], []), 0
    for done, file in enumerate(text.files):
        start, end = end, end + len(file.document.segments)
        drafts, edits = [row.draft for row in rows[start:end]], [row.edit for row in rows[start:end]]

        def report(*_within: int, done: int = done) -> None:
            progress(done, len(text.files) if text.is_folder else 0)

        report()
        try:
            path = _path_in(target, file) if text.is_folder else _checked(target, file)
            data, leftovers = export_document(file.document, drafts, edits, translator, report)
            write_atomically(path, data)
        except MeishoError as error:
            outcome.failures.append(str(error))
        else:
            outcome.written.append(path)
            outcome.leftovers.extend(Leftover(each.text, text.place(file, each.place)) for each in leftovers)
    return outcome


def is_among(path: Path, others: Sequence[Path]) -> bool:
    return path.exists() and any(other.exists() and other.samefile(path) for other in others)


def _read_file(path: Path, name: str) -> SourceFile:
    return SourceFile(name, _with_japanese(open_document(str(path), read_bytes(path)), str(path)), path)


def _with_japanese(document: Document, name: str) -> Document:
    if not document.segments:
        raise MeishoError(_("{file}: there is no Japanese to translate.").format(file=name))
    return document


def _checked(path: Path, file: SourceFile) -> Path:
    if path.suffix.lower() != file.document.suffix.lower():
        message = _("{file}: the name of this export must end in {suffix}.")
        raise MeishoError(message.format(file=path, suffix=file.document.suffix))
    return path


def _path_in(folder: Path, file: SourceFile) -> Path:
    path = folder / file.export_name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = _("{file}: can't be written ({cause}).")
        raise MeishoError(message.format(file=path, cause=error.strerror)) from error
    return free_name(path)
