"""The floor plan: rows such as `4 | a a . b`, from north to south."""

import re

from give_schemas.hunt import Room, Tile
from give_tasks.hunt.worldfile.lines import Line, quoted

MAX_SIDE = 100
MAX_TILES = 4_000

ROW = re.compile(r"([0-9]{1,9})\s*\|(.*)")
MARK = "[A-Za-z0-9]"


def read_rows(rows: list[tuple[Line, int, str]]) -> dict[str, list[Tile]]:
    """Read each room's tiles, by its mark, from each row's line, number and text."""
    rooms: dict[str, list[Tile]] = {}
    _, top, first = rows[0]
    width = len("".join(first.split()))
    for index, (line, y, text) in enumerate(rows):
        marks = "".join(text.split())
        if y >= MAX_SIDE or len(marks) > MAX_SIDE:
            line.fail(f"the floor plan is too large: x and y go from 0 to {MAX_SIDE - 1}")
        if y != top - index:
            line.fail(f"row {y} follows row {top - index + 1}; the rows must count down by one")
        if len(marks) != width:
            line.fail(f"this row is {len(marks)} tiles wide and the first is {width}; write . for no floor")
        for x, mark in enumerate(marks):
            if mark.isascii() and mark.isalnum():
                rooms.setdefault(mark, []).append((x, y))
            elif mark not in ".#":
                line.fail(f"{quoted(mark)} cannot mark a room; use a letter or a digit, or . for no floor")
        if sum(map(len, rooms.values())) > MAX_TILES:
            line.fail(f"the floor plan has more than {MAX_TILES} tiles of floor")
    return rooms


def write_rows(rooms: tuple[Room, ...]) -> list[str]:
    """The rows, and under them a comment that numbers the columns."""
    marks = {tile: room.id for room in rooms for tile in room.tiles}
    xs, ys = range(max(x for x, _ in marks) + 1), [y for _, y in marks]
    rows = [
        f"{y:2} | {' '.join(marks.get((x, y), '.') for x in xs)}" for y in range(max(ys), min(ys) - 1, -1)
    ]
    return [*rows, "#    " + "".join(f"{x:<4}" for x in xs[::2]).rstrip()]
