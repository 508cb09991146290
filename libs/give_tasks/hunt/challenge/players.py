"""A run's simulated players think in a process of their own, so that they hold up no game."""

import asyncio
import itertools
import pickle
import subprocess
import sys
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from give_runs.seat import RemotePlayer
from give_schemas.base import Command, Event
from give_schemas.bus import Attached
from give_tasks.hunt.challenge.player_process import Answer, Question, frame

MAX_UNPARSED = 2_000
"""So many different texts are counted."""


class Players:
    def __init__(self, process: asyncio.subprocess.Process, unparsed: Counter[str]) -> None:
        self._process, self._unparsed = process, unparsed
        self._turn, self._numbers = asyncio.Lock(), itertools.count()

    def join(self, snapshot: Attached) -> "_Player":
        start = bytes(snapshot.view), snapshot.seed, snapshot.at
        return _Player(self, Question(next(self._numbers), [], start))

    async def ask(self, question: Question) -> Answer:
        to, back = self._process.stdin, self._process.stdout
        assert to and back
        async with self._turn:
            to.write(frame(question))
            answer: Answer = pickle.loads(await back.readexactly(int.from_bytes(await back.readexactly(4))))
        for text in answer.unparsed:
            if text in self._unparsed or len(self._unparsed) < MAX_UNPARSED:
                self._unparsed[text] += 1
        return answer


class _Player(RemotePlayer):
    def __init__(self, players: Players, first: Question) -> None:
        self.wake_at: float | None = None
        self._players, self._next = players, first

    def observe(self, event: Event, now: float) -> None:
        self._next.events.append((event, now))

    async def settle(self) -> None:
        if self._next.events or self._next.start:
            await self._ask()

    async def wake(self, now: float) -> Sequence[Command]:
        self._next.wake = now
        return await self._ask()

    async def _ask(self) -> list[Command]:
        question, self._next = self._next, Question(self._next.game, [])
        answer = await self._players.ask(question)
        self.wake_at = answer.wake_at
        return answer.commands


@asynccontextmanager
async def open_players(player: str, unparsed: Counter[str]) -> AsyncIterator[Players]:
    """The instructions that they cannot parse are counted in `unparsed`."""
    program = "from give_tasks.hunt.challenge.player_process import main; main()"
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-c", program, player, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    try:
        yield Players(process, unparsed)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
