"""The deadline for slow requests, and the limit on joins from one address."""

import asyncio
import socket
from contextlib import asynccontextmanager, closing

import pytest
import uvicorn

from give_matchmaker import joins
from give_matchmaker.joins import JoinLimit
from give_runtime.addresses import visitor_address
from give_runtime.http import httpprotocol
from give_runtime.http.asgi import reply
from give_runtime.http.problems import ProblemError
from give_service.harness import QuietServer

DEADLINE = 0.2
POST = b"POST /%s HTTP/1.1\r\nhost: x\r\nconnection: close\r\ncontent-length: %d\r\n\r\n"


async def app(scope, receive, send):
    if scope["path"] == "/reads-late":
        await asyncio.sleep(3 * DEADLINE)
    while (await receive()).get("more_body"):
        pass
    if scope["path"] == "/answers-late":
        await asyncio.sleep(3 * DEADLINE)
    await reply(send, 200, b"ok")


@asynccontextmanager
async def connected(monkeypatch):
    monkeypatch.setattr(httpprotocol, "REQUEST_SECONDS", DEADLINE)
    config = uvicorn.Config(app, http=httpprotocol.HttpProtocol, lifespan="off", ws="none", log_config=None)
    server = QuietServer(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        serving = asyncio.create_task(server.serve([listener]))
        try:
            with closing(writer):
                async with asyncio.timeout(20):
                    yield reader, writer
        finally:
            server.should_exit = True
            await serving


@pytest.mark.parametrize(
    "sent",
    [b"", b"POST / HTTP/1.1\r\nho", POST % (b"", 100) + b"{"],
    ids=["nothing", "half the headers", "half the body"],
)
async def test_a_request_that_does_not_arrive_in_time_gets_408(monkeypatch, sent):
    async with connected(monkeypatch) as (reader, writer):
        writer.write(sent)
        answer = await reader.read()
    assert answer.startswith(b"HTTP/1.1 408") and b"too_slow" in answer


async def test_a_trickle_does_not_keep_a_request_alive(monkeypatch):
    async with connected(monkeypatch) as (reader, writer):
        writer.write(POST % (b"", 100_000))
        answer = asyncio.create_task(reader.readline())
        while not (await asyncio.wait([answer], timeout=DEADLINE / 4))[0]:
            writer.write(b" ")
        assert answer.result().startswith(b"HTTP/1.1 408")


async def test_a_large_body_earns_more_time(monkeypatch):
    async with connected(monkeypatch) as (reader, writer):
        writer.write(POST % (b"", 60_001) + b" " * 60_000)
        answer = asyncio.create_task(reader.readline())
        assert not (await asyncio.wait([answer], timeout=3 * DEADLINE))[0]
        writer.write(b" ")
        assert (await answer).startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize(("path", "size"), [(b"answers-late", 2), (b"reads-late", 1_000_000)])
async def test_the_servers_own_slowness_is_not_held_against_a_request(monkeypatch, path, size):
    monkeypatch.setattr(httpprotocol, "BYTES_PER_SECOND", 1e6)
    async with connected(monkeypatch) as (reader, writer):
        writer.write(POST % (path, size) + b" " * size)
        assert (await reader.readline()).startswith(b"HTTP/1.1 200")


def admitted(limit, address, now, tries=20):
    for count in range(tries):
        try:
            limit.count(visitor_address(address, "", 0), now)
        except ProblemError as error:
            assert (error.status, error.problem.code) == (429, "too_many_joins")
            return count
    return tries


def test_an_address_has_its_joins_at_once_and_gets_them_back_in_an_hour():
    limit = JoinLimit(10)
    assert [admitted(limit, "192.0.2.1", now) for now in (0, 1, 1_800, 100_000)] == [10, 0, 5, 10]
    assert admitted(limit, "192.0.2.2", 100_000) == 10
    assert [admitted(limit, address, 0) for address in ("2001:db8::1", "2001:db8::2")] == [10, 0]


def test_loopback_has_no_limit_and_nor_has_anybody_with_zero():
    assert [admitted(JoinLimit(1), each, 0) for each in ("127.0.0.1", "::1", "::ffff:127.0.0.1")] == [20] * 3
    assert admitted(JoinLimit(0), "192.0.2.1", 0) == 20


def test_the_addresses_that_are_remembered_are_bounded(monkeypatch):
    monkeypatch.setattr(joins, "MAX_ADDRESSES", 2)
    limit = JoinLimit(1)
    assert [admitted(limit, f"192.0.2.{last}", 0) for last in (1, 2, 1, 3, 1)] == [1, 1, 0, 1, 1]
