"""How a player finds its own way, from what it has seen."""

from heapq import heappop, heappush

from give.geometry import SIDES, Side, Tile, neighbour, opposite, rotated
from give.players import Deed, View

UNSEEN_COST = 1.25
"""Floor that has not been seen is assumed to be there, but known floor is preferred."""
MOST_STANCES = 3000

_TURNS: dict[Side, tuple[tuple[Deed, Side], ...]] = {
    side: (("left", rotated(side, -1)), ("right", rotated(side, 1))) for side in SIDES
}


def is_blocked(view: View, side: Side) -> bool:
    return side in view.known_floor[view.tile].blocked


def faces_alarm(view: View) -> bool:
    ahead = neighbour(view.tile, view.facing)
    return any(thing.is_armed and thing.tile == ahead for thing in view.things)


def can_advance(view: View) -> bool:
    return not is_blocked(view, view.facing) and not faces_alarm(view)


def way_to(view: View, goal: Tile, facing: Side | None) -> list[Deed] | None:
    """Return a short way round the walls and armed tiles that the player knows of, by A* search."""
    floor = view.known_floor
    armed = {thing.tile for thing in view.known_things.values() if thing.is_armed}
    queue: list[tuple[float, float, Tile, Side, tuple[Deed, ...]]] = [(0, 0, view.tile, view.facing, ())]
    done: set[tuple[Tile, Side]] = set()
    while queue and len(done) < MOST_STANCES:
        _, saved, tile, side, deeds = heappop(queue)
        if tile == goal and facing in (None, side):
            return list(deeds)
        if (tile, side) in done:
            continue
        done.add((tile, side))
        moves = [(deed, tile, turned, 1.0) for deed, turned in _TURNS[side]]
        ahead = neighbour(tile, side)
        here, there = floor.get(tile), floor.get(ahead)
        shut = side in here.blocked if here else there is not None and opposite(side) in there.blocked
        if not shut and ahead not in armed:
            moves.append(("forward", ahead, side, 1 if there else UNSEEN_COST))
        for deed, (x, y), turned, cost in moves:
            # The cost so far is kept negative, so that of equal ways the one nearest its end comes first.
            left = abs(x - goal[0]) + abs(y - goal[1]) + (x != goal[0] and y != goal[1])
            heappush(queue, (cost - saved + left, saved - cost, (x, y), turned, (*deeds, deed)))
    return None
