"""The planner's walks, straightened for free movement."""

import math
from itertools import pairwise

from give_schemas.hunt import Move, Situation, Turn, World
from give_tasks.hunt.body import STRIDE, Point, settle, tile_at
from give_tasks.hunt.geometry import Layout, layout, neighbour, opposite, rotated, side_of, tile_of
from give_tasks.hunt.planner import Plan, plan

MARGIN = 0.3
"""How far a short cut keeps from an armed tile."""


def waypoints(world: World, situation: Situation, code_progress: int = 0) -> tuple[Point, ...]:
    """Points to walk to in straight lines, ending where the plan next presses or takes.

    It is empty if the game is won or cannot be won.
    """
    actions = plan(world, situation, code_progress)
    return straightened(layout(world.scene), situation, actions) if actions else ()


def straightened(floor: Layout, situation: Situation, actions: Plan) -> tuple[Point, ...]:
    """The centres of the tiles on a plan's first walk, less those that a safe straight line can skip."""
    tile, facing = tile_of(situation.pose), side_of(situation.pose.heading)
    tiles = [tile]
    for action in actions:
        if isinstance(action, Turn):
            facing = rotated(facing, -1 if action.direction == "left" else 1)
        elif isinstance(action, Move):
            tiles.append(neighbour(tiles[-1], facing if action.direction == "forward" else opposite(facing)))
        else:
            break
    centres = [(float(x), float(y)) for x, y in tiles]
    points = [(situation.pose.x, situation.pose.y)]
    for centre, following in pairwise(centres):
        if not _is_clear(floor, situation, points[-1], following):
            points.append(centre)
    return (*points[1:], centres[-1])


def _is_clear(floor: Layout, situation: Situation, start: Point, end: Point) -> bool:
    strides = math.ceil(math.dist(start, end) / STRIDE)
    for n in range(1, strides + 1):
        point = x, y = (
            start[0] + (end[0] - start[0]) * n / strides,
            start[1] + (end[1] - start[1]) * n / strides,
        )
        if math.dist(settle(floor, situation.open_doors, point), point) > 0.002:
            return False
        corners = ((x + dx, y + dy) for dx in (-MARGIN, MARGIN) for dy in (-MARGIN, MARGIN))
        if situation.armed_tiles and any(floor.armed_at(tile_at(corner), situation) for corner in corners):
            return False
    return True
