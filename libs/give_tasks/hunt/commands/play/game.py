"""One of the author's games. It belongs to no study, and has no participation in the database."""

import asyncio
import secrets
from contextlib import suppress

import msgspec
from msgspec import Struct

from give import Action, World
from give_matchmaker.seating import PLATFORM_VERSION
from give_schemas import hunt
from give_schemas.base import Refusal
from give_schemas.bus import Attached, Presence, Projected
from give_schemas.episode import Limits, Started, SystemRef
from give_schemas.errors import UserError
from give_service.edge import Edge
from give_store.context import Context
from give_store.episodes import new_id, read_log, record_episodes
from give_tasks.hunt.commands.play.transcript import Entry, Transcript

SECONDS = 3_600
AUTHOR = "author"
"""Who holds the participant's seat."""


class Panels(Struct):
    """What the page shows of a game. `web/src/tasks/hunt/play/api.ts` mirrors it."""

    episode: str
    seconds: float
    version: str
    world: hunt.World | None
    """Left out if the page has it already."""
    situation: hunt.Situation
    code_progress: int
    instruction: hunt.Instructed | None
    """The latest, for its pointers."""
    plan: list[Action]
    no_plan: str
    """Why there is none, if the planner gave up."""
    entries: list[Entry]
    """Those that the page does not have yet."""
    outcome: str | None
    detail: str


class PlaySession:
    def __init__(self, context: Context, edge: Edge, config: hunt.HuntConfig, worker: Presence) -> None:
        self.id = new_id("e")
        self._context, self._edge, self._config, self._worker = context, edge, config, worker
        self._transcript = Transcript(config)
        self._reading = asyncio.Lock()
        self._planned: tuple[World | None, list[Action], str] = None, [], ""

    async def start(self) -> None:
        worker = self._worker
        started = Started(
            task="hunt",
            config=msgspec.Raw(msgspec.json.encode(self._config)),
            seed=secrets.randbits(48),
            platform_version=PLATFORM_VERSION,
            limits=Limits(SECONDS, SECONDS),
            material=self._config.world.name,
            system=SystemRef(worker.system, worker.version, worker.worker),
            participation=AUTHOR,
            run="play",
        )
        async with self._context.db.write() as connection:
            await record_episodes(connection, {self.id: started})
        self._edge.start(self.id, started, worker.gateway)

    async def cancel(self) -> None:
        """Take the player's seat and give up, or else the worker's leaving would count as its failure."""
        seat = _Seat()
        self._edge.attach(self.id, "participant", AUTHOR, seat).abort("cancelled", "Restarted.")
        with suppress(TimeoutError):
            await asyncio.wait_for(seat.left.wait(), 1)

    async def panels(self, episode: str, entries: int) -> Panels:
        """Build the debugging panels for a page that has this many entries of that episode."""
        transcript, known = self._transcript, episode == self.id
        async with self._reading:
            for record in await read_log(self._context.db, self.id, after=transcript.seq):
                if record.seq == transcript.seq + 1:
                    await transcript.read(record)
            now, ended = transcript.world, transcript.ended
            if self._planned[0] is not now:
                try:
                    self._planned = now, await asyncio.to_thread(now.plan), ""
                except UserError as error:
                    self._planned = now, [], str(error)
            return Panels(
                episode=self.id,
                seconds=SECONDS,
                version=self._worker.version,
                world=None if known else self._config.world,
                situation=now.situation,
                code_progress=now.code_progress,
                instruction=transcript.instruction,
                plan=[] if ended else self._planned[1],
                no_plan=self._planned[2],
                entries=transcript.entries[entries if known else 0 :],
                outcome=ended.outcome if ended else None,
                detail=ended.detail if ended else "",
            )


class _Seat:
    def __init__(self) -> None:
        self.left = asyncio.Event()

    def attached(self, snapshot: Attached) -> None:
        pass

    def updated(self, events: list[Projected], acked: int | None, refusals: list[Refusal]) -> None:
        pass

    def closed(self, code: str) -> None:
        self.left.set()
