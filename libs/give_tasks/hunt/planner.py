"""Shortest safe plans.

Between two presses nothing changes but the pose. So the search, an A*, runs over presses alone, and looks up
the walks between them in cached tables of distances. Among equally short plans it always takes the one
whose buttons come first in the world's order. Hence a plan never depends on what is cached, and a player who
follows it is never given another.
"""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from msgspec.structs import replace

from give_schemas.errors import UserError
from give_schemas.hunt import Move, Pose, Press, Situation, Take, Tile, Turn, World
from give_tasks.hunt.geometry import SIDES, pose_at
from give_tasks.hunt.mechanics import mechanics
from give_tasks.hunt.walking import FAR, Barriers, Floor

Plan = tuple[Move | Turn | Press | Take, ...]

MAX_EFFORT = 8_000_000
"""Where the search gives up. A unit is the work for one entry of a table of distances."""

_REMEMBERED_POSITIONS = 20_000

_Position = tuple[int, Barriers, bool, bool, int]


class TooComplexError(UserError):
    """The world's buttons can be combined in too many ways to search."""


def press_effort(world: World) -> int:
    """What trying a press costs. It grows with the doors and alarm tiles, whose states are copied."""
    return 30 + len(world.scene.doors) + len(world.start.armed_tiles)


def plan(
    world: World, situation: Situation, code_progress: int = 0, allow_backward: bool = True
) -> Plan | None:
    """A shortest way to win that never sounds the alarm: empty once won, and None if there is none.

    A pose between tiles or headings counts as the nearest one on the grid.
    """
    if situation.trophy_taken:
        return ()
    return _planner(world, allow_backward).plan(situation, code_progress)


def route(
    world: World, situation: Situation, tile: Tile, allow_backward: bool = True
) -> tuple[Move | Turn, ...] | None:
    """A shortest safe walk to a tile of the floor, pressing nothing, or None if there is none."""
    floor = _planner(world, allow_backward).floor
    here, barriers = floor.spot_of(situation.pose), _barriers(situation)
    goals = [floor.spot(tile, side) for side in SIDES]
    distance, goal = min((floor.distances(goal, barriers)[here], goal) for goal in goals)
    return None if distance == FAR else tuple(action for action, _ in floor.walk(here, goal, barriers))


class _Planner:
    """Searches for a shortest plan.

    Its stops are the buttons, by their number in the world's order, and after them the safe.
    """

    def __init__(self, world: World, allow_backward: bool) -> None:
        self._mechanics = wiring = mechanics(world)
        self.floor = _floor(wiring.layout.bare, allow_backward)
        self._buttons = [button.id for button in world.scene.buttons]
        self._safe = len(self._buttons)
        self._poses: list[Pose] = [pose_at(button.tile, button.wall) for button in world.scene.buttons]
        self._poses.append(pose_at(world.scene.safe.tile, world.scene.safe.wall))
        self._spots = [self.floor.spot_of(pose) for pose in self._poses]
        self._code = [self._buttons.index(button) for button in world.code]
        # Resetting the code can pay only if one of its buttons does something else as well.
        resets = wiring.code_buttons if wiring.code_buttons & wiring.effects.keys() else ()
        self._useful = {n for n, name in enumerate(self._buttons) if name in wiring.effects or name in resets}

        self._unbarred: Barriers = (tuple(sorted(wiring.layout.doors)), ())
        self._tails = [1]
        for here, there in reversed(list(pairwise([*self._code, self._safe]))):
            distance = self.floor.distances(self._spots[there], self._unbarred)[self._spots[here]]
            self._tails.insert(0, 1 + distance + self._tails[0])
        self._known: dict[_Position, tuple[Plan | None, int]] = {}

    def plan(self, situation: Situation, progress: int) -> Plan | None:
        if self._mechanics.armed_tile_under(situation):
            return None
        spot = self.floor.spot_of(situation.pose)
        position = _position(spot, situation, progress)
        if known := self._known.get(position):
            actions, done = known
            return None if actions is None else actions[done:]
        if len(self._known) > _REMEMBERED_POSITIONS:
            self._known.clear()
        stops = self._search(spot, situation, progress)
        if stops is None:
            self._known[position] = None, 0
            return None
        steps = list(self._spell_out(stops, spot, situation, progress))
        actions = tuple(action for action, _ in steps)
        self._known.update({position: (actions, done) for done, (_, position) in enumerate(steps)})
        return actions

    def _search(self, spot: int, situation: Situation, progress: int) -> tuple[int, ...] | None:
        queue: list[tuple[int, tuple[int, ...], int, Situation, int]] = [(0, (), 0, situation, progress)]
        seen: set[tuple[Situation, int]] = set()
        tables: set[tuple[int, Barriers]] = set()
        presses, per_press = 0, press_effort(self._mechanics.world)
        while queue:
            _, stops, cost, situation, progress = heappop(queue)
            if stops and stops[-1] == self._safe:
                return stops
            if (situation, progress) in seen:
                continue
            seen.add((situation, progress))
            here, barriers = self._spots[stops[-1]] if stops else spot, _barriers(situation)
            for stop in self._choices(situation, progress):
                presses += 1
                tables.add((self._spots[stop], barriers))
                total = cost + self.floor.distances(self._spots[stop], barriers)[here] + 1
                if total >= FAR:
                    continue
                if stop == self._safe:
                    heappush(queue, (total, (*stops, stop), total, situation, progress))
                    continue
                there = replace(situation, pose=self._poses[stop])
                after, code, alarm = self._mechanics.press(there, progress, self._buttons[stop])
                if not alarm and (after, code) != (there, progress) and (after, code) not in seen:
                    least = total + self._least_left(stop, after, code)
                    heappush(queue, (least, (*stops, stop), total, after, code))
            if presses * per_press + len(tables) * self.floor.effort > MAX_EFFORT:
                raise TooComplexError(
                    f"the world '{self._mechanics.world.name}' has too many combinations of doors, "
                    "alarm tiles and buttons to plan in; have fewer buttons that close, arm or toggle"
                )
        return None

    def _choices(self, situation: Situation, progress: int) -> set[int]:
        if situation.safe_open:
            return self._useful | {self._safe} if situation.picture_aside else self._useful
        return self._useful.union(self._code[progress : progress + 1])

    def _least_left(self, stop: int, situation: Situation, progress: int) -> int:
        """What the rest of the code and the trophy would cost if no door or alarm were in the way."""
        done = len(self._code) if situation.safe_open else progress
        goal = self._code[done] if done < len(self._code) else self._safe
        return self.floor.distances(self._spots[goal], self._unbarred)[self._spots[stop]] + self._tails[done]

    def _spell_out(
        self, stops: tuple[int, ...], spot: int, situation: Situation, progress: int
    ) -> Iterator[tuple[Move | Turn | Press | Take, _Position]]:
        for stop in stops:
            for action, passed in self.floor.walk(spot, self._spots[stop], _barriers(situation)):
                yield action, _position(passed, situation, progress)
            spot = self._spots[stop]
            if stop == self._safe:
                yield Take(), _position(spot, situation, progress)
            else:
                yield Press(self._buttons[stop]), _position(spot, situation, progress)
                situation, progress, _ = self._mechanics.press(situation, progress, self._buttons[stop])


def _barriers(situation: Situation) -> Barriers:
    return situation.open_doors, situation.armed_tiles


def _position(spot: int, situation: Situation, progress: int) -> _Position:
    return spot, _barriers(situation), situation.picture_aside, situation.safe_open, progress


_floor = lru_cache(maxsize=32)(Floor)


@lru_cache(maxsize=32)
def _planner(world: World, allow_backward: bool) -> _Planner:
    return _Planner(world, allow_backward)
