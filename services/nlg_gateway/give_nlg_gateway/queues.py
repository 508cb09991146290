"""Workers that consume a RabbitMQ queue.

A system's workers can publish only to that system's exchange, so the queue on which a batch arrives proves
whose it is.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NoReturn

from aio_pika.abc import AbstractChannel
from aiormq import spec
from aiormq.abc import AbstractChannel as RawChannel
from aiormq.abc import DeliveredMessage

from give_nlg_gateway.codec import JSON, MSGPACK, Codec, ProtocolError
from give_nlg_gateway.workers import Workers
from give_runtime.bus.broker import TIMEOUT_SECONDS, Broker, as_ordinary_failure
from give_runtime.bus.rabbit import INBOX_LIMITS, declare_system
from give_runtime.logs import tolerating
from give_runtime.settings import Settings
from give_schemas.worker import worker_queue

MAX_UNSENT = 2_000
PREFETCH = 16
"""Beyond this, the batches of a system that is being held back wait in the broker."""
MAX_WAITING = 20_000


class _QueueLine:
    def __init__(self, door: "QueueTransport", system: str, codec: Codec) -> None:
        self.codec = codec
        self.route = door.route
        self._door = door
        self._system = system

    def send(self, worker: str, data: bytes) -> None:
        with suppress(asyncio.QueueFull):  # The worker sees the gap, and opens a new session.
            queue = worker_queue(self._door.namespace, self._system, worker)
            self._door.unsent.put_nowait((queue, self.codec.content_type, data))


class QueueTransport:
    def __init__(self, settings: Settings, workers: Workers, route: str) -> None:
        self.namespace = settings.namespace
        self.route = route
        self.unsent: asyncio.Queue[tuple[str, str, bytes]] = asyncio.Queue(MAX_UNSENT)
        self._broker = Broker(settings.amqp_url)
        self._workers = workers
        self._served: set[str] = set()
        self._channel: RawChannel

    @property
    def steady_seconds(self) -> float:
        return self._broker.steady_seconds

    async def open(self) -> None:
        async def setup(channel: AbstractChannel) -> None:
            self._channel = await channel.get_underlay_channel()

        await self._broker.open(patiently=True)
        await self._broker.keep(setup)

    async def serve(self, systems: Iterable[str]) -> None:
        for system in set(systems) - self._served:
            self._served.add(system)
            await self._broker.keep(partial(self._listen, system))

    async def run(self) -> NoReturn:
        while True:
            await self._publish(*await self.unsent.get())

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                while not self.unsent.empty():
                    await self._publish(*self.unsent.get_nowait())
        await self._broker.close()

    async def _publish(self, queue: str, content_type: str, data: bytes) -> None:
        properties = spec.Basic.Properties(content_type=content_type)
        with tolerating("publish to a worker"):
            await as_ordinary_failure(
                self._channel.basic_publish(
                    data, routing_key=queue, properties=properties, timeout=TIMEOUT_SECONDS
                )
            )

    async def _listen(self, system: str, channel: AbstractChannel) -> None:
        lines = {codec.content_type: _QueueLine(self, system, codec) for codec in (JSON, MSGPACK)}

        budget, in_turn, latest = self._workers.budgets[system], asyncio.Lock(), 0

        async def deliver(message: DeliveredMessage) -> None:
            nonlocal latest
            tag = latest = message.delivery_tag or 0
            kind = message.header.properties.content_type or ""
            async with in_turn:  # Each delivery is a task of its own.
                await budget.wait()
                with suppress(ProtocolError):  # It has been logged, and names nobody to tell.
                    self._workers.receive(system, lines.get(kind, lines[JSON.content_type]), message.body)
            if tag == latest or tag % (PREFETCH // 2) == 0:
                with tolerating("acknowledge a worker's batch"):
                    await as_ordinary_failure(message.channel.basic_ack(tag, multiple=True, wait=False))

        exchange, shared = await declare_system(channel, self.namespace, system)
        own = await channel.declare_queue(
            exclusive=True, arguments={**INBOX_LIMITS, "x-max-length": MAX_WAITING}
        )
        await own.bind(exchange, self.route)
        raw = await channel.get_underlay_channel()
        # A gateway that is frozen swallows only one `Hello`: the next goes to another.
        for queue, prefetch in ((own, PREFETCH), (shared, 1)):
            await channel.set_qos(prefetch_count=prefetch)
            await raw.basic_consume(queue.name, deliver)
