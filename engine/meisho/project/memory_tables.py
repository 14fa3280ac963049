"""The tables of the memory's file, and who owns each pair in them.

A pair stays for as long as it is imported or has a confirmation. A confirmation belongs to one row of one
project, so withdrawing it never removes what another row, another project or a TMX file put there.

A pair that the translator deletes leaves a note of when, or the project that confirmed it would put it back.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from operator import add
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from meisho.core import database
from meisho.core.versions import Versions
from meisho.japanese.folding import exact_key, fold

_NOT_A_LETTER = re.compile(r"[\W_]+")
_LONG_AGO = 1.0
"""Before any confirmation whose time is known, but after an import, which has 0."""


def _give_confirmations_owners(connection: Connection) -> None:
    """Version 1 only counted a pair's uses. Each becomes a confirmation that waits for its row."""
    connection.execute("CREATE TABLE projects (id INTEGER PRIMARY KEY AUTOINCREMENT, token, path)")
    connection.execute("CREATE TABLE confirmations (pair, project, row, at, UNIQUE (project, row))")
    connection.execute("CREATE INDEX confirmations_of_pair ON confirmations (pair)")
    connection.execute("ALTER TABLE pairs RENAME COLUMN uses TO imported")
    query = "SELECT id, confirmed, imported, origin LIKE '%.tmx' FROM pairs WHERE confirmed > 0"
    for id, at, uses, is_imported in connection.execute(query).fetchall():
        unowned = [(id, at)] * (uses - is_imported)
        connection.executemany("INSERT INTO confirmations (pair, at) VALUES (?, ?)", unowned)
        update = "UPDATE pairs SET imported = ?, confirmed = ? WHERE id = ?"
        connection.execute(update, (is_imported, at if unowned else 0, id))


def _note_deletions(connection: Connection) -> None:
    connection.execute("CREATE TABLE deletions (key, target, at, UNIQUE (key, target))")


FORMAT = database.Format(
    0x4D53484D,
    """
    CREATE TABLE IF NOT EXISTS pairs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT, source TEXT, target TEXT, origin TEXT,
        confirmed REAL, imported INTEGER, UNIQUE (key, target));
    CREATE VIRTUAL TABLE IF NOT EXISTS grams USING fts5(
        text, content='', detail=none, columnsize=0, tokenize=ascii);
    CREATE TABLE IF NOT EXISTS projects (id INTEGER PRIMARY KEY AUTOINCREMENT, token, path);
    CREATE TABLE IF NOT EXISTS confirmations (pair, project, row, at, UNIQUE (project, row));
    CREATE INDEX IF NOT EXISTS confirmations_of_pair ON confirmations (pair);
    CREATE TABLE IF NOT EXISTS deletions (key, target, at, UNIQUE (key, target));
    """,
    Versions(_give_confirmations_owners, _note_deletions),
    # Several windows share it, and a look-up must not hold up a confirmation.
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;",
)


class Confirmation(NamedTuple):
    source: str
    target: str
    at: float
    """Seconds since 1970, or 0 if it was made before projects kept the time."""


class Owner(NamedTuple):
    """A project's file. Copies share the token, and each owns its own confirmations."""

    token: str
    path: Path


class Pair(NamedTuple):
    """As it moves to another PC."""

    source: str
    target: str
    origin: str = ""
    imported: bool = False
    confirmed: tuple[float, ...] = ()
    """When, for each of its confirmations."""


class Deletion(NamedTuple):
    key: str
    target: str
    at: float


Keyed = tuple[str, str, str]
"""A pair's key, its Japanese and its English."""


def bigrams(source: str) -> list[str]:
    letters = _NOT_A_LETTER.sub("", fold(source))
    return list(dict.fromkeys(map(add, letters, letters[1:])))


def import_pairs(connection: Connection, pairs: Sequence[Keyed], origin: str) -> int:
    """Returns how many were new."""
    (last,) = connection.execute("SELECT coalesce(max(id), 0) FROM pairs").fetchone()
    put = (
        "INSERT INTO pairs (key, source, target, origin, confirmed, imported) VALUES (?, ?, ?, ?, 0, 1) "
        "ON CONFLICT (key, target) DO UPDATE SET imported = 1, origin = excluded.origin WHERE NOT imported"
    )
    origin = database.storable(origin)
    connection.executemany(put, [(*pair, origin) for pair in pairs])
    new = connection.execute("SELECT id, key FROM pairs WHERE id > ?", (last,)).fetchall()
    _index(connection, new)
    return len(new)


def add_unowned(connection: Connection, confirmation: Confirmation, origin: str) -> None:
    pair = _pair(connection, confirmation.source, confirmation.target, origin)
    connection.execute("INSERT INTO confirmations (pair, at) VALUES (?, ?)", (pair, confirmation.at))
    _settle(connection, pair)


def delete(connection: Connection, deletion: Deletion) -> None:
    """Remove a pair, unless it was confirmed again afterwards."""
    key, target, at = deletion
    note = (
        "INSERT INTO deletions VALUES (?1, ?2, ?3) ON CONFLICT (key, target) DO UPDATE SET at = max(at, ?3)"
    )
    connection.execute(note, deletion)
    query = "SELECT id FROM pairs WHERE key = ? AND target = ?"
    for (pair,) in connection.execute(query, (key, target)).fetchall():
        connection.execute("DELETE FROM confirmations WHERE pair = ? AND at <= ?", (pair, at))
        connection.execute("UPDATE pairs SET imported = 0 WHERE id = ?", (pair,))
        _settle(connection, pair)


def all_pairs(connection: Connection) -> tuple[Pair, ...]:
    times: dict[int, list[float]] = {}
    for pair, at in connection.execute("SELECT pair, at FROM confirmations"):
        times.setdefault(pair, []).append(at)
    found = connection.execute("SELECT id, source, target, origin, imported FROM pairs ORDER BY id")
    return tuple(
        Pair(s, t, origin, bool(imported), tuple(times.get(id, ()))) for id, s, t, origin, imported in found
    )


def merge(connection: Connection, new: Pair, deleted_there: bool) -> None:
    """Its confirmations wait for their rows, whose projects may follow it to this PC."""
    deleted_at = _deleted_at(connection, new.source, new.target)
    pair = _pair(connection, new.source, new.target, new.origin)
    # A pair that is there though it was once deleted has been imported again since.
    if new.imported and (deleted_there or not deleted_at):
        connection.execute("UPDATE pairs SET imported = 1 WHERE id = ?", (pair,))
    known = {at for (at,) in connection.execute("SELECT at FROM confirmations WHERE pair = ?", (pair,))}
    missing = [(pair, at) for at in new.confirmed if at > deleted_at and at not in known]
    connection.executemany("INSERT INTO confirmations (pair, at) VALUES (?, ?)", missing)
    _settle(connection, pair)


def project_id(connection: Connection, owner: Owner, saved_from: Path | None) -> int:
    """A file that was moved, or `saved_from` another path, takes its confirmations along. A copy doesn't."""
    here, there = (database.storable(str(path and path.resolve())) for path in (owner.path, saved_from))
    known = dict(connection.execute("SELECT path, id FROM projects WHERE token = ?", (owner.token,)))
    if there != here and there in known and here in known:
        reconcile(connection, known.pop(here), {}, "")
        connection.execute("DELETE FROM projects WHERE token = ? AND path = ?", (owner.token, here))
    if here in known:
        return int(known[here])
    id = known.get(there) or next((id for path, id in known.items() if _is_gone(Path(path))), None)
    return (
        connection.execute("REPLACE INTO projects VALUES (?, ?, ?)", (id, owner.token, here)).lastrowid or 0
    )


def reconcile(connection: Connection, project: int, wanted: Mapping[int, Confirmation], origin: str) -> None:
    """Leave the project with just the `wanted` confirmations, which are given by row."""
    query = "SELECT row, target, at FROM confirmations JOIN pairs ON id = pair WHERE project = ?"
    held = {row: (target, at) for row, target, at in connection.execute(query, (project,))}
    changes: dict[int, Confirmation | None] = dict.fromkeys(held.keys() - wanted.keys())
    for row, each in wanted.items():
        if row not in held or held[row] != (each.target, each.at or held[row][1]):
            changes[row] = each
    record(connection, project, changes, origin)


def record(
    connection: Connection, project: int, changes: Mapping[int, Confirmation | None], origin: str
) -> None:
    """Put each row's confirmation in the place of its earlier one. None only withdraws."""
    touched = set()
    for row, new in changes.items():
        its_own = "FROM confirmations WHERE project = ? AND row = ?"
        touched |= {pair for (pair,) in connection.execute(f"SELECT pair {its_own}", (project, row))}
        connection.execute(f"DELETE {its_own}", (project, row))
        if new is None or (new.at or _LONG_AGO) <= _deleted_at(connection, new.source, new.target):
            continue
        pair = _pair(connection, new.source, new.target, origin)
        touched.add(pair)
        waiting = "SELECT rowid, at FROM confirmations WHERE pair = ? AND project IS NULL AND ? IN (0, at)"
        inherited = connection.execute(waiting, (pair, new.at)).fetchone()
        rowid, at = inherited or (None, new.at or _LONG_AGO)
        put = "REPLACE INTO confirmations (rowid, pair, project, row, at) VALUES (?, ?, ?, ?, ?)"
        connection.execute(put, (rowid, pair, project, row, at))
    for pair in touched:
        _settle(connection, pair)


def _deleted_at(connection: Connection, source: str, target: str) -> float:
    query = "SELECT coalesce(max(at), 0) FROM deletions WHERE key = ? AND target = ?"
    return float(connection.execute(query, (exact_key(source), target)).fetchone()[0])


def _is_gone(path: Path) -> bool:
    with suppress(OSError):
        return not path.exists()
    return False


def _pair(connection: Connection, source: str, target: str, origin: str) -> int:
    """A pair's id. It is added if it is new."""
    key = exact_key(source)
    if found := connection.execute(
        "SELECT id FROM pairs WHERE key = ? AND target = ?", (key, target)
    ).fetchone():
        return int(found[0])
    insert = "INSERT INTO pairs (key, source, target, origin, confirmed, imported) VALUES (?, ?, ?, ?, 0, 0)"
    id = connection.execute(insert, (key, source, target, database.storable(origin))).lastrowid or 0
    _index(connection, [(id, key)])
    return id


def _index(connection: Connection, keys: Iterable[tuple[int, str]]) -> None:
    grams = [(id, " ".join(bigrams(key))) for id, key in keys]
    connection.executemany("INSERT INTO grams (rowid, text) VALUES (?, ?)", grams)


def _settle(connection: Connection, pair: int) -> None:
    """Rank a pair by its latest confirmation, or remove it if nothing holds it."""
    (latest,) = connection.execute("SELECT max(at) FROM confirmations WHERE pair = ?", (pair,)).fetchone()
    query = "SELECT source, imported FROM pairs WHERE id = ?"
    source, is_imported = connection.execute(query, (pair,)).fetchone()
    if latest or is_imported:
        connection.execute("UPDATE pairs SET confirmed = ? WHERE id = ?", (latest or 0, pair))
    else:
        connection.execute("DELETE FROM pairs WHERE id = ?", (pair,))
        forget = "INSERT INTO grams (grams, rowid, text) VALUES ('delete', ?, ?)"
        connection.execute(forget, (pair, " ".join(bigrams(source))))
