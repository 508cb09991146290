"""Carries out route directions, and looks round when the mental map does not settle them."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from give.geometry import rotated
from give.players import View
from give_agents.players import routes
from give_agents.players.meaning import (
    PLACES,
    USABLE,
    WAYS,
    Description,
    Face,
    LostError,
    Step,
    Turn,
    UnsureError,
    Walk,
)
from give_agents.players.places import FURNITURE, Map, Stance, turn_to
from give_agents.players.walking import Move, Walker
from give_agents.players.ways import can_advance

MOST_BLIND_STEPS = 30
GOOD_FIT, OWN_WAY, TIE = 0.55, 1.45, 0.05
"""Costs: above the first the player looks round, above the second it leaves the straight way for its own."""


class Navigator(Walker):
    def _route(self, step: Turn | Walk | Face, later: Sequence[Step], *, turned: bool) -> Iterator[Move]:
        """Take the option that best fits this step and the later ones. Look round if none is good."""
        mind, start = self.mind, self.mind.stance

        def ranked() -> list[tuple[float, routes.Option]]:
            return routes.choices(Map(self.view), [step, *later], start, turned=turned)

        if (
            isinstance(step, Walk)
            and step.until_seen
            and step.goal
            and step.goal.kind in (*USABLE, *WAYS)
            and not step.goal.bearing
        ):
            yield from self._walk_until_seen(step.goal)
            return
        options = ranked()
        for quarters in (1, 2, -1) if _needs_looking(step, turned=turned) else ():
            is_sure = options and options[0][1].cost < GOOD_FIT and not _compares(step)
            if not is_sure and start.turned(quarters) not in mind.looked:
                yield from self._turn(turn_to(mind.stance, rotated(start.facing, quarters)))
                options = ranked()
        if (
            isinstance(step, Walk)
            and step.goal
            and step.steps is None
            and (not options or options[0][1].cost > OWN_WAY)
        ):
            if (yield from self._own_way(step)):
                return
            if not options and step.goal.bearing and step.up_to:
                raise LostError
            if not options:
                yield from self._walk_blind(step, later, start)
                return
        if not options or _is_tie(options):
            yield from self._turn(turn_to(mind.stance, start.facing))
            if isinstance(step, Walk) and step.steps and not options:
                yield from self._walk(Walk(step.steps, step.backward))
            elif not (isinstance(step, Face) and step.optional):
                raise UnsureError
            self.has_doubts = True
            return
        total, best = options[0]
        is_close = any(
            cost - total < GOOD_FIT and other.stances[-1] != best.stances[-1] for cost, other in options
        )
        is_vague = (
            isinstance(step, Walk)
            and step.steps is None
            and (step.roughly or (step.heading and not step.goal))
        )
        self.has_doubts |= bool(
            total > GOOD_FIT or is_close or is_vague or _leaves_open(step, later, best, self.view)
        )
        if isinstance(step, Face) and step.what[0].kind in FURNITURE:
            mind.note(replace(step.what[0], bearing=None))
        yield from self._take(best.stances, step)

    def _take(self, stances: Sequence[Stance], step: Step) -> Iterator[Move]:
        backward = isinstance(step, Walk) and step.backward
        moves = [after.facing for before, after in pairwise(stances) if after.tile != before.tile]
        for facing, run in groupby(moves):
            yield from self._turn(turn_to(self.mind.stance, facing))
            yield from self._walk(Walk(len(list(run)), backward))
        yield from self._turn(turn_to(self.mind.stance, stances[-1].facing))
        # The count may go on where the player could not see when it chose.
        if isinstance(step, Walk) and step.steps and not step.goal and not step.in_junctions:
            yield from self._walk(Walk(step.steps - len(moves), backward))

    def _own_way(self, walk: Walk) -> Generator[Move, None, bool]:
        """Go to an object that lies on no straight way from here, if the player knows of just one."""
        goal = walk.goal
        if not goal or goal.kind in PLACES or walk.offset:
            return False
        found = self.mind.candidates(replace(goal, bearing=None), memory=True)
        if len(found) != 1:
            return False
        self.has_doubts |= walk.until_seen or walk.may_stay
        yield from self._go(found[0].tile, None if goal.kind in FURNITURE else found[0].wall)
        return True

    def _walk_blind(self, walk: Walk, later: Sequence[Step], start: Stance) -> Iterator[Move]:
        """Walk on, and round bends, until the goal comes into view."""
        self.has_doubts = True
        yield from self._turn(turn_to(self.mind.stance, start.facing))
        rest = [replace(walk, may_stay=True), *later]
        sides = (walk.goal.bearing,) if walk.goal and walk.goal.bearing in (-1, 1) else (-1, 1)
        for taken in range(0 if walk.backward else MOST_BLIND_STEPS):
            exits = Map(self.view).exits(self.mind.stance)
            if taken and exits in ([-1, 2], [1, 2]):
                yield from self._turn(exits[0])
            if not can_advance(self.view):
                break
            yield from self._step()
            here = self.mind.stance
            for side in (0, *sides):  # What stands down a side hall shows only to somebody who looks.
                if not side or Map(self.view).is_open(here, side):
                    yield from self._turn(turn_to(self.mind.stance, rotated(here.facing, side)))
                    options = routes.choices(Map(self.view), rest, here, turned=True)
                    if options and options[0][1].cost < OWN_WAY:
                        yield from self._take(options[0][1].stances, walk)
                        return
            yield from self._turn(turn_to(self.mind.stance, here.facing))
        raise UnsureError

    def _walk_until_seen(self, what: Description) -> Iterator[Move]:
        while not self.mind.candidates(what):
            yield from self._walk(Walk(1))


def _needs_looking(step: Turn | Walk | Face, *, turned: bool) -> bool:
    if isinstance(step, Walk):
        return bool(step.heading) or (step.goal is not None and step.steps is None and not turned)
    return isinstance(step, Face)


def _compares(step: Turn | Walk | Face) -> bool:
    """Whether the step can be judged only after a look each way, as "the longest hall" can."""
    named = step.what if isinstance(step, Face) else step.heading if isinstance(step, Walk) else ()
    return any(what.quality in ("long", "short") for what in named)


def _is_tie(options: list[tuple[float, routes.Option]]) -> bool:
    (cost, best), *others = options
    return any(other - cost < TIE and option.stances[-1] != best.stances[-1] for other, option in others)


def _leaves_open(step: Step, later: Sequence[Step], option: routes.Option, view: View) -> bool:
    """Whether the last step sends the player into a hall without saying how far, as "take a left" does."""
    if later or not isinstance(step, Turn | Walk):
        return False
    if isinstance(step, Turn):
        hall = Map(view).path(option.stances[-1])[1:2] if step.into_way else []
    else:
        hall = list(option.stances[2:-1]) if step.steps is None and not step.goal else []
    return any(not {-1, 1}.issubset(Map(view).exits(each)) for each in hall)
