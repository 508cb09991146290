"""A connection to RabbitMQ that heals itself."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import aio_pika
from aio_pika.abc import AbstractChannel, AbstractConnection
from yarl import URL

from give_runtime.logs import tolerating
from give_runtime.loops import Background

HEARTBEAT_SECONDS = 3
TIMEOUT_SECONDS = 10
CONNECT_SECONDS = 4

T = TypeVar("T")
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
        self._connected_at: float | None = None

    @property
    def steady_seconds(self) -> float:
        """How long the present connection has lasted."""
        return 0 if self._connected_at is None else time.monotonic() - self._connected_at

    async def open(self, *, patiently: bool = False) -> None:
        """`patiently` leaves a first failure to be healed like any other."""
        try:
            await as_ordinary_failure(self._connect())
        except Exception:
            if not patiently:
                raise
            self.restart()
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
        self._connected_at = None
        self._broken.set()

    async def close(self) -> None:
        await self._background.close()
        await self._disconnect()

    async def _connect(self) -> None:
        async with self._lock:
            self._connection = await aio_pika.connect(self._url, timeout=CONNECT_SECONDS)
            for setup, confirms in self._setups:
                await self._set_up(setup, confirms)
            self._connected_at = time.monotonic()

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


async def as_ordinary_failure(work: Awaitable[T]) -> T:
    """aiormq cancels what is waiting on a connection that closes. Tell that from our own cancellation."""
    try:
        return await work
    except asyncio.CancelledError:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        raise ConnectionError("the connection to RabbitMQ closed") from None
