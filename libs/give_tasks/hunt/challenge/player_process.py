"""The process in which simulated players think. It answers the console's questions until its input closes."""

import asyncio
import os
import pickle
import signal
import sys
from dataclasses import dataclass
from pkgutil import resolve_name

import msgspec

from give_schemas.base import Command, Event
from give_schemas.hunt import PlayerView


@dataclass
class Question:
    game: int
    events: list[tuple[Event, float]]
    start: tuple[bytes, int, float] | None = None
    """In a game's first question: the view, the seed and the time."""
    wake: float | None = None


@dataclass
class Answer:
    commands: list[Command]
    wake_at: float | None
    unparsed: list[str]


def frame(message: Question | Answer) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(4) + data


async def _serve(name: str) -> None:
    from give.players import Driver
    from give_tasks.hunt.spec import SPEC

    player, source, out = resolve_name(SPEC.players[name]), sys.stdin.buffer, sys.stdout.buffer
    drivers: dict[int, Driver] = {}
    while size := int.from_bytes(source.read(4)):
        question: Question = pickle.loads(source.read(size))
        if question.start:
            view, seed, now = question.start
            drivers[question.game] = Driver(
                player, msgspec.json.decode(view, type=PlayerView), seed=seed, now=now
            )
        driver = drivers[question.game]
        reported = len(driver.unparsed)
        for event, now in question.events:
            driver.observe(event, now)
        commands = [] if question.wake is None else await driver.wake(question.wake)
        out.write(frame(Answer(commands, driver.wake_at, driver.unparsed[reported:])))
        out.flush()


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)
    # Ctrl-C reaches the console too, which ends the run's games first.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    asyncio.run(_serve(sys.argv[1]))
