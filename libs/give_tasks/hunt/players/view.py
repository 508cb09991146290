"""What a simulated player is shown. These are plain values, and none leads back to the scene."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from give_schemas.hunt import SAFE, Colour, Instructed, Pose, Scene, Side, Situation, Slot, Tile
from give_tasks.hunt.camera import EYE_HEIGHT, FRAME_BOTTOM
from give_tasks.hunt.geometry import SIDES, Layout, layout, neighbour, tile_of
from give_tasks.hunt.sight import Eye, sight_from, walls_of
from give_tasks.hunt.visibility import screen_position, visible_objects


class Seen(NamedTuple):
    """An object as it looked when it was last in view."""

    id: str
    kind: str
    """`button`, `door`, `alarm_tile`, `picture`, `safe`, `trophy`, or a kind of furniture."""
    tile: Tile
    wall: Side | None
    colour: Colour | None
    slot: Slot | None
    is_open: bool
    is_armed: bool
    x: float
    """Its centre on the screen, from -1 at the left edge to 1 at the right edge."""
    y: float
    """From -1 at the bottom to 1 at the top."""
    distance: float


class Floor(NamedTuple):
    """A tile of which some part is in view, with its four edges."""

    room: int
    """Equal for the tiles of one room."""
    walls: frozenset[Side]
    doorways: frozenset[Side]
    """The sides with a door or an opening."""
    blocked: frozenset[Side]
    """The sides with a wall or a closed door."""


class View(NamedTuple):
    """All that a player knows when it decides."""

    now: float
    instruction: str
    """The latest text on the screen. It is empty before the first instruction."""
    unread: tuple[str, ...]
    """The instructions that have appeared since the last decision, oldest first."""
    tile: Tile
    facing: Side
    things: tuple[Seen, ...]
    floor: Mapping[Tile, Floor]
    known_things: Mapping[str, Seen]
    """Everything seen so far, by id. It may have changed since."""
    known_floor: Mapping[Tile, Floor]
    pose: Pose
    """Exactly where the player is. `tile` and `facing` are the nearest on the grid."""
    free: bool
    """Whether the game has free movement."""
    reach: frozenset[str]
    """The ids of the buttons that can be pressed from here, and of the trophy if it can be taken."""
    arrow: Pose | None = None
    """The latest instruction's arrow, while its middle is in view."""
    highlight: Seen | None = None
    """The object that the latest instruction highlights, while it is in view."""
    may_talk: bool = False
    """Whether the player may say something now."""
    pixels: Any = None
    """The view as a NumPy array of rows, columns and RGB, if the player has a `frame_size`."""


@lru_cache(maxsize=16_384)
def look(scene: Scene, situation: Situation) -> tuple[tuple[Seen, ...], Mapping[Tile, Floor]]:
    """Return the objects and the floor in view."""
    plan, doors = layout(scene), situation.open_doors
    things = tuple(as_seen(plan, situation, name) for name in visible_objects(scene, situation))
    floors = _floors(scene, doors)
    tiles = sight_from(walls_of(scene), situation.pose, doors)[1]
    return things, MappingProxyType({tile: floors[tile] for tile in tiles})


def pointers_in_view(
    scene: Scene, situation: Situation, instruction: Instructed | None
) -> tuple[Pose | None, Seen | None]:
    if instruction is None or not (instruction.arrow or instruction.highlight):
        return None, None
    arrow, things = instruction.arrow, look(scene, situation)[0]
    if arrow and not _sees_floor(Eye(walls_of(scene), situation.pose, situation.open_doors), arrow):
        arrow = None
    return arrow, next((thing for thing in things if thing.id == instruction.highlight), None)


def _sees_floor(eye: Eye, place: Pose) -> bool:
    if eye.relative(place.x, place.y)[1] * FRAME_BOTTOM > -EYE_HEIGHT:
        return False
    bearing = eye.bearing(place.x, place.y)
    return any(left <= bearing <= right for left, right in eye.windows().get(tile_of(place), ()))


def as_seen(plan: Layout, situation: Situation, name: str) -> Seen:
    button, furniture = plan.buttons.get(name), plan.landmarks.get(name)
    kinds = (("button", plan.buttons), ("door", plan.doors), ("alarm_tile", plan.alarm_tiles))
    kind = furniture.kind if furniture else next((kind for kind, ids in kinds if name in ids), name)
    # Something that the player stands on or in may be in view while its centre is behind the eye.
    x, y, distance = screen_position(
        plan.scene, situation.pose, name, picture_aside=situation.picture_aside
    ) or (0.0, -1.0, 0.0)
    is_open = situation.safe_open if name == SAFE else name in situation.open_doors
    colour, slot = (button.colour, button.slot) if button else (None, None)
    return Seen(
        name, kind, *plan.places[name], colour, slot, is_open, name in situation.armed_tiles, x, y, distance
    )


@lru_cache(maxsize=256)
def _floors(scene: Scene, open_doors: tuple[str, ...]) -> dict[Tile, Floor]:
    plan, floors = layout(scene), {}
    for number, room in enumerate(scene.rooms):
        for tile in room.tiles:
            edges = frozenset(side for side in SIDES if plan.room_at(neighbour(tile, side)) is not room)
            walls = frozenset(side for side in edges if plan.has_wall(tile, side))
            blocked = frozenset(side for side in edges if not plan.passable(tile, side, open_doors))
            floors[tile] = Floor(number, walls, edges - walls, blocked)
    return floors
