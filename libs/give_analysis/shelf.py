"""Collections that move to a temporary file when they grow, so that a dataset need not fit in memory."""

import sqlite3
import weakref
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import eq
from typing import Any, Generic, TypeVar, overload

import msgspec

from give_schemas.errors import UserError

T = TypeVar("T")

IN_MEMORY = 10_000
"""A shelf with more items than this keeps none of them in memory."""

_encode = msgspec.json.Encoder().encode


class Shelf(Mapping[str, T]):
    """Items by key, in the order in which they were added. Nobody may change an item that is on a shelf."""

    def __init__(self, kind: type[T], in_memory: int | None = None) -> None:
        self._decode = msgspec.json.Decoder(kind).decode
        self._limit = IN_MEMORY if in_memory is None else in_memory
        self._rows: dict[str, int] = {}
        self._items: list[T] = []
        self._file: sqlite3.Connection | None = None
        self._size = 0

    def add(self, key: str, item: T) -> int:
        """Add an item under a new key, and return its row."""
        self._rows[key] = self._size
        self._items.append(item)
        self._size += 1
        if self._file or self._size > self._limit:
            self._spill()
        return self._size - 1

    def _spill(self) -> None:
        if not self._file:
            # SQLite deletes a nameless database when it is closed, or its process dies.
            self._file = sqlite3.connect("", check_same_thread=False)
            weakref.finalize(self, self._file.close)
            self._file.execute("CREATE TABLE items (row INTEGER PRIMARY KEY, key TEXT UNIQUE, item BLOB)")
        rows = zip(self._rows.values(), self._rows, map(_encode, self._items), strict=True)
        try:
            self._file.executemany("INSERT INTO items VALUES (?, ?, ?)", rows)
        except sqlite3.OperationalError as error:
            raise UserError(f"cannot write a temporary file: {error}. Set TMPDIR to a larger disk.") from None
        self._rows, self._items = {}, []

    def at(self, row: int) -> T:
        if not self._file:
            return self._items[row]
        return self._decode(self._file.execute("SELECT item FROM items WHERE row = ?", (row,)).fetchone()[0])

    def __getitem__(self, key: str) -> T:
        if not self._file:
            return self._items[self._rows[key]]
        if found := self._file.execute("SELECT item FROM items WHERE key = ?", (key,)).fetchone():
            return self._decode(found[0])
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        if not self._file:
            return key in self._rows
        return bool(self._file.execute("SELECT 1 FROM items WHERE key = ?", (key,)).fetchone())

    def __iter__(self) -> Iterator[str]:
        if not self._file:
            return iter(self._rows)
        return (key for (key,) in self._file.execute("SELECT key FROM items ORDER BY row"))

    def __len__(self) -> int:
        return self._size


class Selection(Sequence[T], Generic[T]):
    """Some of a shelf's items, which are read as they are needed. Filter it with `where`, not into a list."""

    def __init__(self, shelf: Shelf[T], rows: Iterable[int] = ()) -> None:
        self.shelf, self.rows = shelf, array("i", rows)

    def where(self, keep: Callable[[T], object]) -> "Selection[T]":
        return Selection(self.shelf, (row for row in self.rows if keep(self.shelf.at(row))))

    def sorted(self, key: Callable[[T], Any]) -> "Selection[T]":
        return Selection(self.shelf, sorted(self.rows, key=lambda row: key(self.shelf.at(row))))

    def grouped(self, key: Callable[[T], Any]) -> "dict[Any, Selection[T]]":
        groups: dict[Any, Selection[T]] = {}
        for row in self.rows:
            if (own := key(self.shelf.at(row))) not in groups:
                groups[own] = Selection(self.shelf)
            groups[own].rows.append(row)
        return groups

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and all(map(eq, self, other))

    __hash__ = None  # type: ignore[assignment]

    def __iter__(self) -> Iterator[T]:
        return map(self.shelf.at, self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> "Selection[T]": ...
    def __getitem__(self, index: int | slice) -> "T | Selection[T]":
        if isinstance(index, slice):
            return Selection(self.shelf, self.rows[index])
        return self.shelf.at(self.rows[index])
