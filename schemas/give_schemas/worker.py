"""The worker protocol, which is the same over RabbitMQ and over the gateway's WebSocket.

Each side sends numbered batches within a session. A worker opens a session with `Hello`, and opens a new
one whenever it misses a batch, hears nothing for `SILENCE_SECONDS`, or is told to `Reset`. That one
mechanism repairs every loss: the gateway resumes each episode after the `seq` that `Hello` names, and the
worker sends its unacknowledged `Act`s again.
"""

from typing import Annotated, Generic, TypeVar, final

from msgspec import Meta, Raw, Struct

from give_schemas.base import FORMAT_VERSION, ClockKind, Name, Refusal

HEARTBEAT_SECONDS = 1.0
"""Each side sends a batch at least this often, empty if need be."""
SILENCE_SECONDS = 4.0
MAX_BATCH_BYTES = 1 << 20
"""The most that a worker may send at once."""
MAX_CAPACITY = 10_000

STOPPED = "The worker was stopped."
"""Why the episodes of a worker that says `Goodbye` have ended."""
OUTAGE = "The model's provider failed"
"""How the `detail` begins of an episode that a provider's outage has ended as `platform_failed`."""
WEBSOCKET_PATH = "/worker"
"""Dialled with `Authorization: Bearer TOKEN`. Text frames hold JSON, binary frames msgpack."""

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,48}\Z")]
Count = Annotated[int, Meta(ge=0, le=2**53)]


def seat_id(episode: str, seat: str) -> str:
    """Return what a worker's messages call an episode. Each seat has its own id, so a worker can hold two."""
    return episode if seat == "system" else f"{episode}--{seat}"


def split_seat_id(id: str) -> tuple[str, str]:
    """Return the episode and the seat from which `seat_id` made an id."""
    episode, _, seat = id.partition("--")
    return episode, seat or "system"


class Message(Struct, frozen=True, tag_field="type", omit_defaults=True):
    pass


@final
class Hello(Message, frozen=True, tag="hello"):
    """The only message of a session's first batch. The worker then waits for `Welcome`."""

    worker: Id
    """Random, and the same for the life of the process."""
    system: Name
    task: Name
    version: Annotated[str, Meta(min_length=1, max_length=200)]
    capacity: Annotated[int, Meta(ge=0, le=MAX_CAPACITY)]
    episodes: Annotated[dict[Id, Count], Meta(max_length=MAX_CAPACITY)] = {}
    """The episodes in progress, each with the last `seq` received."""
    exact_poses: bool = False
    """The hunt: the worker understands free movement. If not, such games are told in the grid's terms."""


@final
class Act(Message, frozen=True, tag="act"):
    """A command. `n` counts from 1 within the episode and goes on across sessions."""

    episode: Id
    n: Count
    command: Raw
    cause: Count | None = None
    """The `seq` of the event that this answers."""


@final
class Done(Message, frozen=True, tag="done"):
    """On a simulated clock: all up to `seq` is dealt with. Wake me at `wake_at`, if nothing comes first."""

    episode: Id
    seq: Count
    wake_at: Annotated[float, Meta(ge=0, le=1e9)] | None = None


@final
class Failed(Message, frozen=True, tag="failed"):
    """The system cannot go on with this episode, which ends as `system_failed`."""

    episode: Id
    error: Annotated[str, Meta(max_length=20_000)]
    outage: bool = False
    """The provider of the system's model failed. Outside a challenge, the end is then `platform_failed`."""


@final
class Capacity(Message, frozen=True, tag="capacity"):
    """A new capacity. A worker that wants to stop announces 0 and finishes its episodes."""

    capacity: Annotated[int, Meta(ge=0, le=MAX_CAPACITY)]


@final
class Goodbye(Message, frozen=True, tag="goodbye"):
    """The worker is leaving for good. Its episodes in progress end as `system_failed`."""


@final
class Welcome(Message, frozen=True, tag="welcome"):
    route: str
    """Over RabbitMQ: the routing key for the rest of this session."""


@final
class Rejected(Message, frozen=True, tag="rejected"):
    """The worker is not accepted, and trying again will not help."""

    reason: str


@final
class Reset(Message, frozen=True, tag="reset"):
    """The gateway has lost track of this session: open a new one."""

    reason: str = ""


@final
class Begin(Message, frozen=True, tag="begin"):
    """A new episode, with the system's view of it after the event `seq`."""

    episode: str
    """A `seat_id`, here and in every other message."""
    task: str
    seq: int
    at: float
    seed: int
    """For the system's own random choices. It is not the seed of the rules."""
    clock: ClockKind
    view: Raw
    seat: str = "system"
    """The name of the seat that the system holds."""
    language: str = "en"
    """The study's language, as a BCP 47 tag such as `de` or `pt-BR`."""


@final
class Happened(Message, frozen=True, tag="happened"):
    """An event. `seq` rises, with gaps where an event was not for the system. `ended` is the last."""

    episode: str
    seq: int
    at: float
    event: Raw


@final
class Acknowledged(Message, frozen=True, tag="acknowledged"):
    """Every `Act` up to `n` has been dealt with, and these among them were refused."""

    episode: str
    n: int
    refusals: tuple[Refusal, ...] = ()


@final
class Dropped(Message, frozen=True, tag="dropped"):
    """The platform knows no such episode for this worker: forget it."""

    episode: str
    reason: str


FromWorker = Hello | Act | Done | Failed | Capacity | Goodbye
ToWorker = Welcome | Rejected | Reset | Begin | Happened | Acknowledged | Dropped

M = TypeVar("M")


class Batch(Struct, Generic[M], frozen=True):
    """Decode as `Batch[Raw]` and then each message singly, skipping unknown types: formats grow."""

    session: Id
    """Random, chosen by the worker. Batches of any other session than the current one are ignored."""
    n: Count
    """Counts from 1 in each direction. `Reset` and `Rejected` hold whatever their batch's number."""
    worker: Id
    messages: list[M]
    v: int = FORMAT_VERSION


HELLO_ROUTE = "hello"
"""The routing key of a session's first batch."""


def system_exchange(namespace: str, system: str) -> str:
    """The direct exchange to which a system's workers publish. The gateway declares it."""
    return f"{namespace}.system.{system}.replies"


def worker_queue(namespace: str, system: str, worker: str) -> str:
    """The queue that a worker declares for itself, as exclusive, and consumes without acks."""
    return f"{namespace}.system.{system}.worker.{worker}"
