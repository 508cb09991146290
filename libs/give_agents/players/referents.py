"""Finds everything that a description could mean. Lengths are in tiles."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from give.geometry import SIDES, VECTORS, Side, Tile, neighbour, offset, opposite, pose_at, rotated
from give.players import Floor, Seen, View
from give_agents.players.meaning import USABLE, WAYS, Description, Relation
from give_agents.walls import EYE_BEHIND, cell, point_of

NEAR = 1.5
"""Within this distance, one thing is next to another."""
SAME_DISTANCE, SAME_BEARING = 0.5, 0.05
"""Smaller differences, in tiles and in radians, do not make one thing the nearer or the more to the left."""


class Scope:
    """What a description is held against: the view, or with `memory` all that has been seen of this room."""

    def __init__(self, view: View, last: Seen | None, *, memory: bool = False) -> None:
        self.view, self.last, self.memory = view, last, memory
        self.floor = view.known_floor if memory else view.floor
        self.things: Iterable[Seen] = view.things
        if memory:
            room = view.known_floor[view.tile].room
            self.floor = {tile: floor for tile, floor in self.floor.items() if floor.room == room}
            self.things = [thing for thing in view.known_things.values() if thing.tile in self.floor]

    def referents(self, what: Description, *, at_hand: bool = False) -> list[Seen]:
        """With `at_hand`, a button within reach is meant sooner than any other that fits as well."""
        view = self.view
        if what.kind == "it":
            return [self.last] if self.last else []
        if what.kind == "one":
            what = replace(
                what,
                kind=self.last.kind if self.last and self.last.kind in WAYS and not what.colour else "button",
            )
        found = [thing for thing in self._of_kind(what.kind) if self._looks_right(thing, what)]
        for relation in what.relations:
            found = self._related(found, relation)
        if what.rank:
            end = what.rank[0] or ("left" if what.kind == "button" and what.bearing in (None, 0) else "near")
            return self._ranked(found, end, what.rank[1])
        if at_hand or what.bearing == 0:
            facing = [thing for thing in found if (thing.tile, thing.wall) == (view.tile, view.facing)]
            found = facing or [thing for thing in found if thing.id in view.reach] or found
        if what.distance and what.bearing is not None:
            found = [
                thing for thing in found if abs(self._steps_to(thing, what.bearing) - what.distance) < 1
            ] or found
        if what.bearing:
            found = self._most_to(found, what.bearing)
        elif what.bearing == 0 or (what.kind not in USABLE and not what.place):
            found = [thing for thing in found if self._is_in_line(thing)] or found
        return self._placed(found, what.place) if what.place and found else found

    def _steps_to(self, thing: Seen, bearing: int) -> float:
        return offset(pose_at(self.view.tile, rotated(self.view.facing, bearing)), point_of(thing))[1]

    def _most_to(self, found: list[Seen], bearing: int) -> list[Seen]:
        """Keep what a turn to that side would bring straight ahead, or else what is on that wall."""
        side = rotated(self.view.facing, bearing)
        on_wall = [thing for thing in found if thing.wall == side]
        pose = pose_at(self.view.tile, side)
        return [thing for thing in on_wall if abs(offset(pose, point_of(thing))[0]) < 0.4] or on_wall or found

    def _of_kind(self, kind: str) -> list[Seen]:
        if kind in ("door", "doorway"):
            doors = [thing for thing in self.view.known_things.values() if thing.kind == "door"]
            ways = _doorways(self.view, self.floor, doors)
            real = [way for way in ways if (way.kind == "door" if kind == "door" else way.is_open)]
            return ways if kind == "door" and not any(way.is_open for way in real) else real or ways
        return [thing for thing in self.things if thing.kind == kind]

    def _looks_right(self, thing: Seen, what: Description) -> bool:
        if what.id not in (None, thing.id) or (
            what.colour not in (None, thing.colour) and thing.kind == "button"
        ):
            return False
        if what.is_open not in (None, thing.is_open) or (
            what.other and self.last and thing.id == self.last.id
        ):
            return False
        if what.wall is not None and thing.wall != rotated(self.view.facing, what.wall):
            return False
        if what.bearing is None:
            return True
        right, ahead = self._offset(thing)
        return {0: ahead > 0, 2: ahead < 0, -1: right < -0.01, 1: right > 0.01}[what.bearing]

    def _offset(self, thing: Seen) -> tuple[float, float]:
        """Return how far to the player's right, and how far ahead, something is."""
        return offset(self.view.pose, point_of(thing))

    def _is_in_line(self, thing: Seen) -> bool:
        return abs(offset(pose_at(self.view.tile, self.view.facing), point_of(thing))[0]) < 0.4

    def _bearing(self, thing: Seen) -> float:
        right, ahead = self._offset(thing)
        return math.atan2(right, ahead + EYE_BEHIND)

    def _ranked(self, found: list[Seen], end: str, rank: int) -> list[Seen]:
        measure: Callable[[Seen], float]
        if end in ("near", "far"):
            measure, margin = lambda thing: math.hypot(*self._offset(thing)), SAME_DISTANCE
        elif end in ("top", "bottom"):
            measure, margin = lambda thing: -cell(thing)[1], 0.5
        elif len({(thing.tile, thing.wall) for thing in found}) == 1:
            measure, margin = lambda thing: cell(thing)[0], 0.5
        else:
            measure, margin = self._bearing, SAME_BEARING
        values = sorted(map(measure, found), reverse=end in ("far", "bottom", "right"))
        if not 0 < rank <= len(values):
            return []
        return [thing for thing in found if abs(measure(thing) - values[rank - 1]) < margin]

    def _placed(self, found: list[Seen], place: str) -> list[Seen]:
        exact = [thing for thing in found if thing.slot == place]
        if exact and (place != "centre" or all(_together(thing, found[0]) for thing in found)):
            return exact
        if place == "centre":
            halves = {(len(found) + 1) // 2, len(found) // 2 + 1}
            return [thing for rank in sorted(halves) for thing in self._ranked(found, "left", rank)]
        for end in place.split("-"):
            found = self._ranked(found, end, 1)
        return found

    def _related(self, found: list[Seen], relation: Relation) -> list[Seen]:
        name, floor = relation.name, self.view.known_floor
        if name == "at" and relation.anchors[0].kind == "room" and relation.anchors[0].relations:
            kind = relation.anchors[0].relations[0].anchors[0].kind
            rooms = {
                floor[t.tile].room
                for t in self.view.known_things.values()
                if t.kind == kind and t.tile in floor
            }
            return [thing for thing in found if thing.tile in floor and floor[thing.tile].room in rooms]
        if name == "at":
            is_corner = relation.anchors[0].kind == "corner"
            return [t for t in found if not is_corner or (t.tile in floor and _is_corner(floor[t.tile]))]
        if name == "with" and found and found[0].kind in WAYS:
            return self._leading_to(found, relation.anchors[0])
        name = "near" if name == "with" else name
        anchors = self.referents(relation.anchors[0]) if name == "not" else self._anchors(relation.anchors[0])
        if name == "not":
            return [thing for thing in found if thing not in anchors]
        pairs = [(thing, anchor) for thing in found for anchor in anchors if thing.id != anchor.id]
        if name == "between":
            ends = self._anchors(relation.anchors[1])
            pairs = [
                (t, a) for t, a in pairs if any(self._beside(t, a) * self._beside(t, b) < 0 for b in ends)
            ]
        elif name == "nearest":
            least = min((_apart(*pair) for pair in pairs), default=0)
            pairs = [pair for pair in pairs if _apart(*pair) < least + SAME_DISTANCE]
        elif name == "furthest":
            most = max((_apart(*pair) for pair in pairs), default=0)
            pairs = [pair for pair in pairs if _apart(*pair) > most - SAME_DISTANCE]
        elif name == "opposite":
            pairs = [
                (t, a) for t, a in pairs if a.wall and t.wall == opposite(a.wall) and abs(_along(t, a)) < 0.5
            ]
        elif name in ("above", "below"):
            sign = 1 if name == "above" else -1
            pairs = [(t, a) for t, a in pairs if _together(t, a) and sign * (_height(t) - _height(a)) > 0]
            pairs = [(t, a) for t, a in pairs if cell(t)[0] == cell(a)[0] or not a.slot] or pairs
        else:
            if name != "near":
                pairs = [pair for pair in pairs if self._beside(*pair) * (1 if name == "right" else -1) > 0]
            close = [
                (t, a)
                for t, a in pairs
                if _apart(t, a) <= NEAR and floor.get(t.tile, (0,))[0] == floor.get(a.tile, (0,))[0]
            ]
            mates = [(t, a) for t, a in close if a.slot and _together(t, a)]
            level = [(t, a) for t, a in mates if _height(t) == _height(a)]
            if name == "near" and close:
                least = min(_apart(*pair) for pair in close)
                close = [pair for pair in close if _apart(*pair) < least + SAME_DISTANCE]
            pairs = level or mates or close or (pairs if name != "near" else [])
        return list(dict.fromkeys(thing for thing, _ in pairs))

    def _anchors(self, what: Description) -> list[Seen]:
        """Find everything that fits. Furniture stays where it was seen, though it may be below the view."""
        scope = self if self.memory or what.kind == "button" else Scope(self.view, self.last, memory=True)
        if what.kind in ("it", "one") or what.rank or what.place:
            return scope.referents(what)
        return [thing for thing in scope._of_kind(what.kind) if scope._looks_right(thing, what)]

    def _leading_to(self, ways: list[Seen], what: Description) -> list[Seen]:
        """Keep the doors into the room that has this, if the player has seen it."""
        floor = self.view.known_floor
        things = (
            each for each in self.view.known_things.values() if each.kind == what.kind and each.tile in floor
        )
        rooms = {floor[thing.tile].room for thing in things}
        beyond = {way: floor.get(neighbour(way.tile, way.wall)) for way in ways if way.wall}
        return [way for way, there in beyond.items() if there and there.room in rooms] or ways

    def _beside(self, thing: Seen, anchor: Seen) -> float:
        """Return a positive number if something is to the right of its anchor."""
        return (
            _along(thing, anchor)
            if thing.wall == anchor.wall
            else self._bearing(thing) - self._bearing(anchor)
        )


def _doorways(view: View, floor: Mapping[Tile, Floor], doors: list[Seen]) -> list[Seen]:
    """Return the ways out of the player's room, each as seen from inside."""
    room, found = view.known_floor[view.tile].room, []
    for tile, here in floor.items():
        for side in SIDES if here.doorways and here.room == room else ():
            if side not in here.doorways or (
                floor is view.floor and (tile, opposite(side)) == (view.tile, view.facing)
            ):
                continue
            faces = (tile, side), (neighbour(tile, side), opposite(side))
            kind = "door" if any((door.tile, door.wall) in faces for door in doors) else "doorway"
            found.append(doorway(tile, side)._replace(kind=kind, is_open=side not in here.blocked))
    return found


def doorway(tile: Tile, side: Side) -> Seen:
    return Seen(f"{tile} {side}", "doorway", tile, side, None, None, True, False, 0, 0, 0)


def _is_corner(floor: Floor) -> bool:
    return any(rotated(side, 1) in floor.walls for side in floor.walls)


def _height(thing: Seen) -> int:
    """Furniture is lower than every button."""
    return cell(thing)[1] if thing.slot or thing.kind in ("picture", "safe") else -2


def _apart(one: Seen, other: Seen) -> float:
    return math.dist(point_of(one), point_of(other))


def _along(thing: Seen, anchor: Seen) -> float:
    """Return how far to the right of its anchor something is, for someone who faces the anchor's wall."""
    (x, y), (ax, ay), (dx, dy) = point_of(thing), point_of(anchor), VECTORS[anchor.wall or "north"]
    return (x - ax) * dy - (y - ay) * dx


def _together(one: Seen, other: Seen) -> bool:
    return (one.tile, one.wall) == (other.tile, other.wall)
