"""A project: one SQLite file that holds the documents, the glossaries and all the work on them.

    project = Project.create(read_sources(path), memory=Memory(), glossaries=[read_glossary(terms)])
    while (batch := project.drafts.batch(16, ids_in_view)).rows:
        project.drafts.take(project.drafts.draft_batch(model, batch))
    project.edits.set(project.rows[0].id, "Ninnaji Temple", typing=True)
    project.edits.confirm(project.rows[0].id)
    export_documents(project, target)

Any thread may call anything. What is called a job belongs on a worker thread, and the rest takes a few
milliseconds. Each change is on disk when it returns, and returns a `Change`. `rows` is a snapshot that never
changes, so a view keeps one and reads it again after each `Change`.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from gettext import gettext as _
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from meisho.checks.checker import RULES_VERSION, Checked
from meisho.checks.consistency import inconsistencies, inconsistent
from meisho.checks.finding import Finding
from meisho.core.errors import MeishoError
from meisho.core.files import free_name
from meisho.core.home import data_folder
from meisho.core.progress import Progress, unwatched
from meisho.facts.style import HouseStyle
from meisho.glossary.files import GlossaryFile
from meisho.glossary.matching import Glossary
from meisho.glossary.stack import stack_glossaries
from meisho.paraphrase.entries import Paraphrase
from meisho.profile import Profile
from meisho.project.backlog import Backlog
from meisho.project.client_link import ClientLink, ClientTag, Wishes
from meisho.project.documents import Documents
from meisho.project.drafts import Drafts
from meisho.project.edits import Edits
from meisho.project.formatting import Formatting
from meisho.project.glossaries import Glossaries, read_glossaries
from meisho.project.ledger import Ledger
from meisho.project.memory import Hit, Memory
from meisho.project.places import follow_language
from meisho.project.reviews import Reviews
from meisho.project.rows import Change, Counts, FileCounts, Filter, Row, RowFinding, State
from meisho.project.sources import Sources
from meisho.project.store import Store, put_settings
from meisho.synonyms.choices import Choices, load_choices

SUFFIX = ".meisho"
_LONGEST_NAME = 60
_FILTERS: dict[Filter, Callable[[Row], bool]] = {
    Filter.ALL: bool,
    Filter.GLOSSARY_CHANGED: attrgetter("glossary_changed"),
    Filter.REVISED: attrgetter("revised"),
    Filter.NOTED: attrgetter("notes"),
}


class Summary(NamedTuple):
    """The unfinished work, which the translator is warned of at export."""

    counts: Counts
    findings: int
    changed_sources: Sequence[Path] = ()

    @property
    def lines(self) -> list[str]:
        """Empty if all is done."""
        counts = self.counts
        lines = [
            (_("Not translated: {count:,}"), counts.untranslated),
            (_("Machine drafts that nobody has confirmed: {count:,}"), counts.drafts),
            (_("Repaired matches that nobody has confirmed: {count:,}"), counts.repaired),
            (_("Edited but not confirmed: {count:,}"), counts.edited),
            (_("Glossary changed since the edit: {count:,}"), counts.glossary_changed),
            (_("Findings of the checks: {count:,}"), self.findings),
        ]
        return [line.format(count=count) for line, count in lines if count]


def projects_folder() -> Path:
    return data_folder() / "projects"


class Project:
    def __init__(self, store: Store, memory: Memory | None) -> None:
        """Use `create` or `open`."""
        files = tuple(read_glossaries(store))
        stack = stack_glossaries(files)
        self._ledger = ledger = Ledger(store, memory, _read_profile(store, Glossary(stack.entries)))
        self.client: ClientTag | None = store.setting("client", ClientTag, None)
        """Whose it is. `meisho.clients.projects` opens it with that client's memory."""
        self._link: ClientLink | None = None
        self.glossaries = Glossaries(ledger, files, stack.conflicts)
        self.documents = Documents(ledger)
        self.drafts = Drafts(ledger)
        self.backlog = Backlog(ledger)
        self.edits = Edits(ledger)
        self.formatting = Formatting(ledger, self.placements)
        self.reviews = Reviews(ledger, self.formatting)
        self._current: int = store.setting("current", int, 0)
        self._saved_current = self._current

    @classmethod
    def create(
        cls,
        sources: Sources | None = None,
        memory: Memory | None = None,
        glossaries: Sequence[GlossaryFile] = (),
        style: HouseStyle | None = None,
        path: Path | None = None,
        progress: Progress = unwatched,
    ) -> "Project":
        """Job. With no `path` it goes to `projects_folder`. With no `sources`, `revise` adds them later."""
        stem = Path(sources.name).stem if sources else _("Untitled")
        path = path or free_name(projects_folder() / f"{stem[:_LONGEST_NAME]}{SUFFIX}")
        store = Store(path.absolute(), is_new=True)
        try:
            project = cls(store, memory)
            project._check_again(progress)
            follow_language(project._ledger, project.documents, progress)
            project.glossaries.set_style(style or HouseStyle())
            for glossary in glossaries:
                project.glossaries.add(glossary, progress)
            if sources:
                project.documents.revise(sources, progress)
            if store.problem:
                raise MeishoError(store.problem)
        except BaseException:
            store.close()
            path.unlink()
            raise
        project._ledger.history.clear()
        return project

    @classmethod
    def open(cls, path: Path, memory: Memory | None = None, progress: Progress = unwatched) -> "Project":
        """Job. An older file is migrated, and checked by today's rules. A refused one is left as it was."""
        store = Store(path.absolute())
        try:
            progress(0, 0)
            with store.loading():
                project = cls(store, memory)
                is_outdated = store.setting("rules_version", int, 1) != RULES_VERSION
            if is_outdated:
                project._check_again(progress)
            follow_language(project._ledger, project.documents, progress)
            project.flush()
        except BaseException:
            store.close()
            raise
        return project

    def _check_again(self, progress: Progress) -> None:
        """Replace the stored findings. Dismissals stay, and so does what only drafting could know."""
        with self._ledger.transformed(self._ledger.checked_with_draft, progress) as rows:
            self._ledger.commit_profile(rows, [put_settings(rules_version=RULES_VERSION)])

    def serve(self, client: ClientLink) -> None:
        """Job. From now on, use this client's memory, and pass changes to glossaries and style on to it."""
        ledger, memory = self._ledger, client.memory
        with ledger.lock:
            ledger.confirmations.move_to(memory)
            ledger.store.write([put_settings(client=client.tag)] * (client.tag != self.client))
            ledger.memory, self.client, self._link = memory, client.tag, client
        self.glossaries.share_with(client)

    def change_client(self, client: ClientLink, wishes: Wishes, progress: Progress = unwatched) -> Change:
        """Job. Only what the translator wrote or confirmed stays. There is no undo."""
        ledger = self._ledger
        self.glossaries.take(wishes, progress)
        try:
            self.serve(client)
        except MeishoError:
            self.edits.undo()
            raise
        with ledger.lock:
            filled = (row for row in self.rows if row.state in (State.MEMORY, State.REPAIRED))
            ledger.commit([ledger.checked(row._replace(edit=None)) for row in filled])
        self.edits.fill_from_memory()
        ledger.history.clear()
        return Change(reshaped=True)

    def save_as(self, path: Path) -> None:
        """Job. Continue under a new name. The old file stays, unless Meisho had named it itself."""
        with self._ledger.lock:
            old, store = self.path, self._ledger.store
            problem = self.flush()
            had_its_file = store.has_its_file
            if had_its_file and path.exists() and path.samefile(old):
                if problem:
                    raise MeishoError(problem)
                return
            store.move_to(path.absolute())
            self.flush()
            if had_its_file and old.parent == projects_folder().absolute():
                old.unlink(missing_ok=True)

    def flush(self) -> str:
        """See that all is in the file at `path` and in the memory. Returns `problem`. Ask before closing."""
        with self._ledger.lock:
            self._save_current()
            self._ledger.confirmations.follow({})
        self.glossaries.pass_on()
        return self.problem

    def _save_current(self) -> None:
        current, saved = self._current, self._saved_current
        self._ledger.store.write([put_settings(current=current)] * (current != saved))
        self._saved_current = current

    def close(self) -> None:
        with self._ledger.lock:
            self.flush()
            self._ledger.store.close()

    @property
    def path(self) -> Path:
        return self._ledger.store.path

    @property
    def memory(self) -> Memory | None:
        return self._ledger.memory

    @property
    def problem(self) -> str:
        """Why the latest changes are not on disk, or nothing if they are."""
        return self._ledger.store.problem

    @property
    def memory_problem(self) -> str:
        """Why the latest confirmations are not in the memory. They are safe in the project all the same."""
        return self._ledger.confirmations.problem

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._ledger.rows

    @property
    def profile(self) -> Profile:
        """The project's own copy of all that its drafts and checks follow."""
        return self._ledger.profile

    @property
    def counts(self) -> Counts:
        return self._ledger.counts

    def file_counts(self, file: int) -> FileCounts:
        return self._ledger.file_counts(file)

    def row(self, id: int) -> Row:
        return self._ledger.row(id)

    def number(self, id: int) -> int | None:
        """A row's place in `rows`, or None if it has gone."""
        return self._ledger.number(id)

    @property
    def current(self) -> int | None:
        """The id of the row that the translator was at."""
        if self._ledger.get(self._current):
            return self._current
        return self.rows[0].id if self.rows else None

    def set_current(self, id: int) -> None:
        """Never waits. While a job is writing, it is saved by the next move or on closing."""
        self._current = id
        if self._ledger.lock.acquire(blocking=False):
            try:
                self._save_current()
            finally:
                self._ledger.lock.release()

    def select(self, only: Filter = Filter.ALL, pattern: re.Pattern[str] | None = None) -> list[Row]:
        """The rows that pass a filter and hold a `search_pattern` in either language. It reads every row."""
        if only in _FILTERS:
            rows = list(filter(_FILTERS[only], self.rows))
        else:
            ids = self._ledger.open if only is Filter.OPEN else self._ledger.flagged
            rows = [row for row in self.rows if row.id in ids]
        if only is Filter.WORST_FIRST:
            rows.sort(key=lambda row: (row.trust, -len(row.findings)))
        if pattern is None:
            return rows
        return [row for row in rows if pattern.search(row.source) or pattern.search(row.translation or "")]

    def placements(self, row: Row) -> Checked:
        """Where a row's terms and facts stand in its translation as it is now, and the matches left off."""
        if row.edit is None and (draft := self.drafts.of(row.id)):
            return Checked(draft.terms, draft.facts, draft.passed_over, row.findings)
        placed = self._ledger.checker.place(row.source, row.translation or "", row.switched)
        return placed._replace(findings=row.findings)

    def matches(self, row: Row) -> list[tuple[Hit, tuple[Finding, ...]]]:
        """Job. Similar sentences from the memory and earlier versions, each with its faults in this row.

        Other clients' come last, and their `origin` says whose they are.
        """
        hits = self.memory.fuzzy(row.source) if self.memory is not None else []
        unique: dict[tuple[str, str], Hit] = {}
        hits = sorted(hits + self.documents.earlier_work(row.source), key=lambda hit: -hit.score)
        for hit in hits + (self._link.suggestions(row.source) if self._link else []):
            unique.setdefault((hit.source, hit.target), hit)
        return [(hit, self._ledger.check(row, hit.target).findings) for hit in unique.values()]

    def findings(self, row: Row) -> tuple[Finding, ...]:
        """The row's own findings, and whether its Japanese is translated another way elsewhere."""
        others = (other.translation or "" for other in self._ledger.repeats(row))
        return row.findings + row.undismissed(inconsistent(row.translation or "", others))

    def all_findings(self, progress: Progress = unwatched) -> list[RowFinding]:
        """Job. Every finding that isn't dismissed, in the rows' order."""
        rows = self.rows
        across = inconsistencies([(row.source, row.translation or "") for row in rows], progress)
        found: list[RowFinding] = []
        for row, more in zip(rows, across, strict=True):
            progress(len(rows), len(rows))
            found += (RowFinding(row.id, finding) for finding in row.findings + row.undismissed(more))
        return found

    def summary(self, progress: Progress = unwatched) -> Summary:
        """Job."""
        self.backlog.finish(progress)
        return Summary(self.counts, len(self.all_findings(progress)), self.changed_sources(progress))

    def changed_sources(self, progress: Progress = unwatched) -> list[Path]:
        """Job. The documents that have changed on disk since the project read them."""
        return self.documents.changed_on_disk(self.glossaries.paths, progress)


def _read_profile(store: Store, glossary: Glossary) -> Profile:
    synonyms = store.setting("synonyms", Choices, None)
    if synonyms is None:
        with suppress(MeishoError):  # A damaged list must not lock the project. `follow_synonyms` reports it.
            synonyms = load_choices()
    stored = store.setting("paraphrases", tuple[Paraphrase, ...], ())
    paraphrases = tuple(replace(each, accepted=True) for each in stored)
    style = store.setting("style", HouseStyle, HouseStyle())
    readings = store.setting("readings", tuple[tuple[str, str], ...], ())
    return Profile(glossary, style, paraphrases, synonyms or Choices(), readings=readings)
