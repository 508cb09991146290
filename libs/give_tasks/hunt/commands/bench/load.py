"""The schedule: who arrives and acts when. It never waits for the platform, so slowness cannot hide."""

import asyncio
import gc
import math
import os
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from time import perf_counter

from give_cli.output import tell
from give_runtime.logs import describe
from give_tasks.hunt.commands.bench.client import TurnedAwayError
from give_tasks.hunt.commands.bench.game import BenchPlayer
from give_tasks.hunt.commands.bench.roaming import RoamingPlayer
from give_tasks.hunt.commands.bench.usage import Meter

ADMISSION_SECONDS = 15
"""After the last arrival, measuring waits this long for those who have no game yet."""
FAILED_ARRIVAL_SECONDS = 60
ANSWER_PATIENCE = 10
WARM_UP_SECONDS = 1
PROGRESS_SECONDS = 10


class Load:
    """`answer_every` asks for free movement, with a system that answers one in so many poses."""

    def __init__(
        self,
        url: str,
        study: str,
        games: int,
        seconds: float,
        arrival_seconds: float,
        answer_every: int | None = None,
    ) -> None:
        self.answer_every = answer_every
        self.seconds, self.arrival_seconds = seconds, arrival_seconds
        self.problems = Counter[str]()
        self.games = [
            RoamingPlayer(self.problems, seed, answer_every) if answer_every else BenchPlayer(self.problems)
            for seed in range(games)
        ]
        self.arrivals: list[float] = []
        """Seconds to the first instruction. A player who got none counts with the time waited, or more."""
        self.failed_arrivals = self.waiting = 0
        self.began = self.gave_up = math.inf
        """When the first measured action was due, and when the wait for the last answer ended."""
        self._url, self._study = url, study

    async def run(self, meter: Meter) -> None:
        tell(f"Players are arriving: {len(self.games)} in {self.arrival_seconds:g} s.")
        gc.disable()  # A pause in this process would be blamed on the platform.
        _wait_for_turns()
        start = perf_counter()
        try:
            async with asyncio.TaskGroup() as group:
                arriving = group.create_task(self._arrive_all(start))
                await self._play(start, meter)
                arriving.cancel()
            await _until(lambda: not any(game.expecting and game.connected for game in self.games))
            self.gave_up = perf_counter()
            for game in self.games:
                game.quit()
            await _until(lambda: not any(game.connected for game in self.games))
        finally:
            gc.enable()
            for game in self.games:
                if game.socket:
                    game.socket.close()

    async def _arrive_all(self, start: float) -> None:
        async with asyncio.TaskGroup() as group:
            arrivals = []
            for index, game in enumerate(self.games):
                due = start + index * self.arrival_seconds / len(self.games)
                await _sleep_until(due)
                arrivals.append(group.create_task(self._arrive(game, due)))
            await asyncio.wait(arrivals, timeout=ADMISSION_SECONDS)
            self.began = perf_counter() + WARM_UP_SECONDS
            tell(f"Measuring for {self.seconds:g} s.")

    async def _arrive(self, game: BenchPlayer, due: float) -> None:
        try:
            await game.arrive(self._url, self._study)
            self.arrivals.append(perf_counter() - due)
        except asyncio.CancelledError:
            self.waiting += 1
            self.arrivals.append(perf_counter() - due)
            raise
        except (OSError, TurnedAwayError) as error:
            self.problems[f"a player could not begin: {describe(error)}"] += 1
            self.failed_arrivals += 1
            self.arrivals.append(max(FAILED_ARRIVAL_SECONDS, perf_counter() - due))

    async def _play(self, start: float, meter: Meter) -> None:
        """The games take the slots in turn. Those who have arrived play while the others arrive."""
        size, rate, measured = len(self.games), self.games[0].rate, 0
        games = [self.games[index] for index in turn_order(size)]
        per_second = size * rate
        wanted = round(self.seconds * per_second)
        for slot in count():
            due = start + slot / per_second
            await _sleep_until(due)
            if measured == wanted:
                break
            if measuring := due >= self.began:
                if not measured:
                    self.began = due
                    meter.start()
                elif measured % (PROGRESS_SECONDS * per_second) == 0:
                    answered = sum(len(game.round_trips) for game in self.games)
                    actions = measured // (self.answer_every or 1)
                    tell(f"{measured // per_second} s: {answered:,} of {actions:,} actions answered.")
                measured += 1
            game = games[slot % size]
            if game.socket:  # Just before an action, a line has been quiet for longest.
                game.socket.ping_if_due()
            game.act(due if measuring else None)
        meter.stop()


def turn_order(size: int) -> list[int]:
    """Who acts when in each second. However many have got in so far, they are spread over all of it."""
    golden = (math.sqrt(5) - 1) / 2
    return sorted(range(size), key=lambda arrival: arrival * golden % 1)


def _wait_for_turns() -> None:
    """Stop this process from preempting others.

    Otherwise each frame wakes this process in the sender's place, which no remote browser does.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


async def _sleep_until(due: float) -> None:
    """The loop's timers count whole milliseconds, and a shorter sleep would spin."""
    while (left := due - perf_counter()) > 0:  # noqa: ASYNC110
        await asyncio.sleep(max(left, 0.001))


async def _until(condition: Callable[[], bool]) -> None:
    deadline = perf_counter() + ANSWER_PATIENCE
    while not condition() and perf_counter() < deadline:  # noqa: ASYNC110 - it spans every game
        await asyncio.sleep(0.05)
