"""The PDDL, judged by Fast Downward."""

import pytest

from benchmarks import downward
from give_tasks.hunt import worldfile
from give_tasks.hunt.generate import generate
from give_tasks.hunt.worlds import evaluation_worlds, load_world
from tests.support.hunts import Play
from tests.support.left_out import leave_out

ROOMS = """
world 2-Rooms
 1 | a a b b
 0 | a a b b
start 0,0 north
door north 1,0 east closed
door North 1,1 east closed
alarm a1 0,1 disarmed
safe 3,0 east
button b1 red 3,1 north: move picture
"""
WIRINGS = {
    "reset": "button b2 red 0,0 west\nbutton b3 red 1,0 south: toggle North\nbutton b4 red 2,0 south\n"
    "code b2 b4 b3 b3",
    "closing": "button b2 red 0,0 west: open north\n"
    "button b3 red 2,0 south: close north, open North, arm a1\n"
    "button b4 red 0,1 west\nbutton b5 red 3,0 south: toggle a1\ncode b3 b4",
}
DEAD_ENDS = [
    "0,0 west: toggle north, toggle north",
    "0,0 west: open north, close north",
    "0,0 west: open north, alarm",
    "0,1 west: open north, toggle a1",
]


@pytest.fixture(autouse=True)
def fast_downward():
    if not downward.PACKAGE:
        leave_out("no Fast Downward (the package up-fast-downward)")


@pytest.mark.parametrize(
    ("world", "backward"),
    [
        *((load_world(name), True) for name in evaluation_worlds()),
        (load_world("classic"), False),
        (generate(1, 4, "hard"), True),
        *((worldfile.parse(ROOMS + wiring), True) for wiring in WIRINGS.values()),
    ],
    ids=[*evaluation_worlds(), "no-backward", "generated", *WIRINGS],
)
def test_an_outside_planners_shortest_plan_wins_and_is_as_long_as_ours(world, backward):
    game, theirs = Play(world), downward.solve(world, backward)
    assert len(theirs) == len(game.plan(backward))
    game.do(*theirs)
    assert game.state.situation.trophy_taken


@pytest.mark.parametrize("button", DEAD_ENDS)
def test_an_outside_planner_agrees_that_a_world_cannot_be_won(button):
    world = worldfile.parse(f"{ROOMS}button b2 red {button}\ncode b1")
    assert Play(world).plan() is None
    assert downward.solve(world) is None
