"""Carries out the steps of an instruction, one deed at a time."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from give.geometry import SIDES, VECTORS, Side, Tile, opposite, rotated
from give.players import Deed, Seen, View
from give_agents.players.asking import Asker
from give_agents.players.meaning import (
    DOORWAY,
    Approach,
    Avoid,
    Cross,
    Description,
    Face,
    Mention,
    Step,
    Turn,
    Use,
    Walk,
)
from give_agents.players.pointers import heeding_arrow, pointed_at
from give_agents.players.referents import Scope
from give_agents.players.ways import can_advance, is_blocked, way_to


class Stride(NamedTuple):
    """In free movement: degrees to the right, and then tiles forward."""

    turn: float
    distance: float


Move = tuple[Deed, str | None] | Stride
MOST_DETOURS = 8
_TURNS: dict[int, tuple[Deed, ...]] = {0: (), 1: ("right",), 2: ("right", "right"), 3: ("left",)}


class LostError(Exception):
    """The instruction cannot be carried out from here."""


class Follower:
    """Set `view` before drawing each move."""

    view: View

    def __init__(self, random: Random) -> None:
        self._random = random
        self._last: Seen | None = None
        """What "it" stands for."""
        self._unseen: Description | None = None
        """What "it" stands for instead, if that was out of sight when it was mentioned."""
        self._forbidden: list[Description] = []
        self._candidates: list[Seen] = []
        """What the last pick was made from."""
        self._asker = Asker()

    def follow(self, steps: Sequence[Step]) -> Iterator[Move]:
        self._forbidden = [step.what for step in steps if isinstance(step, Avoid)]
        for step in heeding_arrow(steps, lambda: self.view):
            match step:
                case Turn():
                    yield from self._make_turn(step)
                case Walk():
                    yield from self._walk(step)
                case Mention(what):
                    self._last = self._pick(what) or self._pick(what, memory=True)
                    self._unseen = None if self._last else what
                case Face(what, turning):
                    yield from self._face(what, turning)
                case Approach(what):
                    thing = yield from self._find(what)
                    yield from self._go(thing.tile, thing.wall)
                case Cross(what):
                    yield from self._cross(what)
                case Use(what, times):
                    thing = yield from self._find(what, at_hand=True)
                    if thing.kind not in ("button", "trophy"):
                        raise LostError
                    yield from self._reach(thing)
                    self._asker.asked = 0
                    for _ in range(times):
                        yield ("press", thing.id) if thing.kind == "button" else ("take", None)

    def _pick(self, what: Description, *, at_hand: bool = False, memory: bool = False) -> Seen | None:
        scope = Scope(self.view, self._last, memory=memory)
        pointed = pointed_at(self.view, what)
        found = [pointed] if pointed else [] if what.highlighted else scope.referents(what, at_hand=at_hand)
        if self._forbidden:
            forbidden = {thing.id for other in self._forbidden for thing in scope.referents(other)}
            found = [thing for thing in found if thing.id not in forbidden]
        self._candidates = found
        return self._random.choice(found) if found else None

    def _find(
        self, what: Description, *, at_hand: bool = False, turning: int = 1
    ) -> Generator[Move, None, Seen]:
        """Look in the view, then in memory, and then round about."""
        if what.kind == "it" and not self._last:
            what = self._unseen or what
        thing = self._pick(what, at_hand=at_hand) or self._pick(what, memory=True)
        side = what.bearing if what.wall is None else what.wall
        if not thing and side:
            yield from self._turn(side)
            thing = self._pick(replace(what, bearing=None, wall=None if what.wall is None else 0))
        elif not thing and side is None and what.kind != "it":
            for _ in range(3):
                yield from self._turn(turning)
                if thing := self._pick(what):
                    break
        if not thing:
            raise LostError
        if self._asker.asks(self.view, self._candidates):
            yield "say", None
        self._last = thing
        return thing

    def _ahead(self, tile: Tile, side: Side) -> int:
        dx, dy = VECTORS[side]
        return (tile[0] - self.view.tile[0]) * dx + (tile[1] - self.view.tile[1]) * dy

    def _face(self, what: Description, turning: int) -> Iterator[Move]:
        if what.kind == "wall":
            side = _wall_side(what)
            walls = [turn for turn in (0, -1, 1, 2) if is_blocked(self.view, rotated(self.view.facing, turn))]
            yield from self._turn(side if side is not None else walls[0] if walls else 0)
            return
        thing = yield from self._find(what, turning=turning)
        if thing.tile == self.view.tile:
            yield from self._go(thing.tile, thing.wall)
        elif all(thing.id != seen.id for seen in self.view.things):
            best = max(SIDES, key=lambda side: self._ahead(thing.tile, side))
            yield from self._turn(SIDES.index(best) - SIDES.index(self.view.facing))

    def _walk(self, walk: Walk) -> Iterator[Move]:
        goal = walk.goal if walk.steps is None else None
        if goal and goal.kind == "wall":
            yield from self._turn(_wall_side(goal) or 0)
            goal = None
        elif goal and goal.kind == "turning" and goal.rank and goal.bearing:
            yield from self._walk_to_turning(rotated(self.view.facing, goal.bearing), goal.rank[1])
            return
        side = opposite(self.view.facing) if walk.backward else self.view.facing
        taken, end = 0, None
        while taken != walk.steps:
            end = end or (goal and self._pick(goal, memory=walk.backward))
            if end:
                self._last = end
                # Nobody walks on to an alarm tile in order to reach it.
                beyond = 1 if walk.until == "past" else -1 if end.is_armed else 0
                if walk.until == "seen" or self._ahead(end.tile, side) + beyond <= 0:
                    return
            if is_blocked(self.view, side) if walk.backward else not can_advance(self.view):
                if goal or walk.steps:
                    raise LostError
                return
            yield from self._step(backward=walk.backward)
            taken += 1

    def _walk_to_turning(self, side: Side, count: int) -> Iterator[Move]:
        """A turning is where the wall on that side breaks off."""
        while count:
            if not can_advance(self.view):
                raise LostError
            was_walled = is_blocked(self.view, side)
            yield from self._step()
            count -= was_walled and not is_blocked(self.view, side)

    def _step(self, *, backward: bool = False) -> Iterator[Move]:
        yield ("backward" if backward else "forward"), None

    def _make_turn(self, turn: Turn) -> Iterator[Move]:
        return self._turn(turn.quarters)

    def _turn(self, quarters: int) -> Iterator[Move]:
        return ((deed, None) for deed in _TURNS[quarters % 4])

    def _reach(self, thing: Seen) -> Iterator[Move]:
        return self._go(thing.tile, thing.wall)

    def _cross(self, what: Description) -> Iterator[Move]:
        if what.kind == "it" and not (self._last and self._last.kind in ("door", "doorway")):
            what = DOORWAY
        way = yield from self._find(what, at_hand=True)
        yield from self._go(way.tile, way.wall)
        yield from self._walk(Walk(1))

    def _go(self, tile: Tile, facing: Side | None) -> Iterator[Move]:
        for _ in range(MOST_DETOURS):
            if (deeds := way_to(self.view, tile, facing)) is None:
                break
            for deed in deeds:
                if deed == "forward" and not can_advance(self.view):
                    break
                yield deed, None
            else:
                return
        raise LostError


def _wall_side(wall: Description) -> int | None:
    return {"left": -1, "right": 1}.get(wall.place or "", wall.bearing)
