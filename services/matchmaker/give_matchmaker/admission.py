"""Gives those who are waiting their episodes, many in one transaction. Matchmakers take turns at it."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from weakref import WeakKeyDictionary

from prometheus_client import Gauge
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_matchmaker import places
from give_matchmaker.catalogue import Procedure
from give_matchmaker.designs import Designs, Prepared
from give_matchmaker.load_monitor import LoadMonitor
from give_matchmaker.seating import Applicant, Load, Seating
from give_runtime.logs import tolerating
from give_runtime.loops import wait_for_event
from give_schemas.study import Mode
from give_service.edge import Edge
from give_store.context import Context
from give_store.episodes import running, running_with_people
from give_store.tables import participations, studies
from give_studies.conditions import shared_tutorial

__all__ = ["Admission", "Applicant", "HangUp"]

MAX_BACKLOG = 200_000
"""Admission stops while this many events are waiting for the logger."""
MAX_AT_ONCE = 200
MAX_CONSIDERED = 10_000
SPARE_CANDIDATES = 50
"""Considered beyond those that there is room for, in case some at the head of a queue cannot be seated."""
POLL_SECONDS = (2.0, 13.0)
"""The page gives a request up after 15 s."""
PATIENT_POLL_SECONDS = 50.0
"""For a page that says that it will wait. Proxies commonly give up after a minute."""
POLLS_PER_SECOND = 25

HangUp = Callable[[], Awaitable[None]]
"""Returns when a patient page has closed its connection."""

WAITING = Gauge("give_participants_waiting", "Participants who are waiting for an episode here.")


class Admission:
    def __init__(self, context: Context, edge: Edge, load_monitor: LoadMonitor) -> None:
        self._load_monitor = load_monitor
        self._context = context
        self._edge = edge
        self._designs = Designs(context.db)
        self._waiting: set[Applicant] = set()
        self._news = asyncio.Event()
        self._full = WeakKeyDictionary[Procedure, tuple[bool, float]]()

    async def ask(self, applicant: Applicant, seconds_left: float, hang_up: HangUp | None = None) -> bool:
        """Wait until the participation has an episode or is refused. False means: ask again.

        Only those who are asking right now are admitted, so that closed tabs are soon passed over. A crowd
        asks less often, and not in step, or its asking would slow the running episodes.
        """
        shortest, longest = POLL_SECONDS
        watch = None
        if hang_up:
            longest, watch = PATIENT_POLL_SECONDS, asyncio.ensure_future(hang_up())
            watch.add_done_callback(lambda _: applicant.decided.set())
        spaced = min(longest, len(self._waiting) / POLLS_PER_SECOND) * random.uniform(0.75, 1)
        seconds = max(shortest, min(spaced, seconds_left))
        self._waiting.add(applicant)
        self._news.set()
        try:
            await wait_for_event(applicant.decided, seconds)
            return applicant not in self._waiting
        finally:
            self._waiting.discard(applicant)
            if watch:
                watch.cancel()

    async def is_full(self, procedure: Procedure, mode: Mode) -> bool:
        """Whether a newcomer has no hope of a place. The answer can be a second old."""
        file = procedure.study.file
        if mode != "live" or not (file.assignment.quota or file.rating):
            return False
        full, read_at = self._full.get(procedure, (False, float("-inf")))
        if time.monotonic() - read_at > 1:
            if procedure in self._full:  # A crowd makes do with the last answer while one of them looks.
                self._full[procedure] = full, time.monotonic()
            design = (await self._designs.of(procedure)).design
            async with self._context.db.read() as connection:
                full = design.is_full(await places.read_ledger(connection, file, mode), mode)
            self._full[procedure] = full, time.monotonic()
        return full

    async def admit(self) -> None:
        await wait_for_event(self._news, 0.25)
        WAITING.set(len(self._waiting))
        context = self._context
        room = min(MAX_AT_ONCE, self._load_monitor.room())
        if not (self._waiting and room) or self._edge.trouble() or await context.live.backlog() > MAX_BACKLOG:
            return
        designs = {}
        for procedure in {applicant.procedure for applicant in self._waiting}:
            with tolerating("prepare a study's design"):
                designs[procedure] = await self._designs.of(procedure)
        workers = await context.live.workers()
        async with context.db.write(lock="admission") as connection:
            queue = candidates((each for each in self._waiting if each.procedure in designs), room)
            seating = Seating(context.db, connection, workers, Load(await running(connection)))
            decided = await self._decide(connection, seating, queue, designs, room)
            await seating.store()
        for id, (started, gateway) in seating.episodes.items():
            self._edge.start(id, started, gateway)
        given = {started.participation: id for id, (started, _) in seating.episodes.items()}
        for applicant in decided:
            applicant.episode = given.pop(applicant.participation, None)
            self._waiting.discard(applicant)
            applicant.decided.set()
        self._load_monitor.admitted(len(seating.episodes))
        if len(decided) >= MAX_AT_ONCE:
            self._news.set()
        else:  # A pass costs a dozen queries, however few it admits.
            await asyncio.sleep(min(0.25, self._load_monitor.episodes / 5_000))

    async def _decide(
        self,
        connection: AsyncConnection,
        seating: Seating,
        queue: Sequence[Applicant],
        designs: Mapping[Procedure, Prepared],
        room: int,
    ) -> list[Applicant]:
        """Returns those who need wait no longer."""
        room = min(room, self._context.settings.max_episodes - await running_with_people(connection))
        people = [applicant.participation for applicant in queue]
        query = select(participations.c.id, participations.c.step).filter_by(episode=None, exit=None)
        query = query.where(participations.c.id.in_(people)).with_for_update()
        unplaced = {tuple(row) for row in await connection.execute(query)}
        allocations = await places.read_allocations(connection, people)
        ours = studies.c.id.in_({procedure.study.file.id for procedure in designs})
        rows = await connection.execute(select(studies.c.id, studies.c.status).where(ours))
        statuses = {row.id: row.status for row in rows}

        async def decide(applicant: Applicant) -> bool:
            procedure = applicant.procedure
            if (applicant.participation, applicant.step) not in unplaced:
                return True
            if len(seating.episodes) >= room:
                return False
            if procedure.steps[applicant.step].kind == "tutorial" and shared_tutorial(procedure.study.file):
                seating.tutor(applicant)
                return True
            if allocation := allocations.get(applicant.participation):
                return await seating.seat(applicant, designs[procedure], allocation)
            status = statuses.get(procedure.study.file.id, "closed")
            return await seating.assign(applicant, designs[procedure], status)

        decided = []
        for applicant in queue:
            if await decide(applicant):
                decided.append(applicant)
                unplaced.discard((applicant.participation, applicant.step))
        return decided


def candidates(waiting: Iterable[Applicant], room: int) -> list[Applicant]:
    """Those worth looking up, in turn. Newcomers at one step all fare alike, so its first few are enough."""
    ahead = Counter[tuple[Procedure, Mode, int]]()
    found = []
    for applicant in sorted(waiting, key=_priority):
        line = applicant.procedure, applicant.mode, applicant.step
        if ahead[line] < room + SPARE_CANDIDATES:
            found.append(applicant)
            ahead[line] += applicant.procedure.steps[applicant.step].index == 0
    return found[:MAX_CONSIDERED]


def _priority(applicant: Applicant) -> tuple[bool, float]:
    """Those between two episodes go first, or newcomers could keep their next system full."""
    return applicant.procedure.steps[applicant.step].index == 0, applicant.since
