"""Plays a stream of episodes, a bounded number at a time, and sees each one into the log."""

import asyncio
import hashlib
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import islice

from msgspec import Raw
from sqlalchemy import func, select

from give_plugins.registry import rules_of
from give_runs.hosts import Host
from give_runs.seat import Participant, Seat
from give_runs.watch import Watch, confirm_starts
from give_runtime.loops import Background, repeat
from give_schemas.base import ClockKind, Outcome
from give_schemas.bus import Attached, Presence
from give_schemas.episode import Limits, Started, SystemRef
from give_schemas.errors import UserError
from give_schemas.worker import SILENCE_SECONDS
from give_service.edge import Edge
from give_store import erasure
from give_store.context import Context
from give_store.episodes import new_id, record_episodes
from give_store.runs import keep_alive
from give_store.tables import episodes, unfinished

LOOK_SECONDS = 0.25
FIRST_WINDOW, WIDEST_WINDOW = 4, 128
"""Episodes at once for one system. The window widens only while the system keeps up."""
REAL_WINDOW = 20
BRISK_SECONDS = 1.5
"""In an automatic task, a system keeps up while a whole episode takes less than this."""
MAX_BACKLOG = 20_000
"""No episode starts while this many events wait for the logger: far fewer than would keep people out."""
PATIENCE_SECONDS = 60.0
"""For services that have stopped answering."""
STOP_SECONDS = 15.0
MISSED_SECONDS = SILENCE_SECONDS + 3
"""A worker that freezes is missing from the live store within this time."""


def derive_seed(*parts: object) -> int:
    """A seed that depends on these alone, and so not on what else is in the run."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:6])


@dataclass(frozen=True)
class Job:
    """One episode that is yet to be played."""

    material: str
    config: bytes
    seed: int
    join: Callable[[Attached], Participant] | None = None
    """Makes the participant. An automatic task has none."""


@dataclass(frozen=True)
class RunSettings:
    """What a run's episodes share."""

    run: str
    task: str
    player: str
    clock: ClockKind = "simulated"
    limits: Limits = field(default_factory=Limits)
    concurrency: int | None = None
    retry: bool = False
    """Play again, alone, each episode that failed while a worker which it shared was frozen or gone."""


@dataclass(eq=False)
class _Attempt:
    job: Job
    last: bool
    """A failure stands: no other episode of the run shares the worker, or the run retries nothing."""
    began: float = field(default_factory=time.monotonic)
    missed: bool = False
    """Its worker has been silent or gone."""
    settled_at: float = 0.0
    """Once it has failed: by when its worker would be missed, had that frozen."""


@dataclass(eq=False)
class _Lane:
    host: Host
    jobs: Iterator[Job]
    window: int
    worker: Presence | None = None
    exhausted: bool = False
    seats: dict[Seat | Watch, _Attempt] = field(default_factory=dict)
    failed: dict[Seat | Watch, _Attempt] = field(default_factory=dict)
    """These have ended, and it is not yet known whether through another episode's fault."""
    updates: int = 0
    """Those of the episodes that have ended since the last look."""
    suspects: deque[Job] = field(default_factory=deque)
    """They shared a worker that died or froze. Each is played again alone, so that only the culprit fails."""

    @property
    def waiting(self) -> bool:
        return bool(self.suspects) or not self.exhausted


class Runner:
    def __init__(
        self, context: Context, edge: Edge, terms: RunSettings, ended: Callable[[Seat | Watch], None]
    ) -> None:
        """The caller runs `edge`, and creates and closes the run's row."""
        self._context, self._edge, self._terms, self._ended = context, edge, terms, ended
        self._version = version("give-platform")
        self._automatic = "participant" not in rules_of(terms.task).seats
        self._background = Background()
        self._lanes: list[_Lane] = []
        self._stopping = False
        self._may_start = False
        self._answered_at = time.monotonic()

    async def play(self, work: Iterable[tuple[Host, Iterable[Job]]]) -> None:
        """Return once every episode is in the log. If cut short, end those in progress first."""
        terms = self._terms
        first = FIRST_WINDOW if terms.clock == "simulated" else REAL_WINDOW
        window = terms.concurrency or (1 if self._automatic else first)
        self._lanes = [_Lane(host, iter(jobs), window) for host, jobs in work]
        self._background.spawn(repeat("mark a run alive", 5, lambda: keep_alive(self._context.db, terms.run)))
        # Never cancelled between recording an episode and starting it.
        playing = asyncio.create_task(self._play())
        try:
            await asyncio.shield(playing)
        except BaseException:
            self._stopping = True
            with suppress(Exception):
                async with asyncio.timeout(STOP_SECONDS):
                    await asyncio.gather(playing, return_exceptions=True)
                    await self._play()
            raise
        finally:
            playing.cancel()
            await self._background.close()

    async def _play(self) -> None:
        looked_at = 0.0
        while any(lane.seats or lane.failed or (lane.waiting and not self._stopping) for lane in self._lanes):
            if time.monotonic() - looked_at >= LOOK_SECONDS:
                await self._look()
                looked_at = time.monotonic()
            for lane in self._lanes:
                if self._automatic:
                    await self._collect(lane)
                await self._settle(lane)
                await self._fill(lane)
            await asyncio.sleep(0.03)
        await self._wait_for_log()

    async def _look(self) -> None:
        seats = [seat for lane in self._lanes for seat in lane.seats]
        if not self._edge.trouble() and (not seats or any(seat.healthy for seat in seats)):
            self._answered_at = time.monotonic()
        elif time.monotonic() - self._answered_at > PATIENCE_SECONDS:
            raise UserError("the world service has stopped answering. The finished episodes are kept.")
        await confirm_starts(self._context.live, [seat for seat in seats if isinstance(seat, Watch)])
        present = {each.worker for each in await self._context.live.workers()}
        for lane in self._lanes:
            for seat, attempt in (lane.seats | lane.failed).items():
                if (system := seat.started.system) and (
                    system.worker not in present or system.worker in lane.host.lost
                ):
                    attempt.missed = True
            self._tend(lane)
            if (lane.waiting or lane.failed) and not self._stopping:
                worker = await lane.host.worker()
                lane.worker = worker if worker and worker.worker in present else None
        self._may_start = not self._edge.trouble() and await self._context.live.backlog() < MAX_BACKLOG

    def _tend(self, lane: _Lane) -> None:
        updates, lane.updates = lane.updates, 0
        for seat, attempt in lane.seats.items():
            updates, seat.updates = updates + seat.updates, 0
            if self._stopping:
                seat.abort("platform_failed", "The run was stopped.")
            elif seat.started.system and (why := lane.host.lost.get(seat.started.system.worker)):
                seat.abort("system_failed" if attempt.last else "platform_failed", why)
            if seat.unheard_of:
                self._edge.start(seat.episode, seat.started)
        adapts = self._terms.concurrency is None and self._terms.clock == "simulated"
        if adapts and lane.seats and updates >= 4 * lane.window:
            lane.window = min(2 * lane.window, WIDEST_WINDOW)

    async def _collect(self, lane: _Lane) -> None:
        """Find the automatic episodes that have ended. The window follows how long they took."""
        watched = {seat.episode: seat for seat in lane.seats if isinstance(seat, Watch)}
        brisk = min(BRISK_SECONDS, self._terms.limits.away_seconds / 10)
        markers = await self._context.live.markers(list(watched)) if watched else {}
        for id, marker in markers.items():
            watch = watched[id]
            self._answered_at = time.monotonic()
            self._finish(lane, watch, marker.outcome)
            if self._terms.concurrency is None:
                wider = lane.window + (1 if watch.seconds < brisk else -1)
                lane.window = min(max(wider, 1), WIDEST_WINDOW)

    def _finish(self, lane: _Lane, seat: Seat | Watch, outcome: Outcome | None) -> None:
        attempt, now = lane.seats.pop(seat), time.monotonic()
        if not self._terms.retry or outcome not in ("system_failed", "platform_failed"):
            self._ended(seat)
            return
        # With little patience, an episode times out before anybody can tell that its worker has frozen.
        patience = self._terms.limits.away_seconds
        timed_out = outcome == "system_failed" and now - attempt.began >= patience
        attempt.settled_at = now + (MISSED_SECONDS - patience if timed_out else 0)
        lane.failed[seat] = attempt

    async def _settle(self, lane: _Lane) -> None:
        """Let each failure stand, or delete its episode and queue it to be played again."""
        again = []
        for seat, attempt in list(lane.failed.items()):
            unsure = time.monotonic() < attempt.settled_at
            if unsure and not (attempt.missed or self._stopping):
                continue
            del lane.failed[seat]
            if attempt.last or not (attempt.missed or unsure):
                self._ended(seat)
            else:
                again.append(seat.episode)
                lane.suspects.append(attempt.job)
        if again:
            await erasure.discard(self._context.db, again)

    async def _fill(self, lane: _Lane) -> None:
        worker = lane.worker
        if self._stopping or not (lane.waiting and worker and self._may_start):
            return
        # A worker with capacity may serve people too, and they keep half of it.
        share = worker.capacity if self._automatic else max(1, worker.capacity // 2)
        window = min(lane.window, share) if worker.capacity else lane.window
        attempts = [*lane.seats.values(), *lane.failed.values()]
        if lane.suspects or (self._terms.retry and any(attempt.last for attempt in attempts)):
            window = 1
        if (room := window - len(attempts)) <= 0 or worker.worker in lane.host.lost:
            return
        if lane.suspects:
            jobs = {new_id("e"): lane.suspects.popleft()}
        else:
            jobs = {new_id("e"): job for job in islice(lane.jobs, room)}
            lane.exhausted = len(jobs) < room
        new = {id: self._started(job, worker) for id, job in jobs.items()}
        async with self._context.db.write() as connection:
            await record_episodes(connection, new)
        for id, started in new.items():
            self._edge.start(id, started, worker.gateway)
            attempt = _Attempt(jobs[id], last=window == 1 or not self._terms.retry)
            if join := jobs[id].join:
                seat = Seat(self._edge, id, started, join)
                lane.seats[seat] = attempt
                self._background.spawn(self._sit(lane, seat))
            else:
                lane.seats[Watch(self._edge, id, started)] = attempt

    async def _sit(self, lane: _Lane, seat: Seat) -> None:
        await seat.play()
        lane.updates += seat.updates
        self._finish(lane, seat, seat.outcome)

    def _started(self, job: Job, worker: Presence) -> Started:
        terms = self._terms
        return Started(
            task=terms.task,
            config=Raw(job.config),
            seed=job.seed,
            platform_version=self._version,
            limits=terms.limits,
            clock=terms.clock,
            material=job.material,
            system=SystemRef(worker.system, worker.version, worker.worker),
            player=terms.player,
            run=terms.run,
        )

    async def _wait_for_log(self) -> None:
        query = select(func.count()).select_from(episodes).where(unfinished).filter_by(run=self._terms.run)
        before, since = 0, time.monotonic()
        while left := (await self._context.db.rows(query))[0][0]:
            if left != before:
                before, since = left, time.monotonic()
            elif time.monotonic() - since > PATIENCE_SECONDS:
                raise UserError(f"the logger has stopped, and {left:,} episodes are not yet in the log.")
            await asyncio.sleep(0.05)
