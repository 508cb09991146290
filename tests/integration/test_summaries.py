"""The logger summarises a game that went through all the services."""

import msgspec

from give_analysis.dataset import load_dataset
from give_analysis.scope import Scope
from give_analysis.summaries import summarise
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import load_world
from tests.support.platform import until
from tests.support.player import Player


async def test_a_finished_game_is_summarised_without_being_asked(platform):
    await platform.study("summarised", ["stepwise"], tutorial=False, before=[], after=[])
    player, world = Player(platform.url), load_world("classic")
    actions = msgspec.to_builtins(plan(world, world.start))
    await player.join("summarised")
    await player.reply()
    episode = (await player.wait())["episode"]
    async with player.enter() as socket:
        await socket.event("instructed")
        await socket.play([{"type": "display", "number": 1}, *actions])
        await socket.event("ended")

    await until(lambda: platform.rows("summaries", episode=episode))

    (game,) = (await load_dataset(platform.db, Scope("summarised"))).games
    assert game.summary == summarise(await platform.log(episode))
    assert game.values["success"] == game.values["references"] == 1
    assert game.values["steps"] == sum(action["type"] == "move" for action in actions)
    assert game.values["response_seconds"] > 0
