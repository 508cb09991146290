"""The deployed form's bus."""

import asyncio
from collections.abc import Callable

from aio_pika.abc import AbstractChannel, AbstractExchange, AbstractQueue
from aiormq import spec
from aiormq.abc import AbstractChannel as RawChannel
from aiormq.abc import DeliveredMessage

from give_runtime.bus.base import Bus, LogHandler
from give_runtime.bus.broker import TIMEOUT_SECONDS, Broker, as_ordinary_failure
from give_runtime.logs import tolerating
from give_runtime.loops import together
from give_schemas.worker import HELLO_ROUTE, SILENCE_SECONDS, system_exchange

INBOX_LIMITS = {"x-max-length-bytes": 64 << 20, "x-message-ttl": 10_000}
HELLO_LIMITS = {"x-max-length-bytes": 16 << 20, "x-message-ttl": int(SILENCE_SECONDS * 1_000)}
MAX_LOG_BYTES = 1 << 30
DELIVERY_LIMIT = 20
PREFETCH = 32
_TRANSIENT = spec.Basic.Properties(message_id="-")
"""Without an id, aiormq would draw one for each message."""


def inbox_exchange(namespace: str) -> str:
    return f"{namespace}.inboxes"


def log_queue(namespace: str, partition: int = 0) -> str:
    return f"{namespace}.log" + (f".{partition}" if partition else "")


def dead_queue(namespace: str) -> str:
    return f"{namespace}.log.dead"


def durable_queues(namespace: str, partitions: int) -> list[str]:
    return [*(log_queue(namespace, partition) for partition in range(partitions)), dead_queue(namespace)]


def hello_queue(namespace: str, system: str) -> str:
    """Shared by the gateways: whichever takes a worker's `Hello` serves its session."""
    return f"{namespace}.gateway.hello.{system}"


async def declare_system(
    channel: AbstractChannel, namespace: str, system: str
) -> tuple[AbstractExchange, AbstractQueue]:
    """The exchange to which a system's workers publish, and the queue for their first batches."""
    exchange = await channel.declare_exchange(system_exchange(namespace, system), durable=True)
    queue = await channel.declare_queue(
        hello_queue(namespace, system), durable=True, arguments={**HELLO_LIMITS}
    )
    await queue.bind(exchange, HELLO_ROUTE)
    return exchange, queue


class RabbitBus(Bus):
    rest_seconds = 0.03

    def __init__(self, url: str, namespace: str, partitions: int = 1) -> None:
        self._logs = [log_queue(namespace, partition) for partition in range(partitions)]
        self._broker = Broker(url)
        self._namespace = namespace
        self._exchange = inbox_exchange(namespace)
        self._quick: RawChannel
        self._confirmed: RawChannel

    async def open(self) -> None:
        async def quick(channel: AbstractChannel) -> None:
            await channel.declare_exchange(self._exchange, durable=True)
            self._quick = await channel.get_underlay_channel()

        async def confirmed(channel: AbstractChannel) -> None:
            await self._declare_log(channel)
            self._confirmed = await channel.get_underlay_channel()

        await self._broker.open()
        await self._broker.keep(quick)
        await self._broker.keep(confirmed, confirms=True)

    async def listen(self, inbox: str, receive: Callable[[bytes], None]) -> None:
        async def deliver(message: DeliveredMessage) -> None:
            receive(message.body)

        async def setup(channel: AbstractChannel) -> None:
            queue = await channel.declare_queue(exclusive=True, arguments={**INBOX_LIMITS})
            await queue.bind(self._exchange, inbox)
            await (await channel.get_underlay_channel()).basic_consume(queue.name, deliver, no_ack=True)

        await self._broker.keep(setup)

    async def send(self, inbox: str, body: bytes) -> None:
        await as_ordinary_failure(
            self._quick.basic_publish(
                body,
                exchange=self._exchange,
                routing_key=inbox,
                properties=_TRANSIENT,
                timeout=TIMEOUT_SECONDS,
            )
        )

    async def log(self, body: bytes, partition: int = 0) -> None:
        await as_ordinary_failure(
            self._confirmed.basic_publish(
                body,
                routing_key=self._logs[partition],
                properties=spec.Basic.Properties(delivery_mode=2, content_type="application/json"),
                mandatory=True,
                timeout=TIMEOUT_SECONDS,
            )
        )

    async def consume_log(self, store: LogHandler, dead_letter: LogHandler) -> None:
        await together(
            *(self._consume(queue, store) for queue in self._logs),
            self._consume(dead_queue(self._namespace), dead_letter),
        )

    async def depths(self) -> dict[str, int]:
        depths = {"log": 0, "dead": 0}

        async def ask() -> None:
            for queue in (*self._logs, dead_queue(self._namespace)):
                answer = await self._confirmed.queue_declare(queue, passive=True)
                depths["log" if queue in self._logs else "dead"] += answer.message_count or 0

        await as_ordinary_failure(ask())
        return depths

    async def has_logger(self) -> bool:
        asking = self._confirmed.queue_declare(log_queue(self._namespace), passive=True)
        return bool((await as_ordinary_failure(asking)).consumer_count)

    async def close(self) -> None:
        await self._broker.close()

    async def _consume(self, queue: str, handle: LogHandler) -> None:
        waiting: asyncio.Queue[DeliveredMessage] = asyncio.Queue()

        async def setup(channel: AbstractChannel) -> None:
            while not waiting.empty():  # The broker delivers these again.
                waiting.get_nowait()
            await channel.set_qos(prefetch_count=PREFETCH)
            await (await channel.get_underlay_channel()).basic_consume(queue, waiting.put)

        await self._broker.keep(setup)
        while True:
            messages = [await waiting.get(), *(waiting.get_nowait() for _ in range(waiting.qsize()))]
            await handle([message.body for message in messages])
            last = messages[-1]
            # An ack on a dead channel raises; the messages then come again, and are stored once.
            with tolerating("acknowledge log messages"):
                await as_ordinary_failure(last.channel.basic_ack(last.delivery_tag or 0, multiple=True))

    async def _declare_log(self, channel: AbstractChannel) -> None:
        dead = dead_queue(self._namespace)
        bounded = {
            "x-queue-type": "quorum",
            "x-max-length-bytes": MAX_LOG_BYTES,
            "x-overflow": "reject-publish",
        }
        await channel.declare_queue(dead, durable=True, arguments={**bounded})  # type: ignore[dict-item]
        for queue in self._logs:
            await channel.declare_queue(
                queue,
                durable=True,
                arguments={
                    **bounded,  # type: ignore[dict-item]
                    "x-delivery-limit": DELIVERY_LIMIT,
                    "x-dead-letter-exchange": "",
                    "x-dead-letter-routing-key": dead,
                    "x-dead-letter-strategy": "at-least-once",
                },
            )
