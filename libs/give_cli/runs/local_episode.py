"""Plays one episode on a simulated clock in this process, with the world service's code and no bus."""

import asyncio
import logging
import time
from collections.abc import Callable

from give import System
from give.worker import Arrival, Episode, Output, read_event
from give_runs.seat import Participant
from give_runtime.bus.mail import encode
from give_schemas.bus import Attach, Attached, Do, Projected, ToEdge, holder_of
from give_schemas.episode import Record, Started
from give_schemas.worker import Act, Begin, Done
from give_world import seating
from give_world.episode import Episode as WorldEpisode

PARTICIPANT, SYSTEM = "participant", "system"


class NeedsServicesError(Exception):
    """The episode met a fault or a delay, which the services know how to judge."""


class LocalEpisode:
    """Its log is that of the same episode on the services, apart from ids and wall times."""

    participant: Participant

    def __init__(self, id: str, started: Started) -> None:
        self._wall = time.time()
        """Stands still, so that none of the world service's time-outs can fall due."""
        self._world = WorldEpisode(id, encode(started), None, self._wall)
        self._outputs: list[Output] = []
        self._answered = asyncio.Future[None]()

    async def play(self, system: type[System], join: Callable[[Attached], Participant]) -> list[Record]:
        world, snapshots = self._world, dict[str, Attached]()

        def keep(role: str, message: ToEdge) -> None:
            assert isinstance(message, Attached)
            snapshots[role] = message

        for role, occupant in world.occupants.items():
            seating.attach(world, Attach(world.id, role, 1, role, holder_of(occupant)), self._wall, keep)
        world.pending, first = {}, snapshots[SYSTEM]
        self.participant = join(snapshots[PARTICIPANT])
        begin = Begin(world.id, first.task, first.seq, first.at, first.seed, first.clock, first.view)
        program = Episode(system, begin, self._emit)
        running = asyncio.create_task(program.run())
        try:
            await self._tell_participant([], first.seq)
            await self._tell_system(program, [])
            while world.pending or not world.outcome:
                if not world.pending:
                    world.advance_simulated(self._wall)
                if not (role := next(iter(world.pending), "")):
                    raise NeedsServicesError
                if events := world.pending.pop(role)[1]:
                    if role == SYSTEM:
                        await self._tell_system(program, events)
                    else:
                        await self._tell_participant(events, events[-1].seq)
        finally:
            program.end(world.outcome or "platform_failed")
            await running
        return world.records

    def _emit(self, output: Output) -> None:
        self._outputs.append(output)
        if type(output) is not Act and not self._answered.done():
            self._answered.set_result(None)

    def _do(self, role: str, command: str, key: int | None = None, cause: int | None = None) -> None:
        world = self._world
        if not world.outcome:
            seat = world.seats[role]
            seating.do(world, seat, Do(world.id, role, 1, role, 0, 0, command, key, None, cause), self._wall)
            while seat.refusals and role == SYSTEM:
                logging.getLogger("give").warning(
                    "The platform refused a command: %s", seat.refusals.pop().reason
                )

    def _ready(self, role: str, seq: int, wake_at: float | None) -> None:
        seat = self._world.seats[role]
        seat.ready, seat.wake_at = seq, wake_at

    async def _tell_participant(self, events: list[Projected], seq: int) -> None:
        participant, decode = self.participant, self._world.engine.rules.decode
        for each in events:
            if each.type == "woken":
                for command in await participant.wake(each.at):
                    self._do(PARTICIPANT, encode(command).decode())
            elif event := decode(each.type, each.event):
                participant.observe(event, each.at)
        self._ready(PARTICIPANT, seq, participant.wake_at)

    async def _tell_system(self, program: Episode, events: list[Projected]) -> None:
        asked, system = time.monotonic(), type(program.instance)
        for each in events:
            program.deliver(Arrival(each.seq, each.at, read_event(system, each.event), asked))
        if not program.outcome:
            await self._answered
        self._answered = self._answered.get_loop().create_future()
        if time.monotonic() - asked > self._world.started.limits.away_seconds:
            raise NeedsServicesError
        outputs, self._outputs = self._outputs, []
        for output in outputs:
            if type(output) is Act:
                self._do(SYSTEM, str(output.command, "utf-8"), output.n, output.cause)
                program.acknowledged = output.n
            elif type(output) is Done:
                self._ready(SYSTEM, output.seq, output.wake_at)
            else:
                raise NeedsServicesError
