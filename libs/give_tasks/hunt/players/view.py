"""What a simulated player is shown. These are plain values, and none leads back to the scene."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from give_schemas.hunt import SAFE, Colour, Instructed, Pose, Scene, Side, Situation, Slot, Tile
from give_tasks.hunt.camera import EYE_HEIGHT, FRAME_BOTTOM
from give_tasks.hunt.geometry import SIDES, Layout, layout, neighbour, tile_of
from give_tasks.hunt.sight import Eye, Walls, sight_from, walls_of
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


def look(scene: Scene, situation: Situation) -> tuple[tuple[Seen, ...], Mapping[Tile, Floor]]:
    """Return the objects and the floor in view."""
    plan = layout(scene)
    things = tuple(as_seen(plan, situation, name) for name in visible_objects(scene, situation))
    return things, floor_in_view(walls_of(scene), situation.pose, situation.open_doors)


def things_in_view(scene: Scene, situation: Situation) -> list[Seen]:
    """List the objects in view, without the work of placing them on the screen."""
    things = _things(scene, situation.open_doors, situation.armed_tiles, situation.safe_open)
    return [things[name] for name in visible_objects(scene, situation)]


def floor_in_view(walls: Walls, pose: Pose, open_doors: tuple[str, ...]) -> Mapping[Tile, Floor]:
    floors = _floors(walls, open_doors)
    return MappingProxyType({tile: floors[tile] for tile in sight_from(walls, pose, open_doors)[1]})


def pointers_in_view(
    scene: Scene, situation: Situation, things: Iterable[Seen], instruction: Instructed | None
) -> tuple[Pose | None, Seen | None]:
    if instruction is None or not (instruction.arrow or instruction.highlight):
        return None, None
    arrow = instruction.arrow
    if arrow and not _sees_floor(Eye(walls_of(scene), situation.pose, situation.open_doors), arrow):
        arrow = None
    return arrow, next((thing for thing in things if thing.id == instruction.highlight), None)


def _sees_floor(eye: Eye, place: Pose) -> bool:
    if eye.relative(place.x, place.y)[1] * FRAME_BOTTOM > -EYE_HEIGHT:
        return False
    bearing = eye.bearing(place.x, place.y)
    return any(left <= bearing <= right for left, right in eye.windows().get(tile_of(place), ()))


def as_seen(plan: Layout, situation: Situation, name: str) -> Seen:
    thing = _things(plan.scene, situation.open_doors, situation.armed_tiles, situation.safe_open)[name]
    place = screen_position(plan.scene, situation.pose, name, picture_aside=situation.picture_aside)
    return Seen._make(thing[: -len(place)] + place) if place else thing


@lru_cache(maxsize=256)
def _things(
    scene: Scene, open_doors: tuple[str, ...], armed: tuple[str, ...], safe_open: bool
) -> dict[str, Seen]:
    """Describe each object, at the place on the screen of one whose centre is behind the eye."""
    plan, things = layout(scene), {}
    kinds = {piece.id: str(piece.kind) for piece in scene.landmarks}
    for kind, ids in (("button", plan.buttons), ("door", plan.doors), ("alarm_tile", plan.alarm_tiles)):
        kinds |= dict.fromkeys(ids, kind)
    for name, place in plan.places.items():
        colour, slot = (button.colour, button.slot) if (button := plan.buttons.get(name)) else (None, None)
        is_open = safe_open if name == SAFE else name in open_doors
        kind = kinds.get(name, name)
        things[name] = Seen(name, kind, *place, colour, slot, is_open, name in armed, 0.0, -1.0, 0.0)
    return things


@lru_cache(maxsize=256)
def _floors(walls: Walls, open_doors: tuple[str, ...]) -> dict[Tile, Floor]:
    floors = {}
    for tile, room in walls.rooms.items():
        edges = {side: beyond for side in SIDES if walls.rooms.get(beyond := neighbour(tile, side)) != room}
        solid = frozenset(side for side in edges if walls.is_solid(tile, edges[side]))
        blocked = frozenset(side for side in edges if not walls.is_clear(tile, edges[side], open_doors))
        floors[tile] = Floor(room, solid, frozenset(edges) - solid, blocked)
    return floors
