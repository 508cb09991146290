"""One running episode: its log, its clock and its rules. It does no I/O, and is told the time."""

import math
from collections import deque

import msgspec
from msgspec import Raw

from give_core.seats import CLOCK
from give_plugins.registry import rules_of
from give_runtime.live.base import Marker
from give_schemas.base import FORMAT_VERSION, Command, Event, Outcome, Role, tag_of
from give_schemas.bus import BRIDGE_PREFIX, Projected
from give_schemas.episode import (
    Disconnected,
    Ended,
    Note,
    Noted,
    Observe,
    Observed,
    Quit,
    Record,
    Stalled,
    Started,
    Tick,
    Woken,
)
from give_world import metrics
from give_world.saved import Cast, SavedEpisode, SeatState

SYSTEM_ABSENT_SECONDS = 45.0
"""A gateway reports a failed worker well before this, so a longer absence is the platform's fault."""
BRIDGE_ABSENT_SECONDS = 5.0
"""No other gateway can take over from a worker that runs inside one."""
SILENT_EDGE_SECONDS = 3.0
"""Shorter than a worker's wait for a silent gateway, so that its players are told before it has moved on."""
SILENT_SIMULATION_SECONDS = 8.0
"""A simulated clock loses nothing by waiting, and its log should not depend on the machine's load."""
MAX_WAKES = 1_000
"""For one role in one simulated second. A role that wants more is keeping the clock from running."""
MAX_TIMED_ACTIONS = 64
"""An answer to an older action than these is not timed."""
ROUNDING_SECONDS = 1e-6
"""The clock is rounded, and so can reach a deadline this much early."""

_encode = msgspec.json.Encoder().encode
_TICK = Tick()


class Episode:
    """Changes gather in `records` and `pending` until the host has committed them."""

    def __init__(self, id: str, started: bytes, saved: bytes | None, wall: float) -> None:
        self.id = id
        self.started = first = msgspec.json.decode(started, type=Started)
        self.rules = rules_of(first.task)
        self.task = self.rules.task
        self.simulated = first.clock == "simulated"
        self.automatic = "participant" not in self.rules.seats
        self._limit = first.limits.seconds
        self.outcome: Outcome | None = None
        self.records: list[Record] = []
        self.pending: dict[Role, tuple[int, list[Projected]]] = {}
        """For each role that is owed an update: what it had been told before, and its new events."""
        self.kind = metrics.Kind.of(first)
        self.answered: list[float] = []
        """The Unix times of the actions that the system has just answered."""
        self._actions: deque[tuple[range, float]] = deque(maxlen=MAX_TIMED_ACTIONS)
        config = self.rules.config(bytes(first.config))
        if saved:
            self.progress = msgspec.json.decode(saved, type=SavedEpisode)
            self.state = self.task.restore(config, bytes(self.progress.state))
        else:
            holders = Cast(first.participation, first.system).holders()
            seats = {
                role: SeatState(holder, wall) for role, holder in holders.items() if role in self.rules.seats
            }
            self.progress = SavedEpisode(seats, wall, seq=1)
            self.state = self.task.start(config, first.seed)
            self.records.append(Record(id, 1, "started", 0, wall, Raw(started), FORMAT_VERSION))
        self.seats = self.progress.seats
        self.heard = dict.fromkeys(self.seats, wall)
        self.silent: set[Role] = set()
        """The roles whose edges hear nothing from them. Each poll repeats this, so it is not saved."""
        self.told_away: tuple[Role, ...] = ()

    def save(self) -> bytes:
        self.progress.state = Raw(self.task.save(self.state))
        return _encode(self.progress)

    def marker(self) -> Marker | None:
        holders = {role: seat.holder for role, seat in self.seats.items()} if self.outcome else {}
        return Marker(self.progress.seq, self.outcome, holders) if self.outcome else None

    def now(self, wall: float) -> float:
        progress = self.progress
        if self.simulated or progress.origin is None:
            return progress.at
        elapsed = round(((progress.halted_at or wall) - progress.origin) * 1e6) / 1e6
        at = elapsed if elapsed > progress.at else progress.at
        return at if at < self._limit else self._limit

    def halted_seconds(self, wall: float) -> float:
        return max(0, wall - self.progress.halted_at) if self.progress.halted_at else 0

    def pending_for(self, role: Role) -> list[Projected]:
        if role not in self.pending:
            self.pending[role] = (self.seats[role].told, [])
        return self.pending[role][1]

    def emit(
        self, event: Event, wall: float, client_at: float | None = None, cause: int | None = None
    ) -> None:
        progress = self.progress
        tag, data = tag_of(event), Raw(_encode(event))  # If this fails, no `seq` has been used up.
        seq, at = progress.seq + 1, self.now(wall)
        progress.seq, progress.at, progress.wall = seq, at, wall
        self.records.append(Record(self.id, seq, tag, at, wall, data, FORMAT_VERSION, client_at, cause))
        for role, seat in self.seats.items():
            if (shown := self.rules.shown(event, role)) is not None:
                copy = (tag, data) if shown is event else (tag_of(shown), Raw(_encode(shown)))
                self.pending_for(role).append(Projected(seq, at, *copy))
                seat.told = seq
                if self.automatic:
                    progress.asked_at = at
        if isinstance(event, Ended):
            self.outcome = event.outcome

    def apply(
        self,
        role: Role,
        command: Command,
        wall: float,
        client_at: float | None = None,
        cause: int | None = None,
    ) -> None:
        """Raises `RefusedError` before anything has changed."""
        match command:
            case Note():
                self.emit(Noted(command.text, command.data), wall, cause=cause)
            case Observe():
                self.emit(Observed(command.conditions), wall, client_at)
            case Quit():
                self.emit(Ended("cancelled"), wall, client_at)
            case _:
                self.state, events = self.task.step(self.state, role, command, self.now(wall))
                for event in events:
                    self.emit(event, wall, client_at, cause)

    def time_command(self, role: Role, seqs: range, cause: int | None, wall: float) -> None:
        """Pair an action, whose events are `seqs`, with the first answer that names one as its cause."""
        if self.simulated or not seqs:
            return
        if role == "participant":
            self._actions.append((seqs, wall))
        elif cause:
            for age, (theirs, acted) in enumerate(reversed(self._actions), 1):
                if cause in theirs:
                    del self._actions[-age]
                    self.answered.append(acted)
                    return

    def leave(self, role: Role, wall: float) -> None:
        """The role went of its own accord, even if its edge's silence has been taken for an outage."""
        seat = self.seats[role]
        if seat.connected or seat.outage:
            seat.connected, seat.outage, seat.left_at = False, False, wall
            self.resume(wall)
            self.emit(Disconnected(role), wall)

    def lose(self, role: Role, since: float, wall: float) -> None:
        """The platform lost the connection at `since`. The clock goes back as far as no event forbids."""
        seat, progress, unnoticed = self.seats[role], self.progress, 0.0
        if not seat.connected:
            return
        seat.connected, seat.outage, seat.left_at = False, True, wall
        if progress.origin is not None and progress.halted_at is None and not self.simulated:
            since = max(since, progress.origin)
            progress.halted_at = max(since, progress.origin + progress.at)
            unnoticed = round(progress.halted_at - since, 3)
            for each in self.seats:
                self.pending_for(each)
        self.emit(Disconnected(role, True, unnoticed), wall)
        metrics.LOST_CONNECTIONS.inc()

    def resume(self, wall: float) -> None:
        """Let the clock run again, unless a seat is still empty through an outage."""
        if not any(seat.outage for seat in self.seats.values()):
            self._end_halt(wall)

    def _end_halt(self, wall: float) -> None:
        progress, seconds = self.progress, self.halted_seconds(wall)
        if progress.origin is None or progress.halted_at is None:
            return
        progress.origin, progress.halted_at = progress.origin + seconds, None
        for role, seat in self.seats.items():
            seat.paid_until -= seconds
            self.heard[role] = wall
            self.pending_for(role)
        self.emit(Stalled(round(seconds, 3)), wall)

    def stall(self, since: float, wall: float) -> None:
        """The platform could not run the episode from `since` until now. None of that time counts."""
        progress = self.progress
        seconds = max(0, wall - max(since, progress.wall))
        if progress.origin is not None:
            progress.origin += seconds
        if progress.halted_at is not None:
            progress.halted_at += seconds
        for role, seat in self.seats.items():
            seat.left_at += seconds
            self.heard[role] = wall
        if self.simulated:  # Its clock has lost nothing, and its log must not depend on the machine's load.
            progress.wall = wall
        else:
            self.emit(Stalled(round(seconds, 3)), wall)
            metrics.STALLS.inc()

    def _due(self) -> float:
        progress = self.progress
        if progress.origin is None or progress.halted_at:
            due = math.inf
        elif self.simulated:
            due = progress.wall + self.started.limits.away_seconds
        else:
            due = progress.origin + self._next_deadline()
        for role, seat in self.seats.items():
            if (ends := self._patience_ends(role, seat)) < due:
                due = ends
        return due

    def advance(self, wall: float) -> float:
        """Do whatever has come due, and return the Unix time by which to call again."""
        if self.simulated or (due := self._due()) <= wall + ROUNDING_SECONDS:
            self._catch_up(wall)
            return math.inf if self.outcome else self._due()
        return due

    def _catch_up(self, wall: float) -> None:
        for role, seat in self.seats.items():
            if self.outcome is None and wall >= self._patience_ends(role, seat):
                self._give_up_on(role, seat, wall)
        if self.outcome or self.progress.origin is None or self.progress.halted_at:
            return
        if self.simulated:
            self._advance_simulated(wall)
        elif self.now(wall) >= self._next_deadline():
            self._meet_deadline(wall)

    def _next_deadline(self) -> float:
        deadline, limit = self.task.deadline(self.state), self._limit
        if self.automatic:
            limit = min(limit, self.progress.asked_at + self.started.limits.away_seconds)
        return limit if deadline is None else min(deadline, limit)

    def _meet_deadline(self, wall: float) -> None:
        if self.now(wall) >= self._limit:
            self.emit(Ended("timed_out"), wall)
            return
        seq, patience = self.progress.seq, self.started.limits.away_seconds
        if self.automatic and self.now(wall) >= self.progress.asked_at + patience:
            self.emit(_too_slow(patience), wall)
            return
        self.apply(CLOCK, _TICK, wall)
        if self.progress.seq == seq and self._next_deadline() <= self.now(wall):
            # A simulated clock would loop for ever, and take every other episode with it.
            raise RuntimeError("a tick led to no event and no later deadline")

    def _patience_ends(self, role: Role, seat: SeatState) -> float:
        if seat.connected:
            return self.heard[role] + (SILENT_SIMULATION_SECONDS if self.simulated else SILENT_EDGE_SECONDS)
        if role == "participant":
            return seat.left_at + self.started.limits.away_seconds
        if (patience := self._giver_patience(seat)) is not None:
            return seat.left_at + patience
        bridge = self.started.system and self.started.system.worker.startswith(BRIDGE_PREFIX)
        # One that has never attached may only be waiting behind a crowd of arrivals.
        return seat.left_at + (BRIDGE_ABSENT_SECONDS if bridge and seat.epoch else SYSTEM_ABSENT_SECONDS)

    def _giver_patience(self, seat: SeatState) -> float | None:
        """Of the system's seat, if a person had it and went of their own accord."""
        system = self.started.system
        return system.away_seconds if system and seat.epoch and not seat.outage else None

    def _give_up_on(self, role: Role, seat: SeatState, wall: float) -> None:
        if seat.connected:
            self.lose(role, self.heard[role], wall)
            return
        self._end_halt(wall)
        if role == "system" and (patience := self._giver_patience(seat)) is not None:
            self.emit(Ended("system_failed", f"The giver was away for {patience:g} s."), wall)
        elif role == "system" or seat.outage or self.started.player != "person":
            self.emit(Ended("platform_failed", f"The platform could not connect the {role}."), wall)
        else:
            self.emit(Ended("abandoned"), wall)

    def _advance_simulated(self, wall: float) -> None:
        """One thing happens at a time, and only once every role has dealt with the last: so runs repeat."""
        progress = self.progress
        while self.outcome is None and all(seat.ready >= seat.told for seat in self.seats.values()):
            at = self._next_deadline()
            sleeper: Role | None = None
            for role, seat in reversed(self.seats.items()):
                if seat.wake_at is not None and seat.wake_at < at:
                    at, sleeper = seat.wake_at, role
            if int(at) > int(progress.at):
                for seat in self.seats.values():
                    seat.wakes = 0
            progress.at = max(progress.at, at)
            if sleeper:
                self._wake(sleeper, wall)
            else:
                self._meet_deadline(wall)
        patience = self.started.limits.away_seconds
        if self.outcome is None and wall >= progress.wall + patience:
            system = self.seats.get("system")
            if system and not system.connected:
                self.emit(Ended("platform_failed", "The platform could not connect the system."), wall)
            elif system and system.ready < system.told:
                self.emit(_too_slow(patience), wall)
            else:
                self.emit(Ended("platform_failed", "The simulated participant stopped."), wall)

    def _wake(self, role: Role, wall: float) -> None:
        seat = self.seats[role]
        seat.wake_at, seat.wakes = None, seat.wakes + 1
        if seat.wakes <= MAX_WAKES:
            self.emit(Woken(role), wall)
        else:
            detail = f"The {role} asked to be woken more than {MAX_WAKES:,} times within a second."
            self.emit(Ended("system_failed" if role == "system" else "platform_failed", detail), wall)


def _too_slow(patience: float) -> Ended:
    return Ended("system_failed", f"The system did not answer within {patience:g} s.")
