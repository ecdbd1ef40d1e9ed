"""What grows with a file is kept on disk, in SQLite's nameless temporary databases."""

import pickle
import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Generic, TypeVar

from canonical.parsing import limits

T = TypeVar("T")


def batched(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while some := list(islice(rest, limits.BATCH_ROWS)):
        yield some


class _Temporary:
    schema: str

    @cached_property
    def _database(self) -> sqlite3.Connection:
        database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, database.close)
        database.executescript(f"PRAGMA journal_mode = OFF; {self.schema}")
        return database


class Spool(_Temporary, Generic[T]):
    """A list that is read back in the order of its keys, and then in the order of adding."""

    schema = "CREATE TABLE items (key, item); CREATE INDEX by_key ON items (key)"

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._waiting: list[tuple[str | float, bytes]] = []
        self._count = 0
        for item in items:
            self.add(item)

    def add(self, item: T, *, key: str | float = 0) -> None:
        self._waiting.append((key, pickle.dumps(item, pickle.HIGHEST_PROTOCOL)))
        self._count += 1
        if len(self._waiting) >= limits.BATCH_ROWS:
            self._flush()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        if self._count:
            self._flush()
            for (item,) in self._database.execute("SELECT item FROM items ORDER BY key, rowid"):
                yield pickle.loads(item)

    def _flush(self) -> None:
        self._database.executemany("INSERT INTO items VALUES (?, ?)", self._waiting)
        self._waiting.clear()


class Tally(_Temporary):
    """A `Counter` of byte strings."""

    schema = "CREATE TABLE counts (key PRIMARY KEY, n) WITHOUT ROWID"

    def add(self, key: bytes) -> int:
        """Count the key, and return how often it had been counted before."""
        if self._database.execute("INSERT OR IGNORE INTO counts VALUES (?, 1)", [key]).rowcount:
            return 0
        self._database.execute("UPDATE counts SET n = n + 1 WHERE key = ?", [key])
        return self._database.execute("SELECT n - 1 FROM counts WHERE key = ?", [key]).fetchone()[0]

    def __iter__(self) -> Iterator[tuple[bytes, int]]:
        """Each key with its count, in the order of the keys."""
        return self._database.execute("SELECT key, n FROM counts ORDER BY key")
