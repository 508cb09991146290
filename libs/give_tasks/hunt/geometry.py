"""Sides, headings and the fixed layout of a scene: its rooms, walls and objects."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from math import atan2, cos, degrees, floor, radians, sin
from typing import NamedTuple

from msgspec.structs import replace

from give_schemas.hunt import (
    PICTURE,
    SAFE,
    TROPHY,
    AlarmTile,
    Button,
    Door,
    Edge,
    Landmark,
    Pose,
    Room,
    Scene,
    Side,
    Situation,
    Tile,
)

SIDES: tuple[Side, ...] = ("north", "east", "south", "west")
"""Clockwise, so a side's index is its heading in quarter turns."""

VECTORS: dict[Side, Tile] = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
HEADINGS: dict[Side, float] = {"north": 0.0, "east": 90.0, "south": 180.0, "west": 270.0}
KEPT_POSES = 8_192
"""The size of a cache by pose. All worlds share the grid, so such a cache is soon warm."""


def side_of(heading: float) -> Side:
    """The compass side nearest to a heading."""
    return SIDES[floor(heading / 90 + 0.5) % 4]


def tile_of(pose: Pose) -> Tile:
    return floor(pose.x + 0.5), floor(pose.y + 0.5)


@lru_cache(maxsize=KEPT_POSES)
def place_of(pose: Pose) -> tuple[Tile, Side]:
    """The nearest tile and compass side."""
    return tile_of(pose), side_of(pose.heading)


def pose_at(tile: Tile, facing: Side) -> Pose:
    return Pose(float(tile[0]), float(tile[1]), HEADINGS[facing])


def turn_between(heading: float, other: float) -> float:
    """The shorter turn from one heading to another, in degrees. Left is negative."""
    return (other - heading + 180) % 360 - 180


def bearing(pose: Pose, point: tuple[float, float]) -> float:
    """The turn after which a point is straight ahead."""
    return turn_between(pose.heading, degrees(atan2(point[0] - pose.x, point[1] - pose.y)))


def offset(pose: Pose, point: tuple[float, float]) -> tuple[float, float]:
    """How far to the right of a pose, and how far ahead of it, a point lies. It is exact on the grid."""
    dx, dy = round(sin(radians(pose.heading)), 12), round(cos(radians(pose.heading)), 12)
    x, y = point[0] - pose.x, point[1] - pose.y
    return x * dy - y * dx, x * dx + y * dy


@lru_cache(maxsize=KEPT_POSES)
def snapped(pose: Pose) -> Pose:
    """The nearest pose of the grid."""
    return pose_at(*place_of(pose))


def rotated(side: Side, quarters: int) -> Side:
    """The side that lies this many quarter turns clockwise. Left is -1."""
    return SIDES[(SIDES.index(side) + quarters) % 4]


def opposite(side: Side) -> Side:
    return SIDES[SIDES.index(side) - 2]


def neighbour(tile: Tile, side: Side) -> Tile:
    dx, dy = VECTORS[side]
    return tile[0] + dx, tile[1] + dy


class Place(NamedTuple):
    """Where an object is. An alarm tile has no wall."""

    tile: Tile
    wall: Side | None


class Layout:
    """Indexes over a scene. Get one from `layout`, and change nothing in it: every game shares it."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.rooms: dict[str, Room] = {room.id: room for room in scene.rooms}
        self.tiles: dict[Tile, Room] = {tile: room for room in scene.rooms for tile in room.tiles}
        self.buttons: dict[str, Button] = {button.id: button for button in scene.buttons}
        self.doors: dict[str, Door] = {door.id: door for door in scene.doors}
        self.alarm_tiles: dict[str, AlarmTile] = {alarm.id: alarm for alarm in scene.alarm_tiles}
        self.landmarks: dict[str, Landmark] = {landmark.id: landmark for landmark in scene.landmarks}

        mounted: list[Button | Door | Landmark] = [*scene.buttons, *scene.doors, *scene.landmarks]
        self.places: dict[str, Place] = {
            **{thing.id: Place(thing.tile, thing.wall) for thing in mounted},
            **{alarm.id: Place(alarm.tile, None) for alarm in scene.alarm_tiles},
            **dict.fromkeys((PICTURE, SAFE, TROPHY), Place(scene.safe.tile, scene.safe.wall)),
        }
        """Every object, by its id."""

        self._alarms = {alarm.tile: alarm for alarm in scene.alarm_tiles}
        self._doors = {edge: door for door in scene.doors for edge in both_faces(door.tile, door.wall)}
        self._openings = {edge for gap in scene.openings for edge in both_faces(gap.tile, gap.wall)}
        self._buttons: dict[tuple[Tile, Side], tuple[Button, ...]] = {}
        for button in scene.buttons:
            self._buttons[button.tile, button.wall] = (*self.buttons_on(button.tile, button.wall), button)

    @cached_property
    def _barriers(self) -> dict[tuple[Tile, Side], str]:
        """The id of the door on an edge, or no text for a wall."""
        if self.bare.scene != self.scene:
            return self.bare._barriers
        walls = [(tile, side) for tile in self.tiles for side in SIDES if self.has_wall(tile, side)]
        doors = {edge: door.id for edge, door in self._doors.items()}
        return doors | {edge: "" for wall in walls for edge in both_faces(*wall)}

    @cached_property
    def bare(self) -> "Layout":
        """The same with no buttons, furniture or safe. All worlds with this floor plan share it."""
        return layout(replace(self.scene, safe=Edge((0, 0), "north"), buttons=(), landmarks=()))

    def room_at(self, tile: Tile) -> Room | None:
        return self.tiles.get(tile)

    def alarm_at(self, tile: Tile) -> AlarmTile | None:
        return self._alarms.get(tile)

    def armed_at(self, tile: Tile, situation: Situation) -> str | None:
        """The id of the alarm tile here, if it is armed."""
        alarm = self._alarms.get(tile)
        return alarm.id if alarm and alarm.id in situation.armed_tiles else None

    def door_at(self, tile: Tile, side: Side) -> Door | None:
        """The door on this edge, from whichever of its two tiles it is asked for."""
        return self._doors.get((tile, side))

    def buttons_on(self, tile: Tile, side: Side) -> tuple[Button, ...]:
        return self._buttons.get((tile, side), ())

    def has_wall(self, tile: Tile, side: Side) -> bool:
        """Whether a solid wall stands on this edge. A door, open or closed, is not a wall."""
        here, there = self.tiles.get(tile), self.tiles.get(neighbour(tile, side))
        if here is there:
            return False
        if here is None or there is None:
            return True
        return (tile, side) not in self._openings and (tile, side) not in self._doors

    def passable(self, tile: Tile, side: Side, open_doors: Collection[str]) -> bool:
        """Whether one can step, or see, across this edge of a floor tile. Alarm tiles block nothing."""
        barrier = self._barriers.get((tile, side))
        return barrier is None or barrier in open_doors


def both_faces(tile: Tile, side: Side) -> tuple[tuple[Tile, Side], tuple[Tile, Side]]:
    """The two names of one edge."""
    return (tile, side), (neighbour(tile, side), opposite(side))


@lru_cache(maxsize=256)
def layout(scene: Scene) -> Layout:
    return Layout(scene)
