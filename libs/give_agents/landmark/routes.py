"""Safe routes, cut into legs that one sentence can describe."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from give.geometry import SIDES, Layout, Side, Tile, neighbour, opposite, rotated

_remembered = lru_cache(maxsize=8_192)
"""For what depends on no world, so that all games share it."""


class Stance(NamedTuple):
    tile: Tile
    facing: Side

    @_remembered
    def turned(self, quarters: int) -> "Stance":
        return Stance(self.tile, rotated(self.facing, quarters))

    @_remembered
    def stepped(self, *, back: bool = False) -> "Stance":
        return Stance(neighbour(self.tile, opposite(self.facing) if back else self.facing), self.facing)

    def offset(self, tile: Tile) -> tuple[int, int]:
        """Return how many tiles to the right, and how many ahead, another tile lies."""
        dx, dy = neighbour((0, 0), self.facing)
        x, y = tile[0] - self.tile[0], tile[1] - self.tile[1]
        return x * dy - y * dx, x * dx + y * dy


class Leg(NamedTuple):
    """A turn, a straight walk and another turn. Any may be 0.

    Turns are in quarters: -1, 1 or 2. Negative steps go backwards.
    """

    start: Stance
    turn: int = 0
    steps: int = 0
    last_turn: int = 0

    def stances(self) -> list[Stance]:
        """Return every stance of a player who does as told, ending with the last."""
        return list(_stances(self))

    def walk(self) -> list[Stance]:
        """Return the stance before the first step and after each one."""
        return list(_walk(self))


@_remembered
def _stances(leg: Leg) -> tuple[Stance, ...]:
    passed = [leg.start]
    if leg.turn == 2:
        passed += [leg.start.turned(-1), leg.start.turned(1)]
    passed += _walk(leg)
    return tuple(dict.fromkeys([*passed, passed[-1].turned(leg.last_turn)]))


@_remembered
def _walk(leg: Leg) -> tuple[Stance, ...]:
    passed = [leg.start.turned(leg.turn)]
    for _ in range(abs(leg.steps)):
        passed.append(passed[-1].stepped(back=leg.steps < 0))
    return tuple(passed)


class Routes:
    """The way to one goal from everywhere, while the doors and alarm tiles stay as they are."""

    def __init__(self, layout: Layout, open_doors: tuple[str, ...], armed: tuple[str, ...], goal: Stance):
        self.layout = layout
        self.open_doors = open_doors
        self.armed = {layout.alarm_tiles[name].tile for name in armed}
        self.goal = goal
        self._actions = self._search()
        self._legs: dict[Stance, Leg] = {}

    def passable(self, stance: Stance) -> bool:
        return self.layout.passable(stance.tile, stance.facing, self.open_doors)

    def faces_alarm(self, stance: Stance) -> bool:
        return stance.stepped().tile in self.armed and self.passable(stance)

    def alarms_beside(self, tile: Tile) -> set[Tile]:
        """Return the armed tiles that are one step from this one."""
        return {neighbour(tile, side) for side in SIDES if self.faces_alarm(Stance(tile, side))}

    def distance(self, stance: Stance) -> int:
        """Return the fewest steps forward and turns to the goal."""
        return self._actions[stance]

    def leg(self, start: Stance) -> Leg:
        """Return a shortest route as far as the turn after its first straight."""
        if (leg := self._legs.get(start)) is None:
            leg = self._legs[start] = self._leg(start)
        return leg

    def _leg(self, start: Stance) -> Leg:
        turn = self.turn_at(start)
        stance, steps = start.turned(turn), 0
        while self._leads_on(stance):
            stance, steps = stance.stepped(), steps + 1
        if (turn, steps) == (2, 1) and (last_turn := self.turn_at(start.stepped(back=True))) != 2:
            return Leg(start, 0, -1, last_turn)
        return Leg(start, turn, steps, self.turn_at(stance))

    def turn_at(self, stance: Stance) -> int:
        """Return the smallest turn after which the route goes straight on, or ends."""
        for turn in (0, -1, 1):
            turned = stance.turned(turn)
            on_route = self._actions[turned] == self._actions[stance] - abs(turn)
            if on_route and (turned == self.goal or self._leads_on(turned)):
                return turn
        return 2

    def open_ground(self, start: Tile, end: Tile) -> bool:
        """Whether players may pick their own way between two tiles.

        Every direct way must be clear floor of one room, with no armed tile on it or one slip away.
        """
        room = self.layout.room_at(start)
        (west, east), (south, north) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        tiles = [(x, y) for x in range(west, east + 1) for y in range(south, north + 1)]
        if any(self.layout.room_at(tile) is not room for tile in tiles):
            return False
        return not self.armed or not any(tile in self.armed or self.alarms_beside(tile) for tile in tiles)

    def _leads_on(self, stance: Stance) -> bool:
        return self._actions.get(stance.stepped()) == self._actions[stance] - 1 and self.passable(stance)

    def _search(self) -> dict[tuple[Tile, Side], int]:
        """Count the actions to the goal, breadth first and backwards from it."""
        turns = {side: (rotated(side, -1), rotated(side, 1), opposite(side)) for side in SIDES}
        actions: dict[tuple[Tile, Side], int] = {self.goal: 0}
        queue = deque(actions)
        while queue:
            tile, facing = state = queue.popleft()
            left, right, back = turns[facing]
            earlier = [(tile, left), (tile, right)]
            behind = neighbour(tile, back)
            if behind not in self.armed and self.layout.passable(tile, back, self.open_doors):
                earlier.append((behind, facing))
            for other in earlier:
                if other not in actions:
                    actions[other] = actions[state] + 1
                    queue.append(other)
        return actions


routes_to = lru_cache(maxsize=128)(Routes)
"""`Routes`, shared between the games of one process."""
