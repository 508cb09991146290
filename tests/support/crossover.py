"""A made-up hunt study in which each person plays two systems. None of it comes from people."""

import random

import msgspec

from give_store import tables
from tests.support.studies import build_study


async def build_crossover(db, id="crossover", *, people=24, seed=0, events=True):
    """Join the games of a between-people study in twos, in alternating order, with a factor `briefing`.

    Every sixth person has left after their first game.
    """
    systems, rng = {"good": 0.8, "poor": 0.4}, random.Random(seed)
    await build_study(db, id, games=2 * people, systems=systems, seed=seed, events=events, scripts=2)
    episodes = tables.episodes
    rows = await db.rows(episodes.select().filter_by(study=id).order_by("outcome", "last_seq"))
    good, poor = ([row for row in rows if row.system == name] for name in systems)
    rng.shuffle(good)
    rng.shuffle(poor)
    async with db.write() as connection:
        for number, pair in enumerate(zip(good, poor, strict=True)):
            levels = msgspec.json.encode({"briefing": ("short", "long")[number // 2 % 2]}).decode()
            first, second = pair[:: (-1) ** number]
            for position, row in enumerate((first, second)):
                values = {"participation": first.participation, "position": position, "factors": levels}
                if position and number % 6 == 5:
                    values = {"study": None}
                await connection.execute(episodes.update().filter_by(id=row.id).values(values))
