import re

import pytest

from give import World
from give.geometry import SIDES, pose_at
from give.testing import Game
from give_agents.landmark import Landmark
from give_agents.landmark.references import describe
from give_agents.landmark.routes import Stance
from tests.unit.baselines.follower import follow, referents
from tests.unit.baselines.worlds import crowded, one_room

BLUE = ((2, 4), "north", "blue")


def test_every_description_fits_its_target_alone_from_every_pose():
    forms = set()
    for seed in range(6):
        start = World(crowded(seed))
        for stance in (Stance(tile, side) for tile in start.layout.tiles for side in SIDES):
            world = start.at(pose_at(*stance))
            for button in start.layout.buttons.values():
                description = describe(button, world.layout, stance, world.visible())
                assert description or stance != (button.tile, button.wall)
                if description:
                    assert referents(description.text, world) == {button.id}, (seed, stance, description)
                    forms.update(
                        re.findall(r"above the|below|next to|wall|nearest|most|hand|top-", description.text)
                    )
    assert len(forms) == 8


@pytest.mark.parametrize(
    ("others", "landmarks", "expected"),
    [
        ([((1, 4), "north", "red")], [], "the blue button"),
        ([((1, 4), "north", "blue")], [("lamp", (2, 4), "north")], "the blue button above the lamp"),
        ([((0, 4), "north", "blue")], [("chair", (3, 4), "north")], "the blue button next to the chair"),
        (
            [((0, 4), "north", "blue")],
            [("chair", (1, 4), "north")],
            "the blue button to the right of the chair",
        ),
        ([((0, 3), "west", "blue")], [], "the blue button on the wall facing you"),
        ([((3, 4), "north", "blue")], [], "the leftmost blue button"),
    ],
)
async def test_a_button_across_the_room_gets_the_simplest_description(others, landmarks, expected):
    async with Game(Landmark, one_room(BLUE, *others, landmarks=landmarks)) as game:
        assert game.instruction.endswith(f"Go to {expected} and press it.")
        assert game.instructions[-1].refers_to == "b1"


async def test_a_button_that_cannot_be_told_apart_is_walked_up_to():
    world = one_room(BLUE, ((1, 4), "north", "blue"), ((3, 4), "north", "blue"))
    async with Game(Landmark, world) as game:
        assert game.instruction.endswith("Go straight on to the wall.")
        assert game.instructions[-1].refers_to is None
        await follow(game, instructions=1)
        assert re.fullmatch("Press the blue button( directly in front of you)?.", game.instruction)


async def test_a_player_who_goes_to_a_lookalike_is_told_before_pressing():
    async with Game(Landmark, one_room(((3, 4), "north", "blue"), BLUE)) as game:
        for _ in range(4):
            await game.forward()
        assert (
            game.instruction
            == "No, it isn't on this wall. Turn right and go one step forward, then turn left."
        )


async def test_an_overshoot_is_mended_with_a_step_back():
    async with Game(Landmark, one_room(((0, 2), "west", "blue"), width=1, start=(0, 0))) as game:
        await game.ask_for_help()
        await game.forward()
        await game.wait(5)
        assert game.instruction == "Go one step forward, then turn left."
        await game.forward()
        await game.forward()
        assert game.instruction == "That was too far. Go one step back, then turn left."


async def test_a_walk_towards_an_armed_tile_is_cut_short_and_carries_a_warning():
    world = one_room(((0, 5), "west", "blue"), width=1, depth=8, start=(0, 0), alarms=[(0, 6)])
    async with Game(Landmark, world) as game:
        assert game.instruction.endswith("Go three steps forward.")
        await follow(game, instructions=1)
        assert game.instruction == (
            "Go two steps forward, then turn left. Careful: one step too many will set off the alarm."
        )
        await follow(game, instructions=1)
        await game.right()
        assert game.instruction == "Stop! There's an alarm tile just ahead. Turn left."


async def test_a_button_beside_an_alarm_button_carries_a_warning():
    world = one_room((*BLUE, "left"), ((2, 4), "north", "red", "right"), effects=[("b2", "alarm")])
    async with Game(Landmark, world) as game:
        await follow(game, instructions=1)
        assert game.instruction.endswith(
            "Press the blue button. Careful: another button here sets off the alarm."
        )


async def test_a_reset_code_is_explained_and_begun_again():
    group = [((2, 0), "north", colour, slot) for colour, slot in (("blue", "left"), ("red", "right"))]
    async with Game(Landmark, one_room(*group, depth=1, code=("b1", "b1", "b2"))) as game:
        await game.press("b1")
        assert game.instruction == "Good. Press the blue button again."
        await game.press("b2")
        assert game.instruction == (
            "That was the wrong button, so we have to start the safe's code again. Press the blue button."
        )
        await follow(game)
        assert game.outcome == "won"


async def test_a_player_who_follows_costs_one_plan_for_the_whole_game():
    class Counting(Landmark):
        plans = 0

        async def plan(self, **options):
            self.plans += 1
            return await super().plan(**options)

    async with Game(Counting, "classic") as game:
        await follow(game)
        assert (game.outcome, game.system.plans) == ("won", 1)


async def test_the_warning_of_an_alarm_tile_ahead_goes_once_the_player_turns_away():
    async with Game(Landmark, one_room(((2, 4), "north", "blue"), alarms=[(1, 0)])) as game:
        await game.left()
        assert game.instruction.startswith("Stop!")
        await game.right()
        assert "just ahead" not in game.instruction
