"""A project's one file.

It has a rollback journal and no write-ahead log, so each commit is in the file itself and a copy of that
file alone is whole. The lock is held until it is closed, which is how a second Meisho is turned away.

The lock doesn't stop a person or a sync client from moving, deleting or replacing the file, and SQLite would
go on writing to the one that it opened. So each write first looks at what is at the path. All is read from a
copy in memory, which can be saved elsewhere whatever has become of the file.
"""

import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from gettext import gettext as _
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple, get_type_hints

from meisho.core import database
from meisho.core.errors import MeishoError
from meisho.core.files import make_folder
from meisho.project.encoding import decode, encode
from meisho.project.rows import Row, State
from meisho.project.schema import FORMAT

_JSON_COLUMNS = (
    "switched",
    "dismissed",
    "draft_findings",
    "edit_findings",
    "notes",
    "formatted",
    "cues",
    "styling",
)
_JSON_PLACES = tuple(map(Row._fields.index, _JSON_COLUMNS))
_PUT_STAMP = "REPLACE INTO settings VALUES ('stamp', ?)"

Write = tuple[str, Sequence[Any]]
"""A statement, and the values for each run of it."""


class _Look(NamedTuple):
    """What the system says of a file. If it changes between two writes, someone else has been at it."""

    identity: tuple[int, int]
    size: int
    modified: int


class Store:
    def __init__(self, path: Path, is_new: bool = False) -> None:
        if is_new:
            make_folder(path.parent)
            database.check_writable(path)
            with database.explained(path):
                path.touch(exist_ok=False)
        elif not path.is_file():
            raise MeishoError(_("{file}: there is no such project.").format(file=path))
        self.path = path
        self.problem = ""
        self._file = database.open_file(path, FORMAT, 0, is_new)
        self._copy = self._file  # Until it is loaded.
        self._look = _look_at(path)
        self._stamp: int | None = None
        """A random number that each write leaves in the file, by which an exact copy is known."""
        self._is_closed = False
        self._waiting: list[Write] = []
        self._reading = Lock()
        if is_new:
            self._copy_into_memory()

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Read the project inside this block. An older file is migrated only if all of that succeeds."""
        if self.read("PRAGMA quick_check(1)") != [("ok",)]:
            raise database.damaged(self.path)
        try:
            with database.migrating(self._file, self.path, FORMAT):
                yield
        except (ValueError, TypeError, KeyError) as error:
            raise database.damaged(self.path) from error
        self._copy_into_memory()

    def _copy_into_memory(self) -> None:
        with database.explained(self.path):
            self._copy = database.connect(Path(":memory:"), 0)
            self._file.backup(self._copy)
            self._stamp, self._look = _stamp_in(self._file), _look_at(self.path)

    def read(self, query: str, *values: object) -> list[Any]:
        with self._reading, database.explained(self.path):
            return self._copy.execute(query, values).fetchall()

    def setting(self, name: str, kind: Any, default: Any) -> Any:
        found = self.read("SELECT value FROM settings WHERE name = ?", name)
        return decode(found[0][0], kind) if found else default

    def rows(self, table: str = "segments") -> Iterator[Row]:
        kinds = get_type_hints(Row)
        for row in map(Row._make, self.read(f"SELECT {', '.join(Row._fields)} FROM {table}")):
            texts = ((name, getattr(row, name)) for name in _JSON_COLUMNS)
            values: dict[str, Any] = {
                name: decode(text, kinds[name]) if text else Row._field_defaults[name] for name, text in texts
            }
            yield row._replace(
                continues=bool(row.continues),
                edit_state=State(row.edit_state),
                glossary_changed=bool(row.glossary_changed),
                revised=bool(row.revised),
                is_label=bool(row.is_label),
                provisional=bool(row.provisional),
                **values,
            )

    def write(self, writes: Iterable[Write]) -> None:
        """All or nothing. What can't be written waits for the next try, and `problem` says why."""
        writes = [write for write in writes if write[1]]
        self._waiting += writes
        try:
            with database.explained(self.path):
                if writes or self._is_closed:
                    with self._reading:
                        _apply(self._copy, writes)
                if self._look is None or _look_at(self.path) != self._look:
                    self._open_again()
                if self._waiting:
                    self._write_waiting()
        except MeishoError as error:
            self.problem = str(error)
        else:
            self.problem = ""

    def _write_waiting(self) -> None:
        stamp = _new_stamp()
        _apply(self._file, [*self._waiting, (_PUT_STAMP, [(stamp,)])])
        look = _look_at(self.path)
        if look is None or self._look is None or look.identity != self._look.identity:
            # It was replaced just now. A copy made before the commit still needs these writes.
            self._open_again()
            self._write_waiting()
        else:
            self._stamp, self._look, self._waiting = stamp, look, []

    def _open_again(self) -> None:
        """Go on in the file now at the path if it holds just what was last written. Leave any other alone."""
        self._file.close()
        self._look = None
        if _look_at(self.path) is None:
            message = _("{file}: this file has been moved or deleted, or its drive is unplugged.")
            raise MeishoError(message.format(file=self.path))
        with ExitStack() as on_failure:
            file = on_failure.enter_context(closing(database.open_file(self.path, FORMAT, 0)))
            if _stamp_in(file) != self._stamp:
                message = _("{file}: another program has put a different version in the place of this file.")
                raise MeishoError(message.format(file=self.path))
            on_failure.pop_all()
        self._file, self._look = file, _look_at(self.path)

    @property
    def has_its_file(self) -> bool:
        """Whether the file at `path` is still the one that is being written."""
        return self._look is not None and self._look == _look_at(self.path)

    def move_to(self, path: Path) -> None:
        """Continue in a copy, with any unwritten changes. A file at `path` is replaced only at the end."""
        temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
        with database.explained(path):
            database.check_writable(path)
            if path.exists():
                Store(path).close()  # Only a project may be replaced, and not one in use.
            try:
                with closing(database.connect(temporary, 0)) as copy:
                    self._copy.backup(copy)
                    _apply(copy, [(_PUT_STAMP, [(_new_stamp(),)])])
                temporary.replace(path)
            finally:
                temporary.unlink(missing_ok=True)
            file = database.open_file(path, FORMAT, 0)
            self._file.close()
            self._file, self._stamp, self._look = file, _stamp_in(file), _look_at(path)
        self.path, self._waiting, self.problem = path, [], ""

    def close(self) -> None:
        with self._reading:
            self._is_closed = True
            self._file.close()
            self._copy.close()


def _look_at(path: Path) -> _Look | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return _Look((found.st_dev, found.st_ino), found.st_size, found.st_mtime_ns)


def _new_stamp() -> int:
    return uuid.uuid4().int >> 65  # SQLite's integers have 63 bits and a sign.


def _stamp_in(file: sqlite3.Connection) -> int | None:
    """None in a file of an older version, which is never a copy of one that is open."""
    if file.execute("PRAGMA user_version").fetchone() != (FORMAT.versions.current,):
        return None
    return int(
        file.execute("SELECT coalesce(max(value), 0) FROM settings WHERE name = 'stamp'").fetchone()[0]
    )


def _apply(connection: sqlite3.Connection, writes: Iterable[Write]) -> None:
    with database.transaction(connection):
        for statement, values in writes:
            connection.executemany(statement, values)


def put(table: str, records: Sequence[Mapping[str, object]]) -> Write:
    """Add or replace records, whose keys are the names of columns."""
    names = records[0] if records else ()
    return f"REPLACE INTO {table} ({', '.join(names)}) VALUES (:{', :'.join(names)})", records


def put_settings(**values: object) -> Write:
    return put("settings", [{"name": name, "value": encode(value)} for name, value in values.items()])


def put_rows(rows: Iterable[Row], table: str = "segments") -> Write:
    """By position, which SQLite binds twice as fast as by name."""
    records = [list[object](row) for row in rows]
    for record in records:
        for number in _JSON_PLACES:
            record[number] = encode(record[number]) if record[number] else ""
    marks = ", ".join("?" * len(Row._fields))
    return f"REPLACE INTO {table} ({', '.join(Row._fields)}) VALUES ({marks})", records
