"""Carries out an instruction in free movement, a stride at a time and never quite straight."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from give.geometry import (
    HEADINGS,
    SIDES,
    VECTORS,
    Point,
    Side,
    Tile,
    bearing,
    neighbour,
    opposite,
    rotated,
    tiles_entered,
    turn_between,
)
from give.players import LONGEST_STRIDE, WIDEST_STRIDE, Seen, View
from give_agents.players.following import Follower
from give_agents.players.meaning import Description, LostError, Turn, Walk
from give_agents.players.walking import Move, Stride
from give_agents.players.ways import way_to
from give_agents.walls import on_wall

TURN_ERROR, VEER = 5.0, 2.0
"""The standard deviations, in degrees, of where a turn ends and of the heading of each stride."""
OFF_CENTRE = 0.25
"""The player aims for a point up to this far from the middle of a tile, each way."""
SLIGHT_TURN = 30.0
CLEARANCE = 0.3
"""It cuts no corner of a wall or an armed tile more finely than this."""
NEAR_ENOUGH = 0.12
MOST_STRIDES, MOST_WAYPOINTS = 80, 60


class Roamer(Follower):
    """It cuts across open floor on its own way, and lines up with the walls when told to turn or go on."""

    def _turn(self, quarters: int) -> Iterator[Move]:
        if quarters:
            skew = turn_between(HEADINGS[self.view.facing], self.view.pose.heading)
            yield from self._swing(90 * quarters - skew + self._random.gauss(0, TURN_ERROR))

    def _make_turn(self, turn: Turn) -> Iterator[Move]:
        if not turn.slight:
            return self._turn(turn.quarters)
        to_square = -turn.quarters * self.view.pose.heading % 90
        return self._swing(turn.quarters * (to_square if 10 < to_square < 60 else SLIGHT_TURN))

    def _swing(self, degrees: float) -> Iterator[Move]:
        strides = math.ceil(abs(degrees) / WIDEST_STRIDE)
        return (Stride(degrees / strides, 0) for _ in range(strides))

    def _look_at(self, point: Point) -> Iterator[Move]:
        return self._swing(bearing(self.view.pose, point) + self._random.gauss(0, TURN_ERROR))

    def _face(self, what: Description, turning: int) -> Iterator[Move]:
        if what.id or what.bearing:
            yield from super()._face(what, turning)
            return
        for stride in self._swing(360 * turning):
            if found := self.mind.candidates(what):
                thing = self._random.choice(found)
                self.mind.note(what, thing if len(found) == 1 else None)
                yield from self._look_at(on_wall(thing.tile, thing.wall))
                return
            yield stride
        raise LostError

    def _walk(self, walk: Walk) -> Iterator[Move]:
        start = self.view.tile
        yield from super()._walk(walk)
        view = self.view
        dx, dy = VECTORS[opposite(view.facing) if walk.backward else view.facing]
        short = (view.tile[0] - view.pose.x) * dx + (view.tile[1] - view.pose.y) * dy
        short += self._random.uniform(-OFF_CENTRE, OFF_CENTRE)
        strides = math.ceil(short / LONGEST_STRIDE) if view.tile != start else 0
        for _ in range(strides):
            yield Stride(0, (-short if walk.backward else short) / strides)

    def _step(self, *, backward: bool = False) -> Iterator[Move]:
        """Walk on until the next tile is underfoot, keeping to the same side of the passage."""
        start, facing = self.view.tile, self.view.facing
        dx, dy = VECTORS[opposite(facing) if backward else facing]
        for _ in range(MOST_STRIDES):
            pose = self.view.pose
            if (self.view.tile[0] - start[0]) * dx + (self.view.tile[1] - start[1]) * dy > 0:
                return
            x = pose.x + dx if dx else _clamped(pose.x, start[0])
            y = pose.y + dy if dy else _clamped(pose.y, start[1])
            yield self._stride_to((x, y), backward=backward)
        raise LostError

    def _reach(self, thing: Seen) -> Iterator[Move]:
        return self._roam(thing.tile, thing.wall, lambda: thing.id in self.view.reach)

    def _go(self, tile: Tile, facing: Side | None) -> Iterator[Move]:
        return self._roam(tile, facing, lambda: False)

    def _roam(self, tile: Tile, facing: Side | None, done: Callable[[], bool]) -> Iterator[Move]:
        for _ in range(MOST_WAYPOINTS):
            way = _tiles_to(self.view, tile)
            points = [(x + self._off_centre(), y + self._off_centre()) for x, y in way]
            in_line = (n for n in range(len(way) - 1, 0, -1) if _is_clear(self.view, points[n], CLEARANCE))
            point = points[next(in_line, 0)]
            if not _is_clear(self.view, point, 0):
                point = self.view.tile
            for _ in range(MOST_STRIDES):
                if done():
                    return
                if _apart(self.view, point) < NEAR_ENOUGH or not _is_clear(self.view, point, 0):
                    break
                yield self._stride_to(point)
            if self.view.tile == tile:
                if facing:
                    yield from self._look_at(neighbour(tile, facing))
                return
        raise LostError

    def _off_centre(self) -> float:
        return self._random.uniform(-OFF_CENTRE, OFF_CENTRE)

    def _stride_to(self, point: Point, *, backward: bool = False) -> Stride:
        turn = bearing(self.view.pose, point) + self._random.gauss(0, VEER)
        turn = turn_between(180, turn) if backward else turn
        if abs(turn) > WIDEST_STRIDE:
            return Stride(math.copysign(WIDEST_STRIDE, turn), 0)
        distance = min(LONGEST_STRIDE, _apart(self.view, point))
        return Stride(turn, -distance if backward else distance)


def _clamped(value: float, middle: int) -> float:
    return min(max(value, middle - OFF_CENTRE), middle + OFF_CENTRE)


def _apart(view: View, point: Point) -> float:
    return math.dist((view.pose.x, view.pose.y), point)


def _tiles_to(view: View, goal: Tile) -> list[Tile]:
    """Return the tiles of a way from the next one on, or the goal alone for a player who stands on it."""
    if (deeds := way_to(view, goal, None)) is None:
        raise LostError
    tiles, facing = [view.tile], view.facing
    for deed in deeds:
        if deed == "forward":
            tiles.append(neighbour(tiles[-1], facing))
        else:
            facing = rotated(facing, -1 if deed == "left" else 1)
    return tiles[1:] or tiles


def _is_clear(view: View, point: Point, clearance: float) -> bool:
    """Whether the straight way to a point, and as much to either side, is known to be safe floor."""
    armed = {thing.tile for thing in view.known_things.values() if thing.is_armed}
    x, y, length = view.pose.x, view.pose.y, _apart(view, point) or 1.0
    for aside in {-clearance, 0.0, clearance}:
        dx, dy = aside * (point[1] - y) / length, aside * (x - point[0]) / length
        corners = [(x, y), (x + dx, y + dy), (point[0] + dx, point[1] + dy)]
        tiles = [view.tile, *(tile for ends in pairwise(corners) for tile in tiles_entered(*ends))]
        for here, there in pairwise(tiles):
            side = next(side for side in SIDES if neighbour(here, side) == there)
            if there in armed or here not in view.known_floor or side in view.known_floor[here].blocked:
                return False
    return True
