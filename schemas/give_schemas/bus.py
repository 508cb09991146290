"""What the services say to each other. A bus message is a JSON list of these.

An *edge* is a service that connects one role of an episode to the world service. Any of these messages may
be lost, repeated or late: see docs/explanation/architecture.md for how each loss is repaired.
"""

from typing import final
from zlib import crc32

from msgspec import Raw, Struct

from give_schemas.base import ClockKind, Outcome, Refusal, Role
from give_schemas.episode import ERASED, Occupant

SHARDS = 64
RUN_PREFIX = "run-"
"""Begins the id of a worker that serves one run. It never has capacity, so no study can use it."""
BRIDGE_PREFIX = "bridge-"
"""Begins the id of a worker that runs inside a gateway, and so cannot outlive it."""


def shard_of(episode: str) -> int:
    return crc32(episode.encode()) % SHARDS


def system_holder(system: str, worker: str) -> str:
    return f"{system}/{worker}"


def holder_of(occupant: Occupant) -> str:
    """Return the `holder` with which an occupant attaches to its seat."""
    system = occupant.system
    return system_holder(system.name, system.worker) if system else occupant.participation or ""


def holders_of(participation: str | None, system: str | None, worker: str | None) -> dict[Role, str]:
    """Return the holder of each seat of an episode whose first event has no `seats`."""
    holders: dict[Role, str] = {"participant": participation or ""}
    if system and worker:
        holders["system"] = system_holder(system, worker)
    return holders


class Message(Struct, tag_field="type", omit_defaults=True, gc=False):
    episode: str


@final
class Start(Message, tag="start"):
    started: Raw
    """The episode's first event."""
    gateway: str = ""
    """The inbox at which its workers were last seen."""
    gateways: dict[Role, str] = {}
    """The same by seat, for those that were seen elsewhere."""


@final
class EndLost(Message, tag="bury"):
    """End an episode whose live state was lost. Its stored log stops at `seq`, at the time `at`."""

    seq: int
    at: float
    holders: dict[Role, str] = {}


Bury = EndLost
"""Its name in 0.1.0."""


@final
class Cancel(Message, tag="cancel"):
    """End an episode from outside its seats."""

    outcome: Outcome = ERASED.outcome
    detail: str = ERASED.detail
    seat: Role | None = None
    """The one whose fault it is."""


class Addressed(Message):
    """Belongs to one attachment of one role. A higher `epoch` fences every lower one."""

    role: Role
    epoch: int


class FromEdge(Addressed):
    inbox: str


@final
class Attach(FromEdge, tag="attach"):
    holder: str
    """Who is asking: see `holder_of`."""


@final
class Detach(FromEdge, tag="detach"):
    """It is repeated until `Denied` or `Over` answers it."""

    outage: bool = False


@final
class Poll(FromEdge, tag="poll"):
    """The edge is still here, and asks whether it has missed anything."""

    seen: int
    """The last `Update.acked` that it got."""
    silent: bool = False
    """The edge has not heard from its worker or browser lately, though it has not given up on it."""


class Order(FromEdge):
    """Applied once, in the order of `n`, which counts from 1 within the epoch."""

    n: int
    seen: int


@final
class Do(Order, tag="do"):
    command: str
    """JSON from outside, as a string so that nothing in it can spoil the list around it."""
    key: int | None = None
    """Rises through the episode, across epochs. A command whose key has been passed is skipped."""
    client_at: float | None = None
    cause: int | None = None


@final
class Ready(Order, tag="ready"):
    """On a simulated clock: this role has dealt with all up to `seq`."""

    seq: int
    wake_at: float | None = None


@final
class Abort(Order, tag="abort"):
    outcome: Outcome
    detail: str


class Attached(Addressed, tag="attached"):
    """The role's view after the event `seq`. It comes once every role has attached."""

    task: str
    clock: ClockKind
    seed: int
    """The role's own; it does not give away the seed of the rules."""
    seq: int
    at: float
    view: Raw
    key: int
    told: int
    """The `seq` of the last event that was for this role."""
    language: str = "en"


class Projected(Struct, gc=False):
    """An event as one role may see it."""

    seq: int
    at: float
    type: str
    event: Raw


class Update(Addressed, tag="update"):
    told: int
    """The `seq` of the role's last event before these. An edge that lacks it has missed some."""
    acked: int
    events: list[Projected] = []
    refusals: list[Refusal] = []
    halted: bool = False
    """The clock stands, because the platform has lost another role's connection."""
    away: tuple[Role, ...] = ()
    """The other roles that have disconnected or gone silent, and may yet come back. The clock runs."""


class Over(Addressed, tag="over"):
    """The episode has ended, with the event `seq`."""

    seq: int


class Denied(Addressed, tag="denied"):
    """This attachment is finished: it was `replaced`, or is `unauthorised`."""

    code: str


@final
class Invite(Message, tag="invite"):
    """To a gateway: attach this worker. It is repeated until the worker is attached."""

    system: str
    worker: str
    seat: Role = "system"


class Presence(Struct, frozen=True):
    """A worker that is connected to a gateway."""

    system: str
    worker: str
    task: str
    version: str
    capacity: int
    gateway: str


ToWorld = Start | EndLost | Cancel | Attach | Detach | Poll | Do | Ready | Abort
ToEdge = Attached | Update | Over | Denied | Invite
