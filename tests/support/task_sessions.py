"""Plays a task as `give task run` does, from the test's own process."""

from contextlib import closing
from itertools import islice

from give_cli.task.seating import seat_systems
from give_cli.task.session import Session
from give_cli.task.spool import Spool
from give_plugins.registry import task_spec


async def play(settings, plugin, *names, seats=(), input=None, limit=None, **changes):
    plain = {"seed": 3, "resume": False, "patience": 60, "concurrency": None, "threads": False, "port": None}
    with closing(Spool()) as spool:
        spool.fill(islice(plugin.items(input, plain["seed"], limit), limit), "test")
        asked = {
            "seating": seat_systems(task_spec(plugin.task), names, seats),
            "input": input,
            "limit": limit,
        }
        session = Session(inputs=plugin, spool=spool, **asked, **plain | changes)
        await session.play(settings)
    return session.result
