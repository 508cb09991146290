"""What both baselines promise."""

from itertools import pairwise
from random import Random

import pytest

from give.geometry import neighbour, opposite
from give.testing import Game
from give_agents.landmark import Landmark
from give_agents.stepwise import Stepwise
from tests.unit.baselines.follower import follow
from tests.unit.baselines.worlds import crowded, one_room

both = pytest.mark.parametrize("system", [Stepwise, Landmark])


def world_for(name):
    return name if isinstance(name, str) else crowded(name)


async def transcript(system, world, meddle=None):
    async with Game(system, world) as game:
        await follow(game, meddle)
        assert game.outcome == "won"
        texts = [instruction.text for instruction in game.instructions]
    assert all(one != other for one, other in pairwise(texts))
    assert max(map(len, texts)) <= 200
    return texts


@pytest.mark.parametrize("name", ["classic", *range(8)])
async def test_a_literal_follower_wins_and_landmark_needs_at_most_half_the_instructions(name):
    world = world_for(name)
    assert len(await transcript(Landmark, world)) <= len(await transcript(Stepwise, world)) / 2


def blunders(seed, count):
    """Now and then turn, step, press or ask for help unasked, short of setting off the alarm."""
    random = Random(seed)

    async def meddle(game):
        nonlocal count
        if not count or random.random() > 0.2:
            return False
        count -= 1
        world, facing = game.world, game.world.orientation.name
        options = [("left",), ("right",), ("ask_for_help",)]
        for name, side in (("forward", facing), ("backward", opposite(facing))):
            if world.can_step(side) and not world.layout.alarm_at(neighbour(world.tile, side)):
                options.append((name,))
        for button in world.layout.buttons_on(world.tile, facing):
            if not world.effects(button.id):
                options.append(("press", button.id))
        name, *arguments = random.choice(options)
        await getattr(game, name)(*arguments)
        return True

    return meddle


@both
@pytest.mark.parametrize("name", ["classic", *range(4)])
async def test_a_player_who_blunders_is_still_led_to_the_trophy(system, name):
    await transcript(system, world_for(name), blunders(name, 25))


@both
async def test_help_changes_the_wording_every_time_and_the_game_can_be_won_on_help_alone(system):
    async with Game(system, "classic") as game:
        while not game.outcome:
            texts = [game.instruction]
            for _ in range(2):
                await game.ask_for_help()
                texts.append(game.instruction)
            assert len(set(texts)) == 3
            await follow(game, instructions=1)
        assert game.outcome == "won"


@both
async def test_an_idle_player_is_reminded_ever_more_rarely_and_then_left_alone(system):
    async with Game(system, "classic") as game:
        await game.wait(300)
        assert [round(instruction.at) for instruction in game.instructions] == [0, 10, 30, 70]
        assert len({instruction.text for instruction in game.instructions}) == 4
        await follow(game)
        assert game.outcome == "won"


@both
async def test_a_game_that_can_no_longer_be_won_is_explained_once_and_again_on_help(system):
    world = one_room(
        ((0, 2), "north", "blue"),
        ((0, 0), "west", "red"),
        width=1,
        depth=3,
        start=(0, 0),
        alarms=[(0, 1)],
        effects=[("b2", "arm", "a0")],
        armed=False,
    )
    async with Game(system, world) as game:
        await game.left()
        await game.press("b2")
        assert "no way to reach the trophy" in game.instruction
        heard = len(game.instructions)
        await game.left()
        await game.wait(60)
        assert len(game.instructions) == heard
        await game.ask_for_help()
        assert "can no longer be won" in game.instruction


@both
@pytest.mark.parametrize("deed", [("forward",), ("press", "b2")])
async def test_nothing_is_said_once_the_alarm_has_sounded(system, deed):
    buttons = ((0, 4), "north", "blue"), ((2, 0), "west", "red")
    async with Game(system, one_room(*buttons, alarms=[(1, 0)], effects=[("b2", "alarm")])) as game:
        await game.left()
        heard = len(game.instructions)
        await getattr(game, deed[0])(*deed[1:])
        assert (game.outcome, len(game.instructions), game.system.stuck) == ("lost", heard, False)
