"""Puts scripted episodes straight into a database."""

import msgspec

from give_schemas.base import tag_of
from give_schemas.episode import Ended, Started, SystemRef
from give_store import tables
from give_store.episodes import record_episodes


async def store_episode(db, episode, config, log, **fields):
    """`log` has each event after the first with its time."""
    started = Started(
        task="hunt",
        config=msgspec.Raw(msgspec.json.encode(config)),
        seed=0,
        platform_version="0",
        material=config.world.name,
        system=SystemRef("mine", "1.0", "w1"),
        **fields,
    )
    async with db.write() as connection:
        await record_episodes(connection, {episode: started})
    await store_events(db, episode, [(started, 0.0), *log])


async def store_events(db, episode, log, after=0):
    rows = [
        {"episode": episode, "seq": seq, "type": tag_of(event), "at": at, "wall": 1.8e9 + at, "v": 1}
        | {"data": msgspec.json.encode(event).decode()}
        for seq, (event, at) in enumerate(log, after + 1)
    ]
    last, row = log[-1][0], rows[-1]
    async with db.write() as connection:
        await connection.execute(tables.events.insert(), rows)
        if isinstance(last, Ended):
            end = {"outcome": last.outcome, "ended_at": row["wall"], "last_seq": row["seq"], "complete": True}
            await connection.execute(tables.episodes.update().filter_by(id=episode).values(end))
