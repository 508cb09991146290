"""What systems are told in free movement."""

from pathlib import Path
from runpy import run_path

import pytest

from give import NlgSystem, Pose
from give.testing import Game, parse_world
from give_agents.stepwise import Stepwise
from give_schemas.hunt import HuntOptions
from tests.support.hunts import HALL

FREE = HuntOptions(movement="free")
Simple = run_path(str(Path(__file__).parents[3] / "examples/simple.py"))["Simple"]


class ForTheGrid(NlgSystem):
    def __init__(self):
        self.calls, self.positions = [], set()

    async def handle_status_information(self, position, orientation, visible_objects):
        self.positions |= {(*position, orientation.degrees)}

    async def handle_move_turn_action(self, direction):
        self.calls.append((direction, self.world.pose))
        await self.send(f"That was {direction}.")


class Exact(NlgSystem):
    def __init__(self):
        self.poses, self.changes = [], []

    async def handle_pose(self, position, orientation):
        self.poses.append((*position, orientation.degrees))

    async def handle_tile_change(self, tile):
        self.changes.append(tile)

    async def handle_room_change(self, room):
        self.changes.append(room.id)


async def test_a_system_for_the_grid_meets_only_steps_and_quarter_turns():
    async with Game(ForTheGrid, parse_world(HALL), options=FREE) as game:
        await game.walk_to(0.2, 0.7)
        await game.walk_to(0.7, 0.7, heading=10)
        await game.walk_to(0.7, 0.3, heading=10)
        await game.face(200)
        assert game.system.calls == [
            ("forward", Pose(0, 1, 0)),
            *[("right", Pose(0, 1, 90)), ("forward", Pose(1, 1, 90)), ("left", Pose(1, 1, 0))],
            ("backward", Pose(1, 0, 0)),
            *[("left", Pose(1, 0, 270)), ("left", Pose(1, 0, 180))],
        ]
        assert game.system.positions == {(0, 0, 0), (0, 1, 0), (1, 1, 0), (1, 0, 0), (1, 0, 180)}
        shown = [instruction.text[9:-1] for instruction in game.instructions]
        assert shown == ["forward", "left", "backward", "left"]


async def test_a_system_that_asks_gets_exact_poses_and_changes_of_tile_and_room():
    async with Game(Exact, parse_world(HALL), options=FREE) as game:
        await game.walk_to(4, 0, heading=87.5)
        assert game.system.options == FREE
        assert game.system.poses == [(round(0.4 * n, 1), 0, 87.5) for n in range(1, 11)]
        assert game.system.changes == [(1, 0), (2, 0), (3, 0), (4, 0), "b"]
        assert game.system.world.pose == Pose(4, 0, 87.5)
        assert not game.world.can_reach("b4")
        await game.face(170)
        assert game.world.can_reach("b4")


async def test_changes_of_tile_are_told_on_the_grid_too():
    async with Game(Exact, parse_world(HALL)) as game:
        await game.forward()
        await game.right()
        assert (game.system.changes, game.system.poses) == ([(0, 1)], [])


@pytest.mark.parametrize("system", [Stepwise, Simple])
async def test_systems_for_the_grid_guide_an_imprecise_player_to_the_trophy(system):
    async with Game(system, "classic", options=FREE) as game:
        for n in range(400):
            if game.outcome:
                break
            last, pose = game.instructions[-1], game.world.pose
            text, drift = last.text.lower(), (-1) ** n * 17
            if "trophy" in text:
                await game.take()
            elif "press" in text:
                await game.press(last.refers_to)
            elif "forward" in text:
                dx, dy = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}[
                    game.world.orientation
                ]
                x, y = game.world.tile
                await game.walk_to(x + dx + drift / 100, y + dy - drift / 100, heading=pose.heading)
            else:
                await game.face(round(pose.heading / 90) * 90 + (90 if "right" in text else -90) + drift)
        assert game.outcome == "won"
