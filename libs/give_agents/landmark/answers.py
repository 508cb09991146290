"""Answers a player's question from the state of the game. The next instruction follows each answer."""

import math
from typing import NamedTuple

from give import Relation, World
from give.geometry import TROPHY, Button
from give_agents.landmark.choice import stance_in
from give_agents.landmark.questions import Question
from give_agents.landmark.routes import Routes
from give_agents.walls import cell

YES, NO = "Yes, that's it.", "No, not that one."
THAT_WAY, NOT_THAT_WAY = "Yes.", "No, not that way."
ALARM_AHEAD = "Careful: there's an alarm tile just ahead."
AGAIN = "Once more:"
_STOCK = {
    "again": AGAIN,
    "next": "OK.",
    "thanks": "No problem.",
    "hello": "Hello!",
    "safe": "I'll keep you clear of the alarm.",
    "unknown": "Sorry, I only understand short questions, like “Which one?” or “Where?”",
}
DEAD_AHEAD = 0.2
"""A button this near the middle of the screen, whose edges are at -1 and 1, is being looked at."""
CLEARLY_ASIDE = 0.03
"""The lead on the screen that makes a button the left one or the right one."""
SQUARE_ON = 20
"""Within so many degrees of a compass side, it is plain which way the player means."""


class Answer(NamedTuple):
    text: str
    lead: bool = False
    """The player should now be walked right up to the target."""
    simplify: bool = False
    """The instruction should be put in other words, as after H, and needs no other answer."""


def answer(question: Question, world: World, routes: Routes, target: str) -> Answer:
    """Say yes or no only if it is plain what the player means, and otherwise say where the target is."""
    stance = stance_in(world)
    match question.kind:
        case "lost":
            return Answer("", simplify=True)
        case "this_one":
            return _judge_button(question, world, target) or _locate(question, world, routes, target)
        case "this_way":
            return _judge_way(question, world, routes) or _locate(question, world, routes, target)
        case "which" | "where":
            return _locate(question, world, routes, target)
        case "safe" if routes.faces_alarm(stance):
            return Answer(ALARM_AHEAD)
    return Answer(_STOCK[question.kind])


def reworded(text: str) -> str:
    """The same answer twice running must look new on the screen."""
    return "I said:" if text == AGAIN else f"{AGAIN} {text}"


def _judge_button(question: Question, world: World, target: str) -> Answer | None:
    wanted = world.layout.buttons.get(target)
    if wanted and question.colour not in (None, wanted.colour):
        return Answer(NO)
    safe = world.layout.scene.safe
    if not wanted and stance_in(world) == (safe.tile, safe.wall) and question == Question("this_one"):
        return Answer(YES)
    meant = _meant(question, world, wanted)
    if meant == [wanted]:
        return Answer(YES)
    return Answer(NO, lead=True) if meant and wanted not in meant else None


def _meant(question: Question, world: World, wanted: Button | None) -> list[Button]:
    """Return the buttons that the player may mean: those at hand, or else those being looked at."""
    known = world.layout.buttons
    seen = [known[name] for name in world.visible() if name in known]

    def fitting(buttons: list[Button]) -> list[Button]:
        return [button for button in buttons if question.colour in (None, button.colour)]

    at_hand = fitting(list(world.layout.buttons_on(*stance_in(world)))) if _is_square_on(world) else []
    found = at_hand or fitting(seen)
    if question.place and len(found) > 1:
        # After "press the blue button", "the left one?" may count the blue ones alone.
        alike = [button for button in found if wanted and button.colour == wanted.colour]
        readings = [found, alike] if len(alike) > 1 else [found]
        return list(dict.fromkeys(b for each in readings for b in _placed(each, question.place, world)))
    if question.place:
        return []
    if at_hand or question.colour:
        return found
    return [button for button in found if abs(_across(button, world)) <= DEAD_AHEAD]


def _placed(buttons: list[Button], place: str, world: World) -> list[Button]:
    if place == "middle":
        ends = [_placed(buttons, end, world) for end in ("left", "right", "top", "bottom")]
        return [button for button in buttons if [button] not in ends]
    sign = 1 if place in ("right", "top") else -1
    values = [sign * (cell(b)[1] if place in ("top", "bottom") else _across(b, world)) for b in buttons]
    return [b for b, value in zip(buttons, values, strict=True) if value > max(values) - CLEARLY_ASIDE]


def _across(button: Button, world: World) -> float:
    position = world.screen_position(button.id)
    return position.x if position else math.inf


def _is_square_on(world: World) -> bool:
    return abs((world.pose.heading + 45) % 90 - 45) <= SQUARE_ON


def _judge_way(question: Question, world: World, routes: Routes) -> Answer | None:
    stance = stance_in(world)
    meant = stance.turned(question.turn)
    if not _is_square_on(world) or stance == routes.goal:
        return None
    if question.about == "door" and not world.layout.door_at(*meant):
        return None
    if routes.turn_at(stance) == question.turn:
        return Answer(THAT_WAY, lead=True)
    return Answer(NOT_THAT_WAY, lead=True) if routes.turn_at(meant) else None


def _locate(question: Question, world: World, routes: Routes, target: str) -> Answer:
    if question.about not in (None, "trophy", "door"):
        pieces = [world.relation(piece) for piece in world.objects(question.about, room=world.room)]
        if not pieces:
            return Answer(f"There is no {question.about} in this room.", lead=True)
        nearest = min(pieces, key=lambda relation: relation.distance)
        return Answer(f"There is a {question.about} {_bearing(nearest)}.", lead=True)
    if question.about == "trophy" and target != TROPHY:
        return Answer("The trophy is waiting, but we have to start with a button.")
    if stance_in(world) == routes.goal:
        return Answer("", simplify=True)
    thing = world.object(target)
    name = "the trophy" if target == TROPHY else f"a {thing.colour} button"
    place = _bearing(world.relation(thing)) if thing.room == world.room.id else "in another room"
    return Answer(f"We're heading for {name} {place}.", lead=True)


def _bearing(relation: Relation) -> str:
    degrees = abs(math.degrees(math.atan2(relation.right, relation.ahead)))
    side = "right" if relation.right > 0 else "left"
    sectors = {10: "straight ahead", 65: f"ahead and to your {side}", 115: f"on your {side}"}
    return next((words for limit, words in sectors.items() if degrees <= limit), "behind you")
