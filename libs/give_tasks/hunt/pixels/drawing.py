"""A scene as coloured boxes, after `web/src/tasks/hunt/scene`."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from give_schemas.hunt import (
    PICTURE,
    SAFE,
    TROPHY,
    Colour,
    Instructed,
    LandmarkKind,
    Scene,
    Side,
    Situation,
    Tile,
)
from give_tasks.hunt import camera
from give_tasks.hunt.camera import DOOR_HEIGHT, POST, WALL_HEIGHT, Shape
from give_tasks.hunt.geometry import SIDES, VECTORS, both_faces, layout, neighbour, side_of, tile_of
from give_tasks.hunt.pixels import kernel
from give_tasks.hunt.sight import Eye, walls_of

BUTTONS: dict[Colour, tuple[int, int, int]] = {
    "red": (0xE3170F, kernel.TRIANGLE, 0xFFFFFF),
    "green": (0x12B036, kernel.CIRCLE, 0xFFFFFF),
    "blue": (0x1557F0, kernel.SQUARE, 0xFFFFFF),
    "yellow": (0xFFD60A, kernel.STAR, 0x24211A),
    "purple": (0xA02BE0, kernel.PLUS, 0xFFFFFF),
    "white": (0xFFFFFF, kernel.DIAMOND, 0x24211A),
}
"""The cap's colour, its mark, and the mark's colour."""
FURNITURE: dict[LandmarkKind, tuple[int, ...]] = {
    "chair": (0xB47A40, 0x8E3B46, 0xB47A40),
    "couch": (0xCF7643, 0xB65F34),
    "lamp": (0xD4A63E, 0xD4A63E, 0xF7CF7E, 0xF7CF7E),
    "flower": (0xC56A3D, 0x3F9142, 0xFF8FB8, 0xFF8FB8),
    "table": (0x6F4426, 0xB47A40),
    "bookshelf": (0x6F4426,),
    "clock": (0x6F4426, 0x6F4426),
    "statue": (0xA9A69E, 0xA9A69E, 0xA9A69E, 0xF1EEE6, 0xF1EEE6),
}
"""A colour for each of the camera's shapes."""
THEMES = (
    (0x87A692, 0xE6DFCC, 0xB48555),
    (0xD8BC83, 0x6B452B, 0x4F6480),
    (0x7494B2, 0x34475E, 0xB6B5B1),
    (0xA87459, 0xA87459, 0x93918B),
    (0xA38EAB, 0x4A3A4F, 0xBD9B6A),
    (0xA7A498, 0xA7A498, 0x6E4E37),
)
"""A room's wall, the panelling below it, and its floor."""
_BOOKS = (0xA3453C, 0x3E6A94, 0xD6B25A, 0x4D8060, 0xE5DCC6, 0x7A4F80)
_TRIM, _POINTER, _PANELLING, _THIN = 0xE9E0CD, 0x4FF3FF, 0.42, 0.002


class Box(NamedTuple):
    owner: str
    """The object's id. It is empty for the building."""
    row: tuple[float, ...]


def draw(
    scene: Scene, situation: Situation, size: tuple[int, int], pointers: Instructed | None
) -> NDArray[np.uint8]:
    return draw_with_owners(scene, situation, size, pointers)[0]


def draw_with_owners(
    scene: Scene, situation: Situation, size: tuple[int, int], pointers: Instructed | None = None
) -> tuple[NDArray[np.uint8], NDArray[np.int32], list[str]]:
    """Return the frame, the number of each pixel's box by column and row, and each box's object."""
    treasure = situation.picture_aside, situation.safe_open, situation.trophy_taken
    owners, boxes = _boxes(scene, situation.open_doors, situation.armed_tiles, *treasure)
    if pointers and (marks := list(_pointers(owners, boxes, pointers))):
        boxes = np.concatenate([boxes, _array(marks)])
    eye, frame = (
        Eye(walls_of(scene), situation.pose, situation.open_doors),
        np.empty((size[1], size[0], 3), np.uint8),
    )
    return frame, kernel.paint(frame, boxes, _building(scene)[1], eye.x, eye.y, eye.heading), owners


def _rgb(colour: int) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 255, colour & 255


def _array(boxes: list[Box]) -> NDArray[np.float32]:
    return np.array([box.row for box in boxes], np.float32).reshape(-1, kernel.BOX_COLUMNS)


def _box(
    owner: str, tile: Tile, wall: Side, shape: Shape, colour: int, mark: int = 0, ink: int = 0, turns: int = 0
) -> Box:
    (x, y), (dx, dy) = tile, VECTORS[wall]
    corners = ((shape.left, 0.5 - shape.near), (shape.right, 0.5 - shape.far))
    xs = sorted(x + across * dy + along * dx for across, along in corners)
    ys = sorted(y - across * dx + along * dy for across, along in corners)
    return Box(
        owner,
        (
            *xs,
            *ys,
            shape.bottom,
            max(shape.top, shape.bottom + _THIN),
            *_rgb(colour),
            mark,
            *_rgb(ink),
            turns,
        ),
    )


def _themes(scene: Scene) -> dict[str, tuple[int, int, int]]:
    """Give each room the least used of the themes that no room leading into it has, as the page does."""
    rooms = layout(scene).tiles
    gaps = [(each.tile, each.wall) for each in scene.doors] + [
        (each.tile, each.wall) for each in scene.openings
    ]
    links = [{rooms[tile].id for tile, _ in both_faces(*gap)} for gap in gaps]
    chosen: dict[str, tuple[int, int, int]] = {}
    for room in scene.rooms:
        weights = {other: 1_000 if {room.id, other} in links else 1 for other in chosen}
        chosen[room.id] = min(
            THEMES, key=lambda theme: sum(w for other, w in weights.items() if chosen[other] == theme)
        )
    return chosen


@lru_cache(maxsize=32)
def _building(scene: Scene) -> tuple[list[Box], NDArray[np.float32]]:
    """Return all that never changes, and the floor's colours."""
    plan, themes = layout(scene), _themes(scene)
    floors = np.zeros((*(1 + max(axis) for axis in zip(*plan.tiles, strict=True)), 3), np.float32)
    boxes = []
    for tile, room in plan.tiles.items():
        paper, panelling, floor = themes[room.id]
        floors[tile] = _rgb(floor)
        for side in (side for side in SIDES if plan.room_at(neighbour(tile, side)) is not room):
            if plan.has_wall(tile, side):
                boxes.append(_box("", tile, side, Shape(-0.5, 0.5, 0, _PANELLING, 0, _THIN), panelling))
            else:
                door = plan.door_at(tile, side)
                owner, colour = (door.id, 0x5A371E) if door else ("", _TRIM)
                boxes += [_box(owner, tile, side, part, colour) for part in camera.DOOR_FRAME]
            bottom = _PANELLING if plan.has_wall(tile, side) else DOOR_HEIGHT
            boxes.append(_box("", tile, side, Shape(-0.5, 0.5, bottom, WALL_HEIGHT, 0, _THIN), paper))
    for button in scene.buttons:
        boxes.append(
            _box(button.id, button.tile, button.wall, camera.BUTTONS[button.slot], *BUTTONS[button.colour])
        )
    for each in scene.landmarks:
        boxes += [_box(each.id, each.tile, each.wall, *part) for part in _furniture(each.kind)]
    return boxes, floors


def _furniture(kind: LandmarkKind) -> Iterator[tuple[Shape, int, int, int]]:
    for number, (shape, colour) in enumerate(zip(camera.FURNITURE[kind], FURNITURE[kind], strict=True)):
        if shape.fill > 0.3:
            yield shape, colour, kernel.CIRCLE * ((kind, number) == ("clock", 1)), 0xFFFFFF
            continue
        for left in (shape.left, shape.right - POST):  # Legs
            for near in (shape.near, shape.far - POST):
                yield Shape(left, left + POST, 0, shape.top + 0.02, near, near + POST), colour, 0, 0
    for book in range(18 if kind == "bookshelf" else 0):
        left, bottom = -0.31 + 0.105 * (book % 6), 0.04 + 0.19 * (book // 6)
        yield (
            Shape(left, left + 0.09, bottom, bottom + 0.14, 0.1, 0.185),
            _BOOKS[(book + book // 6) % 6],
            0,
            0,
        )


@lru_cache(maxsize=64)
def _boxes(
    scene: Scene, open_doors: tuple[str, ...], armed: tuple[str, ...], aside: bool, is_open: bool, taken: bool
) -> tuple[list[str], NDArray[np.float32]]:
    boxes = list(_building(scene)[0])
    for door in (door for door in scene.doors if door.id not in open_doors):
        boxes += [
            _box(door.id, *face, camera.DOOR_LEAF, 0x8A5630) for face in both_faces(door.tile, door.wall)
        ]
    for alarm in scene.alarm_tiles:
        look = (0xF01408, kernel.CROSS, 0xFFF4EA) if alarm.id in armed else (0x484E54, 0, 0)
        boxes.append(_box(alarm.id, alarm.tile, "north", camera.ALARM_TILE, *look))
    place = scene.safe.tile, scene.safe.wall
    frame = camera.PICTURE_ASIDE if aside else camera.PICTURE_HANGING
    canvas = Shape(
        frame.left + 0.03, frame.right - 0.03, frame.bottom + 0.03, frame.top - 0.03, 0, frame.far + _THIN
    )
    boxes += [
        _box(PICTURE, *place, frame, 0xD4A63E),
        _box(PICTURE, *place, canvas, 0x7FAED0, kernel.TRIANGLE, 0x66739B),
    ]
    if aside:
        hatch = (
            camera.SAFE_CLOSED._replace(bottom=0.95, top=camera.SAFE_OPEN.top)
            if is_open
            else camera.SAFE_CLOSED
        )
        boxes.append(_box(SAFE, *place, hatch, 0x8B96A3, kernel.CIRCLE, 0x3C4248))
    if aside and is_open:
        boxes.append(_box(SAFE, *place, camera.SAFE_CLOSED._replace(far=0.01), 0x2A2622))
    if aside and is_open and not taken:
        cup = camera.TROPHY_IN_SAFE
        parts = (
            cup._replace(bottom=0.77),
            cup._replace(left=-0.22, right=-0.18),
            cup._replace(left=-0.26, right=-0.14, top=0.67),
        )
        boxes += [_box(TROPHY, *place, part, 0xF2B92C) for part in parts]
    return [box.owner for box in boxes], _array(boxes)


def _pointers(owners: list[str], boxes: NDArray[np.float32], pointers: Instructed) -> Iterator[Box]:
    if arrow := pointers.arrow:
        shape, turns = Shape(-0.35, 0.35, 0, 0.006, 0.15, 0.85), SIDES.index(side_of(arrow.heading))
        yield _box("", tile_of(arrow), "north", shape, 0x0B1D26, kernel.TRIANGLE, _POINTER, turns)
    if pointers.highlight in owners:
        own = boxes[[owner == pointers.highlight for owner in owners]]
        low, high = own[:, 0:6:2].min(0) - 0.02, own[:, 1:6:2].max(0) + 0.02
        for z in (max(low[2], 0), high[2]):  # A bar below the object, and one above
            yield Box("", (low[0], high[0], low[1], high[1], z, z + 0.015, *_rgb(_POINTER), 0, 0, 0, 0, 0))
