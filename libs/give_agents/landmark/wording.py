"""The English of the `landmark` baseline."""

from functools import lru_cache

from give import World
from give.geometry import TROPHY, Layout
from give_agents.guide import button_noun, place_among
from give_agents.landmark.choice import Use, Walk
from give_agents.landmark.routes import Leg

GREETING = "Hello! I'll guide you to the trophy."
TOO_FAR = "That was too far."
WRONG_WAY = ("No, not that way.", "Oops, wrong way.")
WRONG_PLACE = "No, it isn't on this wall."
STOP = "Stop! There's an alarm tile just ahead."
HALT = "Stop."
UNTIL_CALLED = "go straight on until I say stop"
TAKE = "take the"
ORDINALS = ("next", "second", "third")
ARRIVED = "This is the place."
NO_FURTHER = "Careful: one step too many will set off the alarm."
KEEP_OFF = "Keep off the glowing alarm tile."
SAFE_TO_CROSS = "The dark alarm tile is switched off, so you can walk over it."
NOT_THE_OTHERS = "Careful: another button here sets off the alarm."
HOLD_THE_KEYS = "Hold an arrow key down to walk or turn."
PRAISE = ("Good.", "Well done.", "Great.")

_TURNS = {-1: "turn left", 1: "turn right", 2: "turn around"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@lru_cache(maxsize=8_192)
def direct(walk: Walk) -> str:
    if walk.words:
        return walk.words
    leg = walk.leg
    first = " and ".join(filter(None, [_TURNS.get(leg.turn), _straight(walk) if leg.steps else None]))
    return _sentence(f"{first}, then {_TURNS[leg.last_turn]}" if leg.last_turn else first)


def stretch(turn: int, straight: str = "", last_turn: int = 0, *, nudge: float = 0) -> str:
    """Word a leg in free movement. `nudge` is a small turn to begin with, in degrees."""
    opening = f"turn a little to the {_side(nudge)}" if nudge else _TURNS.get(turn)
    first = " and ".join(filter(None, [opening, straight]))
    return _sentence(f"{first}, then {_TURNS[last_turn]}" if last_turn else first)


def turn_a_little(angle: float) -> str:
    return stretch(0, nudge=angle or 1)


def look_for(what: str, angle: float) -> str:
    return f"Turn {_side(angle)} until you see {what}."


def take_turning(count: int, side: int) -> str:
    return f"{TAKE} {ORDINALS[count - 1]} turning on your {_side(side)}"


def steer_simply(walk: Walk, *, name_control: bool) -> str:
    """Word a stretch in free movement again, for a player who asked for help."""
    if not name_control:
        return f"Try this: {walk.words[0].lower()}{walk.words[1:]}"
    return f"{walk.words} {HOLD_THE_KEYS}"


def request(use: Use, target: str, *, again: bool = False) -> str:
    if target == TROPHY:
        return "Take the trophy!" if use.there else "Go to the safe and take the trophy!"
    if use.there:
        return f"Press {use.description.text}{' again' if again else ''}."
    return f"Go to {use.description.text} and press it."


def direct_simply(leg: Leg, *, name_control: bool) -> str:
    """Word a leg that is a single turn or a single straight, and in other words than `direct`."""
    if leg.turn == 2:
        return "Turn left twice, using the left arrow." if name_control else "Turn to face the opposite way."
    if leg.turn:
        side = "left" if leg.turn < 0 else "right"
        return (
            f"Turn {side} once, using the {side} arrow."
            if name_control
            else f"Make a quarter turn to your {side}."
        )
    tiles = _count(abs(leg.steps), "tile")
    if name_control:
        way, arrow = ("forward", "up") if leg.steps > 0 else ("backward", "down")
        return f"Move {way} {tiles}, using the {arrow} arrow."
    return f"Move {tiles} {'straight ahead' if leg.steps > 0 else 'backward, without turning'}."


def request_simply(target: str, layout: Layout, *, name_control: bool) -> str:
    """Word a press in other terms than `request`, for a player who stands in front of the target."""
    if target == TROPHY:
        return "Click or tap the trophy." if name_control else "The trophy is in the open safe. Pick it up!"
    button = layout.buttons[target]
    others = [other for other in layout.buttons_on(button.tile, button.wall) if other != button]
    if name_control or not others:
        verb = "Click or tap" if name_control else "Look at the wall you are standing at. Push"
        return f"{verb} the {button_noun(button, layout)} straight ahead of you."
    place = place_among(button, others).replace("-", " ")
    preposition = {"left": "on", "right": "on", "middle": "in"}.get(place, "at")
    group = _count(len(others) + 1, "button")
    return (
        f"There are {group} together in front of you. Push the {button.colour} one {preposition} the {place}."
    )


def outcome(before: World, after: World) -> str:
    """Say what a press that was asked for did, if that is worth knowing."""
    old, new = before.situation, after.situation
    for happened, text in (
        (new.safe_open and not old.safe_open, "The safe is open!"),
        (new.picture_aside and not old.picture_aside, "That uncovered the safe."),
        (set(new.open_doors) - set(old.open_doors), "That opened a door."),
        (set(old.armed_tiles) - set(new.armed_tiles), "That switched off an alarm tile."),
    ):
        if happened:
            return text
    return ""


def mistake(before: World, after: World) -> str:
    """Say what a press that was not asked for did."""
    old, new = before.situation, after.situation
    if after.code_progress < before.code_progress and not new.safe_open:
        return "That was the wrong button, so we have to start the safe's code again."
    if set(new.armed_tiles) - set(old.armed_tiles):
        return "That was the wrong button, and it switched on an alarm tile."
    if set(old.open_doors) - set(new.open_doors):
        return "That was the wrong button, and it closed a door."
    return "That wasn't the button I meant, but never mind."


def _straight(walk: Walk) -> str:
    steps = walk.leg.steps
    if walk.to_wall:
        return f"go {'through the doorway and ' if walk.through_door else ''}straight on to the wall"
    text = f"go {_count(abs(steps), 'step')} {'forward' if steps > 0 else 'back'}"
    if walk.through_door:
        return f"{text} through the doorway"
    return f"{text}, as far as the {walk.as_far_as}" if walk.as_far_as else text


def _side(turn: float) -> str:
    return "left" if turn < 0 else "right"


def _count(number: int, noun: str) -> str:
    return f"{_NUMBERS[number] if number < len(_NUMBERS) else number} {noun}{'' if number == 1 else 's'}"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
