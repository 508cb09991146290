"""What the world service tells Prometheus. docs/how-to/monitoring.md lists it."""

from collections import Counter as Tally
from collections.abc import Iterable
from typing import NamedTuple, get_args

from prometheus_client import Counter, Gauge, Histogram

from give_plugins.registry import task_names
from give_schemas.base import Outcome
from give_schemas.bus import Presence
from give_schemas.episode import Started
from give_service.harness import LATENCY_BUCKETS


class Kind(NamedTuple):
    """An episode's labels."""

    task: str = ""
    purpose: str = ""
    player: str = ""
    system: str = ""

    @classmethod
    def of(cls, first: Started) -> "Kind":
        player = "person" if first.player == "person" else "simulated"
        return cls(first.task, first.purpose, player, first.system.name if first.system else "")


UNKNOWN = Kind()
"""Of an episode whose state was lost."""

EVENTS = Counter("give_events_emitted", "Events that the world service has committed.")
COMMIT = Histogram("give_commit_seconds", "Time for one write to the live store.", buckets=LATENCY_BUCKETS)
RUNNING = Gauge("give_episodes_running", "Episodes that this replica is running.", Kind._fields)
ENDED = Counter("give_episodes_ended", "Episodes that have ended.", [*Kind._fields, "outcome"])
SHARDS = Gauge("give_shards_owned", "Shards that this replica owns.")
BACKLOG = Gauge("give_logger_backlog", "Events that are waiting for the database.")
QUEUED = Gauge("give_queue_messages", "Messages that the bus has yet to hand to a logger.", ["queue"])
INSTRUCTION = Histogram(
    "give_action_to_instruction_seconds",
    "From applying a participant's action until the system's first answer to it is committed.",
    ["system"],
    buckets=LATENCY_BUCKETS,
)
_OUTAGES = Counter("give_outages", "Times that the platform interrupted an episode.", ["kind"])
STALLS = _OUTAGES.labels("stalled")
LOST_CONNECTIONS = _OUTAGES.labels("disconnected")

ENDED.labels(*UNKNOWN, "platform_failed")


class EpisodeCounter:
    """Counts the running episodes, and starts the series of those that could end next at zero.

    Prometheus sees no increase in a series that begins at 1.
    """

    def __init__(self) -> None:
        self._known: set[Kind] = set()
        for task in task_names():
            self._expect(Kind(task, "evaluation", "person"))
            self._expect(Kind(task, "tutorial", "person"))

    def expect(self, workers: Iterable[Presence]) -> None:
        for worker in workers:
            for player in ("person", "simulated"):
                self._expect(Kind(worker.task, "evaluation", player, worker.system))

    def count(self, running: Iterable[Kind]) -> None:
        tally = Tally(running)
        for kind in tally:
            self._expect(kind)
        for kind in self._known:
            RUNNING.labels(*kind).set(tally[kind])

    def _expect(self, kind: Kind) -> None:
        if kind not in self._known:
            self._known.add(kind)
            for outcome in get_args(Outcome):
                ENDED.labels(*kind, outcome)
            if kind.system:
                INSTRUCTION.labels(kind.system)
