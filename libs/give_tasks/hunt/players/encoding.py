"""What a follower perceives and does, as arrays and numbers. It needs NumPy alone."""

import re
import struct
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from give_schemas.hunt import Colour, LandmarkKind, Side, Slot, Tile
from give_tasks.hunt.geometry import SIDES, VECTORS
from give_tasks.hunt.players.view import Floor, Seen

ACTIONS = ("forward", "backward", "left", "right", "help", "take", "press 1", "press 2", "press 3", "press 4")
"""`press 1` is the first of the buttons within reach, which are the first rows of `objects`."""
FIRST_PRESS = ACTIONS.index("press 1")
KINDS = ("", "button", "door", "alarm_tile", "picture", "safe", "trophy", *get_args(LandmarkKind))
COLOURS, SLOTS = (None, *get_args(Colour)), (None, *get_args(Slot))
OBJECT_COLUMNS = ("kind", "colour", "slot", "is_on", "right", "ahead", "wall", "in_reach")
MOST_OBJECTS, MOST_WORDS, VOCABULARY, MOST_ACTIONS = 24, 48, 4_096, 16
DEPTH, HALF_WIDTH = 8, 4

_ROW = struct.Struct(f"{len(OBJECT_COLUMNS)}h")
_KIND, _COLOUR, _SLOT = ({name: code for code, name in enumerate(names)} for names in (KINDS, COLOURS, SLOTS))


@lru_cache(maxsize=4_096)
def words(text: str) -> NDArray[np.int16]:
    """Hash each word to a number from 1. The rest of the array is 0."""
    found = re.findall(r"\w+|[.,!?]", text.lower())[-MOST_WORDS:]
    codes = [1 + crc32(word.encode()) % (VOCABULARY - 1) for word in found]
    return np.array(codes + [0] * (MOST_WORDS - len(codes)), np.int16)


def recent(actions: Sequence[int]) -> NDArray[np.int16]:
    """Number the latest actions from 1, the newest first."""
    codes = np.zeros(MOST_ACTIONS, np.int16)
    if actions:
        codes[: len(actions)] = [action + 1 for action in actions[: -MOST_ACTIONS - 1 : -1]]
    return codes


def in_reach(things: Iterable[Seen], tile: Tile, facing: Side) -> list[Seen]:
    """List the buttons that can be pressed, in the order of the actions."""
    found = [each for each in things if each.tile == tile and each.wall == facing and each.kind == "button"]
    return sorted(found, key=lambda each: _SLOT[each.slot])


def objects(things: Iterable[Seen], tile: Tile, facing: Side, most: int = MOST_OBJECTS) -> NDArray[np.int16]:
    """Make a row for each object: the buttons within reach first, and then the nearest."""
    (dx, dy), turn, rows = VECTORS[facing], SIDES.index(facing), []
    for each in things:
        x, y = each.tile[0] - tile[0], each.tile[1] - tile[1]
        wall = (SIDES.index(each.wall) - turn) % 4 + 1 if each.wall else 0
        kind, slot, reach = _KIND[each.kind], _SLOT[each.slot], wall == 1 and not (x or y)
        right, ahead, is_on = x * dy - y * dx, x * dx + y * dy, each.is_open or each.is_armed
        row = kind, _COLOUR[each.colour], slot, is_on, right, ahead, wall, reach
        rows.append((not (reach and each.kind == "button"), abs(x) + abs(y), slot, row))
    rows.sort()
    packed = bytearray(most * _ROW.size)
    for number, each_row in enumerate(rows[:most]):
        _ROW.pack_into(packed, number * _ROW.size, *each_row[3])
    return np.ndarray((most, len(OBJECT_COLUMNS)), np.int16, packed)


@lru_cache(maxsize=64)
def _sides(blocked: frozenset[Side], facing: Side) -> int:
    return 1 + sum(2 << (SIDES.index(side) - SIDES.index(facing)) % 4 for side in blocked)


def floor(tiles: Mapping[Tile, Floor], tile: Tile, facing: Side) -> NDArray[Any]:
    """Map the tiles in view, by steps ahead and to the right: 1, plus 2, 4, 8 and 16 for a barred side."""
    (dx, dy), width = VECTORS[facing], 2 * HALF_WIDTH + 1
    grid = bytearray(DEPTH * width)
    for (x, y), each in tiles.items():
        x, y = x - tile[0], y - tile[1]
        right, ahead = x * dy - y * dx, x * dx + y * dy
        if 0 <= ahead < DEPTH and -HALF_WIDTH <= right <= HALF_WIDTH:
            grid[ahead * width + right + HALF_WIDTH] = _sides(each.blocked, facing)
    return np.frombuffer(grid, np.uint8).reshape(DEPTH, width)
