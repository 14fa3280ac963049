"""A project's ranked glossaries and house style. Every change is a job, and can be undone.

A row whose terms change loses its draft and is drafted again. An edit is kept, marked and checked again.
"""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from gettext import gettext as _
from itertools import islice
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from meisho.checks.checker import Checker
from meisho.core.collector import collection_paused
from meisho.core.database import storable
from meisho.core.errors import MeishoError
from meisho.core.progress import Progress, unwatched
from meisho.facts.style import HouseStyle
from meisho.glossary.entries import Entry
from meisho.glossary.files import GlossaryFile
from meisho.glossary.matching import Glossary
from meisho.glossary.spellings import MAY_BE_SPELT_OTHERWISE
from meisho.glossary.stack import Conflict, stack_glossaries
from meisho.japanese.folding import fold
from meisho.project.backlog import checking_the_first
from meisho.project.client_link import ClientLink, Wishes
from meisho.project.history import Step
from meisho.project.ledger import Ledger, terms_of
from meisho.project.reimporting import Correction, corrections, with_corrections
from meisho.project.reproofreading import Reproofreader
from meisho.project.rows import Change, Row
from meisho.project.store import Store, Write, put_settings

OWN = Path("My terms")
"""The `path` of the glossary that `add_entry` makes, which has no file."""
_FEW_TERMS = 50

Ranked = tuple[GlossaryFile, ...]


class Listed(NamedTuple):
    rank: int
    entry: Entry


class Glossaries:
    def __init__(self, ledger: Ledger, files: Ranked, conflicts: tuple[Conflict, ...]) -> None:
        self._ledger = ledger
        self._changing = RLock()
        self.files = files
        """The first wins. A glossary's rank is its place here."""
        self.conflicts = conflicts
        self._searched: tuple[Ranked, list[str], list[Listed]] = (), [], []
        self._client: ClientLink | None = None
        self._passed_on = self.wishes
        """What the project had when its client last followed it."""
        self.problem = ""
        """Why the client lacks the latest changes, or nothing if it has them."""

    @property
    def wishes(self) -> Wishes:
        return Wishes(self.files, self.style)

    def share_with(self, client: ClientLink) -> None:
        """Each change from now on is made for the client too."""
        with self._changing:
            self.pass_on()
            self._client, self._passed_on, self.problem = client, self.wishes, ""

    def pass_on(self) -> None:
        """What fails is tried again at the next call. It never waits: a change under way will call it."""
        if not self._changing.acquire(blocking=False):
            return
        try:
            if self._client and self._passed_on != self.wishes:
                self._client.follow(self._passed_on, self.wishes)
            self._passed_on, self.problem = self.wishes, ""
        except MeishoError as error:
            self.problem = str(error)
        finally:
            self._changing.release()

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The entries in force."""
        return self._ledger.profile.glossary.entries

    @property
    def paths(self) -> list[Path]:
        return [file.path for file in self.files]

    @property
    def style(self) -> HouseStyle:
        return self._ledger.profile.style

    def search(self, words: str = "", limit: int | None = None) -> list[Listed]:
        """The entries that hold `words` in any column. The first call after a change is a job."""
        files, texts, listed = self._searched
        if files is not self.files:
            files = self.files
            listed = [Listed(rank, entry) for rank, file in enumerate(files) for entry in file.entries]
            texts = [
                fold("|".join((e.source, e.target, e.reading, e.note, e.gloss, *e.forbidden)))
                for _r, e in listed
            ]
            self._searched = files, texts, listed
        wanted = fold(words)
        return list(islice((each for text, each in zip(texts, listed, strict=True) if wanted in text), limit))

    def add(
        self, file: GlossaryFile, progress: Progress = unwatched, keep_corrections: bool = True
    ) -> Change:
        """Add a glossary in the last rank. A file that is read again keeps its rank."""
        file = replace(file, path=Path(storable(str(file.path))))
        with self._changing:
            files = {each.path: each for each in self.files}
            if keep_corrections and file.path in files:
                file = with_corrections(files[file.path], file)
            return self._change(_("Add a glossary"), tuple((files | {file.path: file}).values()), progress)

    def corrections(self, file: GlossaryFile) -> list[Correction]:
        """Job. Where a file that is read again differs from what was corrected in the project's copy."""
        own = (each for each in self.files if str(each.path) == storable(str(file.path)))
        return [correction for each in own for correction in corrections(each, file)]

    def remove(self, rank: int, progress: Progress = unwatched) -> Change:
        with self._changing:
            return self._change(_("Remove a glossary"), self.files[:rank] + self.files[rank + 1 :], progress)

    def move(self, rank: int, to: int, progress: Progress = unwatched) -> Change:
        with self._changing:
            files = list(self.files)
            files.insert(max(to, 0), files.pop(rank))
            return self._change(_("Rank the glossaries"), tuple(files), progress)

    def add_entry(self, entry: Entry, rank: int | None = None, progress: Progress = unwatched) -> Change:
        """With no `rank`, it goes to the project's own glossary, which starts in the first rank."""
        with self._changing:
            files = self.files
            if rank is None:
                if all(file.path != OWN for file in files):
                    files = (GlossaryFile(OWN, ()), *files)
                rank = [file.path for file in files].index(OWN)
            entry = _valid(entry)
            entries = {each.source: each for each in files[rank].entries} | {entry.source: entry}
            return self._change(_("Add a term"), _with_entries(files, rank, list(entries.values())), progress)

    def change_entry(self, rank: int, old: Entry, new: Entry, progress: Progress = unwatched) -> Change:
        with self._changing:
            new, entries = _valid(new), self.files[rank].entries
            sources = {each.source for each in entries}
            if old.source not in sources:
                raise MeishoError(_("“{term}” is no longer in this glossary.").format(term=old.source))
            if new.source != old.source and new.source in sources:
                raise MeishoError(_("“{term}” is already in this glossary.").format(term=new.source))
            changed = [new if each.source == old.source else each for each in entries]
            return self._change(_("Change a term"), _with_entries(self.files, rank, changed), progress)

    def delete_entry(self, rank: int, entry: Entry, progress: Progress = unwatched) -> Change:
        with self._changing:
            kept = [each for each in self.files[rank].entries if each.source != entry.source]
            return self._change(_("Delete a term"), _with_entries(self.files, rank, kept), progress)

    def set_style(self, style: HouseStyle, progress: Progress = unwatched) -> Change:
        """Rows with a price, a time or a name are drafted again. Edits stay, and are proofread again."""
        with self._changing:
            if style == self.style:
                return Change()
            return self._change(_("Change the house style"), self.files, progress, style)

    def add_word(self, word: str, progress: Progress = unwatched) -> Change:
        """Add a word to the house style's spelling dictionary."""
        with self._changing:
            if word in self.style.words:
                return Change()
            style = replace(self.style, words=(*self.style.words, storable(word)))
            return self._change(_("Add a word"), self.files, progress, style)

    def take(self, wishes: Wishes, progress: Progress = unwatched) -> Change:
        """Copy a client's glossaries and style. Neither this nor undoing it changes the client."""
        with self._changing:
            return self._change(_("Update from the client"), wishes.glossaries, progress, wishes.style, False)

    def _change(
        self,
        label: str,
        files: Ranked,
        progress: Progress,
        style: HouseStyle | None = None,
        is_shared: bool = True,
    ) -> Change:
        """Apply new glossaries or a new style, as a step that can be undone."""

        def apply(wishes: Wishes, unmark: Collection[object], progress: Progress) -> Change:
            change = self._apply(*wishes, unmark, progress)
            if not is_shared:
                self._passed_on = self.wishes
            self.pass_on()
            return change

        old, new = self.wishes, Wishes(files, style or self.style)
        marked_before = {row.id for row in self._ledger.rows if row.glossary_changed or row.earlier_terms}
        change = apply(new, (), progress)
        rows = filter(None, map(self._ledger.get, change.ids))
        marked = {(row.id, row.edit) for row in rows if row.id not in marked_before}

        def replay(back: bool, progress: Progress) -> Change:
            with self._changing:
                return apply(old, marked, progress) if back else apply(new, (), progress)

        with self._ledger.lock:
            self._ledger.history.record(Step(label, replay=replay))
        return change

    @collection_paused()
    def _apply(
        self, files: Ranked, style: HouseStyle, unmark: Collection[object], progress: Progress
    ) -> Change:
        """`unmark` has the (id, edit) of each row whose "glossary changed" mark an undo takes back."""
        ledger, stack = self._ledger, stack_glossaries(files)
        checker = Checker(Glossary(stack.entries), style)
        may_be_affected, is_affected = _affected(ledger.checker, checker)
        checked = checking_the_first(ledger, checker)
        proofread = Reproofreader(ledger.checker, checker)
        writes = _writes(self.files, files)

        def updated(row: Row) -> Row:
            # Finding out for sure takes a while, so it is done now only if that may save a draft.
            is_outdated = may_be_affected if row.needs_draft else is_affected
            if (row.translation is None and not row.error) or not is_outdated(row.source):
                return proofread(row)
            row = row.without_draft()
            if (row.id, row.edit) in unmark:
                row = row._replace(glossary_changed=False).unchecked()
            elif row.edit is not None:
                row = row.unchecked(row.earlier_terms or terms_of(ledger.checker, row))
            return checked(row)

        with ledger.transformed(updated, progress) as rows:
            self.files, self.conflicts = files, stack.conflicts
            return ledger.commit_profile(rows, writes, glossary=checker.glossary, style=style)


def glossary_names(paths: Sequence[Path]) -> list[str]:
    """Each file's name, with as many of its folders as it takes to tell it from the others."""

    def name(path: Path) -> str:
        others = [other.parts for other in paths if other != path]
        tails = (path.parts[-size:] for size in range(1, len(path.parts)))
        return str(Path(*next((t for t in tails if all(o[-len(t) :] != t for o in others)), path.parts)))

    return [_("My terms") if path == OWN else name(path) for path in paths]


def read_glossaries(store: Store) -> Iterator[GlossaryFile]:
    columns = "source, target, reading, note, plural, forbidden, italic, gloss"
    corrected = store.setting("corrected", dict[str, frozenset[str]], {})
    for name in store.setting("glossaries", tuple[str, ...], ()):
        found = store.read(f"SELECT {columns} FROM entries WHERE glossary = ? ORDER BY rowid", name)
        entries = tuple(
            Entry(
                source,
                target,
                reading,
                note,
                plural,
                tuple(json.loads(banned)) if banned else (),
                bool(italic),
                gloss or "",
            )
            for source, target, reading, note, plural, banned, italic, gloss in found
        )
        # Version 0.1.0 didn't note corrections, so any of its terms may be one.
        terms = corrected[name] if name in corrected else frozenset(entry.source for entry in entries)
        yield GlossaryFile(Path(name), entries, corrected=terms)


def _valid(entry: Entry) -> Entry:
    entry = replace(entry, source=storable(entry.source).strip(), target=storable(entry.target).strip())
    if not fold(entry.source) or not entry.says_anything:
        raise MeishoError(_("A term needs both its Japanese and its English."))
    return replace(
        entry, reading=storable(entry.reading), note=storable(entry.note), gloss=storable(entry.gloss)
    )


def _with_entries(files: Ranked, rank: int, entries: Sequence[Entry]) -> Ranked:
    file = files[rank]
    corrected = file.corrected | {entry.source for entry in set(file.entries) ^ set(entries)}
    return (*files[:rank], replace(file, entries=tuple(entries), corrected=corrected), *files[rank + 1 :])


def _affected(old: Checker, new: Checker) -> tuple[Callable[[str], bool], Callable[[str], bool]]:
    """Whether a text has other matches now, or facts or names in another style. A note does not count.

    The first test is quick, and says yes when in doubt.
    """
    changed = {entry.source for entry in set(old.glossary.entries) ^ set(new.glossary.entries)}
    # A reading in brackets may stand inside a term, so only its characters are sure to be in the text.
    letters = (set(fold(term).partition("(")[0]) - MAY_BE_SPELT_OTHERWISE for term in changed)
    needs = list(letters) if len(changed) <= _FEW_TERMS else None

    def seen(checker: Checker, source: str) -> list[object]:
        read = checker.read(source)
        matches = [*((s.span, s.entry) for s in read.slots), *((m.span, m.entry) for m in read.passed_over)]
        return [len(read.slots), read.bans, *((span, replace(entry, note="")) for span, entry in matches)]

    is_same_style = replace(old.style, words=new.style.words) == new.style

    def may_be_affected(source: str) -> bool:
        return needs is None or not is_same_style or any(map(set(fold(source)).issuperset, needs))

    @cache
    def is_affected(source: str) -> bool:
        if not may_be_affected(source):
            return False
        if old.style.naming != new.style.naming and any(word.name for word in new.read(source).meaning.words):
            return True
        return seen(old, source) != seen(new, source)

    return may_be_affected, is_affected


def _writes(old: Ranked, new: Ranked) -> list[Write]:
    before, after = ({(str(f.path), e.source): e for f in files for e in f.entries} for files in (old, new))
    changed = [
        (
            *key,
            e.target,
            e.reading,
            e.note,
            e.plural,
            json.dumps(e.forbidden) if e.forbidden else "",
            e.italic,
            e.gloss,
        )
        for key, e in after.items()
        if before.get(key) is not e
    ]
    return [
        put_settings(glossaries=[file.path for file in new]),
        put_settings(corrected={str(file.path): sorted(file.corrected) for file in new}),
        ("DELETE FROM entries WHERE glossary = ? AND source = ?", list(before.keys() - after.keys())),
        (
            # An update keeps the entry's place in its glossary, which REPLACE would not.
            "INSERT INTO entries (glossary, source, target, reading, note, plural, forbidden, italic, gloss) "
            "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (glossary, source) "
            "DO UPDATE SET (target, reading, note, plural, forbidden, italic, gloss) = "
            "(?3, ?4, ?5, ?6, ?7, ?8, ?9)",
            changed,
        ),
    ]
