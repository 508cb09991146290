"""Where things hang on their walls, and where the player's eye is. Guides and players reckon alike."""

from give.geometry import VECTORS, Button, Point, Side, Tile
from give.players import Seen

SLOT_SPACING = 0.125
"""From the middle of a wall to its left or right column of buttons, in tiles."""
EYE_BEHIND = 0.42
"""From the player back to the eye, in tiles."""


def cell(thing: Button | Seen) -> tuple[int, int]:
    """Return a button's column and row on its wall, each from -1 to 1. Anything else is in the middle."""
    slot = thing.slot or ""
    return ("right" in slot) - ("left" in slot), ("top" in slot) - ("bottom" in slot)


def on_wall(tile: Tile, wall: Side | None, along: float = 0) -> Point:
    """Return a point so far right of the middle of a wall, or with no wall the middle of the tile."""
    dx, dy = VECTORS[wall] if wall else (0, 0)
    return tile[0] + dx / 2 + along * dy, tile[1] + dy / 2 - along * dx


def point_of(thing: Button | Seen) -> Point:
    return on_wall(thing.tile, thing.wall, SLOT_SPACING * cell(thing)[0])
