"""Plays a stream of episodes, a bounded number at a time, and sees each one into the log."""

import asyncio
import hashlib
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import islice

from msgspec import Raw
from msgspec.structs import replace
from sqlalchemy import func, select

from give_runs.hosts import Host, Partner
from give_runs.seat import Participant, Seat
from give_runs.watch import Watch, confirm_starts
from give_runtime.loops import Background, repeat
from give_schemas.base import ClockKind, Outcome, Role
from give_schemas.bus import Attached, Presence
from give_schemas.episode import Limits, Occupant, Started, SystemRef
from give_schemas.errors import UserError
from give_schemas.worker import SILENCE_SECONDS
from give_service.edge import Edge
from give_store import erasure
from give_store.context import Context
from give_store.episodes import record_episodes
from give_store.runs import keep_alive
from give_store.tables import episodes, unfinished

LOOK_SECONDS = 0.25
FIRST_WINDOW, WIDEST_WINDOW = 4, 128
"""Episodes at once for one system. The window widens only while the system keeps up."""
REAL_WINDOW = 20
BRISK_SECONDS = 1.5
"""Where workers hold all the seats, a system keeps up while a whole episode takes less than this."""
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


def _workers_of(started: Started) -> dict[Role, str]:
    return {role: each.system.worker for role, each in started.occupants.items() if each.system}


@dataclass(frozen=True)
class Job:
    """One episode that is yet to be played."""

    material: str
    config: bytes
    seed: int
    join: Callable[[Attached], Participant] | None = None
    """Makes the participant, unless workers hold all the seats."""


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
    seats: Mapping[Role, Partner | None] = field(default_factory=dict)
    """If workers hold all the seats: the partner in each, or None for the system being tested.

    Left empty, that system holds the seat `system`, and each job makes a participant.
    """

    def started(self, job: Job, system: SystemRef, release: str) -> Started:
        """Make the first event of a job's episode."""
        return Started(
            task=self.task,
            config=Raw(job.config),
            seed=job.seed,
            platform_version=release,
            limits=self.limits,
            clock=self.clock,
            material=job.material,
            system=system,
            player=self.player,
            run=self.run,
        )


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
    workers: dict[Role, Presence] = field(default_factory=dict)
    """By seat. It is empty while any of them is missing."""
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
        self, context: Context, edge: Edge, settings: RunSettings, ended: Callable[[Seat | Watch], None]
    ) -> None:
        """The caller runs `edge`, and creates and closes the run's row."""
        self._context, self._edge, self._settings, self._ended = context, edge, settings, ended
        self._version = version("give-platform")
        self._workers_only = bool(settings.seats)
        self._seats = settings.seats or {"system": None}
        self._background = Background()
        self._lanes: list[_Lane] = []
        self._stopping = False
        self._may_start = False
        self._answered_at = time.monotonic()

    async def play(self, work: Iterable[tuple[Host, Iterable[Job]]]) -> None:
        """Return once every episode is in the log. If cut short, end those in progress first."""
        settings = self._settings
        first = FIRST_WINDOW if settings.clock == "simulated" else REAL_WINDOW
        window = settings.concurrency or (1 if self._workers_only else first)
        self._lanes = [_Lane(host, iter(jobs), window) for host, jobs in work]
        self._background.spawn(
            repeat("mark a run alive", 5, lambda: keep_alive(self._context.db, settings.run))
        )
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
                if self._workers_only:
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
                workers = _workers_of(seat.started)
                if self._lost(lane, workers) or not present.issuperset(workers.values()):
                    attempt.missed = True
            self._tend(lane)
            if (lane.waiting or lane.failed) and not self._stopping:
                lane.workers = await self._find_workers(lane, present)
        self._may_start = not self._edge.trouble() and await self._context.live.backlog() < MAX_BACKLOG

    def _host(self, lane: _Lane, role: Role) -> Host:
        partner = self._seats[role]
        return partner.host if partner else lane.host

    async def _find_workers(self, lane: _Lane, present: set[str]) -> dict[Role, Presence]:
        hosts = {role: self._host(lane, role) for role in self._seats}
        found = {host: await host.worker() for host in set(hosts.values())}
        workers = {role: w for role, host in hosts.items() if (w := found[host]) and w.worker in present}
        return workers if len(workers) == len(hosts) else {}

    def _lost(self, lane: _Lane, workers: Mapping[Role, str]) -> tuple[Role, str] | None:
        """Return the first seat whose worker is known to be gone, and what became of that worker."""
        for role, worker in workers.items():
            if why := self._host(lane, role).lost.get(worker):
                return role, why
        return None

    def _tend(self, lane: _Lane) -> None:
        updates, lane.updates = lane.updates, 0
        for seat, attempt in lane.seats.items():
            updates, seat.updates = updates + seat.updates, 0
            if self._stopping:
                seat.abort("platform_failed", "The run was stopped.")
            elif lost := self._lost(lane, _workers_of(seat.started)):
                role, why = lost
                outcome: Outcome = "system_failed" if attempt.last else "platform_failed"
                if isinstance(seat, Watch):
                    seat.abort(outcome, why, role)
                else:
                    seat.abort(outcome, why)
            if seat.unheard_of:
                self._edge.start(seat.episode, seat.started)
        adapts = self._settings.concurrency is None and self._settings.clock == "simulated"
        if adapts and lane.seats and updates >= 4 * lane.window:
            lane.window = min(2 * lane.window, WIDEST_WINDOW)

    async def _collect(self, lane: _Lane) -> None:
        """Find the watched episodes that have ended. The window follows how long they took."""
        watched = {seat.episode: seat for seat in lane.seats if isinstance(seat, Watch)}
        brisk = min(BRISK_SECONDS, self._settings.limits.away_seconds / 10)
        markers = await self._context.live.markers(list(watched)) if watched else {}
        for id, marker in markers.items():
            watch = watched[id]
            self._answered_at = time.monotonic()
            self._finish(lane, watch, marker.outcome)
            if self._settings.concurrency is None:
                wider = lane.window + (1 if watch.seconds < brisk else -1)
                lane.window = min(max(wider, 1), WIDEST_WINDOW)

    def _finish(self, lane: _Lane, seat: Seat | Watch, outcome: Outcome | None) -> None:
        attempt, now = lane.seats.pop(seat), time.monotonic()
        if not self._settings.retry or outcome not in ("system_failed", "platform_failed"):
            self._ended(seat)
            return
        # With little patience, an episode times out before anybody can tell that its worker has frozen.
        patience = self._settings.limits.away_seconds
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
        workers = lane.workers
        if self._stopping or not (lane.waiting and workers and self._may_start):
            return
        window = min([lane.window, *self._capacities(workers)])
        attempts = [*lane.seats.values(), *lane.failed.values()]
        if lane.suspects or (self._settings.retry and any(attempt.last for attempt in attempts)):
            window = 1
        ids = {role: worker.worker for role, worker in workers.items()}
        if (room := window - len(attempts)) <= 0 or self._lost(lane, ids):
            return
        if lane.suspects:
            jobs = {self._edge.new_episode(): lane.suspects.popleft()}
        else:
            jobs = {self._edge.new_episode(): job for job in islice(lane.jobs, room)}
            lane.exhausted = len(jobs) < room
        new = {id: self._started(job, workers) for id, job in jobs.items()}
        async with self._context.db.write() as connection:
            await record_episodes(connection, new)
        for id, started in new.items():
            self._edge.start(id, started, {role: worker.gateway for role, worker in workers.items()})
            attempt = _Attempt(jobs[id], last=window == 1 or not self._settings.retry)
            if join := jobs[id].join:
                seat = Seat(self._edge, id, started, join)
                lane.seats[seat] = attempt
                self._background.spawn(self._sit(lane, seat))
            else:
                lane.seats[Watch(self._edge, id, started)] = attempt

    def _capacities(self, workers: Mapping[Role, Presence]) -> Iterator[int]:
        """Yield how many of one lane's episodes fit into each worker that has a capacity."""
        held = Counter[str]()
        for role, worker in workers.items():
            held[worker.worker] += len(self._lanes) if self._seats[role] else 1
        for worker in workers.values():
            if worker.capacity:
                # Beside simulated participants a worker may serve people too, and they keep half of it.
                share = worker.capacity if self._workers_only else worker.capacity // 2
                yield max(1, share // held[worker.worker])

    async def _sit(self, lane: _Lane, seat: Seat) -> None:
        await seat.play()
        lane.updates += seat.updates
        self._finish(lane, seat, seat.outcome)

    def _started(self, job: Job, workers: Mapping[Role, Presence]) -> Started:
        settings, occupants = self._settings, {}
        for role, partner in self._seats.items():
            system = SystemRef(workers[role].system, workers[role].version, workers[role].worker)
            occupants[role] = Occupant(partner.kind if partner else "system", system=system)
        tested = next(each.system for role, each in occupants.items() if not self._seats[role])
        assert tested
        seats = {} if list(occupants) == ["system"] else occupants
        return replace(settings.started(job, tested, self._version), seats=seats)

    async def _wait_for_log(self) -> None:
        query = select(func.count()).select_from(episodes).where(unfinished).filter_by(run=self._settings.run)
        before, since = 0, time.monotonic()
        while left := (await self._context.db.rows(query))[0][0]:
            if left != before:
                before, since = left, time.monotonic()
            elif time.monotonic() - since > PATIENCE_SECONDS:
                raise UserError(f"the logger has stopped, and {left:,} episodes are not yet in the log.")
            await asyncio.sleep(0.05)
