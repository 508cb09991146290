"""The one place that chooses between the deployed and the embedded adapters."""

import secrets
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace

from filelock import FileLock, Timeout

from give_runtime.bus.base import Bus
from give_runtime.live.base import LiveStore
from give_runtime.logs import describe
from give_runtime.settings import Settings, without_secrets
from give_schemas.errors import UnreachableError, UserError
from give_store.database import Database, naming_storage_failures, open_database


@dataclass(frozen=True)
class Context:
    settings: Settings
    bus: Bus
    live: LiveStore
    db: Database


def folder_lock(settings: Settings) -> FileLock:
    """Held by the process that runs the embedded platform."""
    return FileLock(settings.data / "platform.lock", blocking=False, thread_local=False)


@asynccontextmanager
async def open_context(settings: Settings) -> AsyncIterator[Context]:
    async with AsyncExitStack() as stack:
        db = await stack.enter_async_context(open_database(settings))
        bus, live = await (_deployed if settings.deployed else _embedded)(settings, stack)
        yield Context(settings, bus, live, db)


@asynccontextmanager
async def private_context(settings: Settings, db: Database) -> AsyncIterator[Context]:
    """The installation's database, with a bus and a live store that last only as long as the body.

    Services on it hold no shard of a study and meet none of its workers. It needs no lock on the folder.
    """
    async with AsyncExitStack() as stack:
        if settings.deployed:
            from give_store.wipe import wipe_traffic

            settings = replace(settings, namespace=f"{settings.namespace}.run-{secrets.token_hex(4)}")
            connections = await stack.enter_async_context(AsyncExitStack())
            bus, live = await _deployed(settings, connections)
            stack.push_async_callback(wipe_traffic, settings, db)
            stack.push_async_callback(connections.aclose)
        else:
            from give_runtime.bus.memory import MemoryBus
            from give_runtime.live.sqlite import SqliteStore

            stack.enter_context(naming_storage_failures("a temporary file (TMPDIR chooses its folder)"))
            bus, live = MemoryBus(), SqliteStore("")  # A temporary file, which a long run may fill.
            stack.push_async_callback(live.close)
        yield Context(settings, bus, live, db)


async def _deployed(settings: Settings, stack: AsyncExitStack) -> tuple[Bus, LiveStore]:
    from give_runtime.bus.rabbit import RabbitBus
    from give_runtime.live.partitioned import redis_store

    bus = RabbitBus(settings.amqp_url, settings.namespace, len(settings.redis_urls))
    live = redis_store(settings.redis_urls, settings.namespace)
    stack.push_async_callback(live.close)
    stack.push_async_callback(bus.close)
    await _reach("Redis", settings.redis_urls[0], live.open())
    await _reach("RabbitMQ", settings.amqp_url, bus.open())
    return bus, live


async def _reach(server: str, url: str, opening: Awaitable[None]) -> None:
    try:
        await opening
    except Exception as error:
        wrong_password = type(error).__name__ == "AuthenticationError" or "ACCESS_REFUSED" in str(error)
        kind = UserError if wrong_password else UnreachableError
        raise kind(f"cannot connect to {server} at {without_secrets(url)}: {describe(error)}") from None


async def _embedded(settings: Settings, stack: AsyncExitStack) -> tuple[Bus, LiveStore]:
    from give_runtime.bus.memory import MemoryBus
    from give_runtime.live.sqlite import SqliteStore

    try:
        stack.enter_context(folder_lock(settings))
    except Timeout:
        raise UserError(
            f"another `give` process is running the platform in {settings.data}. "
            "Stop it, or choose another folder with --data."
        ) from None
    stack.enter_context(naming_storage_failures(str(settings.data / "live.db")))
    live = SqliteStore(settings.data / "live.db")
    stack.push_async_callback(live.close)
    return MemoryBus(), live
