"""`landmark` and the simulated players in free movement."""

import math
import re
from itertools import pairwise

import pytest

from give import NlgSystem
from give.geometry import HEADINGS, turn_between
from give.players import LONGEST_STRIDE, WIDEST_STRIDE, Decision, Player
from give.testing import Game, parse_world
from give_agents.landmark import Landmark, wording
from give_agents.players import Careful, Noisy
from give_agents.stepwise import Stepwise
from give_schemas.hunt import HuntOptions
from give_tasks.hunt.generate import generate
from tests.unit.baselines.worlds import crowded, one_room

FREE = HuntOptions("free")
FORKS = parse_world("""world forks
 4 | . c c c c
 3 | . c . . .
 2 | c c . . .
 1 | . c c . .
 0 | . c . . .
room c corridor
start 1,0 north
button b1 blue 0,2 west: move picture
safe 4,4 east
code b1
""")


async def played(system, world, player=Careful, seed=0, options=FREE, **limit):
    poses = []

    class Recorded(player):
        async def decide(self, view):
            poses.append((view.now, view.pose))
            return await super().decide(view)

    async with Game(system, world, seed=seed, options=options) as game:
        await game.play(Recorded, **limit)
    return game, poses


def saying(text):
    class Saying(NlgSystem):
        async def connection_established(self):
            await self.send(text)

    return Saying


@pytest.mark.parametrize("name", ["classic", "gallery", "maze", "hard", "crowded"])
async def test_landmark_wins_without_counting_steps_or_chattering(name):
    world = generate(1, 4, name) if name == "hard" else crowded(1) if name == "crowded" else name
    game, _ = await played(Landmark, world)
    assert (game.outcome, game.unparsed) == ("won", [])
    assert not [said for said in game.instructions if re.search(r"\bsteps?\b|\btiles\b", said.text)]
    assert len(game.instructions) < game.now / 2.5


async def test_landmark_gets_a_player_who_is_slow_to_stop_to_the_trophy():
    slow = type("Slow", (Careful,), {"reaction": 0.9})
    game, _ = await played(Landmark, "gallery", slow)
    assert game.outcome == "won"
    assert wording.HALT in [said.text for said in game.instructions]


async def test_a_player_walks_off_the_grid_and_no_faster_than_the_keys_allow():
    _, poses = await played(Landmark, "classic")
    on_grid = [pose for _, pose in poses if pose.heading % 90 == 0 or pose.x % 1 == pose.y % 1 == 0]
    assert len(on_grid) < len(poses) / 10
    assert any(abs(pose.heading % 90 - 45) < 15 for _, pose in poses)
    for (then, before), (now, after) in pairwise(poses):
        strides = math.floor((now - then) / 0.2 + 0.01)
        assert math.dist((before.x, before.y), (after.x, after.y)) <= strides * LONGEST_STRIDE + 0.01
        assert abs(turn_between(before.heading, after.heading)) <= strides * WIDEST_STRIDE + 0.1


async def test_a_seed_fixes_every_pose():
    first, same, other = [(await played(Landmark, "maze", Noisy, seed, seconds=30))[1] for seed in (1, 1, 2)]
    assert first == same != other


async def test_a_grid_system_can_still_be_followed():
    game, _ = await played(Stepwise, "classic")
    assert game.outcome == "won"


@pytest.mark.parametrize("options", [FREE, HuntOptions()], ids=["free", "grid"])
@pytest.mark.parametrize(
    ("text", "tile", "facing"),
    [
        ("Take the next turning on your right.", (1, 1), "east"),
        ("Take the second right.", (1, 4), "east"),
        ("Take the first left, then go straight on to the wall.", (0, 2), "west"),
        ("Turn around.", (1, 0), "south"),
    ],
)
async def test_turnings_are_counted_on_one_side(options, text, tile, facing):
    game, _ = await played(saying(text), FORKS, options=options, seconds=8)
    assert game.world.tile == tile
    assert abs(turn_between(game.world.pose.heading, HEADINGS[facing])) < 20


async def test_a_little_is_less_than_a_quarter_turn():
    game, _ = await played(saying("Turn a little to the left."), FORKS, seconds=5)
    assert game.world.pose.heading == 330


async def test_the_deeds_of_the_grid_glide_and_a_walk_goes_as_far_as_asked():
    script = iter([Decision("forward"), Decision("right"), Decision("walk", turn=-45, distance=math.sqrt(2))])

    class Scripted(Player):
        async def decide(self, view):
            return next(script, Decision("quit"))

    _, poses = await played(NlgSystem, one_room(((0, 4), "north", "blue")), Scripted)
    assert [(pose.x, pose.y, pose.heading) for _, pose in poses[1:]] == [(2, 1, 0), (2, 1, 90), (3, 2, 45)]


@pytest.mark.parametrize("heading", [0, 180], ids=["forwards", "backwards"])
async def test_a_player_who_strays_towards_an_alarm_is_stopped_once_and_in_time(heading):
    world = one_room(((0, 0), "west", "blue"), depth=8, alarms=[(2, 5)])
    async with Game(Landmark, world, options=FREE) as game:
        await game.face(heading)
        while game.instruction != wording.STOP:
            await game.walk_to(2, game.world.pose.y + LONGEST_STRIDE, heading=heading)
        # A second's walk is left before the tile's edge.
        assert 2 < game.world.pose.y <= 2.5
        await game.walk_to(2, 3.5, heading=heading)
        await game.wait(2)
    assert [said.text for said in game.instructions].count(wording.STOP) == 1
    assert game.instruction != wording.STOP


async def test_a_player_who_walks_away_is_told_so():
    world = one_room(((0, 0), "west", "blue"), depth=12)
    async with Game(Landmark, world, options=FREE) as game:
        await game.wait(3)
        await game.walk_to(2, 5)
    assert [said.text.startswith(wording.WRONG_WAY) for said in game.instructions] == [False, True]


async def test_help_is_given_in_other_words_that_the_player_can_read():
    async with Game(Landmark, "maze", options=FREE) as game:
        for _ in range(2):
            await game.ask_for_help()
        assert len({said.text for said in game.instructions}) == 3
        assert (await game.play(Careful), game.unparsed) == ("won", [])
