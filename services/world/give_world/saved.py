"""What is saved of a running episode after every change."""

from msgspec import Raw, Struct

from give_schemas.base import Refusal, Role
from give_schemas.bus import holder_of, holders_of
from give_schemas.episode import Occupant, SystemRef


class SeatState(Struct, omit_defaults=True):
    """One role's connection to the episode."""

    holder: str
    left_at: float
    """The Unix time since which it has been empty, if it is not `connected`."""
    connected: bool = False
    outage: bool = False
    """It is empty through the platform's fault."""
    inbox: str = ""
    epoch: int = 0
    acked: int = 0
    key: int = 0
    told: int = 0
    refusals: list[Refusal] = []
    """Those that the edge may not have seen."""
    paid_until: float = 0
    """For the rate limit: each command moves this on by its share of a second."""
    ready: int = -1
    wake_at: float | None = None
    wakes: int = 0
    """How often it has been woken within the simulated clock's current second."""


class SeatHolders(Struct):
    """The part of a `Started` that says whose the episode is, should the rest be unreadable."""

    participation: str | None = None
    system: SystemRef | None = None
    seats: dict[Role, Occupant] = {}

    def holders(self) -> dict[Role, str]:
        if self.seats:
            return {seat: holder_of(occupant) for seat, occupant in self.seats.items()}
        name, worker = (self.system.name, self.system.worker) if self.system else (None, None)
        return holders_of(self.participation, name, worker)


class Position(Struct):
    """The part of a `SavedEpisode` that is enough to end the log, should the rest be unreadable."""

    seq: int
    at: float = 0


class SavedEpisode(Struct, omit_defaults=True):
    seats: dict[Role, SeatState]
    wall: float
    """The Unix time of the last event."""
    seq: int = 0
    at: float = 0
    origin: float | None = None
    """The Unix time at which the episode's clock read zero, once it has started."""
    halted_at: float | None = None
    """The Unix time since which the clock has stood, while a seat is empty through an outage."""
    asked_at: float = 0
    """In an automatic task, when the system was last told of anything, on the episode's clock."""
    state: Raw = Raw(b"null")
    """The task's own."""
