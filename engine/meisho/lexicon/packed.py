"""A large read-only table that opens at once: sorted lines, compressed a few dozen at a time, in SQLite."""

import sqlite3
import threading
import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path

VERSION = 1
_BYTES_A_BLOCK = 6000


class PackedTable:
    """Rows of text under a key. No cell holds a tab or a line break. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True, check_same_thread=False)
        self._lock = threading.Lock()
        self._firsts = [key for (key,) in self._database.execute("SELECT key FROM firsts ORDER BY key")]
        """The first key of each block, by the block's number."""
        self._unpack = lru_cache(maxsize=4096)(self._read_block)

    def rows(self, key: str) -> list[list[str]]:
        # A lone surrogate can't go to SQLite, and is in no key.
        wanted = key.replace("\t", " ").encode(errors="replace")
        number = bisect_right(self._firsts, wanted) - 1
        block = self._unpack(number) if number >= 0 else b""
        rows, opening = [], b"\n%s\t" % wanted
        start = block.find(opening)
        while start >= 0 and block.startswith(opening, start):
            end = block.index(b"\n", start + 1)
            rows.append(block[start + len(opening) : end].decode().split("\t"))
            start = end
        return rows

    def _read_block(self, number: int) -> bytes:
        with self._lock:
            (packed,) = self._database.execute("SELECT lines FROM blocks WHERE id = ?", (number,)).fetchone()
        return zlib.decompress(packed)


def write_packed(path: Path, rows: Iterable[Sequence[str]]) -> None:
    """Each row starts with its key. The rows of one key keep their order."""
    by_key: dict[bytes, list[bytes]] = defaultdict(list)
    for row in rows:
        by_key[row[0].encode()].append("\t".join(row).encode() + b"\n")
    blocks: list[tuple[bytes, bytearray]] = []
    for key in sorted(by_key):
        if not blocks or len(blocks[-1][1]) > _BYTES_A_BLOCK:
            blocks.append((key, bytearray(b"\n")))
        blocks[-1][1].extend(b"".join(by_key[key]))
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(
            f"""PRAGMA page_size = 512; PRAGMA user_version = {VERSION};
            CREATE TABLE firsts (key BLOB PRIMARY KEY, block INTEGER) WITHOUT ROWID;
            CREATE TABLE blocks (id INTEGER PRIMARY KEY, lines BLOB);"""
        )
        for number, (key, lines) in enumerate(blocks):
            database.execute("INSERT INTO firsts VALUES (?, ?)", (key, number))
            database.execute("INSERT INTO blocks VALUES (?, ?)", (number, zlib.compress(lines, 9)))
