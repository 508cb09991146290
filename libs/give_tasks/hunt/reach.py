"""What the player can press or take in free movement."""

import math

from give_schemas.hunt import Situation
from give_tasks.hunt.body import REACH, Point, tiles_entered
from give_tasks.hunt.camera import FRAME_RIGHT, PULL_BACK
from give_tasks.hunt.geometry import SIDES, VECTORS, Layout, neighbour, tile_of


def within_reach(layout: Layout, situation: Situation, target: str) -> bool:
    """Whether an object is near, in view and in the player's room, with nothing in between.

    An armed tile counts as in between, so a button or a safe that it guards on the grid stays guarded.
    """
    pose, (tile, wall) = situation.pose, layout.places[target]
    here = tile_of(pose)
    if wall is None or layout.room_at(here) is not layout.room_at(tile):
        return False
    point: Point = tile[0] + 0.49 * VECTORS[wall][0], tile[1] + 0.49 * VECTORS[wall][1]
    dx, dy = point[0] - pose.x, point[1] - pose.y
    sin, cos = math.sin(math.radians(pose.heading)), math.cos(math.radians(pose.heading))
    ahead, right = dx * sin + dy * cos, dx * cos - dy * sin
    if math.hypot(dx, dy) > REACH or ahead <= 0 or abs(right) > FRAME_RIGHT * (ahead + PULL_BACK):
        return False
    for there in tiles_entered((pose.x, pose.y), point):
        side = next(side for side in SIDES if neighbour(here, side) == there)
        if not layout.passable(here, side, situation.open_doors) or layout.armed_at(there, situation):
            return False
        here = there
    return True
