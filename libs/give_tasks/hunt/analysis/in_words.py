"""Words for the objects and deeds of a logged game."""

from collections.abc import Iterable
from itertools import groupby

from give_schemas import hunt
from give_schemas.base import Event
from give_tasks.hunt.llm.words import name_of, place_of
from give_tasks.hunt.rules import State
from give_tasks.hunt.sdk.world import World


def world_in(state: State) -> World:
    return World(state.config.world, state.situation, state.code_progress)


def name_in(state: State, id: str) -> str:
    return name_of(world := world_in(state), world.object(id))


def in_view(state: State) -> list[tuple[str, str]]:
    """Name each object in view and its place, the nearest first."""
    world = world_in(state)
    seen = sorted(map(world.object, world.visible()), key=lambda thing: world.relation(thing).distance)
    return [(name_of(world, thing), place_of(world, thing)) for thing in seen]


def deed_in_words(state: State, event: Event) -> str:
    """Word an event, or return the empty string if it is no deed of the player's."""
    match event:
        case hunt.Moved() | hunt.Turned():
            return event.direction
        case hunt.Walked():
            return "walk"
        case hunt.Pressed():
            return f"press the {name_in(state, event.button)}"
        case hunt.Taken():
            return "take"
        case hunt.HelpRequested():
            return "help"
        case hunt.Said():
            return f"say “{event.text}”"
    return ""


def joined(deeds: Iterable[str]) -> str:
    """List deeds, with steps in a row counted, as in `left, forward 2`."""
    parts: list[str] = []
    for deed, group in groupby(filter(None, deeds)):
        run = list(group)
        parts += (
            [f"{deed} {len(run)}"] if deed in ("forward", "backward") else run[:1] if deed == "walk" else run
        )
    return ", ".join(parts)
