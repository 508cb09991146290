"""A run's items, in a temporary file: the input is read and checked once, before any system starts."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import msgspec

from give_core.inputs import Item
from give_schemas.errors import UserError
from give_store.database import naming_storage_failures

MAX_ITEMS = 1_000_000
PAGE = 500

_TABLES = """
CREATE TABLE items (n INTEGER PRIMARY KEY, material TEXT NOT NULL UNIQUE, config BLOB NOT NULL);
CREATE TABLE played (system TEXT, material TEXT, PRIMARY KEY (system, material)) WITHOUT ROWID;
"""
_LEFT = """
SELECT * FROM items WHERE n > ?
AND NOT EXISTS (SELECT * FROM played WHERE system = ? AND played.material = items.material) ORDER BY n LIMIT ?
"""


class Spool:
    def __init__(self) -> None:
        self.count = 0
        self._digest = hashlib.sha256()
        self._db = sqlite3.connect("")
        self._db.executescript(_TABLES)

    def fill(self, items: Iterable[Item], source: str) -> None:
        encode = msgspec.json.Encoder(order="deterministic").encode
        for material, config in items:
            self.count += 1
            if self.count > MAX_ITEMS:
                raise UserError(f"{source}: a run may have {MAX_ITEMS:,} items at most. Use --limit.")
            if not material.isprintable():
                raise UserError(f"{source}: the id of item {self.count:,}, {material!r}, is not printable")
            data = encode(config)
            try:
                self._db.execute("INSERT INTO items VALUES (?, ?, ?)", (self.count, material, data))
            except sqlite3.IntegrityError:
                raise UserError(f"{source}: item {self.count:,} has the id {material!r} again") from None
            self._digest.update(encode(material) + data)
        if not self.count:
            raise UserError(f"{source} has no items")

    def digest(self, *others: object) -> str:
        """Of the items, and of whatever else makes two runs the same."""
        digest = self._digest.copy()
        digest.update(msgspec.json.encode(others, order="deterministic"))
        return digest.hexdigest()[:32]

    def mark_played(self, system: str, materials: Iterable[str]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO played VALUES (?, ?)", ((system, m) for m in materials))

    def pages(self, left_for: str = "") -> Iterator[dict[str, bytes]]:
        """Each item's config by its material, in order, without those that a system has played."""
        last = 0
        while rows := self._db.execute(_LEFT, (last, left_for, PAGE)).fetchall():
            last = rows[-1][0]
            yield {material: config for _, material, config in rows}

    def close(self) -> None:
        self._db.close()


@contextmanager
def open_spool() -> Iterator[Spool]:
    with (
        naming_storage_failures("the run's temporary file (TMPDIR chooses its folder)"),
        closing(Spool()) as spool,
    ):
        yield spool
