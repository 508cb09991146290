"""What a live store does."""

import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from give_runtime.logs import heeding_cancellation
from give_schemas.base import Outcome, Role
from give_schemas.bus import Presence

LEASE_SECONDS = 3.0
PRESENCE_SECONDS = 4.0
MARKER_SECONDS = 86_400
"""How long an ended episode's marker stays."""


class FencedError(Exception):
    """A shard has passed to another owner. Nothing was written."""


class Lease(NamedTuple):
    fence: str
    """Changes whenever the shard does not stay in one owner's memory."""
    stopped_at: float
    """When the shard's episodes were last run before this lease."""


class Marker(msgspec.Struct, frozen=True):
    """What stays of an ended episode, so that a late `Start` cannot revive it."""

    seq: int
    outcome: Outcome
    holders: dict[Role, str] = {}
    """Who may still catch up on it."""


class Saved(NamedTuple):
    episode: str
    started: bytes
    state: bytes


@dataclass
class Commit:
    """All that one batch changed. The dictionaries are keyed by episode, or by `event_key`."""

    fences: dict[int, str] = field(default_factory=dict)
    started: dict[str, bytes] = field(default_factory=dict)
    states: dict[str, bytes] = field(default_factory=dict)
    ended: dict[str, Marker] = field(default_factory=dict)
    events: dict[str, bytes] = field(default_factory=dict)


class Announcement(msgspec.Struct):
    at: float
    workers: list[Presence]


def event_key(episode: str, seq: int) -> str:
    return f"{episode}:{seq}"


class LiveStore(ABC):
    """What every service asks of the running episodes."""

    @property
    @abstractmethod
    def partitions(self) -> "Sequence[Partition]":
        """The parts that the world service writes to, each of which can fail by itself."""

    @abstractmethod
    async def owners(self) -> Mapping[int, str]:
        """The inbox of each shard's last owner, or nothing if no world service is running."""

    def reachable(self, shard: int) -> bool:
        """Whether the shard's server answered when it was last asked."""
        return True

    async def loads(self) -> Mapping[str, float]:
        """The share of a core that each owner's process is using, where replicas are possible."""
        return {}

    @abstractmethod
    async def markers(self, episodes: Sequence[str]) -> dict[str, Marker]: ...

    @abstractmethod
    async def unknown(self, episodes: Sequence[str]) -> list[str]:
        """Pick the episodes that have neither a state nor a marker."""

    @abstractmethod
    async def pending(self, keys: Sequence[str]) -> list[bytes]:
        """Fetch those of these events that are still here."""

    @abstractmethod
    def scan_pending(self) -> AsyncIterator[dict[str, bytes]]:
        """Yield every event that is still here, a page at a time."""

    @abstractmethod
    async def forget(self, keys: Sequence[str]) -> None:
        """Let go of events that are now in the database."""

    @abstractmethod
    async def backlog(self) -> int:
        """How many events are waiting for the logger."""

    async def announce(self, gateway: str, workers: list[Presence]) -> None:
        """Say which workers a gateway has. It is believed for `PRESENCE_SECONDS`."""
        await self._set_gateway(gateway, msgspec.json.encode(Announcement(time.time(), workers)))

    async def workers(self) -> list[Presence]:
        found: dict[tuple[str, str], Presence] = {}
        with heeding_cancellation():  # Commands poll this until they are cancelled.
            announcements = {
                gateway: msgspec.json.decode(data, type=Announcement)
                for gateway, data in (await self._gateways()).items()
            }
            for gateway, announcement in sorted(announcements.items(), key=lambda item: item[1].at):
                if time.time() - announcement.at < PRESENCE_SECONDS:
                    found |= {(worker.system, worker.worker): worker for worker in announcement.workers}
                else:
                    await self._set_gateway(gateway, None)
        return list(found.values())

    async def has_gateway(self) -> bool:
        with heeding_cancellation():
            await self.workers()  # Forgets those that have fallen silent.
            return bool(await self._gateways())

    @abstractmethod
    async def _set_gateway(self, gateway: str, announcement: bytes | None) -> None: ...

    @abstractmethod
    async def _gateways(self) -> Mapping[str, bytes]: ...

    @abstractmethod
    async def close(self) -> None: ...


class Partition(LiveStore):
    """One server's shards."""

    @property
    def partitions(self) -> "Sequence[Partition]":
        return (self,)

    async def check_shards(self) -> None:
        """Raise `UserError` if the server holds episodes that belong to another."""
        return

    async def report_load(self, owner: str, load: float) -> None:
        return

    async def check_durability(self) -> None:
        """Warn if the server is set up so that it can lose a commit."""
        return

    @abstractmethod
    async def lease(self, owner: str, ran_at: float, *, afresh: bool = False) -> Mapping[int, Lease]:
        """Renew, take or give up shards so that `owner` has its fair share, and return those.

        `afresh` changes their fences, so that a write of uncertain fate can no longer land.
        """

    @abstractmethod
    async def release(self, owner: str) -> None:
        """Let others take the shards at once."""

    @abstractmethod
    async def load(self, shard: int) -> list[Saved]: ...

    @abstractmethod
    async def commit(self, commit: Commit) -> None:
        """Write all of it durably, or none of it."""
