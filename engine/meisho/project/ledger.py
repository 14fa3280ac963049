"""A project's rows in memory, and the one way in which they change.

Reading takes no lock, because `rows` is a tuple that is replaced whole. A change holds `lock` while it
writes. A long job works on a snapshot first, and under the lock redoes only the rows changed meanwhile.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from gettext import gettext as _
from itertools import chain, count
from operator import attrgetter
from typing import Any

from meisho.checks.checker import Checked, Checker, judge
from meisho.checks.finding import OF_DRAFTING
from meisho.checks.placement import Placement
from meisho.core.cache import fingerprint
from meisho.core.collector import collection_paused
from meisho.core.errors import MeishoError
from meisho.core.progress import Progress, UnpausedLock
from meisho.drafting.doubting import doubt_draft
from meisho.japanese.folding import exact_key
from meisho.lexicon.given_readings import readings_within
from meisho.profile import Profile
from meisho.project.confirmations import Confirmations, confirmation_of
from meisho.project.history import History, Step
from meisho.project.memory import Memory
from meisho.project.restyling import restyled
from meisho.project.rows import Change, Counts, FileCounts, Row, State
from meisho.project.store import Store, Write, put_rows, put_settings

_IN_ORDER = attrgetter("file", "position")
_check = lru_cache(maxsize=256)(Checker.check)


def terms_of(checker: Checker, row: Row) -> str:
    """A fingerprint of all that the glossary asks of the row's English."""
    terms = checker.read(row.source, row.switched).terms if checker.glossary.entries else ()
    return fingerprint(
        [(slot.span, slot.entry.target, slot.entry.plural, slot.entry.forbidden) for slot in terms]
    )


class Ledger:
    def __init__(self, store: Store, memory: Memory | None, profile: Profile) -> None:
        self.store, self.memory = store, memory
        self.lock = UnpausedLock()
        self.history = History()
        self.profile = profile
        """Replaced by a new object at each change, which outdates the drafts under way."""
        self.checker = Checker(profile.glossary, profile.style)
        self.rows: tuple[Row, ...] = ()
        self._ordered: list[Row] = []
        self._by_id: dict[int, Row] = {}
        self._numbers: dict[int, int] = {}
        self._repeats: dict[str, set[int]] = {}
        self._tally: Counter[str | tuple[int, bool]] = Counter()
        self.open: set[int] = set()
        self.flagged: set[int] = set()
        """The ids of such rows, since asking each row would be a pause in a long document."""
        self.unchecked: dict[int, None] = {}
        """The ids of the rows in the backlog. Hold `lock` to go through them."""
        with collection_paused():
            self._index(list(store.rows()), ())
        self.retired: Mapping[int, Row] = {row.id: row for row in store.rows("retired")}
        """Rows that a revision set aside, by id. They keep their confirmations, and may come back."""
        # An earlier version's layout may still name a row that is gone, so its id is never given again.
        self.ids = count(max([store.setting("last_id", int, 0), *self._by_id, *self.retired]) + 1)
        self.confirmations = Confirmations(store, memory, lambda: chain(self.rows, self.retired.values()))

    def get(self, id: int) -> Row | None:
        return self._by_id.get(id)

    def live_or_retired(self, id: int) -> Row | None:
        return self._by_id.get(id) or self.retired.get(id)

    def row(self, id: int) -> Row:
        if row := self._by_id.get(id):
            return row
        raise MeishoError(_("That segment is no longer in the project."))

    def number(self, id: int) -> int | None:
        return self._numbers.get(id)

    def repeats(self, row: Row) -> list[Row]:
        """The other rows with the same Japanese."""
        ids = sorted(self._repeats.get(exact_key(row.source), ()))
        return [other for other in map(self._by_id.get, ids) if other and other.id != row.id]

    @property
    def counts(self) -> Counts:
        tally = self._tally
        marks = len(self.flagged), tally["glossary_changed"], len(self.open)
        return Counts._make((len(self.rows), *(tally[state] for state in State), *marks))

    def file_counts(self, file: int) -> FileCounts:
        done = self._tally[file, False]
        return FileCounts(done + self._tally[file, True], done)

    @property
    def waiting(self) -> int:
        return self._tally["waiting"]

    @property
    def provisional(self) -> int:
        return self._tally["provisional"]

    def check(self, row: Row, english: str) -> Checked:
        return _check(self.checker, row.source, english, row.switched, row.max_length)

    def checked(self, row: Row, checker: Checker | None = None, caret: int | None = None) -> Row:
        """`row` with the findings and the formatting of its edit worked out again."""
        if row.edit is None:
            return row._replace(edit_findings=(), glossary_changed=False)
        checker = checker or self.checker
        found = _check(checker, row.source, row.edit, row.switched, row.max_length)
        if row.earlier_terms and row.earlier_terms != terms_of(checker, row):
            row = row._replace(glossary_changed=True)
        return restyled(row._replace(edit_findings=found.findings), lambda: found.terms + found.facts, caret)

    def _restyled(self, row: Row) -> Row:
        """However its English came to change, a row is never stored with the formatting of other words."""

        def placements() -> tuple[Placement, ...]:
            found = self.check(row, row.translation or "")
            return found.terms + found.facts

        return restyled(row, placements)

    def checked_with_draft(self, row: Row) -> Row:
        """`row` with all its findings worked out again, but for those that only drafting could know."""
        if row.drafted is not None:
            kept = tuple(each for each in row.draft_findings if each.kind in OF_DRAFTING)
            source = self.checker.read(row.source, row.switched, row.max_length)
            source = replace(source, readings=readings_within(row.source, dict(self.profile.readings)))
            checked = judge(source, row.drafted)
            row = row._replace(
                draft_findings=(*checked.findings, *kept, *doubt_draft(source, row.drafted, checked))
            )
        return self.checked(row)

    def commit(
        self,
        rows: Sequence[Row],
        removed: Sequence[int] = (),
        writes: Iterable[Write] = (),
        step: Step | None = None,
        retired: Mapping[int, Row] | None = None,
    ) -> Change:
        """Put in and take out rows, in one transaction with `writes`, and have the memory follow.

        With a `step`, it can be undone. `retired` replaces all the rows that are set aside.
        """
        with self.lock:
            rows = [row for row in map(self._restyled, rows) if row != self._by_id.get(row.id)]
            if step and (rows or removed):
                ids = (*removed, *(row.id for row in rows))
                step.before = {id: self._by_id[id] for id in ids if id in self._by_id}
                step.after = {row.id: row for row in rows}
                self.history.record(step)
            gone, back, set_aside = [(id,) for id in removed], [], []
            if retired is not None:
                back = [id for id in self.retired if id not in retired]
                set_aside = [row for row in retired.values() if row is not self.retired.get(row.id)]
            touched = chain(removed, back, (row.id for row in chain(rows, set_aside)))
            earlier = {id: confirmation_of(self.live_or_retired(id)) for id in touched}
            self.store.write(
                [
                    ("DELETE FROM segments WHERE id = ?", gone),
                    ("DELETE FROM drafts WHERE id = ?", gone),
                    ("DELETE FROM retired WHERE id = ?", [(id,) for id in back]),
                    put_rows(rows),
                    put_rows(set_aside, "retired"),
                    *writes,
                ]
            )
            reshaped = self._index(rows, removed)
            self.retired = self.retired if retired is None else retired
            now = ((id, confirmation_of(self.live_or_retired(id))) for id in earlier)
            if changes := {id: each for id, each in now if each != earlier[id]}:
                self.confirmations.follow(changes)
            problem = self.store.problem or self.confirmations.problem
            return Change(tuple(row.id for row in rows), reshaped, problem=problem)

    def commit_profile(self, rows: Sequence[Row], writes: Iterable[Write] = (), **changes: Any) -> Change:
        """Change fields of the profile, together with the rows that this affects."""
        with self.lock:
            self.profile = new = replace(self.profile, **changes)
            self.checker = Checker(new.glossary, new.style)
            saved = put_settings(
                style=new.style, paraphrases=new.paraphrases, synonyms=new.synonyms, readings=new.readings
            )
            return self.commit(rows, writes=[saved, *writes])

    @contextmanager
    def transformed(
        self, transform: Callable[[Row], Row], progress: Progress, ids: Collection[int] | None = None
    ) -> Iterator[list[Row]]:
        """The rows that `transform` changes. The lock is held inside the block, so commit them there."""

        def chosen() -> Sequence[Row]:
            return self.rows if ids is None else list(filter(None, map(self.get, ids)))

        rows, profile = chosen(), self.profile
        known: dict[int, tuple[Row, Row]] = {}
        for done, row in enumerate(rows):
            progress(done, len(rows))
            known[row.id] = row, transform(row)
        with self.lock:
            changed = []
            for row in chosen():
                old, new = known.get(row.id, (None, row))
                if old is not row or profile is not self.profile:
                    new = transform(row)
                if new is not row:
                    changed.append(new)
            yield changed

    def _index(self, rows: Sequence[Row], removed: Sequence[int]) -> bool:
        """Update `rows` and the look-up tables. Returns whether rows came, went or moved."""
        reshaped = bool(removed)
        for id in removed:
            old = self._by_id.pop(id)
            self._count(old, -1)
            self.open.discard(id)
            self.flagged.discard(id)
            self._repeats[exact_key(old.source)].discard(id)
        for row in rows:
            if known := self._by_id.get(row.id):
                self._count(known, -1)
            else:
                self._repeats.setdefault(exact_key(row.source), set()).add(row.id)
            reshaped = reshaped or not known or _IN_ORDER(known) != _IN_ORDER(row)
            self._count(row, 1)
            # Never out and in again, which a filter on another thread could see.
            for ids, is_one in ((self.open, row.is_open), (self.flagged, row.flagged)):
                (ids.add if is_one else ids.discard)(row.id)
            self._by_id[row.id] = row
        if reshaped:
            self._ordered = sorted(self._by_id.values(), key=_IN_ORDER)
            self._numbers = dict(zip(map(attrgetter("id"), self._ordered), count()))
        else:
            for row in rows:
                self._ordered[self._numbers[row.id]] = row
        self.rows = tuple(self._ordered)
        return reshaped

    def _count(self, row: Row, by: int) -> None:
        if by < 0:
            self.unchecked.pop(row.id, None)
        elif row.is_unchecked:
            self.unchecked[row.id] = None
        self._tally[row.state] += by
        self._tally["glossary_changed"] += by * row.glossary_changed
        self._tally[row.file, row.is_open] += by
        self._tally["waiting"] += by * row.needs_model
        self._tally["provisional"] += by * row.needs_better_draft
