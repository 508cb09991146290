"""The faults. Each is a context manager: entering breaks something, and leaving repairs it."""

import asyncio
import os
import shutil
import time
from collections.abc import Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

import aio_pika
from redis.asyncio import Redis

from give_cli.platform import SERVICES
from give_runtime.bus.rabbit import inbox_exchange, log_queue
from give_schemas.worker import HELLO_ROUTE, system_exchange
from tests.faults.cluster import NAMESPACE, SERVERS, SYSTEM, freeze

POISON = (b"\xff\x00 not JSON", b'[{"type": "do", "episode": 7}]', b"[" * 5_000)
DEAF_SECONDS = 35
"""Longer than the matchmaker waits for the answer to a WebSocket ping."""


class Fault(NamedTuple):
    stage: Callable
    seconds: float
    """It lasts at least this long."""
    survivable: bool = True
    """Play must resume while it lasts. Otherwise the time counts from the repair."""
    limit: float | None = 10
    """The seconds within which play must resume."""


@asynccontextmanager
async def kill_replica(kind, run):
    replica = run.pick(kind)
    replica.kill()
    if kind == "worker":
        run.doomed.append((replica.record, time.time(), float("inf")))
    yield
    await replica.start()


@asynccontextmanager
async def freeze_replica(kind, run):
    thaw = freeze(run.pick(kind).process)
    try:
        yield
    finally:
        thaw()


@asynccontextmanager
async def cut_replica(kind, run):
    replica, began = run.pick(kind), time.time()
    async with _cut(replica.relays.values()):
        yield
    if kind == "worker":  # It has been silent for longer than the gateway waits.
        run.doomed.append((replica.record, began, time.time()))


@asynccontextmanager
async def kill_server(name, run):
    server = run.cluster.servers[name]
    await asyncio.to_thread(server.kill)
    yield
    await asyncio.to_thread(server.start)


@asynccontextmanager
async def freeze_server(name, run):
    thaw = freeze(run.cluster.servers[name].process)
    try:
        yield
    finally:
        thaw()


def cut_server(name, run):
    return _cut([replica.relays[name] for replica in run.cluster.replicas])


@asynccontextmanager
async def _cut(relays):
    for relay in relays:
        relay.cut()
    yield
    for relay in relays:
        relay.mend()


@asynccontextmanager
async def rolling_restart(run):
    async def restart(replica):
        await replica.stop()
        await replica.start()

    for number in (0, 1):
        await asyncio.gather(*(restart(run.cluster.of(kind)[number]) for kind in SERVICES))
    yield


@asynccontextmanager
async def full_disk(run):
    postgres = run.cluster.servers["postgres"]
    filler = postgres.folder / "filler"

    def fill():
        with filler.open("wb") as file:
            # The server takes some of what is free meanwhile.
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(postgres.folder).free - (32 << 20))
        with filler.open("ab", buffering=0) as file:
            while shutil.disk_usage(postgres.folder).free and file.write(bytes(4096)):
                pass

    try:
        await asyncio.to_thread(fill)
    except OSError:
        assert not shutil.disk_usage(postgres.folder).free
    yield
    filler.unlink()
    if not any("No space left" in logger.log.read_text() for logger in run.cluster.of("logger")):
        run.problems.append("harness: no logger ran into the full disk")
    await asyncio.to_thread(postgres.start)  # It stops if it cannot write its own log.


@asynccontextmanager
async def poison(run):
    """To the log's queue, to each world replica's inbox, and to the gateways."""
    servers = run.cluster.servers
    async with Redis.from_url(servers["redis"].url, protocol=2) as redis:
        worlds = [name.decode() for name in await redis.zrange(f"{NAMESPACE}:members", 0, -1)]
    routes = [("", log_queue(NAMESPACE)), (system_exchange(NAMESPACE, SYSTEM), HELLO_ROUTE)]
    routes += [(inbox_exchange(NAMESPACE), world) for world in worlds]
    async with await aio_pika.connect(servers["rabbitmq"].url) as connection:
        channel = await connection.channel(on_return_raises=True)
        for name, route in routes:
            exchange = await channel.get_exchange(name) if name else channel.default_exchange
            for body in POISON:
                await exchange.publish(aio_pika.Message(body, content_type="application/json"), route)
    run.poison = POISON
    yield


@asynccontextmanager
async def deaf_clients(run):
    live = [player for player in run.crowd.playing if player.status == "live"]
    for player in run.random.sample(live, max(1, len(live) // 20)):
        player.stop_reading(DEAF_SECONDS)
    yield


def _all():
    faults = {}
    for kind in SERVICES:
        faults[f"kill-{kind}"] = Fault(partial(kill_replica, kind), 1)
        # Longer than a lease, so that a world replica wakes to find its shards gone.
        seconds = 2 if kind == "console" else 5
        faults[f"freeze-{kind}"] = Fault(partial(freeze_replica, kind), seconds)
        faults[f"cut-{kind}"] = Fault(partial(cut_replica, kind), seconds)
    faults["kill-worker"] = Fault(partial(kill_replica, "worker"), 1, limit=None)
    faults["freeze-worker"] = Fault(partial(freeze_replica, "worker"), 6, survivable=False)
    faults["cut-worker"] = Fault(partial(cut_replica, "worker"), 1, limit=None)
    for name in SERVERS:
        survivable = name == "postgres"
        faults[f"kill-{name}"] = Fault(partial(kill_server, name), 2, survivable)
        faults[f"freeze-{name}"] = Fault(partial(freeze_server, name), 7, survivable)
        faults[f"cut-{name}"] = Fault(partial(cut_server, name), 7, survivable)
    return faults | {
        "rolling-restart": Fault(rolling_restart, 0, survivable=False),
        "full-disk": Fault(full_disk, 8),
        "poison": Fault(poison, 2),
        "deaf-client": Fault(deaf_clients, 5),
        "database-outage": Fault(partial(kill_server, "postgres"), 60),
    }


FAULTS = _all()
