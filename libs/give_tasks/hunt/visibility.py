"""What the player can see.

An object is visible when the part of it that is inside the frame, and not behind a wall, a post or a closed
door, covers at least `LEAST_SHARE` of the frame. The frame is 16:10 in every window, so the window's shape
changes nothing. An open door is seen by its frame, the safe once the picture is aside, and the trophy while
the safe is open as well. Objects are measured as a few boxes each, and are not taken to hide one another.
Off the grid, a sliver of a door frame or of furniture at the very edge of the view can be misjudged.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import atan2, ceil, hypot, pi, tan
from typing import NamedTuple

from msgspec import Struct

from give_schemas.hunt import PICTURE, SAFE, TROPHY, Pose, Scene, Situation, Tile
from give_tasks.hunt import camera
from give_tasks.hunt.camera import EYE_HEIGHT, FRAME_BOTTOM, FRAME_RIGHT, FRAME_TOP, Shape
from give_tasks.hunt.sight import OUTWARDS, Eye, Span, Walls, sight_from, walls_of

LEAST_SHARE = 1 / 10_000
"""A square of 8 by 8 pixels in a view 1,024 wide: a button seen head on from 11 tiles away."""

_FRAME_AREA = 2 * FRAME_RIGHT * (FRAME_TOP - FRAME_BOTTOM)
_COLUMN_WIDTH = 0.03
_FEWEST_COLUMNS = 3
_KEPT_VIEWS = 512
"""Of each `_Stage`."""


class ScreenPosition(NamedTuple):
    """Where the centre of an object appears. Beyond 1 either way is outside the frame."""

    x: float
    """From -1 at the left edge to 1 at the right edge."""
    y: float
    """From -1 at the bottom to 1 at the top."""
    distance: float
    """Along the floor from the player's position, in tiles."""


class _Box(Struct, frozen=True, cache_hash=True, gc=False):
    """A part of an object. All scenes share it, so that what is known of it from one serves the others."""

    tile: Tile
    """From where it is seen."""
    west: float
    east: float
    south: float
    north: float
    shape: Shape


class _Stage(Struct, frozen=True):
    """A scene with its doors and its safe in one state."""

    walls: Walls
    open_doors: tuple[str, ...]
    boxes: dict[Tile, list[tuple[str, _Box]]]
    seen: dict[Pose, tuple[str, ...]]


def visible_objects(scene: Scene, situation: Situation) -> tuple[str, ...]:
    """Return the sorted ids of all that the view shows. The pose need not be on the grid."""
    aside, pose = situation.picture_aside, situation.pose
    stage = _stage(scene, situation.open_doors, aside, aside and situation.safe_open, situation.trophy_taken)
    if (found := stage.seen.get(pose)) is None:
        if len(stage.seen) >= _KEPT_VIEWS:
            stage.seen.clear()
        found = stage.seen[pose] = _visible(stage, pose)
    return found


def screen_position(
    scene: Scene, pose: Pose, object_id: str, *, picture_aside: bool = False
) -> ScreenPosition | None:
    """Return where an object would appear if nothing hid it, or None if it is behind the eye.

    Raises KeyError for an id that the scene does not have.
    """
    x, y, height = _centres(scene, picture_aside)[object_id]
    right, ahead = _eye(scene, pose).relative(x, y)
    if ahead <= 0:
        return None
    up = (height - EYE_HEIGHT) / ahead
    return ScreenPosition(
        right / ahead / FRAME_RIGHT,
        2 * (up - FRAME_BOTTOM) / (FRAME_TOP - FRAME_BOTTOM) - 1,
        hypot(x - pose.x, y - pose.y),
    )


@lru_cache(maxsize=64)
def _eye(scene: Scene, pose: Pose) -> Eye:
    return Eye(walls_of(scene), pose, ())


def _visible(stage: _Stage, pose: Pose) -> tuple[str, ...]:
    eye, windows = sight_from(stage.walls, pose, stage.open_doors)
    shares: dict[str, float] = {}
    for tile in windows.keys() & stage.boxes.keys():
        for name, box in stage.boxes[tile]:
            if (share := shares.get(name, 0)) < LEAST_SHARE:
                if (more := eye.shares.get(box)) is None:
                    more = eye.shares[box] = _share(eye, box, windows[tile])
                shares[name] = share + more
    return tuple(sorted([name for name, share in shares.items() if share >= LEAST_SHARE]))


def _share(eye: Eye, box: _Box, spans: list[Span]) -> float:
    """Return the share of the frame that a box covers in these directions, counting only as far as needed.

    This is most of the cost of a new view. `min` and `max` would double it, so it does without them.
    """
    sin, cos, shape = eye.sin, eye.cos, box.shape
    west, east, south, north = box.west - eye.x, box.east - eye.x, box.south - eye.y, box.north - eye.y
    left, _, _, right = sorted(
        (
            atan2(west * cos - south * sin, west * sin + south * cos),
            atan2(west * cos - north * sin, west * sin + north * cos),
            atan2(east * cos - south * sin, east * sin + south * cos),
            atan2(east * cos - north * sin, east * sin + north * cos),
        )
    )
    if right - left > pi:
        left, right = -pi, pi
    top, bottom, share = shape.top - EYE_HEIGHT, shape.bottom - EYE_HEIGHT, 0.0
    for low, high in spans:
        if low >= right or left >= high:
            continue
        first, last = tan(low if low > left else left), tan(high if high < right else right)
        columns = ceil((last - first) / _COLUMN_WIDTH)
        columns = columns if columns > _FEWEST_COLUMNS else _FEWEST_COLUMNS
        width = (last - first) / columns
        for n in range(columns):
            column = first + (n + 0.5) * width
            dx, dy = sin + column * cos or 1e-12, cos - column * sin or 1e-12
            near_x, far_x = (west / dx, east / dx) if dx > 0 else (east / dx, west / dx)
            near_y, far_y = (south / dy, north / dy) if dy > 0 else (north / dy, south / dy)
            near, far = near_x if near_x > near_y else near_y, far_x if far_x < far_y else far_y
            near = near if near > 1e-6 else 1e-6
            if far < near:
                continue
            highest, lowest = top / (near if top > 0 else far), bottom / (far if bottom > 0 else near)
            highest = highest if highest < FRAME_TOP else FRAME_TOP
            lowest = lowest if lowest > FRAME_BOTTOM else FRAME_BOTTOM
            if highest > lowest:
                share += width * (highest - lowest) * shape.fill / _FRAME_AREA
                if share >= LEAST_SHARE:
                    return share
    return share


@lru_cache(maxsize=128)
def _centres(scene: Scene, aside: bool) -> dict[str, tuple[float, float, float]]:
    parts: dict[str, list[_Box]] = {}
    for name, box in _boxes(scene, (), aside, False, False, hidden_too=True):
        parts.setdefault(name, []).append(box)
    return {
        name: (
            (min(box.west for box in boxes) + max(box.east for box in boxes)) / 2,
            (min(box.south for box in boxes) + max(box.north for box in boxes)) / 2,
            (min(box.shape.bottom for box in boxes) + max(box.shape.top for box in boxes)) / 2,
        )
        for name, boxes in parts.items()
    }


@lru_cache(maxsize=256)
def _stage(scene: Scene, open_doors: tuple[str, ...], aside: bool, is_open: bool, taken: bool) -> _Stage:
    tiles: dict[Tile, list[tuple[str, _Box]]] = {}
    for name, box in _boxes(scene, open_doors, aside, is_open, taken):
        tiles.setdefault(box.tile, []).append((name, box))
    return _Stage(walls_of(scene), open_doors, tiles, {})


def _boxes(
    scene: Scene,
    open_doors: tuple[str, ...],
    aside: bool,
    is_open: bool,
    taken: bool,
    *,
    hidden_too: bool = False,
) -> Iterator[tuple[str, _Box]]:
    """Yield every part of every object, with the object's id."""
    for button in scene.buttons:
        yield button.id, _place(button.tile, OUTWARDS[button.wall], camera.BUTTONS[button.slot])
    for landmark in scene.landmarks:
        for shape in camera.FURNITURE[landmark.kind]:
            yield landmark.id, _place(landmark.tile, OUTWARDS[landmark.wall], shape)
    for alarm in scene.alarm_tiles:
        yield alarm.id, _place(alarm.tile, (0, 1), camera.ALARM_TILE)
    for door in scene.doors:
        (x, y), (dx, dy) = door.tile, OUTWARDS[door.wall]
        for shape in camera.DOOR_FRAME + (() if door.id in open_doors else (camera.DOOR_LEAF,)):
            yield door.id, _place((x + dx, y + dy), (-dx, -dy), shape)
            yield door.id, _place((x, y), (dx, dy), shape)
    tile, outwards = scene.safe.tile, OUTWARDS[scene.safe.wall]
    yield PICTURE, _place(tile, outwards, camera.PICTURE_ASIDE if aside else camera.PICTURE_HANGING)
    if hidden_too or aside:
        yield SAFE, _place(tile, outwards, camera.SAFE_OPEN if is_open else camera.SAFE_CLOSED)
    if hidden_too or (is_open and not taken):
        yield TROPHY, _place(tile, outwards, camera.TROPHY_IN_SAFE)


@lru_cache(maxsize=16_384)
def _place(tile: Tile, outwards: Tile, shape: Shape) -> _Box:
    (x, y), (dx, dy) = tile, outwards
    corners = ((shape.left, 0.5 - shape.near), (shape.right, 0.5 - shape.far))
    west, east = sorted(x + across * dy + along * dx for across, along in corners)
    south, north = sorted(y - across * dx + along * dy for across, along in corners)
    return _Box(tile, west, east, south, north, shape)
