"""Searches the mental map for the moves that best satisfy route directions.

Each step has options, and each option has a cost for all that it leaves unsatisfied or must infer, such as
a turn that was not mentioned. Later steps count too, so "go on and turn left" stops where there is a left.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from give.geometry import opposite
from give_agents.players.meaning import PLACES, Face, Mention, Step, Turn, Walk
from give_agents.players.places import ABEAM, FURNITURE, Map, Stance

IMPLICIT_TURN = {0: 0.0, -1: 1.0, 1: 1.0, 2: 1.3}
UNSATISFIED = 1.0
"""The cost of a part of the instruction that does not hold, such as a count that misses the goal."""
UNSEEN, IMPOSSIBLE = 0.5, 3.0
"""The cost of a later step that leads out of sight, or that has no option."""
LOOK_AHEAD = 4


class Option(NamedTuple):
    cost: float
    stances: tuple[Stance, ...]
    """Each is one turn or one step from the one before."""


def choices(known: Map, steps: Sequence[Step], start: Stance, *, turned: bool) -> list[tuple[float, Option]]:
    """Rank the first step's options by the cost of all the steps. `turned`: a turn came just before."""
    first, later = steps[0], steps[1 : 1 + LOOK_AHEAD]
    found = [
        (
            option.cost + _least(known, later, option.stances[-1], turned=isinstance(first, Turn | Face)),
            option,
        )
        for option in _options(known, first, start, later, turned=turned)
    ]
    return sorted(found, key=lambda each: each[0])


def _least(known: Map, steps: Sequence[Step], stance: Stance, *, turned: bool) -> float:
    if not steps or not isinstance(steps[0], Turn | Walk | Face | Mention):
        return 0
    if stance.tile not in known.floor:
        return UNSEEN
    ranked = choices(known, steps, stance, turned=turned)
    is_hidden = known.path(stance)[-1].tile not in known.floor
    return min(ranked[0][0] if ranked else IMPOSSIBLE, UNSEEN if is_hidden else IMPOSSIBLE)


def _options(
    known: Map, step: Step, start: Stance, later: Sequence[Step], *, turned: bool
) -> Iterator[Option]:
    match step:
        case Turn(compass=True):
            yield Option(0, (start,))
        case Turn():
            yield from _turns(known, step, start, is_second=turned and step.into_way)
        case Face():
            for quarters in IMPLICIT_TURN:
                costs = [known.cost_toward(what, start.turned(quarters)) for what in step.what]
                # Somebody who is told to turn is seldom facing the right way already.
                bias = {0: -0.1 if step.optional else 0.1, 2: 0.07}.get(quarters, 0)
                if None not in costs:
                    yield Option(sum(filter(None, costs)) + bias, (start, start.turned(quarters)))
        case Mention(what, expected):
            is_known = what.kind in (*PLACES, *FURNITURE, "button")
            fits = known.cost_toward(what, start), None if what.bearing == 2 else known.cost_at(what, start)
            holds = not is_known or any(cost is not None and cost < 0.5 for cost in fits)
            is_here = what.bearing is not None or fits[1] is not None or not is_known
            yield Option((0.1 * (not is_here)) if holds else 0.7 if expected else 0.4, (start,))
        case Walk():
            is_aimless = not (step.heading or step.goal or step.passing)
            keeps_on = step.backward or (is_aimless and (turned or known.is_open(start)))
            for quarters in (0,) if keeps_on else IMPLICIT_TURN:
                yield from _walks(known, step, start, quarters, later, turned=turned)


def _turns(known: Map, turn: Turn, start: Stance, *, is_second: bool) -> Iterator[Option]:
    """A turn into a wall, or straight after another, may mean: at the next chance."""
    turned = start.turned(turn.quarters)
    has_button = any(
        thing.kind in ("button", "safe", "trophy") and (thing.tile, thing.wall) == turned
        for thing in known.things
    )
    is_shut = turn.quarters in (-1, 1) and (is_second or not known.is_open(turned)) and not has_button
    yield Option(1.5 if is_shut and turn.into_way else 0, (start, turned))
    path = known.path(start) if is_shut else []
    if chance := next((n for n, each in enumerate(path) if n and known.is_open(each, turn.quarters)), None):
        yield Option(1 if turn.into_way else 2, (*path[: chance + 1], path[chance].turned(turn.quarters)))


def _walks(
    known: Map, walk: Walk, start: Stance, quarters: int, later: Sequence[Step], *, turned: bool
) -> Iterator[Option]:
    setting_out = start.turned(quarters)
    named = [
        what for what in (walk.goal, *walk.passing) if what and (what.kind not in PLACES or what.relations)
    ]
    cost = IMPLICIT_TURN[quarters] + (walk.straight and bool(quarters) and known.is_open(start)) * 0.5
    if quarters and not known.is_open(start):
        cost -= 0.4
    if quarters and not walk.heading:
        is_open_ended = walk.steps is None and walk.goal is None
        if not named and (turned or is_open_ended or known.is_open(start) or quarters == 2):
            return
        cost += turned
    for what in walk.heading:
        fit = known.cost_toward(what, setting_out)
        cost += 2 * UNSATISFIED if fit is None else fit
    if walk.backward:
        path = [
            Stance(each.tile, start.facing) for each in known.path(Stance(start.tile, opposite(start.facing)))
        ]
    else:
        path = known.path(setting_out, winding=walk.goal is not None or walk.winding)
    for end, own in _ends(known, walk, path, later):
        if quarters and not end:
            continue
        bends = sum(one.facing != other.facing for one, other in pairwise(path[: end + 1]))
        own += bends * (0.15 if walk.winding else 0.6)
        for what in walk.passing:
            own += UNSATISFIED * all(known.cost_at(what, each) is None for each in path[: end + 1])
        yield Option(cost + own, (start, *path[: end + 1]))


def _ends(known: Map, walk: Walk, path: list[Stance], later: Sequence[Step]) -> Iterator[tuple[int, float]]:
    """Yield each place on the path where the walk could end, with its cost."""
    marks = [
        n
        for n, each in enumerate(path)
        if n and (not walk.in_junctions or known.is_junction(each) or n == len(path) - 1)
    ]
    by_count = None
    if walk.steps is not None:
        by_count = 0 if not walk.steps else marks[walk.steps - 1] if walk.steps <= len(marks) else None
        if by_count is None and path[-1].tile not in known.floor:
            by_count = len(path) - 1
    if walk.goal is None:
        if walk.steps is None:
            yield from _open_ends(known, path, later)
        elif by_count is not None:
            yield by_count, 0
        return
    by_goal = dict(_at_goal(known, walk, path, marks))
    if walk.steps is None:
        yield from by_goal.items()
        return
    if by_count is not None:
        yield by_count, min(by_goal.get(by_count, 9) / 4, UNSATISFIED + walk.roughly)
    # Furniture is harder to mistake than a count, and a count is harder to mistake than "a junction".
    doubt = 0.9 if walk.goal.kind in FURNITURE or walk.goal.relations else 1.1
    yield from ((end, cost + doubt) for end, cost in by_goal.items() if end != by_count)


def _open_ends(known: Map, path: list[Stance], later: Sequence[Step]) -> Iterator[tuple[int, float]]:
    after = later[0] if later else None
    if isinstance(after, Turn) and after.quarters in (-1, 1) and not after.compass:
        ways = [n for n, each in enumerate(path) if n and known.is_open(each, after.quarters)]
        yield from ((end, 0.2 * rank) for rank, end in enumerate(ways[:3]))
    elif isinstance(after, Mention):
        yield from ((end, 0.35 + 0.06 * end) for end in range(1, len(path) - 1))
    elif isinstance(after, Walk) and after.goal:
        yield 0, 0
    yield len(path) - 1, 0.3


def _at_goal(known: Map, walk: Walk, path: list[Stance], marks: list[int]) -> Iterator[tuple[int, float]]:
    goal = walk.goal
    assert goal
    facing_away = [each.turned(2) for each in path] if walk.backward else path
    hits = [
        (n, cost) for n, each in enumerate(facing_away) if (cost := known.cost_at(goal, each)) is not None
    ]
    if walk.up_to and goal.kind not in PLACES and not goal.bearing:
        hits = [(n, cost + UNSATISFIED * (cost == ABEAM)) for n, cost in hits]
    if goal.rank and goal.kind not in ("wall", "end"):
        ahead = [hit for hit in hits if hit[0]]
        clear = [hit for hit in ahead if hit[1] < 0.5]
        hits = (clear if len(clear) >= goal.rank[1] else ahead)[:: -1 if goal.rank[0] == "far" else 1]
        hits = hits[goal.rank[1] - 1 : goal.rank[1]]
    passed = 0.0
    for n, cost in hits:
        beyond = (
            [mark for mark in marks if mark > n]
            if walk.offset > 0
            else [mark for mark in (0, *marks) if mark < n][::-1]
        )
        if abs(walk.offset) <= len(beyond):
            end = beyond[abs(walk.offset) - 1] if walk.offset else n
            stays = not end and not walk.may_stay and not (goal.kind == "wall" and walk.straight)
            yield end, cost + passed + 1.5 * stays
        elif walk.offset > 0 and n:
            yield n, cost + passed + UNSATISFIED
        passed += (0.7 if cost < 0.5 else 0.1) * (bool(n) or walk.may_stay)
