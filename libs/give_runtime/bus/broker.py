"""A connection to RabbitMQ that heals itself."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aio_pika
from aio_pika.abc import AbstractChannel, AbstractConnection
from yarl import URL

from give_runtime.logs import tolerating
from give_runtime.loops import Background

HEARTBEAT_SECONDS = 3
TIMEOUT_SECONDS = 10

Setup = Callable[[AbstractChannel], Awaitable[None]]


class Broker:
    """After any failure it starts afresh: a new connection, and each `keep` on a new channel.

    aio-pika's robust connection would restore queues under their old names, which an exclusive queue
    refuses until the server has noticed that the old connection is dead.
    """

    def __init__(self, url: str) -> None:
        self._url = URL(url).update_query(heartbeat=HEARTBEAT_SECONDS)
        self._connection: AbstractConnection | None = None
        self._setups: list[tuple[Setup, bool]] = []
        self._channels: list[AbstractChannel] = []
        self._broken = asyncio.Event()
        self._lock = asyncio.Lock()
        self._background = Background()

    async def open(self) -> None:
        await self._connect()
        self._background.spawn(self._heal())

    async def keep(self, setup: Setup, *, confirms: bool = False) -> None:
        """Run `setup` on a channel of its own, now if possible, and again on every new connection."""
        async with self._lock:
            self._setups.append((setup, confirms))
            with tolerating("set up a queue"):
                try:
                    await self._set_up(setup, confirms)
                except Exception:
                    self.restart()
                    raise

    def restart(self) -> None:
        self._broken.set()

    async def close(self) -> None:
        await self._background.close()
        await self._disconnect()

    async def _connect(self) -> None:
        async with self._lock:
            self._connection = await aio_pika.connect(self._url, timeout=TIMEOUT_SECONDS)
            for setup, confirms in self._setups:
                await self._set_up(setup, confirms)

    async def _set_up(self, setup: Setup, confirms: bool) -> None:
        if self._connection is None:
            raise ConnectionError("RabbitMQ is not connected")
        async with asyncio.timeout(TIMEOUT_SECONDS):
            channel = await self._connection.channel(publisher_confirms=confirms, on_return_raises=confirms)
            self._channels.append(channel)
            channel.close_callbacks.add(self._closed)
            await setup(channel)

    def _closed(self, channel: AbstractChannel | None, error: BaseException | None) -> None:
        if channel in self._channels:
            self.restart()

    async def _disconnect(self) -> None:
        connection, self._connection, self._channels = self._connection, None, []
        if connection:
            with suppress(Exception):
                await asyncio.wait_for(connection.close(), 1)

    async def _heal(self) -> None:
        while True:
            await self._broken.wait()
            await self._disconnect()
            self._broken.clear()
            with tolerating("reconnect to RabbitMQ"):
                await as_ordinary_failure(self._connect())
                continue
            self.restart()
            await asyncio.sleep(0.5)


async def as_ordinary_failure(work: Awaitable[object]) -> None:
    """aiormq cancels what is waiting on a connection that closes. Tell that from our own cancellation."""
    try:
        await work
    except asyncio.CancelledError:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        raise ConnectionError("the connection to RabbitMQ closed") from None
