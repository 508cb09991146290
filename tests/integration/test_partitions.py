"""Several Redis servers and log queues, and the choice of a world replica."""

import asyncio
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest

from give_runtime.live.redis import partition_of
from give_schemas.bus import SHARDS, shard_of
from give_service.placement import placed_id
from tests.support.left_out import leave_out
from tests.support.platform import run_platform, until
from tests.support.player import Player
from tests.support.throwaway import Redis, Unavailable

TURN = {"type": "turn", "direction": "left"}


def test_an_edge_fills_one_replica_before_the_next():
    owners = {shard: f"world-{shard % 2}-{'abc'[shard % 3]}" for shard in range(SHARDS)}

    def used(busy=0.5, **loads):
        by_owner = {owner: loads.get(owner[-1], 0) for owner in owners.values()}
        return {owners[shard_of(placed_id("edge", owners, by_owner, busy))] for _ in range(300)}

    [home] = {owner[-1] for owner in used()}
    assert used(**{home: 0.4}) == {f"world-0-{home}", f"world-1-{home}"}
    assert home not in {owner[-1] for owner in used(**{home: 0.6})}
    assert {owner[-1] for owner in used(a=0.9, b=0.7, c=0.8)} == {"b"}
    assert used(busy=0) == set(owners.values())


@pytest.fixture
def redises():
    with ExitStack() as stack:
        try:
            yield [stack.enter_context(Redis()) for _ in range(2)]
        except Unavailable as error:
            leave_out(f"no throwaway Redis ({error})")


async def turn(player):
    async with player.enter() as socket:
        assert await socket.do(TURN) is None


async def test_games_survive_a_second_server_being_added_and_one_being_lost(
    servers, namespace, redises, tmp_path
):
    async with run_platform(
        tmp_path, replace(servers, redis_url=redises[0].url), namespace, apart=False
    ) as platform:
        await platform.worker("tests.support.systems:Echo")
        await platform.study("parted", ["echo"])
        games = {}
        while len(games) < 2:
            player = Player(platform.url)
            episode = await player.arrive("parted")
            await turn(player)
            games[partition_of(episode, 2)] = player, episode

        platform.services["all"].kill()
        platform.env["GIVE_REDIS_URL"] = " ".join(each.url for each in redises)
        refused = platform.spawn("serve", "world", "--port", "0")
        await until(lambda: "run `give migrate`" in refused.output)
        command = [sys.executable, "-m", "give_cli", "migrate"]
        await asyncio.to_thread(subprocess.run, command, env=platform.env, check=True)
        platform.start("all")
        await platform.ready()
        for player, _ in games.values():
            await turn(player)

        redises[0].kill()
        await turn(games[1][0])
        await until(lambda: "reach Redis server 1" in platform.services["all"].output)
        assert {partition_of(await Player(platform.url).arrive("parted"), 2) for _ in range(6)} == {1}
        redises[0].start()
        await turn(games[0][0])
        for player, episode in games.values():
            async with player.enter() as socket:
                await socket.do({"type": "quit"})
            assert [record.type for record in await platform.log(episode)].count("turned") == 3
