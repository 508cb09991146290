"""The world service, which applies the rules to the episodes of the shards that it holds."""

import secrets

from give_runtime.loops import repeat, together
from give_schemas.errors import UserError
from give_service.harness import Service
from give_store.context import Context
from give_world import metrics
from give_world.runner import PartitionRunner


class WorldService(Service):
    name = "world"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        replica, partitions = secrets.token_hex(4), range(len(context.live.partitions))
        self._runners = [PartitionRunner(context, index, replica) for index in partitions]
        self._counter = metrics.EpisodeCounter()

    def trouble(self) -> str | None:
        return next(filter(None, (runner.trouble() for runner in self._runners)), None)

    async def prepare(self) -> None:
        for runner in self._runners:
            try:
                await runner.live.check_shards()
            except UserError:
                raise
            except Exception:  # Its runner waits for it.
                continue

    async def run(self) -> None:
        await together(
            *(runner.run() for runner in self._runners),
            repeat("count episodes", 0.5, self._count),
            repeat("measure the queues", 1, self._measure),
        )

    async def _count(self) -> None:
        hosts = [runner.host for runner in self._runners]
        self._counter.count(episode.kind for host in hosts for episode in host.episodes.values())
        metrics.SHARDS.set(sum(len(host.leases) for host in hosts))

    async def _measure(self) -> None:
        """The logger's queues are measured here, since they matter most when no logger is running."""
        self._counter.expect(await self.context.live.workers())
        metrics.BACKLOG.set(await self.context.live.backlog())
        for queue, messages in (await self.context.bus.depths()).items():
            metrics.QUEUED.labels(queue).set(messages)
