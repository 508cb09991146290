"""The tutor, who gives the instructions in the tutorial.

The player may do anything at any time. A lesson whose goal is already met is passed over, but those on the
controls and on crossing an alarm tile never are, so nobody finishes without them.
"""

import math
from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from give_schemas import hunt
from give_schemas.base import Event
from give_schemas.episode import Ended
from give_tasks.hunt.geometry import VECTORS, tile_of
from give_tasks.hunt.planner import Plan, plan, route
from give_tasks.hunt.reach import within_reach
from give_tasks.hunt.state import State
from give_tasks.hunt.waypoints import straightened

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
    layout, situation = state.mechanics.layout, state.situation
    tiles = (tile_of(situation.pose), *(event.tiles if isinstance(event, hunt.Walked) else ()))
    return any(layout.alarm_at(tile) and not layout.armed_at(tile, situation) for tile in tiles)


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
FREE_LESSONS = (
    Lesson(
        "Welcome! First, a short practice. To walk forward, hold the ↑ key or the ↑ button on the screen.",
        "Walk a little way: hold ↑ to go forward or ↓ to go back. Use the keys or the buttons on the screen.",
        deed=lambda state, event: isinstance(event, hunt.Walked) and bool(event.tiles),
    ),
    Lesson(
        "Good. Now look around: hold → to turn right or ← to turn left. You can turn while you walk.",
        "Hold ← or → to turn. Use the keys or the buttons on the screen.",
        deed=lambda state, event: isinstance(event, hunt.Walked) and bool(event.turn),
    ),
    *LESSONS[2:],
)
FIRST_LESSON = hunt.LessonAdvanced(1, len(LESSONS))


def respond(state: State, deeds: Sequence[Event]) -> list[Event]:
    """What follows the player's deeds, which `state` already includes."""
    lessons = FREE_LESSONS if state.moves_freely else LESSONS
    taught = state.progress.lesson
    number = (taught or FIRST_LESSON).lesson
    if any(lessons[number - 1].deed(state, deed) for deed in deeds):
        number += 1
    while number <= len(LESSONS) and lessons[number - 1].met(state):
        number += 1
    if number > len(LESSONS):
        return [Ended("completed")]

    current = hunt.LessonAdvanced(number, len(LESSONS))
    events: list[Event] = [] if current == taught else [current]
    if text := _words(state, lessons[number - 1], deeds, is_new=current != taught):
        button = _next_button(state)
        text = text.format(button=f"{button.colour} button" if button else "button")
        events.append(hunt.Instructed(state.progress.instruction_count + 1, text))
    return events


def _words(state: State, lesson: Lesson, deeds: Sequence[Event], *, is_new: bool) -> str | None:
    way = lesson.way(state)
    arrived = _at_hand(state, way)
    prompted = any(last.text.endswith(_HOW_TO_USE) for last in state.progress.instructions[-1:])
    if any(isinstance(deed, hunt.AlarmSounded) for deed in deeds):
        return f"{_WARNING} {lesson.goal}"
    if is_new:
        return f"{lesson.opening} {_HOW_TO_USE}" if arrived else lesson.opening
    if arrived:
        if prompted and all(isinstance(deed, hunt.Walked) for deed in deeds):
            return None
        thing = "trophy" if isinstance(arrived, hunt.Take) else "{button}"
        return f"That is the {thing}. {_HOW_TO_USE}"
    if prompted or state.progress.unprompted >= PATIENCE or hunt.HelpRequested() in deeds:
        return f"{lesson.goal} {_bearing(state, way) if state.moves_freely else _directions(way)}".strip()
    return None


def _at_hand(state: State, way: Plan) -> hunt.Press | hunt.Take | None:
    """The way's first press or take, if the player can do it from here."""
    use = _first_use(way)
    if use is None or not state.moves_freely:
        return use if way and use is way[0] else None
    return use if within_reach(state.mechanics.layout, state.situation, _target(use)) else None


def _first_use(way: Plan) -> hunt.Press | hunt.Take | None:
    return next((action for action in way if isinstance(action, hunt.Press | hunt.Take)), None)


def _target(use: hunt.Press | hunt.Take) -> str:
    return use.button if isinstance(use, hunt.Press) else hunt.TROPHY


def _bearing(state: State, way: Plan) -> str:
    """Which way to set off in free movement, where steps cannot be counted."""
    if not way:
        return ""
    layout, pose, use = state.mechanics.layout, state.situation.pose, _first_use(way)
    *earlier, (x, y) = straightened(layout, state.situation, way)
    if ahead := [point for point in earlier if math.dist(point, (pose.x, pose.y)) > 0.3]:
        x, y = ahead[0]
    elif use and (wall := layout.places[_target(use)].wall):
        x, y = x + VECTORS[wall][0] / 2, y + VECTORS[wall][1] / 2
    turn = (math.degrees(math.atan2(x - pose.x, y - pose.y)) - pose.heading + 180) % 360 - 180
    if abs(turn) < 15:
        return "From here, walk straight on."
    side = "right" if turn > 0 else "left"
    how = "round" if abs(turn) > 135 else side if abs(turn) > 50 else f"a little to the {side}"
    return f"From here, turn {how}, then walk on."


def _directions(way: Plan) -> str:
    legs = []
    for action, run in groupby(takewhile(lambda action: isinstance(action, hunt.Move | hunt.Turn), way)):
        count = len(list(run))
        if isinstance(action, hunt.Turn):
            legs.append("turn round" if count == 2 else f"turn {action.direction}")
        else:
            legs.append("take one step" if count == 1 else f"take {count} steps")
    return f"From here, {', then '.join(legs[:3])}." if legs else ""
