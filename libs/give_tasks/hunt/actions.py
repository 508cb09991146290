"""What the player may do, and the events that follow."""

from msgspec.structs import replace

from give_core.task import RefusedError
from give_schemas import hunt
from give_schemas.base import Event
from give_tasks.hunt.geometry import neighbour, opposite, pose_at, rotated, side_of, tile_of
from give_tasks.hunt.reach import within_reach
from give_tasks.hunt.roaming import clear_of_doors, walk
from give_tasks.hunt.state import State

Action = hunt.Move | hunt.Turn | hunt.Walk | hunt.Press | hunt.Take


def act(state: State, action: Action, now: float) -> list[Event]:
    """The action's own event, then `AlarmSounded` if it set the alarm off."""
    match action:
        case hunt.Move() | hunt.Turn() if state.moves_freely:
            raise RefusedError("wrong_movement", "This game has free movement: send 'walk'.")
        case hunt.Walk():
            if not state.moves_freely:
                raise RefusedError("wrong_movement", "This game is on the grid: send 'move' or 'turn'.")
            return walk(state, action, now)
        case hunt.Move():
            return _move(state, action)
        case hunt.Turn():
            pose = state.situation.pose
            facing = rotated(side_of(pose.heading), -1 if action.direction == "left" else 1)
            return [hunt.Turned(action.direction, pose_at(tile_of(pose), facing))]
        case hunt.Press():
            return _press(state, action.button)
        case hunt.Take():
            return _take(state)


def _move(state: State, move: hunt.Move) -> list[Event]:
    layout, situation = state.mechanics.layout, state.situation
    tile, facing = tile_of(situation.pose), side_of(situation.pose.heading)
    side = facing if move.direction == "forward" else opposite(facing)
    if not layout.passable(tile, side, situation.open_doors):
        obstacle = "A closed door" if layout.door_at(tile, side) else "A wall"
        raise RefusedError("blocked", f"{obstacle} is in the way.")
    pose = pose_at(neighbour(tile, side), facing)
    moved = hunt.Moved(move.direction, pose)
    if alarm := state.mechanics.armed_tile_under(replace(situation, pose=pose)):
        return [moved, hunt.AlarmSounded(alarm, situation.pose if state.config.tutorial else pose)]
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
