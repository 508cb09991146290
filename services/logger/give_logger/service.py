"""The logger: moves events into the database, and then out of the live store."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from prometheus_client import Counter, Gauge, Histogram
from sqlalchemy import func, select

from give_logger.store import Storable, keep_dead_letters, mark_complete, store
from give_logger.summaries import Summaries
from give_runtime.bus.mail import Inbox, ListDecoder
from give_runtime.live.base import event_key
from give_runtime.logs import log, tolerating
from give_runtime.loops import repeat, together, wait_for_event
from give_service.harness import LATENCY_BUCKETS, Service
from give_store import erasure
from give_store.context import Context
from give_store.tables import dead_letters

OVERDUE_SECONDS = 5.0
"""An event that has waited this long in the live store may have been lost on its way here."""

STORED = Counter("give_events_stored", "Events newly written to the database.")
DEAD = Counter("give_dead_letters", "Messages that could not be read, and were set aside.")
KEPT = Gauge("give_dead_letters_stored", "Rows in the table of dead letters.")
LAG = Histogram(
    "give_logger_lag_seconds", "Age of a batch's oldest event when it is stored.", buckets=LATENCY_BUCKETS
)


class LoggerService(Service):
    name = "logger"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._inbox = Inbox[None](context.bus, self.name, None, lambda _: None)
        self._decoder = ListDecoder[Storable](Storable)
        self._endings = asyncio.Event()
        self._summaries = Summaries(context.db)
        self._failing = False

    def trouble(self) -> str | None:
        if self._failing:
            return "the database is not answering"
        return None if self._inbox.healthy else "the bus is not answering"

    async def run(self) -> None:
        try:
            await together(
                self._inbox.run(),
                self.context.bus.consume_log(self._consume, self._end_lost),
                repeat("finish erasures", 1, lambda: erasure.settle(self.context)),
                repeat("sweep the live store", 2, lambda: self._sweep(OVERDUE_SECONDS)),
                repeat("mark episodes complete", 0.05, self._complete),
                repeat("count dead letters", 5, self._count_dead_letters),
                repeat("summarise episodes", 0.05, self._summaries.make_some),
            )
        finally:
            # Nobody else will, if this is the embedded form or the last logger.
            with tolerating("store the last events"):
                async with asyncio.timeout(3):
                    await self._sweep(0)
                    await mark_complete(self.context.db)

    async def _consume(self, bodies: list[bytes]) -> None:
        records: list[Storable] = []
        letters: list[tuple[bytes, str]] = []
        for body in bodies:
            good, bad = self._decoder.decode(body)
            records += good
            letters += bad
        await self._set_aside(letters)
        await self._store(records)
        with tolerating("let go of stored events"):
            await self.context.live.forget([event_key(record.episode, record.seq) for record in records])

    async def _end_lost(self, bodies: list[bytes]) -> None:
        await self._set_aside([(body, "delivered too often") for body in bodies])

    async def _sweep(self, age: float) -> None:
        live = self.context.live
        async for page in live.scan_pending():
            overdue: dict[str, list[Storable]] = {}
            for key, data in page.items():
                good, bad = self._decoder.decode(b"[%b]" % data)
                await self._set_aside(bad)
                if all(record.wall <= time.time() - age for record in good):
                    overdue[key] = good
            await self._store([record for records in overdue.values() for record in records])
            if overdue:
                await live.forget(list(overdue))

    async def _store(self, records: Sequence[Storable]) -> None:
        async def write() -> None:
            STORED.inc(await store(self.context.db, records))

        if records:
            await self._insist(write)
            LAG.observe(max(0, time.time() - min(record.wall for record in records)))
            if any(record.type == "ended" for record in records):
                self._endings.set()

    async def _set_aside(self, letters: Sequence[tuple[bytes, str]]) -> None:
        if letters:
            await self._insist(lambda: keep_dead_letters(self.context.db, letters))
            DEAD.inc(len(letters))
            log.error("dead letters were set aside", count=len(letters), reason=letters[0][1])

    async def _count_dead_letters(self) -> None:
        async with self.context.db.read() as connection:
            KEPT.set(await connection.scalar(select(func.count()).select_from(dead_letters)) or 0)

    async def _insist(self, write: Callable[[], Awaitable[None]]) -> None:
        """Hold on to the messages through an outage: handing them back would count as failed deliveries."""
        while True:
            with tolerating("write to the database"):
                await write()
                self._failing = False
                return
            self._failing = True
            await asyncio.sleep(0.5)

    async def _complete(self) -> None:
        await wait_for_event(self._endings, 1)
        self._summaries.expect(await mark_complete(self.context.db))
