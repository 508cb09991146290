"""Runs one partition's episodes: gather messages, apply them, commit, and only then tell anybody."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress

from give_runtime.bus.mail import DROPPED, MAX_WAITING, Inbox, Outbox, encode
from give_runtime.bus.pace import CROWD_SECONDS, Pace, brief
from give_runtime.live.base import Partition
from give_runtime.logs import tolerating
from give_runtime.loops import repeat, together, wait_for_event
from give_schemas.bus import ToWorld
from give_store.context import Context
from give_world import metrics
from give_world.host import STALL_SECONDS, Host, Result

SCAN_SECONDS = 0.05
RENEW_SECONDS = 0.5
CROWD = 300
"""So many episodes send a batch of commands every `CROWD_SECONDS`, or sooner."""
MAX_BATCH = 4_000
LOG_LINGER_SECONDS = 0.2
"""Play does not wait for the logger, so its messages may as well be few and large."""


class PartitionRunner:
    """It has its own inbox and leases, so that one partition's outage stops no other."""

    def __init__(self, context: Context, index: int, replica: str) -> None:
        self.context, bus = context, context.bus
        self.live: Partition = context.live.partitions[index]
        self._inbox = Inbox[ToWorld](bus, "world", ToWorld, self._receive)
        self._inbox.name = f"world-{index}-{replica}"
        self._outbox = Outbox(bus.send, 0)
        self._pace = Pace(bus.rest_seconds, brief)
        self._log = Outbox(lambda _, body: bus.log(body, index), 0, least=LOG_LINGER_SECONDS)
        self._host = Host()
        self._waiting: list[ToWorld] = []
        self._unsent = defaultdict[str, list[bytes]](list)
        self._arrived = asyncio.Event()
        self._ran_at = self._renewed_at = self._scanned_at = 0.0
        self._used = time.monotonic(), time.process_time()
        self._unsure = False
        """A write may or may not have happened, so what is in memory cannot be trusted."""

    def trouble(self) -> str | None:
        if not self._inbox.healthy:
            return "the bus is not answering"
        return None if time.time() - self._ran_at < STALL_SECONDS else "the live store is not answering"

    async def run(self) -> None:
        with tolerating("read the live store's settings"):
            await self.live.check_durability()
        try:
            await together(
                self._inbox.run(),
                self._work(),
                repeat("invite workers", 1, self._invite),
                repeat("report the load", 1, self._report_load),
            )
        finally:
            await self._outbox.close()
            await self._log.close()
            with suppress(Exception):
                await self.live.release(self._inbox.name)

    def _receive(self, messages: list[ToWorld]) -> None:
        if len(self._waiting) < MAX_WAITING:
            self._waiting += messages
            self._arrived.set()
        else:
            DROPPED.labels("full").inc(len(messages))

    async def _work(self) -> None:
        while True:
            if not self._waiting:
                await wait_for_event(self._arrived, _patience(len(self._host.episodes)))
            # Without the bus nobody can play: let the clocks stop, and the leases go to another replica.
            if self._inbox.healthy:
                with tolerating("run episodes"):
                    await self._run_batch()
                    continue
                self._unsure = True
                self._host = Host()
            elif self._host.episodes:  # The outage began with the silence, not when that was noticed.
                self._ran_at = min(self._ran_at, time.time() - self._inbox.silent_seconds)
            self._waiting.clear()  # The edges send them again.
            await asyncio.sleep(0.1)

    async def _run_batch(self) -> None:
        live, host = self.live, self._host
        if self._unsure or time.time() - self._renewed_at > RENEW_SECONDS:
            await self._renew()
        messages, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
        markers = (
            await live.markers(unknown_episodes)
            if (unknown_episodes := host.unknown_episodes(messages))
            else {}
        )
        wall = self._check_for_stall()
        if scan := wall - self._scanned_at >= SCAN_SECONDS * 0.9:
            self._scanned_at = wall
        result = host.run(messages, markers, wall, scan=scan)
        if result.commit.fences:
            with metrics.COMMIT.time():
                await live.commit(result.commit)
            result.measure(time.time())
        self._post(result)
        self._log.extend("", result.commit.events.values())
        # Sending takes several rounds of the event loop, and the next batch would hold them up.
        await self._outbox.flush(self.context.bus.rest_seconds)
        # Everything downstream arrives in step with these batches, and so needs no pause of its own.
        await asyncio.sleep(max(0, self._pace.after(len(messages)) - (time.time() - wall)))

    def _post(self, result: Result) -> None:
        """Send a batch's mail. In a crowd, what nobody waits for is cheaper to send with the next."""
        mail, overdue = self._unsent, {*self._unsent}
        for inbox, message in result.mail:
            mail[inbox].append(message)
        in_crowd = self.context.bus.rest_seconds and len(self._host.episodes) >= CROWD
        for inbox in result.awaited | overdue if in_crowd else [*mail]:
            self._outbox.extend(inbox, mail.pop(inbox, ()))

    def _check_for_stall(self) -> float:
        wall = time.time()
        if wall - self._ran_at > STALL_SECONDS:
            self._host.stall(self._ran_at, wall)
        self._ran_at = wall
        return wall

    async def _renew(self) -> None:
        live, host = self.live, self._host
        leases = await live.lease(self._inbox.name, self._ran_at, afresh=self._unsure)
        self._renewed_at, self._unsure = time.time(), False
        host.keep_only(leases)
        new = {shard: await live.load(shard) for shard in leases if shard not in host.leases}
        wall = self._check_for_stall()
        for shard, saved in new.items():
            host.adopt(shard, leases[shard], saved, wall)

    @property
    def host(self) -> Host:
        """A replica in trouble is losing its shards to the others, which count them from then on."""
        return Host() if self.trouble() else self._host

    async def _report_load(self) -> None:
        (wall, used), self._used = self._used, (time.monotonic(), time.process_time())
        if not self.trouble():
            await self.live.report_load(self._inbox.name, (self._used[1] - used) / (self._used[0] - wall))

    async def _invite(self) -> None:
        if waiting := self._host.invitations():
            gateways = {
                (each.system, each.worker): each.gateway for each in await self.context.live.workers()
            }
            for invite in waiting:
                if gateway := gateways.get((invite.system, invite.worker)):
                    self._outbox.put(gateway, encode(invite))


def _patience(episodes: int) -> float:
    """Say how long to wait for messages. A crowd's deadlines can wait for its next batch of commands."""
    return 0.2 if not episodes else SCAN_SECONDS if episodes < CROWD else 2 * CROWD_SECONDS
