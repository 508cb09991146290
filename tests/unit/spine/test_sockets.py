"""`Socket` on a real server, with the client of another library."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from give_runtime.http import wsprotocol
from give_runtime.http.sockets import accept
from give_runtime.settings import Settings
from give_service.harness import Harness, Service, listen
from give_tasks.hunt.commands.bench.client import Visitor
from tests.support.platform import until


@asynccontextmanager
async def serving(handle, max_unsent=1 << 20, before=None):
    async def app(scope, receive, send):
        if before:
            await before()
        async with accept(scope, receive, max_unsent) as socket:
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
        async with harness.running():
            yield f"ws{harness.url[4:]}"


@asynccontextmanager
async def connected(*arguments):
    async with serving(*arguments) as url, connect(url, proxy=None) as client:
        yield client


async def test_frames_of_every_shape_are_heard_in_order_and_answered_before_the_close():
    async def echo(socket):
        socket.send((await socket.receive()).encode())
        await socket.listen(lambda data: socket.close() if data == b"bye" else socket.send(data))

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
        wires.append(socket._upgrade)
        for _ in range(2_000):
            socket.send(b"x" * 50_000)
            if closes and socket._transport.get_write_buffer_size() > 200_000:
                return
        await socket.receive()

    async with connected(talk) as client:
        client.transport.pause_reading()
        deaf.set()
        await until(lambda: wires and wires[0].disconnected, 10)
        client.transport.abort()


async def test_long_messages_of_different_lengths_reach_a_slow_reader_whole():
    messages, sent = [bytes([n]) * (9_000 + 700 * n) for n in range(200)], asyncio.Event()

    async def talk(socket):
        await socket.receive()
        for message in messages:
            socket.send_binary(message)
        assert socket._transport.get_write_buffer_size()
        sent.set()
        await socket.receive()

    async with connected(talk, 1 << 30) as client:
        client.transport.pause_reading()
        await client.send("go")
        await sent.wait()
        client.transport.resume_reading()
        assert [await client.recv() for _ in messages] == messages


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        ([Frame(Opcode.TEXT, b"\xff")], 1007),
        ([Frame(Opcode.CONT, b"no beginning")], 1002),
        ([Frame(Opcode.TEXT, b"a", fin=False), Frame(Opcode.TEXT, b"no end")], 1002),
        ([Frame(Opcode.TEXT, b"x" * (Service.max_frame_bytes + 1))], 1009),
        (
            [Frame(kind, b"x" * Service.max_frame_bytes, fin=False) for kind in (Opcode.TEXT, Opcode.CONT)],
            1009,
        ),
        ([Frame(Opcode.PING, b"")] * 1_001, 1008),
    ],
)
async def test_a_peer_that_breaks_the_protocol_is_told_why_and_not_heard(frames, code):
    heard = []

    async def hear(socket):
        heard.append(await socket.receive())

    async with connected(hear) as client:
        client.transport.write(b"".join(frame.serialize(mask=True) for frame in frames))
        with pytest.raises(ConnectionClosed):
            await client.recv()
    assert (client.close_code, heard) == (code, [None])


async def test_a_silent_peer_stays_for_as_long_as_it_answers_pings(monkeypatch):
    monkeypatch.setattr(wsprotocol, "PING_SECONDS", 0.5)
    left, pings = asyncio.Event(), []

    async def hear(socket):
        await socket.receive()
        left.set()

    async with connected(hear) as client:
        client.process_event = pings.append
        await until(lambda: len(pings) > 1)
        assert not left.is_set()
        client.transport.pause_reading()
        await left.wait()
        client.transport.abort()


async def test_a_server_that_stops_says_so_to_the_peer_and_to_the_handler():
    codes = []

    async def hear(socket):
        await socket.receive()
        codes.append(socket.close_code)

    async with serving(hear) as url:
        client = await connect(url, proxy=None)
    await client.wait_closed()
    assert [client.close_code, *codes] == [1012, 1012]


async def test_a_simulated_visitor_who_gives_up_on_the_handshake_leaves_no_socket():
    asked, welcome, heard, frames = asyncio.Event(), asyncio.Event(), [], []

    async def slowly():
        asked.set()
        await welcome.wait()

    async def hear(socket):
        socket.send(b'{"type":"pong","t":1}')
        heard.append(await socket.receive())

    async with serving(hear, before=slowly) as url:
        entering = asyncio.create_task(Visitor(f"http{url[2:]}").enter("e", frames.append))
        await asked.wait()
        entering.cancel()
        await asyncio.wait([entering])
        welcome.set()
        await until(lambda: heard, 10)
    assert (heard, frames) == ([None], [])


async def test_a_peer_that_leaves_before_it_is_accepted_ends_its_handler():
    asked, gone, ended = asyncio.Event(), asyncio.Event(), []

    async def slowly():
        asked.set()
        await gone.wait()

    async def hear(socket):
        socket.send(b"too late")
        ended.append(await socket.receive())

    async with serving(hear, before=slowly) as url:
        connecting = asyncio.ensure_future(connect(url, proxy=None))
        await asked.wait()
        connecting.cancel()
        await asyncio.wait([connecting])
        gone.set()
        await until(lambda: ended, 10)
    assert ended == [None]
