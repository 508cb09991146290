"""Turns a draft into its world file, and says whether and how the world can be won."""

from give_schemas.errors import UserError
from give_schemas.hunt import Move, Pose, Press, Take, Turn, World
from give_schemas.world_editor import PlanStep, WorldCheck, WorldDraft
from give_tasks.hunt import worldfile
from give_tasks.hunt.diagnosis import why_unsolvable
from give_tasks.hunt.geometry import neighbour, opposite, pose_at, rotated, side_of, tile_of
from give_tasks.hunt.planner import Plan, TooComplexError, plan
from give_tasks.hunt.traps import look_for_trap
from give_tasks.hunt.worldfile.floorplan import MAX_SIDE
from give_tasks.hunt.worldfile.reader import MAX_EFFECTS, MAX_OBJECTS
from give_tasks.hunt.worldfile.rewriter import rewrite


def check(draft: WorldDraft) -> WorldCheck:
    """Judge the draft's file, as `give world check` would. Both searches give up after a fixed effort."""
    try:
        text = _text(draft)
        world = worldfile.parse(text)
    except worldfile.WorldFileError as error:
        return WorldCheck(problem=error.cause)
    except UserError as error:
        return WorldCheck(problem=str(error))
    try:
        actions = plan(world, world.start)
    except TooComplexError as error:
        return WorldCheck(text, str(error))
    if actions is None:
        return WorldCheck(text, why_unsolvable(world))
    _, warnings = look_for_trap(world)
    return WorldCheck(text, None, _steps(actions), _route(world.start.pose, actions), tuple(warnings))


def _text(draft: WorldDraft) -> str:
    _require_writable(draft.world)
    text = worldfile.format(draft.world)
    try:
        world = worldfile.parse(text)
    except worldfile.WorldFileError as error:
        line = f", in '{text.splitlines()[error.line - 1][:60]}'" if error.line else ""
        raise UserError(error.cause + line) from None
    return rewrite(draft.source, world) if draft.source else text


def _require_writable(world: World) -> None:
    """Refuse what would make the file slow to write, or its error hard to read."""
    scene = world.scene
    tiles = [tile for room in scene.rooms for tile in room.tiles]
    if not tiles:
        raise UserError("the world has no floor")
    if not all(0 <= number < MAX_SIDE for tile in tiles for number in tile):
        raise UserError(f"the floor plan is too large: x and y go from 0 to {MAX_SIDE - 1}")
    if any(len(room.id) != 1 for room in scene.rooms):
        raise UserError("a room's id is one letter or digit")
    things = (scene.buttons, scene.doors, scene.alarm_tiles, scene.landmarks)
    if sum(map(len, things)) > MAX_OBJECTS:
        raise UserError(f"the world has more than {MAX_OBJECTS} objects")
    if len(world.effects) > MAX_EFFECTS * len(scene.buttons):
        raise UserError(f"a button has at most {MAX_EFFECTS} effects")
    if not world.code:
        raise UserError("the safe has no code; add a button to it")


def _steps(actions: Plan) -> tuple[PlanStep, ...]:
    steps, walked = [], 0
    for action in actions:
        if isinstance(action, Press | Take):
            steps.append(PlanStep(walked, action.button if isinstance(action, Press) else None))
        walked = walked + 1 if isinstance(action, Move | Turn) else 0
    return tuple(steps)


def _route(start: Pose, actions: Plan) -> tuple[Pose, ...]:
    tile, facing, route = tile_of(start), side_of(start.heading), [start]
    for action in actions:
        if isinstance(action, Turn):
            facing = rotated(facing, -1 if action.direction == "left" else 1)
        elif isinstance(action, Move):
            tile = neighbour(tile, facing if action.direction == "forward" else opposite(facing))
            route.append(pose_at(tile, facing))
    return tuple(route)
