"""What the logs of all tasks share: a clock without outages, confounds and the system's response times."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from give_core.rules import Rules
from give_core.summary import Confounds, middle
from give_schemas.base import Role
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

_SHARED = frozenset({"connected", "disconnected", "stalled", "observed"})


class Timeline:
    def __init__(self, log: Sequence[Record], rules: Rules) -> None:
        if not log or log[-1].type != "ended" or log[-1].seq != len(log):
            raise ValueError("the log is not complete")
        self._log = log
        self.started = msgspec.json.decode(log[0].data, type=Started)
        self.outcome = msgspec.json.decode(log[-1].data, type=Ended).outcome
        self._rules = rules
        self._attended: list[float] = []
        self._troubled: dict[Role, list[int]] = {"participant": [], "system": []}
        self.confounds = self._read()
        self.seconds = round(self._attended[-1] + self.confounds.away_seconds, 6)
        """The episode's clock at its end, less the time for which the platform had lost a connection."""
        self.last = log[-1]

    def events(self, types: frozenset[str]) -> Iterator[tuple[Record, Any]]:
        """The events of these types. No others are decoded."""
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
            if record.type == type and record.cause and self.undisturbed("system", record.cause, record.seq):
                cause = self._log[record.cause - 1]
                if answering in (None, cause.type):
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
        """Also notes each event's time, and the events after which a role was in trouble."""
        absent: dict[Role, bool] = {}  # Whether through an outage.
        reports: list[Conditions] = []
        hidden: bool | None = None
        before = cut_off = stalled = away = unseen = 0.0
        for record in self._log:
            passed, before = record.at - before, record.at
            if absent and any(absent.values()):
                cut_off += passed
            elif "participant" in absent:
                away += passed
            elif hidden:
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
                        for troubled in self._troubled.values():
                            troubled.append(record.seq - 1)
                    case Observed(conditions):
                        reports.append(conditions)
                        hidden = hidden if conditions.hidden is None else conditions.hidden
            if hidden or "participant" in absent:
                self._troubled["participant"].append(record.seq)
            if "system" in absent:
                self._troubled["system"].append(record.seq)
        devices = Counter(report.input for report in reports if report.input)
        return Confounds(
            fps=middle([report.fps for report in reports if report.fps is not None]),
            rtt_ms=middle([report.rtt_ms for report in reports if report.rtt_ms is not None]),
            input=devices.most_common(1)[0][0] if devices else None,
            hidden_seconds=None if hidden is None else round(unseen, 6),
            away_seconds=round(away, 6),
            outage_seconds=round(cut_off + stalled, 6),
        )
