"""The scene as the `llm` guide is told it, and the pointers in the model's answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from give_schemas.hunt import HuntOptions, Pose
from give_tasks.hunt.geometry import neighbour
from give_tasks.hunt.llm.words import legs, name_of, place_of
from give_tasks.hunt.sdk.values import Thing
from give_tasks.hunt.sdk.world import World

MOST_THINGS, MOST_TARGETS = 30, 3
_EFFECTS = {
    "open": "opens a door",
    "close": "closes a door",
    "toggle": "opens or closes a door",
    "arm": "switches an alarm tile on",
    "disarm": "switches an alarm tile off",
    "move": "uncovers the safe",
    "alarm": "SETS OFF THE ALARM",
}
_TAG = re.compile(r"\[\s*(?:point(?: at)?\s*)?#?(\d{1,3})\s*\]|\[\s*(arrow)\s*\]", re.IGNORECASE)


class Pointed(NamedTuple):
    text: str
    refers_to: str | None
    arrow: Pose | None
    highlight: str | None


def numbered(world: World) -> list[Thing]:
    """List what is in the player's room or on its doors, the nearest first. Numbers count from 1."""
    things = [thing for thing in world.objects() if world.room.id in _rooms(world, thing)]
    things = [thing for thing in things if thing.kind != "trophy" or world.situation.safe_open]
    return sorted(things, key=lambda thing: world.relation(thing).distance)[:MOST_THINGS]


def describe_scene(world: World, options: HuntOptions) -> Iterator[str]:
    """Describe the room, what must be pressed and why, and how to point."""
    things, visible = numbered(world), world.visible()
    yield "The player's room has:"
    for number, thing in enumerate(things, 1):
        alarm = ", SETS OFF THE ALARM" * ("SETS OFF THE ALARM" in _effects(world, thing))
        hidden = ", not in view" * (thing.id not in visible)
        yield f"{number}. {name_of(world, thing)}, {place_of(world, thing)}{hidden}{alarm}"
    targets = [world.object(action.target) for action in world.plan(allow_backward=False) if action.target]
    if targets:
        yield "To be used next, in this order:"
    for thing in targets[:MOST_TARGETS]:
        where = f"number {things.index(thing) + 1}" if thing in things else _room_in_words(world, thing)
        effects = "".join(f"; it {each}" for each in _effects(world, thing))
        yield f"- the {name_of(world, thing)}, {where}{effects}"
    if options.highlights:
        yield "To highlight an object, end with its number, as in [point 2]."
    if options.arrows:
        yield "To put an arrow on the floor where the next move ends, end with [arrow]."


def read_answer(text: str, world: World, options: HuntOptions) -> Pointed:
    """Take the pointers out of an answer. One that the game forbids, or that fits nothing, is dropped."""
    things, tags = numbered(world), _TAG.findall(text)
    thing = next((things[int(n) - 1].id for n, _ in tags if n and 0 < int(n) <= len(things)), None)
    first = next(iter(legs(world.plan(allow_backward=False))), [])
    arrow = first[-1].after if first and options.arrows and any(word for _, word in tags) else None
    return Pointed(" ".join(_TAG.sub(" ", text).split()), thing, arrow, thing if options.highlights else None)


def _rooms(world: World, thing: Thing) -> set[str]:
    beyond = world.room_at(neighbour(thing.tile, thing.wall)) if thing.kind == "door" and thing.wall else None
    return {thing.room, beyond.id if beyond else thing.room}


def _effects(world: World, thing: Thing) -> list[str]:
    if thing.kind != "button":
        return []
    return [_EFFECTS[each.kind] for each in world.effects(thing)] + ["is in the safe's code"] * (
        thing.id in world.code
    )


def _room_in_words(world: World, thing: Thing) -> str:
    furniture = dict.fromkeys(
        each.kind for each in world.objects() if each.is_landmark and each.room == thing.room
    )
    return "in another room" + f" (which has: {', '.join(furniture)})" * bool(furniture)
