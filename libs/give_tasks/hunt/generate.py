"""Seeded worlds that can be won and have no traps.

Both hold by construction. The rooms form a tree, and the button for each door or alarm tile in a passage lies
in an earlier room. A press either clears the way for good or is undone by pressing again. Other alarm tiles
keep off the walls, so the rim of a room is always free.
"""

from functools import cache
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import Literal, NamedTuple, get_args

from give_schemas.errors import UserError
from give_schemas.hunt import Colour, LandmarkKind, Side, Tile, World
from give_tasks.hunt import worldfile
from give_tasks.hunt.geometry import SIDES, neighbour, opposite

Difficulty = Literal["easy", "medium", "hard"]
SIZES = range(1, 21)
SEEDS = range(2**64)

_Wall = tuple[Tile, Side]


class _Level(NamedTuple):
    colours: int
    clusters: tuple[int, ...]
    """The numbers of buttons that may share a wall of a tile."""
    distracting_walls: int
    """In each room, as are the next two."""
    landmarks: int
    floor_alarms: int
    alarm_buttons: int
    code: int
    barriers: tuple[str, ...]
    """What clears each barred passage. They are few at any size, since each can double the planner's work."""


_LEVELS: dict[Difficulty, _Level] = {
    "easy": _Level(6, (1,), 1, 2, 0, 0, 2, ("open", "open")),
    "medium": _Level(4, (1, 1, 2), 2, 2, 0, 1, 3, ("open", "disarm", "toggle", "open")),
    "hard": _Level(2, (1, 2, 3, 4), 3, 1, 1, 3, 5, ("toggle", "disarm", "open", "toggle", "disarm", "open")),
}


def generate(seed: int, size: int = 4, difficulty: Difficulty = "medium") -> World:
    """A world of `size` rooms, joined by passages. The same arguments always give the same world."""
    if seed not in SEEDS:
        raise UserError(f"the seed must be from 0 to {SEEDS[-1]}, not {seed}")
    if size not in SIZES:
        raise UserError(f"the size must be from {SIZES[0]} to {SIZES[-1]} rooms, not {size}")
    if difficulty not in _LEVELS:
        raise UserError(f"the difficulty must be one of {', '.join(_LEVELS)}, not '{difficulty}'")
    name = f"{difficulty}-{size}-{seed}"
    builder = _Builder(Random(name), _LEVELS[difficulty], size)
    heading = [f"world {name}", f"about Generated with seed {seed}, size {size} and difficulty {difficulty}."]
    return worldfile.parse("\n".join([*heading, *builder.build()]), name)


class _Builder:
    """Writes the lines of a world file. Rooms sit in the cells of a grid, and passages in the gaps."""

    def __init__(self, dice: Random, level: _Level, size: int) -> None:
        self._dice, self._level, self._size = dice, level, size
        self._cells_across = int(size**0.5) + 1
        self._columns, self._rows = self._spans(), self._spans()
        self._marks: dict[Tile, str] = {}
        self._free_walls: list[list[_Wall]] = []
        self._jobs: list[list[str]] = [[] for _ in range(size)]
        """The effects that each room needs a button for. `code` stands for a press of the code."""
        self._lines: list[str] = []

    def build(self) -> list[str]:
        dice, level = self._dice, self._level
        cells, links = self._grow()
        for number, cell in enumerate(cells):
            self._add_room(number, cell)
        barred = dict(zip(dice.sample(range(len(links)), len(links)), level.barriers, strict=False))
        for number, (parent, side) in enumerate(links):
            self._add_passage(number, cells[parent], parent, side, barred.get(number))
        start, wall = dice.choice(self._free_walls[0])
        self._lines += [f"start {_at(start, opposite(wall))}", f"safe {_at(*self._free_walls[-1].pop())}"]
        for job in ["move picture", *["code"] * level.code, *["alarm"] * level.alarm_buttons]:
            dice.choice(self._jobs).append(job)
        self._add_landmarks(start)
        self._add_buttons()
        return [*self._floor_plan(), *self._lines]

    def _spans(self) -> list[range]:
        spans, start = [], 0
        for _ in range(self._cells_across):
            spans.append(range(start, start + self._dice.randint(4, 5)))
            start = spans[-1].stop + self._dice.randint(1, 2)
        return spans

    def _grow(self) -> tuple[list[Tile], list[tuple[int, Side]]]:
        """The rooms' cells and, for each room but the first, the earlier room and side that lead to it."""
        across = range(self._cells_across)
        cells = [(self._dice.choice(across), self._dice.choice(across))]
        links = []
        while len(cells) < self._size:
            parent, side = self._dice.randrange(len(cells)), self._dice.choice(SIDES)
            x, y = cell = neighbour(cells[parent], side)
            if x in across and y in across and cell not in cells:
                cells.append(cell)
                links.append((parent, side))
        # Cells are moved to the corner, so that the floor plan has no empty margin.
        west, south = min(x for x, _ in cells), min(y for _, y in cells)
        return [(x - west, y - south) for x, y in cells], links

    def _add_room(self, number: int, cell: Tile) -> None:
        xs, ys = self._columns[cell[0]], self._rows[cell[1]]
        tiles = [(x, y) for x in xs for y in ys]
        self._marks |= dict.fromkeys(tiles, ascii_lowercase[number])
        walls = list(_walls_of(xs, ys))
        self._dice.shuffle(walls)
        self._free_walls.append(walls)
        middle = [(x, y) for x in xs[1:-1] for y in ys[1:-1]]
        for x, y in self._dice.sample(middle, self._level.floor_alarms):
            self._lines.append(f"alarm a{x}-{y} {x},{y} armed")

    def _add_passage(self, number: int, cell: Tile, parent: int, side: Side, barrier: str | None) -> None:
        """Passage `number` leads to room `number + 1`."""
        mark = ascii_uppercase[number]
        inner = self._rows[cell[1]] if side in ("east", "west") else self._columns[cell[0]]
        near = next(
            tile
            for tile, wall in self._free_walls[parent]
            if wall == side and tile[side in ("east", "west")] in inner[1:-1]
        )
        last = near
        while (far := neighbour(last, side)) not in self._marks:
            self._marks[far], last = mark, far
        self._free_walls[parent].remove((near, side))
        self._free_walls[number + 1].remove((far, opposite(side)))
        self._lines += [f"room {mark} passage", f"opening {_at(last, side)}"]
        if barrier in ("open", "toggle"):
            target = f"d{number + 1}"
            self._lines.append(f"door {target} {_at(near, side)} closed")
        else:
            target = f"a{number + 1}"
            self._lines.append(f"opening {_at(near, side)}")
        if barrier == "disarm":
            self._lines.append(f"alarm {target} {last[0]},{last[1]} armed")
        if barrier:
            self._dice.choice(self._jobs[: number + 1]).append(f"{barrier} {target}")

    def _add_landmarks(self, start: Tile) -> None:
        """Place landmarks, each on a tile of its own. Its wall may still get buttons."""
        for number, walls in enumerate(self._free_walls, 1):
            tiles = {tile: side for tile, side in walls if tile != start}
            places = self._dice.sample(list(tiles.items()), self._level.landmarks)
            kinds = self._dice.sample(get_args(LandmarkKind), len(places))
            for kind, place in zip(kinds, places, strict=True):
                self._lines.append(f"landmark {kind}{number} {kind} {_at(*place)}")

    def _add_buttons(self) -> None:
        dice, level = self._dice, self._level
        colours = dice.sample(get_args(Colour), level.colours)
        buttons: list[tuple[_Wall, str]] = []
        for walls, jobs in zip(self._free_walls, self._jobs, strict=True):
            used = walls[: len(jobs) + level.distracting_walls]
            places = [wall for wall in used for _ in range(dice.choice(level.clusters))]
            # With more jobs than places, lone buttons get a neighbour: 11 walls then hold all 15 jobs.
            places += [wall for wall in used if places.count(wall) == 1][: max(0, len(jobs) - len(places))]
            dice.shuffle(places)
            buttons += zip(places, [*jobs, *[""] * (len(places) - len(jobs))], strict=True)
        dice.shuffle(buttons)
        code = []
        for number, (wall, job) in enumerate(buttons, 1):
            effect = "" if job in ("", "code") else f": {job}"
            self._lines.append(f"button b{number} {dice.choice(colours)} {_at(*wall)}{effect}")
            code += [f"b{number}"] * (job == "code")
        dice.shuffle(code)
        self._lines.append(f"code {' '.join(code)}")

    def _floor_plan(self) -> list[str]:
        width, depth = (1 + max(axis) for axis in zip(*self._marks, strict=True))
        return [
            f"{y} | {''.join(self._marks.get((x, y), '.') for x in range(width))}"
            for y in reversed(range(depth))
        ]


@cache
def _walls_of(xs: range, ys: range) -> tuple[_Wall, ...]:
    tiles = [(x, y) for x in xs for y in ys]
    return tuple((tile, side) for tile in tiles for side in SIDES if neighbour(tile, side) not in tiles)


def _at(tile: Tile, side: Side) -> str:
    return f"{tile[0]},{tile[1]} {side}"
