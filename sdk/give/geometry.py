"""Tiles, sides and the parts of a scene, for systems that reason about the floor plan themselves."""

from typing import TYPE_CHECKING

from give._exports import lazy_exports
from give_schemas.hunt import (
    PICTURE,
    SAFE,
    TROPHY,
    AlarmTile,
    Button,
    Colour,
    Door,
    Landmark,
    LandmarkKind,
    Scene,
    Side,
    Situation,
    Slot,
    Tile,
)

if TYPE_CHECKING:
    from give_tasks.hunt.body import Point, tiles_entered
    from give_tasks.hunt.geometry import (
        HEADINGS,
        SIDES,
        VECTORS,
        Layout,
        bearing,
        neighbour,
        offset,
        opposite,
        pose_at,
        rotated,
        side_of,
        tile_of,
        turn_between,
    )
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "give_tasks.hunt.body": "Point tiles_entered",
            "give_tasks.hunt.geometry": (
                "HEADINGS SIDES VECTORS Layout bearing neighbour offset opposite pose_at rotated "
                "side_of tile_of turn_between"
            ),
        },
    )

__all__ = [
    "HEADINGS",
    "PICTURE",
    "SAFE",
    "SIDES",
    "TROPHY",
    "VECTORS",
    "AlarmTile",
    "Button",
    "Colour",
    "Door",
    "Landmark",
    "LandmarkKind",
    "Layout",
    "Point",
    "Scene",
    "Side",
    "Situation",
    "Slot",
    "Tile",
    "bearing",
    "neighbour",
    "offset",
    "opposite",
    "pose_at",
    "rotated",
    "side_of",
    "tile_of",
    "tiles_entered",
    "turn_between",
]
