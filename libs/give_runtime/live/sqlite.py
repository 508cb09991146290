"""The embedded form's live store. One process has the data folder, so one owner has every shard."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from give_runtime.live.base import MARKER_SECONDS, Commit, FencedError, Lease, Marker, Partition, Saved
from give_schemas.bus import SHARDS, shard_of

T = TypeVar("T")

TABLES = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = FAST;
CREATE TABLE IF NOT EXISTS started (episode TEXT PRIMARY KEY, shard INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS states (episode TEXT PRIMARY KEY, data BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ended (episode TEXT PRIMARY KEY, data BLOB NOT NULL, at REAL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS pending (key TEXT PRIMARY KEY, data BLOB NOT NULL);
"""
AMONG = "IN (SELECT value FROM json_each(?))"


class SqliteStore(Partition):
    def __init__(self, path: Path | str) -> None:
        self._thread = ThreadPoolExecutor(1, "live-store")
        self._db = sqlite3.connect(path, check_same_thread=False)
        self._db.executescript(TABLES)
        with self._db:
            self._db.execute("DELETE FROM ended WHERE at < ?", (time.time() - MARKER_SECONDS,))
        self._owner = ""
        self._lease = Lease("", 0)
        self._announcements: dict[str, bytes] = {}

    async def _run(self, work: Callable[[], T]) -> T:
        def transaction() -> T:
            with self._db:
                return work()

        return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)

    async def _query(self, sql: str, *arguments: object) -> list[Any]:
        values = [msgspec.json.encode(a).decode() if isinstance(a, list | tuple) else a for a in arguments]
        return await self._run(lambda: self._db.execute(sql, values).fetchall())

    async def lease(self, owner: str, ran_at: float, *, afresh: bool = False) -> Mapping[int, Lease]:
        if self._owner not in ("", owner):
            return {}
        if afresh or not self._owner:
            self._owner, self._lease = owner, Lease(secrets.token_hex(8), ran_at)
        return dict.fromkeys(range(SHARDS), self._lease)

    async def release(self, owner: str) -> None:
        if self._owner == owner:
            self._owner = ""

    async def owners(self) -> Mapping[int, str]:
        return dict.fromkeys(range(SHARDS), self._owner) if self._owner else {}

    async def load(self, shard: int) -> list[Saved]:
        sql = "SELECT episode, a.data, b.data FROM started a JOIN states b USING (episode) WHERE shard = ?"
        return [Saved(*row) for row in await self._query(sql, shard)]

    async def commit(self, commit: Commit) -> None:
        if any(fence != self._lease.fence for fence in commit.fences.values()):
            raise FencedError

        def write() -> None:
            many = self._db.executemany
            started = [(id, shard_of(id), data) for id, data in commit.started.items()]
            many("INSERT OR REPLACE INTO started VALUES (?, ?, ?)", started)
            many("INSERT OR REPLACE INTO states VALUES (?, ?)", commit.states.items())
            many("INSERT OR REPLACE INTO pending VALUES (?, ?)", commit.events.items())
            for episode, marker in commit.ended.items():
                self._db.execute("DELETE FROM started WHERE episode = ?", (episode,))
                self._db.execute("DELETE FROM states WHERE episode = ?", (episode,))
                row = (episode, msgspec.json.encode(marker), time.time())
                self._db.execute("INSERT OR REPLACE INTO ended VALUES (?, ?, ?)", row)

        await self._run(write)

    async def markers(self, episodes: Sequence[str]) -> dict[str, Marker]:
        rows = await self._query(f"SELECT episode, data FROM ended WHERE episode {AMONG}", episodes)
        return {episode: msgspec.json.decode(data, type=Marker) for episode, data in rows}

    async def unknown(self, episodes: Sequence[str]) -> list[str]:
        sql = (
            "SELECT value FROM json_each(?) "
            "WHERE value NOT IN (SELECT episode FROM states) AND value NOT IN (SELECT episode FROM ended)"
        )
        return [episode for (episode,) in await self._query(sql, episodes)]

    async def pending(self, keys: Sequence[str]) -> list[bytes]:
        return [data for (data,) in await self._query(f"SELECT data FROM pending WHERE key {AMONG}", keys)]

    async def scan_pending(self) -> AsyncIterator[dict[str, bytes]]:
        last = ""
        while page := await self._query("SELECT * FROM pending WHERE key > ? ORDER BY key LIMIT 2000", last):
            yield dict(page)
            last = page[-1][0]

    async def forget(self, keys: Sequence[str]) -> None:
        await self._query(f"DELETE FROM pending WHERE key {AMONG}", keys)

    async def backlog(self) -> int:
        return int((await self._query("SELECT count(*) FROM pending"))[0][0])

    async def _set_gateway(self, gateway: str, announcement: bytes | None) -> None:
        if announcement:
            self._announcements[gateway] = announcement
        else:
            self._announcements.pop(gateway, None)

    async def _gateways(self) -> Mapping[str, bytes]:
        return dict(self._announcements)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._db.close)
        self._thread.shutdown()
