"""Carries out the steps of an instruction, one deed at a time."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from random import Random

from give.geometry import SIDES, Side, rotated
from give.players import Seen
from give_agents.players.asking import Asker
from give_agents.players.meaning import (
    IT,
    PLACES,
    WAYS,
    Anchor,
    Approach,
    Avoid,
    Cross,
    Description,
    Face,
    If,
    LostError,
    Mention,
    Signal,
    Step,
    Turn,
    UnsureError,
    Use,
    Walk,
)
from give_agents.players.navigating import Navigator
from give_agents.players.places import FURNITURE, Map, Stance, turn_to
from give_agents.players.pointers import heeding_arrow
from give_agents.players.walking import Move

_SCENERY = (*PLACES, *FURNITURE, "furniture")


class Follower(Navigator):
    def __init__(self, random: Random, *, guesses: bool = False) -> None:
        super().__init__(random)
        self._guesses, self._asker = guesses, Asker()
        self._began: Stance | None = None
        """Where the player stood when it got the last instruction that it acted on."""

    def follow(self, steps: Sequence[Step]) -> Iterator[Move]:
        mind, began = self.mind, self._began
        mind.forbidden = [mind.resolved(step.what, ("button",)) for step in steps if isinstance(step, Avoid)]
        self._began, self.has_doubts = mind.stance, False
        match steps:
            case [Signal("instead"), Turn(quarters, compass=False), *rest] if (
                began and began.tile == self.view.tile
            ):
                steps = [Turn(turn_to(mind.stance, rotated(began.facing, quarters))), *rest]
            case [Walk(goal=Description("spot", used=-1)), *rest] if began:
                yield from self._go(*began)
                steps = rest
        yield from self._steps(steps)

    def _steps(self, steps: Sequence[Step]) -> Iterator[Move]:
        mind = self.mind
        for at, step in enumerate(heeding_arrow(steps, lambda: self.view)):
            later, turned = steps[at + 1 :], at > 0 and isinstance(steps[at - 1], Turn | Face)
            match step:
                case Turn(point, compass=True):
                    yield from self._turn(mind.bearing_of(point))
                case Turn(slight=True):
                    yield from self._make_turn(step)
                case Face((what,), turning) if what.kind not in _SCENERY or (
                    what.kind in FURNITURE and not what.bearing and (turning or self.view.free)
                ):
                    yield from self._face(
                        mind.resolved(replace(what, bearing=what.bearing or None)), turning or 1
                    )
                case Turn() | Walk() | Face():
                    yield from self._route(self._grounded(step), later, turned=turned)
                case Mention(what) if what.kind not in PLACES:
                    what = mind.resolved(replace(what, compass=None))
                    found = self._candidates(what)
                    self.has_doubts |= not found and step.what.kind in ("it", *FURNITURE)
                    mind.note(
                        what,
                        found[0]
                        if len(found) == 1 and (not what.bearing or step.what.kind != "it")
                        else None,
                    )
                case Anchor(point, None):
                    mind.anchor(point, self.view.facing)
                case Anchor(point, Description() as what, on_wall):
                    thing = yield from self._find(mind.resolved(what))
                    mind.anchor(point, thing.wall if on_wall and thing.wall else self._side_of(thing))
                case If(what, holds, then, otherwise):
                    yield from self._steps(then if self._is_true(mind.resolved(what)) == holds else otherwise)
                case Approach(what):
                    yield from self._approach(mind.resolved(what), later)
                case Cross(what):
                    yield from self._cross(mind.resolved(what, ("doorway", "door")))
                case Use():
                    yield from self._use(step)

    def _candidates(self, what: Description, *, at_hand: bool = False) -> list[Seen]:
        """Look in the view and then in memory. What is to the side or behind is seldom in view."""
        in_view = [] if what.bearing or what.wall else self.mind.candidates(what, at_hand=at_hand)
        return in_view or self.mind.candidates(what, at_hand=at_hand, memory=True)

    def _find(
        self, what: Description, *, at_hand: bool = False, turning: int = 1
    ) -> Generator[Move, None, Seen]:
        """Find the one object that is meant, turning to look for it if need be."""
        mind = self.mind
        side = what.bearing if what.wall is None else what.wall
        found = self._candidates(what, at_hand=at_hand)
        if side and len(found) != 1 and mind.stance.turned(side) not in mind.looked:
            yield from self._turn(side)
            what = replace(
                what, bearing=None if what.bearing is None else 0, wall=None if what.wall is None else 0
            )
            found = self._candidates(what, at_hand=at_hand)
        for _ in range(3 if side is None and what.kind != "it" else 0):
            if not found:
                yield from self._turn(turning)
                found = self._candidates(what)
        if len(found) > 1 and what.bearing in (-1, 1) and len({(each.tile, each.wall) for each in found}) > 1:
            found = [each for each in found if each.tile == self.view.tile] or found
        if not found or (len(found) > 1 and not (yield from self._may_guess(what, found))):
            mind.note(what)
            raise LostError
        thing = self._random.choice(found)
        mind.note(what, thing)
        return thing

    def _may_guess(self, what: Description, found: list[Seen]) -> Generator[Move, None, bool]:
        if not what.any_one and self._asker.asks(self.view, found):
            yield "say", None
        return what.any_one or self._guesses

    def _use(self, use: Use) -> Iterator[Move]:
        mind = self.mind
        if use.implied and mind.is_done_with(use.what):
            return
        what = mind.resolved(use.what, ("button", "trophy"))
        if use.implied and what.bearing is None and what.wall is None and not self._candidates(what):
            mind.note(what)
            return
        if what.kind == "trophy":
            what = Description("trophy")
            if not self._candidates(what) and (safes := self._candidates(Description("safe"))):
                yield from self._go(safes[0].tile, safes[0].wall)
        thing = yield from self._find(what, at_hand=True)
        yield from self._reach(thing)
        self._asker.asked = 0
        mind.note(what, thing, is_done=True)
        for _ in range(use.times):
            yield ("press", thing.id) if thing.kind == "button" else ("take", None)

    def _approach(self, what: Description, later: Sequence[Step]) -> Iterator[Move]:
        if what.kind == "it":  # With nothing mentioned, "it" is the first thing straight ahead.
            known = Map(self.view)
            path = known.path(self.mind.stance)
            ends = [
                n for n, each in enumerate(path) if n and known.cost_at(Description("furniture"), each) == 0
            ]
            if not ends and len(path) != 2:
                raise UnsureError
            self.has_doubts = True
            yield from self._walk(Walk(ends[0] if ends else 1))
        elif what.kind in _SCENERY and not what.id:
            yield from self._route(Walk(goal=what, up_to=True), later, turned=False)
        elif (
            len(panel := self._candidates(what)) > 1 and len({(each.tile, each.wall) for each in panel}) == 1
        ):
            self.mind.note(what)
            yield from self._go(panel[0].tile, panel[0].wall)
        else:
            thing = yield from self._find(what)
            yield from self._go(thing.tile, None if thing.kind in FURNITURE else thing.wall)

    def _cross(self, what: Description) -> Iterator[Move]:
        way = yield from self._find(what, at_hand=True)
        yield from self._go(way.tile, way.wall)
        self.mind.note(what, way, is_done=True)
        yield from self._walk(Walk(1))

    def _face(self, what: Description, turning: int) -> Iterator[Move]:
        thing = yield from self._find(what, turning=turning)
        stance = self.mind.stance
        if thing.tile == stance.tile:
            yield from self._go(thing.tile, thing.wall)
        elif all(thing.id != seen.id for seen in self.view.things):
            yield from self._turn(turn_to(stance, self._side_of(thing)))

    def _side_of(self, thing: Seen) -> Side:
        tile = self.view.tile
        return max(SIDES, key=lambda side: (Stance(tile, side).offset(thing.tile)[1], side == thing.wall))

    def _is_true(self, what: Description) -> bool:
        if what.kind in PLACES:
            return Map(self.view).cost_toward(what, self.mind.stance) is not None
        found = (
            self._candidates(replace(what, is_open=None))
            if what.bearing or what.kind in WAYS
            else self.mind.candidates(what)
        )
        if found:
            self.mind.note(replace(what, is_open=None), found[0] if len(found) == 1 else None)
        return any(what.is_open in (None, thing.is_open) for thing in found)

    def _grounded(self, step: Turn | Walk | Face) -> Turn | Walk | Face:
        """Resolve a step's descriptions. A button or a door is picked out now, if only one fits."""
        if isinstance(step, Face):
            return replace(step, what=tuple(map(self.mind.resolved, step.what)))
        if not isinstance(step, Walk) or not step.goal:
            return step
        goal = self.mind.resolved(step.goal)
        if goal.kind == "button" and not goal.bearing and len(found := self._candidates(goal)) == 1:
            goal = Description("button", id=found[0].id)
        if goal.kind not in (*PLACES, "it"):
            self.mind.note(replace(goal, rank=None) if goal.kind in FURNITURE else goal)
        return replace(step, goal=None if goal == IT and step.steps else goal)
