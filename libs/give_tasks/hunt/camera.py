"""The player's camera and the sizes of things, in tiles, as `web/src/tasks/hunt/scene` draws them.

The camera looks level, with its frame shifted downwards: upright things stay upright, and the floor tile
ahead is in view. All furniture is lower than the lowest button and than the eye, so it cannot hide a button.
"""

from typing import NamedTuple

from give_schemas.hunt import LandmarkKind, Slot

EYE_HEIGHT = 0.8
PULL_BACK = 0.42
"""How far behind the player's position the eye is, where no wall is in the way."""

# The edges of the frame, one tile in front of the eye. It is 16:10 in every window.
FRAME_RIGHT, FRAME_TOP, FRAME_BOTTOM = 0.96, 0.42, -0.78

WALL_HEIGHT, DOOR_HEIGHT = 1.5, 1.2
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
    """The coloured cap alone, as a glimpse of the plate round it shows no colour."""
    x, z, half = 0.125 * across, 0.82 + 0.115 * up, 0.088
    return Shape(x - half, x + half, z - half, z + half, 0, 0.028)


def _part(width: float, bottom: float, top: float, middle: float, depth: float, fill: float) -> Shape:
    return Shape(-width / 2, width / 2, bottom, top, middle - depth / 2, middle + depth / 2, fill)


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
FURNITURE: dict[LandmarkKind, tuple[Shape, ...]] = {
    "chair": (
        _part(0.29, 0, 0.225, 0.16, 0.27, 0.3),
        _part(0.29, 0.225, 0.29, 0.16, 0.27, 1),
        _part(0.29, 0.29, 0.57, 0.04, 0.03, 0.65),
    ),
    "couch": (_part(0.84, 0.04, 0.29, 0.18, 0.3, 1), _part(0.76, 0.29, 0.43, 0.085, 0.12, 0.9)),
    "lamp": (
        _part(0.13, 0, 0.02, 0.15, 0.13, 1),
        _part(0.02, 0.02, 0.41, 0.15, 0.02, 1),
        _part(0.2, 0.41, 0.48, 0.15, 0.2, 0.9),
        _part(0.14, 0.48, 0.6, 0.15, 0.14, 1),
    ),
    "flower": (
        _part(0.13, 0, 0.16, 0.13, 0.13, 0.9),
        _part(0.16, 0.16, 0.3, 0.13, 0.16, 0.5),
        _part(0.22, 0.38, 0.48, 0.13, 0.08, 0.7),
        _part(0.1, 0.48, 0.58, 0.13, 0.08, 0.7),
    ),
    "table": (_part(0.58, 0, 0.3, 0.18, 0.26, 0.2), _part(0.65, 0.32, 0.375, 0.18, 0.31, 1)),
    "bookshelf": (_part(0.7, 0, 0.6, 0.1, 0.16, 1),),
    "clock": (_part(0.17, 0, 0.38, 0.075, 0.1, 1), _part(0.21, 0.38, 0.585, 0.075, 0.11, 0.95)),
    "statue": (
        _part(0.2, 0, 0.035, 0.12, 0.2, 1),
        _part(0.11, 0.035, 0.275, 0.12, 0.11, 1),
        _part(0.19, 0.275, 0.3, 0.12, 0.18, 1),
        _part(0.17, 0.3, 0.44, 0.12, 0.08, 0.7),
        _part(0.08, 0.44, 0.59, 0.12, 0.09, 0.9),
    ),
}

# A door is described from one side; the other side is its mirror image.
DOOR_FRAME = (
    Shape(-0.5, -0.5 + POST, 0, 1.2, -POST, POST),
    Shape(0.5 - POST, 0.5, 0, 1.2, -POST, POST),
    Shape(-0.5, 0.5, 1.12, 1.2, 0, POST),
)
DOOR_LEAF = Shape(-0.5, 0.5, 0, 1.2, 0, 0.015)
ALARM_TILE = Shape(-0.48, 0.48, 0, 0, 0.02, 0.98)
PICTURE_HANGING = Shape(-0.41, 0.01, 0.6, 1.04, 0, 0.04)
PICTURE_ASIDE = Shape(0.02, 0.44, 0.6, 1.04, 0, 0.04)
SAFE_CLOSED = Shape(-0.38, -0.02, 0.61, 0.97, 0, 0.03)
SAFE_OPEN = SAFE_CLOSED._replace(top=1.25, fill=0.85)
"""The safe's door slides upwards, where it hides nothing."""
TROPHY_IN_SAFE = Shape(-0.3, -0.1, 0.645, 0.89, 0.01, 0.07, 0.45)
