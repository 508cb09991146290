"""The player's camera and the sizes of things, in tiles. `web/src/scene/dimensions.ts` draws by the same numbers.

The camera looks level, with its frame shifted downwards: upright things stay upright, and the floor tile ahead is
in view. All furniture is lower than the lowest button and than the eye, so it cannot hide a button.
"""

from typing import NamedTuple

from give_schemas.hunt import LandmarkKind, Slot

EYE_HEIGHT = 0.8
PULL_BACK = 0.42
"""How far behind the player's position the eye is, where no wall is in the way."""

# The edges of the frame, one tile in front of the eye. It is 16:10 in every window.
FRAME_RIGHT, FRAME_TOP, FRAME_BOTTOM = 0.96, 0.42, -0.78

POST = 0.04
"""Half the width of the posts that stand beside every door and opening."""


class Shape(NamedTuple):
    """A box on a wall, for someone who faces that wall. `near` and `far` are distances out from it."""

    left: float
    right: float
    bottom: float
    top: float
    near: float
    far: float
    fill: float = 1.0
    """How much of its outline the thing covers."""


def _button(across: int, up: int) -> Shape:
    x, z, half = 0.125 * across, 0.82 + 0.115 * up, 0.1
    return Shape(x - half, x + half, z - half, z + half, 0, 0.035, 0.9)


def _furniture(width: float, height: float, depth: float, fill: float) -> Shape:
    return Shape(-width / 2, width / 2, 0, height, 0.02, 0.02 + depth, fill)


BUTTONS: dict[Slot, Shape] = {
    "centre": _button(0, 0),
    "left": _button(-1, 0),
    "right": _button(1, 0),
    "top": _button(0, 1),
    "bottom": _button(0, -1),
    "top-left": _button(-1, 1),
    "top-right": _button(1, 1),
    "bottom-left": _button(-1, -1),
    "bottom-right": _button(1, -1),
}
FURNITURE: dict[LandmarkKind, Shape] = {
    "chair": _furniture(0.3, 0.58, 0.28, 0.5),
    "couch": _furniture(0.86, 0.44, 0.32, 0.9),
    "lamp": _furniture(0.26, 0.6, 0.26, 0.4),
    "flower": _furniture(0.26, 0.6, 0.22, 0.4),
    "table": _furniture(0.66, 0.38, 0.32, 0.45),
    "bookshelf": _furniture(0.7, 0.6, 0.16, 1.0),
    "clock": _furniture(0.24, 0.6, 0.12, 0.8),
    "statue": _furniture(0.22, 0.6, 0.2, 0.6),
}

# A door is described from one side; the other side is its mirror image.
DOOR_FRAME = (
    Shape(-0.5, -0.5 + POST, 0, 1.2, 0, POST),
    Shape(0.5 - POST, 0.5, 0, 1.2, 0, POST),
    Shape(-0.5, 0.5, 1.12, 1.2, 0, POST),
)
DOOR_LEAF = Shape(-0.5, 0.5, 0, 1.2, 0, 0.015)
ALARM_TILE = Shape(-0.48, 0.48, 0, 0, 0.02, 0.98)
PICTURE_HANGING = Shape(-0.41, 0.01, 0.6, 1.04, 0, 0.04)
PICTURE_ASIDE = Shape(0.02, 0.44, 0.6, 1.04, 0, 0.04)
SAFE_BODY = Shape(-0.37, -0.03, 0.62, 0.94, 0, 0.1)
TROPHY_ON_SHELF = Shape(-0.29, -0.11, 0.65, 0.88, 0.12, 0.26, 0.5)
