"""Summarises episodes as they become complete, so that a report need not."""

import asyncio
from collections import deque
from collections.abc import Iterable

from prometheus_client import Counter
from sqlalchemy import select

from give_analysis.summaries import store
from give_runtime.logs import log
from give_runtime.loops import wait_for_event
from give_store.database import Database
from give_store.tables import erased_episodes

MAX_WAITING = 20_000
"""Beyond this the oldest are dropped. A report makes whichever summaries are missing."""
_AT_ONCE = 100

FAILED = Counter("give_summaries_failed", "Complete episodes whose logs could not be summarised.")


class Summaries:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: deque[tuple[str, str]] = deque(maxlen=MAX_WAITING)
        self._arrived = asyncio.Event()

    def expect(self, episodes: Iterable[tuple[str, str]]) -> None:
        """Takes each episode's id and task."""
        self._waiting.extend(episodes)
        if self._waiting:
            self._arrived.set()

    async def make_some(self) -> None:
        while not self._waiting:
            await wait_for_event(self._arrived, 60)
        batch = [self._waiting.popleft() for _ in range(min(_AT_ONCE, len(self._waiting)))]
        if not (failures := (await store.make(self._db, batch)).failures):
            return
        # An episode may have been erased, or discarded by its run, while it waited here.
        for row in await self._db.rows(
            select(erased_episodes).where(erased_episodes.c.episode.in_(failures))
        ):
            del failures[row.episode]
        for episode, reason in failures.items():
            FAILED.inc()
            log.error("an episode could not be summarised", episode=episode, reason=reason)
