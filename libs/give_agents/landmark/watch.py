"""Follows a freely moving player, and picks the few poses at which there is something to say."""

import math
from typing import NamedTuple

from give import World
from give.geometry import SIDES, Point, Tile, bearing, neighbour, offset, pose_at, tiles_entered, turn_between
from give_agents.landmark import wording
from give_agents.landmark.choice import Use, Walk, stance_in
from give_agents.landmark.routes import Routes, Stance
from give_agents.walls import on_wall

POSE_SECONDS = 0.2
CALL_SECONDS, ALARM_SECONDS, LATEST_ALARM_SECONDS = 0.45, 1.2, 0.65
"""How long before the player would reach the place to stop, or an armed tile, they are told to stop."""
STILL_SECONDS = 0.35
"""A player who has not moved for this long is at rest."""
REACTION_SECONDS = 1.0
"""What the player does this soon after an instruction was begun before it."""
QUIET_SECONDS = 2.5
"""No correction follows an instruction sooner than this."""
ALARM_QUIET_SECONDS = 4.0
LOST_SECONDS = 12.0
"""A player who keeps moving for this long without getting any nearer is lost."""
ASTRAY = 2
"""So is one whose way has grown by more than this many tiles and turns."""
SEEN, LOOKING_AWAY = 40.0, 50.0
"""Degrees from straight ahead."""


class Cue(NamedTuple):
    """Give the next instruction, after these words."""

    opening: str = ""
    lead: bool = False
    """The player is lost, and needs leading."""


class Halt(NamedTuple):
    """Say this alone, and let the player come to rest."""

    text: str


class Watch:
    """Call `expect` with each instruction, `moved` with each pose, and `waited` as time passes."""

    def __init__(self, world: World) -> None:
        self._pose, self._moved_at = world.pose, -math.inf
        self._warned_at: dict[Tile, float] = {}

    def expect(self, asked: Walk | Use, routes: Routes, world: World, now: float) -> None:
        self._asked, self._routes = asked, routes
        self._asked_at = self._nearer_at = now
        self._nearest = self._remaining(world.tile)
        self._halted_at: float | None = None
        self.done_on: Tile | None = None
        """Where the player finished the stretch. The next may have to wait until they are at rest."""

    def is_reacting(self, now: float) -> bool:
        return now < self._asked_at + REACTION_SECONDS

    def moved(self, world: World, now: float) -> Cue | Halt | None:
        before, pose, asked = self._pose, world.pose, self._asked
        if pose == before:
            return self.waited(world, now)
        self._pose, self._moved_at = pose, now
        velocity = (pose.x - before.x) / POSE_SECONDS, (pose.y - before.y) / POSE_SECONDS
        alarm = self._alarm_ahead(world, velocity)
        if alarm and now >= self._warned_at.get(alarm, -math.inf) + ALARM_QUIET_SECONDS:
            self._warned_at[alarm] = self._halted_at = now
            return Halt(wording.STOP)
        if self._halted_at is not None:
            return self._after_halt(world) if now > self._halted_at + QUIET_SECONDS else None
        if isinstance(asked, Walk) and asked.until == "called":
            coming = pose.x + CALL_SECONDS * velocity[0], pose.y + CALL_SECONDS * velocity[1]
            aside, beyond = offset(pose_at(*asked.leg.walk()[-1]), coming)
            if beyond >= 0 and abs(aside) < 1.5:
                self._halted_at = now
                return Halt(wording.HALT)
        elif isinstance(asked, Walk) and self._has_finished(asked, world):
            self.done_on = self.done_on or world.tile
        if self.done_on and self.done_on != world.tile:
            return Cue()
        return self._correction(world, now)

    def waited(self, world: World, now: float) -> Cue | None:
        if now < self._moved_at + STILL_SECONDS:
            return None
        if self._halted_at is not None:
            return self._after_halt(world)
        return Cue() if self.done_on else None

    def _after_halt(self, world: World) -> Cue:
        return Cue(wording.TOO_FAR if self._remaining(world.tile) > self._nearest + ASTRAY else "")

    def _has_finished(self, walk: Walk, world: World) -> bool:
        assert walk.rest
        if walk.until == "facing":
            return abs(turn_between(world.pose.heading, walk.rest.heading)) < SEEN
        distance = self._routes.distance
        return distance(stance_in(world)) <= distance(stance_in(world.at(walk.rest)))

    def _correction(self, world: World, now: float) -> Cue | None:
        remaining = self._remaining(world.tile)
        if remaining < self._nearest:
            self._nearest, self._nearer_at = remaining, now
        if now < self._asked_at + QUIET_SECONDS:
            return None
        if remaining > self._nearest + ASTRAY:
            return Cue(wording.WRONG_WAY[0], lead=isinstance(self._asked, Use))
        if isinstance(self._asked, Use) and self._faces_lookalike(world):
            return Cue(wording.WRONG_PLACE, lead=True)
        return Cue(lead=True) if now > self._nearer_at + LOST_SECONDS else None

    def _faces_lookalike(self, world: World) -> bool:
        layout, goal, stance = world.layout, self._routes.goal, stance_in(world)
        if stance == goal or abs(bearing(world.pose, on_wall(*goal))) < LOOKING_AWAY:
            return False
        colours = {button.colour for button in layout.buttons_on(*goal)}
        return any(button.colour in colours for button in layout.buttons_on(*stance))

    def _remaining(self, tile: Tile) -> int:
        return min(self._routes.distance(Stance(tile, side)) for side in SIDES)

    def _alarm_ahead(self, world: World, velocity: Point) -> Tile | None:
        """Return the armed tile to stop for. A player whose route leads right up to it is let come nearer."""
        crossing = self._crossing(world, velocity, ALARM_SECONDS)
        if crossing and self._remaining(crossing[0]) <= self._remaining(world.tile):
            crossing = self._crossing(world, velocity, LATEST_ALARM_SECONDS)
        return crossing[1] if crossing else None

    def _crossing(self, world: World, velocity: Point, seconds: float) -> tuple[Tile, Tile] | None:
        """Return the last safe tile and the armed one, if the player will pass between them in this time."""
        x, y, here = world.pose.x, world.pose.y, world.tile
        for tile in tiles_entered((x, y), (x + seconds * velocity[0], y + seconds * velocity[1])):
            if not any(self._routes.passable(Stance(here, s)) for s in SIDES if neighbour(here, s) == tile):
                return None
            if tile in self._routes.armed:
                return here, tile
            here = tile
        return None
