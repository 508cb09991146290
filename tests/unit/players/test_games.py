"""Whole games between the baselines and the simulated players. benchmarks/players.py plays many more."""

from collections import Counter

import pytest

from give import NlgSystem
from give.geometry import Layout, Scene
from give.players import Decision, Driver, Player
from give.testing import Game, load_world
from give_agents.landmark import Landmark
from give_agents.players import Careful, Noisy
from give_agents.stepwise import Stepwise
from give_agents.warmcold import OPENING, Warmcold
from give_schemas import hunt
from give_schemas.episode import Ended
from give_tasks.hunt.generate import generate
from tests.unit.baselines.worlds import one_room


class Silent(NlgSystem):
    pass


async def played(system, world, player=Careful, seed=0, **limit):
    async with Game(system, world, seed=seed) as game:
        await game.play(player, **limit)
    return game


@pytest.mark.parametrize("name", ["classic", "gallery", "maze", "easy", "medium", "hard"])
async def test_landmark_wins_with_at_most_half_the_instructions_of_stepwise_and_silence_never_does(name):
    world = generate(1, 4, name) if name in ("easy", "medium", "hard") else name
    landmark, stepwise, silent = [await played(system, world) for system in (Landmark, Stepwise, Silent)]
    assert (landmark.outcome, stepwise.outcome, silent.outcome) == ("won", "won", "cancelled")
    assert len(landmark.instructions) <= len(stepwise.instructions) / 2
    assert landmark.unparsed == stepwise.unparsed == []
    assert silent.now < 60


async def test_the_example_system_is_understood():
    from examples.simple import Simple

    game = await played(Simple, "classic")
    assert (game.outcome, game.unparsed) == ("won", [])


async def test_warmcold_says_nothing_else_and_is_the_slowest_way_to_win():
    world = one_room(((0, 4), "north", "blue"))
    warmcold, stepwise = await played(Warmcold, world), await played(Stepwise, world)
    assert (warmcold.outcome, warmcold.unparsed) == ("won", [])
    assert {said.text.strip(".!") for said in warmcold.instructions} == {OPENING[:-1], "Warmer", "Colder"}
    assert len(warmcold.instructions) > len(stepwise.instructions)


async def test_a_player_who_hears_only_warmer_or_colder_gets_through_a_code():
    assert (await played(Warmcold, "maze")).outcome == "won"


async def test_a_seed_fixes_a_game():
    one, same, other = [(await played(Landmark, "classic", Noisy, seed)).instructions for seed in (1, 1, 2)]
    assert one == same != other


async def test_only_noisy_overshoots_on_to_an_alarm_tile():
    class ToTheBrink(NlgSystem):
        async def connection_established(self):
            await self.send("Go three steps forward.")

    world = one_room(((0, 0), "west", "blue"), width=1, depth=6, start=(0, 0), alarms=[(0, 4)])
    careful, noisy = [
        Counter([(await played(ToTheBrink, world, player, seed)).outcome for seed in range(40)])
        for player in (Careful, Noisy)
    ]
    assert careful == {"cancelled": 40}
    assert 0 < noisy["lost"] < 15


async def test_a_player_who_is_led_in_circles_quits_and_a_game_has_a_time_limit():
    class Circles(NlgSystem):
        async def handle_status_information(self, position, orientation, visible_objects):
            await self.send("Turn left.")

    game = await played(Circles, "classic")
    assert (game.outcome, round(game.now, -1)) == ("cancelled", 300)
    game = await played(Circles, "classic", seconds=20)
    assert (game.outcome, game.now) == ("timed_out", 20)


def driver_for(*decisions):
    views, script = [], iter(decisions)

    class Scripted(Player):
        async def decide(self, view):
            views.append(view)
            return next(script)

    world = load_world("classic")
    return Driver(Scripted, hunt.PlayerView(world.scene, world.start), seed=0), views


async def test_a_player_is_shown_what_is_in_view_and_remembers_it_and_no_more():
    driver, views = driver_for(Decision("left"), Decision("wait"))
    await driver.wake(1)
    assert set(views[0].known_things) == {"d1"}
    driver.observe(hunt.Turned("left", hunt.Pose(5, 2, 270)), 1)
    driver.observe(hunt.Instructed(1, "Press it.", refers_to="b6"), 1)
    assert await driver.wake(2) == [hunt.Display(1)]
    view = views[1]
    assert [(thing.id, thing.colour) for thing in view.things] == [("b1", "blue")]
    assert set(view.known_things) == {"d1", "b1"}
    assert len({floor.room for floor in view.known_floor.values()}) == 1
    assert "b6" not in repr(view)
    assert not any(isinstance(part, Scene | Layout) for part in view)


async def test_the_driver_drops_forbidden_deeds_waits_for_answers_and_always_moves_time_on():
    driver, views = driver_for(Decision("press", 0, "b1"), Decision("take", -1), Decision("forward", 0))
    sent = []
    for _ in range(6):
        now = driver.wake_at
        sent += await driver.wake(now)
        assert driver.wake_at > now
    assert (sent, len(views)) == ([hunt.Move("forward")], 3)
    driver.observe(Ended("timed_out"), now)
    assert (driver.wake_at, await driver.wake(now + 1)) == (None, [])
