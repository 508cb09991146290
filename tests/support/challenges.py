"""A team in a hunt challenge: a world for it to play, and a worker that serves its system."""

import asyncio
from contextlib import asynccontextmanager

from give._worker.websocket import WebSocketLink
from give._worker.worker import Worker
from tests.support.platform import until

WORLD = """world {}

 1 | 1 1
 0 | 1 1
#    0

start 0,0 north
button b1 blue 0,0 west: move picture
safe 0,1 north
code b1
"""


async def ok(request):
    response = await request
    assert response.is_success, response.text
    return response.json() if response.content else None


@asynccontextmanager
async def serving(platform, member, team, access, system):
    async def versions():
        return (await ok(member.get(f"teams/{team}")))["systems"][0]["versions"]

    async def connected():
        return system.version in await versions()

    async def gone():
        return system.version not in await versions()

    worker = Worker(system, access["name"], WebSocketLink(platform.gateway_url, access["token"]), capacity=8)
    running = asyncio.create_task(worker.run())
    try:
        await until(connected)
        yield
    finally:
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
    await until(gone)
