"""Plays an automatic task as `give task run` does, from the test's own process."""

from contextlib import closing
from itertools import islice

from give_cli.runs.workers import name_systems
from give_cli.task.session import Session
from give_cli.task.spool import Spool


async def play(settings, plugin, *names, input=None, limit=None, **changes):
    plain = {"seed": 3, "resume": False, "patience": 60, "concurrency": None, "threads": False, "port": None}
    with closing(Spool()) as spool:
        spool.fill(islice(plugin.items(input, plain["seed"], limit), limit), "test")
        asked = {"systems": name_systems(names), "input": input, "limit": limit}
        session = Session(plugin=plugin, spool=spool, **asked, **plain | changes)
        await session.play(settings)
    return session.result
