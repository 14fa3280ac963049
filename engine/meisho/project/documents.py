"""The source files inside a project: taking them in, and taking a revised version in their place."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from gettext import gettext as _
from pathlib import Path
from typing import NamedTuple

from meisho.core.collector import collection_paused
from meisho.core.database import storable
from meisho.core.errors import MeishoError
from meisho.core.files import is_among, read_bytes
from meisho.core.progress import Progress, pausably, unwatched
from meisho.formats.document import Document, Segment
from meisho.formats.folders import documents_in
from meisho.formats.opening import open_document
from meisho.formats.sheet_columns import WHOLE, SheetPlan
from meisho.lexicon.given_readings import find_given_readings
from meisho.project.backlog import checking_the_first
from meisho.project.encoding import decode, encode
from meisho.project.history import Step
from meisho.project.layouts import Layout, file_layout
from meisho.project.ledger import Ledger
from meisho.project.memory import LEAST_SIMILARITY, Hit, with_differences
from meisho.project.revising import Outcome, Revision, work_out
from meisho.project.rows import OF_THE_SEGMENT, Change, Row, without_spaces
from meisho.project.sources import Source, Sources, is_review, read_folder_file, refuse_review
from meisho.project.store import put, put_settings


class StoredFile(NamedTuple):
    id: int
    name: str
    path: Path | None
    """Where it was read from, perhaps on another machine."""
    suffix: str
    """The suffix of its export."""

    @property
    def export_name(self) -> Path:
        return Path(self.name if self.path else "translation.txt").with_suffix(f".en{self.suffix}")


class _Origin(NamedTuple):
    name: str = ""
    path: str = ""
    is_folder: bool = False
    plans: tuple[tuple[int, SheetPlan], ...] = ()
    """By each file's id. An earlier Meisho stored none, and translated every sheet whole."""


class _Version(NamedTuple):
    """All that a revision replaces, and so all that undoing it puts back."""

    origin: _Origin
    files: dict[StoredFile, bytes]
    rows: Sequence[Row]
    """Those of `files`."""
    retired: Mapping[int, Row]
    layouts: Mapping[int, Layout]


class Documents:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        store = ledger.store
        self.files = tuple(
            StoredFile(id, name, Path(path) if path else None, suffix)
            for id, name, path, suffix in store.read("SELECT id, name, path, suffix FROM files ORDER BY id")
        )
        self._origin: _Origin = store.setting("sources", _Origin, _Origin())
        self._segments: dict[StoredFile, list[tuple[str, bool]]] = {}

    @property
    def name(self) -> str:
        """That of the file or the folder that was opened."""
        return self._origin.name

    @property
    def path(self) -> Path | None:
        return Path(self._origin.path) if self._origin.path else None

    @property
    def is_folder(self) -> bool:
        return self._origin.is_folder

    @property
    def retired(self) -> list[Row]:
        """The rows with English that revisions have set aside, the newest first."""
        return sorted((r for r in self._ledger.retired.values() if (r.edit or "").strip()), reverse=True)

    def data(self, file: StoredFile) -> bytes:
        return bytes(self._ledger.store.read("SELECT data FROM files WHERE id = ?", file.id)[0][0])

    def plan(self, file: StoredFile) -> SheetPlan:
        return dict(self._origin.plans).get(file.id, WHOLE)

    def read(self, file: StoredFile) -> Document:
        """Job. The project's own copy, read as its rows were."""
        return open_document(file.name, self.data(file), self.plan(file))

    def as_sources(self, progress: Progress = unwatched) -> Sources:
        """Job. The project's own copies, as if they had just been opened."""
        files: list[Source] = []
        for file in self.files:
            progress(len(files), len(self.files))
            files.append(Source(file.name, self.data(file), self.read(file), file.path, is_settled=True))
        return Sources(self.name, tuple(files), self.path, self.is_folder)

    def changed_on_disk(self, glossaries: Sequence[Path], progress: Progress = unwatched) -> list[Path]:
        """Job. The sources that differ from the project's copies, and a folder's new documents.

        A file that is missing or can't be read isn't listed, since the project needs only its own copy.
        """
        changed = []
        for done, file in enumerate(self.files):
            progress(done, len(self.files))
            with suppress(MeishoError, OSError):
                if file.path and file.path.is_file() and read_bytes(file.path) != self.data(file):
                    changed.append(file.path)
        with suppress(MeishoError, OSError):
            if self.is_folder and self.path and self.path.is_dir():
                changed += self._new_in(self.path, glossaries)
        return changed

    def _new_in(self, folder: Path, glossaries: Sequence[Path]) -> Iterator[Path]:
        known = {path for file in self.files for path in (file.path, folder / file.name)}
        for path in documents_in(folder):
            if path not in known and not is_among(path, glossaries):
                with suppress(MeishoError):
                    read_folder_file(folder, path)
                    yield path

    def earlier_work(self, source: str, limit: int = 3) -> list[Hit]:
        """Job. The retired work that is most like `source`, confirmed or not."""
        from rapidfuzz import fuzz, process

        retired = self.retired
        found = process.extract(
            source, [r.source for r in retired], scorer=fuzz.ratio, limit=limit, score_cutoff=LEAST_SIMILARITY
        )
        hits = (
            Hit(text, retired[n].edit or "", _("Earlier version"), int(score)) for text, score, n in found
        )
        return [with_differences(hit, source) for hit in hits]

    def has(self, sources: Sources) -> bool:
        """Job. Whether revising with `sources` would change nothing."""
        if self._is_one_of_the_folder(sources):
            file = self._likeliest(sources.files[0])
            return file is not None and self.data(file) == sources.files[0].data
        stored = [(file.name, self.data(file)) for file in self.files]
        return stored == [(file.name, file.data) for file in sources.files]

    @collection_paused()
    def preview(self, sources: Sources, progress: Progress = unwatched) -> Revision:
        """Job. What `revise` would do."""
        return self._work_out(sources, *self._replaced_by(sources), progress).revision

    @collection_paused()
    def revise(self, sources: Sources, progress: Progress = unwatched) -> Revision:
        """Job. Put new versions in the place of the documents, as a step that can be undone.

        Unchanged sentences keep their work wherever they have moved to, and new ones are looked up in the
        memory. In a folder's project, one file replaces only the file that it is most like.
        """
        ledger = self._ledger
        replaced, incoming = self._replaced_by(sources)
        segments = (each for source in incoming.values() for each in source.document.segments)
        given = tuple(find_given_readings((each.text, each.furigana) for each in segments))
        while True:
            # The slow part works on a snapshot, and starts again if the translator has got in first.
            work, checker = _work_in(ledger.rows), ledger.checker
            rows, retired, layouts, revision = self._work_out(sources, replaced, incoming, progress)
            checked = checking_the_first(ledger)
            for done, row in enumerate(rows):
                progress(done, len(rows))
                if not ledger.get(row.id):
                    rows[done] = checked(row)
            with ledger.lock:
                if checker is not ledger.checker or work != _work_in(ledger.rows):
                    continue
                origin = _Origin(sources.name, str(sources.path or ""), sources.is_folder)
                origin = self._origin if self._is_one_of_the_folder(sources) else origin
                plans = dict(origin.plans) | {file.id: source.plan for file, source in incoming.items()}
                after = _Version(
                    origin._replace(plans=tuple(plans.items())),
                    {file: source.data for file, source in incoming.items()},
                    rows,
                    retired,
                    layouts,
                )
                change = self._replace(replaced, after)
                # Rows have no furigana, so the project keeps what they say.
                if (
                    readings := tuple(dict.fromkeys(given + ledger.profile.readings))
                ) != ledger.profile.readings:
                    ledger.commit_profile([], readings=readings)
                self._segments |= {file: _cut(source.document) for file, source in incoming.items()}
            focus = next((row.id for row in ledger.rows if row.is_open), None)
            return revision._replace(change=change._replace(focus=focus))

    def _replace(self, replaced: Sequence[StoredFile], after: _Version) -> Change:
        ledger, ids = self._ledger, {file.id for file in replaced}
        rows = [row for row in ledger.rows if row.file in ids]
        files = {file: self.data(file) for file in replaced}
        before = _Version(self._origin, files, rows, ledger.retired, self._layouts())

        def replay(back: bool, _progress: Progress) -> Change:
            return self._switch(after, before) if back else self._switch(before, after)

        change = self._switch(before, after)
        ledger.history.record(Step(_("Revise"), replay=replay))
        return change

    def _switch(self, old: _Version, new: _Version) -> Change:
        ledger = self._ledger
        with ledger.lock:
            # A row that stays may have been drafted meanwhile, so only its place is taken from `new`.
            rows = [
                self._moved(now, row) if (now := ledger.get(row.id)) else row.without_draft()
                for row in new.rows
            ]
            ids, staying = {file.id for file in old.files}, {row.id for row in rows}
            removed = [row.id for row in ledger.rows if row.file in ids and row.id not in staying]
            files = [
                file._asdict() | {"path": storable(str(file.path or "")), "data": data}
                for file, data in new.files.items()
            ]
            added = ((n, each) for n, each in new.layouts.items() if n not in old.layouts)
            writes = [
                ("DELETE FROM files WHERE id = ?", [(id,) for id in ids]),
                put("files", files),
                ("DELETE FROM layouts WHERE id = ?", [(n,) for n in old.layouts if n not in new.layouts]),
                put("layouts", [{"id": number, "layout": encode(each)} for number, each in added]),
                put_settings(sources=new.origin, last_id=next(ledger.ids)),
            ]
            change = ledger.commit(rows, removed, writes, retired=new.retired)
            self.files = tuple(sorted([*(file for file in self.files if file.id not in ids), *new.files]))
            self._origin, self._segments = new.origin, {}
        return change._replace(reshaped=True)

    def _moved(self, row: Row, to: Row) -> Row:
        row = row.with_fields_of(to, "position", "revised", "continues", "formatted", *OF_THE_SEGMENT)
        if row.max_length == to.max_length:
            return row
        return self._ledger.checked_with_draft(row._replace(max_length=to.max_length))

    def _work_out(
        self,
        sources: Sources,
        replaced: Sequence[StoredFile],
        incoming: Mapping[StoredFile, Source],
        progress: Progress,
    ) -> Outcome:
        by_file: dict[int, list[Row]] = {file.id: [] for file in replaced}
        for row in self._ledger.rows:
            by_file.get(row.file, []).append(row)
        old = []
        fresh: list[Row] = []
        for done, file in enumerate(replaced):
            progress(done, len(replaced))
            old.append(file_layout(file.name, by_file[file.id], self._segments_of(file, by_file[file.id])))
        for file, source in incoming.items():
            prefix = f"{file.name} · " if sources.is_folder or self.is_folder else ""
            fresh += (_fresh_row(file, prefix, each) for each in source.document.segments)
        new = tuple(file_layout(file.name, (), _cut(source.document)) for file, source in incoming.items())
        live = [row for rows in by_file.values() for row in rows]
        outcome = work_out(self._ledger, live, fresh, tuple(old), new, self._layouts(), progress)
        names = {file.name for file in incoming}
        revision = outcome.revision._replace(
            replaces=replaced[0].name if self._is_one_of_the_folder(sources) else "",
            missing=tuple(file.name for file in replaced if sources.is_folder and file.name not in names),
        )
        return outcome._replace(revision=revision)

    def _segments_of(self, file: StoredFile, rows: Sequence[Row]) -> list[tuple[str, bool]]:
        if file not in self._segments:
            try:
                self._segments[file] = _cut(self.read(file))
            except MeishoError:  # An earlier Meisho read what this one refuses. Its rows still say it all.
                return [(row.source, row.continues) for row in rows]
        return self._segments[file]

    def _layouts(self) -> dict[int, Layout]:
        stored = self._ledger.store.read("SELECT id, layout FROM layouts")
        return {number: decode(text, Layout) for number, text in stored}

    def _is_one_of_the_folder(self, sources: Sources) -> bool:
        return self.is_folder and not sources.is_folder

    def _replaced_by(self, sources: Sources) -> tuple[Sequence[StoredFile], dict[StoredFile, Source]]:
        """The files that go, and those that come."""
        source = sources.files[0]
        # Unless it is a review that the project translates.
        if len(sources.files) == 1 and not all(is_review(self.data(f), self.name) for f in self.files):
            refuse_review(source, self.name)
        replaced, numbered = self.files, dict(enumerate(sources.files, 1))
        if self._is_one_of_the_folder(sources):
            old = self._likeliest(source)
            if old is None:
                message = _(
                    "{file}: it shares no sentence with the project's files. Choose the whole folder."
                )
                raise MeishoError(message.format(file=source.name))
            # It keeps the old name, and so the name of its export.
            name = Path(old.name).with_suffix(Path(source.name).suffix).as_posix()
            replaced, numbered = (old,), {old.id: replace(source, name=name)}
        plans = {file.name: self.plan(file) for file in replaced}
        # One file takes the place of another whatever its name.
        only = self.plan(replaced[0]) if len(replaced) == 1 and not sources.is_folder else None
        for id, each in numbered.items():
            if not each.is_settled and (plan := plans.get(each.name, only)):
                numbered[id] = each.read_by(plan)
        return replaced, {StoredFile(id, s.name, s.path, s.document.suffix): s for id, s in numbered.items()}

    def _likeliest(self, source: Source) -> StoredFile | None:
        """The file of the same path or name, or else the one that shares most of its text."""
        texts = {without_spaces(segment.text) for segment in source.document.segments}
        shared: dict[int, set[str]] = {file.id: set() for file in self.files}
        for row in self._ledger.rows:
            shared[row.file] |= texts & {without_spaces(row.source)}

        def likeness(file: StoredFile) -> tuple[bool, bool, int]:
            in_folder = Path(self._origin.path, file.name)
            is_here = source.path is not None and source.path in (file.path, in_folder)
            return is_here, Path(file.name).name == source.name, sum(map(len, shared[file.id]))

        best = max(self.files, key=likeness)
        return best if any(likeness(best)) else None


def _fresh_row(file: StoredFile, prefix: str, segment: Segment) -> Row:
    return Row(
        id=0,
        file=file.id,
        position=0,
        source=storable(segment.text),
        place=storable(prefix + segment.place),
        continues=segment.continues,
        existing=storable(segment.existing),
        source_note=storable(segment.note),
        headings=storable(segment.headings),
        max_length=segment.max_length,
        formatted=segment.formatted,
        is_label=segment.is_label,
    )


def _cut(document: Document) -> list[tuple[str, bool]]:
    return [(storable(segment.text), segment.continues) for segment in document.segments]


def _work_in(rows: Sequence[Row]) -> list[Row]:
    return [row.without_draft()._replace(cues=(), styling=None) for row in pausably(rows)]
