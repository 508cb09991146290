"""`Socket` on a real server, as it goes past ASGI to uvicorn's own connection."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect

from give_runtime.http.asgi import accept
from give_runtime.settings import Settings
from give_service.harness import Harness, Service, listen
from tests.support.platform import until


@asynccontextmanager
async def connected(handle, max_unsent=1 << 20):
    async def app(scope, receive, send):
        async with accept(scope, receive, send, max_unsent) as socket:
            await handle(socket)

    class Door(Service):
        name = "door"

        async def run(self):
            await asyncio.Event().wait()

        def trouble(self):
            return None

        def route(self, scope):
            return app

    with listen("127.0.0.1", 0) as listener:
        harness = Harness([Door(SimpleNamespace(settings=Settings()))], listener)
        async with harness.running(), connect(f"ws{harness.url[4:]}", proxy=None) as client:
            yield client


async def test_frames_of_every_shape_are_heard_in_order_and_answered_before_the_close():
    async def echo(socket):
        socket.send(await socket.receive())
        await socket.listen(lambda data: socket.close() if data == b"bye" else socket.send(data.decode()))

    messages = ["first", "é" * 100, b"binary", "after", ["in ", "pieces"], "x" * 60_000, "last"]
    async with connected(echo) as client:
        for message in [*messages, "bye", "unheard"]:
            await client.send(message)
        heard = [each async for each in client]
    assert heard == ["first", "é" * 100, "binary", "after", "in pieces", "x" * 60_000, "last"]
    assert client.close_code == 1000


@pytest.mark.parametrize("closes", [False, True], ids=["past the limit", "when its socket is closed"])
async def test_a_peer_that_stops_reading_is_let_go_with_its_backlog(closes):
    wires, deaf = [], asyncio.Event()

    async def talk(socket):
        await deaf.wait()
        wires.append(socket._wire)
        for _ in range(2_000):
            socket.send("x" * 50_000)
            if closes and socket._wire.transport.get_write_buffer_size() > 200_000:
                return
        await socket.receive()

    async with connected(talk) as client:
        client.transport.pause_reading()
        deaf.set()
        await until(lambda: wires and wires[0].disconnected, 10)
        client.transport.abort()
