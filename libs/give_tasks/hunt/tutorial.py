"""The tutor, who gives the instructions in the tutorial.

The player may do anything at any time. A lesson whose goal is already met is passed over, but those on the
controls and on crossing an alarm tile never are, so nobody finishes without them.
"""

from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from give_schemas import hunt
from give_schemas.base import Event
from give_schemas.episode import Ended
from give_tasks.hunt.geometry import tile_of
from give_tasks.hunt.planner import Plan, plan, route
from give_tasks.hunt.state import State

PATIENCE = 7
"""How many actions the player may make before the tutor spells out the way."""

_HOW_TO_USE = "Click or tap it, or press Space."
_WARNING = "That set off the alarm! In the real game you would have lost. Never step on a glowing red tile."


class Lesson(NamedTuple):
    opening: str
    goal: str
    """The reminder. In both texts `{button}` is the next button to press."""
    met: Callable[[State], bool] = lambda state: False
    """Whether the state of the world makes the lesson needless."""
    deed: Callable[[State, Event], bool] = lambda state, event: False
    """Whether this event completes it."""
    way: Callable[[State], Plan] = lambda state: ()


def _plan(state: State) -> Plan:
    return plan(state.config.world, state.situation, state.code_progress, allow_backward=False) or ()


def _way_to_alarm_tile(state: State) -> Plan:
    world = state.config.world
    return route(world, state.situation, world.scene.alarm_tiles[0].tile, allow_backward=False) or ()


def _next_button(state: State) -> hunt.Button | None:
    buttons = state.mechanics.layout.buttons
    return next((buttons[action.button] for action in _plan(state) if isinstance(action, hunt.Press)), None)


def _left_first_room(state: State) -> bool:
    room_at = state.mechanics.layout.room_at
    return room_at(tile_of(state.situation.pose)) is not room_at(tile_of(state.config.world.start.pose))


def _on_alarm_tile(state: State, event: Event) -> bool:
    return state.mechanics.layout.alarm_at(tile_of(state.situation.pose)) is not None


LESSONS = (
    Lesson(
        "Welcome! First, a short practice. Take a step forward with the ↑ key or the ↑ button on the screen.",
        "Take a step: ↑ goes forward and ↓ goes back. Use the keys or the buttons on the screen.",
        deed=lambda state, event: isinstance(event, hunt.Moved),
    ),
    Lesson(
        "Good. Now turn: → turns you right and ← turns you left.",
        "Turn with ← or →. Use the keys or the buttons on the screen.",
        deed=lambda state, event: isinstance(event, hunt.Turned),
    ),
    Lesson(
        "Buttons on the walls make things happen. Walk right up to the {button} and face it.",
        "Go to the {button} and press it.",
        met=lambda state: state.situation.open_doors != state.config.world.start.open_doors,
        way=_plan,
    ),
    Lesson(
        "The door has opened. If an instruction is ever unclear, press H or the Help button. Try that now.",
        "Before you go on, press the H key or the Help button on the screen.",
        deed=lambda state, event: isinstance(event, hunt.HelpRequested),
    ),
    Lesson(
        "That is how you say “I did not understand”. Now walk through the open door.",
        "Walk through the open door.",
        met=lambda state: _left_first_room(state) or not state.situation.armed_tiles,
        way=_plan,
    ),
    Lesson(
        "Careful! The glowing red floor tile is an alarm: step on it and you lose the game. "
        "Press the {button} to switch it off.",
        "Keep off the glowing red tile. Press the {button} to switch it off.",
        met=lambda state: not state.situation.armed_tiles,
        way=_plan,
    ),
    Lesson(
        "An alarm tile loses you the game only while it glows red. This one is now dark, so it is safe. "
        "Step on it.",
        "Step on the dark alarm tile. It is safe while it does not glow red.",
        met=lambda state: not state.config.world.scene.alarm_tiles,
        deed=_on_alarm_tile,
        way=_way_to_alarm_tile,
    ),
    Lesson(
        "Well done. The trophy is in a safe behind the picture. Press the {button} to get at it.",
        "Press the {button} to get at the trophy.",
        met=lambda state: state.situation.picture_aside and state.situation.safe_open,
        way=_plan,
    ),
    Lesson(
        "The safe is open. Taking the trophy wins the game: go and stand in front of it.",
        "Go to the open safe and take the trophy.",
        met=lambda state: state.situation.trophy_taken,
        way=_plan,
    ),
)
FIRST_LESSON = hunt.LessonAdvanced(1, len(LESSONS))


def respond(state: State, deeds: Sequence[Event]) -> list[Event]:
    """What follows the player's deeds, which `state` already includes."""
    taught = state.progress.lesson
    number = (taught or FIRST_LESSON).lesson
    if any(LESSONS[number - 1].deed(state, deed) for deed in deeds):
        number += 1
    while number <= len(LESSONS) and LESSONS[number - 1].met(state):
        number += 1
    if number > len(LESSONS):
        return [Ended("completed")]

    current = hunt.LessonAdvanced(number, len(LESSONS))
    events: list[Event] = [] if current == taught else [current]
    if text := _words(state, LESSONS[number - 1], deeds, is_new=current != taught):
        button = _next_button(state)
        text = text.format(button=f"{button.colour} button" if button else "button")
        events.append(hunt.Instructed(state.progress.instruction_count + 1, text))
    return events


def _words(state: State, lesson: Lesson, deeds: Sequence[Event], *, is_new: bool) -> str | None:
    way = lesson.way(state)
    arrived = bool(way) and isinstance(way[0], hunt.Press | hunt.Take)
    if any(isinstance(deed, hunt.AlarmSounded) for deed in deeds):
        return f"{_WARNING} {lesson.goal}"
    if is_new:
        return f"{lesson.opening} {_HOW_TO_USE}" if arrived else lesson.opening
    if arrived:
        thing = "trophy" if isinstance(way[0], hunt.Take) else "{button}"
        return f"That is the {thing}. {_HOW_TO_USE}"
    walked_off = any(last.text.endswith(_HOW_TO_USE) for last in state.progress.instructions[-1:])
    if walked_off or state.progress.unprompted >= PATIENCE or hunt.HelpRequested() in deeds:
        return f"{lesson.goal} {_directions(way)}".strip()
    return None


def _directions(way: Plan) -> str:
    legs = []
    for action, run in groupby(takewhile(lambda action: isinstance(action, hunt.Move | hunt.Turn), way)):
        count = len(list(run))
        if isinstance(action, hunt.Turn):
            legs.append("turn round" if count == 2 else f"turn {action.direction}")
        else:
            legs.append("take one step" if count == 1 else f"take {count} steps")
    return f"From here, {', then '.join(legs[:3])}." if legs else ""
