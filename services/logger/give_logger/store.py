"""Writes events to the database. Writing one again changes nothing."""

import hashlib
import time
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_schemas.episode import Ended, Record
from give_store.database import Database
from give_store.tables import dead_letters, episodes, events, unfinished

Word = Annotated[str, Meta(pattern=r"^[\w-]{1,64}\Z")]
EventRow = tuple[Any, ...]
Number = Annotated[int, Meta(ge=0, lt=2**31)]


class Storable(msgspec.Struct, gc=False):
    """A `Record`, checked so that the database cannot refuse it and with it a whole batch."""

    episode: Word
    seq: Number
    type: Word
    at: float
    wall: float
    data: msgspec.Raw
    v: Number
    client_at: float | None = None
    cause: Number | None = None
    seat: Word | None = None

    def __post_init__(self) -> None:
        str(self.data, "utf-8")
        if self.type == "ended":
            msgspec.json.decode(self.data, type=Ended)


_FROM_ARRAYS = """
    INSERT INTO events SELECT * FROM unnest(
        $1::text[], $2::text::int[], $3::text[], $4::text::float8[], $5::text::float8[], $6::text[],
        $7::text::int[], $8::text::float8[], $9::text::int[], $10::text::text[]
    ) AS arrived (episode) WHERE episode NOT IN (SELECT episode FROM erased_episodes) ON CONFLICT DO NOTHING
"""
_TEXT_COLUMNS = (0, 2, 5)
_FROM_ROWS = """
    INSERT OR IGNORE INTO events SELECT * FROM (VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?))
    WHERE column1 NOT IN (SELECT episode FROM erased_episodes)
"""
_STORED = (
    select(func.count())
    .where(events.c.episode == episodes.c.id, events.c.seq.between(1, episodes.c.last_seq))
    .scalar_subquery()
)
_WHOLE = (
    select(episodes.c.id, episodes.c.task, episodes.c.purpose)
    .where(unfinished, episodes.c.last_seq.is_not(None), episodes.c.last_seq == _STORED)
    .limit(2_000)
)
_NOTE_BOUND = (
    episodes.update()
    .where(episodes.c.id == bindparam("episode"))
    .values(
        unsent=None,
        outcome=func.coalesce(episodes.c.outcome, bindparam("new_outcome")),
        ended_at=func.coalesce(episodes.c.ended_at, bindparam("wall")),
        last_seq=func.coalesce(episodes.c.last_seq, bindparam("seq")),
    )
)


async def store(db: Database, records: Sequence[Storable]) -> int:
    """Returns how many were new."""
    # In one order, so that two loggers with the same events cannot deadlock.
    records = sorted(records, key=attrgetter("episode", "seq"))
    async with db.write() as connection:
        count = await insert_events(db, connection, as_rows(records))
        if bounds := [record for record in records if record.seq == 1 or record.type == "ended"]:
            await _note_bounds(connection, bounds)
        return count


def as_rows(records: Iterable[Storable | Record]) -> list[EventRow]:
    return [
        (r.episode, r.seq, r.type, r.at, r.wall, str(r.data, "utf-8"), r.v, r.client_at, r.cause, r.seat)
        for r in records
    ]


async def insert_events(db: Database, connection: AsyncConnection, rows: list[EventRow]) -> int:
    if db.postgres:
        columns = enumerate(zip(*rows, strict=True))
        arrays = tuple(column if number in _TEXT_COLUMNS else _literal(column) for number, column in columns)
        return (await connection.exec_driver_sql(_FROM_ARRAYS, arrays)).rowcount
    return (await connection.exec_driver_sql(_FROM_ROWS, rows)).rowcount


def _literal(values: Sequence[float | Word | None]) -> str:
    """Write an array as PostgreSQL reads it. asyncpg would test each number and None for being a list."""
    return f"{{{msgspec.json.encode(values)[1:-1].decode()}}}"


async def _note_bounds(connection: AsyncConnection, records: Sequence[Storable]) -> None:
    changes = [
        {
            "episode": record.episode,
            "new_outcome": msgspec.json.decode(record.data, type=Ended).outcome if ended else None,
            "wall": record.wall if ended else None,
            "seq": record.seq if ended else None,
        }
        for record in records
        for ended in [record.type == "ended"]
    ]
    await connection.execute(_NOTE_BOUND, changes)


async def mark_complete(db: Database) -> list[tuple[str, str]]:
    """Mark the ended episodes of which every event is stored. They may have come in any order.

    Returns the id and the task of those among them that are not tutorials.
    """
    rows = await db.rows(_WHOLE)
    if whole := [row.id for row in rows]:
        async with db.write(lock="complete") as connection:
            await connection.execute(episodes.update().where(episodes.c.id.in_(whole)).values(complete=True))
    return [(row.id, row.task) for row in rows if row.purpose == "evaluation"]


async def keep_dead_letters(db: Database, letters: Sequence[tuple[bytes, str]]) -> None:
    rows = [
        {
            "digest": hashlib.sha256(body).hexdigest(),
            "created_at": time.time(),
            "reason": ascii(why)[1:-1],
            "body": body,
        }
        for body, why in letters
    ]
    async with db.write() as connection:
        await connection.execute(db.insert(dead_letters).on_conflict_do_nothing(), rows)
