"""Sees to it that every recorded episode starts and ends.

Those of a run that is alive are left to it: it may have services and a live store of its own.
"""

import time

import msgspec
from sqlalchemy import select

from give_schemas.base import Role
from give_schemas.bus import EndLost, Start, holders_of, system_holder
from give_service.edge import Edge
from give_store.context import Context
from give_store.runs import unattended
from give_store.tables import episode_seats, episodes, events, unfinished

RESEND_SECONDS = 1.5
LOST_SECONDS = 20.0
"""How long an episode must be missing from the live store, so that its last events can reach the log."""


class Sweeper:
    def __init__(self, context: Context, edge: Edge) -> None:
        self._context = context
        self._edge = edge
        self._missing_since: dict[tuple[str, int], float] = {}

    async def resend_starts(self) -> None:
        overdue = episodes.c.created_at < time.time() - RESEND_SECONDS
        query = select(episodes.c.id, episodes.c.unsent).where(
            unfinished, episodes.c.unsent.is_not(None), overdue, unattended()
        )
        if unsent := {row.id: row.unsent for row in await self._context.db.rows(query)}:
            for id in await self._context.live.unknown(list(unsent)):
                self._edge.send(Start(id, msgspec.Raw(unsent[id])))

    async def end_lost(self) -> None:
        """Only a Redis that has lost its data leaves episodes like this."""
        db = self._context.db
        earlier, self._missing_since = self._missing_since, {}  # Any failure begins the wait anew.
        cast = (episodes.c.participation, episodes.c.system, episodes.c.worker)
        query = select(episodes.c.id, *cast).where(unfinished, unattended())
        casts = {row.id: row[1:] for row in await db.rows(query.filter_by(unsent=None, outcome=None))}
        missing = await self._context.live.unknown(list(casts))
        if not (missing and await self._log_is_drained()):
            return
        for id in missing:
            newest = select(events.c.seq, events.c.at).filter_by(episode=id).order_by(events.c.seq.desc())
            if last := await db.row(newest.limit(1)):
                since = self._missing_since[id, last.seq] = earlier.get((id, last.seq), time.monotonic())
                if time.monotonic() - since >= LOST_SECONDS:
                    self._edge.send(EndLost(id, last.seq, last.at, await self._holders(id, *casts[id])))

    async def _holders(self, episode: str, *first: str | None) -> dict[Role, str]:
        """Find who may catch up on each seat. `first` is the participation, system and worker of its row."""
        rows = await self._context.db.rows(select(episode_seats).filter_by(episode=episode))
        return {
            row.seat: system_holder(row.system, row.worker) if row.worker else row.participation or ""
            for row in rows
        } or holders_of(*first)

    async def _log_is_drained(self) -> bool:
        """Otherwise the `seq` after the last that is stored may belong to an event that is still queued."""
        bus = self._context.bus
        depths = await bus.depths()
        return not depths or (not any(depths.values()) and await bus.has_logger())
