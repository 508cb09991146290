"""Free movement, told as the steps and quarter turns of the grid."""

from collections.abc import Iterator

from give_schemas.hunt import Pose, Side, Walked
from give_tasks.hunt.geometry import SIDES, neighbour, opposite, pose_at, rotated, side_of, tile_of
from give_tasks.hunt.sdk.values import Direction


def steps(start: Pose, walked: Walked) -> Iterator[tuple[Direction, Pose]]:
    """Moves that lead from the grid pose nearest the start to the one nearest the end, by the same tiles.

    The grid has no step sideways, so that is told as a turn, a step forward and a turn back.
    """
    tile, facing = tile_of(start), side_of(start.heading)
    last = side_of(walked.pose.heading)

    def turn_to(side: Side) -> Iterator[tuple[Direction, Pose]]:
        nonlocal facing
        while facing != side:
            left = side == rotated(facing, -1) or (side == opposite(facing) and walked.turn < 0)
            facing = rotated(facing, -1 if left else 1)
            yield Direction.LEFT if left else Direction.RIGHT, pose_at(tile, facing)

    for entered in walked.tiles:
        way = next(side for side in SIDES if neighbour(tile, side) == entered)
        if facing not in (way, opposite(way)):
            yield from turn_to(last if last == opposite(way) else way)
        tile = entered
        yield Direction.FORWARD if facing == way else Direction.BACKWARD, pose_at(tile, facing)
    yield from turn_to(last)
