"""Runs: sets of episodes that a program plays, in place of people."""

import time

import msgspec
from sqlalchemy import ColumnElement, exists
from sqlalchemy.ext.asyncio import AsyncConnection

from give_store.database import Database
from give_store.episodes import new_id
from give_store.tables import episodes, runs

ALIVE_SECONDS = 60.0
"""A run that has been silent for this long is taken to have been killed."""


async def create_run(db: Database, task: str, player: str, seed: int, settings: object) -> str:
    async with db.write() as connection:
        return await record_run(connection, task, player, seed, settings)


async def record_run(connection: AsyncConnection, task: str, player: str, seed: int, settings: object) -> str:
    id, now = new_id("r"), time.time()
    row = {"id": id, "task": task, "created_at": now, "alive_at": now, "player": player, "seed": seed}
    await connection.execute(runs.insert(), row | {"settings": _text(settings), "notes": "{}"})
    return id


async def keep_alive(db: Database, run: str) -> None:
    async with db.write() as connection:
        await connection.execute(runs.update().filter_by(id=run).values(alive_at=time.time()))


async def close_run(db: Database, run: str, notes: object, *, finished: bool) -> None:
    values = {"alive_at": None, "finished_at": time.time() if finished else None, "notes": _text(notes)}
    async with db.write() as connection:
        await connection.execute(runs.update().filter_by(id=run).values(values))


def unattended() -> ColumnElement[bool]:
    """The condition that an episode belongs to no run that is alive."""
    return ~exists().where(runs.c.id == episodes.c.run, runs.c.alive_at > time.time() - ALIVE_SECONDS)


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
