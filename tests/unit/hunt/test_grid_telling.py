"""What a worker that was written for the grid gets of a free-movement game."""

import json

import msgspec

from give_schemas.hunt import AskForHelp, Press
from give_tasks.hunt.grid_telling import GridTelling
from tests.support.hunts import HUNT, Roam


def test_every_pose_is_on_the_grid_and_walks_become_moves_and_turns():
    game, telling = Roam(), GridTelling()

    def told(translate, value):
        return json.loads(bytes(translate(msgspec.Raw(msgspec.json.encode(value)))))

    def hear(events):
        return [told(telling.event, event) for event in events]

    def pose(x, y, heading):
        return {"x": x, "y": y, "heading": heading}

    game.walk((0.2, 0.1), heading=10)
    assert told(telling.view, HUNT.view(game.state, "system"))["situation"]["pose"] == pose(0, 0, 0)
    assert [event["type"] for event in hear(game.walk((0.2, 0.3)))] == ["walked"]

    moved, status = hear(game.walk((0.2, 1.6), heading=20))
    assert moved == {"type": "moved", "direction": "forward", "pose": pose(0, 2, 0)}
    assert status["pose"] == pose(0, 2, 0)
    assert hear(game.walk((0.2, 1.1)))[0] == {"type": "moved", "direction": "backward", "pose": pose(0, 1, 0)}
    assert hear(game.walk(heading=280))[0] == {"type": "turned", "direction": "left", "pose": pose(0, 1, 270)}
    assert hear(game.do(Press("b3")))[0]["situation"]["pose"] == pose(0, 1, 270)
    assert hear(game.do(AskForHelp())) == [{"type": "help_requested"}]
