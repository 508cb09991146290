"""What the player may do, and the events that follow."""

from functools import lru_cache
from typing import Literal

from give_core.task import RefusedError
from give_schemas import hunt
from give_schemas.base import Event
from give_tasks.hunt.geometry import KEPT_POSES, neighbour, opposite, pose_at, rotated, side_of, tile_of
from give_tasks.hunt.reach import within_reach
from give_tasks.hunt.roaming import clear_of_doors, walk
from give_tasks.hunt.state import State

Action = hunt.Move | hunt.Turn | hunt.Walk | hunt.Press | hunt.Take


def act(state: State, action: Action, now: float) -> list[Event]:
    """The action's own event, then `AlarmSounded` if it set the alarm off."""
    if type(action) is hunt.Move or type(action) is hunt.Turn:
        if state.moves_freely:
            raise RefusedError("wrong_movement", "This game has free movement: send 'walk'.")
        if type(action) is hunt.Move:
            return _move(state, action)
        return [_turned(state.progress.situation.pose, action.direction)]
    if isinstance(action, hunt.Walk):
        if not state.moves_freely:
            raise RefusedError("wrong_movement", "This game is on the grid: send 'move' or 'turn'.")
        return walk(state, action, now)
    return _press(state, action.button) if isinstance(action, hunt.Press) else _take(state)


@lru_cache(maxsize=KEPT_POSES)
def _turned(pose: hunt.Pose, direction: Literal["left", "right"]) -> hunt.Turned:
    facing = rotated(side_of(pose.heading), -1 if direction == "left" else 1)
    return hunt.Turned(direction, pose_at(tile_of(pose), facing))


@lru_cache(maxsize=KEPT_POSES)
def _moved(
    pose: hunt.Pose, direction: Literal["forward", "backward"]
) -> tuple[hunt.Tile, hunt.Side, hunt.Moved]:
    """Return the edge that a step crosses, and its event if nothing is in the way."""
    tile, facing = tile_of(pose), side_of(pose.heading)
    side = facing if direction == "forward" else opposite(facing)
    return tile, side, hunt.Moved(direction, pose_at(neighbour(tile, side), facing))


def _move(state: State, move: hunt.Move) -> list[Event]:
    layout, situation = state.mechanics.layout, state.progress.situation
    tile, side, moved = _moved(situation.pose, move.direction)
    if not layout.passable(tile, side, situation.open_doors):
        obstacle = "A closed door" if layout.door_at(tile, side) else "A wall"
        raise RefusedError("blocked", f"{obstacle} is in the way.")
    if situation.armed_tiles and (alarm := layout.armed_at(neighbour(tile, side), situation)):
        return [moved, hunt.AlarmSounded(alarm, situation.pose if state.config.tutorial else moved.pose)]
    return [moved]


def _press(state: State, button: str) -> list[Event]:
    if button not in state.mechanics.layout.buttons:
        raise RefusedError("unknown_button", "This world has no such button.")
    _reach(state, button, "the button")
    situation, code_progress, alarm = state.mechanics.press(state.situation, state.code_progress, button)
    if state.moves_freely:
        situation = clear_of_doors(state.mechanics.layout, situation)
    pressed = hunt.Pressed(button, situation, code_progress)
    return [pressed, hunt.AlarmSounded(alarm, situation.pose)] if alarm else [pressed]


def _take(state: State) -> list[Event]:
    situation = state.situation
    if situation.trophy_taken:
        raise RefusedError("already_taken", "You already have the trophy.")
    if not (situation.picture_aside and situation.safe_open):
        raise RefusedError("locked", "The trophy is still locked away.")
    _reach(state, hunt.TROPHY, "the trophy")
    return [hunt.Taken()]


def _reach(state: State, target: str, name: str) -> None:
    pose = state.situation.pose
    if state.moves_freely:
        if not within_reach(state.mechanics.layout, state.situation, target):
            raise RefusedError("out_of_reach", f"Go closer to {name} and face it.")
    elif state.mechanics.layout.places[target] != (tile_of(pose), side_of(pose.heading)):
        raise RefusedError("out_of_reach", f"Stand right in front of {name} and face it.")
