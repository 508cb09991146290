"""The deployed form's live store. It needs plain Redis servers, and not a cluster."""

from collections.abc import AsyncIterator, Mapping, Sequence
from importlib.resources import files
from itertools import chain, product
from typing import Any

import msgspec
from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import ResponseError

from give_runtime.live.base import (
    LEASE_SECONDS,
    MARKER_SECONDS,
    Commit,
    FencedError,
    Lease,
    Marker,
    Partition,
    Saved,
)
from give_runtime.logs import log
from give_schemas.bus import SHARDS, shard_of
from give_schemas.errors import UserError

DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


def partition_of(key: str, count: int) -> int:
    """Find the server of an episode, or of an event's key."""
    return shard_of(key.partition(":")[0]) % count


class RedisStore(Partition):
    """The live store in Redis. No command is retried by the client: one that timed out may have run."""

    def __init__(self, url: str, namespace: str, index: int = 0, count: int = 1) -> None:
        self.index, self._count = index, count
        pool = BlockingConnectionPool.from_url(
            url, max_connections=16, timeout=5, socket_timeout=3, socket_connect_timeout=3, protocol=2
        )
        self._redis: Any = Redis.from_pool(pool)
        self._prefix = f"{namespace}:"
        self._pending = self._key("pending")
        self._lease, self._commit = (
            self._redis.register_script((files(__package__) / name).read_text())
            for name in ("lease.lua", "commit.lua")
        )

    async def open(self) -> None:
        await self._redis.ping()

    async def check_durability(self) -> None:
        try:
            actual = await self._redis.config_get(*DURABLE)
        except ResponseError:  # Hosted servers often hide their settings.
            return
        if wrong := [f"{name} {value}" for name, value in DURABLE.items() if actual.get(name) != value]:
            log.warning("a crash of Redis can lose running episodes", set_in_redis_conf=wrong)

    def _key(self, *parts: object) -> str:
        return self._prefix + ":".join(map(str, parts))

    async def lease(self, owner: str, ran_at: float, *, afresh: bool = False) -> Mapping[int, Lease]:
        keys = [self._key(name) for name in ("members", "leases", "ran")]
        held = await self._lease(
            keys, [owner, ran_at, int(afresh), LEASE_SECONDS, SHARDS, self.index, self._count]
        )
        return {
            shard: Lease(fence.decode(), float(fence.split()[2]))
            for shard, fence in zip(held[::2], held[1::2], strict=True)
        }

    async def release(self, owner: str) -> None:
        await self._redis.zrem(self._key("members"), owner)

    async def owners(self) -> Mapping[int, str]:
        pipeline = self._redis.pipeline(transaction=False)
        anybody, leases = await pipeline.exists(self._key("members")).hgetall(self._key("leases")).execute()
        if not anybody:
            return {}
        owners = {int(shard): lease.split()[0].decode() for shard, lease in leases.items()}
        return {shard: owner for shard, owner in owners.items() if shard % self._count == self.index}

    async def report_load(self, owner: str, load: float) -> None:
        await self._redis.set(self._key("load", owner), load, ex=int(LEASE_SECONDS))

    async def loads(self) -> Mapping[str, float]:
        owners = [each.decode() for each in await self._redis.zrange(self._key("members"), 0, -1)]
        found = await self._redis.mget([self._key("load", each) for each in owners]) if owners else []
        return {owner: float(load) for owner, load in zip(owners, found, strict=True) if load}

    async def check_shards(self) -> None:
        foreign = [self._key("states", shard) for shard in range(SHARDS) if shard % self._count != self.index]
        if foreign and await self._redis.exists(*foreign):
            raise UserError(
                "GIVE_REDIS_URL has changed, and running episodes are on the wrong server. "
                "Stop the services, and run `give migrate`."
            )

    async def hand_over(self, servers: "Sequence[RedisStore]") -> int:
        """Move other servers' shards to them, and count the episodes. It can be repeated after a failure."""
        moved = 0
        async for page in self.scan_pending():
            for key, data in page.items():
                if (home := servers[partition_of(key, self._count)]) is not self:
                    await home._redis.hset(self._pending, key, data)
                    await self.forget([key])
        async for key in self._redis.scan_iter(self._key("ended", "*"), count=2_000):
            home = servers[partition_of(key.decode().rpartition(":")[2], self._count)]
            if home is not self and (marker := await self._redis.get(key)):
                await home._redis.set(key, marker, ex=MARKER_SECONDS)
                await self._redis.unlink(key)
        for shard, kind in product(range(SHARDS), ("started", "states")):
            home, key = servers[shard % self._count], self._key(kind, shard)
            if home is not self and (saved := await self._redis.hgetall(key)):
                await home._redis.hset(key, mapping=saved)
                await self._redis.unlink(key)
                moved += len(saved) * (kind == "states")
        return moved

    async def load(self, shard: int) -> list[Saved]:
        pipeline = self._redis.pipeline()
        pipeline.hgetall(self._key("started", shard)).hgetall(self._key("states", shard))
        started, states = await pipeline.execute()
        return [Saved(episode.decode(), started[episode], state) for episode, state in states.items()]

    async def commit(self, commit: Commit) -> None:
        # The client would spend longer on thousands of arguments than the script spends unpacking one.
        ended = {episode: msgspec.json.encode(marker) for episode, marker in commit.ended.items()}
        sections = [
            [(str(shard_of(episode)), episode, data.decode()) for episode, data in section.items()]
            for section in (commit.started, commit.states, ended)
        ]
        fences = {str(shard): fence for shard, fence in commit.fences.items()}
        events = list(chain.from_iterable((key, data.decode()) for key, data in commit.events.items()))
        packed = msgspec.msgpack.encode((fences, *sections, events))
        if not await self._commit([], [self._prefix, MARKER_SECONDS, packed]):
            raise FencedError

    async def markers(self, episodes: Sequence[str]) -> dict[str, Marker]:
        found = await self._redis.mget([self._key("ended", id) for id in episodes]) if episodes else []
        return {
            episode: msgspec.json.decode(data, type=Marker)
            for episode, data in zip(episodes, found, strict=True)
            if data
        }

    async def unknown(self, episodes: Sequence[str]) -> list[str]:
        # One command for each episode would hold up the caller's players for tens of milliseconds.
        pipeline = self._redis.pipeline(transaction=False)
        for shard in set(map(shard_of, episodes)):
            pipeline.hkeys(self._key("states", shard))
        running = set(chain.from_iterable(await pipeline.execute()))
        absent = [id for id in episodes if id.encode() not in running]
        ended = await self.markers(absent)
        return [episode for episode in absent if episode not in ended]

    async def pending(self, keys: Sequence[str]) -> list[bytes]:
        return [data for data in await self._redis.hmget(self._pending, keys) if data] if keys else []

    async def scan_pending(self) -> AsyncIterator[dict[str, bytes]]:
        cursor = None
        while cursor != 0:
            cursor, page = await self._redis.hscan(self._pending, cursor or 0, count=2_000)
            yield {key.decode(): data for key, data in page.items()}

    async def forget(self, keys: Sequence[str]) -> None:
        if keys:
            await self._redis.hdel(self._pending, *keys)

    async def backlog(self) -> int:
        return int(await self._redis.hlen(self._pending))

    async def _set_gateway(self, gateway: str, announcement: bytes | None) -> None:
        if announcement:
            await self._redis.hset(self._key("gateways"), gateway, announcement)
        else:
            await self._redis.hdel(self._key("gateways"), gateway)

    async def _gateways(self) -> Mapping[str, bytes]:
        return {
            name.decode(): data for name, data in (await self._redis.hgetall(self._key("gateways"))).items()
        }

    async def wipe(self) -> None:
        if keys := [key async for key in self._redis.scan_iter(f"{self._prefix}*", count=5_000)]:
            await self._redis.unlink(*keys)

    async def close(self) -> None:
        await self._redis.aclose()
