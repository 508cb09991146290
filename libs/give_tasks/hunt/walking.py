"""Shortest walks between poses, while doors and alarm tiles stay as they are."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache

from give_schemas.hunt import Move, Pose, Side, Tile, Turn
from give_tasks.hunt.geometry import SIDES, Layout, both_faces, neighbour, side_of, tile_of

FAR = 1 << 30
"""The distance to a place that cannot be reached."""

Barriers = tuple[tuple[str, ...], tuple[str, ...]]
"""The open doors and the armed tiles."""

_FORWARD, _BACKWARD, _LEFT, _RIGHT = Move("forward"), Move("backward"), Turn("left"), Turn("right")
_CACHED_DISTANCES = 2_000_000


class Floor:
    """A layout's poses as numbered spots: four to a tile, clockwise, so `spot ^ 2` faces the other way."""

    def __init__(self, layout: Layout, allow_backward: bool) -> None:
        self._layout = layout
        self._allow_backward = allow_backward
        self._tiles = {tile: 4 * number for number, tile in enumerate(layout.tiles)}
        self.size = 4 * len(self._tiles)
        self.effort = self.size + 10 * (len(layout.doors) + 4 * len(layout.alarm_tiles))
        """What a table of distances costs, in the units of the planner's limit."""
        self._left = [spot - 1 if spot % 4 else spot + 3 for spot in range(self.size)]
        self._right = [left ^ 2 for left in self._left]
        self._unbarred = [
            self.spot(tile if layout.has_wall(tile, side) else neighbour(tile, side), side)
            for tile in self._tiles
            for side in SIDES
        ]
        self._steps = lru_cache(maxsize=32)(self._find_steps)
        self.distances = lru_cache(maxsize=_CACHED_DISTANCES // self.size)(self._find_distances)

    def spot(self, tile: Tile, facing: Side) -> int:
        return self._tiles[tile] + SIDES.index(facing)

    def spot_of(self, pose: Pose) -> int:
        return self.spot(tile_of(pose), side_of(pose.heading))

    def walk(self, spot: int, goal: int, barriers: Barriers) -> Iterator[tuple[Move | Turn, int]]:
        """Yield each action on the way, with the spot where it is made.

        Stepping backward is the last choice.
        """
        distances = self.distances(goal, barriers)
        ahead, behind = self._steps(barriers)
        while 0 < (distance := distances[spot]) < FAR:
            ways = (_FORWARD, ahead), (_LEFT, self._left), (_RIGHT, self._right), (_BACKWARD, behind)
            action, leads = next(way for way in ways if distances[way[1][spot]] < distance)
            yield action, spot
            spot = leads[spot]

    def _find_steps(self, barriers: Barriers) -> tuple[list[int], list[int]]:
        """Where a step forward and a step backward lead from each spot. A barred step leads nowhere new."""
        open_doors, armed_tiles = barriers
        edges = [(door.tile, door.wall) for door in self._layout.doors.values() if door.id not in open_doors]
        edges += [(self._layout.alarm_tiles[alarm].tile, side) for alarm in armed_tiles for side in SIDES]
        ahead = self._unbarred.copy()
        for edge in edges:
            for tile, side in both_faces(*edge):
                if tile in self._tiles:
                    spot = self.spot(tile, side)
                    ahead[spot] = spot
        return ahead, [ahead[spot ^ 2] ^ 2 for spot in range(self.size)]

    def _find_distances(self, goal: int, barriers: Barriers) -> Sequence[int]:
        """How many actions it takes from each spot to the goal."""
        ahead, behind = self._steps(barriers)
        origins = [self._left, self._right, behind, *([ahead] if self._allow_backward else [])]
        distances = [FAR] * self.size
        distances[goal] = 0
        frontier, distance = [goal], 0
        while frontier:
            distance += 1
            reached = []
            for origin in origins:
                for spot in frontier:
                    earlier = origin[spot]
                    if distances[earlier] == FAR:
                        distances[earlier] = distance
                        reached.append(earlier)
            frontier = reached
        return array("i", distances)
