"""Gives those who are waiting their episodes, many in one transaction. Matchmakers take turns at it."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from itertools import islice
from weakref import WeakKeyDictionary

from prometheus_client import Gauge
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_matchmaker import lobby, places
from give_matchmaker.applicants import Applicant, Queue, candidates, priority
from give_matchmaker.capacity import Capacity, Load
from give_matchmaker.catalogue import Procedure
from give_matchmaker.designs import Designs, Prepared
from give_matchmaker.load_monitor import LoadMonitor
from give_matchmaker.seating import Seating
from give_runtime.logs import tolerating
from give_runtime.loops import wait_for_event
from give_schemas.browser import Lobby
from give_schemas.study import Mode
from give_service.edge import Edge
from give_store.context import Context
from give_store.episodes import running, running_with_people
from give_store.tables import participations, studies
from give_studies.design import design_of

MAX_BACKLOG = 200_000
"""Admission stops while this many events are waiting for the logger."""
MAX_AT_ONCE = 200
POLL_SECONDS = (2.0, 13.0)
"""The page gives a request up after 15 s."""
PATIENT_POLL_SECONDS = 50.0
"""For a page that says that it will wait. Proxies commonly give up after a minute."""
POLLS_PER_SECOND = 10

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
        self._arrived = asyncio.Event()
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
        self._arrived.set()
        try:
            await wait_for_event(applicant.decided, seconds)
            return applicant not in self._waiting
        finally:
            self._waiting.discard(applicant)
            if watch:
                applicant.hung_up = watch.done()
                watch.cancel()

    async def is_full(self, procedure: Procedure, mode: Mode) -> bool:
        """Whether a newcomer has no hope of a place. The answer can be a second old."""
        file = procedure.study.file
        if mode != "live" or not (file.assignment.quota or design_of(file.task).has_items):
            return False
        full, read_at = self._full.get(procedure, (False, float("-inf")))
        if time.monotonic() - read_at > 1:
            if procedure in self._full:  # A crowd makes do with the last answer while one of them looks.
                self._full[procedure] = full, time.monotonic()
            prepared = await self._designs.of(procedure)
            async with self._context.db.read() as connection:
                ledger = await places.read_ledger(connection, file.id, mode, items=bool(prepared.pool))
            full = prepared.allocator.is_full(ledger, mode)
            self._full[procedure] = full, time.monotonic()
        return full

    async def admit(self) -> None:
        await wait_for_event(self._arrived, 0.25)
        WAITING.set(len(self._waiting))
        context = self._context
        room = min(MAX_AT_ONCE, self._load_monitor.room())
        if not (self._waiting and room) or self._edge.trouble() or await context.live.backlog() > MAX_BACKLOG:
            return
        designs = {}
        for procedure in {applicant.procedure for applicant in self._waiting}:
            with tolerating(f"prepare a study of the task {procedure.study.file.task}"):
                designs[procedure] = await self._designs.of(procedure)
        workers = await context.live.workers()
        async with context.db.write(lock="admission") as connection:
            queue = candidates((each for each in self._waiting if each.procedure in designs), room)
            capacity = Capacity(context.db, connection, workers, Load(await running(connection)))
            seating = Seating(connection, capacity, self._edge.new_episode)
            decided = await self._decide(connection, seating, queue, designs, room)
            await seating.store()
        for id, (started, gateways) in seating.episodes.items():
            self._edge.start(id, started, gateways)
        for applicant in decided:
            applicant.episode = seating.seated.get(applicant.participation)
            self._waiting.discard(applicant)
            applicant.decided.set()
        self._load_monitor.admitted(len(seating.episodes))
        if len(decided) >= MAX_AT_ONCE:
            self._arrived.set()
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
        """Seat whoever can be seated. Returns those of `queue` who need wait no longer."""
        room = min(room, self._context.settings.max_episodes - await running_with_people(connection))
        query = select(participations.c.id, participations.c.step).filter_by(episode=None, exit=None)
        query = query.where(participations.c.id.in_([each.participation for each in queue]))
        unplaced = {tuple(row) for row in await connection.execute(query.with_for_update())}
        waiting = [each for each in queue if (each.participation, each.step) in unplaced]
        lobbies = await _lobbies(connection, waiting, designs)
        everybody = [each for each in waiting if each.queue not in lobbies]
        everybody = sorted([*everybody, *(each for one in lobbies.values() for each in one)], key=priority)
        allocations = await places.read_allocations(connection, [each.participation for each in everybody])
        ours = studies.c.id.in_({procedure.study.file.id for procedure in designs})
        rows = await connection.execute(select(studies.c.id, studies.c.status).where(ours))
        statuses = {row.id: row.status for row in rows}

        def drawn(applicant: Applicant) -> object:
            allocation = allocations.get(applicant.participation)
            return allocation and (allocation.condition, allocation.order)

        def partners(applicant: Applicant) -> Iterator[Applicant]:
            """Those in the lobby who have been drawn for the same episodes, or likewise for none yet."""
            for other in lobbies.get(applicant.queue, ()):
                free = (
                    other.participation != applicant.participation
                    and other.participation not in seating.served
                )
                if free and drawn(other) == drawn(applicant):
                    yield other

        def group_of(applicant: Applicant) -> list[Applicant]:
            return [applicant, *islice(partners(applicant), len(designs[applicant.procedure].group) - 1)]

        for applicant in everybody:
            if len(seating.episodes) >= room:
                break
            if applicant.participation in seating.served:
                continue
            prepared, file = designs[applicant.procedure], applicant.procedure.study.file
            with tolerating(f"seat a participant in the task {file.task}"):
                if applicant.for_tutorial and prepared.tutorial:
                    seating.tutor(applicant, prepared.tutorial)
                elif allocation := allocations.get(applicant.participation):
                    await seating.seat(group_of(applicant), prepared, allocation)
                else:
                    await seating.assign(group_of(applicant), prepared, statuses.get(file.id, "closed"))

        still = {each for each in waiting if each.participation not in seating.served and not each.refused}
        for applicant in still:
            present, seats = len(group_of(applicant)), designs[applicant.procedure].group
            short = applicant.queue in lobbies and present < len(seats)
            applicant.lobby = Lobby(present, seats) if short else None
        return [each for each in queue if each not in still]


async def _lobbies(
    connection: AsyncConnection, waiting: Sequence[Applicant], designs: Mapping[Procedure, Prepared]
) -> dict[Queue, list[Applicant]]:
    """For each queue whose people need partners, list everybody who is in it at any matchmaker."""
    here = defaultdict[Queue, list[Applicant]](list)
    for applicant in waiting:
        prepared = designs[applicant.procedure]
        if len(prepared.group) > 1 and not (applicant.for_tutorial and prepared.tutorial):
            here[applicant.queue].append(applicant)
    return {queue: await lobby.meet(connection, applicants) for queue, applicants in here.items()}
