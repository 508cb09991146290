"""Why a world has no plan, in words for its author."""

from give_schemas.hunt import Tile, World
from give_tasks.hunt.geometry import SIDES, neighbour, tile_of
from give_tasks.hunt.mechanics import mechanics


def why_unsolvable(world: World) -> str:
    """The plainest reason why the planner found nothing."""
    buttons = mechanics(world).layout.buttons
    fatal = {effect.button for effect in world.effects if effect.kind == "alarm"}
    movers = [effect.button for effect in world.effects if effect.kind == "move"]
    if not movers:
        return "no button moves the picture"
    floor = _floor_within_reach(world, fatal)
    for button in world.code:
        if button in fatal:
            return f"{button} is part of the code and sounds the alarm"
        if buttons[button].tile not in floor:
            return f"{button} is part of the code and cannot be reached"
    if not any(buttons[button].tile in floor and button not in fatal for button in movers):
        return f"no button that moves the picture ({', '.join(movers)}) can be reached and pressed safely"
    if world.scene.safe.tile not in floor:
        return "the safe cannot be reached"
    return "every order of presses shuts the player out, resets the code or sounds the alarm"


def _floor_within_reach(world: World, fatal: set[str]) -> set[Tile]:
    """The tiles that could be reached if doors never closed again and alarm tiles were never armed again."""
    wiring = mechanics(world)
    layout = wiring.layout
    doors, armed = set(world.start.open_doors), set(world.start.armed_tiles)
    floor = {tile_of(world.start.pose)}
    waiting = list(floor)
    while waiting:
        tile = waiting.pop()
        for side in SIDES:
            for button in layout.buttons_on(tile, side):
                for effect in () if button.id in fatal else wiring.effects.get(button.id, ()):
                    target = effect.target or ""
                    if effect.kind in ("open", "toggle") and target in layout.doors.keys() - doors:
                        doors.add(target)
                        waiting = list(floor)
                    elif effect.kind in ("disarm", "toggle") and target in armed:
                        armed.remove(target)
                        waiting = list(floor)
            beyond = neighbour(tile, side)
            alarm = layout.alarm_at(beyond)
            if (
                beyond not in floor
                and layout.passable(tile, side, doors)
                and not (alarm and alarm.id in armed)
            ):
                floor.add(beyond)
                waiting.append(beyond)
    return floor
