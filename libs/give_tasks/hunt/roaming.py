"""Free movement: what follows from a `Walk`."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from give_schemas import hunt
from give_schemas.base import Event
from give_tasks.hunt.body import SLACK_SECONDS, SPEED, Point, settle, slide, tiles_entered
from give_tasks.hunt.geometry import Layout, tile_of
from give_tasks.hunt.state import State


def walk(state: State, command: hunt.Walk, now: float) -> list[Event]:
    """`Walked`, then `AlarmSounded` if the way led on to an armed tile."""
    layout, situation = state.mechanics.layout, state.situation
    start = situation.pose
    allowed = SPEED * min(now - state.progress.walked_until, SLACK_SECONDS)
    points: list[Point] = [(start.x, start.y)]
    tiles, alarm = [tile_of(start)], None
    for point in _strides(layout, situation, command, allowed):
        for tile in tiles_entered(points[-1], point):
            tiles.append(tile)
            if alarm := layout.armed_at(tile, situation):
                break
        points.append(point)
        if alarm:
            break

    # The distance is that to the rounded point, rounded up, so that rounding gains no ground.
    if len(points) > 1:
        points[-1] = _rounded(points[-1], tiles[-1])
    distance = math.ceil(sum(map(math.dist, points, points[1:])) * 1000 - 1e-6) / 1000
    pose = hunt.Pose(*points[-1], round(command.heading, 1) % 360.0)
    turn = round((pose.heading - start.heading + 180) % 360 - 180, 1)
    walked = hunt.Walked(pose, distance or 0.0, tuple(tiles[1:]), turn or 0.0)
    if not alarm:
        return [walked]
    if state.config.tutorial:
        pose = hunt.Pose(float(tiles[-2][0]), float(tiles[-2][1]), pose.heading)
    return [walked, hunt.AlarmSounded(alarm, pose)]


def clear_of_doors(layout: Layout, situation: hunt.Situation) -> hunt.Situation:
    """A door that closes on the player pushes them out of the doorway, within the tile that they are on."""
    pose = situation.pose
    x, y = _rounded(settle(layout, situation.open_doors, (pose.x, pose.y)), tile_of(pose))
    return replace(situation, pose=hunt.Pose(x, y, pose.heading))


def _strides(layout: Layout, situation: hunt.Situation, command: hunt.Walk, left: float) -> Iterator[Point]:
    here = situation.pose.x, situation.pose.y
    for x, y in command.path:
        if left <= 0:
            return
        dx, dy = x - here[0], y - here[1]
        length = math.hypot(dx, dy)
        share = left / length if length > left else 1
        left -= length
        for point in slide(layout, situation.open_doors, here, dx * share, dy * share):
            here = point
            yield point


def _rounded(point: Point, tile: hunt.Tile) -> Point:
    """To a thousandth, and on this tile."""
    x, y = (round(min(max(at, mid - 0.5), mid + 0.499), 3) + 0.0 for at, mid in zip(point, tile, strict=True))
    return x, y
