"""Lines of sight on the floor plan: which directions of the frame reach which tile."""

import math
from collections import deque
from functools import lru_cache

from give_schemas.hunt import Door, Edge, Pose, Scene, Side, Tile
from give_tasks.hunt.camera import FRAME_RIGHT, POST, PULL_BACK

Span = tuple[float, float]
"""Directions from the eye, left to right, in radians clockwise from straight ahead."""

OUTWARDS: dict[Side, Tile] = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
_HALF_FIELD = math.atan(FRAME_RIGHT)


class Walls:
    """What stops sight in a scene, whatever the situation."""

    def __init__(
        self, floors: tuple[tuple[Tile, ...], ...], openings: tuple[Edge, ...], doors: tuple[Door, ...]
    ) -> None:
        self.rooms = rooms = {tile: room for room, tiles in enumerate(floors) for tile in tiles}
        self._gaps: dict[tuple[Tile, Tile], str | None] = {
            ((x, y), (x + dx, y + dy)): None
            for (x, y), room in rooms.items()
            for dx, dy in OUTWARDS.values()
            if rooms.get((x + dx, y + dy)) == room
        }
        self.posts: set[tuple[float, float]] = set()
        for opening in openings:
            self._add_gap(opening.tile, opening.wall, None)
        for door in doors:
            self._add_gap(door.tile, door.wall, door.id)

    def _add_gap(self, tile: Tile, wall: Side, door: str | None) -> None:
        (x, y), (dx, dy) = tile, OUTWARDS[wall]
        self._gaps[tile, (x + dx, y + dy)] = self._gaps[(x + dx, y + dy), tile] = door
        self.posts |= {(x + (dx + end * dy) / 2, y + (dy + end * dx) / 2) for end in (-1, 1)}

    def is_solid(self, tile: Tile, neighbour: Tile) -> bool:
        return (tile, neighbour) not in self._gaps

    def is_clear(self, tile: Tile, neighbour: Tile, open_doors: tuple[str, ...]) -> bool:
        door = self._gaps.get((tile, neighbour), "")
        return door is None or door in open_doors


_shared_walls = lru_cache(maxsize=256)(Walls)


@lru_cache(maxsize=64)
def walls_of(scene: Scene) -> Walls:
    """Return a scene's walls. Scenes with one floor plan share them, and so their lines of sight."""
    return _shared_walls(tuple(room.tiles for room in scene.rooms), scene.openings, scene.doors)


class Eye:
    """The camera's place: behind the player, but never behind a wall or a closed door."""

    def __init__(self, walls: Walls, pose: Pose, open_doors: tuple[str, ...]) -> None:
        self._walls, self._open_doors = walls, open_doors
        self.heading = math.radians(pose.heading)
        self.sin, self.cos = math.sin(self.heading), math.cos(self.heading)
        x, y = pose.x - PULL_BACK * self.sin, pose.y - PULL_BACK * self.cos
        column, row = _nearest(pose.x), _nearest(pose.y)
        if not walls.is_clear((column, row), (column + (1 if x > column else -1), row), open_doors):
            x = min(max(x, column - PULL_BACK), column + PULL_BACK)
        column = _nearest(x)
        if not walls.is_clear((column, row), (column, row + (1 if y > row else -1)), open_doors):
            y = min(max(y, row - PULL_BACK), row + PULL_BACK)
        self.x, self.y = x, y
        self.shares: dict[object, float] = {}
        """How much of the frame each box covers, as far as `visibility` has worked it out."""

    def relative(self, x: float, y: float) -> tuple[float, float]:
        """Return how far a point lies to the right of the eye, and how far ahead."""
        x, y = x - self.x, y - self.y
        return x * self.cos - y * self.sin, x * self.sin + y * self.cos

    def bearing(self, x: float, y: float) -> float:
        x, y = x - self.x, y - self.y
        return math.atan2(x * self.cos - y * self.sin, x * self.sin + y * self.cos)

    def windows(self) -> dict[Tile, list[Span]]:
        """Return the directions in which each tile in sight is seen.

        The whole frame starts in the eye's tile and is narrowed by every edge that it passes. Sight only ever
        moves away from that tile, so breadth first has all of a tile's spans before it goes on from there.
        """
        start = (_nearest(self.x), _nearest(self.y))
        windows = {start: [(-_HALF_FIELD, _HALF_FIELD)]}
        queue = deque([start])
        while queue:
            tile = x, y = queue.popleft()
            spans = windows[tile] = _joined(windows[tile])
            for dx, dy in OUTWARDS.values():
                if (x - start[0]) * dx + (y - start[1]) * dy < 0:
                    continue
                if not self._walls.is_clear(tile, beyond := (x + dx, y + dy), self._open_doors):
                    continue
                left, right = self._gap(x + dx / 2, y + dy / 2, dx, dy)
                for low, high in spans:
                    if low < right and left < high and left < right:
                        if beyond not in windows:
                            windows[beyond] = []
                            queue.append(beyond)
                        windows[beyond].append((low if low > left else left, high if high < right else right))
        return windows

    def _gap(self, x: float, y: float, dx: int, dy: int) -> Span:
        """Return the directions that pass the edge centred on (x, y), going along (dx, dy)."""
        left, right = self._end(x, y, dx, dy, -1), self._end(x, y, dx, dy, 1)
        if left - right > math.pi / 2:
            # The edge runs round the back of the eye, where bearings jump by a full turn.
            return (-math.pi, right) if left + right > 0 else (left, math.pi)
        return left, right

    def _end(self, x: float, y: float, dx: int, dy: int, hand: int) -> float:
        x, y = x + hand * dy / 2, y - hand * dx / 2
        if (x, y) not in self._walls.posts:
            return self.bearing(x, y)
        x, y = x - hand * dy * POST, y + hand * dx * POST
        # Of the post's two corners on this side, take the one that juts further into the view.
        jut = POST if hand * ((x - self.x) * dy - (y - self.y) * dx) > 0 else -POST
        return self.bearing(x + jut * dx, y + jut * dy)


@lru_cache(maxsize=4_096)
def sight_from(walls: Walls, pose: Pose, open_doors: tuple[str, ...]) -> tuple[Eye, dict[Tile, list[Span]]]:
    """Return the eye and its windows."""
    eye = Eye(walls, pose, open_doors)
    return eye, eye.windows()


def _nearest(value: float) -> int:
    return math.floor(value + 0.5)


def _joined(spans: list[Span]) -> list[Span]:
    if len(spans) == 1:
        return spans
    joined: list[Span] = []
    for low, high in sorted(spans):
        if joined and low <= joined[-1][1] + 1e-9:
            joined[-1] = (joined[-1][0], max(high, joined[-1][1]))
        else:
            joined.append((low, high))
    return joined
