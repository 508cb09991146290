import asyncio
import secrets
from contextlib import asynccontextmanager

from give_runtime.live.base import Commit
from give_runtime.settings import Settings
from give_schemas.bus import shard_of


def deployed(servers, namespace):
    urls = {name: getattr(servers, name) for name in ("amqp_url", "redis_url", "database_url")}
    return Settings(**urls, namespace=namespace)


def new_episode():
    return f"e{secrets.token_hex(8)}"


def fenced(leases, episode, **changes):
    return Commit(fences={shard_of(episode): leases[shard_of(episode)].fence}, **changes)


@asynccontextmanager
async def running(work):
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
    assert task.cancelled(), task.exception()


async def eventually(look):
    async with asyncio.timeout(20):
        while True:
            if found := await look():
                return found
            await asyncio.sleep(0.01)


async def take(queue, count=1):
    async with asyncio.timeout(20):
        return [await queue.get() for _ in range(count)]


def into(queue):
    async def handle(bodies):
        for body in bodies:
            queue.put_nowait(body)

    return handle
