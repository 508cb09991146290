"""Puts the player's view and the next planned steps into words. No id and no compass direction appears."""

from collections.abc import Sequence
from itertools import groupby

from give_tasks.hunt.sdk.values import Action, Thing
from give_tasks.hunt.sdk.world import World

MOST_THINGS = 12


def place_in_words(ahead: float, right: float) -> str:
    """Word the place of something so many tiles from the player's own."""
    parts = [
        f"{steps(abs(count))} {towards if count > 0 else away}"
        for count, towards, away in (
            (round(ahead), "ahead", "behind"),
            (round(right), "to the right", "to the left"),
        )
        if count
    ]
    return " and ".join(parts) or "right here"


def steps(count: int) -> str:
    return f"{count} step{'s' * (count != 1)}"


def describe_view(world: World) -> str:
    seen = sorted(map(world.object, world.visible()), key=lambda thing: world.relation(thing).distance)
    lines = [f"- {name_of(world, thing)}, {place_of(world, thing)}" for thing in seen[:MOST_THINGS]]
    return "\n".join(["The player sees:", *lines]) if lines else "The player sees only walls and floor."


def legs(plan: Sequence[Action]) -> list[list[Action]]:
    """Cut a plan into what one instruction can ask for: any turns, and then a straight walk or a press."""
    found: list[list[Action]] = []
    for action in plan:
        last = found[-1][-1].kind if found else None
        if last in ("left", "right") or last == action.kind == "forward":
            found[-1].append(action)
        else:
            found.append([action])
    return found


def describe_leg(world: World, leg: Sequence[Action]) -> str:
    parts = []
    for kind, group in groupby(leg, lambda action: action.kind):
        actions = list(group)
        if kind in ("left", "right"):
            parts.append("turn around" if len(actions) == 2 else f"turn {kind}")
        elif kind == "press":
            parts.append(f"press the {_button(world, world.object(actions[0].target or ''))}")
        else:
            parts.append("take the trophy" if kind == "take" else f"walk {steps(len(actions))} {kind}")
    return ", then ".join(parts)


def describe_goal(world: World) -> str:
    """What a question such as "this one?" or "where?" is about."""
    plan = world.plan(allow_backward=False)
    target = next((action.target for action in plan if action.target), None)
    if target is None:
        return "Nothing is left to press."
    thing = world.object(target)
    place = place_of(world, thing) if thing.room == world.room.id else "in another room"
    reach = "right in front of the player" if plan[0].target else "not the thing in front of the player"
    return f"The next thing to use is the {name_of(world, thing)}, {place}. It is {reach}."


def _button(world: World, button: Thing) -> str:
    place = button.tile, button.wall
    is_alone = sum((b.tile, b.wall) == place for b in world.objects("button", colour=button.colour)) == 1
    slot = "middle" if button.slot == "centre" else str(button.slot).replace("_", "-")
    return f"{button.colour} button" if is_alone else f"{slot} {button.colour} button"


def name_of(world: World, thing: Thing) -> str:
    match thing.kind:
        case "button":
            return _button(world, thing)
        case "door" | "safe":
            return f"{'open' if world.is_open(thing) else 'closed'} {thing.kind}"
        case "alarm_tile":
            return "glowing alarm tile" if world.is_armed(thing) else "harmless dark tile"
    return thing.kind.replace("_", " ")


def place_of(world: World, thing: Thing) -> str:
    relation = world.relation(thing)
    # What hangs on a wall is half a tile further off than the tile from which it is reached.
    return place_in_words(relation.ahead * 0.999, relation.right * 0.999)
