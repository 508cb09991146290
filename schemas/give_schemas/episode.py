"""The commands and events that episodes of every task share, and the envelope that the log stores."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct

from give_schemas.base import FORMAT_VERSION, ClockKind, Command, Event, Outcome, Role, Text


class Record(Struct, frozen=True, omit_defaults=True):
    """One event as it is logged. `data` is its JSON, kept byte for byte."""

    episode: str
    seq: int
    """Counts from 1, without gaps."""
    type: str
    at: float
    """Seconds on the episode's own clock, which starts once every role is there and stops in an outage."""
    wall: float
    """Unix time at the world service."""
    data: Raw
    v: int
    client_at: float | None = None
    """Unix time on the browser's clock, for events that a participant's command caused."""
    cause: int | None = None
    """For events that a system's command caused: the `seq` of the event that it was answering."""
    seat: Role | None = None
    """In an episode whose first event has `seats`: the seat whose command caused this event."""


class SystemRef(Struct, frozen=True, omit_defaults=True):
    name: str
    version: str
    worker: str
    giver: str | None = None
    """If a person gives the instructions: an id that is the same in all their games, and names nobody."""
    away_seconds: float | None = None
    """How long that person may be disconnected."""


class Occupant(Struct, frozen=True, omit_defaults=True):
    """Who holds one seat of an episode."""

    kind: Literal["person", "system", "simulated"]
    participation: str | None = None
    """Of a participant, or of a simulated player that connects as one."""
    system: SystemRef | None = None
    """Of a worker's program, or of a person who stands in for a system."""

    @property
    def as_system(self) -> bool:
        """Whether it takes part as a system does: a worker's program, or a person who stands in for one."""
        return self.system is not None or self.kind == "system"

    @property
    def shared_commands(self) -> "tuple[type[Command], ...]":
        """What it may send in any task, beside its seat's own commands."""
        if not self.as_system:
            return (Observe, Quit)
        return (Note,) if self.kind == "system" else (Note, Quit)


class Limits(Struct, frozen=True):
    seconds: float = 1200.0
    """The episode times out when its clock gets here."""
    away_seconds: float = 120.0
    """How long a participant may be disconnected before the episode counts as abandoned.

    On a simulated clock, and in an automatic task: how long the system may take over one answer.
    """


class Started(Event, frozen=True, tag="started", kw_only=True, omit_defaults=False):
    """The first event. It holds all that is needed to replay the episode."""

    task: str
    config: Raw
    seed: int
    platform_version: str
    limits: Limits = Limits()
    clock: ClockKind = "real"
    purpose: Literal["evaluation", "tutorial"] = "evaluation"
    material: str = ""
    """The name of the world, or of whatever else the episode is about."""
    system: SystemRef | None = None
    eligible: tuple[str, ...] = ()
    """The systems among which this one was drawn."""
    participation: str | None = None
    player: str = "person"
    """`person`, or the name of the simulated player."""
    study: str | None = None
    study_version: int | None = None
    run: str | None = None
    format: int = FORMAT_VERSION
    language: str = "en"
    """The study's, which systems are told."""
    seats: dict[Role, Occupant] = {}
    """Who holds each seat. `participation` and `system` repeat the first of their kind.

    Left empty, those two hold the seats `participant` and `system`.
    """
    position: int | None = None
    """In a study: its place among its participants' episodes, from 0."""
    factors: dict[str, str] = {}
    """The level of each of the study's own factors."""

    @property
    def occupants(self) -> dict[Role, Occupant]:
        """Who may hold each seat. An automatic task has no seat `participant`, and ignores that entry."""
        if self.seats:
            return self.seats
        kind: Literal["person", "simulated"] = "person" if self.player == "person" else "simulated"
        found = {"participant": Occupant(kind, self.participation)}
        if self.system:
            found["system"] = Occupant("person" if self.system.giver else "system", system=self.system)
        return found


class Connected(Event, frozen=True, tag="connected"):
    role: Role


class Disconnected(Event, frozen=True, tag="disconnected"):
    role: Role
    outage: bool = False
    """The platform lost the connection; the other side did not leave. The clock stands until it is back."""
    unnoticed: float = 0
    """For so many seconds before this event the outage had begun, and the clock still ran."""


class Stalled(Event, frozen=True, tag="stalled"):
    """The platform could not run this episode for a while. Its clock stood still meanwhile."""

    seconds: float


class Woken(Event, frozen=True, tag="woken"):
    """A simulated clock reached the time at which `role` asked to be woken."""

    role: Role


class Note(Command, frozen=True, tag="note"):
    """A system's remark for the log. No participant sees it."""

    text: Text
    data: dict[str, Any] = {}


class Noted(Event, frozen=True, tag="noted"):
    text: str
    data: dict[str, Any] = {}


class Conditions(Struct, frozen=True, omit_defaults=True):
    """What may confound a result. The browser reports the fields that it has just measured."""

    fps: Annotated[float, Meta(ge=0, le=1e4)] | None = None
    rtt_ms: Annotated[float, Meta(ge=0, le=1e7)] | None = None
    input: Literal["keyboard", "mouse", "touch"] | None = None
    hidden: bool | None = None


class Observe(Command, frozen=True, tag="observe"):
    conditions: Conditions


class Observed(Event, frozen=True, tag="observed"):
    conditions: Conditions


class Quit(Command, frozen=True, tag="quit"):
    """The participant gives up."""


class Tick(Command, frozen=True, tag="tick"):
    """Sent by the engine when a task's deadline has come."""


class Ended(Event, frozen=True, tag="ended"):
    """The last event."""

    outcome: Outcome
    detail: str = ""
    seat: Role | None = None
    """In an episode whose first event has `seats`: the one that quit, stayed away or failed."""


ERASED = Ended("cancelled", "The participant was erased.")
"""How a running episode ends when one of its people withdraws or is erased. It does not say which."""

SHARED_COMMANDS: dict[Role, tuple[type[Command], ...]] = {"participant": (Observe, Quit), "system": (Note,)}
"""Those of a participant and of a system. `Occupant.shared_commands` has the rule."""
SHARED_EVENTS: tuple[type[Event], ...] = (
    Started,
    Connected,
    Disconnected,
    Stalled,
    Woken,
    Noted,
    Observed,
    Ended,
)
