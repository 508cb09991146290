"""Finding a state in which the player is alive but can no longer win.

Every step can be taken back, so only presses can trap, and a place matters only by the buttons in reach.
"""

from collections import defaultdict, deque
from typing import NamedTuple

from msgspec.structs import replace

from give_schemas.hunt import SAFE, Situation, World
from give_tasks.hunt.geometry import pose_at
from give_tasks.hunt.mechanics import mechanics
from give_tasks.hunt.planner import MAX_EFFORT, TooComplexError, press_effort
from give_tasks.hunt.walking import FAR, Barriers, Floor


class _Position(NamedTuple):
    situation: Situation
    """With the start's pose, whatever the player's."""
    code_progress: int
    reach: frozenset[str]


def way_into_trap(world: World) -> tuple[str, ...] | None:
    """The fewest presses after which the game goes on but cannot be won, or None if there are none.

    The way is empty if the world cannot be won at all. Raises `TooComplexError`.
    """
    ways, sources = _Survey(world).explore()
    waiting = [
        at for at in ways if at.situation.safe_open and at.situation.picture_aside and SAFE in at.reach
    ]
    winnable = set(waiting)
    while waiting:
        earlier = sources[waiting.pop()] - winnable
        winnable |= earlier
        waiting += earlier
    return next((way for position, way in ways.items() if position not in winnable), None)


def look_for_trap(world: World) -> tuple[tuple[str, ...] | None, list[str]]:
    """The way into a trap, if one is found, and warnings for the world's author."""
    try:
        trap = way_into_trap(world)
    except TooComplexError as error:
        return None, [f"the search for traps gave up: {error}"]
    if trap is None:
        return None, []
    return trap, [f"a player who presses {', then '.join(trap)} is trapped: the game can no longer be won"]


class _Survey:
    def __init__(self, world: World) -> None:
        self._world = world
        self._wiring = wiring = mechanics(world)
        self._floor = Floor(wiring.layout, allow_backward=True)
        self._buttons = {
            button.id: pose_at(button.tile, button.wall)
            for button in world.scene.buttons
            if button.id in wiring.effects or button.id in wiring.code_buttons
        }
        self._spots = {name: self._floor.spot_of(pose) for name, pose in self._buttons.items()}
        self._spots[SAFE] = self._floor.spot(world.scene.safe.tile, world.scene.safe.wall)
        self._reaches: dict[tuple[int, Barriers], frozenset[str]] = {}
        self._effort = 0

    def explore(self) -> tuple[dict[_Position, tuple[str, ...]], dict[_Position, set[_Position]]]:
        """Find each position, nearest first, with the presses that lead to it and its predecessors."""
        start = self._world.start
        first = _Position(start, 0, self._reach(self._floor.spot_of(start.pose), start))
        ways: dict[_Position, tuple[str, ...]] = {first: ()}
        sources = defaultdict(set)
        waiting = deque([first])
        while waiting:
            here = waiting.popleft()
            for button, pose in self._buttons.items():
                if button not in here.reach:
                    continue
                self._effort += press_effort(self._world)
                before = replace(here.situation, pose=pose)
                after, progress, alarm = self._wiring.press(before, here.code_progress, button)
                if alarm:
                    continue
                reach = self._reach(self._spots[button], after)
                there = _Position(replace(after, pose=start.pose), progress, reach)
                sources[there].add(here)
                if there not in ways:
                    ways[there] = (*ways[here], button)
                    waiting.append(there)
            if self._effort > MAX_EFFORT:
                raise TooComplexError("its doors, alarm tiles and buttons have too many combinations")
        return ways, sources

    def _reach(self, spot: int, situation: Situation) -> frozenset[str]:
        barriers = situation.open_doors, situation.armed_tiles
        if (reach := self._reaches.get((spot, barriers))) is None:
            self._effort += self._floor.effort
            distances = self._floor.distances(spot, barriers)
            reach = frozenset(name for name, other in self._spots.items() if distances[other] < FAR)
            self._reaches.update({(self._spots[name], barriers): reach for name in reach})
        return reach
