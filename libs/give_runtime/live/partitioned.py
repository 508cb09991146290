"""A live store on several Redis servers. Shard `s` lives on server `s % n`, with its lease and its events."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from itertools import chain
from typing import TypeVar

import msgspec

from give_runtime.live.base import Announcement, LiveStore, Marker, Partition
from give_runtime.live.redis import RedisStore, partition_of
from give_runtime.logs import tolerating

ANSWER_SECONDS = 1.0
REST_SECONDS = 2.0
"""A server that has failed is left alone for this long, so that it does not slow the others' callers."""

T = TypeVar("T")


def redis_store(urls: Sequence[str], namespace: str) -> "RedisStore | PartitionedStore":
    parts = [RedisStore(url, namespace, index, len(urls)) for index, url in enumerate(urls)]
    return PartitionedStore(parts) if len(parts) > 1 else parts[0]


class PartitionedStore(LiveStore):
    """While one server is down, its episodes stand still and the others go on."""

    def __init__(self, parts: Sequence[RedisStore]) -> None:
        self._parts = parts
        self._rests_until = dict.fromkeys(parts, 0.0)
        """It is zero while the server answers."""

    @property
    def partitions(self) -> Sequence[Partition]:
        return self._parts

    async def _ask(
        self, ask: Callable[[RedisStore], Awaitable[T]], needed: Sequence[RedisStore] = ()
    ) -> list[T]:
        """Gather the answers of the servers that are up. Raises if none is, or a `needed` one is not."""
        answers: dict[RedisStore, T] = {}

        async def one(part: RedisStore) -> None:
            with tolerating(f"reach Redis server {part.index + 1}"):
                async with asyncio.timeout(ANSWER_SECONDS):
                    answers[part] = await ask(part)
            self._rests_until[part] = 0 if part in answers else time.monotonic() + REST_SECONDS

        awake = [part for part in self._parts if time.monotonic() >= self._rests_until[part]]
        await asyncio.gather(*map(one, awake or self._parts))
        if not answers or any(part not in answers for part in needed):
            raise ConnectionError("a Redis server is not answering")
        return list(answers.values())

    def _split(self, keys: Sequence[str]) -> dict[RedisStore, list[str]]:
        """Sort episodes, or the keys of their events, by server."""
        own: dict[RedisStore, list[str]] = {part: [] for part in self._parts}
        for key in keys:
            own[self._parts[partition_of(key, len(self._parts))]].append(key)
        return own

    async def open(self) -> None:
        await self._ask(lambda part: part.open())

    async def owners(self) -> Mapping[int, str]:
        return {shard: owner for each in await self._ask(RedisStore.owners) for shard, owner in each.items()}

    def reachable(self, shard: int) -> bool:
        return not self._rests_until[self._parts[shard % len(self._parts)]]

    async def loads(self) -> Mapping[str, float]:
        return {owner: load for each in await self._ask(RedisStore.loads) for owner, load in each.items()}

    async def markers(self, episodes: Sequence[str]) -> dict[str, Marker]:
        own = self._split(episodes)
        found = await self._ask(lambda part: part.markers(own[part]))
        return {episode: marker for each in found for episode, marker in each.items()}

    async def unknown(self, episodes: Sequence[str]) -> list[str]:
        own = self._split(episodes)
        return [*chain(*await self._ask(lambda part: part.unknown(own[part])))]

    async def pending(self, keys: Sequence[str]) -> list[bytes]:
        own = self._split(keys)
        return [*chain(*await self._ask(lambda part: part.pending(own[part]), [p for p in own if own[p]]))]

    async def scan_pending(self) -> AsyncIterator[dict[str, bytes]]:
        for part in await self._ask(_if_up):
            async for page in part.scan_pending():
                yield page

    async def forget(self, keys: Sequence[str]) -> None:
        own = self._split(keys)
        await self._ask(lambda part: part.forget(own[part]), [part for part in own if own[part]])

    async def backlog(self) -> int:
        return sum(await self._ask(RedisStore.backlog))

    async def _set_gateway(self, gateway: str, announcement: bytes | None) -> None:
        await self._ask(lambda part: part._set_gateway(gateway, announcement))

    async def _gateways(self) -> Mapping[str, bytes]:
        """Every server holds a copy, and the newest counts."""
        copies = [each for found in await self._ask(RedisStore._gateways) for each in found.items()]
        return dict(sorted(copies, key=lambda each: msgspec.json.decode(each[1], type=Announcement).at))

    async def rebalance(self) -> int:
        """Move what each server holds of other servers' shards, and count the episodes. Nothing may run."""
        return sum([await part.hand_over(self._parts) for part in self._parts])

    async def wipe(self) -> None:
        for part in self._parts:
            await part.wipe()

    async def close(self) -> None:
        for part in self._parts:
            await part.close()


async def _if_up(part: RedisStore) -> RedisStore:
    await part.open()
    return part
