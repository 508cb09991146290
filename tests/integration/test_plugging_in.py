"""Teams' credentials, on a broker of this module's own with TLS and the management API."""

import asyncio
import json
import os
import ssl
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import aio_pika
import httpx
import pytest
from aio_pika.exceptions import AMQPError
from websockets.asyncio.client import connect

from give._worker.amqp import QueueLink
from give._worker.websocket import WebSocketLink, gateway_address
from give._worker.worker import Worker
from give_runtime.broker_accounts import LIMITS, user_name
from give_runtime.bus.rabbit import hello_queue, inbox_exchange, log_queue
from give_schemas.errors import UserError
from give_schemas.worker import system_exchange, worker_queue
from give_store import credentials, studies, systems
from tests.support.console import signed_in
from tests.support.left_out import leave_out
from tests.support.platform import PATIENCE, run_platform, until
from tests.support.player import answer_to_a_turn, game
from tests.support.servers import fresh_namespace
from tests.support.systems import Echo
from tests.support.throwaway import RabbitMQ, Unavailable

TRANSPORTS = pytest.mark.parametrize("transport", ["socket", "queue"])


class Site:
    def __init__(self, platform, broker):
        self.platform, self.broker, self.db = platform, broker, platform.db
        self.namespace = platform.settings.namespace
        self.settings = replace(
            platform.settings, amqp_management_url=broker.management_url, public_amqp_url=broker.tls_url
        )
        platform.env |= {
            "GIVE_AMQP_MANAGEMENT_URL": broker.management_url,
            "GIVE_PUBLIC_AMQP_URL": broker.tls_url,
        }

    async def add(self, name, **options):
        await self.platform.study(name, [name])
        return await credentials.issue(self.db, self.settings, name, "hunt", **options)

    def link(self, issued, transport):
        if transport == "socket":
            return WebSocketLink(self.platform.gateway_url, issued.token)
        return QueueLink(issued.amqp_url, issued.namespace, ca_file=self.broker.ca_file)

    async def log_in(self, issued):
        tls = ssl.create_default_context(cafile=self.broker.ca_file)
        return await aio_pika.connect(issued.amqp_url, ssl_context=tls)

    @asynccontextmanager
    async def serving(self, issued, transport, capacity=5):
        worker = Worker(Echo, issued.name, self.link(issued, transport), capacity=capacity)
        worker.task = asyncio.create_task(worker.run())
        try:
            yield worker
        finally:
            worker.leave()
            await asyncio.wait([worker.task])


@pytest.fixture(scope="module")
async def site(servers, tmp_path_factory):
    async with AsyncExitStack() as stack:
        try:
            broker = stack.enter_context(RabbitMQ(managed=True))
        except Unavailable as error:
            leave_out(f"no RabbitMQ of its own ({error})")
        own = replace(servers, amqp_url=broker.url)
        name = stack.enter_context(fresh_namespace(own))
        running = run_platform(tmp_path_factory.mktemp("site"), own, name, apart=False)
        yield Site(await stack.enter_async_context(running), broker)


@pytest.fixture(scope="module", autouse=True)
async def orphan(site):
    """A game whose worker has died without a word. The other tests run while the gateway waits for it."""
    async with AsyncExitStack() as stack:
        async with site.serving(await site.add("mortal"), "queue") as worker:
            socket = await stack.enter_async_context(game(site.platform, "mortal"))
            assert await answer_to_a_turn(socket) == "left 1"
            worker.task.cancel()
            await asyncio.wait([worker.task])
        yield socket


async def test_what_the_command_prints_is_all_that_a_team_needs_over_amqps(site):
    issued = await site.platform.give("system", "add", "team")
    await site.platform.study("team", ["team"])
    assert issued["amqp_url"].startswith("amqps://") and not issued["note"]
    operators = site.platform.env
    site.platform.env = os.environ | {
        "GIVE_AMQP_URL": issued["amqp_url"],
        "GIVE_NAMESPACE": issued["namespace"],
    }
    try:
        worker = await site.platform.worker(
            "tests.support.systems:Echo", "--ca-file", site.broker.ca_file, name="team"
        )
    finally:
        site.platform.env = operators
    async with game(site.platform, "team") as socket:
        assert await answer_to_a_turn(socket) == "left 1"
    assert issued["amqp_url"].split(":")[2].split("@")[0] not in worker.output
    worker.kill()


async def test_a_teams_slips_get_clear_errors(site, tmp_path):
    issued = await site.add("careless")
    for name, link, complaint in [
        ("careless", QueueLink(issued.amqp_url, issued.namespace), "cannot be trusted.*--ca-file"),
        ("mortal", site.link(issued, "queue"), "not for the system mortal"),
        ("mortal", site.link(issued, "socket"), "for the system careless, not mortal"),
    ]:
        with pytest.raises(UserError, match=complaint):
            await asyncio.wait_for(Worker(Echo, name, link, capacity=1).run(), PATIENCE)
    (tmp_path / "text").write_text("no certificate")
    for file, complaint in [("text", "no certificate in PEM"), ("missing", "No such file")]:
        with pytest.raises(UserError, match=complaint):
            QueueLink(issued.amqp_url, issued.namespace, ca_file=tmp_path / file)


async def test_an_account_reaches_nothing_but_its_own_exchange_and_queues(site):
    issued, _ = await site.add("ab"), await site.add("abc")
    space, message = site.namespace, aio_pika.Message(b"{}")

    async def consume(channel, queue):
        await (await channel.get_queue(queue, ensure=False)).consume(print)

    async def publish(channel, exchange, key):
        await (await channel.get_exchange(exchange, ensure=False)).publish(message, key)

    async def bind(channel, exchange):
        queue = await channel.declare_queue(worker_queue(space, "ab", "w"), exclusive=True)
        await queue.bind(exchange, "hello")

    slips = [
        lambda channel: consume(channel, hello_queue(space, "abc")),
        lambda channel: consume(channel, hello_queue(space, "ab")),
        lambda channel: consume(channel, log_queue(space)),
        lambda channel: consume(channel, worker_queue(space, "abc", "w")),
        lambda channel: channel.declare_queue(worker_queue(space, "abc", "w"), exclusive=True),
        lambda channel: channel.declare_queue("x" + worker_queue(space, "ab", "w"), exclusive=True),
        lambda channel: channel.declare_queue(
            worker_queue(space, "ab", "dead"), exclusive=True, arguments={"x-dead-letter-exchange": ""}
        ),
        lambda channel: bind(channel, system_exchange(space, "abc")),
        lambda channel: bind(channel, inbox_exchange(space)),
        lambda channel: publish(channel, system_exchange(space, "abc"), "hello"),
        lambda channel: publish(channel, inbox_exchange(space), "world"),
        lambda channel: channel.default_exchange.publish(message, log_queue(space)),
        lambda channel: channel.exchange_delete(system_exchange(space, "ab")),
    ]
    async with await site.log_in(issued) as connection:
        await publish(await connection.channel(), system_exchange(space, "ab"), "hello")
        for slip in slips:
            with pytest.raises(AMQPError, match="ACCESS_REFUSED"):
                await slip(await connection.channel())
    async with httpx.AsyncClient(base_url=site.broker.management_url, trust_env=False) as client:
        limits = await client.get(f"/api/user-limits/{user_name(space, 'ab')}", auth=("guest", "guest"))
        assert [each["value"] for each in limits.json()] == [LIMITS]
        login = tuple(issued.amqp_url.split("//")[1].split("@")[0].split(":"))
        assert (await client.get("/api/queues", auth=login)).status_code == 401


async def test_cc_and_bcc_carry_a_message_no_further_than_its_exchange(site):
    issued = await site.add("copier")
    async with await aio_pika.connect(site.broker.url) as operator, await site.log_in(issued) as team:
        channel = await operator.channel()
        own, other = [await channel.declare_queue(exclusive=True) for _ in range(2)]
        await own.bind(system_exchange(site.namespace, "copier"), "copy")
        for exchange in (system_exchange(site.namespace, "mortal"), inbox_exchange(site.namespace)):
            await other.bind(exchange, "copy")
        exchange = await (await team.channel()).get_exchange(
            system_exchange(site.namespace, "copier"), ensure=False
        )
        for header in ("CC", "BCC"):
            await exchange.publish(aio_pika.Message(b"{}", headers={header: ["copy", other.name]}), "none")
            assert await own.get(no_ack=True)
        assert await other.get(fail=False) is None


@TRANSPORTS
async def test_a_system_cannot_speak_in_anothers_episode(site, transport):
    owner, stranger = await site.add(f"owner-{transport}"), await site.add(f"stranger-{transport}")
    async with site.serving(owner, transport) as worker, game(site.platform, owner.name) as socket:
        assert await answer_to_a_turn(socket) == "left 1"
        [episode], heard = worker._episodes, []

        def batch(n, *messages):
            return json.dumps({"session": "s", "n": n, "worker": worker.id, "messages": messages}).encode()

        async with site.link(stranger, transport).connect(stranger.name, worker.id) as line:
            listening = asyncio.create_task(
                line.listen(lambda data: heard.extend(json.loads(data)["messages"]))
            )
            hello = {"type": "hello", "worker": worker.id, "system": stranger.name, "task": "hunt"}
            await line.send(
                "hello", batch(1, hello | {"version": "1", "capacity": 0, "episodes": {episode: 0}})
            )
            route = (await until(lambda: heard))[0]["route"]
            say = {"type": "act", "episode": episode, "n": 9, "command": {"type": "instruct", "text": "Mine"}}
            await line.send(route, batch(2, say, {"type": "failed", "episode": episode, "error": "no"}))
            await until(lambda: any(message["type"] == "dropped" for message in heard))
            assert await answer_to_a_turn(socket) == "left 2"
            listening.cancel()
        assert {message["type"] for message in heard} == {"welcome", "dropped"}
        assert [event["text"] for event in socket.events("instructed")] == ["left 1", "left 2"]


@TRANSPORTS
async def test_revoking_ends_games_and_connections_and_adding_again_revives_nothing(site, transport):
    old = await site.add(f"gone-{transport}")
    local = await systems.issue_token(site.db, old.name, local=True)
    bearer = {"authorization": f"Bearer {old.token}"}
    idle_socket = await connect(
        gateway_address(site.platform.gateway_url), additional_headers=bearer, proxy=None
    )
    idle_connection = await site.log_in(old)
    idle_channel = await idle_connection.channel()
    async with site.serving(old, transport) as worker, game(site.platform, old.name) as socket:
        assert await answer_to_a_turn(socket) == "left 1"
        await credentials.revoke(site.db, site.settings, old.name)
        assert (await socket.event("ended"))["outcome"] == "system_failed"
        with pytest.raises(UserError, match="revoked"):
            await asyncio.wait_for(worker.task, PATIENCE)
    await until(lambda: idle_channel.is_closed)
    await asyncio.wait_for(idle_socket.wait_closed(), PATIENCE)
    await idle_connection.close()

    new = await site.add(old.name)
    assert await systems.issue_token(site.db, old.name, local=True) != local
    with pytest.raises(UserError, match="refused the"):
        await Worker(Echo, old.name, site.link(old, transport), capacity=1).run()
    async with site.link(new, transport).connect(new.name, "w"):
        pass


async def test_replacing_credentials_cuts_off_the_worker_with_the_old_ones(site):
    old = await site.add("rotated")
    async with site.serving(old, "socket") as worker, game(site.platform, old.name) as socket:
        assert await answer_to_a_turn(socket) == "left 1"
        await site.add("rotated", replace=True)
        assert (await socket.event("ended"))["outcome"] == "system_failed"
        with pytest.raises(UserError, match="revoked"):
            await asyncio.wait_for(worker.task, PATIENCE)


async def test_more_workers_take_more_games(site):
    issued = await site.add("pair")
    async with (
        site.serving(issued, "socket", capacity=1) as one,
        game(site.platform, "pair") as first,
        site.serving(issued, "queue", capacity=1) as other,
        game(site.platform, "pair") as second,
    ):
        assert [await answer_to_a_turn(first), await answer_to_a_turn(second)] == ["left 1", "left 1"]
        assert (one.running, other.running) == (1, 1)


async def test_the_console_says_when_the_pinned_version_is_not_the_one_connected(site):
    async with (
        site.serving(await site.add("newer"), "socket"),
        await signed_in(site.platform, "root", admin=True) as console,
    ):

        async def says(words):
            return words in (await console.post("studies/newer/systems/newer/check")).text

        await until(lambda: says("newer is connected."))
        async with site.db.write() as connection:
            await studies.pin(site.db, connection, "newer", "newer", "0.9")
        assert await says("but the study takes only 0.9.")


@pytest.mark.slow
async def test_rabbitmqctl_stands_in_for_the_management_api(site, monkeypatch):
    for name, value in site.broker.node.items():
        monkeypatch.setenv(name, value)
    settings = replace(site.settings, amqp_management_url="")
    issued = await credentials.issue(site.db, settings, "by-hand", "hunt")
    async with await site.log_in(issued) as connection:
        channel = await connection.channel()
        await channel.declare_queue(worker_queue(site.namespace, "by-hand", "w"), exclusive=True)
        await credentials.revoke(site.db, settings, "by-hand")
        await until(lambda: channel.is_closed)
    with pytest.raises(AMQPError, match="ACCESS_REFUSED"):
        await site.log_in(issued)


async def test_the_operator_is_told_what_is_missing(site, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    blind = replace(site.settings, amqp_management_url="")
    for settings, why in [
        (blind, "rabbitmqctl"),
        (replace(blind, public_amqp_url=""), "GIVE_PUBLIC_AMQP_URL"),
    ]:
        issued = await credentials.issue(site.db, settings, "plain", "hunt")
        assert list(issued.commands()) == ["websocket"] and why in issued.note
    wrong = replace(blind, amqp_management_url=site.broker.management_url.replace("//", "//guest:hush@"))
    with pytest.raises(UserError, match="refused the user guest") as caught:
        await credentials.issue(site.db, wrong, "plain", "hunt")
    assert "hush" not in str(caught.value)
    await site.add("stuck")
    with pytest.raises(UserError, match="account remains"):
        await credentials.revoke(site.db, blind, "stuck")
    with pytest.raises(UserError, match="removing the account"):
        await credentials.issue(site.db, blind, "stuck", "hunt")
    assert "stuck" not in await systems.admitted(site.db)


async def test_the_games_of_a_dead_worker_end_as_system_failed(site, orphan):
    assert (await orphan.event("ended"))["outcome"] == "system_failed"
    assert "The worker was silent for 15 s." in site.platform.services["all"].output
