"""Finds the worker that serves one of a run's systems."""

from typing import Literal, NamedTuple, Protocol

from give_runtime.live.base import LiveStore
from give_schemas.bus import Presence
from give_schemas.errors import UserError

ABSENT_LOOKS = 120
"""A run looks four times a second, so this is half a minute."""


class Host(Protocol):
    lost: dict[str, str]
    """What became of each worker that is known to be gone."""

    async def worker(self) -> Presence | None:
        """The worker for the next episodes, or None if they must wait. May raise `UserError`."""


class Partner(NamedTuple):
    """A program that holds the same seat in all of a run's episodes, whichever system is being tested."""

    host: Host
    kind: Literal["system", "simulated"]


class Connected:
    """A system whose owner runs its workers. The gateway ends their episodes if they fail."""

    def __init__(self, live: LiveStore, system: str, task: str, version: str | None = None) -> None:
        self.lost: dict[str, str] = {}
        self._live, self._system, self._task, self._version = live, system, task, version
        self._misses = 0

    async def keep_to(self, version: str | None) -> None:
        """Use only workers of this version from now on, or else of the version that is there."""
        worker = await self.worker()
        self._version = version or (worker.version if worker else None)

    async def worker(self) -> Presence | None:
        found = [
            each
            for each in await self._live.workers()
            if (each.system, each.task) == (self._system, self._task)
            and each.capacity
            and self._version in (None, each.version)
        ]
        self._misses = 0 if found else self._misses + 1
        if self._misses > ABSENT_LOOKS:
            which = "" if self._version is None else f" of version {self._version}"
            raise UserError(f"{self._system} no longer has a worker{which}. The finished episodes are kept.")
        return max(found, key=lambda each: (each.capacity, each.worker), default=None)
