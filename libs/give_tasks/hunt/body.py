"""The player's body in free movement: how fast it goes, and how it slides along walls.

The browser predicts with the same numbers and the same steps.
"""

import math
from collections.abc import Collection, Iterator

from give_schemas.hunt import Side, Tile, Walked
from give_tasks.hunt.geometry import Layout, side_of

Point = tuple[float, float]

SPEED = 2.0
"""Tiles a second, in any direction."""
TURN_RATE = 120.0
"""Degrees a second while a key is held. The rules accept any heading, since turning gains no ground."""
REPORT_SECONDS = 0.2
"""How often a player who moves or turns sends a `Walk`."""
SLACK_SECONDS = 1.0
"""How much unused walking time is kept, so that reports which the network bunches up are not cut short."""
RADIUS = 0.2
STRIDE = 0.1
"""The longest step between two checks for walls. It is less than `RADIUS`, so none can cross a wall."""
REACH = 1.25


def tile_at(point: Point) -> Tile:
    return math.floor(point[0] + 0.5), math.floor(point[1] + 0.5)


def shows_on_grid(walked: Walked) -> bool:
    """Whether the player came to another tile, or to face another compass side."""
    heading = walked.pose.heading
    return bool(walked.tiles) or side_of(heading) != side_of(round(heading - walked.turn, 1))


def settle(layout: Layout, open_doors: Collection[str], point: Point) -> Point:
    """The nearest point of the same tile at which the body touches no wall and no closed door."""
    x, y = point
    tile = column, row = tile_at(point)
    east, north = (1 if x >= column else -1), (1 if y >= row else -1)
    corner_x, corner_y = column + east / 2, row + north / 2
    across: Side = "east" if east > 0 else "west"
    along: Side = "north" if north > 0 else "south"
    if abs(corner_x - x) < RADIUS and not layout.passable(tile, across, open_doors):
        x = corner_x - east * RADIUS
    if abs(corner_y - y) < RADIUS and not layout.passable(tile, along, open_doors):
        y = corner_y - north * RADIUS
    gap = math.hypot(x - corner_x, y - corner_y)
    if gap < RADIUS and not (
        layout.passable((column + east, row), along, open_doors)
        and layout.passable((column, row + north), across, open_doors)
    ):
        if not gap:
            return corner_x - east * RADIUS, corner_y - north * RADIUS
        return corner_x + (x - corner_x) * RADIUS / gap, corner_y + (y - corner_y) * RADIUS / gap
    return x, y


def slide(layout: Layout, open_doors: Collection[str], start: Point, dx: float, dy: float) -> Iterator[Point]:
    """Where the body is after each stride of a push by (dx, dy)."""
    strides = math.ceil(math.hypot(dx, dy) / STRIDE)
    for _ in range(strides):
        start = settle(layout, open_doors, (start[0] + dx / strides, start[1] + dy / strides))
        yield start


def tiles_entered(start: Point, end: Point) -> Iterator[Tile]:
    """The tiles that a straight line enters, each sharing an edge with the one before."""
    (column, row), last = tile_at(start), tile_at(end)
    dx, dy = end[0] - start[0], end[1] - start[1]
    east, north = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    while (column, row) != last:
        if row == last[1] or (
            column != last[0] and (column + east / 2 - start[0]) / dx <= (row + north / 2 - start[1]) / dy
        ):
            column += east
        else:
            row += north
        yield column, row
