"""One running episode: the engine, with a log, a clock and connections. It does no I/O."""

import math
from collections import deque
from collections.abc import Callable
from functools import cache

import msgspec
from msgspec import Raw

from give_core.automatic import Automatic
from give_core.engine import Emitted, Engine
from give_plugins.registry import rules_of
from give_runtime.live.base import Marker
from give_schemas.base import FORMAT_VERSION, Command, Event, Outcome, Role, tag_of
from give_schemas.bus import BRIDGE_PREFIX, Do, Projected, Ready, holder_of
from give_schemas.episode import Disconnected, Record, Stalled, Started, Woken
from give_world import metrics
from give_world.saved import SavedEpisode, SeatState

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
_tag: Callable[[type], str] = cache(tag_of)


class Episode:
    """Changes gather in `records` and `pending` until the host has committed them."""

    def __init__(self, id: str, started: bytes, saved: bytes | None, wall: float) -> None:
        self.id = id
        self.started = first = msgspec.json.decode(started, type=Started)
        progress = msgspec.json.decode(saved, type=SavedEpisode) if saved else None
        state = bytes(progress.state) if progress else None
        self.engine = engine = Engine.start(rules_of(first.task), first, state)
        self.occupants = engine.occupants
        self.rates = engine.rules.rates(self.occupants)
        self.simulated = first.clock == "simulated"
        self.automatic = isinstance(engine.task, Automatic)
        self._limit = first.limits.seconds
        self.outcome: Outcome | None = None
        """Set once `ended` is in `records`."""
        self.records: list[Record] = []
        self.pending: dict[Role, tuple[int, list[Projected]]] = {}
        """For each role that is owed an update: what it had been told before, and its new events."""
        self.kind = metrics.Kind.of(first)
        self.answered: list[float] = []
        """The Unix times of the actions that the system has just answered."""
        self._actions: deque[tuple[range, float]] = deque(maxlen=MAX_TIMED_ACTIONS)
        if progress is None:
            seats = {role: SeatState(holder_of(occupant), wall) for role, occupant in self.occupants.items()}
            progress = SavedEpisode(seats, wall, seq=1)
            self.records.append(Record(id, 1, "started", 0, wall, Raw(started), FORMAT_VERSION))
        self.progress = progress
        self.seats = progress.seats
        self.held: dict[Role, deque[Do | Ready]] = {}
        """The orders that wait for their seat's turn. Edges resend them until then, so they are not saved."""
        if self.simulated and first.seats:
            self.held = {role: deque() for role in self.seats}
        self.heard = dict.fromkeys(self.seats, wall)
        self.silent: set[Role] = set()
        """The roles whose edges hear nothing from them. Each poll repeats this, so it is not saved."""
        self._saved = object()
        self.told_away: tuple[Role, ...] = ()

    def save(self) -> bytes:
        if (state := self.engine.state) is not self._saved:  # States are immutable.
            self.progress.state, self._saved = Raw(self.engine.task.save(state)), state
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

    def emit(self, event: Event, wall: float) -> None:
        """Log one of the events that all tasks share."""
        self._log(self.engine.emit(event), self.now(wall), wall)

    def end(self, outcome: Outcome, detail: str, wall: float, role: Role | None = None) -> None:
        """End the episode. `role` is the one that quit, stayed away or failed."""
        self._log(self.engine.end(outcome, detail, role), self.now(wall), wall)

    def fail(self, role: Role, detail: str, wall: float) -> None:
        """End the episode because a seat's program failed."""
        self._log(self.engine.fail(role, detail), self.now(wall), wall)

    def apply(
        self,
        role: Role,
        command: Command,
        now: float,
        wall: float,
        client_at: float | None,
        cause: int | None,
    ) -> None:
        """Carry out a seat's command. Raises `RefusedError` before anything has changed."""
        engine = self.engine
        engine.now, named = now, role if engine.names_seats else None
        for emitted in engine.apply(role, command):
            self._log(emitted, now, wall, client_at, cause, named)

    def _log(
        self,
        emitted: Emitted,
        at: float,
        wall: float,
        client_at: float | None = None,
        cause: int | None = None,
        by: Role | None = None,
    ) -> None:
        progress, event = self.progress, emitted.event
        tag, data, seq = _tag(type(event)), Raw(_encode(event)), progress.seq + 1
        copies = []
        for role, told in emitted.shown.items():  # If any encoding fails, no `seq` has been used up.
            if told is event:
                copies.append((role, Projected(seq, at, tag, data)))
            else:
                copies.append((role, Projected(seq, at, _tag(type(told)), Raw(_encode(told)))))
        progress.seq, progress.at, progress.wall = seq, at, wall
        self.records.append(Record(self.id, seq, tag, at, wall, data, FORMAT_VERSION, client_at, cause, by))
        for role, copy in copies:
            seat = self.seats[role]
            if pending := self.pending.get(role):
                pending[1].append(copy)
            else:
                self.pending[role] = seat.told, [copy]
            seat.told = seq
        if self.automatic and copies:
            progress.asked_at = at
        if tag == "ended":
            self.outcome = self.engine.outcome

    def time_command(self, role: Role, seqs: range, cause: int | None, wall: float) -> None:
        """Pair an action, whose events are `seqs`, with the first answer that names one as its cause."""
        if not seqs:
            return
        if not self.occupants[role].system:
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
            self.advance_simulated(wall)
        elif self.now(wall) >= self._next_deadline():
            self._meet_deadline(wall)

    def _next_deadline(self) -> float:
        deadline = self.engine.deadline()
        return min(deadline, self._answer_due()) if self.automatic else deadline

    def _answer_due(self) -> float:
        """Return by when an automatic task's question must be answered, on the episode's clock."""
        return self.progress.asked_at + self.started.limits.away_seconds if self.automatic else math.inf

    def _meet_deadline(self, wall: float) -> None:
        self.engine.now = now = self.now(wall)
        if self.automatic and self._answer_due() <= now < self._limit:
            self._too_slow(next(iter(self.seats)), wall)
        else:
            for emitted in self.engine.tick():
                self._log(emitted, now, wall)

    def _patience_ends(self, role: Role, seat: SeatState) -> float:
        if seat.connected:
            return self.heard[role] + (SILENT_SIMULATION_SECONDS if self.simulated else SILENT_EDGE_SECONDS)
        if (system := self.occupants[role].system) is None:
            return seat.left_at + self.started.limits.away_seconds
        if (patience := self._giver_patience(role, seat)) is not None:
            return seat.left_at + patience
        bridge = system.worker.startswith(BRIDGE_PREFIX)
        # One that has never attached may only be waiting behind a crowd of arrivals.
        return seat.left_at + (BRIDGE_ABSENT_SECONDS if bridge and seat.epoch else SYSTEM_ABSENT_SECONDS)

    def _giver_patience(self, role: Role, seat: SeatState) -> float | None:
        """Return how long to wait for a person who stands in for a system, and went of their own accord."""
        system = self.occupants[role].system
        return system.away_seconds if system and seat.epoch and not seat.outage else None

    def _give_up_on(self, role: Role, seat: SeatState, wall: float) -> None:
        if seat.connected:
            self.lose(role, self.heard[role], wall)
            return
        self._end_halt(wall)
        occupant = self.occupants[role]
        if (patience := self._giver_patience(role, seat)) is not None:
            self.fail(role, f"The giver was away for {patience:g} s.", wall)
        elif occupant.as_system or seat.outage or occupant.kind != "person":
            self._unreachable(role, wall)
        else:
            self.end("abandoned", "", wall, role)

    def _unreachable(self, role: Role, wall: float) -> None:
        self.end("platform_failed", f"The platform could not connect the {role}.", wall, role)

    def _too_slow(self, role: Role, wall: float) -> None:
        if self.occupants[role].as_system:
            self.fail(role, f"The {role} did not answer within {self.started.limits.away_seconds:g} s.", wall)
        else:
            self.fail(role, f"The simulated {role} stopped.", wall)

    def advance_simulated(self, wall: float) -> None:
        """Move a simulated clock on, one thing at a time, while every seat has dealt with all before."""
        progress, seats = self.progress, self.seats
        while self.outcome is None and (alarms := self._alarms()):
            at, sleeper = self.engine.next_due(reversed(alarms))
            if self.automatic and (due := self._answer_due()) <= at:
                at, sleeper = due, None
            if int(at) > int(progress.at):
                for seat in seats.values():
                    seat.wakes = 0
            if at > progress.at:
                progress.at = at
            if sleeper:
                self._wake(sleeper, wall)
            else:
                self._meet_deadline(wall)
        if self.outcome is None and wall >= progress.wall + self.started.limits.away_seconds:
            self._end_stuck(wall)

    def _alarms(self) -> list[tuple[Role, float | None]]:
        """List when each seat wants to be woken, or nothing while any has events to deal with."""
        alarms = []
        for role, seat in self.seats.items():
            if seat.ready < seat.told:
                return []
            alarms.append((role, seat.wake_at))
        return alarms

    def _end_stuck(self, wall: float) -> None:
        """End an episode whose simulated clock has waited too long for a seat."""
        systems = [role for role, occupant in self.occupants.items() if occupant.as_system]
        if absent := [role for role in systems if not self.seats[role].connected]:
            self._unreachable(absent[0], wall)
            return
        # Where seats take turns, the later ones may only be waiting for the first.
        suspects = self.seats if self.held else [*systems, *self.seats]
        self._too_slow(
            next(role for role in suspects if self.seats[role].ready < self.seats[role].told), wall
        )

    def _wake(self, role: Role, wall: float) -> None:
        seat = self.seats[role]
        seat.wake_at, seat.wakes = None, seat.wakes + 1
        if seat.wakes <= MAX_WAKES:
            self.emit(Woken(role), wall)
        else:
            self.fail(
                role, f"The {role} asked to be woken more than {MAX_WAKES:,} times within a second.", wall
            )
