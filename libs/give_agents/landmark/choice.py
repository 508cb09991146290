"""Decides what to ask for next: to walk a leg of the route, or to go and use the object at its end."""

from functools import lru_cache
from typing import Any, Literal, NamedTuple

from give import Pose, World
from give.geometry import TROPHY, Situation, pose_at, side_of, tile_of
from give_agents.guide import alarm_buttons
from give_agents.landmark.references import Description, describe, in_plain_view, unique_furniture
from give_agents.landmark.routes import Leg, Routes, Stance

LONGEST_TOWARDS_ALARM = 3
"""A longer straight that ends at an armed tile is cut in two, so that one miscounted step does not lose."""
SHORTEST_UNCOUNTED = 3
"""From this many steps on, a wall or a piece of furniture is named to mark the end of a straight."""


class Walk(NamedTuple):
    leg: Leg
    to_wall: bool = False
    through_door: bool = False
    as_far_as: str | None = None
    """A kind of furniture on the straight's last tile."""
    words: str = ""
    """In free movement: the instruction. `leg` is then the last part of the way."""
    rest: Pose | None = None
    """In free movement: about where a player who does as told comes to rest."""
    until: Literal["there", "facing", "called"] = "there"


class Use(NamedTuple):
    """Press the target or take it. A player who is not `there` yet finds their own way."""

    description: Description
    there: bool


def stance_in(world: World) -> Stance:
    return _stance_at(world.situation.pose)


@lru_cache(maxsize=8_192)
def _stance_at(pose: Pose) -> Stance:
    return Stance(tile_of(pose), side_of(pose.heading))


def choose(world: World, routes: Routes, target: str, *, lead: bool) -> Walk | Use:
    """Choose the next instruction. With `lead`, the player is walked right up to the target first."""
    return _choose(world.definition, world.situation, routes, target, lead)


@lru_cache(maxsize=2_048)
def _choose(definition: Any, situation: Situation, routes: Routes, target: str, lead: bool) -> Walk | Use:
    world = World(definition, situation)
    stance = stance_in(world)
    if (not lead or stance == routes.goal) and (description := refer(world, routes, target, world.pose)):
        return Use(description, there=stance == routes.goal)
    leg = routes.leg(stance)
    if not lead and leg.turn and refer(world, routes, target, pose_at(*stance.turned(leg.turn))):
        return Walk(Leg(stance, leg.turn))
    walk = leg.walk()
    if leg.steps > LONGEST_TOWARDS_ALARM and routes.faces_alarm(walk[-1]):
        return Walk(Leg(stance, leg.turn, leg.steps - 2))
    layout = world.layout
    through_door = (
        leg.steps > 1
        and bool(layout.doors)
        and sum(layout.door_at(*before) is not None for before in walk[:-1]) == 1
    )
    if leg.steps < SHORTEST_UNCOUNTED:
        return Walk(leg, through_door=through_door)
    if layout.has_wall(*walk[-1]):
        return Walk(leg, to_wall=True, through_door=through_door)
    if through_door:
        return Walk(leg, through_door=True)
    furniture = unique_furniture(layout, _visible(world, walk[0]))
    return Walk(leg, as_far_as=next((kind for kind, place in furniture if place.tile == walk[-1].tile), None))


def refer(world: World, routes: Routes, target: str, pose: Pose) -> Description | None:
    """Describe the target from a pose, if a player could safely be left to reach it from there."""
    stance = _stance_at(pose)
    there = stance == routes.goal
    visible = world.visible(pose)
    if not there and (target not in visible or not routes.open_ground(stance.tile, routes.goal.tile)):
        return None
    if target == TROPHY:
        return Description("the trophy") if there or in_plain_view(*routes.goal, pose) else None
    buttons = world.layout.buttons
    if not there and any(
        buttons[name].colour == buttons[target].colour for name in alarm_buttons(world).intersection(visible)
    ):
        return None
    return describe(buttons[target], world.layout, stance, visible, pose)


def _visible(world: World, stance: Stance) -> tuple[str, ...]:
    return world.visible(pose_at(*stance))
