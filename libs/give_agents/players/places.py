"""The player's mental map: what it has seen of the floor plan, and how well a place fits a description.

A cost is 0 for a perfect fit, and None for no fit.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from give.geometry import SIDES, VECTORS, Side, Tile, neighbour, opposite, rotated
from give.players import Seen, View
from give_agents.players.meaning import PLACES, WAYS, Description, Relation

FURNITURE = frozenset(("chair", "couch", "lamp", "flower", "table", "bookshelf", "clock", "statue"))
LOOSELY = 0.6
"""The cost of a near miss, such as a couch that is called a chair."""
ABEAM, ASKEW = 0.5, 0.4
"""The costs of being level with something but not on its tile, and of facing it but not quite."""
LONGEST_PATH = 120


class Stance(NamedTuple):
    tile: Tile
    facing: Side

    @lru_cache(maxsize=8_192)  # noqa: B019 - a stance holds on to nothing
    def turned(self, quarters: int) -> "Stance":
        return Stance(self.tile, rotated(self.facing, quarters))

    @lru_cache(maxsize=8_192)  # noqa: B019
    def ahead(self) -> "Stance":
        return Stance(neighbour(*self), self.facing)

    def offset(self, tile: Tile) -> tuple[int, int]:
        """Return how far to the right, and how far ahead, a tile is."""
        (dx, dy), x, y = VECTORS[self.facing], tile[0] - self.tile[0], tile[1] - self.tile[1]
        return x * dy - y * dx, x * dx + y * dy


def best(costs: Iterator[float | None]) -> float | None:
    return min((cost for cost in costs if cost is not None), default=None)


class Map:
    def __init__(self, view: View) -> None:
        self.floor = view.known_floor
        self.things = view.known_things.values()
        self._armed = [thing.tile for thing in self.things if thing.is_armed]

    def is_open(self, stance: Stance, bearing: int = 0) -> bool:
        floor = self.floor.get(stance.tile)
        return (
            floor is not None and (stance.turned(bearing) if bearing else stance).facing not in floor.blocked
        )

    def exits(self, stance: Stance) -> list[int]:
        return [bearing for bearing in (0, -1, 1, 2) if self.is_open(stance, bearing)]

    def is_junction(self, stance: Stance) -> bool:
        return self.is_open(stance, -1) or self.is_open(stance, 1)

    def path(self, start: Stance, *, winding: bool = False) -> list[Stance]:
        """List the stances from here to the next wall or armed tile, or with `winding` round each bend."""
        path = [start]
        while len(path) < LONGEST_PATH:
            here = path[-1]
            if winding and len(path) > 1 and (exits := self.exits(here)) in ([-1, 2], [1, 2]):
                here = here.turned(exits[0])
            elif not self.is_open(here):
                break
            if (ahead := here.ahead()).tile in self._armed:
                break
            path.append(ahead)
        return path

    def cost_at(self, what: Description, stance: Stance) -> float | None:
        """Say how well standing here fits "at the lamp" or "at the second corner", leaving rank aside."""
        if stance.tile not in self.floor:
            return None
        cost = self._place(what, stance) if what.kind in PLACES else self._thing(what, stance)
        for relation in what.relations if cost is not None else ():
            more = self._related(what, relation, stance)
            cost = None if cost is None or more is None else cost + more
        return cost

    def cost_toward(self, what: Description, stance: Stance) -> float | None:
        """Say how well something lies at its bearing from here, which is ahead if it has none."""
        facing, what = stance.turned(what.bearing or 0), replace(what, bearing=None)
        if what.kind == "wall" and not what.relations:
            return None if self.is_open(facing) else 0
        if what.kind in ("hall", "turning"):
            return self._hall(what, facing)
        line = self.path(facing)[1:]
        if what.kind in PLACES:
            return best(self.cost_at(what, each) for each in line)
        tiles = {each.tile for each in line}
        return best(self._sighted(thing, cost, facing, tiles) for thing, cost in self._like(what))

    def _sighted(self, thing: Seen, cost: float, stance: Stance, line: set[Tile]) -> float | None:
        if thing.tile in line or (thing.tile, thing.wall) == stance:
            return cost
        right, ahead = stance.offset(thing.tile)
        return cost + ASKEW if ahead >= max(abs(right), 1) and self._same_room(thing, stance) else None

    def _hall(self, what: Description, stance: Stance) -> float | None:
        """Say how well the way straight ahead fits the description of a hall."""
        if not self.is_open(stance):
            return None
        if what.quality in ("long", "short"):
            lengths = [len(self.path(stance.turned(bearing))) for bearing in self.exits(stance)]
            if len(self.path(stance)) != (max if what.quality == "long" else min)(lengths):
                return None
        anchors = [relation.anchors[0] for relation in what.relations if relation.name == "with"]
        costs = [self.cost_toward(replace(anchor, bearing=None), stance) for anchor in anchors]
        return None if None in costs else sum(filter(None, costs))

    def _like(self, what: Description) -> Iterator[tuple[Seen, float]]:
        for thing in self.things:
            if what.id not in (None, thing.id) or (thing.colour and what.colour not in (None, thing.colour)):
                continue
            if thing.kind == what.kind or (what.kind == "furniture" and thing.kind in FURNITURE):
                yield thing, 0
            elif {thing.kind, what.kind} == {"chair", "couch"}:
                yield thing, LOOSELY

    def _same_room(self, thing: Seen, stance: Stance) -> bool:
        there, here = self.floor.get(thing.tile), self.floor.get(stance.tile)
        return there is not None and here is not None and there.room == here.room

    def _thing(self, what: Description, stance: Stance) -> float | None:
        if what.kind in WAYS:
            return self._doorway(what, stance)
        side = what.bearing if what.wall is None else what.wall
        return best(
            self._abeam(thing, cost, stance, side if side in (-1, 1) else 0)
            for thing, cost in self._like(what)
        )

    def _abeam(self, thing: Seen, cost: float, stance: Stance, side: int) -> float | None:
        right, ahead = stance.offset(thing.tile)
        if thing.tile == stance.tile:
            return cost + (LOOSELY if side and thing.wall == rotated(stance.facing, -side) else 0)
        if ahead or right * side < 0:
            return None
        in_line = any(each.tile == thing.tile for each in self.path(stance.turned(1 if right > 0 else -1)))
        return cost + (0 if side else ABEAM) if in_line else None

    def _doorway(self, what: Description, stance: Stance) -> float | None:
        side = what.bearing if what.wall is None else what.wall
        for bearing in (0, -1, 1) if side is None else (side,):
            facing = stance.turned(bearing)
            for distance, each in enumerate(self.path(facing) if bearing else [facing]):
                if each.tile in self.floor and each.facing in self.floor[each.tile].doorways:
                    return 0 if side or not distance else ABEAM
        is_hall = not self.is_open(stance.turned(2).ahead(), -1) or not self.is_open(
            stance.turned(2).ahead(), 1
        )
        gap = (
            self._place(Description("turning", bearing=side), stance)
            if what.kind == "doorway" and is_hall
            else None
        )
        return None if gap is None else gap + LOOSELY

    def _place(self, what: Description, stance: Stance) -> float | None:
        exits, kind = self.exits(stance), what.kind
        if what.quality == "empty" and any(
            each.kind in FURNITURE for each in self.things if each.tile == stance.tile
        ):
            return None
        if kind == "wall" and what.bearing:
            return None if what.bearing in exits else 0
        if kind in ("wall", "end", "dead_end"):
            return None if 0 in exits else LOOSELY * (kind == "dead_end" and len(exits) > 1)
        if kind == "corner":
            is_bend = len(exits) == 2 and (exits[0] - exits[1]) % 2 == 1
            return 0 if is_bend else None if 0 in exits else LOOSELY if len(exits) > 1 else 1.2
        if kind in ("hall", "turning"):
            sides = (what.bearing,) if what.bearing in (-1, 1) else (-1, 1)
            return best(self._side_way(what, stance, side) for side in sides)
        if kind == "junction":
            wanted = {"tee": 3, "cross": 4}.get(what.quality or "")
            if not self.is_junction(stance) or (wanted and wanted != len(exits)):
                return None if wanted or 0 in exits else 1.2
            return 0.3 if wanted == 3 and 0 in exits else 0
        return 0 if what.relations or what.rank or what.quality else None

    def _side_way(self, what: Description, stance: Stance, side: int) -> float | None:
        """A turning is where the wall on that side breaks off. A hall is any way to that side."""
        behind = Stance(neighbour(stance.tile, opposite(stance.facing)), stance.facing)
        cost = self._hall(replace(what, relations=()), stance.turned(side))
        goes_on = what.kind == "turning" and self.is_open(stance, 2) and self.is_open(behind, side)
        return None if cost is None else cost + LOOSELY * goes_on

    def _related(self, what: Description, relation: Relation, stance: Stance) -> float | None:
        anchors = relation.anchors
        if relation.name == "between":
            orders = (anchors, anchors[::-1])
            ends = ((replace(one, bearing=0), replace(other, bearing=2)) for one, other in orders)
            return best(self._between(pair, stance) for pair in ends)
        if relation.name == "at" and anchors[0].kind in ("hall", "room", "spot"):
            return 0
        if relation.name in ("with", "at", "near") and anchors[0].kind != "it":
            here = self.cost_at(anchors[0], stance)
            if what.kind in ("hall", "turning"):
                return best(
                    iter(
                        (
                            here,
                            *(
                                self.cost_toward(replace(anchors[0], bearing=side), stance)
                                for side in (-1, 1)
                            ),
                        )
                    )
                )
            return here if here is not None or what.kind in ("spot", "junction") else 1.0
        return 0

    def _between(self, pair: tuple[Description, Description], stance: Stance) -> float | None:
        """The nearer both are, the better."""
        distances = []
        for what in pair:
            line = self.path(stance.turned(what.bearing or 0))[1:]
            costs = (self.cost_at(replace(what, bearing=None), each) for each in line)
            fits = (n for n, cost in enumerate(costs) if cost is not None and cost < ABEAM)
            distances.append(next(fits, None))
        return None if None in distances else 0.1 * sum(filter(None, distances))


def turn_to(stance: Stance, facing: Side) -> int:
    """Count the quarters from a stance's heading to another."""
    return (SIDES.index(facing) - SIDES.index(stance.facing) + 1) % 4 - 1
