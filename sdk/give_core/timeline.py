"""What the logs of all tasks share: a clock without outages, confounds and the system's response times."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import median
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from give_core.rules import Rules
from give_schemas.base import Event, Role, tag_of
from give_schemas.episode import (
    Conditions,
    Connected,
    Disconnected,
    Ended,
    Observed,
    Record,
    Stalled,
    Started,
)

E = TypeVar("E", bound=Event)

_SHARED = frozenset({"connected", "disconnected", "stalled", "observed"})


class Confounds(Struct, frozen=True, omit_defaults=True):
    """What could affect a participant's results, besides the system.

    None stands for what was never reported.
    """

    fps: float | None = None
    rtt_ms: float | None = None
    input: str | None = None
    """The device that was reported most often."""
    hidden_seconds: float | None = None
    away_seconds: float = 0
    outage_seconds: float = 0


def middle(values: Sequence[float]) -> float | None:
    """Return the median, or None if there are no values."""
    return round(median(values), 6) if values else None


def seat_of(record: Record, started: Started) -> Role | None:
    """Return the seat whose command caused an event, or None if the clock or the platform did."""
    if started.seats or (record.cause is None and record.client_at is None):
        return record.seat
    by_worker = record.cause is not None
    return next((seat for seat, who in started.occupants.items() if bool(who.system) == by_worker), None)


class Timeline:
    """The complete log of one episode, as a `Summariser` reads it."""

    def __init__(self, log: Sequence[Record], rules: Rules) -> None:
        if not log or log[-1].type != "ended" or log[-1].seq != len(log):
            raise ValueError("the log is not complete")
        self._log = log
        self.started = msgspec.json.decode(log[0].data, type=Started)
        self.ended = msgspec.json.decode(log[-1].data, type=Ended)
        self.outcome = self.ended.outcome
        held = {seat: who for seat, who in self.started.occupants.items() if seat in rules.seats}
        self.people = [seat for seat, who in held.items() if who.participation or not who.system]
        """The seats of participants, and of simulated players that connect as one."""
        self._programs = [seat for seat in held if seat not in self.people]
        self.main_seat = min(rules.seats.values(), key=lambda seat: seat.default != "person").name
        """The task's first seat for a person, which a summary's `conduct` is about."""
        self._rules = rules
        self._attended: list[float] = []
        self._troubled: defaultdict[Role, list[int]] = defaultdict(list)
        self.confounds = self._read()
        self.seconds = round(self._attended[-1] + self.confounds.away_seconds, 6)
        """The episode's clock at its end, less the time for which the platform had lost a connection."""
        self.last = log[-1]

    def of(self, kind: type[E], seat: Role | None = None) -> list[E]:
        """List the events of one class, in order. With `seat`, only those that its commands caused."""
        found = self.events(frozenset({tag_of(kind)}))
        return [event for record, event in found if seat is None or seat_of(record, self.started) == seat]

    @cached_property
    def actions(self) -> Counter[Role]:
        """How many of each seat's commands led to one of the task's own events."""
        own = {tag_of(kind) for kind in self._rules.task.events}
        counts: Counter[Role] = Counter()
        first = None  # The events of one command share a seat and a time, and differ in type.
        for record in self._log:
            seat = seat_of(record, self.started) if record.type in own else None
            if seat and (not first or first[:2] != (seat, record.at) or first[2] == record.type):
                counts[seat] += 1
                first = seat, record.at, record.type
        return counts

    def events(self, types: frozenset[str]) -> Iterator[tuple[Record, Any]]:
        """Yield the events with these tags, each with its record. No others are decoded."""
        return ((record, self._rules.event(record)) for record in self._log if record.type in types)

    def attended(self, record: Record) -> float:
        """The time until this event during which the participant was connected and there was no outage."""
        return self._attended[record.seq - 1]

    def undisturbed(self, role: Role, first: int, last: int) -> bool:
        """Whether the role was there, with no outage or hidden tab, from one `seq` to another."""
        troubled = self._troubled[role]
        return bisect_left(troubled, first) == bisect_left(troubled, last)

    def response_seconds(self, type: str, answering: str | None = None) -> float | None:
        """The median delay of the system's events of this type. A simulated clock waits for the system."""
        if self.started.clock == "simulated":
            return None
        delays: dict[int, float] = {}
        for record in self._log:
            if record.type == type and record.cause:
                cause = self._log[record.cause - 1]
                seats = [record.seat] if record.seat else self._programs
                present = all(self.undisturbed(seat, cause.seq, record.seq) for seat in seats)
                if present and answering in (None, cause.type):
                    delays.setdefault(record.cause, record.at - cause.at)
        return middle(list(delays.values()))

    def _take_back(self, seconds: float) -> float:
        """Strike off the last of the time attended so far. Returns how much of it there was."""
        latest = self._attended[-1]
        kept = max(0, latest - seconds)
        first = bisect_left(self._attended, kept) if seconds else len(self._attended)
        self._attended[first:] = [kept] * (len(self._attended) - first)
        return latest - kept

    def _read(self) -> Confounds:
        """Find the confounds, each event's time, and the events after which a seat was away."""
        absent: dict[Role, bool] = {}  # Whether through an outage.
        reports: list[Conditions] = []
        hidden: dict[Role, bool] = {}
        before = cut_off = stalled = away = unseen = 0.0
        for record in self._log:
            passed, before = record.at - before, record.at
            if absent and any(absent.values()):
                cut_off += passed
            elif absent and any(seat in absent for seat in self.people):
                away += passed
            elif any(hidden.values()):
                unseen += passed
            self._attended.append(record.at - cut_off - away)
            if record.type in _SHARED:
                match self._rules.event(record):
                    case Connected(role):
                        absent.pop(role, None)
                    case Disconnected(role, outage, unnoticed):
                        absent[role] = outage
                        cut_off += self._take_back(unnoticed)
                    case Stalled(seconds):
                        stalled += seconds
                        for seat in self._rules.seats:
                            self._troubled[seat].append(record.seq - 1)
                    case Observed(conditions):
                        reports.append(conditions)
                        if conditions.hidden is not None:
                            hidden[record.seat or self.main_seat] = conditions.hidden
            for seat in self._rules.seats:
                if seat in absent or hidden.get(seat):
                    self._troubled[seat].append(record.seq)
        devices = Counter(report.input for report in reports if report.input)
        return Confounds(
            fps=middle([report.fps for report in reports if report.fps is not None]),
            rtt_ms=middle([report.rtt_ms for report in reports if report.rtt_ms is not None]),
            input=devices.most_common(1)[0][0] if devices else None,
            hidden_seconds=round(unseen, 6) if hidden else None,
            away_seconds=round(away, 6),
            outage_seconds=round(cut_off + stalled, 6),
        )
