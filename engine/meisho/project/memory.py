"""The translation memory: every confirmed sentence, shared by all the projects of one client.

`exact`, `add` and `record` are quick. The others are jobs for a worker thread.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from gettext import gettext as _
from operator import itemgetter
from pathlib import Path
from threading import Lock
from time import sleep, time
from typing import NamedTuple, TypeVar

from meisho.core import database
from meisho.core.errors import MeishoError
from meisho.core.files import make_folder
from meisho.core.home import data_folder
from meisho.core.progress import Progress, unwatched
from meisho.core.spans import Span
from meisho.japanese.folding import exact_key
from meisho.project import memory_tables as tables
from meisho.project.memory_tables import FORMAT, Confirmation, Deletion, Owner, Pair

LEAST_SIMILARITY = 60
_WAIT_SECONDS = 5
_PAIRS_PER_COMMIT = 1000
_ASKED_AT_ONCE = 250
_MOST_GRAMS = 48
_PAIRS_PER_GRAM = 1500
_CANDIDATES = 300
Item = TypeVar("Item")


class Hit(NamedTuple):
    source: str
    target: str
    origin: str = ""
    """The project or the TMX file that it came from."""
    score: int = 100
    """Per cent. Only an exact match has 100."""
    differences: tuple[Span, ...] = ()
    """The parts of `source` that the text looked up doesn't have."""
    asked_differences: tuple[Span, ...] = ()
    """The parts of the text looked up that `source` doesn't have."""


class Imported(NamedTuple):
    added: int
    known: int
    machine: int
    """Refused, because they are marked as a machine's drafts."""

    @property
    def message(self) -> str:
        message = _("Pairs added: {added:,}. Already known: {known:,}. Machine drafts left out: {machine:,}.")
        return message.format(**self._asdict())


class Memory:
    def __init__(self, path: Path | None = None) -> None:
        """Opens the default client's memory, or the one at `path`, and makes it if there is none."""
        self.path = path or data_folder() / "memory.sqlite"
        self._lock = Lock()
        make_folder(self.path.parent)
        self._connection = database.open_file(self.path, FORMAT, _WAIT_SECONDS, may_create=True)
        with database.migrating(self._connection, self.path, FORMAT):
            pass

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def __len__(self) -> int:
        with self._own_connection() as connection:
            return int(connection.execute("SELECT count(*) FROM pairs").fetchone()[0])

    @property
    def is_empty(self) -> bool:
        with self._lock, database.explained(self.path):
            return not self._connection.execute("SELECT 1 FROM pairs LIMIT 1").fetchall()

    def sources(self) -> list[str]:
        """Job. The Japanese of every pair."""
        with self._own_connection() as connection:
            return [source for (source,) in connection.execute("SELECT source FROM pairs ORDER BY id")]

    def exact(self, source: str) -> str | None:
        """The English that was confirmed last or, failing that, imported last."""
        return self.exact_for([source]).get(source)

    def exact_for(self, sources: Sequence[str]) -> dict[str, str]:
        """Job. `exact` for those that have one. Asking for each alone is much slower."""
        found = {}
        for first in range(0, len(sources), _ASKED_AT_ONCE):
            keys = {source: exact_key(source) for source in sources[first : first + _ASKED_AT_ONCE]}
            marks = ",".join("?" * len(keys))
            query = f"SELECT key, target FROM pairs WHERE key IN ({marks}) ORDER BY confirmed, id"
            with self._lock, database.explained(self.path):
                latest = dict(self._connection.execute(query, list(keys.values())))
            found.update({source: latest[key] for source, key in keys.items() if key in latest})
        return found

    def add(self, source: str, target: str, origin: str = "") -> None:
        """A pair that a person has confirmed outside any project."""
        with self._writing() as connection:
            tables.add_unowned(connection, Confirmation(source, target, time()), origin)

    def delete(self, hit: Hit) -> None:
        """It comes back only if it is confirmed or imported again."""
        with self._writing() as connection:
            tables.delete(connection, Deletion(exact_key(hit.source), hit.target, time()))

    def correct(self, hit: Hit, source: str, target: str) -> None:
        """Put another pair in its place. The rows that confirmed it keep their English."""
        source, target = (database.storable(text).strip() for text in (source, target))
        if not source or not target:
            raise MeishoError(_("A pair needs both its Japanese and its English."))
        with self._writing() as connection:
            now = time()
            tables.delete(connection, Deletion(exact_key(hit.source), hit.target, now))
            tables.add_unowned(connection, Confirmation(source, target, now + 1e-3), hit.origin)

    def holding(self, pieces: Sequence[str]) -> list[tuple[str, str]]:
        """Job. Pairs whose Japanese has the bigrams of all the `pieces`, in the order of `exact`."""
        grams = [f'"{gram}"' for piece in pieces for gram in tables.bigrams(piece)][:_MOST_GRAMS]
        query = (
            "SELECT source, target FROM pairs WHERE id IN "
            "(SELECT rowid FROM grams WHERE grams MATCH ? ORDER BY rowid DESC LIMIT ?) "
            "ORDER BY confirmed DESC, id DESC"
        )
        with self._lock, database.explained(self.path):
            return self._connection.execute(query, (" ".join(grams), _CANDIDATES)).fetchall() if grams else []

    def contents(self) -> tuple[tuple[Pair, ...], tuple[Deletion, ...]]:
        """Job. All that `merge` needs."""
        with self._own_connection() as connection, connection:
            connection.execute("BEGIN")
            deletions = connection.execute("SELECT key, target, at FROM deletions").fetchall()
            return tables.all_pairs(connection), tuple(map(Deletion._make, deletions))

    def merge(
        self, pairs: Sequence[Pair], deletions: Sequence[Deletion], progress: Progress = unwatched
    ) -> None:
        """Job. Add another PC's `contents`. Doing so twice changes nothing more."""
        with self._writing() as connection:
            for deletion in deletions:
                tables.delete(connection, deletion)
        deleted = {deletion[:2] for deletion in deletions}
        for batch in _in_batches(pairs, progress):
            with self._writing() as connection:
                for pair in batch:
                    tables.merge(connection, pair, (exact_key(pair.source), pair.target) in deleted)

    def knows(self, owner: Owner) -> bool:
        """Whether this project, or a copy of it, has ever confirmed anything here."""
        with self._lock, database.explained(self.path):
            query = "SELECT 1 FROM projects WHERE token = ?"
            return bool(self._connection.execute(query, (owner.token,)).fetchall())

    def record(self, owner: Owner, changes: Mapping[int, Confirmation | None]) -> None:
        """Replace the confirmations of some of a project's rows. None withdraws a row's."""
        with self._writing() as connection:
            tables.record(connection, tables.project_id(connection, owner, None), changes, owner.path.stem)

    def reconcile(self, owner: Owner, wanted: Mapping[int, Confirmation], saved_from: Path | None) -> None:
        """Job. Replace all of a project's confirmations."""
        with self._writing() as connection:
            project = tables.project_id(connection, owner, saved_from)
            tables.reconcile(connection, project, wanted, owner.path.stem)

    def fuzzy(self, source: str, limit: int = 5) -> list[Hit]:
        """Job. The most similar pairs, best first. Only those that share its rarer bigrams are compared."""
        from rapidfuzz import fuzz

        key, grams = exact_key(source), tables.bigrams(source)
        votes: Counter[str] = Counter()
        common: list[list[str]] = []
        with self._own_connection() as connection:
            for gram in grams[:: len(grams) // _MOST_GRAMS + 1]:
                query = (
                    "SELECT group_concat(rowid) FROM "
                    "(SELECT rowid FROM grams WHERE grams MATCH ? ORDER BY rowid DESC LIMIT ?)"
                )
                if listed := connection.execute(query, (f'"{gram}"', _PAIRS_PER_GRAM)).fetchone()[0]:
                    ids = listed.split(",")
                    common.append(ids) if len(ids) == _PAIRS_PER_GRAM else votes.update(ids)
            # A bigram that very many pairs share says little, so it votes only if candidates are few.
            for ids in common if len(votes) < _CANDIDATES else ():
                votes.update(ids)
            best = ",".join(id for id, _votes in votes.most_common(_CANDIDATES))
            query = f"SELECT key, source, target, origin FROM pairs WHERE key = ? OR id IN ({best})"
            pairs = connection.execute(f"{query} ORDER BY confirmed DESC, id DESC", (key,)).fetchall()
        hits = [
            Hit(stored, target, origin, 100 if other == key else min(99, int(fuzz.ratio(key, other))))
            for other, stored, target, origin in pairs
        ]
        hits = sorted((hit for hit in hits if hit.score >= LEAST_SIMILARITY), key=lambda hit: -hit.score)
        return [with_differences(hit, source) for hit in hits[:limit]]

    def nearest(self, source: str) -> tuple[str, str] | None:
        """Job. The Japanese and English of the best fuzzy match."""
        return next(((hit.source, hit.target) for hit in self.fuzzy(source, 1)), None)

    def search(self, words: str, limit: int = 200) -> list[Hit]:
        """Job. The pairs that hold `words` in either language, newest first."""
        if not words.strip():
            return []
        words = database.storable(words.strip())
        patterns = ("%" + re.sub(r"[\\%_]", r"\\\g<0>", each) + "%" for each in (exact_key(words), words))
        with self._own_connection() as connection:
            query = (
                r"SELECT source, target, origin FROM pairs WHERE key LIKE ? ESCAPE '\' "
                r"OR target LIKE ? ESCAPE '\' ORDER BY id DESC LIMIT ?"
            )
            return [Hit(*found) for found in connection.execute(query, (*patterns, limit))]

    def import_pairs(
        self, pairs: Sequence[tuple[str, str]], origin: str, progress: Progress = unwatched
    ) -> int:
        """Job. How many were new. They never outrank what was confirmed here. Cancelling keeps those done."""
        keyed: list[tables.Keyed] = []
        for batch in _in_batches(pairs, lambda _done, total: progress(0, total)):
            keyed += ((exact_key(source), source, target) for source, target in batch)
        # In the order of the index, a commit rewrites a few of its pages, and not one for every pair.
        keyed.sort(key=itemgetter(0))
        added = 0
        for ordered in _in_batches(keyed, progress):
            with self._writing() as connection:
                added += tables.import_pairs(connection, ordered, origin)
        return added

    def import_tmx(self, path: Path, progress: Progress = unwatched) -> Imported:
        """Job."""
        from meisho.exchange.tmx import read_approved

        pairs, machine = read_approved(path, progress)
        added = self.import_pairs(pairs, path.name, progress)
        return Imported(added, len(pairs) - added, machine)

    def export_tmx(self, path: Path, progress: Progress = unwatched) -> int:
        """Job. How many pairs were written. The English that `exact` prefers comes last."""
        from meisho.exchange.bilingual import write_bilingual
        from meisho.exchange.rows import BilingualRow

        if path.suffix.lower() != ".tmx":
            message = _("{file}: the name of this export must end in {suffix}.")
            raise MeishoError(message.format(file=path, suffix=".tmx"))
        with self._own_connection() as connection:
            pairs = connection.execute("SELECT source, target FROM pairs ORDER BY confirmed, id").fetchall()
        progress(0, len(pairs))
        write_bilingual(path, [BilingualRow(source, "", target, edited=True) for source, target in pairs])
        return len(pairs)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._lock, database.explained(self.path), database.transaction(self._connection):
            yield self._connection

    @contextmanager
    def _own_connection(self) -> Iterator[sqlite3.Connection]:
        with database.explained(self.path), closing(database.connect(self.path, _WAIT_SECONDS)) as connection:
            yield connection


def _in_batches(pairs: Sequence[Item], progress: Progress) -> Iterator[Sequence[Item]]:
    for start in range(0, len(pairs), _PAIRS_PER_COMMIT):
        progress(start, len(pairs))
        yield pairs[start : start + _PAIRS_PER_COMMIT]
        sleep(0.001)  # Or a confirmation that waits for the lock might never get it.


def with_differences(hit: Hit, asked: str) -> Hit:
    from rapidfuzz.distance import Indel

    if hit.score == 100:
        return hit
    edits = [edit for edit in Indel.opcodes(hit.source, asked) if edit.tag != "equal"]
    return hit._replace(
        differences=tuple(Span(e.src_start, e.src_end) for e in edits if e.tag != "insert"),
        asked_differences=tuple(Span(e.dest_start, e.dest_end) for e in edits if e.tag != "delete"),
    )
