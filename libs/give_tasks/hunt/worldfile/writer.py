"""From a `World` to the text of its file."""

from give_schemas.base import WORLD_FORMAT
from give_schemas.hunt import Button, Side, Tile, World
from give_tasks.hunt.geometry import side_of, tile_of
from give_tasks.hunt.worldfile.floorplan import write_rows


def format(world: World) -> str:
    """Text that `parse` reads as the same world, provided that it is one a file can describe."""
    scene, start = world.scene, world.start
    heading = [f"world {world.name}", *([f"about {world.description}"] if world.description else [])]
    places = [
        f"start {_at(tile_of(start.pose), side_of(start.pose.heading))}",
        *(f"opening {_at(gap.tile, gap.wall)}" for gap in scene.openings),
    ]
    for door in scene.doors:
        state = "open" if door.id in start.open_doors else "closed"
        places.append(f"door {door.id} {_at(door.tile, door.wall)} {state}")
    for alarm in scene.alarm_tiles:
        state = "armed" if alarm.id in start.armed_tiles else "disarmed"
        places.append(f"alarm {alarm.id} {_at(alarm.tile)} {state}")
    paragraphs = [
        [f"format {WORLD_FORMAT}", *heading],
        write_rows(scene.rooms),
        [f"room {room.id} {room.name}" for room in scene.rooms if room.name != f"room {room.id}"],
        places,
        [_button(world, button) for button in scene.buttons],
        [f"safe {_at(scene.safe.tile, scene.safe.wall)}", f"code {' '.join(world.code)}"],
        [f"landmark {thing.id} {thing.kind} {_at(thing.tile, thing.wall)}" for thing in scene.landmarks],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _at(tile: Tile, side: Side | None = None) -> str:
    return f"{tile[0]},{tile[1]} {side or ''}".rstrip()


def _button(world: World, button: Button) -> str:
    slot = "" if button.slot == "centre" else f" {button.slot}"
    effects = [
        f"{does.kind} {does.target or ''}".rstrip() for does in world.effects if does.button == button.id
    ]
    line = f"button {button.id} {button.colour} {_at(button.tile, button.wall)}{slot}"
    return f"{line}: {', '.join(effects)}" if effects else line
