"""Decides what to ask for next in free movement, where nobody can count steps.

A stretch ends at something that the player can see: a button, a doorway, a wall, a turning or a piece of
furniture. Where there is nothing of the kind, it ends when the player is told to stop.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from give import Pose, World
from give.geometry import HEADINGS, SIDES, TROPHY, bearing, neighbour, pose_at, turn_between
from give_agents.landmark import wording
from give_agents.landmark.choice import Use, Walk, refer, stance_in
from give_agents.landmark.references import unique_furniture
from give_agents.landmark.routes import Leg, Routes, Stance
from give_agents.walls import on_wall

WELL_IN_VIEW, MAYBE_IN_VIEW = 32.0, 65.0
"""Degrees from straight ahead. The view itself ends at 44."""
CLEARLY_ASIDE = 15.0
"""The lead in bearing that makes a doorway the leftmost or the rightmost."""
ASKEW = 25.0
"""A player who faces further than this from the way is told to turn a little first."""
CLOSE = 1.6
"""What is nearer than this, in tiles, may be seen from the corner of the eye."""


def choose_stretch(world: World, routes: Routes, target: str, *, lead: bool, look: bool) -> Walk | Use:
    """With `lead`, go by straights right up to the target. With `look`, the player may be sent looking."""
    stance = stance_in(world)
    if stance == routes.goal and not (target in world.visible() and world.can_reach(target)):
        return _face(world, routes)
    if (not lead or stance == routes.goal) and (description := refer(world, routes, target, world.pose)):
        return Use(description, there=world.can_reach(target))
    if lead:
        return _straight(world, routes)
    return (
        (_look_for_target(world, routes, target) if look else None)
        or _doorway(world, routes, look=look)
        or _turn_to_target(world, routes, target)
        or _straight(world, routes)
    )


def _face(world: World, routes: Routes) -> Walk:
    """For a player who stands at the target's wall, but looks past it."""
    angle = bearing(world.pose, on_wall(*routes.goal))
    rest = _turned(world.pose, angle)
    return Walk(Leg(routes.goal), words=wording.turn_a_little(angle), until="facing", rest=rest)


def _look(world: World, angle: float, what: str) -> Walk:
    leg = Leg(stance_in(world), -1 if angle < 0 else 1)
    return Walk(leg, words=wording.look_for(what, angle), until="facing", rest=_turned(world.pose, angle))


def _look_for_target(world: World, routes: Routes, target: str) -> Walk | None:
    pose, buttons = world.pose, world.layout.buttons
    angle = bearing(pose, on_wall(*routes.goal))
    if target in world.visible() or not refer(world, routes, target, _turned(pose, angle)):
        return None
    if target == TROPHY:
        return _look(world, angle, "the trophy")
    on_the_way = {name for part in (0, 0.3, 0.6) for name in world.visible(_turned(pose, part * angle))}
    colour = buttons[target].colour
    if any(buttons[name].colour == colour for name in on_the_way - {target} if name in buttons):
        return None
    return _look(world, angle, f"a {colour} button")


def _turn_to_target(world: World, routes: Routes, target: str) -> Walk | None:
    stance = stance_in(world)
    turn = routes.turn_at(stance)
    if turn and refer(world, routes, target, pose_at(*stance.turned(turn))):
        return _along(Leg(stance, turn), wording.stretch(turn))
    return None


def _doorway(world: World, routes: Routes, *, look: bool) -> Walk | None:
    """Send the player through the next doorway of the route, if open floor leads to it."""
    pose, room = world.pose, world.room
    way = _way_out(routes, stance_in(world))
    if not way or way.tile == world.tile or not routes.open_ground(world.tile, way.tile):
        return None
    angle = bearing(pose, on_wall(*way))
    others = [
        other
        for tile in room.tiles
        for side in SIDES
        if world.room_at(neighbour(tile, side)) not in (room, None)
        and (other := Stance(tile, side)) != way
        and routes.passable(other)
        and other != stance_in(world).turned(2)
    ]
    if any(math.dist(other.tile, (pose.x, pose.y)) < CLOSE for other in others):
        return None
    angles = [bearing(pose, on_wall(*other)) for other in others]
    if abs(angle) > WELL_IN_VIEW:
        is_first = all(
            abs(turn_between(angle / 2, other)) > abs(angle) / 2 + MAYBE_IN_VIEW for other in angles
        )
        return _look(world, angle, "a doorway") if look and is_first and abs(angle) > 45 else None
    leads = [other - angle for other in angles if abs(other) < MAYBE_IN_VIEW]
    for which, fits in (
        ("", not leads),
        ("leftmost ", all(lead > CLEARLY_ASIDE for lead in leads)),
        ("rightmost ", all(lead < -CLEARLY_ASIDE for lead in leads)),
    ):
        if fits:
            return _along(Leg(way, 0, 1), f"Go through the {which}doorway.")
    return None


def _way_out(routes: Routes, stance: Stance) -> Stance | None:
    """Return where the route first leaves this room, if it does."""
    room = routes.layout.room_at(stance.tile)
    for here, there in pairwise(_route(routes, stance)):
        if routes.layout.room_at(there.tile) is not room:
            return here
    return None


def _route(routes: Routes, stance: Stance) -> Iterator[Stance]:
    while stance.tile != routes.goal.tile:
        stance = stance.turned(routes.turn_at(stance))
        yield stance
        stance = stance.stepped()
    yield stance


def _straight(world: World, routes: Routes) -> Walk:
    leg = routes.leg(stance_in(world))
    leg, how = _marked(world, routes, leg) if leg.steps else (leg, "")
    skew = turn_between(world.pose.heading, HEADINGS[leg.start.facing])
    nudge = skew if abs(skew) > ASKEW and not leg.turn else 0
    last_turn = 0 if how.startswith(wording.TAKE) else leg.last_turn
    walk = _along(leg, wording.stretch(leg.turn, how, last_turn, nudge=nudge))
    return walk._replace(until="called") if how == wording.UNTIL_CALLED else walk


def _marked(world: World, routes: Routes, leg: Leg) -> tuple[Leg, str]:
    """Say how far a straight goes. It is cut short at a doorway if nothing marks its end."""
    layout, walk = world.layout, leg.walk()
    if leg.steps < 0:
        return leg, "go back a little"
    if layout.has_wall(*walk[-1]):
        return leg, "go straight on to the wall"
    room = layout.room_at(walk[0].tile)
    out = next((n for n, stance in enumerate(walk) if layout.room_at(stance.tile) is not room), 0)
    if out:
        return leg if out == leg.steps else Leg(leg.start, leg.turn, out), "go through the doorway ahead"
    if leg.last_turn in (-1, 1) and not routes.faces_alarm(walk[-1]):
        sides = [stance.turned(leg.last_turn) for stance in walk]
        turnings = [side for last, side in pairwise(sides) if routes.passable(side) > routes.passable(last)]
        has_door = any(layout.door_at(*side) for side in sides[1:-1])
        if sides[-1] in turnings[: len(wording.ORDINALS)] and not has_door:
            return leg, wording.take_turning(len(turnings), leg.last_turn)
    if leg.steps == 1:
        return leg, "go forward a little"
    visible = world.visible(pose_at(*walk[0]))
    if routes.faces_alarm(walk[-1]) and sum(name in layout.alarm_tiles for name in visible) == 1:
        return leg, "go straight on as far as the glowing tile"
    for kind, place in unique_furniture(layout, visible):
        if place.tile == walk[-1].tile:
            return leg, f"go straight on as far as the {kind}"
    return leg._replace(last_turn=0), wording.UNTIL_CALLED


def _along(leg: Leg, words: str) -> Walk:
    return Walk(leg, words=words, rest=pose_at(*leg.walk()[-1].turned(leg.last_turn)))


def _turned(pose: Pose, angle: float) -> Pose:
    return Pose(pose.x, pose.y, round(pose.heading + angle, 1) % 360)
